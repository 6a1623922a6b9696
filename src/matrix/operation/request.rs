//! An operation with its operand.

use super::agreement::select_agreed_meaning;
use super::row::DerivationKind;
use super::table::Operation;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::operand::{Operand, RequestOptions};
use crate::matrix::report::Report;
use crate::matrix::steps::{Derivation, DerivationRequest, Exercise};
use crate::matrix::{MatrixError, MatrixErrorKind};

/// A request to apply an operation to a parsed matrix.
pub struct Request<'a> {
    operation: Operation,
    pub operand: Operand<'a>,
}

impl<'a> Request<'a> {
    /// Fails if `input` has several meanings, and their results differ.
    pub fn new(
        operation: Operation,
        input: &'a ParsedInput,
        options: RequestOptions<'a>,
    ) -> Result<Self, MatrixError> {
        let input = select_agreed_meaning(operation, input, &options)?;
        operation.check_shape(input)?;
        Ok(Self { operation, operand: Operand::new(input, options)? })
    }

    pub fn evaluate(&self) -> Result<Report<'_>, MatrixError> {
        let row = self.operation.row();
        Ok(Report {
            title: row.title,
            operand: &self.operand,
            answer: (row.evaluate)(&self.operand)?,
        })
    }

    /// Returns the steps, and the result of [`Self::evaluate`]. That is an error only for a
    /// singular matrix, whose steps demonstrate it.
    pub fn derive(
        &self,
        steps: DerivationRequest,
    ) -> Result<(Derivation, Result<Report<'_>, MatrixError>), MatrixError> {
        let operand = &self.operand;
        let write_steps = match self.operation.row().derivation {
            DerivationKind::Expression => {
                return Ok((Derivation::from_expression(operand.input), Ok(self.evaluate()?)));
            }
            DerivationKind::Exercise(write_steps) => write_steps,
        };
        let monitor = operand.options.monitor;
        let exercise = Exercise::new(operand.input, operand.modulus(), monitor)?;
        let report = match self.evaluate() {
            Err(error) if error.kind() != MatrixErrorKind::Singular => return Err(error),
            report => report,
        };
        let derivation =
            Derivation::new(&exercise, steps, monitor, &|writer| write_steps(writer, operand))?;
        Ok((derivation, report))
    }
}
