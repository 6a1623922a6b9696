//! The screen of a game in progress. A [`GamePresenter`] supplies what depends on the display mode.

mod error;
mod forfeit;
mod full_screen;
mod next_game;
mod presenter;
mod room;
mod scrolling;
mod view;

use std::collections::VecDeque;

use error::GameScreenError;
use forfeit::Forfeit;
use full_screen::FullScreenPresenter;
use presenter::GamePresenter;
use scrolling::ScrollingPresenter;
use serde_json::json;

use crate::app::active_game::{ActiveGame, GameResponse, ROOM_POLL_INTERVAL};
use crate::app::commands;
use crate::app::context::print_success;
use crate::app::pacing::print_position;
use crate::app::screen::{Prompt, Screen, ScreenResult, Transition};
use crate::app::{Context, FullScreenView, reports};
use crate::engine::{MovePrompt, Output, OutputItem, SessionError};
use crate::input::{Usage, suggest_word};
use crate::text::{Capabilities, DisplayMode, Role, SpanKind, Text, UserError};

const ABANDONED_GAME_NOTICE: &str =
    "Your unfinished game has moved to Past games, where you can resume it.";

/// The screen of a game in progress, including the "Play again?" prompt that follows it.
pub struct GameScreen {
    active_game: ActiveGame,
    pending_question: Option<PendingQuestion>,
    capabilities: Capabilities,
    presenter: &'static dyn GamePresenter,
    /// Whether the full screen has already been opened for this screen.
    has_opened: bool,
    /// What the last key or line would have given up, until the next one.
    unconfirmed_forfeit: Option<Forfeit>,
    /// The end-of-game summary, retained for the scrollback while the full screen is open.
    end_summary: Text,
    /// The transcripts of earlier games for the scrollback, oldest first.
    transcripts: VecDeque<Text>,
}

/// A follow-up question raised by the last line.
enum PendingQuestion {
    /// A number is expected, which is appended to `command`.
    Argument {
        command: String,
        label: &'static str,
    },
    ConfirmReset,
}

impl GameScreen {
    pub fn new(active_game: ActiveGame) -> Self {
        Self {
            active_game,
            pending_question: None,
            capabilities: Capabilities::PIPE,
            presenter: select_presenter(Capabilities::PIPE),
            has_opened: false,
            unconfirmed_forfeit: None,
            end_summary: Text::new(),
            transcripts: VecDeque::new(),
        }
    }

    /// Returns the transition that replaces the active screen with a screen for `active_game`.
    pub fn replace_screen(active_game: ActiveGame) -> Transition {
        Transition::replace(Self::new(active_game))
    }

    fn resolve_display_mode(&mut self, context: &Context) {
        self.capabilities = self.active_game.resolve_capabilities(context);
        self.presenter = select_presenter(self.capabilities);
    }

    fn start_next_game(&mut self, context: &mut Context, output: &mut Output) -> ScreenResult {
        let previous_transcript = self.presenter.render_finished_transcript(self, context);
        self.active_game.start_next_game(context)?;
        self.show_new_game(previous_transcript, context, output);
        Ok(Transition::Stay)
    }

    /// Displays a newly started game. `previous_transcript` is that of the game that it replaced.
    fn show_new_game(
        &mut self,
        previous_transcript: Option<Text>,
        context: &mut Context,
        output: &mut Output,
    ) {
        self.resolve_display_mode(context);
        self.presenter.show_new_game(self, previous_transcript, context, output);
    }

    /// Returns the error to display for the rejected `line`. A suggestion replaces `error` only if the
    /// line is neither a command nor a move, or if the game takes no more moves.
    fn refine_error(&self, line: &str, error: UserError) -> UserError {
        if error.downcast_ref() == Some(&SessionError::GameOver) {
            return match suggest_word(line, self.list_completions()) {
                Some(word) => {
                    GameScreenError::MisspelledCommandAfterEnd { suggestion: word.into() }.into()
                }
                None => GameScreenError::GameEnded.into(),
            };
        } else if commands::parse_game_command(line).is_some() {
            return error;
        }
        let usages = commands::list_game_usages(self.active_game.entry.info)
            .into_iter()
            .chain(commands::list_global_usages());
        match suggest_word(line, usages.flat_map(Usage::all_names).filter(|word| word.len() > 1)) {
            Some(word)
                if !self.active_game.game().history().can_parse_line(&line.to_lowercase()) =>
            {
                GameScreenError::MisspelledCommand { input: line.into(), suggestion: word.into() }
                    .into()
            }
            // The error of a move or a query may repeat a negative number.
            _ => error.into_math(),
        }
    }

