//! Typed option keys. One constant defines an option's flag, its validation and its value's type.

use std::ops::RangeInclusive;

use super::info::{FileOption, OptionKind, OptionSpec};
use super::options::{OptionError, Options};
use crate::input::Cell;
use crate::text::UserError;

type Parser<T> = fn(&OptionKey<T>, &str) -> Result<T, UserError>;
type Formatter<T> = fn(&OptionKey<T>, &T) -> String;

/// The name and kind of an option whose value is a `T`, and its conversions from and to text.
#[derive(Clone, Copy)]
pub struct OptionKey<T: 'static> {
    /// The flag without its dashes, and the key in stored settings.
    pub name: &'static str,
    kind: OptionKind,
    /// The values of a choice, in the order of its names. Empty for any other kind.
    choices: &'static [T],
    parser: Parser<T>,
    formatter: Formatter<T>,
}

/// Creates the [`OptionKey`] of a choice among the array `$values`, whose type has a
/// `const fn name`.
macro_rules! choice_key {
    ($name:expr, $values:expr) => {
        $crate::engine::OptionKey::choice(
            $name,
            &const {
                let mut names = [""; $values.len()];
                let mut index = 0;
                while index < names.len() {
                    names[index] = $values[index].name();
                    index += 1;
                }
                names
            },
            &$values,
        )
    };
}
pub(crate) use choice_key;

impl<T> OptionKey<T> {
    /// Replaces the conversion from text.
    pub const fn with_parser(self, parser: Parser<T>) -> Self {
        Self { parser, ..self }
    }

    /// Describes the option as a flag that is not a setting.
    pub const fn to_spec(&self, help: &'static str) -> OptionSpec {
        OptionSpec {
            name: self.name,
            kind: self.kind,
            help,
            setting_label: None,
            default_label: "",
        }
    }

    pub fn parse_value(&self, text: &str) -> Result<T, UserError> {
        (self.parser)(self, text)
    }

    /// Returns the option's name and `value` as text.
    pub fn to_flag(&self, value: T) -> (&'static str, String) {
        (self.name, (self.formatter)(self, &value))
    }

    const fn new(
        name: &'static str,
        kind: OptionKind,
        parser: Parser<T>,
        formatter: Formatter<T>,
    ) -> Self {
        Self { name, kind, choices: &[], parser, formatter }
    }
}

impl OptionKey<bool> {
    pub const fn switch(name: &'static str) -> Self {
        Self::new(
            name,
            OptionKind::Switch,
            |_, text| Ok(text == Options::ON),
            |_, &is_on| if is_on { Options::ON } else { "off" }.into(),
        )
    }
}

impl OptionKey<u64> {
    pub const fn integer(name: &'static str, range: RangeInclusive<u64>) -> Self {
        let kind = OptionKind::Number(*range.start(), *range.end());
        Self::new(name, kind, Self::parse_integer, |_, number| number.to_string())
    }

    /// Replaces the range, for an option whose limits depend on other options.
    pub const fn with_range(self, range: RangeInclusive<u64>) -> Self {
        Self::integer(self.name, range)
    }

    fn parse_integer(&self, text: &str) -> Result<u64, UserError> {
        let OptionKind::Number(min, max) = self.kind else {
            unreachable!("only an integer key has this parser")
        };
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| {
            OptionError::OutOfRange { key: self.name, min, max, value: text.into() }.into()
        })
    }
}

impl<T: Copy + PartialEq> OptionKey<T> {
    /// Creates the key of a choice in which `names[i]`, in any letter case, selects `choices[i]`.
    pub const fn choice(
        name: &'static str,
        names: &'static [&'static str],
        choices: &'static [T],
    ) -> Self {
        assert!(names.len() == choices.len(), "each choice needs one name");
        Self {
            name,
            kind: OptionKind::Choice(names),
            choices,
            parser: |key, text| {
                Ok(key.choices[find_choice_index(key.name, key.kind.choice_names(), text)?])
            },
            formatter: |key, value| {
                let index = key.choices.iter().position(|choice| choice == value);
                key.kind.choice_names()[index.expect("the value is one of the choices")].into()
            },
        }
    }
}

impl OptionKey<Cell> {
    pub const fn cell(name: &'static str) -> Self {
        Self::new(name, OptionKind::Cell, |_, text| Cell::parse(text), |_, cell| cell.to_string())
    }
}

impl OptionKey<String> {
    /// Creates the key of a flag that names a file. Its value is the file's contents.
    pub const fn file(name: &'static str, file: FileOption) -> Self {
        Self::text(name, OptionKind::File(file))
    }

    /// Creates the key of an external program's command line.
    pub const fn program(name: &'static str) -> Self {
        Self::text(name, OptionKind::Program)
    }

    const fn text(name: &'static str, kind: OptionKind) -> Self {
        Self::new(name, kind, |_, text| Ok(text.into()), |_, text| text.clone())
    }
}

fn find_choice_index(
    key: &'static str,
    choices: &'static [&'static str],
    text: &str,
) -> Result<usize, OptionError> {
    let index = choices.iter().position(|name| name.eq_ignore_ascii_case(text));
    index.ok_or_else(|| OptionError::InvalidChoice { key, choices, value: text.into() })
}
