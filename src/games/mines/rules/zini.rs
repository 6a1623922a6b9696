//! ZiNi: an estimate of the fewest clicks that clear a known layout with flags and chords.
//!
//! The true minimum is intractable, so the community uses a greedy count. Without chords a board
//! takes one click per *unit*: a region of zeros with its border, or a number adjacent to no zero.
//! A number's *gain* is the units that its chord would open, minus the clicks required. The number
//! with the greatest gain is chorded repeatedly. While every gain is negative, the next unit is
//! opened with a click. Ties go to the leftmost column and then the top row, as in the reference
//! programs.

use super::layout::MineLayout;

pub fn compute_zini(layout: &MineLayout) -> usize {
    let grid = &layout.grid;
    let column_major_cells =
        (0..grid.col_count).flat_map(|col| (col..grid.len()).step_by(grid.col_count));
    let safe_cells = Vec::from_iter(column_major_cells.filter(|&cell| !layout.is_mine(cell)));
    let mut board = ZiniSimulation::new(layout);
    let mut gains = Vec::from_iter((0..grid.len()).map(|cell| board.compute_gain(cell)));
    let mut units = safe_cells
        .iter()
        .copied()
        .filter(|&cell| board.units[cell].is_some())
        .collect::<Vec<_>>()
        .into_iter();
    loop {
        let best_cell = safe_cells.iter().copied().min_by_key(|&cell| -gains[cell]);
        let changed_cells = match best_cell.filter(|&cell| gains[cell] >= 0) {
            Some(clue) => board.chord_cell(clue),
            None => match units.find(|&cell| board.numbers[cell].is_none()) {
                Some(cell) => board.click_cell(cell),
                None => return board.click_count,
            },
        };
        for cell in
            changed_cells.into_iter().flat_map(|cell| grid.iter_neighbours(cell).chain([cell]))
        {
            gains[cell] = board.compute_gain(cell);
        }
    }
}

/// The state of the greedy simulation.
struct ZiniSimulation<'a> {
    layout: &'a MineLayout,
    /// For each cell whose click opens a unit, the first cell of that unit.
    units: Vec<Option<usize>>,
    numbers: Vec<Option<u8>>,
    flagged: Vec<bool>,
    click_count: usize,
}

impl<'a> ZiniSimulation<'a> {
    fn new(layout: &'a MineLayout) -> Self {
        let cell_count = layout.grid.len();
        let mut units = vec![None; cell_count];
        for (first, opened_cells) in layout.iter_3bv_units() {
            let is_inside = |&cell: &usize| cell == first || layout.adjacent_mine_count(cell) == 0;
            for cell in opened_cells.into_iter().filter(is_inside) {
                units[cell] = Some(first);
            }
        }
        Self {
            layout,
            units,
            numbers: vec![None; cell_count],
            flagged: vec![false; cell_count],
            click_count: 0,
        }
    }

    fn compute_gain(&self, cell: usize) -> isize {
        let neighbours = self.layout.grid.iter_neighbours(cell);
        let hidden =
            neighbours.clone().chain([cell]).filter(|&neighbour| self.numbers[neighbour].is_none());
        let mut units = Vec::from_iter(hidden.filter_map(|neighbour| self.units[neighbour]));
        units.sort_unstable();
        units.dedup();
        let flag_count = neighbours.filter(|&neighbour| self.needs_flag(neighbour)).count();
        let click_count = usize::from(self.numbers[cell].is_none()) + flag_count + 1;
        units.len() as isize - click_count as isize
    }

    fn needs_flag(&self, cell: usize) -> bool {
        self.layout.is_mine(cell) && !self.flagged[cell]
    }

    /// Clicks `cell` and returns the changed cells, as `chord_cell` does.
    fn click_cell(&mut self, cell: usize) -> Vec<usize> {
        self.click_count += 1;
        self.layout.flood_open(cell, &mut self.numbers)
    }

    fn chord_cell(&mut self, clue: usize) -> Vec<usize> {
        let mut changed_cells =
            if self.numbers[clue].is_none() { self.click_cell(clue) } else { Vec::new() };
        self.click_count += 1;
        for neighbour in self.layout.grid.iter_neighbours(clue) {
            if self.needs_flag(neighbour) {
                self.flagged[neighbour] = true;
                self.click_count += 1;
                changed_cells.push(neighbour);
            } else if !self.layout.is_mine(neighbour) {
                changed_cells.extend(self.layout.flood_open(neighbour, &mut self.numbers));
            }
        }
        changed_cells
    }
}
