//! Approximating the roots of a polynomial by Aberth's method.
//!
//! Each floating-point estimate takes a Newton step, corrected by a repulsion from the other
//! estimates. The polynomial is evaluated first in floating point and then exactly, because
//! rounding its coefficients can move its roots far.

use super::FormulaError;
use super::gaussian::Gaussian;
use crate::matrix::monitor::ProgressMonitor;
use crate::matrix::monitor::check_cancelled;
use crate::parallel;
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use num_complex::Complex64;

const MAX_FLOAT_ITERATIONS: usize = 60;
const MAX_EXACT_ITERATIONS: usize = 1000;
/// An estimate has converged when its relative step size is at most this.
const CONVERGENCE_TOLERANCE: f64 = 1e-14;

/// Estimates the roots of a square-free polynomial, given its coefficients from the nonzero
/// constant up. Returns `None` if the roots are outside the floating-point range.
pub fn estimate_roots(
    exact_coefficients: &[Gaussian],
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Vec<Complex64>>, FormulaError> {
    let float_coefficients: Vec<ExtendedComplex> =
        exact_coefficients.iter().map(ExtendedComplex::from_gaussian).collect();
    let mut estimates = compute_initial_estimates(&float_coefficients);
    if !estimates.iter().all(|estimate| (1e-140..1e140).contains(&estimate.norm())) {
        return Ok(None);
    }
    iterate_estimates(&mut estimates, MAX_FLOAT_ITERATIONS, monitor, &|estimate| {
        compute_float_step(&float_coefficients, estimate)
    })?;
    iterate_estimates(&mut estimates, MAX_EXACT_ITERATIONS, monitor, &|estimate| {
        compute_exact_step(exact_coefficients, estimate)
    })?;
    Ok(Some(estimates))
}

/// A complex float with a separate binary exponent, since coefficients may overflow `f64`.
#[derive(Clone, Copy)]
pub struct ExtendedComplex {
    mantissa: Complex64,
    exponent: f64,
}

impl ExtendedComplex {
    pub fn from_gaussian(number: &Gaussian) -> Self {
        let parts = [&number.real, &number.imaginary];
        let bits = parts.iter().map(|part| part.unsigned_abs().bit_len()).max().unwrap_or(0);
        let shift = bits.saturating_sub(64);
        let [real, imaginary] = parts.map(|part| (part >> shift).to_f64().value());
        Self { mantissa: Complex64::new(real, imaginary), exponent: shift as f64 }
    }

    /// Returns the quotient, which must be within the floating-point range.
    pub fn divide_by(self, other: Self) -> Complex64 {
        self.mantissa / other.mantissa * (self.exponent - other.exponent).exp2()
    }

    fn log2(self) -> f64 {
        self.mantissa.norm().log2() + self.exponent
    }
}

/// Places initial estimates on circles, with radii from the upper hull of the coefficients'
/// magnitudes (the Newton polygon).
fn compute_initial_estimates(coefficients: &[ExtendedComplex]) -> Vec<Complex64> {
    let mut estimates = Vec::new();
    while estimates.len() + 1 < coefficients.len() {
        let start_index = estimates.len();
        let slope = |end_index: &usize| {
            (coefficients[*end_index].log2() - coefficients[start_index].log2())
                / (end_index - start_index) as f64
        };
        let steepest = (start_index + 1..coefficients.len())
            .max_by(|lhs, rhs| slope(lhs).total_cmp(&slope(rhs)));
        let end_index = steepest.expect("the range of coefficients is not empty");
        for root_index in 0..end_index - start_index {
            // The offset keeps the estimates off the real axis, and apart from those on other
            // circles.
            let angle = std::f64::consts::TAU * root_index as f64
                / (end_index - start_index) as f64
                + 0.7
                + 2.4 * start_index as f64;
            estimates.push(Complex64::from_polar((-slope(&end_index)).exp2(), angle));
        }
    }
    estimates
}

/// Iterates `estimates` until they converge or `max_iterations` is reached. `newton_step` computes
/// f / f′.
fn iterate_estimates(
    estimates: &mut [Complex64],
    max_iterations: usize,
    monitor: &dyn ProgressMonitor,
    newton_step: &(dyn Fn(Complex64) -> Complex64 + Sync),
) -> Result<(), FormulaError> {
    let mut unconverged_indices: Vec<usize> = (0..estimates.len()).collect();
    for _ in 0..max_iterations {
        let compute_step = |position: usize| {
            let index = unconverged_indices[position];
            check_cancelled(monitor).map(|()| (index, newton_step(estimates[index])))
        };
        let steps = parallel::try_map(unconverged_indices.len(), compute_step)?;
        unconverged_indices.clear();
        for (index, newton) in steps {
            let estimate = estimates[index];
            let others = estimates.iter().filter(|other| **other != estimate);
            let repulsion: Complex64 = others.map(|other| (estimate - other).inv()).sum();
            let next = estimate - newton / (1.0 - newton * repulsion);
            if next.norm().is_normal() {
                estimates[index] = next;
            }
            if !newton.is_finite() || newton.norm() > CONVERGENCE_TOLERANCE * estimate.norm() {
                unconverged_indices.push(index);
            }
        }
        if unconverged_indices.is_empty() {
            break;
        }
    }
    Ok(())
}

/// Computes the Newton step in floating point. Returns zero where rounding error dominates the
/// value.
fn compute_float_step(coefficients: &[ExtendedComplex], estimate: Complex64) -> Complex64 {
    // Fold the estimate's magnitude into the coefficients, then normalise them by the largest.
    let magnitude = estimate.norm();
    let direction = estimate / magnitude;
    let bits_per_power = magnitude.log2();
    let exponent = |power: usize| coefficients[power].exponent + power as f64 * bits_per_power;
    let powers = || (0..coefficients.len()).rev();
    let nonzero_powers = powers().filter(|&power| coefficients[power].mantissa != Complex64::ZERO);
    let max_exponent = nonzero_powers.map(exponent).fold(f64::MIN, f64::max);
    let mut value = Complex64::ZERO;
    let mut derivative = Complex64::ZERO;
    let mut error_bound = 0.0;
    for power in powers() {
        let term = coefficients[power].mantissa * (exponent(power) - max_exponent).min(0.0).exp2();
        derivative = derivative * direction + value;
        value = value * direction + term;
        error_bound += term.l1_norm() * 1e-13;
    }
    if value.l1_norm() <= error_bound { Complex64::ZERO } else { value / derivative * magnitude }
}

fn compute_exact_step(coefficients: &[Gaussian], estimate: Complex64) -> Complex64 {
    // The estimate equals `point` / 2^shift.
    let shift = (60.0 - estimate.norm().log2()).max(0.0) as usize;
    let to_fixed_point =
        |part: f64| IBig::try_from((part * (shift as f64).exp2()).round()).unwrap_or_default();
    let point =
        Gaussian { real: to_fixed_point(estimate.re), imaginary: to_fixed_point(estimate.im) };
    let [value, derivative] = point.evaluate_with_derivative(coefficients, shift);
    let derivative = ExtendedComplex::from_gaussian(&derivative);
    ExtendedComplex::from_gaussian(&value)
        .divide_by(ExtendedComplex { exponent: derivative.exponent + shift as f64, ..derivative })
}
