//! The real-time controller: maps keys and elapsed time to moves, and renders the scene.

pub mod auto_repeat;
pub mod background_task;
pub mod best_game;
pub mod dashboard;
pub mod key_counter;
pub mod live_hint;
pub mod opponent_runner;
pub mod repeat_detector;

use super::controls::{KeyBindings, KeyCommand};
use crate::engine::{
    Controller, ControllerSetup, Key, KeyAction, Reaction, Rules, Scene, ScreenEvent, SessionEvent,
    SharedPlayer, UnrankedReason,
};
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::event::TetrisEvent;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::text::{Capabilities, Text};
use auto_repeat::AutoRepeat;
use best_game::BestGame;
use dashboard::{COUNTDOWN_STEP_MS, Dashboard, RunState};
use live_hint::LiveHint;
use opponent_runner::OpponentRunner;
use repeat_detector::{PressKind, RepeatDetector};

const COUNTDOWN_MS: u64 = 3 * COUNTDOWN_STEP_MS;
/// Without gravity the clock stops this long after a key, so that an idle game records nothing.
const MAX_IDLE_MS: u64 = 10_000;

/// The controller for real-time Tetris.
pub struct LiveController {
    bindings: KeyBindings,
    auto_repeat: AutoRepeat,
    /// Whether the terminal reports key releases, so that auto-repeat is generated here.
    reports_releases: bool,
    repeat_detector: RepeatDetector,
    run_state: RunState,
    /// The time since the last key event.
    idle_ms: u64,
    hint: LiveHint,
    dashboard: Dashboard,
    opponent: Option<OpponentRunner>,
}

/// The moves that one event has produced so far, and a copy of the game with them applied.
struct PendingReaction {
    game: Tetris,
    reaction: Reaction<TetrisMove>,
    /// Whether one of the moves locked a piece.
    has_locked: bool,
}

impl Controller<Tetris> for LiveController {
    fn handle_event(&mut self, game: &Tetris, screen_event: ScreenEvent) -> Reaction<TetrisMove> {
        let mut pending = PendingReaction {
            game: game.clone(),
            reaction: Reaction::default(),
            has_locked: false,
        };
        match screen_event {
            ScreenEvent::Tick(elapsed_ms) => self.handle_tick(elapsed_ms, &mut pending),
            ScreenEvent::Key(key, key_action) => match self.bindings.find_action(key) {
                Some(action) => self.handle_key(action, key_action, &mut pending),
                None if matches!(key_action, KeyAction::Repeat | KeyAction::Release) => {}
                None if key == Key::HINT && game.humans.is_none() => {
                    self.handle_key(KeyCommand::Hint, key_action, &mut pending)
                }
                None => self.skip_countdown(game),
            },
            ScreenEvent::ReleasesReported => self.reports_releases = true,
            ScreenEvent::Unfocused => self.auto_repeat.release_all(),
            ScreenEvent::Hidden if game.setup.is_in_room() => self.auto_repeat.release_all(),
            ScreenEvent::Hidden => self.pause_game(),
            ScreenEvent::Click { .. } | ScreenEvent::ClickReleased { .. } => {}
        }
        // The screen saves after a lock, so the lock must remain the last event.
        if !pending.has_locked && self.deadline_ms(&pending.game).is_some() {
            self.play_opponent(&mut pending);
        }
        let effect = &mut pending.reaction.effect;
        if pending.game.end_reason().is_some() {
            // The result screen plays the end sound.
            effect.sounds.clear();
        } else if self.run_state == RunState::Running {
            effect.music_level = Some(pending.game.player.level().clamp(1, u32::MAX.into()) as u32);
            self.hint.poll_search(&pending.game);
        }
        pending.reaction
    }

    fn on_session_event(&mut self, game: &Tetris, event: SessionEvent<Tetris>) {
        if matches!(event, SessionEvent::Undone) {
            self.auto_repeat.release_all();
            self.hint = LiveHint::DISABLED;
            self.dashboard.reset_after_undo(game);
            if game.setup.mode.has_gravity() {
                self.pause_game();
            }
        }
    }

    fn render_scene(&self, game: &Tetris, capabilities: Capabilities) -> Scene {
        self.dashboard.build_scene(game, self.run_state, self.hint.advice.as_ref(), capabilities)
    }

