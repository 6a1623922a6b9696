//! The matrix product for each type of residue.

use super::block::{BlockView, add_product, chunk_range};
use super::dense::DenseMatrix;
use super::digits::{DigitPlan, MIN_PARALLEL_WORK};
use super::fma::{has_fma, multiply_add};
use super::integer_product::IntegerProduct;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::big_residues::BigResidues;
use crate::matrix::ring::field::{Field, ResidueRing};
use crate::matrix::ring::prime_field::{
    PRODUCTS_PER_SUM, PrimeField, ROUNDING_BIAS, reduce_all, round_to_nearest,
};
use crate::matrix::ring::word_residues::WordResidues;
use crate::parallel;
use dashu_int::IBig;
use multiversion::multiversion;

/// The rows per floating-point product, so that cancellation is checked between products.
const MAX_ROWS_PER_PRODUCT: usize = 512;
/// The terms per sum for word-sized residues: at least this many, and up to `MAX_WORD_DEPTH` if
/// that needs no more digits.
const MIN_WORD_DEPTH: usize = 256;
const MAX_WORD_DEPTH: usize = 1024;
/// With fewer rows, columns or terms than this, splitting words into digits costs more than it
/// saves.
const MIN_SPLIT_DIMENSION: usize = 6;

/// Up to this many bits, a residue times the base of the digits is exact in an `f64`.
const MAX_FLOAT_HORNER_BITS: usize = 50;

