//! The list of accounts: `accounts.json`.

use super::identity::{GUEST_NAME, NameSkeleton, normalize_login};
use super::rate_limit::{self, RateLimitError, RateLimitKey, SignUpPermit};
use super::secrets::PasswordHash;
use super::{Email, Name, Password, RecoveryCode};
use super::{bans, presence};
use crate::parallel;
use crate::store::{FormatVersion, Id, Store, StoreError, StoreLock, Versioned};
use crate::text::ErrorKind;
use crate::visitor::log::log_event;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use std::time::SystemTime;

pub(super) const FILE_NAME: &str = "accounts.json";

/// An account, with the hashes of its password and its recovery code.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Account {
    pub id: Id,
    pub name: String,
    pub email: Option<String>,
    #[serde(rename = "password")]
    password_hash: PasswordHash,
    #[serde(rename = "recovery")]
    recovery_hash: PasswordHash,
}

/// The contents of `accounts.json`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AccountsFile {
    format: FormatVersion<Self>,
    /// The account whose login is remembered on terminals.
    #[serde(rename = "staying")]
    remembered_login: Option<Id>,
    accounts: Vec<Account>,
}

impl Versioned for AccountsFile {}

/// Why a valid name cannot be given to an account.
#[derive(Debug, thiserror::Error)]
pub enum NameConflict {
    #[error("that name is taken")]
    Taken,
    #[error("that name looks like one that is taken")]
    Confusable,
    #[error("that name looks like {GUEST_NAME}, which is reserved for players with no account")]
    Reserved,
    #[error("that name is banned")]
    Banned,
}

impl ErrorKind for NameConflict {}

/// A failure to create, authenticate or update an account.
#[derive(Debug, thiserror::Error)]
pub enum AccountError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}: try another, or an empty line to go back")]
    NameUnavailable(#[from] NameConflict),
    #[error("that email address has an account already: try another, or an empty line for none")]
    EmailTaken,
    #[error("this account has been changed or deleted elsewhere: log in again")]
    Invalidated,
    #[error(transparent)]
    RateLimited(#[from] RateLimitError),
}

impl ErrorKind for AccountError {}

impl AccountError {
    /// Formats the error with recovery instructions for a damaged file.
    pub fn format_with_advice(&self) -> String {
        match self {
            Self::Store(error) => error.format_with_advice(),
            _ => self.to_string(),
        }
    }
}

impl AccountsFile {
    /// Finds the account whose name or email address is `login`.
    fn find_account(&self, login: &str) -> Option<&Account> {
        let key = normalize_login(login.trim());
        self.accounts.iter().find(|account| {
            let candidate =
                if key.contains('@') { account.email.as_ref() } else { Some(&account.name) };
            candidate.is_some_and(|candidate| normalize_login(candidate) == key)
        })
    }

    fn require_unused_email(&self, email: &str, owner: Option<Id>) -> Result<(), AccountError> {
        match self.find_account(email) {
            Some(existing) if Some(existing.id) != owner => Err(AccountError::EmailTaken),
            _ => Ok(()),
        }
    }

    /// Returns an error unless account `owner`, or else a new account, may take `name`.
    fn require_available_name(
        &self,
        store: &Store,
        name: &str,
        owner: Option<Id>,
    ) -> Result<(), AccountError> {
        let skeleton = NameSkeleton::new(name);
        let is_other = |account: &&Account| Some(account.id) != owner;
        let conflict = if self.find_account(name).filter(is_other).is_some() {
            NameConflict::Taken
        } else if skeleton.matches_name(GUEST_NAME) {
            NameConflict::Reserved
        } else if bans::is_banned(store, &skeleton)? {
            NameConflict::Banned
        } else if self
            .accounts
            .iter()
            .filter(is_other)
            .any(|account| skeleton.matches_name(&account.name))
        {
            NameConflict::Confusable
        } else {
            return Ok(());
        };
        Err(conflict.into())
    }

    /// Returns the stored account, provided that its password hash still equals that of
    /// `authenticated`.
    fn get_current_account(
        &mut self,
        authenticated: &Account,
    ) -> Result<&mut Account, AccountError> {
        let is_same = |account: &&mut Account| {
            account.id == authenticated.id && account.password_hash == authenticated.password_hash
        };
        self.accounts.iter_mut().find(is_same).ok_or(AccountError::Invalidated)
    }

    fn forget_login(&mut self, id: Id) {
        self.remembered_login.take_if(|remembered| *remembered == id);
    }
}

/// Finds, creates and updates accounts. Every call rereads the file, since other processes share
/// it. Hashing is slow, so it runs outside the lock.
pub struct Registry<'a>(pub &'a Store);

