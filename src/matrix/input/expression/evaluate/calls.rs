//! Evaluation of function calls, such as the determinant and the transpose.

use super::evaluator::{Evaluator, Operand, with_span};
use super::label::Label;
use super::signatures::BoundCall;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::{ExpressionResult, Operator};
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::linalg::arithmetic::compute_trace;
use crate::matrix::linalg::echelon::row_reduce;
use crate::matrix::linalg::{EchelonRequest, MatrixData, ReducedEchelon, square};
use crate::matrix::ring::formula::{Formula, FormulaError};

impl<'a> Evaluator<'a, '_> {
    pub(super) fn evaluate_call(
        &mut self,
        text: &'a str,
        BoundCall { function, operands, keywords }: BoundCall<'a>,
    ) -> ExpressionResult<'a, Operand> {
        match function {
            Function::Construct(constructor) => {
                self.evaluate_constructor(text, constructor, operands, &keywords)
            }
            _ => self.apply_function(function, operands).map_err(with_span(text)),
        }
    }

    /// Applies `function` to one or two `operands`, which match one of its signatures.
    fn apply_function(
        &mut self,
        function: Function,
        mut operands: Vec<Operand>,
    ) -> Result<Operand, FormulaError> {
        if operands.len() == 2 {
            let right = operands.remove(1);
            let left = operands.remove(0);
            return match (function, &left.value, &right.value) {
                (Function::Ratio, Value::Scalar(_), Value::Scalar(_)) => {
                    self.apply_operator(Operator::Divide, left, right)
                }
                (Function::Product, Value::Matrix(_), Value::Matrix(_)) => {
                    self.apply_operator(Operator::MatrixMultiply, left, right)
                }
                (Function::Solve, Value::Matrix(_), Value::Matrix(_)) => {
                    self.apply_operator(Operator::LeftDivide, left, right)
                }
                (Function::Power, Value::Matrix(base), Value::Scalar(exponent)) => {
                    let label =
                        self.resolve_label(&left).raise_to(self.resolve_label(&right), false);
                    let value = self.raise_matrix(base, exponent)?;
                    Ok(self.record_result(value, label))
                }
                _ => Err(FormulaError::wrong_shape(
                    "has a matrix argument where a scalar is expected, or the reverse",
                )),
            };
        }
        let mut operand = operands.remove(0);
        if let Function::Scalar(_) = function {
            operand.value = operand.value.unwrap_single_entry();
        }
        match (function, &operand.value) {
            (Function::PassThrough, _) => Ok(operand),
            (Function::Scalar(function), Value::Scalar(argument)) => {
                Ok(Value::Scalar(self.apply_scalar_function(function, argument)?).into())
            }
            (Function::Conjugate, Value::Scalar(formula)) => {
                Ok(Value::Scalar(self.conjugate_scalar(formula)?).into())
            }
            (Function::Scalar(_), _) => Err(FormulaError::Unsupported(
                "takes a root, a sine, a cosine or an exponential of a matrix",
            )),
            (Function::Adjoint, _) => Err(FormulaError::ambiguous(
                "write adj(A) for the adjugate, or A' for the conjugate transpose",
            )),
            (_, Value::Identity(_)) => {
                Err(FormulaError::wrong_shape("does not show how large I is: write eye(3), or I_3"))
            }
            (_, Value::Scalar(_)) => Err(matrix_required_error(function)),
            (_, Value::Matrix(matrix)) => {
                let argument = self.resolve_label(&operand);
                let label = match function {
                    Function::ConjugateTranspose if matrix.values.is_complex() => {
                        argument.raise_to(Label::from_name("H"), false)
                    }
                    Function::Transpose | Function::ConjugateTranspose => {
                        argument.raise_to(Label::from_name("T"), false)
                    }
                    _ => Label::from_call(function.name(), argument),
                };
                let Value::Matrix(matrix) = operand.value else {
                    unreachable!("the operand was matched as a matrix")
                };
                let value = self.apply_matrix_function(function, matrix)?;
                Ok(self.record_result(value, label))
            }
        }
    }

    fn apply_matrix_function(
        &mut self,
        function: Function,
        matrix: MatrixValue,
    ) -> Result<Value, FormulaError> {
        match function {
            Function::Determinant => self.compute_determinant(&matrix).map(Value::Scalar),
            Function::Inverse => self.invert_matrix(&matrix),
            Function::Adjugate => {
                let values = self.normalize_square(&matrix, "takes the adjugate of")?;
                Ok(matrix.with_values(square::compute_adjugate(&values, &self.matrix_arithmetic)?))
            }
            Function::Trace => {
                let values = self.normalize_square(&matrix, "takes the trace of")?;
                compute_trace(&values, &self.matrix_arithmetic).map(Value::Scalar)
            }
            Function::Rank => {
                let echelon = self.row_reduce(&matrix, EchelonRequest::Rank)?;
                Ok(Value::Scalar(Formula::from_rational(echelon.pivots.len())))
            }
            Function::Rref => Ok(matrix
                .with_values(self.row_reduce(&matrix, EchelonRequest::Entries)?.into_matrix())),
            // Only R transposes a one-dimensional array to a row.
            Function::Transpose if matrix.is_list && matrix.language != Language::R => {
                Ok(Value::Matrix(matrix))
            }
            Function::Transpose if matrix.is_list => {
                Ok(Value::Matrix(MatrixValue { is_list: false, ..matrix }))
            }
            Function::Transpose => Ok(Value::Matrix(matrix.transpose())),
            Function::ConjugateTranspose => {
                match self.apply_matrix_function(Function::Conjugate, matrix)? {
                    Value::Matrix(matrix) => Ok(Value::Matrix(matrix.transpose())),
                    other => Ok(other),
                }
            }
            Function::Conjugate if matches!(*matrix.values, MatrixData::Numbers(_)) => {
                Ok(Value::Matrix(matrix))
            }
            Function::Conjugate => {
                self.map_entries(&matrix, &mut |this, entry| this.conjugate_scalar(&entry))
            }
            _ => Err(FormulaError::malformed("the function does not take a single matrix")),
        }
    }

    pub(super) fn compute_determinant(
        &mut self,
        matrix: &MatrixValue,
    ) -> Result<Formula, FormulaError> {
        let values = self.normalize_square(matrix, "takes the determinant of")?;
        square::compute_determinant(&values, &self.matrix_arithmetic)
    }

    fn row_reduce(
        &mut self,
        matrix: &MatrixValue,
        request: EchelonRequest,
    ) -> Result<ReducedEchelon, FormulaError> {
        let echelon =
            row_reduce(&*self.normalize_values(matrix)?, request, &self.matrix_arithmetic)?;
        if echelon.divisor.primitive_numerator().can_be_zero() {
            return Err(FormulaError::unsupported(
                "has a value that depends on its symbols: the operations rank and rref list each case",
            ));
        }
        Ok(echelon)
    }

    fn conjugate_scalar(&mut self, formula: &Formula) -> Result<Formula, FormulaError> {
        if formula.degree() > 0 {
            if matches!(self.diagnostics.language, Language::SymPy | Language::Sage) {
                return Err(FormulaError::Unsupported("conjugates a symbol that may be complex"));
            }
            self.add_note("took the symbols to be real, so conjugating leaves them as they are");
        }
        self.scalar_arithmetic.conjugate(formula)
    }
}

pub fn matrix_required_error(function: Function) -> FormulaError {
    let name = if function == Function::ConjugateTranspose { "transpose" } else { function.name() };
    FormulaError::wrong_shape(format!(
        "applies {name} to a single value, but that needs a matrix. A name must first be given one, as in A = [1 2; 3 4]"
    ))
}