/// A ring of residues with a fast matrix product.
pub trait MatrixRing: ResidueRing {
    /// Adds `lhs × rhs` to the block that starts at `target[0]`, with `stride` cells per row.
    fn add_product(
        &self,
        target: &mut [Self::Element],
        stride: usize,
        operands: [BlockView<Self::Element>; 2],
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled>;

    fn multiply_matrices(
        &self,
        lhs: &DenseMatrix<Self::Element>,
        rhs: &DenseMatrix<Self::Element>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<DenseMatrix<Self::Element>, Cancelled> {
        let mut product = DenseMatrix::zeros(lhs.height, rhs.width);
        if !product.cells.is_empty() {
            let operands = [lhs.as_block(), rhs.as_block()];
            self.add_product(&mut product.cells, rhs.width, operands, monitor)?;
        }
        Ok(product)
    }
}

impl MatrixRing for PrimeField {
    fn add_product(
        &self,
        target: &mut [f64],
        stride: usize,
        [lhs, rhs]: [BlockView; 2],
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled> {
        let height = lhs.height();
        let width = rhs.width();
        for terms in chunk_range(0..lhs.width(), PRODUCTS_PER_SUM) {
            let rhs = rhs.slice(terms.clone(), 0..width);
            if height == 1 {
                add_vector_product(&mut target[..width], &lhs.get_row(0)[terms], rhs, *self);
                continue;
            }
            let is_parallel = (height * terms.len() * width) as f64 >= MIN_PARALLEL_WORK;
            let band_count = height.div_ceil(MAX_ROWS_PER_PRODUCT);
            let band_height = match is_parallel {
                true => height.div_ceil(band_count.next_multiple_of(parallel::get_thread_count())),
                false => height,
            };
            let bands =
                target.chunks_mut(band_height * stride).zip(chunk_range(0..height, band_height));
            parallel::try_for_each(bands, |(target, rows)| {
                check_cancelled(monitor)?;
                add_product(target, stride, 1.0, lhs.slice(rows.clone(), terms.clone()), rhs);
                for row in target.chunks_mut(stride).take(rows.len()) {
                    reduce_all(&mut row[..width], *self);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Adds `weights × rows` to `target`, in tiles whose sums stay in registers.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn add_vector_product(
    target: &mut [f64],
    weights: &[f64],
    rows: BlockView<'_, f64>,
    field: PrimeField,
) {
    const TILE_WIDTH: usize = 16;
    let (tiles, rest) = target.as_chunks_mut::<TILE_WIDTH>();
    for (tile_index, tile) in tiles.iter_mut().enumerate() {
        let mut sums = *tile;
        for (index, weight) in weights.iter().enumerate() {
            let row = &rows.get_row(index)[tile_index * TILE_WIDTH..][..TILE_WIDTH];
            for (sum, cell) in sums.iter_mut().zip(row) {
                *sum = multiply_add::<{ has_fma!() }>(*cell, *weight, *sum);
            }
        }
        *tile = sums;
    }
    if !rest.is_empty() {
        for (index, weight) in weights.iter().enumerate() {
            for (sum, cell) in rest.iter_mut().zip(&rows.get_row(index)[tiles.len() * TILE_WIDTH..])
            {
                *sum += cell * weight;
            }
        }
    }
    for sum in target {
        *sum = field.reduce(*sum);
    }
}

impl MatrixRing for WordResidues {
    fn add_product(
        &self,
        target: &mut [i64],
        stride: usize,
        [lhs, rhs]: [BlockView<i64>; 2],
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled> {
        let depth = lhs.width();
        if lhs.height().min(depth).min(rhs.width()) < MIN_SPLIT_DIMENSION {
            for (index, row) in target.chunks_mut(stride).take(lhs.height()).enumerate() {
                check_cancelled(monitor)?;
                add_word_vector_product(&mut row[..rhs.width()], lhs.get_row(index), rhs, self);
            }
            return Ok(());
        }
        let create_plan =
            |depth: usize| DigitPlan::new(self.residue_bits(), self.residue_bits(), depth);
        let mut chunk_depth = depth.min(MIN_WORD_DEPTH);
        let mut plan = create_plan(chunk_depth);
        while chunk_depth < depth.min(MAX_WORD_DEPTH)
            && let deeper_plan = create_plan(2 * chunk_depth)
            && deeper_plan.product_count() == plan.product_count()
        {
            chunk_depth *= 2;
            plan = deeper_plan;
        }
        let base = self.embed_word(1 << plan.weight_bits());
        let weights = std::iter::successors(Some(1), |weight| Some(self.multiply(weight, &base)));
        let weights = Vec::from_iter(weights.take(plan.sum_count()));
        let add_sums = |row: &mut [i64], sums: &mut [f64]| {
            if self.residue_bits() + plan.weight_bits() <= MAX_FLOAT_HORNER_BITS {
                return add_sums_as_floats(row, sums, plan.weight_bits(), self.modulus() as f64);
            }
            let width = row.len();
            for (column, entry) in row.iter_mut().enumerate() {
                let mut total = i128::from(*entry);
                for (index, &weight) in weights.iter().enumerate() {
                    total += i128::from(sums[index * width + column] as i64) * i128::from(weight);
                }
                *entry = self.reduce_wide(total);
            }
        };
        for terms in chunk_range(0..depth, chunk_depth) {
            let operands =
                [lhs.slice(0..lhs.height(), terms.clone()), rhs.slice(terms, 0..rhs.width())];
            plan.multiply_blocks((target, stride), operands, &add_sums, monitor)?;
        }
        Ok(())
    }
}

/// Adds to `row` its `sums`, the kth of them times 2^(`weight_bits`·k), by Horner's rule. Unlike
/// 128-bit integers, this vectorises.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn add_sums_as_floats(row: &mut [i64], sums: &mut [f64], weight_bits: usize, modulus: f64) {
    let base = (1u64 << weight_bits) as f64;
    let reciprocal = 1.0 / modulus;
    let reduce = |value: f64| round_to_nearest(value * reciprocal).mul_add(-modulus, value);
    let (lower_sums, totals) = sums.split_at_mut(sums.len() - row.len());
    for lower_sum in lower_sums.rchunks_exact(row.len()) {
        for (total, &sum) in totals.iter_mut().zip(lower_sum) {
            *total = reduce(*total) * base + reduce(sum);
        }
    }
    // With this bias, the low bits of a float are its integer. Casts do not vectorise.
    let bias = ROUNDING_BIAS.to_bits() as i64;
    for (entry, &total) in row.iter_mut().zip(&*totals) {
        let value = f64::from_bits((*entry + bias) as u64) - ROUNDING_BIAS;
        *entry = (reduce(reduce(total) + value) + ROUNDING_BIAS).to_bits() as i64 - bias;
    }
}

/// Adds `weights × rows` to `target`, with sums of 128 bits.
fn add_word_vector_product(
    target: &mut [i64],
    weights: &[i64],
    rows: BlockView<i64>,
    ring: &WordResidues,
) {
    let mut sums = vec![0i128; target.len()];
    for terms in chunk_range(0..weights.len(), ring.max_term_count()) {
        for index in terms.filter(|&index| weights[index] != 0) {
            for (sum, &cell) in sums.iter_mut().zip(rows.get_row(index)) {
                *sum += i128::from(weights[index]) * i128::from(cell);
            }
        }
        for (entry, sum) in target.iter_mut().zip(&mut sums) {
            *entry = ring.reduce_wide(std::mem::take(sum) + i128::from(*entry));
        }
    }
}

impl MatrixRing for BigResidues {
    fn add_product(
        &self,
        target: &mut [IBig],
        stride: usize,
        [lhs, rhs]: [BlockView<IBig>; 2],
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled> {
        IntegerProduct::new(lhs, rhs).add_to(
            target,
            stride,
            &|entry| self.normalize(entry),
            monitor,
        )
    }
}
