//! Decimal approximations of polynomials.

use super::Polynomial;
use super::monomial::{Monomial, Surd};
use super::value::Term;
use crate::matrix::Exact;
use dashu_base::{Abs, SquareRoot};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// Sums the coefficients of `terms` times their square roots, each to `precision_bits` fractional
/// bits.
fn approximate_sum<'a>(terms: impl Iterator<Item = &'a Term>, precision_bits: usize) -> RBig {
    let value = |term: &Term| match &term.monomial.surd.radicand {
        radicand if radicand.is_one() => term.coefficient.clone(),
        radicand => {
            &term.coefficient
                * RBig::from_parts(
                    (radicand << (2 * precision_bits)).sqrt().into(),
                    UBig::ONE << precision_bits,
                )
        }
    };
    terms.map(value).fold(RBig::ZERO, |sum, value| sum + value)
}

/// Applies `round` to the sum of `terms`, which differ only in their square roots. The precision is
/// doubled until both bounds round equally. A sum with a square root is irrational, so it is never
/// a tie.
fn round_certified<T: PartialEq>(terms: &[Term], round: impl Fn(RBig) -> T) -> T {
    let irrational_terms = terms.iter().filter(|term| !term.monomial.surd.radicand.is_one());
    let coefficient_sum =
        irrational_terms.fold(RBig::ZERO, |sum, term| sum + term.coefficient.clone().abs());
    let mut precision_bits = 64;
    loop {
        let sum = approximate_sum(terms.iter(), precision_bits);
        let error = &coefficient_sum / RBig::from(UBig::ONE << precision_bits);
        let lower = round(&sum - &error);
        if error.is_zero() || lower == round(sum + error) {
            return lower;
        }
        precision_bits *= 2;
    }
}

/// Rounds `number` to `digits` significant digits, halves away from zero.
pub fn round_to_significant(number: RBig, digits: usize) -> RBig {
    RBig::from_str_decimal(&Exact(number).rounded(digits))
        .expect("a rounded value is a valid decimal")
}

impl Polynomial {
    /// Approximates the real and imaginary parts, with every variable set to 1.
    pub fn approximate_parts(&self, precision_bits: usize) -> [RBig; 2] {
        [false, true].map(|is_imaginary| {
            let terms =
                self.terms().iter().filter(|term| term.monomial.surd.is_imaginary == is_imaginary);
            approximate_sum(terms, precision_bits)
        })
    }

    /// Returns a key that sorts real numbers first, in ascending order.
    pub fn sort_key(&self) -> (u32, bool, RBig, RBig) {
        let [real, imaginary] = self.approximate_parts(64);
        (self.degree(), !imaginary.is_zero(), real, imaginary)
    }

    /// Computes the sign of a real constant: −1, 0 or 1.
    pub fn compute_sign(&self) -> RBig {
        round_certified(self.terms(), |sum| sum.signum())
    }

    /// Rounds each number, including square roots, to `digits` significant digits.
    pub fn to_rounded(&self, digits: usize) -> Self {
        let strip_radicand = |term: &Term| {
            let surd = Surd { is_imaginary: term.monomial.surd.is_imaginary, ..Surd::ONE };
            Monomial::new(term.monomial.powers().iter().copied(), surd)
        };
        let combine_run = |like_terms: &[Term]| Term {
            monomial: strip_radicand(&like_terms[0]),
            coefficient: round_certified(like_terms, |sum| round_to_significant(sum, digits)),
        };
        let runs = self.terms().chunk_by(|lhs, rhs| strip_radicand(lhs) == strip_radicand(rhs));
        Self::from_terms(runs.map(combine_run).collect())
    }
}
