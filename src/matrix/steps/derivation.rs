//! The complete derivation of one exercise, as a list of parts.

use super::Grid;
use super::chain::EqualityChain;
use super::exercise::InputStyle;
use super::row_chain::RowChain;
use super::sentence::{DeferredMath, Sentence, ValueName};
use crate::matrix::analysis::Analysis;
use crate::matrix::input::entries::EvaluationStep;
use crate::matrix::ring::formula::Formula;
use crate::matrix::subspaces::Algebraic;

/// All the steps of one exercise, which can be rendered as text or as LaTeX.
pub struct Derivation {
    pub(super) parts: Vec<DerivationPart>,
    pub(super) input_style: InputStyle,
}

/// One heading, chain or statement of a derivation.
pub enum DerivationPart {
    Heading(Sentence),
    /// The name of a method, which serves as the heading of a standalone determinant.
    Method(&'static str),
    /// One line per step, each below its justifications.
    Chain(Option<ValueName>, EqualityChain),
    /// All steps on one line.
    InlineChain(ValueName, EqualityChain),
    /// The factored form, which continues the previous chain.
    Factored(Analysis),
    /// A matrix, with the value by which it is to be divided, if any.
    Matrix(Option<ValueName>, Option<Formula>, Grid),
    /// A step in the evaluation of an expression.
    EvaluationStep(EvaluationStep),
    /// A numerator and a denominator, and their simplified quotient.
    Fraction(ValueName, [Formula; 2], Formula),
    /// A sentence between other parts.
    Sentence(Sentence),
    /// One matrix per step of a row reduction, each below its justifications.
    Rows(Option<ValueName>, RowChain),
    /// A left side and a right side.
    Equation(DeferredMath, DeferredMath),
    /// A vector or a matrix whose entries may be rounded.
    Values(ValueName, Vec<Vec<Algebraic>>),
}

impl Derivation {
    pub(super) const fn from_parts(parts: Vec<DerivationPart>, input_style: InputStyle) -> Self {
        Self { parts, input_style }
    }

    /// Truncates a determinant's derivation to at most `step_count` steps, and before the value.
    /// Returns `None` if no step remains.
    pub fn truncate_steps(mut self, step_count: usize) -> Option<Self> {
        self.parts.truncate(2);
        let Some(DerivationPart::Chain(_, chain)) = self.parts.last_mut() else { return None };
        chain.lines.pop();
        chain.lines.truncate(step_count + 1);
        (chain.lines.len() > 1).then_some(self)
    }

    pub(super) fn push_sentence(&mut self, sentence: Sentence) {
        self.parts.push(DerivationPart::Sentence(sentence));
    }

    pub(super) fn push_equation(&mut self, left: DeferredMath, right: DeferredMath) {
        self.parts.push(DerivationPart::Equation(left, right));
    }

    /// Appends `entries` as the column vector with the zero-based `index`.
    pub(super) fn push_vector(&mut self, index: usize, entries: Vec<Algebraic>) {
        self.parts.push(DerivationPart::Values(
            ValueName::Indexed("v", index),
            entries.into_iter().map(|entry| vec![entry]).collect(),
        ));
    }

    pub(super) fn push_heading(&mut self, heading: Sentence) {
        self.parts.push(DerivationPart::Heading(heading));
    }
}
