//! The seven tetrominoes: their shapes, and the kicks of the Super Rotation System.

use crate::text::format::{join_list, quote_value};
use crate::text::{ErrorKind, UserError};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// An error in the name of a piece.
#[derive(Debug, thiserror::Error)]
enum PieceError {
    #[error("{} is not a piece: use {}", quote_value(.letter), join_list(PieceKind::ALL, "or"))]
    UnknownPiece { letter: String },
}

impl ErrorKind for PieceError {}

/// One of the seven tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PieceKind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl PieceKind {
    /// Seeds shuffle this order, so it must not change.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    pub const fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }

    /// Returns the kind named by `letter`, ignoring case.
    pub fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(letter))
    }

    /// Parses a sequence of `letters`, such as `TIOL`, optionally separated by spaces or commas.
    pub fn parse_sequence(letters: &str) -> Result<Vec<Self>, UserError> {
        let letters = letters.chars().filter(|&letter| letter != ',' && !letter.is_whitespace());
        letters.map(|letter| Self::parse(&letter.to_string())).collect()
    }

    pub fn parse(letter: &str) -> Result<Self, UserError> {
        Self::from_letter(letter)
            .ok_or_else(|| PieceError::UnknownPiece { letter: letter.into() }.into())
    }

    /// Returns the cells after `rotation` clockwise quarter turns, as (right, down) from the top
    /// left of the bounding box.
    pub const fn cell_offsets(self, rotation: u8) -> [Offset; 4] {
        SHAPES[self as usize][rotation as usize % 4]
    }

    /// Returns the kick offsets, as (right, up), that rotating from `rotation` in `direction` tests
    /// in order.
    pub fn kick_offsets(self, rotation: u8, direction: RotationDirection) -> [Offset; 5] {
        let table = if self == Self::I { &I_KICKS } else { &KICKS };
        match direction {
            RotationDirection::Clockwise => table[usize::from(rotation)],
            RotationDirection::Counterclockwise => {
                table[usize::from(direction.apply_to(rotation))].map(|(x, y)| (-x, -y))
            }
        }
    }
}

impl Display for PieceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}

/// A cell position or a displacement.
pub type Offset = (i8, i8);

const SPAWN_SHAPES: [[Offset; 4]; 7] = [
    [(0, 1), (1, 1), (2, 1), (3, 1)],
    [(1, 0), (2, 0), (1, 1), (2, 1)],
    [(1, 0), (0, 1), (1, 1), (2, 1)],
    [(1, 0), (2, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
    [(0, 0), (0, 1), (1, 1), (2, 1)],
    [(2, 0), (0, 1), (1, 1), (2, 1)],
];

const SHAPES: [[[Offset; 4]; 4]; 7] = {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 4 {
        let kind = index / 16;
        let rotation = index / 4 % 4;
        let cell = index % 4;
        shapes[kind][rotation][cell] = if rotation == 0 || kind == PieceKind::O as usize {
            SPAWN_SHAPES[kind][cell]
        } else {
            let (right, down) = shapes[kind][rotation - 1][cell];
            (if kind == PieceKind::I as usize { 3 } else { 2 } - down, right)
        };
        index += 1;
    }
    shapes
};

/// The kick offsets of a clockwise rotation from each orientation.
const KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// The direction of a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RotationDirection {
    Clockwise,
    Counterclockwise,
}

impl RotationDirection {
    pub const BOTH: [Self; 2] = [Self::Clockwise, Self::Counterclockwise];

    pub const fn apply_to(self, rotation: u8) -> u8 {
        match self {
            Self::Clockwise => (rotation + 1) % 4,
            Self::Counterclockwise => (rotation + 3) % 4,
        }
    }
}

/// A piece's last movement, which T-spin detection depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrival {
    Shifted,
    Rotated,
    LastKick,
}

impl Arrival {
    pub const ALL: [Self; 3] = [Self::Shifted, Self::Rotated, Self::LastKick];

    pub const fn from_kick_index(index: usize) -> Self {
        if index == 4 { Self::LastKick } else { Self::Rotated }
    }
}

/// A positioned piece. `x` and `y` are the top left of its bounding box, and `y` increases upwards
/// from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: PieceKind,
    pub rotation: u8,
    pub x: i8,
    pub y: i8,
    pub arrival: Arrival,
}

impl Piece {
    /// Returns each cell's `(x, y)`.
    pub fn cells(self) -> [Offset; 4] {
        self.kind.cell_offsets(self.rotation).map(|(right, down)| (self.x + right, self.y - down))
    }

    pub const fn translate(self, right: i8, up: i8) -> Self {
        Self { x: self.x + right, y: self.y + up, arrival: Arrival::Shifted, ..self }
    }

    /// Returns the minimum and maximum `x` of the cells.
    pub fn column_range(self) -> (i8, i8) {
        find_min_max(self.cells().map(|(x, _)| x))
    }

    /// Returns the minimum and maximum `y` of the cells.
    pub fn height_range(self) -> (i8, i8) {
        find_min_max(self.cells().map(|(_, y)| y))
    }

    /// Returns the canonical representation of these four cells. I, S and Z are symmetric under a
    /// half turn.
    pub const fn to_canonical(self) -> Self {
        match (self.kind, self.rotation) {
            (PieceKind::I | PieceKind::S | PieceKind::Z, 2) => {
                Self { rotation: 0, ..self.translate(0, -1) }
            }
            (PieceKind::I | PieceKind::S | PieceKind::Z, 3) => {
                Self { rotation: 1, ..self.translate(-1, 0) }
            }
            _ => self.translate(0, 0),
        }
    }
}

fn find_min_max([a, b, c, d]: [i8; 4]) -> (i8, i8) {
    (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
}
