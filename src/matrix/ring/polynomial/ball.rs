//! Evaluating a vector of polynomials at a root, with certified rounding (ball arithmetic).
//!
//! The root is known only to lie in a disc, so each value is a centre and a radius, and every
//! operation adds its error bound to the radius.

use super::gaussian::Gaussian;
use super::value::{Polynomial, Term};
use crate::matrix::ring::compact_int::count_magnitude_bits;
use dashu_base::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// A part within 2^-`TIE_BITS` units in the last decimal place of a tie may round either way.
const TIE_BITS: usize = 64;

/// A disc that contains a complex number. Its fields are fixed-point, in units of the last bit.
#[derive(Clone, Default)]
struct Ball {
    centre: Gaussian,
    radius: UBig,
}

impl Ball {
    /// Encloses `number`, which must be a constant, with `precision_bits` fractional bits.
    fn from_constant(number: &Polynomial, precision_bits: usize) -> Self {
        let max_coefficient_bits = number.terms().iter().map(Term::bit_length).max().unwrap_or(0);
        let unit = RBig::from(IBig::ONE << precision_bits);
        let [real, imaginary] = number
            .approximate_parts(precision_bits + max_coefficient_bits)
            .map(|part| (part * &unit).round());
        let error = if is_gaussian_integer(number) { 0 } else { number.term_count() + 1 };
        Self { centre: Gaussian { real, imaginary }, radius: error.into() }
    }

    /// Returns an upper bound on the magnitude of the centre.
    fn magnitude_bound(&self) -> UBig {
        (&self.centre.real).unsigned_abs() + (&self.centre.imaginary).unsigned_abs()
    }

    /// Returns the bit length of an upper bound on the magnitude of any number in the disc.
    fn count_magnitude_bits(&self) -> usize {
        let part_bits = [&self.centre.real, &self.centre.imaginary].map(count_magnitude_bits);
        part_bits[0].max(part_bits[1]).max(self.radius.bit_len()) + 2
    }

    /// Sums the products of `coefficients`, which have `shift` fractional bits, and `powers`.
    fn sum_products(coefficients: &[Self], powers: &[Self], shift: usize) -> Self {
        let mut centre = Gaussian::default();
        let mut error_bits = 0;
        for (coefficient, power) in coefficients.iter().zip(powers) {
            centre = centre.add_gaussian(&coefficient.centre.multiply_by(&power.centre));
            for (inexact, cofactor) in [(coefficient, power), (power, coefficient)] {
                if !inexact.radius.is_zero() {
                    error_bits =
                        error_bits.max(inexact.radius.bit_len() + cofactor.count_magnitude_bits());
                }
            }
        }
        Self {
            centre: Gaussian { real: centre.real >> shift, imaginary: centre.imaginary >> shift },
            radius: (UBig::from(2 * coefficients.len()) << error_bits >> shift) + 3u8,
        }
    }

    fn multiply_by(&self, rhs: &Self, precision_bits: usize) -> Self {
        let Gaussian { real, imaginary } = self.centre.multiply_by(&rhs.centre);
        let error = (self.magnitude_bound() + &self.radius) * &rhs.radius
            + rhs.magnitude_bound() * &self.radius;
        Self {
            centre: Gaussian {
                real: real >> precision_bits,
                imaginary: imaginary >> precision_bits,
            },
            radius: (error >> precision_bits) + 3u8,
        }
    }

    /// Returns the quotient, or `None` if the divisor may be zero.
    fn divide_by(&self, rhs: &Self, precision_bits: usize) -> Option<Self> {
        let min_divisor_magnitude =
            Some(rhs.centre.max_norm()).filter(|size| *size > rhs.radius)? - &rhs.radius;
        let Gaussian { real, imaginary } = &self.centre;
        let centre =
            Gaussian { real: real << precision_bits, imaginary: imaginary << precision_bits };
        let mut quotient = Self { centre: centre.divide_by(&rhs.centre)?, radius: UBig::ZERO };
        quotient.radius = ((&self.radius << precision_bits)
            + (quotient.magnitude_bound() + 2u8) * &rhs.radius)
            / min_divisor_magnitude
            + 3u8;
        Some(quotient)
    }

    /// Rounds to `decimal_count` decimal places. Returns `None` if the disc is too wide to decide.
    fn round_to_decimals(&self, precision_bits: usize, decimal_count: usize) -> Option<Polynomial> {
        let scale = UBig::from(10u8).pow(decimal_count);
        let round_to_nearest =
            |value: IBig| (value * &scale + (IBig::ONE << (precision_bits - 1))) >> precision_bits;
        let is_narrow = (&self.radius * &scale) << TIE_BITS < UBig::ONE << precision_bits;
        let part = |midpoint: &IBig| {
            (is_narrow
                || round_to_nearest(midpoint - &self.radius)
                    == round_to_nearest(midpoint + &self.radius))
            .then(|| RBig::from_parts(round_to_nearest(midpoint.clone()), scale.clone()))
        };
        Some(Polynomial::from_complex(part(&self.centre.real)?, part(&self.centre.imaginary)?))
    }
}

fn is_gaussian_integer(number: &Polynomial) -> bool {
    number
        .terms()
        .iter()
        .all(|term| term.coefficient.is_int() && term.monomial.surd.radicand.is_one())
}

/// A vector of polynomials, prepared for evaluation at many roots.
pub struct PolynomialVector {
    /// The coefficients of each entry, from the constant up.
    entries: Vec<Vec<Ball>>,
    /// Their number of fractional bits.
    shift: usize,
}

impl PolynomialVector {
    /// Encloses the constant coefficients `entries`, for discs with `precision_bits` fractional bits.
    pub fn new(entries: &[Vec<Polynomial>], precision_bits: usize) -> Self {
        let shift =
            if entries.iter().flatten().all(is_gaussian_integer) { 0 } else { precision_bits };
        let enclose = |coefficients: &Vec<Polynomial>| {
            coefficients.iter().map(|number| Ball::from_constant(number, shift)).collect()
        };
        Self { entries: entries.iter().map(enclose).collect(), shift }
    }
}

/// Evaluates `vector` at one root, scales it so that its largest entry is 1, and rounds to
/// `decimal_count` decimal places. Not all entries may be zero at the root. Returns `None` if the
/// root's disc must first be tightened.
pub fn round_normalized_vector(
    vector: &PolynomialVector,
    (centre, radius, precision_bits): (Gaussian, UBig, usize),
    decimal_count: usize,
) -> Option<Vec<Polynomial>> {
    let point = Ball { centre, radius };
    let one = Ball::from_constant(&Polynomial::from_rational(1), precision_bits);
    let powers =
        std::iter::successors(Some(one), |power| Some(power.multiply_by(&point, precision_bits)));
    let powers: Vec<Ball> = powers.take(vector.entries.iter().map(Vec::len).max()?).collect();
    let values = Vec::from_iter(
        vector.entries.iter().map(|entry| Ball::sum_products(entry, &powers, vector.shift)),
    );
    let max_value = values.iter().max_by_key(|value| value.centre.norm())?;
    // Of the entries that may be equally large, the last is used, whatever the rounding errors.
    let magnitude = |value: &Ball| value.centre.norm().unsigned_abs().sqrt();
    let max_magnitude = magnitude(max_value);
    let max_entry = values.iter().rfind(|value| {
        magnitude(value) + &value.radius + &max_value.radius + 2u8 >= max_magnitude
    })?;
    values
        .iter()
        .map(|value| {
            value
                .divide_by(max_entry, precision_bits)?
                .round_to_decimals(precision_bits, decimal_count)
        })
        .collect()
}
