//! The matrices whose eigenvectors can be found, which is checked before the work.

use crate::matrix::MatrixError;
use crate::matrix::linalg::{
    MatrixData, bound_characteristic_bits, check_entry_count, check_work, square,
};
use crate::matrix::ring::formula::{Arithmetic, FormulaError, Symbol};
use crate::matrix::ring::polynomial::Factorization;
use crate::matrix::ring::primality::{MAX_PRIME_BITS, is_prime};
use crate::matrix::ring::primes::first_prime;
use crate::text::format::truncate_text;

const MAX_FORMULA_ORDER: usize = 100;
const MAX_MODULAR_ORDER: usize = 1000;
/// The measured work of rounding all eigenvectors, in products of digits, per order × degree³ × bit
/// of the characteristic polynomial.
const ROUNDING_COST: f64 = 0.25;
/// Separating the roots costs as much as this many more bits for each.
const BITS_PER_ROOT: usize = 10;
/// The measured work of the exact eigenvectors of one eigenvalue, per order² × bit.
const EXACT_BASIS_COST: f64 = 5.0;

/// Fails unless the eigenvectors of `matrix` can be found within the limits. `unknown` must not
/// occur in it.
pub fn check_eigen_limits(
    matrix: &MatrixData,
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<(), MatrixError> {
    let (height, width) = matrix.size();
    if height != width {
        return Err(MatrixError::wrong_shape(format!(
            "only a square matrix has eigenvalues, and this one is {height} × {width}"
        )));
    }
    match (matrix, arithmetic.modulus()) {
        (_, Some(modulus)) if !is_prime(modulus) => Err(MatrixError::unsupported(format!(
            "for eigenvalues, the modulus must be a prime of up to {MAX_PRIME_BITS} bits, but it is {}",
            truncate_text(&modulus.to_string(), 40)
        ))),
        (_, Some(_)) => check_entry_count((height, width), MAX_MODULAR_ORDER),
        (MatrixData::Formulas(_), None) => check_entry_count((height, width), MAX_FORMULA_ORDER),
        (MatrixData::Numbers(_), None) => check_rational_work(matrix, unknown, arithmetic),
    }
}

/// Fails if the estimated work for the rational `matrix` exceeds the limit.
fn check_rational_work(
    matrix: &MatrixData,
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<(), MatrixError> {
    let order = matrix.size().0;
    let bits =
        bound_characteristic_bits(&matrix.to_rows(arithmetic)?, arithmetic)?.unwrap_or_default();
    let check_split = |multiplicities: &[usize]| {
        let rounded_degree = order - multiplicities.iter().sum::<usize>();
        let rounding_bits = (bits + BITS_PER_ROOT * rounded_degree) as f64;
        let rounding_work = ROUNDING_COST * rounding_bits * (rounded_degree as f64).powi(3);
        let exact_work = EXACT_BASIS_COST * (order * bits * multiplicities.len()) as f64;
        check_work(order as f64 * (rounding_work + exact_work))
    };
    // A rational eigenvalue needs no rounding, and it is also an eigenvalue modulo a prime.
    check_split(&[]).or_else(|error| {
        match list_residue_multiplicities(matrix, unknown, arithmetic) {
            Ok(multiplicities) => check_split(&multiplicities),
            Err(FormulaError::Cancelled) => Err(FormulaError::Cancelled.into()),
            Err(_) => Err(error),
        }
    })
}

/// Lists the multiplicity of each eigenvalue of `matrix` modulo one prime.
fn list_residue_multiplicities(
    matrix: &MatrixData,
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<Vec<usize>, FormulaError> {
    let modular = Arithmetic::new(Some(first_prime().modulus().into()), arithmetic.monitor());
    let polynomial = square::compute_characteristic_polynomial(matrix, unknown, &modular)?;
    let factors = Factorization::new(polynomial.numerator_polynomial(), modular.ring())?.factors;
    let linear_factors = factors.iter().filter(|(factor, _)| factor.degree() == 1);
    Ok(linear_factors.map(|(_, exponent)| *exponent as usize).collect())
}
