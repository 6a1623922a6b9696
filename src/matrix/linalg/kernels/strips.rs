//! A matrix layout for repeated vector-matrix products, which are all that lifting needs.
//!
//! These are memory-bound. An integer up to 2²¹ needs only the upper half of an `f64`, so two share
//! a word, and a mask or a shift recovers each. They are stored in narrow strips, whose sums stay
//! in registers while the strip is read sequentially.

use super::fma::{has_fma, multiply_add};
use multiversion::multiversion;

const STRIP_WIDTH: usize = 16;
const HALF_WORD_BITS: u32 = u64::BITS / 2;

/// The cells of two rows of a strip, aligned to cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct RowPair([u64; STRIP_WIDTH]);

/// A matrix stored in narrow strips of columns, for fast multiplication by a row vector.
pub struct Strips {
    height: usize,
    /// Strip by strip, each from the top down. The last strip and the last pair are padded with
    /// zeros.
    pairs: Vec<RowPair>,
}

impl Strips {
    /// Packs `rows` of equal length. `to_value` must return integers between −2²¹ and 2²¹.
    pub fn new<'a, T: Copy + 'a>(
        rows: impl ExactSizeIterator<Item = &'a [T]>,
        to_value: impl Fn(T) -> f64,
    ) -> Self {
        let height = rows.len();
        let pairs_per_strip = height.div_ceil(2);
        let mut pairs = Vec::new();
        for (index, row) in rows.enumerate() {
            pairs.resize(
                row.len().div_ceil(STRIP_WIDTH) * pairs_per_strip,
                RowPair([0; STRIP_WIDTH]),
            );
            let shift = (index % 2) as u32 * HALF_WORD_BITS;
            for (strip, part) in row.chunks(STRIP_WIDTH).enumerate() {
                for (word, cell) in
                    pairs[strip * pairs_per_strip + index / 2].0.iter_mut().zip(part)
                {
                    debug_assert_eq!(to_value(*cell).to_bits() << HALF_WORD_BITS, 0);
                    *word |= to_value(*cell).to_bits() >> shift;
                }
            }
        }
        Self { height, pairs }
    }

    /// Subtracts `weights[i]` times row `i` from `target`, for every row.
    pub fn subtract_from(&self, target: &mut [f64], weights: &[f64]) {
        assert_eq!(weights.len(), self.height);
        subtract_strips(target, &self.pairs, weights);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn subtract_strips(target: &mut [f64], pairs: &[RowPair], weights: &[f64]) {
    let (weight_pairs, last_weight) = weights.as_chunks::<2>();
    let strips = pairs.chunks(weights.len().div_ceil(2).max(1));
    for (target, strip) in target.chunks_mut(STRIP_WIDTH).zip(strips) {
        // Two accumulators hide the latency of the additions.
        let mut even = [0.0; STRIP_WIDTH];
        let mut odd = [0.0; STRIP_WIDTH];
        for (pair, weights) in strip.iter().zip(weight_pairs) {
            add_row::<{ has_fma!() }, 0>(&mut even, pair, weights[0]);
            add_row::<{ has_fma!() }, HALF_WORD_BITS>(&mut odd, pair, weights[1]);
        }
        if let ([.., pair], [weight]) = (strip, last_weight) {
            add_row::<{ has_fma!() }, 0>(&mut even, pair, *weight);
        }
        let sums: [f64; STRIP_WIDTH] = std::array::from_fn(|column| even[column] + odd[column]);
        for (cell, sum) in target.iter_mut().zip(&sums) {
            *cell -= sum;
        }
    }
}

/// Adds `weight` times one row of `pair` to `sums`. `SHIFT` moves that row into the upper half.
#[inline(always)]
fn add_row<const HAS_FMA: bool, const SHIFT: u32>(
    sums: &mut [f64; STRIP_WIDTH],
    pair: &RowPair,
    weight: f64,
) {
    for (sum, word) in sums.iter_mut().zip(&pair.0) {
        let cell = f64::from_bits(word << SHIFT & u64::MAX << HALF_WORD_BITS);
        *sum = multiply_add::<HAS_FMA>(cell, weight, *sum);
    }
}
