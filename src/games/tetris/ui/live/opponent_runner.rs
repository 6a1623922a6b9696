//! Runs the opponent's search on a background thread, so that it never blocks a frame.

use super::background_task::BackgroundTask;
use crate::engine::SharedPlayer;
use crate::games::tetris::coach::players::compute_opponent_delay_ms;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::notation::TetrisMove;

/// The opponent's search starts this long before its move is due.
const SEARCH_LEAD_MS: u64 = 150;

/// Requests each move of a real-time opponent shortly before it is due.
pub struct OpponentRunner {
    opponent: SharedPlayer<Tetris>,
    search: BackgroundTask<Option<TetrisMove>>,
}

impl OpponentRunner {
    pub const fn new(opponent: SharedPlayer<Tetris>) -> Self {
        Self { opponent, search: BackgroundTask::NONE }
    }

    /// Returns the opponent's move if it is due and ready, without blocking. The player's
    /// concurrent moves cannot make it illegal, since garbage rises only after a lock.
    pub fn poll_move(&mut self, game: &Tetris) -> Option<TetrisMove> {
        let delay_ms = compute_opponent_delay_ms(game)?;
        if delay_ms <= SEARCH_LEAD_MS && !self.search.is_pending() {
            let opponent = self.opponent.clone();
            let game = game.clone();
            self.search = BackgroundTask::spawn(move || opponent.compute_next_move(&game));
        }
        if delay_ms == 0 { self.search.try_take_result()? } else { None }
    }

    /// Returns the milliseconds until the next poll is required.
    pub fn next_poll_ms(&self, game: &Tetris) -> Option<u64> {
        Some(match compute_opponent_delay_ms(game)? {
            delay_ms if !self.search.is_pending() => delay_ms.saturating_sub(SEARCH_LEAD_MS),
            0 => BackgroundTask::<TetrisMove>::POLL_INTERVAL_MS,
            delay_ms => delay_ms,
        })
    }
}
