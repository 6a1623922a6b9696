//! Block elimination over any ring of residues, with nearly all the work in matrix products.
//!
//! A band of rows is reduced to [I | W] recursively: the upper half first, which then clears the
//! lower; then the lower, which clears the upper. A row gets a pivot if and only if it is
//! independent of the rows above it, and the pivot is its leftmost nonzero entry, so W holds the
//! free columns of the reduced row echelon form.
//!
//! The cleared blocks stay in place as a record of the operations, and a base-case band stores the
//! inverse of its diagonal block. Solving `x A = b` applies that record in reverse.

use super::block::BlockView;
use super::dense::{DenseEchelon, DenseMatrix};
use super::ring_product::MatrixRing;
use super::solver::{BlockRange, ModularSolver};
use crate::collections;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::field::Field;
use crate::matrix::ring::prime_field::PrimeField;
use multiversion::multiversion;
use std::ops::Range;

const BASE_BAND_SIZE: usize = 16;
/// The row count from which progress is reported. A smaller matrix is usually one of many.
const MIN_REPORTED_ROW_COUNT: usize = 1500;

/// A matrix that has been factored in place.
pub struct LuFactorization<'a, R: MatrixRing> {
    ring: &'a R,
    monitor: &'a dyn ProgressMonitor,
    cells: &'a mut [R::Element],
    /// The original index of the row, and of the column, at each position. The pivots are at the
    /// first `rank` positions.
    rows: Vec<usize>,
    columns: Vec<usize>,
    rank: usize,
    pivot_product: R::Element,
    /// The blocks of the record, in the order in which they were written.
    blocks: Vec<BlockRange>,
    /// Whether elimination stopped at a nonzero pivot that has no inverse.
    has_failed: bool,
}

impl<'a, R: MatrixRing> LuFactorization<'a, R> {
    /// Factors the normalised `cells`, which are `height` rows of `width` entries. Returns `None`
    /// if a pivot has no inverse, which is possible only for a composite modulus.
    pub fn try_new(
        cells: &'a mut [R::Element],
        (height, width): (usize, usize),
        ring: &'a R,
        monitor: &'a dyn ProgressMonitor,
    ) -> Result<Option<Self>, Cancelled> {
        assert_eq!(cells.len(), height * width);
        let mut lu = Self {
            ring,
            monitor,
            cells,
            rows: (0..height).collect(),
            columns: (0..width).collect(),
            rank: 0,
            pivot_product: ring.embed_word(1),
            blocks: Vec::new(),
            has_failed: false,
        };
        lu.eliminate_band(height)?;
        Ok((!lu.has_failed).then_some(lu))
    }

    /// Returns the first independent rows, in ascending order.
    pub fn pivot_rows(&self) -> &[usize] {
        &self.rows[..self.rank]
    }

    /// Returns the pivot column of each of [`Self::pivot_rows`].
    pub fn pivot_columns(&self) -> &[usize] {
        &self.columns[..self.rank]
    }

    /// Returns the pivot columns of the rows above the first dependent one.
    pub fn list_leading_pivot_columns(&self) -> Vec<usize> {
        let leading_rows =
            self.pivot_rows().iter().enumerate().take_while(|(index, row)| index == *row);
        self.columns[..leading_rows.count()].to_vec()
    }

    /// Computes the determinant of the pivot rows and columns, each in ascending order.
    pub fn compute_minor(&self) -> R::Element {
        let columns = self.pivot_columns();
        if !columns.is_sorted() && is_odd_permutation(self.sort_positions(0..self.rank)) {
            self.ring.negate(&self.pivot_product)
        } else {
            self.pivot_product.clone()
        }
    }

    /// Computes the determinant of a square matrix.
    pub fn compute_determinant(&self) -> R::Element {
        if self.rank == self.rows.len() { self.compute_minor() } else { R::Element::default() }
    }

    /// Extracts the reduced row echelon form.
    pub fn to_echelon(&self) -> DenseEchelon<R::Element> {
        let width = self.columns.len();
        let pivot_positions = self.sort_positions(0..self.rank);
        let free_positions = self.sort_positions(self.rank..width);
        let cells = &*self.cells;
        let free_columns = DenseMatrix::from_row_fn(self.rank, width - self.rank, &|index, row| {
            let source = &cells[pivot_positions[index] * width..][..width];
            for (entry, &position) in row.iter_mut().zip(&free_positions) {
                *entry = R::Element::clone(&source[position]);
            }
        });
        let pivots = pivot_positions.iter().map(|&position| self.columns[position]).collect();
        DenseEchelon { pivots, free_columns, minor: self.compute_minor() }
    }

