//! The polynomial type, and the operations that need no [`Ring`](super::Ring).

use super::Symbol;
use super::argument::Argument;
use super::monomial::{Monomial, Surd, Variable};
use crate::collections::SortedSet;
use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// One term of a polynomial: a rational times a monomial.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    pub monomial: Monomial,
    pub coefficient: RBig,
}

impl Term {
    pub fn bit_length(&self) -> usize {
        self.coefficient.numerator().bit_len() + self.coefficient.denominator().bit_len()
    }
}

/// A sum of terms in symbols, square roots, `i`, sines, cosines and exponentials.
///
/// It is stored expanded, with i² = −1, square-free radicands and sin² = 1 − cos², so equal values
/// compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial {
    /// Sorted, with distinct monomials and nonzero coefficients.
    terms: Vec<Term>,
}

impl Polynomial {
    pub const ZERO: Self = Self { terms: Vec::new() };
    /// The term count above which work is parallelised.
    pub const PARALLEL_TERM_THRESHOLD: usize = 4096;

    /// Returns whether the polynomial is identically zero.
    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn from_rational(value: impl Into<RBig>) -> Self {
        Self::from_term(value.into(), Monomial::new([], Surd::ONE))
    }

    pub fn from_term(coefficient: RBig, monomial: Monomial) -> Self {
        if coefficient.is_zero() {
            return Self::ZERO;
        }
        Self { terms: vec![Term { monomial, coefficient }] }
    }

    pub fn from_variable(variable: Variable) -> Self {
        Self::from_term(RBig::ONE, Monomial::new([(variable, 1)], Surd::ONE))
    }

    /// Sums `terms`, which may be in any order but must not contain a squared sine.
    pub fn from_terms(mut terms: Vec<Term>) -> Self {
        // The stable sort is fast on presorted runs, which products consist of.
        terms.sort_by(|lhs, rhs| lhs.monomial.cmp(&rhs.monomial));
        terms.dedup_by(|next, previous| {
            let is_like_term = next.monomial == previous.monomial;
            if is_like_term {
                previous.coefficient += &next.coefficient;
            }
            is_like_term
        });
        terms.retain(|term| !term.coefficient.is_zero());
        Self { terms }
    }

