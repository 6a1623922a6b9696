//! Renders the board as tiles, for play, reviews and replays on the full screen.

use super::viewport::Viewport;
use crate::games::mines::Mines;
use crate::games::mines::ui::overlay::{CellView, Overlay};
use crate::input::Cell;
use crate::text::{Capabilities, Role, Text};

const NUMBER_ROLES: [Role; 9] = {
    use Role::*;
    [Open0, Open1, Open2, Open3, Open4, Open5, Open6, Open7, Open8]
};

/// One line of the visible cells, plus one column for a closing bracket.
type TileLine = Vec<(char, Role)>;

/// Renders the board as tiles, with row and column labels.
pub struct TileRenderer<'a> {
    pub game: &'a Mines,
    pub overlay: &'a Overlay,
    pub viewport: &'a Viewport,
    pub cursor: Option<Cell>,
    /// The hidden cells that are rendered as pressed.
    pub pressed_cells: &'a [usize],
    pub capabilities: Capabilities,
}

impl TileRenderer<'_> {
    pub fn render_board(&self) -> Text {
        let Viewport { rows, cell_height, .. } = self.viewport;
        let left_offset = self.viewport.left_offset();
        let mut text = Text::new();
        self.render_column_labels(&mut text);
        for row in rows.clone() {
            for line_index in 0..*cell_height {
                let label = if line_index == self.symbol_line_index() {
                    row.to_string()
                } else {
                    String::new()
                };
                text.push_display(Role::Quiet, format_args!("{label:>0$} ", left_offset - 1));
                let mut tile_line = self.render_tile_line(row, line_index);
                // Large cells already end with a gap.
                tile_line.truncate(tile_line.len() - usize::from(self.viewport.has_large_cells()));
                for (character, role) in tile_line {
                    text.push(role, character.encode_utf8(&mut [0; 4]));
                }
                text.push_line(Role::Quiet, label);
            }
        }
        text
    }

    const fn symbol_line_index(&self) -> usize {
        (self.viewport.cell_height - 1) / 2
    }

    const fn tile_width(&self) -> usize {
        self.viewport.cell_width - self.viewport.has_large_cells() as usize
    }

    /// Renders the column labels, each right-aligned with its cells' symbols. Narrow cells fit only
    /// every other label.
    fn render_column_labels(&self, text: &mut Text) {
        let width = self.viewport.cell_width;
        text.push(Role::Quiet, &" ".repeat(self.viewport.left_offset()));
        let label_width = self.tile_width() / 2 + 1;
        for col in self.viewport.cols.clone() {
            let fits = width > 2 || col < 9 || col % 2 == 0 || self.viewport.cols.end <= 10;
            let label = if fits { col.to_string() } else { String::new() };
            text.push_display(
                Role::Quiet,
                format_args!("{:width$}", format!("{label:>label_width$}")),
            );
        }
        text.end_line();
    }

    fn render_tile_line(&self, row: usize, line_index: usize) -> TileLine {
        let Viewport { cols, cell_width, .. } = self.viewport;
        let width = self.tile_width();
        let mut tile_line = vec![(' ', Role::Plain); self.viewport.cells_width() + 1];
        let cells = || (0..).step_by(*cell_width).zip(cols.clone().map(|col| Cell::new(row, col)));
        for (start, cell) in cells() {
            self.paint_tile(&mut tile_line[start..start + width], cell, line_index);
        }
        for (start, cell) in cells().filter(|_| line_index == self.symbol_line_index()) {
            if let Some(brackets) = self.get_brackets(cell) {
                self.draw_brackets(&mut tile_line[start..=start + width], brackets);
            }
        }
        tile_line
    }

    fn paint_tile(&self, slot: &mut [(char, Role)], cell: Cell, line_index: usize) {
        let role = self.get_role(cell);
        let is_large = self.viewport.has_large_cells();
        if is_large && line_index == self.viewport.cell_height - 1 {
            if self.capabilities.has_block_graphics() {
                slot.fill((Text::TILE_EDGE, role));
            }
            return;
        }
        let (fill_char, symbol) = match role {
            Role::Tile | Role::TileShade if self.capabilities.has_colour => ('█', String::new()),
            Role::TileLarge if !self.capabilities.has_colour => ('░', self.get_symbol(cell)),
            _ => (' ', self.get_symbol(cell)),
        };
        slot.fill((fill_char, role));
        if line_index == self.symbol_line_index() {
            let length = symbol.chars().count();
            let start = (slot.len() / 2 + 1).saturating_sub(length - length.saturating_sub(1) / 2);
            for (target, character) in slot[start..].iter_mut().zip(symbol.chars()) {
                target.0 = character;
            }
        }
    }

    fn get_role(&self, cell: Cell) -> Role {
        match self.overlay.views[self.to_index(cell)] {
            CellView::Hit => Role::TileHit,
            _ if self.cursor == Some(cell) => Role::Cursor,
            _ if self.is_proof_clue(cell) || self.pressed_cells.contains(&self.to_index(cell)) => {
                Role::Marked
            }
            CellView::Hidden if self.viewport.has_large_cells() => Role::TileLarge,
            CellView::Hidden if (cell.row + cell.col).is_multiple_of(2) => Role::Tile,
            CellView::Hidden => Role::TileShade,
            CellView::Number(0) if self.is_small_level() => Role::OpenClear,
            CellView::Number(1 | 2) if self.is_small_level() => Role::OpenNear,
            CellView::Number(_) if self.is_small_level() => Role::OpenCrowded,
            CellView::Number(number) => NUMBER_ROLES[usize::from(number)],
            CellView::Flag | CellView::FlaggedMine => Role::TileFlag,
            CellView::Mine => Role::TileMine,
            CellView::Safe => Role::TileSafe,
            CellView::Guess => Role::Marked,
            CellView::Probability(..50) => Role::TileOdds,
            CellView::Probability(_) | CellView::WrongFlag | CellView::Played => Role::TileRisk,
        }
    }

    fn get_symbol(&self, cell: Cell) -> String {
        match self.overlay.views[self.to_index(cell)] {
            CellView::Hidden
                if self.pressed_cells.contains(&self.to_index(cell))
                    && !self.capabilities.has_colour =>
            {
                "_".into()
            }
            CellView::Hidden if self.is_small_level() => "?".into(),
            CellView::Hidden if self.viewport.has_large_cells() => {
                if self.capabilities.has_colour { "" } else { "░" }.into()
            }
            CellView::Hidden => "■".into(),
            CellView::Number(0) if !self.is_small_level() => String::new(),
            CellView::Number(number) => number.to_string(),
            CellView::Flag | CellView::FlaggedMine => "F".into(),
            CellView::Mine | CellView::Hit => "*".into(),
            CellView::WrongFlag | CellView::Played => "X".into(),
            CellView::Safe => "S".into(),
            CellView::Guess => "G".into(),
            CellView::Probability(percent) => match self.tile_width() {
                // Two digits would touch those of the next cell.
                2 => format!(".{}", ((percent + 5) / 10).min(9)),
                3 => percent.to_string(),
                _ => format!("{percent}%"),
            },
        }
    }

    /// Returns the brackets around `cell`, so that the cursor, the hit mine and a proof are not
    /// indicated by colour alone.
    fn get_brackets(&self, cell: Cell) -> Option<[char; 2]> {
        if self.game.exploded_cell == Some(self.to_index(cell)) {
            Some(['>', '<'])
        } else if self.cursor == Some(cell) {
            Some(['[', ']'])
        } else {
            (self.is_proof_clue(cell) && !self.capabilities.has_colour).then_some(['(', ')'])
        }
    }

    /// Draws `brackets` in `slot`: a cell plus the following column, which a narrow cell uses if it
    /// is blank.
    fn draw_brackets(&self, slot: &mut [(char, Role)], brackets: [char; 2]) {
        let width = slot.len() - 1;
        let closing_index = match width {
            2 if self.capabilities.has_colour => None,
            2 => Some(2),
            _ => Some(width - 1),
        };
        for (index, bracket) in [Some(0), closing_index].into_iter().zip(brackets) {
            if let Some(index) =
                index.filter(|&index| matches!(slot[index].0, ' ' | '░' | '.' | ')'))
            {
                slot[index].0 = bracket;
            }
        }
        // An unmatched opening bracket would look like a rendering error.
        if closing_index.is_none() && slot[0].0 == '[' {
            slot[0].0 = '>';
        }
    }

    fn is_small_level(&self) -> bool {
        self.game.setup.level.is_small()
    }

    fn is_proof_clue(&self, cell: Cell) -> bool {
        self.overlay.proof_clues.binary_search(&self.to_index(cell)).is_ok()
    }

    fn to_index(&self, cell: Cell) -> usize {
        self.game.position.grid.index_of(cell)
    }
}
