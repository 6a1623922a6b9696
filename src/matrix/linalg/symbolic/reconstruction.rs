//! Recovering polynomials from their values at many points modulo many primes.

use super::grid::{Grid, list_monomials};
use super::layers::IntegerLayers;
use crate::collections::CollectResults;
use crate::matrix::linalg::kernels::crt::{ResidueTable, reconstruct_integers};
use crate::matrix::linalg::kernels::dense::DenseMatrix;
use crate::matrix::linalg::limits::{check_result_size, check_work};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::polynomial::{
    FormulaError, Limits, MAX_NUMBER_BITS, Monomial, Polynomial, Ring, Term,
};
use crate::matrix::ring::prime_field::PrimeField;
use crate::parallel;
use dashu_int::IBig;
use std::sync::atomic::{AtomicUsize, Ordering};

const MIN_PARALLEL_RESULT_COUNT: usize = 256;
const MAX_POINT_COUNT: usize = 20_000;
/// The cost of one step of evaluation or interpolation, in products of digits.
pub const VECTOR_STEP_COST: f64 = 10.0;

/// Computes the results for one evaluated matrix. Returns `None` if the point is unlucky.
pub type ImageFunction<'a> =
    &'a (dyn Fn(DenseMatrix<f64>, &PrimeField) -> Result<Option<Vec<f64>>, Cancelled> + Sync);

/// The bounds on some results, which determine the points and the primes that they need.
pub struct ImagePlan<'a> {
    layers: &'a IntegerLayers,
    degrees: Vec<usize>,
    /// The monomials that a result can have, and the index of each one's point in the grid.
    monomials: Vec<Monomial>,
    support: Vec<usize>,
    bits: usize,
    result_count: usize,
}

