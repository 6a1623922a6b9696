//! The list of rooms: `rooms/ID.json` for each, next to a file that its process keeps locked.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::RoomError;
use super::message::RoomPlayer;
use crate::collections::sort_by;
use crate::store::{FormatVersion, Id, LockGuard, Store, StoreError, StoreLock, Versioned};
use crate::text::UserError;
use crate::text::format::{is_unprintable, quote_value};

const DIRECTORY_NAME: &str = "rooms";
const MAX_NAME_CHARS: usize = 40;

/// A room's name. It is case-insensitive, and never used in a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomName(String);

impl RoomName {
    pub fn new(text: &str) -> Result<Self, UserError> {
        let name = text.trim();
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(is_unprintable) {
            return Err(RoomError::InvalidName { max_chars: MAX_NAME_CHARS }.into());
        }
        Ok(Self(name.to_lowercase()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for RoomName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&quote_value(&self.0))
    }
}

/// The contents of a room's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomSummary {
    format: FormatVersion<Self>,
    pub name: RoomName,
    pub game: String,
    pub level: String,
    /// One name while the room is waiting, and then two.
    pub players: Vec<String>,
    /// `None` for a guest.
    pub(super) creator_account: Option<Id>,
    pub(super) id: Id,
    pub(super) key: Id,
}

impl Versioned for RoomSummary {}

impl RoomSummary {
    pub(super) fn new(name: RoomName, game: &str, level: &str, creator: &RoomPlayer) -> Self {
        Self {
            format: FormatVersion::default(),
            name,
            game: game.into(),
            level: level.into(),
            players: vec![creator.name.clone()],
            creator_account: creator.account,
            id: Id::random(),
            key: Id::random(),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.players.len() < 2
    }
}

/// Lists the rooms whose processes are alive, and removes the files of the others.
pub fn list_rooms(store: &Store) -> Vec<RoomSummary> {
    let (live_rooms, stale_ids) = partition_rooms(store);
    if !stale_ids.is_empty()
        && let Ok(lock) = store.lock()
    {
        return list_rooms_locked(store, &lock);
    }
    live_rooms
}

/// Like [`list_rooms`], for a caller that already holds `lock`.
pub(super) fn list_rooms_locked(store: &Store, lock: &StoreLock) -> Vec<RoomSummary> {
    let (live_rooms, stale_ids) = partition_rooms(store);
    for id in stale_ids {
        remove_room_files(lock, id);
    }
    live_rooms
}

fn partition_rooms(store: &Store) -> (Vec<RoomSummary>, Vec<Id>) {
    let files = store.list_files(Path::new(DIRECTORY_NAME), "lock");
    let ids = files.iter().filter_map(|path| Id::from_path(path));
    let (live_ids, stale_ids): (Vec<_>, _) =
        ids.partition(|&id| store.is_file_locked(&get_room_file_path(id, "lock")));
    let read_summary =
        |id| store.read_without_backup::<RoomSummary>(&get_room_file_path(id, "json")).ok()?;
    let mut rooms = Vec::from_iter(live_ids.into_iter().filter_map(read_summary));
    sort_by(&mut rooms, |lhs, rhs| lhs.name.0.cmp(&rhs.name.0));
    (rooms, stale_ids)
}

fn get_room_file_path(id: Id, extension: &str) -> PathBuf {
    Path::new(DIRECTORY_NAME).join(format!("{id}.{extension}"))
}

fn remove_room_files(lock: &StoreLock, id: Id) {
    let _ = lock
        .remove_path(&get_room_file_path(id, "json"))
        .and_then(|()| lock.remove_path(&get_room_file_path(id, "lock")));
}

/// A room's entry in the list, which is removed when this value is dropped.
pub(super) struct Listing {
    store: Store,
    summary: RoomSummary,
    lock_guard: Option<LockGuard>,
}

impl Listing {
    pub fn publish(
        store: &Store,
        lock: &StoreLock,
        summary: RoomSummary,
    ) -> Result<Self, StoreError> {
        // A process that is listing the rooms may briefly lock the new file.
        let mut lock_guard = None;
        while lock_guard.is_none() {
            lock_guard = lock.try_lock_file(&get_room_file_path(summary.id, "lock"))?;
        }
        lock.write_file(&get_room_file_path(summary.id, "json"), &summary)?;
        Ok(Self { store: store.clone(), summary, lock_guard })
    }

    /// Adds a player to the listing. A failed write only leaves the listing out of date.
    pub fn add_player(&mut self, name: &str) {
        self.summary.players.push(name.into());
        let name = get_room_file_path(self.summary.id, "json");
        let _ = self.store.lock().and_then(|lock| lock.write_file(&name, &self.summary));
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.lock_guard = None;
        if let Ok(lock) = self.store.lock() {
            remove_room_files(&lock, self.summary.id);
        }
    }
}
