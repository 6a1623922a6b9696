//! Why a cell is not a number.

use crate::matrix::error::MatrixErrorKind;
use crate::matrix::input::table::classify;
use crate::matrix::ring::formula::FormulaError;

/// Why a cell is not a number. Its message is a predicate, which follows the cell's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("is an empty cell, which is not treated as zero: write 0")]
    Empty,
    #[error("is not a number: write one like 12, -0.5, 3/4 or 1e-3")]
    Malformed,
    #[error("is not a number: symbols and formulas are not supported")]
    Symbol,
    #[error("is a complex number, and those are not supported")]
    Complex,
    #[error("is a missing or infinite value, which has no determinant")]
    NotFinite,
    #[error("is a spreadsheet's error, where a number should be: fix that cell's formula")]
    ErrorValue,
    #[error("is what a spreadsheet shows in too narrow a column: widen it, and copy again")]
    TooNarrow,
    #[error("stands for entries that were left out: print or save the whole matrix")]
    Elided,
    #[error(
        "may be a mixed number or have a thousands separator: write it as one fraction, with no space"
    )]
    AmbiguousSpacing,
    #[error("divides by zero")]
    ZeroDenominator,
    #[error("has more than the limit of 100,000 digits when written out")]
    TooLong,
}

impl NumberError {
    pub const fn kind(self) -> MatrixErrorKind {
        match self {
            Self::Symbol | Self::Complex => MatrixErrorKind::NotANumber,
            Self::ZeroDenominator => MatrixErrorKind::DivisionByZero,
            Self::TooLong => MatrixErrorKind::TooLarge,
            _ => MatrixErrorKind::Unreadable,
        }
    }
}

impl From<NumberError> for FormulaError {
    fn from(error: NumberError) -> Self {
        Self::Other(error.kind(), error.to_string())
    }
}

/// Selects the most specific error for `text`, which is not a number.
pub fn classify_invalid_cell(text: &str) -> NumberError {
    let word = text.trim_start_matches(['-', '+']).trim_start_matches("np.").to_lowercase();
    let coefficient =
        word.trim_end_matches(')').trim_end_matches("im").trim_end_matches(['i', 'j', 'ⅈ']);
    let is_imaginary = coefficient.len() < word.trim_end_matches(')').len()
        && coefficient.ends_with(|last: char| last.is_ascii_digit() || ".*+-⋅ ".contains(last));
    match word.as_str() {
        "" if text.is_empty() => NumberError::Empty,
        "nan" | "inf" | "infinity" | "∞" | "na" | "n/a" | "#n/a" | "null" | "none" => {
            NumberError::NotFinite
        }
        "..." | ".." | "…" | "⋮" | "⋯" | "⋱" => NumberError::Elided,
        _ if word.starts_with('\\') && word.ends_with("dots") => NumberError::Elided,
        _ if classify::is_error_value(text) => NumberError::ErrorValue,
        _ if classify::is_hashes(text) => NumberError::TooNarrow,
        _ if is_imaginary => NumberError::Complex,
        _ if word.starts_with(|first: char| first.is_alphabetic() || first == '\\')
            || word.contains(['*', '^', '√']) =>
        {
            NumberError::Symbol
        }
        _ => NumberError::Malformed,
    }
}
