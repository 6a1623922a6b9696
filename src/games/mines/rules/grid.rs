//! The board geometry. Cells are indexed in row-major order, with precomputed neighbour lists.

use crate::input::Cell;
use crate::text::{ErrorKind, UserError};
use std::ops::Range;
use std::sync::Arc;

pub const MAX_SIDE: usize = 100;

/// A bit set of nearby cells, with the bits that [`Grid::cell_bit`] assigns.
pub type CellSet = u64;

/// A board size that is out of range.
#[derive(Debug, thiserror::Error)]
pub enum SizeError {
    #[error(
        "a board has 1 to {MAX_SIDE} rows and columns, not {} by {}",
        .size.row_count, .size.col_count
    )]
    SideOutOfRange { size: BoardSize },
    #[error(
        "a board needs at least one mine and one free cell, and this one has {} in {} by {} cells",
        .size.mine_count, .size.row_count, .size.col_count
    )]
    MineCountOutOfRange { size: BoardSize },
}

impl ErrorKind for SizeError {}

/// A board's rows, columns and number of mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    pub row_count: usize,
    pub col_count: usize,
    pub mine_count: usize,
}

impl BoardSize {
    pub const fn cell_count(self) -> usize {
        self.row_count * self.col_count
    }

    pub fn validate(self) -> Result<Self, SizeError> {
        let Self { row_count, col_count, mine_count } = self;
        if ![row_count, col_count].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(SizeError::SideOutOfRange { size: self });
        }
        if !(1..self.cell_count()).contains(&mine_count) {
            return Err(SizeError::MineCountOutOfRange { size: self });
        }
        Ok(self)
    }
}

/// A board's dimensions, with each cell's neighbours precomputed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub row_count: usize,
    pub col_count: usize,
    neighbourhoods: Arc<[Neighbourhood]>,
}

/// One cell's neighbours, and its bit in a [`CellSet`].
#[derive(Debug, PartialEq, Eq)]
struct Neighbourhood {
    neighbours: [u16; 8],
    neighbour_count: u8,
    bit_index: u8,
}

impl Grid {
    pub fn new(row_count: usize, col_count: usize) -> Self {
        let build_neighbourhood = |index| {
            let Cell { row, col } = Cell::from_index(index, col_count);
            let mut neighbourhood = Neighbourhood {
                neighbours: [0; 8],
                neighbour_count: 0,
                bit_index: (row % 8 * 8 + col % 8) as u8,
            };
            for neighbour_row in get_range_within_radius(row, 1, row_count) {
                for neighbour_col in get_range_within_radius(col, 1, col_count) {
                    if (neighbour_row, neighbour_col) != (row, col) {
                        neighbourhood.neighbours[usize::from(neighbourhood.neighbour_count)] =
                            (neighbour_row * col_count + neighbour_col) as u16;
                        neighbourhood.neighbour_count += 1;
                    }
                }
            }
            neighbourhood
        };
        Self {
            row_count,
            col_count,
            neighbourhoods: (0..row_count * col_count).map(build_neighbourhood).collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.neighbourhoods.len()
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::from_index(index, self.col_count)
    }

    /// The inverse of [`Self::cell_at`], for a cell that is known to be on the board.
    pub const fn index_of(&self, cell: Cell) -> usize {
        cell.to_row_major_index(self.col_count)
    }

    pub fn to_index(&self, cell: Cell) -> Result<usize, UserError> {
        cell.to_index(self.row_count, self.col_count)
    }

    /// Returns the cell at the given row and column offset from `index`, if it is on the board.
    pub fn offset_cell(
        &self,
        index: usize,
        (row_offset, col_offset): (isize, isize),
    ) -> Option<usize> {
        let Cell { row, col } = self.cell_at(index);
        let row = row.checked_add_signed(row_offset)?;
        let col = col.checked_add_signed(col_offset)?;
        (row < self.row_count && col < self.col_count).then(|| row * self.col_count + col)
    }

    pub fn iter_neighbours(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let neighbourhood = &self.neighbourhoods[index];
        neighbourhood.neighbours[..usize::from(neighbourhood.neighbour_count)]
            .iter()
            .map(|&neighbour| usize::from(neighbour))
    }

    /// Iterates over the cells within two steps of `index`, which are those that can share a
    /// neighbour with it.
    pub fn iter_cells_within_two_steps(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let Cell { row, col } = self.cell_at(index);
        let col_count = self.col_count;
        get_range_within_radius(row, 2, self.row_count).flat_map(move |row| {
            get_range_within_radius(col, 2, col_count).map(move |col| row * col_count + col)
        })
    }

    /// Returns the cell's bit: its position within an 8x8 tiling of the board. No two neighbours of
    /// nearby cells share a bit, so their sets can be compared without shifting.
    pub fn cell_bit(&self, index: usize) -> CellSet {
        1 << self.neighbourhoods[index].bit_index
    }

    /// Iterates over the neighbours of `index` that are in `cell_set`.
    pub fn iter_neighbours_in(
        &self,
        index: usize,
        cell_set: CellSet,
    ) -> impl Iterator<Item = usize> + Clone {
        self.iter_neighbours(index)
            .filter(move |&neighbour| self.cell_bit(neighbour) & cell_set != 0)
    }
}

fn get_range_within_radius(centre: usize, radius: usize, limit: usize) -> Range<usize> {
    centre.saturating_sub(radius)..limit.min(centre + radius + 1)
}
