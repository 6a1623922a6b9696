//! Parses a request such as `rref steps`, and prints its result.

use super::error::CalculatorError;
use super::problem::MatrixProblem;
use super::worksheet::{WorksheetScreen, print_latex};
use crate::app::Context;
use crate::app::screen::{ScreenResult, Transition};
use crate::engine::Output;
use crate::matrix::input::expression::Scope;
use crate::matrix::operation::Operation;
use crate::matrix::report::{Answer, Value};
use crate::matrix::ring::formula::Formula;
use crate::matrix::steps::{DerivationRequest, ReductionSheet};
use crate::text::format::split_command;
use crate::text::{Role, Text};
use std::rc::Rc;

/// How a result is presented.
#[derive(Clone, Copy)]
pub enum ResultForm {
    Answer,
    Steps(DerivationRequest),
    Latex(DerivationRequest),
    /// Opens a worksheet on which the user reduces the matrix.
    Myself,
}

/// An operation, and how its result is presented.
#[derive(Clone, Copy)]
pub struct Task {
    pub operation: Operation,
    pub form: ResultForm,
}

impl ResultForm {
    pub fn from_name(word: &str, request: DerivationRequest) -> Option<Self> {
        match word {
            "steps" => Some(Self::Steps(request)),
            "latex" => Some(Self::Latex(request)),
            "myself" => Some(Self::Myself),
            _ => None,
        }
    }
}

impl Task {
    /// Parses the start of a line such as `rank [1 2 3]` or `solve steps x + y = 3`, and returns
    /// the task with the rest of the line.
    pub fn parse_prefix(line: &str) -> Option<(Self, &str)> {
        let (word, rest) = split_command(line);
        let operation = Operation::from_name(&word)?;
        let (second_word, arguments) = split_command(rest);
        let method = DerivationRequest::from_text(arguments).ok();
        match ResultForm::from_name(&second_word, method.unwrap_or_default()) {
            _ if ["=", ":=", "<-"].iter().any(|sign| rest.starts_with(sign)) => None,
            Some(form) => {
                Some((Self { operation, form }, if method.is_some() { "" } else { arguments }))
            }
            // In `det A + det B`, the word is part of an expression.
            None if operation == Operation::Determinant
                && !rest.is_empty()
                && second_word != "load"
                && !rest.starts_with(|first: char| first.is_ascii_digit() || first == '-') =>
            {
                None
            }
            None => Some((Self { operation, form: ResultForm::Answer }, rest.trim_prefix("of "))),
        }
    }

    /// Returns whether this is what a square matrix gets without a command.
    pub fn is_default(self) -> bool {
        self.operation == Operation::Determinant && matches!(self.form, ResultForm::Answer)
    }

    /// Prints the result or the steps for `problem`, or opens a worksheet.
    pub fn run(
        self,
        problem: &MatrixProblem,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        self.run_after(Text::new(), problem, context, output)
    }

    /// Like [`Self::run`]. It first prints `preface`, unless the input is invalid for the operation.
    pub fn run_after(
        self,
        preface: Text,
        problem: &MatrixProblem,
        context: &mut Context,
        output: &mut Output,
    ) -> ScreenResult {
        let capabilities = context.capabilities();
        let monitor = &*context.create_monitor();
        let request = problem.build_request(self.operation, monitor)?;
        output.push_text(preface);
        match self.form {
            ResultForm::Answer => {
                let report = request.evaluate()?;
                output.push_text(report.to_screen_text(capabilities)?);
                let advice = format_args!("For the working, type {} steps.", self.operation.name());
                output.push_line(Role::Quiet, advice);
                store_as_latest(report.answer, &mut context.variables);
            }
            ResultForm::Steps(steps) => {
                let (derivation, report) = request.derive(steps)?;
                output.push_text(derivation.to_text(capabilities).into_math());
                report?;
            }
            ResultForm::Latex(steps) => {
                let (derivation, report) = request.derive(steps)?;
                print_latex(&derivation, output);
                report?;
            }
            ResultForm::Myself if self.operation.has_worksheet() => {
                let sheet = ReductionSheet::new(problem.build_exercise(context)?, monitor)?;
                return Ok(Transition::push(WorksheetScreen::from_reduction(sheet)));
            }
            ResultForm::Myself => return Err(CalculatorError::NoWorksheetForOperation.into()),
        }
        Ok(Transition::Stay)
    }
}

/// Stores the principal value of `answer` as `ans`, if it is a scalar or a matrix.
fn store_as_latest(answer: Answer, variables: &mut Scope) {
    let Some(value) = answer.into_principal_value() else { return };
    match value {
        Value::Count(count) => variables.set_latest_formula(Formula::from_rational(count)),
        Value::Rational(number) => variables.set_latest_formula(Formula::from_exact(&number)),
        Value::Scalar(formula) => variables.set_latest_formula(Rc::unwrap_or_clone(formula)),
        Value::Matrix(matrix) | Value::Column(matrix) => variables.set_latest_matrix(matrix),
        Value::Vectors(_)
        | Value::AlgebraicMatrix(_)
        | Value::Solutions(_)
        | Value::Eigenspaces(_)
        | Value::Statement(_) => {}
    }
}
