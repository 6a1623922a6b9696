//! Chains of equal expressions, each a sum of products.

use super::Grid;
use super::sentence::{DeferredMath, Sentence, start_sentence};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, OutputFormat};

/// The lines of a derivation, which all have the same value.
#[derive(Clone)]
pub struct EqualityChain {
    pub lines: Vec<ChainLine>,
}

/// One line of a derivation: a sum, with its justifications.
#[derive(Clone)]
pub struct ChainLine {
    /// How it follows from the previous line.
    pub reasons: Vec<Sentence>,
    pub terms: Vec<ChainTerm>,
}

/// A product that is added or subtracted.
#[derive(Clone, Debug, Default)]
pub struct ChainTerm {
    pub is_subtracted: bool,
    pub factors: Vec<Formula>,
    pub pending: Option<PendingFactor>,
}

/// A last factor that is not yet evaluated.
#[derive(Clone, Debug)]
pub enum PendingFactor {
    Determinant(Grid),
    /// A parenthesised sum.
    Sum(Vec<ChainTerm>),
}

impl ChainTerm {
    pub fn from_factors(is_subtracted: bool, factors: impl IntoIterator<Item = Formula>) -> Self {
        Self { is_subtracted, factors: factors.into_iter().collect(), pending: None }
    }

    pub fn from_determinant(grid: Grid) -> Self {
        Self { pending: Some(PendingFactor::Determinant(grid)), ..Self::default() }
    }

    pub fn pending_matrix(&self) -> Option<&Grid> {
        match &self.pending {
            Some(PendingFactor::Determinant(grid)) => Some(grid),
            _ => None,
        }
    }

    /// Returns the term with its pending factor replaced by `pending`.
    pub fn with_pending(&self, pending: PendingFactor) -> Self {
        Self {
            pending: Some(pending),
            ..Self::from_factors(self.is_subtracted, self.factors.clone())
        }
    }

    /// Returns the term with its pending factor replaced by the evaluated `factors`.
    pub fn with_evaluated(&self, factors: impl IntoIterator<Item = Formula>) -> Self {
        Self::from_factors(self.is_subtracted, self.factors.iter().cloned().chain(factors))
    }

    /// Multiplies the evaluated factors, ignoring the sign.
    pub fn multiply_factors(&self, arithmetic: &Arithmetic) -> Result<Formula, FormulaError> {
        let one = Formula::from_rational(1);
        self.factors.iter().try_fold(one, |product, factor| arithmetic.multiply(&product, factor))
    }

    /// Multiplies the evaluated factors, including the sign.
    pub fn compute_coefficient(&self, arithmetic: &Arithmetic) -> Result<Formula, FormulaError> {
        let product = self.multiply_factors(arithmetic)?;
        if self.is_subtracted { arithmetic.negate(&product) } else { Ok(product) }
    }
}

/// Sums `terms`, which must have no pending factors.
pub fn sum_terms(terms: &[ChainTerm], arithmetic: &Arithmetic) -> Result<Formula, FormulaError> {
    terms.iter().try_fold(Formula::ZERO, |sum, term| {
        arithmetic.add(&sum, &term.compute_coefficient(arithmetic)?)
    })
}

impl EqualityChain {
    pub fn new(grid: Grid) -> Self {
        Self {
            lines: vec![ChainLine {
                reasons: Vec::new(),
                terms: vec![ChainTerm::from_determinant(grid)],
            }],
        }
    }

    /// Appends a line. An empty `terms` is written as 0.
    pub fn push_line(
        &mut self,
        reasons: impl IntoIterator<Item = Sentence>,
        terms: Vec<ChainTerm>,
    ) {
        let terms = if terms.is_empty() {
            vec![ChainTerm::from_factors(false, [Formula::ZERO])]
        } else {
            terms
        };
        self.lines.push(ChainLine { reasons: reasons.into_iter().collect(), terms });
    }

    pub fn last_terms(&self) -> Vec<ChainTerm> {
        self.lines.last().map_or_default(|line| line.terms.clone())
    }

    /// Multiplies out and sums the last line, which must have no pending factors, and returns the
    /// value.
    pub fn evaluate_last_line(&mut self, arithmetic: &Arithmetic) -> Result<Formula, FormulaError> {
        // Reduce by the modulus once, at the end, where the reader can follow it.
        let exact_arithmetic = Arithmetic::new(None, arithmetic.monitor());
        let terms = self.last_terms();
        // Likewise, apply sin² + cos² = 1 only at the end.
        let unreduced_arithmetic = exact_arithmetic.with_unreduced_sines();
        if terms.len() > 1 && terms.iter().any(|term| term.factors.len() > 1) {
            let multiply_term = |term: &ChainTerm| {
                Ok(ChainTerm::from_factors(
                    term.is_subtracted,
                    [term.multiply_factors(&unreduced_arithmetic)?],
                ))
            };
            self.push_line(
                [],
                terms.iter().map(multiply_term).collect::<Result<_, FormulaError>>()?,
            );
        }
        let total = sum_terms(&terms, &exact_arithmetic)?;
        let has_functions = terms
            .iter()
            .flat_map(|term| &term.factors)
            .flat_map(Formula::variables)
            .any(|variable| variable.argument().is_some());
        let identity =
            (has_functions && sum_terms(&terms, &unreduced_arithmetic)? != total).then(|| {
                let format_square = |format: OutputFormat, name: &str| {
                    format!(
                        "{}{name}{}",
                        if format.is_latex() { "\\" } else { "" },
                        format.format_exponent(2)
                    )
                };
                start_sentence("Use ").with_math(DeferredMath::new(move |format| {
                    format!(
                        "{} + {} = 1",
                        format_square(format, "sin"),
                        format_square(format, "cos")
                    )
                }))
            });
        if !matches!(&terms[..], [ChainTerm { is_subtracted: false, factors, .. }] if factors.len() == 1)
        {
            self.push_line(identity, vec![ChainTerm::from_factors(false, [total.clone()])]);
        }
        let value = arithmetic.reduce(total.clone())?;
        if let Some(modulus) = arithmetic.modulus().filter(|_| value != total) {
            let reason = start_sentence(format_args!("Take the remainder modulo {modulus}"));
            self.push_line([reason], vec![ChainTerm::from_factors(false, [value.clone()])]);
        }
        Ok(value)
    }
}
