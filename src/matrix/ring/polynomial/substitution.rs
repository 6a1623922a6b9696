//! Substituting values for variables.

use super::error::FormulaError;
use super::monomial::{Monomial, Variable};
use super::ring::Ring;
use super::value::Polynomial;

impl Ring<'_> {
    /// Substitutes `value` for `variable` in `polynomial`, by Horner's rule.
    pub fn substitute_variable(
        &self,
        polynomial: &Polynomial,
        variable: Variable,
        value: &Polynomial,
    ) -> Result<Polynomial, FormulaError> {
        let mut coefficients = polynomial.extract_coefficients(variable);
        let mut sum = coefficients.pop().unwrap_or_default();
        while let Some(coefficient) = coefficients.pop() {
            sum = self.add(&self.multiply(&sum, value)?, &coefficient)?;
        }
        Ok(sum)
    }

    /// Like [`Self::substitute_variable`], for all variables at once. Those without a value are
    /// unchanged.
    pub fn substitute_all<'v>(
        &self,
        polynomial: &Polynomial,
        get_value: &dyn Fn(Variable) -> Option<&'v Polynomial>,
    ) -> Result<Polynomial, FormulaError> {
        let mut terms = Vec::new();
        for term in polynomial.terms() {
            let powers = term.monomial.powers();
            let retained_powers =
                powers.iter().filter(|(variable, _)| get_value(*variable).is_none());
            let retained_powers =
                Monomial::new(retained_powers.copied(), term.monomial.surd.clone());
            let mut product = Polynomial::from_term(term.coefficient.clone(), retained_powers);
            for &(variable, exponent) in powers {
                if let Some(value) = get_value(variable) {
                    product =
                        self.multiply(&product, &self.raise_to_power(value, &exponent.into())?)?;
                }
            }
            terms.extend(product.into_terms());
            self.check_term_count(terms.len() / 8)?;
        }
        self.combine_terms(terms)
    }
}
