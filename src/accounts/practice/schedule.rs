//! Spaced repetition: a mistake is due later after each correct answer, and soon after an incorrect
//! one.

use crate::engine::Record;
use crate::store::Id;
use serde::{Deserialize, Serialize};
use std::time::{SystemTime, UNIX_EPOCH};

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;
const RETRY_DELAY_SECONDS: u64 = 10 * 60;
/// The interval after each consecutive correct answer. After one more, the mistake is retired.
const REVIEW_INTERVAL_DAYS: [u64; 5] = [1, 3, 7, 21, 60];

/// A Unix timestamp in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub u64);

impl Timestamp {
    pub fn now() -> Self {
        Self(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs()))
    }

    /// Returns the week number. Weeks start on Monday, and the epoch is a Thursday.
    pub const fn to_week_number(self) -> u64 {
        (self.0 / SECONDS_PER_DAY + 3) / 7
    }
}

/// A mistake from a player's own game, saved as a puzzle.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub id: Id,
    /// The game, up to the mistaken move.
    pub record: Record,
    pub cost: f64,
    pub due: Timestamp,
    /// The number of consecutive correct answers.
    pub streak: usize,
}

impl Mistake {
    pub fn new(record: Record, cost: f64, now: Timestamp) -> Self {
        Self { id: Id::random(), record, cost, due: now, streak: 0 }
    }

    /// Sets the next due time. Returns `false` if the mistake is retired.
    pub(super) fn reschedule(&mut self, is_correct: bool, now: Timestamp) -> bool {
        let delay_seconds = match REVIEW_INTERVAL_DAYS.get(self.streak) {
            _ if !is_correct => RETRY_DELAY_SECONDS,
            Some(days) => days * SECONDS_PER_DAY,
            None => return false,
        };
        self.streak = if is_correct { self.streak + 1 } else { 0 };
        self.due = Timestamp(now.0 + delay_seconds);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accounts::practice::{MAX_MISTAKES, SubjectPractice};

    fn create_mistake(cost: f64) -> Mistake {
        let record = include_str!("../../../tests/fixtures/format-1/records/mines-easy.json");
        Mistake::new(serde_json::from_str(record).unwrap(), cost, Timestamp(0))
    }

    #[test]
    fn interval_grows_with_correct_answers_and_resets_after_miss() {
        let mut practice = SubjectPractice::default();
        practice.add_mistakes(&[create_mistake(1.0)]);
        let mut now = Timestamp(0);
        let mut delays = Vec::new();
        for is_correct in [true, true, false, true, true, true, true, true, true] {
            let id = practice.list_due_mistakes(now)[0].id;
            practice.reschedule_mistake(id, is_correct, now);
            let Some(due) = practice.mistakes.first().map(|mistake| mistake.due) else { break };
            assert!(practice.list_due_mistakes(Timestamp(due.0 - 1)).is_empty());
            delays.push(due.0 - now.0);
            now = due;
        }
        assert_eq!(
            delays,
            [
                SECONDS_PER_DAY,
                3 * SECONDS_PER_DAY,
                600,
                SECONDS_PER_DAY,
                3 * SECONDS_PER_DAY,
                7 * SECONDS_PER_DAY,
                21 * SECONDS_PER_DAY,
                60 * SECONDS_PER_DAY
            ]
        );
        assert!(practice.mistakes.is_empty());
    }

    #[test]
    fn eviction_removes_highest_streak_then_lowest_cost() {
        let mut practice = SubjectPractice::default();
        practice.add_mistakes(&[Mistake { streak: 3, ..create_mistake(999.0) }]);
        practice.add_mistakes(
            &(0..=MAX_MISTAKES).map(|cost| create_mistake(cost as f64)).collect::<Vec<_>>(),
        );
        let costs: Vec<usize> = practice
            .list_due_mistakes(Timestamp(0))
            .iter()
            .map(|mistake| mistake.cost as usize)
            .collect();
        assert_eq!(costs, (1..=MAX_MISTAKES).rev().collect::<Vec<_>>());
    }

    #[test]
    fn week_starts_on_monday() {
        let monday = 20_815 * SECONDS_PER_DAY; // 2026-12-28
        assert_eq!(Timestamp(monday).to_week_number(), Timestamp(monday - 1).to_week_number() + 1);
    }
}
