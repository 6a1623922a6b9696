//! Certified root enclosures, so that every printed digit of a root is proved.
//!
//! For a polynomial f of degree n, the disc around any z with radius n·|f(z)/f′(z)| contains a
//! root. So n such discs that are disjoint contain one root each. The centres start at Aberth's
//! estimates, and are refined by his method at increasing precision until both bounds of each part
//! round equally.
//!
//! That never happens for a part that is exactly 0, or exactly half way between two decimals.
//! Whether the root lies on such a line is decided exactly. Along the line, f is P + iQ for real
//! polynomials P and Q, and their GCD changes sign at each root on it.

use super::aberth::{self, ExtendedComplex};
use super::error::FormulaError;
use super::gaussian::Gaussian;
use super::gcd::compute_univariate_gcd;
use super::monomial::Variable;
use super::ring::Ring;
use super::value::{Polynomial, Term};
use crate::collections::SortedMap;
use crate::matrix::monitor::check_cancelled;
use crate::parallel;
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use num_complex::Complex64;
use std::cell::RefCell;

/// A centre whose step is at most this many units in the last place has converged at this
/// precision.
const MIN_STEP_ULPS: u8 = 16;
/// The number of machine word multiplications that count as one term multiplication.
const WORD_PRODUCTS_PER_TERM_PRODUCT: usize = 4000;

/// The real or the imaginary part of a root.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ComplexPart {
    Real,
    Imaginary,
}

/// A disc that contains a root. Its fields are fixed-point, in units of the last bit.
struct Disc {
    centre: Gaussian,
    /// The radius and the Newton step. `None` where the derivative may be zero.
    radius_and_step: Option<(UBig, Gaussian)>,
}

/// A disc around each root of a square-free polynomial in one variable.
pub struct Enclosures<'a> {
    polynomial: &'a Polynomial,
    variable: Variable,
    ring: Ring<'a>,
    precision_bits: usize,
    /// The number of iterations since the precision was last doubled.
    iteration_count: usize,
    discs: Vec<Disc>,
    /// For each line on which one part is constant, the polynomial whose real roots are the roots
    /// on that line.
    line_polynomials: RefCell<SortedMap<(ComplexPart, RBig), Polynomial>>,
}

impl<'a> Enclosures<'a> {
    /// Computes disjoint discs. Zero must not be a root. Returns `None` if the roots are outside
    /// the floating-point range.
    pub fn new(
        polynomial: &'a Polynomial,
        variable: Variable,
        ring: &Ring<'a>,
    ) -> Result<Option<Self>, FormulaError> {
        let (coefficients, _) = scale_coefficients(polynomial, variable, 0);
        let Some(estimates) = aberth::estimate_roots(&coefficients, ring.monitor())? else {
            return Ok(None);
        };
        let min_log_magnitude =
            estimates.iter().map(|estimate| estimate.norm().log2()).fold(0.0, f64::min);
        let precision_bits = (56.0 - min_log_magnitude) as usize;
        let disc = |estimate| Disc {
            centre: to_fixed_point(estimate, precision_bits),
            radius_and_step: None,
        };
        let discs = estimates.into_iter().map(disc).collect();
        let mut enclosures = Self {
            polynomial,
            variable,
            ring: ring.with_fresh_budget(),
            precision_bits,
            iteration_count: 0,
            discs,
            line_polynomials: RefCell::default(),
        };
        enclosures.update_radii()?;
        if !enclosures.has_disjoint_discs() {
            enclosures.tighten_discs()?;
        }
        Ok(Some(enclosures))
    }

    /// Returns the number of fractional bits of the discs.
    pub const fn precision_bits(&self) -> usize {
        self.precision_bits
    }

    pub const fn root_count(&self) -> usize {
        self.discs.len()
    }

    /// Shrinks the discs, and keeps them disjoint.
    pub fn tighten_discs(&mut self) -> Result<(), FormulaError> {
        loop {
            self.iteration_count += 1;
            if !self.step_centres() || self.iteration_count > self.precision_bits {
                self.double_precision();
            }
            self.update_radii()?;
            if self.has_disjoint_discs() {
                return Ok(());
            }
        }
    }

    /// Returns the centre and radius of the disc at `root_index`, and their number of fractional
    /// bits.
    pub fn get_disc(&self, root_index: usize) -> (Gaussian, UBig, usize) {
        let Disc { centre, radius_and_step } = &self.discs[root_index];
        let (radius, _) = radius_and_step.as_ref().expect("disjoint discs have a radius");
        (centre.clone(), radius.clone(), self.precision_bits)
    }

