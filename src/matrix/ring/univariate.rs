//! Polynomials in one variable over a finite field: division, Euclid's algorithm and roots.
//!
//! A polynomial is its coefficients, from the constant up. A function returns `None` if it needs an
//! inverse that does not exist, which is possible only for a composite modulus.

use super::field::{Field, raise_by_squaring};
use dashu_int::UBig;

/// The coefficients of a polynomial over `F`.
type Coefficients<F> = Vec<<F as Field>::Element>;

/// Each attempt separates two roots with probability ½.
const MAX_SPLIT_ATTEMPTS: i64 = 200;

fn trim_zeros<F: Field>(field: &F, polynomial: &mut Coefficients<F>) {
    while polynomial.pop_if(|last| field.is_zero(last)).is_some() {}
}

/// Divides `dividend` by `divisor`, whose last coefficient must be nonzero. Returns the quotient,
/// and leaves the remainder in `dividend`.
pub fn divide_with_remainder<F: Field>(
    field: &F,
    dividend: &mut Coefficients<F>,
    divisor: &[F::Element],
) -> Option<Coefficients<F>> {
    let (leading, lower_terms) = divisor.split_last()?;
    let inverse = field.try_invert(leading)?;
    let mut quotient = Vec::new();
    while let Some(shift) = dividend.len().checked_sub(divisor.len()) {
        let factor = field.multiply(&dividend.pop()?, &inverse);
        field.add_multiple(&mut dividend[shift..], &field.negate(&factor), lower_terms);
        quotient.push(factor);
    }
    trim_zeros(field, dividend);
    quotient.reverse();
    Some(quotient)
}

/// Computes the monic greatest common divisor. `lhs` and `rhs` must not both be zero.
pub fn compute_gcd<F: Field>(
    field: &F,
    mut lhs: Coefficients<F>,
    mut rhs: Coefficients<F>,
) -> Option<Coefficients<F>> {
    trim_zeros(field, &mut lhs);
    trim_zeros(field, &mut rhs);
    while !rhs.is_empty() {
        divide_with_remainder(field, &mut lhs, &rhs)?;
        std::mem::swap(&mut lhs, &mut rhs);
    }
    let inverse = field.try_invert(lhs.last()?)?;
    field.scale_all(&mut lhs, &inverse);
    Some(lhs)
}

/// Finds the distinct roots of the nonzero `polynomial` modulo `prime`, by the Cantor–Zassenhaus
/// algorithm.
pub fn find_distinct_roots<F: Field>(
    field: &F,
    prime: &UBig,
    polynomial: &[F::Element],
) -> Option<Vec<F::Element>> {
    let one = field.embed_word(1);
    // Computes the GCD of `factor` and (x + shift)^exponent − x^power.
    let find_common_roots = |factor: &[F::Element], shift: i64, exponent: &UBig, power: usize| {
        let base = vec![field.embed_word(shift), one.clone()];
        let mut multiply = |lhs: &Coefficients<F>, rhs: &Coefficients<F>| {
            multiply_modulo(field, lhs, rhs, factor).ok_or(())
        };
        let mut difference = raise_by_squaring(&base, exponent, &mut multiply).ok()??;
        difference.resize(difference.len().max(power + 1), F::Element::default());
        field.add_multiple(
            &mut difference[power..],
            &field.negate(&one),
            std::slice::from_ref(&one),
        );
        compute_gcd(field, factor.to_vec(), difference)
    };
    // Every residue is a root of x^p − x, and half of them are roots of x^⌊p/2⌋ − 1.
    let mut pending_factors = vec![find_common_roots(polynomial, 0, prime, 1)?];
    let half = prime >> 1;
    let mut roots = Vec::new();
    let mut shift = 0;
    while let Some(mut factor) = pending_factors.pop() {
        match &factor[..] {
            [] | [_] => {}
            [constant, _] => roots.push(field.negate(constant)),
            _ => {
                let part = (0..MAX_SPLIT_ATTEMPTS).find_map(|_| {
                    shift += 1;
                    find_common_roots(&factor, shift, &half, 0)
                        .filter(|part| (2..factor.len()).contains(&part.len()))
                })?;
                pending_factors.push(divide_with_remainder(field, &mut factor, &part)?);
                pending_factors.push(part);
            }
        }
    }
    Some(roots)
}

fn multiply_modulo<F: Field>(
    field: &F,
    lhs: &[F::Element],
    rhs: &[F::Element],
    modulus: &[F::Element],
) -> Option<Coefficients<F>> {
    let mut product = vec![F::Element::default(); lhs.len() + rhs.len()];
    for (shift, factor) in lhs.iter().enumerate() {
        field.add_multiple(&mut product[shift..], factor, rhs);
    }
    divide_with_remainder(field, &mut product, modulus)?;
    Some(product)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::ring::field::ResidueRing;
    use crate::matrix::ring::prime_field::PrimeField;
    use crate::random::SeededRng;

    #[test]
    fn roots_match_exhaustive_search() {
        let mut rng = SeededRng::new(1);
        for prime in [2u32, 3, 5, 7, 13, 101] {
            let field = PrimeField::new(prime);
            for degree in (0..12).cycle().take(120) {
                let mut integers = Vec::from_iter((0..degree).map(|_| rng.next_below(200) as u32));
                integers.push(1);
                let evaluate =
                    |x: &u32| integers.iter().rev().fold(0, |sum, c| (sum * x + c) % prime);
                let expected = Vec::from_iter((0..prime).filter(|x| evaluate(x) == 0));
                let polynomial =
                    Vec::from_iter(integers.iter().map(|&c| field.embed_word(c.into())));
                let roots = find_distinct_roots(&field, &prime.into(), &polynomial).unwrap();
                let mut actual = Vec::from_iter(
                    roots.iter().map(|root| u32::try_from(field.to_integer(root)).unwrap()),
                );
                actual.sort_unstable();
                assert_eq!(actual, expected, "{integers:?} modulo {prime}");
            }
        }
    }
}
