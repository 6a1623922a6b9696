//! Input that the matrix entry screen has rejected.

use crate::app::screen::Transition;
use crate::app::screens::calculator::error::CalculatorError;
use crate::matrix::{MatrixError, MatrixErrorKind};
use crate::text::UserError;

/// Why matrix input was rejected.
pub struct EntryError {
    pub error: UserError,
    /// Whether the input would be accepted with `symbols` on.
    pub needs_symbols: bool,
}

/// The transition that a line or a paste causes, or the reason why it was rejected.
pub type EntryResult = Result<Transition, EntryError>;

impl From<UserError> for EntryError {
    fn from(error: UserError) -> Self {
        Self { error, needs_symbols: false }
    }
}

impl From<CalculatorError> for EntryError {
    fn from(error: CalculatorError) -> Self {
        UserError::from(error).into()
    }
}

impl From<MatrixError> for EntryError {
    fn from(error: MatrixError) -> Self {
        Self { needs_symbols: error.kind() == MatrixErrorKind::NotANumber, error: error.into() }
    }
}

/// A line or a paste, which may be retained for a retry.
#[derive(Clone)]
pub enum EntryInput {
    Line(String),
    Paste(String),
}
