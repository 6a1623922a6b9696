//! A bound on the determinant that is tight to a bit or two, unless the matrix is nearly singular.
//! Hadamard's is 0.72 bits per row too high for a random matrix, and every 22 bits cost an LU.
//!
//! The square of det A is det G, for the Gram matrix G = A·Aᵀ. Let D be the diagonal of G.
//! Cholesky's method, run in floating point on G + δD, gives a triangle R with RᵀR = G + δD + E.
//!
//! The rounding errors E are bounded whatever the order of the sums (Higham, *Accuracy and
//! Stability of Numerical Algorithms*, chapters 3 and 10). Converting the entries, forming G and
//! factoring it give |Eᵢⱼ| ≤ c √(DᵢDⱼ), with c below 2(n + 4)ε. By the Cauchy–Schwarz inequality,
//! |xᵀEx| ≤ nc xᵀDx.
//!
//! So with δ ≥ nc, RᵀR − G is positive semidefinite, and det G ≤ det RᵀR. That is to say, |det A|
//! is at most the product of R's diagonal.

use super::hadamard::round_up_bits;
use super::integer_matrix::IntegerMatrix;
use crate::matrix::linalg::kernels::block::{BlockView, add_product, chunk_range};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use multiversion::multiversion;

const ROWS_PER_STRIP: usize = 64;
/// An entry this many bits below the largest in its row counts as zero. That error, like any
/// underflow, is far below ε times the row's norm.
const NEGLIGIBLE_BITS: usize = 200;

/// Computes an upper bound on the determinant's bit length. Returns `None` if a pivot is not
/// positive.
pub fn compute_bound(
    matrix: &IntegerMatrix,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<usize>, Cancelled> {
    let order = matrix.order();
    // Twice the δ that the proof needs.
    let delta = 4.0 * order as f64 * (order + 4) as f64 * f64::EPSILON;
    let (mut cells, scale_bits) = equilibrate(matrix);
    let mut bits = scale_bits as f64;
    let mut strip = Vec::new();
    // Each strip of R overwrites those rows of A, which later strips do not need.
    for rows in chunk_range(0..order, ROWS_PER_STRIP) {
        check_cancelled(monitor)?;
        let first_row = rows.start;
        let height = rows.len();
        let width = order - first_row;
        strip.clear();
        strip.resize(height * width, 0.0);
        let view_a = |count| BlockView::new(&cells[first_row * order..], order, count, order);
        add_product(&mut strip, width, 1.0, view_a(height), view_a(width).transpose());
        strip.iter_mut().step_by(width + 1).for_each(|diagonal| *diagonal *= 1.0 + delta);
        let view_r = |count| BlockView::new(&cells[first_row..], order, first_row, count);
        add_product(&mut strip, width, -1.0, view_r(height).transpose(), view_r(width));
        let Some(strip_bits) = factor_strip(&mut strip, width) else { return Ok(None) };
        bits += strip_bits;
        for (row, factored_row) in rows.zip(strip.chunks_exact(width)) {
            cells[row * order..][first_row..order].copy_from_slice(factored_row);
        }
    }
    Ok(Some(round_up_bits(bits)))
}

/// Divides each row, and then each column, by the power of two that brings its largest entry
/// between ½ and 1. Returns the scaled matrix and the sum of those exponents.
fn equilibrate(matrix: &IntegerMatrix) -> (Vec<f64>, i64) {
    let order = matrix.order();
    let mut row_bits = Vec::new();
    // For each column, the minimum number of bits by which an entry is below its row's largest.
    let mut column_gaps = vec![usize::MAX; order];
    for row in &matrix.rows {
        let max_bits = row.iter().map(|(_, entry)| entry.bit_length()).max().unwrap_or(0);
        for (column, entry) in row {
            let gap = &mut column_gaps[*column as usize];
            *gap = (*gap).min(max_bits - entry.bit_length());
        }
        row_bits.push(max_bits);
    }
    let negative_powers_of_two: Vec<f64> =
        std::iter::successors(Some(1.0), |power| Some(power / 2.0))
            .take(NEGLIGIBLE_BITS + 64)
            .collect();
    let mut cells = vec![0.0; order * order];
    for ((row, cells), max_bits) in
        matrix.rows.iter().zip(cells.chunks_exact_mut(order)).zip(&row_bits)
    {
        for (column, entry) in row {
            let (value, shift) = entry.to_float();
            let power =
                negative_powers_of_two.get(max_bits - column_gaps[*column as usize] - shift);
            cells[*column as usize] = power.map_or(0.0, |power| value * power);
        }
    }
    let gaps = column_gaps.into_iter().filter(|&gap| gap != usize::MAX);
    (cells, row_bits.iter().sum::<usize>() as i64 - gaps.sum::<usize>() as i64)
}

/// Runs Cholesky's method within a strip that starts on the diagonal. Returns the base-2 logarithm
/// of the product of its diagonal. Entries below the diagonal are left undefined.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn factor_strip(strip: &mut [f64], width: usize) -> Option<f64> {
    let mut bits = 0.0;
    for step in 0..strip.len() / width {
        let (rows_above, rest) = strip.split_at_mut(step * width);
        let row = &mut rest[step..width];
        for previous_row in rows_above.chunks_exact(width) {
            let weight = previous_row[step];
            for (cell, source) in row.iter_mut().zip(&previous_row[step..]) {
                *cell -= weight * source;
            }
        }
        let pivot = Some(row[0].sqrt()).filter(|pivot| pivot.is_normal())?;
        for cell in row {
            *cell /= pivot;
        }
        bits += pivot.log2();
    }
    Some(bits)
}
