//! Polynomial arithmetic, with an optional modulus, size limits and cancellation checks.

use super::error::{FormulaError, Limits, MAX_NUMBER_BITS};
use super::monomial::{Monomial, Surd, Variable};
use super::value::{Polynomial, Term, multiply_rationals};
use crate::matrix::monitor::{ProgressMonitor, check_cancelled};
use crate::matrix::ring::big_residues::invert_modulo;
use crate::matrix::ring::field::raise_by_squaring;
use dashu_base::RemEuclid;
use dashu_int::UBig;
use dashu_ratio::RBig;
use std::cell::Cell;

/// The arithmetic context for polynomials, with an optional modulus. Each computation has its own,
/// since it charges its work to a budget.
pub struct Ring<'a> {
    modulus: Option<UBig>,
    monitor: &'a dyn ProgressMonitor,
    limits: Limits,
    work_spent: Cell<usize>,
    /// Whether the rewrite sin² = 1 − cos² is disabled, so that a sine is an ordinary variable.
    has_unreduced_sines: bool,
}

/// The minimum number of terms that a [`ProductSum`] gains before its like terms are combined.
const COMBINE_THRESHOLD: usize = 1 << 16;

/// A sum of products that is being accumulated.
struct ProductSum {
    terms: Vec<Term>,
    /// The term count above which like terms are next combined.
    next_combine_at: usize,
}

impl<'a> Ring<'a> {
    pub fn new(modulus: Option<UBig>, monitor: &'a dyn ProgressMonitor) -> Self {
        Self {
            modulus,
            monitor,
            limits: Limits::RESULT,
            work_spent: Cell::new(0),
            has_unreduced_sines: false,
        }
    }

    pub fn for_entry(monitor: &'a dyn ProgressMonitor) -> Self {
        Self { limits: Limits::ENTRY, ..Self::new(None, monitor) }
    }

    /// Returns a ring with the same modulus and an unused work budget.
    pub fn with_fresh_budget(&self) -> Self {
        Self::new(self.modulus.clone(), self.monitor)
    }

    /// Returns a fresh ring in which sines and cosines are independent variables. Polynomials in
    /// them have a greatest common divisor only there.
    pub fn with_unreduced_sines(&self) -> Self {
        Self { has_unreduced_sines: true, limits: self.limits, ..self.with_fresh_budget() }
    }

    pub const fn has_unreduced_sines(&self) -> bool {
        self.has_unreduced_sines
    }

    pub fn modulus(&self) -> Option<&UBig> {
        self.modulus.as_ref()
    }

