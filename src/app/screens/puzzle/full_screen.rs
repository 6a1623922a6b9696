//! A puzzle on the full screen, with the game's own controls.

use super::{PuzzlePresenter, PuzzleScreen};
use crate::app::screen::InputKind;
use crate::app::{Context, FullScreenView, compute_pause_ms};
use crate::engine::{
    ControllerSetup, Key, KeyAction, KeyHint, Output, Pause, Scene, ScreenEffect, ScreenEvent,
};
use crate::text::format::capitalize;
use crate::text::{Capabilities, Role};

/// Presents a puzzle on the full screen.
pub struct FullScreenPresenter;

impl PuzzlePresenter for FullScreenPresenter {
    fn input_kind(&self) -> InputKind {
        InputKind::FullScreen
    }

    fn introduce_puzzle(&self, screen: &mut PuzzleScreen, context: &Context, _: &mut Output) {
        let settings = context.profile.settings();
        screen.practice.puzzle.start_controller(ControllerSetup {
            settings: &settings.get_game_options(screen.practice.subject.name),
            pause_ms: compute_pause_ms(Pause::Long, settings.pace, true),
            deal_ms: 0,
            player_name: None,
            is_puzzle: true,
            best_record: None,
        });
    }

    fn on_leave(&self, screen: &PuzzleScreen, output: &mut Output) {
        if let (correct_count, attempt_count @ 1..) = screen.practice.score {
            let title = screen.practice.subject.title;
            output.push_line(
                Role::Plain,
                format_args!("{title} practice: you got {correct_count} of {attempt_count} right."),
            );
        }
    }

    fn full_screen_view<'a>(
        &self,
        screen: &'a mut PuzzleScreen,
    ) -> Option<&'a mut dyn FullScreenView> {
        Some(screen)
    }
}

impl PuzzleScreen {
    fn build_key_bar(&self, game_keys: Vec<KeyHint>) -> Vec<KeyHint> {
        let mut keys = match &self.hinted_move {
            _ if self.practice.is_answered() => vec![
                KeyHint::from_key(Key::Enter, "next puzzle"),
                KeyHint::from_key(Key::Backspace, "try again"),
            ],
            Some(_) => vec![KeyHint::from_key(Key::Enter, "play the hint")],
            None => [
                game_keys,
                vec![KeyHint::from_key(Key::HINT, "hint"), KeyHint::from_key(Key::F2, "skip")],
            ]
            .concat(),
        };
        keys.extend([KeyHint::from_key(Key::F1, "help"), KeyHint::from_key(Key::Esc, "leave")]);
        keys
    }
}

impl FullScreenView for PuzzleScreen {
    fn on_open(&mut self, context: &mut Context, initial_output: &mut Output) {
        self.present_puzzle(context, initial_output);
    }

    fn has_prompt(&self) -> bool {
        !self.practice.puzzle.captures_all_keys()
    }

    fn captures_key(&self, key: Key) -> bool {
        match key {
            Key::Enter => {
                self.hinted_move.is_some()
                    || !self.practice.is_answered() && self.practice.puzzle.default_line().is_none()
            }
            _ => !key.is_character() || key == Key::HINT,
        }
    }

    fn prepare_frame(&mut self, capabilities: Capabilities, _: &Context) {
        self.practice.puzzle.prepare_frame(Capabilities {
            has_picture_cards: self.practice.capabilities.has_picture_cards,
            ..capabilities
        });
    }

    fn handle_event(&mut self, screen_event: ScreenEvent) -> ScreenEffect {
        let is_answered = self.practice.is_answered();
        let line = match screen_event {
            ScreenEvent::Key(_, KeyAction::Release) => None,
            ScreenEvent::Key(Key::F1, _) => Some("help".into()),
            ScreenEvent::Key(Key::F2, _) => Some("next".into()),
            ScreenEvent::Key(Key::HINT, _) => Some("hint".into()),
            ScreenEvent::Key(Key::Enter, _) if is_answered => Some("next".into()),
            ScreenEvent::Key(Key::Backspace, _) if is_answered => Some("undo".into()),
            ScreenEvent::Key(Key::Enter, _) if self.hinted_move.is_some() => {
                self.hinted_move.take()
            }
            _ => self.practice.puzzle.handle_event(screen_event),
        };
        ScreenEffect { line, ..ScreenEffect::default() }
    }

    fn render_scene(&self, capabilities: Capabilities) -> Scene {
        let mut scene = self.practice.puzzle.render_scene(Capabilities {
            has_picture_cards: self.practice.capabilities.has_picture_cards,
            ..capabilities
        });
        let (correct_count, attempt_count) = self.practice.score;
        scene.title = format!("{} · Practice", self.practice.subject.title);
        scene.status = if self.practice.is_own_mistake() {
            "From a game of yours".into()
        } else {
            capitalize(&self.describe_kind())
        };
        scene.corner = if attempt_count > 0 {
            format!("{correct_count} of {attempt_count} right")
        } else {
            String::new()
        };
        scene.key_hints = self.build_key_bar(scene.key_hints);
        scene
    }

    fn get_update_timeout_ms(&self) -> Option<u64> {
        self.practice.puzzle.deadline_ms()
    }
}
