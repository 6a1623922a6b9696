//! The error for options that do not form a setup.

use super::info::LevelInfo;
use super::options::OptionError;
use crate::text::UserError;

/// The reason why options do not form a setup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    Missing(MissingOption),
    Invalid(UserError),
}

impl SetupError {
    /// Converts to a plain error, for callers that cannot prompt for a missing option.
    pub fn into_user_error(self) -> UserError {
        match self {
            Self::Missing(option) => OptionError::Missing { key: option.key }.into(),
            Self::Invalid(error) => error,
        }
    }
}

impl From<UserError> for SetupError {
    fn from(error: UserError) -> Self {
        Self::Invalid(error)
    }
}

/// A required option without a value. The menus prompt for it and retry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingOption {
    pub key: &'static str,
    pub prompt: String,
    /// The values for a numbered menu. Empty if any text is accepted.
    pub choices: &'static [LevelInfo],
    /// The value that the command line uses instead of prompting.
    pub default_value: Option<&'static str>,
}
