//! Errors from opening a record, and from replay commands.

use crate::text::ErrorKind;
use crate::text::format::quote_value;

/// Why a record or a replay command was rejected.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("there is no game called {}", quote_value(.name))]
    UnknownGame { name: String },
    #[error(
        "{} does nothing here: type next, previous, first, last, review or 0, or help for more",
        quote_value(.input)
    )]
    UnknownCommand { input: String },
    #[error("that was the last move")]
    AtEnd,
    #[error("this is the start of the game")]
    AtStart,
    #[error("the coach finds no mistake after this point")]
    NoFurtherMistake,
    #[error("the game has ended here: go back a move or more first")]
    TakeOverAfterEnd,
    #[error("{} is not a {unit} of this game: they go up to {max}", quote_value(.input))]
    InvalidPosition { input: String, unit: String, max: usize },
    #[error("{} is not a speed: give a number from 0.25 to 16", quote_value(.input))]
    InvalidSpeed { input: String },
}

impl ErrorKind for ReplayError {}
