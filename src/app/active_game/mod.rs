//! The game in progress, and the commands common to all games. Both the prompt and the JSON
//! protocol use it.

mod channel;
mod daily;
mod error;
mod resume;
mod room;
mod room_channel;
mod screen;
mod start;
mod stopwatch;

use std::time::Duration;

use serde_json::Map;

use super::commands::{self, GameAction};
use super::review::review_game;
use super::{Context, reports};
use crate::accounts::{OngoingGame, UntimedReason};
use crate::engine::{
    GameEntry, OptionKey, Options, QueryAnswer, Record, RenderedHint, ScreenEffect, ScreenEvent,
    Session, Status, TRAINER_OPTION, UnrankedReason, Verdict,
};
use crate::text::{Text, UserError};
use channel::MoveChannel;
use error::GameCommandError;
pub use room::CUSTOM_DEAL_NOTICE;
pub use room::ROOM_POLL_INTERVAL;
pub use screen::format_frame_title;
use stopwatch::Stopwatch;
pub use stopwatch::advance_clock;

/// The game in progress, with its stopwatch and options. Executes the commands common to all games,
/// and saves after each.
pub struct ActiveGame {
    pub entry: &'static GameEntry,
    pub ongoing: OngoingGame,
    /// The options selected for this game, which also apply to the next.
    options: Options,
    pub stopwatch: Stopwatch,
    /// Whether starting this game abandoned an unfinished one.
    pub has_abandoned_saved: bool,
    /// The end-of-game summary, until the caller takes it.
    end_summary: Option<Text>,
    /// Whether the game's current result has been recorded in the profile.
    is_result_recorded: bool,
    channel: MoveChannel,
}

/// The result of one input line. The prompt and the JSON protocol each render it.
pub enum GameResponse {
    Moved(Option<Verdict>),
    Undone,
    ShowBoard,
    Message(Text),
    Statistics,
    /// The caller starts the next game, since a user must first confirm abandoning this one.
    NextGameRequested,
    /// A new game has replaced this one.
    Started,
    Paused,
    /// The room's pending events have been applied.
    Synced,
    Left,
    Hint(RenderedHint),
    QueryAnswer(QueryAnswer),
    /// The record, and the path that it was written to, if any.
    Record(Record, Option<String>),
}

impl ActiveGame {
    fn new(
        entry: &'static GameEntry,
        ongoing: OngoingGame,
        options: Options,
        stopwatch: Stopwatch,
    ) -> Self {
        Self {
            entry,
            ongoing,
            options,
            stopwatch,
            has_abandoned_saved: false,
            end_summary: None,
            is_result_recorded: false,
            channel: MoveChannel::Local,
        }
    }

    pub fn save_and_leave(mut self, context: &mut Context) {
        if self.is_playing() {
            self.stop_clock();
            context.profile.save_and_leave(self.ongoing);
        }
    }

    pub fn game(&self) -> &Session {
        &self.ongoing.session
    }

    pub fn is_playing(&self) -> bool {
        self.game().status() == Status::Playing
    }

    pub fn take_end_summary(&mut self) -> Option<Text> {
        self.end_summary.take()
    }

