//! Operations that move the entries of a matrix without computing with them.

use super::limits::check_formula_count;
use super::matrix_data::MatrixData;
use crate::matrix::ring::formula::{Formula, transpose};
use crate::matrix::{Matrix, MatrixError, sort_by_column};
use std::ops::Range;

impl MatrixData {
    pub fn transpose(self) -> Self {
        let (height, width) = self.size();
        match self {
            Self::Numbers(matrix) => {
                Self::Numbers(remap_entries(matrix, (width, height), |row, column| (column, row)))
            }
            Self::Formulas(rows) => Self::Formulas(transpose(rows)),
        }
    }

    /// Reshapes to `height` × `width` in row-major order. The entry count must match.
    pub fn reshape(self, height: usize, width: usize) -> Self {
        let (_, old_width) = self.size();
        match self {
            Self::Numbers(matrix) => {
                Self::Numbers(remap_entries(matrix, (height, width), |row, column| {
                    let flat_index = row * old_width + column;
                    (flat_index / width, flat_index % width)
                }))
            }
            Self::Formulas(rows) => {
                Self::Formulas(rows.concat().chunks(width).map(<[_]>::to_vec).collect())
            }
        }
    }

    /// Stacks `parts` vertically. They must have equal widths.
    pub fn stack_vertically(parts: Vec<Self>) -> Result<Self, MatrixError> {
        let width = parts.first().map_or(0, |part| part.size().1);
        let height = parts.iter().map(|part| part.size().0).sum();
        if parts.iter().all(|part| matches!(part, Self::Numbers(_))) {
            let rows = parts.into_iter().flat_map(|part| {
                if let Self::Numbers(matrix) = part { matrix.rows } else { Vec::new() }
            });
            return Matrix::from_sparse(width, rows.collect()).map(Self::Numbers);
        }
        check_formula_count(height, width)?;
        Ok(Self::Formulas(parts.into_iter().flat_map(Self::into_rows).collect()))
    }

    /// Like [`Self::join_columns`], but fails if that would convert too many numbers to formulas.
    pub fn try_join_columns(self, other: Self) -> Result<Self, MatrixError> {
        if let (Self::Numbers(numbers), Self::Formulas(_))
        | (Self::Formulas(_), Self::Numbers(numbers)) = (&self, &other)
        {
            check_formula_count(numbers.rows.len(), numbers.width)?;
        }
        Ok(self.join_columns(other))
    }

    /// Appends the columns of `other`, which must have as many rows.
    pub fn join_columns(self, other: Self) -> Self {
        match (self, other) {
            (Self::Numbers(mut lhs), Self::Numbers(rhs)) => {
                for (row, entries) in lhs.rows.iter_mut().zip(rhs.rows) {
                    row.extend(
                        entries
                            .into_iter()
                            .map(|(column, number)| (column + lhs.width as u32, number)),
                    );
                }
                lhs.width += rhs.width;
                Self::Numbers(lhs)
            }
            (lhs, rhs) => {
                let mut rows = lhs.into_rows();
                for (row, entries) in rows.iter_mut().zip(rhs.into_rows()) {
                    row.extend(entries);
                }
                Self::Formulas(rows)
            }
        }
    }

    /// Retains only `columns`.
    pub fn take_columns(self, columns: Range<usize>) -> Self {
        match self {
            Self::Numbers(mut matrix) => {
                for row in &mut matrix.rows {
                    row.retain(|(column, _)| columns.contains(&(*column as usize)));
                    for (column, _) in row {
                        *column -= columns.start as u32;
                    }
                }
                Self::Numbers(Matrix { width: columns.len(), ..matrix })
            }
            Self::Formulas(rows) => Self::from_rows(
                rows.into_iter().map(|mut row| row.drain(columns.clone()).collect()).collect(),
            ),
        }
    }

    /// Moves each column to its index in the permutation `positions`.
    pub fn move_columns(mut self, positions: &[usize]) -> Self {
        match &mut self {
            _ if positions.is_sorted() => {}
            Self::Numbers(matrix) => {
                for row in &mut matrix.rows {
                    for (column, _) in row.iter_mut() {
                        *column = positions[*column as usize] as u32;
                    }
                    sort_by_column(row);
                }
            }
            Self::Formulas(rows) => {
                for row in rows {
                    let entries = std::mem::replace(row, vec![Formula::ZERO; positions.len()]);
                    for (entry, &position) in entries.into_iter().zip(positions) {
                        row[position] = entry;
                    }
                }
            }
        }
        self
    }

    /// Appends rows of zeros, up to `height` rows.
    pub fn pad_rows(mut self, height: usize) -> Self {
        let (_, width) = self.size();
        match &mut self {
            Self::Numbers(matrix) => matrix.rows.resize(height, Vec::new()),
            Self::Formulas(rows) => rows.resize(height, vec![Formula::ZERO; width]),
        }
        self
    }
}

/// Moves each entry to the position that `map_position` returns. Within each new row, the columns
/// must be produced in ascending order.
fn remap_entries(
    matrix: Matrix,
    (height, width): (usize, usize),
    map_position: impl Fn(usize, usize) -> (usize, usize),
) -> Matrix {
    let mut rows = vec![Vec::new(); height];
    for (row, entries) in matrix.rows.into_iter().enumerate() {
        for (column, number) in entries {
            let (row, column) = map_position(row, column as usize);
            rows[row].push((column as u32, number));
        }
    }
    Matrix { rows, width, notes: matrix.notes }
}
