//! Matrix arithmetic. `operators` maps each operator to one of these operations.

use super::evaluator::Evaluator;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::linalg::entrywise::{EntrywiseOperand, EntrywiseOperator, combine_entries};
use crate::matrix::linalg::{MatrixData, arithmetic, square};
use crate::matrix::ring::formula::{Formula, FormulaError};
use crate::matrix::{Number, try_map_entries};
use dashu_base::UnsignedAbs;
use dashu_ratio::RBig;
use std::borrow::Cow;

impl Evaluator<'_, '_> {
    /// Returns the values of `matrix`. Formulas are reduced by the modulus, and rewritten in common
    /// function arguments.
    pub(super) fn normalize_values<'m>(
        &self,
        matrix: &'m MatrixValue,
    ) -> Result<Cow<'m, MatrixData>, FormulaError> {
        Ok(match &*matrix.values {
            numbers @ MatrixData::Numbers(_) => Cow::Borrowed(numbers),
            MatrixData::Formulas(_) => {
                Cow::Owned(MatrixData::from_rows(self.normalize_rows(matrix)?))
            }
        })
    }

    /// Like [`Self::normalize_values`], for a `matrix` that must be square. `action` is for the
    /// error, as in "inverts".
    pub(super) fn normalize_square<'m>(
        &self,
        matrix: &'m MatrixValue,
        action: &str,
    ) -> Result<Cow<'m, MatrixData>, FormulaError> {
        if matrix.size().0 != matrix.size().1 {
            return Err(FormulaError::wrong_shape(format!(
                "{action} a {} matrix, but that must be square",
                matrix.format_size()
            )));
        }
        self.normalize_values(matrix)
    }

    /// Applies `operator` entry by entry, if `operands` are numbers and at least one is a matrix.
    /// Returns `None` otherwise, if their sizes differ, or for an exponent that is not an integer.
    pub(super) fn try_combine_numbers(
        &self,
        operator: EntrywiseOperator,
        operands: [&Value; 2],
    ) -> Result<Option<Value>, FormulaError> {
        let template = match (operator, operands) {
            (EntrywiseOperator::Power, [Value::Matrix(base), Value::Scalar(exponent)])
                if exponent.as_rational().is_some_and(RBig::is_int) =>
            {
                base.clone()
            }
            (EntrywiseOperator::Power, _) => return Ok(None),
            (_, [Value::Matrix(lhs), Value::Matrix(rhs)]) if lhs.size() == rhs.size() => {
                lhs.combine_language(rhs)
            }
            (
                EntrywiseOperator::Add | EntrywiseOperator::Divide,
                [Value::Scalar(_), Value::Matrix(matrix)],
            ) => matrix.clone(),
            _ => return Ok(None),
        };
        let operands = operands.map(|operand| match operand {
            Value::Matrix(matrix) if let MatrixData::Numbers(numbers) = &*matrix.values => {
                Some(EntrywiseOperand::Matrix(numbers))
            }
            Value::Scalar(scalar) if let Some(number) = scalar.as_rational() => {
                Some(EntrywiseOperand::Scalar(Number::new(number.clone(), 0)))
            }
            _ => None,
        });
        let [Some(lhs), Some(rhs)] = operands else { return Ok(None) };
        let values =
            combine_entries(operator, &[lhs, rhs], template.size(), &self.matrix_arithmetic)?;
        Ok(Some(template.with_values(values)))
    }

    pub(super) fn map_entries(
        &mut self,
        matrix: &MatrixValue,
        transform: &mut dyn FnMut(&mut Self, Formula) -> Result<Formula, FormulaError>,
    ) -> Result<Value, FormulaError> {
        let rows =
            try_map_entries(self.normalize_rows(matrix)?, &mut |entry| transform(self, entry))?;
        let values = arithmetic::from_formulas(rows, matrix.size().1, &self.matrix_arithmetic)?;
        Ok(matrix.with_values(values))
    }

    pub(super) fn zip_entries(
        &mut self,
        lhs: &MatrixValue,
        rhs: &MatrixValue,
        verb: &str,
        combine: &dyn Fn(&mut Self, Formula, Formula) -> Result<Formula, FormulaError>,
    ) -> Result<Value, FormulaError> {
        require_equal_sizes(lhs, rhs, verb)?;
        let mut rhs_entries = self.normalize_rows(rhs)?.into_iter().flatten();
        self.map_entries(&lhs.combine_language(rhs), &mut |this, entry| {
            combine(this, entry, rhs_entries.next().expect("the operands have equal dimensions"))
        })
    }

    pub(super) fn invert_matrix(&mut self, matrix: &MatrixValue) -> Result<Value, FormulaError> {
        let values = self.normalize_square(matrix, "inverts")?;
        Ok(matrix.with_values(self.solve_system(&values, MatrixData::identity(matrix.size().0))?))
    }

    /// Computes A⁻¹B for the square `lhs` as A and `rhs` as B, and records the divisor.
    fn solve_system(
        &mut self,
        lhs: &MatrixData,
        rhs: MatrixData,
    ) -> Result<MatrixData, FormulaError> {
        let (solution, determinant) = square::solve_system(lhs, rhs, &self.matrix_arithmetic)?;
        if let Some(determinant) = determinant {
            self.record_divisor(&determinant);
        }
        Ok(solution)
    }

    pub(super) fn multiply_matrices(
        &mut self,
        lhs: MatrixValue,
        rhs: MatrixValue,
    ) -> Result<Value, FormulaError> {
        // R's `%*%` converts a vector to a row or a column, so its result is always a matrix.
        let (lhs, rhs) = match lhs.language.combine_with(rhs.language) {
            Language::R if rhs.is_list && lhs.size().1 == rhs.size().1 => {
                (MatrixValue { is_list: false, ..lhs }, rhs.transpose())
            }
            Language::R => {
                (MatrixValue { is_list: false, ..lhs }, MatrixValue { is_list: false, ..rhs })
            }
            _ => (lhs, rhs),
        };
        self.combine_as_product(&lhs, rhs, &|this, rhs| {
            arithmetic::multiply(&*this.normalize_values(&lhs)?, rhs, &this.matrix_arithmetic)
        })
    }

    /// Computes `inv(lhs) * rhs`, without forming the inverse.
    pub(super) fn divide_left(
        &mut self,
        lhs: MatrixValue,
        rhs: MatrixValue,
    ) -> Result<Value, FormulaError> {
        let square = self.normalize_square(&lhs, "inverts")?;
        self.combine_as_product(&lhs, rhs, &|this, rhs| this.solve_system(&square, rhs.clone()))
    }

    /// Computes `lhs * inv(rhs)`, without forming the inverse.
    pub(super) fn divide_right(
        &mut self,
        lhs: MatrixValue,
        rhs: MatrixValue,
    ) -> Result<Value, FormulaError> {
        self.normalize_square(&rhs, "inverts")?;
        self.combine_as_product(&lhs, rhs, &|this, square| {
            let transposed_lhs = this.normalize_values(&lhs)?.into_owned().transpose();
            Ok(this.solve_system(&square.clone().transpose(), transposed_lhs)?.transpose())
        })
    }

    /// Checks that `lhs` and `rhs` can be multiplied, and passes `rhs` to `compute`. A list on the
    /// right acts as a column.
    fn combine_as_product(
        &mut self,
        lhs: &MatrixValue,
        rhs: MatrixValue,
        compute: &dyn Fn(&mut Self, &MatrixData) -> Result<MatrixData, FormulaError>,
    ) -> Result<Value, FormulaError> {
        let template =
            MatrixValue { is_list: lhs.is_list || rhs.is_list, ..lhs.combine_language(&rhs) };
        let is_column = rhs.is_list;
        let rhs = if is_column { rhs.transpose() } else { rhs };
        if lhs.size().1 != rhs.size().0 {
            let [lhs_size, rhs_size] = [lhs, &rhs].map(MatrixValue::format_size);
            return Err(FormulaError::wrong_shape(format!(
                "multiplies a {lhs_size} matrix by a {rhs_size} matrix, but the first must have as many columns as the second has rows"
            )));
        }
        let values = self.normalize_values(&rhs)?;
        let product = compute(self, &values)?;
        Ok(match is_column {
            true if lhs.is_list => Value::Scalar(product.get_entry(0, 0)),
            true => template.with_values(product.transpose()),
            false => template.with_values(product),
        })
    }

    pub(super) fn raise_matrix(
        &mut self,
        base: &MatrixValue,
        exponent: &Formula,
    ) -> Result<Value, FormulaError> {
        let Some(exponent) = exponent.as_rational().filter(|exponent| exponent.is_int()) else {
            return Err(FormulaError::unsupported(
                "raises a matrix to a power that is not a whole number. For the transpose, write A^T",
            ));
        };
        let mut values = self.normalize_square(base, "takes a power of")?;
        if *exponent < RBig::ZERO {
            values = Cow::Owned(self.solve_system(&values, MatrixData::identity(base.size().0))?);
        }
        let exponent = exponent.numerator().unsigned_abs();
        Ok(base.with_values(arithmetic::raise_to_power(
            &values,
            &exponent,
            &self.matrix_arithmetic,
        )?))
    }
}

/// Fails unless `lhs` and `rhs` have the same size. `verb` is for the error, as in "adds".
pub fn require_equal_sizes(
    lhs: &MatrixValue,
    rhs: &MatrixValue,
    verb: &str,
) -> Result<(), FormulaError> {
    if lhs.size() == rhs.size() {
        return Ok(());
    }
    let [lhs_size, rhs_size] = [lhs, rhs].map(MatrixValue::format_size);
    Err(FormulaError::wrong_shape(format!(
        "{verb} a {lhs_size} matrix and a {rhs_size} matrix, but they must be of one size"
    )))
}
