//! The level, size and opponent of a game.

use crate::engine::{
    Difficulty, LevelInfo, MissingOption, OptionKey, Options, SetupError, choice_key,
};
use crate::text::{ErrorKind, UserError};
use serde::{Deserialize, Serialize};

pub const LEVEL_OPTION: OptionKey<MemoryLevel> = choice_key!(Options::LEVEL, MemoryLevel::ALL);
pub const PAIRS_OPTION: OptionKey<u64> =
    OptionKey::integer("pairs", MIN_PAIRS as u64..=MAX_PAIRS as u64);
pub const OPPONENT_OPTION: OptionKey<Opponent> = choice_key!("opponent", Opponent::ALL);

pub const MIN_PAIRS: usize = 2;
pub const MAX_PAIRS: usize = 26;
const DEFAULT_PAIRS: usize = 10;

const OPPONENT_NAMES: [&str; 6] = ["forgetful", "sharp", "perfect", "friend", "novice", "master"];
const OPPONENT_MENU: &[LevelInfo] = &[
    LevelInfo::new(OPPONENT_NAMES[0], "The computer remembers the last 4 cards")
        .with_difficulty(Difficulty::Easy),
    LevelInfo::new(OPPONENT_NAMES[1], "It remembers the last 10 cards")
        .with_difficulty(Difficulty::Medium),
    LevelInfo::new(OPPONENT_NAMES[2], "It remembers every card").with_difficulty(Difficulty::Hard),
    LevelInfo::new(OPPONENT_NAMES[3], "A second player at this keyboard"),
    LevelInfo::new(OPPONENT_NAMES[4], "The computer remembers only the last card")
        .with_difficulty(Difficulty::Easiest),
    LevelInfo::new(OPPONENT_NAMES[5], "It remembers every card, and plays the best strategy")
        .with_difficulty(Difficulty::Hardest),
];

/// An invalid combination of level, size and opponent.
#[derive(Debug, thiserror::Error)]
pub enum MemorySetupError {
    #[error("only versus has an opponent, and it requires one")]
    OpponentLevelMismatch,
    #[error("a game has {MIN_PAIRS} to {MAX_PAIRS} pairs, not {pair_count}")]
    PairCountOutOfRange { pair_count: usize },
    #[error("rules version {version} has no opponent {}", .opponent.name())]
    UnsupportedOpponent { version: u32, opponent: Opponent },
    #[error("a room supports only versus with a human opponent: omit --level and --opponent")]
    InvalidRoomOptions,
}

impl ErrorKind for MemorySetupError {}

/// Memory's levels, which differ in their scoring and in having an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MemoryLevel {
    Normal,
    Hard,
    Versus,
}

/// The points for each outcome of a turn.
pub struct PointTable {
    pub matched: i64,
    pub missed: i64,
    pub forgotten: i64,
}

impl MemoryLevel {
    const ALL: [Self; 3] = [Self::Normal, Self::Hard, Self::Versus];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Versus => "versus",
        }
    }

    pub const fn point_table(self) -> PointTable {
        match self {
            Self::Normal => PointTable { matched: 1, missed: 0, forgotten: -1 },
            Self::Hard => PointTable { matched: 3, missed: -1, forgotten: -2 },
            Self::Versus => PointTable { matched: 1, missed: 0, forgotten: 0 },
        }
    }
}

/// The second player in versus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Forgetful,
    Sharp,
    Perfect,
    Friend,
    Novice,
    Master,
}

impl Opponent {
    const ALL: [Self; 6] =
        [Self::Forgetful, Self::Sharp, Self::Perfect, Self::Friend, Self::Novice, Self::Master];

    pub const fn name(self) -> &'static str {
        OPPONENT_NAMES[self as usize]
    }

    /// Returns the number of cards that a computer remembers, or `None` for a human.
    pub const fn memory_span(self) -> Option<usize> {
        match self {
            Self::Novice => Some(1),
            Self::Forgetful => Some(4),
            Self::Sharp => Some(10),
            Self::Perfect | Self::Master => Some(2 * MAX_PAIRS),
            Self::Friend => None,
        }
    }
}

/// The parameters that, with the seed, determine a game of Memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemorySetup {
    pub level: MemoryLevel,
    #[serde(rename = "pairs")]
    pub pair_count: usize,
    /// `Some` if and only if `level` is versus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
}

impl MemorySetup {
    pub fn from_options(options: &Options) -> Result<Self, SetupError> {
        let opponent = options.get(OPPONENT_OPTION)?;
        let implied_level =
            if opponent.is_some() { MemoryLevel::Versus } else { MemoryLevel::Normal };
        let level = options.get(LEVEL_OPTION)?.unwrap_or(implied_level);
        let pair_count = options.get(PAIRS_OPTION)?;
        if level == MemoryLevel::Versus && opponent.is_none() {
            return Err(SetupError::Missing(MissingOption {
                key: OPPONENT_OPTION.name,
                prompt: "Opponent".into(),
                choices: OPPONENT_MENU,
                default_value: Some(Opponent::Sharp.name()),
            }));
        }
        let setup = Self {
            level,
            pair_count: pair_count.map_or(DEFAULT_PAIRS, |pair_count| pair_count as usize),
            opponent,
        };
        setup.validate()?;
        Ok(setup)
    }

    pub fn validate(&self) -> Result<(), UserError> {
        if !(MIN_PAIRS..=MAX_PAIRS).contains(&self.pair_count) {
            return Err(
                MemorySetupError::PairCountOutOfRange { pair_count: self.pair_count }.into()
            );
        }
        if self.opponent.is_some() != (self.level == MemoryLevel::Versus) {
            return Err(MemorySetupError::OpponentLevelMismatch.into());
        }
        Ok(())
    }

    /// Returns the oldest rules version that supports this setup.
    pub fn min_rules_version(&self) -> u32 {
        if matches!(self.opponent, Some(Opponent::Novice | Opponent::Master)) { 2 } else { 1 }
    }

    /// Returns the width of the most nearly square grid that is at least as wide as it is high. The
    /// last row may be incomplete.
    pub const fn col_count(&self) -> usize {
        (2 * self.pair_count - 1).isqrt() + 1
    }

    pub const fn row_count(&self) -> usize {
        (2 * self.pair_count).div_ceil(self.col_count())
    }
}
