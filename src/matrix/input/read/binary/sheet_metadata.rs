//! Sheet metadata other than cell values.

use crate::matrix::MatrixError;
use crate::matrix::input::table::source::format_column_letters;
use crate::text::format::join_list;
use std::ops::Range;

const MAX_LISTED_NAME_COUNT: usize = 10;

/// The hidden rows and columns of a sheet, and its first formula without a value. Indices are
/// zero-based.
#[derive(Clone, Default)]
pub struct SheetMetadata {
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    pub uncalculated_cell: Option<(usize, usize)>,
}

impl SheetMetadata {
    pub fn check_formulas(&self) -> Result<(), MatrixError> {
        let Some((row, column)) = self.uncalculated_cell else { return Ok(()) };
        Err(MatrixError::unreadable(format!(
            "cell {}{} has a formula that was never calculated: open the workbook in a spreadsheet program, and save it",
            format_column_letters(column),
            row.saturating_add(1)
        )))
    }

    /// Builds notes that name the hidden ones among `rows` and `columns`.
    pub fn build_hidden_notes(&self, rows: Range<usize>, columns: Range<usize>) -> Vec<String> {
        let build_note = |kind: &str,
                          read_range: Range<usize>,
                          hidden: &[Range<usize>],
                          format_name: fn(usize) -> String| {
            let mut names: Vec<String> = read_range
                .filter(|index| hidden.iter().any(|run| run.contains(index)))
                .take(MAX_LISTED_NAME_COUNT + 1)
                .map(format_name)
                .collect();
            if let Some(last) = names.get_mut(MAX_LISTED_NAME_COUNT) {
                *last = "more".into();
            }
            match &names[..] {
                [] => None,
                [single_name] => {
                    Some(format!("{kind} {single_name} is hidden in the sheet, but was read"))
                }
                _ => Some(format!(
                    "{kind}s {} are hidden in the sheet, but were read",
                    join_list(&names, "and")
                )),
            }
        };
        let row_note = build_note("row", rows, &self.hidden_rows, |row| (row + 1).to_string());
        row_note
            .into_iter()
            .chain(build_note("column", columns, &self.hidden_columns, format_column_letters))
            .collect()
    }
}
