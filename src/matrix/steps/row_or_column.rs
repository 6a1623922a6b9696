//! A row or a column. (In this module tree, a "line" is a line of a derivation.)

use crate::collections::CollectResults;
use std::fmt::{self, Display};

use super::Grid;
use crate::matrix::MatrixError;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};

/// One row or one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowOrColumn {
    pub(super) is_row: bool,
    /// The zero-based index.
    pub(super) index: usize,
}

impl RowOrColumn {
    pub(super) const fn row(index: usize) -> Self {
        Self { is_row: true, index }
    }

    pub(super) const fn column(index: usize) -> Self {
        Self { is_row: false, index }
    }

    /// Iterates over the rows, and then the columns.
    pub(super) fn iter_all(order: usize) -> impl Iterator<Item = Self> {
        (0..order).map(Self::row).chain((0..order).map(Self::column))
    }

    /// Parses a name such as `row2`, `column 3`, `col3` or `R1`, ignoring case.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let kind = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let index = name[kind.len()..].parse::<usize>().ok()?.checked_sub(1)?;
        match kind.trim_end_matches([' ', '_']) {
            "row" | "r" | "ρ" => Some(Self::row(index)),
            "column" | "col" | "c" => Some(Self::column(index)),
            _ => None,
        }
    }

    /// Returns the row or column of the same kind at `index`.
    pub(super) const fn with_index(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// Returns the row and column of the entry at `offset`.
    pub(super) const fn entry_position(self, offset: usize) -> (usize, usize) {
        if self.is_row { (self.index, offset) } else { (offset, self.index) }
    }

    pub(super) fn entries(self, grid: &Grid) -> impl Iterator<Item = &Formula> + Clone {
        let length = if self.is_row { grid[self.index].len() } else { grid.len() };
        (0..length)
            .map(move |offset| self.entry_position(offset))
            .map(|(row, column)| &grid[row][column])
    }

    /// Computes the entries of `own_coefficient` times this row or column, plus `other_multiples`.
    pub(super) fn compute_combination(
        self,
        grid: &Grid,
        own_coefficient: &Formula,
        other_multiples: &[(Formula, usize)],
        arithmetic: &Arithmetic,
    ) -> Result<Vec<Formula>, FormulaError> {
        let combine_entry = |(offset, entry)| {
            let other_terms = other_multiples.iter().map(|(multiple, other_index)| {
                let (row, column) = self.with_index(*other_index).entry_position(offset);
                (multiple, &grid[row][column])
            });
            arithmetic.sum_of_products(other_terms.chain([(own_coefficient, entry)]))
        };
        self.entries(grid).enumerate().map(combine_entry).collect_results()
    }

    /// Returns the factor that undoes multiplication by `own_coefficient`. Fails if that may not be
    /// invertible.
    pub(super) fn compute_inverse_factor(
        self,
        own_coefficient: &Formula,
        arithmetic: &Arithmetic,
    ) -> Result<Formula, MatrixError> {
        let build_message = || match arithmetic.modulus() {
            _ if own_coefficient.is_zero() => {
                format!(
                    "the operation would lose {self}: keep it in the sum, as in {self} = {self} + ..."
                )
            }
            Some(modulus) => format!(
                "the operation multiplies {self} by {own_coefficient}, which has no inverse modulo {modulus}, so it cannot be undone"
            ),
            None => {
                format!(
                    "the operation multiplies {self} by {own_coefficient}, which may be zero, so it cannot be undone"
                )
            }
        };
        arithmetic
            .try_invert(own_coefficient)?
            .ok_or_else(|| MatrixError::unsupported(build_message()))
    }

    pub(super) fn count_zeros(self, grid: &Grid) -> usize {
        self.entries(grid).filter(|entry| entry.is_zero()).count()
    }

    pub(super) const fn kind_name(self) -> &'static str {
        if self.is_row { "row" } else { "column" }
    }

    /// Formats the long name, such as `row 2`.
    pub(super) fn format_long_name(self) -> String {
        format!("{} {}", self.kind_name(), self.index + 1)
    }
}

/// Formats the short name, such as `R2` or `C3`.
impl Display for RowOrColumn {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", if self.is_row { 'R' } else { 'C' }, self.index + 1)
    }
}
