//! Clearing denominators, to get an integer matrix with small entries.
//!
//! Either each row or each column is multiplied by its common denominator, whichever adds fewer
//! bits. Then each row and each column is divided by the GCD of its entries.

use crate::matrix::linalg::kernels::dense::DenseMatrix;
use crate::parallel;
use std::cell::LazyCell;

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::SparseRow;
use super::factors::FactorList;
use super::integer_matrix::IntegerMatrix;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::number::compute_power_of_ten;
use crate::matrix::ring::compact_int::CompactInt;
use crate::matrix::{Matrix, MatrixError, Number};

const MAX_ADDED_BITS: u64 = 8 << 30;
/// Up to this order, neither extracting common factors nor parallelism is worth its cost.
const MAX_TINY_ORDER: usize = 12;

/// Converts `rows` to an integer matrix, and adds the determinant's correction to `factors`.
pub fn clear_denominators(
    rows: &[SparseRow],
    factors: &mut FactorList,
    monitor: &dyn ProgressMonitor,
) -> Result<IntegerMatrix, MatrixError> {
    let (axis, multipliers) = select_cheaper_axis(rows, monitor)?;
    let mut integers =
        IntegerMatrix { rows: apply_multipliers(rows, axis, &multipliers, monitor)? };
    for multiplier in multipliers {
        factors.divide_by(multiplier.multiple);
        factors.multiply_by_power_of_ten(multiplier.min_exponent.into());
    }
    if rows.len() > MAX_TINY_ORDER {
        extract_contents(&mut integers, Axis::Rows, factors, monitor)?;
        extract_contents(&mut integers, Axis::Columns, factors, monitor)?;
    }
    Ok(integers)
}

/// A rectangular matrix with each row scaled to integers.
pub struct IntegerRows {
    pub rows: Vec<Vec<(u32, CompactInt)>>,
    multipliers: Vec<Multiplier>,
}

impl IntegerRows {
    /// Computes the product of the multipliers of `rows`.
    pub fn compute_scale(&self, rows: impl Iterator<Item = usize>) -> RBig {
        let mut multiple = UBig::ONE;
        let mut decimal_exponent = 0;
        for row in rows {
            multiple *= &self.multipliers[row].multiple;
            decimal_exponent -= i64::from(self.multipliers[row].min_exponent);
        }
        compute_power_of_ten(decimal_exponent) * multiple
    }
}

/// Scales only the rows, which preserves the reduced row echelon form.
pub fn clear_rows(
    Matrix { rows, width, .. }: &Matrix,
    monitor: &dyn ProgressMonitor,
) -> Result<IntegerRows, MatrixError> {
    let multipliers = compute_multipliers(rows, Axis::Rows, *width, monitor)?;
    Ok(IntegerRows {
        rows: apply_multipliers(rows, Axis::Rows, &multipliers, monitor)?,
        multipliers,
    })
}

/// Scales each line along `axis` to integers. Also returns the reciprocal of each line's multiplier.
pub fn clear_to_dense(
    matrix: &Matrix,
    axis: Axis,
    monitor: &dyn ProgressMonitor,
) -> Result<(DenseMatrix<IBig>, Vec<RBig>), MatrixError> {
    let multipliers = compute_multipliers(&matrix.rows, axis, matrix.width, monitor)?;
    let integers = DenseMatrix::from_row_fn(matrix.rows.len(), matrix.width, &|index, row| {
        for (column, entry) in &matrix.rows[index] {
            // A cancellation is reported below.
            let Ok(integer) =
                multipliers[axis.line_index(index, *column)].scale_entry(entry, monitor)
            else {
                return;
            };
            row[*column as usize] = integer.into_big();
        }
    });
    check_cancelled(monitor)?;
    let to_reciprocal = |multiplier: Multiplier| {
        compute_power_of_ten(multiplier.min_exponent.into()) / multiplier.multiple
    };
    Ok((integers, multipliers.into_iter().map(to_reciprocal).collect()))
}

