//! The rank and the reduced row echelon form of a matrix of rationals, both proved.
//!
//! Modulo a prime, the pivot rows and columns intersect in an invertible square B, so the rank is
//! at least B's order. Each other column is then expressed in the pivot columns, by a
//! [`ColumnSolver`].
//!
//! Lifting tracks the column's residual in every row, not only in B's. When the residual is zero,
//! the column is exactly that combination. If it also uses no pivot to its right, the form is
//! proved. Otherwise the prime was unlucky, and the next one is tried.

use super::bareiss;
use super::clearing::{IntegerRows, clear_rows};
use super::column_solver::{ColumnError, ColumnSolver, SolvedColumn};
use super::columns::ColumnPlanes;
use super::compute_determinant;
use super::hadamard::bound_minor_bits;
use super::lifting::count_required_digits;
use super::planes::{MAX_DIGIT_COUNT, count_digits};
use crate::collections::CollectResults;
use crate::matrix::linalg::EchelonRequest;
use crate::matrix::linalg::kernels::dense::{DenseMatrix, list_free_columns};
use crate::matrix::linalg::kernels::lu::LuFactorization;
use crate::matrix::linalg::limits::{check_result_size, check_work};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::prime_field::PrimeField;
use crate::matrix::ring::primes::{first_prime, iter_primes};
use crate::matrix::{Matrix, MatrixError, Number};
use crate::parallel;
use dashu_base::{BitTest, Gcd};
use dashu_int::IBig;
use dashu_ratio::RBig;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// With at most this many rows or columns, exact elimination is faster than lifting.
const MAX_DIRECT_DIMENSION: usize = 8;
/// How much slower a product of digits is in lifting than in a matrix product.
const LIFTING_SLOWDOWN: f64 = 4.0;
/// A guessed denominator is abandoned after this fraction (1/n) of the digits that a minor may have.
const GUESS_BUDGET_DIVISOR: usize = 16;

/// A reduced row echelon form.
pub struct RationalEchelon {
    /// The column of each row's leading 1.
    pub pivots: Vec<usize>,
    /// The non-pivot columns, without the zero rows.
    pub free_columns: Matrix,
    /// The determinant of the pivot columns, if every row has a pivot and the reduction needed it.
    pub minor: Option<RBig>,
}

/// A [`RationalEchelon`] of the rows scaled to integers, before its fractions are reduced.
struct IntegerEchelon {
    pivots: Vec<usize>,
    free_columns: Vec<SolvedColumn>,
    minor: Option<IBig>,
}

pub fn row_reduce(
    matrix: &Matrix,
    request: EchelonRequest,
    monitor: &dyn ProgressMonitor,
) -> Result<RationalEchelon, MatrixError> {
    let integer_rows = clear_rows(matrix, monitor)?;
    let height = matrix.rows.len();
    let width = matrix.width;
    let min_dimension = height.min(width);
    let plane_count =
        integer_rows.rows.iter().flatten().map(|(_, entry)| count_digits(entry)).max().unwrap_or(1);
    let echelon = if request == EchelonRequest::Rank
        && let Some(pivots) = find_full_rank_pivots(&integer_rows, width, monitor)?
    {
        IntegerEchelon { pivots, free_columns: Vec::new(), minor: None }
    } else if min_dimension <= MAX_DIRECT_DIMENSION {
        // Each step multiplies minors, at a cost that is subquadratic in their length.
        let step_cost = 32.0 * ((min_dimension * plane_count) as f64).powf(1.6);
        check_work((height * width * min_dimension) as f64 * step_cost)?;
        let bareiss::ScaledEchelon { pivots, free_columns, scale } =
            bareiss::row_reduce(&integer_rows.rows, width, request, monitor)?;
        let to_column = |numerators| SolvedColumn { numerators, denominator: scale.clone() };
        let free_columns = free_columns.into_iter().map(to_column).collect();
        IntegerEchelon { pivots, free_columns, minor: Some(scale) }
    } else if plane_count.saturating_mul(height * width) > MAX_DIGIT_COUNT {
        return Err(MatrixError::too_large(
            "row reduction takes up to 400 million digits, counting every entry as long as the longest",
        ));
    } else {
        let columns = ColumnPlanes::new(&integer_rows.rows, width, plane_count);
        let problem =
            EchelonProblem { matrix, integer_rows: &integer_rows, columns, request, monitor };
        problem.reduce()?
    };
    let IntegerEchelon { pivots, free_columns, minor } = echelon;
    let row_count = if request == EchelonRequest::Rank { 0 } else { pivots.len() };
    let divide_row = |row: usize| {
        let divide = |column: &SolvedColumn| {
            check_cancelled(monitor)?;
            Ok::<_, MatrixError>(Number::new(
                RBig::from_parts_signed(column.numerators[row].clone(), column.denominator.clone()),
                0,
            ))
        };
        free_columns.iter().map(divide).collect_results()
    };
    let free_columns = Matrix::try_from_row_fn(row_count, width - pivots.len(), &divide_row)?;
    let minor = minor
        .filter(|_| row_count == height)
        .map(|minor| RBig::from(minor) / integer_rows.compute_scale(0..height));
    Ok(RationalEchelon { pivots, free_columns, minor })
}

