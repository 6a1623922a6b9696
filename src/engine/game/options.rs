//! The options that configure a game: flags that override the player's settings.

use serde::{Deserialize, Serialize};

use super::option_key::OptionKey;
use crate::collections::SortedMap;
use crate::text::format::{join_list, quote_value};
use crate::text::{ErrorKind, UserError};

/// Has the coach evaluate each decision as it is made.
pub const TRAINER_OPTION: OptionKey<bool> = OptionKey::switch("trainer");
/// Draws coloured shapes on the cards.
pub const PICTURES_OPTION: OptionKey<bool> = OptionKey::switch("pictures");

/// An invalid or missing option value.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{key} must be an integer from {min} to {max}, not {}", quote_value(.value))]
    OutOfRange { key: &'static str, min: u64, max: u64, value: String },
    #[error("{key} must be {}, not {}", join_list(*.choices, "or"), quote_value(.value))]
    InvalidChoice { key: &'static str, choices: &'static [&'static str], value: String },
    #[error("this level needs --{key}")]
    Missing { key: &'static str },
}

impl ErrorKind for OptionError {}

/// The options that configure a game.
///
/// Games read and write values through an [`OptionKey`]. A value remains text until it is read, so
/// stored settings retain keys and values that this release does not know. The `_text` methods are
/// for code that handles any game's options, such as the menus and the command line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options {
    values: SortedMap<String, String>,
    #[serde(skip)]
    pub runtime: RuntimeState,
}

/// The state of the running application that affects a new game or puzzle. No flag or setting can
/// change it, and it is never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuntimeState {
    /// Whether the screen can run a game in real time.
    pub supports_real_time: bool,
    /// Whether the player is a hosted visitor, whose games must stay small.
    pub is_hosted: bool,
    /// The number of correct answers to puzzles of the kind that is being generated.
    pub solved_count: u64,
}

impl Options {
    /// The name of each game's level option.
    pub const LEVEL: &str = "level";
    /// The text of a switch that is on.
    pub const ON: &str = "on";

    /// Creates options from names and unvalidated text values.
    pub fn from_pairs(pairs: &[(&str, &str)]) -> Self {
        let mut options = Self::default();
        for (name, text) in pairs {
            options.set_text(name, text);
        }
        options
    }

    /// Parses the value of `key`. Returns `None` if it is not set.
    pub fn get<T>(&self, key: OptionKey<T>) -> Result<Option<T>, UserError> {
        self.get_text(key.name).map(|text| key.parse_value(text)).transpose()
    }

    /// Returns whether `key` has a value, valid or not.
    pub fn contains<T>(&self, key: OptionKey<T>) -> bool {
        self.get_text(key.name).is_some()
    }

    pub fn is_on(&self, key: OptionKey<bool>) -> bool {
        matches!(self.get(key), Ok(Some(true)))
    }

    pub fn set<T>(&mut self, key: OptionKey<T>, value: T) {
        let (name, text) = key.to_flag(value);
        self.set_text(name, &text);
    }

    pub fn with_value<T>(mut self, key: OptionKey<T>, value: T) -> Self {
        self.set(key, value);
        self
    }

    pub fn get_text(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub fn set_text(&mut self, name: &str, text: &str) {
        self.values.insert(name.into(), text.into());
    }

    pub fn remove(&mut self, name: &str) {
        self.values.remove(name);
    }

    /// Returns these options with each value of `overrides` replacing its own. The runtime state
    /// of `overrides` is ignored.
    pub fn with_overrides(mut self, overrides: &Self) -> Self {
        for (name, text) in overrides.values.iter() {
            self.set_text(name, text);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_form_retains_unknown_keys_and_omits_runtime_state() {
        let mut options: Options = serde_json::from_str(r#"{"z":"?","live":"on"}"#).unwrap();
        assert_eq!(options.runtime, RuntimeState::default());
        options.runtime.is_hosted = true;
        options.set(TRAINER_OPTION, true);
        assert_eq!(
            serde_json::to_string(&options).unwrap(),
            r#"{"live":"on","trainer":"on","z":"?"}"#
        );
    }
}
