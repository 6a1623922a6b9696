//! Diagnosing the mistake behind a student's wrong value.

use crate::matrix::linalg::MatrixData;
use crate::matrix::linalg::square;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};
use crate::matrix::steps::chain::{self, ChainLine, ChainTerm};
use crate::matrix::steps::products;
use crate::matrix::steps::row_operation::{RowOperation, ScaledMatrix};
use crate::matrix::steps::sentence::{Sentence, start_sentence};
use crate::text::format::pluralize;

/// A step that the student has completed, and the resulting matrix.
pub struct CompletedStep {
    pub operation: RowOperation,
    /// The factor that the step moved in front of the determinant.
    pub factor: Formula,
    pub result: ScaledMatrix,
    pub line: ChainLine,
    /// Whether the line is a sum of minors. `result` is then the matrix that was first expanded.
    pub is_expansion: bool,
}

/// A student's wrong value, with the context needed to diagnose it.
pub struct WrongAnswer<'a> {
    pub submitted: &'a Formula,
    pub expected: &'a Formula,
    pub completed_steps: &'a [CompletedStep],
    pub current_matrix: &'a ScaledMatrix,
    pub arithmetic: &'a Arithmetic<'a>,
}

impl WrongAnswer<'_> {
    /// Describes the most likely mistake, without revealing the correct value.
    pub fn diagnose_mistake(&self) -> Result<Sentence, FormulaError> {
        if let Some(mistake) = self.diagnose_sign()? {
            Ok(mistake)
        } else if let Some(mistake) = self.diagnose_factor()? {
            Ok(mistake)
        } else if let Some(step) = self.completed_steps.last().filter(|step| step.is_expansion) {
            self.diagnose_expansion(&step.line.terms)
        } else {
            self.diagnose_last_step()
        }
    }

    fn diagnose_expansion(&self, terms: &[ChainTerm]) -> Result<Sentence, FormulaError> {
        let arithmetic = self.arithmetic;
        let mut evaluated_terms = Vec::new();
        for term in terms {
            let minor = term.pending_matrix().map(|grid| {
                square::compute_determinant(&MatrixData::from_rows(grid.clone()), arithmetic)
            });
            evaluated_terms.push(term.with_evaluated(minor.transpose()?));
        }
        let is_submitted = |is_negated: &dyn Fn(usize, &ChainTerm) -> bool| {
            let negate_term = |(index, term): (usize, &ChainTerm)| ChainTerm {
                is_subtracted: term.is_subtracted ^ is_negated(index, term),
                ..term.clone()
            };
            let terms = Vec::from_iter(evaluated_terms.iter().enumerate().map(negate_term));
            chain::sum_terms(&terms, arithmetic).map(|sum| sum == *self.submitted)
        };
        if is_submitted(&|_, term| term.is_subtracted)? {
            return Ok(start_sentence("That adds every term, but their signs alternate"));
        }
        for index in 0..terms.len() {
            if is_submitted(&|term_index, _| term_index == index)? {
                return Ok(start_sentence(format_args!("The sign of term {} is wrong", index + 1)));
            }
        }
        Ok(start_sentence("Work out each minor again, and multiply it by what stands in front"))
    }

    /// Returns whether the submitted value would be correct if multiplied by `factors`.
    fn is_missing_factors<'f>(
        &self,
        factors: impl IntoIterator<Item = &'f Formula>,
    ) -> Result<bool, FormulaError> {
        let corrected = ChainTerm::from_factors(
            false,
            factors.into_iter().cloned().chain([self.submitted.clone()]),
        );
        Ok(!self.expected.is_zero()
            && corrected.multiply_factors(self.arithmetic)? == *self.expected)
    }

    fn diagnose_sign(&self) -> Result<Option<Sentence>, FormulaError> {
        if !self.is_missing_factors([&Formula::from_rational(-1)])? {
            return Ok(None);
        }
        let swap_count = self
            .completed_steps
            .iter()
            .filter(|step| matches!(step.operation, RowOperation::Swap(..)))
            .count();
        let is_negative = |step: &&CompletedStep| step.factor.starts_with_minus();
        Ok(Some(match self.completed_steps.iter().find(is_negative) {
            _ if swap_count > 0 => start_sentence(format_args!(
                "Each swap changes the sign, and you made {}",
                pluralize(swap_count, "swap")
            )),
            Some(step) => start_sentence("Only the sign is wrong: the factor ")
                .with_value(&step.factor)
                .with_text(" is negative"),
            None => start_sentence("Only the sign is wrong: count the minus signs again"),
        }))
    }

    fn diagnose_factor(&self) -> Result<Option<Sentence>, FormulaError> {
        let minus_one = Formula::from_rational(-1);
        let scalings = || {
            (1..)
                .zip(self.completed_steps)
                .filter(|(_, step)| !step.factor.is_one() && step.factor != minus_one)
        };
        for (number, CompletedStep { factor, .. }) in scalings() {
            let mistake = if self.is_missing_factors([factor])? {
                "is left out"
            } else if self.is_missing_factors([factor, factor])? {
                "is upside down: multiply by it, do not divide"
            } else if self.is_missing_factors([factor, &minus_one])? {
                "is left out, and the sign is wrong too"
            } else {
                continue;
            };
            return Ok(Some(
                start_sentence("The factor ")
                    .with_value(factor)
                    .with_text(format_args!(" from step {number} {mistake}")),
            ));
        }
        let scale = || scalings().map(|(_, step)| &step.factor);
        let are_omitted = self.is_missing_factors(scale())?
            || self.is_missing_factors(scale().chain([&minus_one]))?;
        Ok(are_omitted.then(|| start_sentence("The factors in front of the matrix are left out")))
    }

    fn diagnose_last_step(&self) -> Result<Sentence, FormulaError> {
        let grid = &self.current_matrix.grid;
        let prefix_term = self.current_matrix.to_term();
        let is_submitted = |value: Formula| {
            Ok::<_, FormulaError>(
                value == *self.submitted
                    || prefix_term.with_evaluated([value]).compute_coefficient(self.arithmetic)?
                        == *self.submitted,
            )
        };
        let diagonal = ChainTerm::from_factors(false, self.current_matrix.diagonal_entries());
        let trace = self
            .current_matrix
            .diagonal_entries()
            .try_fold(Formula::ZERO, |sum, entry| self.arithmetic.add(&sum, &entry))?;
        let unsigned = |term: ChainTerm| ChainTerm { is_subtracted: false, ..term };
        let unsigned_diagonals = (grid.len() == 2).then(|| {
            products::build_diagonal_terms(grid).into_iter().map(unsigned).collect::<Vec<_>>()
        });
        let is_triangular = square::is_triangular(grid);
        Ok(start_sentence(
            if !is_triangular && is_submitted(diagonal.multiply_factors(self.arithmetic)?)? {
                "That is the product of the diagonal, but the matrix is not triangular yet"
            } else if is_triangular && is_submitted(trace)? {
                "That adds the diagonal up: multiply it"
            } else if let Some(unsigned_diagonals) = unsigned_diagonals
                && is_submitted(chain::sum_terms(&unsigned_diagonals, self.arithmetic)?)?
            {
                "That is ad + bc: the second product is taken away"
            } else if is_triangular {
                "Multiply the diagonal, and then by what stands in front"
            } else {
                "Go on to a triangle, or type hint"
            },
        ))
    }
}
