//! Results for a matrix of polynomials, from their images modulo primes.
//!
//! Every result here is a minor, or a sum of minors, so its degrees and coefficients are bounded.
//! A [kernel](crate::matrix::linalg::kernels) computes it at each point of a [`Grid`] modulo enough
//! primes. Interpolation and the Chinese remainder theorem then determine it exactly. A matrix of
//! rationals is the case of one point.
//!
//! A function returns `None` if arithmetic on formulas is faster, or the only option.

use super::grid::Grid;
use super::layers::{Generator, IntegerLayers, Scaling};
use super::reconstruction::{ImagePlan, VECTOR_STEP_COST};
use crate::collections::{self, CollectResults};
use crate::matrix::linalg::EchelonRequest;
use crate::matrix::linalg::kernels::dense::DenseMatrix;
use crate::matrix::linalg::kernels::lu::{LuFactorization, estimate_product_count};
use crate::matrix::linalg::kernels::{adjugate, hessenberg};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::polynomial::{FormulaError, Polynomial, Ring};
use crate::matrix::ring::primes::iter_primes;
use crate::parallel;
use dashu_int::UBig;
use dashu_ratio::RBig;

/// Up to this order, arithmetic on formulas is fast for any entries.
const MAX_DIRECT_ORDER: usize = 4;

/// A reduced row echelon form, as polynomials over a common denominator.
pub struct PolynomialEchelon {
    pub pivots: Vec<usize>,
    /// For each pivot row, its numerator in each non-pivot column.
    pub numerators: Vec<Vec<Polynomial>>,
    /// A minor of the pivot columns, times `scale`.
    pub denominator: Polynomial,
    pub scale: UBig,
}

pub fn compute_determinant(
    rows: &[Vec<Polynomial>],
    ring: &Ring,
) -> Result<Option<Polynomial>, FormulaError> {
    let Some(layers) = split_layers(rows, Scaling::EachRow, ring)? else { return Ok(None) };
    let monitor = ring.monitor();
    let Some(plan) =
        ImagePlan::try_new(&layers, rows.len(), 1, estimate_product_count(layers.size))?
    else {
        return Ok(None);
    };
    let results = plan.reconstruct_results(&mut iter_primes(), ring, &|mut matrix, field| {
        let lu = LuFactorization::new(&mut matrix.cells, layers.size, field, monitor)?;
        Ok(Some(vec![lu.compute_determinant()]))
    })?;
    let scale = layers.row_scales.iter().product();
    Ok(results.map(|results| results[0].scale_by(&RBig::from_parts(1.into(), scale))))
}

pub fn compute_adjugate(
    rows: &[Vec<Polynomial>],
    ring: &Ring,
) -> Result<Option<Vec<Vec<Polynomial>>>, FormulaError> {
    let Some(layers) = split_layers(rows, Scaling::EachRow, ring)? else { return Ok(None) };
    let monitor = ring.monitor();
    let order = rows.len();
    let work = estimate_product_count((order, 2 * order));
    let Some(plan) = ImagePlan::try_new(&layers, order - 1, order * order, work)? else {
        return Ok(None);
    };
    let results = plan.reconstruct_results(&mut iter_primes(), ring, &|matrix, field| {
        Ok(adjugate::compute_adjugate(&matrix, field, monitor)?.map(|adjugate| adjugate.cells))
    })?;
    let Some(entries) = results else { return Ok(None) };
    // Column k holds the minors that omit row k, so that row's scale does not apply.
    let all_scales: UBig = layers.row_scales.iter().product();
    let to_factor = |scale: &UBig| RBig::from_parts(1.into(), &all_scales / scale);
    let factors = Vec::from_iter(layers.row_scales.iter().map(to_factor));
    let unscale_row = |row: usize| {
        let unscale = |(entry, factor): (&Polynomial, _)| {
            check_cancelled(monitor).map(|()| entry.scale_by(factor))
        };
        entries[row * order..].iter().zip(&factors).map(unscale).collect_results()
    };
    Ok(Some(parallel::try_map(order, unscale_row)?))
}

/// Computes the coefficients of det(λI − A), from the constant up.
pub fn compute_characteristic_coefficients(
    rows: &[Vec<Polynomial>],
    ring: &Ring,
) -> Result<Option<Vec<Polynomial>>, FormulaError> {
    let Some(mut layers) = split_layers(rows, Scaling::Uniform, ring)? else { return Ok(None) };
    let monitor = ring.monitor();
    let order = rows.len();
    // On |λ| = 1, the norm of a row of λI − A is at most 1 greater.
    for bits in &mut layers.row_norm_bits {
        *bits += (1.0 + (-*bits).exp2()).log2();
    }
    let work = VECTOR_STEP_COST / 2.0 * (order as f64).powi(3);
    let Some(plan) = ImagePlan::try_new(&layers, order, order + 1, work)? else { return Ok(None) };
    let results = plan.reconstruct_results(&mut iter_primes(), ring, &|matrix, field| {
        hessenberg::compute_characteristic_coefficients(matrix, field, monitor)
    })?;
    let Some(coefficients) = results else { return Ok(None) };
    let unscale = |degree: usize| {
        let factor = RBig::from_parts(1.into(), layers.row_scales[0].pow(order - degree));
        check_cancelled(monitor).map(|()| coefficients[degree].scale_by(&factor))
    };
    Ok(Some(parallel::try_map(order + 1, unscale)?))
}

