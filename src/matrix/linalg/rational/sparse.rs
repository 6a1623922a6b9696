//! The sparse path: a [`EliminationPlan`] executed modulo many primes at once in SIMD lanes or,
//! where the primes do not suffice, over the rationals.

use super::hadamard::HadamardBound;
use super::integer_matrix::IntegerMatrix;
use super::plan::EliminationPlan;
use super::planes::{BASE, iter_digits};
use crate::collections::CollectResults;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::prime_field::{PRODUCTS_PER_SUM, PrimeField, round_to_nearest};
use crate::matrix::ring::primes::{TOTAL_PRIME_BITS, iter_primes};
use crate::matrix::ring::remainders::CrtAccumulator;
use crate::parallel;
use dashu_int::IBig;
use dashu_ratio::RBig;
use multiversion::multiversion;

const LANE_COUNT: usize = 16;
const MAX_OPERATION_COUNT: usize = 30_000_000;
/// At most one entry in this many may be nonzero.
const MIN_SPARSITY_RATIO: usize = 6;
/// More primes than this divide the pivots only if the matrix is built from those primes.
const MAX_UNLUCKY_PRIMES: usize = 1000;

/// One residue per SIMD lane, each for a different prime.
type Lanes = [f64; LANE_COUNT];

/// An entry's residues, aligned to cache lines. They are reduced only when read.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot(Lanes);

impl Slot {
    #[inline(always)]
    fn take_lanes(&mut self) -> Lanes {
        std::mem::take(&mut self.0)
    }
}

