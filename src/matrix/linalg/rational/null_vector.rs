//! Proving a determinant zero.
//!
//! Modulo a prime p, the first row without a pivot is a combination of those above it. Lifting its
//! weights to k digits gives a null vector modulo p^k with an entry of −1, so p^k divides the
//! determinant, and every maximal minor of the rows so far. Once p^k exceeds Hadamard's bound on
//! either, or the rows cancel exactly, the determinant is zero. A low rank therefore needs few
//! digits. A few rows of very long entries are eliminated exactly instead. If the weights cannot be
//! lifted, the prime was unlucky.

use super::bareiss;
use super::hadamard::{HadamardBound, bound_minor_bits};
use super::integer_matrix::IntegerMatrix;
use super::lifting::{Lifting, count_required_digits};
use super::planes::DigitPlanes;
use crate::matrix::linalg::kernels::lu::LuFactorization;
use crate::matrix::linalg::kernels::strips::Strips;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::primes::first_prime;

/// Enough digits for weights of about 300 bits.
const PROBE_DIGIT_COUNT: usize = 16;
/// Lifting more digits than this costs more than testing the columns.
const COLUMN_PROBE_THRESHOLD: usize = 300;

/// The result of lifting a combination of rows that cancels modulo a prime.
#[derive(PartialEq, Eq)]
enum LiftOutcome {
    Exact,
    Undecided,
    Failed,
}

/// Returns whether `matrix` is proved singular. `pivots` are its pivots modulo the first prime,
/// where it is singular.
pub fn is_singular(
    matrix: &IntegerMatrix,
    planes: &DigitPlanes,
    pivots: &[usize],
    bound: HadamardBound,
    monitor: &dyn ProgressMonitor,
) -> Result<bool, Cancelled> {
    let row_count = pivots.len() + 1;
    let bits = bound_minor_bits(&matrix.rows[..row_count]);
    let required_digit_count =
        count_required_digits(bits.min(bound.determinant_bits), first_prime());
    let cells = &mut Vec::new();
    let strips = planes.to_strips(pivots.len());
    let mut rows = prepare_lifting(planes, &strips, pivots, cells, monitor)?;
    let probe_outcome = lift_digits(&mut rows, PROBE_DIGIT_COUNT, monitor)?;
    if probe_outcome != LiftOutcome::Undecided {
        return Ok(probe_outcome == LiftOutcome::Exact);
    }
    // Lifting is quadratic in the entries' length, while elimination grows with the rank.
    if bits / row_count / 64 > row_count.saturating_pow(3) {
        return bareiss::has_dependent_rows(matrix, row_count, monitor);
    }
    // Most dependences have small weights, though possibly only among the columns.
    if required_digit_count > COLUMN_PROBE_THRESHOLD {
        let transposed_planes = planes.transpose();
        transposed_planes.reduce_into(first_prime(), cells);
        let pivots =
            LuFactorization::new(cells, (planes.order, planes.order), &first_prime(), monitor)?
                .list_leading_pivot_columns();
        let strips = transposed_planes.to_strips(pivots.len());
        let mut columns = prepare_lifting(&transposed_planes, &strips, &pivots, cells, monitor)?;
        if lift_digits(&mut columns, PROBE_DIGIT_COUNT, monitor)? == LiftOutcome::Exact {
            return Ok(true);
        }
    }
    Ok(lift_digits(&mut rows, required_digit_count.saturating_sub(PROBE_DIGIT_COUNT), monitor)?
        != LiftOutcome::Failed)
}

/// Prepares to lift the first non-pivot row as a combination of the pivot rows, which `strips`
/// hold.
fn prepare_lifting<'a>(
    matrix: &DigitPlanes,
    strips: &'a [Strips],
    pivots: &[usize],
    cells: &mut Vec<f64>,
    monitor: &dyn ProgressMonitor,
) -> Result<Lifting<'a>, Cancelled> {
    let order = matrix.order;
    let rank = pivots.len();
    let field = first_prime();
    matrix.reduce_into(field, cells);
    for row in 0..rank {
        let pivot_cells: Vec<f64> =
            pivots.iter().map(|column| cells[row * order + column]).collect();
        cells[row * rank..][..rank].copy_from_slice(&pivot_cells);
    }
    let solver = LuFactorization::new(&mut cells[..rank * rank], (rank, rank), &field, monitor)?
        .into_solver()
        .with_column_map(pivots);
    let extract_target_row = |plane: &Vec<f32>| {
        plane[rank * order..][..order].iter().map(|&digit| digit.into()).collect()
    };
    let residual = matrix.planes.iter().map(extract_target_row).collect();
    Ok(Lifting { matrix: strips, solver: solver.into(), residual })
}

fn lift_digits(
    lifting: &mut Lifting,
    digit_count: usize,
    monitor: &dyn ProgressMonitor,
) -> Result<LiftOutcome, Cancelled> {
    for digit_index in 0..digit_count {
        check_cancelled(monitor)?;
        monitor.report_progress("Looking for a null vector", digit_index, digit_count);
        if lifting.next_digits().is_none() {
            return Ok(LiftOutcome::Failed);
        } else if lifting.is_finished() {
            return Ok(LiftOutcome::Exact);
        }
    }
    Ok(LiftOutcome::Undecided)
}
