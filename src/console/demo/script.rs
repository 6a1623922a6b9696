//! The `#!` directives of a demo script. A pipe skips them like any other comment.
//!
//! ```text
//! directive = "#!" ( "seed" number | "pause" seconds | "keys" key { key } )
//! ```

use crate::engine::Key;
use crate::text::format::{quote_value, split_command};
use crate::text::{ErrorKind, UserError};

const MAX_PAUSE_SECONDS: f64 = 600.0;

/// Why a directive is invalid.
#[derive(Debug, thiserror::Error)]
enum DirectiveError {
    #[error("seed takes a whole number, not {}", quote_value(.argument))]
    InvalidSeed { argument: String },
    #[error("pause takes from 0 to 600 seconds, not {}", quote_value(.argument))]
    InvalidPause { argument: String },
    #[error("{} is not a key: give a character, or a name such as Left or Space", quote_value(.name))]
    UnknownKey { name: String },
    #[error("after #! comes seed N, pause SECONDS, or keys and some keys")]
    UnknownDirective,
}

impl ErrorKind for DirectiveError {}

/// A script line that starts with `#!`.
#[derive(Debug, PartialEq)]
pub enum Directive {
    /// The seed of the next game.
    Seed(u64),
    PauseMs(u64),
    Keys(Vec<Key>),
}

impl Directive {
    /// Parses a directive. Returns `None` for any other line, including a shebang.
    pub fn parse(line: &str) -> Option<Result<Self, UserError>> {
        let rest =
            line.trim().strip_prefix("#!").filter(|rest| !rest.trim_start().starts_with('/'))?;
        let (word, argument) = split_command(rest.trim());
        let directive = match word.as_str() {
            "seed" => argument
                .parse()
                .map(Self::Seed)
                .map_err(|_| DirectiveError::InvalidSeed { argument: argument.into() }),
            "pause" => match argument.parse::<f64>() {
                Ok(seconds @ 0.0..=MAX_PAUSE_SECONDS) => {
                    Ok(Self::PauseMs((1000.0 * seconds) as u64))
                }
                _ => Err(DirectiveError::InvalidPause { argument: argument.into() }),
            },
            "keys" if !argument.is_empty() => {
                argument.split_whitespace().map(parse_key).collect::<Result<_, _>>().map(Self::Keys)
            }
            _ => Err(DirectiveError::UnknownDirective),
        };
        Some(directive.map_err(UserError::from))
    }
}

fn parse_key(name: &str) -> Result<Key, DirectiveError> {
    let reserved_keys = [("f1", Key::F1), ("f2", Key::F2), ("esc", Key::Esc)];
    let reserved_key =
        reserved_keys.into_iter().find(|(key_name, _)| key_name.eq_ignore_ascii_case(name));
    reserved_key
        .map(|(_, key)| key)
        .or_else(|| Key::parse(name))
        .ok_or_else(|| DirectiveError::UnknownKey { name: name.into() })
}

pub fn has_key_directives(script: &str) -> bool {
    script
        .split(['\r', '\n'])
        .any(|line| matches!(Directive::parse(line), Some(Ok(Directive::Keys(_)))))
}
