//! Square-free decomposition.

use crate::matrix::ring::polynomial::gcd::{compute_univariate_gcd, divide_exactly};
use crate::matrix::ring::polynomial::monomial::Variable;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};

/// Computes the square-free decomposition by Musser's algorithm: the product of the factors of
/// multiplicity 1, that of multiplicity 2, and so on. Empty products are omitted.
pub fn decompose_square_free(
    polynomial: &Polynomial,
    variable: Variable,
    ring: &Ring,
) -> Result<Vec<Polynomial>, FormulaError> {
    let quotient =
        |dividend: &Polynomial, divisor: &Polynomial| divide_exactly(dividend, divisor, ring);
    let mut repeated_part =
        compute_univariate_gcd(polynomial, &polynomial.differentiate(variable), variable, ring)?;
    let mut square_free_part = quotient(polynomial, &repeated_part)?;
    let mut parts = Vec::new();
    while square_free_part.degree() > 0 {
        let common_factor =
            compute_univariate_gcd(&square_free_part, &repeated_part, variable, ring)?;
        parts.push(quotient(&square_free_part, &common_factor)?);
        repeated_part = quotient(&repeated_part, &common_factor)?;
        square_free_part = common_factor;
    }
    parts.retain(|part| part.degree() > 0);
    Ok(parts)
}
