//! Saved games: in their journals, or in memory if those are not writable.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::access::WriteAccess;
use crate::accounts::saves::{read_journal_header, read_status_line, restore_from_journal};
use crate::accounts::{GameMeta, OngoingGame, Profile};
use crate::collections::{sort_by, sort_by_key};
use crate::engine::{GameEntry, Options, Record, Status};
use crate::store::{Id, StoreError};
use crate::text::format::format_path;

/// The menu's description of a saved game.
pub struct SavedGameSummary {
    pub entry: &'static GameEntry,
    /// `None` if its journal is currently unreadable.
    pub level: Option<&'static str>,
    pub is_daily: bool,
    source: StatusSource,
}

/// The source of a summary's status line.
enum StatusSource {
    Journal(PathBuf),
    InMemory { status_line: String },
}

impl SavedGameSummary {
    /// Returns the game's status line: `4 pairs left`. This replays the game, so call it for one
    /// game at a time.
    pub fn compute_status_line(&self) -> Option<String> {
        match &self.source {
            StatusSource::Journal(path) => read_status_line(path, self.entry),
            StatusSource::InMemory { status_line } => Some(status_line.clone()),
        }
    }

    fn new(
        entry: &'static GameEntry,
        header: Option<(GameMeta, Record)>,
        source: StatusSource,
    ) -> Self {
        let mut levels = entry.info.levels.iter().map(|level| level.name);
        let (meta, record) = header.unzip();
        Self {
            entry,
            level: record
                .and_then(|record| levels.find(|&name| record.setup[Options::LEVEL] == name)),
            is_daily: meta.is_some_and(|meta| meta.daily.is_some()),
            source,
        }
    }
}

impl Profile {
    /// Saves and releases `ongoing`, to be resumed later.
    pub fn save_and_leave(&mut self, mut ongoing: OngoingGame) {
        self.save_game(&mut ongoing);
        self.sync_journal(&ongoing);
        self.last_left_game = Some(ongoing.meta.id);
        ongoing.unsaved_since = (!ongoing.is_appendable).then(SystemTime::now);
        self.release_game(ongoing);
    }

    /// Lists the saved games, most recent last. Modifies no file.
    pub fn list_saved_games(&self, entries: &'static [GameEntry]) -> Vec<SavedGameSummary> {
        let mut games = Vec::new();
        for entry in entries {
            let is_unfinished = |path: &PathBuf| {
                Id::from_path(path).is_none_or(|id| !self.backlog.contains_game(id))
            };
            for path in self.list_journals(entry.info.name).into_iter().filter(is_unfinished) {
                games.push((
                    self.get_recency_key(&path),
                    SavedGameSummary::new(
                        entry,
                        read_journal_header(&path),
                        StatusSource::Journal(path),
                    ),
                ));
            }
            for ongoing in self.unsaved_games.iter().filter(|ongoing| is_game_of(entry, ongoing)) {
                let is_last = self.last_left_game == Some(ongoing.meta.id);
                let header = (ongoing.meta.clone(), ongoing.session.history().to_record());
                games.push((
                    (is_last, ongoing.unsaved_since),
                    SavedGameSummary::new(
                        entry,
                        Some(header),
                        StatusSource::InMemory {
                            status_line: ongoing.session.position().format_status(),
                        },
                    ),
                ));
            }
        }
        sort_by(&mut games, |(lhs_recency, _), (rhs_recency, _)| lhs_recency.cmp(rhs_recency));
        games.into_iter().map(|(_, summary)| summary).collect()
    }

    /// Claims the most recent saved game that satisfies `predicate`, and releases the others.
    pub fn claim_latest_game(
        &mut self,
        entry: &'static GameEntry,
        predicate: impl Fn(&OngoingGame) -> bool,
    ) -> Option<OngoingGame> {
        let mut saved_games = self.claim_saved_games(entry);
        let latest = saved_games.iter().rposition(predicate).map(|index| saved_games.remove(index));
        for other in saved_games {
            self.release_game(other);
        }
        latest
    }

    /// Abandons the saved dailies if `is_daily`, or else the saved regular games, before a new one
    /// starts. Returns whether any was added to Past games.
    pub fn abandon_saved_games(&mut self, entry: &'static GameEntry, is_daily: bool) -> bool {
        let mut has_abandoned_saved = false;
        for mut ongoing in self.claim_saved_games(entry) {
            if ongoing.meta.daily.is_some() == is_daily {
                has_abandoned_saved |= !ongoing.session.is_deal_hidden();
                self.finish_game(&mut ongoing);
            } else {
                self.release_game(ongoing);
            }
        }
        has_abandoned_saved
    }

    /// Claims all saved games, most recent last. A game that had ended when its process was killed
    /// is counted instead.
    pub(super) fn claim_saved_games(&mut self, entry: &'static GameEntry) -> Vec<OngoingGame> {
        let mut games = self.claim_journals(entry);
        games.extend(self.unsaved_games.extract_if(.., |ongoing| is_game_of(entry, ongoing)));
        let (saved_games, ended): (Vec<_>, _) = games.into_iter().partition(|ongoing| {
            ongoing.session.status() == Status::Playing && !self.is_counted(ongoing)
        });
        for mut ongoing in ended {
            self.finish_game(&mut ongoing);
        }
        saved_games
    }

    /// Releases a claimed game without changing it or its journal's modification time.
    pub(super) fn release_game(&mut self, ongoing: OngoingGame) {
        if ongoing.unsaved_since.is_some() {
            self.unsaved_games.push(ongoing);
        }
    }

    /// Returns a key that sorts journals by when their games were left.
    fn get_recency_key(&self, journal: &Path) -> (bool, Option<SystemTime>) {
        let is_last =
            self.last_left_game.is_some_and(|id| journal.ends_with(format!("{id}.jsonl")));
        (is_last, journal.metadata().and_then(|file| file.modified()).ok())
    }

    fn claim_journals(&mut self, entry: &GameEntry) -> Vec<OngoingGame> {
        if self.list_journals(entry.info.name).is_empty() {
            return Vec::new();
        }
        self.refresh();
        let Some(WriteAccess { lock, .. }) = self.acquire_write_access() else { return Vec::new() };
        let mut paths = self.list_journals(entry.info.name);
        // A game that this process has in memory is newer than its journal.
        let is_unsaved = |id| self.unsaved_games.iter().any(|ongoing| ongoing.meta.id == id);
        paths.retain(|path| {
            Id::from_path(path).is_none_or(|id| !self.backlog.contains_game(id) && !is_unsaved(id))
        });
        sort_by_key(&mut paths, |path| self.get_recency_key(path));
        let mut games = Vec::new();
        for path in paths {
            match restore_from_journal(&lock, &path, entry) {
                Err(error @ StoreError::Damaged { .. }) => {
                    if let Some(Some(quarantine_path)) =
                        self.warn_on_error(lock.quarantine_file(&path))
                    {
                        self.warn(format!(
                            "{error}. That saved game is kept aside as {}",
                            format_path(&quarantine_path)
                        ));
                    }
                }
                other => games.extend(self.warn_on_error(other).flatten()),
            }
        }
        games
    }

    fn is_counted(&self, ongoing: &OngoingGame) -> bool {
        let history = self.history(ongoing.session.info().name);
        history.is_some_and(|history| history.has_recent_game(ongoing.meta.id))
    }
}

fn is_game_of(entry: &GameEntry, ongoing: &OngoingGame) -> bool {
    ongoing.session.info().name == entry.info.name
}
