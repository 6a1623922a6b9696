//! Expressing columns in the pivot columns, with as few digits as the solution needs.
//!
//! The weights of a column are fractions, and [`Lifting`] ends only once the column is multiplied by
//! their common denominator. The determinant of the pivots is always one, but for a structured
//! matrix, such as Hilbert's or a product of low rank, it is far longer than needed. So a shorter
//! denominator is first guessed from a few digits. A guess needs no proof of its own: a zero residual
//! proves the weights, whichever multiplier led to it.

use super::columns::ColumnPlanes;
use super::lifting::{Lifting, assemble_digits, to_base_p_digits};
use super::reconstruction::{RandomProjection, guess_denominator};
use crate::matrix::MatrixError;
use crate::matrix::linalg::kernels::solver::ModularSolver;
use crate::matrix::linalg::kernels::strips::Strips;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::parallel;
use crate::random::SeededRng;
use dashu_base::{BitTest, Gcd};
use dashu_int::IBig;
use std::sync::Arc;

/// The digits beyond the multiplier's at which a denominator is first guessed.
const FIRST_GUESS_DIGIT_COUNT: usize = 4;
/// A shorter common factor is not cancelled, since other columns are likely to lack part of it.
const MIN_CANCELLED_BITS: usize = 64;

/// A column's weights, as fractions with a common denominator.
pub struct SolvedColumn {
    pub numerators: Vec<IBig>,
    pub denominator: IBig,
}

impl SolvedColumn {
    /// Returns the bit length of the longest numerator or denominator.
    pub fn count_max_bits(&self) -> usize {
        self.numerators.iter().map(IBig::bit_len).fold(self.denominator.bit_len(), usize::max)
    }

    /// Divides the numerators and the denominator by their greatest common divisor, if it is long.
    fn cancel_long_factor(mut self) -> Self {
        let mut factor = self.denominator.clone();
        for numerator in &self.numerators {
            factor = factor.gcd(numerator).into();
            if factor.bit_len() < MIN_CANCELLED_BITS {
                return self;
            }
        }
        for value in self.numerators.iter_mut().chain([&mut self.denominator]) {
            *value /= &factor;
        }
        self
    }
}

/// Why a column was not solved.
pub enum ColumnError {
    /// The column is not a combination of the pivot columns to its left.
    UnluckyPrime,
    Fatal(MatrixError),
}

impl<E: Into<MatrixError>> From<E> for ColumnError {
    fn from(error: E) -> Self {
        Self::Fatal(error.into())
    }
}

/// Solves for the non-pivot columns of a matrix, from one factorisation modulo a prime.
pub struct ColumnSolver<'a> {
    pub columns: &'a ColumnPlanes,
    pub pivots: &'a [usize],
    /// The pivot columns.
    pub strips: Vec<Strips>,
    pub solver: Arc<ModularSolver>,
    pub monitor: &'a dyn ProgressMonitor,
}

impl ColumnSolver<'_> {
    /// Solves for `column`, given the determinant `minor` of the pivots.
    pub fn solve_with_minor(
        &self,
        column: usize,
        minor: &IBig,
    ) -> Result<SolvedColumn, ColumnError> {
        let mut scaled = ScaledColumn::new(self, column, minor);
        scaled.lift_until(usize::MAX)?;
        Ok(scaled.assemble(minor.clone())?.cancel_long_factor())
    }

    /// Solves for `column`, with a denominator that is a multiple of `denominator`. Returns `None`
    /// if that takes over `digit_budget` digits more than the denominator has.
    pub fn solve_by_guessing(
        &self,
        column: usize,
        mut denominator: IBig,
        digit_budget: usize,
    ) -> Result<Option<SolvedColumn>, ColumnError> {
        let mut scaled = ScaledColumn::new(self, column, &denominator);
        let max_digit_count = scaled.multiplier.len() + digit_budget;
        let mut extra_digit_count = FIRST_GUESS_DIGIT_COUNT;
        let mut rng = SeededRng::new(0);
        loop {
            let digit_count = max_digit_count.min(scaled.multiplier.len() + extra_digit_count);
            if scaled.lift_until(digit_count)? {
                return Ok(Some(scaled.assemble(denominator)?));
            }
            match scaled.guess_missing_factor(&mut rng)? {
                Some(factor) if scaled.multiplier.len() < max_digit_count => {
                    denominator *= factor;
                    scaled = ScaledColumn::new(self, column, &denominator);
                }
                None if digit_count < max_digit_count => extra_digit_count *= 2,
                _ => return Ok(None),
            }
        }
    }
}

