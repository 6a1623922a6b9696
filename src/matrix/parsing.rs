//! Parsing the library's square matrix types.

use super::analysis::FormulaMatrix;
use super::input::entries::ParsedInput;
use super::input::expression::Scope;
use super::input::read::parse_text;
use super::input::table::{FormulaPolicy, ReadOptions, Shape};
use super::linalg::MatrixData;
use super::monitor::Unmonitored;
use super::operand::RequestOptions;
use super::operation::{Operation, select_agreed_meaning};
use super::{Matrix, MatrixError, MatrixErrorKind};

impl std::str::FromStr for Matrix {
    type Err = MatrixError;

    fn from_str(text: &str) -> Result<Self, MatrixError> {
        let entries = parse_text(text, ReadOptions::default(), &mut Scope::default())?;
        select_agreed_meaning(Operation::Determinant, &entries, &RequestOptions::default())?;
        require_numeric_matrix(entries)
    }
}

pub fn require_numeric_matrix(mut entries: ParsedInput) -> Result<Matrix, MatrixError> {
    entries.add_unused_side_note();
    match entries.values {
        MatrixData::Numbers(matrix) => Ok(Matrix { notes: entries.notes, ..matrix }),
        MatrixData::Formulas(_) => Err(MatrixError::new(
            MatrixErrorKind::NotANumber,
            "the matrix holds complex numbers, which are not supported here",
        )),
    }
}

impl std::str::FromStr for FormulaMatrix {
    type Err = MatrixError;

    fn from_str(text: &str) -> Result<Self, MatrixError> {
        Self::with_names(text, &[])
    }
}

impl FormulaMatrix {
    /// Like [`str::parse`], with each of `names` declared as one plain symbol.
    ///
    /// ```
    /// let matrix = parlour::FormulaMatrix::with_names("[kp+ki, 1; 1, ki]", &["kp", "ki"])?;
    /// assert_eq!(matrix.determinant()?.to_string(), "ki^2 + ki*kp - 1");
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a name is not a letter followed by up to nine letters and digits, or `text` is not a
    /// square matrix.
    pub fn with_names(text: &str, names: &[&str]) -> Result<Self, MatrixError> {
        let mut scope = Scope::default();
        scope.declare_symbols(&names.join(","))?;
        let entries = parse_for_library(text, Shape::Square, &mut scope)?;
        // This type shows its entries, so they must not depend on the meaning.
        select_agreed_meaning(Operation::Evaluate, &entries, &RequestOptions::default())?;
        entries.to_formulas(None, &Unmonitored)
    }
}

/// Parses `text` for a public type that holds formulas.
pub fn parse_for_library(
    text: &str,
    shape: Shape,
    scope: &mut Scope,
) -> Result<ParsedInput, MatrixError> {
    let formulas = FormulaPolicy::InBrackets { opt_in_hint: "put the matrix in brackets" };
    let mut entries =
        parse_text(text, ReadOptions { formulas, shape, ..ReadOptions::default() }, scope)?;
    entries.add_unused_side_note();
    Ok(entries)
}