/// Computes the multiplier of each line along `axis`, and checks their total against the limit.
fn compute_multipliers(
    rows: &[SparseRow],
    axis: Axis,
    width: usize,
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<Multiplier>, MatrixError> {
    let columns = if axis == Axis::Columns { list_columns(rows, width) } else { Vec::new() };
    let mut multipliers = Vec::new();
    let mut added_bits = 0;
    for index in 0..if axis == Axis::Columns { width } else { rows.len() } {
        let multiplier = match axis {
            Axis::Rows => {
                Multiplier::from_line(rows[index].iter().map(|(_, entry)| entry), monitor)?
            }
            Axis::Columns => Multiplier::from_line(columns[index].iter().copied(), monitor)?,
        };
        added_bits += multipliers.push_mut(multiplier).added_bits;
        if added_bits > MAX_ADDED_BITS {
            return Err(scale_limit_error());
        }
    }
    Ok(multipliers)
}

/// Lists the nonzero entries of each of the `width` columns of `rows`.
fn list_columns(rows: &[SparseRow], width: usize) -> Vec<Vec<&Number>> {
    let mut columns = vec![Vec::new(); width];
    for (column, entry) in rows.iter().flatten() {
        columns[*column as usize].push(entry);
    }
    columns
}

fn apply_multipliers(
    rows: &[SparseRow],
    axis: Axis,
    multipliers: &[Multiplier],
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<Vec<(u32, CompactInt)>>, Cancelled> {
    let clear_row = |index: usize| {
        let row = &rows[index];
        let mut integer_row = Vec::with_capacity(row.len());
        for (column, entry) in row {
            let multiplier = &multipliers[axis.line_index(index, *column)];
            integer_row.push((*column, multiplier.scale_entry(entry, monitor)?));
        }
        Ok(integer_row)
    };
    // A tiny matrix is one batch, which runs on this thread.
    let min_batch_size = if rows.len() <= MAX_TINY_ORDER { MAX_TINY_ORDER } else { 1 };
    parallel::try_map_batches(rows.len(), min_batch_size, &clear_row)
}

fn scale_limit_error() -> MatrixError {
    MatrixError::too_large(
        "the entries differ too much in scale: clearing their denominators would take over 1 GiB",
    )
}

/// Selects rows or columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Rows,
    Columns,
}

impl Axis {
    fn line_index(self, row: usize, column: u32) -> usize {
        if self == Self::Rows { row } else { column as usize }
    }
}

/// Selects the axis whose multipliers add fewer bits. The axis with fewer bits so far always
/// advances, so the first to finish is the cheaper, and little is spent on the other. Nothing is
/// multiplied before the limit is checked.
fn select_cheaper_axis(
    rows: &[SparseRow],
    monitor: &dyn ProgressMonitor,
) -> Result<(Axis, Vec<Multiplier>), MatrixError> {
    let columns = LazyCell::new(|| list_columns(rows, rows.len()));
    let mut multipliers = [Vec::new(), Vec::new()];
    let mut added_bits = [0, 0];
    loop {
        let axis = if added_bits[0] <= added_bits[1] { Axis::Rows } else { Axis::Columns };
        if added_bits[axis as usize] > MAX_ADDED_BITS {
            return Err(scale_limit_error());
        }
        let axis_multipliers = &mut multipliers[axis as usize];
        if axis_multipliers.len() == rows.len() {
            return Ok((axis, std::mem::take(axis_multipliers)));
        }
        let multiplier = match axis {
            Axis::Rows => Multiplier::from_line(
                rows[axis_multipliers.len()].iter().map(|(_, entry)| entry),
                monitor,
            )?,
            Axis::Columns => {
                Multiplier::from_line(columns[axis_multipliers.len()].iter().copied(), monitor)?
            }
        };
        added_bits[axis as usize] += multiplier.added_bits;
        axis_multipliers.push(multiplier);
    }
}

/// The factor that scales a row or column to integers: `multiple / 10^min_exponent`.
struct Multiplier {
    multiple: UBig,
    min_exponent: i32,
    added_bits: u64,
}

impl Multiplier {
    /// Computes the multiplier of `line`. It is left incomplete once it exceeds `MAX_ADDED_BITS`.
    fn from_line<'a>(
        line: impl ExactSizeIterator<Item = &'a Number>,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, Cancelled> {
        let length = line.len() as u64;
        let mut multiple = UBig::ONE;
        let mut multiple_bits = 0;
        let mut min_exponent = if length == 0 { 0 } else { i32::MAX };
        let mut exponent_sum = 0;
        for entry in line {
            min_exponent = min_exponent.min(entry.exponent());
            exponent_sum += i64::from(entry.exponent());
            if let Number::Big(value, _) = entry
                && !value.is_int()
                && multiple_bits <= MAX_ADDED_BITS
            {
                check_cancelled(monitor)?;
                if include_denominator(&mut multiple, value) {
                    multiple_bits = length * multiple.bit_len() as u64;
                }
            }
        }
        let zero_count = exponent_sum.abs_diff(length as i64 * i64::from(min_exponent));
        Ok(Self { multiple, min_exponent, added_bits: multiple_bits + zero_count * 10 / 3 })
    }

    #[inline]
    fn scale_entry(
        &self,
        entry: &Number,
        monitor: &dyn ProgressMonitor,
    ) -> Result<CompactInt, Cancelled> {
        let zero_count = entry.exponent().abs_diff(self.min_exponent);
        if let Number::Small(value, _) = entry
            && self.multiple.is_one()
            && let Some(value) =
                10i64.checked_pow(zero_count).and_then(|power| value.checked_mul(power))
        {
            return Ok(CompactInt::Small(value));
        }
        check_cancelled(monitor)?;
        let mut value = clear_denominator(entry.significand(), &self.multiple);
        if zero_count > 0 {
            value *= UBig::from(10u8).pow(zero_count as usize);
        }
        Ok(CompactInt::new(value))
    }
}

