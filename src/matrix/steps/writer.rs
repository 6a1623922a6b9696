//! Building a derivation. `determinants`, `systems`, `characteristic` and `eigen` add a `derive_` method for each
//! operation.

use super::DerivationRequest;
use super::derivation::{Derivation, DerivationPart};
use super::exercise::{Exercise, InputStyle};
use super::sentence::start_sentence;
use crate::matrix::MatrixError;
use crate::matrix::input::entries::{EvaluationStep, ParsedInput};
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::Arithmetic;

/// Appends the steps of an operation on an exercise to a [`Derivation`].
pub struct DerivationWriter<'a> {
    pub(super) exercise: &'a Exercise,
    pub(super) request: DerivationRequest,
    pub(super) arithmetic: &'a Arithmetic<'a>,
    pub(super) derivation: Derivation,
}

impl Derivation {
    /// Builds the derivation that `write_steps` appends, after the modulus and the steps of the
    /// input's expression.
    pub fn new(
        exercise: &Exercise,
        request: DerivationRequest,
        monitor: &dyn ProgressMonitor,
        write_steps: &dyn Fn(&mut DerivationWriter) -> Result<(), MatrixError>,
    ) -> Result<Self, MatrixError> {
        let mut derivation = Self::from_parts(Vec::new(), exercise.input_style);
        let arithmetic = &exercise.matrix.context.create_arithmetic(monitor);
        if let Some(modulus) = arithmetic.modulus() {
            derivation.push_heading(start_sentence(format_args!("All is modulo {modulus}")));
        }
        derivation.push_evaluation_steps(&exercise.entries.evaluation_steps);
        let mut writer = DerivationWriter { exercise, request, arithmetic, derivation };
        write_steps(&mut writer)?;
        Ok(writer.derivation)
    }

    /// Builds the derivation that lists the intermediate results of an expression.
    pub fn from_expression(entries: &ParsedInput) -> Self {
        let input_style = InputStyle { has_decimals: entries.has_decimals, has_symbols: true };
        let mut derivation = Self::from_parts(Vec::new(), input_style);
        derivation.push_evaluation_steps(&entries.evaluation_steps);
        derivation
    }

    fn push_evaluation_steps(&mut self, steps: &[EvaluationStep]) {
        if !steps.is_empty() {
            self.push_heading(start_sentence("The expression, step by step"));
            self.parts.extend(steps.iter().cloned().map(DerivationPart::EvaluationStep));
        }
    }
}
