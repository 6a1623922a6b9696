//! The move channel of a game in a room.

use std::time::Duration;

use serde_json::Value;

use super::error::GameCommandError;
use crate::app::commands::GameAction;
use crate::app::{Context, reports};
use crate::engine::{Output, ScreenEffect, ScreenEvent, Session};
use crate::rooms::{Room, RoomEvent};
use crate::text::format::escape_unprintable;
use crate::text::{Capabilities, Role, Text, UserError};

/// Sends moves through a room's relay, and buffers their output until it is displayed.
pub struct RoomChannel {
    pub room: Room,
    pub pending_output: PendingOutput,
    pub(super) has_requested_rematch: bool,
    /// The next game, once both players have requested it.
    pub(super) next_game: Option<Session>,
}

/// The moves since the last reply, as JSON events or as narration.
pub struct PendingOutput {
    pub events: Vec<Value>,
    pub narration: Output,
    pub(super) has_seat_moved: [bool; 2],
    pub(super) is_json: bool,
    pub capabilities: Capabilities,
}

impl PendingOutput {
    /// Buffers the last move. The full screen needs no narration, since its controller displays
    /// each move.
    fn push_move(&mut self, seat: usize, game: &Session) {
        self.has_seat_moved[seat] = true;
        if self.is_json {
            self.events.extend(
                serde_json::from_str::<Vec<_>>(game.history().serialize_events().get())
                    .unwrap_or_default(),
            );
        } else if !self.capabilities.is_full_screen {
            game.history().narrate_events(self.capabilities, &mut self.narration);
        }
    }

    pub fn take_events(&mut self) -> Vec<Value> {
        self.has_seat_moved = [false; 2];
        std::mem::take(&mut self.events)
    }

    pub fn take_narration(&mut self) -> Output {
        self.has_seat_moved = [false; 2];
        std::mem::take(&mut self.narration)
    }
}

impl RoomChannel {
    pub fn format_opponent_name(&self) -> String {
        escape_unprintable(&self.room.format_names()[1 - self.room.viewer_index()])
    }

    pub fn is_waiting_for_rematch(&self) -> bool {
        self.has_requested_rematch && self.room.disconnected_seat.is_none()
    }

    pub fn has_next_game(&self) -> bool {
        self.next_game.is_some()
    }

    /// Returns whether the match needs more games.
    pub fn is_match_in_progress(&self) -> bool {
        self.room.info.wins_per_match > 1 && !self.room.is_match_over()
    }

    /// Returns the label for the next game.
    pub fn next_game_label(&self) -> &'static str {
        if self.is_match_in_progress() { "next game" } else { "rematch" }
    }

    /// Renders the match score and, if the game `is_tallied`, the head-to-head record against this opponent.
    pub(super) fn render_match_score(&self, is_tallied: bool, context: &Context) -> Text {
        let Room { win_counts, info, entry, .. } = &self.room;
        let own_wins = win_counts[self.room.viewer_index()];
        let opponent_wins = win_counts[1 - self.room.viewer_index()];
        let mut sentences = Vec::new();
        if info.wins_per_match != 1 && self.room.disconnected_seat.is_none() {
            sentences.push(if !self.room.is_match_over() {
                format!("The match stands at {own_wins} to {opponent_wins}.")
            } else if own_wins > opponent_wins {
                format!("You won the match, {own_wins} to {opponent_wins}.")
            } else {
                format!("You lost the match, {own_wins} to {opponent_wins}.")
            });
        }
        let head_to_head =
            context.profile.history(entry.info.name).and_then(|history| history.opponents.last());
        sentences.extend(if is_tallied {
            head_to_head.map(reports::format_head_to_head)
        } else {
            Some("A chosen deal stays out of your tally.".into())
        });
        Text::from_line(Role::Plain, sentences.join(" "))
    }

    pub(super) fn send_line(&mut self, session: &mut Session, line: &str) -> Result<(), UserError> {
        let Self { room, pending_output, .. } = self;
        room.submit_line(session, line, &mut |seat, game| pending_output.push_move(seat, game))
    }

    pub(super) fn send_event(&mut self, session: &mut Session, event: ScreenEvent) -> ScreenEffect {
        self.receive_moves(session, Duration::ZERO);
        let (line, effect) = session.propose_moves(event);
        if let Some(line) = line {
            // The error from a key that arrives too late for the game is ignored.
            let _ = self.send_line(session, &line);
        }
        effect
    }

    /// Applies the opponent's pending moves, waiting up to `timeout` for the first.
    pub(super) fn receive_moves(&mut self, session: &mut Session, mut timeout: Duration) {
        while self.next_game.is_none()
            && let Some(event) =
                self.room.receive_event(Some(session), std::mem::take(&mut timeout))
        {
            match event {
                RoomEvent::Moved(seat) => self.pending_output.push_move(seat, session),
                RoomEvent::Dealt(new_game) => self.next_game = Some(new_game),
                RoomEvent::Other => {}
            }
        }
    }

    pub(super) fn check_action(
        &self,
        action: GameAction,
        is_playing: bool,
    ) -> Result<(), GameCommandError> {
        use GameAction::{Hint, New, Pause, Record, Reset, Retry, Review, Share, Undo};
        match action {
            Undo | Retry => Err(GameCommandError::UndoInRoom),
            Pause => Err(GameCommandError::PauseInRoom),
            Hint | Record | Review | Share if is_playing => Err(GameCommandError::AssistanceInRoom),
            New | Reset if is_playing => Err(GameCommandError::NewGameInRoom),
            Review if self.is_waiting_for_rematch() => Err(GameCommandError::RematchPending),
            _ => Ok(()),
        }
    }
}
