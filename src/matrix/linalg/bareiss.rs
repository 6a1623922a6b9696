//! Bareiss's fraction-free Gauss-Jordan elimination, over integers or polynomials.
//!
//! Each step multiplies the other rows by the pivot, and divides them by the previous pivot. Every
//! entry is then a minor, so each division is exact.

use super::EchelonRequest;
use super::kernels::dense::list_free_columns;
use crate::matrix::monitor::ProgressMonitor;

/// The arithmetic that the elimination needs.
pub trait BareissDomain {
    /// The default value is zero.
    type Entry: Default + PartialEq + Send + Sync;
    type Error;

    fn one() -> Self::Entry;

    /// Swaps a row that is nonzero in `column` with the first of `rows`, and may scale it by a
    /// unit. Returns whether there is one.
    fn select_pivot(
        &self,
        rows: &mut [Vec<Self::Entry>],
        column: usize,
    ) -> Result<bool, Self::Error>;

    /// For each `(entry, [multiple, source])` of `updates`, sets `entry` to
    /// (entry × pivot − multiple × source) / previous_pivot.
    fn update_entries<'a>(
        &self,
        updates: impl Iterator<Item = (&'a mut Self::Entry, [&'a Self::Entry; 2])> + Send,
        pivot: &Self::Entry,
        previous_pivot: &Self::Entry,
    ) -> Result<(), Self::Error>
    where
        Self::Entry: 'a;
}

/// The reduced row echelon form, times its last pivot.
pub struct BareissEchelon<E> {
    pub pivots: Vec<usize>,
    /// For each pivot row, its entry in each non-pivot column.
    pub free_entries: Vec<Vec<E>>,
    pub last_pivot: E,
}

/// Reduces `rows` of `width` entries. For the rank alone, the rows above each pivot are not cleared.
pub fn row_reduce<D: BareissDomain>(
    mut rows: Vec<Vec<D::Entry>>,
    width: usize,
    request: EchelonRequest,
    domain: &D,
    monitor: &dyn ProgressMonitor,
) -> Result<BareissEchelon<D::Entry>, D::Error> {
    let zero = D::Entry::default();
    let mut pivots = Vec::new();
    let mut last_pivot = D::one();
    for column in 0..width {
        let step = pivots.len();
        if !domain.select_pivot(&mut rows[step..], column)? {
            continue;
        }
        monitor.report_progress("Eliminating", step, rows.len().min(width));
        let mut pivot_row = std::mem::take(&mut rows[step]);
        // The pivot columns are never read again, so their entries are removed.
        let pivot = std::mem::take(&mut pivot_row[column]);
        let other_rows = &mut rows[if request == EchelonRequest::Rank { step } else { 0 }..];
        let multiples = Vec::from_iter(
            other_rows.iter_mut().map(|row| row.get_mut(column).map_or_default(std::mem::take)),
        );
        let updates = other_rows.iter_mut().zip(&multiples).flat_map(|(row, multiple)| {
            row.iter_mut().zip(pivot_row.iter().map(move |source| [multiple, source]))
        });
        let updates = updates.filter(|(entry, [_, source])| **entry != zero || **source != zero);
        domain.update_entries(updates, &pivot, &last_pivot)?;
        last_pivot = pivot;
        rows[step] = pivot_row;
        pivots.push(column);
    }
    let free_columns = list_free_columns(&pivots, width);
    let take_entries = |row: &mut Vec<D::Entry>| {
        free_columns.iter().map(|&column| std::mem::take(&mut row[column])).collect()
    };
    let free_entries = rows[..pivots.len()].iter_mut().map(take_entries).collect();
    Ok(BareissEchelon { pivots, free_entries, last_pivot })
}
