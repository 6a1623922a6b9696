//! A matrix of formulas.

use super::context::SymbolContext;
use crate::matrix::MatrixError;
use crate::matrix::linalg::MatrixData;
use crate::matrix::linalg::square::compute_determinant;
use crate::matrix::monitor::{ProgressMonitor, Unmonitored};
use crate::matrix::ring::formula::{Formula, Rows};

/// A square matrix whose entries may be [`Formula`]s.
///
/// [`str::parse`] accepts the same input as `parlour det`: formulas in brackets or LaTeX,
/// expressions such as `A = [2 1; 1 2]; A - λI`, and tables of numbers.
///
/// ```
/// let matrix: parlour::FormulaMatrix = "[k 2; 3 k]".parse()?;
/// assert_eq!(matrix.determinant()?.to_string(), "k^2 - 6");
/// assert_eq!(matrix.adjugate()?[0][1].to_string(), "-2");
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FormulaMatrix {
    rows: Rows,
    notes: Vec<String>,
    pub(crate) context: SymbolContext,
}

impl FormulaMatrix {
    /// Returns the number of rows.
    pub fn order(&self) -> usize {
        self.rows.len()
    }

    /// Returns the entries, row by row.
    pub fn rows(&self) -> &[Vec<Formula>] {
        &self.rows
    }

    /// Returns the parser's notes on skipped or ambiguous input.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Computes the determinant, in expanded form.
    ///
    /// # Errors
    ///
    /// If the computation exceeds degree 10,000, 500,000 terms, or another limit that the error
    /// names.
    pub fn determinant(&self) -> Result<Formula, MatrixError> {
        self.compute_determinant(&Unmonitored)
    }

    pub(crate) fn compute_determinant(
        &self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Formula, MatrixError> {
        let values = MatrixData::from_rows(self.rows.clone());
        Ok(compute_determinant(&values, &self.context.create_arithmetic(monitor))?)
    }

    /// Creates a matrix from `rows` that are already reduced by the modulus of `context`.
    pub(crate) const fn new(rows: Rows, notes: Vec<String>, context: SymbolContext) -> Self {
        Self { rows, notes, context }
    }
}
