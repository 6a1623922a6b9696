//! The three levels and the casino table selection.

use super::house::HouseRules;
use super::table_rules::TableRules;
use crate::engine::{FlagError, OptionKey, Options, choice_key};
use crate::text::{ErrorKind, UserError};
use serde::{Deserialize, Serialize};

pub const LEVEL_OPTION: OptionKey<TwentyOneLevel> =
    choice_key!(Options::LEVEL, TwentyOneLevel::ALL);

/// An invalid combination of level and table rules.
#[derive(Debug, thiserror::Error)]
enum TableSetupError {
    #[error("only the casino has a choice of table")]
    TableRequiresCasino,
    #[error("rules version {version} has no such table")]
    UnsupportedTable { version: u32 },
}

impl ErrorKind for TableSetupError {}

/// Twenty-One's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TwentyOneLevel {
    Classic,
    Hidden,
    Casino,
}

impl TwentyOneLevel {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Hidden, Self::Casino];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Hidden => "hidden",
            Self::Casino => "casino",
        }
    }
}

/// The parameters that, with the seed, determine a game of Twenty-One.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TwentyOneSetup {
    pub level: TwentyOneLevel,
    /// `Some` only for a casino table other than the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableRules>,
}

impl TwentyOneSetup {
    /// Version 2 adds tables other than the default. Version 3 adds rules for split aces.
    pub const LATEST_RULES_VERSION: u32 = 3;

    pub const fn from_level(level: TwentyOneLevel) -> Self {
        Self { level, table: None }
    }

    pub fn from_table(table: TableRules) -> Self {
        Self {
            level: TwentyOneLevel::Casino,
            table: (table != TableRules::DEFAULT).then_some(table),
        }
    }

    /// Reads the setup from `options`. Table rules in the player's settings apply only at the
    /// casino level.
    pub fn from_options(
        options: &Options,
        default_level: TwentyOneLevel,
    ) -> Result<Self, UserError> {
        Ok(match options.get(LEVEL_OPTION)?.unwrap_or(default_level) {
            TwentyOneLevel::Casino => Self::from_table(TableRules::from_options(options)?),
            level => Self::from_level(level),
        })
    }

    /// Adds the flags that `flags` imply: a table flag implies the casino level, and a preset's
    /// rules override the player's settings.
    pub fn complete_flags(mut flags: Options) -> Result<Options, FlagError> {
        let rules = TableRules::DEFAULT.to_options().map(|(rule, _)| rule);
        let mut names = [TableRules::PRESET_OPTION.name].into_iter().chain(rules);
        let Some(table_flag) = names.find(|name| flags.get_text(name).is_some()) else {
            return Ok(flags);
        };
        let level = Self::from_options(&flags, TwentyOneLevel::Casino)?.level;
        if level != TwentyOneLevel::Casino {
            return Err(FlagError::WrongLevel {
                flag: table_flag,
                level: level.name(),
                required_level: TwentyOneLevel::Casino.name(),
            });
        }
        if flags.is_on(TableRules::RESPLIT_ACES_OPTION) {
            if flags.get(TableRules::SPLITS_OPTION)? == Some(1) {
                return Err(FlagError::ConflictingValue {
                    restriction: "aces cannot be split again",
                    flag: TableRules::SPLITS_OPTION.name,
                    value: 1,
                    required_value: 3,
                });
            }
            flags.set(TableRules::SPLITS_OPTION, 3);
        }
        flags.set(LEVEL_OPTION, level);
        if flags.contains(TableRules::PRESET_OPTION) {
            for (rule, value) in TableRules::from_options(&flags)?.to_options() {
                flags.set_text(rule, &value);
            }
        }
        Ok(flags)
    }

    /// Returns the oldest rules version that supports this setup.
    pub fn min_rules_version(self) -> u32 {
        self.table.map_or(
            1,
            |table| if table.can_resplit_aces || table.can_hit_split_aces { 3 } else { 2 },
        )
    }

    pub fn validate(self, version: u32) -> Result<(), UserError> {
        match self.table {
            None => Ok(()),
            Some(_) if self.level != TwentyOneLevel::Casino => {
                Err(TableSetupError::TableRequiresCasino.into())
            }
            Some(_) if version < self.min_rules_version() => {
                Err(TableSetupError::UnsupportedTable { version }.into())
            }
            Some(table) => table.validate(),
        }
    }

    pub fn house_rules(self) -> HouseRules {
        match self.level {
            TwentyOneLevel::Classic => HouseRules::CLASSIC,
            TwentyOneLevel::Hidden => HouseRules::HIDDEN,
            TwentyOneLevel::Casino => {
                HouseRules::from_table(self.table.unwrap_or(TableRules::DEFAULT))
            }
        }
    }
}