impl<'a> ImagePlan<'a> {
    /// Plans `result_count` minors of up to `minor_order` rows, which cost `kernel_work` products
    /// of digits at each point.
    pub fn try_new(
        layers: &'a IntegerLayers,
        minor_order: usize,
        result_count: usize,
        kernel_work: f64,
    ) -> Result<Option<Self>, FormulaError> {
        let (height, width) = layers.size;
        let degrees = Vec::from_iter(
            layers.generators.iter().map(|generator| generator.bound_minor_degree(minor_order)),
        );
        let point_count =
            degrees.iter().fold(1, |count: usize, degree| count.saturating_mul(degree + 1));
        // Expansion by minors multiplies about this many times by an entry's terms.
        let expansion_work =
            (layers.coefficients.len() / height).saturating_mul(1 << height.min(width).min(20));
        if point_count > MAX_POINT_COUNT.min(expansion_work).max(1)
            || degrees.iter().any(|&degree| degree > Limits::RESULT.max_degree as usize)
        {
            return Ok(None);
        }
        let total_degree = layers.total_degrees.bound_minor_degree(minor_order);
        let (support, monomials): (Vec<_>, Vec<_>) = list_monomials(layers, &degrees)
            .into_iter()
            .enumerate()
            .filter(|(_, monomial)| monomial.degree() as usize <= total_degree)
            .unzip();
        let point_count = support.len();
        let bits = layers.bound_minor_bits(minor_order);
        let step_count =
            layers.exponents.len() * height * width + result_count * degrees.iter().sum::<usize>();
        let point_work = kernel_work + VECTOR_STEP_COST * step_count as f64;
        let limit_check = check_work(point_work * point_count as f64 * (bits / 21 + 1) as f64)
            .and_then(|()| check_result_size(result_count * point_count, bits))
            .map_err(FormulaError::from)
            .and_then(|()| (bits <= MAX_NUMBER_BITS).ok_or(FormulaError::DigitLimit));
        match limit_check {
            Ok(()) => Ok(Some(Self { layers, degrees, monomials, support, bits, result_count })),
            // Only a sparse or triangular matrix, or a small one, is cheaper as formulas.
            Err(_)
                if height <= 12
                    || layers.coefficients.len() <= height * (width + 1) / 2 + height =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// Reconstructs the results of `compute_image`, with primes from `primes`. Returns `None` if
    /// most of them are unlucky, or too few are left.
    pub fn reconstruct_results(
        &self,
        primes: &mut dyn Iterator<Item = PrimeField>,
        ring: &Ring,
        compute_image: ImageFunction,
    ) -> Result<Option<Vec<Polynomial>>, FormulaError> {
        let monitor = ring.monitor();
        let Some(tables) = self.compute_tables(primes, monitor, compute_image)? else {
            return Ok(None);
        };
        let coefficients = reconstruct_integers(&tables, monitor)?;
        let monomials = &self.monomials;
        let build_polynomial = |index: usize| {
            let terms =
                monomials.iter().zip(coefficients[index..].iter().step_by(self.result_count));
            let terms = terms.filter(|(_, coefficient)| !coefficient.is_zero());
            let to_term = |(monomial, coefficient): (&Monomial, &IBig)| Term {
                monomial: monomial.clone(),
                coefficient: coefficient.clone().into(),
            };
            Polynomial::from_terms(terms.map(to_term).collect())
        };
        let mut results =
            parallel::map_from(MIN_PARALLEL_RESULT_COUNT, self.result_count, build_polynomial);
        if monomials.iter().any(|monomial| monomial.find_squared_sine().is_some()) {
            // A product rewrites squared sines.
            let one = Polynomial::from_rational(1);
            results = results.iter().map(|result| ring.multiply(result, &one)).collect_results()?;
        }
        Ok(Some(results))
    }

    /// Computes the coefficients of all results modulo primes, until those determine them.
    fn compute_tables(
        &self,
        primes: &mut dyn Iterator<Item = PrimeField>,
        monitor: &dyn ProgressMonitor,
        compute_image: ImageFunction,
    ) -> Result<Option<Vec<ResidueTable>>, FormulaError> {
        let usable_primes = primes.take_while(|field| field.modulus() as usize > MAX_POINT_COUNT);
        let mut grids =
            usable_primes.filter_map(|field| Grid::try_new(self.layers, &self.degrees, field));
        let mut tables: Vec<ResidueTable> = Vec::new();
        let mut unlucky_count = 0;
        loop {
            // One bit is for the sign, and one for rounding.
            let known_bits: f64 = tables.iter().map(|(field, _)| field.prime.log2()).sum();
            let mut missing_bits = (self.bits + 2) as f64 - known_bits;
            let mut batch = Vec::new();
            while missing_bits > 0.0 {
                let Some(grid) = grids.next() else { return Ok(None) };
                missing_bits -= grid.field.prime.log2();
                batch.push(grid);
            }
            if batch.is_empty() {
                return Ok(Some(tables));
            }
            let progress = (AtomicUsize::new(0), batch.len() * self.support.len());
            let results = parallel::try_map(batch.len(), |index| {
                self.compute_table(&batch[index], &progress, monitor, compute_image)
            })?;
            unlucky_count += results.iter().filter(|table| table.is_none()).count();
            tables.extend(results.into_iter().flatten());
            if unlucky_count > tables.len() {
                return Ok(None);
            }
        }
    }

    /// Computes the coefficients of all results modulo the prime of `grid`, unless it is unlucky.
    /// `progress` is the number of points that are done, and their total.
    fn compute_table(
        &self,
        grid: &Grid,
        progress: &(AtomicUsize, usize),
        monitor: &dyn ProgressMonitor,
        compute_image: ImageFunction,
    ) -> Result<Option<ResidueTable>, FormulaError> {
        let residues = self.layers.to_residues(grid.field);
        let mut values = Vec::with_capacity(self.support.len() * self.result_count);
        for &point_index in &self.support {
            check_cancelled(monitor)?;
            let Some(image) =
                compute_image(grid.evaluate_matrix(&residues, point_index), &grid.field)?
            else {
                return Ok(None);
            };
            values.extend(image.into_iter().map(|value| value as f32));
            monitor.report_progress(
                "Working modulo primes",
                progress.0.fetch_add(1, Ordering::Relaxed),
                progress.1,
            );
        }
        grid.interpolate_values(&mut values, &self.support, monitor)?;
        let max_term_count = Limits::RESULT.max_term_count;
        if self.support.len() > 1
            && values.iter().filter(|&&value| value != 0.0).count() > max_term_count
        {
            return Err(FormulaError::TermLimit(max_term_count));
        }
        Ok(Some((grid.field, values)))
    }
}
