//! The limits on the size of a matrix and on the cost of an operation. They are checked before the
//! work starts.

use crate::matrix::{MAX_INPUT_BYTES, MatrixError};

/// The entry count of a square matrix of order 500.
pub const MAX_FORMULA_COUNT: usize = 250_000;
/// The order limit for the adjugate and the characteristic polynomial of rationals. Beyond it, every
/// matrix without zeros exceeds the work limit.
pub const MAX_RATIONAL_MINORS_ORDER: usize = 1000;
/// The work limit in vectorised products of digits, which is about a minute on one core.
const MAX_WORK: f64 = 1.2e12;

/// Fails if a `height` × `width` matrix has too many entries to store as formulas.
pub fn check_formula_count(height: usize, width: usize) -> Result<(), MatrixError> {
    check_entry_count((height, width), MAX_FORMULA_COUNT.isqrt())
}

/// Fails if a `height` × `width` matrix has more entries than a system of `max_order` equations.
pub fn check_entry_count(
    (height, width): (usize, usize),
    max_order: usize,
) -> Result<(), MatrixError> {
    if height.saturating_mul(width) <= max_order * (max_order + 1) {
        return Ok(());
    }
    Err(MatrixError::too_large(format!(
        "this operation on these entries goes up to order {max_order}, and the matrix is {height} × {width}"
    )))
}

/// Fails if `product_count` products of digits exceed the work limit.
pub fn check_work(product_count: f64) -> Result<(), MatrixError> {
    if product_count <= MAX_WORK {
        return Ok(());
    }
    Err(MatrixError::too_large(format!(
        "the computation needs about {product_count:.1e} products of digits, and the limit is {MAX_WORK:.1e}"
    )))
}

/// Fails if `count` numbers of `bits` bits are too long to print.
pub fn check_result_size(count: usize, bits: usize) -> Result<(), MatrixError> {
    if count.saturating_mul(bits) / 10 * 3 <= MAX_INPUT_BYTES {
        return Ok(());
    }
    Err(MatrixError::too_large("the computation exceeds the limit of 256 MiB for an answer"))
}
