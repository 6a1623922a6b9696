//! Evaluating a matrix of polynomials on a grid modulo a prime, and interpolating the results.
//!
//! The grid has one axis for each generator, with equally spaced points. A variable takes one point
//! more than its degree. A surd takes two, its square roots modulo the prime.
//!
//! Points and monomials correspond, with a point's index on each axis as the exponent. Only the
//! points of the monomials that a result can have are evaluated. For two variables that is half of
//! them, and for three a sixth.

use super::layers::IntegerLayers;
use crate::matrix::linalg::kernels::block::chunk_range;
use crate::matrix::linalg::kernels::dense::DenseMatrix;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::ring::field::{Field, ResidueRing};
use crate::matrix::ring::polynomial::{Monomial, Surd};
use crate::matrix::ring::prime_field::{PrimeField, reduce_all, subtract_rows};
use crate::matrix::ring::univariate::find_distinct_roots;
use crate::random::SeededRng;
use multiversion::multiversion;

/// The number of values that are interpolated together, so that they stay in the cache.
const TILE_SIZE: usize = 1 << 14;

/// The points of one generator.
struct GridAxis {
    start: f64,
    step: f64,
    point_count: usize,
    /// The inverse of each multiple of `step` that separates two points.
    gap_inverses: Vec<f64>,
}

/// The points at which a matrix is evaluated modulo one prime. They are numbered with the last axis
/// varying fastest.
pub struct Grid<'a> {
    layers: &'a IntegerLayers,
    pub field: PrimeField,
    axes: Vec<GridAxis>,
}

impl<'a> Grid<'a> {
    /// Creates the grid for results of `degrees`. Returns `None` unless every surd has two square
    /// roots modulo the prime.
    pub fn try_new(
        layers: &'a IntegerLayers,
        degrees: &[usize],
        field: PrimeField,
    ) -> Option<Self> {
        // Typed matrices are often singular at small integers, and rarely at random ones.
        let mut rng = SeededRng::new(field.modulus().into());
        let mut axes = Vec::new();
        for (generator, degree) in layers.generators.iter().zip(degrees) {
            let (start, step) = if generator.is_surd() {
                let root = find_square_root(&generator.monomial.surd, field)?;
                (root, field.reduce(-2.0 * root))
            } else {
                (field.embed_word(rng.next_below(field.modulus() as usize) as i64), 1.0)
            };
            let gap_inverses =
                (1..=*degree).map(|gap| field.invert(field.reduce(step * gap as f64))).collect();
            axes.push(GridAxis { start, step, point_count: degree + 1, gap_inverses });
        }
        Some(Self { layers, field, axes })
    }

    fn point_count(&self) -> usize {
        self.axes.iter().map(|axis| axis.point_count).product()
    }

    /// Evaluates the matrix at the point `point_index`, given its layers' `residues`.
    pub fn evaluate_matrix(&self, residues: &[f32], mut point_index: usize) -> DenseMatrix<f64> {
        let field = self.field;
        let mut weights = vec![-1.0; self.layers.exponents.len()];
        for (axis_index, axis) in self.axes.iter().enumerate().rev() {
            let value =
                field.reduce(axis.start + axis.step * (point_index % axis.point_count) as f64);
            point_index /= axis.point_count;
            for (weight, exponents) in weights.iter_mut().zip(&self.layers.exponents) {
                *weight = field
                    .multiply(weight, &field.raise_to_power(&value, &exponents[axis_index].into()));
            }
        }
        let mut matrix = DenseMatrix::zeros(self.layers.size.0, self.layers.size.1);
        subtract_rows(&mut matrix.cells, residues, &weights);
        reduce_all(&mut matrix.cells, field);
        matrix
    }

