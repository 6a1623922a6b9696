//! Elimination modulo 2, with 64 entries in each word.
//!
//! Several pivots are found at a time. A table holds every sum of their rows, so that one lookup
//! clears all their columns from another row (the method of four Russians).

use super::dense::{DenseEchelon, DenseMatrix, list_free_columns};
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use multiversion::multiversion;

const WORD_BITS: usize = u64::BITS as usize;
/// The number of columns that are eliminated together. It divides `WORD_BITS`.
const GROUP_WIDTH: usize = 8;

/// A matrix over the field of two elements.
pub struct BitRows {
    width: usize,
    words: DenseMatrix<u64>,
}

impl BitRows {
    /// Creates a matrix from the columns and parities of each row's entries. Others are zero.
    pub fn new<I: Iterator<Item = (usize, bool)>>(
        (height, width): (usize, usize),
        list_entries: impl Fn(usize) -> I + Sync,
    ) -> Self {
        let words = DenseMatrix::from_row_fn(height, width.div_ceil(WORD_BITS), &|index, row| {
            for (column, is_odd) in list_entries(index) {
                row[column / WORD_BITS] |= u64::from(is_odd) << (column % WORD_BITS);
            }
        });
        Self { width, words }
    }

    /// Computes the reduced row echelon form.
    pub fn reduce(mut self, monitor: &dyn ProgressMonitor) -> Result<DenseEchelon<u8>, Cancelled> {
        let mut pivots = Vec::new();
        for first_column in (0..self.width).step_by(GROUP_WIDTH) {
            check_cancelled(monitor)?;
            let first_row = pivots.len();
            self.find_group_pivots(first_column, &mut pivots);
            if pivots.len() > first_row {
                self.clear_group(first_column, first_row, &pivots[first_row..]);
            }
        }
        let columns = list_free_columns(&pivots, self.width);
        let free_columns = DenseMatrix::from_row_fn(pivots.len(), columns.len(), &|index, row| {
            for (entry, &column) in row.iter_mut().zip(&columns) {
                *entry = self.get_bits(index, column) as u8 & 1;
            }
        });
        Ok(DenseEchelon { pivots, free_columns, minor: 1 })
    }

    /// Returns the entries of `row` from `column` to the end of its word.
    fn get_bits(&self, row: usize, column: usize) -> u64 {
        self.words.get_row(row)[column / WORD_BITS] >> (column % WORD_BITS)
    }

    fn get_row_pair(&mut self, rows: [usize; 2]) -> [&mut [u64]; 2] {
        let width = self.words.width;
        let ranges = rows.map(|row| row * width..(row + 1) * width);
        self.words.cells.get_disjoint_mut(ranges).expect("the rows differ")
    }

    /// Adds row `source` to row `target`, if `target` is 1 in `column`.
    fn clear_entry(&mut self, target: usize, source: usize, column: usize) {
        if self.get_bits(target, column) & 1 == 1 {
            let [target, source] = self.get_row_pair([target, source]);
            add_words(target, source);
        }
    }

    /// Appends the pivots in the group at `first_column`. Their rows are moved up, and reduced
    /// among themselves.
    fn find_group_pivots(&mut self, first_column: usize, pivots: &mut Vec<usize>) {
        let first_row = pivots.len();
        for column in first_column..self.width.min(first_column + GROUP_WIDTH) {
            let rank = pivots.len();
            let height = self.words.height;
            let is_pivot = |&row: &usize| {
                for (pivot_row, &pivot) in pivots.iter().enumerate().skip(first_row) {
                    self.clear_entry(row, pivot_row, pivot);
                }
                self.get_bits(row, column) & 1 == 1
            };
            let Some(row) = (rank..height).find(is_pivot) else { continue };
            if row != rank {
                let [lhs, rhs] = self.get_row_pair([row, rank]);
                lhs.swap_with_slice(rhs);
            }
            for pivot_row in first_row..rank {
                self.clear_entry(pivot_row, rank, column);
            }
            pivots.push(column);
        }
    }

    /// Clears the columns `pivots` of the group at `first_column`, outside their own rows, which
    /// start at `first_row`.
    fn clear_group(&mut self, first_column: usize, first_row: usize, pivots: &[usize]) {
        let first_word = first_column / WORD_BITS;
        let length = self.words.width - first_word;
        // Entry k is the sum of the pivot rows whose columns are set in k.
        let mut table = vec![0; length];
        for column in first_column..first_column + GROUP_WIDTH {
            let half = table.len();
            table.extend_from_within(..);
            if let Ok(index) = pivots.binary_search(&column) {
                for sum in table[half..].chunks_exact_mut(length) {
                    add_words(sum, &self.words.get_row(first_row + index)[first_word..]);
                }
            }
        }
        for (index, row) in self.words.cells.chunks_exact_mut(self.words.width).enumerate() {
            let key = (row[first_word] >> (first_column % WORD_BITS)) as usize % (1 << GROUP_WIDTH);
            if key != 0 && !(first_row..first_row + pivots.len()).contains(&index) {
                add_words(&mut row[first_word..], &table[key * length..][..length]);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_words(target: &mut [u64], source: &[u64]) {
    for (word, source) in target.iter_mut().zip(source) {
        *word ^= source;
    }
}
