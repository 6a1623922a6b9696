//! Operations on a square matrix, in any ring: the determinant, the adjugate, the inverse, Cramer's
//! rule and the characteristic polynomial.
//!
//! Where elimination fails under a composite modulus, the result is computed over the integers and
//! then reduced.

use super::echelon::row_reduce;
use super::limits::{MAX_RATIONAL_MINORS_ORDER, check_entry_count};
use super::matrix_data::MatrixData;
use super::ring_matrix::RingMatrix;
use super::{EchelonRequest, rational, residue, singular, symbolic};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows, Symbol};
use crate::matrix::ring::polynomial::{Polynomial, Variable};
use crate::matrix::{Matrix, MatrixError, MatrixErrorKind};
use dashu_base::Gcd;
use dashu_int::IBig;

/// From this order, with at most `MAX_SPARSE_ROW_LENGTH` entries in an average row, sparse
/// elimination over the integers is faster than dense elimination under a modulus.
const MIN_SPARSE_ORDER: usize = 1000;
const MAX_SPARSE_ROW_LENGTH: usize = 8;

pub fn compute_determinant(
    values: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<Formula, FormulaError> {
    let monitor = arithmetic.monitor();
    let matrix = match RingMatrix::select(values, arithmetic)? {
        RingMatrix::Rationals(matrix) => matrix,
        RingMatrix::Residues(matrix, modulus) => {
            let order = matrix.width;
            let entry_count: usize = matrix.rows.iter().map(Vec::len).sum();
            if (order < MIN_SPARSE_ORDER || entry_count > MAX_SPARSE_ROW_LENGTH * order)
                && let Some(echelon) =
                    residue::row_reduce(&matrix, modulus, EchelonRequest::Rank, monitor)?
            {
                let value = if echelon.pivots.len() == order { echelon.minor } else { IBig::ZERO };
                return Ok(Formula::from_rational(value));
            }
            matrix
        }
        RingMatrix::Formulas(rows) => return symbolic::compute_determinant(&rows, arithmetic),
    };
    arithmetic.reduce(Formula::from_rational(rational::compute_determinant(&matrix, monitor)?.0))
}

pub fn compute_adjugate(
    values: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    if let RingMatrix::Residues(matrix, modulus) = RingMatrix::select(values, arithmetic)?
        && let Some(adjugate) = residue::compute_adjugate(&matrix, modulus, arithmetic.monitor())?
    {
        return Ok(MatrixData::Numbers(adjugate));
    }
    symbolic::compute_adjugate(&to_formula_rows(values, arithmetic)?, arithmetic)
        .map(MatrixData::from_rows)
}

/// Negates the entries whose row and column indices have an odd sum.
pub fn apply_cofactor_signs(
    mut values: MatrixData,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, MatrixError> {
    match &mut values {
        MatrixData::Numbers(matrix) => {
            for (index, row) in matrix.rows.iter_mut().enumerate() {
                for (_, number) in
                    row.iter_mut().filter(|(column, _)| (index + *column as usize) % 2 == 1)
                {
                    *number = std::mem::take(number).negate();
                }
            }
        }
        MatrixData::Formulas(rows) => {
            for (index, row) in rows.iter_mut().enumerate() {
                for entry in row.iter_mut().skip(1 - index % 2).step_by(2) {
                    *entry = entry.negate();
                }
            }
        }
    }
    values.into_reduced(arithmetic)
}

/// Computes the inverse and the determinant.
pub fn compute_inverse(
    values: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<(MatrixData, Formula), MatrixError> {
    let solution = solve_system(values, MatrixData::identity(values.size().0), arithmetic)?;
    add_determinant(solution, values, arithmetic)
}

/// A⁻¹B, and det(A) if solving found it, as it always does for formulas.
type SquareSolution = (MatrixData, Option<Formula>);

/// Completes `solution` with the determinant of the leading square of `values`.
fn add_determinant(
    (solution, determinant): SquareSolution,
    values: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<(MatrixData, Formula), MatrixError> {
    let compute =
        || compute_determinant(&values.clone().take_columns(0..values.size().0), arithmetic);
    Ok((solution, determinant.map_or_else(compute, Ok)?))
}

/// Computes A⁻¹B, for the square `lhs` as A and `rhs` as B.
pub fn solve_system(
    lhs: &MatrixData,
    rhs: MatrixData,
    arithmetic: &Arithmetic,
) -> Result<SquareSolution, MatrixError> {
    solve_augmented(&lhs.clone().try_join_columns(rhs)?, "it has no inverse", arithmetic)
}

/// Solves the `augmented` system by Cramer's rule. Returns the solution as one column, and the
/// determinant.
pub fn solve_by_cramer(
    augmented: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<(MatrixData, Formula), MatrixError> {
    let solution = solve_augmented(augmented, "Cramer's rule gives no solution", arithmetic)?;
    add_determinant(solution, augmented, arithmetic)
}

/// Computes A⁻¹B for `augmented` = [A | B]. `consequence` is for the error if A is
/// singular.
fn solve_augmented(
    augmented: &MatrixData,
    consequence: &str,
    arithmetic: &Arithmetic,
) -> Result<SquareSolution, MatrixError> {
    let monitor = arithmetic.monitor();
    let order = augmented.size().0;
    let is_regular = |pivots: &[usize]| pivots.iter().copied().eq(0..order);
    let is_invertible = |value: &Formula| match arithmetic.modulus().zip(value.as_rational()) {
        Some((modulus, residue)) => residue.numerator().gcd(modulus).is_one(),
        None => !value.is_zero(),
    };
    let extract_square = || augmented.clone().take_columns(0..order);
    let singular_error = |determinant: &Formula| {
        build_singular_error(&extract_square(), determinant, consequence, arithmetic)
    };
    let check_invertible = || {
        let determinant = compute_determinant(&extract_square(), arithmetic)?;
        if is_invertible(&determinant) { Ok(()) } else { Err(singular_error(&determinant)) }
    };
    let solve_rationals =
        |matrix: &Matrix| match rational::row_reduce(matrix, EchelonRequest::Entries, monitor) {
            Ok(echelon) if is_regular(&echelon.pivots) => Ok((
                MatrixData::Numbers(echelon.free_columns).into_reduced(arithmetic)?,
                echelon
                    .minor
                    .map(|minor| arithmetic.reduce(Formula::from_rational(minor)))
                    .transpose()?,
            )),
            Ok(_) => Err(singular_error(&Formula::ZERO)),
            Err(error) => Err(error),
        };
    match RingMatrix::select(augmented, arithmetic)? {
        RingMatrix::Rationals(matrix) => solve_rationals(&matrix).or_else(|error| {
            // A singular matrix is reported as such, even if its reduced form is too large.
            if error.kind() == MatrixErrorKind::TooLarge
                && row_reduce(&extract_square(), EchelonRequest::Rank, arithmetic)?.pivots.len()
                    < order
            {
                return Err(singular_error(&Formula::ZERO));
            }
            Err(error)
        }),
        RingMatrix::Residues(matrix, modulus) => {
            match residue::row_reduce(&matrix, modulus, EchelonRequest::Entries, monitor)? {
                Some(echelon) if is_regular(&echelon.pivots) => Ok((
                    MatrixData::Numbers(echelon.free_columns),
                    Some(Formula::from_rational(echelon.minor)),
                )),
                Some(_) => Err(singular_error(&Formula::ZERO)),
                None => check_invertible().and_then(|()| solve_rationals(&matrix)),
            }
        }
        RingMatrix::Formulas(rows) => {
            match symbolic::solve_augmented(&rows, &is_invertible, arithmetic)? {
                (Some(solution), determinant) => {
                    Ok((MatrixData::from_rows(solution), Some(determinant)))
                }
                (None, determinant) => Err(singular_error(&determinant)),
            }
        }
    }
}

/// Builds the error for a `square` matrix whose `determinant` has no inverse.
fn build_singular_error(
    square: &MatrixData,
    determinant: &Formula,
    consequence: &str,
    arithmetic: &Arithmetic,
) -> MatrixError {
    let message = match arithmetic.modulus().zip(determinant.as_rational()) {
        Some((modulus, residue)) if residue.is_zero() => {
            format!("the matrix is singular modulo {modulus}, so {consequence}")
        }
        Some((modulus, residue)) => format!(
            "the determinant, {residue}, shares the factor {} with {modulus}, so modulo {modulus} {consequence}",
            residue.numerator().gcd(modulus)
        ),
        None => {
            let reason = match square {
                MatrixData::Numbers(matrix) => singular::explain_singularity(matrix),
                MatrixData::Formulas(_) => None,
            };
            let reason = reason.unwrap_or_else(|| "its determinant is 0".into());
            format!("the matrix is singular, so {consequence}: {reason}")
        }
    };
    let advice = "To see whether a system with this matrix has no solution or many, use solve";
    MatrixError::new(MatrixErrorKind::Singular, format!("{message}. {advice}"))
}

/// Computes det(λI − A), with `unknown` as λ.
pub fn compute_characteristic_polynomial(
    values: &MatrixData,
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<Formula, FormulaError> {
    if let RingMatrix::Residues(matrix, modulus) = RingMatrix::select(values, arithmetic)?
        && let Some(coefficients) =
            residue::compute_characteristic_coefficients(&matrix, modulus, arithmetic.monitor())?
    {
        return Ok(Formula::from_polynomial(Polynomial::from_coefficients(
            Variable::Symbol(unknown),
            coefficients,
        )));
    }
    symbolic::compute_characteristic_polynomial(
        &to_formula_rows(values, arithmetic)?,
        unknown,
        arithmetic,
    )
}

/// Converts `values` to the input of the adjugate or the characteristic polynomial.
fn to_formula_rows(values: &MatrixData, arithmetic: &Arithmetic) -> Result<Rows, MatrixError> {
    if let MatrixData::Formulas(_) = values {
        return values.to_rows(arithmetic);
    }
    check_entry_count(values.size(), MAX_RATIONAL_MINORS_ORDER)?;
    Ok(values.reduce(arithmetic)?.into_rows())
}

pub fn is_triangular(rows: &[Vec<Formula>]) -> bool {
    let is_zero = |entries: &[Formula]| entries.iter().all(Formula::is_zero);
    (0..rows.len()).all(|index| is_zero(&rows[index][..index]))
        || (0..rows.len()).all(|index| is_zero(&rows[index][index + 1..rows.len()]))
}
