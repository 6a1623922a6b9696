//! Matrix entry: row by row, on one line, pasted or from a file.

mod equations;
mod rejection;
mod retry;
mod rows;
mod task_state;

use super::error::{CalculatorError, MatrixFileError};
use super::mode::{CalculatorMode, execute_names_command, get_symbols_hint};
use super::problem::MatrixProblem;
use super::result::ResultScreen;
use super::task::Task;
use crate::app::context::print_success;
use rejection::{EntryError, EntryInput, EntryResult};

use crate::app::screen::{InputKind, Prompt, Screen, ScreenResult, Transition};
use crate::app::screens::calculator::row_parser::{
    BracketBuffer, detect_one_line_matrix, is_matrix_start, parse_row,
};
use crate::app::{Context, reports};
use crate::engine::Output;

use crate::matrix::input::read::InputCell;
use crate::matrix::input::table::{ReadOptions, Shape};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::operation::Operation;
use crate::matrix::{MAX_INPUT_BYTES, MatrixError, MatrixErrorKind};

use super::choice::MeaningChoice;
use crate::matrix::ambiguity::Interpretation;
use crate::text::format::{pluralize, split_command};
use retry::PendingChoice;
use std::rc::Rc;
use task_state::{SOLVE_TASK, TaskState};

const COMMANDS: [(&str, &str); 12] = [
    ("1, 2.5, -3/4", "a row; the first one fixes the size"),
    ("[1 2; 3 4]", "a whole matrix, as in MATLAB, NumPy or LaTeX"),
    ("A = [1 2; 3 4]", "name a matrix; ans is the last result"),
    ("x + y = 3", "equations, one to a line or split by ;"),
    ("rank [1 2 3]", "also inverse, rref, solve, eigen and every other operation"),
    ("rank", "a word alone takes the rows so far, or the last matrix"),
    ("names Ixx, kp", "make each one symbol; names off forgets them"),
    ("load FILE", "read a matrix from a file"),
    ("symbols", "allow formulas, such as 2 - k or sqrt(2)"),
    ("mod 26", "work modulo that number; mod off ends it"),
    ("myself", "hide the answer, and work it out step by step"),
    ("undo", "take back the last row"),
];

/// The screen that reads a matrix, row by row or all at once.
#[derive(Clone)]
pub struct MatrixEntryScreen {
    mode: CalculatorMode,
    rows: Vec<Vec<InputCell>>,
    partial_matrix: Option<BracketBuffer>,
    /// The input that was just rejected because `symbols` is off.
    rejected_input: Option<EntryInput>,
    pending_choice: Option<PendingChoice>,
    task_state: TaskState,
}

impl MatrixEntryScreen {
    pub fn new(mode: CalculatorMode) -> Self {
        Self {
            mode: CalculatorMode { interpretation: Interpretation::default(), ..mode },
            pending_choice: None,
            rows: Vec::new(),
            partial_matrix: None,
            rejected_input: None,
            task_state: TaskState::default(),
        }
    }

    /// Opens the screen for the next matrix. `line` is its first input, if that was typed at
    /// another screen.
    fn open(
        mode: CalculatorMode,
        line: Option<&str>,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let mut screen = Self::new(mode);
        let Some(line) = line else { return Ok(Transition::replace(screen)) };
        let result = screen.handle_line(line, context, output);
        let TaskState { pending_task, latest, .. } = &screen.task_state;
        let is_started = screen.partial_matrix.is_some()
            || screen.pending_choice.is_some()
            || pending_task.is_some()
            || latest.is_some();
        match result {
            Ok(Transition::Stay) if is_started => Ok(Transition::replace(screen)),
            // The operation failed, but later commands must refer to this matrix.
            Err(error) if latest.is_some() => {
                output.push_user_error(&error);
                Ok(Transition::replace(screen))
            }
            result => result,
        }
    }

