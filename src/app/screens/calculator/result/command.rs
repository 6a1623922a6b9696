//! The commands of the result screen, and their parser.

use crate::app::screens::calculator::row_parser::is_matrix_start;
use crate::app::screens::calculator::task::{ResultForm, Task};
use crate::matrix::MatrixError;
use crate::matrix::input::expression::Scope;
use crate::matrix::operation::Operation;
use crate::matrix::steps::DerivationRequest;
use crate::text::format::split_command;

/// A typed command or a menu selection.
#[derive(Clone, Copy)]
pub enum ResultCommand<'a> {
    /// Opens the entry screen, optionally with its first input line.
    EnterMatrix(Option<&'a str>),
    ShowMatrix,
    OpenWorksheet,
    /// Changes the entry that the text specifies.
    ChangeEntry(&'a str),
    /// Runs the task on the matrix with the right-hand sides in the text.
    SolveSystem(Task, &'a str),
    Run(Task),
    Ask(FollowUpQuestion),
}

/// Further input that a command requires.
#[derive(Clone, Copy)]
pub enum FollowUpQuestion {
    Change,
    RightHandSides(Task),
}

impl<'a> ResultCommand<'a> {
    /// Parses `line`. Returns `None` if the menu should handle it.
    pub fn parse(line: &'a str, variables: &Scope) -> Option<Result<Self, MatrixError>> {
        let (word, rest) = split_command(line);
        let (second_word, arguments) = split_command(rest);
        let has_argument = !rest.is_empty() && parse_form(&second_word, arguments).is_none();
        let is_for_new_matrix = |(task, rest): (Task, &str)| {
            rest.contains('=')
                || rest.starts_with("load ")
                || is_matrix_start(rest, variables)
                || !task.operation.is_for_system() && !rest.is_empty() && has_argument
        };
        if line.eq_ignore_ascii_case("show") {
            return Some(Ok(Self::ShowMatrix));
        } else if Task::parse_prefix(line).is_some_and(is_for_new_matrix) {
            return Some(Ok(Self::EnterMatrix(Some(line))));
        } else if word == "change" && !rest.is_empty() {
            return Some(Ok(Self::ChangeEntry(rest)));
        }
        let find_operation = Operation::from_name;
        // In `steps cofactors`, `cofactors` is a method. In `cofactors steps`, it is the operation.
        let second_operation = find_operation(&second_word).filter(|_| second_word != "cofactors");
        let (operation, form) = match (find_operation(&word), second_operation) {
            (Some(operation), _) if operation.is_for_system() && has_argument => {
                let task = Task { operation, form: ResultForm::Answer };
                return Some(Ok(Self::SolveSystem(task, rest)));
            }
            (Some(operation), _) => (operation, parse_form(&second_word, arguments)?),
            (None, Some(operation)) => (operation, parse_form(&word, arguments)?),
            (None, None) if word == "myself" => return None,
            (None, None) => (Operation::Determinant, parse_form(&word, rest)?),
        };
        Some(form.map(|form| Self::Run(Task { operation, form })))
    }
}

/// Parses `word`, such as `steps`, with the method in `arguments`. Returns `None` if `word` does not
/// name a form.
fn parse_form(word: &str, arguments: &str) -> Option<Result<ResultForm, MatrixError>> {
    ResultForm::from_name(word, DerivationRequest::default())?;
    DerivationRequest::from_text(arguments)
        .map(|request| ResultForm::from_name(word, request))
        .transpose()
}
