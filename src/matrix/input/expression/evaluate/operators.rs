//! Sums, products, quotients and powers, with the semantics of the input's language.

use super::evaluator::{Evaluator, Operand, with_span};
use super::label::{Label, Precedence};
use super::matrices::require_equal_sizes;
use super::signatures::check_operand_languages;
use super::unknown_vector::VectorSearch;
use crate::matrix::Number;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::{ExpressionResult, Node, NodeKind, Operator};
use crate::matrix::input::expression::value::Value;
use crate::matrix::linalg::arithmetic;
use crate::matrix::linalg::entrywise::EntrywiseOperator;
use crate::matrix::ring::formula::{Formula, FormulaError};

/// The operator before a term of a sum.
#[derive(Clone, Copy)]
struct TermSign {
    is_subtracted: bool,
    /// Whether it is `.+` or `.-`.
    is_entrywise: bool,
}

impl<'a> Evaluator<'a, '_> {
    pub(super) fn evaluate_sum(
        &mut self,
        text: &'a str,
        terms: Vec<Node<'a>>,
    ) -> ExpressionResult<'a, Operand> {
        // Only the steps show whether a term is subtracted, and a linear sum has none.
        let may_have_steps = !terms.iter().all(Node::is_linear_term);
        let mut operands = Vec::with_capacity(terms.len());
        for term in terms {
            let (is_entrywise, term) = match term.kind {
                NodeKind::Entrywise(inner) => (true, *inner),
                _ => (false, term),
            };
            let (is_subtracted, term) = if may_have_steps && !operands.is_empty() {
                strip_minus(term)
            } else {
                (false, term)
            };
            operands.push((TermSign { is_subtracted, is_entrywise }, self.evaluate_node(term)?));
        }
        self.operation_span = text;
        self.sum_operands(operands).map_err(with_span(text))
    }

    fn sum_operands(
        &mut self,
        operands: Vec<(TermSign, Operand)>,
    ) -> Result<Operand, FormulaError> {
        // Sum a long polynomial in one pass.
        if operands.iter().all(|(_, operand)| operand.is_unlabelled_scalar()) {
            let terms =
                operands.into_iter().filter_map(|(TermSign { is_subtracted, .. }, operand)| {
                    let formula = operand.value.into_scalar()?;
                    Some(if is_subtracted { formula.negate() } else { formula })
                });
            return Ok(Value::Scalar(self.scalar_arithmetic.sum(terms.collect())?).into());
        }
        let mut operands = operands.into_iter();
        let (_, mut sum) = operands.next().expect("a sum has terms");
        for (TermSign { is_subtracted, is_entrywise }, term) in operands {
            let sign = if is_subtracted { " - " } else { " + " };
            let label = self.resolve_label(&sum).join_with_operator(
                [sign; 2],
                self.resolve_label(&term),
                Precedence::Sum,
            );
            let term = if is_subtracted {
                self.scale_value(term.value, &Formula::from_rational(-1))?
            } else {
                term.value
            };
            let value = self.add_values(sum.value, term, is_entrywise)?;
            sum = self.record_result(value, label);
        }
        Ok(sum)
    }

    fn add_values(
        &mut self,
        left: Value,
        right: Value,
        is_entrywise: bool,
    ) -> Result<Value, FormulaError> {
        check_operand_languages(&left, &right, false)?;
        match unwrap_single_operand(left, right) {
            (Value::Scalar(lhs), Value::Scalar(rhs)) => {
                self.scalar_arithmetic.add(&lhs, &rhs).map(Value::Scalar)
            }
            (Value::Identity(lhs), Value::Identity(rhs)) => {
                self.scalar_arithmetic.add(&lhs, &rhs).map(Value::Identity)
            }
            (Value::Matrix(lhs), Value::Matrix(rhs)) => {
                require_equal_sizes(&lhs, &rhs, "adds")?;
                let sum = arithmetic::add(
                    &*self.normalize_values(&lhs)?,
                    &*self.normalize_values(&rhs)?,
                    &self.matrix_arithmetic,
                )?;
                Ok(lhs.combine_language(&rhs).with_values(sum))
            }
            (Value::Matrix(matrix), Value::Identity(multiple))
            | (Value::Identity(multiple), Value::Matrix(matrix)) => {
                let values = self.normalize_square(&matrix, "adds a multiple of I to")?;
                Ok(matrix.with_values(arithmetic::add_to_diagonal(
                    &values,
                    &multiple,
                    &self.matrix_arithmetic,
                )?))
            }
            (Value::Matrix(matrix), Value::Scalar(number))
            | (Value::Scalar(number), Value::Matrix(matrix)) => {
                let (height, width) = matrix.size();
                if !is_entrywise && (!matrix.language.is_numeric() || number.degree() > 0) {
                    // A symbol here is more likely a matrix that has no value yet.
                    let is_suspect = matches!(
                        matrix.language,
                        Language::Latex | Language::SymPy | Language::Sage
                    ) || number.degree() > 0;
                    let is_in_equation = matches!(self.vector_search, VectorSearch::Active(_));
                    if is_suspect && height * width > 1 && (height != width || is_in_equation) {
                        return Err(FormulaError::wrong_shape(
                            "adds a single value to a matrix. Write a multiple of I, as in A - λI, or .+ or .- for every entry",
                        ));
                    } else if height == width && matrix.language.is_numeric() {
                        return Err(FormulaError::ambiguous(
                            "for a multiple of the identity, write as in A - k*I; for every entry, A .- k",
                        ));
                    } else if height == width && !self.decide_meaning(Ambiguity::AddedScalar) {
                        return self.add_values(
                            Value::Matrix(matrix),
                            Value::Identity(number),
                            false,
                        );
                    }
                }
                let operands = [&Value::Scalar(number.clone()), &Value::Matrix(matrix.clone())];
                if let Some(sum) = self.try_combine_numbers(EntrywiseOperator::Add, operands)? {
                    return Ok(sum);
                }
                self.map_entries(&matrix, &mut |this, entry| {
                    this.matrix_arithmetic.add(&entry, &number)
                })
            }
            _ => Err(FormulaError::wrong_shape(
                "adds a single value to I, whose size is not shown: write eye(3), or I_3",
            )),
        }
    }

    pub(super) fn negate_operand(&mut self, operand: Operand) -> Result<Operand, FormulaError> {
        if let Operand { value: Value::Scalar(formula), label: None } = &operand {
            return Ok(Value::Scalar(self.scalar_arithmetic.negate(formula)?).into());
        }
        let label = self.resolve_label(&operand).negate();
        let value = self.scale_value(operand.value, &Formula::from_rational(-1))?;
        Ok(self.record_result(value, label))
    }

    fn scale_value(&mut self, value: Value, factor: &Formula) -> Result<Value, FormulaError> {
        match value {
            Value::Scalar(formula) => {
                self.scalar_arithmetic.multiply(&formula, factor).map(Value::Scalar)
            }
            Value::Identity(multiple) => {
                self.scalar_arithmetic.multiply(&multiple, factor).map(Value::Identity)
            }
            Value::Matrix(matrix) => {
                let values = self.normalize_values(&matrix)?;
                Ok(matrix.with_values(arithmetic::scale(&values, factor, &self.matrix_arithmetic)?))
            }
        }
    }

    pub(super) fn apply_operator(
        &mut self,
        operator: Operator,
        left: Operand,
        right: Operand,
    ) -> Result<Operand, FormulaError> {
        let operator = self.resolve_operator(operator, &left.value, &right.value)?;
        if left.is_unlabelled_scalar() && right.is_unlabelled_scalar() {
            return self
                .compute_binary_operation(operator, left.value, right.value)
                .map(Operand::from);
        }
        let left_label = self.resolve_label(&left);
        let right_label = self.resolve_label(&right);
        let label = match operator {
            Operator::ImplicitMultiply | Operator::Multiply | Operator::MatrixMultiply => {
                left_label.join_with_operator(["*", " \\cdot "], right_label, Precedence::Product)
            }
            Operator::ElementwiseMultiply => left_label.join_with_operator(
                [" .* ", " \\circ "],
                right_label,
                Precedence::Product,
            ),
            Operator::Divide => {
                left_label.join_with_operator(["/", " / "], right_label, Precedence::Product)
            }
            Operator::ElementwiseDivide => left_label.join_with_operator(
                [" ./ ", " \\mathbin{./} "],
                right_label,
                Precedence::Product,
            ),
            Operator::LeftDivide => Label::from_call("inv", left_label).join_with_operator(
                ["*", " \\cdot "],
                right_label,
                Precedence::Product,
            ),
            Operator::Caret | Operator::DoubleStar | Operator::ElementwisePower => {
                left_label.raise_to(right_label, operator == Operator::ElementwisePower)
            }
        };
        let value = self.compute_binary_operation(operator, left.value, right.value)?;
        Ok(self.record_result(value, label))
    }

    fn compute_binary_operation(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Result<Value, FormulaError> {
        use Operator::{
            Caret, Divide, DoubleStar, ElementwiseDivide, ElementwiseMultiply, ElementwisePower,
            ImplicitMultiply, LeftDivide, MatrixMultiply, Multiply,
        };
        let (left, right) = match operator {
            MatrixMultiply => (left, right),
            Caret | DoubleStar | ElementwisePower => (left, right.unwrap_single_entry()),
            Divide | ElementwiseDivide if matches!(left, Value::Scalar(_)) => {
                (left, right.unwrap_single_entry())
            }
            _ => unwrap_single_operand(left, right),
        };
        let entrywise_operator = match operator {
            ElementwiseMultiply => Some(EntrywiseOperator::Multiply),
            ElementwiseDivide => Some(EntrywiseOperator::Divide),
            ElementwisePower => Some(EntrywiseOperator::Power),
            _ => None,
        };
        if let Some(operator) = entrywise_operator
            && let Some(value) = self.try_combine_numbers(operator, [&left, &right])?
        {
            return Ok(value);
        }
        match (operator, left, right) {
            (MatrixMultiply, Value::Scalar(_), _) | (MatrixMultiply, _, Value::Scalar(_)) => {
                Err(FormulaError::wrong_shape(
                    "is a product of matrices, but one side is a single value: write *",
                ))
            }
            (ImplicitMultiply | Multiply | ElementwiseMultiply, Value::Scalar(factor), value)
            | (ImplicitMultiply | Multiply | ElementwiseMultiply, value, Value::Scalar(factor)) => {
                self.scale_value(value, &factor)
            }
            (ImplicitMultiply | Multiply | MatrixMultiply, Value::Identity(factor), value)
            | (ImplicitMultiply | Multiply | MatrixMultiply, value, Value::Identity(factor)) => {
                self.scale_value(value, &factor)
            }
            (
                ImplicitMultiply | Multiply | MatrixMultiply,
                Value::Matrix(lhs),
                Value::Matrix(rhs),
            ) => self.multiply_matrices(lhs, rhs),
            (ElementwiseMultiply, Value::Matrix(lhs), Value::Matrix(rhs)) => {
                self.zip_entries(&lhs, &rhs, "multiplies the entries of", &|this, lhs, rhs| {
                    this.matrix_arithmetic.multiply(&lhs, &rhs)
                })
            }
            (Divide | ElementwiseDivide, Value::Scalar(dividend), Value::Scalar(divisor))
            | (LeftDivide, Value::Scalar(divisor), Value::Scalar(dividend)) => {
                self.divide_scalars(dividend, divisor).map(Value::Scalar)
            }
            (Divide | ElementwiseDivide, value, Value::Scalar(divisor))
            | (LeftDivide, Value::Scalar(divisor), value) => {
                let reciprocal = self.divide_scalars(Formula::from_rational(1), divisor)?;
                self.scale_value(value, &reciprocal)
            }
            (ElementwiseDivide, Value::Matrix(lhs), Value::Matrix(rhs)) => {
                self.zip_entries(&lhs, &rhs, "divides the entries of", &Self::divide_scalars)
            }
            (ElementwiseDivide, Value::Scalar(dividend), Value::Matrix(matrix)) => self
                .map_entries(&matrix, &mut |this, entry| {
                    this.divide_scalars(dividend.clone(), entry)
                }),
            (Divide, Value::Matrix(lhs), Value::Matrix(rhs)) => self.divide_right(lhs, rhs),
            (LeftDivide, Value::Matrix(lhs), Value::Matrix(rhs)) => self.divide_left(lhs, rhs),
            (LeftDivide, Value::Matrix(lhs), rhs) => {
                let inverse = self.invert_matrix(&lhs)?;
                self.compute_binary_operation(MatrixMultiply, inverse, rhs)
            }
            (
                Caret | DoubleStar | ElementwisePower,
                Value::Scalar(base),
                Value::Scalar(exponent),
            ) => self.raise_scalar(base, &exponent).map(Value::Scalar),
            (Caret | DoubleStar, Value::Identity(base), Value::Scalar(exponent)) => {
                self.raise_scalar(base, &exponent).map(Value::Identity)
            }
            (Caret | DoubleStar, Value::Matrix(base), Value::Scalar(exponent)) => {
                self.raise_matrix(&base, &exponent)
            }
            (ElementwisePower, Value::Matrix(base), Value::Scalar(exponent)) => {
                self.map_entries(&base, &mut |this, entry| this.raise_scalar(entry, &exponent))
            }
            (Caret | DoubleStar | ElementwisePower, ..) => Err(FormulaError::Unsupported(
                "has a matrix in an exponent, or raises the entries of I",
            )),
            (Divide, Value::Scalar(factor), Value::Matrix(matrix))
                if matrix.language == Language::Mathematica =>
            {
                let inverse = self.invert_matrix(&matrix)?;
                self.scale_value(inverse, &factor)
            }
            (Divide, ..) => {
                Err(FormulaError::wrong_shape("divides by a matrix: for its inverse, write A^-1"))
            }
            _ => {
                Err(FormulaError::wrong_shape("does not show how large I is: write eye(3), or I_3"))
            }
        }
    }
}

