//! Makes a layout fair by moving mines, for sizes where fair layouts are too rare to sample.
//!
//! The solver plays the layout. Whenever it is stuck, the unknown neighbours of one clue are made
//! all safe or all mines by swapping with unreached cells, and it continues. A swap can invalidate
//! an earlier deduction, so only a pass without any swap proves the layout fair.

use super::{LayoutGenerator, solve_by_propagation};
use crate::games::mines::rules::layout::MineLayout;
use crate::games::mines::rules::solver::{CellState, Constraints};
use crate::random::SeededRng;

/// The work limit, in cells examined.
const REPAIR_WORK_LIMIT: usize = 400_000_000;
/// The approximate cost of playing one cell, in cells examined.
const WORK_PER_PLAYED_CELL: usize = 30;
const MAX_PASSES: usize = 4000;
/// A layout that is still unfair after this many passes is replaced by a new sample.
const PASSES_PER_LAYOUT: usize = 400;

pub fn generate_by_repair(
    generator: &LayoutGenerator,
    candidate_cells: &mut [usize],
    rng: &mut SeededRng,
) -> Option<MineLayout> {
    let initial_constraints = Constraints::from_position(&generator.blank_position);
    let layout = generator.sample_layout(candidate_cells, rng);
    let mut shuffled_cells: Vec<usize> = (0..initial_constraints.grid.len()).collect();
    rng.shuffle(&mut shuffled_cells);
    let mut repairer = Repairer { generator, layout, shuffled_cells, rng, work: 0 };
    for pass_number in 1..=MAX_PASSES {
        if repairer.run_pass(generator.with_first_cell_safe(&initial_constraints)) {
            return Some(repairer.layout);
        }
        if repairer.work > REPAIR_WORK_LIMIT {
            break;
        }
        if pass_number % PASSES_PER_LAYOUT == 0 {
            repairer.layout = generator.sample_layout(candidate_cells, repairer.rng);
        }
    }
    None
}

/// Moves the mines of one layout until it is solvable without guessing.
struct Repairer<'a> {
    generator: &'a LayoutGenerator,
    layout: MineLayout,
    /// All cells, shuffled.
    shuffled_cells: Vec<usize>,
    rng: &'a mut SeededRng,
    work: usize,
}

impl Repairer<'_> {
    /// Plays from the first cell, and returns whether the layout was solved unchanged.
    fn run_pass(&mut self, mut constraints: Constraints) -> bool {
        self.work += WORK_PER_PLAYED_CELL * self.shuffled_cells.len();
        let mut is_unchanged = true;
        while !solve_by_propagation(&mut constraints, &self.layout) {
            is_unchanged = false;
            if !self.resolve_guess(&mut constraints) {
                self.move_boundary_mines(&constraints);
                break;
            }
        }
        is_unchanged
    }

    /// Determines the neighbours of one clue. Returns `false` if there are too few unknown cells to
    /// swap with.
    fn resolve_guess(&mut self, constraints: &mut Constraints) -> bool {
        let Some(&clue) = self.sample_cells(1, |_, cell| constraints.is_clue(cell)).first() else {
            return false;
        };
        // If cells were only ever emptied, the mines would accumulate in the region that is solved
        // last.
        let size = self.generator.size;
        let is_denser_than_average = constraints.remaining_mines() as usize * size.cell_count()
            > size.mine_count * constraints.unknown_count();
        let should_fill = is_denser_than_average
            && constraints.unknown_neighbour_count(clue) - constraints.required_mines(clue) == 1;
        self.swap_neighbours(constraints, clue, should_fill)
            || self.swap_neighbours(constraints, clue, !should_fill)
    }

    fn swap_neighbours(
        &mut self,
        constraints: &mut Constraints,
        clue: usize,
        should_fill: bool,
    ) -> bool {
        let neighbours: Vec<usize> = constraints.iter_unknown_neighbours(clue).collect();
        let cells_to_swap: Vec<usize> = neighbours
            .iter()
            .copied()
            .filter(|&cell| self.layout.is_mine(cell) != should_fill)
            .collect();
        let can_swap = |layout: &MineLayout, cell| {
            constraints.is_unknown(cell)
                && layout.is_mine(cell) == should_fill
                && !neighbours.contains(&cell)
        };
        let mut partners = self.sample_cells(cells_to_swap.len(), |layout, cell| {
            can_swap(layout, cell) && !constraints.has_adjacent_clue(cell)
        });
        if partners.len() < cells_to_swap.len() {
            partners = self.sample_cells(cells_to_swap.len(), can_swap);
        }
        if partners.len() < cells_to_swap.len() {
            return false;
        }
        for (cell, partner) in cells_to_swap.into_iter().zip(partners) {
            let (from, to) = if should_fill { (partner, cell) } else { (cell, partner) };
            self.layout.toggle_mine(from);
            self.layout.toggle_mine(to);
            constraints.move_mine(from, to);
        }
        true
    }

    /// Moves boundary mines onto unreached safe cells, for when those are enclosed or too few to
    /// swap.
    fn move_boundary_mines(&mut self, constraints: &Constraints) {
        let unreached_count = constraints.unknown_count() - constraints.remaining_mines() as usize;
        let boundary_mines = self.sample_cells(1 + unreached_count / 4, |_, cell| {
            constraints.cell_state(cell) == CellState::Mine
                && constraints.unknown_neighbour_set(cell) != 0
        });
        let safe_cells = self.sample_cells(boundary_mines.len(), |layout, cell| {
            constraints.is_unknown(cell) && !layout.is_mine(cell)
        });
        for cell in boundary_mines.into_iter().chain(safe_cells) {
            self.layout.toggle_mine(cell);
        }
    }

    /// Returns up to `count` random cells that satisfy `predicate`.
    fn sample_cells(
        &mut self,
        count: usize,
        predicate: impl Fn(&MineLayout, usize) -> bool,
    ) -> Vec<usize> {
        let (front, back) =
            self.shuffled_cells.split_at(self.rng.next_below(self.shuffled_cells.len()));
        let examined_cells = back.iter().chain(front).copied().inspect(|_| self.work += 1);
        examined_cells.filter(|&cell| predicate(&self.layout, cell)).take(count).collect()
    }
}
