//! The real-time screen's state, metrics and notifications.

use super::best_game::BestGame;
use super::key_counter::KeyCounter;
use super::live_hint::format_hint;
use crate::engine::{KeyHint, Presentation, Scene};
use crate::games::tetris::coach::PlacementAdvice;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::event::{EndReason, TetrisEvent};
use crate::games::tetris::rules::setup::{Mode, Opponent};
use crate::games::tetris::ui::controls::{ACTIONS, KeyBindings, KeyCommand};
use crate::games::tetris::ui::panels::{ANNOUNCEMENT_MS, FINE_CLOCK_INTERVAL_MS, PanelMetric};
use crate::games::tetris::ui::speech::{WELL_EMPTIED_NOTICE, format_clock_with_hundredths};
use crate::games::tetris::ui::well::{FLASH_MS, WellOverlay};
use crate::text::format::format_minutes;
use crate::text::{Capabilities, Role, Text};

/// The duration of each of the countdown's three numbers.
pub const COUNTDOWN_STEP_MS: u64 = 500;

/// The run state of the real-time game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// Holds the remaining milliseconds.
    Countdown(u64),
    Running,
    Paused,
}

/// Tracks and renders the keys, metrics and notifications of the real-time screen.
pub struct Dashboard {
    pub key_descriptions: Vec<(String, &'static str)>,
    bindings: KeyBindings,
    key_bar: Vec<KeyHint>,
    pub key_counter: KeyCounter,
    best_game: Option<BestGame>,
    pub has_used_hint: bool,
    /// The milliseconds behind the best game at the last cleared line.
    split_ms: Option<i64>,
    pieces_per_second: f64,
    /// The latest notification, and the game time at which it expires.
    notification: Option<(Role, String, u64)>,
}

impl Dashboard {
    pub fn new(game: &Tetris, bindings: &KeyBindings, best_game: Option<BestGame>) -> Self {
        let key = |action| bindings.format_keys(action);
        let is_available = |action| bindings.is_bound(action) && action.is_available(&game.setup);
        let available_actions = ACTIONS.into_iter().filter(|&(action, ..)| is_available(action));

        let hint = |action, description| {
            bindings.build_key_hint(action, description).filter(|_| is_available(action))
        };
        let shift_hint = bindings.build_pair_hint(KeyCommand::Left, KeyCommand::Right, "move");
        let other_hints = [
            (KeyCommand::Clockwise, "rotate"),
            (KeyCommand::Drop, "drop"),
            (KeyCommand::Hold, "hold"),
            (KeyCommand::Undo, "undo"),
            (KeyCommand::Pause, "pause"),
        ];
        Self {
            key_descriptions: available_actions
                .map(|(action, _, description)| (key(action), description))
                .collect(),
            bindings: bindings.clone(),
            key_bar: shift_hint
                .into_iter()
                .chain(
                    other_hints
                        .into_iter()
                        .filter_map(|(action, description)| hint(action, description)),
                )
                .collect(),
            key_counter: KeyCounter::default(),
            best_game,
            has_used_hint: false,
            split_ms: None,
            pieces_per_second: game.player.pieces_per_second(),
            notification: None,
        }
    }

    /// Updates the metrics and notifications with the `events` of one move.
    pub fn record_move(&mut self, game_before: &Tetris, events: &[TetrisEvent], game: &Tetris) {
        let mut announce = |role, message| {
            self.notification = Some((role, message, game.player.elapsed_ms() + ANNOUNCEMENT_MS))
        };
        let mut stack = *game_before.player.well.stack();
        for event in events {
            match *event {
                TetrisEvent::Held { .. } => self.key_counter.record_respawn(),
                TetrisEvent::Locked { placement, .. } => {
                    if let Some(keys) = self.key_counter.record_lock(&stack, placement) {
                        let keys =
                            keys.iter().chain(&[KeyCommand::Drop]).map(|key| key.description());
                        let keys = keys.collect::<Vec<_>>().join(", ");
                        announce(Role::Quiet, format!("Fewer keys would do: {keys}."));
                    }
                    stack.lock_piece(placement);
                    self.pieces_per_second = game.player.pieces_per_second();
                }
                TetrisEvent::LevelUp { level } => announce(Role::Success, format!("LEVEL {level}")),
                TetrisEvent::WellEmptied => announce(Role::Warning, WELL_EMPTIED_NOTICE.into()),
                TetrisEvent::FloorRose => announce(Role::Warning, "THE FLOOR RISES".into()),
                _ => {}
            }
        }
        if game.player.goal_line_count() > game_before.player.goal_line_count() {
            self.split_ms =
                self.best_game.as_ref().and_then(|best_game| best_game.compute_split_ms(game));
        }
    }

    /// Discards what describes the moves that an undo has reverted.
    pub fn reset_after_undo(&mut self, game: &Tetris) {
        self.notification = None;
        self.pieces_per_second = game.player.pieces_per_second();
        self.key_counter.record_respawn();
    }

    /// Returns the game time in milliseconds until the scene changes without any piece moving.
    pub fn get_update_timeout_ms(&self, game: &Tetris) -> u64 {
        let now_ms = game.player.elapsed_ms();
        let tick_ms =
            if game.setup.mode.is_ranked_by_time() { FINE_CLOCK_INTERVAL_MS } else { 1000 };
        let clears = game
            .player
            .last_clear
            .into_iter()
            .chain(game.opponent.as_ref().and_then(|opponent| opponent.last_clear));
        let expiry_times = clears.flat_map(|last_clear| {
            [last_clear.at_ms + FLASH_MS, last_clear.at_ms + ANNOUNCEMENT_MS]
        });
        let update_times =
            expiry_times.chain(self.notification.as_ref().map(|&(.., expiry_ms)| expiry_ms));
        update_times
            .filter(|&time_ms| time_ms > now_ms)
            .fold(now_ms - now_ms % tick_ms + tick_ms, u64::min)
            - now_ms
    }

