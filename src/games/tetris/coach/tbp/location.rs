//! Piece locations in the protocol's format, which identifies a piece by its rotation centre.

use crate::games::tetris::rules::piece::{Arrival, Offset, Piece, PieceKind};
use crate::games::tetris::rules::stack::WELL_WIDTH;
use serde::{Deserialize, Serialize};

/// The maximum `y`. No piece is ever higher, and a stack's columns could not represent one.
const MAX_Y: i64 = 29;

/// A piece's position in the protocol's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    #[serde(rename = "type")]
    pub kind: PieceLetter,
    orientation: Orientation,
    x: i64,
    y: i64,
}

/// A piece's rotation in the protocol's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    North,
    East,
    South,
    West,
}

/// A piece kind, which the protocol serializes as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceLetter(pub PieceKind);

impl Location {
    pub fn from_piece(piece: Piece) -> Self {
        use Orientation::{East, North, South, West};
        let (right, down) = get_centre_offset(piece.kind, piece.rotation);
        Self {
            kind: PieceLetter(piece.kind),
            orientation: [North, East, South, West][usize::from(piece.rotation)],
            x: (piece.x + right).into(),
            y: (piece.y - down).into(),
        }
    }

    /// Converts to a piece. Returns `None` if the centre is outside the well.
    pub fn to_piece(self) -> Option<Piece> {
        if !(0..WELL_WIDTH as i64).contains(&self.x) || !(0..=MAX_Y).contains(&self.y) {
            return None;
        }
        let PieceLetter(kind) = self.kind;
        let (right, down) = get_centre_offset(kind, self.orientation as u8);
        // Our O never rotates, but the protocol's rotates about one of its cells.
        let rotation = if kind == PieceKind::O { 0 } else { self.orientation as u8 };
        let x = self.x as i8 - right;
        let y = self.y as i8 + down;
        Some(Piece { kind, rotation, x, y, arrival: Arrival::Shifted })
    }
}

/// Returns the rotation centre as (right, down) from the top left of the piece's bounding box.
const fn get_centre_offset(kind: PieceKind, rotation: u8) -> Offset {
    match kind {
        PieceKind::I => [(1, 1), (2, 1), (2, 2), (1, 2)][rotation as usize],
        PieceKind::O => [(1, 1), (1, 0), (2, 0), (2, 1)][rotation as usize],
        _ => (1, 1),
    }
}
