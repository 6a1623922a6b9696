//! Parses board files and position files.
//!
//! ```text
//! board    = row of ("*" | "."), one a line
//! position = COLS "x" ROWS "x" MINES, then a row of ("0".."8" | "H" | "?" | "F") a line
//! ```
//!
//! Letter case, a BOM, the line ending style, spaces and `# comments` are ignored.

use super::grid::{BoardSize, Grid, MAX_SIDE};
use super::layout::MineLayout;
use super::position::Position;
use crate::text::format::{pluralize, quote_value};
use crate::text::{ErrorKind, UserError};

/// An error in a board file or a position file.
#[derive(Debug, thiserror::Error)]
enum BoardFileError {
    #[error("line {line_number} has {}: use {legend}", quote_value(&.symbol.to_string()))]
    InvalidSymbol { line_number: usize, symbol: char, legend: &'static str },
    #[error(
        "line {line_number} has {}, but the board is {expected} wide",
        pluralize(*.actual, "cell")
    )]
    RowLengthMismatch { line_number: usize, actual: usize, expected: usize },
    #[error("the board is empty: give rows of * for a mine and . for none")]
    EmptyBoard,
    #[error("a board has at most {MAX_SIDE} rows and columns")]
    BoardTooLarge,
    #[error("line {line_number} follows a blank line, which ends a board: give just one board")]
    TextAfterBoard { line_number: usize },
    #[error("the position is empty: start with COLSxROWSxMINES, such as 30x16x99")]
    EmptyPosition,
    #[error(
        "line {line_number} should be COLSxROWSxMINES, such as 30x16x99, not {}",
        quote_value(.text)
    )]
    InvalidHeader { line_number: usize, text: String },
    #[error("line {line_number} is an extra row: the header declares {expected}")]
    TooManyRows { line_number: usize, expected: usize },
    #[error("the position has {}, but its header declares {expected}", pluralize(*.actual, "row"))]
    TooFewRows { actual: usize, expected: usize },
}

impl ErrorKind for BoardFileError {}

/// A line that is not a comment.
struct BoardFileLine<'a> {
    number: usize,
    text: &'a str,
}

impl BoardFileLine<'_> {
    fn iter_symbols(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&symbol| !is_padding(symbol))
    }

    /// Parses a row of exactly `col_count` cells. `legend` lists the valid symbols for the error
    /// message.
    fn parse_cells<T>(
        &self,
        col_count: usize,
        legend: &'static str,
        parse_symbol: impl Fn(char) -> Option<T>,
    ) -> Result<Vec<T>, BoardFileError> {
        let line_number = self.number;
        if let Some(symbol) = self.iter_symbols().find(|&symbol| parse_symbol(symbol).is_none()) {
            return Err(BoardFileError::InvalidSymbol { line_number, symbol, legend });
        }
        let actual = self.iter_symbols().count();
        if actual != col_count {
            return Err(BoardFileError::RowLengthMismatch {
                line_number,
                actual,
                expected: col_count,
            });
        }
        Ok(self.iter_symbols().filter_map(parse_symbol).collect())
    }
}

fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn iter_lines(text: &str) -> impl Iterator<Item = BoardFileLine<'_>> {
    let raw_lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let numbered_lines = raw_lines
        .zip(1..)
        .map(|(text, number)| BoardFileLine { number, text: text.trim_matches(is_padding) });
    numbered_lines.filter(|line| !line.text.starts_with('#'))
}

pub fn parse_board(text: &str) -> Result<MineLayout, UserError> {
    let mut lines = iter_lines(text).skip_while(|line| line.text.is_empty());
    let rows: Vec<BoardFileLine> =
        lines.by_ref().take_while(|line| !line.text.is_empty()).take(MAX_SIDE + 1).collect();
    let Some(col_count) = rows.first().map(|row| row.iter_symbols().count()) else {
        return Err(BoardFileError::EmptyBoard.into());
    };
    if rows.len().max(col_count) > MAX_SIDE {
        return Err(BoardFileError::BoardTooLarge.into());
    }
    let mut is_mine = Vec::new();
    for row in &rows {
        is_mine.extend(row.parse_cells(
            col_count,
            "* for a mine and . for a free cell",
            |symbol| matches!(symbol, '*' | '.').then_some(symbol == '*'),
        )?);
    }
    if let Some(extra_line) = lines.find(|line| !line.text.is_empty()) {
        return Err(BoardFileError::TextAfterBoard { line_number: extra_line.number }.into());
    }
    let mines = (0..is_mine.len()).filter(|&cell| is_mine[cell]);
    let layout = MineLayout::new(&Grid::new(rows.len(), col_count), mines);
    layout.size().validate()?;
    Ok(layout)
}

pub fn parse_position(text: &str) -> Result<Position, UserError> {
    let mut lines = iter_lines(text).filter(|line| !line.text.is_empty());
    let header = lines.next().ok_or(BoardFileError::EmptyPosition)?;
    let BoardSize { row_count, col_count, mine_count } = parse_size(&header)?.validate()?;
    let mut cells = Vec::new();
    for line in lines {
        if cells.len() == row_count * col_count {
            return Err(BoardFileError::TooManyRows {
                line_number: line.number,
                expected: row_count,
            }
            .into());
        }
        let legend = "0 to 8 for an open cell, H or ? for a hidden one and F for a flag";
        cells.extend(line.parse_cells(col_count, legend, |symbol| match symbol {
            '0'..='8' => Some((Some(symbol as u8 - b'0'), false)),
            'H' | 'h' | '?' => Some((None, false)),
            'F' | 'f' => Some((None, true)),
            _ => None,
        })?);
    }
    if cells.len() < row_count * col_count {
        return Err(BoardFileError::TooFewRows {
            actual: cells.len() / col_count,
            expected: row_count,
        }
        .into());
    }
    let (numbers, flagged) = cells.into_iter().unzip();
    Ok(Position { grid: Grid::new(row_count, col_count), mine_count, numbers, flagged })
}

fn parse_size(header: &BoardFileLine) -> Result<BoardSize, BoardFileError> {
    let parts = header.text.splitn(4, ['x', 'X', '×']);
    let numbers: Vec<_> = parts.map(|part| part.trim().parse().ok()).collect();
    match numbers[..] {
        [Some(col_count), Some(row_count), Some(mine_count)] => {
            Ok(BoardSize { row_count, col_count, mine_count })
        }
        _ => Err(BoardFileError::InvalidHeader {
            line_number: header.number,
            text: header.text.into(),
        }),
    }
}
