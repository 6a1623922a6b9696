//! Generates the matrices that are benchmarked, each as the text of a file.

use dashu_int::IBig;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::collections::BTreeSet;

pub struct MatrixKind {
    pub name: &'static str,
    pub generate: fn() -> String,
    /// The number of times that FLINT is run.
    pub run_count: usize,
    /// The target speed, as a multiple of FLINT's.
    pub target: f64,
}

const fn define_kind(
    name: &'static str,
    generate: fn() -> String,
    run_count: usize,
    target: f64,
) -> MatrixKind {
    MatrixKind { name, generate, run_count, target }
}

pub const KINDS: &[MatrixKind] = &[
    define_kind("random, order 200", || format_csv(&generate_random(200)), 15, 4.0),
    define_kind("random, order 500", || format_csv(&generate_random(500)), 3, 14.0),
    define_kind("17-digit floats, order 200", generate_floats, 5, 4.0),
    define_kind("unimodular, order 300", generate_unimodular, 3, 6.0),
    define_kind("triangular, order 500", generate_triangular, 1, 50.0),
    define_kind("a denominator for each column, order 70", generate_column_denominators, 3, 10.0),
    define_kind(
        "1,000 digits, order 40",
        || format_csv(&generate_long_integers(40, 40, 1000)),
        1,
        1.5,
    ),
    define_kind(
        "10,000 digits, order 12",
        || format_csv(&generate_long_integers(12, 12, 10_000)),
        3,
        1.5,
    ),
    define_kind("exponents to ±300, order 40", generate_wide_exponents, 3, 1.5),
    define_kind("rank 2 with 100 digits, order 200", || generate_low_rank(200, 2, 50), 5, 1.5),
    define_kind("rank 299, order 300", || generate_low_rank(300, 299, 1), 5, 2.0),
    define_kind("singular by its rows, order 300", || format_csv(&generate_singular()), 9, 2.0),
    define_kind(
        "singular by its columns, order 300",
        || format_csv(&transpose(&generate_singular())),
        9,
        2.0,
    ),
    define_kind("Hilbert, order 100", generate_hilbert, 5, 4.0),
    define_kind("Vandermonde, order 80", generate_vandermonde, 5, 2.0),
    define_kind(
        "30,000 digits, order 6",
        || format_csv(&generate_long_integers(6, 6, 30_000)),
        3,
        1.0,
    ),
    define_kind("sparse decimals, band, order 500", || generate_banded(500, &[1, 2, 3]), 3, 20.0),
    define_kind("sparse decimals, grid, order 400", || generate_banded(400, &[1, 20]), 3, 20.0),
    define_kind("sparse decimals, scattered, order 500", generate_scattered, 3, 20.0),
];

/// A seeded source of entries.
pub struct MatrixRng(Xoshiro256PlusPlus);

impl MatrixRng {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn next_between(&mut self, min: i64, max: i64) -> i64 {
        min + (self.0.next_u64() % (max - min + 1) as u64) as i64
    }

    /// Samples the standard normal distribution, by the Box–Muller transform.
    fn next_normal(&mut self) -> f64 {
        let mut uniform = || self.next_between(1, 1 << 53) as f64 / 2f64.powi(53);
        (-2.0 * uniform().ln()).sqrt() * (std::f64::consts::TAU * uniform()).cos()
    }
}

pub fn generate_rows<T>(
    height: usize,
    width: usize,
    mut entry: impl FnMut(&mut MatrixRng, usize, usize) -> T,
) -> Vec<Vec<T>> {
    let mut rng = MatrixRng::new(1);
    (0..height).map(|row| (0..width).map(|column| entry(&mut rng, row, column)).collect()).collect()
}