    /// Executes `line`: a command, a query or moves. Saves the game before returning the response.
    pub fn execute_line(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Result<GameResponse, UserError> {
        self.receive_moves(Duration::ZERO);
        self.record_result_if_ended(context);
        if commands::needs_board(line) {
            self.require_visible_board(context)?;
        }
        let was_paused = self.stopwatch.resume();
        let response = self.execute_and_save(line, context);
        // An error, the rules or the statistics leave the game paused.
        if was_paused
            && matches!(response, Err(_) | Ok(GameResponse::Message(_) | GameResponse::Statistics))
        {
            self.pause();
        }
        // The other player's moves may have ended the game, even if `line` was rejected.
        self.record_result_if_ended(context);
        response
    }

    /// Returns an error if a pause hides the board. Scrolling output cannot hide it, so there a move
    /// ends the pause.
    pub fn require_visible_board(&self, context: &Context) -> Result<(), UserError> {
        if self.stopwatch.is_paused() && self.resolve_capabilities(context).is_full_screen {
            return Err(GameCommandError::MoveWhilePaused.into());
        }
        Ok(())
    }

    /// Sends the moves that `event` produces.
    pub fn handle_event(&mut self, event: ScreenEvent) -> ScreenEffect {
        self.channel.send_event(&mut self.ongoing.session, event)
    }

    /// Applies the other player's pending moves, waiting up to `timeout` for the first.
    pub fn receive_moves(&mut self, timeout: Duration) {
        if let MoveChannel::Room(channel) = &mut self.channel {
            channel.receive_moves(&mut self.ongoing.session, timeout);
        }
    }

    /// Leaves the room, if any, and records the loss if that forfeits the game.
    pub fn leave_room(&mut self, context: &mut Context) {
        if let MoveChannel::Room(channel) = &mut self.channel {
            channel.room.leave(&mut self.ongoing.session);
        }
        self.record_result_if_ended(context);
    }

    /// Returns an error if `action` is unavailable on this game's move channel.
    pub fn check_action_allowed(&self, action: GameAction) -> Result<(), UserError> {
        Ok(self.channel.check_action(action, self.is_playing())?)
    }

    fn execute_and_save(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Result<GameResponse, UserError> {
        let was_playing = self.is_playing();
        let response = self.dispatch_line(line, context)?;
        if (was_playing || self.is_playing()) && !matches!(response, GameResponse::Started) {
            if matches!(response, GameResponse::Moved(_)) || self.stopwatch.is_running() {
                self.update_elapsed_time();
            }
            self.save_or_finish(context);
        }
        Ok(response)
    }

    fn dispatch_line(
        &mut self,
        line: &str,
        context: &mut Context,
    ) -> Result<GameResponse, UserError> {
        if let Some((action, argument)) = commands::parse_game_command(line) {
            self.execute_action(action, argument, context)
        } else if let Some(text) = commands::execute_shared(line, context) {
            text.map(GameResponse::Message)
        } else {
            self.execute_query_or_move(&line.to_lowercase(), context)
        }
    }

    fn execute_action(
        &mut self,
        action: GameAction,
        argument: &str,
        context: &mut Context,
    ) -> Result<GameResponse, UserError> {
        self.check_action_allowed(action)?;
        let is_daily_under_way = self.ongoing.is_daily_under_way();
        let is_rematch = self.room_channel().is_some() && !self.is_playing();
        let capabilities = self.resolve_capabilities(context);
        let game = &mut self.ongoing.session;
        Ok(match action {
            GameAction::Again | GameAction::New | GameAction::Reset if is_rematch => {
                self.request_rematch(context)?
            }
            GameAction::Hint => GameResponse::Hint(game.compute_hint(capabilities)?),
            GameAction::Undo => game.undo().map(|()| GameResponse::Undone)?,
            GameAction::Show => GameResponse::ShowBoard,
            GameAction::Rules => {
                GameResponse::Message(reports::render_rules(game.info(), argument)?)
            }
            GameAction::Stats => {
                context.profile.refresh();
                GameResponse::Statistics
            }
            GameAction::Review => {
                self.mark_unranked_if_playing(UnrankedReason::Review, context);
                let (text, fields) = review_game(self.game(), context)?;
                let details = Map::from_iter([("review".into(), fields)]);
                GameResponse::QueryAnswer(QueryAnswer { text, details, is_assistance: true })
            }
            GameAction::Record if is_daily_under_way => {
                return Err(GameCommandError::RecordDuringDaily.into());
            }
            GameAction::Record => export_record(game, argument, context)?,
            GameAction::Sync => self.sync_room(context),
            GameAction::Share => {
                if !is_daily_under_way {
                    self.mark_unranked_if_playing(UnrankedReason::Record, context);
                }
                GameResponse::Message(reports::render_share_text(&self.ongoing))
            }
            GameAction::Pause if game.status() != Status::Playing => {
                return Err(GameCommandError::PauseAfterEnd.into());
            }
            GameAction::Pause => {
                self.pause();
                GameResponse::Paused
            }
            GameAction::New => self.start_new_game(context).map(|()| GameResponse::Started)?,
            GameAction::Retry => self.retry_deal(context).map(|()| GameResponse::Started)?,
            GameAction::Back => GameResponse::Left,
            GameAction::Again if game.status() == Status::Playing => {
                return Err(GameCommandError::AgainBeforeEnd.into());
            }
            GameAction::Reset | GameAction::Again => GameResponse::NextGameRequested,
        })
    }

    fn execute_query_or_move(
        &mut self,
        line: &str,
        context: &Context,
    ) -> Result<GameResponse, UserError> {
        let capabilities = self.resolve_capabilities(context);
        let game = &mut self.ongoing.session;
        if let Some(answer) = game.answer_query(line, capabilities) {
            return answer.map(GameResponse::QueryAnswer);
        }
        let is_trainer_on = self.is_switch_on(TRAINER_OPTION, context);
        let previous_move_count = self.game().history().move_count();
        let verdict = self.channel.send_line(&mut self.ongoing.session, line, is_trainer_on)?;
        let follows_move_at_once = context.is_line_buffered && previous_move_count > 0;
        if follows_move_at_once || self.game().history().move_count() > previous_move_count + 1 {
            self.ongoing.mark_untimed(UntimedReason::SeveralMovesAtOnce);
        }
        Ok(GameResponse::Moved(verdict))
    }

    /// Marks an unfinished game as unranked for `reason`, before hidden information is displayed.
    pub fn mark_unranked_if_playing(&mut self, reason: UnrankedReason, context: &mut Context) {
        if self.is_playing() {
            self.ongoing.session.mark_unranked(reason);
            self.save_or_finish(context);
        }
    }

    /// Stops the clock. The player can think meanwhile, so the game then sets no time.
    pub fn pause(&mut self) {
        if self.stopwatch.is_running() {
            self.ongoing.mark_untimed(UntimedReason::Paused);
        }
        self.stop_clock();
    }

    fn stop_clock(&mut self) {
        if self.stopwatch.is_running() {
            self.update_elapsed_time();
        }
        self.stopwatch.pause();
    }

    /// Records the result if the game has ended. A real-time game ends without an input line, so
    /// callers check this before handling the next one.
    pub fn record_result_if_ended(&mut self, context: &mut Context) {
        if !self.is_playing() && !self.is_result_recorded {
            if self.room_channel().is_some() {
                self.update_elapsed_time();
            }
            self.save_or_finish(context);
        }
    }

    /// Returns whether `switch` is enabled by a flag or a setting.
    pub fn is_switch_on(&self, switch: OptionKey<bool>, context: &Context) -> bool {
        let settings = context.profile.settings().games.get(self.entry.info.name);
        settings.into_iter().chain([&self.options]).any(|source| source.is_on(switch))
    }

    fn update_elapsed_time(&mut self) {
        if let Some(elapsed_ms) = &mut self.ongoing.meta.elapsed_ms {
            *elapsed_ms = elapsed_ms.saturating_add(self.stopwatch.take_lap_ms());
        }
    }

    /// Saves the game, or records its result if it has ended. Must precede any output about the new
    /// state.
    fn save_or_finish(&mut self, context: &mut Context) {
        self.ongoing.session.set_clock(self.ongoing.meta.elapsed_ms);
        self.is_result_recorded = !self.is_playing();
        if self.is_playing() {
            return context.profile.save_game(&mut self.ongoing);
        }
        let outcome = context.profile.finish_game(&mut self.ongoing);

        let mut end_summary = reports::render_end_summary(&context.profile, &self.ongoing, outcome);
        if let Some(channel) = self.room_channel() {
            end_summary.append(&channel.render_match_score(!self.has_custom_room_deal(), context));
        }
        self.end_summary = Some(end_summary);
    }
}

/// Returns the record, and writes it to `path` unless that is empty. For a hosted visitor, `path`
/// is ignored.
fn export_record(
    game: &mut Session,
    path: &str,
    context: &Context,
) -> Result<GameResponse, UserError> {
    let mut record = game.history().to_record();
    let is_unfinished = game.status() == Status::Playing;
    if is_unfinished {
        record.unranked_reasons.extend([UnrankedReason::Record]);
    }
    let host_access = context.host_access.filter(|_| !path.is_empty());
    let written_path =
        host_access.map(|host_access| host_access.write_json(path, &record)).transpose()?;
    if is_unfinished {
        game.mark_unranked(UnrankedReason::Record);
    }
    Ok(GameResponse::Record(record, written_path))
}
