//! The only path for writing a player's files: it takes the store lock and validates the login.

use std::path::PathBuf;

use crate::accounts::{AccountError, Profile, Registry};
use crate::store::{Id, StoreError, StoreLock};

const LOGIN_ENDED_WARNING: &str =
    "this account was deleted elsewhere, or its password was changed, so you play on as a guest";

/// Write access to one player's files.
pub(super) struct WriteAccess {
    pub lock: StoreLock,
    pub directory: PathBuf,
}

impl Profile {
    /// Returns `None` for a guest, and after an error, which is queued as a warning.
    pub(super) fn acquire_write_access(&mut self) -> Option<WriteAccess> {
        let directory = self.directory()?;
        match self.lock_store() {
            Ok(lock) => Some(WriteAccess { lock, directory }),
            Err(AccountError::Store(error)) => self.warn_on_error(Err(error)),
            Err(_) => None,
        }
    }

    /// Takes the store lock and validates the login. An invalid login becomes a guest.
    pub fn lock_store(&mut self) -> Result<StoreLock, AccountError> {
        let lock = self.store.lock()?;
        self.check_login()?;
        Ok(lock)
    }

    pub(super) fn check_login(&mut self) -> Result<(), AccountError> {
        let Some(login) = &mut self.login else { return Ok(()) };
        let result = login.validate(&Registry(&self.store));
        if matches!(result, Err(AccountError::Invalidated)) {
            self.ended_login = self.id();
            self.become_guest();
            self.warn(LOGIN_ENDED_WARNING.into());
        }
        result
    }

    /// Removes the directory of account `id` if the account was deleted. Windows cannot remove an
    /// open file, so the deleting process may have left this process's saved game.
    pub(super) fn remove_if_deleted(&self, id: Id) {
        // Without its player file, the directory is of no use to a repair of `accounts.json`.
        let is_player_file_missing = || {
            self.store
                .resolve_path(super::get_player_file_path(id))
                .is_ok_and(|file| !file.exists())
        };
        if let Ok(lock) = self.store.lock()
            && is_player_file_missing()
            && Registry(&self.store).read_names().is_ok_and(|names| !names.contains_key(&id))
        {
            let _ = lock.remove_path(&super::get_player_directory(id));
        }
    }

    pub fn set_remembered_login(&mut self, should_remember: bool) -> Result<(), AccountError> {
        let Some(account) = self.account().cloned() else { return Ok(()) };
        if Registry(&self.store).is_remembered(account.id) == should_remember {
            return Ok(());
        }
        let lock = self.lock_store()?;
        Registry(&self.store).set_remembered_login(&lock, should_remember.then_some(account.id))
    }

    /// Returns the error that currently prevents writing, if any.
    pub fn get_write_error(&self) -> Option<StoreError> {
        self.account().and_then(|_| self.store.lock().err())
    }
}