/// Computes the determinant. Returns `None` for a matrix that is dense, fills in, or may be
/// singular.
pub fn compute_determinant(
    matrix: &IntegerMatrix,
    bound: HadamardBound,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<IBig>, Cancelled> {
    let order = matrix.order();
    if matrix.rows.iter().map(Vec::len).sum::<usize>() * MIN_SPARSITY_RATIO > order * order {
        return Ok(None);
    }
    // Lifting costs about 3n² for each prime that the plan would need, and runs faster.
    let Some(plan) =
        EliminationPlan::new(matrix, (4 * order * order).min(MAX_OPERATION_COUNT), monitor)?
    else {
        return Ok(None);
    };
    match execute_mod_primes(matrix, &plan, bound, monitor)? {
        Some(value) => Ok(Some(value)),
        None => execute_over_rationals(matrix, &plan, monitor).map(Some),
    }
}

pub fn execute_over_rationals(
    matrix: &IntegerMatrix,
    plan: &EliminationPlan,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    let mut slots: Vec<RBig> = matrix.entries().map(|(.., entry)| entry.to_big().into()).collect();
    slots.resize(plan.slot_count, RBig::ZERO);
    let mut product = if plan.is_odd { RBig::NEG_ONE } else { RBig::ONE };
    for (step_index, step) in plan.steps.iter().enumerate() {
        check_cancelled(monitor)?;
        monitor.report_progress("Eliminating", step_index, plan.steps.len());
        let mut take_slot = |slot: &u32| std::mem::take(&mut slots[*slot as usize]);
        let pivot = take_slot(&step.pivot);
        let [row, column] = [&step.row, &step.column]
            .map(|line| line.iter().map(&mut take_slot).collect::<Vec<_>>());
        for (column_entry, targets) in column.iter().zip(step.targets.chunks(row.len().max(1))) {
            let factor = column_entry / &pivot;
            for (source, target) in row.iter().zip(targets) {
                check_cancelled(monitor)?;
                slots[*target as usize] -= &factor * source;
            }
        }
        product *= pivot;
    }
    Ok(product.into_parts().0)
}

/// Executes `plan` modulo primes. Returns `None` if too few primes divide no pivot.
pub fn execute_mod_primes(
    matrix: &IntegerMatrix,
    plan: &EliminationPlan,
    bound: HadamardBound,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<IBig>, Cancelled> {
    if bound.determinant_bits > TOTAL_PRIME_BITS {
        return Ok(None);
    }
    // Each entry's digits, most significant first.
    let entries: Vec<Vec<f32>> =
        matrix.entries().map(|(.., entry)| iter_digits(entry).rev().collect()).collect();
    let mut accumulator = CrtAccumulator::default();
    let mut primes = iter_primes();
    let mut unlucky_count = 0;
    while accumulator.determined_bits() < bound.determinant_bits {
        monitor.report_progress(
            "Working modulo primes",
            accumulator.determined_bits(),
            bound.determinant_bits,
        );
        let batch_count = (bound.determinant_bits - accumulator.determined_bits())
            .div_ceil(21 * LANE_COUNT)
            .min(64 * parallel::get_thread_count());
        let fields: Vec<PrimeField> = primes.by_ref().take(batch_count * LANE_COUNT).collect();
        if fields.len() < LANE_COUNT || unlucky_count > MAX_UNLUCKY_PRIMES {
            return Ok(None);
        }
        let run_chunk = |chunk: &[[PrimeField; LANE_COUNT]]| {
            let mut slots = Vec::new();
            chunk
                .iter()
                .map(|fields| run_plan(plan, &entries, fields, &mut slots, monitor))
                .collect_results()
        };
        // One chunk per thread, since allocating slots costs more than a batch.
        let chunk_size = batch_count.div_ceil(parallel::get_thread_count());
        let chunks: Vec<_> = fields.as_chunks().0.chunks(chunk_size).collect();
        let residues: Vec<Vec<Lanes>> =
            parallel::try_map(chunks.len(), |index| run_chunk(chunks[index]))?;
        let residues = residues.concat();
        for (field, residue) in fields.iter().zip(residues.as_flattened()) {
            // Zero means that the prime divides a pivot, and so gives no information.
            if *residue == 0.0 {
                unlucky_count += 1;
            } else {
                accumulator.add_residue(*field, *residue);
            }
        }
    }
    accumulator.into_value(monitor).map(Some)
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn run_plan(
    plan: &EliminationPlan,
    entries: &[Vec<f32>],
    fields: &[PrimeField; LANE_COUNT],
    slots: &mut Vec<Slot>,
    monitor: &dyn ProgressMonitor,
) -> Result<Lanes, Cancelled> {
    let fields = LaneFields {
        primes: fields.map(|field| field.prime),
        reciprocals: fields.map(|field| field.reciprocal),
    };
    slots.clear();
    slots.reserve(plan.slot_count);
    for digits in entries {
        let mut value = [0.0; LANE_COUNT];
        for digit in digits {
            value =
                fields.multiply_add(&value, &[BASE; LANE_COUNT], &[f64::from(*digit); LANE_COUNT]);
        }
        slots.push(Slot(value));
    }
    slots.resize(plan.slot_count, Slot([0.0; LANE_COUNT]));
    let mut product = [if plan.is_odd { -1.0 } else { 1.0 }; LANE_COUNT];
    let mut row = Vec::new();
    for (step_number, step) in (1usize..).zip(&plan.steps) {
        check_cancelled(monitor)?;
        // A step adds at most one product to a slot.
        if step_number.is_multiple_of(PRODUCTS_PER_SUM) {
            for slot in slots.iter_mut() {
                slot.0 = fields.reduce(&slot.0);
            }
        }
        let pivot = fields.reduce(&slots[step.pivot as usize].0);
        product = fields.multiply(&product, &pivot);
        if step.targets.is_empty() {
            for slot in step.row.iter().chain(&step.column) {
                slots[*slot as usize].take_lanes();
            }
            continue;
        }
        let negated_inverse = fields.multiply(&fields.invert(&pivot), &[-1.0; LANE_COUNT]);
        row.clear();
        for source in &step.row {
            row.push(
                fields.multiply(
                    &fields.reduce(&slots[*source as usize].take_lanes()),
                    &negated_inverse,
                ),
            );
        }
        for (column_entry, targets) in step.column.iter().zip(step.targets.chunks(row.len())) {
            let factor = fields.reduce(&slots[*column_entry as usize].take_lanes());
            for (source, target) in row.iter().zip(targets) {
                let Slot(target) = &mut slots[*target as usize];
                let source = *source;
                for lane in 0..LANE_COUNT {
                    target[lane] += factor[lane] * source[lane];
                }
            }
        }
    }
    Ok(product)
}

/// A prime for each lane.
struct LaneFields {
    primes: Lanes,
    reciprocals: Lanes,
}

impl LaneFields {
    #[inline(always)]
    fn multiply_add(&self, left: &Lanes, right: &Lanes, addend: &Lanes) -> Lanes {
        let mut result = [0.0; LANE_COUNT];
        for lane in 0..LANE_COUNT {
            let sum = left[lane] * right[lane] + addend[lane];
            result[lane] = sum - round_to_nearest(sum * self.reciprocals[lane]) * self.primes[lane];
        }
        result
    }

    #[inline(always)]
    fn reduce(&self, value: &Lanes) -> Lanes {
        self.multiply(value, &[1.0; LANE_COUNT])
    }

    #[inline(always)]
    fn multiply(&self, left: &Lanes, right: &Lanes) -> Lanes {
        self.multiply_add(left, right, &[-0.0; LANE_COUNT])
    }

    /// Inverts `value` as its power p − 2, by Fermat's little theorem. Unlike Euclid's algorithm,
    /// this takes the same steps in every lane.
    #[inline(always)]
    fn invert(&self, value: &Lanes) -> Lanes {
        let exponents = self.primes.map(|prime| prime as u32 - 2);
        let mut result = [1.0; LANE_COUNT];
        let mut square = *value;
        for bit in 0..22 {
            let mut factor = square;
            for lane in 0..LANE_COUNT {
                factor[lane] = if exponents[lane] >> bit & 1 == 1 { factor[lane] } else { 1.0 };
            }
            result = self.multiply(&result, &factor);
            square = self.multiply(&square, &square);
        }
        result
    }
}
