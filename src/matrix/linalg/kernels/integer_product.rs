//! The product of integer matrices, by digits or term by term, whichever is estimated to be faster.

use super::block::BlockView;
use super::digits::{DigitPlan, MIN_PARALLEL_WORK};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::compact_int::count_magnitude_bits;
use crate::parallel;
use dashu_int::{IBig, UBig, Word};

/// A product of two blocks of integers, with its algorithm selected.
pub struct IntegerProduct<'a> {
    operands: [BlockView<'a, IBig>; 2],
    /// `None` selects the product term by term, which suits few, sparse or very long entries.
    digit_plan: Option<DigitPlan>,
    /// The estimated cost, in products of digits.
    pub work: f64,
    /// The sum of the bit lengths of the operands' longest entries.
    pub max_term_bits: usize,
    /// The sum of the mean bit lengths of their entries.
    pub mean_term_bits: usize,
}

/// Estimates the cost of multiplying by a number of `bits` bits. The product of two such factors is
/// the cost in digit products.
pub fn estimate_factor_cost(bits: usize) -> f64 {
    match bits {
        0 => 0.0,
        1..=2048 => 16.0 + bits as f64 / 16.0,
        // Karatsuba's algorithm makes the cost subquadratic.
        _ => 16.0 + 8.0 * (bits as f64 / 64.0).powf(0.8),
    }
}

impl<'a> IntegerProduct<'a> {
    pub fn new(lhs: BlockView<'a, IBig>, rhs: BlockView<'a, IBig>) -> Self {
        let depth = lhs.width();
        let mut mean_term_bits = 0;
        // For each operand, its longest entry and its cost at each index of the sum.
        let [(lhs_bits, lhs_costs), (rhs_bits, rhs_costs)] =
            [(lhs, true), (rhs, false)].map(|(block, is_lhs)| {
                let mut max_bits = 0;
                let mut total_bits = 0;
                let mut costs = vec![0.0; depth];
                for row in 0..block.height() {
                    for (column, entry) in block.get_row(row).iter().enumerate() {
                        let bits = count_magnitude_bits(entry);
                        max_bits = max_bits.max(bits);
                        total_bits += bits;
                        costs[if is_lhs { column } else { row }] += estimate_factor_cost(bits);
                    }
                }
                mean_term_bits += total_bits / (block.height() * block.width()).max(1);
                (max_bits, costs)
            });
        // Skipping the zeros of a row costs about one unit for each entry.
        let direct_work: f64 = lhs_costs
            .iter()
            .zip(&rhs_costs)
            .map(|(lhs_cost, rhs_cost)| lhs_cost * (rhs_cost + rhs.width() as f64))
            .sum();
        let plan = DigitPlan::new(lhs_bits, rhs_bits, depth);
        let digit_work = plan.estimate_work(lhs.height(), depth, rhs.width());
        Self {
            operands: [lhs, rhs],
            digit_plan: (digit_work < direct_work).then_some(plan),
            work: digit_work.min(direct_work),
            max_term_bits: lhs_bits + rhs_bits,
            mean_term_bits,
        }
    }

    /// Adds the product to the block that starts at `target[0]`, with `stride` cells per row, and
    /// then applies `finish_entry` to each entry of that block.
    pub fn add_to(
        &self,
        target: &mut [IBig],
        stride: usize,
        finish_entry: &(dyn Fn(&mut IBig) + Sync),
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled> {
        let [lhs, rhs] = self.operands;
        if let Some(plan) = self.digit_plan {
            let add_sums = |row: &mut [IBig], sums: &mut [f64]| {
                let width = row.len();
                let mut words = Vec::new();
                for (column, entry) in row.iter_mut().enumerate() {
                    *entry += combine_sums(&sums[column..], width, plan.weight_bits(), &mut words);
                    finish_entry(entry);
                }
            };
            return plan.multiply_blocks((target, stride), self.operands, &add_sums, monitor);
        }
        let multiply_row = |(index, row): (usize, &mut [IBig])| {
            let row = &mut row[..rhs.width()];
            let factors = lhs.get_row(index).iter().enumerate();
            for (source_index, factor) in factors.filter(|(_, factor)| !factor.is_zero()) {
                check_cancelled(monitor)?;
                let pairs = row.iter_mut().zip(rhs.get_row(source_index));
                for (entry, source) in pairs.filter(|(_, source)| !source.is_zero()) {
                    *entry += factor * source;
                }
            }
            row.iter_mut().for_each(finish_entry);
            Ok(())
        };
        let mut rows = target.chunks_mut(stride.max(1)).take(lhs.height()).enumerate();
        if self.work < MIN_PARALLEL_WORK {
            rows.try_for_each(multiply_row)
        } else {
            parallel::try_for_each(rows, multiply_row)
        }
    }
}

/// Adds every `step`th of `sums`, the kth of them times 2^(`weight_bits`·k). `words` is a buffer.
#[inline]
fn combine_sums(sums: &[f64], step: usize, weight_bits: usize, words: &mut Vec<Word>) -> IBig {
    const WORD_BITS: usize = Word::BITS as usize;
    words.clear();
    let mut high_part: i128 = 0;
    let mut shift = 0;
    for &sum in sums.iter().step_by(step) {
        while shift >= WORD_BITS {
            words.push(high_part as Word);
            high_part >>= WORD_BITS;
            shift -= WORD_BITS;
        }
        high_part += i128::from(sum as i64) << shift;
        shift += weight_bits;
    }
    if words.is_empty() {
        return high_part.into();
    }
    (IBig::from(high_part) << (words.len() * WORD_BITS)) + UBig::from_words(words)
}
