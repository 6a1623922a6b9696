//! The operations that follow from row reduction: the rank, the reduced form, the null space and a
//! system's solutions.

use crate::matrix::MatrixError;
use crate::matrix::linalg::MatrixData;
use crate::matrix::operand::Operand;
use crate::matrix::report::{Answer, ClauseKind, Value};
use crate::matrix::subspaces::describe::{Describe, describe_solution_count};
use crate::matrix::subspaces::{Cases, Reducer, Rref, Solutions};
use std::rc::Rc;

pub fn compute_rank(operand: &Operand) -> Result<Cases<usize>, MatrixError> {
    Reducer(operand).compute_rank()
}

pub fn evaluate_rank(operand: &Operand) -> Result<Answer, MatrixError> {
    Ok(Answer::from_cases(compute_rank(operand)?, operand, |&rank| {
        Answer::from_result(Value::Count(rank))
    }))
}

pub fn compute_rref(operand: &Operand) -> Result<Cases<Rref>, MatrixError> {
    Reducer(operand).compute_rref()
}

pub fn evaluate_rref(operand: &Operand) -> Result<Answer, MatrixError> {
    Ok(Answer::from_cases(compute_rref(operand)?, operand, |rref| {
        Answer::from_result(Value::Matrix(rref.matrix.clone()))
            .with_property("pivots", Vec::from_iter(rref.pivots().iter().map(|index| index + 1)))
    }))
}

pub fn compute_null_space(operand: &Operand) -> Result<Cases<MatrixData>, MatrixError> {
    Reducer(operand).compute_null_space()
}

pub fn evaluate_null_space(operand: &Operand) -> Result<Answer, MatrixError> {
    let cases = compute_null_space(operand)?;
    // An empty basis prints nothing, so its exceptions would have nothing to refer to.
    let has_exceptions = cases.has_exceptions();
    let answer = Answer::from_cases(cases, operand, |basis| {
        let answer = Answer::from_result(Value::Vectors(basis.clone()));
        if basis.size().0 == 0 {
            let kind = if has_exceptions { ClauseKind::Qualification } else { ClauseKind::Remark };
            answer.with_clauses(kind, |_, format| {
                Ok(vec![MatrixData::zeros(0, 0).describe_result(format)])
            })
        } else {
            answer
        }
    });
    Ok(answer.with_title(format!("A basis of the null space{}", operand.format_modulus_suffix())))
}

pub fn compute_solutions(operand: &Operand) -> Result<Cases<Solutions>, MatrixError> {
    Reducer(operand).solve_system()
}

pub fn evaluate_solutions(operand: &Operand) -> Result<Answer, MatrixError> {
    Ok(Answer::from_cases(compute_solutions(operand)?, operand, |solutions| {
        let solutions = Rc::new(solutions.clone());
        let quantity = match (solutions.particular(), solutions.basis()) {
            (None, _) => "none",
            (_, []) => "one",
            _ => "many",
        };
        let answer = Answer::from_result(Value::Solutions(solutions.clone()))
            .with_property("solutions", quantity)
            .with_field("basis", Value::Vectors(MatrixData::from_rows(solutions.basis().to_vec())))
            .with_property("unknowns", solutions.unknowns());
        if solutions.basis().is_empty() {
            return answer;
        }
        answer.with_remarks(move |operand, format| {
            Ok(vec![describe_solution_count(&solutions, operand.options.modulus.is_some(), format)])
        })
    }))
}
