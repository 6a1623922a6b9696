//! Determinant practice: applies the student's operations, tracks the scale factor, and checks the
//! value.

use super::mistakes::{CompletedStep, WrongAnswer};
use super::parser::OperationParser;
use super::worksheet::{Feedback, Worksheet, check_step_limits};
use crate::matrix::MatrixError;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::{Arithmetic, Formula, OutputFormat};
use crate::matrix::steps::chain::{ChainLine, ChainTerm, EqualityChain};
use crate::matrix::steps::derivation::{Derivation, DerivationPart};
use crate::matrix::steps::exercise::Exercise;
use crate::matrix::steps::pivot::ReductionAction;
use crate::matrix::steps::render::StepFormatter;
use crate::matrix::steps::row_operation::{RowOperation, ScaledMatrix};
use crate::matrix::steps::{DerivationMethod, Grid, RowOrColumn, cofactors, reduction};
use crate::text::Capabilities;
use crate::text::format::quote_value;

/// A determinant that a student is evaluating step by step.
pub struct DeterminantSheet {
    exercise: Exercise,
    initial: ScaledMatrix,
    completed_steps: Vec<CompletedStep>,
}

impl DeterminantSheet {
    pub fn new(exercise: Exercise) -> Self {
        Self {
            initial: ScaledMatrix::new(exercise.to_square_grid()),
            exercise,
            completed_steps: Vec::new(),
        }
    }

    fn current_matrix(&self) -> &ScaledMatrix {
        self.completed_steps.last().map_or(&self.initial, |step| &step.result)
    }

    /// Returns the sum of minors, once the student has expanded by cofactors.
    fn expansion_terms(&self) -> Option<&[ChainTerm]> {
        self.completed_steps
            .last()
            .filter(|step| step.is_expansion)
            .map(|step| &step.line.terms[..])
    }

    /// Returns the remaining determinant's matrix, or the first if there are several.
    fn current_grid(&self) -> &Grid {
        self.expansion_terms()
            .and_then(|terms| terms[0].pending_matrix())
            .unwrap_or(&self.current_matrix().grid)
    }

    fn create_parser<'a>(&'a self, arithmetic: &'a Arithmetic<'a>) -> OperationParser<'a> {
        let symbols = self.exercise.matrix.context.symbols.clone();
        OperationParser {
            grid: self.current_grid(),
            initial_grid: &self.initial.grid,
            arithmetic,
            symbols,
            allows_symbolic_division: false,
        }
    }

    /// Builds the step that expands every remaining determinant along `row_or_col`.
    fn build_expansion_step(&self, row_or_col: RowOrColumn) -> Result<CompletedStep, MatrixError> {
        let order = self.current_grid().len();
        let max_order = DerivationMethod::Cofactors.max_order();
        if order < 2 {
            return Err(MatrixError::unsupported(
                "a determinant of order 1 is its entry, so there is nothing to expand",
            ));
        } else if order > max_order {
            return Err(MatrixError::too_large(format!(
                "cofactors are shown up to order {max_order}. First leave just one nonzero entry in {row_or_col}"
            )));
        }
        let mut chain = self.build_chain();
        cofactors::expand_along(row_or_col, &mut chain);
        Ok(CompletedStep {
            operation: RowOperation::Expand(row_or_col),
            factor: Formula::from_rational(1),
            result: self.current_matrix().clone(),
            line: chain.lines.pop().expect("the expansion appended a line"),
            is_expansion: true,
        })
    }

    fn build_chain(&self) -> EqualityChain {
        let mut chain = EqualityChain::new(self.initial.grid.clone());
        chain.lines.extend(self.completed_steps.iter().map(|step| step.line.clone()));
        chain
    }

    fn build_derivation(&self, chain: EqualityChain) -> Derivation {
        Derivation::from_parts(vec![DerivationPart::Chain(None, chain)], self.exercise.input_style)
    }
}

impl Worksheet for DeterminantSheet {
    fn step_count(&self) -> usize {
        self.completed_steps.len()
    }

    fn apply_operation(
        &mut self,
        text: &str,
        monitor: &dyn ProgressMonitor,
    ) -> Result<bool, MatrixError> {
        let arithmetic = &self.exercise.matrix.context.create_arithmetic(monitor);
        let Some(operation) = self.create_parser(arithmetic).parse_operation(text)? else {
            return Ok(false);
        };
        let grid = self.current_grid();
        let step = match operation {
            RowOperation::Expand(row_or_col)
                if self.expansion_terms().is_some()
                    || row_or_col.count_zeros(grid) + 1 != grid.len()
                    || grid.len() < 2 =>
            {
                self.build_expansion_step(row_or_col)?
            }
            _ if self.expansion_terms().is_some() => {
                return Err(MatrixError::unsupported(
                    "the determinant is now a sum of minors: expand those, type the value, or undo",
                ));
            }
            _ => {
                let mut next_matrix = self.current_matrix().clone();
                let factor = next_matrix.apply_operation(&operation, arithmetic)?;
                let line = ChainLine {
                    reasons: vec![operation.describe_effect(arithmetic)?],
                    terms: vec![next_matrix.to_term()],
                };
                CompletedStep { operation, factor, result: next_matrix, line, is_expansion: false }
            }
        };
        check_step_limits(
            self.step_count(),
            step.result.grid.iter().flatten().chain([&step.factor]),
        )?;
        self.completed_steps.push(step);
        Ok(true)
    }

