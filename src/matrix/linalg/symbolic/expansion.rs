//! Laplace expansion from the last row up, with memoised minors. It never divides, and no minor is
//! much larger than the result.

use crate::collections::CollectResults;
use crate::collections::{self, SortedMap};
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use dashu_base::BitTest;
use dashu_int::UBig;
use std::collections::HashSet;

/// The operations that the expansion needs from an entry. The default value is zero.
pub trait ExpansionEntry: Default + PartialEq {
    fn one() -> Self;

    fn negate_in(&self, ring: &Ring) -> Result<Self, FormulaError>;

    fn sum_of_products(pairs: &[(&Self, &Self)], ring: &Ring) -> Result<Self, FormulaError>;

    /// Returns the entry's weight against the term limit.
    fn weighted_term_count(&self) -> usize;

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

impl ExpansionEntry for Polynomial {
    fn one() -> Self {
        Self::from_rational(1)
    }

    fn negate_in(&self, ring: &Ring) -> Result<Self, FormulaError> {
        ring.negate(self)
    }

    fn sum_of_products(pairs: &[(&Self, &Self)], ring: &Ring) -> Result<Self, FormulaError> {
        ring.sum_of_products(pairs.iter().copied())
    }

    fn weighted_term_count(&self) -> usize {
        Polynomial::weighted_term_count(self)
    }
}

/// A set of columns, as a bit set.
type ColumnSet = UBig;

pub fn expand_by_minors<E: ExpansionEntry>(
    rows: &[Vec<E>],
    ring: &Ring,
) -> Result<E, FormulaError> {
    let mut minors = SortedMap::default();
    minors.insert(ColumnSet::ZERO, E::one());
    for (index, row) in rows.iter().enumerate().rev() {
        let negated_row: Vec<_> =
            row.iter().map(|entry| entry.negate_in(ring)).collect_results()?;
        let mut next_minors = SortedMap::default();
        let mut term_count = 0;
        for columns in extend_column_sets(&minors, row, &rows[..index], ring)? {
            let members = (0..columns.bit_len()).filter(|&column| columns.bit(column));
            let pairs = members.enumerate().filter_map(|(position, column)| {
                let entry = if position % 2 == 0 { &row[column] } else { &negated_row[column] };
                Some((entry, minors.get(&(&columns ^ (ColumnSet::ONE << column)))?))
            });
            let minor = E::sum_of_products(&pairs.collect::<Vec<_>>(), ring)?;
            term_count += minor.weighted_term_count();
            ring.check_term_count(term_count)?;
            if !minor.is_zero() {
                next_minors.insert(columns, minor);
            }
        }
        minors = next_minors;
    }
    Ok(minors.into_iter().next().map_or_default(|(_, minor)| minor))
}

/// Extends each column set of `minors` by one nonzero column of `row`, and returns the results in
/// ascending order. A set must contain every column that is zero in all `rows_above`, which keeps
/// the sets few in a sparse matrix.
fn extend_column_sets<E: ExpansionEntry>(
    minors: &SortedMap<ColumnSet, E>,
    row: &[E],
    rows_above: &[Vec<E>],
    ring: &Ring,
) -> Result<Vec<ColumnSet>, FormulaError> {
    let is_required = |column: &usize| rows_above.iter().all(|row| row[*column].is_zero());
    let required_columns: ColumnSet =
        (0..row.len()).filter(is_required).map(|column| ColumnSet::ONE << column).sum();
    let mut sets = HashSet::new();
    for (columns, _) in minors.iter() {
        for column in
            (0..row.len()).filter(|&column| !row[column].is_zero() && !columns.bit(column))
        {
            ring.charge_work(1)?;
            let set = columns | (ColumnSet::ONE << column);
            if &set & &required_columns == required_columns {
                sets.insert(set);
            }
        }
        ring.check_term_count(sets.len())?;
    }
    let mut sets = Vec::from_iter(sets);
    collections::sort_by(&mut sets, ColumnSet::cmp);
    Ok(sets)
}
