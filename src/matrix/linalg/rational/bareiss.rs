//! Bareiss's elimination on integers.

use super::integer_matrix::IntegerMatrix;
use crate::matrix::linalg::EchelonRequest;
use crate::matrix::linalg::bareiss::{self, BareissDomain, BareissEchelon};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::compact_int::CompactInt;
use crate::matrix::ring::formula::transpose;
use crate::parallel;
use dashu_base::BitTest;
use dashu_int::IBig;

/// The pivot bit length from which an elimination step is parallelised.
const MIN_PARALLEL_BITS: usize = 4000;

/// The reduced row echelon form, scaled by an integer.
pub struct ScaledEchelon {
    pub pivots: Vec<usize>,
    /// The non-pivot columns.
    pub free_columns: Vec<Vec<IBig>>,
    /// The determinant of the pivot columns, if every row has a pivot.
    pub scale: IBig,
}

pub fn compute_determinant(
    matrix: &IntegerMatrix,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    let echelon = row_reduce(&matrix.rows, matrix.order(), EchelonRequest::Rank, monitor)?;
    Ok(if echelon.pivots.len() == matrix.order() { echelon.scale } else { IBig::ZERO })
}

/// Returns whether the first `row_count` rows are linearly dependent.
pub fn has_dependent_rows(
    matrix: &IntegerMatrix,
    row_count: usize,
    monitor: &dyn ProgressMonitor,
) -> Result<bool, Cancelled> {
    let echelon =
        row_reduce(&matrix.rows[..row_count], matrix.order(), EchelonRequest::Rank, monitor)?;
    Ok(echelon.pivots.len() < row_count)
}

/// Reduces `sparse_rows`. For the rank alone, the rows above each pivot are not cleared.
pub fn row_reduce(
    sparse_rows: &[Vec<(u32, CompactInt)>],
    width: usize,
    request: EchelonRequest,
    monitor: &dyn ProgressMonitor,
) -> Result<ScaledEchelon, Cancelled> {
    let mut rows = vec![vec![IBig::ZERO; width]; sparse_rows.len()];
    for (row, entries) in rows.iter_mut().zip(sparse_rows) {
        for (column, entry) in entries {
            row[*column as usize] = entry.to_big();
        }
    }
    let BareissEchelon { pivots, free_entries, last_pivot } =
        bareiss::row_reduce(rows, width, request, &Integers(monitor), monitor)?;
    let mut free_columns = transpose(free_entries);
    free_columns.resize(width - pivots.len(), Vec::new());
    Ok(ScaledEchelon { pivots, free_columns, scale: last_pivot })
}

/// The arithmetic of integers, which stops when its monitor cancels.
struct Integers<'a>(&'a dyn ProgressMonitor);

impl BareissDomain for Integers<'_> {
    type Entry = IBig;
    type Error = Cancelled;

    fn one() -> IBig {
        IBig::ONE
    }

    fn select_pivot(&self, rows: &mut [Vec<IBig>], column: usize) -> Result<bool, Cancelled> {
        let pivot_index = rows.iter().position(|row| !row[column].is_zero());
        if let Some(index @ 1..) = pivot_index {
            rows.swap(0, index);
            // Negating the swapped row preserves the determinant.
            for entry in &mut rows[0] {
                *entry *= -1;
            }
        }
        Ok(pivot_index.is_some())
    }

    fn update_entries<'a>(
        &self,
        mut updates: impl Iterator<Item = (&'a mut IBig, [&'a IBig; 2])> + Send,
        pivot: &IBig,
        previous_pivot: &IBig,
    ) -> Result<(), Cancelled> {
        let update = |(entry, [multiple, source]): (&mut IBig, [&IBig; 2])| {
            check_cancelled(self.0)?;
            *entry = (&*entry * pivot - multiple * source) / previous_pivot;
            Ok(())
        };
        if pivot.bit_len() < MIN_PARALLEL_BITS {
            updates.try_for_each(update)
        } else {
            parallel::try_for_each(updates, update)
        }
    }
}