    fn deadline_ms(&self, game: &Tetris) -> Option<u64> {
        if let RunState::Countdown(remaining_ms) = self.run_state {
            return Some((remaining_ms - 1) % COUNTDOWN_STEP_MS + 1);
        }
        let repeat_delay_ms = self
            .auto_repeat
            .next_due_ms()
            .map(|due_ms| due_ms.saturating_sub(game.player.elapsed_ms()));
        let deadlines = [self.dashboard.get_update_timeout_ms(game), game.player.ms_until_change()];
        let deadlines =
            deadlines.into_iter().chain(repeat_delay_ms).chain(self.hint.next_poll_ms());
        let deadlines =
            deadlines.chain(self.opponent.as_ref().and_then(|runner| runner.next_poll_ms(game)));
        deadlines.min().filter(|_| self.is_running(game))
    }

    fn is_hint_key(&self, key: Key) -> bool {
        self.bindings.find_action(key).map_or(key == Key::HINT, |action| action == KeyCommand::Hint)
    }

    fn list_key_help(&self, _: &Tetris) -> Vec<(String, &'static str)> {
        self.dashboard.key_descriptions.clone()
    }

    fn render_transcript(&self, game: &Tetris, capabilities: Capabilities) -> Text {
        self.dashboard.render_transcript(game, capabilities)
    }
}

impl LiveController {
    pub fn new(
        game: &Tetris,
        setup: ControllerSetup,
        opponent: Option<SharedPlayer<Tetris>>,
    ) -> Self {
        let ControllerSetup { settings, best_record, .. } = setup;
        let bindings = KeyBindings::from_settings(settings);
        let has_begun = game.player.elapsed_ms() > 0 || game.player.piece_count() > 0;
        Self {
            dashboard: Dashboard::new(game, &bindings, best_record.and_then(BestGame::from_record)),
            opponent: opponent.map(OpponentRunner::new),
            bindings,
            auto_repeat: AutoRepeat::new(settings),
            reports_releases: false,
            // The key that started this game may still be held.
            repeat_detector: RepeatDetector::with_pressed(KeyCommand::Restart),
            // A resumed game starts paused, so that the player can get ready.
            run_state: if !game.setup.mode.has_gravity() {
                RunState::Running
            } else if !has_begun {
                RunState::Countdown(COUNTDOWN_MS)
            } else if game.setup.is_in_room() {
                RunState::Running
            } else {
                RunState::Paused
            },
            idle_ms: 0,
            hint: LiveHint::DISABLED,
        }
    }

    fn is_running(&self, game: &Tetris) -> bool {
        self.run_state == RunState::Running && game.end_reason().is_none()
    }

    fn play_opponent(&mut self, pending: &mut PendingReaction) {
        if let Some(reply) =
            self.opponent.as_mut().and_then(|runner| runner.poll_move(&pending.game))
        {
            pending.game.apply_move(&reply).expect("an opponent's move is legal");
            pending.reaction.moves.push(reply);
        }
    }

    fn pause_game(&mut self) {
        self.run_state = RunState::Paused;
        self.auto_repeat.release_all();
    }

    /// Ends the countdown, except in a room, where that would be an unfair advantage.
    fn skip_countdown(&mut self, game: &Tetris) {
        if matches!(self.run_state, RunState::Countdown(_)) && !game.setup.is_in_room() {
            self.run_state = RunState::Running;
        }
    }

    fn handle_tick(&mut self, elapsed_ms: u64, pending: &mut PendingReaction) {
        self.repeat_detector.advance_time(elapsed_ms);
        let remaining_idle_ms = MAX_IDLE_MS.saturating_sub(self.idle_ms);
        self.idle_ms = self.idle_ms.saturating_add(elapsed_ms);
        match self.run_state {
            _ if !pending.game.setup.mode.has_gravity() => {
                self.advance_time(elapsed_ms.min(remaining_idle_ms), pending)
            }
            RunState::Countdown(remaining_ms) if elapsed_ms < remaining_ms => {
                self.run_state = RunState::Countdown(remaining_ms - elapsed_ms)
            }
            RunState::Countdown(_) => self.run_state = RunState::Running,
            RunState::Running | RunState::Paused => self.advance_time(elapsed_ms, pending),
        }
    }

