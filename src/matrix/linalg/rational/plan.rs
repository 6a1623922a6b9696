//! A pivot order that keeps a sparse matrix sparse, and the resulting elimination steps.
//!
//! The order is found by eliminating modulo one prime, by Markowitz's rule: take the pivot whose
//! row and column have the fewest other entries. A pivot that is nonzero modulo the prime is
//! nonzero over the rationals, so the same operations are valid there.

use super::integer_matrix::IntegerMatrix;
use crate::matrix::linalg::kernels::lu::is_odd_permutation;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::prime_field::PrimeField;
use crate::matrix::ring::primes::first_prime;
use std::collections::BTreeSet;

/// How many of the shortest rows, and of the shortest columns, are searched for a pivot.
const SEARCH_LINE_COUNT: usize = 4;

/// The steps that eliminate a sparse matrix, to be replayed for each prime. Entries are stored in
/// numbered slots, starting with the matrix's own, row by row. A step must zero the slots of its
/// row and column, since later fill-in reuses them for cache locality.
pub struct EliminationPlan {
    pub steps: Vec<EliminationStep>,
    pub slot_count: usize,
    pub is_odd: bool,
}

/// The elimination of one pivot, by the slots that it touches.
pub struct EliminationStep {
    pub pivot: u32,
    /// The other entries of the pivot's row.
    pub row: Vec<u32>,
    /// The other entries of the pivot's column.
    pub column: Vec<u32>,
    /// For each entry of `column` in turn, the slot below each entry of `row`.
    pub targets: Vec<u32>,
}

/// The submatrix that remains to be eliminated.
struct ActiveSubmatrix {
    field: PrimeField,
    values: Vec<f64>,
    free_slots: Vec<u32>,
    /// Each row's `(column, slot)`, and each column's `(row, slot)`.
    lines: [Vec<Vec<(u32, u32)>>; 2],
    /// The rows and the columns, ordered by length.
    by_length: [BTreeSet<(usize, u32)>; 2],
}

const ROWS: usize = 0;
const COLUMNS: usize = 1;

impl EliminationPlan {
    /// Plans the elimination. Returns `None` if it needs more operations than `budget`, or the
    /// matrix may be singular.
    pub fn new(
        matrix: &IntegerMatrix,
        budget: usize,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Option<Self>, Cancelled> {
        let mut active = ActiveSubmatrix::new(matrix);
        let mut steps = Vec::new();
        let mut operation_count = 0;
        let mut permutation = vec![0; matrix.order()];
        let mut slot_of_column = vec![None; matrix.order()];
        for _ in 0..matrix.order() {
            check_cancelled(monitor)?;
            let Some((cost, row, column)) = active.find_cheapest_pivot() else { return Ok(None) };
            operation_count += cost;
            if operation_count > budget {
                return Ok(None);
            }
            permutation[row as usize] = column as usize;
            steps.push(active.eliminate_pivot(row, column, &mut slot_of_column));
        }
        Ok(Some(Self {
            steps,
            slot_count: active.values.len(),
            is_odd: is_odd_permutation(permutation),
        }))
    }
}

impl ActiveSubmatrix {
    fn new(matrix: &IntegerMatrix) -> Self {
        let field = first_prime();
        let mut values = Vec::new();
        let mut lines = [vec![Vec::new(); matrix.order()], vec![Vec::new(); matrix.order()]];
        for (slot, (row, column, entry)) in (0..).zip(matrix.entries()) {
            lines[ROWS][row].push((column as u32, slot));
            lines[COLUMNS][column].push((row as u32, slot));
            values.push(field.reduce_integer(entry));
        }
        let by_length = lines.each_ref().map(|lines| lines.iter().map(Vec::len).zip(0..).collect());
        Self { field, values, free_slots: Vec::new(), lines, by_length }
    }

