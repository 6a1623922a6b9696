//! The errors of rooms.

use std::io;

use crate::text::ErrorKind;
use crate::text::format::quote_value;

/// A failure to open, join or play in a room.
#[derive(Debug, thiserror::Error)]
pub enum RoomError {
    #[error("a room's name has 1 to {max_chars} characters, and no control characters")]
    InvalidName { max_chars: usize },
    #[error("{game_title} has no game for two people")]
    SinglePlayerGame { game_title: &'static str },
    #[error("the room {} is for {game_title}", quote_value(.name))]
    WrongGame { name: String, game_title: &'static str },
    #[error("that room is for a newer Parlour's game")]
    UnknownGame,
    #[error("cannot open a room: {error_kind}")]
    Listen { error_kind: io::ErrorKind },
    #[error("that room does not answer")]
    Unreachable,
    #[error("that room is full")]
    Full,
    #[error("an account cannot play itself: join that room as another player, or as a guest")]
    OwnRoom,
    #[error("you can make only your own moves")]
    OpponentMove,
}

impl ErrorKind for RoomError {}
