//! The frontier: the unknown cells adjacent to a clue, in counting order.
//!
//! Cells adjacent to the same clues are interchangeable and form one group. A clue is *pending*
//! from its first group to its last. The cost of counting grows with the number of simultaneously
//! pending clues, so the order always completes the pending clue with the fewest remaining cells.

use super::constraints::Constraints;
use crate::games::mines::rules::grid::CellSet;
use std::ops::{Range, RangeInclusive};

/// The remaining mine count of each pending clue, packed in 4-bit slots.
pub type PackedDemands = u128;

/// The unknown cells adjacent to a clue, grouped, in counting order.
pub struct Frontier {
    pub cells: Vec<usize>,
    pub groups: Vec<CellGroup>,
}

/// Cells adjacent to the same clues, which can be counted together.
pub struct CellGroup {
    /// The group's range in [`Frontier::cells`].
    pub cells: Range<usize>,
    /// Whether no clue is pending after this group, so that later groups are independent of it.
    pub is_region_end: bool,
    /// The mine counts of the clues that become pending at this group.
    new_demands: PackedDemands,
    /// A 1 in the slot of each adjacent clue.
    unit_mask: PackedDemands,
    /// For each adjacent clue: its slot index, and the number of its cells in later groups.
    limits: [(u8, u8); 8],
    clue_count: usize,
}

impl CellGroup {
    /// Iterates over each feasible mine count of the group, with the resulting demands.
    pub fn iter_transitions(
        &self,
        previous_demands: PackedDemands,
    ) -> impl Iterator<Item = (usize, PackedDemands)> {
        let demands = previous_demands + self.new_demands;
        self.compute_mine_range(demands).map(move |mine_count| {
            (mine_count, demands - self.unit_mask * mine_count as PackedDemands)
        })
    }

    fn compute_mine_range(&self, demands: PackedDemands) -> RangeInclusive<usize> {
        let mut min_mines = 0;
        let mut max_mines = self.cells.len();
        for &(slot_index, later_cell_count) in &self.limits[..self.clue_count] {
            let demand = (demands >> (4 * slot_index)) as usize & 15;
            min_mines = min_mines.max(demand.saturating_sub(later_cell_count.into()));
            max_mines = max_mines.min(demand);
        }
        min_mines..=max_mines
    }
}

/// A clue with some, but not all, of its cells ordered.
struct PendingClue {
    clue: usize,
    slot_index: u8,
    remaining_cells: CellSet,
}

impl Frontier {
    /// Builds the frontier. Returns `None` if more clues are pending at once than [`PackedDemands`]
    /// has slots.
    pub fn from_constraints(constraints: &Constraints) -> Option<Self> {
        let mut builder = FrontierBuilder {
            constraints,
            frontier: Self { cells: Vec::with_capacity(64), groups: Vec::with_capacity(32) },
            pending: Vec::with_capacity(16),
            used_slots: 0,
            is_started: vec![false; constraints.grid.len()],
        };
        for start in constraints.iter_clues() {
            if builder.is_started[start] {
                continue;
            }
            builder.add_group(start, constraints.unknown_neighbour_set(start))?;
            while let Some(next) =
                builder.pending.iter().min_by_key(|pending| pending.remaining_cells.count_ones())
            {
                builder.add_group(next.clue, next.remaining_cells)?;
            }
        }
        Some(builder.frontier)
    }
}

/// Orders the cells of a [`Frontier`].
struct FrontierBuilder<'a> {
    constraints: &'a Constraints<'a>,
    frontier: Frontier,
    pending: Vec<PendingClue>,
    used_slots: u32,
    is_started: Vec<bool>,
}

impl FrontierBuilder<'_> {
    /// Adds the group of the first of `remaining_cells` around `clue`.
    fn add_group(&mut self, clue: usize, remaining_cells: CellSet) -> Option<()> {
        let constraints = self.constraints;
        let grid = self.constraints.grid;
        let first_cell = grid.iter_neighbours_in(clue, remaining_cells).next()?;
        let mut clues = [0; 8];
        let mut clue_count = 0;
        let mut common_cells = remaining_cells;
        for neighbour in constraints.iter_adjacent_clues(first_cell) {
            clues[clue_count] = neighbour;
            clue_count += 1;
            common_cells &= constraints.unknown_neighbour_set(neighbour);
        }
        let start = self.frontier.cells.len();
        let mut members = 0;
        for cell in grid.iter_neighbours_in(clue, common_cells) {
            if cell == first_cell || constraints.iter_adjacent_clues(cell).count() == clue_count {
                self.frontier.cells.push(cell);
                members |= grid.cell_bit(cell);
            }
        }
        let cells = start..self.frontier.cells.len();
        let limits = [(0, 0); 8];
        let mut group = CellGroup {
            cells,
            is_region_end: false,
            new_demands: 0,
            unit_mask: 0,
            limits,
            clue_count,
        };
        for (limit, &clue) in group.limits.iter_mut().zip(&clues[..clue_count]) {
            if !std::mem::replace(&mut self.is_started[clue], true) {
                let slot_index = self.used_slots.trailing_ones();
                self.used_slots |= 1_u32.checked_shl(slot_index)?;
                group.new_demands |=
                    (constraints.required_mines(clue) as PackedDemands) << (4 * slot_index);
                let remaining_cells = constraints.unknown_neighbour_set(clue);
                self.pending.push(PendingClue {
                    clue,
                    slot_index: slot_index as u8,
                    remaining_cells,
                });
            }
            let pending = self.pending.iter_mut().find(|pending| pending.clue == clue)?;
            pending.remaining_cells &= !members;
            group.unit_mask |= 1 << (4 * pending.slot_index);
            *limit = (pending.slot_index, pending.remaining_cells.count_ones() as u8);
        }
        self.pending.retain(|pending| {
            if pending.remaining_cells == 0 {
                self.used_slots &= !(1 << pending.slot_index);
            }
            pending.remaining_cells != 0
        });
        group.is_region_end = self.pending.is_empty();
        self.frontier.groups.push(group);
        Some(())
    }
}
