//! The destination of a player's moves, which is what distinguishes a local game from a room's.

use super::error::GameCommandError;
use super::room_channel::RoomChannel;
use crate::app::commands::GameAction;
use crate::engine::{ScreenEffect, ScreenEvent, Session, Verdict};
use crate::text::UserError;

/// Delivers the player's moves to a session.
#[derive(Default)]
pub enum MoveChannel {
    /// Plays each move directly.
    #[default]
    Local,
    Room(Box<RoomChannel>),
}

impl MoveChannel {
    /// Sends the moves of `line`. If `should_evaluate` is set, returns the coach's verdict, except in
    /// a room.
    pub fn send_line(
        &mut self,
        session: &mut Session,
        line: &str,
        should_evaluate: bool,
    ) -> Result<Option<Verdict>, UserError> {
        match self {
            Self::Local => session.play_line(line, should_evaluate),
            Self::Room(channel) => channel.send_line(session, line).map(|()| None),
        }
    }

    /// Sends the moves that `event` produces.
    pub fn send_event(&mut self, session: &mut Session, event: ScreenEvent) -> ScreenEffect {
        match self {
            Self::Local => session.handle_event(event),
            Self::Room(channel) => channel.send_event(session, event),
        }
    }

    /// Returns an error if `action` is unavailable on this channel.
    pub fn check_action(
        &self,
        action: GameAction,
        is_playing: bool,
    ) -> Result<(), GameCommandError> {
        match (self, action) {
            (Self::Local, GameAction::Sync) => Err(GameCommandError::SyncOutsideRoom),
            (Self::Local, _) => Ok(()),
            (Self::Room(channel), _) => channel.check_action(action, is_playing),
        }
    }
}
