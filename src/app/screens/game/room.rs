//! The game screen's behaviour in a room: waiting, the rematch and the help.

use super::GameScreen;
use crate::app::active_game::CUSTOM_DEAL_NOTICE;
use crate::app::screen::{InputKind, Prompt};
use crate::app::{commands, reports};
use crate::engine::{Key, KeyHint, Output};
use crate::input::Usage;
use crate::text::{Role, Text};

impl GameScreen {
    /// Returns the prompt, if the room overrides it. `kind` is the kind of the game's own prompt.
    pub(super) fn build_room_prompt(&self, kind: InputKind) -> Option<Prompt> {
        let channel = self.active_game.room_channel()?;
        let opponent_name = channel.format_opponent_name();
        let next_game_label = channel.next_game_label();
        if self.active_game.is_waiting_for_opponent() {
            let kind = self.presenter.waiting_input_kind();
            return Some(Prompt::new(kind, format!("Waiting for {opponent_name}")));
        }
        let room = &channel.room;
        let (label, default) = match room.disconnected_seat {
            _ if self.active_game.is_playing() => return None,
            Some(seat) if seat == room.viewer_index() => {
                ("The room has closed. Enter goes back".into(), "back")
            }
            Some(_) if channel.is_match_in_progress() => {
                (format!("{opponent_name} has left, so you win the match. Enter goes back"), "back")
            }
            Some(_) => (format!("{opponent_name} has left. Enter goes back"), "back"),
            None if room.is_ready[1 - room.viewer_index()] => (
                format!("{opponent_name} is ready for the {next_game_label}. 1 Play · 2 Leave"),
                "again",
            ),
            None => (format!("1 Ask for the {next_game_label} · 2 Leave"), "again"),
        };
        Some(Prompt {
            default: Some(default.into()),
            needs_polling: true,
            ..Prompt::new(kind, label)
        })
    }

    /// Builds the key bar for a room from `game_keys`. Returns `None` outside a room.
    pub(super) fn build_room_keys(&self, game_keys: Vec<KeyHint>) -> Option<Vec<KeyHint>> {
        let channel = self.active_game.room_channel()?;
        let review = KeyHint::from_command("review");
        Some(match channel.room.disconnected_seat {
            _ if self.active_game.is_playing() => game_keys,
            _ if channel.is_waiting_for_rematch() => Vec::new(),
            Some(_) => vec![review],
            None => vec![KeyHint::from_key(Key::Enter, channel.next_game_label()), review],
        })
    }

    /// Renders the help for a game in progress in a room, or returns `None`.
    pub(super) fn render_room_help(&self, keys: &[(String, &str)]) -> Option<Text> {
        let channel = self.active_game.room_channel().filter(|_| self.active_game.is_playing())?;
        let mut text = reports::render_two_column_list(keys, self.capabilities);
        let is_allowed = |usage: &&Usage| {
            !["hint", "odds", "safe", "undo"].iter().any(|command| usage.has_name(command))
        };
        text.end_line().append(&commands::render_help(
            (channel.room.entry.info.list_commands)().into_iter().filter(is_allowed),
        ));
        text.push_line(
            Role::Plain,
            "In a room there are no hints, and you cannot undo, pause or save.",
        );
        text.push_line(Role::Plain, channel.room.info.describe_forfeit_rule());
        Some(text)
    }

    /// Tells both players if one of them chose the deal.
    pub(super) fn print_deal_notice(&self, output: &mut Output) {
        if self.active_game.has_custom_room_deal() {
            output.push_line(Role::Warning, CUSTOM_DEAL_NOTICE);
        }
    }

    /// Prints the narration of the moves that the room has relayed.
    pub(super) fn print_room_narration(&mut self, output: &mut Output) {
        if let Some(channel) = self.active_game.room_channel_mut() {
            output.append(channel.pending_output.take_narration());
        }
    }
}
