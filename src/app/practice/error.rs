//! Errors from Practice commands and answers.

use crate::text::ErrorKind;
use crate::text::format::{join_list, pluralize, quote_value};

/// Why a line was rejected in Practice.
#[derive(Debug, thiserror::Error)]
pub enum PracticeError {
    #[error("{} is not a number: give one, such as {examples}, or type help", quote_value(.input))]
    NotANumber { input: String, examples: &'static str },
    #[error("the answer has {}, and you gave {actual_count}", pluralize(*.expected_count, "number"))]
    WrongValueCount { expected_count: usize, actual_count: usize },
    #[error("{} is not a kind of puzzle: choose {}", quote_value(.name), join_list(.available, "or"))]
    UnknownKind { name: String, available: Vec<&'static str> },
    #[error("a puzzle is one decision, with no record or review: type hint, or next")]
    UnsupportedCommand,
    #[error("this puzzle has been answered: type next, or undo to try it again")]
    AlreadyAnswered,
    #[error("there are no menus here: send next or quit")]
    NoMenus,
}

impl ErrorKind for PracticeError {}
