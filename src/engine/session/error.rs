//! The errors of a game in progress and of its record.

use crate::engine::Status;
use crate::text::format::{quote_value, truncate_text};
use crate::text::{ErrorKind, UserError};

const MAX_DETAIL_CHARS: usize = 200;

/// A command that the current state of the game does not allow.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    #[error("this game has ended: type again for the next one")]
    GameOver,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("that would end the game and decide nothing: try a move")]
    PuzzleEndsUndecided,
}

impl ErrorKind for SessionError {}

impl Status {
    /// Returns an error if the game has ended.
    pub fn require_playing(self) -> Result<(), SessionError> {
        if self == Self::Playing { Ok(()) } else { Err(SessionError::GameOver) }
    }
}

/// A record that cannot be replayed.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error(
        "it was played under rules version {version}, and this Parlour supports only up to \
         {max_version}: install a newer one"
    )]
    UnsupportedRulesVersion { version: u32, max_version: u32 },
    #[error("its setup is invalid: {}", truncate_text(&.error.to_string(), MAX_DETAIL_CHARS))]
    InvalidSetup { error: serde_json::Error },
    #[error("its timing is invalid: each move needs one time, in ascending order")]
    InvalidTiming,
    #[error("move {move_number}, {}, fails: {error}", quote_value(.entry))]
    InvalidMove { move_number: usize, entry: String, error: UserError },
    #[error("the game has already ended")]
    MoveAfterEnd,
    #[error("a record has one move in each entry, not {move_count}")]
    WrongMoveCount { move_count: usize },
}

impl ErrorKind for RecordError {}
