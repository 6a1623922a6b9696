//! A game as a full-screen view: the keys common to all games, the key bar, the help and pausing.

use super::forfeit::Forfeit;
use super::{ABANDONED_GAME_NOTICE, GameScreen};
use crate::app::active_game::format_frame_title;
use crate::app::{Context, FullScreenView, commands, reports};
use crate::engine::{
    Key, KeyAction, KeyHint, Output, Scene, ScreenEffect, ScreenEvent, build_key_help,
};
use crate::platform::ROOM_POLL_INTERVAL_MS;
use crate::text::{Capabilities, Role, Text};

impl GameScreen {
    pub(super) fn start_full_screen(&mut self, context: &mut Context, initial_output: &mut Output) {
        self.active_game.start_controller(context);
        let game = self.active_game.game();
        if self.active_game.has_abandoned_saved {
            initial_output.push_line(Role::Warning, ABANDONED_GAME_NOTICE);
        }
        if self.active_game.ongoing.meta.daily.is_some_and(|daily| !daily.is_first_attempt) {
            initial_output.push_line(
                Role::Warning,
                "You have tried today's challenge before, and only the first attempt ranks.",
            );
        }
        if !self.active_game.is_playing() {
            return self.on_finish(context, initial_output);
        }
        self.print_deal_notice(initial_output);
        // A message would cover the side panel, in which a real-time game lists its keys.
        if !game.position().is_live() {
            let is_resumed = self.active_game.ongoing.meta.is_resumed;
            initial_output.push_line(
                Role::Plain,
                if is_resumed { "Your game is resumed." } else { game.info().objective },
            );
            if let Some(channel) = self.active_game.room_channel() {
                initial_output.push_line(Role::Quiet, channel.room.info.describe_forfeit_rule());
            }
        }
    }

    pub(super) fn render_full_screen_help(&self) -> Text {
        let game = self.active_game.game();
        let mut keys = game.controller().list_key_help();
        if self.has_prompt() {
            if game.position().is_live() {
                keys.clear();
            }
            return self.render_room_help(&keys).unwrap_or_else(|| {
                commands::render_game_help(game.info(), &keys, self.capabilities)
            });
        }
        keys.extend(match self.active_game.room_channel() {
            Some(_) => build_key_help(&[("Esc", "give up and leave")]),
            None => build_key_help(&[("F2", "new game"), ("Esc", "save and leave")]),
        });
        let keys = merge_equivalent_keys(keys);
        let mut text = Text::from_line(Role::Plain, game.info().objective);
        text.end_line()
            .append(&reports::render_two_column_list(&keys, self.capabilities))
            .end_line();
        text.push_line(
            Role::Quiet,
            format_args!("To change the keys, choose Controls in the {} menu.", game.info().title),
        );
        text
    }

    /// Builds the key bar: `game_keys`, followed by the keys common to all games.
    fn build_key_bar(&self, game_keys: Vec<KeyHint>, is_catching_up: bool) -> Vec<KeyHint> {
        let mut keys = if is_catching_up {
            game_keys
        } else if let Some(keys) = self.build_room_keys(game_keys.clone()) {
            keys
        } else if self.is_paused() {
            vec![KeyHint::from_key(Key::Enter, "go on")]
        } else if !self.active_game.is_playing() {
            let commands = ["review", "retry", "share", "undo"].map(KeyHint::from_command);
            [KeyHint::from_key(Key::Enter, "play again")].into_iter().chain(commands).collect()
        } else if self.has_prompt() {
            [
                game_keys,
                vec![KeyHint::from_key(Key::HINT, "hint"), KeyHint::from_key(Key::F2, "new")],
            ]
            .concat()
        } else {
            [game_keys, vec![KeyHint::from_key(Key::F2, "new")]].concat()
        };
        let is_forfeit = self.active_game.room_channel().is_some() && self.active_game.is_playing();
        let exit_key = KeyHint::from_key(Key::Esc, if is_forfeit { "give up" } else { "leave" });
        keys.extend([KeyHint::from_key(Key::F1, "help"), exit_key]);
        keys
    }

    /// Applies the keys common to all games, and passes any other event to the game.
    fn dispatch_event(&mut self, screen_event: ScreenEvent) -> ScreenEffect {
        let has_prompt = self.has_prompt();
        let line = match screen_event {
            ScreenEvent::Key(Key::F1, KeyAction::Press | KeyAction::Tap) => {
                // The help page covers the board, so a real-time game must pause.
                if !has_prompt {
                    self.active_game.handle_event(ScreenEvent::Hidden);
                }
                Some("help")
            }
            ScreenEvent::Key(Key::F2, KeyAction::Press | KeyAction::Tap) => Some("new"),
            ScreenEvent::Key(..) | ScreenEvent::Click { .. } if self.is_paused() => Some("show"),
            ScreenEvent::Key(Key::HINT, _) if has_prompt && self.active_game.is_playing() => {
                Some("hint")
            }
            // A real-time game handles pausing itself.
            ScreenEvent::Hidden
                if has_prompt
                    && self.active_game.room_channel().is_none()
                    && self.active_game.is_playing()
                    && self.active_game.stopwatch.is_running() =>
            {
                self.active_game.pause();
                None
            }
            _ if self.is_paused() => None,
            _ => {
                let mut effect = self.active_game.handle_event(screen_event);
                if self.active_game.needs_sync() {
                    effect.line = Some("sync".into());
                }
                return effect;
            }
        };
        ScreenEffect { line: line.map(String::from), ..ScreenEffect::default() }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.active_game.stopwatch.is_paused()
    }
}

