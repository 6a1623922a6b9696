//! The mine layout of a board.

use super::grid::{BoardSize, Grid};
use crate::engine::SolvedWork;

/// The mine positions of a board, and the number of each cell.
#[derive(Clone, Debug)]
pub struct MineLayout {
    pub grid: Grid,
    mine_mask: Vec<bool>,
    numbers: Vec<u8>,
}

impl MineLayout {
    pub fn new(grid: &Grid, mines: impl IntoIterator<Item = usize>) -> Self {
        let cell_count = grid.len();
        let mut layout = Self {
            grid: grid.clone(),
            mine_mask: vec![false; cell_count],
            numbers: vec![0; cell_count],
        };
        for cell in mines {
            layout.toggle_mine(cell);
        }
        layout
    }

    pub fn size(&self) -> BoardSize {
        let mine_count = self.mine_mask.iter().filter(|&&is_mine| is_mine).count();
        BoardSize { row_count: self.grid.row_count, col_count: self.grid.col_count, mine_count }
    }

    pub fn is_mine(&self, cell: usize) -> bool {
        self.mine_mask[cell]
    }

    /// Returns the number of mines adjacent to `cell`.
    pub fn adjacent_mine_count(&self, cell: usize) -> u8 {
        self.numbers[cell]
    }

    /// Adds a mine at `cell`, or removes the one that is there.
    pub fn toggle_mine(&mut self, cell: usize) {
        self.mine_mask[cell] ^= true;
        let delta = if self.mine_mask[cell] { 1 } else { -1 };
        for neighbour in self.grid.iter_neighbours(cell) {
            self.numbers[neighbour] = self.numbers[neighbour].wrapping_add_signed(delta);
        }
    }

    /// Opens the safe `cell` in `visible_numbers`, flood-filling from zeros. Returns the newly
    /// opened cells.
    pub fn flood_open(&self, cell: usize, visible_numbers: &mut [Option<u8>]) -> Vec<usize> {
        let mut opened_cells = Vec::new();
        let mut reveal = |cell: usize, opened_cells: &mut Vec<usize>| {
            if visible_numbers[cell].replace(self.numbers[cell]).is_none() {
                opened_cells.push(cell);
            }
        };
        reveal(cell, &mut opened_cells);
        let mut queue_index = 0;
        while let Some(&next) = opened_cells.get(queue_index) {
            if self.numbers[next] == 0 {
                for neighbour in self.grid.iter_neighbours(next) {
                    reveal(neighbour, &mut opened_cells);
                }
            }
            queue_index += 1;
        }
        opened_cells
    }

    /// Computes the board's 3BV: the minimum number of `open` moves that clear it.
    pub fn compute_3bv(&self) -> usize {
        self.iter_3bv_units().count()
    }

    /// Returns how much of the 3BV the open cells of `visible_numbers` have solved.
    pub fn measure_solved_3bv(&self, visible_numbers: &[Option<u8>]) -> SolvedWork {
        let unit_cells = Vec::from_iter(self.iter_3bv_units().map(|(cell, _)| cell));
        let solved = unit_cells.iter().filter(|&&cell| visible_numbers[cell].is_some()).count();
        SolvedWork { solved, total: unit_cells.len(), unit: "3BV" }
    }

    /// Iterates over the moves that the 3BV counts: each one's cell and the cells that it opens.
    pub fn iter_3bv_units(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        let mut visible_numbers = vec![None; self.grid.len()];
        let safe_cells = (0..self.grid.len()).filter(|&cell| !self.mine_mask[cell]);
        let zeros_first =
            safe_cells.clone().filter(|&cell| self.numbers[cell] == 0).chain(safe_cells);
        let moves =
            zeros_first.map(move |cell| (cell, self.flood_open(cell, &mut visible_numbers)));
        moves.filter(|(_, opened_cells)| !opened_cells.is_empty())
    }

    /// Formats each row with `*` for a mine and `.` for a safe cell.
    pub fn format_rows(&self) -> Vec<String> {
        let format_row = |row_mask: &[bool]| {
            row_mask.iter().map(|&is_mine| if is_mine { '*' } else { '.' }).collect()
        };
        self.mine_mask.chunks(self.grid.col_count).map(format_row).collect()
    }
}