    fn read_options(&self, context: &Context) -> ReadOptions<'static> {
        self.mode.read_options(get_symbols_hint(context), &Unmonitored)
    }

    fn evaluate_problem(
        &mut self,
        problem: MatrixProblem,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        let pending_task = self.task_state.pending_task;
        if let Some(task) =
            pending_task.filter(|task| !(task.is_default() && problem.has_determinant()))
        {
            if !self.rows.is_empty() {
                task.operation.check_shape(&problem.entries)?;
            }
            self.rows.clear();
            return Ok(self.task_state.run_task(task, problem, context, output)?);
        } else if !problem.has_determinant() {
            output.push_text(problem.render_default_result(context)?);
            if !problem.entries.is_scalar {
                self.task_state.latest = Some((Rc::new(problem), None));
            }
            return Ok(Transition::Stay);
        }
        Ok(ResultScreen::open(problem, Self::open, context, output)?)
    }

    /// Parses a matrix. One that is rejected only for its shape is retained for commands such as
    /// `rank`.
    fn parse_problem(
        &mut self,
        bytes: &[u8],
        context: &mut Context,
    ) -> Result<MatrixProblem, MatrixError> {
        let mut parse_as = |shape| MatrixProblem::parse(bytes, shape, &self.mode, context);
        let problem = parse_as(self.task_state.required_shape());
        if problem.as_ref().is_err_and(|error| error.kind() == MatrixErrorKind::WrongShape) {
            self.task_state.latest =
                parse_as(Shape::Any).ok().map(|problem| (Rc::new(problem), None));
        }
        problem
    }

    fn handle_matrix_text(
        &mut self,
        text: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        let problem = self.parse_problem(text.as_bytes(), context)?;
        self.evaluate_problem(problem, context, output)
    }

    fn undo_last_input(&mut self, output: &mut Output) -> ScreenResult {
        if self.partial_matrix.take().is_some() {
            print_success(output, "the unfinished matrix is taken back");
        } else if self.task_state.equations.pop().is_some() {
            print_success(output, "the last equation is taken back");
        } else if let Some(task) = self.task_state.pending_task.take_if(|_| self.rows.is_empty()) {
            print_success(output, format_args!("{} is taken back", task.operation.name()));
        } else {
            self.rows.pop().ok_or(CalculatorError::NoRowToUndo)?;
            print_success(output, format_args!("row {} is taken back", self.rows.len() + 1));
        }
        Ok(Transition::Stay)
    }

    fn load_file(&mut self, path: &str, context: &mut Context, output: &mut Output) -> EntryResult {
        let (bytes, name) = context
            .host_access
            .ok_or(CalculatorError::FilesDisabled)?
            .read_named_file(path, MAX_INPUT_BYTES)?;
        let problem = self.parse_problem(&bytes, context).map_err(|error| {
            let EntryError { error, needs_symbols } = error.into();
            EntryError { error: MatrixFileError { path: name, error }.into(), needs_symbols }
        })?;
        self.evaluate_problem(problem, context, output)
    }

    fn dispatch_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        let (word, rest) = split_command(line);
        if self.partial_matrix.is_none()
            && let Some((task, rest)) = Task::parse_prefix(line)
        {
            return self.handle_task(task, rest, context, output);
        }
        match word.as_str() {
            "done"
                if rest.is_empty()
                    && let Some(task) = self.task_state.pending_task =>
            {
                self.handle_task(task, "", context, output)
            }
            _ if self.rows.is_empty()
                && let Some(task) = self.task_state.parse_follow_up(line) =>
            {
                self.handle_task(task, "", context, output)
            }
            "undo" if rest.is_empty() => Ok(self.undo_last_input(output)?),
            "myself" if rest.is_empty() => {
                self.mode.hides_answer = true;
                print_success(output, "the answer will stay hidden while you work it out");
                Ok(Transition::Stay)
            }
            "show"
                if rest.is_empty()
                    && let Some(text) = self.task_state.render_latest(context) =>
            {
                output.push_text(text?);
                Ok(Transition::Stay)
            }
            "load" if rest.is_empty() => Err(CalculatorError::MissingFileName.into()),
            "load" => self.load_file(rest, context, output),
            _ if self.is_equation(line, context) => self.add_equations(line, context, output),
            _ if self.partial_matrix.is_some() || is_matrix_start(line, &context.variables) => {
                let Some(text) = self.partial_matrix.get_or_insert_default().push_line(line) else {
                    return Ok(Transition::Stay);
                };
                let text = text.to_string();
                self.partial_matrix = None;
                if self.is_equation(&text, context) && text.trim().contains('\n') {
                    let task = self.task_state.pending_task.unwrap_or(SOLVE_TASK);
                    return self.handle_task(task, text.trim(), context, output);
                }
                self.handle_matrix_text(&text, context, output)
            }
            _ => match detect_one_line_matrix(line).filter(|_| self.rows.is_empty()) {
                Some(text) => self.handle_matrix_text(text, context, output),
                None => self.add_row(line, context, output),
            },
        }
    }

    /// Retains the rejected input for a retry, if the error message says that `symbols` would allow
    /// it.
    fn retain_rejected_input(
        &mut self,
        result: EntryResult,
        context: &Context,
        rejected_input: impl FnOnce() -> EntryInput,
    ) -> ScreenResult {
        result.map_err(|error| {
            if error.needs_symbols && context.device.is_terminal {
                self.rejected_input = Some(rejected_input());
            }
            error.error
        })
    }

    fn process_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let rejected_input = self.rejected_input.take();
        if let Some(names_result) = execute_names_command(line, context, output) {
            return names_result.map(|()| Transition::Stay);
        }
        let Some(mode) = self.mode.apply_command(line).transpose()? else {
            let result = self.dispatch_line(line, context, output);
            return self.retain_rejected_input(result, context, || EntryInput::Line(line.into()));
        };
        if mode.modulus != self.mode.modulus {
            self.validate_rows(&mode, context)?;
        }
        mode.confirm_change(&self.mode, output);
        self.mode = mode;
        match rejected_input.filter(|_| self.mode.has_symbols) {
            Some(EntryInput::Line(line)) => self.process_line(&line, context, output),
            Some(EntryInput::Paste(text)) => self.process_paste(&text, context, output),
            None => Ok(Transition::Stay),
        }
    }

    /// Parses the paste as a complete matrix if possible, and otherwise handles each line as typed
    /// input.
    fn process_paste(
        &mut self,
        text: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        self.rejected_input = None;
        let lines: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        if self.rows.is_empty()
            && self.partial_matrix.is_none()
            && self.task_state.equations.is_empty()
        {
            if Task::parse_prefix(text.trim()).is_some() || self.is_equation(text, context) {
                return self.process_line(text.trim(), context, output);
            }
            let problem = self.parse_problem(text.as_bytes(), context);
            let count_cells = |line: &&str| {
                parse_row(line, 0, self.read_options(context), &context.variables)
                    .map_or(0, |row| row.len())
            };
            let is_partial_matrix = problem.is_err()
                && lines.first().map(count_cells).is_some_and(|first| {
                    first > lines.len() && lines.iter().all(|line| count_cells(line) == first)
                });
            if !is_partial_matrix {
                let result = problem
                    .map_err(EntryError::from)
                    .and_then(|problem| self.evaluate_problem(problem, context, output));
                return self
                    .retain_rejected_input(result, context, || EntryInput::Paste(text.into()));
            }
        }
        for (index, line) in lines.iter().enumerate() {
            let result = self.process_line(line, context, output);
            if let Some(rejected_input) = &mut self.rejected_input {
                *rejected_input = EntryInput::Paste(lines[index..].join("\n"));
            }
            if let transition @ Transition::Replace(_) = result? {
                if let unused_count @ 1.. = lines.len() - index - 1 {
                    output.push_warning(&format!(
                        "the matrix was full, so {} of the paste went unused",
                        pluralize(unused_count, "line")
                    ));
                }
                return Ok(transition);
            }
        }
        Ok(Transition::Stay)
    }
}

