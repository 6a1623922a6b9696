//! The interface that all worksheets share.

use crate::matrix::MatrixError;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::Formula;
use crate::matrix::steps::Derivation;
use crate::text::Capabilities;
use crate::text::format::quote_value;
use regex::Regex;
use std::sync::LazyLock;

const MAX_STEP_COUNT: usize = 300;
/// The length limit for an input line, and for a formatted entry.
const MAX_TEXT_LENGTH: usize = 5000;
/// The maximum number of separators at which a line is split.
const MAX_OPERATIONS_PER_LINE: usize = 20;

static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?:[,;] *| +)(?:and then|and|then) +| *[,;] *").expect("the pattern is valid")
});

/// The result of a student's input line.
#[derive(Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The line contained operations, which have been applied.
    Applied,
    Correct,
    /// A wrong value, with a description of the likely mistake.
    Incorrect(String),
}

/// An exercise that a student solves step by step.
pub trait Worksheet {
    fn step_count(&self) -> usize;

    /// Applies one operation. Returns false if `text` is not intended as one. An error changes
    /// nothing.
    fn apply_operation(
        &mut self,
        text: &str,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, MatrixError>;

    /// Checks a `line` that is not an operation as the final answer.
    fn check_answer(
        &self,
        line: &str,
        capabilities: Capabilities,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Feedback, MatrixError>;

    /// Returns whether the operations so far have reached the goal.
    fn is_done(&self, _monitor: &dyn ProgressMonitor) -> bool {
        false
    }

    /// Reverts the last step, and returns whether there was one.
    fn undo_step(&mut self) -> bool;

    /// Returns advice on the next step, and the input line that performs it if there is one.
    fn suggest_hint(
        &self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(String, Option<String>), MatrixError>;

    /// Returns the last `line_count` lines, each with the step that produced it. The first line is
    /// the exercise itself.
    fn get_last_lines(&self, line_count: usize) -> Derivation;

    /// Returns the student's steps, followed by the remaining steps to the result.
    fn complete_derivation(&self, monitor: &dyn ProgressMonitor)
    -> Result<Derivation, MatrixError>;

    /// Handles a `line` with one or more operations, or a value. An error changes nothing.
    fn handle_input(
        &mut self,
        line: &str,
        capabilities: Capabilities,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Feedback, MatrixError> {
        if !self.apply_operations(line, monitor)? {
            return self.check_answer(line, capabilities, monitor);
        }
        Ok(if self.is_done(monitor) { Feedback::Correct } else { Feedback::Applied })
    }

    /// Applies all operations in `line` in order, or none. Returns false if it has none.
    fn apply_operations(
        &mut self,
        line: &str,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, MatrixError> {
        if line.len() > MAX_TEXT_LENGTH {
            return Err(MatrixError::too_large(
                "the line is longer than the limit of 5,000 characters",
            ));
        }
        let initial_step_count = self.step_count();
        // A separator may also occur within an operation, as in `swap R1 and R2`. The text before
        // it is then not an operation.
        let mut start = 0;
        for separator in SEPARATOR.find_iter(line).take(MAX_OPERATIONS_PER_LINE) {
            if self.apply_operation(&line[start..separator.start()], monitor) == Ok(true) {
                start = separator.end();
            }
        }
        let rest = &line[start..];
        let last_result = if start > 0 && rest.is_empty() {
            Ok(true)
        } else {
            self.apply_operation(rest, monitor)
        };
        while last_result != Ok(true) && self.step_count() > initial_step_count {
            self.undo_step();
        }
        match last_result? {
            is_operation if is_operation || start == 0 => Ok(is_operation),
            _ => Err(MatrixError::unreadable(format!(
                "{} is not an operation, so nothing on this line was done",
                quote_value(rest)
            ))),
        }
    }
}

/// Fails if `step_count` has reached the limit, or one of `entries` is too long to display.
pub fn check_step_limits<'f>(
    step_count: usize,
    mut entries: impl Iterator<Item = &'f Formula>,
) -> Result<(), MatrixError> {
    if step_count >= MAX_STEP_COUNT
        || entries.any(|entry| entry.to_string().len() > MAX_TEXT_LENGTH)
    {
        return Err(MatrixError::too_large(
            "the derivation would be too long to show: type undo, or finish",
        ));
    }
    Ok(())
}
