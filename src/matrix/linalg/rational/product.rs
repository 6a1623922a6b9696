//! The product of matrices of rationals, as a product of integers.

use super::clearing::{Axis, clear_to_dense};
use crate::matrix::linalg::kernels::dense::DenseMatrix;
use crate::matrix::linalg::kernels::integer_product::IntegerProduct;
use crate::matrix::linalg::limits::{check_result_size, check_work};
use crate::matrix::monitor::{ProgressMonitor, check_cancelled};
use crate::matrix::ring::polynomial::{FormulaError, MAX_NUMBER_BITS};
use crate::matrix::{Matrix, MatrixError, Number};
use dashu_base::BitTest;
use dashu_int::IBig;
use dashu_ratio::RBig;

pub fn multiply(
    lhs: &Matrix,
    rhs: &Matrix,
    monitor: &dyn ProgressMonitor,
) -> Result<Matrix, FormulaError> {
    let (lhs, row_factors) = clear_to_dense(lhs, Axis::Rows, monitor)?;
    let (rhs, column_factors) = clear_to_dense(rhs, Axis::Columns, monitor)?;
    let plan = IntegerProduct::new(lhs.as_block(), rhs.as_block());
    let count_bits = |factors: &[RBig]| {
        let bits = factors
            .iter()
            .map(|factor| factor.numerator().bit_len() + factor.denominator().bit_len());
        bits.max().unwrap_or(0).saturating_sub(2)
    };
    let factor_bits = count_bits(&row_factors) + count_bits(&column_factors);
    if plan.max_term_bits.max(factor_bits) > MAX_NUMBER_BITS {
        return Err(FormulaError::DigitLimit);
    }
    check_work(plan.work)?;
    check_result_size(lhs.height * rhs.width, plan.mean_term_bits + factor_bits)?;
    let mut product = DenseMatrix::<IBig>::zeros(lhs.height, rhs.width);
    plan.add_to(&mut product.cells, rhs.width, &|_| {}, monitor)?;
    let unscale_row = |index: usize| {
        check_cancelled(monitor)?;
        let row_factor = &row_factors[index];
        let unscale = |(entry, column_factor): (&IBig, &RBig)| {
            if factor_bits == 0 {
                return Number::from_integer(entry.clone());
            }
            let numerator = entry * row_factor.numerator() * column_factor.numerator();
            Number::new(
                RBig::from_parts(numerator, row_factor.denominator() * column_factor.denominator()),
                0,
            )
        };
        Ok::<_, MatrixError>(
            product.get_row(index).iter().zip(&column_factors).map(unscale).collect(),
        )
    };
    Ok(Matrix::try_from_row_fn(lhs.height, rhs.width, &unscale_row)?)
}
