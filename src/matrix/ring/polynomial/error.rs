//! Formula errors, and the limits on a formula's size.

use crate::matrix::MatrixError;
use crate::matrix::error::MatrixErrorKind;
use crate::matrix::monitor::Cancelled;
use crate::text::format::quote_value;

/// The limits on a formula's size, and the work budget for computing it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_degree: u32,
    pub max_term_count: usize,
    /// The budget in term multiplications. Large coefficients count as several.
    pub max_work: usize,
}

impl Limits {
    pub const ENTRY: Self = Self { max_degree: 1000, max_term_count: 5000, max_work: 600_000 };
    pub const RESULT: Self =
        Self { max_degree: 10_000, max_term_count: 500_000, max_work: 20_000_000 };
}

/// About 100,000 digits.
pub const MAX_NUMBER_BITS: usize = 332_200;
pub const MAX_NESTING_DEPTH: usize = 50;
pub const MAX_FORMULA_BYTES: usize = 1 << 18;

/// An error in a formula. Its message is a predicate, which follows the formula's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("cannot be read: {0}")]
    Malformed(String),
    #[error("has two readings: {0}")]
    Ambiguous(String),
    #[error("{0}, which is not supported")]
    Unsupported(&'static str),
    #[error("calls the unknown function {}", quote_value(.0))]
    UnknownFunction(String),
    #[error("is a missing or infinite value, which has no determinant")]
    NotFinite,
    #[error("divides by zero")]
    ZeroDenominator,
    #[error("divides by a number that has no inverse modulo {0}")]
    NotInvertible(String),
    #[error("exceeds the limit of degree {}", format_thousands(*.0 as usize))]
    DegreeLimit(u32),
    #[error("exceeds the limit of {} terms", format_thousands(*.0))]
    TermLimit(usize),
    #[error("exceeds the limit of {} products of terms", format_thousands(*.0))]
    WorkLimit(usize),
    #[error("exceeds the limit of 100,000 digits in a number")]
    DigitLimit,
    #[error("exceeds the limit of {MAX_NESTING_DEPTH} levels of nesting")]
    NestingLimit,
    #[error("exceeds the limit of 256 KiB for a formula")]
    LengthLimit,
    /// Any other error: its kind and its message.
    #[error("{1}")]
    Other(MatrixErrorKind, String),
    /// An error whose message is already complete.
    #[error("{0}")]
    Matrix(MatrixError),
    #[error("was stopped")]
    Cancelled,
}

impl FormulaError {
    pub fn malformed(reason: impl ToString) -> Self {
        Self::Malformed(reason.to_string())
    }

    pub fn ambiguous(advice: impl ToString) -> Self {
        Self::Ambiguous(advice.to_string())
    }

    pub fn unreadable(message: impl ToString) -> Self {
        Self::Other(MatrixErrorKind::Unreadable, message.to_string())
    }

    pub fn wrong_shape(message: impl ToString) -> Self {
        Self::Other(MatrixErrorKind::WrongShape, message.to_string())
    }

    pub fn unsupported(message: impl ToString) -> Self {
        Self::Other(MatrixErrorKind::Unsupported, message.to_string())
    }

    pub const fn kind(&self) -> MatrixErrorKind {
        match self {
            Self::Malformed(_) | Self::Ambiguous(_) | Self::NotFinite => {
                MatrixErrorKind::Unreadable
            }
            Self::Unsupported(_) | Self::UnknownFunction(_) => MatrixErrorKind::Unsupported,
            Self::ZeroDenominator | Self::NotInvertible(_) => MatrixErrorKind::DivisionByZero,
            Self::DegreeLimit(_)
            | Self::TermLimit(_)
            | Self::WorkLimit(_)
            | Self::DigitLimit
            | Self::NestingLimit
            | Self::LengthLimit => MatrixErrorKind::TooLarge,
            Self::Other(kind, _) => *kind,
            Self::Matrix(error) => error.kind(),
            Self::Cancelled => MatrixErrorKind::Stopped,
        }
    }
}

impl From<MatrixError> for FormulaError {
    fn from(error: MatrixError) -> Self {
        Self::Matrix(error)
    }
}

impl From<Cancelled> for FormulaError {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<FormulaError> for MatrixError {
    fn from(error: FormulaError) -> Self {
        match error {
            FormulaError::Cancelled => {
                Self::new(error.kind(), "stopped before the answer was found")
            }
            FormulaError::Matrix(error) => error,
            _ => Self::new(error.kind(), format!("the computation {error}")),
        }
    }
}

/// Formats `number` with thousands separators, as in `500,000`.
fn format_thousands(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", format_thousands(number / 1000), number % 1000),
    }
}
