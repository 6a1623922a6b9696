//! Minesweeper's levels and their sizes.
//!
//! A new level needs a variant, an arm in each `match` here and an entry at the end of
//! [`MinesLevel::ALL`], from which the menus and `--level` list it.

use serde::{Deserialize, Serialize};

use super::grid::BoardSize;
use crate::engine::LevelInfo;
use crate::text::format::{join_list, quote_value};
use crate::text::{ErrorKind, UserError};

/// An error in the name of a level.
#[derive(Debug, thiserror::Error)]
enum LevelError {
    #[error(
        "{} is not a level: choose {}",
        quote_value(.name), join_list(MinesLevel::ALL.map(MinesLevel::name), "or")
    )]
    UnknownLevel { name: String },
}

impl ErrorKind for LevelError {}

/// A named board size. Records and statistics store the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum MinesLevel {
    Easy,
    Medium,
    Hard,
    Beginner,
    Intermediate,
    Expert,
    Custom,
}

impl MinesLevel {
    /// In menu order, which must not change.
    pub const ALL: [Self; 7] = [
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Beginner,
        Self::Intermediate,
        Self::Expert,
        Self::Custom,
    ];

    /// Returns the level's name and menu entry.
    pub const fn info(self) -> LevelInfo {
        let (name, summary) = match self {
            Self::Easy => ("easy", "3 × 3 with 3 mines. It may need a guess"),
            Self::Medium => ("medium", "4 × 4 with 6 mines. A short puzzle"),
            Self::Hard => ("hard", "6 × 6 with 16 mines. Crowded, so every move takes thought"),
            Self::Beginner => ("beginner", "9 × 9 with 10 mines. The best place to learn"),
            Self::Intermediate => ("intermediate", "16 × 16 with 40 mines. Takes a few minutes"),
            Self::Expert => ("expert", "16 × 30 with 99 mines. The one that players race on"),
            Self::Custom => ("custom", "Any size up to 100 × 100"),
        };
        LevelInfo::new(name, summary).with_group(if self.is_small() {
            "Small boards"
        } else {
            "Full-size boards"
        })
    }

    /// Returns whether the level displays `?` on hidden cells, and numbers in green, orange and
    /// red.
    pub const fn is_small(self) -> bool {
        matches!(self, Self::Easy | Self::Medium | Self::Hard)
    }

    /// Returns the board size, or `None` for the custom level.
    pub const fn size(self) -> Option<BoardSize> {
        let (row_count, col_count, mine_count) = match self {
            Self::Easy => (3, 3, 3),
            Self::Medium => (4, 4, 6),
            Self::Hard => (6, 6, 16),
            Self::Beginner => (9, 9, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (16, 30, 99),
            Self::Custom => return None,
        };
        Some(BoardSize { row_count, col_count, mine_count })
    }

    pub const fn name(self) -> &'static str {
        self.info().name
    }

    pub fn from_name(name: &str) -> Result<Self, UserError> {
        let level = Self::ALL.into_iter().find(|level| level.name() == name);
        level.ok_or_else(|| LevelError::UnknownLevel { name: name.into() }.into())
    }

    /// Returns the named level that has `size`.
    pub fn from_size(size: BoardSize) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.size() == Some(size))
    }
}

impl From<MinesLevel> for &str {
    fn from(level: MinesLevel) -> Self {
        level.name()
    }
}

impl TryFrom<String> for MinesLevel {
    type Error = UserError;

    fn try_from(name: String) -> Result<Self, UserError> {
        Self::from_name(&name)
    }
}