    /// Returns `positions`, ordered by the original index of their columns.
    fn sort_positions(&self, positions: Range<usize>) -> Vec<usize> {
        let mut positions = Vec::from_iter(positions);
        collections::sort_by_key(&mut positions, |&position| self.columns[position]);
        positions
    }

    /// Reduces the `row_count` rows that follow the pivot rows, and in which the pivot columns are
    /// already cleared. The independent ones become pivot rows, and the others are left after them.
    fn eliminate_band(&mut self, row_count: usize) -> Result<(), Cancelled> {
        let start = self.rank;
        let width = self.columns.len();
        if row_count == 0 || start == width || self.has_failed {
            return Ok(());
        } else if row_count == 1 {
            self.has_failed = self.select_pivot() && !self.eliminate_by_inverse(1)?;
            return Ok(());
        } else if row_count <= BASE_BAND_SIZE
            && self.are_next_columns_leftmost(row_count)
            && self.eliminate_by_inverse(row_count)?
        {
            return Ok(());
        }
        let alignment = if row_count > BASE_BAND_SIZE { BASE_BAND_SIZE } else { 1 };
        let upper_count = (row_count / 2).next_multiple_of(alignment);
        let lower_count = row_count - upper_count;
        self.eliminate_band(upper_count)?;
        let upper = start..self.rank;
        if upper.end == width || self.has_failed {
            return Ok(());
        }
        // Move the lower rows up, past the dependent ones.
        let dependent_count = upper_count - upper.len();
        self.rows[upper.end..start + row_count].rotate_left(dependent_count);
        self.cells[upper.end * width..(start + row_count) * width]
            .rotate_left(dependent_count * width);
        self.clear_rows(upper.end..upper.end + lower_count, upper.clone())?;
        self.eliminate_band(lower_count)?;
        self.clear_rows(upper.clone(), upper.end..self.rank)
    }

    /// Returns whether the `count` columns after the pivots precede all other remaining columns.
    fn are_next_columns_leftmost(&self, count: usize) -> bool {
        let Some((next, rest)) = self.columns[self.rank..].split_at_checked(count) else {
            return false;
        };
        rest.iter().min().is_none_or(|first_other| next.iter().all(|column| column < first_other))
    }

    /// Moves the leftmost nonzero entry of the next row to the diagonal. Returns whether there is
    /// one.
    fn select_pivot(&mut self) -> bool {
        let width = self.columns.len();
        let row = &self.cells[self.rank * width..][..width];
        let candidates = (self.rank..width).filter(|&position| !self.ring.is_zero(&row[position]));
        let Some(position) = candidates.min_by_key(|&position| self.columns[position]) else {
            return false;
        };
        if position != self.rank {
            self.columns.swap(self.rank, position);
            for row in self.cells.chunks_exact_mut(width) {
                row.swap(self.rank, position);
            }
        }
        true
    }

    /// Inverts the diagonal block of the next `size` rows, and multiplies the rest of them by it.
    /// Returns false, and changes nothing, if a diagonal pivot has no inverse.
    fn eliminate_by_inverse(&mut self, size: usize) -> Result<bool, Cancelled> {
        let width = self.columns.len();
        let band = self.rank..self.rank + size;
        let rows = &mut self.cells[band.start * width..band.end * width];
        let mut block: SquareBlock<R> = Default::default();
        for (copy, row) in block.iter_mut().zip(rows.chunks_exact(width)) {
            copy[..size].clone_from_slice(&row[band.clone()]);
        }
        let Some(determinant) = invert_block(&mut block, size, self.ring) else { return Ok(false) };
        let rest_width = count_used_columns(rows, width, band.end, self.ring);
        let mut rest = Vec::with_capacity(size * rest_width);
        for (inverse, row) in block.iter().zip(rows.chunks_exact_mut(width)) {
            row[band.clone()].clone_from_slice(&inverse[..size]);
            rest.extend(row[band.end..][..rest_width].iter_mut().map(std::mem::take));
        }
        if rest_width > 0 {
            let operands = [
                BlockView::new(block.as_flattened(), BASE_BAND_SIZE, size, size),
                BlockView::new(&rest, rest_width, size, rest_width),
            ];
            self.ring.add_product(&mut rows[band.end..], width, operands, self.monitor)?;
        }
        self.pivot_product = self.ring.multiply(&self.pivot_product, &determinant);
        self.rank = band.end;
        self.blocks.push((band.clone(), band));
        if self.rows.len() >= MIN_REPORTED_ROW_COUNT {
            self.monitor.report_progress("Eliminating", self.rank, self.rows.len().min(width));
        }
        Ok(true)
    }

