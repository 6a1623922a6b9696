//! Describes the board for screen readers. They skip punctuation, so no cell is described by a
//! symbol.

use super::overlay::{CellView, Overlay};
use crate::games::mines::coach::{MineProbabilities, format_percent};
use crate::games::mines::rules::position::Position;
use crate::text::format::{join_list, pluralize};
use crate::text::{Role, Text};

impl CellView {
    fn has_same_description(self, other: Self) -> bool {
        self == other
            || [self, other].iter().all(|view| matches!(view, Self::Mine | Self::FlaggedMine))
    }

    fn describe_state(self) -> String {
        match self {
            Self::Hidden => "hidden".into(),
            Self::Flag => "flagged".into(),
            Self::Number(number) => format!("showing {number}"),
            Self::Mine | Self::FlaggedMine => "mined".into(),
            Self::Hit => "the mine you hit".into(),
            Self::WrongFlag => "wrongly flagged".into(),
            Self::Played => "your move".into(),
            Self::Safe => "safe".into(),
            Self::Guess => "the best guess".into(),
            Self::Probability(percent) => format!("risk {percent} percent"),
        }
    }
}

/// Describes `position` row by row, or in one sentence if every cell is hidden.
pub fn describe_board(position: &Position) -> Text {
    let overlay = Overlay::from_position(position);
    if overlay.views.iter().any(|&view| view != CellView::Hidden) {
        return describe_rows(&overlay, position.grid.col_count);
    }
    let size = [
        pluralize(position.grid.row_count, "row"),
        pluralize(position.grid.col_count, "column"),
        pluralize(position.mine_count, "mine"),
    ];
    Text::from_line(Role::Plain, format_args!("The board has {}.", join_list(size, "and")))
}

/// Describes the safest cell, and how to list the others.
pub fn describe_odds(position: &Position, odds: &MineProbabilities) -> Text {
    let safest_cell = position
        .iter_hidden_cells()
        .min_by(|&lhs, &rhs| odds.probabilities[lhs].total_cmp(&odds.probabilities[rhs]));
    let mut text = Text::new();
    if let Some(cell) = safest_cell {
        let risk = format_percent(odds.probabilities[cell]);
        text.push_display(
            Role::Plain,
            format_args!(
                "The safest cell is {}, with a mine probability of {risk}. ",
                position.grid.cell_at(cell)
            ),
        );
    }
    text.push_line(Role::Plain, "Type odds all for every cell.");
    text
}

pub fn describe_rows(overlay: &Overlay, col_count: usize) -> Text {
    let mut text = Text::new();
    for (row_index, views) in overlay.views.chunks(col_count).enumerate() {
        text.push_line(Role::Plain, describe_row(row_index, views));
    }
    text
}

/// Describes a row: `Row 2: column 0 showing 1; columns 1 to 8 hidden.`
pub fn describe_row(row_index: usize, views: &[CellView]) -> String {
    let mut runs = Vec::new();
    let mut first_col = 0;
    for run in views.chunk_by(|lhs, rhs| lhs.has_same_description(*rhs)) {
        let last_col = first_col + run.len() - 1;
        let columns = match run.len() {
            1 => format!("column {first_col}"),
            2 => format!("columns {first_col} and {last_col}"),
            _ => format!("columns {first_col} to {last_col}"),
        };
        runs.push(format!("{columns} {}", run[0].describe_state()));
        first_col = last_col + 1;
    }
    format!("Row {row_index}: {}.", runs.join("; "))
}

/// A clue that still has an unflagged hidden neighbour.
pub struct UnresolvedClue {
    pub cell: usize,
    pub number: u8,
    pub hidden_count: usize,
    pub flag_count: usize,
}

impl UnresolvedClue {
    pub fn find_all(position: &Position) -> Vec<Self> {
        let to_unresolved_clue = |cell: usize| {
            let number = position.numbers[cell]?;
            let count_neighbours = |view| {
                position
                    .grid
                    .iter_neighbours(cell)
                    .filter(|&neighbour| CellView::from_position(position, neighbour) == view)
                    .count()
            };
            let hidden_count = count_neighbours(CellView::Hidden);
            (hidden_count > 0).then(|| Self {
                cell,
                number,
                hidden_count,
                flag_count: count_neighbours(CellView::Flag),
            })
        };
        (0..position.grid.len()).filter_map(to_unresolved_clue).collect()
    }

    pub fn describe_clue(&self, position: &Position) -> String {
        let hidden_text = pluralize(self.hidden_count, "hidden neighbour");
        let cell = position.grid.cell_at(self.cell);
        let mut sentence = format!("The {} at {cell} has {hidden_text}", self.number);
        if self.flag_count > 0 {
            sentence += &format!(" and {}", pluralize(self.flag_count, "flag"));
        }
        sentence + "."
    }
}
