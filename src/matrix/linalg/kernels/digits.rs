//! The exact product of integer matrices, as floating-point products of their digits.
//!
//! Each operand is split into planes of signed digits, which are so short that a sum of their
//! products is exact in an `f64`. The product of planes i and j is added to sum i + j, and the
//! caller combines each entry's sums in its own ring.

use super::block::{BlockView, add_product, chunk_range};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::compact_int::{CompactInt, extract_bits};
use crate::parallel;
use dashu_base::Sign;
use dashu_int::IBig;
use std::sync::OnceLock;

/// The rows of a tile, and its columns in all sums together. Its sums then fit in the L2 cache.
const TILE_HEIGHT: usize = 128;
const TILE_SUM_WIDTH: usize = 512;
/// The cost of splitting or combining one digit, in products of digits.
pub const CONVERSION_COST: f64 = 60.0;
/// The number of digit products below which waking another thread costs more than it saves.
pub const MIN_PARALLEL_WORK: f64 = 3e6;

/// An integer that can be split into signed digits.
pub trait SignedDigits: Sync {
    /// Returns the digit at `index` in base 2^`digit_bits`, with a magnitude of at most half the
    /// base. A digit whose top bit is set counts as negative, and carries one to the next.
    fn get_digit(&self, index: usize, digit_bits: usize) -> i64;
}

/// Returns the signed digit in `window`, whose lowest bit is the top bit of the previous digit.
#[inline(always)]
fn decode_digit(window: u64, digit_bits: usize) -> i64 {
    let unused_bits = 64 - digit_bits;
    ((window >> 1 << unused_bits) as i64 >> unused_bits) + (window & 1) as i64
}

impl SignedDigits for i64 {
    #[inline(always)]
    fn get_digit(&self, index: usize, digit_bits: usize) -> i64 {
        let window = if index == 0 { self << 1 } else { self >> (index * digit_bits - 1).min(63) };
        decode_digit(window as u64, digit_bits)
    }
}

impl SignedDigits for IBig {
    #[inline]
    fn get_digit(&self, index: usize, digit_bits: usize) -> i64 {
        let (sign, words) = self.as_sign_words();
        let window = match index {
            0 => extract_bits(words, 0) << 1,
            _ => extract_bits(words, index * digit_bits - 1),
        };
        let digit = decode_digit(window, digit_bits);
        if sign == Sign::Negative { -digit } else { digit }
    }
}

impl SignedDigits for CompactInt {
    #[inline]
    fn get_digit(&self, index: usize, digit_bits: usize) -> i64 {
        match self {
            Self::Small(value) => value.get_digit(index, digit_bits),
            Self::Big(value) => value.get_digit(index, digit_bits),
        }
    }
}

/// How the entries of one operand are split.
#[derive(Clone, Copy)]
struct DigitSplit {
    count: usize,
    bits: usize,
}

impl DigitSplit {
    /// Splits magnitudes of `value_bits` bits into digits of `bits` bits.
    const fn new(value_bits: usize, bits: usize) -> Self {
        Self { count: (value_bits + 1).div_ceil(bits), bits }
    }

    /// Splits `block`, with the planes of each row side by side.
    fn split_block<T: SignedDigits>(self, block: BlockView<T>) -> Vec<f64> {
        let mut digits = Vec::with_capacity(block.height() * block.width() * self.count);
        for row in (0..block.height()).map(|index| block.get_row(index)) {
            for index in 0..self.count {
                digits.extend(row.iter().map(|entry| entry.get_digit(index, self.bits) as f64));
            }
        }
        digits
    }
}

/// How both operands of a product are split.
#[derive(Clone, Copy)]
pub struct DigitPlan {
    lhs: DigitSplit,
    rhs: DigitSplit,
}

impl DigitPlan {
    /// Selects the split with the fewest products that is exact for sums of `depth` terms, and
    /// magnitudes of `lhs_bits` and `rhs_bits` bits.
    pub fn new(lhs_bits: usize, rhs_bits: usize, depth: usize) -> Self {
        let max_bits = f64::MANTISSA_DIGITS as usize;
        let mut best: Option<Self> = None;
        for bits in (2..=max_bits).rev() {
            // An operand that is not split may be longer than the other's digits.
            for [lhs_digit_bits, rhs_digit_bits] in
                [[lhs_bits + 1, bits], [bits, rhs_bits + 1], [bits; 2]]
            {
                let lhs = DigitSplit::new(lhs_bits, lhs_digit_bits);
                let rhs = DigitSplit::new(rhs_bits, rhs_digit_bits);
                let term_count = depth * lhs.count.min(rhs.count);
                let sum_bits =
                    lhs.bits + rhs.bits - 2 + term_count.next_power_of_two().ilog2() as usize;
                let plan = Self { lhs, rhs };
                if sum_bits <= max_bits
                    && best.is_none_or(|best| plan.product_count() < best.product_count())
                {
                    best = Some(plan);
                }
            }
        }
        best.expect("digits of two bits are short enough")
    }

