//! The determinant and the value of an expression. Either may be one side of an equation.

use crate::matrix::Exact;
use crate::matrix::MatrixError;
use crate::matrix::analysis::AnalysisSubject;
use crate::matrix::linalg::{MatrixData, singular, square};
use crate::matrix::operand::Operand;
use crate::matrix::report::{Answer, NamedValue, Value};
use std::rc::Rc;

pub fn evaluate_determinant(operand: &Operand) -> Result<Answer, MatrixError> {
    let values = &operand.input.values;
    let determinant = Rc::new(square::compute_determinant(values, &operand.create_arithmetic())?);
    let MatrixData::Numbers(matrix) = values else {
        return Ok(start_determinant_answer(Value::Scalar(determinant.clone()))
            .with_factors(determinant.clone(), AnalysisSubject::for_determinant(&operand.context))
            .with_rounded_field()
            .with_equation(determinant));
    };
    let (value, reason) =
        match determinant.as_rational().filter(|_| operand.options.modulus.is_none()) {
            Some(number) => {
                let reason =
                    number.is_zero().then(|| singular::explain_singularity(matrix)).flatten();
                (Value::Rational(Exact(number.clone())), reason)
            }
            None => (Value::Scalar(determinant.clone()), None),
        };
    let answer = start_determinant_answer(value)
        .with_leading_field()
        .with_rounded_field()
        .with_equation(determinant);
    let Some(reason) = reason else { return Ok(answer) };
    Ok(answer
        .with_property("reason", reason.clone())
        .with_remarks(move |_, _| Ok(vec![format!("the matrix is singular: {reason}")])))
}

fn start_determinant_answer(value: Value) -> Answer {
    Answer::default().with_value(NamedValue::new("determinant", value))
}

pub fn evaluate_expression(operand: &Operand) -> Result<Answer, MatrixError> {
    let matrix = operand.input.values.reduce(&operand.create_arithmetic())?;
    if operand.input.is_scalar {
        let value = Rc::new(matrix.get_entry(0, 0));
        return Ok(Answer::from_result(Value::Scalar(value.clone())).with_equation(value));
    }
    let (row_count, column_count) = matrix.size();
    let title = format!("Matrix{}, {row_count} × {column_count}", operand.format_modulus_suffix());
    Ok(Answer::from_result(Value::Matrix(matrix)).with_title(title))
}
