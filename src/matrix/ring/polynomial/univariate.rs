//! A polynomial viewed as univariate, with the other variables in its coefficients.

use super::monomial::{Monomial, Surd, Variable};
use super::value::Term;
use super::{FormulaError, Polynomial, Ring};
use dashu_int::IBig;
use dashu_ratio::RBig;
use std::borrow::Cow;

impl Polynomial {
    /// Builds a polynomial in `variable` from `coefficients`, from the constant up.
    pub fn from_coefficients(
        variable: Variable,
        coefficients: impl IntoIterator<Item = impl Into<RBig>>,
    ) -> Self {
        let mut terms = Vec::new();
        for coefficient in coefficients {
            let monomial = Monomial::new([(variable, terms.len() as u32)], Surd::ONE);
            terms.push(Term { monomial, coefficient: coefficient.into() });
        }
        Self::from_terms(terms)
    }

    /// Returns the coefficients in `variable`, from the constant to the leading one.
    pub fn extract_coefficients(&self, variable: Variable) -> Vec<Self> {
        let mut terms: Vec<Vec<Term>> = Vec::new();
        for term in self.terms() {
            let exponent = term.monomial.get_exponent(variable) as usize;
            terms.resize(terms.len().max(exponent + 1), Vec::new());
            let monomial = term.monomial.with_exponent(variable, 0);
            terms[exponent].push(Term { monomial, coefficient: term.coefficient.clone() });
        }
        terms.into_iter().map(Self::from_terms).collect()
    }

    /// Returns the integer coefficients of the primitive part. There must be no surd and no other
    /// variable.
    pub fn to_integer_coefficients(&self, variable: Variable) -> Vec<IBig> {
        let to_integer = |coefficient: &Self| {
            coefficient.as_rational().expect("the coefficients are rational").numerator().clone()
        };
        self.to_primitive().extract_coefficients(variable).iter().map(to_integer).collect()
    }

    /// Computes the content: the rational divisor that leaves coprime integer coefficients, the
    /// first positive.
    pub fn compute_content(&self) -> RBig {
        let common_factor = Self::find_common_factor([self]);
        match self.terms().iter().zip(common_factor.terms()).next() {
            Some((first, common_factor)) => first.coefficient.signum() * &common_factor.coefficient,
            None => RBig::ONE,
        }
    }

    pub fn to_primitive(&self) -> Self {
        self.as_primitive().into_owned()
    }

    /// Like [`Self::to_primitive`], without a copy if the content is 1.
    pub fn as_primitive(&self) -> Cow<'_, Self> {
        let content = self.compute_content();
        if content.is_one() {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.scale_by(&(RBig::ONE / content)))
        }
    }

    /// Differentiates with respect to `variable`, treating sines and cosines as independent
    /// variables.
    pub fn differentiate(&self, variable: Variable) -> Self {
        let differentiate_term = |term: &Term| {
            let exponent = term.monomial.get_exponent(variable);
            let monomial = term.monomial.with_exponent(variable, exponent.checked_sub(1)?);
            Some(Term { monomial, coefficient: &term.coefficient * RBig::from(exponent) })
        };
        Self::from_terms(self.terms().iter().filter_map(differentiate_term).collect())
    }

    /// Computes the product with all conjugates, which has no surd.
    pub fn compute_norm(&self, ring: &Ring) -> Result<Self, FormulaError> {
        if self.has_surds()
            && let Some(conjugate) = self.find_conjugate()
        {
            return ring.multiply(self, &conjugate)?.compute_norm(ring);
        }
        Ok(self.clone())
    }

    /// Divides by the leading coefficient in `variable`, if that is a constant.
    pub fn to_monic(&self, variable: Variable, ring: &Ring) -> Result<Option<Self>, FormulaError> {
        let leading = self.extract_coefficients(variable).pop().unwrap_or_default();
        ring.try_invert(&leading)?.map(|reciprocal| ring.multiply(self, &reciprocal)).transpose()
    }
}
