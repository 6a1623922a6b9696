//! Which operation a sign denotes in the language of its operands.

use super::evaluator::Evaluator;
use super::signatures::check_operand_languages;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::Operator;
use crate::matrix::input::expression::value::Value;
use crate::matrix::ring::formula::FormulaError;

impl Evaluator<'_, '_> {
    /// Returns whether the operator that is being applied has the second meaning of `ambiguity`.
    pub(super) fn decide_meaning(&self, ambiguity: Ambiguity) -> bool {
        self.options.decide_meaning(ambiguity, self.source, self.operation_span)
    }

    /// Returns the elementwise variant of `operator` if the operands' language implies it, or else
    /// `operator`.
    pub(super) fn resolve_operator(
        &mut self,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Result<Operator, FormulaError> {
        let is_language_dependent = matches!(operator, Operator::Multiply | Operator::Divide);
        check_operand_languages(left, right, is_language_dependent)?;
        let (language, are_both_matrices) = match (left, right) {
            (Value::Matrix(lhs), Value::Matrix(rhs)) => {
                (lhs.language.combine_with(rhs.language), true)
            }
            (Value::Matrix(matrix), _) | (_, Value::Matrix(matrix)) => (matrix.language, false),
            _ => return Ok(operator),
        };
        let has_identity = [left, right].iter().any(|value| matches!(value, Value::Identity(_)));
        if language == Language::Mathematica && has_identity && operator != Operator::MatrixMultiply
        {
            return Err(FormulaError::ambiguous(
                "write 1i for the imaginary unit, or leave out the identity",
            ));
        }
        let [product, power] = match language {
            Language::NumPy => ["@", "np.linalg.matrix_power"],
            Language::NumPyMatrix if operator == Operator::Divide => ["*", "**"],
            Language::R => ["%*%", "%*%"],
            Language::Mathematica => ["a point", "MatrixPower"],
            _ => return Ok(operator),
        };
        let is_product = operator == Operator::Multiply
            || operator == Operator::ImplicitMultiply && language == Language::Mathematica;
        let (resolved_operator, action, advice) = match operator {
            _ if are_both_matrices && is_product => (
                Operator::ElementwiseMultiply,
                "multiplied",
                format!("The matrix product is written with {product}"),
            ),
            Operator::Divide if matches!(right, Value::Matrix(_)) => (
                Operator::ElementwiseDivide,
                "divided",
                "The inverse has a function of its own".into(),
            ),
            Operator::Caret if language == Language::NumPy => {
                return Err(FormulaError::ambiguous(
                    "in NumPy, write ** to raise each entry, or np.linalg.matrix_power for the matrix's power",
                ));
            }
            Operator::Caret | Operator::DoubleStar => (
                Operator::ElementwisePower,
                "took the power",
                format!("The matrix's own power is written with {power}"),
            ),
            _ => return Ok(operator),
        };
        // Between two rows or two columns, × and · are a cross product and a dot product.
        let is_vector = |value: &Value| matches!(value, Value::Matrix(matrix) if !matrix.is_list && (matrix.size().0 == 1 || matrix.size().1 == 1));
        if operator == Operator::ImplicitMultiply && is_vector(left) && is_vector(right) {
            return Ok(operator);
        }
        // Wolfram|Alpha reads the same text as a matrix operation.
        if language == Language::Mathematica && !self.decide_meaning(Ambiguity::BraceOperator) {
            return Ok(operator);
        }
        self.add_note(format!("{action} entry by entry, as {} does. {advice}", language.name()));
        Ok(resolved_operator)
    }
}
