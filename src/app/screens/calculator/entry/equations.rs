//! Entry of a system, one equation to a line.

use super::MatrixEntryScreen;
use super::rejection::EntryResult;
use super::task_state::SOLVE_TASK;
use crate::app::Context;
use crate::app::screen::Transition;
use crate::app::screens::calculator::error::CalculatorError;
use crate::app::screens::calculator::problem::MatrixProblem;
use crate::engine::Output;
use crate::matrix::input::expression::{self, SEPARATING_WORDS, Scope};
use crate::matrix::input::read;
use crate::matrix::input::table::{ReadOptions, Shape, split};
use crate::matrix::ring::formula::Symbol;
use crate::matrix::{MatrixError, MatrixErrorKind};
use crate::text::{Role, Text};

impl MatrixEntryScreen {
    /// Returns whether `text` belongs to a system of equations.
    pub(super) fn is_equation(&self, text: &str, context: &Context) -> bool {
        let scope = &context.variables;
        if !self.rows.is_empty() || self.partial_matrix.is_some() {
            return false;
        }
        match self.task_state.pending_task {
            _ if self.task_state.has_equation() => true,
            None => read::is_equation_system(text, scope) && !is_scalar_definition(text, scope),
            Some(task) => {
                task.operation.row().input_shape == Shape::System
                    && (read::is_equation_system(text, scope) || is_title(text))
            }
        }
    }

    /// Buffers `line` until `done`. Several equations on a first line are solved immediately.
    pub(super) fn add_equations(
        &mut self,
        line: &str,
        context: &mut Context,
        output: &mut Output,
    ) -> EntryResult {
        let task = self.task_state.pending_task.unwrap_or(SOLVE_TASK);
        let is_first = !self.task_state.has_equation();
        if is_first && has_several_clauses(line) {
            let titles = self.task_state.equations.iter().map(String::as_str);
            let text = Vec::from_iter(titles.chain([line])).join("\n");
            let problem =
                MatrixProblem::parse(text.as_bytes(), Shape::System, &self.mode, context)?;
            return Ok(self.task_state.run_task(task, problem, context, output)?);
        } else if line.contains(['=', '≡']) {
            self.check_equation(line, context, output)?;
        } else if !read::is_prose_line(line, is_first) {
            return Err(CalculatorError::NotAnEquation.into());
        }
        self.task_state.pending_task = Some(task);
        self.task_state.equations.push(line.into());
        Ok(Transition::Stay)
    }

    /// Prints a note if `line` is invalid on its own. It is not rejected, since other lines, such
    /// as a final `for`, may settle its meaning.
    fn check_equation(
        &self,
        line: &str,
        context: &Context,
        output: &mut Output,
    ) -> Result<(), MatrixError> {
        let monitor = &*context.create_monitor();
        let options = ReadOptions { shape: Shape::System, monitor, ..self.read_options(context) };
        match read::parse_text(line, options, &mut context.variables.clone()) {
            Err(error) if error.kind() == MatrixErrorKind::Unreadable => {
                let note = format_args!("Note: on its own, {error}. To take it back, type undo.");
                output
                    .push_text(Text::from_line(Role::Warning, note).into_math_with_quoted_input());
            }
            result => drop(result?),
        }
        Ok(())
    }
}

/// Returns whether `line` is a title or an instruction, and not a row such as `theta, 1, 2`.
fn is_title(line: &str) -> bool {
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    !line.contains('\n')
        && read::is_prose_line(line, true)
        && line.split([' ', ',']).filter(is_number).count() < 2
}

/// Returns whether `line` has a separator between two equals signs, which a chain has not.
fn has_several_clauses(line: &str) -> bool {
    let middle = line.split_once('=').and_then(|(_, rest)| rest.rsplit_once('='));
    middle.is_some_and(|(middle, _)| {
        middle.contains([';', ',', '\n', '\r'])
            || middle.contains("\\\\")
            || middle.split_whitespace().any(|word| SEPARATING_WORDS.contains(&word))
    })
}

/// Returns whether `line` only gives values to distinct names, and has no x, y, z or w.
fn is_scalar_definition(line: &str, scope: &Scope) -> bool {
    let mut names = Vec::new();
    let clauses = split::split_outside_brackets(line, |character| matches!(character, ';' | ','));
    !line.contains(['\n', '\r'])
        && clauses.filter(|clause| !clause.trim().is_empty()).all(|clause| {
            // A last clause without a sign is the expression that uses the names.
            let Some((name, value)) = clause.split_once('=') else { return true };
            let name = name.trim();
            let letters =
                name.split(|character: char| !character.is_alphabetic()).next().unwrap_or(name);
            let is_name = !letters.is_empty() && name.chars().all(expression::is_identifier_char);
            let is_product =
                letters.len() <= 2 && scope.symbol_names().all(|declared| declared != name);
            let is_new = !names.contains(&name);
            names.push(name);
            is_name
                && is_new
                && !(is_product && letters.contains(Symbol::UNKNOWN_LETTERS))
                && !value.contains('=')
                && !expression::parse_formula(value, ReadOptions::default(), scope).is_ok_and(
                    |formula| {
                        formula.collect_symbols().into_iter().any(Symbol::is_conventional_unknown)
                    },
                )
        })
}
