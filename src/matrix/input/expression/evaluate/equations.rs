//! Evaluation of a system's equations to pairs of scalars.

use super::evaluator::{Evaluator, with_span};
use super::unknown_vector::{UnknownVector, VectorSearch};
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::{ExpressionResult, Node, Statement};
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::input::table::Shape;
use crate::matrix::linalg::{MatrixData, arithmetic};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Rows, Symbol};
use crate::matrix::{MAX_ORDER, MatrixError};

/// The scalar equations of a system.
pub struct SystemSides<'a> {
    /// The text that each equation comes from.
    pub texts: Vec<&'a str>,
    /// A matrix with each equation's left and right side as a row.
    pub entries: ParsedInput,
}

impl<'a> Evaluator<'a, '_> {
    /// Evaluates `statements`, each with its text. Stops at a symbol that has to be a vector.
    pub fn evaluate_system(
        mut self,
        statements: Vec<(&'a str, Statement<'a>)>,
    ) -> ExpressionResult<'a, Result<SystemSides<'a>, UnknownVector>> {
        let mut texts = Vec::new();
        let mut rows: Rows = Vec::new();
        let mut term_count = 0;
        for (text, Statement { name, value, other_sides }) in statements {
            if let Some(name) = name {
                let operand = self.evaluate_node(value)?;
                self.define_variable(name, &operand);
                continue;
            }
            let new_rows =
                self.evaluate_equation(text, [value].into_iter().chain(other_sides).collect());
            if let VectorSearch::Found(vector) = std::mem::take(&mut self.vector_search) {
                return Ok(Err(vector));
            }
            for row in new_rows? {
                term_count += row.iter().map(Formula::weighted_term_count).sum::<usize>();
                rows.push(row);
            }
            self.matrix_arithmetic.ring().check_term_count(term_count).map_err(with_span(text))?;
            if rows.len() > MAX_ORDER {
                return Err(with_span(text)(MatrixError::order_limit_exceeded()));
            }
            texts.resize(rows.len(), text);
        }
        let sides = Value::Matrix(MatrixValue::new(MatrixData::Formulas(rows), Language::Matlab));
        let text = self.source.text;
        Ok(Ok(SystemSides {
            texts,
            entries: self.build_result(text, sides, Vec::new(), Shape::Any)?,
        }))
    }

    /// Equates each of `sides` with the last, entry by entry.
    fn evaluate_equation(
        &mut self,
        text: &'a str,
        mut sides: Vec<Node<'a>>,
    ) -> ExpressionResult<'a, Rows> {
        self.vector_search = VectorSearch::Active(Some(1));
        let last_value = self.evaluate_side(sides.pop().expect("an equation has two sides"))?;
        self.vector_search = VectorSearch::Active(match &last_value {
            Value::Matrix(matrix) if !matrix.is_flat => Some(matrix.size().1),
            Value::Identity(_) => None,
            _ => Some(1),
        });
        let mut rows = Vec::new();
        for side in sides {
            let value = self.evaluate_side(side)?;
            rows.extend(self.pair_entries(value, last_value.clone()).map_err(with_span(text))?);
        }
        Ok(rows)
    }

    fn evaluate_side(&mut self, side: Node<'a>) -> ExpressionResult<'a, Value> {
        if side.has_matrix() {
            Ok(self.evaluate_node(side)?.value)
        } else {
            self.evaluate_entry(side)
        }
    }

    /// Records that `symbol`, which a matrix of `width` columns multiplies, is a vector. Returns
    /// whether that is so, in which case evaluation must stop.
    pub(super) fn find_unknown_vector(&mut self, symbol: Symbol, width: usize) -> bool {
        let VectorSearch::Active(side_width) = self.vector_search else { return false };
        let is_vector = width > 1 && !symbol.has_subscript();
        if is_vector {
            let column_count =
                if symbol.letter().is_uppercase() { side_width.unwrap_or(width) } else { 1 };
            self.vector_search = VectorSearch::Found(UnknownVector {
                symbol,
                height: width,
                width: column_count.max(1),
            });
        }
        is_vector
    }

    /// Pairs the entries of `lhs` and `rhs`. A row equals a column, and 0 any zero matrix.
    fn pair_entries(&mut self, lhs: Value, rhs: Value) -> Result<Rows, FormulaError> {
        let size = match (lhs, rhs) {
            (Value::Scalar(lhs), Value::Scalar(rhs)) => return Ok(vec![vec![lhs, rhs]]),
            (Value::Matrix(matrix), other) => (matrix.size(), [Value::Matrix(matrix), other]),
            (other, Value::Matrix(matrix)) => (matrix.size(), [other, Value::Matrix(matrix)]),
            _ => {
                return Err(FormulaError::wrong_shape(
                    "does not show how large I is: write eye(3), or I_3",
                ));
            }
        };
        let ((height, width), values) = size;
        let exact_arithmetic = Arithmetic::new(None, self.options.monitor);
        let [lhs, rhs] = values.map(|value| {
            let data = match value {
                Value::Matrix(matrix) if matrix.size() == (height, width) || height.min(width) == 1 && matrix.size() == (width, height) => matrix.into_values(),
                Value::Scalar(formula) if (height, width) == (1, 1) => MatrixData::Formulas(vec![vec![formula]]),
                Value::Scalar(formula) if formula.is_zero() => MatrixData::zeros(height, width),
                Value::Identity(multiple) if height == width => {
                    arithmetic::scale(&MatrixData::identity(height), &multiple, &exact_arithmetic)?
                }
                other => {
                    let description = match other {
                        Value::Matrix(matrix) => format!("a {} matrix", matrix.format_size()),
                        _ => "a single value".into(),
                    };
                    return Err(FormulaError::wrong_shape(format!("equates a {height} × {width} matrix and {description}, but they must be of one size")));
                }
            };
            Ok(data.to_rows(&exact_arithmetic)?.concat())
        });
        Ok(lhs?.into_iter().zip(rhs?).map(|(lhs, rhs)| vec![lhs, rhs]).collect())
    }
}
