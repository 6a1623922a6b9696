//! Greatest common divisors in any number of variables.
//!
//! For most pairs, `shared_factors` quickly shows that they are coprime or that one divides the
//! other. Rational polynomials in one variable use Euclid's algorithm modulo primes, and in
//! several `heuristic_gcd`. The rest use pseudo-remainders in one variable, with the others and the
//! surds in the coefficients.

use super::error::FormulaError;
use super::heuristic_gcd;
use super::monomial::{Monomial, Surd, Variable};
use super::ring::Ring;
use super::shared_factors::estimate_gcd_degrees;
use super::value::Polynomial;
use crate::collections::{self, SortedSet};
use crate::matrix::ring::field::{Field, ResidueRing};
use crate::matrix::ring::prime_field::PrimeField;
use crate::matrix::ring::primes::iter_primes;
use crate::matrix::ring::remainders::CrtAccumulator;
use crate::matrix::ring::univariate;
use dashu_base::{BitTest, Gcd};
use dashu_int::IBig;

/// Divides `dividend` by `divisor`, which is known to divide it.
pub fn divide_exactly(
    dividend: &Polynomial,
    divisor: &Polynomial,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    Ok(ring.divide_exact(dividend, divisor)?.expect("division by a common divisor is exact"))
}

pub fn compute_gcd(
    lhs: &Polynomial,
    rhs: &Polynomial,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    if lhs.is_zero() || rhs.is_zero() {
        return normalize_polynomial(if lhs.is_zero() { rhs } else { lhs }, ring);
    }
    let powers = lhs.find_common_monomial().find_common_monomial(&rhs.find_common_monomial());
    let [lhs, rhs] =
        [lhs, rhs].map(|part| part.divide_by_powers(&part.find_common_monomial()).to_primitive());
    Ok(normalize_polynomial(&compute_gcd_of_sums(&lhs, &rhs, ring)?, ring)?
        .multiply_by_powers(&powers))
}

/// Scales `polynomial` to coprime integer coefficients, with a positive rational leading one.
fn normalize_polynomial(polynomial: &Polynomial, ring: &Ring) -> Result<Polynomial, FormulaError> {
    if !polynomial.has_surds() {
        return Ok(polynomial.to_primitive());
    }
    Ok(divide_exactly(polynomial, &polynomial.extract_leading_constant(), ring)?.to_primitive())
}

/// Computes the GCD of polynomials that have integer coefficients and no monomial factor.
fn compute_gcd_of_sums(
    lhs: &Polynomial,
    rhs: &Polynomial,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    let gcd_degrees = estimate_gcd_degrees(lhs, rhs, ring)?;
    let Some(&main_variable) = gcd_degrees
        .keys()
        .min_by_key(|&variable| lhs.degree_in(*variable).max(rhs.degree_in(*variable)))
    else {
        return Ok(Polynomial::from_rational(1));
    };
    for (divisor, dividend) in [(lhs, rhs), (rhs, lhs)] {
        let is_all_shared =
            |variable| gcd_degrees.get(&variable) == Some(&divisor.degree_in(variable));
        if divisor.collect_variables().into_iter().all(is_all_shared)
            && ring.divide_exact(dividend, divisor)?.is_some()
        {
            return Ok(divisor.clone());
        }
    }
    let variables: SortedSet<Variable> =
        lhs.collect_variables().into_iter().chain(rhs.collect_variables()).collect();
    match variables.iter().find(|variable| !gcd_degrees.contains_key(variable)) {
        // A divisor that lacks a variable divides the coefficient of each of its powers.
        Some(&missing_variable) => compute_gcd_of_all(
            [
                lhs.extract_coefficients(missing_variable),
                rhs.extract_coefficients(missing_variable),
            ]
            .concat(),
            ring,
        ),
        None if variables.len() == 1 => compute_univariate_gcd(lhs, rhs, main_variable, ring),
        None if !lhs.has_surds()
            && !rhs.has_surds()
            && let Some(gcd) = heuristic_gcd::try_compute_gcd([lhs, rhs], ring)? =>
        {
            Ok(gcd)
        }
        None => compute_gcd_by_remainders(lhs, rhs, main_variable, ring),
    }
}

fn compute_gcd_of_all(
    mut polynomials: Vec<Polynomial>,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    collections::sort_by_key(&mut polynomials, Polynomial::term_count);
    let mut divisor = Polynomial::ZERO;
    for polynomial in &polynomials {
        divisor = compute_gcd(&divisor, polynomial, ring)?;
        if divisor.is_one() {
            break;
        }
    }
    Ok(divisor)
}

