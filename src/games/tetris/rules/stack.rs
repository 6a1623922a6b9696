//! The filled cells of a well, and collision detection for piece movement.

use super::piece::{Arrival, Offset, Piece, PieceKind, RotationDirection};
use serde::Serialize;

pub const WELL_WIDTH: usize = 10;
pub const WELL_HEIGHT: i8 = 20;
/// Garbage that would push the stack higher than this ends the game.
pub const MAX_STACK_HEIGHT: u32 = 26;

/// A piece's four cells, as `[row, column]`.
pub type PieceCells = [[i8; 2]; 4];

/// The kind of T-spin of a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    None,
    Mini,
    Full,
}

/// The locked cells as one bit mask per column, whose bit `y` is the cell `y` rows above the floor.
///
/// An unclearable row raises the floor: it decrements `depth` and leaves the columns unchanged. No
/// cell is therefore higher than a piece can be kicked from [`MAX_STACK_HEIGHT`], and 32 bits
/// suffice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub columns: [u32; WELL_WIDTH],
    /// The number of rows between the floor and the top of the well.
    pub depth: i8,
}

impl Stack {
    pub const EMPTY: Self = Self { columns: [0; WELL_WIDTH], depth: WELL_HEIGHT };

    /// Returns whether the cell is filled. Walls and floor count as filled.
    pub fn is_filled(&self, (x, y): Offset) -> bool {
        y < 0 || self.columns.get(x as usize).is_none_or(|&column| u64::from(column) >> y & 1 == 1)
    }

    pub fn can_fit(&self, piece: Piece) -> bool {
        !piece.cells().into_iter().any(|cell| self.is_filled(cell))
    }

    /// Returns a piece of `kind` at the spawn position, whether or not it fits.
    pub const fn spawn_position(&self, kind: PieceKind) -> Piece {
        Piece { kind, rotation: 0, x: 3, y: self.depth + 1, arrival: Arrival::Shifted }
    }

    /// Returns the bit mask of the rows that have a filled cell in a spawn column.
    #[inline(always)]
    pub fn spawn_row_mask(&self) -> u32 {
        self.columns[3..7].iter().fold(0, |rows, column| rows | column)
    }

    /// Spawns a piece of `kind` and moves it down one row if possible. Returns `None` if it does
    /// not fit.
    pub fn try_spawn(&self, kind: PieceKind) -> Option<Piece> {
        let piece = self.spawn_position(kind);
        self.can_fit(piece).then(|| self.try_translate(piece, 0, -1).unwrap_or(piece))
    }

    pub fn try_translate(&self, piece: Piece, right: i8, up: i8) -> Option<Piece> {
        Some(piece.translate(right, up)).filter(|&moved_piece| self.can_fit(moved_piece))
    }

    pub fn try_rotate(&self, piece: Piece, direction: RotationDirection) -> Option<Piece> {
        if piece.kind == PieceKind::O {
            return None;
        }
        let rotation = direction.apply_to(piece.rotation);
        let kicks = piece.kind.kick_offsets(piece.rotation, direction).into_iter().enumerate();
        let mut candidates = kicks.map(|(index, (right, up))| Piece {
            rotation,
            arrival: Arrival::from_kick_index(index),
            ..piece.translate(right, up)
        });
        candidates.find(|&candidate| self.can_fit(candidate))
    }

    /// Rotates `piece` by 180 degrees, in place or else one row up. It counts as a shift, so it
    /// makes no T-spin.
    pub fn try_flip(&self, piece: Piece) -> Option<Piece> {
        if piece.kind == PieceKind::O {
            return None;
        }
        let flipped_piece = Piece { rotation: (piece.rotation + 2) % 4, ..piece };
        self.try_translate(flipped_piece, 0, 0).or_else(|| self.try_translate(flipped_piece, 0, 1))
    }

    /// Returns the resting position of `piece`, which must fit.
    pub fn hard_drop(&self, piece: Piece) -> Piece {
        let drop_distance =
            |(x, y): Offset| y - column_height(self.columns[x as usize] & ((1 << y) - 1)) as i8;
        match piece.cells().map(drop_distance).into_iter().min() {
            Some(row_count) if row_count > 0 => piece.translate(0, -row_count),
            _ => piece,
        }
    }

    pub fn is_above_well(&self, piece: Piece) -> bool {
        piece.height_range().0 >= self.depth
    }

    #[inline(always)]
    pub fn detect_spin(&self, piece: Piece) -> Spin {
        if piece.kind != PieceKind::T || piece.arrival == Arrival::Shifted {
            return Spin::None;
        }
        // Clockwise from the top left, so that the rotation indexes the two front corners.
        let corners = [(0, 0), (2, 0), (2, 2), (0, 2)]
            .map(|(right, down)| self.is_filled((piece.x + right, piece.y - down)));
        let front = usize::from(piece.rotation);
        if corners.iter().filter(|&&filled| filled).count() < 3 {
            Spin::None
        } else if piece.arrival == Arrival::LastKick || corners[front] && corners[(front + 1) % 4] {
            Spin::Full
        } else {
            Spin::Mini
        }
    }

    /// Returns the bit mask of the full rows.
    #[inline(always)]
    pub fn full_row_mask(&self) -> u32 {
        self.columns.iter().fold(u32::MAX, |full_rows, column| full_rows & column)
    }

    /// Locks `piece` and clears the full rows. Returns their bit mask.
    #[inline(always)]
    pub fn lock_piece(&mut self, piece: Piece) -> u32 {
        for (x, y) in piece.cells() {
            self.columns[x as usize] |= 1 << y;
        }
        let full_rows = self.full_row_mask();
        let mut remaining_rows = full_rows;
        while remaining_rows != 0 {
            let below = (1 << remaining_rows.ilog2()) - 1;
            self.columns = self.columns.map(|column| column & below | column >> 1 & !below);
            remaining_rows &= below;
        }
        full_rows
    }

    /// Inserts `row_count` rows at the bottom, filled except for `hole_column`.
    pub fn insert_garbage(&mut self, row_count: u32, hole_column: usize) {
        for (x, column) in self.columns.iter_mut().enumerate() {
            *column =
                *column << row_count | if x == hole_column { 0 } else { (1 << row_count) - 1 };
        }
    }

    /// Returns whether the well has no filled cell and no unclearable row.
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// Returns the number of rows up to the highest filled cell.
    pub fn height(&self) -> u32 {
        column_height(self.columns.iter().fold(0, |any, column| any | column))
    }

    /// Counts the empty cells that have a filled cell above them.
    pub fn count_holes(&self) -> u32 {
        self.columns.iter().map(|&column| column_height(column) - column.count_ones()).sum()
    }

    /// Converts a cell to display coordinates: its row from the top of the well, then its column.
    pub const fn get_display_cell(&self, (x, y): Offset) -> [i8; 2] {
        [self.depth - 1 - y, x]
    }

    /// Returns the cells of `piece` in display coordinates, in row-major order.
    pub fn get_display_cells(&self, piece: Piece) -> PieceCells {
        let mut cells = piece.cells().map(|cell| self.get_display_cell(cell));
        cells.sort_unstable();
        cells
    }
}

pub const fn column_height(column: u32) -> u32 {
    column.bit_width()
}
