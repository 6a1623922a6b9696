//! The operations that follow from cofactors: minors, the adjugate, the inverse and Cramer's rule.

use crate::matrix::analysis::{Analysis, AnalysisSubject};
use crate::matrix::linalg::{MatrixData, square};
use crate::matrix::operand::Operand;
use crate::matrix::report::{Answer, ClauseKind, Value};
use crate::matrix::ring::formula::{Formula, Precision, Rows};
use crate::matrix::steps::DerivationWriter;
use crate::matrix::{MatrixError, MatrixErrorKind};
use std::rc::Rc;

/// A matrix of quotients, and the determinant that is their common divisor.
type Quotients = (MatrixData, Formula);

pub fn compute_adjugate(operand: &Operand) -> Result<MatrixData, MatrixError> {
    Ok(square::compute_adjugate(&operand.input.values, &operand.create_arithmetic())?)
}

pub fn evaluate_adjugate(operand: &Operand) -> Result<Answer, MatrixError> {
    Ok(Answer::from_result(Value::Matrix(compute_adjugate(operand)?)))
}

pub fn evaluate_cofactors(operand: &Operand) -> Result<Answer, MatrixError> {
    Ok(Answer::from_result(Value::Matrix(compute_adjugate(operand)?.transpose())))
}

pub fn evaluate_minors(operand: &Operand) -> Result<Answer, MatrixError> {
    let cofactors = compute_adjugate(operand)?.transpose();
    let minors = square::apply_cofactor_signs(cofactors, &operand.create_arithmetic())?;
    Ok(Answer::from_result(Value::Matrix(minors)))
}

pub fn compute_inverse(operand: &Operand) -> Result<Quotients, MatrixError> {
    square::compute_inverse(&operand.input.values, &operand.create_arithmetic())
}

pub fn evaluate_inverse(operand: &Operand) -> Result<Answer, MatrixError> {
    let (inverse, determinant) = compute_inverse(operand)?;
    // Every factor of the determinant is in some denominator of the inverse.
    Ok(build_quotient_answer(Value::Matrix(inverse), determinant, ClauseKind::Remark))
}

pub fn derive_inverse(writer: &mut DerivationWriter, operand: &Operand) -> Result<(), MatrixError> {
    writer.derive_inverse(to_rows_unless_singular(compute_inverse(operand))?)
}

fn compute_cramer_solution(operand: &Operand) -> Result<Quotients, MatrixError> {
    if operand.input.row_count() > 0 {
        operand.input.require_system()?;
    }
    square::solve_by_cramer(&operand.input.values, &operand.create_arithmetic())
}

pub fn evaluate_cramer(operand: &Operand) -> Result<Answer, MatrixError> {
    let (solution, determinant) = compute_cramer_solution(operand)?;
    let kind = ClauseKind::Assumption(vec![determinant.clone()]);
    Ok(build_quotient_answer(Value::Column(solution), determinant, kind))
}

pub fn derive_cramer(writer: &mut DerivationWriter, operand: &Operand) -> Result<(), MatrixError> {
    writer.derive_cramer(to_rows_unless_singular(compute_cramer_solution(operand))?)
}

/// Builds the answer for `quotients`, with the condition under which `determinant` divides.
fn build_quotient_answer(quotients: Value, determinant: Formula, kind: ClauseKind) -> Answer {
    let determinant = Rc::new(determinant);
    let answer = Answer::from_result(quotients)
        .with_field("determinant", Value::Scalar(determinant.clone()));
    if !determinant.can_be_zero() {
        return answer;
    }
    answer.with_clauses(kind, move |operand, format| {
        let analysis = Analysis::new(
            &determinant,
            AnalysisSubject::Determinant(None),
            &operand.context,
            Precision::Default,
            operand.options.monitor,
        )?;
        let factors = analysis.format_factored(format);
        let condition = match &operand.options.modulus {
            Some(modulus) => format!("has an inverse modulo {modulus}"),
            None => "is not 0".into(),
        };
        Ok(vec![format!("this holds where the determinant, {factors}, {condition}")])
    })
}

fn to_rows_unless_singular(
    quotients: Result<Quotients, MatrixError>,
) -> Result<Option<Rows>, MatrixError> {
    match quotients {
        Err(error) if error.kind() == MatrixErrorKind::Singular => Ok(None),
        quotients => Ok(Some(quotients?.0.into_rows())),
    }
}