    pub fn build_scene(
        &self,
        game: &Tetris,
        run_state: RunState,
        advice: Option<&PlacementAdvice>,
        capabilities: Capabilities,
    ) -> Scene {
        let resume_hint = format!("Press {} to play", self.bindings.format_keys(KeyCommand::Pause));
        // If the first well is not the viewer's, no banner says "you".
        let is_own = game.humans.as_ref().is_none_or(|humans| humans.is_viewer_first);
        let banner: &[&str] = match (game.end_reason(), run_state) {
            (Some(EndReason::OpponentOut), _) if !is_own => &["", "WINNER", ""],
            (Some(_), _) if !is_own => &["", "GAME OVER", ""],
            (Some(EndReason::Goal | EndReason::OpponentOut), _) => &["", "YOU WIN", ""],
            (Some(EndReason::OutOfTime | EndReason::OutOfPieces), _) => &["", "TIME IS UP", ""],
            (Some(_), _) if game.opponent.is_some() => &["", "YOU LOSE", ""],
            (Some(_), _) => &["", "GAME OVER", ""],
            (None, RunState::Paused) => &["PAUSED", "", &resume_hint],
            (None, RunState::Countdown(remaining_ms)) => {
                &["", &remaining_ms.div_ceil(COUNTDOWN_STEP_MS).to_string(), ""]
            }
            (None, RunState::Running) => &[],
        };
        let is_hidden = run_state == RunState::Paused && game.end_reason().is_none();
        let advice = advice.filter(|_| !is_hidden);
        let hint_cells = advice.map_or(&[][..], |advice| &advice.cells);
        Scene {
            status: match &game.humans {
                Some(humans) => format!("{} against {}", humans.own_name, humans.opponent_name),
                None => game.format_status(),
            },
            corner: format_minutes(game.player.elapsed_ms() / 1000),
            picture: game.render_game(
                capabilities,
                WellOverlay { hint_cells, banner, is_hidden, mistake_cells: &[] },
                &self.build_metrics(game),
            ),
            reserved_size: game.compute_extent(capabilities),
            min_size: game.min_extent(),
            caption: self.build_caption(game, advice),
            side_panel: game.render_counts_and_keys(&self.key_descriptions),
            key_hints: self.key_bar.clone(),
            ..Scene::default()
        }
    }

    /// Renders the final frame, without its banner.
    pub fn render_transcript(&self, game: &Tetris, capabilities: Capabilities) -> Text {
        // An unfinished game stays hidden, as during a pause.
        if game.end_reason().is_none() {
            return Text::new();
        }
        let (_, rows) = game.min_extent();
        game.render_game(
            Capabilities { is_full_screen: true, height: rows + 1, ..capabilities },
            WellOverlay::default(),
            &self.build_metrics(game),
        )
    }

    fn build_caption(&self, game: &Tetris, advice: Option<&PlacementAdvice>) -> Text {
        match (advice, &self.notification) {
            _ if game.end_reason().is_some() => Text::new(),
            _ if game.setup.opponent == Some(Opponent::Friend) => {
                Text::from_line(Role::Quiet, "Player 2:  ←→ move   ↑ rotate   Enter drop   . hold")
            }
            (Some(advice), _) => Text::from_line(Role::Accent, format_hint(advice, &self.bindings)),
            (None, Some((role, message, expiry_ms))) if game.player.elapsed_ms() < *expiry_ms => {
                Text::from_line(*role, message)
            }
            _ => Text::new(),
        }
    }

    fn build_metrics(&self, game: &Tetris) -> Vec<PanelMetric> {
        let mode = game.setup.mode;
        let mut metrics = Vec::new();
        metrics.extend(match (&self.best_game, self.split_ms) {
            _ if mode == Mode::Versus => None,
            (None, _) => Some(PanelMetric::new("", "")),
            (Some(best_game), _) if !mode.is_ranked_by_time() => {
                Some(PanelMetric::new("Best", best_game.points))
            }
            (Some(best_game), None) => {
                Some(PanelMetric::new("Best", format_clock_with_hundredths(best_game.duration_ms)))
            }
            (_, Some(split_ms)) => {
                let role = if split_ms > 0 { Role::Warning } else { Role::Success };
                Some(PanelMetric::new("Split", format_signed_seconds(split_ms)).with_role(role))
            }
        });
        // A resumed game has no key count until its next piece.
        let keys = self
            .key_counter
            .keys_per_piece()
            .map_or("-".into(), |keys| format!("{keys:.0$}", usize::from(keys < 9.95)));
        metrics.extend([
            PanelMetric::new("", ""),
            PanelMetric::new(
                "Pieces/s",
                format_args!("{:.2}", self.pieces_per_second.min(MAX_DISPLAYED_RATE)),
            ),
            PanelMetric::new("Keys/piece", keys),
            PanelMetric::new("Faults", self.key_counter.finesse_error_count),
        ]);
        if self.has_used_hint {
            metrics.push(PanelMetric::new("", "Not ranked").with_role(Role::Warning));
        }
        metrics
    }
}

/// The maximum displayed pieces per second. More would not fit the panel, and only simultaneous key
/// presses exceed it.
const MAX_DISPLAYED_RATE: f64 = 99.99;

/// Formats `duration_ms` as signed seconds: `+1.25`.
fn format_signed_seconds(duration_ms: i64) -> String {
    format!("{:+.2}", duration_ms as f64 / 1000.0)
}
