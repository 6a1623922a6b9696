//! The stack, with the origin of each cell.

use super::garbage::GarbageBatch;
use super::piece::{Piece, PieceKind};
use super::stack::{Stack, WELL_HEIGHT, WELL_WIDTH};

/// The content of one cell of the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Empty,
    Locked(PieceKind),
    Garbage,
    Unclearable,
}

/// The stack, together with the origin of each cell, for rendering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Well {
    stack: Stack,
    /// From the floor up.
    rows: [[Square; WELL_WIDTH]; u32::BITS as usize],
}

impl Well {
    pub const EMPTY: Self = Self { stack: Stack::EMPTY, rows: [[Square::Empty; WELL_WIDTH]; _] };

    pub const fn stack(&self) -> &Stack {
        &self.stack
    }

    /// Locks `piece` and clears the full rows. Returns their bit mask.
    pub fn lock_piece(&mut self, piece: Piece) -> u32 {
        for (x, y) in piece.cells() {
            self.rows[y as usize][x as usize] = Square::Locked(piece.kind);
        }
        let full_rows = self.stack.lock_piece(piece);
        for y in (0..self.rows.len()).rev().filter(|y| full_rows >> y & 1 == 1) {
            self.rows[y] = [Square::Empty; WELL_WIDTH];
            self.rows[y..].rotate_left(1);
        }
        full_rows
    }

    pub fn insert_garbage(&mut self, GarbageBatch { row_count, hole_column }: GarbageBatch) {
        let mut row = [Square::Garbage; WELL_WIDTH];
        row[hole_column] = Square::Empty;
        self.rows.rotate_right(row_count as usize);
        self.rows[..row_count as usize].fill(row);
        self.stack.insert_garbage(row_count, hole_column);
    }

    /// Counts the garbage rows. They are the lowest rows, since garbage enters from below.
    pub fn count_garbage_rows(&self) -> u32 {
        self.rows.iter().take_while(|row| row.contains(&Square::Garbage)).count() as u32
    }

    pub const fn raise_floor(&mut self) {
        self.stack.depth -= 1;
    }

    /// Returns the row at index `row` from the top of the well. Rows above the well are negative.
    pub fn get_row(&self, row: i8) -> [Square; WELL_WIDTH] {
        match usize::try_from(self.stack.depth - 1 - row) {
            Ok(y) => self.rows[y],
            Err(_) => [Square::Unclearable; WELL_WIDTH],
        }
    }

    /// Formats the visible rows with one character per cell.
    pub fn format_rows(&self) -> Vec<String> {
        let letter = |square| match square {
            Square::Empty => '.',
            Square::Locked(kind) => kind.letter(),
            Square::Garbage => 'G',
            Square::Unclearable => '#',
        };
        (0..WELL_HEIGHT).map(|row| self.get_row(row).into_iter().map(letter).collect()).collect()
    }

    /// Creates a well from `rows`, ordered from the floor up.
    pub fn from_rows(rows: impl Iterator<Item = [Square; WELL_WIDTH]>) -> Self {
        let mut well = Self::EMPTY;
        for (y, row) in rows.enumerate() {
            well.rows[y] = row;
            for (column, square) in well.stack.columns.iter_mut().zip(row) {
                *column |= u32::from(square != Square::Empty) << y;
            }
        }
        well
    }

    /// Creates a well from its bottom `rows`, where `.` is an empty cell.
    pub fn from_text_rows(rows: &[&str]) -> Self {
        let square = |cell| if cell == b'.' { Square::Empty } else { Square::Locked(PieceKind::O) };
        let row = |text: &&str| std::array::from_fn(|x| square(text.as_bytes()[x]));
        Self::from_rows(rows.iter().rev().map(row))
    }
}
