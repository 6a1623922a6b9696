//! An entered matrix with its calculator mode.

use super::mode::{CalculatorMode, SCRIPT_SYMBOLS_HINT, get_symbols_hint};
use crate::app::Context;
use crate::matrix::MatrixError;
use crate::matrix::ambiguity::{Ambiguity, Interpretation};
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::read;
use crate::matrix::input::table::{ReadOptions, Shape};
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::operand::{Operand, RequestOptions};
use crate::matrix::operation::{Operation, Request, select_agreed_meaning};
use crate::matrix::ring::formula::OutputFormat;
use crate::matrix::steps::Exercise;
use crate::text::{ErrorKind, Role, Text, render_math_message};
use std::rc::Rc;

impl ErrorKind for MatrixError {
    fn render_message(&self) -> Text {
        render_math_message(&self.to_string())
    }
}

/// A matrix that the user has entered, with the mode in which to evaluate it.
#[derive(Clone)]
pub struct MatrixProblem {
    pub entries: ParsedInput,
    pub mode: CalculatorMode,
    /// The source bytes, the variables at that time, and the shape. Retained only if another mode
    /// could produce different entries.
    source: Option<Rc<(Vec<u8>, Scope, Shape)>>,
}

impl MatrixProblem {
    pub const fn new(entries: ParsedInput, mode: CalculatorMode) -> Self {
        Self { entries, mode, source: None }
    }

    /// Parses a complete text or file.
    pub fn parse(
        bytes: &[u8],
        shape: Shape,
        mode: &CalculatorMode,
        context: &mut Context,
    ) -> Result<Self, MatrixError> {
        let monitor = context.create_monitor();
        let options =
            ReadOptions { shape, ..mode.read_options(get_symbols_hint(context), &*monitor) };
        context.variables.modulus.clone_from(&mode.modulus);
        let previous_variables = context.variables.clone();
        let entries = read::parse_bytes(bytes, options, &mut context.variables)?;
        let depends_on_mode =
            entries.is_computed || entries.other_meanings.is_some() || mode.orientation.is_some();
        let source = depends_on_mode.then(|| Rc::new((bytes.to_vec(), previous_variables, shape)));
        let problem = Self { entries, mode: mode.clone(), source };
        if problem.has_differing_entries() {
            context.variables.clear_latest_result();
        }
        Ok(problem)
    }

    /// Returns whether the meanings of the input differ in more than an `i`, which a variable
    /// leaves undecided.
    fn has_differing_entries(&self) -> bool {
        self.entries.other_meanings.as_ref().is_some_and(|meanings| {
            meanings.inputs.iter().any(|(interpretation, _)| {
                interpretation
                    .list_differences(meanings.own_interpretation)
                    .any(|ambiguity| ambiguity != Ambiguity::ImaginaryLetter)
            })
        })
    }

    /// Stores the matrix as `ans`. One with several meanings leaves `ans` undefined.
    pub fn store_as_latest(&self, variables: &mut Scope) {
        if self.has_differing_entries() {
            variables.clear_latest_result();
        } else {
            variables.set_latest_matrix(self.entries.values.clone());
        }
    }

    /// Fails with the input's meanings, if they have different entries.
    pub fn require_one_meaning(&self, context: &Context) -> Result<(), MatrixError> {
        let monitor = &*context.create_monitor();
        select_agreed_meaning(Operation::Evaluate, &self.entries, &self.build_options(monitor))
            .map(drop)
    }

    /// Returns this problem in `mode`. It retains its selected meanings, unless `mode` has some.
    pub fn with_mode(
        &self,
        mut mode: CalculatorMode,
        context: &Context,
    ) -> Result<Self, MatrixError> {
        if mode.interpretation == Interpretation::default() {
            mode.interpretation = self.mode.interpretation;
        }
        let Some((bytes, variables, shape)) = self.source.as_deref() else {
            let entries = self.entries.select_meaning(mode.interpretation);
            return Ok(Self::new(entries.unwrap_or_else(|| self.entries.clone()), mode));
        };
        let mut variables = variables.clone();
        variables.modulus.clone_from(&mode.modulus);
        let monitor = context.create_monitor();
        let options =
            ReadOptions { shape: *shape, ..mode.read_options(SCRIPT_SYMBOLS_HINT, &*monitor) };
        let entries = read::parse_bytes(bytes, options, &mut variables)?;
        Ok(Self { entries, mode, source: self.source.clone() })
    }

    /// Returns whether this is a square matrix, as opposed to a value that is only displayed.
    pub fn has_determinant(&self) -> bool {
        let ParsedInput { values, is_scalar, is_computed, right_side, .. } = &self.entries;
        values.size().0 == values.size().1 && !(*is_scalar && *is_computed && right_side.is_none())
    }

    fn build_options<'a>(&self, monitor: &'a dyn ProgressMonitor) -> RequestOptions<'a> {
        RequestOptions { modulus: self.mode.modulus.clone(), digits: None, monitor }
    }

    pub fn build_request<'a>(
        &'a self,
        operation: Operation,
        monitor: &'a dyn ProgressMonitor,
    ) -> Result<Request<'a>, MatrixError> {
        Request::new(operation, &self.entries, self.build_options(monitor))
    }

    pub fn build_exercise(&self, context: &Context) -> Result<Exercise, MatrixError> {
        self.require_one_meaning(context)?;
        Exercise::new(&self.entries, self.mode.modulus.clone(), &*context.create_monitor())
    }

    /// Renders the notes on the input, and then its determinant or else its value.
    pub fn render_default_result(&self, context: &Context) -> Result<Text, MatrixError> {
        let capabilities = context.capabilities();
        let mut text = self.render_notes(context)?;
        let operation =
            if self.has_determinant() { Operation::Determinant } else { Operation::Evaluate };
        // A screen reader gets the determinant first, and the matrix only on request.
        if operation == Operation::Determinant && !capabilities.is_plain {
            text.append(&self.render_matrix(context)?);
        }
        let monitor = context.create_monitor();
        let request = self.build_request(operation, &*monitor)?;
        text.append(&request.evaluate()?.to_screen_text(capabilities)?);
        Ok(text)
    }

    /// Renders the notes on how the input was interpreted.
    pub fn render_notes(&self, context: &Context) -> Result<Text, MatrixError> {
        let symbols = Operand::new(&self.entries, self.build_options(&*context.create_monitor()))?
            .describe_symbols(OutputFormat::from_capabilities(context.capabilities()));
        let mut text = Text::new();
        let meanings =
            self.entries.other_meanings.as_ref().filter(|_| self.has_differing_entries());
        let ambiguity = meanings.map(|meanings| {
            format!("{} has several meanings, of which one is shown", meanings.location)
        });
        for note in self.entries.notes.iter().chain(&ambiguity).chain(&symbols) {
            text.push_line(Role::Warning, format_args!("Note: {note}."));
        }
        Ok(text.into_math_with_quoted_input())
    }
}
