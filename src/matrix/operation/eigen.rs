//! The characteristic polynomial, eigenvalues and eigenvectors.

use crate::matrix::MatrixError;
use crate::matrix::analysis::AnalysisSubject;
use crate::matrix::linalg::square;
use crate::matrix::operand::Operand;
use crate::matrix::report::{Answer, ClauseKind, NamedValue, Value};
use crate::matrix::ring::formula::{Formula, OutputFormat, Precision, Symbol};
use crate::matrix::steps::DerivationWriter;
use crate::matrix::subspaces::Eigen;
use crate::matrix::subspaces::describe::{
    describe_complex_diagonalisation, describe_conditions, describe_unsolved_eigenvalues,
    explain_not_diagonalisable,
};
use std::rc::Rc;

/// The JSON key, the label and the title of each matrix of a diagonalisation.
const DIAGONALISATION_NAMES: [[&str; 3]; 2] =
    [["p", "P", "The matrix is diagonalisable, with AP = PD. P is"], ["d", "D", "D is"]];

/// Computes det(λI − A), and returns it with the symbol that serves as λ.
pub fn compute_characteristic_polynomial(
    operand: &Operand,
) -> Result<(Formula, Symbol), MatrixError> {
    let unknown = operand.context.choose_eigenvalue_symbol();
    let arithmetic = &operand.create_arithmetic();
    Ok((
        square::compute_characteristic_polynomial(&operand.input.values, unknown, arithmetic)?,
        unknown,
    ))
}

pub fn evaluate_characteristic_polynomial(operand: &Operand) -> Result<Answer, MatrixError> {
    let (polynomial, unknown) = compute_characteristic_polynomial(operand)?;
    let polynomial = Rc::new(polynomial);
    Ok(Answer::from_result(Value::Scalar(polynomial.clone()))
        .with_property("unknown", unknown.to_string())
        .with_factors(polynomial, AnalysisSubject::Characteristic(unknown)))
}

/// Computes the eigenspaces. `precision` applies to roots that must be rounded.
pub fn compute_eigen(operand: &Operand, precision: Precision) -> Result<Eigen, MatrixError> {
    Eigen::from_matrix(operand, precision)
}

pub fn evaluate_eigen(operand: &Operand) -> Result<Answer, MatrixError> {
    let eigen = Rc::new(compute_eigen(operand, operand.precision())?);
    let mut answer = Answer::from_result(Value::Eigenspaces(eigen.clone()))
        .with_property("diagonalisable", eigen.is_diagonalisable());
    if let Some(matrices) = eigen.diagonalisation() {
        for ([key, label, title], rows) in DIAGONALISATION_NAMES.into_iter().zip(matrices) {
            let (label, title) = (Some(label), Some(title.into()));
            let value = Value::AlgebraicMatrix(rows);
            answer = answer.with_value(NamedValue { key, label, title, value });
        }
    } else {
        let eigen = eigen.clone();
        let explain = move |format: OutputFormat| explain_not_diagonalisable(&eigen, format);
        answer = answer.with_value(NamedValue::new("reason", Value::Statement(Box::new(explain))));
    }
    if !eigen.unsolved().is_empty() {
        answer = answer
            .with_property("unknown", eigen.unknown.to_string())
            .with_formula_list("unsolved", eigen.unsolved());
    }
    let complex_remark = describe_complex_diagonalisation(&eigen);
    let nonzero = eigen.nonzero().to_vec();
    Ok(answer
        .with_conditions(&nonzero, operand)
        .with_clauses(ClauseKind::Qualification, move |_, format| {
            Ok(describe_unsolved_eigenvalues(&eigen, format))
        })
        .with_remarks(move |_, _| Ok(Vec::from_iter(complex_remark.clone())))
        .with_clauses(ClauseKind::Qualification, move |_, format| {
            Ok(Vec::from_iter(describe_conditions(&nonzero, format)))
        }))
}

pub fn derive_eigen(writer: &mut DerivationWriter, operand: &Operand) -> Result<(), MatrixError> {
    writer.derive_eigen(&compute_eigen(operand, Precision::Default)?)
}
