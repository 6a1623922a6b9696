//! A rectangular integer matrix, split into [planes](super::planes) and stored column-major.

use super::planes::{extract_digit, reduce_planes};
use crate::matrix::linalg::kernels::strips::Strips;
use crate::matrix::ring::compact_int::CompactInt;
use crate::matrix::ring::prime_field::PrimeField;
use crate::parallel;

/// The columns of an integer matrix, as several planes of 20-bit digits.
pub struct ColumnPlanes {
    height: usize,
    /// The planes, least significant first.
    planes: Vec<Vec<f32>>,
}

impl ColumnPlanes {
    /// Splits `rows` into `plane_count` planes. No entry may have more digits than that.
    pub fn new(rows: &[Vec<(u32, CompactInt)>], width: usize, plane_count: usize) -> Self {
        let height = rows.len();
        let plane = |digit_index| {
            let mut plane = vec![0.0; width * height];
            for (row, entries) in rows.iter().enumerate() {
                for (column, entry) in entries {
                    plane[*column as usize * height + row] = extract_digit(entry, digit_index);
                }
            }
            plane
        };
        Self { height, planes: parallel::map(plane_count, plane) }
    }

    pub const fn plane_count(&self) -> usize {
        self.planes.len()
    }

    /// Returns the digits of `column` in each plane.
    pub fn get_column(&self, column: usize) -> Vec<&[f32]> {
        self.planes.iter().map(|plane| self.slice_column(plane, column)).collect()
    }

    /// Lays out `columns` of each plane for lifting.
    pub fn to_strips(&self, columns: &[usize]) -> Vec<Strips> {
        let build_strips = |plane: &Vec<f32>| {
            Strips::new(columns.iter().map(|&column| self.slice_column(plane, column)), f64::from)
        };
        self.planes.iter().map(build_strips).collect()
    }

    /// Returns the matrix modulo a prime, in column-major order.
    pub fn to_residues(&self, field: PrimeField) -> Vec<f64> {
        let mut residues = Vec::new();
        reduce_planes(&self.planes, field, &mut residues);
        residues
    }

    fn slice_column<'p>(&self, plane: &'p [f32], column: usize) -> &'p [f32] {
        &plane[column * self.height..][..self.height]
    }
}