pub fn format_csv(rows: &[Vec<impl ToString>]) -> String {
    rows.iter()
        .map(|row| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

pub fn generate_random(order: usize) -> Vec<Vec<i64>> {
    generate_rows(order, order, |rng, _, _| rng.next_between(-99, 99))
}

fn generate_long_integers(height: usize, width: usize, digit_count: usize) -> Vec<Vec<IBig>> {
    generate_rows(height, width, |rng, _, _| {
        let magnitude = (0..digit_count)
            .fold(IBig::ZERO, |magnitude, _| magnitude * 10 + rng.next_between(0, 9));
        if rng.next_between(0, 1) == 0 { magnitude } else { -magnitude }
    })
}

fn generate_floats() -> String {
    format_csv(&generate_rows(200, 200, |rng, _, _| rng.next_normal()))
}

fn generate_wide_exponents() -> String {
    format_csv(&generate_rows(40, 40, |rng, _, _| {
        format!("{:.16}e{}", rng.next_normal(), rng.next_between(-300, 300))
    }))
}

fn generate_triangular() -> String {
    format_csv(&generate_rows(
        500,
        500,
        |rng, row, column| if column < row { 0 } else { rng.next_between(1, 99) },
    ))
}

fn generate_column_denominators() -> String {
    let mut rng = MatrixRng::new(2);
    let denominators: Vec<i64> = (0..70).map(|_| rng.next_between(2, 1_000_000)).collect();
    format_csv(&generate_rows(70, 70, |rng, _, column| {
        format!("{}/{}", rng.next_between(1, 99), denominators[column])
    }))
}

fn generate_hilbert() -> String {
    format_csv(&generate_rows(100, 100, |_, row, column| format!("1/{}", row + column + 1)))
}

fn generate_vandermonde() -> String {
    format_csv(&generate_rows(80, 80, |_, row, column| IBig::from(row + 1).pow(column)))
}

/// Multiplies the upper half of `rows` by the transpose of the lower half.
fn multiply_halves(rows: &[Vec<IBig>]) -> String {
    let (left, right) = rows.split_at(rows.len() / 2);
    format_csv(&generate_rows(left.len(), right.len(), |_, row, column| -> IBig {
        left[row].iter().zip(&right[column]).map(|(left, right)| left * right).sum()
    }))
}

/// Generates a matrix of `rank` whose null vectors have maximal length.
pub fn generate_low_rank(order: usize, rank: usize, digit_count: usize) -> String {
    multiply_halves(&generate_long_integers(2 * order, rank, digit_count))
}

/// Generates a product of two unit triangular matrices.
fn generate_unimodular() -> String {
    let order = 300;
    multiply_halves(&generate_rows(2 * order, order, |rng, row, column| {
        if column < row % order {
            rng.next_between(-2, 2).into()
        } else {
            (column == row % order).into()
        }
    }))
}

fn generate_singular() -> Vec<Vec<i64>> {
    let mut rows = generate_random(300);
    rows[299] = (0..300).map(|column| rows[7][column] - rows[150][column]).collect();
    rows
}

fn transpose(rows: &[Vec<i64>]) -> Vec<Vec<i64>> {
    generate_rows(rows.len(), rows.len(), |_, row, column| rows[column][row])
}

/// Generates a matrix with entries at `offsets` from the diagonal.
fn generate_banded(order: usize, offsets: &[usize]) -> String {
    let list_band_positions = |row: usize| {
        offsets.iter().flat_map(move |offset| [(row, row + offset), (row + offset, row)])
    };
    let positions =
        (0..order).flat_map(list_band_positions).filter(|(row, column)| *row.max(column) < order);
    generate_sparse(order, positions.collect())
}

fn generate_scattered() -> String {
    let mut rng = MatrixRng::new(2);
    generate_sparse(
        500,
        (0..1500).map(|index| (index % 500, rng.next_between(0, 499) as usize)).collect(),
    )
}

/// Generates eight-digit decimals on the diagonal and at `positions`.
fn generate_sparse(order: usize, mut positions: BTreeSet<(usize, usize)>) -> String {
    positions.extend((0..order).map(|index| (index, index)));
    let mut rng = MatrixRng::new(3);
    let entries = positions.iter().map(|(row, column)| {
        let value = rng.next_between(-100_000_000, 99_999_999) as f64 / 1e5;
        format!("{} {} {value:.5}\n", row + 1, column + 1)
    });
    format!(
        "%%MatrixMarket matrix coordinate real general\n{order} {order} {}\n{}",
        positions.len(),
        entries.collect::<String>()
    )
}
