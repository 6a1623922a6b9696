//! The options for reading a matrix.

use super::numeral::NumberError;
use super::source::{Source, first_line};
use super::{classify, split};
use crate::matrix::ambiguity::{Ambiguity, AmbiguityLog, Interpretation};
use crate::matrix::error::MatrixErrorKind;
use crate::matrix::monitor::{ProgressMonitor, Unmonitored};

/// The required shape, and the overrides that resolve an ambiguous file. `None` selects automatic
/// detection.
#[derive(Clone, Copy)]
pub struct ReadOptions<'a> {
    /// A space means any run of whitespace.
    pub delimiter: Option<char>,
    pub decimal_separator: Option<char>,
    pub has_header: Option<bool>,
    /// Whether the first column holds labels, regardless of its content.
    pub has_labels: Option<bool>,
    /// The name of a workbook's sheet.
    pub sheet: Option<&'a str>,
    /// Whether the members of a JSON object are rows or columns.
    pub orientation: Option<Orientation>,
    pub formulas: FormulaPolicy,
    pub shape: Shape,
    /// The meaning of each ambiguous construct, and where to log those that are met.
    pub interpretation: Interpretation,
    pub ambiguity_log: Option<&'a AmbiguityLog>,
    pub monitor: &'a dyn ProgressMonitor,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self {
            delimiter: None,
            decimal_separator: None,
            has_header: None,
            has_labels: None,
            sheet: None,
            orientation: None,
            formulas: FormulaPolicy::Never,
            shape: Shape::Square,
            interpretation: Interpretation::default(),
            ambiguity_log: None,
            monitor: &Unmonitored,
        }
    }
}

impl ReadOptions<'_> {
    /// Logs that `span`, a slice of `source`, has `ambiguity`. Returns whether this reading gives it
    /// the second meaning.
    pub fn decide_meaning(&self, ambiguity: Ambiguity, source: Source, span: &str) -> bool {
        if let Some(log) = self.ambiguity_log {
            log.record(ambiguity, || source.describe_span(first_line(span)));
        }
        self.interpretation.has_second_meaning(ambiguity)
    }

    /// Returns these options for rows in a matrix's own notation, whose numbers are all entries.
    pub const fn without_numeric_headings(self) -> Self {
        Self { interpretation: self.interpretation.without_numeric_headings(), ..self }
    }
}

/// Whether the members of a JSON object are a matrix's rows or its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Rows,
    Columns,
}

impl Orientation {
    /// Parses `name`, accepting pandas' names too.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "rows" | "index" => Some(Self::Rows),
            "columns" => Some(Self::Columns),
            _ => None,
        }
    }
}

/// Where a cell that is not a number is parsed as a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FormulaPolicy {
    #[default]
    Never,
    /// In bracketed and LaTeX notation. In a plain table it is more likely a typo, so the error
    /// there ends with `opt_in_hint`, such as "pass --symbols".
    InBrackets { opt_in_hint: &'static str },
    /// In a plain table too, which then has no labels.
    Everywhere,
}

impl FormulaPolicy {
    /// Returns whether `cell`, which failed to parse as a number with `error`, is parsed as a
    /// formula.
    pub fn accepts_cell(self, cell: &str, error: NumberError) -> bool {
        self == Self::Everywhere && can_be_formula(cell, error)
    }

    /// Returns the kind of the error that [`Self::describe_error`] describes.
    pub fn classify_error(self, cell: &str, error: NumberError) -> MatrixErrorKind {
        let can_opt_in = matches!(self, Self::InBrackets { .. }) && can_be_formula(cell, error);
        if can_opt_in { MatrixErrorKind::NotANumber } else { error.kind() }
    }

    /// Describes why `cell` is rejected, as a predicate that follows the cell's text.
    pub fn describe_error(self, cell: &str, error: NumberError) -> String {
        if classify::is_date(cell) {
            return "is a date, not a number".into();
        }
        let Self::InBrackets { opt_in_hint } = self else { return error.to_string() };
        match error {
            NumberError::Symbol => {
                format!("is not a number. To read symbols and formulas, {opt_in_hint}")
            }
            NumberError::Complex => format!("is a complex number. To read those, {opt_in_hint}"),
            _ if can_be_formula(cell, error) => format!("{error}. For a formula, {opt_in_hint}"),
            _ => error.to_string(),
        }
    }
}

/// Returns whether `cell` could be a formula. A separator within it means that its row was split at
/// the wrong delimiter, unless it is LaTeX's `\,`. A date is not a subtraction, but `2024-10` may be one.
fn can_be_formula(cell: &str, error: NumberError) -> bool {
    matches!(error, NumberError::Malformed | NumberError::Symbol | NumberError::Complex)
        && split::split_outside_brackets(cell, |character| ",;\t".contains(character)).all(|part| {
            part.ends_with('\\')
                || part.as_bytes().as_ptr_range().end == cell.as_bytes().as_ptr_range().end
        })
        && !(classify::is_date(cell)
            && (cell.contains("-0") || cell.matches(['-', '/', '.']).count() > 1))
}

/// The shape that a matrix must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Square,
    /// A system of equations: n rows of n + 1 entries.
    Augmented,
    /// Any number of rows and columns.
    Any,
    /// Like `Any`, but equations are accepted too, and converted to their augmented matrix.
    System,
    /// Like `Any`, but an outermost determinant is evaluated, and not stripped as a wrapper.
    Value,
}

impl Shape {
    /// Returns the column count that `row_count` rows require, or `None` if any is accepted.
    pub const fn required_width(self, row_count: usize) -> Option<usize> {
        match self {
            Self::Square => Some(row_count),
            Self::Augmented => Some(row_count + 1),
            Self::Any | Self::System | Self::Value => None,
        }
    }

    /// Returns whether the last column holds right-hand sides.
    pub const fn is_system(self) -> bool {
        matches!(self, Self::Augmented | Self::System)
    }

    pub fn accepts_size(self, row_count: usize, width: usize) -> bool {
        self.required_width(row_count).is_none_or(|required_width| required_width == width)
    }

    /// Describes the shape requirement, as a clause that follows "but".
    pub const fn describe_requirement(self) -> &'static str {
        match self {
            Self::Square | Self::Any | Self::System | Self::Value => {
                "only a square matrix has a determinant, an inverse or eigenvalues"
            }
            Self::Augmented => {
                "Cramer's rule needs n rows of n + 1 entries, with the right-hand sides last"
            }
        }
    }
}
