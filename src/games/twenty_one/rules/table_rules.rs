//! The configurable rules of a casino table, as selected by options and stored in records.

use crate::engine::{OptionKey, Options, choice_key};
use crate::text::{ErrorKind, UserError};
use serde::{Deserialize, Serialize};
use std::ops::Not;

pub const MAX_DECKS: u8 = 8;

/// A stored table whose rules contradict each other.
#[derive(Debug, thiserror::Error)]
#[error("`resplit-aces` requires `splits` to be 3, not {max_splits}")]
struct InconsistentTableError {
    max_splits: u8,
}

impl ErrorKind for InconsistentTableError {}

/// The dealer's action on a soft 17.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Soft17 {
    Stand,
    Hit,
}

impl Soft17 {
    pub const ALL: [Self; 2] = [Self::Stand, Self::Hit];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Hit => "hit",
        }
    }
}

/// The payout ratio of a blackjack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Payout {
    #[serde(rename = "3:2")]
    ThreeToTwo,
    #[serde(rename = "6:5")]
    SixToFive,
}

impl Payout {
    pub const ALL: [Self; 2] = [Self::ThreeToTwo, Self::SixToFive];

    pub const fn name(self) -> &'static str {
        match self {
            Self::ThreeToTwo => "3:2",
            Self::SixToFive => "6:5",
        }
    }

    /// Returns the chips won on `bet`, which must be a multiple of the bet step.
    pub const fn compute_winnings(self, bet: u32) -> u32 {
        match self {
            Self::ThreeToTwo => bet / 2 * 3,
            Self::SixToFive => bet / 5 * 6,
        }
    }

    pub fn to_ratio(self) -> f64 {
        f64::from(self.compute_winnings(10)) / 10.0
    }

    /// Returns the bet granularity that makes every payout and half bet an integer.
    pub const fn bet_step(self) -> u32 {
        match self {
            Self::ThreeToTwo => 2,
            Self::SixToFive => 10,
        }
    }
}

/// The rules of a casino table that a player can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TableRules {
    #[serde(rename = "decks")]
    pub deck_count: u8,
    pub soft17: Soft17,
    /// Whether a split hand may be doubled.
    #[serde(rename = "das")]
    pub can_double_after_split: bool,
    /// The maximum number of splits in one round.
    #[serde(rename = "splits")]
    pub max_splits: u8,
    #[serde(rename = "surrender")]
    pub can_surrender: bool,
    #[serde(rename = "pays")]
    pub blackjack_payout: Payout,
    /// Whether a split ace that gets another ace may be split again.
    #[serde(default, rename = "resplit-aces", skip_serializing_if = "Not::not")]
    pub can_resplit_aces: bool,
    /// Whether a split ace is played like any hand, instead of getting only one card.
    #[serde(default, rename = "hit-aces", skip_serializing_if = "Not::not")]
    pub can_hit_split_aces: bool,
}

impl TableRules {
    pub const PRESET_OPTION: OptionKey<Self> = OptionKey::choice(
        "table",
        &["usual", "atlantic", "strip", "downtown", "single"],
        &[Self::DEFAULT, Self::ATLANTIC, Self::STRIP, Self::DOWNTOWN, Self::SINGLE_DECK],
    );
    pub const DECKS_OPTION: OptionKey<u64> = OptionKey::integer("decks", 1..=MAX_DECKS as u64);
    pub const SOFT17_OPTION: OptionKey<Soft17> = choice_key!("soft17", Soft17::ALL);
    pub const DAS_OPTION: OptionKey<bool> = create_yes_no_key("das");
    pub const SPLITS_OPTION: OptionKey<u8> = OptionKey::choice("splits", &["1", "3"], &[1, 3]);
    pub const SURRENDER_OPTION: OptionKey<bool> = create_yes_no_key("surrender");
    pub const PAYS_OPTION: OptionKey<Payout> = choice_key!("pays", Payout::ALL);
    pub const RESPLIT_ACES_OPTION: OptionKey<bool> = create_yes_no_key("resplit-aces");
    pub const HIT_ACES_OPTION: OptionKey<bool> = create_yes_no_key("hit-aces");