/// The lifting of one column times a multiplier.
struct ScaledColumn<'a> {
    owner: &'a ColumnSolver<'a>,
    column: usize,
    /// The base-p digits of the multiplier.
    multiplier: Vec<f64>,
    lifting: Lifting<'a>,
    /// Each digit of every weight, least significant first.
    digit_vectors: Vec<Vec<f64>>,
}

impl<'a> ScaledColumn<'a> {
    fn new(owner: &'a ColumnSolver<'a>, column: usize, multiplier: &IBig) -> Self {
        let planes = owner.columns.get_column(column);
        let is_zero = planes.iter().all(|plane| plane.iter().all(|&digit| digit == 0.0));
        let residual = vec![vec![0.0; planes[0].len()]; planes.len()];
        Self {
            owner,
            column,
            multiplier: if is_zero {
                Vec::new()
            } else {
                to_base_p_digits(multiplier, owner.solver.field)
            },
            lifting: Lifting { matrix: &owner.strips, solver: owner.solver.clone(), residual },
            digit_vectors: Vec::new(),
        }
    }

    /// Lifts up to `max_digit_count` digits in all. Returns whether the weights are complete.
    fn lift_until(&mut self, max_digit_count: usize) -> Result<bool, ColumnError> {
        let planes = self.owner.columns.get_column(self.column);
        let first_later_pivot = self.owner.pivots.partition_point(|&pivot| pivot < self.column);
        while self.digit_vectors.len() < self.multiplier.len() || !self.lifting.is_finished() {
            if self.digit_vectors.len() >= max_digit_count {
                return Ok(false);
            }
            check_cancelled(self.owner.monitor)?;
            if let Some(&digit) = self.multiplier.get(self.digit_vectors.len()) {
                self.lifting.add_to_residual(&planes, digit);
            }
            let digits = self
                .lifting
                .next_digits()
                .filter(|digits| digits[first_later_pivot..].iter().all(|&digit| digit == 0.0));
            self.digit_vectors.push(digits.ok_or(ColumnError::UnluckyPrime)?);
        }
        Ok(true)
    }

    /// Guesses the denominator of a random projection of the weights, if it is above 1.
    fn guess_missing_factor(&self, rng: &mut SeededRng) -> Result<Option<IBig>, Cancelled> {
        let projection = RandomProjection::new(self.owner.pivots.len(), rng);
        let sums = Vec::from_iter(self.digit_vectors.iter().map(|digits| projection.apply(digits)));
        let denominator = guess_denominator(&sums, self.owner.solver.field, self.owner.monitor)?;
        Ok(denominator.filter(|denominator| !denominator.is_one()).map(IBig::from))
    }

    /// Assembles the complete weights, which are over `denominator`.
    fn assemble(&self, denominator: IBig) -> Result<SolvedColumn, Cancelled> {
        let assemble_weight = |index: usize| {
            check_cancelled(self.owner.monitor)?;
            let digits = Vec::from_iter(self.digit_vectors.iter().map(|digits| digits[index]));
            Ok(assemble_digits(&digits, self.owner.solver.field))
        };
        let numerators = parallel::try_map_batches(self.owner.pivots.len(), 64, &assemble_weight)?;
        Ok(SolvedColumn { numerators, denominator })
    }
}
