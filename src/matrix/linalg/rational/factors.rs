//! The result as a list of factors, which are multiplied once at the end.

use crate::matrix::monitor::{Cancelled, ProgressMonitor, run_cancellable};
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// A rational number in factored form.
#[derive(Default)]
pub struct FactorList {
    numerator_factors: Vec<IBig>,
    denominator_factors: Vec<IBig>,
    decimal_exponent: i64,
}

impl FactorList {
    pub fn multiply_by(&mut self, factor: IBig) {
        self.numerator_factors.push(factor);
    }

    pub fn divide_by(&mut self, factor: UBig) {
        self.denominator_factors.push(factor.into());
    }

    /// Multiplies by 10^`exponent`.
    pub fn multiply_by_power_of_ten(&mut self, exponent: i64) {
        self.decimal_exponent += exponent;
    }

    pub fn into_value(self, monitor: &dyn ProgressMonitor) -> Result<RBig, Cancelled> {
        let power = compute_power_of_ten(self.decimal_exponent.unsigned_abs() as usize, monitor)?;
        let mut numerator = multiply_all(self.numerator_factors, monitor)?;
        let mut denominator = multiply_all(self.denominator_factors, monitor)?;
        let target = if self.decimal_exponent < 0 { &mut denominator } else { &mut numerator };
        *target = multiply_cancellable(std::mem::take(target), power, monitor)?;
        let bits = numerator.bit_len() + denominator.bit_len();
        run_cancellable(bits, monitor, move || {
            RBig::from_parts(numerator, denominator.unsigned_abs())
        })
    }
}

/// Multiplies `factors` as a balanced tree, since big integers multiply fastest at similar sizes.
fn multiply_all(mut factors: Vec<IBig>, monitor: &dyn ProgressMonitor) -> Result<IBig, Cancelled> {
    if factors.len() <= 1 {
        return Ok(factors.pop().unwrap_or(IBig::ONE));
    }
    let second_half = factors.split_off(factors.len() / 2);
    multiply_cancellable(
        multiply_all(factors, monitor)?,
        multiply_all(second_half, monitor)?,
        monitor,
    )
}

fn multiply_cancellable(
    left: IBig,
    right: IBig,
    monitor: &dyn ProgressMonitor,
) -> Result<IBig, Cancelled> {
    run_cancellable(left.bit_len() + right.bit_len(), monitor, move || left * right)
}

fn compute_power_of_ten(exponent: usize, monitor: &dyn ProgressMonitor) -> Result<IBig, Cancelled> {
    let mut power_of_five = IBig::ONE;
    for bit in (0..exponent.bit_len()).rev() {
        power_of_five =
            run_cancellable(2 * power_of_five.bit_len(), monitor, move || power_of_five.pow(2))?;
        if exponent.bit(bit) {
            power_of_five *= 5;
        }
    }
    Ok(power_of_five << exponent)
}
