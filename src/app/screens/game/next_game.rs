//! The two prompts that lead to another game: "Play again?" and "Abandon this game?".

use super::GameScreen;
use super::error::GameScreenError;
use crate::app::Context;

use crate::app::screen::{ScreenResult, Transition};
use crate::engine::Output;
use crate::text::{Role, Text};

impl GameScreen {
    pub(super) fn handle_play_again(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        match line.to_lowercase().as_str() {
            "1" | "yes" | "y" => self.execute_line("again", context, output),
            "2" | "no" | "n" | "main" => Ok(Transition::PopToRoot),
            "0" => Ok(Transition::Pop),
            _ => self.execute_line(line, context, output),
        }
    }

    pub(super) fn handle_reset_confirmation(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let is_confirmed = match line.to_lowercase().as_str() {
            "1" | "yes" | "y" => true,
            "2" | "no" | "n" | "0" | "back" => false,
            _ => return Err(GameScreenError::ConfirmationRequired.into()),
        };
        self.pending_question = None;
        if is_confirmed { self.start_next_game(context, output) } else { Ok(Transition::Stay) }
    }
}

pub(super) fn render_play_again_menu(context: &Context) -> Text {
    if context.capabilities().is_plain {
        return Text::from_line(Role::Plain, "Play again? 1 Yes, 2 No.");
    }
    let yes_label = if context.device.is_terminal { "Yes (Enter)" } else { "Yes, same level" };
    let mut text = Text::new();
    text.push(Role::Heading, "Play again?").push(Role::Accent, "  1 ").push(Role::Plain, yes_label);
    text.push(Role::Accent, "  2 ")
        .push(Role::Plain, "No, main menu")
        .push_line(Role::Quiet, "  (or review, retry, share)");
    text
}
