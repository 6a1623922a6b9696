//! Operations on a matrix of rationals.
//!
//! For the determinant, the matrix is split into triangular [`blocks`], and [`clearing`] scales each to integers. A
//! small block then goes to [`bareiss`] or [`minors`], a sparse one to [`sparse`], and any other,
//! or one that fills in, to [`dense`]. The result is the product of the collected [`factors`].
//!
//! The rank and the reduced form of a rectangular matrix use the same components, in
//! [`mod@echelon`].

mod bareiss;
mod blocks;
pub(super) mod clearing;
mod column_solver;
mod columns;
mod dense;
mod divisor;
mod echelon;
mod factors;
mod gram;
pub(super) mod hadamard;
mod integer_matrix;
mod lifting;
mod minors;
mod null_vector;
mod plan;
mod planes;
mod product;
mod reconstruction;
mod short_lifting;
mod sparse;
#[cfg(test)]
mod tests;

pub(super) use echelon::row_reduce;
pub(super) use product::multiply;

use crate::matrix::monitor::{Cancelled, ProgressMonitor};
use crate::matrix::ring::primes;
use crate::matrix::{Exact, MIN_PARALLEL_ROW_COUNT, Matrix, MatrixError, Number};
use crate::parallel;
use dashu_int::IBig;
use dashu_ratio::RBig;
use factors::FactorList;
use hadamard::HadamardBound;
use integer_matrix::IntegerMatrix;

/// A row's nonzero entries, sorted by column.
type SparseRow = Vec<(u32, Number)>;

/// The determinant bit length from which a small matrix's products are parallelised.
const MIN_PARALLEL_BITS: usize = 30_000;

pub fn compute_determinant(
    matrix: &Matrix,
    monitor: &dyn ProgressMonitor,
) -> Result<Exact, MatrixError> {
    let Some(decomposition) = blocks::split_into_blocks(&matrix.rows, monitor)? else {
        return Ok(Exact(RBig::ZERO));
    };
    let mut factors = FactorList::default();
    factors.multiply_by(if decomposition.is_odd { IBig::NEG_ONE } else { IBig::ONE });
    for block in decomposition.blocks {
        let integers = clearing::clear_denominators(&block, &mut factors, monitor)?;
        let value = compute_integer_determinant(&integers, monitor)?;
        if integers.order() >= MIN_PARALLEL_ROW_COUNT {
            // Free a large matrix in the background, so that the result is not delayed.
            parallel::spawn(Box::new(move || drop(integers)));
        }
        if value.is_zero() {
            return Ok(Exact(RBig::ZERO));
        }
        factors.multiply_by(value);
    }
    Ok(Exact(factors.into_value(monitor)?))
}

fn compute_integer_determinant(
    matrix: &IntegerMatrix,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    let order = matrix.order();
    let bound = HadamardBound::from_matrix(matrix);
    if (2..=minors::MAX_EXPANSION_ORDER).contains(&order)
        && bound.determinant_bits > MIN_PARALLEL_BITS
    {
        return minors::compute_determinant(matrix, monitor);
    } else if order <= 6 || (order <= 12 && bound.determinant_bits < 4000) {
        return bareiss::compute_determinant(matrix, monitor);
    }
    if let Some(value) = sparse::compute_determinant(matrix, bound, monitor)? {
        return Ok(value);
    }
    // The modular method is quadratic in the entries' length, and Bareiss's is subquadratic.
    let has_long_entries = bound.determinant_bits / order / 256 > order.saturating_pow(3);
    if has_long_entries || bound.determinant_bits > primes::TOTAL_PRIME_BITS {
        return bareiss::compute_determinant(matrix, monitor);
    }
    dense::compute_determinant(matrix, bound, monitor)
}
