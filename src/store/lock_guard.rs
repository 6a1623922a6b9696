//! File locks that last for the life of a process, so that other processes can detect it.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::SystemTime;

use super::files::open_lock_file;
use super::{Store, StoreError, StoreLock};

/// A file lock that the system releases when this value is dropped or its process exits.
pub struct LockGuard {
    _file: File,
}

impl StoreLock {
    /// Locks the file `name`. Returns `None` if another process has locked it.
    pub fn try_lock_file(&self, name: &Path) -> Result<Option<LockGuard>, StoreError> {
        let path = self.root.join(name);
        let try_io = || {
            let file = open_lock_file(&path)?;
            match file.try_lock() {
                Ok(()) => Ok(Some(LockGuard { _file: file })),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error),
            }
        };
        try_io().map_err(StoreError::map_write_error(&path))
    }

    /// Takes a shared lock on the file `name`, and sets its modification time to `modified_time`.
    pub fn lock_file_shared(
        &self,
        name: &Path,
        modified_time: SystemTime,
    ) -> Result<LockGuard, StoreError> {
        let path = self.root.join(name);
        let try_io = || {
            let file = open_lock_file(&path)?;
            file.set_modified(modified_time)?;
            file.lock_shared()?;
            Ok(LockGuard { _file: file })
        };
        try_io().map_err(StoreError::map_write_error(&path))
    }
}

impl Store {
    /// Returns the modification time of the file `name`, and whether it has a shared lock.
    pub fn inspect_shared_lock(&self, name: &Path) -> Option<(SystemTime, bool)> {
        let file = File::open(self.resolve_path(name).ok()?).ok()?;
        let is_locked = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Some((file.metadata().ok()?.modified().ok()?, is_locked))
    }

    /// Returns whether the file `name` has an exclusive lock.
    pub fn is_file_locked(&self, name: &Path) -> bool {
        let file = self.resolve_path(name).ok().and_then(|path| File::open(path).ok());
        file.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}
