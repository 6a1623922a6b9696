//! Exact division of polynomials.
//!
//! The divisor is first cleared of surds and sines, by multiplying both operands by its conjugates.
//! The result is an ordinary polynomial, to which long division applies.

use super::monomial::{Monomial, Variable};
use super::value::Term;
use super::{FormulaError, Polynomial, Ring};
use crate::matrix::ring::big_residues::invert_modulo;
use dashu_base::Gcd;
use dashu_int::UBig;
use dashu_ratio::RBig;
use std::collections::BTreeMap;

impl Ring<'_> {
    /// Returns `dividend / divisor` if the division is found to be exact. With a modulus, only an
    /// invertible constant divides.
    pub fn divide_exact(
        &self,
        dividend: &Polynomial,
        divisor: &Polynomial,
    ) -> Result<Option<Polynomial>, FormulaError> {
        if divisor.is_zero() {
            return Ok(None);
        }
        if let Some(modulus) = self.modulus() {
            let number = divisor.as_rational();
            let inverse = number.and_then(|number| invert_modulo(number.numerator(), modulus));
            return inverse
                .map(|inverse| self.multiply(dividend, &Polynomial::from_rational(inverse)))
                .transpose();
        }
        if let Some(number) = divisor.as_rational() {
            return self
                .multiply(dividend, &Polynomial::from_rational(RBig::ONE / number))
                .map(Some);
        }
        let is_usable = |_: &Polynomial| divisor.has_surds() || !self.has_unreduced_sines();
        match divisor.find_conjugate().filter(is_usable) {
            Some(conjugate) => self.divide_exact(
                &self.multiply(dividend, &conjugate)?,
                &self.multiply(divisor, &conjugate)?,
            ),
            None => self.divide_long(dividend, divisor),
        }
    }

    fn divide_long(
        &self,
        dividend: &Polynomial,
        divisor: &Polynomial,
    ) -> Result<Option<Polynomial>, FormulaError> {
        let (leading, lower_terms) =
            divisor.terms().split_first().expect("the divisor is not zero");
        let entry = |term: &Term| (term.monomial.clone(), term.coefficient.clone());
        let mut remainder: BTreeMap<Monomial, RBig> = dividend.terms().iter().map(entry).collect();
        self.charge_work(remainder.len())?;
        let mut quotient = Vec::new();
        let mut products = Vec::new();
        while let Some((monomial, coefficient)) = remainder.pop_first() {
            if coefficient.is_zero() {
                continue;
            }
            let Some(monomial) = monomial.divide_by(&leading.monomial) else { return Ok(None) };
            let term = Term { monomial, coefficient: coefficient / &leading.coefficient };
            for lower_term in lower_terms {
                self.push_product(&term, lower_term, &mut products)?;
            }
            for product in products.drain(..) {
                *remainder.entry(product.monomial).or_default() -= product.coefficient;
            }
            quotient.push(term);
            self.check_term_count(quotient.len().max(remainder.len()))?;
        }
        Ok(Some(Polynomial::from_terms(quotient)))
    }
}

impl Polynomial {
    /// Returns the conjugate with respect to i, or to one root or sine, so that its product with
    /// `self` lacks that element. Returns `None` if there is no such element.
    pub fn find_conjugate(&self) -> Option<Self> {
        let negate_terms = |is_negated: &dyn Fn(&Monomial) -> bool| {
            self.map_coefficients(&|term| {
                if is_negated(&term.monomial) {
                    -&term.coefficient
                } else {
                    term.coefficient.clone()
                }
            })
        };
        if self.terms().iter().any(|term| term.monomial.surd.is_imaginary) {
            return Some(self.to_complex_conjugate());
        }
        if let Some(part) = self.find_coprime_radicand_factor() {
            return Some(negate_terms(&|monomial| (&monomial.surd.radicand % &part).is_zero()));
        }
        let sine = self
            .collect_variables()
            .last()
            .copied()
            .filter(|last| matches!(last, Variable::Sin(_)))?;
        Some(negate_terms(&|monomial| monomial.get_exponent(sine) == 1))
    }

    /// Finds a number above 1 that divides one radicand, and either divides or is coprime to each
    /// of the others. It acts as a prime factor would, and needs no factoring.
    fn find_coprime_radicand_factor(&self) -> Option<UBig> {
        let radicands = self.terms().iter().map(|term| &term.monomial.surd.radicand);
        let mut radicands = radicands.filter(|radicand| !radicand.is_one());
        let first = radicands.next()?.clone();
        Some(radicands.fold(first, |part, radicand| {
            let common_factor = (&part).gcd(radicand);
            if common_factor.is_one() { part } else { common_factor }
        }))
    }
}
