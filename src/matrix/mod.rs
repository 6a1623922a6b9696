//! The calculator: matrix parsing, exact linear algebra, and step-by-step derivations.
//!
//! | module | responsibility |
//! | --- | --- |
//! | `input` | parses files, tables and expressions |
//! | `ambiguity` | the constructs that have two meanings, and the decisions between them |
//! | `ring` | the types of entries, and their arithmetic |
//! | `linalg` | products, elimination, determinants and characteristic polynomials, in every ring |
//! | `analysis` | the factors and roots of a symbolic result |
//! | `subspaces` | the rank, the null space, systems and eigenvectors |
//! | `steps` | step-by-step derivations and exercises |
//! | `operation` | the table of operations, and the request that applies one to an `operand` |
//! | `report` | the result of a request, rendered as text, JSON or speech |

pub mod ambiguity;
pub mod analysis;
mod any_matrix;
#[cfg(test)]
pub mod countdown;
mod error;
mod exact;
pub mod input;
pub mod linalg;
pub mod monitor;
mod number;
pub mod operand;
pub mod operation;
mod parsing;
pub mod render;
pub mod report;
pub mod ring;
pub mod steps;
pub mod subspaces;

pub use any_matrix::{AnyMatrix, LinearSystem};
pub use error::{MatrixError, MatrixErrorKind};
pub use exact::Exact;
pub use number::Number;

use crate::parallel;
use dashu_ratio::RBig;

pub const MAX_ORDER: usize = 5000;
/// The input size limit, both as a file and with exponents expanded to digits.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// Below this many rows, one pass over the entries is faster than waking threads.
const MIN_PARALLEL_ROW_COUNT: usize = 128;
/// Below this many entries, computing them is faster than waking threads.
const MIN_PARALLEL_ENTRY_COUNT: usize = 100;

/// A square matrix of exact numbers.
///
/// [`str::parse`] accepts every notation that `parlour det` does.
///
/// ```
/// use parlour::Matrix;
///
/// let matrix: Matrix = "[0.5 1/3; 3 4e2]".parse()?;
/// assert_eq!(matrix.determinant()?.to_string(), "199");
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matrix {
    /// Each row's nonzero entries with their column indices, sorted by column.
    rows: Vec<Vec<(u32, Number)>>,
    /// The column count. It can differ from the row count only within the crate.
    width: usize,
    notes: Vec<String>,
}

impl Matrix {
    /// Creates a matrix from rows of integers.
    ///
    /// ```
    /// let matrix = parlour::Matrix::from_integers([[1, 2], [3, 4]])?;
    /// assert_eq!(matrix.determinant()?.to_string(), "-2");
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows are not square, or there are more than 5,000.
    pub fn from_integers<N: Into<i128>>(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = N>>,
    ) -> Result<Self, MatrixError> {
        Self::from_fractions(
            rows.into_iter().map(|row| row.into_iter().map(|entry| (entry.into(), 1))),
        )
    }

    /// Creates a matrix from rows of `(numerator, denominator)`.
    ///
    /// ```
    /// let matrix = parlour::Matrix::from_fractions([[(1, 1), (1, 2)], [(1, 2), (1, 3)]])?;
    /// assert_eq!(matrix.determinant()?.to_string(), "1/12");
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a denominator is zero, the rows are not square, or there are more than 5,000.
    pub fn from_fractions<N: Into<i128>>(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (N, N)>>,
    ) -> Result<Self, MatrixError> {
        let to_number = |(numerator, denominator): (N, N)| {
            let number =
                Number::from_fraction(numerator.into().into(), denominator.into().into(), 0);
            number.ok_or_else(|| {
                MatrixError::new(MatrixErrorKind::DivisionByZero, "a denominator is zero")
            })
        };
        let rows = rows.into_iter().take(MAX_ORDER + 1);
        Self::from_numbers(
            rows.map(|row| row.into_iter().map(to_number).collect()).collect::<Result<_, _>>()?,
        )
    }

