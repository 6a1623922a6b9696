//! The result of a finished game, for statistics, leaderboards and a bot's totals.

use crate::collections::SortedMap;
/// How a finished game is ranked within its category.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RankedBy {
    /// The game has no rankable result, like a sprint that topped out.
    Unranked,
    /// By the elapsed time of a win, or by the win count if it is untimed. Speed is reported as
    /// `work` `unit`s per second.
    Time { work: usize, unit: &'static str },
    /// By the longest winning streak.
    Streak,
    /// By descending `key`. `is_timed` marks a key that depends on a clock, which a script cannot
    /// set.
    Score { key: [i64; 2], label: String, is_timed: bool },
}

/// One game's contribution to statistics, leaderboards and a bot's totals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSummary {
    pub ranked_by: RankedBy,
    /// Why the game's category or result has no leaderboard: `custom sizes have no leaderboard`.
    pub unranked_reason: Option<&'static str>,
    /// The result in a few words, for the list of past games: `score 7 in 16 turns`.
    pub headline: String,
    /// The value that the chart of recent results plots. If `None`, it plots wins and losses.
    pub chart_value: Option<i64>,
    pub counters: Vec<(&'static str, i64)>,
    /// Whether nothing was achieved, so that even a personal best is not announced.
    pub is_trivial: bool,
}

/// The part of a game's work that is done, such as a Minesweeper board's solved 3BV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolvedWork {
    pub solved: usize,
    pub total: usize,
    pub unit: &'static str,
}

impl SolvedWork {
    /// Returns the time that all the work would take at the pace of `elapsed_ms`, if there is a pace.
    pub fn estimate_total_ms(self, elapsed_ms: u64) -> Option<u64> {
        elapsed_ms
            .saturating_mul(self.total as u64)
            .checked_div(self.solved as u64)
            .filter(|&total_ms| total_ms > 0)
    }
}

/// Returns `count` per second of `elapsed_ms`, or `None` if no time has passed.
pub fn compute_rate(count: usize, elapsed_ms: u64) -> Option<f64> {
    (elapsed_ms > 0).then(|| count as f64 * 1000.0 / elapsed_ms as f64)
}

/// The sums of the counters of many games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameTotals {
    pub game_count: u64,
    pub win_count: u64,
    counters: SortedMap<&'static str, i64>,
}

impl GameTotals {
    pub fn from_summary(is_won: bool, summary: &GameSummary) -> Self {
        Self {
            game_count: 1,
            win_count: is_won.into(),
            counters: summary.counters.iter().copied().collect(),
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.game_count += other.game_count;
        self.win_count += other.win_count;
        for (&name, count) in other.counters.iter() {
            *self.counters.get_or_insert_default(name) += count;
        }
        self
    }

    pub fn get_count(&self, name: &str) -> i64 {
        self.counters.get(name).copied().unwrap_or(0)
    }

    /// Returns the mean of counter `name` per game.
    pub fn compute_mean(&self, name: &str) -> f64 {
        self.get_count(name) as f64 / self.game_count as f64
    }
}
