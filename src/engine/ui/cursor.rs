//! The cursor that the arrow keys move over a board on the full screen.

use crate::engine::Key;
use crate::input::Cell;

/// The cell that keys act on. It starts hidden in the centre, so that a typed-ahead Enter has no
/// effect.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    cell: Cell,
    is_visible: bool,
}

impl Cursor {
    pub const fn new(row_count: usize, column_count: usize) -> Self {
        Self { cell: Cell::new(row_count / 2, column_count / 2), is_visible: false }
    }

    /// Returns the cursor's cell, whether or not it is visible.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    pub fn visible_cell(self) -> Option<Cell> {
        self.is_visible.then_some(self.cell)
    }

    pub const fn show_at(&mut self, cell: Cell) {
        *self = Self { cell, is_visible: true };
    }
}

/// Returns the row and column offsets of an arrow `key`, with or without Shift.
pub fn get_arrow_offset(key: Key) -> Option<(isize, isize)> {
    match key.to_unshifted() {
        Key::Up => Some((-1, 0)),
        Key::Down => Some((1, 0)),
        Key::Left => Some((0, -1)),
        Key::Right => Some((0, 1)),
        _ => None,
    }
}