    /// Wraps `terms` that are already sorted, combined and nonzero, as [`Self::from_terms`]
    /// produces them.
    pub fn from_sorted_terms(terms: Vec<Term>) -> Self {
        debug_assert!(terms.is_sorted_by(|lhs, rhs| lhs.monomial < rhs.monomial));
        Self { terms }
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn into_terms(self) -> Vec<Term> {
        self.terms
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// Returns the weighted term count, in which a large term counts as several.
    pub fn weighted_term_count(&self) -> usize {
        self.terms
            .iter()
            .map(|term| 1 + term.bit_length() / 2048 + term.monomial.powers().len() / 32)
            .sum()
    }

    /// Returns the total degree. A constant has degree 0.
    pub fn degree(&self) -> u32 {
        self.terms.first().map_or(0, |term| term.monomial.degree())
    }

    pub fn degree_in(&self, variable: Variable) -> u32 {
        self.terms.iter().map(|term| term.monomial.get_exponent(variable)).max().unwrap_or(0)
    }

    /// Returns the coefficient of the leading product of variables, including its surds.
    pub fn extract_leading_constant(&self) -> Self {
        let powers = self.terms.first().map_or(&[][..], |term| term.monomial.powers());
        let terms = self.terms.iter().take_while(|term| term.monomial.powers() == powers);
        Self::from_terms(terms.cloned().collect())
            .divide_by_powers(&Monomial::from_powers(powers, Surd::ONE))
    }

    /// Returns the greatest monomial that divides every term.
    pub fn find_common_monomial(&self) -> Monomial {
        let mut monomials = self.terms.iter().map(|term| &term.monomial);
        let first = monomials.next().map_or(&[][..], Monomial::powers);
        let first = Monomial::from_powers(first, Surd::ONE);
        monomials.fold(first, |common, next| {
            if common.is_one() { common } else { common.find_common_monomial(next) }
        })
    }

    /// Returns the complex conjugate, treating every symbol as real.
    pub fn to_complex_conjugate(&self) -> Self {
        self.map_coefficients(&|term| {
            if term.monomial.surd.is_imaginary {
                -&term.coefficient
            } else {
                term.coefficient.clone()
            }
        })
    }

    /// Returns the real and imaginary parts, treating every symbol as real.
    pub fn split_complex_parts(&self) -> [Self; 2] {
        [false, true].map(|is_imaginary| {
            let terms =
                self.terms.iter().filter(|term| term.monomial.surd.is_imaginary == is_imaginary);
            let mut terms: Vec<Term> = terms.cloned().collect();
            for term in &mut terms {
                term.monomial.surd.is_imaginary = false;
            }
            Self::from_terms(terms)
        })
    }

    pub fn from_imaginary(coefficient: RBig) -> Self {
        Self::from_term(coefficient, Monomial::new([], Surd { is_imaginary: true, ..Surd::ONE }))
    }

    pub fn from_complex(real: RBig, imaginary: RBig) -> Self {
        let parts = [Self::from_rational(real), Self::from_imaginary(imaginary)];
        let mut terms = Vec::new();
        for mut part in parts {
            terms.append(&mut part.terms);
        }
        Self::from_terms(terms)
    }

    pub fn as_rational(&self) -> Option<&RBig> {
        static ZERO: RBig = RBig::ZERO;
        match &self.terms[..] {
            [] => Some(&ZERO),
            [term] if term.monomial.is_one() => Some(&term.coefficient),
            _ => None,
        }
    }

    pub fn is_one(&self) -> bool {
        self.as_rational().is_some_and(RBig::is_one)
    }

    pub fn has_surds(&self) -> bool {
        self.terms.iter().any(|term| !term.monomial.surd.is_one())
    }

    pub fn collect_variables(&self) -> SortedSet<Variable> {
        let mut variables = Vec::new();
        for (variable, _) in self.terms.iter().flat_map(|term| term.monomial.powers()) {
            if let Err(index) = variables.binary_search(variable) {
                variables.insert(index, *variable);
            }
        }
        variables.into_iter().collect()
    }

    /// Iterates over the symbols of each term, with repeats.
    pub fn iter_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.terms
            .iter()
            .flat_map(|term| term.monomial.powers())
            .flat_map(|(variable, _)| variable.symbols())
    }

    pub fn scale_by(&self, factor: &RBig) -> Self {
        self.clone().into_scaled(factor)
    }

    pub fn into_scaled(mut self, factor: &RBig) -> Self {
        if factor.is_zero() {
            return Self::ZERO;
        }
        for term in self.terms.iter_mut().filter(|_| !factor.is_one()) {
            term.coefficient = multiply_rationals(&term.coefficient, factor);
        }
        self
    }

    /// Multiplies by `powers`, which must not produce a squared sine.
    pub fn multiply_by_powers(&self, powers: &Monomial) -> Self {
        let multiply_term =
            |term: &Term| Term { monomial: term.monomial.multiply_by(powers).1, ..term.clone() };
        Self::from_terms(self.terms.iter().map(multiply_term).collect())
    }

    /// Divides by `powers`, which must divide every term.
    pub fn divide_by_powers(&self, powers: &Monomial) -> Self {
        let divide_term =
            |term: &Term| Some(Term { monomial: term.monomial.divide_by(powers)?, ..term.clone() });
        Self::from_terms(self.terms.iter().filter_map(divide_term).collect())
    }

    pub fn map_coefficients(&self, coefficient: &dyn Fn(&Term) -> RBig) -> Self {
        let map_term =
            |term| Term { coefficient: coefficient(term), monomial: term.monomial.clone() };
        let terms = self.terms.iter().map(map_term).filter(|term| !term.coefficient.is_zero());
        Self { terms: terms.collect() }
    }

    /// Computes the greatest monomial, with a positive rational coefficient, that divides each of
    /// `polynomials` to an integer polynomial. Returns zero if all are zero.
    pub fn find_common_factor<'a>(polynomials: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut polynomials = polynomials.into_iter();
        Self::find_common_factor_dyn(&mut || polynomials.next())
    }

    /// The body of [`Self::find_common_factor`], which all iterator types share.
    fn find_common_factor_dyn<'a>(get_next: &mut dyn FnMut() -> Option<&'a Self>) -> Self {
        let mut terms = std::iter::from_fn(get_next).flat_map(Self::terms).peekable();
        let Some(first) = terms.peek() else { return Self::ZERO };
        let mut monomial = first.monomial.clone();
        let mut numerator = UBig::ZERO;
        let mut denominator = UBig::ONE;
        for term in terms {
            if !monomial.is_one() {
                monomial = monomial.find_common_monomial(&term.monomial);
            }
            if !numerator.is_one() {
                numerator = numerator.gcd(term.coefficient.numerator().unsigned_abs());
            }
            if !term.coefficient.is_int() {
                denominator *= term.coefficient.denominator()
                    / (&denominator).gcd(term.coefficient.denominator());
            }
        }
        Self::from_term(RBig::from_parts(numerator.into(), denominator), monomial)
    }
}

/// Multiplies two coefficients. For integers, this avoids the GCDs of a product of fractions.
pub fn multiply_rationals(lhs: &RBig, rhs: &RBig) -> RBig {
    if lhs.is_int() && rhs.is_int() {
        RBig::from(lhs.numerator() * rhs.numerator())
    } else {
        lhs * rhs
    }
}

impl Argument {
    pub fn to_polynomial(self) -> Polynomial {
        let symbols =
            self.symbols().map(|symbol| Monomial::new([(Variable::Symbol(symbol), 1)], Surd::ONE));
        let product = symbols
            .fold(Monomial::new([], Surd::ONE), |product, symbol| product.multiply_by(&symbol).1);
        Polynomial::from_term(self.coefficient(), product)
    }
}
