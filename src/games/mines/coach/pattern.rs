//! The named patterns: adjacent clues along a wall of hidden cells.
//!
//! Each is an overlap of two clues, or two consecutive overlaps. A clue's value is its remaining
//! mine count, so a 3 adjacent to two known mines is the 1 of a reduced pattern.

use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{Constraints, Overlap};

/// The name and rule of each pattern, in teaching order.
pub const PATTERNS: [(&str, &str); 4] = [
    (
        "1-1",
        "If one 1 touches only cells that the next 1 touches too, the second one's other cells are safe.",
    ),
    (
        "1-2",
        "The cell that only the 2 touches is a mine, and those that only the 1 touches are safe.",
    ),
    ("1-2-1", "The cells beside the 1s are mines, and the one beside the 2 is safe."),
    ("1-2-2-1", "The cells beside the 2s are mines, and those beside the 1s are safe."),
];

/// An occurrence of a pattern on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub name: &'static str,
    /// The clues, from the top or the left.
    pub clues: Vec<usize>,
    /// Whether some clue's number exceeds its remaining mine count.
    pub is_reduced: bool,
}

impl Pattern {
    /// Finds the longest pattern that contains `overlap`.
    pub fn find_at_overlap(
        position: &Position,
        constraints: &Constraints,
        overlap: Overlap,
    ) -> Option<Self> {
        let required_mines =
            |clue| constraints.is_clue(clue).then(|| constraints.required_mines(clue));
        let grid = &position.grid;
        let [from, to] = [overlap.lesser, overlap.greater].map(|clue| grid.cell_at(clue));
        let direction = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
        if direction.0.abs() + direction.1.abs() != 1 {
            return None;
        }
        let line =
            std::iter::successors(Some(overlap.lesser), |&clue| grid.offset_cell(clue, direction));
        let mut clues = Vec::from_iter(line.take(4));
        let demands = Vec::from_iter(clues.iter().map_while(|&clue| required_mines(clue)));
        // The far end must also be a 1-2, in the opposite direction.
        let is_mirrored = |clue_index: usize| {
            constraints
                .iter_overlaps(clues[clue_index])
                .chain(constraints.iter_overlaps(clues[clue_index + 1]))
                .any(|far_overlap| {
                    (far_overlap.greater, far_overlap.lesser)
                        == (clues[clue_index], clues[clue_index + 1])
                })
        };
        let index = match demands[..] {
            [1, 2, 2, 1] if is_mirrored(2) => 3,
            [1, 2, 1, ..] if is_mirrored(1) => 2,
            [1, 2, ..] => 1,
            [1, 1, ..] => 0,
            _ => return None,
        };
        clues.truncate([2, 2, 3, 4][index]);
        let is_reduced =
            clues.iter().any(|&clue| position.numbers[clue].map(i32::from) != required_mines(clue));
        clues.sort_unstable();
        Some(Self { name: PATTERNS[index].0, clues, is_reduced })
    }

    /// Finds every pattern that is visible without any known mine.
    pub fn find_all(position: &Position) -> Vec<Self> {
        let constraints = Constraints::from_position(position);

        let overlaps = constraints.iter_clues().flat_map(|clue| constraints.iter_overlaps(clue));
        overlaps
            .filter_map(|overlap| Self::find_at_overlap(position, &constraints, overlap))
            .collect()
    }

    /// Describes the pattern: `This is the 1-2-1 pattern along row 6.`
    pub fn describe_location(&self, position: &Position) -> String {
        let [first, second] = [0, 1].map(|index| position.grid.cell_at(self.clues[index]));
        let line = if first.row == second.row {
            format!("row {}", first.row)
        } else {
            format!("column {}", first.col)
        };
        let subject = if self.is_reduced { "Leaving out the known mines, this" } else { "This" };
        format!("{subject} is the {} pattern along {line}.", self.name)
    }
}
