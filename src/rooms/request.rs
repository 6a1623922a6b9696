//! The parameters for entering a room.

use super::error::RoomError;
use super::listing::RoomName;
use crate::engine::{GameEntry, Options, Record, RoomEntry, SetupError};
use crate::text::UserError;

/// A room name and a game. If the room exists, the options and the seed are ignored.
#[derive(Clone)]
pub struct RoomRequest {
    pub name: RoomName,
    pub entry: &'static GameEntry,
    pub options: Options,
    /// The seed of the first game. Each later game increments it.
    pub seed: Option<u64>,
}

impl RoomRequest {
    pub(super) fn create_record(
        &self,
        players: [String; 2],
        seed: u64,
    ) -> Result<Record, UserError> {
        (require_room_entry(self.entry)?.create_record)(&self.options, players, seed)
            .map_err(SetupError::into_user_error)
    }

    /// Returns whether the creator chose the deal, and so could have rehearsed it.
    pub(super) fn has_custom_deal(&self) -> bool {
        self.seed.is_some() || self.entry.info.has_board_file(&self.options)
    }

    /// Returns the level that the options select, or an error if they form no two-player game.
    pub fn resolve_level(&self) -> Result<String, UserError> {
        let record = self.create_record(Default::default(), 0)?;
        Ok(record.setup[Options::LEVEL].as_str().unwrap_or_default().into())
    }
}

pub(super) fn require_room_entry(
    entry: &'static GameEntry,
) -> Result<&'static RoomEntry, UserError> {
    entry
        .room
        .as_ref()
        .ok_or_else(|| RoomError::SinglePlayerGame { game_title: entry.info.title }.into())
}
