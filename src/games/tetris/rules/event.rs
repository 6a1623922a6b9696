//! The events that a move can produce.

use super::garbage::GarbageBatch;
use super::piece::{Piece, PieceKind};
use super::reply::Forfeit;
use super::score::Clear;
use super::stack::PieceCells;
use crate::engine::Sound;
use serde::Serialize;

/// An event that a move produces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum TetrisEvent {
    /// A move that had no effect.
    Blocked {
        #[serde(rename = "move")]
        move_name: &'static str,
    },
    Held {
        piece: PieceKind,
    },
    Locked {
        piece: PieceKind,
        cells: PieceCells,
        #[serde(skip)]
        placement: Piece,
        /// `false` until the opponent has replied.
        #[serde(skip)]
        ends_turn: bool,
    },
    Scored(Clear),
    LevelUp {
        level: u64,
    },
    FloorRose,
    /// The stack reached the top in zen.
    WellEmptied,
    /// The game starts from a fumen with more than one page.
    #[serde(rename = "pages-left-out")]
    ExtraPagesIgnored,
    GarbageRose(GarbageBatch),
    OpponentLocked {
        piece: PieceKind,
        cells: PieceCells,
        lines: u32,
        /// The rows sent, before cancellation.
        attack: u32,
        #[serde(skip)]
        ends_turn: bool,
    },
    OpponentForfeited {
        cause: Forfeit,
    },
    Ended {
        reason: EndReason,
    },
}

impl TetrisEvent {
    /// Returns whether this event is a boundary for `undo`.
    pub const fn ends_turn(&self) -> bool {
        match *self {
            Self::Locked { ends_turn, .. } | Self::OpponentLocked { ends_turn, .. } => ends_turn,
            Self::Ended { .. } => true,
            _ => false,
        }
    }

    pub const fn sound(&self) -> Option<Sound> {
        Some(match self {
            Self::Locked { .. } => Sound::Lock,
            Self::Scored(clear @ Clear { line_count: 1.., .. }) if clear.is_big() => {
                Sound::BigClear
            }
            Self::Scored(Clear { line_count: 1.., .. }) => Sound::Clear,
            Self::LevelUp { .. } => Sound::LevelUp,
            Self::FloorRose | Self::WellEmptied | Self::GarbageRose(_) => Sound::Garbage,
            Self::Ended { reason } if reason.is_top_out() => Sound::Loss,
            Self::Ended { .. } => Sound::Win,
            _ => return None,
        })
    }
}

/// The reason that a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EndReason {
    /// A piece could not spawn.
    BlockOut,
    /// A piece locked entirely above the well.
    LockOut,
    /// Garbage pushed the stack past the buffer zone above the well.
    PushOut,
    Goal,
    OutOfTime,
    OutOfPieces,
    /// The opponent topped out or forfeited.
    OpponentOut,
    /// The player left a room, or timed out there.
    Forfeit,
}

impl EndReason {
    pub const fn is_top_out(self) -> bool {
        matches!(self, Self::BlockOut | Self::LockOut | Self::PushOut)
    }
}
