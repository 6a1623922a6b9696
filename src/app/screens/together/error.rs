//! Errors from entering, waiting in and watching a room.

use crate::text::ErrorKind;

/// Why a request on a Together screen was rejected.
#[derive(Debug, thiserror::Error)]
pub enum TogetherError {
    #[error("{title} is played live, so it needs a terminal, and plain text turned off")]
    TerminalRequired { title: &'static str },
    #[error("the game starts when someone joins: type back to stop waiting")]
    NoOpponentYet,
    #[error("you are only watching: type back to leave")]
    SpectatorInput,
}

impl ErrorKind for TogetherError {}
