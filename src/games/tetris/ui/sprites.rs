//! Rendering primitives for pieces and panels.

use crate::games::tetris::rules::piece::PieceKind;
use crate::text::{Capabilities, Role, Text};

pub const fn get_piece_role(kind: PieceKind) -> Role {
    use Role::{PieceI, PieceJ, PieceL, PieceO, PieceS, PieceT, PieceZ};
    [PieceI, PieceO, PieceT, PieceS, PieceZ, PieceJ, PieceL][kind as usize]
}

/// Returns the role and glyphs of one cell of a piece. Two characters make it square.
pub const fn get_block_glyphs(kind: PieceKind, capabilities: Capabilities) -> (Role, &'static str) {
    let letters = ["II", "OO", "TT", "SS", "ZZ", "JJ", "LL"][kind as usize];
    (get_piece_role(kind), if capabilities.has_block_graphics() { "██" } else { letters })
}

/// Renders a piece in its spawn rotation, with a blank row below it. Each row takes `scale` lines.
pub fn render_flat_piece(
    kind: Option<PieceKind>,
    indent: &str,
    scale: usize,
    capabilities: Capabilities,
) -> Vec<Text> {
    let line = |line_index: usize| {
        let mut line = Text::new();
        let Some(kind) = kind else { return line };
        let is_filled = |right| kind.cell_offsets(0).contains(&(right, (line_index / scale) as i8));
        if let Some(last) = (0..4).rfind(|&right| is_filled(right)) {
            line.push(Role::Plain, indent);
            for right in 0..=last {
                let (role, glyphs) = if is_filled(right) {
                    get_block_glyphs(kind, capabilities)
                } else {
                    (Role::Plain, "  ")
                };
                line.push(role, &glyphs.repeat(scale));
            }
        }
        line
    };
    (0..3 * scale).map(line).collect()
}

/// Concatenates `panels` horizontally, each padded to its width, without trailing spaces.
pub fn join_panels(panels: &[(usize, Vec<Text>)]) -> Text {
    let mut text = Text::new();
    for row in 0..panels.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0) {
        let mut pending_spaces = 0;
        for (width, lines) in panels {
            let mut used_width = 0;
            for (role, run) in lines.get(row).into_iter().flat_map(Text::runs) {
                // Spaces with a background are visible, so they are not trimmed.
                let visible_text =
                    if matches!(role, Role::Well | Role::BarKey) { run } else { run.trim_end() };
                if !visible_text.is_empty() {
                    if pending_spaces > 0 {
                        text.push_display(
                            Role::Plain,
                            format_args!("{:1$}", "", std::mem::take(&mut pending_spaces)),
                        );
                    }
                    text.push(role, visible_text);
                }
                pending_spaces += run.len() - visible_text.len();
                used_width += run.chars().count();
            }
            pending_spaces += width.saturating_sub(used_width);
        }
        text.end_line();
    }
    text
}
