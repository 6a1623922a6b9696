//! Bareiss's elimination on polynomials.
//!
//! A numeric pivot is scaled to 1, and a symbolic one is not divided by. The last pivot is a minor,
//! and the reduced form holds wherever that one formula is nonzero.

use super::images::PolynomialEchelon;
use crate::matrix::MatrixError;
use crate::matrix::linalg::EchelonRequest;
use crate::matrix::linalg::bareiss::{self, BareissDomain, BareissEchelon};
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use dashu_base::Gcd;
use dashu_int::UBig;

pub fn row_reduce(
    rows: Vec<Vec<Polynomial>>,
    request: EchelonRequest,
    ring: &Ring,
) -> Result<PolynomialEchelon, FormulaError> {
    let width = rows.first().map_or(0, Vec::len);
    ring.check_product_budget(rows.len() * width * rows.len().min(width), 0)?;
    let BareissEchelon { pivots, free_entries, last_pivot } =
        bareiss::row_reduce(rows, width, request, ring, ring.monitor())?;
    Ok(PolynomialEchelon {
        pivots,
        numerators: free_entries,
        denominator: last_pivot,
        scale: UBig::ONE,
    })
}

impl BareissDomain for Ring<'_> {
    type Entry = Polynomial;
    type Error = FormulaError;

    fn one() -> Polynomial {
        Polynomial::from_rational(1)
    }

    fn select_pivot(
        &self,
        rows: &mut [Vec<Polynomial>],
        column: usize,
    ) -> Result<bool, FormulaError> {
        let Some(index) = find_simplest_pivot(rows, column, self)? else { return Ok(false) };
        rows.swap(0, index);
        if let Some(reciprocal) = self.try_invert(&rows[0][column])? {
            for entry in &mut rows[0] {
                *entry = self.multiply(entry, &reciprocal)?;
            }
        }
        Ok(true)
    }

    fn update_entries<'a>(
        &self,
        updates: impl Iterator<Item = (&'a mut Polynomial, [&'a Polynomial; 2])>,
        pivot: &Polynomial,
        previous_pivot: &Polynomial,
    ) -> Result<(), FormulaError> {
        let is_rescaled = pivot != previous_pivot;
        let updates =
            Vec::from_iter(updates.filter(|(_, factors)| {
                is_rescaled || !factors.iter().any(|factor| factor.is_zero())
            }));
        // Each term costs a multiplication and a division. Fail before a step that is certain to
        // exceed the budget.
        let term_count: usize = updates.iter().map(|(entry, _)| entry.term_count()).sum();
        self.check_product_budget(2 * term_count * pivot.term_count(), 0)?;
        for (entry, [multiple, source]) in updates {
            *entry = self.sum_of_products([(&*entry, pivot), (&self.negate(multiple)?, source)])?;
            if !previous_pivot.is_one() {
                *entry = self.divide_exact(entry, previous_pivot)?.expect("each entry is a minor");
            }
        }
        Ok(())
    }
}

/// Finds the row whose entry in `column` is the simplest divisor.
fn find_simplest_pivot(
    rows: &[Vec<Polynomial>],
    column: usize,
    ring: &Ring,
) -> Result<Option<usize>, FormulaError> {
    let mut candidates = (0..rows.len()).filter(|&row| !rows[row][column].is_zero()).peekable();
    let (Some(modulus), Some(&first_candidate)) = (ring.modulus(), candidates.peek()) else {
        return Ok(candidates.min_by_key(|&row| {
            (rows[row][column].degree(), rows[row][column].weighted_term_count())
        }));
    };
    let residue = |row: usize| {
        rows[row][column].as_rational().expect("entries under a modulus are constants").numerator()
    };
    match candidates.find(|&row| residue(row).gcd(modulus).is_one()) {
        None => Err(non_invertible_pivot_error(residue(first_candidate), modulus).into()),
        selected_row => Ok(selected_row),
    }
}

/// Builds the error for a `pivot` that shares a factor with `modulus`.
pub fn non_invertible_pivot_error(
    pivot: impl std::fmt::Display,
    modulus: impl std::fmt::Display,
) -> MatrixError {
    MatrixError::unsupported(format!(
        "row reduction must divide by {pivot}, which has no inverse modulo {modulus}: the modulus should be a prime"
    ))
}
