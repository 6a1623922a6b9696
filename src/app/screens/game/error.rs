//! Errors from the game screen's own prompts.

use crate::text::ErrorKind;
use crate::text::format::quote_value;

/// Why the game screen rejected a line.
#[derive(Debug, thiserror::Error)]
pub enum GameScreenError {
    #[error("{} is not a command. Did you mean {suggestion}?", quote_value(.input))]
    MisspelledCommand { input: String, suggestion: String },
    #[error("this game has ended. Did you mean {suggestion}?")]
    MisspelledCommandAfterEnd { suggestion: String },
    #[error("this game has ended: type 1 to play again, or 2 for the main menu")]
    GameEnded,
    #[error("type 1 or yes to abandon this game, or 2 or no to play on")]
    ConfirmationRequired,
}

impl ErrorKind for GameScreenError {}