    /// Subtracts from `rows` their multiples of `pivot_band`, in the columns beyond that band.
    fn clear_rows(
        &mut self,
        rows: Range<usize>,
        pivot_band: Range<usize>,
    ) -> Result<(), Cancelled> {
        check_cancelled(self.monitor)?;
        if rows.is_empty() || pivot_band.is_empty() {
            return Ok(());
        }
        self.blocks.push((rows.clone(), pivot_band.clone()));
        let width = self.columns.len();
        let [target, source] = self
            .cells
            .get_disjoint_mut([&rows, &pivot_band].map(|band| band.start * width..band.end * width))
            .expect("the bands are disjoint");
        let depth = pivot_band.len();
        let used_width = count_used_columns(source, width, pivot_band.end, self.ring);
        if used_width == 0 {
            return Ok(());
        }
        let mut multiples = Vec::with_capacity(rows.len() * depth);
        for row in target.chunks_exact(width) {
            multiples.extend(row[pivot_band.clone()].iter().map(|entry| self.ring.negate(entry)));
        }
        let operands = [
            BlockView::new(&multiples, depth, rows.len(), depth),
            BlockView::new(&source[pivot_band.end..], width, depth, used_width),
        ];
        self.ring.add_product(&mut target[pivot_band.end..], width, operands, self.monitor)
    }
}

impl<'a> LuFactorization<'a, PrimeField> {
    /// Like [`Self::try_new`], for a prime modulus.
    pub fn new(
        cells: &'a mut [f64],
        size: (usize, usize),
        field: &'a PrimeField,
        monitor: &'a dyn ProgressMonitor,
    ) -> Result<Self, Cancelled> {
        Ok(Self::try_new(cells, size, field, monitor)?.expect("the modulus is prime"))
    }

    /// Converts to a solver. The matrix must be square and invertible.
    pub fn into_solver(mut self) -> ModularSolver {
        self.blocks.reverse();
        ModularSolver::new(self.cells, self.blocks, self.columns, *self.ring)
    }
}

/// Counts the columns of `rows` from `first_column` to the last that is not all zeros. Skipping the
/// rest saves a quarter of the work for [A | I], and most of it for a band matrix.
fn count_used_columns<F: Field>(
    rows: &[F::Element],
    width: usize,
    first_column: usize,
    field: &F,
) -> usize {
    let mut end = first_column;
    for row in rows.rchunks_exact(width) {
        end +=
            row[end..].iter().rposition(|entry| !field.is_zero(entry)).map_or(0, |index| index + 1);
    }
    end - first_column
}

/// Estimates the number of multiplications that factoring a matrix of `size` takes.
pub fn estimate_product_count((height, width): (usize, usize)) -> f64 {
    let rank = height.min(width) as f64;
    height as f64 * width as f64 * rank - 2.0 / 3.0 * rank.powi(3)
}

/// The diagonal block of a base-case band.
type SquareBlock<F> = [[<F as Field>::Element; BASE_BAND_SIZE]; BASE_BAND_SIZE];

/// Inverts the leading `size` × `size` part of `block` in place, and returns its determinant.
/// Returns `None` if a diagonal pivot has no inverse.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn invert_block<F: Field>(
    block: &mut SquareBlock<F>,
    size: usize,
    field: &F,
) -> Option<F::Element> {
    let one = field.embed_word(1);
    let mut determinant = one.clone();
    for step in 0..size {
        let mut pivot = std::mem::replace(&mut block[step][step], one.clone());
        field.normalize(&mut pivot);
        let inverse = field.try_invert(&pivot)?;
        determinant = field.multiply(&determinant, &pivot);
        let mut pivot_row = block[step].clone();
        for cell in &mut pivot_row {
            field.normalize(cell);
            *cell = field.multiply(cell, &inverse);
        }
        let final_row = pivot_row.clone();
        // The added 1 cancels each row's own entry in the pivot column. Storing a zero there would
        // stall the loop.
        field.add_term(&mut pivot_row[step], &one, &one);
        for row in &mut block[..size] {
            let mut factor = field.negate(&row[step]);
            field.normalize(&mut factor);
            for column in 0..BASE_BAND_SIZE {
                field.add_term(&mut row[column], &factor, &pivot_row[column]);
            }
        }
        block[step] = final_row;
    }
    for cell in block[..size].as_flattened_mut() {
        field.normalize(cell);
    }
    Some(determinant)
}

pub fn is_odd_permutation(mut permutation: Vec<usize>) -> bool {
    let mut is_odd = false;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let target_index = permutation[index];
            permutation.swap(index, target_index);
            is_odd = !is_odd;
        }
    }
    is_odd
}
