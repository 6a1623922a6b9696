//! A game in progress, with its record and its timeline.

mod erased;
pub mod error;
mod metadata;
mod position;
pub mod record;
pub mod recorded_game;
mod step_index;
pub mod strict;
pub mod timeline;
pub mod timing;

use serde_json::{Map, Value};

use crate::engine::two_player::split_seat_prefix;
use crate::engine::ui::scene::{MAX_LISTED_MOVES, render_move_list};
use crate::engine::{
    BotLauncher, ControllerSetup, Game, GameInfo, Options, QueryAnswer, RenderedHint, Scene,
    ScreenEffect, ScreenEvent, Status, Verdict,
};
use crate::text::{Capabilities, DisplayMode, Text, UserError};
use erased::{Action, ControllerView, ErasedGame, MoveHistory, Notification, TypedGame};

use position::Position;
use record::{RecordChange, UnrankedReason, UnrankedReasons};
use recorded_game::RecordedGame;

/// A game of any kind in progress. The menus, the JSON protocol, rooms and saving are written
/// against this type, and it decides what makes a game unranked.
pub struct Session {
    info: &'static GameInfo,
    records_move_times: bool,
    game: Box<dyn ErasedGame>,
}

impl Session {
    pub fn new<G: Game>(recorded: RecordedGame<G>) -> Self {
        Self {
            info: G::INFO,
            records_move_times: G::RECORDS_MOVE_TIMES,
            game: Box::new(TypedGame::new(recorded)),
        }
    }

