//! The numbered choice between the meanings of an ambiguous input, on a terminal.

use super::error::{CalculatorError, MatrixFileError};
use crate::app::Context;
use crate::app::screen::{InputKind, Prompt, is_back_command};
use crate::engine::Output;
use crate::input::parse_menu_number;
use crate::matrix::MatrixError;
use crate::matrix::ambiguity::Interpretation;
use crate::text::format::capitalize;
use crate::text::{Role, Text, UserError};

/// The meanings that are on offer.
#[derive(Clone)]
pub struct MeaningChoice(MatrixError);

/// A line that was typed at a [`MeaningChoice`].
pub enum ChoiceReply {
    Selected(Interpretation),
    Cancelled,
    /// The line is new input, such as the same expression written unambiguously.
    OtherInput,
}

/// Returns the error that lists the meanings, if `error` rejects an ambiguous input.
pub fn find_ambiguity(error: &UserError) -> Option<&MatrixError> {
    let error =
        error.downcast_ref::<MatrixFileError>().map_or(error, |file_error| &file_error.error);
    error.downcast_ref::<MatrixError>().filter(|error| !error.meanings().is_empty())
}

impl MeaningChoice {
    /// Prints the meanings that `error` lists. Returns `None` if it has none, or the input is not
    /// from a terminal.
    pub fn offer(error: &UserError, context: &Context, output: &mut Output) -> Option<Self> {
        let choice = Self(find_ambiguity(error).filter(|_| context.device.is_terminal)?.clone());
        choice.print_meanings(output);
        Some(choice)
    }

    pub fn print_meanings(&self, output: &mut Output) {
        let heading = capitalize(self.0.summarize_ambiguity());
        let mut text = Text::from_line(Role::Warning, format_args!("{heading}."));
        for (number, meaning) in (1..).zip(self.0.meanings()) {
            text.push_display(Role::Accent, format_args!("  {number} ")).push_line(
                Role::Plain,
                format_args!("As {}, it {}.", meaning.description, meaning.outcome),
            );
        }
        output.push_text(text.into_math_with_quoted_input());
    }

    pub fn build_prompt() -> Prompt {
        Prompt::new(InputKind::Matrix, "Meaning, or 0 to go back")
    }

    pub fn parse_reply(&self, line: &str) -> Result<ChoiceReply, CalculatorError> {
        let meanings = self.0.meanings();
        match parse_menu_number(line) {
            _ if is_back_command(line) => Ok(ChoiceReply::Cancelled),
            None => Ok(ChoiceReply::OtherInput),
            Some(number) => number
                .checked_sub(1)
                .and_then(|index| meanings.get(index))
                .map(|meaning| ChoiceReply::Selected(meaning.interpretation))
                .ok_or(CalculatorError::InvalidMeaning { meaning_count: meanings.len() }),
        }
    }
}
