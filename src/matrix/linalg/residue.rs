//! Operations on an integer matrix under a modulus.
//!
//! A function returns `None` if it meets a pivot that has no inverse. That needs a composite
//! modulus, for which the caller has a slower method.

use super::EchelonRequest;
use super::kernels::bit_rows::BitRows;
use super::kernels::dense::{DenseEchelon, DenseMatrix};
use super::kernels::digits::DigitPlan;
use super::kernels::integer_product::estimate_factor_cost;
use super::kernels::lu::{LuFactorization, estimate_product_count};
use super::kernels::ring_product::MatrixRing;
use super::kernels::{adjugate, hessenberg};
use super::limits::{check_result_size, check_work};
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::ring::field::{ResidueRing, raise_by_squaring};
use crate::matrix::ring::residues::with_residue_ring;
use crate::matrix::{Matrix, MatrixError, Number};
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

/// How much slower a product with a vector is than one with a matrix, for each term.
const VECTOR_PRODUCT_SLOWDOWN: f64 = 8.0;

/// A reduced row echelon form modulo some number.
pub struct ResidueEchelon {
    pub pivots: Vec<usize>,
    pub free_columns: Matrix,
    /// The determinant of the pivot columns, if every row has a pivot.
    pub minor: IBig,
}

pub fn row_reduce(
    matrix: &Matrix,
    modulus: &UBig,
    request: EchelonRequest,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<ResidueEchelon>, MatrixError> {
    let size = (matrix.rows.len(), matrix.width);
    if *modulus == 2u8.into() {
        let list_parities = |index: usize| {
            matrix.rows[index].iter().map(|(column, number)| {
                let is_odd = match number {
                    Number::Small(value, _) => value % 2 != 0,
                    Number::Big(value, _) => value.numerator().bit(0),
                };
                (*column as usize, is_odd)
            })
        };
        let echelon = BitRows::new(size, list_parities).reduce(monitor)?;
        return Ok(Some(convert_echelon(echelon, request, |&bit| bit.into())));
    }
    check_reduction_cost(1, size, modulus)?;
    with_residue_ring!(modulus, |ring| {
        let mut residues = to_residues(matrix, ring);
        let lu = LuFactorization::try_new(&mut residues.cells, size, ring, monitor)?;
        Ok(lu.map(|lu| convert_echelon(lu.to_echelon(), request, |value| ring.to_integer(value))))
    })
}

fn convert_echelon<T: Clone + Default + Send + Sync>(
    mut echelon: DenseEchelon<T>,
    request: EchelonRequest,
    to_integer: impl Fn(&T) -> IBig + Sync,
) -> ResidueEchelon {
    if request == EchelonRequest::Rank {
        echelon.free_columns.height = 0;
    }
    ResidueEchelon {
        pivots: echelon.pivots,
        minor: to_integer(&echelon.minor),
        free_columns: from_residues(&echelon.free_columns, to_integer),
    }
}

pub fn multiply(
    lhs: &Matrix,
    rhs: &Matrix,
    modulus: &UBig,
    monitor: &dyn ProgressMonitor,
) -> Result<Matrix, MatrixError> {
    let entry_count = lhs.rows.len() * rhs.width;
    check_cost(entry_count as f64 * lhs.width as f64, entry_count, modulus)?;
    with_residue_ring!(modulus, |ring| {
        let product =
            ring.multiply_matrices(&to_residues(lhs, ring), &to_residues(rhs, ring), monitor)?;
        Ok(from_residues(&product, |value| ring.to_integer(value)))
    })
}

/// Raises the square `base` to the power `exponent`. Returns `None` if `exponent` is zero.
pub fn raise_to_power(
    base: &Matrix,
    exponent: &UBig,
    modulus: &UBig,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Matrix>, MatrixError> {
    /// The fixed cost of one product is about that of this many more rows.
    const OVERHEAD_ROWS: usize = 8;
    let step_count = (exponent.bit_len() + exponent.count_ones()).saturating_sub(2);
    let product_count = step_count as f64 * ((base.width + OVERHEAD_ROWS) as f64).powi(3);
    check_cost(product_count, base.width.pow(2), modulus)?;
    with_residue_ring!(modulus, |ring| {
        let mut completed_count = 0;
        let power = raise_by_squaring(&to_residues(base, ring), exponent, &mut |lhs, rhs| {
            monitor.report_progress("Multiplying", completed_count, step_count);
            completed_count += 1;
            ring.multiply_matrices(lhs, rhs, monitor)
        })?;
        Ok(power.map(|power| from_residues(&power, |value| ring.to_integer(value))))
    })
}

pub fn compute_adjugate(
    matrix: &Matrix,
    modulus: &UBig,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Matrix>, MatrixError> {
    let order = matrix.width;
    check_cost(estimate_product_count((order, 2 * order)), order * order, modulus)?;
    with_residue_ring!(modulus, |ring| {
        let adjugate = adjugate::compute_adjugate(&to_residues(matrix, ring), ring, monitor)?;
        Ok(adjugate.map(|adjugate| from_residues(&adjugate, |value| ring.to_integer(value))))
    })
}

/// Computes the coefficients of det(λI − A), from the constant up.
pub fn compute_characteristic_coefficients(
    matrix: &Matrix,
    modulus: &UBig,
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Vec<IBig>>, MatrixError> {
    let product_count = VECTOR_PRODUCT_SLOWDOWN * (matrix.width as f64).powi(3);
    check_cost(product_count, matrix.width.pow(2), modulus)?;
    with_residue_ring!(modulus, |ring| {
        let residues = to_residues(matrix, ring);
        let coefficients =
            hessenberg::compute_characteristic_coefficients(residues, ring, monitor)?;
        Ok(coefficients.map(|values| values.iter().map(|value| ring.to_integer(value)).collect()))
    })
}

/// Fails if `count` row reductions of `size` together exceed the limits.
pub fn check_reduction_cost(
    count: usize,
    size: (usize, usize),
    modulus: &UBig,
) -> Result<(), MatrixError> {
    check_cost(count as f64 * estimate_product_count(size), size.0 * size.1, modulus)
}

/// Fails if `product_count` products of residues, or `entry_count` residues, exceed the limits.
fn check_cost(product_count: f64, entry_count: usize, modulus: &UBig) -> Result<(), MatrixError> {
    /// A typical number of terms in a sum.
    const DEPTH: usize = 256;
    let bits = modulus.bit_len() - 1;
    let digit_cost = DigitPlan::new(bits, bits, DEPTH).product_count() as f64;
    check_work(product_count * digit_cost.min(estimate_factor_cost(bits).powi(2)))?;
    check_result_size(entry_count, bits)
}

fn to_residues<R: ResidueRing>(matrix: &Matrix, ring: &R) -> DenseMatrix<R::Element> {
    DenseMatrix::from_row_fn(matrix.rows.len(), matrix.width, &|index, row| {
        for (column, number) in &matrix.rows[index] {
            row[*column as usize] = match number {
                Number::Small(value, _) => ring.embed_word(*value),
                Number::Big(value, _) => ring.embed_integer(value.numerator()),
            };
        }
    })
}

fn from_residues<T: Clone + Default + Send + Sync>(
    residues: &DenseMatrix<T>,
    to_integer: impl Fn(&T) -> IBig + Sync,
) -> Matrix {
    Matrix::from_row_fn(residues.height, residues.width, &|index| {
        residues
            .get_row(index)
            .iter()
            .map(|value| Number::from_integer(to_integer(value)))
            .collect()
    })
}
