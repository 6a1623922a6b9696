//! The dense path: the determinant modulo enough primes to determine it within a bound.
//!
//! Each prime costs an LU factorisation, so two techniques reduce their number. Lifting finds a
//! large [`divisor`](super::divisor), and [`gram`] finds a tight bound. The gap between them is
//! usually a few bits. Zero is proved by a [`null_vector`](super::null_vector) instead.

use super::divisor::find_large_divisor;
use super::gram;
use super::hadamard::HadamardBound;
use super::integer_matrix::IntegerMatrix;
use super::null_vector::is_singular;
use super::planes::DigitPlanes;
use crate::matrix::linalg::kernels::lu::LuFactorization;
use crate::matrix::linalg::kernels::solver::ModularSolver;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::field::ResidueRing;
use crate::matrix::ring::prime_field::PrimeField;
use crate::matrix::ring::primes::iter_primes;
use crate::matrix::ring::remainders::{CrtAccumulator, Residue};
use crate::parallel;
use dashu_base::BitTest;
use dashu_int::IBig;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The total number of residues that all threads' matrices may hold.
const MAX_TOTAL_CELL_COUNT: usize = 12 << 20;
const MAX_LIFTING_THREADS: usize = 8;
/// Lifting is quadratic in the entries' length. It is faster up to this many planes, given two rows
/// per plane.
const MAX_LIFTED_PLANES: usize = 64;
/// From this many planes, the matrix is reduced for a batch of primes at once.
const MIN_BATCHED_PLANES: usize = 8;
const MAX_BATCH_SIZE: usize = 128;

/// Computes the determinant. `bound` must not exceed the total bits of the available primes.
pub fn compute_determinant(
    matrix: &IntegerMatrix,
    bound: HadamardBound,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    let order = matrix.order();
    let planes = DigitPlanes::new(matrix);
    let can_lift = planes.outliers.is_empty();
    let should_lift = can_lift && planes.planes.len() <= MAX_LIFTED_PLANES.min(order / 2);
    let mut prime_source = iter_primes();
    let trial_count =
        if should_lift { choose_thread_count(order).min(MAX_LIFTING_THREADS) } else { 1 };
    let fields: Vec<PrimeField> = prime_source.by_ref().take(trial_count).collect();
    let trials = parallel::try_map(fields.len(), |index| {
        TrialFactorization::new(&planes, fields[index], monitor)
    })?;
    if can_lift
        && trials.iter().all(|trial| trial.solver.is_none())
        && is_singular(matrix, &planes, &trials[0].pivots, bound, monitor)?
    {
        return Ok(IBig::ZERO);
    }
    let known_residues = trials.iter().map(|trial| trial.residue).collect();
    let solvers =
        trials.into_iter().filter_map(|trial| trial.solver).filter(|_| should_lift).collect();
    let (divisor, tight_bound) = parallel::join(
        || find_large_divisor(&planes, solvers, bound, monitor),
        || gram::compute_bound(matrix, monitor),
    );
    let bits = tight_bound?.map_or(bound.determinant_bits, |bits| bits.min(bound.determinant_bits));
    compute_from_divisor(&planes, divisor?.into(), bits, known_residues, prime_source, monitor)
}

/// The result of an LU factorisation modulo one of the first primes.
struct TrialFactorization {
    residue: Residue,
    pivots: Vec<usize>,
    /// `None` if the matrix is singular modulo that prime.
    solver: Option<ModularSolver>,
}

impl TrialFactorization {
    fn new(
        planes: &DigitPlanes,
        field: PrimeField,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, Cancelled> {
        let mut cells = Vec::new();
        planes.reduce_into(field, &mut cells);
        let lu = LuFactorization::new(&mut cells, (planes.order, planes.order), &field, monitor)?;
        let determinant = lu.compute_determinant();
        Ok(Self {
            residue: (field, determinant),
            pivots: lu.list_leading_pivot_columns(),
            solver: (determinant != 0.0).then(|| lu.into_solver()),
        })
    }
}

/// Computes the determinant from a `divisor`, a bound of `bits` bits, and the `known_residues`.
fn compute_from_divisor(
    planes: &DigitPlanes,
    divisor: IBig,
    bits: usize,
    mut known_residues: Vec<Residue>,
    mut prime_source: impl Iterator<Item = PrimeField>,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    let bits_needed = (bits + 1).saturating_sub(divisor.bit_len());
    let mut quotient = CrtAccumulator::default();
    loop {
        for (field, residue) in known_residues {
            check_cancelled(monitor)?;
            // A prime that divides the divisor gives no information.
            let divisor_residue = field.embed_integer(&divisor);
            if divisor_residue != 0.0 {
                quotient.add_residue(field, field.reduce(residue * field.invert(divisor_residue)));
            }
        }
        if quotient.determined_bits() >= bits_needed {
            return Ok(quotient.into_value(monitor)? * divisor);
        }
        let fields =
            take_primes(&mut prime_source, (bits_needed - quotient.determined_bits()) as f64);
        // The skipped primes have no more bits than the divisor, which needs no primes itself.
        assert!(!fields.is_empty(), "the bound is within the supply of primes");
        known_residues = compute_residues(planes, &fields, monitor)?;
    }
}

/// Takes primes from `prime_source` until they total at least `bits` bits.
fn take_primes(prime_source: &mut impl Iterator<Item = PrimeField>, bits: f64) -> Vec<PrimeField> {
    let mut fields = Vec::new();
    let mut total_bits = 0.0;
    while total_bits < bits
        && let Some(field) = prime_source.next()
    {
        total_bits += field.prime.log2();
        fields.push(field);
    }
    fields
}

/// Returns how many threads may each hold a matrix of `order`.
fn choose_thread_count(order: usize) -> usize {
    parallel::get_thread_count().min((MAX_TOTAL_CELL_COUNT / order.pow(2).max(1)).max(2))
}

/// Computes the determinant modulo each of `fields`, in parallel.
fn compute_residues(
    planes: &DigitPlanes,
    fields: &[PrimeField],
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<Residue>, Cancelled> {
    let order = planes.order;
    let thread_count = choose_thread_count(order);
    let max_batch_size =
        (MAX_TOTAL_CELL_COUNT / 4 / thread_count / order.pow(2)).clamp(1, MAX_BATCH_SIZE);
    // With few planes batching saves little, and a small batch stays in the cache.
    let plane_count = planes.planes.len();
    let batch_size = if plane_count < MIN_BATCHED_PLANES {
        1
    } else {
        max_batch_size.min(plane_count.next_power_of_two())
    };
    let batches: Vec<&[PrimeField]> =
        fields.chunks(batch_size.min(fields.len().div_ceil(thread_count))).collect();
    let next_batch_index = AtomicUsize::new(0);
    let run_worker = |_| {
        let mut cells = Vec::new();
        let mut residues = Vec::new();
        while let index = next_batch_index.fetch_add(1, Ordering::Relaxed)
            && let Some(batch) = batches.get(index)
        {
            check_cancelled(monitor)?;
            monitor.report_progress("Working modulo primes", index, batches.len());
            planes.reduce_many_into(batch, &mut cells);
            for (&field, cells) in batch.iter().zip(cells.chunks_exact_mut(order * order)) {
                let lu = LuFactorization::new(cells, (order, order), &field, monitor)?;
                residues.push((field, lu.compute_determinant()));
            }
        }
        Ok(residues)
    };
    let residues: Vec<Vec<Residue>> = parallel::try_map(thread_count, run_worker)?;
    Ok(residues.concat())
}
