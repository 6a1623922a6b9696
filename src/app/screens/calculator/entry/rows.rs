//! Matrix entry one row at a time.

use super::MatrixEntryScreen;
use super::rejection::{EntryError, EntryResult};
use super::task_state::SOLVE_TASK;
use crate::app::Context;
use crate::app::screen::Transition;
use crate::app::screens::calculator::error::CalculatorError;
use crate::app::screens::calculator::mode::{CalculatorMode, get_symbols_hint};
use crate::app::screens::calculator::problem::MatrixProblem;
use crate::app::screens::calculator::row_parser::parse_row;
use crate::app::screens::calculator::task::Task;
use crate::engine::Output;
use crate::matrix::MatrixError;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::read;
use crate::matrix::input::read::InputCell;
use crate::text::UserError;

impl MatrixEntryScreen {
    pub(super) fn evaluate_rows(
        &mut self,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        self.evaluate_problem(
            MatrixProblem::new(self.parse_rows(context)?, self.mode.clone()),
            context,
            output,
        )
    }

    fn parse_rows(&self, context: &Context) -> Result<ParsedInput, MatrixError> {
        read::parse_cells(
            &self.rows,
            self.mode.read_options(get_symbols_hint(context), &*context.create_monitor()),
            &context.variables,
        )
    }

    pub(super) fn add_row(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        let row_number = self.rows.len() + 1;
        let augmented_row =
            read::strip_bars(line).filter(|(_, right_column_count)| *right_column_count == 1);
        let line = augmented_row.as_ref().map_or(line, |(row, _)| row.trim());
        let row = parse_row(line, self.rows.len(), self.read_options(context), &context.variables)?;
        let column_count = self.rows.first().unwrap_or(&row).len();
        if column_count < 2 {
            return Err(CalculatorError::SingleNumberRow.into());
        } else if row.len() != column_count {
            let unit = if self.mode.has_symbols { "cell" } else { "number" };
            return Err(CalculatorError::WrongRowLength {
                row_number,
                actual_count: row.len(),
                expected_count: column_count,
                unit,
            }
            .into());
        }
        let has_formulas = row.iter().any(|cell| matches!(cell, InputCell::Formula(_)));
        if augmented_row.is_some() {
            self.task_state.pending_task.get_or_insert(SOLVE_TASK);
        }
        self.task_state.equations.clear();
        self.rows.push(row);
        let result = if row_number == column_count
            && self.task_state.pending_task.is_none_or(Task::is_default)
        {
            self.evaluate_rows(context, output)
        } else if has_formulas || self.mode.modulus.is_some() {
            self.validate_rows(&self.mode, context)
                .map(|()| Transition::Stay)
                .map_err(EntryError::from)
        } else {
            Ok(Transition::Stay)
        };
        // After an error or a cancellation, only this row has to be entered again.
        if result.is_err() {
            self.rows.pop();
        }
        result
    }

    /// Checks that the rows entered so far are valid in `mode`.
    pub(super) fn validate_rows(
        &self,
        mode: &CalculatorMode,
        context: &Context,
    ) -> Result<(), UserError> {
        self.parse_rows(context)?.to_formulas(mode.modulus.clone(), &*context.create_monitor())?;
        Ok(())
    }
}
