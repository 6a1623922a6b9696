//! Treating a formula as a polynomial in one symbol, and evaluating it.

use super::arithmetic::Arithmetic;
use super::value::{Formula, Rows};
use crate::collections::CollectResults;
use crate::matrix::ring::polynomial::{FormulaError, Symbol, Variable};
use crate::matrix::try_map_entries;

impl Arithmetic<'_> {
    /// Returns the coefficients of `formula` in `symbol`, from the constant to the leading one. The
    /// denominator must not contain `symbol`.
    pub fn extract_coefficients(
        &self,
        formula: &Formula,
        symbol: Symbol,
    ) -> Result<Vec<Formula>, FormulaError> {
        let numerators =
            formula.numerator.extract_coefficients(Variable::Symbol(symbol)).into_iter();
        numerators
            .map(|numerator| self.divide_by_factors(numerator, &formula.denominator))
            .collect_results()
    }

    /// Evaluates the polynomial with `coefficients` at `value`, by Horner's rule.
    pub fn evaluate_polynomial(
        &self,
        coefficients: &[Formula],
        value: &Formula,
    ) -> Result<Formula, FormulaError> {
        let step = |sum: Formula, coefficient| self.add(&self.multiply(&sum, value)?, coefficient);
        coefficients.iter().rev().try_fold(Formula::ZERO, step)
    }

    /// Substitutes `value` for `symbol`, which must not occur in a function argument.
    pub fn substitute_symbol(
        &self,
        rows: &[Vec<Formula>],
        symbol: Symbol,
        value: &Formula,
    ) -> Result<Rows, FormulaError> {
        let evaluate_part = |part: Formula| {
            self.evaluate_polynomial(&self.extract_coefficients(&part, symbol)?, value)
        };
        let entry = |entry: &Formula| {
            self.divide(&evaluate_part(entry.numerator())?, &evaluate_part(entry.denominator())?)
        };
        rows.iter().map(|row| row.iter().map(entry).collect_results()).collect_results()
    }

    /// Computes A − λI for the square `rows`, with `value` as λ.
    pub fn subtract_from_diagonal(
        &self,
        rows: &[Vec<Formula>],
        value: &Formula,
    ) -> Result<Rows, FormulaError> {
        let mut result = rows.to_vec();
        for (index, row) in result.iter_mut().enumerate() {
            row[index] = self.subtract(&row[index], value)?;
        }
        Ok(result)
    }

    /// Computes λI − A for the square `rows`, with `value` as λ.
    pub fn build_characteristic_matrix(
        &self,
        value: &Formula,
        rows: &[Vec<Formula>],
    ) -> Result<Rows, FormulaError> {
        try_map_entries(self.subtract_from_diagonal(rows, value)?, &mut |entry| self.negate(&entry))
    }
}