/// Computes the GCD by the primitive pseudo-remainder sequence in `variable`. Each remainder is
/// divided by its content.
fn compute_gcd_by_remainders(
    lhs: &Polynomial,
    rhs: &Polynomial,
    variable: Variable,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    let split_content = |polynomial: &Polynomial| {
        let content = compute_gcd_of_all(polynomial.extract_coefficients(variable), ring)?;
        Ok::<_, FormulaError>((
            normalize_polynomial(&divide_exactly(polynomial, &content, ring)?, ring)?,
            content,
        ))
    };
    let leading = |polynomial: &Polynomial| {
        polynomial.extract_coefficients(variable).pop().unwrap_or_default()
    };
    let (mut dividend, first_content) = split_content(lhs)?;
    let (mut divisor, second_content) = split_content(rhs)?;
    loop {
        let scale = leading(&divisor);
        while let Some(degree_gap) =
            dividend.degree_in(variable).checked_sub(divisor.degree_in(variable))
        {
            let multiple = ring
                .negate(&leading(&dividend))?
                .multiply_by_powers(&Monomial::new([(variable, degree_gap)], Surd::ONE));
            dividend = ring.sum_of_products([(&dividend, &scale), (&multiple, &divisor)])?;
            if dividend.is_zero() {
                return ring
                    .multiply(&divisor, &compute_gcd(&first_content, &second_content, ring)?);
            }
        }
        dividend = std::mem::replace(&mut divisor, split_content(&dividend)?.0);
    }
}

/// Computes the GCD of two polynomials in `variable` alone, up to a constant factor.
pub fn compute_univariate_gcd(
    lhs: &Polynomial,
    rhs: &Polynomial,
    variable: Variable,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    if lhs.degree() == 0 || rhs.degree() == 0 {
        return Ok(Polynomial::from_rational(1));
    }
    let norm_gcd =
        compute_modular_gcd(&lhs.compute_norm(ring)?, &rhs.compute_norm(ring)?, variable, ring)?;
    if norm_gcd.degree() == 0 || !lhs.has_surds() && !rhs.has_surds() {
        return Ok(norm_gcd);
    }
    compute_gcd_by_remainders(lhs, rhs, variable, ring)
}

/// Computes the GCD for rational coefficients, modulo more and more primes until it divides both.
fn compute_modular_gcd(
    lhs: &Polynomial,
    rhs: &Polynomial,
    variable: Variable,
    ring: &Ring,
) -> Result<Polynomial, FormulaError> {
    const MARGIN_BITS: usize = 20;
    let pair = [lhs, rhs].map(|polynomial| polynomial.to_integer_coefficients(variable));
    let leading: IBig = (&pair[0][pair[0].len() - 1]).gcd(&pair[1][pair[1].len() - 1]).into();
    let mut images: Vec<(PrimeField, Vec<f64>)> = Vec::new();
    for field in iter_primes().filter(|field| field.embed_integer(&leading) != 0.0) {
        ring.charge_work(pair[0].len() + pair[1].len())?;
        let [dividend, divisor] = [0, 1]
            .map(|index| pair[index].iter().map(|integer| field.embed_integer(integer)).collect());
        let mut image =
            univariate::compute_gcd(&field, dividend, divisor).expect("the modulus is prime");
        field.scale_all(&mut image, &field.embed_integer(&leading));
        if image.len() == 1 {
            return Ok(Polynomial::from_rational(1));
        }
        // An unlucky prime gives too high a degree.
        images.retain(|(_, previous_image)| previous_image.len() <= image.len());
        if images.first().is_some_and(|(_, previous_image)| previous_image.len() < image.len()) {
            continue;
        }
        images.push((field, image));
        if images.len().is_power_of_two() {
            let mut coefficients = Vec::new();
            let mut is_stable = true;
            for index in 0..images[0].1.len() {
                let mut remainders = CrtAccumulator::default();
                for (field, image) in &images {
                    remainders.add_residue(*field, image[index]);
                }
                let known_bits = remainders.determined_bits();
                coefficients.push(remainders.into_value(ring.monitor())?);
                is_stable &= coefficients[index].bit_len() + MARGIN_BITS < known_bits;
            }
            let divisor = Polynomial::from_coefficients(variable, coefficients).to_primitive();
            if is_stable
                && ring.divide_exact(lhs, &divisor)?.is_some()
                && ring.divide_exact(rhs, &divisor)?.is_some()
            {
                return Ok(divisor);
            }
        }
    }
    Err(FormulaError::DigitLimit)
}
