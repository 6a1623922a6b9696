//! An append-only JSON Lines file: a versioned header line, followed by entries.
//!
//! A migration is applied to each line in turn.

use super::files::{create_size_error, read_open_file};
use super::json_limits::{MAX_VALUE_COUNT, create_count_error};
use super::lock::{Durability, StoreLock};
use super::{FileDefect, MAX_FILE_BYTES, Store, StoreError, Versioned, format, parse_versioned};
use crate::engine::strict;
use crate::text::decode_json;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Format 1 journals had no size limit, and those that exceed today's must still open.
const MAX_READ_BYTES: usize = 8 * MAX_FILE_BYTES;
/// A rewritten journal has at least this much space to grow.
const MIN_FREE_BYTES: usize = 1 << 20;

/// An append-only file. It is locked while it is open, so that two processes never continue the
/// same game.
pub struct Journal {
    file: File,
    path: PathBuf,
    length: usize,
}

/// A journal's header, to which each entry is applied as it is read.
pub trait JournalState: Versioned {
    type Entry: DeserializeOwned;

    fn apply_entry(&mut self, entry: Self::Entry);

    /// Returns the number of values that the entries have accumulated.
    fn count_values(&self) -> usize;
}

/// A journal that this process has locked, with its contents.
pub struct ClaimedJournal<State> {
    pub journal: Journal,
    pub state: State,
    /// Whether it was [marked as stale](Journal::mark_stale).
    pub is_stale: bool,
}

/// Returns the modification time that marks a journal as stale: 2 January 1980, which every file
/// system can represent.
fn get_stale_marker_time() -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(315_619_200)
}