    /// Returns the lower and upper bounds of `part` of the root at `root_index`.
    pub fn get_bounds(&self, root_index: usize, part: ComplexPart) -> [RBig; 2] {
        let (centre, radius, precision_bits) = self.get_disc(root_index);
        let midpoint = if part == ComplexPart::Real { &centre.real } else { &centre.imaginary };
        [midpoint - &radius, midpoint + &radius]
            .map(|end| RBig::from_parts(end, UBig::ONE << precision_bits))
    }

    /// Returns whether `part` of the root at `root_index` is exactly `value`, which is within its
    /// bounds.
    pub fn is_part_exactly(
        &self,
        root_index: usize,
        part: ComplexPart,
        value: &RBig,
    ) -> Result<bool, FormulaError> {
        // The conjugate of the root is also a root, and no other disc is close enough to contain
        // it.
        if part == ComplexPart::Imaginary
            && value.is_zero()
            && self.polynomial.split_complex_parts()[1].is_zero()
        {
            return Ok(true);
        }
        let ring = self.ring.with_fresh_budget();
        let key = (part, value.clone());
        if !self.line_polynomials.borrow().contains_key(&key) {
            self.line_polynomials
                .borrow_mut()
                .insert(key.clone(), self.restrict_to_line(part, value, &ring)?);
        }
        let line_polynomial = &self.line_polynomials.borrow()[&key];
        let other_part =
            if part == ComplexPart::Real { ComplexPart::Imaginary } else { ComplexPart::Real };
        let [lower, upper] = self.get_bounds(root_index, other_part).map(|end| {
            ring.substitute_variable(
                line_polynomial,
                self.variable,
                &Polynomial::from_rational(end),
            )
            .map(|value| value.compute_sign())
        });
        Ok(lower? != upper?)
    }

    fn restrict_to_line(
        &self,
        part: ComplexPart,
        value: &RBig,
        ring: &Ring,
    ) -> Result<Polynomial, FormulaError> {
        let position = Polynomial::from_variable(self.variable);
        let point = match part {
            ComplexPart::Real => {
                let imaginary_offset =
                    ring.multiply(&position, &Polynomial::from_imaginary(RBig::ONE))?;
                ring.add(&imaginary_offset, &Polynomial::from_rational(value.clone()))?
            }
            ComplexPart::Imaginary => {
                ring.add(&position, &Polynomial::from_imaginary(value.clone()))?
            }
        };
        match ring
            .substitute_variable(self.polynomial, self.variable, &point)?
            .split_complex_parts()
        {
            [zero, other] | [other, zero] if zero.is_zero() => Ok(other),
            [real, imaginary] => compute_univariate_gcd(&real, &imaginary, self.variable, ring),
        }
    }

    /// Computes the radius and the Newton step of each disc that has moved.
    fn update_radii(&mut self) -> Result<(), FormulaError> {
        let precision_bits = self.precision_bits;
        let degree = self.discs.len();
        let (coefficients, error_bits) =
            scale_coefficients(self.polynomial, self.variable, precision_bits);
        let mut moved_discs: Vec<&mut Disc> =
            self.discs.iter_mut().filter(|disc| disc.radius_and_step.is_none()).collect();
        let word_count = precision_bits / 64 + 1;
        self.ring.charge_work(
            moved_discs.len()
                * (1 + degree * degree * word_count * word_count.min(64)
                    / WORD_PRODUCTS_PER_TERM_PRODUCT),
        )?;
        let monitor = self.ring.monitor();
        parallel::try_for_each(moved_discs.iter_mut(), |disc| {
            let [value, derivative] =
                disc.centre.evaluate_with_derivative(&coefficients, precision_bits);
            // A bound on the error that inexact coefficients add to a sum of terms up to `power`.
            let point_bits = disc.centre.max_norm().bit_len().max(precision_bits) + 1;
            let error = |power: usize| {
                error_bits.map_or(UBig::ZERO, |bits| {
                    UBig::from((degree + 1).pow(2)) << (bits + power * point_bits)
                })
            };
            let derivative_error = error(degree - 1);
            if derivative.max_norm() > derivative_error {
                let radius = (value.max_norm() * 2u8 + error(degree)) * degree
                    / (derivative.max_norm() - derivative_error)
                    + 2u8;
                disc.radius_and_step = value.divide_by(&derivative).map(|step| (radius, step));
            }
            Ok(check_cancelled(monitor)?)
        })
    }