/// Computes the reduced row echelon form, with sines and cosines as independent variables.
///
/// One point suggests the pivot rows and columns. If every point has the same, then all minors that
/// would contradict them are zero at every point, and therefore identically.
pub fn row_reduce(
    rows: &[Vec<Polynomial>],
    request: EchelonRequest,
    ring: &Ring,
) -> Result<Option<PolynomialEchelon>, FormulaError> {
    let Some(layers) = split_layers(rows, Scaling::EachRow, ring)? else { return Ok(None) };
    let monitor = ring.monitor();
    let (height, width) = layers.size;
    let mut primes = iter_primes();
    while let Some(grid) =
        primes.find_map(|field| Grid::try_new(&layers, &vec![1; layers.generators.len()], field))
    {
        let (pivots, row_order) = probe_pivots(rows, &layers, &grid, monitor)?;
        let rank = pivots.len();
        let is_constant = layers.generators.iter().all(Generator::is_surd);
        if request == EchelonRequest::Rank && is_constant && rank == height.min(width) {
            // The minor is not zero, and no condition depends on its value.
            let denominator = Polynomial::from_rational(1);
            return Ok(Some(PolynomialEchelon {
                pivots,
                numerators: Vec::new(),
                denominator,
                scale: UBig::ONE,
            }));
        }
        let free_count = if request == EchelonRequest::Rank { 0 } else { width - rank };
        let minor_order = height.min(width).min(rank + 1);
        let work = estimate_product_count(layers.size);
        let Some(plan) = ImagePlan::try_new(&layers, minor_order, rank * free_count + 1, work)?
        else {
            return Ok(None);
        };
        let results = plan.reconstruct_results(&mut primes, ring, &|matrix, field| {
            let mut cells = permute_rows(&matrix, &row_order);
            let lu = LuFactorization::new(&mut cells, layers.size, field, monitor)?;
            let echelon = lu.to_echelon();
            if echelon.pivots != pivots || !lu.pivot_rows().iter().copied().eq(0..rank) {
                return Ok(None);
            }
            let entries = echelon.free_columns.cells[..rank * free_count].iter().chain([&1.0]);
            Ok(Some(entries.map(|entry| field.reduce(entry * echelon.minor)).collect()))
        })?;
        if let Some(mut results) = results {
            let denominator = results.pop().expect("the minor is the last result");
            let mut entries = results.into_iter();
            let numerators =
                (0..rank).map(|_| entries.by_ref().take(free_count).collect()).collect();
            let scale = row_order[..rank].iter().map(|&row| &layers.row_scales[row]).product();
            return Ok(Some(PolynomialEchelon { pivots, numerators, denominator, scale }));
        }
    }
    Ok(None)
}

/// Reduces the matrix at one point of `grid`. Returns the pivot columns, and an order of the rows in
/// which the pivot rows come first. Rows of low degree are preferred, since their minor is simpler.
fn probe_pivots(
    rows: &[Vec<Polynomial>],
    layers: &IntegerLayers,
    grid: &Grid,
    monitor: &dyn ProgressMonitor,
) -> Result<(Vec<usize>, Vec<usize>), Cancelled> {
    let degrees = Vec::from_iter(rows.iter().map(|row| row.iter().map(Polynomial::degree).max()));
    let mut by_degree = Vec::from_iter(0..rows.len());
    collections::sort_by_key(&mut by_degree, |&row| degrees[row]);
    let mut cells =
        permute_rows(&grid.evaluate_matrix(&layers.to_residues(grid.field), 0), &by_degree);
    let lu = LuFactorization::new(&mut cells, layers.size, &grid.field, monitor)?;
    let mut is_dependent = vec![true; rows.len()];
    for &position in lu.pivot_rows() {
        is_dependent[by_degree[position]] = false;
    }
    let mut row_order = Vec::from_iter(0..rows.len());
    collections::sort_by_key(&mut row_order, |&row| is_dependent[row]);
    Ok((lu.to_echelon().pivots, row_order))
}

fn permute_rows(matrix: &DenseMatrix<f64>, row_order: &[usize]) -> Vec<f64> {
    Vec::from_iter(row_order.iter().map(|&row| matrix.get_row(row))).concat()
}

fn split_layers(
    rows: &[Vec<Polynomial>],
    scaling: Scaling,
    ring: &Ring,
) -> Result<Option<IntegerLayers>, FormulaError> {
    if rows.len().min(rows.first().map_or(0, Vec::len)) <= MAX_DIRECT_ORDER {
        return Ok(None);
    }
    IntegerLayers::try_new(rows, scaling, ring)
}