    pub const fn product_count(&self) -> usize {
        self.lhs.count * self.rhs.count
    }

    pub const fn sum_count(&self) -> usize {
        self.lhs.count + self.rhs.count - 1
    }

    /// Returns w such that sum k has the weight 2^(w·k).
    pub const fn weight_bits(&self) -> usize {
        if self.lhs.count > 1 { self.lhs.bits } else { self.rhs.bits }
    }

    /// Estimates the cost of a `height` × `depth` by `depth` × `width` product, in digit products.
    pub fn estimate_work(&self, height: usize, depth: usize, width: usize) -> f64 {
        /// Packing an operand costs as much as this many more rows.
        const PACKING_ROWS: usize = 8;
        let digit_count = depth * (height * self.lhs.count + width * self.rhs.count)
            + height * width * self.sum_count();
        let cell_count = (height + PACKING_ROWS) * (depth + PACKING_ROWS) * width;
        cell_count as f64 * self.product_count() as f64 + CONVERSION_COST * digit_count as f64
    }

    /// Multiplies `lhs` by `rhs` for the block that starts at `target[0]`, with `stride` cells per
    /// row. `add_sums` receives a part of a target row, and its sums one after another, each as
    /// long as that part.
    pub fn multiply_blocks<T: SignedDigits + Send>(
        &self,
        (target, stride): (&mut [T], usize),
        [lhs, rhs]: [BlockView<T>; 2],
        add_sums: &(dyn Fn(&mut [T], &mut [f64]) + Sync),
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled> {
        let depth = lhs.width();
        let is_parallel = self.estimate_work(lhs.height(), depth, rhs.width()) >= MIN_PARALLEL_WORK;
        let min_strip_count = if is_parallel { parallel::get_thread_count() } else { 1 };
        let strip_count = (rhs.width() * self.sum_count()).div_ceil(TILE_SUM_WIDTH);
        let strip_width = rhs.width().div_ceil(strip_count.next_multiple_of(min_strip_count));
        let bands = Vec::from_iter(chunk_range(0..lhs.height(), TILE_HEIGHT));
        let strips = Vec::from_iter(chunk_range(0..rhs.width(), strip_width));
        let lhs_planes = vec![OnceLock::new(); bands.len()];
        let rhs_planes = vec![OnceLock::new(); strips.len()];
        let mut tiles = Vec::from_iter((0..bands.len() * strips.len()).map(|_| Vec::new()));
        for (row_index, row) in target.chunks_mut(stride).take(lhs.height()).enumerate() {
            let band_tiles = &mut tiles[row_index / TILE_HEIGHT * strips.len()..];
            for (tile, part) in
                band_tiles.iter_mut().zip(row[..rhs.width()].chunks_mut(strip_width))
            {
                tile.push(part);
            }
        }
        let multiply_tile = |(tile_index, rows): (usize, Vec<&mut [T]>)| {
            let band_index = tile_index / strips.len();
            let strip_index = tile_index % strips.len();
            let rhs_digits = rhs_planes[strip_index].get_or_init(|| {
                self.rhs.split_block(rhs.slice(0..depth, strips[strip_index].clone()))
            });
            let lhs_digits = lhs_planes[band_index].get_or_init(|| {
                self.lhs.split_block(lhs.slice(bands[band_index].clone(), 0..depth))
            });
            let size = [rows.len(), depth, strips[strip_index].len()];
            let mut sums = self.multiply_planes(lhs_digits, rhs_digits, size, monitor)?;
            for (row, sums) in
                rows.into_iter().zip(sums.chunks_exact_mut(size[2] * self.sum_count()))
            {
                add_sums(row, sums);
            }
            Ok(())
        };
        let mut tiles = tiles.into_iter().enumerate();
        if is_parallel {
            parallel::try_for_each(tiles, multiply_tile)
        } else {
            tiles.try_for_each(multiply_tile)
        }
    }

    /// Computes the sums of one tile. Each plane of `lhs` multiplies all planes of `rhs` at once.
    fn multiply_planes(
        &self,
        lhs: &[f64],
        rhs: &[f64],
        [height, depth, width]: [usize; 3],
        monitor: &dyn ProgressMonitor,
    ) -> Result<Vec<f64>, Cancelled> {
        let stride = width * self.sum_count();
        let mut sums = vec![0.0; height * stride];
        let rhs = BlockView::new(rhs, width * self.rhs.count, depth, width * self.rhs.count);
        for index in 0..self.lhs.count {
            check_cancelled(monitor)?;
            let plane =
                BlockView::new(&lhs[index * depth..], depth * self.lhs.count, height, depth);
            add_product(&mut sums[index * width..], stride, 1.0, plane, rhs);
        }
        Ok(sums)
    }
}