    /// Returns whether the discs are far enough apart that a line across one disc meets no other.
    fn has_disjoint_discs(&self) -> bool {
        let radii: Option<Vec<UBig>> =
            self.discs.iter().map(|disc| Some(&disc.radius_and_step.as_ref()?.0 * 4u8)).collect();
        let Some(radii) = radii else { return false };
        let are_disjoint = |i: usize, j: usize| {
            self.discs[i].centre.subtract_gaussian(&self.discs[j].centre).max_norm()
                > &radii[i] + &radii[j]
        };
        (0..radii.len()).all(|i| (0..i).all(|j| are_disjoint(i, j)))
    }

    /// Performs one iteration of Aberth's method, and returns whether any centre moved.
    fn step_centres(&mut self) -> bool {
        const CORRECTION_BITS: usize = 52;
        let mut has_moved = false;
        for index in 0..self.discs.len() {
            let Disc { centre, radius_and_step: Some((_, newton)) } = &self.discs[index] else {
                continue;
            };
            if newton.max_norm() <= MIN_STEP_ULPS.into() {
                continue;
            }
            let extended_step = ExtendedComplex::from_gaussian(newton);
            let others = self.discs.iter().filter(|other| other.centre != *centre);
            let repulsion: Complex64 = others
                .map(|other| {
                    extended_step.divide_by(ExtendedComplex::from_gaussian(
                        &centre.subtract_gaussian(&other.centre),
                    ))
                })
                .sum();
            let correction =
                newton.multiply_by(&to_fixed_point(repulsion / (1.0 - repulsion), CORRECTION_BITS));
            let correction = Gaussian {
                real: correction.real >> CORRECTION_BITS,
                imaginary: correction.imaginary >> CORRECTION_BITS,
            };
            self.discs[index] = Disc {
                centre: centre.subtract_gaussian(newton).subtract_gaussian(&correction),
                radius_and_step: None,
            };
            has_moved = true;
        }
        has_moved
    }

    /// Doubles the precision. Each centre is also perturbed differently, since coincident centres
    /// would never separate.
    fn double_precision(&mut self) {
        let added_bits = self.precision_bits;
        for (index, disc) in self.discs.iter_mut().enumerate() {
            let perturbation =
                to_fixed_point(Complex64::from_polar(1.0, 0.7 + 2.4 * index as f64), added_bits);
            let Gaussian { real, imaginary } = &disc.centre;
            let centre = Gaussian { real: real << added_bits, imaginary: imaginary << added_bits };
            *disc = Disc { centre: centre.add_gaussian(&perturbation), radius_and_step: None };
        }
        self.precision_bits += added_bits;
        self.iteration_count = 0;
    }
}

/// Rounds `number` × 2^`precision_bits` to a Gaussian integer. A non-finite part becomes zero.
fn to_fixed_point(number: Complex64, precision_bits: usize) -> Gaussian {
    let to_integer = |part: f64| {
        (RBig::try_from(part).unwrap_or_default() * RBig::from(IBig::ONE << precision_bits)).round()
    };
    Gaussian { real: to_integer(number.re), imaginary: to_integer(number.im) }
}

/// Scales the coefficients to Gaussian integers. If square roots make them inexact, also returns
/// the error bound of each in bits, which leaves them far more accurate than `precision_bits`.
fn scale_coefficients(
    polynomial: &Polynomial,
    variable: Variable,
    precision_bits: usize,
) -> (Vec<Gaussian>, Option<usize>) {
    let polynomial = polynomial.to_primitive();
    let max_coefficient_bits = polynomial.terms().iter().map(Term::bit_length).max().unwrap_or(0);
    let has_roots = polynomial.terms().iter().any(|term| !term.monomial.surd.radicand.is_one());
    let bits = if has_roots {
        2 * (max_coefficient_bits + precision_bits + polynomial.degree() as usize) + 256
    } else {
        0
    };
    let to_integer = |coefficient: &Polynomial| {
        let [real, imaginary] = coefficient
            .approximate_parts(bits)
            .map(|part| (part * RBig::from(IBig::ONE << bits)).round());
        Gaussian { real, imaginary }
    };
    let error_bits =
        has_roots.then(|| max_coefficient_bits + polynomial.term_count().ilog2() as usize + 3);
    (polynomial.extract_coefficients(variable).iter().map(to_integer).collect(), error_bits)
}
