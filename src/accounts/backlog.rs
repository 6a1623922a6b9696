//! Writes that are queued in memory while the disk is not writable.

use std::collections::{HashSet, VecDeque};

use super::finished_game::FinishedGame;
use super::practice::PracticeFile;
use crate::store::Id;

/// The results, settings and practice changes that are not yet stored.
#[derive(Default)]
pub(super) struct Backlog {
    /// Oldest first.
    pub results: VecDeque<PendingResult>,
    ids: HashSet<Id>,
    pub has_settings: bool,
    /// Oldest first.
    pub practice: Vec<PracticeChange>,
}

/// A queued change to the practice file, such as counting an answer.
pub(super) type PracticeChange = Box<dyn Fn(&mut PracticeFile)>;

/// A finished game that is counted in memory but not yet stored.
pub(super) struct PendingResult {
    pub game: &'static str,
    pub finished: FinishedGame,
    /// Whether it has a journal, from which another process could count it.
    pub has_journal: bool,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        !self.has_player_changes() && self.practice.is_empty()
    }

    /// Returns whether a change to the player file is queued.
    pub fn has_player_changes(&self) -> bool {
        !self.results.is_empty() || self.has_settings
    }

    /// Clears the queued changes to the player file, once they are stored.
    pub fn clear_player_changes(&mut self) {
        *self = Self { practice: std::mem::take(&mut self.practice), ..Self::default() };
    }

    pub fn contains_game(&self, game: Id) -> bool {
        self.ids.contains(&game)
    }

    pub fn push_result(&mut self, result: PendingResult) {
        self.ids.insert(result.finished.past.id);
        self.results.push_back(result);
    }
}