/// Opens `path` for reading and writing, since Windows cannot lock an append-only handle.
fn open_journal_file(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

impl Journal {
    /// Reads a journal without locking it, so it may be changing.
    /// Returns `None` if it does not exist.
    pub fn read<S: JournalState>(path: &Path) -> Result<Option<S>, StoreError> {
        match File::open(path) {
            Ok(file) => Ok(Some(read_contents(&file, path)?.0)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(StoreError::map_read_error(path)(error)),
        }
    }

    /// Replaces the `current` journal with one that holds only `header`. On failure, `current` is
    /// unchanged.
    pub fn rewrite(
        lock: &StoreLock,
        name: &Path,
        header: &impl Serialize,
        current: &mut Option<Self>,
    ) -> Result<(), StoreError> {
        let path = lock.root.join(name);
        let bytes = format::serialize_line(header);
        let max_bytes = lock.store.max_game_bytes();
        if bytes.len() + MIN_FREE_BYTES.min(max_bytes / 4) > max_bytes {
            return Err(StoreError::map_write_error(&path)(create_size_error(max_bytes)));
        }
        // A power failure may lose the latest moves, but never a game that was already stored.
        let durability = if path.exists() { Durability::Synced } else { Durability::Buffered };
        lock.write_temporary(&path, &bytes, durability)?;
        // Windows cannot rename over an open file. The store lock excludes other processes
        // meanwhile.
        *current = None;
        let commit_result = lock.commit_temporary(&path, durability);
        let open_locked = || {
            let mut file = open_journal_file(&path)?;
            file.lock()?;
            let length = file.seek(SeekFrom::End(0))? as usize;
            Ok(Self { file, path: path.clone(), length })
        };
        let journal = open_locked().map_err(StoreError::map_write_error(&path));
        commit_result.and(journal.map(|journal| *current = Some(journal)))
    }

    /// Locks and reads a journal. Returns `None` if another process has locked it.
    pub fn claim<S: JournalState>(
        _lock: &StoreLock,
        path: &Path,
    ) -> Result<Option<ClaimedJournal<S>>, StoreError> {
        let file = open_journal_file(path).map_err(StoreError::map_write_error(path))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(StoreError::map_read_error(path)(error)),
        }
        let (state, length) = read_contents(&file, path)?;
        let is_stale = file
            .metadata()
            .and_then(|file| file.modified())
            .is_ok_and(|modified_time| modified_time == get_stale_marker_time());
        let journal = Self { file, path: path.into(), length };
        Ok(Some(ClaimedJournal { journal, state, is_stale }))
    }

    /// Returns whether any process has locked the journal at `path`.
    pub fn is_locked(_lock: &StoreLock, path: &Path) -> bool {
        open_journal_file(path)
            .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    /// Reads the header of a journal without locking it.
    pub fn read_header<H: Versioned>(path: &Path) -> Option<H> {
        let mut line = Vec::new();
        let source = File::open(path).ok()?.take(MAX_FILE_BYTES as u64);
        BufReader::new(source).read_until(b'\n', &mut line).ok()?;
        parse_versioned(&decode_json(&line), path).ok()
    }

    /// Appends `entry`. Returns `false` without writing if the journal would exceed its size limit.
    /// Valid only after [`Self::rewrite`], since a claimed journal may end in a torn line.
    /// The journal's own lock suffices, so a move never waits for another player's write.
    pub fn append(&mut self, store: &Store, entry: &impl Serialize) -> Result<bool, StoreError> {
        let bytes = format::serialize_line(entry);
        if self.length + bytes.len() > store.max_game_bytes() {
            return Ok(false);
        }
        self.file.write_all(&bytes).map_err(StoreError::map_write_error(&self.path))?;
        self.length += bytes.len();
        Ok(true)
    }

    /// Flushes the journal and its directory entry to the disk.
    pub fn sync(&self) -> Result<(), StoreError> {
        self.file.sync_all().map_err(StoreError::map_write_error(&self.path))?;
        super::lock::sync_parent_directory(&self.path);
        Ok(())
    }

    /// Records that the game has advanced beyond this journal. The marker is the modification time,
    /// which can be set on a full disk and in a read-only directory.
    pub fn mark_stale(&self) {
        let _ = self.file.set_modified(get_stale_marker_time());
    }

    pub fn delete(self, _lock: &StoreLock) -> Result<(), StoreError> {
        drop(self.file);
        fs::remove_file(&self.path).map_err(StoreError::map_write_error(&self.path))
    }
}

/// Returns the state after the last entry, and the length in bytes.
fn read_contents<S: JournalState>(file: &File, path: &Path) -> Result<(S, usize), StoreError> {
    let bytes = read_open_file(file, MAX_READ_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => StoreError::from_defect(path, FileDefect::TooLarge(error)),
        _ => StoreError::map_read_error(path)(error),
    })?;
    let text = decode_json(&bytes);
    let mut lines = text.split_inclusive('\n');
    let header_line = lines.next().unwrap_or_default();
    let migrations = format::select_migrations::<S>(header_line, path)?;
    let mut state: S = parse_line(&format::apply_migrations(header_line, migrations, path)?)
        .map_err(|error| StoreError::from_defect(path, error))?;
    for (line_number, line) in (2..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        match parse_line(&format::apply_migrations(line, migrations, path)?) {
            Ok(entry) => state.apply_entry(entry),
            // The last line was truncated by a kill or a full disk.
            Err(error) if !error.is_data() && !line.ends_with('\n') => break,
            Err(error) => {
                return Err(StoreError::from_defect(
                    path,
                    FileDefect::JournalEntry { line_number, error },
                ));
            }
        }
        if state.count_values() > MAX_VALUE_COUNT {
            let error = create_count_error(MAX_VALUE_COUNT, "values");
            return Err(StoreError::from_defect(path, FileDefect::TooLarge(error)));
        }
    }
    Ok((state, bytes.len()))
}

fn parse_line<T: DeserializeOwned>(line: &str) -> serde_json::Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(line);
    let value = strict::deserialize(&mut deserializer)?;
    deserializer.end().map(|()| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn journal_never_exceeds_size_limit() {
        let directory = tempfile::tempdir().unwrap();
        let lock = Store::new(Some(directory.path().into())).lock().unwrap();
        let name = Path::new("game.jsonl");
        let get_length = || directory.path().join(name).metadata().unwrap().len();
        let mut current = None;
        Journal::rewrite(&lock, name, &"start", &mut current).unwrap();
        let entry = "x".repeat(MAX_FILE_BYTES / 4);
        let appended =
            [(); 4].map(|()| current.as_mut().unwrap().append(&lock.store, &entry).unwrap());
        assert_eq!(appended, [true, true, true, false]);

        let previous_length = get_length();
        let error = Journal::rewrite(&lock, name, &entry.repeat(4), &mut current).unwrap_err();
        assert!(error.is_too_large() && error.to_string().contains("limit of 64 MiB"));
        assert!(
            get_length() == previous_length
                && Journal::is_locked(&lock, &directory.path().join(name))
        );
    }
}