    /// The default table, and the only ranked one.
    pub const DEFAULT: Self = Self {
        deck_count: 6,
        soft17: Soft17::Stand,
        can_double_after_split: true,
        max_splits: 1,
        can_surrender: false,
        blackjack_payout: Payout::ThreeToTwo,
        can_resplit_aces: false,
        can_hit_split_aces: false,
    };

    const ATLANTIC: Self =
        Self { deck_count: 8, max_splits: 3, can_surrender: true, ..Self::DEFAULT };
    const STRIP: Self =
        Self { soft17: Soft17::Hit, max_splits: 3, can_surrender: true, ..Self::DEFAULT };
    const DOWNTOWN: Self =
        Self { deck_count: 2, soft17: Soft17::Hit, max_splits: 3, ..Self::DEFAULT };
    const SINGLE_DECK: Self = Self {
        deck_count: 1,
        soft17: Soft17::Hit,
        can_double_after_split: false,
        max_splits: 3,
        blackjack_payout: Payout::SixToFive,
        ..Self::DEFAULT
    };

    /// Reads the preset from `options`, or else the default table, and overrides each rule that is
    /// set.
    pub fn from_options(options: &Options) -> Result<Self, UserError> {
        let base = options.get(Self::PRESET_OPTION)?.unwrap_or(Self::DEFAULT);
        let decks = options.get(Self::DECKS_OPTION)?;
        let resplit_aces = options.get(Self::RESPLIT_ACES_OPTION)?.unwrap_or(base.can_resplit_aces);
        let implied_splits = if resplit_aces { 3 } else { base.max_splits };
        let max_splits = options.get(Self::SPLITS_OPTION)?.unwrap_or(implied_splits);
        Ok(Self {
            deck_count: decks.map_or(base.deck_count, |decks| decks as u8),
            soft17: options.get(Self::SOFT17_OPTION)?.unwrap_or(base.soft17),
            can_double_after_split: options
                .get(Self::DAS_OPTION)?
                .unwrap_or(base.can_double_after_split),
            max_splits,
            can_surrender: options.get(Self::SURRENDER_OPTION)?.unwrap_or(base.can_surrender),
            blackjack_payout: options.get(Self::PAYS_OPTION)?.unwrap_or(base.blackjack_payout),
            can_resplit_aces: resplit_aces && max_splits > 1,
            can_hit_split_aces: options
                .get(Self::HIT_ACES_OPTION)?
                .unwrap_or(base.can_hit_split_aces),
        })
    }

    /// Returns each rule as an option name and value.
    pub fn to_options(self) -> [(&'static str, String); 8] {
        [
            Self::DECKS_OPTION.to_flag(self.deck_count.into()),
            Self::SOFT17_OPTION.to_flag(self.soft17),
            Self::DAS_OPTION.to_flag(self.can_double_after_split),
            // A corrupt record may contain a count that is not among the choices.
            (Self::SPLITS_OPTION.name, self.max_splits.to_string()),
            Self::SURRENDER_OPTION.to_flag(self.can_surrender),
            Self::PAYS_OPTION.to_flag(self.blackjack_payout),
            Self::RESPLIT_ACES_OPTION.to_flag(self.can_resplit_aces),
            Self::HIT_ACES_OPTION.to_flag(self.can_hit_split_aces),
        ]
    }

    /// Iterates over the options that differ from the default table.
    pub fn iter_non_default_options(self) -> impl Iterator<Item = (&'static str, String)> {
        self.to_options().into_iter().filter(|option| !Self::DEFAULT.to_options().contains(option))
    }

    /// Rejects a table that no options can produce, as a corrupt record might contain.
    pub fn validate(self) -> Result<(), UserError> {
        let mut options = Options::default();
        for (rule, value) in self.iter_non_default_options() {
            options.set_text(rule, &value);
        }
        if Self::from_options(&options)? != self {
            return Err(InconsistentTableError { max_splits: self.max_splits }.into());
        }
        Ok(())
    }
}

const fn create_yes_no_key(name: &'static str) -> OptionKey<bool> {
    OptionKey::choice(name, &["yes", "no"], &[true, false])
}
