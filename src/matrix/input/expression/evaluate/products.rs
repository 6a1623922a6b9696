//! Chains of operators. A run of matrix products is multiplied in the cheaper direction, and an
//! inverse in it becomes a solve, so `inv(A'*A)*A'*b` never forms an inverse.

use super::evaluator::{Evaluator, MAX_STEP_ENTRY_COUNT, Operand, with_span};
use super::label::{Label, Precedence};
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::tree::{ExpressionResult, Node, NodeKind, Operator};
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::ring::formula::{Formula, FormulaError};

/// An operand of a chain.
struct Factor {
    operand: Operand,
    /// Whether the factor is the inverse of `operand`, which has not been computed yet.
    is_inverse: bool,
}

impl Factor {
    fn as_matrix(&self) -> Option<&MatrixValue> {
        if let Value::Matrix(matrix) = &self.operand.value { Some(matrix) } else { None }
    }
}

impl From<Operand> for Factor {
    fn from(operand: Operand) -> Self {
        Self { operand, is_inverse: false }
    }
}

/// Returns whether `value` is too large to appear in the steps, which follow the written order.
fn is_large_matrix(value: &Value) -> bool {
    matches!(value, Value::Matrix(matrix) if !matrix.is_list && matrix.size().0 * matrix.size().1 > MAX_STEP_ENTRY_COUNT)
}

/// Returns whether `operator` multiplies the run of `earlier` and `last` by `next` as matrices.
fn continues_product(earlier: &[Factor], last: &Factor, operator: Operator, next: &Factor) -> bool {
    let Some((last_matrix, next_matrix)) = last.as_matrix().zip(next.as_matrix()) else {
        return false;
    };
    let mut matrices =
        earlier.iter().filter_map(Factor::as_matrix).chain([last_matrix, next_matrix]);
    let is_product = match operator {
        Operator::MatrixMultiply => true,
        Operator::Multiply | Operator::ImplicitMultiply => {
            !matrices.any(|matrix| matrix.language.is_elementwise())
        }
        _ => false,
    };
    is_product
        && !last_matrix.is_list
        && is_large_matrix(&earlier.first().unwrap_or(last).operand.value)
}

impl<'a> Evaluator<'a, '_> {
    pub(super) fn evaluate_chain(
        &mut self,
        text: &'a str,
        first: Node<'a>,
        operations: Vec<(Operator, Node<'a>)>,
    ) -> ExpressionResult<'a, Operand> {
        // The product so far is that of `earlier_factors` and `last_factor`.
        let mut earlier_factors = Vec::new();
        let mut last_factor = self.evaluate_factor(first)?;
        let is_symbol = |(_, node): &(Operator, Node)| matches!(node.kind, NodeKind::Symbol(_));
        let last_index = operations.len() - 1;
        // Only the last factor of `k*A*x` can be a vector of unknowns.
        let may_end_with_vector = !operations[..last_index].iter().rev().take(1).any(is_symbol);
        for (index, (operator, node)) in operations.into_iter().enumerate() {
            if let (NodeKind::Symbol(symbol), Some(matrix)) = (&node.kind, last_factor.as_matrix())
                && index == last_index
                && may_end_with_vector
                && matches!(
                    operator,
                    Operator::ImplicitMultiply | Operator::Multiply | Operator::MatrixMultiply
                )
                && self.find_unknown_vector(*symbol, matrix.size().1)
            {
                return Err(with_span(node.text)(FormulaError::malformed(
                    "it is a vector of unknowns",
                )));
            }
            let next = self.evaluate_factor(node)?;
            self.operation_span = text;
            if continues_product(&earlier_factors, &last_factor, operator, &next) {
                earlier_factors.push(std::mem::replace(&mut last_factor, next));
                continue;
            }
            let left = self
                .multiply_factors(std::mem::take(&mut earlier_factors), last_factor)
                .map_err(with_span(text))?;
            let right = self.multiply_factors(Vec::new(), next).map_err(with_span(text))?;
            last_factor =
                self.apply_operator(operator, left, right).map_err(with_span(text))?.into();
        }
        self.multiply_factors(earlier_factors, last_factor).map_err(with_span(text))
    }

    /// Evaluates `node`, except for the inversion of a large matrix.
    fn evaluate_factor(&mut self, Node { text, kind }: Node<'a>) -> ExpressionResult<'a, Factor> {
        match kind {
            NodeKind::Call(call) => {
                let mut call = self.bind_call(text, *call)?;
                if call.function == Function::Inverse && is_large_matrix(&call.operands[0].value) {
                    return Ok(Factor { operand: call.operands.remove(0), is_inverse: true });
                }
                self.evaluate_call(text, call).map(Factor::from)
            }
            NodeKind::Chain(base, mut operations)
                if matches!(operations[..], [(Operator::Caret, _)]) =>
            {
                let base = self.evaluate_node(*base)?;
                let exponent = self.evaluate_node(operations.remove(0).1)?;
                if is_large_matrix(&base.value)
                    && matches!(&base.value, Value::Matrix(matrix) if !matrix.language.is_elementwise())
                    && matches!(&exponent.value, Value::Scalar(value) if *value == Formula::from_rational(-1))
                {
                    return Ok(Factor { operand: base, is_inverse: true });
                }
                self.operation_span = text;
                self.apply_operator(Operator::Caret, base, exponent)
                    .map(Factor::from)
                    .map_err(with_span(text))
            }
            kind => self.evaluate_node(Node { text, kind }).map(Factor::from),
        }
    }

    /// Multiplies `factors` and then `last`. They are all matrices, unless `last` is the only one.
    fn multiply_factors(
        &mut self,
        mut factors: Vec<Factor>,
        last: Factor,
    ) -> Result<Operand, FormulaError> {
        if factors.is_empty() && !last.is_inverse {
            return Ok(last.operand);
        }
        factors.push(last);
        let mut labels = Vec::new();
        let mut matrices = Vec::new();
        for factor in &factors {
            let label = self.resolve_label(&factor.operand);
            labels.push(if factor.is_inverse { Label::from_call("inv", label) } else { label });
            matrices.extend(factor.as_matrix().map(|matrix| (matrix.clone(), factor.is_inverse)));
        }
        let (last, _) = &matrices[matrices.len() - 1];
        // A narrow matrix on the right keeps every partial product narrow.
        let is_from_right = last.is_list || last.size().1 <= matrices[0].0.size().0;
        if is_from_right {
            matrices.reverse();
        }
        let mut product = None;
        for (matrix, is_inverse) in matrices {
            product = Some(match (product, is_inverse) {
                (None, false) => Value::Matrix(matrix),
                (None, true) => self.invert_matrix(&matrix)?,
                (Some(Value::Matrix(rhs)), true) if is_from_right => {
                    self.divide_left(matrix, rhs)?
                }
                (Some(Value::Matrix(rhs)), false) if is_from_right => {
                    self.multiply_matrices(matrix, rhs)?
                }
                (Some(Value::Matrix(lhs)), true) => self.divide_right(lhs, matrix)?,
                (Some(Value::Matrix(lhs)), false) => self.multiply_matrices(lhs, matrix)?,
                (Some(_), _) => unreachable!("only a product of two lists is not a matrix"),
            });
        }
        let join_labels =
            |lhs: Label, rhs| lhs.join_with_operator(["*", " \\cdot "], rhs, Precedence::Product);
        let (value, label) =
            product.zip(labels.into_iter().reduce(join_labels)).expect("a chain has a factor");
        Ok(self.record_result(value, label))
    }
}
