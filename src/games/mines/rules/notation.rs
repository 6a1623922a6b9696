//! Move notation.
//!
//! ```text
//! line = move {";" move}
//! move = ["open" | "flag" | "f" | "chord" | "c"] cell
//! ```

use std::fmt::{self, Display};

use crate::games::mines::commands::{COMMANDS, MinesVerb};
use crate::input::command::split_action;
use crate::input::{Cell, diagnose_spreadsheet_notation};
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

/// An error in the notation of a move.
#[derive(Debug, thiserror::Error)]
enum NotationError {
    #[error("{} is not a move: give a row and a column, such as 1 2, or type help", quote_value(.line))]
    InvalidMove { line: String },
}

impl ErrorKind for NotationError {}

/// A player's action on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MinesMove {
    Open(Cell),
    Flag(Cell),
    Chord(Cell),
}

impl MinesMove {
    pub fn parse(line: &str) -> Result<Self, UserError> {
        let (verb, argument) = split_verb(line);
        let constructor = match verb {
            Some(MinesVerb::Open) => Self::Open,
            Some(MinesVerb::Flag) => Self::Flag,
            Some(MinesVerb::Chord) => Self::Chord,
            _ if let Some(error) = diagnose_spreadsheet_notation(line) => return Err(error),
            _ => return Err(NotationError::InvalidMove { line: line.into() }.into()),
        };
        Cell::parse(argument).map(constructor)
    }
}

/// Splits `line` into its Minesweeper command and the remainder.
pub fn split_verb(line: &str) -> (Option<MinesVerb>, &str) {
    split_action(COMMANDS, line)
}

impl Display for MinesMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (verb, cell) = match self {
            Self::Open(cell) => ("open", cell),
            Self::Flag(cell) => ("flag", cell),
            Self::Chord(cell) => ("chord", cell),
        };
        write!(formatter, "{verb} {} {}", cell.row, cell.col)
    }
}

impl MinesMove {
    pub fn parse_line(line: &str) -> Result<Vec<Self>, UserError> {
        let moves = line.split(';').map(str::trim).filter(|part| !part.is_empty());
        let moves = moves.map(Self::parse).collect::<Result<Vec<_>, _>>()?;
        // If there is no move, parsing the entire line produces the error that lists the valid
        // forms.
        if moves.is_empty() { Ok(vec![Self::parse(line)?]) } else { Ok(moves) }
    }
}
