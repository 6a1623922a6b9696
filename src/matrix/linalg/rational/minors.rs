//! Laplace expansion by halves, for a few rows of very long entries.
//!
//! Each minor of some rows is a sum of products of minors of their upper and lower halves. This
//! never divides, multiplies numbers of similar lengths, and parallelises well.

use super::integer_matrix::IntegerMatrix;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::parallel;
use dashu_int::IBig;
use std::ops::Range;

/// Above this order there are too many minors.
pub const MAX_EXPANSION_ORDER: usize = 6;

/// Computes the determinant. The order must be at least 1.
pub fn compute_determinant(
    matrix: &IntegerMatrix,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    Ok(compute_minors(matrix, 0..matrix.order(), monitor)?
        .pop()
        .expect("the last set has every column"))
}

/// Computes the minor of `rows` for each column set, indexed by its bit mask. It is zero for a set
/// whose size differs from the row count.
fn compute_minors(
    matrix: &IntegerMatrix,
    rows: Range<usize>,
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<IBig>, Cancelled> {
    let set_count = 1usize << matrix.order();
    if rows.len() == 1 {
        let mut minors = vec![IBig::ZERO; set_count];
        for (column, entry) in &matrix.rows[rows.start] {
            minors[1 << column] = entry.to_big();
        }
        return Ok(minors);
    }
    let middle = rows.start + rows.len() / 2;
    let (upper, lower) = parallel::join(
        || compute_minors(matrix, rows.start..middle, monitor),
        || compute_minors(matrix, middle..rows.end, monitor),
    );
    let upper = upper?;
    let lower = lower?;
    let minor = |set: usize| {
        let is_valid_subset = |&subset: &usize| {
            subset & set == subset
                && set.count_ones() as usize == rows.len()
                && !upper[subset].is_zero()
        };
        let term = |subset: usize| {
            check_cancelled(monitor)?;
            let product = &upper[subset] * &lower[set ^ subset];
            // Each upper column flips the sign once for each lower column to its left.
            let columns = (0..matrix.order()).filter(|column| subset >> column & 1 == 1);
            let inversion_count: u32 =
                columns.map(|column| ((set ^ subset) % (1 << column)).count_ones()).sum();
            Ok(if inversion_count.is_multiple_of(2) { product } else { -product })
        };
        let subsets = Vec::from_iter((0..set_count).filter(is_valid_subset));
        let terms = parallel::try_map(subsets.len(), |index| term(subsets[index]))?;
        Ok(terms.into_iter().sum())
    };
    parallel::try_map(set_count, minor)
}
