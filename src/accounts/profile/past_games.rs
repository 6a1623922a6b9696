//! Past games and their records. Only a server's quota removes any.

use std::path::{Path, PathBuf};

use super::access::WriteAccess;
use crate::accounts::archive::{Archive, PastGameList};
use crate::accounts::error::MissingRecordError;
use crate::accounts::player::RECORDS_DIRECTORY_NAME;
use crate::accounts::{PastGame, Profile, RECENT_GAME_COUNT};
use crate::collections::sort_by;
use crate::engine::{Record, Seat};
use crate::store::{Id, StoreError};
use crate::text::UserError;

const HOSTED_RECORD_QUOTA_BYTES: u64 = 8 << 20;
/// A record counts as at least one block of the disk, which also bounds the number of files.
const MIN_RECORD_BYTES: u64 = 4 << 10;
const QUOTA_WARNING: &str = "your past games exceed this server's quota, so the oldest are being removed. Your statistics stay, and settings export prints what is left";

impl Profile {
    pub fn list_past_games(&self, game: &str) -> PastGameList {
        let archive = self
            .directory()
            .map_or_default(|directory| Archive::open(&self.store, &directory, game));
        PastGameList::new(archive, self.history(game).map_or(&[], |history| &history.past))
    }

    /// Loads the record of `past`, from the seat that the player had.
    pub fn load_past_record(&self, past: &PastGame) -> Result<Record, UserError> {
        let seat = Seat::Player(usize::from(past.seat == Some(1)));
        Ok(Record { seat, ..self.load_record(past.id)? })
    }

    pub fn load_record(&self, game_id: Id) -> Result<Record, UserError> {
        let stored = match (self.records.get(&game_id), self.get_record_path(game_id)) {
            (None, Some(name)) => self.store.read_without_backup(&name),
            (cached, _) => Ok(cached.cloned()),
        };
        Ok(stored?.ok_or(MissingRecordError)?)
    }

    pub(super) fn get_record_path(&self, game_id: Id) -> Option<PathBuf> {
        Some(self.directory()?.join(RECORDS_DIRECTORY_NAME).join(format!("{game_id}.json")))
    }

    /// Frees the memory of a guest's past games, for a caller that offers no way to open them.
    pub fn release_guest_past_games(&mut self, game: &str) {
        if self.login.is_none() && self.history(game).is_some() {
            let history = self.player.games.get_or_insert_default(game.into());
            history.past.drain(..history.past.len().saturating_sub(RECENT_GAME_COUNT));
            self.records.clear();
        }
    }

    /// Moves the oldest rows of `game` from the player file to the archive, if they fill a page.
    pub(super) fn archive_old_games(
        &mut self,
        write_access: &WriteAccess,
        game: &str,
    ) -> Result<(), StoreError> {
        let Some(history) =
            self.history(game).filter(|history| Archive::is_page_due(&history.past))
        else {
            return Ok(());
        };
        let archive = Archive::open(&self.store, &write_access.directory, game);
        let archived_count =
            history.past.len() - archive.write_pages(&write_access.lock, &history.past)?.len();
        self.store_change(write_access, |player| {
            player.games.get_or_insert_default(game.into()).past.drain(..archived_count);
        });
        if self.store.is_hosted() {
            self.remove_over_quota(write_access, archive.list_pages_over_quota())?;
        }
        Ok(())
    }

    /// On a server, removes the player's oldest records until the rest fit the quota.
    pub(super) fn enforce_record_quota(
        &mut self,
        write_access: &WriteAccess,
    ) -> Result<(), StoreError> {
        if !self.store.is_hosted() {
            return Ok(());
        }
        let paths =
            self.store.list_files(&write_access.directory.join(RECORDS_DIRECTORY_NAME), "json");
        let read_metadata = |path| Some((Id::from_path(path)?, Path::metadata(path).ok()?));
        let mut records =
            Vec::from_iter(paths.iter().map(PathBuf::as_path).filter_map(read_metadata));
        sort_by(&mut records, |(_, lhs), (_, rhs)| rhs.modified().ok().cmp(&lhs.modified().ok()));
        let retained_count = count_within_quota(records.iter().map(|(_, file)| file.len()));
        let names =
            records[retained_count..].iter().filter_map(|&(id, _)| self.get_record_path(id));
        self.remove_over_quota(write_access, names.collect())
    }

    fn remove_over_quota(
        &mut self,
        write_access: &WriteAccess,
        names: Vec<PathBuf>,
    ) -> Result<(), StoreError> {
        for name in names {
            write_access.lock.remove_path(&name)?;
            self.warn(QUOTA_WARNING.into());
        }
        Ok(())
    }

    /// On a server, applies the quota to the records in memory, of which `latest_id` is the newest.
    pub(super) fn enforce_memory_quota(&mut self, latest_id: Id) {
        let Some(record) = self.records.get(&latest_id).filter(|_| self.store.is_hosted()) else {
            return;
        };
        let byte_count = serde_json::to_vec(record).map_or(0, |bytes| bytes.len() as u64);
        self.record_sizes.push_front((latest_id, byte_count));
        let retained_count =
            count_within_quota(self.record_sizes.iter().map(|&(_, byte_count)| byte_count));
        for (id, _) in self.record_sizes.split_off(retained_count) {
            if self.records.remove(&id).is_some() {
                self.warn(QUOTA_WARNING.into());
            }
        }
    }
}

/// Returns how many of the leading records with `byte_counts` fit the quota.
fn count_within_quota(byte_counts: impl Iterator<Item = u64>) -> usize {
    let mut total_bytes = 0;
    byte_counts
        .take_while(|&byte_count| {
            total_bytes += byte_count.max(MIN_RECORD_BYTES);
            total_bytes <= HOSTED_RECORD_QUOTA_BYTES
        })
        .count()
}