    /// Advances by `elapsed_ms`, applying each auto-repeat at its scheduled time.
    fn advance_time(&mut self, elapsed_ms: u64, pending: &mut PendingReaction) {
        let until_ms = pending.game.player.elapsed_ms() + elapsed_ms;
        while self.is_running(&pending.game) {
            let due_ms = self.auto_repeat.next_due_ms().filter(|&due_ms| due_ms <= until_ms);
            let wait_ms =
                due_ms.unwrap_or(until_ms).saturating_sub(pending.game.player.elapsed_ms());
            if wait_ms > 0 {
                self.try_move(TetrisMove::Wait(wait_ms), pending);
            }
            match due_ms.and_then(|_| self.auto_repeat.pop_due_move()) {
                Some(repeated_move) => self.try_move(repeated_move, pending),
                None => break,
            }
        }
    }

    fn handle_key(
        &mut self,
        action: KeyCommand,
        key_action: KeyAction,
        pending: &mut PendingReaction,
    ) {
        self.idle_ms = 0;
        let now_ms = pending.game.player.elapsed_ms();
        self.reports_releases |= matches!(key_action, KeyAction::Repeat | KeyAction::Release);
        let press = match key_action {
            KeyAction::Release => {
                self.repeat_detector.release_key(action);
                return self.auto_repeat.release_key(action, now_ms);
            }
            // A key that was held before the game resumed is detected by its first repeat.
            KeyAction::Repeat if self.auto_repeat.is_untracked(action) => PressKind::Initial,
            KeyAction::Repeat => return,
            KeyAction::Press | KeyAction::Tap => self.repeat_detector.classify_press(action),
        };
        // These are irreversible, so none repeats.
        if press != PressKind::Initial
            && matches!(action, KeyCommand::Drop | KeyCommand::Undo | KeyCommand::Restart)
        {
            return;
        }
        self.skip_countdown(&pending.game);
        match action {
            _ if !action.is_available(&pending.game.setup) => {}
            KeyCommand::Leave => pending.reaction.effect.should_exit = true,
            KeyCommand::Restart => pending.reaction.effect.line = Some("new".into()),
            KeyCommand::Pause if self.run_state == RunState::Paused => {
                self.run_state = RunState::Running
            }
            KeyCommand::Pause => self.pause_game(),
            _ if !self.is_running(&pending.game) => {}
            KeyCommand::Undo => pending.reaction.effect.line = Some("undo".into()),
            KeyCommand::Hint => {
                pending.reaction.unranked_reason = Some(UnrankedReason::Hint);
                self.dashboard.has_used_hint = true;
                self.hint.toggle_enabled();
            }
            _ => {
                // A key may auto-repeat only if its release will be reported, or it would never
                // stop.
                if self.reports_releases && key_action != KeyAction::Tap {
                    self.auto_repeat.press_key(action, now_ms);
                }
                self.apply_action(action, press, pending);
            }
        }
    }

    fn apply_action(
        &mut self,
        action: KeyCommand,
        press: PressKind,
        pending: &mut PendingReaction,
    ) {
        let Some(player_move) = action.as_move() else { return };
        self.dashboard.key_counter.record_press(action, press);
        self.try_move(player_move, pending);
    }

    /// Plays `player_move` unless it is illegal or blocked, which would only lengthen the record.
    fn try_move(&mut self, player_move: TetrisMove, pending: &mut PendingReaction) {
        if !self.is_running(&pending.game) {
            return;
        }
        let mut game = pending.game.clone();
        let Ok(events) = game.apply_move(&player_move) else { return };
        if let [TetrisEvent::Blocked { .. }] = events[..] {
            return;
        }
        if Tetris::is_step_complete(&events) {
            pending.has_locked = true;
            self.hint = LiveHint::DISABLED;
        } else if !matches!(player_move, TetrisMove::Wait(_)) {
            self.hint.invalidate();
        }
        self.dashboard.record_move(&pending.game, &events, &game);
        pending.reaction.effect.sounds.extend(events.iter().filter_map(TetrisEvent::sound));
        pending.reaction.moves.push(player_move);
        pending.game = game;
    }
}
