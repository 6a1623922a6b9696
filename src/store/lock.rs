//! The store's exclusive lock, and the writes that it permits.

use super::directory::{Store, get_backup_path};
use super::files::{
    create_private_directory, create_private_options, create_size_error, get_parent_directory,
    open_lock_file,
};
use super::json_limits::check_json_size;
use super::{MAX_FILE_BYTES, StoreError, Versioned, format};
use crate::platform;
use serde::Serialize;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Windows cannot rename over a file while another process is reading it.
const MAX_RENAME_ATTEMPTS: u32 = if cfg!(windows) { 100 } else { 1 };

/// Exclusive write access to the data directory, until this value is dropped.
pub struct StoreLock {
    pub(super) store: Store,
    pub(super) root: PathBuf,
    _file: File,
}

impl Store {
    pub fn lock(&self) -> Result<StoreLock, StoreError> {
        let root = self.root()?;
        // A dedicated file, because a lock is lost when its file is replaced.
        let path = root.join("lock");
        let file = open_lock_file(&path)
            .and_then(|file| file.lock().map(|()| file))
            .map_err(StoreError::map_write_error(if root.is_dir() { &path } else { root }))?;
        Ok(StoreLock { store: self.clone(), root: root.into(), _file: file })
    }
}

/// The durability that a write must reach before it returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Durability {
    /// Survives a power failure.
    Synced,
    /// Survives the exit of the process.
    Buffered,
}

impl StoreLock {
    /// Reads the file `name`, applies `change`, and writes both the file and its backup.
    pub fn update_file<T, R, E>(
        &self,
        name: &Path,
        change: impl FnOnce(&mut T) -> Result<R, E>,
    ) -> Result<(T, R), E>
    where
        T: Versioned + Serialize + Default,
        E: From<StoreError>,
    {
        let mut value = self.store.read(name)?;
        let result = change(&mut value)?;
        let bytes = format::serialize_line(&value);
        self.replace_file(name, &bytes, Durability::Synced)?;
        // The change is committed even if the backup cannot be written.
        let _ = self.replace_file(&get_backup_path(name), &bytes, Durability::Buffered);
        Ok((value, result))
    }

    /// Writes a file that needs no backup, such as a record.
    pub fn write_file(&self, name: &Path, value: &impl Serialize) -> Result<(), StoreError> {
        let bytes = format::serialize_line(value);
        let max_bytes = self.store.max_game_bytes();
        if bytes.len() > max_bytes {
            return Err(StoreError::map_write_error(&self.root.join(name))(create_size_error(
                max_bytes,
            )));
        }
        self.replace_file(name, &bytes, Durability::Synced)
    }

    /// Writes a file whose loss is harmless, so it is neither synced nor backed up.
    pub fn write_transient_file(
        &self,
        name: &Path,
        value: &impl Serialize,
    ) -> Result<(), StoreError> {
        self.replace_file(name, &format::serialize_line(value), Durability::Buffered)
    }

    /// Removes the file or directory `name`, if it exists.
    pub fn remove_path(&self, name: &Path) -> Result<(), StoreError> {
        let path = self.root.join(name);
        match if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) } {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(StoreError::map_write_error(&path)(error))
            }
            _ => Ok(()),
        }
    }

    /// Renames `path` to the first unused `NAME.damaged-N`, and returns the new path.
    pub fn quarantine_file(&self, path: &Path) -> Result<Option<PathBuf>, StoreError> {
        let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let quarantine_path = names.find(|name| !name.exists()).filter(|_| path.exists());
        if let Some(quarantine_path) = &quarantine_path {
            fs::rename(path, quarantine_path).map_err(StoreError::map_write_error(path))?;
        }
        Ok(quarantine_path)
    }

    /// Quarantines the damaged file at `path`, and restores its backup if `from_backup` is set.
    pub fn repair_file(
        &self,
        path: &Path,
        from_backup: bool,
    ) -> Result<Option<PathBuf>, StoreError> {
        let backup_path = get_backup_path(path);
        if !from_backup {
            self.quarantine_file(&backup_path)?;
            return self.quarantine_file(path);
        }
        let bytes = fs::read(&backup_path).map_err(StoreError::map_read_error(&backup_path))?;
        let quarantine_path = self.quarantine_file(path)?;
        self.replace_path(path, &bytes, Durability::Synced)?;
        Ok(quarantine_path)
    }

    fn replace_file(
        &self,
        name: &Path,
        bytes: &[u8],
        durability: Durability,
    ) -> Result<(), StoreError> {
        self.replace_path(&self.root.join(name), bytes, durability)
    }

    fn replace_path(
        &self,
        path: &Path,
        bytes: &[u8],
        durability: Durability,
    ) -> Result<(), StoreError> {
        self.write_temporary(path, bytes, durability)?;
        self.commit_temporary(path, durability)
    }

    /// Returns the temporary file's path. The lock lets all writers share it, so killed processes
    /// leave at most one such file.
    fn temporary_path(&self) -> PathBuf {
        self.root.join(".writing")
    }

    /// Writes the replacement for `path` to the temporary file. `path` is unchanged.
    pub(super) fn write_temporary(
        &self,
        path: &Path,
        bytes: &[u8],
        durability: Durability,
    ) -> Result<(), StoreError> {
        let try_io = || {
            if bytes.len() > MAX_FILE_BYTES {
                return Err(create_size_error(MAX_FILE_BYTES));
            }
            check_json_size(bytes)?;
            let temporary_path = self.temporary_path();
            // A leftover file may belong to another user, so it is never reused.
            let _ = fs::remove_file(&temporary_path);
            let mut file = create_private_options().create_new(true).open(&temporary_path)?;
            file.write_all(bytes)?;
            if durability == Durability::Synced {
                file.sync_all()?;
            }
            let directory = get_parent_directory(path);
            create_private_directory(directory)?;
            platform::inherit_owner(&temporary_path, directory)
        };
        try_io().map_err(|error| self.abort_write(path, error))
    }

    pub(super) fn commit_temporary(
        &self,
        path: &Path,
        durability: Durability,
    ) -> Result<(), StoreError> {
        let mut attempt_count = 1;
        while let Err(error) = fs::rename(self.temporary_path(), path) {
            if attempt_count == MAX_RENAME_ATTEMPTS
                || error.kind() != io::ErrorKind::PermissionDenied
            {
                return Err(self.abort_write(path, error));
            }
            attempt_count += 1;
            std::thread::sleep(Duration::from_millis(5));
        }
        if durability == Durability::Synced {
            sync_parent_directory(path);
        }
        Ok(())
    }

    fn abort_write(&self, path: &Path, error: io::Error) -> StoreError {
        let _ = fs::remove_file(self.temporary_path());
        StoreError::map_write_error(path)(error)
    }
}

/// Flushes the directory entry of `path`. Not every platform can, so an error is ignored.
pub(super) fn sync_parent_directory(path: &Path) {
    let _ = File::open(get_parent_directory(path)).and_then(|directory| directory.sync_all());
}
