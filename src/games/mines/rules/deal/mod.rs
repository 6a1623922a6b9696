//! Layout generation.
//!
//! A fair layout is the first one sampled from the seed that is solvable without guessing. All fair
//! layouts are therefore equally likely, and the result does not depend on the solver's strategy.

mod repair;
#[cfg(test)]
mod tests;

use super::grid::{BoardSize, Grid};
use super::layout::MineLayout;
use super::level::MinesLevel;
use super::position::Position;
use super::setup::DealMode;
use super::solver::{Constraints, WORK_LIMIT, count_layouts};
use crate::random::SeededRng;

/// The minimum board size at which a fair board's first cell is a 0.
const MIN_CELLS_FOR_OPENING: usize = 25;
/// The total number of cells that a custom size may sample before a layout is repaired instead.
const MAX_SAMPLED_CELLS: usize = 1_500_000;

/// A generated layout.
pub struct GeneratedLayout {
    pub layout: MineLayout,
    /// Whether a fair layout was requested but not found, so that this one is classic.
    pub is_fallback: bool,
}

/// Generates layouts of one size for one first cell.
pub struct LayoutGenerator {
    blank_position: Position,
    size: BoardSize,
    first_cell: usize,
}

impl LayoutGenerator {
    pub fn new(grid: &Grid, mine_count: usize, first_cell: usize) -> Self {
        let size = BoardSize { row_count: grid.row_count, col_count: grid.col_count, mine_count };
        Self { blank_position: Position::new_hidden(grid.clone(), mine_count), size, first_cell }
    }

    pub fn generate_layout(&self, mode: DealMode, seed: u64) -> GeneratedLayout {
        let is_fair_requested = mode == DealMode::Fair;
        if is_fair_requested
            && let Some(layout) = self.generate_fair_layout(&mut SeededRng::new(seed))
        {
            return GeneratedLayout { layout, is_fallback: false };
        }
        let layout =
            self.sample_layout(&mut self.list_candidate_cells(false), &mut SeededRng::new(seed));
        GeneratedLayout { layout, is_fallback: is_fair_requested }
    }

    fn generate_fair_layout(&self, rng: &mut SeededRng) -> Option<MineLayout> {
        let mut candidate_cells =
            self.list_candidate_cells(self.size.cell_count() >= MIN_CELLS_FOR_OPENING);
        if candidate_cells.len() < self.size.mine_count {
            return None;
        }
        let initial_constraints = Constraints::from_position(&self.blank_position);
        let is_named_level = MinesLevel::from_size(self.size).is_some();
        let work_limit = if is_named_level { usize::MAX } else { WORK_LIMIT / 50 };
        let sample_count =
            if is_named_level { usize::MAX } else { compute_custom_sample_count(self.size) };
        for _ in 0..sample_count
            .min(compute_exhaustive_sample_count(candidate_cells.len(), self.size.mine_count))
        {
            let layout = self.sample_layout(&mut candidate_cells, rng);
            if is_solvable(self.with_first_cell_safe(&initial_constraints), &layout, work_limit) {
                return Some(layout);
            }
        }
        if is_named_level {
            None
        } else {
            repair::generate_by_repair(self, &mut candidate_cells, rng)
        }
    }

    /// Returns the cells that may hold a mine.
    fn list_candidate_cells(&self, has_opening: bool) -> Vec<usize> {
        let grid = &self.blank_position.grid;
        let mut excluded_cells = vec![self.first_cell];
        if has_opening {
            excluded_cells.extend(grid.iter_neighbours(self.first_cell));
        }
        (0..grid.len()).filter(|cell| !excluded_cells.contains(cell)).collect()
    }

    fn sample_layout(&self, candidate_cells: &mut [usize], rng: &mut SeededRng) -> MineLayout {
        rng.partial_shuffle(candidate_cells, self.size.mine_count);
        MineLayout::new(
            &self.blank_position.grid,
            candidate_cells[..self.size.mine_count].iter().copied(),
        )
    }

    fn with_first_cell_safe<'g>(&self, initial_constraints: &Constraints<'g>) -> Constraints<'g> {
        let mut constraints = initial_constraints.clone();
        constraints.assign_cell(self.first_cell, false);
        constraints
    }
}

/// Returns whether some hidden cell is provably safe at every step.
fn is_solvable(mut constraints: Constraints, layout: &MineLayout, work_limit: usize) -> bool {
    while !solve_by_propagation(&mut constraints, layout) {
        if !count_layouts(&constraints, work_limit)
            .is_ok_and(|counts| counts.assign_certain_cells(&mut constraints))
        {
            return false;
        }
    }
    true
}

/// Opens every cell that the single-clue and pair rules prove safe, and returns whether that solves
/// the board.
fn solve_by_propagation(constraints: &mut Constraints, layout: &MineLayout) -> bool {
    loop {
        constraints.apply_single_rule().expect("a layout satisfies its own clues");
        let mut has_opened_cell = false;
        while let Some(cell) = constraints.pop_safe_cell() {
            constraints.reveal_number(cell, layout.adjacent_mine_count(cell));
            has_opened_cell = true;
        }
        if !has_opened_cell && !constraints.apply_pair_rule() {
            return constraints.remaining_mines() == 0
                || constraints.remaining_mines() == constraints.unknown_count() as isize;
        }
    }
}

/// Returns the number of samples after which a given layout is missed with probability below e^-50.
fn compute_exhaustive_sample_count(candidate_count: usize, mine_count: usize) -> usize {
    let layout_count = (0..mine_count.min(candidate_count - mine_count)).try_fold(
        1_usize,
        |ways, placed_count| {
            Some(ways.checked_mul(candidate_count - placed_count)? / (placed_count + 1))
        },
    );
    layout_count.map_or(usize::MAX, |layout_count| layout_count.saturating_mul(50))
}

/// Returns the sample budget of a custom `size`. About one layout in e^(12 × cells × density^5) is
/// fair, by a rough fit to the named levels.
fn compute_custom_sample_count(size: BoardSize) -> usize {
    let cell_count = size.cell_count() as u128;
    let mine_count = size.mine_count as u128;
    let rarity = 12 * mine_count.pow(5) / cell_count.pow(4);
    let sample_count = MAX_SAMPLED_CELLS / size.cell_count();
    let is_infeasible =
        rarity > sample_count.ilog2().into() && size.cell_count() > MIN_CELLS_FOR_OPENING;
    if is_infeasible { 0 } else { sample_count }
}
