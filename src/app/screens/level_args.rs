//! Parses the arguments that may follow a level: `custom 12 20 40`, `versus sharp`, `hard 6`,
//! `casino decks 2`.
//!
//! ```text
//! argument = NAME VALUE | NUMBER NAME | SWITCH | CHOICE | the answer to the next question | NUMBER
//! ```

use crate::engine::{GameEntry, OptionKind, OptionSpec, Options, SetupError};
use crate::text::format::{join_list, quote_value};
use crate::text::{ErrorKind, UserError};
use std::ops::RangeInclusive;

/// Why a level argument was rejected.
#[derive(Debug, thiserror::Error)]
enum LevelArgumentError {
    #[error("{option} needs a value after it")]
    MissingValue { option: &'static str },
    #[error(
"{} cannot follow that level: name an option ({}) and its value",
quote_value(.argument),
join_list(.available, "or")
)]
    Unexpected { argument: String, available: Vec<&'static str> },
}

impl ErrorKind for LevelArgumentError {}

/// Parses `words` into `options`. The game validates the values when it starts.
pub fn parse_arguments(
    entry: &GameEntry,
    mut options: Options,
    words: &str,
) -> Result<Options, UserError> {
    let lowercase = words.to_lowercase();
    let mut words = lowercase.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let is_number = word.parse::<u64>().is_ok();
        let following_spec = words.peek().and_then(|next| find_option(entry, next));
        let (name, value) = match (find_option(entry, word), following_spec) {
            (Some(spec @ OptionSpec { kind: OptionKind::Switch, .. }), _) => {
                (spec.name, Options::ON)
            }
            (Some(spec), _) => {
                let missing_value = LevelArgumentError::MissingValue { option: spec.name };
                (spec.name, words.next().ok_or(missing_value)?)
            }
            (None, Some(spec)) if is_number && accepts_number(spec, word) => {
                words.next();
                (spec.name, word)
            }
            (None, _) => (infer_option_name(entry, &options, word, is_number)?, word),
        };
        options.set_text(name, value);
    }
    Ok(options)
}

/// Returns the name and range of the option that a bare number sets, if it has an effect at
/// `level`.
pub fn find_size_option(
    entry: &GameEntry,
    level: &str,
) -> Option<(&'static str, RangeInclusive<u64>)> {
    let (name, range) = find_number_option(entry)?;
    let compute_flags = |number: u64| {
        Some(
            entry
                .start_session(
                    &Options::from_pairs(&[(Options::LEVEL, level), (name, &number.to_string())]),
                    0,
                )
                .ok()?
                .position()
                .to_flags(),
        )
    };
    (compute_flags(*range.end())? != compute_flags(range.end() - 1)?).then_some((name, range))
}

fn find_number_option(entry: &GameEntry) -> Option<(&'static str, RangeInclusive<u64>)> {
    entry.info.option_specs.iter().filter(|spec| spec.setting_label.is_some()).find_map(|spec| {
        match spec.kind {
            OptionKind::Number(min, max) => Some((spec.name, min..=max)),
            _ => None,
        }
    })
}

/// Returns the options that a menu may set, which exclude files and programs.
fn list_menu_options(entry: &GameEntry) -> impl Iterator<Item = &'static OptionSpec> {
    entry.info.option_specs.iter().filter(|spec| {
        matches!(spec.kind, OptionKind::Switch | OptionKind::Number(..) | OptionKind::Choice(_))
    })
}

fn accepts_number(spec: &OptionSpec, number: &str) -> bool {
    matches!(spec.kind, OptionKind::Number(..)) || spec.kind.choice_names().contains(&number)
}

fn find_option(entry: &GameEntry, word: &str) -> Option<&'static OptionSpec> {
    list_menu_options(entry).find(|spec| spec.name == word)
}

/// Returns the name of the option that the bare value `word` sets.
fn infer_option_name(
    entry: &GameEntry,
    options: &Options,
    word: &str,
    is_number: bool,
) -> Result<&'static str, UserError> {
    let accepts_word = |spec: &&OptionSpec| matches!(spec.kind, OptionKind::Choice(values) if values.contains(&word));
    let requested_option = match (entry.validate_options)(options) {
        Err(SetupError::Missing(question)) if question.choices.is_empty() || !is_number => {
            Some(question.key)
        }
        Err(SetupError::Invalid(error)) => return Err(error),
        _ => None,
    };
    let mut accepting_specs = list_menu_options(entry).filter(accepts_word);
    let unique_spec =
        accepting_specs.next().filter(|_| !is_number && accepting_specs.next().is_none());
    let size_option = find_number_option(entry)
        .map(|(name, _)| name)
        .filter(|name| is_number && options.get_text(name).is_none());
    unique_spec.map(|spec| spec.name).or(requested_option).or(size_option).ok_or_else(|| {
        let available = list_menu_options(entry).map(|spec| spec.name).collect();
        LevelArgumentError::Unexpected { argument: word.into(), available }.into()
    })
}
