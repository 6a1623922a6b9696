//! Reading an ambiguous input again, once the user has selected its meaning.

use super::MatrixEntryScreen;
use super::rejection::EntryInput;
use crate::app::Context;
use crate::app::screen::{ScreenResult, Transition};
use crate::app::screens::calculator::choice::{ChoiceReply, MeaningChoice, find_ambiguity};
use crate::engine::Output;
use crate::matrix::ambiguity::Interpretation;

/// An ambiguous input that awaits the user's choice.
#[derive(Clone)]
pub struct PendingChoice {
    pub choice: MeaningChoice,
    input: EntryInput,
    /// The screen as it was before the input.
    previous_screen: Box<MatrixEntryScreen>,
}

impl MatrixEntryScreen {
    /// Handles `input`, which may be the reply to a choice of meanings.
    pub(super) fn handle_input(
        &mut self,
        input: EntryInput,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let reply = match (&self.pending_choice, &input) {
            (Some(pending), EntryInput::Line(line)) => pending.choice.parse_reply(line)?,
            _ => ChoiceReply::OtherInput,
        };
        match (reply, self.pending_choice.take()) {
            (ChoiceReply::Selected(interpretation), Some(pending)) => {
                *self = *pending.previous_screen;
                self.read_input(pending.input, interpretation, context, output)
            }
            (ChoiceReply::Cancelled, _) => Ok(Transition::Stay),
            _ => self.read_input(input, Interpretation::default(), context, output),
        }
    }

    /// Reads `input` with `interpretation`, and offers a choice if it is still ambiguous.
    fn read_input(
        &mut self,
        input: EntryInput,
        interpretation: Interpretation,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let previous_screen = context.device.is_terminal.then(|| Box::new(self.clone()));
        let previous_variables = context.variables.clone();
        self.mode.interpretation = interpretation;
        let result = match &input {
            EntryInput::Line(line) => self.process_line(line, context, output),
            EntryInput::Paste(text) => self.process_paste(text, context, output),
        };
        self.mode.interpretation = Interpretation::default();
        let Err(error) = &result else { return result };
        if find_ambiguity(error).is_some() {
            context.variables = previous_variables;
        }
        let choice = MeaningChoice::offer(error, context, output);
        let Some((choice, previous_screen)) = choice.zip(previous_screen) else { return result };
        self.pending_choice = Some(PendingChoice { choice, input, previous_screen });
        Ok(Transition::Stay)
    }
}
