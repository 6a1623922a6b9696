//! Rendering a report for the command line, in a notation that Parlour can read back.

use super::answer::{ClauseKind, NamedValue, Value};
use super::{APPROXIMATION_DIGITS, Report};
use crate::matrix::MatrixError;
use crate::matrix::linalg::{EntryFormat, MatrixData};
use crate::matrix::ring::formula::OutputFormat;
use crate::matrix::subspaces::describe;
use unicode_width::UnicodeWidthStr;

/// On a terminal, a longer fraction is followed by its decimal approximation.
const MAX_BARE_FRACTION_LENGTH: usize = 7;
/// On a terminal, a wider column is not aligned.
const MAX_ALIGNED_WIDTH: usize = 40;

/// A report's lines for the command line.
pub struct PlainText {
    pub values: Vec<String>,
    /// The special cases and conditions, without which the values would mislead.
    pub qualifications: Vec<String>,
    /// Clauses that only describe the answer.
    pub remarks: Vec<String>,
}

impl Report<'_> {
    /// Formats the answer, and its remarks in `remark_format`. If `is_terminal`, columns are
    /// aligned.
    pub fn to_plain_text(
        &self,
        is_terminal: bool,
        remark_format: OutputFormat,
    ) -> Result<PlainText, MatrixError> {
        let mut lines = Vec::new();
        let mut remarks = Vec::new();
        for NamedValue { label, value, .. } in self.answer.iter_values() {
            let value_lines = self.format_lines(value, is_terminal && label.is_none())?;
            if let (Value::Rational(number), [text]) = (value, &value_lines[..])
                && is_terminal
                && text.len() > MAX_BARE_FRACTION_LENGTH
                && text.contains('/')
            {
                remarks.push(format!("that is about {}", number.rounded(APPROXIMATION_DIGITS)));
            }
            match label {
                Some(label) => lines.push(format!("{label} = [{}]", value_lines.join("; "))),
                None => lines.extend(value_lines),
            }
        }
        let mut qualifications = Vec::new();
        for clause in self.format_clauses(OutputFormat::PLAIN, Some(remark_format))? {
            if clause.is_qualification { &mut qualifications } else { &mut remarks }
                .push(clause.text);
        }
        // An expression such as `inv(A)*A` may divide where its value does not. The other outputs
        // include the input's notes, which say so.
        let input = self.operand.input;
        if input.is_computed
            && self.is_qualification(&ClauseKind::Assumption(input.divisors.clone()))?
        {
            qualifications
                .extend(describe::describe_conditions(&input.divisors, OutputFormat::PLAIN));
        }
        Ok(PlainText { values: lines, qualifications, remarks })
    }

    /// Formats the values on one line, with a matrix in brackets, and then any qualifications if
    /// `includes_qualifications`.
    pub fn summarize_answer(&self, includes_qualifications: bool) -> Result<String, MatrixError> {
        let mut parts = Vec::new();
        for NamedValue { value, .. } in self.answer.iter_values() {
            let lines = self.format_lines(value, false)?;
            parts.push(match value {
                Value::Matrix(_)
                | Value::Column(_)
                | Value::Vectors(_)
                | Value::AlgebraicMatrix(_) => format!("[{}]", lines.join("; ")),
                _ => Vec::from_iter(lines.iter().map(|line| line.trim())).join(", "),
            });
        }
        if includes_qualifications {
            let clauses = self.format_clauses(OutputFormat::PLAIN, None)?;
            parts.extend(clauses.into_iter().map(|clause| clause.text));
        }
        Ok(parts.join(", "))
    }

    fn format_lines(&self, value: &Value, is_aligned: bool) -> Result<Vec<String>, MatrixError> {
        let digits = self.operand.options.digits;
        let format = EntryFormat::from_digits(digits);
        Ok(match value {
            Value::Count(count) => vec![count.to_string()],
            Value::Rational(number) => vec![self.format_rational(number, digits)?],
            Value::Scalar(formula) => vec![format.format_formula(formula)],
            Value::Matrix(matrix) | Value::Column(matrix) | Value::Vectors(matrix) => {
                if is_aligned {
                    self.format_aligned_rows(matrix, format)?
                } else {
                    self.format_rows(matrix, format)?
                }
            }
            Value::AlgebraicMatrix(rows) => rows
                .iter()
                .map(|row| describe::format_algebraic_entries(row, digits).join(", "))
                .collect(),
            Value::Solutions(solutions) => match (solutions.particular(), digits) {
                (None, _) => vec![solutions.to_string()],
                (_, None) => solutions.format_equations(OutputFormat::PLAIN),
                (_, Some(digits)) => solutions
                    .to_rounded(digits)
                    .format_equations(OutputFormat::PLAIN.with_decimals(true)),
            },
            Value::Eigenspaces(eigen) => {
                let rounded = digits.map(|digits| eigen.to_rounded(digits));
                let eigen = rounded.as_ref().unwrap_or(eigen);
                let mut lines = Vec::new();
                for space in eigen.spaces() {
                    let (heading, vectors) =
                        describe::format_eigenspace(eigen, space, OutputFormat::PLAIN);
                    lines.push(heading);
                    lines.extend(vectors.iter().map(|vector| format!("  {vector}")));
                }
                lines
            }
            Value::Statement(format_clause) => vec![format_clause(OutputFormat::PLAIN)],
        })
    }

    /// Formats each row of `matrix` as a comma-separated list, with right-aligned columns.
    fn format_aligned_rows(
        &self,
        matrix: &MatrixData,
        format: EntryFormat,
    ) -> Result<Vec<String>, MatrixError> {
        let mut cells = self.format_cells(matrix, format)?;
        for column in 0..matrix.size().1 {
            let max_width = cells.iter().map(|row| row[column].width()).max().unwrap_or(0);
            for row in cells.iter_mut().filter(|_| max_width <= MAX_ALIGNED_WIDTH) {
                row[column] = " ".repeat(max_width - row[column].width()) + &row[column];
            }
        }
        Ok(cells.iter().map(|row| row.join(", ")).collect())
    }
}
