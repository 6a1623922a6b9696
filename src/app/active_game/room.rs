//! The commands that only a room has.

use std::time::Duration;

use super::channel::MoveChannel;
use super::error::GameCommandError;
use super::room_channel::{PendingOutput, RoomChannel};
use super::stopwatch::Stopwatch;
use super::{ActiveGame, GameResponse};
use crate::accounts::{GameMeta, OngoingGame, Opponent};
use crate::app::Context;
use crate::engine::{Options, Output, Session, UnrankedReason};
use crate::rooms::Room;
use crate::store::Id;
use crate::text::UserError;

/// The timeout of one poll of the room. Ctrl-C and overdue moves are checked between polls.
pub const ROOM_POLL_INTERVAL: Duration = Duration::from_millis(100);

pub const CUSTOM_DEAL_NOTICE: &str = "The player who opened this room chose its seed or board, so this game stays out of your tally against each other.";

impl ActiveGame {
    /// Returns whether the game is in a room whose creator chose the deal.
    pub fn has_custom_room_deal(&self) -> bool {
        self.room_channel().is_some()
            && self.game().unranked_reasons().contains(UnrankedReason::Seed)
    }

    pub fn room_channel(&self) -> Option<&RoomChannel> {
        if let MoveChannel::Room(channel) = &self.channel { Some(channel) } else { None }
    }

    pub fn room_channel_mut(&mut self) -> Option<&mut RoomChannel> {
        if let MoveChannel::Room(channel) = &mut self.channel { Some(channel) } else { None }
    }

    /// Wraps a room's `game`. It is never saved, so it replaces no saved game.
    pub fn from_room(room: Room, game: Session, context: &mut Context) -> Self {
        let meta = GameMeta {
            id: Id::random(),
            daily: None,
            is_counted: false,
            is_resumed: false,
            elapsed_ms: Some(0),
        };
        let mut ongoing = OngoingGame::new(game, meta);
        ongoing.opponent = room
            .opponent()
            .map(|opponent| Opponent { account: opponent.account, name: opponent.name.clone() });
        let mut active_game =
            Self::new(room.entry, ongoing, Options::default(), Stopwatch::new(true));
        let pending_output = PendingOutput {
            events: Vec::new(),
            narration: Output::new(),
            has_seat_moved: [false; 2],
            is_json: context.script_options.is_json,
            capabilities: active_game.resolve_capabilities(context),
        };
        active_game.channel = MoveChannel::Room(Box::new(RoomChannel {
            room,
            pending_output,
            has_requested_rematch: false,
            next_game: None,
        }));
        active_game.record_result_if_ended(context);
        active_game
    }

    /// Returns whether the player can only wait for the opponent.
    pub fn is_waiting_for_opponent(&self) -> bool {
        self.room_channel().is_some_and(|channel| {
            channel.is_waiting_for_rematch()
                || self.is_playing() && !self.game().can_move(channel.room.viewer_index())
        })
    }

    /// Returns whether a result or the next game is pending, which only a `sync` line can display.
    pub fn needs_sync(&self) -> bool {
        let is_result_pending =
            !self.is_playing() && !self.is_result_recorded && !self.game().position().is_live();
        self.room_channel().is_some_and(|channel| is_result_pending || channel.has_next_game())
    }

    /// Executes `sync`. Blocks until the opponent moves, unless the input is a terminal, where
    /// moves are displayed as they arrive.
    pub(super) fn sync_room(&mut self, context: &mut Context) -> GameResponse {
        while !context.device.is_terminal
            && let Some(RoomChannel { room, pending_output, .. }) = self.room_channel()
            && !pending_output.has_seat_moved[1 - room.viewer_index()]
            && self.game().can_move(1 - room.viewer_index())
        {
            self.receive_moves(ROOM_POLL_INTERVAL);
        }
        if let Some(game) = self.room_channel_mut().and_then(|channel| channel.next_game.take())
            && let MoveChannel::Room(channel) = std::mem::take(&mut self.channel)
        {
            *self = Self::from_room(channel.room, game, context);
            return GameResponse::Started;
        }
        GameResponse::Synced
    }

    /// Requests the next game. In JSON mode, blocks until the opponent accepts or leaves.
    pub(super) fn request_rematch(
        &mut self,
        context: &mut Context,
    ) -> Result<GameResponse, UserError> {
        loop {
            let channel = self.room_channel_mut().expect("the game is in a room");
            if channel.room.disconnected_seat.is_some() {
                let opponent_name = channel.format_opponent_name();
                return Err(GameCommandError::RoomClosed { opponent_name }.into());
            }
            if !channel.has_requested_rematch {
                channel.has_requested_rematch = true;
                channel.room.signal_ready();
            }
            if channel.has_next_game() || !context.script_options.is_json {
                return Ok(self.sync_room(context));
            }
            self.receive_moves(ROOM_POLL_INTERVAL);
        }
    }
}
