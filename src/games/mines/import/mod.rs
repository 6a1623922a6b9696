//! Imports games and boards from other programs.
//!
//! Each parser returns a [`MouseReplay`]: a layout and the mouse button events, which `mouse`
//! converts to moves. The parsers are our own because those of `ms_toollib` panic on corrupt files,
//! and on a Shift-click in a valid one.

mod avf;
mod byte_reader;
mod error;
mod evf;
mod mbf;
mod mouse;
mod rawvf;
mod rmv;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::rules::GAME_NAME;
use super::rules::grid::{BoardSize, Grid};
use super::rules::layout::MineLayout;
use crate::engine::{Record, Status};
use crate::input::Cell;
use crate::text::UserError;
use crate::text::decode_text;
use error::{FormatError, ImportError};
use mouse::MouseEvent;

/// A game as recorded by another program.
struct MouseReplay {
    layout: MineLayout,
    events: Vec<MouseEvent>,
    /// Whether a right click turns a flag into a question mark, before it clears the cell.
    /// `None` if the file does not determine it.
    has_question_marks: Option<bool>,
    /// The outcome that the file declares, which the events must reproduce.
    declared_outcome: Option<DeclaredOutcome>,
}

/// The outcome of a game, as its file states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DeclaredOutcome {
    Won,
    Lost,
    /// Lost or abandoned.
    NotWon,
}

impl DeclaredOutcome {
    fn matches_status(self, status: Status) -> bool {
        match self {
            Self::Won => status == Status::Won,
            Self::Lost => status == Status::Lost,
            Self::NotWon => status != Status::Won,
        }
    }

    fn to_contradiction_error(self) -> ImportError {
        match self {
            Self::Won => ImportError::UnverifiedWin,
            Self::Lost => ImportError::UnverifiedLoss,
            Self::NotWon => ImportError::UndeclaredWin,
        }
    }
}

/// A replay file format.
struct ReplayFormat {
    extension: &'static str,
    /// Returns whether a file has this format's signature. Two of the formats have none.
    has_signature: fn(&[u8]) -> bool,
    parse: fn(&[u8]) -> Result<MouseReplay, FormatError>,
}

/// An hour of play with every mouse movement takes about half of this as RAWVF, the longest format.
const MAX_REPLAY_BYTES: usize = 16 << 20;

const FORMATS: [ReplayFormat; 5] = [
    ReplayFormat { extension: "rmv", has_signature: rmv::has_signature, parse: rmv::parse_replay },
    ReplayFormat {
        extension: "rawvf",
        has_signature: rawvf::has_signature,
        parse: rawvf::parse_replay,
    },
    ReplayFormat { extension: "avf", has_signature: |_| false, parse: avf::parse_replay },
    ReplayFormat { extension: "evf", has_signature: |_| false, parse: evf::parse_replay },
    ReplayFormat {
        extension: "mvf",
        has_signature: |bytes| bytes.starts_with(b"\x11Minesweeper Clone"),
        parse: |_| Err(FormatError::UnsupportedMvf),
    },
];

/// Imports a replay file as a record. Returns `None` if neither `bytes` nor `path` identifies a
/// replay.
pub fn import_record(bytes: &[u8], path: &Path) -> Option<Result<Record, UserError>> {
    match detect_and_parse_replay(bytes, path) {
        Some(Ok(replay)) => Some(mouse::convert_to_record(&replay)),
        Some(Err(error)) => Some(Err(error.into())),
        None => mbf::parse_board(bytes).is_ok().then(|| Err(ImportError::MissingMoves.into())),
    }
}

/// Extracts the board rows from a record, a replay or an MBF file. Returns `None` for any other
/// file.
pub fn import_board(bytes: &[u8], path: &Path) -> Option<Result<String, UserError>> {
    let text = decode_text(bytes);
    let rows = if text.trim_start().starts_with('{') {
        extract_record_rows(&text)
    } else {
        let layout = match mbf::parse_board(bytes) {
            Ok(layout) => Ok(layout),
            Err(source) if has_extension(path, "mbf") => {
                Err(ImportError::InvalidFile { extension: "mbf", source })
            }
            Err(_) => detect_and_parse_replay(bytes, path)?.map(|replay| replay.layout),
        };
        layout.map(|layout| layout.format_rows())
    };
    Some(rows.map(|rows| rows.join("\n")).map_err(UserError::from))
}

/// Detects the format from `bytes`, so that a file may have any name. The extension of `path` only
/// selects which error to report.
fn detect_and_parse_replay(bytes: &[u8], path: &Path) -> Option<Result<MouseReplay, ImportError>> {
    let find_by_extension = || FORMATS.iter().find(|format| has_extension(path, format.extension));
    if bytes.len() > MAX_REPLAY_BYTES {
        return find_by_extension()
            .map(|_| Err(ImportError::TooLarge { max_bytes: MAX_REPLAY_BYTES }));
    }
    if let Some(replay) = FORMATS.iter().find_map(|format| (format.parse)(bytes).ok()) {
        return Some(Ok(replay));
    }
    let signature_match = FORMATS.iter().find(|format| (format.has_signature)(bytes));
    let format = signature_match.or_else(find_by_extension)?;
    let extension = format.extension;
    Some((format.parse)(bytes).map_err(|source| ImportError::InvalidFile { extension, source }))
}

fn has_extension(path: &Path, expected: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(expected))
}

fn extract_record_rows(json: &str) -> Result<Vec<String>, ImportError> {
    let record: Record = serde_json::from_str(json).map_err(ImportError::InvalidRecord)?;
    if record.game != GAME_NAME {
        return Err(ImportError::WrongGame { game: record.game });
    }
    let rows = record.setup.get("layout").ok_or(ImportError::MissingLayout)?;
    serde_json::from_value(rows.clone()).map_err(ImportError::InvalidRecord)
}

/// Builds a layout of `size` from `mines`, validating each mine.
fn build_layout(size: BoardSize, mines: &[Cell]) -> Result<MineLayout, FormatError> {
    let BoardSize { row_count, col_count, mine_count } = size.validate()?;
    if mines.len() != mine_count {
        return Err(FormatError::MineCountMismatch { expected: mine_count, actual: mines.len() });
    }
    let mut layout = MineLayout::new(&Grid::new(row_count, col_count), []);
    for &mine in mines {
        match layout.grid.to_index(mine) {
            Ok(cell) if !layout.is_mine(cell) => layout.toggle_mine(cell),
            Ok(_) => return Err(FormatError::DuplicateMine { cell: mine }),
            Err(_) => return Err(FormatError::MineOutOfBounds),
        }
    }
    Ok(layout)
}
