//! Arithmetic on matrix entries: rationals, residues, polynomials and rational functions.

use super::value::Formula;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring, cancel_fraction};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// The arithmetic context for formulas, with an optional modulus. Each computation has its own,
/// since it charges its work to a budget.
pub struct Arithmetic<'a> {
    ring: Ring<'a>,
}

impl<'a> Arithmetic<'a> {
    pub fn new(modulus: Option<UBig>, monitor: &'a dyn ProgressMonitor) -> Self {
        Self { ring: Ring::new(modulus, monitor) }
    }

    /// Creates a context with the lower limits for a single entry.
    pub fn for_entry(monitor: &'a dyn ProgressMonitor) -> Self {
        Self { ring: Ring::for_entry(monitor) }
    }

    /// Returns a copy with an unused work budget.
    pub fn with_fresh_budget(&self) -> Self {
        Self { ring: self.ring.with_fresh_budget() }
    }

    /// Returns a copy that does not rewrite sin². Its results are only for formatting.
    pub fn with_unreduced_sines(&self) -> Self {
        Self { ring: self.ring.with_unreduced_sines() }
    }

    /// Returns the polynomial ring of the numerators and denominators.
    pub const fn ring(&self) -> &Ring<'a> {
        &self.ring
    }

    pub fn modulus(&self) -> Option<&UBig> {
        self.ring.modulus()
    }

    pub fn monitor(&self) -> &'a dyn ProgressMonitor {
        self.ring.monitor()
    }

    /// Reduces the coefficients of `formula` to 0…M − 1, if there is a modulus M.
    pub fn reduce(&self, formula: Formula) -> Result<Formula, FormulaError> {
        if formula.denominator.is_some() && self.modulus().is_some() {
            return Err(FormulaError::Unsupported("divides by a symbol under a modulus"));
        }
        Ok(Formula {
            numerator: self.ring.reduce(formula.numerator)?,
            denominator: formula.denominator,
        })
    }

    pub fn negate(&self, formula: &Formula) -> Result<Formula, FormulaError> {
        Ok(Formula {
            numerator: self.ring.negate(&formula.numerator)?,
            denominator: formula.denominator.clone(),
        })
    }

    /// Returns the complex conjugate, treating every symbol as real.
    pub fn conjugate(&self, formula: &Formula) -> Result<Formula, FormulaError> {
        let numerator = formula.numerator.to_complex_conjugate();
        match &formula.denominator {
            Some(denominator) => {
                self.normalize_fraction(numerator, denominator.to_complex_conjugate())
            }
            None => Ok(Formula::from_polynomial(numerator)),
        }
    }

    pub fn add(&self, lhs: &Formula, rhs: &Formula) -> Result<Formula, FormulaError> {
        let ring = &self.ring;
        match (&lhs.denominator, &rhs.denominator) {
            (None, None) => ring.add(&lhs.numerator, &rhs.numerator).map(Formula::from_polynomial),
            (Some(lhs_denominator), Some(rhs_denominator))
                if lhs_denominator == rhs_denominator =>
            {
                self.build_fraction(ring.add(&lhs.numerator, &rhs.numerator)?, lhs_denominator)
            }
            _ => {
                let [lhs_denominator, rhs_denominator] =
                    [lhs, rhs].map(|formula| formula.denominator().numerator);
                let [lhs_cofactor, rhs_cofactor] =
                    self.cancel_common_factors(&lhs_denominator, &rhs_denominator)?;
                let numerator = ring.sum_of_products([
                    (&lhs.numerator, &rhs_cofactor),
                    (&rhs.numerator, &lhs_cofactor),
                ])?;
                self.build_fraction(numerator, &ring.multiply(&lhs_denominator, &rhs_cofactor)?)
            }
        }
    }

    pub fn sum(&self, formulas: Vec<Formula>) -> Result<Formula, FormulaError> {
        let (fractions, polynomials): (Vec<_>, Vec<_>) =
            formulas.into_iter().partition(Formula::has_denominator);
        let mut terms = Vec::new();
        for polynomial in polynomials {
            terms.append(&mut polynomial.numerator.into_terms());
        }
        let sum = Formula::from_polynomial(self.ring.combine_terms(terms)?);
        fractions.iter().try_fold(sum, |sum, fraction| self.add(&sum, fraction))
    }

    pub fn subtract(&self, lhs: &Formula, rhs: &Formula) -> Result<Formula, FormulaError> {
        self.add(lhs, &self.negate(rhs)?)
    }

    pub fn multiply(&self, lhs: &Formula, rhs: &Formula) -> Result<Formula, FormulaError> {
        let numerator = self.ring.multiply(&lhs.numerator, &rhs.numerator)?;
        self.divide_by_factors(numerator, lhs.denominator.iter().chain(&rhs.denominator))
    }

    pub fn sum_of_products<'f>(
        &self,
        pairs: impl IntoIterator<Item = (&'f Formula, &'f Formula)>,
    ) -> Result<Formula, FormulaError> {
        let mut pairs = pairs.into_iter();
        self.sum_products_from(&mut || pairs.next())
    }

    /// The body of [`Self::sum_of_products`], which all iterator types share.
    fn sum_products_from<'f>(
        &self,
        get_next_pair: &mut dyn FnMut() -> Option<(&'f Formula, &'f Formula)>,
    ) -> Result<Formula, FormulaError> {
        let mut fractions = Vec::new();
        let mut polynomials = Vec::new();
        while let Some((lhs, rhs)) = get_next_pair() {
            if lhs.has_denominator() || rhs.has_denominator() {
                fractions.push((lhs, rhs));
            } else {
                polynomials.push((&lhs.numerator, &rhs.numerator));
            }
        }
        let mut sum = Formula::from_polynomial(self.ring.sum_of_products(polynomials)?);
        for (lhs, rhs) in fractions {
            sum = self.add(&sum, &self.multiply(lhs, rhs)?)?;
        }
        Ok(sum)
    }

    pub fn raise_to_power(&self, base: &Formula, exponent: &UBig) -> Result<Formula, FormulaError> {
        let numerator = self.ring.raise_to_power(&base.numerator, exponent)?;
        match &base.denominator {
            Some(denominator) => {
                self.build_fraction(numerator, &self.ring.raise_to_power(denominator, exponent)?)
            }
            None => Ok(Formula::from_polynomial(numerator)),
        }
    }

    /// Divides by any `divisor` that is not identically zero. The result holds only where `divisor`
    /// is nonzero.
    pub fn divide(&self, dividend: &Formula, divisor: &Formula) -> Result<Formula, FormulaError> {
        let numerator = match &divisor.denominator {
            Some(denominator) => self.ring.multiply(&dividend.numerator, denominator)?,
            None => dividend.numerator.clone(),
        };
        self.divide_by_factors(numerator, dividend.denominator.iter().chain([&divisor.numerator]))
    }

    /// Returns the quotient if it introduces no new denominator, and so holds for all values of the
    /// symbols.
    pub fn divide_exact(
        &self,
        dividend: &Formula,
        divisor: &Formula,
    ) -> Result<Option<Formula>, FormulaError> {
        let Some(quotient) = self.ring.divide_exact(&dividend.numerator, &divisor.numerator)?
        else {
            return Ok(None);
        };
        let quotient = self.divide_by_factors(quotient, &dividend.denominator)?;
        if divisor.has_denominator() {
            self.multiply(&quotient, &divisor.denominator()).map(Some)
        } else {
            Ok(Some(quotient))
        }
    }

    /// Returns the reciprocal, or `None` if `formula` may be zero or is not invertible: zero, any
    /// formula with a symbol, or a residue that shares a factor with the modulus.
    pub fn try_invert(&self, formula: &Formula) -> Result<Option<Formula>, FormulaError> {
        if formula.degree() > 0 {
            return Ok(None);
        }
        Ok(self.ring.try_invert(&formula.numerator)?.map(Formula::from_polynomial))
    }

    pub(crate) fn build_fraction(
        &self,
        numerator: Polynomial,
        denominator: &Polynomial,
    ) -> Result<Formula, FormulaError> {
        self.divide_by_factors(numerator, [denominator])
    }

    /// Divides `numerator` by the product of `factors`. Cancelling against each factor in turn is
    /// much faster than against their product.
    pub(crate) fn divide_by_factors<'p>(
        &self,
        numerator: Polynomial,
        factors: impl IntoIterator<Item = &'p Polynomial>,
    ) -> Result<Formula, FormulaError> {
        let mut factors = factors.into_iter();
        self.divide_by_factors_from(numerator, &mut || factors.next())
    }

    /// The body of [`Self::divide_by_factors`], which all iterator types share.
    fn divide_by_factors_from<'p>(
        &self,
        mut numerator: Polynomial,
        get_next_factor: &mut dyn FnMut() -> Option<&'p Polynomial>,
    ) -> Result<Formula, FormulaError> {
        let mut denominator: Option<Polynomial> = None;
        while let Some(factor) = get_next_factor() {
            if factor.is_zero() {
                return Err(FormulaError::ZeroDenominator);
            }
            let reduced_factor;
            [numerator, reduced_factor] = self.cancel_common_factors(&numerator, factor)?;
            denominator = Some(match denominator {
                Some(denominator) => self.ring.multiply(&denominator, &reduced_factor)?,
                None => reduced_factor,
            });
        }
        match denominator {
            Some(denominator) => self.normalize_fraction(numerator, denominator),
            None => Ok(Formula::from_polynomial(numerator)),
        }
    }

    /// Removes the common factors of `lhs` and `rhs`. Under a modulus nothing is cancelled.
    pub(crate) fn cancel_common_factors(
        &self,
        lhs: &Polynomial,
        rhs: &Polynomial,
    ) -> Result<[Polynomial; 2], FormulaError> {
        if self.modulus().is_some() || lhs.degree() == 0 || rhs.degree() == 0 {
            return Ok([lhs.clone(), rhs.clone()]);
        }
        self.ring.charge_work(lhs.term_count() + rhs.term_count())?;
        cancel_fraction(lhs, rhs, &self.ring.with_fresh_budget())
    }

    /// Builds the canonical form: integer coefficients in numerator and denominator, or no
    /// denominator.
    fn normalize_fraction(
        &self,
        numerator: Polynomial,
        denominator: Polynomial,
    ) -> Result<Formula, FormulaError> {
        if denominator.degree() == 0 {
            let not_invertible_error =
                || FormulaError::NotInvertible(self.modulus().map_or_default(ToString::to_string));
            return self
                .ring
                .divide_exact(&numerator, &denominator)?
                .map(Formula::from_polynomial)
                .ok_or_else(not_invertible_error);
        } else if numerator.is_zero() {
            return Ok(Formula::ZERO);
        } else if self.modulus().is_some() {
            return Ok(Formula { numerator, denominator: Some(denominator) });
        }
        let denominator_content = denominator.compute_content();
        let (_, denominator_scale) =
            (numerator.compute_content() / &denominator_content).into_parts();
        let scale = RBig::from(denominator_scale) / denominator_content;
        Ok(Formula {
            numerator: numerator.into_scaled(&scale),
            denominator: Some(denominator.into_scaled(&scale)),
        })
    }
}