/// Returns the pivot columns modulo one prime, if they are as many as possible. That proves the rank.
fn find_full_rank_pivots(
    integer_rows: &IntegerRows,
    width: usize,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Vec<usize>>, Cancelled> {
    let field = first_prime();
    let height = integer_rows.rows.len();
    let mut residues = DenseMatrix::from_row_fn(height, width, &|index, row| {
        for (column, entry) in &integer_rows.rows[index] {
            row[*column as usize] = field.reduce_integer(entry);
        }
    });
    let lu = LuFactorization::new(&mut residues.cells, (height, width), &field, monitor)?;
    Ok(Some(lu.pivot_columns().to_vec()).filter(|pivots| pivots.len() == height.min(width)))
}

/// A matrix being reduced, in each representation that the algorithm needs.
struct EchelonProblem<'a> {
    matrix: &'a Matrix,
    integer_rows: &'a IntegerRows,
    columns: ColumnPlanes,
    request: EchelonRequest,
    monitor: &'a dyn ProgressMonitor,
}

impl EchelonProblem<'_> {
    /// Tries each prime in turn, until one is not unlucky.
    fn reduce(&self) -> Result<IntegerEchelon, MatrixError> {
        for field in iter_primes() {
            match self.reduce_with_prime(field) {
                Ok(echelon) => return Ok(echelon),
                Err(ColumnError::Fatal(error)) => return Err(error),
                Err(ColumnError::UnluckyPrime) => {}
            }
        }
        Err(MatrixError::too_large("the entries are too long for row reduction"))
    }

    fn reduce_with_prime(&self, field: PrimeField) -> Result<IntegerEchelon, ColumnError> {
        let monitor = self.monitor;
        let height = self.matrix.rows.len();
        let width = self.matrix.width;
        // Columns are processed in order, so the first independent ones are found.
        let residues = self.columns.to_residues(field);
        let mut cells = residues.clone();
        let transposed_lu = LuFactorization::new(&mut cells, (width, height), &field, monitor)?;
        let pivots = transposed_lu.pivot_rows().to_vec();
        let mut rows = transposed_lu.pivot_columns().to_vec();
        rows.sort_unstable();
        let rank = pivots.len();

        let mut square = Vec::with_capacity(rank * rank);
        for column in &pivots {
            square.extend(rows.iter().map(|row| residues[column * height + row]));
        }
        let solver = Arc::new(
            LuFactorization::new(&mut square, (rank, rank), &field, monitor)?
                .into_solver()
                .with_column_map(&rows),
        );
        let strips = self.columns.to_strips(&pivots);
        let solver =
            ColumnSolver { columns: &self.columns, pivots: &pivots, strips, solver, monitor };
        let (free_columns, minor) = self.solve_free_columns(&solver, &rows)?;
        Ok(IntegerEchelon { pivots, free_columns, minor })
    }

    /// Solves for the non-pivot columns. Also returns the minor in `pivot_rows`, if it was needed.
    ///
    /// The columns are solved in growing batches, each from the denominators of those before, so the
    /// work does not depend on thread timing. The last come first, since they use the most pivots.
    fn solve_free_columns(
        &self,
        solver: &ColumnSolver,
        pivot_rows: &[usize],
    ) -> Result<(Vec<SolvedColumn>, Option<IBig>), ColumnError> {
        let rank = pivot_rows.len();
        let field = solver.solver.field;
        let columns =
            Vec::from_iter(list_free_columns(solver.pivots, self.matrix.width).into_iter().rev());
        let guess_bits =
            bound_minor_bits(pivot_rows.iter().map(|&row| &self.integer_rows.rows[row]))
                / GUESS_BUDGET_DIVISOR;
        let mut solutions: Vec<SolvedColumn> = Vec::with_capacity(columns.len());
        let mut minor = None;
        let mut denominator = IBig::ONE;
        let mut max_bits = 0;
        while solutions.len() < columns.len() {
            self.check_limits(rank, max_bits)?;
            let batch = &columns[solutions.len()..columns.len().min(3 * solutions.len() + 1)];
            let digit_budget = count_required_digits(guess_bits + max_bits, field);
            let started_count = AtomicUsize::new(solutions.len());
            let guesses = parallel::try_map(batch.len(), |index| {
                let completed_count = started_count.fetch_add(1, Ordering::Relaxed);
                self.monitor.report_progress("Reducing", completed_count, columns.len());
                solver.solve_by_guessing(batch[index], denominator.clone(), digit_budget)
            })?;
            if minor.is_none() && guesses.iter().any(Option::is_none) {
                minor = Some(self.compute_minor(pivot_rows, solver.pivots)?);
            }
            let complete_guess = |(guess, &column): (Option<SolvedColumn>, &usize)| match guess {
                Some(solution) => Ok(solution),
                None => {
                    solver.solve_with_minor(column, minor.as_ref().expect("a guess has failed"))
                }
            };
            let first_new_index = solutions.len();
            solutions.extend(parallel::try_map_owned(
                guesses.into_iter().zip(batch).collect(),
                complete_guess,
            )?);
            for solution in &solutions[first_new_index..] {
                max_bits = max_bits.max(solution.count_max_bits());
                if solution.denominator != denominator {
                    let missing_factor =
                        &solution.denominator / (&denominator).gcd(&solution.denominator);
                    denominator *= missing_factor;
                }
            }
        }
        solutions.reverse();
        Ok((solutions, minor))
    }

    /// Computes the minor of the integer rows, and checks the limits for solutions of its length.
    fn compute_minor(&self, rows: &[usize], columns: &[usize]) -> Result<IBig, MatrixError> {
        let minor = compute_determinant(&self.extract_submatrix(rows, columns), self.monitor)?.0;
        let (minor, _) =
            (minor * self.integer_rows.compute_scale(rows.iter().copied())).into_parts();
        self.check_limits(rows.len(), minor.bit_len())?;
        Ok(minor)
    }

    /// Extracts the submatrix at `rows` and `columns`, which are both sorted.
    fn extract_submatrix(&self, rows: &[usize], columns: &[usize]) -> Matrix {
        let mut new_indices = vec![None; self.matrix.width];
        for (new_index, &column) in (0..).zip(columns) {
            new_indices[column] = Some(new_index);
        }
        let extract_row = |index: usize| {
            let row = rows[index];
            let mut sub_row = Vec::with_capacity(columns.len().min(self.matrix.rows[row].len()));
            for (column, entry) in &self.matrix.rows[row] {
                if let Some(new_index) = new_indices[*column as usize] {
                    sub_row.push((new_index, entry.clone()));
                }
            }
            sub_row
        };
        Matrix {
            rows: parallel::map(rows.len(), extract_row),
            width: columns.len(),
            notes: Vec::new(),
        }
    }

    fn check_limits(&self, rank: usize, entry_bits: usize) -> Result<(), MatrixError> {
        let entry_count = rank * (self.matrix.width - rank);
        let plane_count = self.columns.plane_count();
        let work = [
            entry_count,
            entry_bits / 22 + plane_count,
            plane_count * self.matrix.rows.len() + rank,
        ];
        if self.request == EchelonRequest::Entries {
            check_result_size(entry_count, entry_bits)?;
        }
        check_work(LIFTING_SLOWDOWN * work.map(|factor| factor as f64).into_iter().product::<f64>())
    }
}
