//! The roots of one factor of a polynomial, in closed form where possible.

use super::algebraic::Algebraic;
use crate::collections::CollectResults;
use crate::matrix::analysis::SymbolContext;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError, Symbol};
use crate::matrix::ring::polynomial::{Factorization, Polynomial, simplify_square_root};
use dashu_base::Abs;
use dashu_ratio::RBig;

/// The roots of a factor, classified by how they can be represented.
pub enum FactorRoots {
    /// The roots as formulas. A double root appears twice.
    Formulas(Vec<Formula>),
    /// Two roots with a square root that a formula cannot represent.
    Radicals(Box<[Algebraic; 2]>),
    /// The degree is 3 or more, and the coefficients are numbers.
    Rounded,
    /// The degree is 3 or more, and the coefficients have symbols.
    Unknown,
}

pub fn solve_factor(
    factor: &Formula,
    unknown: Symbol,
    arithmetic: &Arithmetic,
) -> Result<FactorRoots, FormulaError> {
    let factor = factor.primitive_numerator();
    Ok(match &arithmetic.extract_coefficients(&factor, unknown)?[..] {
        [] | [_] => FactorRoots::Formulas(Vec::new()),
        [constant, slope] => {
            FactorRoots::Formulas(vec![arithmetic.divide(&constant.negate(), slope)?])
        }
        [c, b, a] => {
            let twice_a = arithmetic.add(a, a)?;
            let centre = arithmetic.divide(&b.negate(), &twice_a)?;
            let (coefficient, radicand) =
                split_square_root(&compute_discriminant([a, b, c], arithmetic)?, arithmetic)?;
            let offset = arithmetic.divide(&coefficient, &twice_a)?;
            let offsets = [offset.negate(), offset];
            if radicand.is_one() {
                let roots = offsets.iter().map(|offset| arithmetic.add(&centre, offset));
                FactorRoots::Formulas(roots.collect_results()?)
            } else {
                let root = |offset| Algebraic::with_root(centre.clone(), offset, radicand.clone());
                FactorRoots::Radicals(offsets.map(root).into())
            }
        }
        coefficients if coefficients.iter().all(|coefficient| coefficient.degree() == 0) => {
            FactorRoots::Rounded
        }
        _ => FactorRoots::Unknown,
    })
}

/// Computes b² − 4ac.
pub fn compute_discriminant(
    [a, b, c]: [&Formula; 3],
    arithmetic: &Arithmetic,
) -> Result<Formula, FormulaError> {
    let four_a = arithmetic.multiply(&Formula::from_rational(-4), a)?;
    arithmetic.sum_of_products([(b, b), (&four_a, c)])
}

/// Splits the square root of `square` into a coefficient and a radicand, which is 1 for a perfect
/// square.
fn split_square_root(
    square: &Formula,
    arithmetic: &Arithmetic,
) -> Result<(Formula, Formula), FormulaError> {
    let ring = arithmetic.ring();
    let mut coefficient = Polynomial::from_rational(1);
    let mut radicand = square.numerator_polynomial().clone();
    for (factor, exponent) in Factorization::new(&radicand, ring)?.factors {
        let half_power = ring.raise_to_power(&factor, &(exponent / 2).into())?;
        if let Some(quotient) =
            ring.divide_exact(&radicand, &ring.multiply(&half_power, &half_power)?)?
        {
            radicand = quotient;
            coefficient = ring.multiply(&coefficient, &half_power)?;
        }
    }
    // Formula equality requires square-free radicands.
    if let Some(root) =
        radicand.as_rational().map(simplify_square_root).filter(|root| root.is_square_free)
    {
        return Ok((
            Formula::from_polynomial(ring.multiply(&coefficient, &root.value)?),
            Formula::from_rational(1),
        ));
    }
    let rational_factor =
        simplify_square_root(&radicand.compute_content().abs()).value.compute_content();
    let radicand = radicand.scale_by(&(RBig::ONE / rational_factor.sqr()));
    Ok((
        Formula::from_polynomial(coefficient.scale_by(&rational_factor)),
        Formula::from_polynomial(radicand),
    ))
}

/// Collects the distinct factors of `factorizations` that can be zero.
pub fn collect_distinct_factors(
    factorizations: impl IntoIterator<Item = Factorization>,
) -> Vec<Formula> {
    let mut factors = Vec::new();
    for (factor, _) in factorizations.into_iter().flat_map(|factored| factored.factors) {
        let factor = Formula::from_polynomial(factor.to_primitive());
        if factor.can_be_zero() && !factors.contains(&factor) {
            factors.push(factor);
        }
    }
    factors
}

/// Collects the distinct factors of `divisors` that can be zero where the matrix of `context` is defined.
pub fn collect_nonzero_conditions(
    context: &SymbolContext,
    divisors: &[Formula],
    arithmetic: &Arithmetic,
) -> Result<Vec<Formula>, FormulaError> {
    let mut factors = Vec::new();
    let factorize = |divisor: &Formula| {
        Factorization::new(divisor.numerator_polynomial(), &arithmetic.ring().with_fresh_budget())
    };
    for factor in collect_distinct_factors(divisors.iter().map(factorize).collect_results()?) {
        let factor = context.remove_undefined_factors(factor, arithmetic)?;
        if factor.can_be_zero() {
            factors.push(factor);
        }
    }
    Ok(factors)
}