    fn execute_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let was_ranked =
            self.active_game.is_playing() && self.active_game.game().unranked_reasons().is_empty();
        let was_timed = self.active_game.ongoing.untimed_reason().is_none();
        if let Some(transition) = self.presenter.intercept_line(self, line, context)? {
            return Ok(transition);
        }
        let previous_transcript = self.presenter.render_finished_transcript(self, context);
        let response = self
            .active_game
            .execute_line(line, context)
            .map_err(|error| self.refine_error(line, error))?;
        let game = self.active_game.game();
        let capabilities = self.capabilities;
        match response {
            GameResponse::Moved(_) | GameResponse::Synced
                if self.presenter.defers_narration(self) => {}
            GameResponse::Synced => {
                if !self.active_game.is_playing() {
                    self.on_finish(context, output);
                }
                return Ok(Transition::Stay);
            }
            GameResponse::Moved(verdict) => {
                let question = game
                    .position()
                    .build_prompt()
                    .question
                    .filter(|question| self.active_game.is_switch_on(question.switch, context));
                self.pending_question = question.map(|question| PendingQuestion::Argument {
                    command: question.command.into(),
                    label: question.label,
                });
                if let Some(verdict) = &verdict {
                    let role = if verdict.is_mistake() { Role::Warning } else { Role::Success };
                    output.push_math_line(role, self.presenter.format_verdict(verdict));
                }
                game.history().narrate_events(capabilities, output);
            }
            GameResponse::NextGameRequested if self.active_game.is_playing() => {
                self.pending_question = Some(PendingQuestion::ConfirmReset)
            }
            GameResponse::NextGameRequested => return self.start_next_game(context, output),
            GameResponse::Started => {
                self.show_new_game(previous_transcript, context, output);
                return Ok(Transition::Stay);
            }
            GameResponse::Left => return Ok(Transition::Pop),
            GameResponse::Paused => self.presenter.print_pause_notice(output),
            GameResponse::Undone => {
                print_success(output, "the move is taken back");
                print_position(game, capabilities, output);
            }
            GameResponse::ShowBoard => print_position(game, capabilities, output),
            GameResponse::Message(text) => output.push_text(text),
            GameResponse::Statistics => output.push_text(reports::render_statistics_in_game(
                &context.profile,
                &self.active_game.ongoing,
                capabilities,
            )),
            GameResponse::QueryAnswer(answer) if game.position().is_showing_secret() => {
                output.push(OutputItem::Temporary(answer.text.into_math()))
            }
            GameResponse::QueryAnswer(answer) => output.push_text(answer.text.into_math()),
            GameResponse::Hint(hint) => {
                let mut text = hint.highlights.unwrap_or_default().into_math();
                text.append(&reports::render_hint(&hint.line, &hint.explanation));
                output.push_text(text);
            }
            GameResponse::Record(_, Some(path)) => {
                let mut text = Text::new();
                text.push(Role::Success, "Done: the record is in ")
                    .push_span(Role::Success, SpanKind::Path, &path)
                    .push_line(Role::Success, ".");
                output.push_text(text);
            }
            GameResponse::Record(record, None) => output.push_line(Role::Verbatim, json!(record)),
        }
        if was_timed
            && self.active_game.is_playing()
            && let Some(reason) = self.active_game.ongoing.untimed_reason()
        {
            output.push_line(Role::Quiet, reports::format_untimed_sentence(reason));
        }
        if was_ranked
            && self.active_game.is_playing()
            && !game.unranked_reasons().is_empty()
            && !game.position().is_showing_secret()
            && game.position().summarize_result().unranked_reason.is_none()
        {
            output.push_line(Role::Quiet, "This game will now stay off the leaderboard.");
        }
        Ok(Transition::Stay)
    }

    fn handle_move(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let Some(label) =
            self.active_game.game().position().get_follow_up_prompt(&line.to_lowercase())
        else {
            return self.execute_line(line, context, output);
        };
        self.active_game.require_visible_board(context)?;
        self.pending_question =
            Some(PendingQuestion::Argument { command: line.into(), label: label? });
        Ok(Transition::Stay)
    }
}

