//! Renders one well: its stack, the falling piece, its ghost and an overlay.

use super::sprites::{get_block_glyphs, get_piece_role};
use crate::games::tetris::rules::playfield::Playfield;
use crate::games::tetris::rules::stack::{PieceCells, WELL_HEIGHT, WELL_WIDTH};
use crate::games::tetris::rules::well::Square;
use crate::text::{Capabilities, Role, Text};

/// The time for which cleared rows flash.
pub const FLASH_MS: u64 = 130;

/// The marks and banner rendered over a well.
#[derive(Clone, Copy, Default)]
pub struct WellOverlay<'a> {
    /// The cells of a hint, as `[row, column]`.
    pub hint_cells: &'a [[i8; 2]],
    /// In a review, the cells of the player's placement.
    pub mistake_cells: &'a [[i8; 2]],
    /// The lines of text across the well.
    pub banner: &'a [&'a str],
    /// Whether every piece is hidden, so that a pause gives no planning time.
    pub is_hidden: bool,
}

/// Renders one well.
pub struct WellRenderer<'a> {
    pub playfield: &'a Playfield,
    pub overlay: WellOverlay<'a>,
    /// The first row to render. Rows above the well are negative.
    pub top_row: i8,
    /// The number of lines per row.
    pub scale: usize,
    /// The game time, if cleared rows flash.
    pub now_ms: Option<u64>,
    /// Whether the ghost piece is rendered. A computer opponent has none, since its piece will not
    /// land there.
    pub has_ghost: bool,
    /// Whether the columns are labelled.
    pub is_numbered: bool,
    /// Whether the floor is rendered. Without it, the column labels are above the well.
    pub has_floor: bool,
    pub capabilities: Capabilities,
}

impl WellRenderer<'_> {
    pub fn render_lines(&self) -> Vec<Text> {
        let Self { playfield, scale, overlay, .. } = *self;
        let stack = playfield.well.stack();
        let piece = playfield.falling_piece.piece();
        let active_cells = playfield
            .end_reason
            .is_none()
            .then(|| [piece, stack.hard_drop(piece)].map(|piece| stack.get_display_cells(piece)));
        let banner_top = (WELL_HEIGHT - overlay.banner.len() as i8) / 2;
        let mut lines = Vec::new();
        for row in self.top_row..WELL_HEIGHT {
            let wall = if row < 0 { " " } else { "│" };
            for line_index in 0..scale {
                // The left wall doubles as the pending garbage meter.
                let has_pending_garbage =
                    row >= 0 && (WELL_HEIGHT - row) as u32 <= playfield.garbage.pending_row_count();
                let mut line = if has_pending_garbage {
                    Text::from_span(Role::Danger, "█")
                } else {
                    Text::from_span(Role::Quiet, wall)
                };
                if let Some(banner) = overlay.banner.get((row - banner_top) as usize) {
                    let banner = if line_index == 0 { banner } else { "" };
                    line.push_display(
                        Role::BarKey,
                        format_args!("{banner:^0$}", 2 * WELL_WIDTH * scale),
                    );
                } else {
                    for (column, square) in (0..).zip(playfield.well.get_row(row)) {
                        self.render_cell(
                            &mut line,
                            [row, column],
                            square,
                            active_cells,
                            line_index + 1 == scale,
                        );
                    }
                }
                line.push(Role::Quiet, wall);
                lines.push(line);
            }
        }
        if self.has_floor {
            let floor: String = (0..WELL_WIDTH)
                .map(|column| {
                    format!(
                        "{:─>1$}",
                        if self.is_numbered { column.to_string() } else { String::new() },
                        2 * scale
                    )
                })
                .collect();
            lines.push(Text::from_span(Role::Quiet, format_args!("└{floor}┘")));
        }
        lines
    }

    /// Appends the cell at `position` to `line`. `active_cells` holds the cells of the falling
    /// piece and of its ghost.
    fn render_cell(
        &self,
        line: &mut Text,
        position: [i8; 2],
        square: Square,
        active_cells: Option<[PieceCells; 2]>,
        is_last_line: bool,
    ) {
        let Self { overlay, capabilities, .. } = *self;
        let kind = self.playfield.falling_piece.piece().kind;
        let has_blocks = capabilities.has_block_graphics();
        let [ghost, garbage, flash] =
            if has_blocks { ["░░", "██", "██"] } else { ["::", "GG", "=="] };
        let (role, glyphs) = match (square, active_cells) {
            _ if overlay.is_hidden => return self.render_empty_cell(line, position, is_last_line),
            (_, Some([falling_cells, _])) if falling_cells.contains(&position) => {
                get_block_glyphs(kind, capabilities)
            }
            _ if overlay.hint_cells.contains(&position)
                && overlay.mistake_cells.contains(&position) =>
            {
                (Role::Marked, "X>")
            }
            _ if overlay.hint_cells.contains(&position) => (Role::Marked, "<>"),
            _ if overlay.mistake_cells.contains(&position) => (Role::TileRisk, "XX"),
            (_, Some([_, ghost_cells])) if self.has_ghost && ghost_cells.contains(&position) => {
                (get_piece_role(kind), ghost)
            }
            _ if self.is_flashing(position[0]) => (Role::Plain, flash),
            (Square::Locked(kind), _) => get_block_glyphs(kind, capabilities),
            (Square::Garbage, _) => (Role::Garbage, garbage),
            (Square::Unclearable, _) => (Role::Garbage, "##"),
            (Square::Empty, _) => return self.render_empty_cell(line, position, is_last_line),
        };
        for _ in 0..self.scale {
            line.push(role, glyphs);
        }
    }

    fn render_empty_cell(&self, line: &mut Text, [row, column]: [i8; 2], is_last_line: bool) {
        let (role, symbol) = match row {
            -1 if self.is_numbered && !self.has_floor => {
                (Role::Quiet, char::from(b'0' + column as u8))
            }
            ..0 => (Role::Plain, ' '),
            _ if self.capabilities.has_block_graphics() => (Role::Well, '·'),
            _ => (Role::Well, '.'),
        };
        line.push_display(
            role,
            format_args!("{:>1$}", if is_last_line { symbol } else { ' ' }, 2 * self.scale),
        );
    }

    /// Returns whether `row` has just been cleared.
    fn is_flashing(&self, row: i8) -> bool {
        let last_clear = self.playfield.last_clear.filter(|last_clear| {
            self.playfield.end_reason.is_none()
                && self.now_ms.is_some_and(|now_ms| now_ms < last_clear.at_ms + FLASH_MS)
        });
        let height = (self.playfield.well.stack().depth - 1 - row) as u32;
        last_clear.is_some_and(|last_clear| {
            last_clear.cleared_rows.checked_shr(height).unwrap_or(0) & 1 == 1
        })
    }
}
