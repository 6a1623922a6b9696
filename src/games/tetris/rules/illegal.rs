//! The errors of move validation.

use crate::text::ErrorKind;

/// The reason that a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TetrisMoveError {
    #[error("classic has no hold: place this piece, or play another level")]
    HoldUnavailable,
    #[error("you can hold only once for each piece: drop this one first")]
    HoldAlreadyUsed,
    #[error("this game has no opponent")]
    NoOpponent,
    #[error("it is not the opponent's turn")]
    OutOfTurn,
    #[error("the opponent's piece cannot rest there")]
    InvalidOpponentPlacement,
}

impl ErrorKind for TetrisMoveError {}
