//! Finds the clues that make a position unsatisfiable.

use super::constraints::Constraints;
use super::count::{WORK_LIMIT, count_layouts};
use super::count_error::CountError;

/// A longer conflict is not minimized, since testing each clue costs one layout count.
const MAX_MINIMIZED_CLUES: usize = 100;

impl Constraints<'_> {
    /// Returns lower and upper bounds on the mines in the unknown cells, from clues that share no
    /// cell.
    pub fn compute_mine_bounds(&self) -> (usize, usize) {
        let mut is_covered = vec![false; self.grid.len()];
        let mut min_mines = 0;
        let mut max_mines = self.unknown_count();
        for clue in self.iter_clues() {
            if !self.iter_unknown_neighbours(clue).any(|cell| is_covered[cell]) {
                for cell in self.iter_unknown_neighbours(clue) {
                    is_covered[cell] = true;
                }
                min_mines += self.required_mines(clue) as usize;
                max_mines -=
                    (self.unknown_neighbour_count(clue) - self.required_mines(clue)) as usize;
            }
        }
        (min_mines, max_mines)
    }

    /// Returns a minimal set of conflicting clues around `cells`, which come from
    /// [`CountError::Unsatisfiable`].
    pub fn find_minimal_conflict(&self, cells: &[usize]) -> Vec<usize> {
        let mut candidates: Vec<usize> =
            cells.iter().flat_map(|&cell| self.iter_adjacent_clues(cell)).collect();
        candidates.sort_unstable();
        candidates.dedup();
        if candidates.len() > MAX_MINIMIZED_CLUES {
            return candidates;
        }
        let mut retained = self.clone();
        for clue in self.iter_clues().filter(|clue| candidates.binary_search(clue).is_err()) {
            retained.ignore_clue(clue);
        }
        candidates.retain(|&candidate| {
            let mut reduced = retained.clone();
            reduced.ignore_clue(candidate);
            let result = count_layouts(&reduced, WORK_LIMIT / MAX_MINIMIZED_CLUES);
            let is_needed = !matches!(result, Err(CountError::Unsatisfiable { .. }));
            if !is_needed {
                retained = reduced;
            }
            is_needed
        });
        candidates
    }
}
