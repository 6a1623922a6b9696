//! Hadamard's bound: a determinant is at most the product of the norms of its rows, and of its
//! columns.

use super::integer_matrix::IntegerMatrix;
use crate::matrix::MIN_PARALLEL_ROW_COUNT;
use crate::matrix::ring::compact_int::CompactInt;
use crate::parallel;

/// Upper bounds on bit lengths.
#[derive(Clone, Copy, Debug)]
pub struct HadamardBound {
    pub determinant_bits: usize,
    /// The bound for the determinant with any one row replaced by ones and minus ones.
    pub replaced_row_bits: usize,
}

impl HadamardBound {
    pub fn from_matrix(matrix: &IntegerMatrix) -> Self {
        let order = matrix.order() as f64;
        let sum_row_bits = || {
            matrix
                .rows
                .iter()
                .map(|row| compute_norm_bits(row.iter().map(|(_, entry)| entry)))
                .sum::<f64>()
        };
        let sum_column_bits = || {
            let mut columns = vec![SumOfSquares::default(); matrix.order()];
            for row in &matrix.rows {
                for (column, entry) in row {
                    columns[*column as usize].add_square(entry.to_float());
                }
            }
            columns.iter().map(SumOfSquares::compute_norm_bits).sum::<f64>()
        };
        let (row_bits, column_bits) = if matrix.order() < MIN_PARALLEL_ROW_COUNT {
            (sum_row_bits(), sum_column_bits())
        } else {
            parallel::join(sum_row_bits, sum_column_bits)
        };
        // The new row has norm √n, and multiplies no column's norm by more than √2.
        let replaced_row_bits =
            (row_bits + order.max(1.0).log2() / 2.0).min(column_bits + order / 2.0);
        Self {
            determinant_bits: round_up_bits(column_bits.min(row_bits)),
            replaced_row_bits: round_up_bits(replaced_row_bits),
        }
    }
}

/// Returns an upper bound on the bit length of any minor of `rows`.
pub fn bound_minor_bits<'a>(rows: impl IntoIterator<Item = &'a Vec<(u32, CompactInt)>>) -> usize {
    round_up_bits(
        rows.into_iter().map(|row| compute_norm_bits(row.iter().map(|(_, entry)| entry))).sum(),
    )
}

/// Returns the base-2 logarithm of the norm of `row`, its term in the bound. It is never negative.
pub fn compute_norm_bits<'a>(row: impl IntoIterator<Item = &'a CompactInt>) -> f64 {
    let mut squares = SumOfSquares::default();
    for entry in row {
        squares.add_square(entry.to_float());
    }
    squares.compute_norm_bits()
}

/// Rounds `bits` up, with a margin far above the rounding error of a sum of logarithms.
pub fn round_up_bits(bits: f64) -> usize {
    (bits * (1.0 + 1e-9)).ceil() as usize + 1
}

/// A sum of squares that may be beyond the range of `f64`: `sum × 4^shift`.
#[derive(Clone, Default)]
struct SumOfSquares {
    sum: f64,
    shift: usize,
}

impl SumOfSquares {
    #[inline]
    fn add_square(&mut self, (mantissa, shift): (f64, usize)) {
        if shift == self.shift {
            self.sum += mantissa * mantissa;
            return;
        }
        let scale_down = |value: f64, shift_difference: usize| {
            value * 0.25f64.powi(shift_difference.min(400) as i32)
        };
        let max_shift = self.shift.max(shift);
        *self = Self {
            sum: scale_down(self.sum, max_shift - self.shift)
                + scale_down(mantissa * mantissa, max_shift - shift),
            shift: max_shift,
        };
    }

    fn compute_norm_bits(&self) -> f64 {
        self.sum.max(1.0).log2() / 2.0 + self.shift as f64
    }
}
