//! Presents a game on the full screen, and leaves its transcript in the scrollback.

use super::GameScreen;
use super::forfeit::Forfeit;
use super::presenter::GamePresenter;
use crate::app::commands::GameAction;
use crate::app::screen::{InputKind, Prompt, Transition};
use crate::app::screens::replay::{ViewerStart, open_viewer};
use crate::app::{Context, FullScreenView, commands};
use crate::engine::{Output, UnrankedReason, Verdict};
use crate::text::{Capabilities, Role, Text, UserError};

/// The transcript lists the moves of a game that has at most this many.
const MAX_TRANSCRIPT_MOVES: usize = 24;
const MAX_TRANSCRIPT_COUNT: usize = 20;

/// Presents a game on the full screen.
pub struct FullScreenPresenter;

impl GamePresenter for FullScreenPresenter {
    fn input_kind(&self) -> InputKind {
        InputKind::FullScreen
    }

    fn waiting_input_kind(&self) -> InputKind {
        InputKind::FullScreen
    }

    fn play_again_label(&self) -> &'static str {
        "Play again? 1 Yes · 2 No"
    }

    fn build_prompt_override(&self, screen: &GameScreen) -> Option<Prompt> {
        screen.is_paused().then(|| Prompt::new(InputKind::FullScreen, "Press Enter to go on"))
    }

    fn show_new_game(
        &self,
        screen: &mut GameScreen,
        previous_transcript: Option<Text>,
        context: &mut Context,
        output: &mut Output,
    ) {
        screen.push_transcript(previous_transcript);
        screen.start_full_screen(context, output);
    }

    fn get_line_forfeit(&self, line: &str) -> Option<Forfeit> {
        Forfeit::from_action(commands::parse_game_command(line)?.0)
    }

    /// Opens the review as a screen of its own.
    fn intercept_line(
        &self,
        screen: &mut GameScreen,
        line: &str,
        context: &mut Context,
    ) -> Result<Option<Transition>, UserError> {
        let Some((GameAction::Review, _)) = commands::parse_game_command(line) else {
            return Ok(None);
        };
        let active_game = &mut screen.active_game;
        active_game.check_action_allowed(GameAction::Review)?;
        active_game.mark_unranked_if_playing(UnrankedReason::Review, context);
        let record = active_game.game().history().to_record();
        open_viewer(
            active_game.entry,
            record,
            ViewerStart::Review,
            GameScreen::replace_screen,
            context,
            &mut Output::new(),
        )
        .map(Some)
    }

    fn render_finished_transcript(
        &self,
        screen: &mut GameScreen,
        context: &mut Context,
    ) -> Option<Text> {
        (!screen.active_game.is_playing()).then(|| screen.render_transcript(context))
    }

    /// The cards are still displayed, so one short line suffices for a chart's verdict.
    fn format_verdict(&self, verdict: &Verdict) -> String {
        match verdict.chart {
            Some(chart) if verdict.is_mistake() => {
                format!("✗ Basic strategy says to {} there.", chart.label)
            }
            Some(_) => "✓ A good choice.".into(),
            None => format!("Trainer: {}", verdict.comment),
        }
    }

    fn print_help(&self, screen: &GameScreen, _: &Context, output: &mut Output) {
        output.push_text(screen.render_full_screen_help());
    }

    fn before_prompt(&self, screen: &mut GameScreen, _: &Context, output: &mut Output) {
        // If the game ended on the deal, its result is printed when the view opens.
        if !screen.has_opened {
            return;
        }
        screen.print_room_narration(output);
        if let Some(end_summary) = screen.active_game.take_end_summary() {
            output.push_text(end_summary.clone());
            screen.end_summary = end_summary;
        }
        // The error from a late move would replace the result, so repeat it.
        if !screen.active_game.is_playing() && output.first_error().is_some() {
            let mut result = Output::new();
            screen.active_game.game().history().narrate_events(screen.capabilities, &mut result);
            output.push_text(Text::from_lines(result.to_text().lines().first()));
        }
    }

    fn on_leave(&self, screen: &mut GameScreen, context: &mut Context, output: &mut Output) {
        screen.active_game.leave_room(context);
        screen.flush_transcripts(context, output);
    }
}

impl GameScreen {
    fn push_transcript(&mut self, transcript: Option<Text>) {
        self.transcripts.extend(transcript);
        self.transcripts.drain(..self.transcripts.len().saturating_sub(MAX_TRANSCRIPT_COUNT));
    }

    fn flush_transcripts(&mut self, context: &mut Context, output: &mut Output) {
        for transcript in self.transcripts.drain(..) {
            output.push_text(transcript);
        }
        if !self.active_game.game().is_deal_hidden() {
            output.push_text(self.render_transcript(context));
        }
    }

    /// Renders the position, the moves of a short game, and the result if any.
    fn render_transcript(&mut self, context: &mut Context) -> Text {
        let mut result = Output::new();
        if !self.active_game.is_playing() {
            self.on_finish(context, &mut result);
        }
        let game = self.active_game.game();
        let mut text = Text::new();
        text.end_line().push_line(
            Role::Heading,
            format_args!("{}: {}", game.info().title, game.position().format_status()),
        );
        text.append(
            &game
                .controller()
                .render_transcript(Capabilities { is_full_screen: false, ..self.capabilities }),
        );
        if let Some(moves) = game
            .format_latest_moves()
            .filter(|moves| (1..=MAX_TRANSCRIPT_MOVES).contains(&moves.len()))
        {
            let moves = Vec::from_iter(moves.into_iter().map(|(_, description)| description));
            text.push_line(Role::Quiet, format_args!("Moves: {}.", moves.join("; ")));
        }
        text.append(&result.to_text());
        text
    }
}
