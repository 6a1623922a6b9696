//! The rows of Past games that have left `player.json`: `archive/GAME/NUMBER.json`.
//!
//! A page is written once, unless an opponent is renamed, and before its rows are removed from the player file. So the cost of
//! storing a result does not grow with the number of games, and a kill can only leave the rows of
//! the last page in both files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{PastGame, RECENT_GAME_COUNT};
use crate::store::{self, FileDefect, FormatVersion, Store, StoreError, StoreLock, Versioned};

const GAMES_PER_PAGE: usize = 50;
/// Part of a server's quota: the pages of 10,000 games.
const MAX_HOSTED_PAGES: usize = 200;

/// [`GAMES_PER_PAGE`] consecutive games, oldest first.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArchivePage {
    format: FormatVersion<Self>,
    pub(super) past: Vec<PastGame>,
}

impl Versioned for ArchivePage {}

/// The pages of one player and one game.
#[derive(Default)]
pub(super) struct Archive {
    /// Relative to the data directory.
    directory: PathBuf,
    /// Oldest first.
    page_paths: Vec<PathBuf>,
}

impl Archive {
    pub fn open(store: &Store, player_directory: &Path, game: &str) -> Self {
        let directory = player_directory.join("archive").join(game);
        let mut page_paths = store.list_files(&directory, "json");
        page_paths.retain(|path| parse_page_number(path).is_some());
        Self { directory, page_paths }
    }

    /// Returns whether `past` has enough games to fill a page.
    pub const fn is_page_due(past: &[PastGame]) -> bool {
        past.len() >= RECENT_GAME_COUNT + GAMES_PER_PAGE
    }

    /// Returns the games of `past` that are not on the last page.
    fn skip_archived<'a>(&self, past: &'a [PastGame]) -> &'a [PastGame] {
        let last_page =
            self.page_paths.last().and_then(|path| read_page(path).ok()).unwrap_or_default();
        let last_index =
            last_page.last().and_then(|last| past.iter().position(|game| game.id == last.id));
        &past[last_index.map_or(0, |index| index + 1)..]
    }

    /// Writes the pages that are due, and returns the games of `past` that are on no page.
    pub fn write_pages<'a>(
        &self,
        lock: &StoreLock,
        past: &'a [PastGame],
    ) -> Result<&'a [PastGame], StoreError> {
        let mut remaining_games = self.skip_archived(past);
        let mut number =
            self.page_paths.last().and_then(|path| parse_page_number(path)).unwrap_or(0);
        while Self::is_page_due(remaining_games) {
            let (games, rest) = remaining_games.split_at(GAMES_PER_PAGE);
            number += 1;
            let page = ArchivePage { format: FormatVersion::default(), past: games.to_vec() };
            lock.write_file(&self.directory.join(format!("{number:08}.json")), &page)?;
            remaining_games = rest;
        }
        Ok(remaining_games)
    }

    /// Returns the names of the pages within the store, oldest first.
    pub fn list_pages(&self) -> Vec<PathBuf> {
        let paths = self.page_paths.iter();
        paths.filter_map(|path| Some(self.directory.join(path.file_name()?))).collect()
    }

    /// Returns the names of the oldest pages, which exceed a server's quota.
    pub fn list_pages_over_quota(&self) -> Vec<PathBuf> {
        let mut names = self.list_pages();
        names.truncate(names.len().saturating_sub(MAX_HOSTED_PAGES));
        names
    }
}

fn parse_page_number(path: &Path) -> Option<u64> {
    path.file_stem()?.to_str()?.parse::<u32>().ok().map(u64::from)
}

fn read_page(path: &Path) -> Result<Vec<PastGame>, StoreError> {
    let page = store::load_file::<ArchivePage>(path)?;
    page.map(|page| page.past).ok_or_else(|| StoreError::from_defect(path, FileDefect::Missing))
}

/// All past games of one player in one game. They are numbered from 1, latest first.
pub struct PastGameList {
    archive: Archive,
    /// The games that are on no page, oldest first.
    recent_games: Vec<PastGame>,
}

impl PastGameList {
    pub(super) fn new(archive: Archive, past: &[PastGame]) -> Self {
        Self { recent_games: archive.skip_archived(past).to_vec(), archive }
    }

    pub const fn game_count(&self) -> usize {
        self.recent_games.len() + self.archive.page_paths.len() * GAMES_PER_PAGE
    }

    /// Returns the games that have `numbers`, each with its number. A page that cannot be read yields
    /// an error in place of its games.
    pub fn read_games(&self, numbers: Range<usize>) -> Vec<Result<(usize, PastGame), StoreError>> {
        let mut rows = Vec::new();
        let mut push_games =
            |first_number: usize, games: Result<Vec<PastGame>, StoreError>| match games {
                Ok(games) => {
                    let numbered_games = (first_number..).zip(games.into_iter().rev());
                    rows.extend(
                        numbered_games.filter(|(number, _)| numbers.contains(number)).map(Ok),
                    );
                }
                Err(error) => rows.push(Err(error)),
            };
        push_games(1, Ok(self.recent_games.clone()));
        let first_numbers = (self.recent_games.len() + 1..).step_by(GAMES_PER_PAGE);
        for (first_number, path) in first_numbers.zip(self.archive.page_paths.iter().rev()) {
            if first_number < numbers.end && numbers.start < first_number + GAMES_PER_PAGE {
                push_games(first_number, read_page(path));
            }
        }
        rows
    }
}