impl Screen for GameScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        self.resolve_display_mode(context);
        self.presenter.on_enter(self, output);
    }

    fn build_prompt(&self) -> Prompt {
        let game = self.active_game.game();
        let kind = self.presenter.input_kind();
        if let Some(prompt) = self.build_room_prompt(kind) {
            return prompt;
        }
        match &self.pending_question {
            Some(PendingQuestion::ConfirmReset) => {
                Prompt::new(kind, "Abandon this game? 1 Yes · 2 No")
            }

            Some(PendingQuestion::Argument { label, .. }) => Prompt::new(kind, *label),
            None if let Some(prompt) = self.presenter.build_prompt_override(self) => prompt,
            None if self.active_game.is_playing() => {
                let MovePrompt { label, default, .. } = game.position().build_prompt();
                Prompt { default, ..Prompt::new(kind, label) }
            }
            None => {
                let label = self.presenter.play_again_label();
                Prompt { default: Some("again".into()), ..Prompt::new(kind, label) }
            }
        }
    }

    fn allows_comments(&self) -> bool {
        true
    }

    fn list_completions(&self) -> Vec<&'static str> {
        if matches!(self.pending_question, Some(PendingQuestion::ConfirmReset)) {
            return vec!["yes", "no"];
        } else if !self.active_game.is_playing() {
            let commands_after_end = commands::list_post_game_usages().flat_map(Usage::completions);
            return ["again", "no"].into_iter().chain(commands_after_end).collect();
        }
        commands::list_game_usages(self.active_game.entry.info)
            .into_iter()
            .flat_map(Usage::completions)
            .collect()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let previous_forfeit = self.unconfirmed_forfeit.take();
        self.resolve_display_mode(context);
        if let Some(forfeit) = self.presenter.get_line_forfeit(line)
            && !self.confirm_forfeit(forfeit, previous_forfeit)
        {
            return Ok(Transition::Stay);
        }
        if let Some(channel) = self.active_game.room_channel_mut() {
            channel.pending_output.capabilities = self.capabilities;
        }
        match self.pending_question.take() {
            Some(PendingQuestion::ConfirmReset) => {
                self.pending_question = Some(PendingQuestion::ConfirmReset);
                self.handle_reset_confirmation(line, context, output)
            }
            // Any input other than a single number cancels the question.
            Some(PendingQuestion::Argument { command, .. })
                if let Ok(number) = line.replace('−', "-").parse::<i128>() =>
            {
                self.execute_line(&format!("{command} {number}"), context, output)
            }
            _ if self.active_game.is_playing() => self.handle_move(line, context, output),
            _ => self.handle_play_again(line, context, output),
        }
    }

    fn poll_events(&mut self, context: &mut Context, output: &mut Output) -> ScreenResult {
        self.active_game.receive_moves(ROOM_POLL_INTERVAL);
        if self.active_game.needs_sync() {
            self.execute_line("sync", context, output)
        } else {
            Ok(Transition::Stay)
        }
    }

    fn print_help(&mut self, context: &mut Context, output: &mut Output) {
        self.presenter.print_help(self, context, output);
    }

    fn before_prompt(&mut self, context: &Context, output: &mut Output) {
        self.presenter.before_prompt(self, context, output);
    }

    fn on_leave(mut self: Box<Self>, context: &mut Context, output: &mut Output) {
        self.presenter.on_leave(&mut self, context, output);
        if self.active_game.is_playing() && !self.active_game.game().is_deal_hidden() {
            let duration_note =
                if context.profile.account().is_some() { "" } else { " until you quit" };
            output.push_line(
                Role::Quiet,
                format_args!(
                    "Your game is saved{duration_note}. Type continue at the main menu to go on."
                ),
            );
        }
        self.active_game.save_and_leave(context);
    }

    fn full_screen_view(&mut self) -> Option<&mut dyn FullScreenView> {
        Some(self)
    }
}

fn select_presenter(capabilities: Capabilities) -> &'static dyn GamePresenter {
    match capabilities.display_mode() {
        DisplayMode::Plain | DisplayMode::Scrolling => &ScrollingPresenter,
        DisplayMode::FullScreen => &FullScreenPresenter,
    }
}
