//! Records a finished or abandoned game in statistics, past games and leaderboards.

use crate::accounts::backlog::PendingResult;
use crate::accounts::finished_game::{FinishedGame, add_counters, filter_stored_counters};
use crate::accounts::leaderboard::{self, LeaderboardKey, LeaderboardRow};
use crate::accounts::{GameOutcome, History, OngoingGame, Profile};
use crate::engine::RankedBy;
use crate::store::{Id, StoreError};
use crate::text::format::join_list;

impl Profile {
    /// Counts `ongoing` once, however often it is called. A game in progress counts as abandoned,
    /// or is discarded if its deal is still hidden.
    pub fn finish_game(&mut self, ongoing: &mut OngoingGame) -> GameOutcome {
        if ongoing.session.is_deal_hidden() {
            self.discard_game(ongoing);
            return GameOutcome::default();
        }
        self.save_game(ongoing);
        let unranked_reason = describe_unranked_reason(ongoing);
        let finished = FinishedGame::from_ongoing(ongoing, unranked_reason.is_none());
        let write_access = self.flush_backlog();
        self.records.insert(ongoing.meta.id, ongoing.session.history().to_record());
        let has_journal = ongoing.take_journal().is_some();
        let result = PendingResult { game: ongoing.session.info().name, finished, has_journal };
        let stored =
            write_access.and_then(|write_access| self.store_result(&write_access, &result));
        let outcome = stored.unwrap_or_else(|| self.count_in_memory(result));
        // After an undo it continues as a separate game, which is not counted.
        ongoing.meta.id = Id::random();
        ongoing.meta.is_counted = true;
        GameOutcome { unranked_reason, ..outcome }
    }

    /// Returns the leaderboards of `game`, including this player's own bests.
    pub fn read_leaderboards(
        &self,
        game: &str,
    ) -> Result<Vec<(LeaderboardKey, Vec<LeaderboardRow>)>, StoreError> {
        leaderboard::read_standings(&self.store, game, self.id(), self.history(game))
    }

    fn count_in_memory(&mut self, result: PendingResult) -> GameOutcome {
        let outcome = result
            .finished
            .add_to_history(self.player.games.get_or_insert_default(result.game.into()));
        self.enforce_memory_quota(result.finished.past.id);
        if self.login.is_some() {
            self.backlog.push_result(result);
        }
        outcome
    }

    /// Deletes `ongoing` without counting it.
    pub fn discard_game(&mut self, ongoing: &mut OngoingGame) {
        if let Some(write_access) = self.acquire_write_access()
            && let Some(journal) = ongoing.take_journal()
        {
            let deleted = journal.delete(&write_access.lock);
            self.warn_on_error(deleted);
        }
    }

    /// Returns the history plus the completed rounds of an unfinished game that tracks accuracy, if
    /// it has any.
    pub fn build_provisional_history(
        &self,
        OngoingGame { session, meta, .. }: &OngoingGame,
    ) -> Option<History> {
        let info = session.info();
        let summary = session.position().summarize_result();
        let has_counters =
            filter_stored_counters(&summary, info.counters).any(|(_, count)| *count != 0);
        (info.tracks_accuracy && has_counters && !meta.is_counted).then(|| {
            let mut history = self.history(info.name).cloned().unwrap_or_default();
            let totals =
                history.categories.get_or_insert_default(session.position().leaderboard_category());
            add_counters(totals, &summary, info.counters);
            history
        })
    }
}

fn describe_unranked_reason(
    ongoing @ OngoingGame { session, meta, .. }: &OngoingGame,
) -> Option<String> {
    if ongoing.is_taken_over() {
        Some("this game was continued from a past one".into())
    } else if meta.is_counted {
        Some("this game was counted when it first ended".into())
    } else if let Some(reason) = session.position().summarize_result().unranked_reason {
        Some(reason.into())
    } else if !session.unranked_reasons().is_empty() {
        Some(format!(
            "this game had {}",
            join_list(session.unranked_reasons().iter().map(|reason| reason.description()), "and")
        ))
    } else if meta.daily.is_some_and(|daily| !daily.is_first_attempt) {
        Some("only the first attempt at a daily challenge ranks".into())
    } else if meta.elapsed_ms.is_none()
        && matches!(
            session.position().summarize_result().ranked_by,
            RankedBy::Score { is_timed: true, .. }
        )
    {
        Some("a game that is played from a script sets no time".into())
    } else {
        None
    }
}
