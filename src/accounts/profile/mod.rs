//! The current player. Data that cannot be stored, such as a guest's, is retained in memory.

mod access;
mod export;
mod journaling;
mod past_games;
mod persistence;
mod practice;
pub mod results;
pub mod saved_games;

use super::backlog::Backlog;
use super::login::Login;
use super::player::{PlayerFile, get_player_directory, get_player_file_path};
use super::practice::PracticeFile;
use super::{
    Account, AccountError, Day, History, Name, OngoingGame, Registry, Settings, leaderboard,
};
use super::{opponents, presence};
use crate::engine::Record;
use crate::store::{Id, LockGuard, Store, StoreError};
use crate::visitor::log::log_event;
use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;

/// The current player, a guest or an account. All access to settings, saves and results goes
/// through it.
pub struct Profile {
    store: Store,
    login: Option<Login>,
    /// Marks the account as connected.
    presence_guard: Option<LockGuard>,
    /// The account whose login another process invalidated.
    ended_login: Option<Id>,
    player: PlayerFile,
    backlog: Backlog,
    /// Records and unfinished games that are not on disk.
    records: HashMap<Id, Record>,
    unsaved_games: Vec<OngoingGame>,
    /// On a server, the id and the size in bytes of each of those records, newest first.
    record_sizes: VecDeque<(Id, u64)>,
    /// The game that was left most recently. File modification times can be too coarse to determine
    /// it.
    last_left_game: Option<Id>,
    practice_file: PracticeFile,
    warnings: Vec<String>,
    warned_topics: HashSet<Option<String>>,
}

impl Profile {
    pub fn new_guest(store: &Store) -> Self {
        Self {
            store: store.clone(),
            login: None,
            presence_guard: None,
            ended_login: None,
            backlog: Backlog::default(),
            player: PlayerFile::default(),
            records: HashMap::new(),
            unsaved_games: Vec::new(),
            record_sizes: VecDeque::new(),
            last_left_game: None,
            practice_file: PracticeFile::default(),
            warnings: Vec::new(),
            warned_topics: HashSet::new(),
        }
    }

    pub fn open(store: &Store, account: Account) -> Result<Self, StoreError> {
        let mut profile = Self::new_guest(store);
        profile.player = store.read(&get_player_file_path(account.id))?;
        profile.set_account(account);
        Ok(profile)
    }

    /// Like [`Self::open`], and records the login. A failure to record it is only logged.
    pub fn log_in(store: &Store, account: Account) -> Result<Self, StoreError> {
        let id = account.id;
        let name = account.name.clone();
        let mut profile = Self::open(store, account)?;
        log_event(format_args!("{name} logged in"));
        profile.presence_guard =
            profile.lock_store().ok().and_then(|lock| presence::record_login(&lock, id).ok());
        Ok(profile)
    }

    /// Discards all account data except the settings.
    fn become_guest(&mut self) {
        self.login = None;
        self.presence_guard = None;
        self.player.games.clear();
        self.backlog = Backlog::default();
        self.records.clear();
        self.unsaved_games.clear();
        self.practice_file = PracticeFile::default();
    }

    pub fn account(&self) -> Option<&Account> {
        self.login.as_ref().map(|login| &login.account)
    }

    pub fn set_account(&mut self, account: Account) {
        self.login = Some(Login::new(account));
    }

    pub fn settings(&self) -> &Settings {
        &self.player.settings
    }

    pub fn update_settings(&mut self, change: impl Fn(&mut Settings)) {
        let (_, is_stored) = self.update_player(|player| change(&mut player.settings));
        self.backlog.has_settings |= !is_stored && self.login.is_some();
    }

    pub fn history(&self, game: &str) -> Option<&History> {
        self.player.games.get(game)
    }

