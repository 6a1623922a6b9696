//! Rational reconstruction: the extended Euclidean algorithm, stopped half way.

use super::lifting::assemble_digits;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::prime_field::PrimeField;
use crate::random::SeededRng;
use dashu_base::{BitTest, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// The number of leading bits that Lehmer's algorithm uses.
const LEADING_BITS: usize = 62;

/// Several steps of Euclid's algorithm as one matrix, which maps a pair of remainders to a later
/// pair.
type EuclidMatrix = [[i64; 2]; 2];
const IDENTITY: EuclidMatrix = [[1, 0], [0, 1]];

/// Random weights that combine the entries of a vector into one number. Its denominator is then
/// nearly all of their common denominator.
pub struct RandomProjection(Vec<f64>);

impl RandomProjection {
    /// The exclusive upper bound on a weight.
    pub const MAX_WEIGHT: usize = 64;

    pub fn new(length: usize, rng: &mut SeededRng) -> Self {
        Self((0..length).map(|_| rng.next_below(Self::MAX_WEIGHT) as f64).collect())
    }

    pub fn apply(&self, vector: &[f64]) -> f64 {
        vector.iter().zip(&self.0).map(|(entry, weight)| entry * weight).sum()
    }
}

/// Returns the denominator of the unique fraction with a numerator below `2^bits` that is congruent
/// to `value` modulo `modulus`.
pub fn reconstruct_denominator(
    value: &IBig,
    modulus: &IBig,
    bits: usize,
    monitor: &dyn ProgressMonitor,
) -> Result<UBig, Cancelled> {
    let mut euclid = EuclidState::new(value, modulus);
    while euclid.remainders[1].bit_len() > bits {
        check_cancelled(monitor)?;
        euclid.advance(euclid.remainders[1].bit_len() > bits + LEADING_BITS + 2);
    }
    Ok(euclid.into_denominator())
}

/// Guesses the denominator of the fraction whose base-p expansion starts with `digits`. Returns
/// `None` unless some fraction is much shorter than the digits, which shows as a large quotient.
pub fn guess_denominator(
    digits: &[f64],
    field: PrimeField,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<UBig>, Cancelled> {
    /// Lehmer's algorithm never includes so large a quotient among its steps.
    const MIN_QUOTIENT_BITS: usize = LEADING_BITS / 2 + 2;
    let modulus = IBig::from(field.modulus()).pow(digits.len());
    let mut euclid = EuclidState::new(&assemble_digits(digits, field), &modulus);
    while euclid.remainders[0].bit_len() < euclid.remainders[1].bit_len() + MIN_QUOTIENT_BITS {
        check_cancelled(monitor)?;
        if euclid.remainders[1].is_zero() {
            return Ok(None);
        }
        euclid.advance(euclid.remainders[1].bit_len() > LEADING_BITS);
    }
    Ok(Some(euclid.into_denominator()))
}

/// The state of the extended Euclidean algorithm on a modulus and a value. Each remainder is
/// congruent to its factor times the value.
struct EuclidState {
    remainders: [IBig; 2],
    factors: [IBig; 2],
}

impl EuclidState {
    fn new(value: &IBig, modulus: &IBig) -> Self {
        Self {
            remainders: [modulus.clone(), value.rem_euclid(modulus).into()],
            factors: [IBig::ZERO, IBig::ONE],
        }
    }

    /// Takes one step or, if `can_batch`, as many as the leading bits determine.
    fn advance(&mut self, can_batch: bool) {
        let steps = if can_batch { compute_lehmer_steps(&self.remainders) } else { IDENTITY };
        if steps == IDENTITY {
            let quotient = &self.remainders[0] / &self.remainders[1];
            for pair in [&mut self.remainders, &mut self.factors] {
                pair[0] -= &quotient * &pair[1];
                pair.swap(0, 1);
            }
        } else {
            for pair in [&mut self.remainders, &mut self.factors] {
                *pair = steps.map(|[first, second]| &pair[0] * first + &pair[1] * second);
            }
        }
    }

    fn into_denominator(self) -> UBig {
        let [_, factor] = self.factors;
        factor.unsigned_abs()
    }
}

/// Computes the steps whose quotients are determined by the leading bits alone (Lehmer).
fn compute_lehmer_steps(remainders: &[IBig; 2]) -> EuclidMatrix {
    let shift = remainders[0].bit_len() - LEADING_BITS;
    let leading =
        |value: &IBig| i64::try_from(value >> shift).expect("LEADING_BITS bits fit in an i64");
    let mut pair = remainders.each_ref().map(leading);
    let mut steps = IDENTITY;
    loop {
        let [upper, lower] = steps;
        let bound_quotient = |bound_index: usize| {
            (pair[0] + upper[bound_index]).checked_div(pair[1] + lower[bound_index])
        };
        let Some(quotient) =
            bound_quotient(0).filter(|quotient| Some(*quotient) == bound_quotient(1))
        else {
            return steps;
        };
        steps =
            [lower, [0, 1].map(|bound_index| upper[bound_index] - quotient * lower[bound_index])];
        pair = [pair[1], pair[0] - quotient * pair[1]];
    }
}
