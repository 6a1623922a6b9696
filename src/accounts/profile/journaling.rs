//! Keeps the journal of a game in progress up to date.

use std::path::PathBuf;

use super::access::WriteAccess;
use crate::accounts::Profile;
use crate::accounts::saves::{
    JournalEntry, JournalHeader, OngoingGame, get_journal_path, get_saves_directory,
};
use crate::engine::UnrankedReason;
use crate::store::{FormatVersion, Journal, StoreError};

impl Profile {
    /// Writes the latest changes of `ongoing` to its journal, creating one if necessary.
    pub fn save_game(&mut self, ongoing: &mut OngoingGame) {
        if self.login.is_none() || ongoing.opponent.is_some() {
            return ongoing.release_journal();
        }
        let entry = JournalEntry {
            change: ongoing.session.take_change(),
            elapsed_ms: ongoing.meta.elapsed_ms,
        };
        let is_unchanged =
            ongoing.is_appendable && entry.change.is_none() && entry.elapsed_ms == ongoing.saved_ms;
        if is_unchanged || ongoing.exceeds_size_limit {
            return;
        }
        ongoing.saved_ms = entry.elapsed_ms;
        // An append creates no file, so it needs only a valid login, and not the store lock.
        let appended = (ongoing.is_appendable && self.check_login().is_ok())
            .then(|| ongoing.journal.as_mut().map(|journal| journal.append(&self.store, &entry)));
        let result = match appended.flatten() {
            Some(Ok(true)) => Some(Ok(())),
            Some(Err(error)) => Some(Err(error)),
            Some(Ok(false)) | None => self
                .acquire_write_access()
                .map(|write_access| self.rewrite_journal(&write_access, ongoing)),
        };
        ongoing.exceeds_size_limit = matches!(&result, Some(Err(error)) if error.is_too_large());
        ongoing.is_appendable = result.and_then(|result| self.warn_on_error(result)).is_some();
        if self.login.is_none() {
            ongoing.release_journal();
        } else if !ongoing.is_appendable {
            ongoing.mark_unsaved();
        }
    }

    fn rewrite_journal(
        &mut self,
        write_access: &WriteAccess,
        ongoing: &mut OngoingGame,
    ) -> Result<(), StoreError> {
        self.unrank_concurrent_hand(write_access, ongoing);
        let game_name = ongoing.session.info().name;
        let path = write_access.directory.join(get_journal_path(game_name, ongoing.meta.id));
        let header = JournalHeader {
            format: FormatVersion::default(),
            meta: ongoing.meta.clone(),
            record: ongoing.session.history().to_record(),
        };
        Journal::rewrite(&write_access.lock, &path, &header, &mut ongoing.journal)
    }

    /// Makes the journal of `ongoing` survive a power failure.
    pub fn sync_journal(&mut self, ongoing: &OngoingGame) {
        if let Some(journal) = &ongoing.journal {
            self.warn_on_error(journal.sync());
        }
    }

    /// Unranks a new hand if another process has a hand of the same game in progress.
    fn unrank_concurrent_hand(&mut self, write_access: &WriteAccess, ongoing: &mut OngoingGame) {
        let is_another_open = || {
            let paths = self.list_journals(ongoing.session.info().name);
            paths.iter().any(|path| Journal::is_locked(&write_access.lock, path))
        };
        if ongoing.journal.is_none() && ongoing.is_ranked_by_streak() && is_another_open() {
            ongoing.session.mark_unranked(UnrankedReason::ConcurrentHand);
            self.warn("a hand that is dealt while another is open does not rank".into());
        }
    }

    pub(super) fn list_journals(&self, game: &str) -> Vec<PathBuf> {
        let directory = self.directory().map(|directory| directory.join(get_saves_directory(game)));
        directory.map_or_default(|directory| self.store.list_files(&directory, "jsonl"))
    }
}
