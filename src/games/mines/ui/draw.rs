//! Renders a board, a hint and the odds as text for the scrolling screen.

use super::overlay::{CellView, Overlay};
use super::speech;
use crate::games::mines::coach::{Advice, MineProbabilities};
use crate::games::mines::rules::grid::Grid;
use crate::games::mines::rules::position::Position;
use crate::text::{Capabilities, Role, Text};
use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

/// The role and content of a rendered cell: at most three ASCII characters.
type Glyph = (Role, &'static str);

const MINE_GLYPH: Glyph = (Role::Mine, "*");
const MAX_ROWS_WITHOUT_BOTTOM_LABELS: usize = 12;
const BLANKS: &str = "    ";

/// Precomputed, since a script may render a board after every move.
static NUMERALS: LazyLock<[String; 100]> = LazyLock::new(|| from_fn(|number| number.to_string()));
static PERCENTS: LazyLock<[String; 100]> = LazyLock::new(|| from_fn(|number| format!("{number}%")));
static TWO_DIGITS: LazyLock<[String; 100]> =
    LazyLock::new(|| from_fn(|number| format!("{number:02}")));

/// Renders the player-visible board, with brackets around the `marked` cells.
pub fn render_board(position: &Position, marked: &[usize], capabilities: Capabilities) -> Text {
    if capabilities.is_plain {
        return speech::describe_board(position);
    }
    TextBoardRenderer {
        grid: &position.grid,
        glyph_at: |cell| visible_glyph(position, cell),
        max_glyph_width: 1,
        marked,
        capabilities,
    }
    .render_panels()
}

/// Renders a finished game, with brackets around the hit mine and `overlay.proof_clues`.
pub fn render_finished_board(grid: &Grid, overlay: &Overlay, capabilities: Capabilities) -> Text {
    let mut marked = overlay.proof_clues.clone();
    marked.extend(overlay.views.iter().position(|&view| view == CellView::Hit));
    marked.sort_unstable();
    TextBoardRenderer {
        grid,
        glyph_at: |cell| to_glyph(overlay.views[cell]),
        max_glyph_width: 1,
        marked: &marked,
        capabilities,
    }
    .render_panels()
}

pub fn render_hint(position: &Position, advice: &Advice, capabilities: Capabilities) -> Text {
    let (target, target_legend) =
        if advice.is_safe() { ("S", "S safe") } else { ("G", "G best guess") };
    let glyph = |cell| match cell {
        _ if cell == advice.cell => (Role::Marked, target),
        _ if advice.mines.binary_search(&cell).is_ok() => MINE_GLYPH,
        _ => visible_glyph(position, cell),
    };
    let mut text = TextBoardRenderer {
        grid: &position.grid,
        glyph_at: glyph,
        max_glyph_width: 1,
        marked: &advice.clues,
        capabilities,
    }
    .render_panels();
    let legend = [
        (true, target_legend),
        (!advice.mines.is_empty(), "* proven mine"),
        (!advice.clues.is_empty(), "[ ] numbers that prove it"),
    ];
    let legend_entries: Vec<&str> =
        legend.iter().filter(|entry| entry.0).map(|entry| entry.1).collect();
    text.push_line(Role::Quiet, legend_entries.join("   "));
    text
}

pub fn render_odds(
    position: &Position,
    odds: &MineProbabilities,
    capabilities: Capabilities,
) -> Text {
    let overlay = Overlay::from_probabilities(position, odds);
    let fits_percent_sign =
        compute_margin_width(&position.grid) + 4 * position.grid.col_count <= capabilities.width;
    let glyph = |cell: usize| match overlay.views[cell] {
        CellView::Number(clue_value) => (Role::Quiet, number_glyph(clue_value).1),
        view @ CellView::Probability(percentage) if fits_percent_sign => {
            (to_glyph(view).0, PERCENTS[usize::from(percentage)].as_str())
        }
        view => to_glyph(view),
    };
    let mut text = Text::new();
    if capabilities.is_plain {
        text = speech::describe_odds(position, odds);
    } else if capabilities.is_full_screen {
        text.push_line(Role::Plain, "The odds stay on until you type odds off.");
    } else {
        let max_glyph_width = if fits_percent_sign { 3 } else { 2 };
        text = TextBoardRenderer {
            grid: &position.grid,
            glyph_at: glyph,
            max_glyph_width,
            marked: &[],
            capabilities,
        }
        .render_panels();
        let heading =
            if fits_percent_sign { "Chances of a mine" } else { "Chances of a mine, in percent" };
        text.push_line(Role::Quiet, format_args!("{heading}. S is safe, and * is surely a mine."));
    }
    if !odds.is_exact {
        text.push_line(
            Role::Warning,
            "This position has too many possibilities to count, so the odds are estimates.",
        );
    }
    text
}

#[inline]
fn visible_glyph(position: &Position, cell: usize) -> Glyph {
    to_glyph(CellView::from_position(position, cell))
}

#[inline(always)]
fn to_glyph(view: CellView) -> Glyph {
    match view {
        CellView::Hidden => (Role::Hidden, "?"),
        CellView::Flag => (Role::Flag, "F"),
        CellView::Number(clue_value) => number_glyph(clue_value),
        CellView::Mine | CellView::FlaggedMine | CellView::Hit => MINE_GLYPH,
        CellView::WrongFlag => (Role::Flag, "X"),
        CellView::Played => (Role::Danger, "X"),
        CellView::Safe => (Role::Success, "S"),
        CellView::Guess => (Role::Marked, "G"),
        CellView::Probability(percentage) => {
            let role = if percentage < 50 { Role::Plain } else { Role::Warning };
            (role, TWO_DIGITS[usize::from(percentage)].as_str())
        }
    }
}

#[inline]
pub fn number_glyph(clue_value: u8) -> Glyph {
    let role = match clue_value {
        0 => Role::Clear,
        1 | 2 => Role::Near,
        _ => Role::Crowded,
    };
    (role, ["0", "1", "2", "3", "4", "5", "6", "7", "8"][usize::from(clue_value)])
}

/// Formats `number`, which must be below 100.
fn format_numeral(number: usize) -> &'static str {
    &NUMERALS[number]
}