    fn check_answer(
        &self,
        line: &str,
        capabilities: Capabilities,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Feedback, MatrixError> {
        let arithmetic = self.exercise.matrix.context.create_arithmetic(monitor);
        let parser = self.create_parser(&arithmetic);
        let value = ["answer", "det A", "det", "="]
            .iter()
            .fold(line, |rest, word| rest.trim_prefix(word).trim_start());
        let submitted = parser.parse_value(value).map_err(|error| {
            if value.contains(|character: char| !character.is_alphabetic()) {
                return error;
            }
            MatrixError::unreadable(format!(
                "{} is not an operation or a value: type one like R2 = R2 - 2R1, or help",
                quote_value(line)
            ))
        })?;
        let mut submitted = arithmetic.reduce(submitted)?;
        let mut expected = self.exercise.matrix.compute_determinant(monitor)?;
        arithmetic.unify_arguments([&mut submitted, &mut expected])?;
        let submitted = &submitted;
        let expected = &expected;
        if arithmetic.subtract(submitted, expected)?.is_zero() {
            return Ok(Feedback::Correct);
        }
        let attempt = WrongAnswer {
            submitted,
            expected,
            completed_steps: &self.completed_steps,
            current_matrix: self.current_matrix(),
            arithmetic: &arithmetic,
        };
        Ok(Feedback::Incorrect(
            StepFormatter::for_terminal(capabilities, self.exercise.input_style)
                .format_sentence(&attempt.diagnose_mistake()?),
        ))
    }

    fn undo_step(&mut self) -> bool {
        self.completed_steps.pop().is_some()
    }

    fn suggest_hint(
        &self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<(String, Option<String>), MatrixError> {
        match self.expansion_terms().map(|terms| terms[0].pending_matrix()) {
            Some(Some(grid)) if grid.len() > 2 => {
                return Ok((
                    "Expand the minors in their turn".into(),
                    Some(format!("expand {}", cofactors::select_expansion_line(grid))),
                ));
            }
            Some(_) => {
                return Ok((
                    "Work out each minor, multiply it by what stands in front, and type the sum"
                        .into(),
                    None,
                ));
            }
            None => {}
        }
        let arithmetic = self.exercise.matrix.context.create_arithmetic(monitor);
        let format = OutputFormat::ASCII.with_decimals(self.exercise.input_style.has_decimals);
        let (advice, operation) = match reduction::plan_next_step(&self.current_matrix().grid, &arithmetic)? {
            ReductionAction::ApplyOperations(goal, mut operations) => {
                let first_operation = operations.swap_remove(0);
                let goal = goal.unwrap_or(match first_operation {
                    RowOperation::Swap(..) => "Bring up the best pivot",
                    RowOperation::ExtractFactor(..) => "Take a common factor out",
                    _ => "Make a zero below the pivot",
                });
                (goal.into(), Some(first_operation))
            }
            ReductionAction::ConcludeZero(reason) => (format!("{reason}, and that settles the value: type it"), None),
            ReductionAction::MultiplyDiagonal => {
                ("The matrix is triangular: multiply its diagonal and what stands in front, and type the value".into(), None)
            }
            ReductionAction::ExpandBlock { cleared_count: 0, reason } => {
                let method_text = if self.current_matrix().grid.len() == 2 { "ad − bc" } else { "it by cofactors" };
                (format!("{reason}. Work out {method_text}, multiply by what stands in front, and type the value"), None)
            }
            ReductionAction::ExpandBlock { .. } => {
                ("The first column is cleared, so the matrix can be made smaller".into(), Some(RowOperation::Expand(RowOrColumn::column(0))))
            }
        };
        Ok((advice, operation.map(|operation| operation.to_input_text(format))))
    }

    fn get_last_lines(&self, line_count: usize) -> Derivation {
        let mut chain = self.build_chain();
        chain.lines.drain(..chain.lines.len().saturating_sub(line_count));
        self.build_derivation(chain)
    }

    fn complete_derivation(
        &self,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Derivation, MatrixError> {
        let arithmetic = self.exercise.matrix.context.create_arithmetic(monitor);
        let mut chain = self.build_chain();
        if self.initial.grid.is_empty() {
            chain.push_line([], vec![ChainTerm::from_factors(false, [Formula::from_rational(1)])]);
        } else if self.expansion_terms().is_some() {
            cofactors::evaluate_determinants(&mut chain, &arithmetic)?;
        } else {
            reduction::reduce_to_triangular(
                self.current_matrix().clone(),
                &mut chain,
                &arithmetic,
            )?;
        }
        chain.evaluate_last_line(&arithmetic)?;
        let mut derivation = self.build_derivation(chain);
        derivation.parts.insert(0, DerivationPart::Method("By row and column operations"));
        Ok(derivation)
    }
}
