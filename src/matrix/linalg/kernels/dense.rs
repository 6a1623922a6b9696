//! The matrix type on which the kernels work.

use super::block::BlockView;
use crate::parallel;

/// The number of entries that one task fills. A smaller matrix is filled on the current thread.
const ENTRIES_PER_TASK: usize = 1 << 14;

/// A matrix over any ring, stored row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct DenseMatrix<T> {
    pub height: usize,
    pub width: usize,
    pub cells: Vec<T>,
}

impl<T: Clone + Default + Send> DenseMatrix<T> {
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { height, width, cells: vec![T::default(); height * width] }
    }

    /// Creates a matrix of zeros, and calls `fill_row` with each row's index and entries, in
    /// parallel.
    pub fn from_row_fn(
        height: usize,
        width: usize,
        fill_row: &(dyn Fn(usize, &mut [T]) + Sync),
    ) -> Self {
        let mut matrix = Self::zeros(height, width);
        let width = width.max(1);
        let rows_per_task = ENTRIES_PER_TASK.div_ceil(width);
        let chunks = matrix.cells.chunks_mut(rows_per_task * width).enumerate();
        parallel::for_each(chunks, |(chunk_index, cells)| {
            for (index, row) in (chunk_index * rows_per_task..).zip(cells.chunks_exact_mut(width)) {
                fill_row(index, row);
            }
        });
        matrix
    }

    pub fn get_row(&self, index: usize) -> &[T] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn as_block(&self) -> BlockView<'_, T> {
        BlockView::new(&self.cells, self.width, self.height, self.width)
    }
}

/// A reduced row echelon form, without its pivot columns and zero rows.
pub struct DenseEchelon<T> {
    /// The column of each row's leading 1, in ascending order.
    pub pivots: Vec<usize>,
    pub free_columns: DenseMatrix<T>,
    /// The determinant of the pivot columns, in the first independent rows.
    pub minor: T,
}

/// Returns the columns below `width` that are not among the sorted `pivots`.
pub fn list_free_columns(pivots: &[usize], width: usize) -> Vec<usize> {
    (0..width).filter(|column| pivots.binary_search(column).is_err()).collect()
}
