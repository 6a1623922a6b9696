//! The results of one kind of puzzle, in total and by week.

use super::schedule::Timestamp;
use crate::collections::SortedMap;
use serde::{Deserialize, Serialize};

const MAX_WEEKS: usize = 52;

/// The results of one kind of puzzle, in total and by week.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleResults {
    #[serde(rename = "all")]
    pub total: PuzzleScore,
    /// Keyed by [`Timestamp::to_week_number`].
    pub weeks: SortedMap<u64, PuzzleScore>,
}

/// The number of puzzles attempted, and the number answered correctly.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleScore {
    #[serde(rename = "tried")]
    pub attempt_count: u32,
    #[serde(rename = "right")]
    pub correct_count: u32,
}

impl PuzzleResults {
    pub(super) fn record_answer(&mut self, is_correct: bool, now: Timestamp) {
        for score in [&mut self.total, self.weeks.get_or_insert_default(now.to_week_number())] {
            score.attempt_count = score.attempt_count.saturating_add(1);
            score.correct_count = score.correct_count.saturating_add(is_correct.into());
        }
        if self.weeks.len() > MAX_WEEKS {
            self.weeks.pop_first();
        }
    }

    /// Returns the score of the latest week that has one.
    pub fn latest_score(&self) -> PuzzleScore {
        self.weeks.values().next_back().copied().unwrap_or_default()
    }
}

impl PuzzleScore {
    /// Returns the percentage of correct answers.
    pub fn percent(self) -> u64 {
        (100 * u64::from(self.correct_count.min(self.attempt_count)))
            .checked_div(self.attempt_count.into())
            .unwrap_or(0)
    }
}