    pub const fn info(&self) -> &'static GameInfo {
        self.info
    }

    pub fn position(&self) -> &dyn Position {
        self.game.position()
    }

    pub fn history(&self) -> &dyn MoveHistory {
        self.game.history()
    }

    pub fn controller(&self) -> &dyn ControllerView {
        self.game.controller()
    }

    pub fn status(&self) -> Status {
        self.position().status()
    }

    pub fn seed(&self) -> u64 {
        self.game.metadata().seed
    }

    pub fn unranked_reasons(&self) -> UnrankedReasons {
        self.game.metadata().unranked_reasons
    }

    pub fn mark_unranked(&mut self, reason: UnrankedReason) {
        self.game.metadata_mut().unranked_reasons.insert(reason);
    }

    /// Returns whether the deal has never been revealed, not even before an undo.
    pub fn is_deal_hidden(&self) -> bool {
        self.position().is_deal_hidden() && !self.has_undone()
    }

    /// Returns whether `new` discards this game without counting it.
    pub fn is_discardable(&self) -> bool {
        self.position().is_discardable() && !self.has_undone()
    }

    fn has_undone(&self) -> bool {
        self.unranked_reasons().contains(UnrankedReason::Undo)
    }

    /// Returns whether the player in `seat` of a room may move now.
    pub fn can_move(&self, seat: usize) -> bool {
        self.status() == Status::Playing
            && self.position().seating().is_some_and(|seating| seating.can_move[seat])
    }

    /// Plays the moves of `line` atomically. If `should_evaluate` is set, returns the coach's
    /// verdict on the first.
    pub fn play_line(
        &mut self,
        line: &str,
        should_evaluate: bool,
    ) -> Result<Option<Verdict>, UserError> {
        let verdict = self.game.apply_action(Action::PlayLine { line, should_evaluate })?;
        if verdict.is_some() {
            self.mark_unranked(UnrankedReason::Trainer);
        }
        Ok(verdict)
    }

    /// Plays the record `entries` atomically.
    pub fn play_entries(&mut self, entries: &[String]) -> Result<(), UserError> {
        self.game.apply_action(Action::PlayEntries(entries)).map(drop)
    }

    /// Plays the next record `entry` exactly as written.
    #[cfg(test)]
    pub fn replay_entry(&mut self, entry: &str) -> Result<(), UserError> {
        self.game.apply_action(Action::ReplayEntry(entry)).map(drop)
    }

    pub fn undo(&mut self) -> Result<(), UserError> {
        self.game.apply_action(Action::Undo).map(drop)
    }

    pub fn compute_hint(&mut self, capabilities: Capabilities) -> Result<RenderedHint, UserError> {
        self.status().require_playing()?;
        self.mark_unranked(UnrankedReason::Hint);
        let should_render = capabilities.display_mode() == DisplayMode::Scrolling;
        Ok(self.game.compute_hint(should_render.then_some(capabilities)))
    }

    /// Answers `line` if it is a query. An answer that assists the player makes the game unranked.
    pub fn answer_query(
        &mut self,
        line: &str,
        capabilities: Capabilities,
    ) -> Option<Result<QueryAnswer, UserError>> {
        let result = self.position().answer_query(line, capabilities)?;
        if let Ok(answer) = &result {
            if answer.is_assistance && self.status() == Status::Playing {
                self.mark_unranked(UnrankedReason::Odds);
            }
            self.game.notify_controller(Notification::Answered(line));
        }
        Some(result)
    }

    /// Returns whether a win ranks by the application's clock, which the rules do not see.
    pub const fn is_ranked_by_clock(&self) -> bool {
        self.records_move_times
    }

    /// Assigns `elapsed_ms` to the latest moves, if the game records times. `None` removes them.
    pub fn set_clock(&mut self, elapsed_ms: Option<u64>) {
        let elapsed_ms = elapsed_ms.filter(|_| self.records_move_times);
        let move_count = self.history().move_count();
        self.game.metadata_mut().set_clock(elapsed_ms, move_count);
    }

    /// Returns the changes to the record since the previous call, if any.
    pub fn take_change(&mut self) -> Option<RecordChange> {
        self.game.take_change()
    }

    /// Returns the game-level fields that `replay --json` adds.
    pub fn get_replay_fields(&self) -> Map<String, Value> {
        let move_count = self.history().move_count();
        let mut fields = Map::new();
        if let Some(timing) = self.game.metadata().collect_timing(0, move_count) {
            fields.insert("time_ms".into(), timing.get_elapsed_ms(move_count).into());
        }
        fields.append(&mut self.position().get_replay_fields());
        fields
    }

    /// Evaluates every decision so far, without a time limit. Each verdict has its move number.
    pub fn evaluate_moves(&self) -> Result<Vec<(usize, Verdict)>, UserError> {
        Ok(self.history().build_timeline()?.evaluate_moves(&|_| true).unwrap_or_default())
    }

    /// Formats the latest moves with their numbers. Returns `None` if the game has its own side
    /// panel instead of a move list.
    pub fn format_latest_moves(&self) -> Option<Vec<(usize, String)>> {
        if self.position().has_side_panel() {
            return None;
        }
        let history = self.history();
        let indices = history.move_count().saturating_sub(MAX_LISTED_MOVES)..history.move_count();
        Some(indices.map(|index| (index + 1, history.format_move(index))).collect())
    }

    /// Starts the program that the flags of `launcher` name as the opponent. Without one, the
    /// setup's own opponent plays.
    pub fn start_opponent(&mut self, launcher: BotLauncher) -> Result<(), UserError> {
        self.game.start_players(None, Some(launcher))
    }

    pub fn start_bot(
        &mut self,
        options: &Options,
        launcher: Option<BotLauncher>,
    ) -> Result<(), UserError> {
        self.game.start_players(Some(options), launcher)
    }

    pub fn is_bot_to_move(&self) -> bool {
        self.status() == Status::Playing && self.game.is_bot_to_move()
    }

    /// Returns the bot's next moves as an input line, or the reason for which it forfeits. Requires
    /// [`Self::is_bot_to_move`].
    pub fn select_bot_line(&mut self) -> Result<String, UserError> {
        self.game.select_bot_line()
    }

    pub fn start_controller(&mut self, setup: ControllerSetup) {
        self.game.start_controller(setup);
    }

    /// Plays the moves that `event` produces.
    pub fn handle_event(&mut self, event: ScreenEvent) -> ScreenEffect {
        let reaction = self.game.handle_event(event, true);
        if let Some(reason) = reaction.unranked_reason {
            self.mark_unranked(reason);
        }
        reaction.effect
    }

    /// Like [`Self::handle_event`], but returns the moves as a line instead of playing them.
    pub fn propose_moves(&mut self, event: ScreenEvent) -> (Option<String>, ScreenEffect) {
        let reaction = self.game.handle_event(event, false);
        let moves = Vec::from_iter(reaction.moves.iter().map(|entry| split_seat_prefix(entry).1));
        ((!moves.is_empty()).then(|| moves.join(" ")), reaction.effect)
    }

    /// Notifies the controller that a frame is about to be rendered, after `elapsed_ms` of play.
    pub fn prepare_frame(&mut self, capabilities: Capabilities, elapsed_ms: u64) {
        self.game.notify_controller(Notification::Frame { capabilities, elapsed_ms });
    }

    /// Renders the controller's scene, with the move list if it has no side panel.
    pub fn render_scene(&self, capabilities: Capabilities) -> Option<Scene> {
        let mut scene = self.controller().render_scene(capabilities)?;
        if scene.side_panel.is_empty() {
            scene.side_panel = self.format_latest_moves().map_or_else(Text::new, render_move_list);
        }
        Some(scene)
    }
}
