//! Sums, multiples, products and powers of matrices, in any ring.

use super::limits::{check_formula_count, check_result_size};
use super::matrix_data::MatrixData;
use super::ring_matrix::RingMatrix;
use super::{rational, residue, symbolic};
use crate::collections::CollectResults;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::field::raise_by_squaring;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows};
use crate::matrix::ring::polynomial::MAX_NUMBER_BITS;
use crate::matrix::{Matrix, MatrixError, Number, try_map_entries};
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// Adds matrices of equal size.
pub fn add(
    lhs: &MatrixData,
    rhs: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let operands = [RingMatrix::select(lhs, arithmetic)?, RingMatrix::select(rhs, arithmetic)?];
    if let [Some(lhs), Some(rhs)] = operands.each_ref().map(RingMatrix::as_numbers) {
        return combine_numbers(&[(lhs, &RBig::ONE), (rhs, &RBig::ONE)], arithmetic);
    }
    let add_rows = |(lhs, rhs): (Vec<Formula>, Vec<Formula>)| {
        lhs.iter().zip(&rhs).map(|(lhs, rhs)| arithmetic.add(lhs, rhs)).collect_results()
    };
    let pairs = lhs.to_rows(arithmetic)?.into_iter().zip(rhs.to_rows(arithmetic)?);
    from_formulas(pairs.map(add_rows).collect_results()?, lhs.size().1, arithmetic)
}

/// Adds `value` times the identity to the square `values`.
pub fn add_to_diagonal(
    values: &MatrixData,
    value: &Formula,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    add(values, &scale(&MatrixData::identity(values.size().0), value, arithmetic)?, arithmetic)
}

/// Multiplies each entry of `values` by `factor`.
pub fn scale(
    values: &MatrixData,
    factor: &Formula,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let factor = arithmetic.reduce(factor.clone())?;
    let matrix = RingMatrix::select(values, arithmetic)?;
    if let Some((matrix, factor)) = matrix.as_numbers().zip(factor.as_rational()) {
        let entry_count = matrix.rows.iter().map(Vec::len).sum();
        check_result_size(
            entry_count,
            factor.numerator().bit_len() + factor.denominator().bit_len(),
        )?;
        return combine_numbers(&[(matrix, factor)], arithmetic);
    }
    let mut multiply = |entry: Formula| arithmetic.multiply(&entry, &factor);
    let rows = try_map_entries(values.to_rows(arithmetic)?, &mut multiply)?;
    from_formulas(rows, values.size().1, arithmetic)
}

/// Computes the sum of each matrix of `terms` times its factor.
fn combine_numbers(
    terms: &[(&Matrix, &RBig)],
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let monitor = arithmetic.monitor();
    let (first, _) = terms[0];
    let sum = Matrix::try_from_row_fn(first.rows.len(), first.width, &|index| {
        let mut sums = vec![RBig::ZERO; first.width];
        for (matrix, factor) in terms {
            for (column, number) in &matrix.rows[index] {
                check_cancelled(monitor)?;
                let term = if factor.is_one() {
                    number.to_rational()
                } else {
                    number.to_rational() * *factor
                };
                let sum = &mut sums[*column as usize];
                *sum = if sum.is_zero() { term } else { &*sum + term };
            }
        }
        Ok::<_, MatrixError>(sums.into_iter().map(|sum| Number::new(sum, 0)).collect())
    })?;
    Ok(MatrixData::Numbers(sum).into_reduced(arithmetic)?)
}

/// Multiplies `lhs` by `rhs`, which must have as many rows as `lhs` has columns.
pub fn multiply(
    lhs: &MatrixData,
    rhs: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let monitor = arithmetic.monitor();
    let (height, depth) = lhs.size();
    let width = rhs.size().1;
    if [height, depth, width].contains(&0) {
        return Ok(MatrixData::zeros(height, width));
    }
    match [RingMatrix::select(lhs, arithmetic)?, RingMatrix::select(rhs, arithmetic)?] {
        [RingMatrix::Rationals(lhs), RingMatrix::Rationals(rhs)] => {
            rational::multiply(&lhs, &rhs, monitor).map(MatrixData::Numbers)
        }
        [RingMatrix::Residues(lhs, modulus), RingMatrix::Residues(rhs, _)] => {
            Ok(MatrixData::Numbers(residue::multiply(&lhs, &rhs, modulus, monitor)?))
        }
        _ => {
            check_formula_count(height, width)?;
            let product = symbolic::multiply(
                &lhs.to_rows(arithmetic)?,
                &rhs.to_rows(arithmetic)?,
                arithmetic,
            )?;
            from_formulas(product, width, arithmetic)
        }
    }
}

/// Raises the square `base` to the power `exponent`.
pub fn raise_to_power(
    base: &MatrixData,
    exponent: &UBig,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let power = if let RingMatrix::Residues(base, modulus) = RingMatrix::select(base, arithmetic)? {
        residue::raise_to_power(&base, exponent, modulus, arithmetic.monitor())?
            .map(MatrixData::Numbers)
    } else {
        // Each power is paired with its exponent.
        let first_power = (base.reduce(arithmetic)?, UBig::ONE);
        let power = raise_by_squaring(&first_power, exponent, &mut |lhs, rhs| {
            check_power_growth(&lhs.0, &(exponent / &lhs.1), arithmetic)?;
            Ok::<_, FormulaError>((multiply(&lhs.0, &rhs.0, arithmetic)?, &lhs.1 + &rhs.1))
        })?;
        power.map(|(power, _)| power)
    };
    Ok(power.unwrap_or_else(|| MatrixData::identity(base.size().0)))
}

/// Fails if the power `exponent` of `matrix` is certain to exceed a limit. Some eigenvalue is at
/// least the mean of the diagonal, in degree, in magnitude and in each prime of its denominator, and
/// the entries grow with that eigenvalue. Under a modulus terms may vanish, so nothing is checked.
fn check_power_growth(
    matrix: &MatrixData,
    exponent: &UBig,
    arithmetic: &Arithmetic,
) -> Result<(), FormulaError> {
    if arithmetic.modulus().is_some() {
        return Ok(());
    }
    let trace = compute_trace(matrix, arithmetic)?;
    match (trace.as_rational(), matrix) {
        (Some(number), MatrixData::Numbers(numbers)) => {
            let mean = number.trunc().unsigned_abs() / numbers.width.max(1);
            let bits =
                exponent * mean.bit_len().max(number.denominator().bit_len()).saturating_sub(1);
            let bits = usize::try_from(bits).ok().filter(|&bits| bits <= MAX_NUMBER_BITS);
            let entry_count = numbers.rows.iter().map(Vec::len).sum();
            Ok(check_result_size(entry_count, bits.ok_or(FormulaError::DigitLimit)?)?)
        }
        _ if trace.has_denominator() => Ok(()),
        _ => arithmetic.ring().check_power_degree(trace.degree(), exponent),
    }
}

/// Sums the diagonal of the square `values`.
pub fn compute_trace(
    values: &MatrixData,
    arithmetic: &Arithmetic,
) -> Result<Formula, FormulaError> {
    let diagonal = values.list_diagonal().into_iter().map(|entry| arithmetic.reduce(entry));
    arithmetic.sum(diagonal.collect_results()?)
}

/// Checks computed `rows` of `width` entries against the term limit, and stores them in the
/// narrowest form.
pub fn from_formulas(
    rows: Rows,
    width: usize,
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    arithmetic
        .ring()
        .check_term_count(rows.iter().flatten().map(Formula::weighted_term_count).sum())?;
    Ok(MatrixData::from_rows_of_width(rows, width))
}
