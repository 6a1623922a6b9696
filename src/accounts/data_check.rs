//! Finds the damaged and unreadable files in a data directory, and repairs them.
//!
//! Files are replaced atomically, so checking needs no lock and is safe while people play. A repair
//! takes the lock and checks its file again.

use std::path::{Path, PathBuf};

use super::archive::{Archive, ArchivePage};
use super::bans::{self, BansFile};
use super::player::{
    PLAYERS_DIRECTORY_NAME, PlayerFile, RECORDS_DIRECTORY_NAME, get_player_directory,
    get_player_file_path,
};
use super::practice::{self, PracticeFile};
use super::rate_limit::{self, AttemptsFile};
use super::registry::{self, AccountsFile};
use super::saves::{get_saves_directory, restore_stored_record, validate_journal};
use super::{Registry, leaderboard};
use crate::engine::{GameEntry, Record};
use crate::store::{Id, Store, StoreError, Versioned};

/// Reads the file `name`, and returns the reason why it is unusable.
type Validator = fn(&Store, &Path) -> Result<(), StoreError>;

/// A kind of stored file, which determines how it is validated and repaired.
#[derive(Clone, Copy)]
enum FileKind {
    /// `accounts.json`. It is never emptied, since that would orphan every player.
    Accounts,
    /// A file that is restored from its backup if it has one, and is otherwise moved away.
    Replaceable(Validator),
    Leaderboard(&'static GameEntry),
    Record(&'static [GameEntry]),
    Journal(&'static GameEntry),
}

/// A file that the data directory has, or may have.
pub struct StoredFile {
    /// Its path within the store.
    name: PathBuf,
    kind: FileKind,
}

/// What a repair did. A damaged file is always retained, under the path that is given.
pub enum RepairOutcome {
    /// Another process had repaired or removed the file.
    Unneeded,
    RestoredBackup,
    Rebuilt,
    Quarantined(PathBuf),
    Impossible,
}

/// Lists the files to check. `catalogue` has the games.
pub fn list_stored_files(store: &Store, catalogue: &'static [GameEntry]) -> Vec<StoredFile> {
    let mut files = Vec::new();
    let mut add_file = |name: PathBuf, kind| files.push(StoredFile { name, kind });
    let list_names = |directory: PathBuf, extension| {
        let paths = store.list_files(&directory, extension).into_iter();
        paths.filter_map(move |path| Some(directory.join(path.file_name()?)))
    };
    add_file(registry::FILE_NAME.into(), FileKind::Accounts);
    add_file(bans::FILE_NAME.into(), FileKind::Replaceable(validate_file::<BansFile>));
    add_file(
        rate_limit::FILE_NAME.into(),
        FileKind::Replaceable(validate_without_backup::<AttemptsFile>),
    );
    for id in list_player_ids(store) {
        let directory = get_player_directory(id);
        add_file(get_player_file_path(id), FileKind::Replaceable(validate_file::<PlayerFile>));
        add_file(
            directory.join(practice::FILE_NAME),
            FileKind::Replaceable(validate_file::<PracticeFile>),
        );
        for name in list_names(directory.join(RECORDS_DIRECTORY_NAME), "json") {
            add_file(name, FileKind::Record(catalogue));
        }
        for entry in catalogue {
            for name in Archive::open(store, &directory, entry.info.name).list_pages() {
                add_file(name, FileKind::Replaceable(validate_without_backup::<ArchivePage>));
            }
            for name in list_names(directory.join(get_saves_directory(entry.info.name)), "jsonl") {
                add_file(name, FileKind::Journal(entry));
            }
        }
    }
    // These come last, since they are rebuilt from the files above.
    for entry in catalogue {
        add_file(leaderboard::get_file_path(entry.info.name), FileKind::Leaderboard(entry));
    }
    files
}

/// Lists the players that have a directory, which does not depend on `accounts.json`.
fn list_player_ids(store: &Store) -> Vec<Id> {
    let paths = store.list_directory(Path::new(PLAYERS_DIRECTORY_NAME));
    paths.iter().filter_map(|path| Id::from_path(path)).collect()
}

fn validate_file<T: Versioned + Default>(store: &Store, name: &Path) -> Result<(), StoreError> {
    store.read::<T>(name).map(drop)
}

fn validate_without_backup<T: Versioned>(store: &Store, name: &Path) -> Result<(), StoreError> {
    store.read_without_backup::<T>(name).map(drop)
}

fn validate_record(store: &Store, name: &Path, catalogue: &[GameEntry]) -> Result<(), StoreError> {
    let Some(record) = store.read_without_backup::<Record>(name)? else { return Ok(()) };
    // A game that this release lacks is from a newer one.
    let Some(entry) = catalogue.iter().find(|entry| entry.info.name == record.game) else {
        return Ok(());
    };
    restore_stored_record(&record, &store.resolve_path(name)?, entry).map(drop)
}

impl StoredFile {
    pub fn validate(&self, store: &Store) -> Result<(), StoreError> {
        let name = &self.name;
        match self.kind {
            FileKind::Accounts => validate_file::<AccountsFile>(store, name),
            FileKind::Replaceable(validate) => validate(store, name),
            FileKind::Leaderboard(_) => validate_file::<leaderboard::LeaderboardsFile>(store, name),
            FileKind::Record(catalogue) => validate_record(store, name, catalogue),
            FileKind::Journal(entry) => validate_journal(&store.resolve_path(name)?, entry),
        }
    }

    /// Repairs the file if it is damaged. One that is unreadable, or from a newer release, is left
    /// untouched.
    pub fn repair(&self, store: &Store) -> Result<RepairOutcome, StoreError> {
        let lock = store.lock()?;
        let (path, has_backup) = match self.validate(store) {
            Ok(()) => return Ok(RepairOutcome::Unneeded),
            Err(StoreError::Damaged { path, has_backup, .. }) => (path, has_backup),
            Err(_) => return Ok(RepairOutcome::Impossible),
        };
        Ok(match self.kind {
            FileKind::Leaderboard(entry) if Registry(store).validate_file().is_ok() => {
                leaderboard::rebuild_file(store, &lock, entry.info.name, has_backup)?;
                RepairOutcome::Rebuilt
            }
            _ if has_backup => {
                lock.repair_file(&path, true)?;
                RepairOutcome::RestoredBackup
            }
            FileKind::Accounts | FileKind::Leaderboard(_) => RepairOutcome::Impossible,
            _ => lock
                .repair_file(&path, false)?
                .map_or(RepairOutcome::Unneeded, RepairOutcome::Quarantined),
        })
    }
}
