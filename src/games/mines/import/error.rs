//! The errors of importing a board or a replay.

use crate::games::mines::rules::grid::SizeError;
use crate::input::Cell;
use crate::text::ErrorKind;
use crate::text::format::{pluralize, quote_value};

/// The reason that a file cannot be imported. The caller prefixes the message with the path.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("it cannot be read as an {} file: {source}", .extension.to_uppercase())]
    InvalidFile { extension: &'static str, source: FormatError },
    #[error("it is larger than the limit of {} MiB for an imported replay", .max_bytes >> 20)]
    TooLarge { max_bytes: usize },
    #[error("it cannot be read as a record: {0}")]
    InvalidRecord(#[source] serde_json::Error),
    #[error("it is a record of {}, not of Minesweeper", quote_value(.game))]
    WrongGame { game: String },
    #[error("this record has no board yet, since the mines are laid at the first move")]
    MissingLayout,
    #[error("it has a board, but no moves: play it with play mines --board")]
    MissingMoves,
    #[error("it is marked as won, but its clicks do not clear the board under the standard rules")]
    UnverifiedWin,
    #[error("it is marked as lost, but its clicks open no mine under the standard rules")]
    UnverifiedLoss,
    #[error("it is marked as not won, but its clicks clear the board under the standard rules")]
    UndeclaredWin,
}

impl ErrorKind for ImportError {}

/// A violation of a replay or board file format.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("unexpected end of file")]
    UnexpectedEof,
    #[error("{} after the last mine", pluralize(*.byte_count, "unexpected byte"))]
    TrailingBytes { byte_count: usize },
    #[error("it does not start with *rmv")]
    MissingRmvSignature,
    #[error("unsupported version {version}, expected 1 or 2")]
    UnsupportedRmvVersion { version: usize },
    #[error("unsupported version {version}, expected 0 to 4")]
    UnsupportedEvfVersion { version: u8 },
    #[error("this format of Minesweeper Clone is not supported, so convert the file to RAWVF")]
    UnsupportedMvf,
    #[error("unknown level code {level}")]
    UnknownLevel { level: u8 },
    #[error("unknown event code {code}")]
    UnknownEvent { code: u8 },
    #[error("{} is not an event", quote_value(.line))]
    InvalidEventLine { line: String },
    #[error("header field {name} is missing or is not a number")]
    InvalidHeaderField { name: &'static str },
    #[error("row {row_number} of its board does not have {col_count} cells")]
    InvalidRowLength { row_number: usize, col_count: usize },
    #[error(transparent)]
    InvalidSize(#[from] SizeError),
    #[error("the header declares {expected} mines, but the board has {actual}")]
    MineCountMismatch { expected: usize, actual: usize },
    #[error("it has two mines at {cell}")]
    DuplicateMine { cell: Cell },
    #[error("it has a mine outside its board")]
    MineOutOfBounds,
}
