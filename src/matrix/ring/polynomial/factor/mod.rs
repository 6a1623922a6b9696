//! Factoring: the common factor, every linear factor, and in one variable the quadratic ones too.
//!
//! The searches only propose candidates. Each is verified by exact division, so the product is
//! always correct.

mod hensel;
mod planes;
mod residues;
mod square_free;

pub use residues::find_residue_roots;

use crate::collections;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::monomial::{Monomial, Surd, Variable};
use super::root::solve_low_degree;
use super::{FormulaError, OutputFormat, Polynomial, Ring};

/// Beyond this term count or `MAX_SEARCH_DEGREE`, only the common monomial is factored out.
const MAX_SEARCH_TERM_COUNT: usize = 6000;
const MAX_SEARCH_DEGREE: u32 = 1000;

/// A polynomial as a product of factors.
#[derive(Clone, Debug)]
pub struct Factorization {
    constant: Polynomial,
    /// The factors, each with its exponent.
    pub factors: Vec<(Polynomial, u32)>,
    /// Whether the search completed. If so, and in one variable, the factors are square-free and
    /// pairwise coprime.
    pub is_complete: bool,
}

impl Factorization {
    pub fn new(polynomial: &Polynomial, ring: &Ring) -> Result<Self, FormulaError> {
        if polynomial.degree() == 0 {
            return Ok(Self {
                constant: polynomial.clone(),
                factors: Vec::new(),
                is_complete: true,
            });
        }
        let mut search = FactorSearch { cofactor: polynomial.clone(), factors: Vec::new(), ring };
        let is_complete = match search.search_factors() {
            Ok(is_complete) => is_complete,
            Err(FormulaError::Cancelled) => return Err(FormulaError::Cancelled),
            // The factors found before the limit was exceeded remain valid.
            Err(_) => false,
        };
        let FactorSearch { mut cofactor, mut factors, .. } = search;
        if cofactor.degree() > 0 {
            let content =
                if ring.modulus().is_some() { RBig::ONE } else { cofactor.compute_content() };
            factors.push((cofactor.scale_by(&(RBig::ONE / &content)), 1));
            cofactor = Polynomial::from_rational(content);
        }
        collections::sort_by_key(&mut factors, |(factor, _)| {
            let leading_terms = factor.terms().iter().take(9).cloned();
            (factor.term_count() > 1, factor.degree(), leading_terms.collect::<Vec<_>>())
        });
        let mut factorization = Self { constant: cofactor, factors, is_complete };
        factorization.distribute_fraction();
        factorization.reverse_differences();
        Ok(factorization)
    }

    /// Makes the factors monic if that leaves an integer constant: (λ − 0.8)(λ − 1.1) instead of
    /// (5λ − 4)(10λ − 11)/50.
    fn distribute_fraction(&mut self) {
        let leading = |factor: &Polynomial| factor.terms()[0].coefficient.clone();
        let powers =
            self.factors.iter().map(|(factor, exponent)| leading(factor).pow(*exponent as isize));
        let constant =
            powers.fold(self.constant.clone(), |constant, power| constant.scale_by(&power));
        let is_integral = |constant: &Polynomial| constant.compute_content().is_int();
        if !is_integral(&self.constant) && is_integral(&constant) {
            self.constant = constant;
            for (factor, _) in &mut self.factors {
                *factor = factor.scale_by(&(RBig::ONE / leading(factor)));
            }
        }
    }

