//! The deduced state of each cell, and the two propagation rules that determine most cells.

use crate::games::mines::rules::grid::{CellSet, Grid};
use crate::games::mines::rules::position::Position;

/// The deduced state of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Unknown,
    Mine,
    /// Safe, but its number is not revealed.
    Safe,
    Open,
}

/// A contradiction: the clue at this cell is unsatisfiable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction(pub usize);

/// A deduction from two clues: `greater` needs so many more mines than `lesser` that its exclusive
/// neighbours are all `mines`, and the exclusive neighbours of `lesser` are all `safe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap {
    pub greater: usize,
    pub lesser: usize,
    pub mines: CellSet,
    pub safe: CellSet,
}

/// The constraint propagation state of a position.
#[derive(Clone, Debug)]
pub struct Constraints<'g> {
    pub grid: &'g Grid,
    cells: Vec<CellConstraint>,
    unknown_count: usize,
    remaining_mines: isize,
    /// The worklists of clues that changed since the single-clue rule and the pair rule last
    /// examined them.
    single_worklist: Vec<usize>,
    pair_worklist: Vec<usize>,
    /// Cells deduced to be safe, for a caller that can open them.
    new_safe_cells: Vec<usize>,
}

/// The propagation state of one cell.
#[derive(Clone, Copy, Debug)]
struct CellConstraint {
    unknown_neighbour_set: CellSet,
    /// The cell's number (0 until it is open) minus its known adjacent mines.
    required_mines: i8,
    state: CellState,
    is_in_single_worklist: bool,
    is_in_pair_worklist: bool,
}

impl<'g> Constraints<'g> {
    /// Creates the constraints of `position` without propagating them.
    pub fn from_position(position: &'g Position) -> Self {
        let grid = &position.grid;
        let create_cell = |number: &Option<u8>| CellConstraint {
            unknown_neighbour_set: 0,
            required_mines: number.unwrap_or(0) as i8,
            state: if number.is_some() { CellState::Open } else { CellState::Unknown },
            is_in_single_worklist: false,
            is_in_pair_worklist: false,
        };
        let mut constraints = Self {
            grid,
            cells: position.numbers.iter().map(create_cell).collect(),
            unknown_count: 0,
            remaining_mines: position.mine_count as isize,
            single_worklist: Vec::new(),
            pair_worklist: Vec::new(),
            new_safe_cells: Vec::new(),
        };
        for cell in position.iter_hidden_cells() {
            let bit = grid.cell_bit(cell);
            for neighbour in grid.iter_neighbours(cell) {
                constraints.cells[neighbour].unknown_neighbour_set |= bit;
            }
            constraints.unknown_count += 1;
        }
        for cell in 0..grid.len() {
            if constraints.unknown_neighbour_set(cell) != 0 || constraints.required_mines(cell) != 0
            {
                constraints.enqueue_clue(cell);
            }
        }
        constraints
    }

    /// Returns each cell's mine probability: 0 or 1 if it is determined, or else the result of
    /// `unknown_probability`.
    pub fn build_probabilities(&self, unknown_probability: impl Fn(usize) -> f64) -> Vec<f64> {
        let probability = |cell| match self.cell_state(cell) {
            CellState::Unknown => unknown_probability(cell),
            CellState::Mine => 1.0,
            CellState::Safe | CellState::Open => 0.0,
        };
        (0..self.grid.len()).map(probability).collect()
    }

    pub fn cell_state(&self, cell: usize) -> CellState {
        self.cells[cell].state
    }

    pub fn is_unknown(&self, cell: usize) -> bool {
        self.cell_state(cell) == CellState::Unknown
    }

    /// Returns the number of mines that the open cell `clue` still needs.
    pub fn required_mines(&self, clue: usize) -> i32 {
        self.cells[clue].required_mines.into()
    }

    pub fn unknown_neighbour_set(&self, cell: usize) -> CellSet {
        self.cells[cell].unknown_neighbour_set
    }

    /// Returns the number of unknown neighbours of `cell`.
    pub fn unknown_neighbour_count(&self, cell: usize) -> i32 {
        self.unknown_neighbour_set(cell).count_ones() as i32
    }

