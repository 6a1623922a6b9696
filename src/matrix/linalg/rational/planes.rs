//! An integer matrix split into planes of 20-bit digits, each of which is exact in floating point.

use super::integer_matrix::IntegerMatrix;
use crate::matrix::linalg::kernels::block::{BlockView, add_product, chunk_range};
use crate::matrix::linalg::kernels::digits::SignedDigits;
use crate::matrix::linalg::kernels::strips::Strips;
use crate::matrix::ring::compact_int::CompactInt;
use crate::matrix::ring::prime_field::{
    MAX_RESIDUE, PRODUCTS_PER_SUM, PrimeField, reduce_all, subtract_rows,
};
use crate::matrix::{MIN_PARALLEL_ROW_COUNT, map_rows};
use crate::parallel;
use multiversion::multiversion;

const DIGIT_BITS: usize = 20;
pub const BASE: f64 = (1 << DIGIT_BITS) as f64;
pub const MAX_DIGIT: u64 = 1 << (DIGIT_BITS - 1);
const _: () = assert!(MAX_DIGIT <= MAX_RESIDUE);
/// The limit on the digits of all planes together.
pub const MAX_DIGIT_COUNT: usize = 64 << 20;
/// The cost of reducing an outlier relative to reducing planes, per digit.
const OUTLIER_COST: usize = 8;
/// This many planes are allowed however few entries need them, since outliers rule out lifting.
const MIN_PLANE_LIMIT: usize = 64;
/// The number of planes, and of cells per plane, in one matrix product.
const TILE_SIZE: usize = 256;
const _: () = assert!(TILE_SIZE <= PRODUCTS_PER_SUM);

/// An integer matrix as several matrices of 20-bit digits.
pub struct DigitPlanes<'a> {
    pub order: usize,
    /// The planes, least significant first, each in row-major order.
    pub planes: Vec<Vec<f32>>,
    /// The entries that are too long for the planes, with their flat indices.
    pub outliers: Vec<(usize, &'a CompactInt)>,
}

pub fn count_digits(entry: &CompactInt) -> usize {
    entry.bit_length() / DIGIT_BITS + 1
}

/// Iterates over the digits of `entry`, least significant first.
pub fn iter_digits(entry: &CompactInt) -> impl DoubleEndedIterator<Item = f32> {
    (0..count_digits(entry)).map(|digit_index| extract_digit(entry, digit_index))
}

/// Returns the signed digit at `digit_index`, from −2¹⁹ to 2¹⁹.
#[inline]
pub fn extract_digit(entry: &CompactInt, digit_index: usize) -> f32 {
    entry.get_digit(digit_index, DIGIT_BITS) as f32
}

impl<'a> DigitPlanes<'a> {
    pub fn new(matrix: &'a IntegerMatrix) -> Self {
        let order = matrix.order();
        let cell_count = order * order;
        let counts = matrix.entries().map(|(.., entry)| count_digits(entry));
        // The total digit count, and that of the longest entry.
        let merge_stats =
            |lhs: (usize, usize), rhs: (usize, usize)| (lhs.0 + rhs.0, lhs.1.max(rhs.1));
        let compute_row_stats = |row: &Vec<(u32, CompactInt)>| {
            row.iter()
                .map(|(_, entry)| (count_digits(entry), count_digits(entry)))
                .fold((0, 1), merge_stats)
        };
        let (total_digit_count, mut plane_count) =
            map_rows(&matrix.rows, compute_row_stats).into_iter().fold((0, 1), merge_stats);
        let efficient_plane_limit =
            (OUTLIER_COST * total_digit_count / cell_count).max(MIN_PLANE_LIMIT);
        let max_plane_count = efficient_plane_limit.min(MAX_DIGIT_COUNT / cell_count).max(2);
        let mut outliers = Vec::new();
        if plane_count > max_plane_count {
            plane_count = counts.filter(|&count| count <= max_plane_count).max().unwrap_or(1);
            let long_entries =
                matrix.entries().filter(|(.., entry)| count_digits(entry) > plane_count);
            outliers.extend(long_entries.map(|(row, column, entry)| (row * order + column, entry)));
        }
        let plane = |digit_index| {
            let mut plane = vec![0.0; cell_count];
            let batch_size =
                if order < MIN_PARALLEL_ROW_COUNT { order } else { MIN_PARALLEL_ROW_COUNT / 2 };
            let batches = plane.chunks_mut(batch_size * order).zip(matrix.rows.chunks(batch_size));
            parallel::for_each(batches, |(digit_rows, rows)| {
                for (digits, row) in digit_rows.chunks_exact_mut(order).zip(rows) {
                    for (column, entry) in row {
                        digits[*column as usize] = extract_digit(entry, digit_index);
                    }
                }
            });
            plane
        };
        Self { order, planes: parallel::map(plane_count, plane), outliers }
    }