    /// Converts `values`, which are equally many results at each point of `support` in turn, to
    /// their coefficients of each monomial of `support` in turn. `support` must contain the
    /// divisors of each of its monomials.
    pub fn interpolate_values(
        &self,
        values: &mut [f32],
        support: &[usize],
        monitor: &dyn ProgressMonitor,
    ) -> Result<(), Cancelled> {
        let result_count = values.len() / support.len();
        let mut buffer = Vec::new();
        for results in chunk_range(0..result_count, (TILE_SIZE / self.point_count()).max(1)) {
            // A divided difference depends only on the points that precede its own. Those outside
            // `support` are zero for the true results, so they are dropped between the phases.
            for phase in [GridAxis::divide_differences, GridAxis::expand_newton_form] {
                let mut tile = vec![0.0; self.point_count() * results.len()];
                for (&point, row) in support.iter().zip(values.chunks_exact(result_count)) {
                    for (cell, &value) in
                        tile[point * results.len()..].iter_mut().zip(&row[results.clone()])
                    {
                        *cell = value.into();
                    }
                }
                let mut run_length = tile.len();
                for axis in &self.axes {
                    check_cancelled(monitor)?;
                    for run in tile.chunks_exact_mut(run_length) {
                        phase(axis, run, &mut buffer, self.field);
                    }
                    run_length /= axis.point_count;
                }
                for (&point, row) in support.iter().zip(values.chunks_exact_mut(result_count)) {
                    for (value, &cell) in
                        row[results.clone()].iter_mut().zip(&tile[point * results.len()..])
                    {
                        *value = cell as f32;
                    }
                }
            }
        }
        Ok(())
    }
}

impl GridAxis {
    /// Converts `run`, which has equally many values for each point, to Newton's divided
    /// differences.
    fn divide_differences(&self, run: &mut [f64], buffer: &mut Vec<f64>, field: PrimeField) {
        let stride = run.len() / self.point_count;
        for (order, &factor) in (1..).zip(&self.gap_inverses) {
            buffer.clear();
            buffer.extend_from_slice(&run[(order - 1) * stride..run.len() - stride]);
            combine_values(&mut run[order * stride..], buffer, [factor, -factor], field);
        }
    }

    /// Converts the divided differences in `run` to coefficients, by Horner's rule: each pass
    /// multiplies by one (x − point).
    fn expand_newton_form(&self, run: &mut [f64], buffer: &mut Vec<f64>, field: PrimeField) {
        let stride = run.len() / self.point_count;
        for index in (0..self.point_count - 1).rev() {
            let point = field.reduce(self.start + self.step * index as f64);
            buffer.clear();
            buffer.extend_from_slice(&run[(index + 1) * stride..]);
            combine_values(&mut run[index * stride..], buffer, [1.0, -point], field);
        }
    }
}

/// Sets each of `target` to its weighted sum with the corresponding entry of `source`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn combine_values(target: &mut [f64], source: &[f64], weights: [f64; 2], field: PrimeField) {
    for (value, other) in target.iter_mut().zip(source) {
        *value = field.reduce(*value * weights[0] + other * weights[1]);
    }
}

/// Returns a nonzero residue whose square is that of `surd`, if there is one.
fn find_square_root(surd: &Surd, field: PrimeField) -> Option<f64> {
    let radicand = field.embed_integer(surd.radicand.as_ibig());
    let square = if surd.is_imaginary { -radicand } else { radicand };
    // Euler's criterion rejects most primes more quickly.
    if field.raise_to_power(&square, &(field.modulus() / 2).into()) != 1.0 {
        return None;
    }
    find_distinct_roots(&field, &field.modulus().into(), &[-square, 0.0, 1.0])?.pop()
}

/// Lists the products of the generators' powers up to `degrees`, with the last generator's exponent
/// varying fastest.
pub fn list_monomials(layers: &IntegerLayers, degrees: &[usize]) -> Vec<Monomial> {
    let mut monomials = vec![Monomial::new([], Surd::ONE)];
    for (generator, &degree) in layers.generators.iter().zip(degrees) {
        let list_multiples = |monomial: Monomial| {
            let multiply = |power: &Monomial| Some(power.multiply_by(&generator.monomial).1);
            std::iter::successors(Some(monomial), multiply).take(degree + 1)
        };
        monomials = monomials.into_iter().flat_map(list_multiples).collect();
    }
    monomials
}