    /// Returns the operation count, row and column of the cheapest pivot.
    fn find_cheapest_pivot(&self) -> Option<(usize, u32, u32)> {
        let candidates = [ROWS, COLUMNS].into_iter().flat_map(|axis| {
            self.by_length[axis].iter().take(SEARCH_LINE_COUNT).flat_map(move |&(length, line)| {
                let nonzero_entries = self.lines[axis][line as usize]
                    .iter()
                    .filter(|(_, slot)| self.values[*slot as usize] != 0.0);
                nonzero_entries.map(move |&(cross_index, _)| {
                    let cost =
                        (length - 1) * (self.lines[1 - axis][cross_index as usize].len() - 1);
                    if axis == ROWS { (cost, line, cross_index) } else { (cost, cross_index, line) }
                })
            })
        });
        // On a tie prefer the diagonal, which keeps a symmetric pattern symmetric.
        candidates.min_by_key(|&(cost, row, column)| (cost, row != column))
    }

    fn eliminate_pivot(
        &mut self,
        row: u32,
        column: u32,
        slot_of_column: &mut [Option<u32>],
    ) -> EliminationStep {
        let mut pivot_row = self.take_line(ROWS, row);
        let mut pivot_column = self.take_line(COLUMNS, column);
        let pivot = pivot_row
            .iter()
            .find(|(cross_index, _)| *cross_index == column)
            .expect("the pivot is in its row")
            .1;
        pivot_row.retain(|(_, slot)| *slot != pivot);
        pivot_column.retain(|(_, slot)| *slot != pivot);
        let affected_lines = [(ROWS, &pivot_column, column), (COLUMNS, &pivot_row, row)];
        for (axis, lines, removed_index) in affected_lines {
            for &(line, _) in lines {
                self.by_length[axis].remove(&(self.lines[axis][line as usize].len(), line));
                self.lines[axis][line as usize]
                    .retain(|(cross_index, _)| *cross_index != removed_index);
            }
        }
        let field = self.field;
        let mut targets = Vec::with_capacity(pivot_row.len() * pivot_column.len());
        let inverse = field.invert(self.values[pivot as usize]);
        for &(row, multiplier_slot) in &pivot_column {
            let factor = field.reduce(self.values[multiplier_slot as usize] * inverse);
            for &(column, slot) in &self.lines[ROWS][row as usize] {
                slot_of_column[column as usize] = Some(slot);
            }
            for &(column, source) in &pivot_row {
                let target = slot_of_column[column as usize]
                    .unwrap_or_else(|| self.allocate_fill_in(row, column));
                self.values[target as usize] = field
                    .reduce(self.values[target as usize] - factor * self.values[source as usize]);
                targets.push(target);
            }
            for &(column, _) in &self.lines[ROWS][row as usize] {
                slot_of_column[column as usize] = None;
            }
        }
        for (axis, lines, _) in affected_lines {
            self.by_length[axis].extend(
                lines.iter().map(|&(line, _)| (self.lines[axis][line as usize].len(), line)),
            );
        }
        let collect_slots = |line: &[(u32, u32)]| line.iter().map(|(_, slot)| *slot).collect();
        let step = EliminationStep {
            pivot,
            row: collect_slots(&pivot_row),
            column: collect_slots(&pivot_column),
            targets,
        };
        self.free_slots.extend(step.row.iter().chain(&step.column));
        step
    }

    fn take_line(&mut self, axis: usize, line: u32) -> Vec<(u32, u32)> {
        let entries = std::mem::take(&mut self.lines[axis][line as usize]);
        self.by_length[axis].remove(&(entries.len(), line));
        entries
    }

    fn allocate_fill_in(&mut self, row: u32, column: u32) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.values.push(0.0);
            self.values.len() as u32 - 1
        });
        self.values[slot as usize] = 0.0;
        self.lines[ROWS][row as usize].push((column, slot));
        self.lines[COLUMNS][column as usize].push((row, slot));
        slot
    }
}