    pub fn transpose(&self) -> Self {
        let order = self.order;
        let transpose_index = |flat_index: usize| flat_index % order * order + flat_index / order;
        let transpose_plane = |plane: &Vec<f32>| {
            (0..order).flat_map(|column| plane[column..].iter().step_by(order)).copied().collect()
        };
        Self {
            order,
            planes: self.planes.iter().map(transpose_plane).collect(),
            outliers: self
                .outliers
                .iter()
                .map(|&(flat_index, entry)| (transpose_index(flat_index), entry))
                .collect(),
        }
    }

    /// Lays out the first `row_count` rows of each plane for lifting.
    pub fn to_strips(&self, row_count: usize) -> Vec<Strips> {
        let build_strips = |plane: &Vec<f32>| {
            Strips::new(plane.chunks_exact(self.order).take(row_count), f64::from)
        };
        self.planes.iter().map(build_strips).collect()
    }

    /// Fills `residues` with the matrix modulo a prime.
    pub fn reduce_into(&self, field: PrimeField, residues: &mut Vec<f64>) {
        reduce_planes(&self.planes, field, residues);
        self.reduce_outliers(field, residues);
    }

    /// Fills `residues` with the matrix modulo each prime in turn. That is one matrix product: the
    /// powers of the base modulo each prime, times the planes.
    pub fn reduce_many_into(&self, fields: &[PrimeField], residues: &mut Vec<f64>) {
        if let [field] = fields {
            return self.reduce_into(*field, residues);
        }
        let cell_count = self.order * self.order;
        residues.clear();
        residues.resize(fields.len() * cell_count, 0.0);
        let mut power = vec![1.0; fields.len()];
        let mut powers = Vec::new();
        let mut tile = Vec::new();
        for planes in self.planes.chunks(TILE_SIZE) {
            fill_power_table(&mut power, fields, planes.len(), &mut powers);
            let left =
                BlockView::new(&powers, fields.len(), planes.len(), fields.len()).transpose();
            for cell_range in chunk_range(0..cell_count, TILE_SIZE) {
                tile.clear();
                for plane in planes {
                    tile.extend(plane[cell_range.clone()].iter().map(|&digit| f64::from(digit)));
                }
                let right = BlockView::new(&tile, cell_range.len(), planes.len(), cell_range.len());
                add_product(&mut residues[cell_range.start..], cell_count, 1.0, left, right);
            }
            for (residues, field) in residues.chunks_exact_mut(cell_count).zip(fields) {
                reduce_all(residues, *field);
            }
        }
        for (residues, field) in residues.chunks_exact_mut(cell_count).zip(fields) {
            self.reduce_outliers(*field, residues);
        }
    }

    fn reduce_outliers(&self, field: PrimeField, residues: &mut [f64]) {
        for (flat_index, entry) in &self.outliers {
            residues[*flat_index] = field.reduce_integer(entry);
        }
    }
}

/// Fills `residues` with the numbers whose digits are in `planes`, modulo a prime.
pub fn reduce_planes(planes: &[Vec<f32>], field: PrimeField, residues: &mut Vec<f64>) {
    residues.clear();
    residues.extend(planes[0].iter().map(|&digit| f64::from(digit)));
    let mut weight = 1.0;
    for planes in planes[1..].chunks(PRODUCTS_PER_SUM) {
        for plane in planes {
            weight = field.reduce(weight * BASE);
            subtract_rows(residues, plane, &[-weight]);
        }
        reduce_all(residues, field);
    }
    // A single plane is already reduced, unless the prime is small.
    if field.prime < BASE {
        reduce_all(residues, field);
    }
}

/// Fills `table` with `count` rows: `power` times successive powers of the base, modulo each prime.
/// Advances `power` to the next one.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn fill_power_table(power: &mut [f64], fields: &[PrimeField], count: usize, table: &mut Vec<f64>) {
    table.clear();
    for _ in 0..count {
        table.extend_from_slice(power);
        for (power, field) in power.iter_mut().zip(fields) {
            *power = field.reduce(*power * BASE);
        }
    }
}
