//! Errors from the calculator's prompts.

use crate::text::format::pluralize;
use crate::text::{ErrorKind, Role, SpanKind, Text, UserError, render_math_message};

/// Why a calculator prompt rejected a line.
#[derive(Debug, thiserror::Error)]
pub enum CalculatorError {
    #[error("type {operation} alone to use what you have typed, or undo that first")]
    ArgumentAfterRows { operation: &'static str },
    #[error(
        "one number is not a row: type all of the first row, such as 1, 2, 3. It fixes the size"
    )]
    SingleNumberRow,
    #[error(
        "row {row_number} has {}, but needs {expected_count}: type it again",
        pluralize(*.actual_count, .unit)
    )]
    WrongRowLength {
        row_number: usize,
        actual_count: usize,
        expected_count: usize,
        unit: &'static str,
    },
    #[error("that is not an equation: type one, such as x + y = 3, or type done")]
    NotAnEquation,
    #[error("type a meaning's number, from 1 to {meaning_count}, or 0 to go back")]
    InvalidMeaning { meaning_count: usize },
    #[error("there is no row to take back")]
    NoRowToUndo,
    #[error("this server opens no files: paste the matrix instead")]
    FilesDisabled,
    #[error("load needs a file name, as in load matrix.csv")]
    MissingFileName,
    #[error("type orient rows, or orient columns")]
    InvalidOrientation,
    #[error("give a whole number from 2 up, as in mod 26, or type mod off")]
    InvalidModulus,
    #[error(
        "give a row and a column from 1 to {order}, and then the new entry, as in 1 {order} -5"
    )]
    InvalidPosition { order: usize },
    #[error("type myself to work out the determinant, or rref myself to reduce the matrix")]
    NoWorksheetForOperation,
    #[error("there is no step to take back")]
    NoStepToUndo,
}

impl ErrorKind for CalculatorError {
    fn render_message(&self) -> Text {
        render_math_message(&self.to_string())
    }
}

/// The file at `path` does not contain a valid matrix.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {error}")]
pub struct MatrixFileError {
    pub path: String,
    pub error: UserError,
}

impl ErrorKind for MatrixFileError {
    fn render_message(&self) -> Text {
        let mut text = Text::new();
        text.push_span(Role::Danger, SpanKind::Path, &self.path)
            .push(Role::Danger, ": ")
            .append(&self.error.render_message());
        text
    }
}
