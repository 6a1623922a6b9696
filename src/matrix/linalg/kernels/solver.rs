//! Solving `x A = b` modulo a prime, from the record of an
//! [`LuFactorization`](super::lu::LuFactorization).

use super::block::chunk_range;
use super::strips::Strips;
use crate::matrix::ring::prime_field::{PRODUCTS_PER_SUM, PrimeField, reduce_all};
use std::ops::Range;

/// A range of rows and a range of columns.
pub type BlockRange = (Range<usize>, Range<usize>);

/// Solves systems modulo a prime, from one factorisation.
pub struct ModularSolver {
    pub field: PrimeField,
    /// The blocks, in the order in which they are applied.
    blocks: Vec<(BlockRange, Strips)>,
    /// The column of `b` for each position of `x`.
    columns: Vec<usize>,
}

impl ModularSolver {
    /// Creates a solver from `blocks` of the square `cells`, in the order in which they are
    /// applied.
    pub fn new(
        cells: &[f64],
        blocks: Vec<BlockRange>,
        columns: Vec<usize>,
        field: PrimeField,
    ) -> Self {
        let order = columns.len();
        let lay_out_block = |(rows, columns): BlockRange| {
            let lines = rows.clone().map(|row| &cells[row * order..][columns.clone()]);
            // Reducing once more brings a residue that is just beyond p/2 within it.
            let strips = Strips::new(lines, |cell| field.reduce(cell));
            ((rows, columns), strips)
        };
        let short_blocks = blocks.into_iter().flat_map(|(rows, columns)| {
            chunk_range(rows, PRODUCTS_PER_SUM).map(move |rows| (rows, columns.clone()))
        });
        Self { field, blocks: short_blocks.map(lay_out_block).collect(), columns }
    }

    /// Adapts the solver to a matrix that consists of `columns` of a wider one, whose width `b`
    /// then has.
    pub fn with_column_map(self, columns: &[usize]) -> Self {
        Self { columns: self.columns.iter().map(|&index| columns[index]).collect(), ..self }
    }

    /// Solves `x A = b`, for a reduced `b`.
    pub fn solve_system(&self, b: &[f64]) -> Vec<f64> {
        let mut x: Vec<f64> = self.columns.iter().map(|&column| b[column]).collect();
        let mut weights = Vec::with_capacity(x.len());
        for ((rows, columns), strips) in &self.blocks {
            weights.clear();
            weights.extend_from_slice(&x[rows.clone()]);
            let target = &mut x[columns.clone()];
            // A diagonal block is an inverse, which multiplies instead of subtracting.
            if rows == columns {
                weights.iter_mut().for_each(|weight| *weight = -*weight);
                target.fill(0.0);
            }
            strips.subtract_from(target, &weights);
            reduce_all(target, self.field);
        }
        x
    }
}
