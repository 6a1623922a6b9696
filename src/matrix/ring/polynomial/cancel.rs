//! Cancelling the common factors of a fraction.

use super::error::FormulaError;
use super::factor::Factorization;
use super::gcd::{compute_gcd, divide_exactly};
use super::ring::Ring;
use super::shared_factors::estimate_gcd_degrees;
use super::value::Polynomial;

/// Divides `numerator` and `denominator` by their common factors. Neither may be zero, and `ring`
/// has no modulus. If the search exceeds the limits, only common monomials are cancelled.
pub fn cancel_fraction(
    numerator: &Polynomial,
    denominator: &Polynomial,
    ring: &Ring,
) -> Result<[Polynomial; 2], FormulaError> {
    let powers =
        numerator.find_common_monomial().find_common_monomial(&denominator.find_common_monomial());
    let pair = [numerator, denominator]
        .map(|part| if powers.is_one() { part.clone() } else { part.divide_by_powers(&powers) });
    match cancel_sums(&pair, ring) {
        Err(FormulaError::Cancelled) => Err(FormulaError::Cancelled),
        Ok(Some(reduced_pair)) => Ok(reduced_pair),
        Ok(None) | Err(_) => Ok(pair),
    }
}

/// Cancels common factors that have several terms. Returns `None` if there are none.
fn cancel_sums(
    [numerator, denominator]: &[Polynomial; 2],
    ring: &Ring,
) -> Result<Option<[Polynomial; 2]>, FormulaError> {
    let can_cancel = |numerator: &Polynomial, denominator: &Polynomial| {
        Ok::<_, FormulaError>(
            numerator.degree() > 0
                && denominator.degree() > 0
                && !estimate_gcd_degrees(
                    &numerator.as_primitive(),
                    &denominator.as_primitive(),
                    ring,
                )?
                .is_empty(),
        )
    };
    if !can_cancel(numerator, denominator)? {
        return Ok(None);
    }
    let unreduced_ring = ring.with_unreduced_sines();
    let divisor = compute_gcd(numerator, denominator, &unreduced_ring)?;
    let mut numerator = divide_exactly(numerator, &divisor, &unreduced_ring)?;
    let mut denominator = divide_exactly(denominator, &divisor, &unreduced_ring)?;
    if can_cancel(&numerator, &denominator)? {
        // Any remaining factor is visible only through sin² = 1 − cos², as in sin/(1 − cos²).
        for (factor, exponent) in Factorization::new(&denominator, ring)?.factors {
            for _ in 0..exponent {
                if can_cancel(&numerator, &factor)?
                    && let Some(reduced_numerator) = ring.divide_exact(&numerator, &factor)?
                    && let Some(reduced_denominator) = ring.divide_exact(&denominator, &factor)?
                {
                    numerator = reduced_numerator;
                    denominator = reduced_denominator;
                }
            }
        }
    }
    Ok(Some([numerator, denominator]))
}
