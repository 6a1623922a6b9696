//! The reduced row echelon form, in any ring.

use super::kernels::dense::list_free_columns;
use super::matrix_data::MatrixData;
use super::ring_matrix::RingMatrix;
use super::{EchelonRequest, arithmetic, rational, residue, symbolic};
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};

/// A matrix in reduced row echelon form.
#[derive(Clone, Debug)]
pub struct ReducedEchelon {
    pub height: usize,
    pub width: usize,
    /// The zero-based column of each row's leading 1.
    pub pivots: Vec<usize>,
    /// The non-pivot columns, without the zero rows.
    pub free_columns: MatrixData,
    /// The form holds wherever this is nonzero.
    pub divisor: Formula,
}

pub fn row_reduce(
    values: &MatrixData,
    request: EchelonRequest,
    arithmetic: &Arithmetic,
) -> Result<ReducedEchelon, FormulaError> {
    let (height, width) = values.size();
    let monitor = arithmetic.monitor();
    let from_numbers = |pivots, free_columns| ReducedEchelon {
        height,
        width,
        pivots,
        free_columns: MatrixData::Numbers(free_columns),
        divisor: Formula::from_rational(1),
    };
    let echelon = match RingMatrix::select(values, arithmetic)? {
        RingMatrix::Rationals(matrix) => {
            let echelon = rational::row_reduce(&matrix, request, monitor)?;
            return Ok(from_numbers(echelon.pivots, echelon.free_columns));
        }
        RingMatrix::Residues(matrix, modulus) => {
            match residue::row_reduce(&matrix, modulus, request, monitor)? {
                Some(echelon) => return Ok(from_numbers(echelon.pivots, echelon.free_columns)),
                // Another row may have a pivot that is invertible.
                None => symbolic::row_reduce(&values.to_rows(arithmetic)?, request, arithmetic)?,
            }
        }
        RingMatrix::Formulas(rows) => symbolic::row_reduce(&rows, request, arithmetic)?,
    };
    let symbolic::SymbolicEchelon { pivots, free_columns, divisor } = echelon;
    let free_columns = MatrixData::from_rows_of_width(free_columns, width - pivots.len());
    Ok(ReducedEchelon { height, width, pivots, free_columns, divisor })
}

impl ReducedEchelon {
    /// Wraps `rows` that are already in reduced row echelon form.
    pub fn from_rows(rows: &[Vec<Formula>], pivots: Vec<usize>) -> Self {
        let width = rows.first().map_or(0, Vec::len);
        let columns = list_free_columns(&pivots, width);
        let select_entries =
            |row: &Vec<Formula>| columns.iter().map(|&column| row[column].clone()).collect();
        let free_rows = rows[..pivots.len()].iter().map(select_entries).collect();
        let free_columns = MatrixData::from_rows_of_width(free_rows, columns.len());
        Self { height: rows.len(), width, pivots, free_columns, divisor: Formula::from_rational(1) }
    }

    /// Returns the indices of the non-pivot columns.
    pub fn list_free_columns(&self) -> Vec<usize> {
        list_free_columns(&self.pivots, self.width)
    }

    /// Builds the whole matrix.
    pub fn into_matrix(self) -> MatrixData {
        let rank = self.pivots.len();
        let positions = [self.pivots.clone(), self.list_free_columns()].concat();
        let rows = MatrixData::identity(rank).join_columns(self.free_columns);
        rows.move_columns(&positions).pad_rows(self.height)
    }

    /// Computes a basis of the null space, as rows: one per free column, with 1 at that index and 0
    /// at the other free indices.
    pub fn compute_null_space(&self, arithmetic: &Arithmetic) -> Result<MatrixData, FormulaError> {
        let positions = [self.list_free_columns(), self.pivots.clone()].concat();
        let negated =
            arithmetic::scale(&self.free_columns, &Formula::from_rational(-1), arithmetic)?;
        let vectors =
            MatrixData::identity(self.width - self.pivots.len()).join_columns(negated.transpose());
        Ok(vectors.move_columns(&positions))
    }
}
