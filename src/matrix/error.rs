//! The calculator's error type.

use super::ambiguity::{Interpretation, OfferedMeaning};
use crate::text::format::truncate_text;

/// The length at which the result of one meaning is truncated in a message.
const MAX_OUTCOME_CHARS: usize = 120;

/// A calculator error. Its `Display` gives the cause and, for text input, the location.
///
/// ```
/// let error = "1,2\n3,x".parse::<parlour::Matrix>().unwrap_err();
/// assert!(error.to_string().starts_with("line 2, column 3: \"x\""));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct MatrixError {
    kind: MatrixErrorKind,
    message: String,
    meanings: Box<[OfferedMeaning]>,
}

/// The category of a [`MatrixError`], for programmatic handling. Later releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MatrixErrorKind {
    /// The text is not a matrix, or is ambiguous.
    Unreadable,
    /// The rows differ in length, or the matrix does not have the required shape.
    WrongShape,
    /// An entry is a symbol, a complex number or a formula, where only rationals are accepted.
    NotANumber,
    /// The input is recognised but not supported, such as HTML or `tan(x)`.
    Unsupported,
    /// An entry divides by zero, or by a number that has no inverse for the modulus.
    DivisionByZero,
    /// The matrix has no inverse.
    Singular,
    /// The input or the computation exceeds a limit, which the message names.
    TooLarge,
    /// The user cancelled the computation.
    Stopped,
}

impl MatrixError {
    /// Returns the error's category. Unlike the message, it is stable across releases.
    ///
    /// ```
    /// use parlour::{Matrix, MatrixErrorKind};
    ///
    /// let error = "1,2,3\n4,5,6".parse::<Matrix>().unwrap_err();
    /// assert_eq!(error.kind(), MatrixErrorKind::WrongShape);
    /// ```
    pub const fn kind(&self) -> MatrixErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: MatrixErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), meanings: Box::default() }
    }

    /// Creates the error for the input at `location`, whose meanings have different `outcomes`.
    pub(crate) fn from_meanings(
        location: &str,
        outcomes: Vec<(Interpretation, Result<String, Self>)>,
    ) -> Self {
        let interpretations =
            Vec::from_iter(outcomes.iter().map(|(interpretation, _)| *interpretation));
        let mut message = format!("{location} has {} meanings", outcomes.len());
        let mut meanings = Vec::new();
        for (interpretation, result) in outcomes {
            let [description, remedy] = interpretation.describe_among(&interpretations);
            let outcome = match result {
                Ok(value) => format!("gives {}", truncate_text(&value, MAX_OUTCOME_CHARS)),
                Err(error) => {
                    format!("fails ({})", error.message.split(". ").next().unwrap_or_default())
                }
            };
            message += &format!(". As {description}, it {outcome}: {remedy}");
            meanings.push(OfferedMeaning { interpretation, description, remedy, outcome });
        }
        Self { kind: MatrixErrorKind::Unreadable, message, meanings: meanings.into() }
    }

    /// Returns the meanings among which the user must select, if the input is ambiguous.
    pub(crate) fn meanings(&self) -> &[OfferedMeaning] {
        &self.meanings
    }

    /// Returns the message up to its list of meanings.
    pub(crate) fn summarize_ambiguity(&self) -> &str {
        self.message.split_inclusive(" meanings").next().unwrap_or_default()
    }

    /// Returns whether this is the outcome of a valid input, rather than a sign that the input does
    /// not have the meaning under which it was read.
    pub(crate) const fn is_outcome(&self) -> bool {
        use MatrixErrorKind::{NotANumber, Unreadable, WrongShape};
        !matches!(self.kind, Unreadable | WrongShape | NotANumber)
    }

    pub(crate) fn unreadable(message: impl ToString) -> Self {
        Self::new(MatrixErrorKind::Unreadable, message)
    }

    pub(crate) fn wrong_shape(message: impl ToString) -> Self {
        Self::new(MatrixErrorKind::WrongShape, message)
    }

    pub(crate) fn unsupported(message: impl ToString) -> Self {
        Self::new(MatrixErrorKind::Unsupported, message)
    }

    pub(crate) fn too_large(message: impl ToString) -> Self {
        Self::new(MatrixErrorKind::TooLarge, message)
    }

    pub(crate) fn order_limit_exceeded() -> Self {
        Self::too_large("the matrix is larger than the limit of order 5,000")
    }

    pub(crate) fn with_kind(self, kind: MatrixErrorKind) -> Self {
        Self { kind, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::MatrixErrorKind::*;
    use crate::{FormulaMatrix, Matrix};

    #[test]
    fn errors_have_expected_kinds() {
        let numeric_cases = [
            ("", Unreadable),
            ("[1 2; 3 4", Unreadable),
            ("1,2\n3", WrongShape),
            ("[1 2 3; 4 5 6]", WrongShape),
            ("[1 2; 3 x]", NotANumber),
            ("<table>", Unsupported),
            ("[1/0]", DivisionByZero),
            ("[1e999999]", TooLarge),
            ("%%MatrixMarket matrix coordinate real general\n6000 6000 0", TooLarge),
        ];
        for (text, kind) in numeric_cases {
            assert_eq!(text.parse::<Matrix>().unwrap_err().kind(), kind, "{text}");
        }
        let formula_cases = [
            ("[x+*y]", Unreadable),
            ("1,2\n3,x", NotANumber),
            ("[tan(x)]", Unsupported),
            ("[x/(1-1)]", DivisionByZero),
            ("[x^2000]", TooLarge),
            ("[x x; 1 1]", Singular),
        ];
        for (text, kind) in formula_cases {
            let inverse = text.parse::<FormulaMatrix>().and_then(|matrix| matrix.inverse());
            assert_eq!(inverse.unwrap_err().kind(), kind, "{text}");
        }
        assert_eq!(Matrix::from_fractions([[(1, 0)]]).unwrap_err().kind(), DivisionByZero);
        assert_eq!(Matrix::from_integers([[1, 2]]).unwrap_err().kind(), WrongShape);
    }
}
