//! [Lifting](super::lifting) for a square matrix whose entries fit in 16 bits, as most do.
//!
//! The residual of `b` then fits in 32 bits, and the division by p is exact, so it can be computed
//! modulo 2³² by multiplying with p's inverse. That halves the memory traffic, which is the
//! bottleneck of lifting.

use super::planes::DigitPlanes;
use crate::matrix::MAX_ORDER;
use crate::matrix::linalg::kernels::solver::ModularSolver;
use crate::parallel;
use multiversion::multiversion;

const STRIP_WIDTH: usize = 64;
// A digit is at most about p/2, so a row adds no more than its own entry to the residual.
const _: () = assert!(MAX_ORDER << 15 < i32::MAX as usize);

/// A square matrix of 16-bit entries, in strips of columns. The last strip is padded with zeros.
pub struct ShortStrips(Vec<Vec<[i16; STRIP_WIDTH]>>);

impl ShortStrips {
    /// Returns `None` if an entry does not fit in 16 bits.
    pub fn new(matrix: &DigitPlanes) -> Option<Self> {
        let ([plane], order) = (&matrix.planes[..], matrix.order) else { return None };
        let strip = |index: usize| {
            let mut strip = vec![[0; STRIP_WIDTH]; order];
            let mut is_in_range = true;
            for (cells, row) in strip.iter_mut().zip(plane.chunks_exact(order)) {
                for (cell, &entry) in cells.iter_mut().zip(&row[index * STRIP_WIDTH..]) {
                    *cell = entry as i16;
                    is_in_range &= f32::from(*cell) == entry;
                }
            }
            is_in_range.then_some(strip)
        };
        parallel::try_map(order.div_ceil(STRIP_WIDTH), |index| strip(index).ok_or(()))
            .ok()
            .map(Self)
    }

    /// Iterates over the digits of `x`, least significant first. Ends only if `x` is integral.
    pub fn iter_digits(&self, solver: ModularSolver, b: &[f64]) -> impl Iterator<Item = Vec<f64>> {
        let mut residual: Vec<i32> = b.iter().map(|&entry| entry as i32).collect();
        // Each Newton step doubles the number of correct bits, and an odd number is its own inverse
        // modulo 8.
        let prime = solver.field.modulus() as i32;
        let inverse = (0..4).fold(prime, |inverse, _| {
            inverse.wrapping_mul(2i32.wrapping_sub(prime.wrapping_mul(inverse)))
        });
        std::iter::from_fn(move || {
            if residual.iter().all(|&residual_entry| residual_entry == 0) {
                return None;
            }
            let digits = solver.solve_system(&Vec::from_iter(
                residual.iter().map(|&residual_entry| solver.field.reduce(residual_entry.into())),
            ));
            let weights = Vec::from_iter(digits.iter().map(|&digit| digit as i32));
            subtract_and_divide(&mut residual, &self.0, &weights, inverse);
            Some(digits)
        })
    }
}

/// Sets residual ← (residual − weights × A) / p, given the `inverse` of p modulo 2³².
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn subtract_and_divide(
    residual: &mut [i32],
    strips: &[Vec<[i16; STRIP_WIDTH]>],
    weights: &[i32],
    inverse: i32,
) {
    for (residual, strip) in residual.chunks_mut(STRIP_WIDTH).zip(strips) {
        let mut sums = [0i32; STRIP_WIDTH];
        for (row, weight) in strip.iter().zip(weights) {
            for column in 0..STRIP_WIDTH {
                sums[column] = sums[column].wrapping_add(weight.wrapping_mul(row[column].into()));
            }
        }
        for (residual_entry, sum) in residual.iter_mut().zip(sums) {
            *residual_entry = residual_entry.wrapping_sub(sum).wrapping_mul(inverse);
        }
    }
}
