//! The part of the game screen that depends on the display mode.

use super::GameScreen;
use super::forfeit::Forfeit;
use crate::app::Context;
use crate::app::screen::{InputKind, Prompt, Transition};
use crate::engine::{Output, Verdict};
use crate::text::{Text, UserError};

/// Presents a [`GameScreen`] in one display mode. The screen holds all state. The last four methods
/// mirror those of [`Screen`](crate::app::screen::Screen).
pub trait GamePresenter {
    fn input_kind(&self) -> InputKind;

    /// Returns the kind of the prompt while the opponent in a room must act.
    fn waiting_input_kind(&self) -> InputKind;

    fn play_again_label(&self) -> &'static str;

    /// Returns a prompt that replaces the game's own, when no question is pending.
    fn build_prompt_override(&self, screen: &GameScreen) -> Option<Prompt>;

    /// Displays a newly started game. `previous_transcript` is that of the game that it replaced.
    fn show_new_game(
        &self,
        screen: &mut GameScreen,
        previous_transcript: Option<Text>,
        context: &mut Context,
        output: &mut Output,
    );

    /// Returns what `line` would give up, if this mode makes the player repeat such a line.
    fn get_line_forfeit(&self, _line: &str) -> Option<Forfeit> {
        None
    }

    /// Handles `line` in place of the game. Returns `None` if the game should handle it.
    fn intercept_line(
        &self,
        _screen: &mut GameScreen,
        _line: &str,
        _context: &mut Context,
    ) -> Result<Option<Transition>, UserError> {
        Ok(None)
    }

    /// Renders the transcript that a finished game leaves in the scrollback, if it needs one.
    fn render_finished_transcript(
        &self,
        _screen: &mut GameScreen,
        _context: &mut Context,
    ) -> Option<Text> {
        None
    }

    /// Returns whether [`Self::before_prompt`] narrates the player's moves.
    fn defers_narration(&self, _screen: &GameScreen) -> bool {
        false
    }

    /// Formats the trainer's `verdict` on a move.
    fn format_verdict(&self, verdict: &Verdict) -> String;

    fn print_pause_notice(&self, _output: &mut Output) {}

    fn on_enter(&self, _screen: &GameScreen, _output: &mut Output) {}

    fn print_help(&self, screen: &GameScreen, context: &Context, output: &mut Output);

    fn before_prompt(&self, screen: &mut GameScreen, context: &Context, output: &mut Output);

    fn on_leave(&self, screen: &mut GameScreen, context: &mut Context, output: &mut Output);
}
