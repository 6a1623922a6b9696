//! Dixon's p-adic lifting: the exact solution of `x A = b`, one base-p digit at a time, from a
//! single factorisation modulo p.

use super::planes::{BASE, MAX_DIGIT};
use crate::matrix::MAX_ORDER;
use crate::matrix::all_entries;
use crate::matrix::linalg::kernels::solver::ModularSolver;
use crate::matrix::linalg::kernels::strips::Strips;
use crate::matrix::ring::prime_field::{
    MAX_EXACT_SUM, MAX_RESIDUE, PrimeField, round_to_nearest, subtract_rows,
};
use dashu_base::DivRem;
use dashu_int::IBig;
use multiversion::multiversion;
use std::sync::Arc;

// A dividend has one product per row. The carry, the old residual and the next part of `b` add less
// than five more.
const _: () = assert!((MAX_ORDER as u64 + 5) * MAX_DIGIT * MAX_RESIDUE < MAX_EXACT_SUM);

/// Finds the solution of a system one base-p digit at a time.
pub struct Lifting<'a> {
    /// The planes of the rows that the solver covers.
    pub matrix: &'a [Strips],
    pub solver: Arc<ModularSolver>,
    /// The residual of `b`, in planes like the matrix's.
    pub residual: Vec<Vec<f64>>,
}

impl Lifting<'_> {
    /// Computes the next digit of every entry of `x`. Returns `None` if the equation fails in a
    /// column that the solver does not cover.
    pub fn next_digits(&mut self) -> Option<Vec<f64>> {
        let field = self.solver.field;
        let digits = self.solver.solve_system(&reduce_residual(&self.residual, field));
        subtract_and_divide(&mut self.residual, self.matrix, &digits, field).then_some(digits)
    }

    /// Iterates over the digits of `x`, least significant first. Ends only if `x` is integral. The
    /// solver must cover every column.
    pub fn into_digits(mut self) -> impl Iterator<Item = Vec<f64>> {
        std::iter::from_fn(move || if self.is_finished() { None } else { self.next_digits() })
    }

    /// Adds `factor` times the vector with the digits in `planes` to the residual. `factor` must be
    /// a residue.
    pub fn add_to_residual(&mut self, planes: &[&[f32]], factor: f64) {
        for (residual_plane, plane) in self.residual.iter_mut().zip(planes) {
            subtract_rows(residual_plane, plane, &[-factor]);
        }
    }

    /// Returns whether the residual is zero, so that `x` is integral and complete.
    pub fn is_finished(&self) -> bool {
        all_entries(&self.residual, &|&digit| digit == 0.0)
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn reduce_residual(residual: &[Vec<f64>], field: PrimeField) -> Vec<f64> {
    let mut residues = vec![0.0; residual[0].len()];
    for plane in residual.iter().rev() {
        for (residue, digit) in residues.iter_mut().zip(plane) {
            *residue = field.reduce(*residue * BASE + digit);
        }
    }
    residues
}

/// Sets residual ← (residual − digits × A) / p, by long division from the top plane down. Returns
/// whether the division was exact.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn subtract_and_divide(
    residual: &mut [Vec<f64>],
    matrix: &[Strips],
    digits: &[f64],
    field: PrimeField,
) -> bool {
    let mut carries = vec![0.0; residual[0].len()];
    for (plane, rows) in residual.iter_mut().zip(matrix).rev() {
        rows.subtract_from(plane, digits);
        for (digit, carry) in plane.iter_mut().zip(&mut carries) {
            let dividend = *digit + *carry * BASE;
            *digit = round_to_nearest(dividend * field.reciprocal);
            *carry = dividend - *digit * field.prime;
        }
    }
    carries.iter().all(|&carry| carry == 0.0)
}

/// Returns how many base-p digits determine an integer, or a fraction, of `bits` bits in total.
pub fn count_required_digits(bits: usize, field: PrimeField) -> usize {
    ((bits + 2) as f64 / field.prime.log2()) as usize + 1
}

/// Returns the base-p digits of `number`, least significant first, each between −p/2 and p/2.
pub fn to_base_p_digits(number: &IBig, field: PrimeField) -> Vec<f64> {
    let prime = i64::from(field.modulus());
    let mut rest = number.clone();
    let mut digits = Vec::new();
    while !rest.is_zero() {
        let (quotient, remainder) = rest.div_rem(prime);
        let digit = field.reduce(remainder as f64);
        rest = quotient + (remainder - digit as i64) / prime;
        digits.push(digit);
    }
    digits
}

/// Assembles the number with the base-p `digits`, least significant first.
pub fn assemble_digits(digits: &[f64], field: PrimeField) -> IBig {
    // Four digits of up to 40 bits fit in two words.
    const DIGITS_PER_GROUP: u32 = 4;
    let prime = i128::from(field.modulus());
    let mut value = IBig::ZERO;
    for group in digits.chunks(DIGITS_PER_GROUP as usize).rev() {
        value *= prime.pow(DIGITS_PER_GROUP);
        value += group.iter().rev().fold(0, |sum, &digit| sum * prime + i128::from(digit as i64));
    }
    value
}