    /// Reverses differences if that removes the leading minus: (b − a)(c − a)(c − b) instead of −(a
    /// − b)(a − c)(b − c).
    fn reverse_differences(&mut self) {
        let is_difference = |factor: &Polynomial| {
            matches!(factor.terms(), [first, second] if factor.degree() == 1
                && second.monomial.degree() == 1 && first.coefficient == -&second.coefficient)
        };
        let is_reversible =
            |(factor, exponent): &(Polynomial, u32)| exponent % 2 == 1 && is_difference(factor);
        let reversible_count = self.factors.iter().filter(|factor| is_reversible(factor)).count();
        if self.constant.starts_with_minus() != (reversible_count % 2 == 1) {
            return;
        }
        for factor in self.factors.iter_mut().filter(|factor| is_reversible(factor)) {
            factor.0 = factor.0.scale_by(&RBig::NEG_ONE);
            self.constant = self.constant.scale_by(&RBig::NEG_ONE);
        }
    }

    /// Returns whether the factorisation is more informative than the expanded form.
    pub fn is_product(&self) -> bool {
        let is_unit = self.constant.is_one() || self.constant == Polynomial::from_rational(-1);
        let has_sum = self.factors.iter().any(|(factor, _)| factor.term_count() > 1);
        let is_squared_sine = |(factor, exponent): &(Polynomial, u32)| {
            *exponent > 1 && matches!(factor.collect_variables().first(), Some(Variable::Sin(_)))
        };
        self.factors.iter().any(is_squared_sine)
            || has_sum && !(is_unit && matches!(self.factors[..], [(_, 1)]))
    }

    /// Rounds each number to `digits` significant digits.
    pub fn to_rounded(&self, digits: usize) -> Self {
        let factor =
            |(factor, exponent): &(Polynomial, u32)| (factor.to_rounded(digits), *exponent);
        Self {
            constant: self.constant.to_rounded(digits),
            factors: self.factors.iter().map(factor).collect(),
            is_complete: self.is_complete,
        }
    }

    pub fn format_with(&self, format: OutputFormat) -> String {
        let (monomials, sums): (Vec<_>, Vec<_>) =
            self.factors.iter().partition(|(factor, _)| factor.term_count() == 1);
        let power = |(factor, exponent): &&(Polynomial, u32)| {
            Some((*factor.collect_variables().first()?, *exponent))
        };
        let powers = Monomial::new(monomials.iter().filter_map(power), Surd::ONE);
        let prefix = self.constant.multiply_by_powers(&powers);
        let mut parts: Vec<String> = Vec::new();
        let mut sign = "";
        if prefix == Polynomial::from_rational(-1) {
            sign = format.minus_sign();
        } else if !prefix.is_one() {
            let text = prefix.format_with(format).replacen('-', format.minus_sign(), 1);
            let is_integral = matches!(prefix.terms(), [term] if term.coefficient.is_int());
            parts.push(if is_integral { text } else { format.parenthesize(&text) });
        }
        for (factor, exponent) in sums {
            parts.push(factor.format_as_factor(format) + &format.format_exponent(*exponent));
        }
        format!("{sign}{}", parts.join(format.times_sign()))
    }
}

/// The state of a factor search. Invariant: the polynomial equals `cofactor` times `factors`.
struct FactorSearch<'a> {
    cofactor: Polynomial,
    factors: Vec<(Polynomial, u32)>,
    ring: &'a Ring<'a>,
}