impl FullScreenView for GameScreen {
    fn on_open(&mut self, context: &mut Context, initial_output: &mut Output) {
        if !self.has_opened {
            self.has_opened = true;
            self.start_full_screen(context, initial_output);
        } else if !self.active_game.is_playing() {
            self.on_finish(context, initial_output);
        }
    }

    fn has_prompt(&self) -> bool {
        !self.active_game.game().position().is_live() || !self.active_game.is_playing()
    }

    fn can_pause(&self) -> bool {
        self.active_game.room_channel().is_none()
    }

    fn captures_key(&self, key: Key) -> bool {
        matches!(key, Key::F1 | Key::F2)
            || (self.active_game.is_playing() && (!key.is_character() || key == Key::HINT))
    }

    fn prepare_frame(&mut self, capabilities: Capabilities, _: &Context) {
        let elapsed_ms = self.active_game.elapsed_ms();
        self.active_game.ongoing.session.prepare_frame(
            Capabilities { has_picture_cards: self.capabilities.has_picture_cards, ..capabilities },
            elapsed_ms,
        );
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> ScreenEffect {
        let is_press = matches!(
            screen_event,
            ScreenEvent::Key(_, KeyAction::Press | KeyAction::Tap) | ScreenEvent::Click { .. }
        );
        let previous_forfeit = self.unconfirmed_forfeit.take_if(|_| is_press);
        if let ScreenEvent::Key(key, _) = screen_event
            && is_press
            && self.active_game.game().controller().is_hint_key(key)
            && !self.confirm_forfeit(Forfeit::DailyRanking, previous_forfeit)
        {
            return ScreenEffect::default();
        }
        let mut effect = self.dispatch_event(screen_event);
        if effect.should_exit {
            effect.should_exit = self.confirm_forfeit(Forfeit::RoomGame, previous_forfeit);
        } else if is_press && effect.line.is_some() {
            // The key's line is confirmed as a typed one is.
            self.unconfirmed_forfeit = previous_forfeit;
        }
        effect
    }

    fn confirm_leave(&mut self) -> bool {
        self.confirm_forfeit(Forfeit::RoomGame, self.unconfirmed_forfeit)
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        let game = self.active_game.game();
        let scene = game.render_scene(Capabilities {
            has_picture_cards: self.capabilities.has_picture_cards,
            ..capabilities
        });
        let mut scene = scene.expect("a full-screen game should have a controller");
        let daily_suffix =
            if self.active_game.ongoing.meta.daily.is_some() { " · Daily" } else { "" };
        scene.title = format_frame_title(game) + daily_suffix;
        if self.is_paused() {
            let picture = Text::from_line(Role::Heading, "Paused");
            scene = Scene {
                reserved_size: picture.dimensions(),
                picture,
                caption: Text::new(),
                counters: Text::new(),
                side_panel: Text::new(),
                is_animating: false,
                ..scene
            };
        }
        if let Some(forfeit) = self.unconfirmed_forfeit.filter(|_| self.active_game.is_playing()) {
            scene.caption = Text::from_line(Role::Warning, forfeit.warning());
        }
        scene.key_hints = self.build_key_bar(scene.key_hints, scene.is_animating);
        scene
    }

    fn get_update_timeout_ms(&self) -> Option<u64> {
        let game_timeout_ms =
            self.active_game.game().controller().deadline_ms().filter(|_| !self.is_paused());
        game_timeout_ms
            .into_iter()
            .chain(self.active_game.room_channel().and(ROOM_POLL_INTERVAL_MS))
            .min()
    }

    fn should_save_before_draw(&self) -> bool {
        !self.has_prompt() && self.active_game.game().history().is_step_complete()
    }

    fn save_progress(&mut self, context: &mut Context) {
        if self.active_game.is_playing() {
            context.profile.save_game(&mut self.active_game.ongoing);
        }
    }

    fn on_finish(&mut self, context: &mut Context, result: &mut Output) {
        self.active_game.record_result_if_ended(context);
        if let Some(end_summary) = self.active_game.take_end_summary() {
            self.end_summary = end_summary;
        }
        self.active_game.game().history().narrate_events(self.capabilities, result);
        result.push_text(self.end_summary.clone());
        context.report_warnings(result);
    }
}

/// Merges the keys that have the same description into one row.
fn merge_equivalent_keys(keys: Vec<(String, &str)>) -> Vec<(String, &str)> {
    let mut merged: Vec<(String, &str)> = Vec::new();
    for (key, description) in keys {
        match merged
            .iter_mut()
            .find(|(_, existing_description)| *existing_description == description)
        {
            Some((key_names, _)) => *key_names += &format!(" {key}"),
            None => merged.push((key, description)),
        }
    }
    merged
}
