//! The practice subjects: each game, and determinants.

use super::determinants;
use super::error::PracticeError;
use crate::engine::{GameEntry, PuzzleKind};
use crate::games::CATALOGUE;
use crate::text::UserError;
use crate::text::format::escape_unprintable;

/// The number of games listed before determinants, as on the main menu.
const DETERMINANT_INDEX: usize = 4;

/// A practice subject: a game, or determinants.
#[derive(Clone, Copy)]
pub struct Subject {
    pub name: &'static str,
    pub title: &'static str,
    /// A one-line description of its puzzles.
    pub summary: &'static str,
    pub aliases: &'static [&'static str],
    pub kinds: &'static [PuzzleKind],
    pub game: Option<&'static GameEntry>,
}

impl Subject {
    pub fn list_all() -> Vec<Self> {
        let from_game = |entry: &'static GameEntry| Self {
            name: entry.info.name,
            title: entry.info.title,
            summary: entry.info.practice_description,
            aliases: entry.info.aliases,
            kinds: entry.puzzle_kinds,
            game: Some(entry),
        };
        let determinants = Self {
            name: "determinant",
            title: "Determinant",
            summary: "Work out determinants by hand",
            aliases: &["det", "determinants"],
            kinds: determinants::KINDS,
            game: None,
        };
        let mut subjects: Vec<Self> = CATALOGUE.iter().map(from_game).collect();
        subjects.insert(DETERMINANT_INDEX, determinants);
        subjects
    }

    /// Returns the summary of the puzzle kind `name`, or the name itself if Practice does not
    /// generate that kind.
    pub fn describe_kind(self, name: &str) -> String {
        self.kinds
            .iter()
            .find(|kind| kind.name == name)
            .map_or_else(|| escape_unprintable(name), |kind| kind.summary.into())
    }

    pub fn find_kind(self, name: &str) -> Result<&'static PuzzleKind, UserError> {
        self.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let available = self.kinds.iter().map(|kind| kind.name).collect();
            PracticeError::UnknownKind { name: name.into(), available }.into()
        })
    }
}
