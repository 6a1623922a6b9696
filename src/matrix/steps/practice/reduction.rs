//! Practice in reducing a matrix to reduced row echelon form.

use super::parser::OperationParser;
use super::worksheet::{Feedback, Worksheet, check_step_limits};
use crate::matrix::MatrixError;
use crate::matrix::linalg::check_reducible;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, OutputFormat};
use crate::matrix::steps::derivation::{Derivation, DerivationPart};
use crate::matrix::steps::echelon::{self, OperationGroup};
use crate::matrix::steps::exercise::Exercise;
use crate::matrix::steps::row_chain::RowChain;
use crate::matrix::steps::row_operation::RowOperation;
use crate::matrix::steps::sentence::start_sentence;
use crate::text::Capabilities;
use crate::text::format::quote_value;

/// A matrix that a student is reducing step by step.
pub struct ReductionSheet {
    exercise: Exercise,
    chain: RowChain,
}

impl ReductionSheet {
    pub fn new(exercise: Exercise, monitor: &dyn ProgressMonitor) -> Result<Self, MatrixError> {
        let context = &exercise.matrix.context;
        check_reducible(!context.symbols.is_empty(), &context.create_arithmetic(monitor))?;
        let chain =
            RowChain::new(exercise.matrix.rows().to_vec(), exercise.entries.columns_after_bar);
        Ok(Self { exercise, chain })
    }

    fn plan_next_step(
        &self,
        arithmetic: &Arithmetic,
    ) -> Result<Option<OperationGroup>, FormulaError> {
        let grid = self.chain.current_grid();
        let width = self.chain.width();
        match echelon::plan_forward_step(grid, width, arithmetic)? {
            None => echelon::plan_backward_step(grid, width, arithmetic),
            next => Ok(next),
        }
    }

    fn build_derivation(&self, chain: RowChain) -> Derivation {
        Derivation::from_parts(vec![DerivationPart::Rows(None, chain)], self.exercise.input_style)
    }
}

/// Converts `operation` to a row swap or a row combination. Fails unless it preserves the
/// solutions.
fn to_row_operation(
    operation: RowOperation,
    arithmetic: &Arithmetic,
) -> Result<RowOperation, MatrixError> {
    match operation {
        RowOperation::Swap(row, _) if row.is_row => Ok(operation),
        RowOperation::ExtractFactor(row, factor) if row.is_row => Ok(RowOperation::scale_row(
            row.index,
            arithmetic.divide(&Formula::from_rational(1), &factor)?,
        )),
        RowOperation::Combine { row_or_col, ref own_coefficient, .. } if row_or_col.is_row => {
            if own_coefficient.degree() == 0 {
                row_or_col.compute_inverse_factor(own_coefficient, arithmetic)?;
            }
            Ok(operation)
        }
        _ => Err(MatrixError::unsupported(
            "only row operations keep the reduced form: swap two rows, scale one, or add a multiple of another",
        )),
    }
}

impl Worksheet for ReductionSheet {
    fn step_count(&self) -> usize {
        self.chain.lines.len() - 1
    }

    fn apply_operation(
        &mut self,
        text: &str,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, MatrixError> {
        let arithmetic = &self.exercise.matrix.context.create_arithmetic(monitor);
        let parser = OperationParser {
            grid: self.chain.current_grid(),
            initial_grid: &self.chain.lines[0].grid,
            arithmetic,
            symbols: self.exercise.matrix.context.symbols.clone(),
            allows_symbolic_division: true,
        };
        let Some(operation) = parser.parse_operation(text)? else { return Ok(false) };
        self.chain.push_operations(
            None,
            vec![to_row_operation(operation, arithmetic)?],
            arithmetic,
        )?;
        if let Err(error) =
            check_step_limits(self.step_count() - 1, self.chain.current_grid().iter().flatten())
        {
            self.undo_step();
            return Err(error);
        }
        Ok(true)
    }

    fn check_answer(
        &self,
        line: &str,
        _: Capabilities,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Feedback, MatrixError> {
        if !line.eq_ignore_ascii_case("done") {
            return Err(MatrixError::unreadable(format!(
                "{} is not a row operation: type one like R2 = R2 - 2R1, or help",
                quote_value(line)
            )));
        }
        if self.is_done(monitor) {
            Ok(Feedback::Correct)
        } else {
            Ok(Feedback::Incorrect("The matrix is not reduced: go on, or type hint".into()))
        }
    }

    fn is_done(&self, monitor: &dyn ProgressMonitor) -> bool {
        matches!(
            self.plan_next_step(&self.exercise.matrix.context.create_arithmetic(monitor)),
            Ok(None)
        )
    }

    fn undo_step(&mut self) -> bool {
        self.step_count() > 0 && self.chain.lines.pop().is_some()
    }

    fn suggest_hint(
        &self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(String, Option<String>), MatrixError> {
        let arithmetic = &self.exercise.matrix.context.create_arithmetic(monitor);
        let format = OutputFormat::ASCII.with_decimals(self.exercise.input_style.has_decimals);
        Ok(match self.plan_next_step(arithmetic)? {
            Some(OperationGroup { goal, operations }) => {
                (goal, Some(operations[0].to_input_text(format)))
            }
            None => ("The matrix is reduced already, so say so".into(), Some("done".into())),
        })
    }

    fn get_last_lines(&self, line_count: usize) -> Derivation {
        let mut chain = self.chain.clone();
        chain.lines.drain(..chain.lines.len().saturating_sub(line_count));
        self.build_derivation(chain)
    }

    fn complete_derivation(
        &self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Derivation, MatrixError> {
        let mut chain = self.chain.clone();
        chain.reduce_fully(
            chain.width(),
            &self.exercise.matrix.context.create_arithmetic(monitor),
        )?;
        let mut derivation = self.build_derivation(chain);
        derivation.push_sentence(start_sentence("This is the reduced row echelon form"));
        Ok(derivation)
    }
}
