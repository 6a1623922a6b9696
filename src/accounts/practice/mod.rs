//! A player's practice data: `practice.json`. It is separate from the games' statistics.

mod results;
mod schedule;

pub use results::{PuzzleResults, PuzzleScore};
pub use schedule::{Mistake, Timestamp};

use serde::{Deserialize, Serialize};

use crate::collections::{SortedMap, sort_by};
use crate::store::{FormatVersion, Id, Versioned};

pub(super) const FILE_NAME: &str = "practice.json";
/// The maximum number of saved mistakes per subject.
pub const MAX_MISTAKES: usize = 50;

/// The contents of `practice.json`: saved mistakes and puzzle results.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PracticeFile {
    format: FormatVersion<Self>,
    pub subjects: SortedMap<String, SubjectPractice>,
}

impl Versioned for PracticeFile {}

/// The practice data of one game, or of determinants.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SubjectPractice {
    /// The past games that have been scanned for mistakes.
    #[serde(rename = "searched")]
    pub scanned_games: Vec<Id>,
    pub mistakes: Vec<Mistake>,
    pub kinds: SortedMap<String, PuzzleResults>,
    /// For each topic, the number of misses not yet offset by correct answers.
    #[serde(rename = "missed")]
    pub miss_counts: SortedMap<String, u32>,
}

impl SubjectPractice {
    /// Returns the mistakes that are due at `now`: longest overdue first, then highest `cost` first.
    pub fn list_due_mistakes(&self, now: Timestamp) -> Vec<&Mistake> {
        let mut due: Vec<_> = self.mistakes.iter().filter(|mistake| mistake.due <= now).collect();
        sort_by(&mut due, |left, right| {
            left.due.cmp(&right.due).then(right.cost.total_cmp(&left.cost))
        });
        due
    }

    /// Adds `new_mistakes`. Above [`MAX_MISTAKES`], evicts by highest `streak`, then by lowest
    /// `cost`.
    pub fn add_mistakes(&mut self, new_mistakes: &[Mistake]) {
        self.mistakes.extend_from_slice(new_mistakes);
        sort_by(&mut self.mistakes, |left, right| {
            left.streak.cmp(&right.streak).then(right.cost.total_cmp(&left.cost))
        });
        self.mistakes.truncate(MAX_MISTAKES);
    }

    pub fn reschedule_mistake(&mut self, id: Id, is_correct: bool, now: Timestamp) {
        self.mistakes.retain_mut(|mistake| mistake.id != id || mistake.reschedule(is_correct, now));
    }

    pub fn record_answer(
        &mut self,
        kind: &str,
        topic: Option<&str>,
        is_correct: bool,
        now: Timestamp,
    ) {
        self.kinds.get_or_insert_default(kind.into()).record_answer(is_correct, now);
        if let Some(topic) = topic {
            let miss_count = self.miss_counts.get_or_insert_default(topic.into());
            *miss_count = if is_correct {
                miss_count.saturating_sub(1)
            } else {
                miss_count.saturating_add(1)
            };
        }
        self.miss_counts.retain(|_, miss_count| *miss_count > 0);
    }
}
