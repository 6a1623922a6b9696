//! The operations of a session that need the game's type, behind a trait object.

use serde_json::value::{RawValue, to_raw_value};

use super::metadata::RecordMetadata;
use super::position::Position;
use super::record::{Record, RecordChange};
use super::recorded_game::RecordedGame;
use super::timeline::{GameTimeline, Timeline};
use crate::engine::bot::player::CoachPlayer;
use crate::engine::{
    BotLauncher, Controller, ControllerSetup, Game, Hint, Key, Options, Output, Player, Reaction,
    RenderedHint, Scene, ScreenEvent, SessionEvent, SharedPlayer, Verdict,
};
use crate::text::{Capabilities, Text, UserError};

/// A change to a game. It is applied completely or not at all.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    /// Plays a typed line, followed by the computer opponent's replies. If `should_evaluate` is
    /// set, the coach evaluates its first move.
    PlayLine {
        line: &'a str,
        should_evaluate: bool,
    },
    /// Plays these record entries.
    PlayEntries(&'a [String]),
    /// Plays one record entry without merging it into the previous one.
    #[cfg(test)]
    ReplayEntry(&'a str),
    Undo,
}

/// A game, its move history and its automated players.
pub trait ErasedGame {
    fn position(&self) -> &dyn Position;
    fn metadata(&self) -> &RecordMetadata;
    fn metadata_mut(&mut self) -> &mut RecordMetadata;
    fn history(&self) -> &dyn MoveHistory;
    fn controller(&self) -> &dyn ControllerView;

    fn apply_action(&mut self, action: Action) -> Result<Option<Verdict>, UserError>;
    fn take_change(&mut self) -> Option<RecordChange>;

    /// Computes a hint. Its highlights are rendered if `highlight_capabilities` is set.
    fn compute_hint(&mut self, highlight_capabilities: Option<Capabilities>) -> RenderedHint;

    /// Creates the opponent, and also the bot if `bot_options` is set.
    fn start_players(
        &mut self,
        bot_options: Option<&Options>,
        launcher: Option<BotLauncher>,
    ) -> Result<(), UserError>;

    fn is_bot_to_move(&self) -> bool;
    /// Returns the bot's next moves as an input line, or the reason for which it forfeits.
    fn select_bot_line(&mut self) -> Result<String, UserError>;

    fn start_controller(&mut self, setup: ControllerSetup);
    fn notify_controller(&mut self, notification: Notification);

    /// Passes `event` to the controller. If `should_play` is set its moves are played, and
    /// otherwise they are returned as record entries.
    fn handle_event(&mut self, event: ScreenEvent, should_play: bool) -> Reaction<String>;
}

/// The [`SessionEvent`]s that carry none of the game's own types.
#[derive(Clone, Copy)]
pub enum Notification<'a> {
    Frame { capabilities: Capabilities, elapsed_ms: u64 },
    Answered(&'a str),
}

/// Read-only access to the moves of a game, and to the events of the latest input line.
pub trait MoveHistory {
    fn move_count(&self) -> usize;
    /// Formats the move at `index` in the screen's terms.
    fn format_move(&self, index: usize) -> String;
    /// Returns whether `line` has the syntax of moves, legal or not.
    fn can_parse_line(&self, line: &str) -> bool;

    /// Returns the entries that `line` would add to the record, without playing it.
    fn validate_line(&self, line: &str) -> Result<Vec<String>, UserError>;
    fn to_record(&self) -> Record;
    fn build_timeline(&self) -> Result<Box<dyn Timeline>, UserError>;

    fn has_events(&self) -> bool;
    /// Returns whether the latest line completed a step: the unit that one `undo` reverts.
    fn is_step_complete(&self) -> bool;
    fn serialize_events(&self) -> Box<RawValue>;
    fn narrate_events(&self, capabilities: Capabilities, output: &mut Output);
}

/// The read-only methods of [`Controller`], applied to the current position. Until a controller is
/// started, each returns an empty value.
pub trait ControllerView {
    fn render_scene(&self, capabilities: Capabilities) -> Option<Scene>;
    fn render_transcript(&self, capabilities: Capabilities) -> Text;
    fn deadline_ms(&self) -> Option<u64>;

    fn is_hint_key(&self, key: Key) -> bool;
    fn list_key_help(&self) -> Vec<(String, &'static str)>;
}

/// The only implementor of [`ErasedGame`].
pub struct TypedGame<G: Game> {
    recorded: RecordedGame<G>,
    controller: Option<Box<dyn Controller<G>>>,
    opponent: Option<SharedPlayer<G>>,
    bot: Box<dyn Player<G>>,
}

impl<G: Game> TypedGame<G> {
    pub fn new(recorded: RecordedGame<G>) -> Self {
        let opponent = recorded.game().create_opponent(None).ok().flatten();
        Self { recorded, controller: None, opponent, bot: Box::new(CoachPlayer) }
    }

    fn play_line(
        &mut self,
        line: &str,
        should_evaluate: bool,
    ) -> Result<Option<Verdict>, UserError> {
        self.recorded.game().status().require_playing()?;
        let moves = G::parse_line(line)?;
        let observation = should_evaluate.then(|| self.recorded.game().observe());
        self.recorded
            .play_with_replies(&moves, &mut |game| self.opponent.as_ref()?.poll_move(game))?;
        Ok(match (observation, moves.first()) {
            (Some(observation), Some(first_move)) => G::evaluate_move(&observation, first_move),
            _ => None,
        })
    }
}

impl<G: Game> ErasedGame for TypedGame<G> {
    fn position(&self) -> &dyn Position {
        self.recorded.game()
    }

    fn metadata(&self) -> &RecordMetadata {
        &self.recorded.metadata
    }

    fn metadata_mut(&mut self) -> &mut RecordMetadata {
        &mut self.recorded.metadata
    }

    fn history(&self) -> &dyn MoveHistory {
        &self.recorded
    }

    fn controller(&self) -> &dyn ControllerView {
        self
    }

    fn apply_action(&mut self, action: Action) -> Result<Option<Verdict>, UserError> {
        let mut verdict = None;
        match action {
            Action::PlayLine { line, should_evaluate } => {
                verdict = self.play_line(line, should_evaluate)?
            }
            Action::PlayEntries(entries) => {
                let mut moves = Vec::new();
                for entry in entries {
                    moves.append(&mut G::parse_recorded(entry)?);
                }
                self.recorded.play_moves(&moves)?;
            }
            #[cfg(test)]
            Action::ReplayEntry(entry) => self.recorded.replay_entry(entry)?,
            Action::Undo => self.recorded.undo()?,
        }
        if let Some(controller) = &mut self.controller {
            let event = match action {
                Action::Undo => SessionEvent::Undone,
                _ => SessionEvent::Played(self.recorded.events()),
            };
            controller.on_session_event(self.recorded.game(), event);
        }
        Ok(verdict)
    }

    fn take_change(&mut self) -> Option<RecordChange> {
        self.recorded.take_change()
    }

    fn compute_hint(&mut self, highlight_capabilities: Option<Capabilities>) -> RenderedHint {
        let game = self.recorded.game();
        let hint = G::compute_hint(&game.observe());
        if let Some(controller) = &mut self.controller {
            controller.on_session_event(game, SessionEvent::Hinted(&hint));
        }
        let Hint { line, explanation, highlights, details } = hint;
        let highlights = highlight_capabilities
            .and_then(|capabilities| game.render_highlights(&highlights, capabilities));
        Hint { line, explanation, highlights, details }
    }

    fn start_players(
        &mut self,
        bot_options: Option<&Options>,
        launcher: Option<BotLauncher>,
    ) -> Result<(), UserError> {
        if let Some(options) = bot_options {
            self.bot = G::create_bot(options, launcher)?;
        }
        self.opponent = self.recorded.game().create_opponent(launcher)?;
        Ok(())
    }

    fn is_bot_to_move(&self) -> bool {
        self.bot.is_to_move(self.recorded.game())
    }

    fn select_bot_line(&mut self) -> Result<String, UserError> {
        let game = self.recorded.game();
        self.bot.select_moves(game).map(|moves| format_entries(&moves).join(" "))
    }

    fn start_controller(&mut self, setup: ControllerSetup) {
        let game = self.recorded.game();
        let mut controller = game.create_controller(setup, self.opponent.clone());
        if self.recorded.move_count() == 0 {
            controller.on_session_event(game, SessionEvent::Played(self.recorded.events()));
        }
        self.controller = Some(controller);
    }

    fn notify_controller(&mut self, notification: Notification) {
        let Some(controller) = &mut self.controller else { return };
        let event = match notification {
            Notification::Frame { capabilities, elapsed_ms } => {
                SessionEvent::Frame { capabilities, ms: elapsed_ms }
            }
            Notification::Answered(line) => SessionEvent::Answered(line),
        };
        controller.on_session_event(self.recorded.game(), event);
    }

    fn handle_event(&mut self, event: ScreenEvent, should_play: bool) -> Reaction<String> {
        let Some(controller) = &mut self.controller else { return Reaction::default() };
        let Reaction { moves, unranked_reason, is_wasted_click, effect } =
            controller.handle_event(self.recorded.game(), event);
        if should_play && !moves.is_empty() {
            self.recorded.play_moves(&moves).expect("a controller produces only legal moves");
        }
        if should_play && is_wasted_click {
            self.recorded.count_wasted_click();
        }
        let moves = if should_play { Vec::new() } else { format_entries(&moves) };
        Reaction { moves, unranked_reason, is_wasted_click, effect }
    }
}

impl<G: Game> MoveHistory for RecordedGame<G> {
    fn move_count(&self) -> usize {
        self.moves().len()
    }

    fn format_move(&self, index: usize) -> String {
        self.game().format_move(self.get_move(index))
    }

    fn can_parse_line(&self, line: &str) -> bool {
        G::parse_line(line).is_ok()
    }

    fn validate_line(&self, line: &str) -> Result<Vec<String>, UserError> {
        self.game().status().require_playing()?;
        Ok(format_entries(&self.validate_moves(G::parse_line(line)?)?))
    }

    fn to_record(&self) -> Record {
        self.to_record(G::INFO.name)
    }

    fn build_timeline(&self) -> Result<Box<dyn Timeline>, UserError> {
        let moves = self.moves().cloned().collect();
        Ok(Box::new(GameTimeline::new(self.build_initial_game()?, moves, self.to_timing())?))
    }

    fn has_events(&self) -> bool {
        !self.events().is_empty()
    }

    fn is_step_complete(&self) -> bool {
        G::is_step_complete(self.events())
    }

    fn serialize_events(&self) -> Box<RawValue> {
        to_raw_value(self.events()).expect("events serialise to JSON")
    }

    fn narrate_events(&self, capabilities: Capabilities, output: &mut Output) {
        self.game().narrate_events(self.events(), capabilities, output);
    }
}

impl<G: Game> ControllerView for TypedGame<G> {
    fn render_scene(&self, capabilities: Capabilities) -> Option<Scene> {
        Some(self.controller.as_ref()?.render_scene(self.recorded.game(), capabilities))
    }

    fn render_transcript(&self, capabilities: Capabilities) -> Text {
        self.controller.as_ref().map_or_default(|controller| {
            controller.render_transcript(self.recorded.game(), capabilities)
        })
    }

    fn is_hint_key(&self, key: Key) -> bool {
        self.controller.as_ref().is_some_and(|controller| controller.is_hint_key(key))
    }

    fn deadline_ms(&self) -> Option<u64> {
        self.controller.as_ref()?.deadline_ms(self.recorded.game())
    }

    fn list_key_help(&self) -> Vec<(String, &'static str)> {
        self.controller
            .as_ref()
            .map_or_default(|controller| controller.list_key_help(self.recorded.game()))
    }
}

fn format_entries<M: ToString>(moves: &[M]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}