impl FactorSearch<'_> {
    /// Runs the search, and returns whether the polynomial was small enough for it to complete.
    fn search_factors(&mut self) -> Result<bool, FormulaError> {
        if self.cofactor.term_count() > MAX_SEARCH_TERM_COUNT
            || self.cofactor.degree() > MAX_SEARCH_DEGREE
        {
            self.extract_monomial();
            return Ok(false);
        }
        // The square of a sine is stored as 1 − cos².
        for variable in self.list_variables() {
            if let Variable::Cos(angle) = variable {
                self.extract_factor(Polynomial::from_variable(Variable::Sin(angle)))?;
            }
        }
        self.extract_monomial();
        if self.ring.modulus().is_some() {
            return self.extract_residue_roots();
        }
        if self.cofactor.collect_variables().len() > 1 {
            for plane in planes::find_linear_factors(&self.cofactor, self.ring)? {
                self.extract_factor(plane)?;
            }
        }
        if let [variable @ (Variable::Symbol(_) | Variable::Exp(_) | Variable::Cos(_))] =
            self.list_variables()[..]
        {
            for part in square_free::decompose_square_free(&self.cofactor, variable, self.ring)? {
                self.extract_square_free_part(part, variable)?;
            }
        }
        Ok(true)
    }

    fn list_variables(&self) -> Vec<Variable> {
        self.cofactor.collect_variables().into_vec()
    }

    fn extract_monomial(&mut self) {
        let powers = &self.cofactor.find_common_monomial();
        let factor = |&(variable, exponent)| (Polynomial::from_variable(variable), exponent);
        self.factors.extend(powers.powers().iter().map(factor));
        if !powers.is_one() {
            self.cofactor = self.cofactor.divide_by_powers(powers);
        }
    }

    /// Divides the cofactor by `factor` as many times as possible, and records the exponent.
    fn extract_factor(&mut self, factor: Polynomial) -> Result<(), FormulaError> {
        let factor = factor.to_primitive();
        let mut cofactor = self.cofactor.clone();
        let mut exponent = 0;
        while let Some(quotient) = self.ring.divide_exact(&cofactor, &factor)? {
            cofactor = quotient;
            exponent += 1;
        }
        self.cofactor = cofactor;
        if exponent > 0 {
            self.factors.push((factor, exponent));
        }
        Ok(())
    }

    /// Extracts the square-free `part` as its linear and quadratic factors and the remaining
    /// cofactor.
    fn extract_square_free_part(
        &mut self,
        mut part: Polynomial,
        variable: Variable,
    ) -> Result<(), FormulaError> {
        let ring = self.ring;
        for degree in [1, 2] {
            if part.degree() < 2 * degree && !part.has_surds() || part.degree() < 2 {
                break;
            }
            for factor in find_candidates(&part, variable, degree, ring)? {
                if let Some(quotient) = ring.divide_exact(&part, &factor)? {
                    part = quotient;
                    self.extract_factor(factor)?;
                }
            }
        }
        match part.to_monic(variable, ring)? {
            Some(monic) if monic.degree() > 0 => self.extract_factor(monic),
            _ => Ok(()),
        }
    }

    fn extract_residue_roots(&mut self) -> Result<bool, FormulaError> {
        let [variable] = self.list_variables()[..] else { return Ok(self.cofactor.degree() == 0) };
        let Some(roots) = find_residue_roots(&self.cofactor, variable, self.ring)? else {
            return Ok(false);
        };
        for (root, _) in roots {
            let (cofactor, exponent) =
                residues::deflate_root(&self.cofactor, variable, &root, self.ring);
            if exponent > 0 {
                let factor = Polynomial::from_coefficients(variable, [-root, IBig::ONE]);
                self.factors.push((self.ring.reduce(factor)?, exponent));
                self.cofactor = cofactor;
            }
        }
        Ok(true)
    }
}

/// Finds candidate factors of the square-free `part`, from its rational factors of `degree`. With
/// surds, the candidates are the linear factors of its norm.
fn find_candidates(
    part: &Polynomial,
    variable: Variable,
    degree: u32,
    ring: &Ring,
) -> Result<Vec<Polynomial>, FormulaError> {
    if !part.has_surds() {
        return hensel::find_factor_candidates(part, variable, degree, ring);
    }
    let mut linear_factors = Vec::new();
    for rational_part in
        square_free::decompose_square_free(&part.compute_norm(ring)?, variable, ring)?
    {
        for factor in hensel::find_factor_candidates(&rational_part, variable, degree, ring)? {
            for root in solve_low_degree(&factor, variable, ring)?.into_iter().flatten() {
                linear_factors
                    .push(ring.subtract(&Polynomial::from_variable(variable), &root.centre)?);
            }
        }
    }
    Ok(linear_factors)
}
