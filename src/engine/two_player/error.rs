//! The errors of a two-player game.

use crate::text::{ErrorKind, UserError};

/// A move, query or setup that a two-player game rejects.
#[derive(Debug, thiserror::Error)]
pub enum TwoPlayerError {
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("the coach stays out of a game in a room until it has ended")]
    CoachDisabled,
    #[error("rules version {version} has no game for two")]
    UnsupportedRulesVersion { version: u32 },
    /// The underlying game rejected the move.
    #[error(transparent)]
    IllegalMove(#[from] UserError),
}

impl ErrorKind for TwoPlayerError {}
