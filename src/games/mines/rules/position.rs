//! The player-visible state of the board, which is the coach's only input.

use super::grid::Grid;
use super::notation::MinesMove;
use crate::input::Cell;
use crate::text::format::pluralize;
use crate::text::{ErrorKind, UserError};

/// The reason that a move is illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error(transparent)]
    OutOfBounds(#[from] UserError),
    #[error("{cell} has a flag on it: to take that off, type {}", MinesMove::Flag(*.cell))]
    Flagged { cell: Cell },
    #[error("{cell} is already open: choose a hidden cell")]
    AlreadyOpen { cell: Cell },
    #[error("{cell} is hidden: chord needs an open number")]
    ChordOnHiddenCell { cell: Cell },
    #[error("the {number} at {cell} has no neighbour left to open: choose another number")]
    NoHiddenNeighbours { cell: Cell, number: u8 },
    #[error(
        "the {number} at {cell} has {} around it: chord needs exactly {number}",
        pluralize(*.flag_count, "flag")
    )]
    FlagCountMismatch { cell: Cell, number: u8, flag_count: usize },
}

impl ErrorKind for MoveError {}

/// The player-visible board: open numbers and flags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub grid: Grid,
    pub mine_count: usize,
    /// The number of each open cell.
    pub numbers: Vec<Option<u8>>,
    /// Used for rendering and move validation, but never for deduction.
    pub flagged: Vec<bool>,
}

impl Position {
    pub fn new_hidden(grid: Grid, mine_count: usize) -> Self {
        Self { mine_count, numbers: vec![None; grid.len()], flagged: vec![false; grid.len()], grid }
    }

    pub fn is_hidden(&self, cell: usize) -> bool {
        self.numbers[cell].is_none()
    }

    pub fn iter_hidden_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.grid.len()).filter(|&cell| self.is_hidden(cell))
    }

    /// Returns the hidden cells that `player_move` acts on, or the reason that it is illegal.
    pub fn resolve_targets(&self, player_move: MinesMove) -> Result<Vec<usize>, MoveError> {
        let (MinesMove::Open(cell) | MinesMove::Flag(cell) | MinesMove::Chord(cell)) = player_move;
        let Position { grid, numbers, flagged, .. } = self;
        let index = grid.to_index(cell)?;
        match (player_move, numbers[index]) {
            (MinesMove::Open(_), None) if flagged[index] => Err(MoveError::Flagged { cell }),
            (MinesMove::Open(_) | MinesMove::Flag(_), None) => Ok(vec![index]),
            (MinesMove::Open(_) | MinesMove::Flag(_), Some(_)) => {
                Err(MoveError::AlreadyOpen { cell })
            }
            (MinesMove::Chord(_), None) => Err(MoveError::ChordOnHiddenCell { cell }),
            (MinesMove::Chord(_), Some(number)) => {
                let hidden =
                    grid.iter_neighbours(index).filter(|&neighbour| numbers[neighbour].is_none());
                let (flags, unflagged): (Vec<usize>, _) =
                    hidden.partition(|&neighbour| flagged[neighbour]);
                if unflagged.is_empty() {
                    Err(MoveError::NoHiddenNeighbours { cell, number })
                } else if flags.len() == usize::from(number) {
                    Ok(unflagged)
                } else {
                    Err(MoveError::FlagCountMismatch { cell, number, flag_count: flags.len() })
                }
            }
        }
    }

    /// Counts the openings, and the open numbers that border none. This exceeds the solved 3BV by the
    /// numbers that border a hidden opening, which the exact count would reveal.
    pub fn count_visible_3bv(&self) -> usize {
        let mut is_counted = vec![false; self.grid.len()];
        let zeros = (0..self.grid.len()).filter(|&cell| self.numbers[cell] == Some(0));
        let open_cells = (0..self.grid.len()).filter(|&cell| !self.is_hidden(cell));
        let mut unit_count = 0;
        for first_cell in zeros.chain(open_cells) {
            unit_count += usize::from(!is_counted[first_cell]);
            let mut pending_cells = vec![first_cell];
            while let Some(cell) = pending_cells.pop() {
                if !std::mem::replace(&mut is_counted[cell], true) && self.numbers[cell] == Some(0)
                {
                    pending_cells.extend(self.grid.iter_neighbours(cell));
                }
            }
        }
        unit_count
    }

    /// Formats the open cell `clue` as `the 2 at 0,4`.
    pub fn describe_clue(&self, clue: usize) -> String {
        format!("the {} at {}", self.numbers[clue].unwrap_or(0), self.grid.cell_at(clue))
    }
}