    pub fn iter_unknown_neighbours(
        &self,
        cell: usize,
    ) -> impl Iterator<Item = usize> + Clone + use<'g> {
        self.grid.iter_neighbours_in(cell, self.unknown_neighbour_set(cell))
    }

    pub fn unknown_count(&self) -> usize {
        self.unknown_count
    }

    pub fn iter_unknown_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.is_unknown(cell))
    }

    /// Returns the number of unlocated mines. It is negative if more are known than the board has.
    pub fn remaining_mines(&self) -> isize {
        self.remaining_mines
    }

    /// Returns whether `cell` is open and has an unknown neighbour.
    pub fn is_clue(&self, cell: usize) -> bool {
        self.cell_state(cell) == CellState::Open && self.unknown_neighbour_set(cell) != 0
    }

    pub fn iter_clues(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.is_clue(cell))
    }

    pub fn iter_adjacent_clues(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.grid
            .iter_neighbours(cell)
            .filter(|&neighbour| self.cell_state(neighbour) == CellState::Open)
    }

    pub fn has_adjacent_clue(&self, cell: usize) -> bool {
        self.iter_adjacent_clues(cell).next().is_some()
    }

    /// Assigns the unknown `cell` as a mine or as safe.
    pub fn assign_cell(&mut self, cell: usize, is_mine: bool) {
        self.cells[cell].state = if is_mine { CellState::Mine } else { CellState::Safe };
        self.unknown_count -= 1;
        self.remaining_mines -= isize::from(is_mine);
        if !is_mine {
            self.new_safe_cells.push(cell);
        }
        let grid = self.grid;
        let bit = self.grid.cell_bit(cell);
        for neighbour in grid.iter_neighbours(cell) {
            self.cells[neighbour].unknown_neighbour_set &= !bit;
            self.cells[neighbour].required_mines -= i8::from(is_mine);
            self.enqueue_clue(neighbour);
        }
    }

    /// Records the `number` of the safe `cell`.
    pub fn reveal_number(&mut self, cell: usize, number: u8) {
        self.cells[cell].state = CellState::Open;
        self.cells[cell].required_mines += number as i8;
        self.enqueue_clue(cell);
    }

    /// Excludes `clue` from all further deduction.
    pub fn ignore_clue(&mut self, clue: usize) {
        self.cells[clue].state = CellState::Safe;
    }

    /// Updates the clues after a mine moves between the unknown cells `from` and `to`.
    pub fn move_mine(&mut self, from: usize, to: usize) {
        let grid = self.grid;
        for (cell, delta) in [(from, -1), (to, 1)] {
            for neighbour in grid.iter_neighbours(cell) {
                if self.cell_state(neighbour) == CellState::Open {
                    self.cells[neighbour].required_mines += delta;
                    self.enqueue_clue(neighbour);
                }
            }
        }
    }

    pub fn pop_safe_cell(&mut self) -> Option<usize> {
        self.new_safe_cells.pop()
    }

    /// Applies both rules until a fixed point.
    pub fn propagate(&mut self) -> Result<(), Contradiction> {
        self.apply_single_rule()?;
        while self.apply_pair_rule() {
            self.apply_single_rule()?;
        }
        Ok(())
    }

    /// Applies the single-clue rule: a clue that needs no mines, or as many as it has unknown
    /// neighbours, determines them all.
    pub fn apply_single_rule(&mut self) -> Result<(), Contradiction> {
        while let Some(clue) = self.single_worklist.pop() {
            self.cells[clue].is_in_single_worklist = false;
            let required_mines = self.required_mines(clue);
            let unknown_neighbour_count = self.unknown_neighbour_count(clue);
            if required_mines < 0 || required_mines > unknown_neighbour_count {
                return Err(Contradiction(clue));
            }
            if unknown_neighbour_count == 0 {
                continue;
            }
            if required_mines == 0 || required_mines == unknown_neighbour_count {
                for cell in self.iter_unknown_neighbours(clue) {
                    self.assign_cell(cell, required_mines > 0);
                }
            } else if !std::mem::replace(&mut self.cells[clue].is_in_pair_worklist, true) {
                self.pair_worklist.push(clue);
            }
        }
        Ok(())
    }

    /// Applies the pair rule to one [`Overlap`]. Returns whether there was one.
    pub fn apply_pair_rule(&mut self) -> bool {
        while let Some(&clue) = self.pair_worklist.last() {
            let overlap = if self.is_clue(clue) { self.iter_overlaps(clue).next() } else { None };
            if let Some(overlap) = overlap {
                let grid = self.grid;
                for cell in grid.iter_neighbours_in(overlap.greater, overlap.mines) {
                    self.assign_cell(cell, true);
                }
                for cell in grid.iter_neighbours_in(overlap.lesser, overlap.safe) {
                    self.assign_cell(cell, false);
                }
                return true;
            }
            self.cells[clue].is_in_pair_worklist = false;
            self.pair_worklist.pop();
        }
        false
    }

    /// Iterates over the deductions from `clue` paired with each nearby clue.
    pub fn iter_overlaps(&self, clue: usize) -> impl Iterator<Item = Overlap> {
        let neighbour_set = self.unknown_neighbour_set(clue);
        let partners = self.grid.iter_cells_within_two_steps(clue).filter(move |&other| {
            let other_set = self.unknown_neighbour_set(other);
            self.cell_state(other) == CellState::Open
                && other_set & neighbour_set != 0
                && other_set != neighbour_set
        });
        partners.filter_map(move |other| {
            self.find_overlap(clue, other).or_else(|| self.find_overlap(other, clue))
        })
    }

    fn find_overlap(&self, greater: usize, lesser: usize) -> Option<Overlap> {
        let greater_set = self.unknown_neighbour_set(greater);
        let lesser_set = self.unknown_neighbour_set(lesser);
        let mine_set = greater_set & !lesser_set;
        let safe_set = lesser_set & !greater_set;
        (self.required_mines(greater) - self.required_mines(lesser) == mine_set.count_ones() as i32)
            .then_some(Overlap { greater, lesser, mines: mine_set, safe: safe_set })
    }

    fn enqueue_clue(&mut self, cell: usize) {
        let constraint = &mut self.cells[cell];
        if constraint.state == CellState::Open && !constraint.is_in_single_worklist {
            constraint.is_in_single_worklist = true;
            self.single_worklist.push(cell);
        }
    }
}
