//! The arguments of a game's subcommand, described independently of the command-line parser.

use std::marker::PhantomData;
use std::path::PathBuf;

use super::info::{OptionKind, OptionSpec};
use super::options::Options;

/// The declaration of one argument.
#[derive(Clone, Copy)]
pub struct ArgumentSpec {
    /// A flag without its dashes, or the placeholder of a positional argument.
    pub name: &'static str,
    pub kind: ArgumentKind,
    pub help: &'static str,
    /// The names of the arguments that cannot be combined with this one.
    pub conflicts_with: &'static [&'static str],
    /// If not empty, this argument is required unless one of the named arguments is present.
    pub required_unless: &'static [&'static str],
}

/// The syntax of an argument, and the type of its value.
#[derive(Clone, Copy)]
pub enum ArgumentKind {
    /// A required positional argument.
    PositionalText,
    /// A required positional argument that names a file.
    PositionalPath,
    /// A flag with a text value.
    Text { value_name: &'static str },
    /// A flag with a positive integer value, which defaults to 1.
    Count,
    /// A flag with the syntax of a game's option.
    Option(OptionKind),
}

impl ArgumentSpec {
    /// `--level`, which is read with the game's options.
    pub const LEVEL: Self = Self::new(
        Options::LEVEL,
        ArgumentKind::Text { value_name: "NAME" },
        "The level [default: the first]",
    );

    /// Declares the flag of a game's option.
    pub const fn from_option(option: &OptionSpec) -> Self {
        Self::new(option.name, ArgumentKind::Option(option.kind), option.help)
    }

    pub const fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn with_conflicts(self, conflicts_with: &'static [&'static str]) -> Self {
        Self { conflicts_with, ..self }
    }

    pub const fn with_required_unless(self, required_unless: &'static [&'static str]) -> Self {
        Self { required_unless, ..self }
    }

    const fn new(name: &'static str, kind: ArgumentKind, help: &'static str) -> Self {
        Self { name, kind, help, conflicts_with: &[], required_unless: &[] }
    }
}

/// An argument whose value is a `T`. It is read from a
/// [`SubcommandContext`](crate::engine::SubcommandContext).
pub struct Argument<T> {
    pub spec: ArgumentSpec,
    value_type: PhantomData<fn() -> T>,
}

impl<T> Argument<T> {
    const fn new(name: &'static str, kind: ArgumentKind, help: &'static str) -> Self {
        Self { spec: ArgumentSpec::new(name, kind, help), value_type: PhantomData }
    }
}

impl Argument<bool> {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ArgumentKind::Option(OptionKind::Switch), help)
    }
}

impl Argument<u64> {
    pub const fn count(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ArgumentKind::Count, help)
    }
}

impl Argument<String> {
    pub const fn text(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self::new(name, ArgumentKind::Text { value_name }, help)
    }

    pub const fn positional_text(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ArgumentKind::PositionalText, help)
    }
}

impl Argument<PathBuf> {
    pub const fn positional_path(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ArgumentKind::PositionalPath, help)
    }
}