impl Registry<'_> {
    /// Returns an error if the accounts cannot be read.
    pub fn validate_file(&self) -> Result<(), StoreError> {
        self.load_accounts().map(drop)
    }

    pub fn find_account(&self, login: &str) -> Result<Option<Account>, StoreError> {
        Ok(self.load_accounts()?.find_account(login).cloned())
    }

    pub fn read_names(&self) -> Result<HashMap<Id, String>, StoreError> {
        Ok(self
            .load_accounts()?
            .accounts
            .into_iter()
            .map(|account| (account.id, account.name))
            .collect())
    }

    pub fn list_accounts(&self) -> Result<Vec<Account>, StoreError> {
        Ok(self.load_accounts()?.accounts)
    }

    pub fn require_available_name(&self, name: &Name) -> Result<(), AccountError> {
        self.load_accounts()?.require_available_name(self.0, &name.0, None)
    }

    pub fn require_unused_email(&self, email: &Email) -> Result<(), AccountError> {
        self.load_accounts()?.require_unused_email(&email.0, None)
    }

    pub fn sign_up(
        &self,
        permit: &SignUpPermit,
        name: Name,
        email: Option<Email>,
        password: &Password,
    ) -> Result<(Account, RecoveryCode), AccountError> {
        let (password_hash, recovery_hash, code) = hash_with_new_code(password);
        let account = Account {
            id: Id::random(),
            name: name.0,
            email: email.map(|email| email.0),
            password_hash,
            recovery_hash,
        };
        self.update_file(|file| {
            file.require_available_name(self.0, &account.name, None)?;
            if let Some(email) = &account.email {
                file.require_unused_email(email, None)?;
            }
            file.accounts.push(account.clone());
            Ok(())
        })?;
        permit.mark_used();
        log_event(format_args!("{} signed up", account.name));
        Ok((account, code))
    }

    /// Authenticates `login`. An unknown name takes as long as a wrong password.
    pub fn log_in(
        &self,
        login: &str,
        password: &Password,
    ) -> Result<Option<Account>, AccountError> {
        self.authenticate(login, password, |account| &account.password_hash)
    }

    /// Verifies the password of a logged-in player.
    pub fn verify_password(
        &self,
        id: Id,
        password: &Password,
    ) -> Result<Option<Account>, AccountError> {
        let account = self.load_accounts()?.accounts.into_iter().find(|account| account.id == id);
        let account = account.ok_or(AccountError::Invalidated)?;
        let key = RateLimitKey::from_account(id);
        self.verify_secret(Some(account), &key, password, |account| &account.password_hash)
    }

    pub fn verify_recovery_code(
        &self,
        login: &str,
        code: &RecoveryCode,
    ) -> Result<Option<Account>, AccountError> {
        self.authenticate(login, &code.to_password(), |account| &account.recovery_hash)
    }

    fn authenticate(
        &self,
        login: &str,
        secret: &Password,
        select_hash: fn(&Account) -> &PasswordHash,
    ) -> Result<Option<Account>, AccountError> {
        let account = self.find_account(login)?;
        let account_key = account.as_ref().map(|account| RateLimitKey::from_account(account.id));
        let key = account_key.unwrap_or_else(|| RateLimitKey::from_unknown_login(login));
        self.verify_secret(account, &key, secret, select_hash)
    }

    /// Returns `account` if `secret` matches its hash, and logs any other outcome.
    fn verify_secret(
        &self,
        account: Option<Account>,
        key: &RateLimitKey,
        secret: &Password,
        select_hash: fn(&Account) -> &PasswordHash,
    ) -> Result<Option<Account>, AccountError> {
        let verify = || secret.verify_hash(account.as_ref().map(select_hash));
        let result = rate_limit::run_attempt(self.0, key, verify);
        // A login with no account may be a password typed at the wrong prompt.
        let name = account.as_ref().map_or("an unknown name", |account| &account.name);
        match &result {
            Ok(true) => {}
            Ok(false) => log_event(format_args!("failed login for {name}")),
            Err(error) => log_event(format_args!("login throttled for {name}: {error}")),
        }
        Ok(if result? { account } else { None })
    }

    /// Sets the password and replaces the recovery code, so that each code works once.
    pub fn set_password(
        &self,
        authenticated: &Account,
        password: &Password,
    ) -> Result<(Account, RecoveryCode), AccountError> {
        let (password_hash, recovery_hash, code) = hash_with_new_code(password);
        self.update_file(|file| {
            file.forget_login(authenticated.id);
            let account = file.get_current_account(authenticated)?;
            account.password_hash = password_hash;
            account.recovery_hash = recovery_hash;
            Ok((account.clone(), code))
        })
    }

    /// Replaces the password with an unknown one, which ends every login, and lifts the rate limit.
    /// Returns the recovery code with which the player sets a new password.
    pub fn reset_password(&self, account: &Account) -> Result<RecoveryCode, AccountError> {
        let (_, code) = self.set_password(account, &RecoveryCode::random().to_password())?;
        rate_limit::clear_failures(self.0, &RateLimitKey::from_account(account.id));
        // The password is already changed, so the code must be returned regardless.
        let _ =
            self.0.lock().and_then(|lock| presence::disconnect_account(self.0, &lock, account.id));
        Ok(code)
    }

    pub(super) fn rename_account(
        &self,
        authenticated: &Account,
        name: Name,
    ) -> Result<Account, AccountError> {
        self.update_file(|file| {
            file.require_available_name(self.0, &name.0, Some(authenticated.id))?;
            let account = file.get_current_account(authenticated)?;
            account.name = name.0;
            Ok(account.clone())
        })
    }

    pub fn set_email(
        &self,
        authenticated: &Account,
        email: Option<Email>,
    ) -> Result<Account, AccountError> {
        self.update_file(|file| {
            if let Some(email) = &email {
                file.require_unused_email(&email.0, Some(authenticated.id))?;
            }
            let account = file.get_current_account(authenticated)?;
            account.email = email.map(|email| email.0);
            Ok(account.clone())
        })
    }

    /// Returns the account whose login is remembered. Read errors are deferred until a login.
    pub fn find_remembered_account(&self) -> Option<Account> {
        let file = self.load_accounts().ok()?;
        file.accounts.into_iter().find(|account| Some(account.id) == file.remembered_login)
    }

    pub fn is_remembered(&self, id: Id) -> bool {
        self.find_remembered_account().is_some_and(|remembered| remembered.id == id)
    }

    pub(super) fn set_remembered_login(
        &self,
        lock: &StoreLock,
        id: Option<Id>,
    ) -> Result<(), AccountError> {
        update_file(lock, |file| {
            file.remembered_login = id;
            Ok(())
        })
    }

    pub(super) fn remove_account(
        &self,
        lock: &StoreLock,
        authenticated: &Account,
    ) -> Result<(), AccountError> {
        update_file(lock, |file| {
            file.get_current_account(authenticated)?;
            file.forget_login(authenticated.id);
            file.accounts.retain(|account| account.id != authenticated.id);
            Ok(())
        })
    }

    pub(super) fn reload_account(&self, authenticated: &Account) -> Result<Account, AccountError> {
        self.load_accounts()?.get_current_account(authenticated).cloned()
    }

    /// Returns the size and modification time of the file.
    pub(super) fn get_file_version(&self) -> Option<(u64, SystemTime)> {
        let file = self.0.resolve_path(FILE_NAME).ok()?.metadata().ok()?;
        Some((file.len(), file.modified().ok()?))
    }

    fn load_accounts(&self) -> Result<AccountsFile, StoreError> {
        self.0.read(Path::new(FILE_NAME))
    }

    fn update_file<R>(
        &self,
        change: impl FnOnce(&mut AccountsFile) -> Result<R, AccountError>,
    ) -> Result<R, AccountError> {
        update_file(&self.0.lock()?, change)
    }
}

fn update_file<R>(
    lock: &StoreLock,
    change: impl FnOnce(&mut AccountsFile) -> Result<R, AccountError>,
) -> Result<R, AccountError> {
    Ok(lock.update_file(Path::new(FILE_NAME), change)?.1)
}

fn hash_with_new_code(password: &Password) -> (PasswordHash, PasswordHash, RecoveryCode) {
    let code = RecoveryCode::random();
    let (password_hash, recovery_hash) =
        parallel::join(|| password.compute_hash(), || code.to_password().compute_hash());
    (password_hash, recovery_hash, code)
}

/// The single message for a wrong name and a wrong password, so that it reveals neither.
pub const INVALID_LOGIN_MESSAGE: &str = "the name or the password is wrong";
