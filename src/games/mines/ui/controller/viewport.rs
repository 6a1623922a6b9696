//! The visible range of a board, and the screen position of each cell.

use crate::input::Cell;
use std::ops::Range;

/// The height of the column labels.
pub const HEADER_HEIGHT: usize = 1;
/// The width of the row labels and their gap, on each side.
pub const GUTTER_WIDTH: usize = 3;
pub const MIN_EXTENT: (usize, usize) = (30, HEADER_HEIGHT + 3);
/// The candidate cell sizes as (width, height), largest first. A multi-line size includes a gap.
const CELL_SIZES: [(usize, usize); 8] =
    [(12, 6), (10, 5), (8, 4), (6, 3), (6, 2), (4, 2), (3, 1), (2, 1)];
/// The number of cells beyond the cursor that stay visible, since deductions use neighbours of
/// neighbours.
const SCROLL_MARGIN: usize = 2;

/// The part of a board that fits the window, and the size of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub cell_width: usize,
    pub cell_height: usize,
    board_size: (usize, usize),
    area: (usize, usize),
}

impl Viewport {
    /// Creates a viewport centred on a board of `(row_count, col_count)`, in an `area` of `(width,
    /// height)`.
    pub fn new((row_count, col_count): (usize, usize), area: (usize, usize)) -> Self {
        let width = area.0.saturating_sub(2 * GUTTER_WIDTH);
        let height = area.1.saturating_sub(HEADER_HEIGHT);
        let fits =
            |size: &(usize, usize)| size.0 * col_count <= width && size.1 * row_count <= height;
        let (cell_width, cell_height) = CELL_SIZES.into_iter().find(fits).unwrap_or((2, 1));
        Self {
            rows: centre_range(
                row_count / 2,
                (height / cell_height).clamp(1, row_count),
                row_count,
            ),
            cols: centre_range(col_count / 2, (width / cell_width).clamp(1, col_count), col_count),
            cell_width,
            cell_height,
            board_size: (row_count, col_count),
            area,
        }
    }

    /// Returns whether cells are tiles with gaps between them.
    pub const fn has_large_cells(&self) -> bool {
        self.cell_height > 1
    }

    pub fn has_area(&self, area: (usize, usize)) -> bool {
        self.area == area
    }

    /// Recentres on `cell` if it is near an edge. Panning by half the view keeps redraws
    /// infrequent.
    pub fn scroll_to(&mut self, cell: Cell) {
        self.rows = scroll_range(&self.rows, cell.row, self.board_size.0);
        self.cols = scroll_range(&self.cols, cell.col, self.board_size.1);
    }

    pub fn cells_width(&self) -> usize {
        self.cols.len() * self.cell_width
    }

    pub fn extent(&self) -> (usize, usize) {
        let width = (self.cells_width() + 2 * GUTTER_WIDTH).max(MIN_EXTENT.0);
        (width, HEADER_HEIGHT + self.rows.len() * self.cell_height)
    }

    /// Returns the scene column at which the cells start.
    pub fn left_offset(&self) -> usize {
        (self.extent().0 - self.cells_width()) / 2
    }

    pub fn cell_at(&self, column: usize, row: usize) -> Option<Cell> {
        let col = self.cols.start + column.checked_sub(self.left_offset())? / self.cell_width;
        let row = self.rows.start + row.checked_sub(HEADER_HEIGHT)? / self.cell_height;
        (self.rows.contains(&row) && self.cols.contains(&col)).then_some(Cell::new(row, col))
    }

    /// Returns an arrow for each side on which the board extends past the viewport.
    pub fn format_overflow_arrows(&self) -> String {
        let sides = [
            (self.cols.start > 0, '←'),
            (self.rows.start > 0, '↑'),
            (self.rows.end < self.board_size.0, '↓'),
            (self.cols.end < self.board_size.1, '→'),
        ];
        sides
            .into_iter()
            .filter_map(|(has_overflow, arrow)| has_overflow.then_some(arrow))
            .collect()
    }
}

fn centre_range(centre: usize, length: usize, total: usize) -> Range<usize> {
    let start = centre.saturating_sub(length / 2).min(total - length);
    start..start + length
}

fn scroll_range(view: &Range<usize>, index: usize, total: usize) -> Range<usize> {
    let margin = SCROLL_MARGIN.min((view.len() - 1) / 2);
    let ends = [index.saturating_sub(margin), (index + margin).min(total - 1)];
    if ends.iter().all(|end| view.contains(end)) {
        view.clone()
    } else {
        centre_range(index, view.len(), total)
    }
}
