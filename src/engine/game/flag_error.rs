//! The error for flags that are invalid together.

use crate::text::{ErrorKind, UserError};

/// The reason why a game rejects a combination of flags.
#[derive(Debug, thiserror::Error)]
pub enum FlagError {
    #[error(
        "--{flag} is for the {required_level}, not {level}: leave it out, or use --level \
         {required_level}"
    )]
    WrongLevel { flag: &'static str, level: &'static str, required_level: &'static str },
    /// `restriction` is a clause that states what `value` prevents.
    #[error("{restriction} with --{flag} {value}: use {required_value}")]
    ConflictingValue {
        restriction: &'static str,
        flag: &'static str,
        value: u64,
        required_value: u64,
    },
    #[error(transparent)]
    InvalidValue(#[from] UserError),
}

impl ErrorKind for FlagError {}

impl FlagError {
    /// Formats the error for the menus, where an option has no dashes and the game still starts.
    pub fn format_warning(&self) -> String {
        match self {
            Self::WrongLevel { flag, level, required_level } => {
                format!("{flag} is for the {required_level}, not {level}")
            }
            Self::ConflictingValue { restriction, flag, value, .. } => {
                format!("{restriction} with {flag} {value}")
            }
            Self::InvalidValue(error) => error.to_string(),
        }
    }
}
