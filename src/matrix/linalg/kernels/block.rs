//! Views of a block of a matrix, and the product of two `f64` blocks, which dominates the time for
//! a dense matrix.

use std::ops::Range;

/// A strided view of a block of a larger matrix.
pub struct BlockView<'a, T = f64> {
    cells: &'a [T],
    height: usize,
    width: usize,
    row_stride: usize,
    column_stride: usize,
}

impl<T> Clone for BlockView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for BlockView<'_, T> {}

impl<'a, T> BlockView<'a, T> {
    /// Creates a view of the block that starts at `cells[0]`, with `stride` cells per row.
    pub fn new(cells: &'a [T], stride: usize, height: usize, width: usize) -> Self {
        assert!(
            is_in_bounds(cells, stride, height, width),
            "a {height} × {width} block with stride {stride} is out of bounds"
        );
        Self { cells, height, width, row_stride: stride, column_stride: 1 }
    }

    pub const fn height(self) -> usize {
        self.height
    }

    pub const fn width(self) -> usize {
        self.width
    }

    pub fn transpose(self) -> Self {
        Self {
            cells: self.cells,
            height: self.width,
            width: self.height,
            row_stride: self.column_stride,
            column_stride: self.row_stride,
        }
    }

    /// Returns the row at `index`. The view must not be transposed.
    #[inline(always)]
    pub fn get_row(self, index: usize) -> &'a [T] {
        debug_assert_eq!(self.column_stride, 1);
        &self.cells[index * self.row_stride..][..self.width]
    }

    /// Returns a part of the block. The view must not be transposed.
    pub fn slice(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        assert!(rows.end <= self.height && columns.end <= self.width && self.column_stride == 1);
        let cells = self.cells.get(rows.start * self.row_stride + columns.start..);
        Self::new(cells.unwrap_or_default(), self.row_stride, rows.len(), columns.len())
    }
}

fn is_in_bounds<T>(cells: &[T], stride: usize, height: usize, width: usize) -> bool {
    let last_row = height.saturating_sub(1).saturating_mul(stride);
    width <= stride && (height == 0 || last_row.saturating_add(width) <= cells.len())
}

/// Adds `sign × left × right` to the block that starts at `target[0]`, with `stride` cells per row.
pub fn add_product(
    target: &mut [f64],
    stride: usize,
    sign: f64,
    left: BlockView,
    right: BlockView,
) {
    assert_eq!(left.width, right.height);
    assert!(
        is_in_bounds(target, stride, left.height, right.width),
        "the target block with stride {stride} is out of bounds"
    );
    // `dgemm` traverses its target by columns, so it is given the transposed product.
    // SAFETY: each of the three blocks has been asserted to lie within its slice, with rows that do
    // not overlap. The written block is borrowed mutably, so it is disjoint from the other two.
    unsafe {
        matrixmultiply::dgemm(
            right.width,
            left.width,
            left.height,
            sign,
            right.cells.as_ptr(),
            right.column_stride as isize,
            right.row_stride as isize,
            left.cells.as_ptr(),
            left.column_stride as isize,
            left.row_stride as isize,
            1.0,
            target.as_mut_ptr(),
            1,
            stride as isize,
        );
    }
}

/// Splits `range` into chunks of `length`. The last may be shorter.
pub fn chunk_range(range: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(length).map(move |start| start..range.end.min(start + length))
}
