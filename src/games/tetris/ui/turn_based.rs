//! The turn-based full-screen controller: maps keys to input lines, and renders the scene.

use super::controls::{KeyBindings, KeyCommand};
use super::well::WellOverlay;
use crate::engine::{
    Controller, ControllerSetup, Key, KeyHint, Presentation, Reaction, Scene, ScreenEvent,
    SessionEvent, build_key_help,
};
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::setup::TURN_BASED_OPTION;
use crate::games::tetris::rules::stack::PieceCells;
use crate::text::{Capabilities, Text};

/// The full-screen controller for Tetris without gravity.
pub struct TurnBasedController {
    /// The input line and cells of a hint that has not been played yet.
    hint: Option<(String, PieceCells)>,
    /// The cells that a puzzle asks about.
    marked_cells: Vec<[i8; 2]>,
    /// In a puzzle, the real-time key bindings, which then replace the prompt.
    bindings: Option<KeyBindings>,
}

impl TurnBasedController {
    pub fn new(setup: ControllerSetup) -> Self {
        let has_live_keys = setup.is_puzzle && !setup.settings.is_on(TURN_BASED_OPTION);
        Self {
            hint: None,
            marked_cells: Vec::new(),
            bindings: has_live_keys.then(|| KeyBindings::from_settings(setup.settings)),
        }
    }
}

fn to_input_line(action: KeyCommand) -> Option<String> {
    Some(match action {
        KeyCommand::Hint => "hint".into(),
        KeyCommand::Undo | KeyCommand::Restart => "undo".into(),
        KeyCommand::Leave => "back".into(),
        _ => action.as_move()?.to_string(),
    })
}

impl Controller<Tetris> for TurnBasedController {
    fn handle_event(&mut self, _: &Tetris, screen_event: ScreenEvent) -> Reaction<TetrisMove> {
        let ScreenEvent::Key(key, _) = screen_event else { return Reaction::default() };
        if let Some(bindings) = &self.bindings {
            return Reaction::from_line(bindings.find_action(key).and_then(to_input_line));
        }
        Reaction::from_line(match key.to_unshifted() {
            Key::Left => Some("left".into()),
            Key::Right => Some("right".into()),
            Key::Down => Some("down".into()),
            Key::Up => Some("cw".into()),
            Key::Space => Some("drop".into()),
            Key::Enter => self.hint.as_ref().map(|(line, _)| line.clone()),
            _ => None,
        })
    }

    fn on_session_event(&mut self, _: &Tetris, event: SessionEvent<Tetris>) {
        match event {
            SessionEvent::Hinted(hint) => self.hint = Some((hint.line.clone(), hint.highlights)),
            SessionEvent::Played(_) | SessionEvent::Undone => self.hint = None,
            SessionEvent::Highlighted(cells) => {
                self.marked_cells =
                    cells.iter().map(|cell| [cell.row as i8, cell.col as i8]).collect()
            }
            SessionEvent::Frame { .. } | SessionEvent::Answered(_) => {}
        }
    }

    fn render_scene(&self, game: &Tetris, capabilities: Capabilities) -> Scene {
        let marked_cells = self.hint.as_ref().map_or(&self.marked_cells[..], |(_, cells)| cells);
        let mut key_hints = vec![
            KeyHint::from_keys("←↓→", Key::Down, "move"),
            KeyHint::from_keys("↑", Key::Up, "rotate right"),
            KeyHint::from_key(Key::Space, "drop"),
        ];
        if let Some(bindings) = &self.bindings {
            let actions = [
                (KeyCommand::Clockwise, "rotate right"),
                (KeyCommand::Counterclockwise, "rotate left"),
                (KeyCommand::Drop, "drop"),
            ];
            let wall_hint =
                bindings.build_pair_hint(KeyCommand::LeftWall, KeyCommand::RightWall, "to a wall");
            key_hints = actions
                .into_iter()
                .filter_map(|(action, description)| bindings.build_key_hint(action, description))
                .chain(wall_hint)
                .collect();
        } else if self.hint.is_some() {
            key_hints = vec![KeyHint::from_key(Key::Enter, "play the hint")];
        } else if game.setup.mode.is_modern() {
            key_hints.push(KeyHint::from_command("hold"));
        }
        Scene {
            status: game.format_status(),
            picture: game.render_game(
                capabilities,
                WellOverlay { hint_cells: marked_cells, ..WellOverlay::default() },
                &[],
            ),
            reserved_size: game.compute_extent(capabilities),
            min_size: game.min_extent(),
            side_panel: game.render_counts_and_keys(&[]),
            key_hints,
            ..Scene::default()
        }
    }

    fn deadline_ms(&self, _: &Tetris) -> Option<u64> {
        None
    }

    fn captures_all_keys(&self) -> bool {
        self.bindings.is_some()
    }

    fn list_key_help(&self, _: &Tetris) -> Vec<(String, &'static str)> {
        build_key_help(&[
            ("← ↓ →", "move the piece"),
            ("↑", "rotate right"),
            ("Space", "drop it"),
            ("Enter", "play a hint"),
        ])
    }

    fn render_transcript(&self, game: &Tetris, capabilities: Capabilities) -> Text {
        game.render_position(capabilities)
    }
}
