//! The linear and quadratic factors of a polynomial with rational coefficients.
//!
//! Modulo a prime p of the form 4k + 3, every quadratic has its roots among the a + bi, which are
//! found by exhaustive search. Newton's method then doubles their digits in base p (Hensel's
//! lemma). A root, or a pair of roots, belongs to a true factor if that factor's coefficients are
//! small.

use crate::matrix::ring::big_residues::invert_modulo;
use crate::matrix::ring::polynomial::gaussian::Gaussian;
use crate::matrix::ring::polynomial::monomial::Variable;
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use crate::matrix::ring::primality::is_prime;
use dashu_base::{BitTest, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// A coefficient counts as small if it is this many bits shorter than the modulus.
const MARGIN_BITS: usize = 64;

/// Finds candidate factors of `degree` 1 or 2. `polynomial` must be square-free.
pub fn find_factor_candidates(
    polynomial: &Polynomial,
    variable: Variable,
    degree: u32,
    ring: &Ring,
) -> Result<Vec<Polynomial>, FormulaError> {
    let coefficients = polynomial.to_integer_coefficients(variable);
    let leading = &coefficients[coefficients.len() - 1];
    let max_coefficient_bits = leading.bit_len() + 2 * bound_root_bits(&coefficients) + 1;
    let (prime, mut roots) = find_simple_roots(&coefficients, degree, ring)?;
    let mut modulus = UBig::from(prime);
    while modulus.bit_len() < max_coefficient_bits + MARGIN_BITS {
        modulus = modulus.sqr();
        let reduced_coefficients: Vec<IBig> =
            coefficients.iter().map(|integer| integer % &modulus).collect();
        for root in &mut roots {
            ring.charge_work(coefficients.len() * (1 + (modulus.bit_len() / 1024).pow(2)))?;
            *root = root.lift_root(&reduced_coefficients, &modulus);
        }
    }
    let to_small_coefficient = |value: IBig| {
        let residue = IBig::from((value * leading).rem_euclid(modulus.as_ibig()));
        let representatives = [&residue - &modulus, residue];
        representatives
            .into_iter()
            .find(|integer| integer.unsigned_abs().bit_len() <= max_coefficient_bits)
    };
    let mut monic_factors: Vec<Vec<IBig>> = Vec::new();
    for (index, root) in roots.iter().enumerate() {
        ring.charge_work(roots.len())?;
        if degree == 1 {
            monic_factors.push(vec![-&root.real]);
        } else if !root.imaginary.is_zero() {
            monic_factors.push(vec![root.norm(), -2 * &root.real]);
        } else {
            let partners = roots[..index].iter().filter(|other| other.imaginary.is_zero());
            monic_factors.extend(
                partners.map(|other| vec![&root.real * &other.real, -&root.real - &other.real]),
            );
        }
    }
    let factor = |lower_coefficients: Vec<IBig>| {
        let lower_coefficients: Vec<IBig> =
            lower_coefficients.into_iter().map(to_small_coefficient).collect::<Option<_>>()?;
        Some(
            Polynomial::from_coefficients(
                variable,
                lower_coefficients.into_iter().chain([leading.clone()]),
            )
            .to_primitive(),
        )
    };
    Ok(monic_factors.into_iter().filter_map(factor).collect())
}

/// Returns an upper bound on the bit length of any root (Fujiwara's bound).
fn bound_root_bits(coefficients: &[IBig]) -> usize {
    let bits: Vec<usize> =
        coefficients.iter().rev().map(|integer| integer.unsigned_abs().bit_len()).collect();
    let bits_per_degree =
        |degree_gap: usize| (bits[degree_gap] + 1).saturating_sub(bits[0]).div_ceil(degree_gap);
    1 + (1..bits.len()).map(bits_per_degree).max().unwrap_or(0)
}

/// Finds the first prime modulo which no root is repeated, and the roots modulo it: the real ones,
/// and for `degree` 2 also one of each conjugate pair.
fn find_simple_roots(
    coefficients: &[IBig],
    degree: u32,
    ring: &Ring,
) -> Result<(u32, Vec<Gaussian>), FormulaError> {
    'primes: for prime in (3u32..1 << 15).step_by(4).filter(|&number| is_prime(&number.into())) {
        let residue = |integer: &IBig| (integer % i64::from(prime)).rem_euclid(prime.into()) as u32;
        let residues: Vec<u32> = coefficients.iter().map(residue).collect();
        if residues.last() == Some(&0) {
            continue;
        }
        let derivative_residues: Vec<u32> = (0..)
            .zip(&residues)
            .skip(1)
            .map(|(power, coefficient)| power * coefficient % prime)
            .collect();
        let mut roots = Vec::new();
        for imaginary in 0..=if degree == 1 { 0 } else { prime / 2 } {
            for real in 0..prime {
                ring.charge_work(1 + residues.len() / 64)?;
                if is_root(&residues, [real, imaginary], prime) {
                    if is_root(&derivative_residues, [real, imaginary], prime) {
                        continue 'primes;
                    }
                    roots.push(Gaussian { real: real.into(), imaginary: imaginary.into() });
                }
            }
        }
        return Ok((prime, roots));
    }
    Err(FormulaError::DigitLimit)
}

fn is_root(residues: &[u32], [real, imaginary]: [u32; 2], prime: u32) -> bool {
    let step = |[a, b]: [u32; 2], next: &u32| {
        [(a * real + b * (prime - imaginary) + next) % prime, (a * imaginary + b * real) % prime]
    };
    residues.iter().rev().fold([0, 0], step) == [0, 0]
}

impl Gaussian {
    /// Lifts a root by one step of Newton's method modulo `modulus`.
    fn lift_root(&self, coefficients: &[IBig], modulus: &UBig) -> Self {
        let reduce = |number: Self| Self {
            real: number.real % modulus,
            imaginary: number.imaginary % modulus,
        };
        let mut value = Self::default();
        let mut derivative = Self::default();
        for coefficient in coefficients.iter().rev() {
            derivative = reduce(derivative.multiply_by(self).add_gaussian(&value));
            value = reduce(value.multiply_by(self));
            value.real += coefficient;
        }
        let inverse = invert_modulo(&derivative.norm(), modulus).expect("the root is simple");
        let negated_reciprocal =
            Self { real: -derivative.real * &inverse, imaginary: derivative.imaginary * inverse };
        reduce(value.multiply_by(&negated_reciprocal).add_gaussian(self))
    }
}
