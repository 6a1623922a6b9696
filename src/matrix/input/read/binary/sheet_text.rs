//! Converting a sheet's cells to tab-separated text, which is parsed like any other table.

use calamine::Data;

use super::corrupt_file_error;
use crate::collections;
use crate::matrix::MatrixError;
use crate::matrix::input::table::numeral::{self, NumberFormat};
use crate::matrix::input::table::source::format_column_letters;
use crate::matrix::input::table::{MAX_TABLE_DIMENSION, units};
use crate::text::format::quote_value;

/// A non-empty cell, with its row and column.
pub type NonEmptyCell = ((u32, u32), Data);

pub const FILE_KIND: &str = "workbook";

/// Infers the decimal separator from numbers that are stored as text, such as `1,234.50` or
/// `1.234,50`.
pub fn infer_decimal_separator(
    cells: &[NonEmptyCell],
    allows_units: bool,
) -> Result<char, MatrixError> {
    let mut ambiguous_cell = None;
    for (position, value) in cells {
        let Data::String(text) = value else { continue };
        let [with_point, with_comma] = ['.', ','].map(|decimal_separator| {
            let number_format =
                NumberFormat { decimal_separator, allows_grouping: true, allows_units };
            numeral::parse_number(text.trim(), number_format)
                .ok()
                .or_else(|| Some(units::parse_with_units(text.trim(), number_format)?.0))
        });
        match (with_point, with_comma) {
            (Some(_), None) => return Ok('.'),
            (None, Some(_)) => return Ok(','),
            (Some(point_value), Some(comma_value))
                if point_value != comma_value && text.contains(',') =>
            {
                ambiguous_cell.get_or_insert((position, text, point_value, comma_value));
            }
            _ => {}
        }
    }
    let Some(((row, column), text, with_point, with_comma)) = ambiguous_cell else {
        return Ok('.');
    };
    Err(MatrixError::unreadable(format!(
        "cell {}{}: {} can be read as {with_comma} (--decimal ',') or as {with_point} (--decimal '.'): specify which, with that flag of parlour det",
        format_column_letters(*column as usize),
        u64::from(*row) + 1,
        quote_value(text)
    )))
}

fn sheet_too_large_error() -> MatrixError {
    MatrixError::too_large(
        "the sheet's cells are spread over more rows or columns than the limit of order 5,000",
    )
}

/// Converts `cells` to tab-separated lines, and returns them with the row and column of the first
/// cell.
pub fn to_tab_separated(
    mut cells: Vec<NonEmptyCell>,
    decimal_separator: char,
) -> Result<(String, (u32, u32)), MatrixError> {
    if !cells.is_sorted_by_key(|(position, _)| *position) {
        collections::sort_by(&mut cells, |lhs, rhs| lhs.0.cmp(&rhs.0));
    }
    let columns = || cells.iter().map(|((_, column), _)| *column);
    let first_column = columns().min().unwrap_or(0);
    let last_column = columns().max().unwrap_or(0);
    let first_row = cells.first().map_or(0, |((row, _), _)| *row);
    let last_row = cells.last().map_or(0, |((row, _), _)| *row);
    if (last_column - first_column) as usize >= MAX_TABLE_DIMENSION
        || (last_row - first_row) as usize >= 2 * MAX_TABLE_DIMENSION
    {
        return Err(sheet_too_large_error());
    }
    let mut text = String::new();
    let mut cells = cells.into_iter().peekable();
    for row in first_row..=last_row {
        for column in first_column..=last_column {
            if let Some((_, value)) = cells.next_if(|(position, _)| *position == (row, column)) {
                text += &format_cell(value, decimal_separator);
            }
            text.push(if column < last_column { '\t' } else { '\n' });
        }
    }
    match cells.next() {
        Some(_) => Err(corrupt_file_error(FILE_KIND, "a cell is given twice")),
        None => Ok((text, (first_row, first_column))),
    }
}

fn format_cell(value: Data, decimal_separator: char) -> String {
    match value {
        // Rust formats a float as the shortest decimal that round-trips.
        Data::Float(float) => {
            let is_moderate = float == 0.0 || (1e-9..1e18).contains(&float.abs());
            let text = if is_moderate { float.to_string() } else { format!("{float:e}") };
            if decimal_separator == '.' {
                text
            } else {
                text.replace('.', &decimal_separator.to_string())
            }
        }
        Data::DateTime(date_time) => {
            let (year, month, day, hour, minute, second, _) = date_time.to_ymd_hms_milli();
            let time = format!(" {hour:02}:{minute:02}:{second:02}");
            format!("{year}-{month:02}-{day:02}{}", if time == " 00:00:00" { "" } else { &time })
        }
        // The prefix stops its letters, as in PT1H, from being parsed as symbols.
        Data::DurationIso(duration) => format!("time: {duration}").replace(char::is_control, " "),
        other_value => other_value.to_string().replace(char::is_control, " "),
    }
}