/// Sets `multiple` to the least common multiple of itself and the denominator of `number`. Returns
/// whether it grew.
pub fn include_denominator(multiple: &mut UBig, number: &RBig) -> bool {
    if number.is_int() {
        return false;
    }
    let missing_factor = number.denominator() / (&*multiple).gcd(number.denominator());
    let has_grown = !missing_factor.is_one();
    if has_grown {
        *multiple *= missing_factor;
    }
    has_grown
}

/// Multiplies `number` by `multiple`, a multiple of its denominator.
pub fn clear_denominator(number: RBig, multiple: &UBig) -> IBig {
    let (numerator, denominator) = number.into_parts();
    if multiple.is_one() { numerator } else { numerator * (multiple / denominator) }
}

/// Divides each line along `axis` by its content: the greatest common divisor of its entries.
fn extract_contents(
    matrix: &mut IntegerMatrix,
    axis: Axis,
    factors: &mut FactorList,
    monitor: &dyn ProgressMonitor,
) -> Result<(), Cancelled> {
    let mut contents = vec![UBig::ZERO; matrix.order()];
    // Usually a few entries suffice to show that a line's content is 1.
    let mut undecided_line_count = matrix.order();
    for (index, row) in matrix.rows.iter().enumerate() {
        for (column, entry) in row {
            let content = &mut contents[axis.line_index(index, *column)];
            if !content.is_one() {
                check_cancelled(monitor)?;
                *content = (&*content).gcd(entry.to_big().unsigned_abs());
                undecided_line_count -= usize::from(content.is_one());
            } else if axis == Axis::Rows {
                break;
            }
        }
        if undecided_line_count == 0 {
            return Ok(());
        }
    }
    parallel::try_for_each(matrix.rows.iter_mut().enumerate(), |(index, row)| {
        for (column, entry) in row {
            let content = &contents[axis.line_index(index, *column)];
            if !content.is_one() {
                check_cancelled(monitor)?;
                *entry = CompactInt::new(entry.to_big() / content);
            }
        }
        Ok(())
    })?;
    for content in contents {
        factors.multiply_by(content.into());
    }
    Ok(())
}
