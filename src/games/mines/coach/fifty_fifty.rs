//! Detects fifty-fifties: pairs and 2x2 squares of cells that no number can distinguish.
//!
//! Consider two adjacent cells with one mine. If every cell adjacent to exactly one of them is a
//! mine, swapping the two changes no other number, so the player must guess. The same holds for the
//! diagonals of a 2x2 square. Such a layout has a win probability of only one half, so losing in it
//! costs half as much. If a cell is a mine only in such layouts, opening it immediately costs
//! nothing.

use crate::games::mines::rules::solver::{
    CellState, Constraints, LayoutCount, WORK_LIMIT, count_layouts,
};
use std::collections::HashMap;

/// Cell offsets in rows and columns from a shape's top left corner.
type Offsets = &'static [(isize, isize)];

/// Two mine placements that are indistinguishable if all `walls` are mines or out of bounds.
struct FiftyFiftyShape {
    first_placement: Offsets,
    second_placement: Offsets,
    walls: Offsets,
}

const SHAPES: [FiftyFiftyShape; 3] = [
    FiftyFiftyShape {
        first_placement: &[(0, 0)],
        second_placement: &[(0, 1)],
        walls: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    FiftyFiftyShape {
        first_placement: &[(0, 0)],
        second_placement: &[(1, 0)],
        walls: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    FiftyFiftyShape {
        first_placement: &[(0, 0), (1, 1)],
        second_placement: &[(0, 1), (1, 0)],
        walls: &[(-1, -1), (-1, 2), (2, -1), (2, 2)],
    },
];

/// A shape with more undetermined walls than this is too improbable to matter.
const MAX_UNDETERMINED_WALLS: usize = 2;

/// The actual and potential fifty-fifties of a position.
#[derive(Default)]
pub struct FiftyFifties {
    pub unavoidable_cell: Option<usize>,
    /// For each cell, the part of its mine probability that a fifty-fifty would lose anyway.
    discounts: HashMap<usize, f64>,
}

impl FiftyFifties {
    pub fn detect(constraints: &Constraints, counts: &LayoutCount) -> Self {
        let mut fifty_fifties = Self::default();
        let candidates = constraints
            .iter_unknown_cells()
            .flat_map(|cell| SHAPES.iter().map(move |shape| (cell, shape)));
        let shapes =
            candidates.filter_map(|(corner, shape)| shape.resolve_cells(constraints, corner));
        for [first_placement, second_placement, walls] in shapes.take(WORK_LIMIT / counts.work) {
            let probability = compute_assignment_probability(
                constraints,
                counts,
                &[&first_placement[..], &walls].concat(),
                &second_placement,
            );
            let mut inner_cells = first_placement.iter().chain(&second_placement).copied();
            fifty_fifties.unavoidable_cell =
                inner_cells.find(|&cell| probability > counts.probabilities[cell] * (1.0 - 1e-9));
            if fifty_fifties.unavoidable_cell.is_some() {
                break;
            }
            for cell in [first_placement, second_placement, walls].concat() {
                *fifty_fifties.discounts.entry(cell).or_default() += probability;
            }
        }
        for (&cell, discount) in &mut fifty_fifties.discounts {
            *discount =
                discount.min(counts.probabilities[cell]).min(1.0 - counts.probabilities[cell]);
        }
        fifty_fifties
    }

    pub fn get_discount(&self, cell: usize) -> f64 {
        self.discounts.get(&cell).copied().unwrap_or(0.0)
    }
}

impl FiftyFiftyShape {
    /// Returns the cells of both placements and the undetermined walls of this shape at `corner`,
    /// or `None` if it is impossible there.
    fn resolve_cells(&self, constraints: &Constraints, corner: usize) -> Option<[Vec<usize>; 3]> {
        let resolve_offset =
            |&offset: &(isize, isize)| constraints.grid.offset_cell(corner, offset);
        let walls = self.walls.iter().filter_map(resolve_offset);
        let undetermined_walls =
            walls.filter(|&wall| constraints.cell_state(wall) != CellState::Mine);
        if undetermined_walls.clone().count() > MAX_UNDETERMINED_WALLS
            || undetermined_walls.clone().any(|wall| !constraints.is_unknown(wall))
        {
            return None;
        }
        let resolve_unknown_cells = |offsets: Offsets| -> Option<Vec<usize>> {
            offsets
                .iter()
                .map(|offset| resolve_offset(offset).filter(|&cell| constraints.is_unknown(cell)))
                .collect()
        };
        Some([
            resolve_unknown_cells(self.first_placement)?,
            resolve_unknown_cells(self.second_placement)?,
            undetermined_walls.collect(),
        ])
    }
}

fn compute_assignment_probability(
    constraints: &Constraints,
    counts: &LayoutCount,
    mines: &[usize],
    safe_cells: &[usize],
) -> f64 {
    let mut hypothesis = constraints.clone();
    for &cell in mines {
        hypothesis.assign_cell(cell, true);
    }
    for &cell in safe_cells {
        hypothesis.assign_cell(cell, false);
    }
    let conditional_counts = hypothesis
        .apply_single_rule()
        .ok()
        .and_then(|()| count_layouts(&hypothesis, WORK_LIMIT).ok());
    conditional_counts.map_or(0.0, |matching| matching.layouts.divide_to_f64(counts.layouts))
}
