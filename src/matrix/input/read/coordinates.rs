//! Building a matrix from entries in coordinate format.

use crate::matrix::input::allocation::{BYTES_PER_ENTRY, check_memory};
use crate::matrix::input::table::numeral;
use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::source::Source;
use crate::matrix::linalg::MatrixData;
use crate::matrix::{Matrix, MatrixError, Number, sort_by_column};

const ENTRIES_PER_MEMORY_CHECK: usize = 1 << 16;

/// Collects entries by row and column.
pub struct CoordinateBuilder {
    width: usize,
    rows: Vec<Vec<(u32, Number)>>,
    is_occupied: Vec<bool>,
    entry_count: usize,
}

impl CoordinateBuilder {
    pub fn new(row_count: usize, width: usize) -> Self {
        Self {
            width,
            rows: vec![Vec::new(); row_count],
            is_occupied: vec![false; row_count * width],
            entry_count: 0,
        }
    }

    /// Inserts `value`. A duplicate is an error at the text `entry`, since some programs sum
    /// duplicates and others keep the last.
    pub fn insert_entry(
        &mut self,
        source: Source,
        entry: &str,
        (row, column): (usize, usize),
        value: Number,
    ) -> Result<(), MatrixError> {
        if std::mem::replace(&mut self.is_occupied[row * self.width + column], true) {
            return Err(source.error_at(entry, "gives an entry for the second time"));
        }
        if !value.is_zero() {
            self.rows[row].push((column as u32, value));
            self.entry_count += 1;
            if self.entry_count.is_multiple_of(ENTRIES_PER_MEMORY_CHECK) {
                check_memory(self.entry_count * (BYTES_PER_ENTRY - size_of::<(u32, Number)>()))?;
            }
        }
        Ok(())
    }

    pub fn build_matrix(mut self) -> Result<MatrixData, MatrixError> {
        for row in &mut self.rows {
            sort_by_column(row);
            row.shrink_to_fit();
        }
        Matrix::from_sparse(self.width, self.rows).map(MatrixData::Numbers)
    }
}

/// Parses `word` as a one-based index up to `count`, and returns it zero-based.
pub fn parse_index(source: Source, word: &str, count: usize) -> Result<usize, MatrixError> {
    let index = word.parse::<usize>().ok().filter(|index| (1..=count).contains(index));
    index.map(|index| index - 1).ok_or_else(|| {
        source.error_at(word, format_args!("is not a row or column from 1 to {count}"))
    })
}

/// Parses `word`, a slice of `source`, as a number.
pub fn parse_number(source: Source, word: &str) -> Result<Number, MatrixError> {
    numeral::parse_number(word, NumberFormat::CODE)
        .map_err(|error| source.error_at(word, error).with_kind(error.kind()))
}
