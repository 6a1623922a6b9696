//! The roots of a factored polynomial.

use super::enclosure::{ComplexPart, Enclosures};
use super::error::FormulaError;
use super::factor::{Factorization, find_residue_roots};
use super::monomial::Variable;
use super::ring::Ring;
use super::root::{Root, solve_low_degree};
use super::rounding::round_to_significant;
use super::value::Polynomial;
use crate::collections;
use crate::matrix::number::compute_power_of_ten;
use dashu_base::Abs;
use dashu_ratio::RBig;
use std::collections::HashSet;

const DEFAULT_DIGIT_COUNT: usize = 10;

/// How roots are rounded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// Roots without a closed form get ten digits, or as many more as are needed to distinguish
    /// them.
    Default,
    /// Roots without a closed form get this many significant digits in each part.
    Digits(usize),
    /// All roots are rounded to this many significant digits.
    AllRounded(usize),
}

/// Finds all distinct roots, with the real ones first in ascending order. Returns `None` if some
/// cannot be found.
pub fn find_roots(
    polynomial: &Polynomial,
    factorization: &Factorization,
    variable: Variable,
    precision: Precision,
    ring: &Ring,
) -> Result<Option<Vec<Root>>, FormulaError> {
    if !factorization.is_complete {
        return Ok(None);
    }
    if ring.modulus().is_some() {
        let root = |(root, multiplicity)| Root {
            multiplicity,
            ..Root::from_exact(Polynomial::from_rational(root))
        };
        let factor_roots = match polynomial.collect_variables().len() {
            0 | 1 => find_residue_roots(polynomial, variable, ring)?,
            _ => None,
        };
        return Ok(factor_roots.map(|factor_roots| factor_roots.into_iter().map(root).collect()));
    }
    let mut roots = Vec::new();
    for (factor, multiplicity) in
        factorization.factors.iter().filter(|(factor, _)| factor.degree_in(variable) > 0)
    {
        let Some(factor_roots) = find_factor_roots(factor, variable, precision, ring)? else {
            return Ok(None);
        };
        roots.extend(
            factor_roots
                .into_iter()
                .map(|root| Root { multiplicity: root.multiplicity * multiplicity, ..root }),
        );
    }
    collections::sort_by_key(&mut roots, |root| root.centre.sort_key());
    Ok(Some(roots))
}

fn find_factor_roots(
    factor: &Polynomial,
    variable: Variable,
    precision: Precision,
    ring: &Ring,
) -> Result<Option<Vec<Root>>, FormulaError> {
    let is_univariate = factor.collect_variables().len() == 1;
    match (solve_low_degree(factor, variable, ring)?, precision) {
        (Some(exact_roots), Precision::Default | Precision::Digits(_)) => {
            return Ok(Some(exact_roots));
        }
        (Some(exact_roots), Precision::AllRounded(digits))
            if !is_univariate || exact_roots.iter().all(|root| root.offset.is_none()) =>
        {
            return Ok(Some(exact_roots.iter().map(|root| root.to_rounded(digits)).collect()));
        }
        _ if !is_univariate => return Ok(None),
        _ => {}
    }
    let Some(mut enclosures) = Enclosures::new(factor, variable, ring)? else { return Ok(None) };
    let root = |centre| Root { is_rounded: true, ..Root::from_exact(centre) };
    Ok(Some(round_roots(&mut enclosures, precision)?.into_iter().map(root).collect()))
}

/// Rounds every enclosed root, in the order of `enclosures`.
pub fn round_roots(
    enclosures: &mut Enclosures,
    precision: Precision,
) -> Result<Vec<Polynomial>, FormulaError> {
    let mut digits = match precision {
        Precision::Default => DEFAULT_DIGIT_COUNT,
        Precision::Digits(digits) | Precision::AllRounded(digits) => digits,
    };
    let mut roots = Vec::new();
    while roots.len() < enclosures.root_count() {
        match round_root(enclosures, roots.len(), digits, precision == Precision::Default)? {
            Some(root) => roots.push(root),
            None => enclosures.tighten_discs()?,
        }
        let is_done = roots.len() == enclosures.root_count();
        if is_done
            && precision == Precision::Default
            && HashSet::<&Polynomial>::from_iter(&roots).len() < roots.len()
        {
            roots.clear();
            digits += digits / 2;
        }
    }
    Ok(roots)
}

/// Rounds the root at `root_index`. Returns `None` if its disc is not yet small enough. With
/// `has_common_unit`, both parts end at the same decimal position, except that a part too small to
/// appear there gets its own digits.
fn round_root(
    enclosures: &Enclosures,
    root_index: usize,
    digits: usize,
    has_common_unit: bool,
) -> Result<Option<Polynomial>, FormulaError> {
    let [real, imaginary] = [ComplexPart::Real, ComplexPart::Imaginary]
        .map(|part| enclosures.get_bounds(root_index, part)[0].to_f64().value());
    let unit = has_common_unit.then(|| {
        compute_power_of_ten(
            real.hypot(imaginary).log10().max(-300.0).floor() as i64 + 1 - digits as i64,
        )
    });
    let mut parts = Vec::new();
    for part in [ComplexPart::Real, ComplexPart::Imaginary] {
        let [lower, upper] = enclosures.get_bounds(root_index, part);
        let unit = unit.as_ref().filter(|unit| lower.clone().abs() > **unit);
        let round = |number: &RBig| match unit {
            Some(unit) => RBig::from((number / unit).round()) * unit,
            None => round_to_significant(number.clone(), digits),
        };
        let [rounded_lower, rounded_upper] = [&lower, &upper].map(round);
        let contains_zero = lower <= RBig::ZERO && RBig::ZERO <= upper;
        let candidate = if contains_zero {
            RBig::ZERO
        } else {
            (&rounded_lower + &rounded_upper) / RBig::from(2)
        };
        // A wide interval is more likely to need tightening than to contain a tie.
        let is_narrow = (&upper - &lower) * RBig::from(1 << 20) < &rounded_upper - &rounded_lower;
        let can_be_exact = contains_zero || is_narrow && lower <= candidate && candidate <= upper;
        if rounded_lower != rounded_upper
            && !(can_be_exact && enclosures.is_part_exactly(root_index, part, &candidate)?)
        {
            return Ok(None);
        }
        parts.push(round(&candidate));
    }
    Ok(Some(Polynomial::from_complex(parts[0].clone(), parts[1].clone())))
}
