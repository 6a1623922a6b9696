//! The move times of a game.

use serde::{Deserialize, Serialize};

/// The timing data in the record of a timed game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// The elapsed milliseconds at each move.
    #[serde(rename = "ms")]
    pub elapsed_ms: Vec<u64>,
    /// The number of clicks without effect, plus rejected moves.
    #[serde(rename = "wasted")]
    pub wasted_click_count: usize,
}

impl Timing {
    /// Returns the elapsed milliseconds after `move_count` moves.
    pub fn get_elapsed_ms(&self, move_count: usize) -> u64 {
        move_count.checked_sub(1).map_or(0, |last| self.elapsed_ms[last])
    }

    /// Returns the milliseconds that the move at `index` took.
    pub fn get_move_duration_ms(&self, index: usize) -> u64 {
        self.elapsed_ms[index] - self.get_elapsed_ms(index)
    }

    /// Returns whether there are exactly `move_count` times, in non-decreasing order.
    pub fn is_valid_for(&self, move_count: usize) -> bool {
        self.elapsed_ms.len() == move_count && self.elapsed_ms.is_sorted()
    }
}
