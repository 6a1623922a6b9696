//! A large divisor of the determinant.
//!
//! The denominator of a solution of `x A = b` divides the determinant, and for a random `b` is
//! nearly all of it. Lifting is sequential, so each thread lifts with its own prime, and the
//! Chinese remainder theorem combines the results.

use super::hadamard::HadamardBound;
use super::lifting::{Lifting, assemble_digits, count_required_digits};
use super::planes::DigitPlanes;
use super::reconstruction::{RandomProjection, guess_denominator, reconstruct_denominator};
use super::short_lifting::ShortStrips;
use crate::matrix::linalg::kernels::solver::ModularSolver;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::parallel;
use crate::random::SeededRng;
use dashu_base::{BitTest, ExtendedGcd};
use dashu_int::{IBig, UBig};
use std::sync::atomic::{AtomicUsize, Ordering};

/// After this fraction (1/n) of the digits, lifting stops if the divisor is likely to be small.
const EARLY_CHECK_DIVISOR: usize = 16;

/// A residue with its modulus.
struct Congruence {
    value: IBig,
    modulus: IBig,
}

impl Congruence {
    /// Combines two congruences by the Chinese remainder theorem. The moduli must be coprime.
    fn combine_with(self, other: Self) -> Self {
        let (_, inverse, _) = (&self.modulus).gcd_ext(&other.modulus);
        let multiple = (other.value - &self.value) * inverse % &other.modulus;
        Self { value: self.value + multiple * &self.modulus, modulus: self.modulus * other.modulus }
    }
}

/// Returns the denominator of a random weighted sum of the entries of `x`, for a random `b` of ones
/// and minus ones. `solvers` are for distinct primes, the smallest last.
pub fn find_large_divisor(
    matrix: &DigitPlanes,
    solvers: Vec<ModularSolver>,
    bound: HadamardBound,
    monitor: &dyn ProgressMonitor,
) -> Result<UBig, Cancelled> {
    let Some(smallest_prime) = solvers.last().map(|solver| solver.field) else {
        return Ok(UBig::ONE);
    };
    let order = matrix.order;
    let mut rng = SeededRng::new(0);
    let mut b = vec![vec![0.0; order]; matrix.planes.len()];
    b[0].fill_with(|| [1.0, -1.0][rng.next_below(2)]);
    let projection = RandomProjection::new(order, &mut rng);
    // By Cramer's rule each entry's numerator is the determinant with one row replaced by `b`.
    let numerator_bits = bound.replaced_row_bits + (order * RandomProjection::MAX_WEIGHT).bit_len();
    let digit_count =
        count_required_digits(numerator_bits + bound.determinant_bits, smallest_prime);
    let short_strips = ShortStrips::new(matrix);
    let strips = if short_strips.is_some() { Vec::new() } else { matrix.to_strips(order) };
    // The counter is shared, so a thread that starts late just computes fewer digits.
    let next_digit_index = AtomicUsize::new(0);
    let lift = |solver: ModularSolver| {
        let field = solver.field;
        let mut digit_vectors: Box<dyn Iterator<Item = Vec<f64>>> = match &short_strips {
            Some(short_strips) => Box::new(short_strips.iter_digits(solver, &b[0])),
            None => Box::new(
                Lifting { matrix: &strips, solver: solver.into(), residual: b.clone() }
                    .into_digits(),
            ),
        };
        let mut sums = Vec::new();
        while let digit_index = next_digit_index.fetch_add(1, Ordering::Relaxed)
            && digit_index < digit_count
        {
            check_cancelled(monitor)?;
            monitor.report_progress("Finding a divisor", digit_index, digit_count);
            let should_abort = sums.len() == digit_count / EARLY_CHECK_DIVISOR
                && guess_denominator(&sums, field, monitor)?.is_some();
            let Some(digits) = digit_vectors.next().filter(|_| !should_abort) else {
                next_digit_index.store(digit_count, Ordering::Relaxed);
                return Ok(None);
            };
            sums.push(projection.apply(&digits));
        }
        let modulus = IBig::from(field.modulus()).pow(sums.len());
        Ok(Some(Congruence { value: assemble_digits(&sums, field), modulus }))
    };
    let congruences: Option<Vec<_>> = parallel::try_map_owned(solvers, lift)?.into_iter().collect();
    match congruences
        .and_then(|congruences| congruences.into_iter().reduce(Congruence::combine_with))
    {
        Some(sum) => reconstruct_denominator(&sum.value, &sum.modulus, numerator_bits, monitor),
        // The solution is integral, or its denominator is too small to be worth proving.
        None => Ok(UBig::ONE),
    }
}
