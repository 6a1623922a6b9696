//! Per-round counters for statistics and bot metrics.

use crate::engine::GameTotals;
use serde_json::Value;
use std::cmp::Ordering;

pub const OUTCOME_COUNTERS: [&str; 4] = ["won with 21", "won otherwise", "lost", "drawn"];
const ROUNDS_COUNTER: &str = "rounds";
/// A round's return is an integer number of tenths of a bet, so sums are exact.
const RETURN_TENTHS_COUNTER: &str = "tenths";
const SQUARED_RETURN_COUNTER: &str = "tenths squared";

/// Accumulates the outcomes and returns of a game's rounds.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// In the order of [`OUTCOME_COUNTERS`].
    counters: [u32; 4],
    return_tenths: i64,
    squared_return_sum: i64,
}

impl Ledger {
    /// Records one round by `gain`, the net result of its hands and insurance.
    pub fn record_round(&mut self, gain: i64, bet: u32, won_with_21: bool) {
        let counter_index = match gain.cmp(&0) {
            Ordering::Greater => usize::from(!won_with_21),
            Ordering::Less => 2,
            Ordering::Equal => 3,
        };
        let tenths = 10 * gain / i64::from(bet);
        self.counters[counter_index] += 1;
        self.return_tenths += tenths;
        self.squared_return_sum += tenths * tenths;
    }

    pub fn round_count(&self) -> u32 {
        self.counters.iter().sum()
    }

    /// Returns the sign of the net return, measured in bets.
    pub fn net_return_sign(&self) -> Ordering {
        self.return_tenths.cmp(&0)
    }

    pub fn list_counters(&self) -> Vec<(&'static str, i64)> {
        let sums = [
            (ROUNDS_COUNTER, self.round_count().into()),
            (RETURN_TENTHS_COUNTER, self.return_tenths),
            (SQUARED_RETURN_COUNTER, self.squared_return_sum),
        ];
        OUTCOME_COUNTERS.into_iter().zip(self.counters.map(i64::from)).chain(sums).collect()
    }
}

pub fn compute_bot_metrics(totals: &GameTotals) -> Vec<(&'static str, Value)> {
    let round_count = totals.get_count(ROUNDS_COUNTER) as f64;
    let mean = totals.get_count(RETURN_TENTHS_COUNTER) as f64 / 10.0 / round_count;
    let variance =
        totals.get_count(SQUARED_RETURN_COUNTER) as f64 / 100.0 / round_count - mean * mean;
    vec![
        (ROUNDS_COUNTER, totals.get_count(ROUNDS_COUNTER).into()),
        ("mean_return", mean.into()),
        ("standard_error", (variance.max(0.0) / round_count).sqrt().into()),
    ]
}