    pub fn monitor(&self) -> &'a dyn ProgressMonitor {
        self.monitor
    }

    /// Maps `polynomial` into this ring: with a modulus M, its coefficients are reduced to 0…M − 1.
    pub fn reduce(&self, polynomial: Polynomial) -> Result<Polynomial, FormulaError> {
        let Some(modulus) = &self.modulus else { return Ok(polynomial) };
        let mut terms = polynomial.into_terms();
        for term in &mut terms {
            let is_function =
                |(variable, _): &(Variable, u32)| !matches!(variable, Variable::Symbol(_));
            if !term.monomial.surd.is_one() || term.monomial.powers().iter().any(is_function) {
                return Err(FormulaError::Unsupported(
                    "has a root, i or a function under a modulus",
                ));
            }
            let inverse = invert_modulo(term.coefficient.denominator().as_ibig(), modulus)
                .ok_or_else(|| FormulaError::NotInvertible(modulus.to_string()))?;
            let residue = (term.coefficient.numerator() * inverse).rem_euclid(modulus.as_ibig());
            term.coefficient = residue.into();
        }
        Ok(Polynomial::from_terms(terms))
    }

    pub fn negate(&self, polynomial: &Polynomial) -> Result<Polynomial, FormulaError> {
        self.reduce(polynomial.map_coefficients(&|term| -&term.coefficient))
    }

    pub fn add(&self, lhs: &Polynomial, rhs: &Polynomial) -> Result<Polynomial, FormulaError> {
        self.charge_work(0)?;
        self.combine_terms([lhs.terms(), rhs.terms()].concat())
    }

    pub fn subtract(&self, lhs: &Polynomial, rhs: &Polynomial) -> Result<Polynomial, FormulaError> {
        self.add(lhs, &self.negate(rhs)?)
    }

    pub fn multiply(&self, lhs: &Polynomial, rhs: &Polynomial) -> Result<Polynomial, FormulaError> {
        self.sum_of_products([(lhs, rhs)])
    }

    pub fn sum_of_products<'f>(
        &self,
        pairs: impl IntoIterator<Item = (&'f Polynomial, &'f Polynomial)>,
    ) -> Result<Polynomial, FormulaError> {
        let mut sum = ProductSum { terms: Vec::new(), next_combine_at: COMBINE_THRESHOLD };
        for (lhs, rhs) in pairs {
            self.add_product(&mut sum, lhs, rhs)?;
        }
        self.combine_terms(sum.terms)
    }

    fn add_product(
        &self,
        sum: &mut ProductSum,
        lhs: &Polynomial,
        rhs: &Polynomial,
    ) -> Result<(), FormulaError> {
        if lhs.degree() + rhs.degree() > self.limits.max_degree {
            return Err(FormulaError::DegreeLimit(self.limits.max_degree));
        }
        sum.terms.reserve((lhs.term_count() * rhs.term_count()).min(COMBINE_THRESHOLD));
        for left in lhs.terms() {
            for right in rhs.terms() {
                self.push_product(left, right, &mut sum.terms)?;
                // Combine like terms periodically, to bound memory use.
                if sum.terms.len() > sum.next_combine_at {
                    sum.terms = self.combine_terms(std::mem::take(&mut sum.terms))?.into_terms();
                    sum.next_combine_at = COMBINE_THRESHOLD + sum.terms.len() * 3 / 2;
                }
            }
        }
        Ok(())
    }

    pub fn check_power_degree(&self, degree: u32, exponent: &UBig) -> Result<(), FormulaError> {
        if exponent * degree > self.limits.max_degree.into() {
            return Err(FormulaError::DegreeLimit(self.limits.max_degree));
        }
        Ok(())
    }

    pub fn raise_to_power(
        &self,
        base: &Polynomial,
        exponent: &UBig,
    ) -> Result<Polynomial, FormulaError> {
        self.check_power_degree(base.degree(), exponent)?;
        let power = raise_by_squaring(&self.reduce(base.clone())?, exponent, &mut |lhs, rhs| {
            self.multiply(lhs, rhs)
        })?;
        Ok(power.unwrap_or_else(|| Polynomial::from_rational(1)))
    }

    /// Returns the reciprocal, or `None` if `polynomial` may be zero or is not invertible: zero,
    /// any polynomial with a symbol, or a residue that shares a factor with the modulus.
    pub fn try_invert(&self, polynomial: &Polynomial) -> Result<Option<Polynomial>, FormulaError> {
        if polynomial.degree() > 0 {
            return Ok(None);
        }
        self.divide_exact(&Polynomial::from_rational(1), polynomial)
    }

    pub fn push_product(
        &self,
        left: &Term,
        right: &Term,
        terms: &mut Vec<Term>,
    ) -> Result<(), FormulaError> {
        self.charge_work(estimate_product_cost(
            left.bit_length() + right.bit_length() + left.monomial.surd.bit_length(),
        )?)?;
        let (integer_factor, monomial) = left.monomial.multiply_by(&right.monomial);
        let mut coefficient = multiply_rationals(&left.coefficient, &right.coefficient);
        if !integer_factor.is_one() {
            coefficient *= RBig::from(integer_factor);
        }
        self.push_without_squared_sines(Term { monomial, coefficient }, terms)
    }

    fn push_without_squared_sines(
        &self,
        term: Term,
        terms: &mut Vec<Term>,
    ) -> Result<(), FormulaError> {
        let Some(angle) = term.monomial.find_squared_sine().filter(|_| !self.has_unreduced_sines)
        else {
            terms.push(term);
            return Ok(());
        };
        // Each squared sine doubles the number of terms.
        self.check_term_count(terms.len() / 32)?;
        let sine = Variable::Sin(angle);
        let monomial = term.monomial.with_exponent(sine, term.monomial.get_exponent(sine) - 2);
        let reduced_term = Term { monomial, ..term };
        let cosines = Monomial::new([(Variable::Cos(angle), 2)], Surd::ONE);
        self.push_product(
            &Term { monomial: cosines, coefficient: RBig::NEG_ONE },
            &reduced_term,
            terms,
        )?;
        self.push_without_squared_sines(reduced_term, terms)
    }

    pub fn combine_terms(&self, terms: Vec<Term>) -> Result<Polynomial, FormulaError> {
        let sum = self.reduce(Polynomial::from_terms(terms))?;
        self.check_term_count(sum.term_count())?;
        Ok(sum)
    }

    pub fn check_term_count(&self, term_count: usize) -> Result<(), FormulaError> {
        if term_count > self.limits.max_term_count {
            Err(FormulaError::TermLimit(self.limits.max_term_count))
        } else {
            Ok(())
        }
    }

    /// Fails early if `product_count` multiplications of terms with `bits` bits would exceed the
    /// budget.
    pub fn check_product_budget(
        &self,
        product_count: usize,
        bits: usize,
    ) -> Result<(), FormulaError> {
        let work = product_count.saturating_mul(estimate_product_cost(bits)?);
        if work > self.limits.max_work.saturating_sub(self.work_spent.get()) {
            Err(FormulaError::WorkLimit(self.limits.max_work))
        } else {
            Ok(())
        }
    }

    /// Charges `work` term multiplications to the budget, and checks for cancellation.
    pub fn charge_work(&self, work: usize) -> Result<(), FormulaError> {
        self.work_spent.set(self.work_spent.get().saturating_add(work));
        if self.work_spent.get() > self.limits.max_work {
            return Err(FormulaError::WorkLimit(self.limits.max_work));
        }
        Ok(check_cancelled(self.monitor)?)
    }
}

/// Returns the cost of multiplying two terms whose bit lengths sum to `bits`.
fn estimate_product_cost(bits: usize) -> Result<usize, FormulaError> {
    if bits > MAX_NUMBER_BITS {
        Err(FormulaError::DigitLimit)
    } else {
        Ok(1 + bits / 512 + (bits / 2048).pow(2) / 4)
    }
}
