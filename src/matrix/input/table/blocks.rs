//! Printed output that is too wide for the terminal, and so is split into blocks of columns.
//!
//! MATLAB and Octave title each block `Columns 1 through 7`. R repeats its header `[,8] [,9]`.
//! pandas ends a header with a backslash if another block follows.

use super::MAX_TABLE_DIMENSION;
use super::text_table::TextTable;
use crate::matrix::MatrixError;

/// The state for joining blocks of columns into whole rows.
#[derive(Default)]
pub struct ColumnBlockJoiner {
    /// The row at which the first block starts.
    first_row: Option<usize>,
    /// In a later block, the row that the next line continues.
    next_row: Option<usize>,
    has_labels: bool,
    has_pandas_continuation: bool,
    /// The indentation of the previous line.
    previous_indent: usize,
}

impl ColumnBlockJoiner {
    /// Consumes `line` if it is a block header or part of a later block, and returns whether it
    /// did.
    pub fn consume_line<'a>(
        &mut self,
        line: &'a str,
        table: &mut TextTable<'a>,
    ) -> Result<bool, MatrixError> {
        let indent = line.len() - line.trim_start().len();
        // In pandas' output only a header is indented: the other lines start with their label.
        let is_next_header = self.has_pandas_continuation && indent > self.previous_indent;
        self.previous_indent = indent;
        let line = line.trim();
        let is_range = is_column_range(line);
        let is_header = is_next_header || line.starts_with("[,") || line.ends_with(" \\");
        if is_range || is_header {
            // Every row may double its capacity in this block.
            table.check_copy_memory()?;
            self.next_row = self.first_row;
            self.first_row.get_or_insert(table.rows.len());
            self.has_labels = is_header;
            self.has_pandas_continuation = line.ends_with('\\');
        }
        let cells = line.trim_end_matches('\\').split_whitespace();
        match self.next_row.as_mut().filter(|row| **row < table.rows.len()) {
            _ if is_range => {}
            Some(next) => {
                let row = &mut table.rows[std::mem::replace(next, *next + 1)];
                row.extend(
                    cells
                        .skip((self.has_labels && !is_header).into())
                        .take(MAX_TABLE_DIMENSION.saturating_sub(row.len())),
                );
            }
            None if is_header => table.push_cells(cells)?,
            None => return Ok(false),
        }
        Ok(true)
    }
}

/// Returns whether `line` is like `Columns 1 through 7`, `Columns 8 and 9:` or `Column 8`.
fn is_column_range(line: &str) -> bool {
    let words = line
        .strip_prefix("Column")
        .map(|rest| rest.trim_start_matches('s').trim_end_matches(':').split_whitespace());
    let is_range_word =
        |word: &str| word.parse::<u32>().is_ok() || ["through", "and"].contains(&word);
    words.is_some_and(|mut words| words.clone().next().is_some() && words.all(is_range_word))
}
