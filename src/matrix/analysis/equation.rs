//! An equation whose left side is a determinant.

use super::context::SymbolContext;
use super::factors::{Analysis, AnalysisSubject, is_too_large_to_describe};
use crate::matrix::MatrixError;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::formula::Formula;
use crate::matrix::ring::polynomial::{OutputFormat, Precision, Root, Symbol};

/// An equation that has been solved or checked.
pub struct Equation {
    right: Formula,
    /// The left side minus the right side.
    difference: Formula,
    /// The only symbol, if there is exactly one.
    unknown: Option<Symbol>,
    analysis: Analysis,
}

impl Equation {
    /// Solves or checks `left = right`. `left` is derived from the matrix of `context`, and shares its modulus.
    pub fn new(
        left: &Formula,
        right: &Formula,
        context: &SymbolContext,
        precision: Precision,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, MatrixError> {
        let arithmetic = context.create_arithmetic(monitor);
        let right = arithmetic.reduce(right.clone())?;
        let difference = arithmetic.subtract(left, &right)?;
        let mut symbols = difference.collect_symbols();
        if symbols.is_empty() {
            symbols = context.symbols.iter().copied().chain(right.collect_symbols()).collect();
        }
        let unknown =
            symbols.first().copied().filter(|symbol| symbols.len() == 1 && !symbol.is_pi());
        let analysis = Analysis::new(
            &difference,
            AnalysisSubject::Determinant(unknown),
            context,
            precision,
            monitor,
        )?;
        Ok(Self { right, difference, unknown, analysis })
    }

    /// Returns whether the equation is true, or `None` if that depends on its symbols.
    pub fn truth_value(&self) -> Option<bool> {
        (self.difference.is_zero() || !self.difference.can_be_zero())
            .then(|| self.difference.is_zero())
    }

    /// Returns the solutions, if there is one unknown and all its solutions were found.
    pub fn solutions(&self) -> Option<&[Root]> {
        self.analysis.roots()
    }

    /// Describes the result in a clause such as `the equation holds for x = -3 or x = 3`.
    pub fn describe_result(&self, format: OutputFormat) -> String {
        match (self.unknown, self.truth_value()) {
            _ if is_too_large_to_describe(&self.difference) => {
                "the equation is long, so only --json gives its solutions".into()
            }
            (None, Some(true)) => "the equation is true".into(),
            (None, Some(false)) => {
                format!(
                    "the equation is false: its right side is {}",
                    self.right.format_with(format)
                )
            }
            _ => match self.analysis.describe_zeros(format) {
                Some(values) => format!("the equation holds {values}"),
                None => "the equation has no solution".into(),
            },
        }
    }
}
