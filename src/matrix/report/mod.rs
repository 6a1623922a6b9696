//! The result of an operation, and its renderers.
//!
//! An operation builds an [`Answer`] from named values, clauses and special cases, and formats
//! nothing. A [`Report`] renders any answer: `plain` for the command line, `screen` for the prompt
//! and for speech, and `json` for scripts. Factors, roots and clauses are computed only by the
//! renderer that outputs them.

mod answer;
mod clauses;
mod json;
mod plain;
mod screen;

pub use answer::{Answer, ClauseKind, NamedValue, Value};
pub use plain::PlainText;

use super::linalg::{EntryFormat, MatrixData};
use super::monitor::{check_cancelled, run_cancellable};
use super::operand::Operand;
use super::{Exact, MatrixError};
use crate::parallel;
use dashu_base::BitTest;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of significant digits in the decimal approximation of a rational.
const APPROXIMATION_DIGITS: usize = 12;
/// Below this many rows, starting threads costs more than it saves.
const MIN_PARALLEL_ROW_COUNT: usize = 16;

/// An answer with the operand that it was computed from, ready to be rendered.
pub struct Report<'a> {
    /// The default heading of a value.
    pub(super) title: &'static str,
    pub(super) operand: &'a Operand<'a>,
    pub answer: Answer,
}

impl Report<'_> {
    /// Maps `format_row` over the row indices of `matrix` in parallel, and reports progress.
    fn map_rows<T: Send>(
        &self,
        matrix: &MatrixData,
        format_row: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>, MatrixError> {
        let monitor = self.operand.options.monitor;
        let row_count = matrix.size().0;
        let completed_count = AtomicUsize::new(0);
        let min_batch_size = if row_count < MIN_PARALLEL_ROW_COUNT { row_count } else { 1 };
        Ok(parallel::try_map_batches(row_count, min_batch_size, &|row_index| {
            let completed_count = completed_count.fetch_add(1, Ordering::Relaxed);
            monitor.report_progress("Formatting", completed_count, row_count);
            check_cancelled(monitor).map(|()| format_row(row_index))
        })?)
    }

    /// Formats each row of `matrix` as a comma-separated list.
    fn format_rows(
        &self,
        matrix: &MatrixData,
        format: EntryFormat,
    ) -> Result<Vec<String>, MatrixError> {
        self.map_rows(matrix, |row_index| matrix.format_row(row_index, format, ", "))
    }

    /// Formats each entry of `matrix` separately, for alignment.
    fn format_cells(
        &self,
        matrix: &MatrixData,
        format: EntryFormat,
    ) -> Result<Vec<Vec<String>>, MatrixError> {
        self.map_rows(matrix, |row_index| {
            matrix.format_row(row_index, format, "\n").lines().map(String::from).collect()
        })
    }

    /// Formats `value`, rounded if `digits` is set. A long one takes seconds, so it is cancellable.
    fn format_rational(&self, value: &Exact, digits: Option<usize>) -> Result<String, MatrixError> {
        let bit_count = value.0.numerator().bit_len() + value.0.denominator().bit_len();
        let value = value.clone();
        Ok(run_cancellable(bit_count, self.operand.options.monitor, move || {
            digits.map_or_else(|| value.to_string(), |digits| value.rounded(digits))
        })?)
    }
}
