//! Operators that are applied to each entry of a matrix of numbers.

use super::limits::check_result_size;
use super::matrix_data::MatrixData;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};
use crate::matrix::ring::polynomial::MAX_NUMBER_BITS;
use crate::matrix::{MIN_PARALLEL_ROW_COUNT, Matrix, Number, map_rows, to_sparse_row};
use crate::parallel;
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// An operator on two numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntrywiseOperator {
    Add,
    Multiply,
    Divide,
    /// The exponent must be an integer scalar.
    Power,
}

/// An operand of an [`EntrywiseOperator`].
pub enum EntrywiseOperand<'a> {
    Matrix(&'a Matrix),
    /// The same number for every entry.
    Scalar(Number),
}

impl EntrywiseOperand<'_> {
    fn to_dense_row(&self, index: usize, width: usize) -> Vec<&Number> {
        match self {
            Self::Scalar(number) => vec![number; width],
            Self::Matrix(matrix) => {
                let mut row = vec![&Number::Small(0, 0); width];
                for (column, number) in &matrix.rows[index] {
                    row[*column as usize] = number;
                }
                row
            }
        }
    }
}

/// Applies `operator` to each pair of entries of `operands`, whose matrices must be `height` ×
/// `width`.
pub fn combine_entries(
    operator: EntrywiseOperator,
    operands: &[EntrywiseOperand; 2],
    (height, width): (usize, usize),
    arithmetic: &Arithmetic,
) -> Result<MatrixData, FormulaError> {
    let (modulus, monitor) = (arithmetic.modulus(), arithmetic.monitor());
    if modulus.is_none() {
        check_growth(operator, operands, height * width)?;
    }
    let compute_row = |index: usize| {
        let arithmetic = Arithmetic::new(modulus.cloned(), monitor);
        let [lhs_row, rhs_row] =
            operands.each_ref().map(|operand| operand.to_dense_row(index, width));
        check_cancelled(monitor)?;
        let mut row = Vec::with_capacity(width);
        for (lhs, rhs) in lhs_row.into_iter().zip(rhs_row) {
            row.push(match combine_words(operator, lhs, rhs) {
                Some(number) => number,
                None => Number::new(
                    combine_rationals(
                        operator,
                        lhs.to_rational(),
                        rhs.to_rational(),
                        &arithmetic.with_fresh_budget(),
                    )?,
                    0,
                ),
            });
        }
        Ok::<_, FormulaError>(to_sparse_row(row))
    };
    let rows = parallel::map_from(MIN_PARALLEL_ROW_COUNT, height, compute_row)
        .into_iter()
        .collect::<Result<_, _>>()?;
    Ok(MatrixData::Numbers(Matrix { rows, width, notes: Vec::new() }).into_reduced(arithmetic)?)
}

/// Fails if a scalar of `operands` is certain to make the `entry_count` results exceed a limit.
fn check_growth(
    operator: EntrywiseOperator,
    operands: &[EntrywiseOperand; 2],
    entry_count: usize,
) -> Result<(), FormulaError> {
    let count_bits = |number: &Number| {
        let (numerator, denominator) = number.to_rational().into_parts();
        (numerator.unsigned_abs().bit_len() + denominator.bit_len()).saturating_sub(2)
    };
    match operands {
        [EntrywiseOperand::Matrix(base), EntrywiseOperand::Scalar(exponent)]
            if operator == EntrywiseOperator::Power =>
        {
            let row_bits = map_rows(&base.rows, |row| {
                let bits = row.iter().map(|(_, number)| count_bits(number));
                bits.fold((0, 0), |(sum, max), bits| (sum + bits, bits.max(max)))
            });
            let exponent = exponent.to_rational().numerator().unsigned_abs();
            if &exponent * row_bits.iter().map(|(_, max)| *max).fold(0, usize::max)
                > UBig::from(MAX_NUMBER_BITS)
            {
                return Err(FormulaError::DigitLimit);
            }
            Ok(check_result_size(
                row_bits.iter().map(|(sum, _)| sum).sum(),
                usize::try_from(exponent).unwrap_or(usize::MAX),
            )?)
        }
        [EntrywiseOperand::Scalar(number), _] | [_, EntrywiseOperand::Scalar(number)] => {
            Ok(check_result_size(entry_count, count_bits(number))?)
        }
        _ => Ok(()),
    }
}

/// Applies `operator` if the operands and the result are machine integers.
fn combine_words(operator: EntrywiseOperator, lhs: &Number, rhs: &Number) -> Option<Number> {
    let (&Number::Small(lhs, 0), &Number::Small(rhs, 0)) = (lhs, rhs) else { return None };
    let result = match operator {
        EntrywiseOperator::Add => lhs.checked_add(rhs),
        EntrywiseOperator::Multiply => lhs.checked_mul(rhs),
        EntrywiseOperator::Divide => None,
        EntrywiseOperator::Power => lhs.checked_pow(rhs.try_into().ok()?),
    };
    result.map(|word| Number::from_integer(word.into()))
}

fn combine_rationals(
    operator: EntrywiseOperator,
    lhs: RBig,
    rhs: RBig,
    arithmetic: &Arithmetic,
) -> Result<RBig, FormulaError> {
    check_cancelled(arithmetic.monitor())?;
    let reduce = |number: RBig| arithmetic.reduce(Formula::from_rational(number));
    let result = match (operator, arithmetic.modulus()) {
        (EntrywiseOperator::Add, None) => return Ok(lhs + rhs),
        (EntrywiseOperator::Multiply, None) => return Ok(lhs * rhs),
        (EntrywiseOperator::Divide, None) if !rhs.is_zero() => return Ok(lhs / rhs),
        (EntrywiseOperator::Add, _) => arithmetic.add(&reduce(lhs)?, &reduce(rhs)?)?,
        (EntrywiseOperator::Multiply, _) => arithmetic.multiply(&reduce(lhs)?, &reduce(rhs)?)?,
        (EntrywiseOperator::Divide, _) => arithmetic.divide(&reduce(lhs)?, &reduce(rhs)?)?,
        (EntrywiseOperator::Power, _) => {
            let mut base = reduce(lhs)?;
            if rhs < RBig::ZERO {
                base = arithmetic.divide(&Formula::from_rational(1), &base)?;
            }
            arithmetic.raise_to_power(&base, &rhs.numerator().unsigned_abs())?
        }
    };
    Ok(result.as_rational().expect("the operands are rational").clone())
}
