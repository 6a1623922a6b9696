//! The "Work it myself" worksheet: the user enters each step of a determinant or a row reduction.

use super::error::CalculatorError;
use crate::app::context::print_success;
use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition};
use crate::app::{Context, reports};
use crate::engine::Output;
use crate::matrix::steps::{Derivation, DeterminantSheet, Feedback, ReductionSheet, Worksheet};
use crate::text::{Role, Text, UserError};

type HelpRow = (&'static str, &'static str);

const OPERATIONS: [HelpRow; 5] = [
    ("R2 = R2 - 2R1", "add a multiple of a row"),
    ("add 5 times row 1 to row 3", "the same in words"),
    ("swap R1 R3", "swap two rows"),
    ("R2 = R2/3", "scale a row; also take 3 out of R2"),
    ("R2 -= R1, R3 += R1", "two operations, one after the other"),
];
const COMMANDS: [HelpRow; 6] = [
    ("hint", "a good next step"),
    ("undo", "take back the last step"),
    ("show", "all your steps"),
    ("finish", "your steps, and the rest done for you"),
    ("latex", "the same as a LaTeX document"),
    ("back", "leave it"),
];

/// The text that differs between the kinds of worksheet.
struct WorksheetText {
    /// The end of the introduction, after the example operations.
    introduction_suffix: &'static str,
    extra_commands: &'static [HelpRow],
    goal: &'static str,
}

const DETERMINANT_TEXT: WorksheetText = WorksheetText {
    introduction_suffix: ", and then the value",
    extra_commands: &[
        ("C2 = C2 + C1", "any of those, on columns"),
        ("expand R2", "by cofactors, along any row or column"),
        ("-12", "the value of the determinant, to be checked"),
    ],
    goal: "the determinant",
};
const REDUCTION_TEXT: WorksheetText = WorksheetText {
    introduction_suffix: ", until the matrix is in reduced row echelon form",
    extra_commands: &[],
    goal: "the reduced row echelon form",
};

/// The "Work it myself" screen, on which the user enters each step.
pub struct WorksheetScreen {
    sheet: Box<dyn Worksheet>,
    text: &'static WorksheetText,
    /// Returns the transition for when the worksheet is completed or closed.
    on_close: Box<dyn Fn() -> Transition>,
}

impl WorksheetScreen {
    pub fn from_determinant(
        sheet: DeterminantSheet,
        on_close: impl Fn() -> Transition + 'static,
    ) -> Self {
        Self { sheet: Box::new(sheet), text: &DETERMINANT_TEXT, on_close: Box::new(on_close) }
    }

    /// Creates a row reduction worksheet, which returns to the calling screen.
    pub fn from_reduction(sheet: ReductionSheet) -> Self {
        Self {
            sheet: Box::new(sheet),
            text: &REDUCTION_TEXT,
            on_close: Box::new(|| Transition::Pop),
        }
    }

    fn render_hint(&self, context: &Context) -> Result<Text, UserError> {
        let (advice, line) = self.sheet.suggest_hint(&*context.create_monitor())?;
        let mut text = Text::new();
        text.push_display(Role::Plain, format_args!("Hint: {advice}"));
        match line {
            Some(line) => text.push(Role::Plain, ": ").push_line(Role::Accent, line),
            None => text.push_line(Role::Plain, "."),
        };
        Ok(text.into_math())
    }

    fn apply_step(&mut self, line: &str, context: &Context, output: &mut Output) -> ScreenResult {
        let capabilities = context.capabilities();
        let previous_step_count = self.sheet.step_count();
        let feedback = self.sheet.handle_input(line, capabilities, &*context.create_monitor())?;
        output.push_text(
            self.sheet
                .get_last_lines(self.sheet.step_count() - previous_step_count)
                .to_text(capabilities)
                .into_math(),
        );
        match feedback {
            Feedback::Applied => {}
            Feedback::Incorrect(message) => {
                output.push_math_line(Role::Warning, format_args!("Not yet. {message}."))
            }
            Feedback::Correct => {
                output.push_line(Role::Success, format_args!("Right: that is {}.", self.text.goal));
                return Ok((self.on_close)());
            }
        }
        Ok(Transition::Stay)
    }
}

impl Screen for WorksheetScreen {
    fn on_enter(&mut self, context: &mut Context, output: &mut Output) {
        output.push_line(Role::Heading, "Work it myself");
        output.push_math_line(
            Role::Plain,
            format_args!("Type operations such as R2 = R2 - 2R1 or swap R1 R3{}. There are also hint, undo and help.", self.text.introduction_suffix),
        );
        output.push_text(self.sheet.get_last_lines(1).to_text(context.capabilities()).into_math());
    }

    fn build_prompt(&self) -> Prompt {
        Prompt::new(InputKind::Command, format!("Step {}", self.sheet.step_count() + 1))
    }

    fn list_completions(&self) -> Vec<&'static str> {
        let operations =
            ["add", "subtract", "multiply", "divide", "swap", "take", "expand", "transpose"];
        operations.into_iter().chain(COMMANDS.map(|(word, _)| word)).collect()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let capabilities = context.capabilities();
        match line.to_lowercase().as_str() {
            // `0` does not go back here, since it is a valid determinant.
            "back" => return Ok((self.on_close)()),
            "hint" => output.push_text(self.render_hint(context)?),
            "show" => output
                .push_text(self.sheet.get_last_lines(usize::MAX).to_text(capabilities).into_math()),
            "undo" => {
                if !self.sheet.undo_step() {
                    return Err(CalculatorError::NoStepToUndo.into());
                }
                print_success(
                    output,
                    format_args!("step {} is taken back", self.sheet.step_count() + 1),
                );
                output.push_text(self.sheet.get_last_lines(1).to_text(capabilities).into_math());
            }
            "finish" => {
                output.push_text(
                    self.sheet
                        .complete_derivation(&*context.create_monitor())?
                        .to_text(capabilities)
                        .into_math(),
                );
                return Ok((self.on_close)());
            }
            "latex" => {
                print_latex(&self.sheet.complete_derivation(&*context.create_monitor())?, output)
            }
            _ => return self.apply_step(line, context, output),
        }
        Ok(Transition::Stay)
    }

    fn print_help(&mut self, _context: &mut Context, output: &mut Output) {
        output.push_text(reports::render_command_list(
            &[&OPERATIONS, self.text.extra_commands, &COMMANDS].concat(),
        ));
    }
}

/// Prints `derivation` as a LaTeX document, which is neither wrapped nor spoken.
pub fn print_latex(derivation: &Derivation, output: &mut Output) {
    for line in derivation.to_latex().lines() {
        output.push_line(Role::Verbatim, line);
    }
}
