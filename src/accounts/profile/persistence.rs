//! Stores results and settings exactly once, and flushes the backlog after failed writes.

use super::access::WriteAccess;
use crate::accounts::backlog::PendingResult;
use crate::accounts::finished_game::FinishedGame;
use crate::accounts::opponents::refresh_opponent_names;
use crate::accounts::player::{PLAYER_FILE_NAME, PlayerFile};
use crate::accounts::saves::get_journal_path;
use crate::accounts::{GameOutcome, Profile, leaderboard};
use crate::store::Id;

impl Profile {
    /// Stores the backlog. Returns write access only if that succeeds, which preserves write order.
    pub(super) fn flush_backlog(&mut self) -> Option<WriteAccess> {
        let write_access = self.acquire_write_access()?;
        // An error in the practice file must not block game results.
        self.store_practice(&write_access);
        if !self.backlog.has_player_changes() {
            return Some(write_access);
        }
        // The copy in memory includes the backlog, so it stays in use until the backlog is stored.
        let in_memory = self.player.clone();
        if self.store_backlog(&write_access, &in_memory).is_none() {
            self.player = in_memory;
            return None;
        }
        self.backlog.clear_player_changes();
        Some(write_access)
    }

    fn store_backlog(&mut self, write_access: &WriteAccess, in_memory: &PlayerFile) -> Option<()> {
        while let Some(result) = self.backlog.results.pop_front() {
            let journal =
                write_access.directory.join(get_journal_path(result.game, result.finished.past.id));
            let is_counted_elsewhere = result.has_journal
                && self.store.resolve_path(journal).is_ok_and(|path| !path.exists());
            if !is_counted_elsewhere && self.store_result(write_access, &result).is_none() {
                self.backlog.results.push_front(result);
                return None;
            }
        }
        let has_settings = self.backlog.has_settings;
        self.store_change(write_access, |player| {
            if has_settings {
                player.settings = in_memory.settings.clone();
            }
        })
    }

    pub(super) fn store_change<R>(
        &mut self,
        write_access: &WriteAccess,
        change: impl Fn(&mut PlayerFile) -> R,
    ) -> Option<R> {
        let updated = write_access.lock.update_file(
            &write_access.directory.join(PLAYER_FILE_NAME),
            |player| {
                let result = change(player);
                refresh_opponent_names(&self.store, player);
                Ok(result)
            },
        );
        let (player, result) = self.warn_on_error(updated)?;
        self.player = player;
        Some(result)
    }

    /// Stores `result`. The journal is removed last, so that a kill at any point causes a retry.
    pub(super) fn store_result(
        &mut self,
        write_access: &WriteAccess,
        result: &PendingResult,
    ) -> Option<GameOutcome> {
        let PendingResult { game, finished, .. } = result;
        let id = finished.past.id;
        self.store_record(write_access, id);
        let outcome = self.store_change(write_access, |player| {
            finished.add_to_history(player.games.get_or_insert_default((*game).into()))
        })?;
        self.publish_scores(write_access, game, finished);
        let removed =
            write_access.lock.remove_path(&write_access.directory.join(get_journal_path(game, id)));
        let cleanup_result = removed
            .and_then(|()| self.archive_old_games(write_access, game))
            .and_then(|()| self.enforce_record_quota(write_access));
        self.warn_on_error(cleanup_result);
        Some(outcome)
    }

    fn store_record(&mut self, write_access: &WriteAccess, id: Id) {
        let (Some(record), Some(name)) = (self.records.get(&id), self.get_record_path(id)) else {
            return;
        };
        let written = write_access.lock.write_file(&name, record);
        if self.warn_on_error(written).is_some() {
            self.records.remove(&id);
        }
    }

    fn publish_scores(&mut self, write_access: &WriteAccess, game: &str, finished: &FinishedGame) {
        let (Some(player), Some(history)) = (self.id(), self.history(game)) else { return };
        let mut scores = leaderboard::collect_best_scores(history);
        if let Some((day, score)) = finished.daily.zip(finished.compute_daily_score()) {
            scores.push((
                leaderboard::LeaderboardKey {
                    category: finished.past.category.clone(),
                    daily: Some(day),
                },
                score,
            ));
        }
        let published =
            leaderboard::publish_scores(&self.store, &write_access.lock, game, player, &scores);
        self.warn_on_error(published);
    }
}

/// Retries the backlog, since the disk may have recovered.
impl Drop for Profile {
    fn drop(&mut self) {
        if let Some(id) = self.ended_login {
            self.remove_if_deleted(id);
        }
        if !self.backlog.is_empty() {
            self.flush_backlog();
        }
    }
}
