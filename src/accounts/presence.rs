//! When each account last logged in, and whether it is logged in now: `logins/ID.lock`.
//!
//! The file is empty, so it can be updated on a full disk. Its modification time is that of the
//! last login, and each logged-in process holds a shared lock on it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::store::{Id, LockGuard, Store, StoreError, StoreLock};

/// The login status of an account.
#[derive(Default)]
pub struct Presence {
    /// `None` if no login has been recorded.
    pub last_login: Option<SystemTime>,
    pub is_connected: bool,
}

/// Records a login. The account counts as connected until the guard is dropped.
pub(super) fn record_login(lock: &StoreLock, account: Id) -> Result<LockGuard, StoreError> {
    lock.lock_file_shared(&get_file_path(account), SystemTime::now())
}

pub fn read_presence(store: &Store, account: Id) -> Presence {
    store
        .inspect_shared_lock(&get_file_path(account))
        .map_or_default(|(time, is_connected)| Presence { last_login: Some(time), is_connected })
}

/// Stops counting the current logins as connected, by replacing the file that they have locked.
pub(super) fn disconnect_account(
    store: &Store,
    lock: &StoreLock,
    account: Id,
) -> Result<(), StoreError> {
    let Some(last_login) = read_presence(store, account).last_login else { return Ok(()) };
    remove_presence(lock, account)?;
    lock.lock_file_shared(&get_file_path(account), last_login).map(drop)
}

pub(super) fn remove_presence(lock: &StoreLock, account: Id) -> Result<(), StoreError> {
    lock.remove_path(&get_file_path(account))
}

fn get_file_path(account: Id) -> PathBuf {
    Path::new("logins").join(format!("{account}.lock"))
}
