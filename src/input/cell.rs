//! Parses the coordinates of a board cell.
//!
//! ```text
//! cell = "(" pair ")" | pair
//! pair = number ("," | space) number
//! ```

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::pattern::LazyRegex;
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

static PAIR_PATTERN: LazyRegex = LazyRegex::new(r"^-?[0-9]+(?:[ \t]*,[ \t]*|[ \t]+)-?[0-9]+$");
static SPREADSHEET_PATTERN: LazyRegex = LazyRegex::new(r"^[A-Za-z][0-9]{1,2}$");

/// An invalid cell, or a cell outside the board. `axis` is `row` or `column`.
#[derive(Debug, thiserror::Error)]
pub enum CellError {
    #[error("give a row and a column, such as 1 2")]
    Empty,
    #[error("{} is not a cell: give a row and a column, such as 1 2", quote_value(.input))]
    InvalidSyntax { input: String },
    #[error(
        "columns have numbers here, not letters: type the row and then the column, both counted from 0. For {input}, type {row} {column}"
    )]
    SpreadsheetNotation { input: String, row: u8, column: u8 },
    #[error("{axis} {} is off the board: {axis}s count from 0, at the top left", quote_value(.input))]
    InvalidCoordinate { axis: &'static str, input: String },
    #[error("{axis} {index} is off the board: {axis}s go from 0 to {max_index}")]
    OutOfBounds { axis: &'static str, index: usize, max_index: usize },
}

impl ErrorKind for CellError {}

/// A board cell: the row and the column, counted from 0 at the top left. Serialised as `[row,
/// col]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(usize, usize)", into = "(usize, usize)")]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

impl Cell {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Parses `R C`, `R,C` or `(R, C)`.
    pub fn parse(text: &str) -> Result<Self, UserError> {
        let text = text.trim();
        let inner = text.strip_circumfix('(', ')');
        let pair = inner.map_or(text, str::trim);
        let coordinates = pair.split_once(',').or_else(|| pair.split_once([' ', '\t']));
        match coordinates {
            Some((row, col)) if PAIR_PATTERN.get_regex().is_match(pair) => Ok(Self {
                row: parse_coordinate("row", row.trim())?,
                col: parse_coordinate("column", col.trim())?,
            }),
            _ if let Some(error) = diagnose_spreadsheet_notation(text) => Err(error),
            _ if text.is_empty() => Err(CellError::Empty.into()),
            _ => Err(CellError::InvalidSyntax { input: text.into() }.into()),
        }
    }

    /// If `text` is a row number with no column, returns whether it is below `row_count`.
    pub fn validate_lone_row(text: &str, row_count: usize) -> Option<Result<(), UserError>> {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| validate_bounds("row", parse_coordinate("row", text)?, row_count))
    }

    /// Returns this cell's index in a row-major board, or an error if it is out of bounds.
    pub fn to_index(self, row_count: usize, column_count: usize) -> Result<usize, UserError> {
        validate_bounds("row", self.row, row_count)?;
        validate_bounds("column", self.col, column_count)?;
        Ok(self.row * column_count + self.col)
    }

    /// The inverse of [`Self::from_index`], for a cell that is known to be on the board.
    pub const fn to_row_major_index(self, column_count: usize) -> usize {
        self.row * column_count + self.col
    }

    pub const fn from_index(index: usize, column_count: usize) -> Self {
        Self::new(index / column_count, index % column_count)
    }
}

/// If `text` is in spreadsheet notation, such as `B3`, returns an error that gives the equivalent
/// row and column.
pub fn diagnose_spreadsheet_notation(text: &str) -> Option<UserError> {
    let [letter @ b'a'..=b'z', ..] = *text.to_ascii_lowercase().as_bytes() else { return None };
    let row = text[1..]
        .parse::<u8>()
        .ok()
        .filter(|_| SPREADSHEET_PATTERN.get_regex().is_match(text))?
        .saturating_sub(1);
    let input = text.to_ascii_uppercase();
    Some(CellError::SpreadsheetNotation { input, row, column: letter - b'a' }.into())
}

fn parse_coordinate(axis: &'static str, digits: &str) -> Result<usize, UserError> {
    digits.parse().map_err(|_| CellError::InvalidCoordinate { axis, input: digits.into() }.into())
}

fn validate_bounds(axis: &'static str, index: usize, size: usize) -> Result<(), UserError> {
    if index < size {
        return Ok(());
    }
    Err(CellError::OutOfBounds { axis, index, max_index: size - 1 }.into())
}

/// Formats the cell for a sentence: `2,3`.
impl Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", self.row, self.col)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_accepts_every_notation() {
        for text in ["2 13", "2,13", " 2 , 13 ", "(2, 13)", "( 2 13 )", "2\t13", "02 13"] {
            assert_eq!(Cell::parse(text), Ok(Cell::new(2, 13)), "{text}");
        }
    }

    #[test]
    fn parse_rejects_invalid_text() {
        for text in ["", "2", "-1 0", "1 2 3", "(1 2", "1,,2", "٣ ٣", "1.5 2", "+1 2"] {
            assert!(Cell::parse(text).is_err(), "{text}");
        }
        let error = Cell::new(9, 0).to_index(9, 9).unwrap_err().to_string();
        assert_eq!(error, "row 9 is off the board: rows go from 0 to 8");
    }
}