    /// Reloads the player's data from disk.
    pub fn refresh(&mut self) {
        if !self.backlog.is_empty() {
            self.flush_backlog();
        }
        if !self.backlog.has_player_changes()
            && self.check_login().is_ok()
            && let Some(id) = self.id()
        {
            let result = self.store.read(&get_player_file_path(id));
            if let Some(player) = self.warn_on_error(result) {
                self.player = player;
            }
        }
    }

    /// Records that the challenge of `today` has been started. Returns whether it is the first
    /// attempt.
    pub fn start_daily(&mut self, game: &str, today: Day) -> bool {
        let start = |player: &mut PlayerFile| {
            player.games.get_or_insert_default(game.into()).daily.started.replace(today)
                != Some(today)
        };
        self.update_player(start).0
    }

    /// Renames the account, also in its opponents' statistics.
    pub fn rename_account(
        &mut self,
        authenticated: &Account,
        name: Name,
    ) -> Result<Account, AccountError> {
        let account = Registry(&self.store).rename_account(authenticated, name)?;
        log_event(format_args!("{} is now called {}", authenticated.name, account.name));
        for error in opponents::refresh_all_opponent_names(&self.store) {
            self.warn(format!("the old name may be left in an opponent's statistics: {error}"));
        }
        Ok(account)
    }

    /// Deletes the account, its directory and its leaderboard entries. Once the account is removed,
    /// further failures are only warnings.
    pub fn delete_account(&mut self, authenticated: &Account) -> Result<(), AccountError> {
        let lock = self.store.lock()?;
        Registry(&self.store).remove_account(&lock, authenticated)?;
        self.become_guest();
        // The player file is removed first, since removing the directory stops at the first
        // failure.
        let removal_error = lock
            .remove_path(&get_player_file_path(authenticated.id))
            .and(lock.remove_path(&get_player_directory(authenticated.id)))
            .err();
        let mut errors = leaderboard::remove_player(&self.store, &lock, authenticated.id);
        errors.extend(removal_error);
        errors.extend(presence::remove_presence(&lock, authenticated.id).err());
        drop(lock);
        log_event(format_args!("{} deleted their account", authenticated.name));
        for error in errors.into_iter().chain(opponents::refresh_all_opponent_names(&self.store)) {
            self.warn(format!("something of this account may be left: {error}"));
        }
        Ok(())
    }

    /// Returns and clears the queued storage warnings.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn id(&self) -> Option<Id> {
        self.account().map(|account| account.id)
    }

    fn directory(&self) -> Option<PathBuf> {
        self.id().map(get_player_directory)
    }

    /// Applies `change` to the stored player file, or on failure to the one in memory. Also returns
    /// whether it was stored.
    fn update_player<R>(&mut self, change: impl Fn(&mut PlayerFile) -> R) -> (R, bool) {
        match self
            .flush_backlog()
            .and_then(|write_access| self.store_change(&write_access, &change))
        {
            Some(result) => (result, true),
            None => (change(&mut self.player), false),
        }
    }

    /// Converts a storage error to a warning, so that play continues. Only the first failed write
    /// is reported.
    pub fn warn_on_error<T>(&mut self, result: Result<T, StoreError>) -> Option<T> {
        const WRITE_FAILURE_ADVICE: &str =
            "What was stored is safe, and you can play on, but new progress may not be kept";
        let report = |error: StoreError| match error {
            StoreError::Write { .. } if error.is_too_large() => {
                self.warn(format!("{error}, so it is not kept"))
            }
            StoreError::Write { .. } => {
                self.warn_once(None, format!("{error}. {WRITE_FAILURE_ADVICE}"))
            }
            _ => self.warn(error.format_with_advice()),
        };
        result.map_err(report).ok()
    }

    pub fn warn(&mut self, warning: String) {
        self.warn_once(Some(warning.clone()), warning);
    }

    fn warn_once(&mut self, topic: Option<String>, warning: String) {
        if self.warned_topics.insert(topic) {
            self.warnings.push(warning);
        }
    }
}