/// Converts a 1 × 1 matrix to a scalar, if the other operand is a larger matrix.
fn unwrap_single_operand(left: Value, right: Value) -> (Value, Value) {
    match (&left, &right) {
        (Value::Matrix(lhs), Value::Matrix(rhs)) if lhs.size() != rhs.size() => {
            (left.unwrap_single_entry(), right.unwrap_single_entry())
        }
        _ => (left, right),
    }
}

/// Strips a term's leading minus and returns whether it had one, so that the steps show `A - 2*B`.
fn strip_minus(Node { text, kind }: Node<'_>) -> (bool, Node<'_>) {
    match kind {
        NodeKind::Negative(inner) => (true, *inner),
        NodeKind::LinearTerm(coefficient @ Number::Small(..0, _), symbol) => {
            (true, Node { text, kind: NodeKind::LinearTerm(coefficient.negate(), symbol) })
        }
        NodeKind::Chain(first, operations)
            if !matches!(
                operations[0].0,
                Operator::Caret | Operator::DoubleStar | Operator::ElementwisePower
            ) =>
        {
            let (is_subtracted, first) = strip_minus(*first);
            (is_subtracted, Node { text, kind: NodeKind::Chain(first.into(), operations) })
        }
        kind => (false, Node { text, kind }),
    }
}
