//! The operations' words, such as `rank` and `inverse`, which are commands at any row.

use super::MatrixEntryScreen;
use super::rejection::{EntryError, EntryResult};
use crate::app::Context;
use crate::app::screen::{ScreenResult, Transition};
use crate::app::screens::calculator::error::CalculatorError;
use crate::app::screens::calculator::mode::CalculatorMode;
use crate::app::screens::calculator::problem::MatrixProblem;
use crate::app::screens::calculator::task::{ResultForm, Task};
use crate::engine::Output;
use crate::matrix::MatrixError;
use crate::matrix::input::read;
use crate::matrix::input::table::Shape;
use crate::matrix::operation::Operation;
use crate::matrix::steps::DerivationRequest;
use crate::text::format::split_command;
use crate::text::{Role, Text};
use std::rc::Rc;

/// The task implied by an equation, or by a row with an augmentation bar.
pub const SOLVE_TASK: Task = Task { operation: Operation::Solve, form: ResultForm::Answer };

/// In plain mode, a matrix with more entries is read out only on request.
const MAX_SPOKEN_ENTRY_COUNT: usize = 12;

/// The matrix entry screen's state for these commands.
#[derive(Clone, Default)]
pub struct TaskState {
    /// The task for the matrix being entered. `None` selects the determinant.
    pub pending_task: Option<Task>,
    /// The lines of the system being entered, with its title and instructions.
    pub equations: Vec<String>,
    /// The last matrix whose determinant was not computed, and the last operation applied to it.
    pub latest: Option<(Rc<MatrixProblem>, Option<Operation>)>,
}

impl TaskState {
    /// Returns the shape required of the next matrix.
    pub fn required_shape(&self) -> Shape {
        self.pending_task.map_or(Shape::Square, |task| task.operation.row().input_shape)
    }

    /// Returns whether the lines entered so far have an equation, and not only a title.
    pub fn has_equation(&self) -> bool {
        self.equations.iter().any(|line| line.contains('='))
    }

    /// Parses a line such as `steps`, `latex` or `myself` as a task on the last operation.
    pub fn parse_follow_up(&self, line: &str) -> Option<Task> {
        let (word, arguments) = split_command(line);
        let form = ResultForm::from_name(&word, DerivationRequest::from_text(arguments).ok()?)?;
        let (_, last_operation) = self.latest.as_ref()?;
        let operation = match form {
            ResultForm::Myself => last_operation.and(Some(Operation::Rref))?,
            _ => last_operation.unwrap_or(Operation::Evaluate),
        };
        Some(Task { operation, form })
    }

    /// Runs `task` on the newly entered `problem`, and shows that as it was read.
    pub fn run_task(
        &mut self,
        task: Task,
        problem: MatrixProblem,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let mut preface = problem.render_notes(context)?;
        if !problem.entries.is_computed {
            problem.store_as_latest(&mut context.variables);
        }
        let problem = Rc::new(problem);
        *self = Self { latest: Some((problem.clone(), Some(task.operation))), ..Self::default() };
        let task = hide_answer_if_requested(task, &problem.mode);
        // Steps and values show the matrix themselves.
        let should_echo_input =
            matches!(task.form, ResultForm::Answer) && task.operation != Operation::Evaluate;
        let render_input =
            |context: &Context| problem.render_input(task.operation.is_for_system(), context);
        let is_plain = context.capabilities().is_plain;
        if should_echo_input && !is_plain {
            preface.append(&render_input(context)?);
        }
        let transition = task.run_after(preface, &problem, context, output)?;
        let (height, width) = problem.entries.values.size();
        if should_echo_input && is_plain && height * width <= MAX_SPOKEN_ENTRY_COUNT {
            output.push_text(render_input(context)?);
        }
        Ok(transition)
    }

    /// Runs `task` on the latest matrix. Returns `None` if there is none.
    pub fn run_task_on_latest(
        &mut self,
        task: Task,
        mode: &CalculatorMode,
        context: &mut Context,
        output: &mut Output,
    ) -> Option<ScreenResult> {
        let (problem, last_operation) = self.latest.as_mut()?;
        *last_operation = Some(task.operation);
        let result = problem.with_mode(mode.clone(), context).map_err(Into::into);
        Some(result.and_then(|updated_problem| {
            *problem = Rc::new(updated_problem);
            hide_answer_if_requested(task, mode).run(problem, context, output)
        }))
    }

    /// Renders the latest matrix or system, if there is one.
    pub fn render_latest(&self, context: &Context) -> Option<Result<Text, MatrixError>> {
        let (problem, operation) = self.latest.as_ref()?;
        Some(problem.render_input(operation.is_some_and(Operation::is_for_system), context))
    }
}

/// Replaces the answer of `rref` with its worksheet, if `mode` hides answers.
fn hide_answer_if_requested(task: Task, mode: &CalculatorMode) -> Task {
    let is_hidden = mode.hides_answer
        && task.operation == Operation::Rref
        && matches!(task.form, ResultForm::Answer);
    if is_hidden { Task { form: ResultForm::Myself, ..task } } else { task }
}

impl MatrixEntryScreen {
    /// Runs `task` on `rest`, or else on the rows entered so far, or else on the latest matrix.
    pub(super) fn handle_task(
        &mut self,
        task: Task,
        rest: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        let has_partial_input = !self.rows.is_empty() || !self.task_state.equations.is_empty();
        if self.task_state.has_equation()
            && task.operation == Operation::Solve
            && rest.starts_with("for ")
        {
            self.task_state.equations.push(rest.into());
        } else if has_partial_input && !rest.is_empty() {
            let operation = task.operation.name();
            return Err(CalculatorError::ArgumentAfterRows { operation }.into());
        } else if !has_partial_input
            && rest.is_empty()
            && let Some(result) =
                self.task_state.run_task_on_latest(task, &self.mode, context, output)
        {
            return Ok(result?);
        }
        let previous_task = self.task_state.pending_task.replace(task);
        let result = if !self.rows.is_empty() {
            self.evaluate_rows(context, output)
        } else if has_partial_input {
            let text = self.task_state.equations.join("\n");
            let problem = MatrixProblem::parse(text.as_bytes(), Shape::System, &self.mode, context);
            problem
                .map_err(EntryError::from)
                .and_then(|problem| self.evaluate_problem(problem, context, output))
        } else if rest.is_empty() {
            let input_noun =
                if task.operation == Operation::Solve { "equations or rows" } else { "rows" };
            output.push_line(
                Role::Plain,
                format_args!("Type the {input_noun}, one to a line, and then done."),
            );
            Ok(Transition::Stay)
        } else if Task::parse_prefix(rest).is_some()
            || rest.contains('\n')
            || task.operation == Operation::Evaluate && !rest.starts_with("load ")
            || task.operation == Operation::Solve
                && read::is_equation_system(rest, &context.variables)
        {
            // A second command word is a function call, as in `rank rref A`.
            self.handle_matrix_text(rest, context, output)
        } else {
            self.dispatch_line(rest, context, output)
        };
        if result.is_err() && self.task_state.pending_task.is_some() {
            self.task_state.pending_task = previous_task;
        }
        result
    }
}
