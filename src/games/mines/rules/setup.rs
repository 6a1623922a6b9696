//! The board size and layout generation mode.

use serde::{Deserialize, Serialize};

use super::files::parse_board;
use super::grid::BoardSize;
use super::layout::MineLayout;
use super::level::MinesLevel;
use crate::input::Cell;
use crate::text::format::pluralize;
use crate::text::{ErrorKind, UserError};

/// An inconsistency between the fields of a setup or the options of a room.
#[derive(Debug, thiserror::Error)]
pub enum MinesSetupError {
    #[error("{} is not {}", format_size(*.size), .level.name())]
    LevelSizeMismatch { size: BoardSize, level: MinesLevel },
    #[error("the layout is {}, but the game is {}", format_size(*.actual), format_size(*.expected))]
    LayoutSizeMismatch { actual: BoardSize, expected: BoardSize },
    #[error("the first cell, {cell}, is a mine: pick another")]
    FirstCellIsMine { cell: Cell },
    #[error("field `layout` is missing")]
    MissingLayout,
    #[error("`layout` is set but `dealt_for` is missing")]
    MissingFirstCell,
    #[error("a race requires a fair deal: omit --board and --deal")]
    RaceRequiresFairDeal,
}

impl ErrorKind for MinesSetupError {}

/// The layout generation mode. A fair board never requires a guess, and a classic one may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DealMode {
    Fair,
    Classic,
    /// The layout came from a board file.
    #[serde(rename = "given")]
    Imported,
}

impl DealMode {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Classic => "classic",
            Self::Imported => "given",
        }
    }
}

/// The parameters that, with the seed, determine a game of Minesweeper.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MinesSetup {
    pub level: MinesLevel,
    #[serde(rename = "rows")]
    pub row_count: usize,
    #[serde(rename = "cols")]
    pub col_count: usize,
    #[serde(rename = "mines")]
    pub mine_count: usize,
    pub deal: DealMode,
    /// A cell that is opened as the game starts.
    #[serde(rename = "first", default, skip_serializing_if = "Option::is_none")]
    pub first_cell: Option<Cell>,
    /// The rows of the layout, once generated. Storing them makes a record independent of the
    /// generator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<Vec<String>>,
    /// The first cell that the layout was generated for.
    #[serde(rename = "dealt_for", default, skip_serializing_if = "Option::is_none")]
    pub generated_for_cell: Option<Cell>,
    /// Whether the layout is classic because no fair one was found.
    #[serde(rename = "fell_back", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_fallback: bool,
}

impl MinesSetup {
    /// Creates the setup of an imported game. Its level is the one whose size equals that of
    /// `layout`, if any.
    pub fn from_layout(layout: &MineLayout) -> Self {
        let size @ BoardSize { row_count, col_count, mine_count } = layout.size();

        Self {
            level: MinesLevel::from_size(size).unwrap_or(MinesLevel::Custom),
            row_count,
            col_count,
            mine_count,
            deal: DealMode::Imported,
            first_cell: None,
            layout: Some(layout.format_rows()),
            generated_for_cell: None,
            is_fallback: false,
        }
    }

    pub fn size(&self) -> BoardSize {
        BoardSize {
            row_count: self.row_count,
            col_count: self.col_count,
            mine_count: self.mine_count,
        }
    }

    /// Validates that the fields are consistent, and returns the stored layout if there is one.
    pub fn validate_and_parse_layout(&self) -> Result<Option<MineLayout>, UserError> {
        let size = self.size().validate()?;
        if self.level.size().is_some_and(|level_size| level_size != size) {
            return Err(MinesSetupError::LevelSizeMismatch { size, level: self.level }.into());
        }
        let layout = self.layout.as_ref().map(|rows| parse_board(&rows.join("\n"))).transpose()?;
        if let Some(actual) = layout.as_ref().map(MineLayout::size).filter(|&actual| actual != size)
        {
            return Err(MinesSetupError::LayoutSizeMismatch { actual, expected: size }.into());
        }
        for cell in [self.first_cell, self.generated_for_cell].into_iter().flatten() {
            let index = cell.to_index(self.row_count, self.col_count)?;
            if layout.as_ref().is_some_and(|layout| layout.is_mine(index)) {
                return Err(MinesSetupError::FirstCellIsMine { cell }.into());
            }
        }
        match (self.deal, &layout, self.generated_for_cell) {
            (DealMode::Imported, None, _) | (_, None, Some(_)) => {
                Err(MinesSetupError::MissingLayout.into())
            }
            (DealMode::Fair | DealMode::Classic, Some(_), None) => {
                Err(MinesSetupError::MissingFirstCell.into())
            }
            _ => Ok(layout),
        }
    }

    /// Returns the mode that generated the layout, accounting for a fallback.
    pub fn actual_deal(&self) -> DealMode {
        if self.is_fallback { DealMode::Classic } else { self.deal }
    }

    /// Formats the notice that a fair deal from `first_cell` fell back to classic.
    pub fn format_fallback_notice(&self, first_cell: Cell) -> String {
        format!(
            "No fair layout was found for {} opened at {first_cell}, so this deal is classic and may \
             need a guess.",
            format_size(self.size())
        )
    }
}

/// Formats `size` as `9 by 9 with 10 mines`.
fn format_size(size: BoardSize) -> String {
    let mine_count = pluralize(size.mine_count, "mine");
    format!("{} by {} with {mine_count}", size.row_count, size.col_count)
}