impl Screen for MatrixEntryScreen {
    fn build_prompt(&self) -> Prompt {
        let equations = self.task_state.equations.iter().filter(|line| line.contains('='));
        let label = match (self.rows.first(), &self.partial_matrix) {
            _ if self.pending_choice.is_some() => return MeaningChoice::build_prompt(),
            (_, Some(_)) => "More, until it closes".into(),
            _ if let count @ 1.. = equations.count() => {
                format!("Equation {}, or done", count + 1)
            }
            (Some(_), _) if self.task_state.pending_task.is_some() => {
                format!("Row {}, or done", self.rows.len() + 1)
            }
            (Some(first), _) => format!("Row {} of {}", self.rows.len() + 1, first.len()),
            (None, _) => "Row 1".into(),
        };
        Prompt::new(InputKind::Matrix, label)
    }

    fn list_completions(&self) -> Vec<&'static str> {
        let keywords =
            ["load", "undo", "symbols", "mod", "myself", "names", "orient", "done", "show"];
        let operations = Operation::ALL.iter();
        keywords.into_iter().chain(operations.map(|operation| operation.name())).collect()
    }

    fn handle_line(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        self.handle_input(EntryInput::Line(line.into()), context, output)
    }

    fn handle_paste(
        &mut self,
        text: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        self.handle_input(EntryInput::Paste(text.into()), context, output)
    }

    fn print_help(&mut self, _context: &mut Context, output: &mut Output) {
        match &self.pending_choice {
            Some(pending) => pending.choice.print_meanings(output),
            None => output.push_text(reports::render_command_list(&COMMANDS).into_math()),
        }
    }
}