/// Returns the screen columns that a row uses for its labels and frame.
fn compute_margin_width(grid: &Grid) -> usize {
    2 * format_numeral(grid.row_count - 1).len() + 5
}

/// Right-aligns `labels` in columns of `pitch` characters, padded with `filler`.
fn format_labels(
    labels: impl ExactSizeIterator<Item = &'static str>,
    pitch: usize,
    filler: char,
) -> String {
    let mut line = String::with_capacity((labels.len() * pitch + 1) * filler.len_utf8());
    for label in labels {
        for _ in label.len()..pitch {
            line.push(filler);
        }
        line.push_str(label);
    }
    line
}

/// Renders a board as lines of text for the scrolling screen.
struct TextBoardRenderer<'a, F> {
    grid: &'a Grid,
    glyph_at: F,
    /// The length of the longest glyph.
    max_glyph_width: usize,
    /// The marked cells, in ascending order. Brackets replace the spaces around their one-character
    /// glyphs.
    marked: &'a [usize],
    capabilities: Capabilities,
}

impl<F: Fn(usize) -> Glyph> TextBoardRenderer<'_, F> {
    fn render_panels(&self) -> Text {
        let row_count = self.grid.row_count;
        let col_count = self.grid.col_count;
        let mut text =
            Text::with_capacity((row_count + 8) * (3 * col_count + 16), 4 * row_count + 16);
        let available_width =
            self.capabilities.width.saturating_sub(compute_margin_width(self.grid));
        let pitch =
            (self.max_glyph_width + 1).max(if 3 * col_count <= available_width { 3 } else { 2 });
        let panel_count = col_count.div_ceil((available_width / pitch).max(1));
        let cols_per_panel = col_count.div_ceil(panel_count);
        for start in (0..col_count).step_by(cols_per_panel) {
            self.render_panel(&mut text, start..col_count.min(start + cols_per_panel), pitch);
        }
        text
    }

    fn render_panel(&self, text: &mut Text, cols: Range<usize>, pitch: usize) {
        let label_width = format_numeral(self.grid.row_count - 1).len();
        let indent = &BLANKS[..=label_width];
        let mut render_header = |label: fn(usize) -> &'static str| {
            text.push(Role::Quiet, indent).push(Role::Quiet, " ");
            text.push(Role::Quiet, &format_labels(cols.clone().map(label), pitch, ' ')).end_line();
        };
        if pitch > 2 || cols.end <= 10 {
            render_header(format_numeral);
        } else {
            render_header(|col| if col < 10 { "" } else { format_numeral(col / 10) });
            render_header(|col| format_numeral(col % 10));
        }
        let border = "─".repeat(pitch * cols.len() + 1);
        text.push_line(Role::Quiet, format_args!("{indent}┌{border}┐"));
        for row in 0..self.grid.row_count {
            let label = format_numeral(row);
            text.push(Role::Quiet, &BLANKS[label.len()..label_width]).push(Role::Quiet, label);
            text.push(Role::Quiet, " │");
            self.render_row(text, row, cols.clone(), pitch);
            text.push(Role::Quiet, "│ ").push(Role::Quiet, label).end_line();
        }
        // The top of a tall board may scroll off the screen, so its bottom border has labels too.
        let bottom_border = if self.grid.row_count > MAX_ROWS_WITHOUT_BOTTOM_LABELS {
            let label = |col| if col % 5 == 0 { format_numeral(col) } else { "" };
            format_labels(cols.map(label), pitch, '─') + "─"
        } else {
            border
        };
        text.push_line(Role::Quiet, format_args!("{indent}└{bottom_border}┘"));
    }

    /// Renders `cols` of `row`, with `pitch` characters per cell plus one for a closing bracket.
    fn render_row(&self, text: &mut Text, row: usize, cols: Range<usize>, pitch: usize) {
        let cells = row * self.grid.col_count + cols.start..row * self.grid.col_count + cols.end;
        let mut line = vec![b' '; pitch * cells.len() + 1];
        for (cell, slot) in cells.clone().zip(line.chunks_exact_mut(pitch)) {
            match (self.glyph_at)(cell).1.as_bytes() {
                [byte] => slot[pitch - 1] = *byte,
                glyph => slot[pitch - glyph.len()..].copy_from_slice(glyph),
            }
        }
        for cell in self.marked.iter().filter(|cell| cells.contains(cell)) {
            let end = (cell - cells.start + 1) * pitch;
            match line[end - pitch] {
                b']' => line[end - pitch] = b' ',
                _ => line[end - 2] = b'[',
            }
            line[end] = b']';
        }
        let line = str::from_utf8(&line).expect("glyphs are ASCII");
        // A script may render a board after every move, so roles are computed only for colour
        // output.
        if !self.capabilities.has_colour {
            text.push(Role::Plain, line);
            return;
        }
        for (offset, symbol) in line.bytes().enumerate() {
            let cell = (cells.start + offset / pitch).min(cells.end - 1);
            let role = match (symbol, (self.glyph_at)(cell).0) {
                (b'[' | b']', _) => Role::Marked,
                // A marked glyph may have a background, which must not extend into the gap.
                (b' ', Role::Marked) => Role::Plain,
                (_, role) => role,
            };
            text.push(role, &line[offset..=offset]);
        }
    }
}