    /// Returns the number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.rows.len()
    }

    /// Returns the parser's notes on skipped or ambiguous input.
    ///
    /// ```
    /// let matrix: parlour::Matrix = "x,y\n1,2\n3,4".parse()?;
    /// assert_eq!(matrix.notes(), ["skipped line 1 as a title or header: \"x,y\""]);
    /// # Ok::<(), parlour::MatrixError>(())
    /// ```
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Computes the exact determinant, in lowest terms. A large matrix uses all cores.
    ///
    /// # Errors
    ///
    /// If the entries differ so much in scale that clearing their denominators would take over 1
    /// GiB.
    pub fn determinant(&self) -> Result<Exact, MatrixError> {
        linalg::rational::compute_determinant(self, &monitor::Unmonitored)
    }

    pub(crate) fn from_numbers(rows: Vec<Vec<Number>>) -> Result<Self, MatrixError> {
        if let Some(row) = rows.iter().position(|row| row.len() != rows.len()) {
            let order = rows.len();
            let entry_count = rows[row].len();
            return Err(MatrixError::wrong_shape(format!(
                "the matrix is not square: it has {order} rows, and row {} has {entry_count} entries",
                row + 1
            )));
        }
        Self::from_dense(rows)
    }

    /// Creates a rectangular matrix from dense `rows` of equal length.
    fn from_dense(rows: Vec<Vec<Number>>) -> Result<Self, MatrixError> {
        let width = rows.first().map_or(0, Vec::len);
        Self::from_sparse(width, rows.into_iter().map(to_sparse_row).collect())
    }

    /// Creates a matrix from the entries that `compute_row` returns for each index, in parallel.
    fn from_row_fn(
        height: usize,
        width: usize,
        compute_row: &(dyn Fn(usize) -> Vec<Number> + Sync),
    ) -> Self {
        Self::try_from_row_fn(height, width, &|index| Ok(compute_row(index))).expect("no row fails")
    }

    /// Like [`Self::from_row_fn`], up to the error of the first row that fails.
    fn try_from_row_fn(
        height: usize,
        width: usize,
        compute_row: &(dyn Fn(usize) -> Result<Vec<Number>, MatrixError> + Sync),
    ) -> Result<Self, MatrixError> {
        let min_parallel_height = MIN_PARALLEL_ENTRY_COUNT.div_ceil(width.max(1));
        let rows = parallel::map_from(min_parallel_height, height, |index| {
            compute_row(index).map(to_sparse_row)
        });
        Ok(Self { rows: rows.into_iter().collect::<Result<_, _>>()?, width, notes: Vec::new() })
    }

    fn from_sparse(width: usize, rows: Vec<Vec<(u32, Number)>>) -> Result<Self, MatrixError> {
        Self::check_size(&rows)?;
        Ok(Self { rows, width, notes: Vec::new() })
    }

    fn check_size(rows: &[Vec<(u32, Number)>]) -> Result<(), MatrixError> {
        if rows.len() > MAX_ORDER {
            return Err(MatrixError::order_limit_exceeded());
        }
        let count_row_digits = |row: &Vec<(u32, Number)>| {
            row.iter().map(|(_, entry)| entry.estimate_digit_count()).sum::<usize>()
        };
        if map_rows(rows, count_row_digits).into_iter().sum::<usize>() > MAX_INPUT_BYTES {
            return Err(MatrixError::too_large(
                "with its exponents written out, the matrix is larger than the limit of 256 MiB",
            ));
        }
        Ok(())
    }

    fn get_entry(&self, row: usize, column: usize) -> Option<&Number> {
        let entry_index =
            self.rows[row].binary_search_by_key(&(column as u32), |(column, _)| *column);
        entry_index.ok().map(|entry_index| &self.rows[row][entry_index].1)
    }

    fn to_dense(&self) -> Vec<Vec<RBig>> {
        let value =
            |row, column| self.get_entry(row, column).map_or(RBig::ZERO, Number::to_rational);
        (0..self.order())
            .map(|row| (0..self.width).map(|column| value(row, column)).collect())
            .collect()
    }
}

fn to_sparse_row(row: Vec<Number>) -> Vec<(u32, Number)> {
    let mut entries = Vec::with_capacity(row.iter().filter(|entry| !entry.is_zero()).count());
    entries.extend((0..).zip(row).filter(|(_, entry)| !entry.is_zero()));
    entries
}

/// Returns whether `predicate` holds for any entry of `rows`.
fn any_entry<T>(rows: &[Vec<T>], predicate: &dyn Fn(&T) -> bool) -> bool {
    rows.iter().any(|row| row.iter().any(predicate))
}

/// Returns whether `predicate` holds for every entry of `rows`.
fn all_entries<T>(rows: &[Vec<T>], predicate: &dyn Fn(&T) -> bool) -> bool {
    rows.iter().all(|row| row.iter().all(predicate))
}

/// Applies `transform` to each entry of `rows`, row by row, up to the first error.
fn try_map_entries<T, U, E>(
    rows: Vec<Vec<T>>,
    transform: &mut dyn FnMut(T) -> Result<U, E>,
) -> Result<Vec<Vec<U>>, E> {
    let mut new_rows = Vec::with_capacity(rows.len());
    for row in rows {
        let mut new_row = Vec::with_capacity(row.len());
        for entry in row {
            new_row.push(transform(entry)?);
        }
        new_rows.push(new_row);
    }
    Ok(new_rows)
}

/// Sorts the entries of a sparse `row` by column. The sort is stable.
fn sort_by_column(row: &mut [(u32, Number)]) {
    row.sort_by_key(|(column, _)| *column);
}

/// Maps `transform` over `rows`, in parallel from `MIN_PARALLEL_ROW_COUNT` rows.
fn map_rows<R: Sync, T: Send>(rows: &[R], transform: impl Fn(&R) -> T + Sync) -> Vec<T> {
    parallel::map_from(MIN_PARALLEL_ROW_COUNT, rows.len(), |index| transform(&rows[index]))
}
