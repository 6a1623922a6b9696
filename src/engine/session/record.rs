//! The record of a game, which serves as its save, its replay and its bug report.

use super::error::RecordError;
use super::timing::Timing;
use crate::engine::game::rules::Seat;
use crate::text::UserError;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// The largest setup, a Minesweeper layout of 100 × 100 cells, takes about a hundredth of this.
const MAX_SETUP_BYTES: usize = 1 << 20;

/// Everything needed to replay a game: its setup, seed and moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub game: String,
    #[serde(rename = "rules")]
    pub rules_version: u32,
    #[serde(deserialize_with = "deserialize_small_value")]
    pub setup: Value,
    /// Serialised as a string, since many JSON parsers round large integers.
    #[serde(serialize_with = "serialize_seed", deserialize_with = "deserialize_seed")]
    pub seed: u64,
    pub moves: Vec<String>,
    #[serde(rename = "help", default)]
    pub unranked_reasons: UnrankedReasons,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// The viewer of a two-player game. It is not serialised.
    #[serde(skip)]
    pub seat: Seat,
}

impl Record {
    /// The format of a new record.
    pub const FORMAT: u32 = 3;

    /// Returns a copy with only the first `move_count` moves, and no timing.
    pub fn to_prefix(&self, move_count: usize) -> Self {
        let moves = self.moves.iter().take(move_count).cloned().collect();
        Self { format: Self::FORMAT, moves, timing: None, ..self.clone() }
    }

    /// Returns an error if the rules version exceeds `max_version`.
    pub fn validate_rules_version(&self, max_version: u32) -> Result<(), UserError> {
        if self.rules_version <= max_version {
            return Ok(());
        }
        Err(RecordError::UnsupportedRulesVersion { version: self.rules_version, max_version }
            .into())
    }

    pub fn apply_change(&mut self, change: RecordChange) {
        self.moves.truncate(change.retained_move_count);
        self.moves.extend(change.moves);
        self.unranked_reasons.extend(change.unranked_reasons.iter());
        self.timing = self.timing.take().zip(change.timing).map(|(mut timing, new_timing)| {
            timing.elapsed_ms.truncate(change.retained_move_count);
            timing.elapsed_ms.extend(new_timing.elapsed_ms);
            Timing { wasted_click_count: new_timing.wasted_click_count, ..timing }
        });
        if let Some(setup) = change.setup {
            self.setup = setup;
        }
    }
}

/// The changes to a record since it was last saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordChange {
    /// The number of earlier moves that are retained.
    #[serde(rename = "keep")]
    pub retained_move_count: usize,
    pub moves: Vec<String>,
    #[serde(rename = "help", default, skip_serializing_if = "UnrankedReasons::is_empty")]
    pub unranked_reasons: UnrankedReasons,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "deserialize_changed_setup")]
    pub setup: Option<Value>,
    /// The times of the new moves. `None` removes the record's timing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
}

/// A reason that excludes a game from the leaderboards. Records store these under `help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnrankedReason {
    Hint,
    Odds,
    Trainer,
    Undo,
    Record,
    Review,
    Seed,
    /// A real-time game was continued with typed lines.
    Typed,
    /// A hand was dealt while another was open.
    #[serde(rename = "alongside")]
    ConcurrentHand,
    /// Play continued while saving failed.
    Unsaved,
}

impl UnrankedReason {
    /// In the order in which records store them.
    const ALL: [Self; 10] = [
        Self::Hint,
        Self::Odds,
        Self::Trainer,
        Self::Undo,
        Self::Record,
        Self::Review,
        Self::Seed,
        Self::Typed,
        Self::ConcurrentHand,
        Self::Unsaved,
    ];

    /// Returns whether this reason made the game easier.
    pub const fn is_assistance(self) -> bool {
        matches!(self, Self::Hint | Self::Odds | Self::Trainer | Self::Undo | Self::Review)
    }

    /// Returns a noun phrase that completes "this game had ...".
    pub const fn description(self) -> &'static str {
        match self {
            Self::Hint => "a hint",
            Self::Odds => "the odds",
            Self::Trainer => "the trainer",
            Self::Undo => "an undo",
            Self::Record => "an early look at the record or the seed",
            Self::Review => "an early review",
            Self::Seed => "a chosen seed",
            Self::Typed => "a part that was not played live",
            Self::ConcurrentHand => "another hand open as it was dealt",
            Self::Unsaved => "a part that could not be saved",
        }
    }
}

/// A bit set of [`UnrankedReason`]s. It is stored as an array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<UnrankedReason>", into = "Vec<UnrankedReason>")]
pub struct UnrankedReasons(u16);

impl UnrankedReasons {
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, reason: UnrankedReason) -> bool {
        self.0 & (1 << reason as u16) != 0
    }

    pub const fn insert(&mut self, reason: UnrankedReason) {
        self.0 |= 1 << reason as u16;
    }

    pub fn iter(self) -> impl Iterator<Item = UnrankedReason> {
        UnrankedReason::ALL.into_iter().filter(move |&reason| self.contains(reason))
    }
}

impl Extend<UnrankedReason> for UnrankedReasons {
    fn extend<I: IntoIterator<Item = UnrankedReason>>(&mut self, reasons: I) {
        for reason in reasons {
            self.insert(reason);
        }
    }
}

impl FromIterator<UnrankedReason> for UnrankedReasons {
    fn from_iter<I: IntoIterator<Item = UnrankedReason>>(reasons: I) -> Self {
        let mut set = Self::default();
        set.extend(reasons);
        set
    }
}

impl From<Vec<UnrankedReason>> for UnrankedReasons {
    fn from(reasons: Vec<UnrankedReason>) -> Self {
        Self::from_iter(reasons)
    }
}

impl From<UnrankedReasons> for Vec<UnrankedReason> {
    fn from(reasons: UnrankedReasons) -> Self {
        reasons.iter().collect()
    }
}

/// Checks the length of a field's text before parsing it, since a `Value` can take 36 times as much
/// memory.
fn deserialize_small_value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    let text = Box::<RawValue>::deserialize(deserializer)?;
    if text.get().len() > MAX_SETUP_BYTES {
        return Err(serde::de::Error::custom(
            "the setup or seed is larger than the limit of 1 MiB",
        ));
    }
    serde_json::from_str(text.get()).map_err(serde::de::Error::custom)
}

fn deserialize_changed_setup<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Value>, D::Error> {
    Ok(Some(deserialize_small_value(deserializer)?).filter(|setup| !setup.is_null()))
}

fn serialize_seed<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

fn deserialize_seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let seed = match deserialize_small_value(deserializer)? {
        Value::String(digits) => digits.parse().ok(),
        other => other.as_u64(),
    };
    seed.ok_or_else(|| serde::de::Error::custom("the seed is not an unsigned 64-bit number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// serde's error for an unknown variant lists every variant, independently of `ALL`.
    #[test]
    fn all_lists_every_reason_in_declaration_order() {
        let error = serde_json::from_str::<UnrankedReason>(r#""?""#).unwrap_err().to_string();
        let names = Vec::from_iter(error.split('`').skip(3).step_by(2));
        let reasons = UnrankedReasons::from_iter(UnrankedReason::ALL);
        assert_eq!(serde_json::json!(reasons), serde_json::json!(names));
    }
}
