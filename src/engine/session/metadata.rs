//! The parts of a record that do not depend on the game's type.

use super::record::UnrankedReasons;
use super::timing::Timing;

/// The seed, the unranked reasons and the clock of a game in progress.
pub struct RecordMetadata {
    /// The rules version, which is constant for a game.
    pub rules_version: u32,
    pub seed: u64,
    pub unranked_reasons: UnrankedReasons,
    /// The elapsed milliseconds at each move, if the game is timed.
    pub move_times_ms: Option<Vec<u64>>,
    pub wasted_click_count: usize,
}

impl RecordMetadata {
    pub fn new(rules_version: u32, seed: u64) -> Self {
        Self {
            rules_version,
            seed,
            unranked_reasons: UnrankedReasons::default(),
            move_times_ms: None,
            wasted_click_count: 0,
        }
    }

    /// Assigns `elapsed_ms` to those of the first `move_count` moves that have no time. A game is
    /// timed only if its clock ran from 0 without interruption.
    pub fn set_clock(&mut self, elapsed_ms: Option<u64>, move_count: usize) {
        let Some(elapsed_ms) = elapsed_ms else {
            self.move_times_ms = None;
            return;
        };
        if elapsed_ms == 0 {
            self.move_times_ms.get_or_insert_default();
        }
        if let Some(move_times_ms) = &mut self.move_times_ms {
            move_times_ms.resize(move_count, elapsed_ms);
        }
    }

    /// Returns the timing from the move at `start_index`, if all `move_count` moves have a time.
    pub fn collect_timing(&self, start_index: usize, move_count: usize) -> Option<Timing> {
        let move_times_ms =
            self.move_times_ms.as_ref().filter(|times| times.len() == move_count)?;
        Some(Timing {
            elapsed_ms: move_times_ms[start_index..].to_vec(),
            wasted_click_count: self.wasted_click_count,
        })
    }
}
