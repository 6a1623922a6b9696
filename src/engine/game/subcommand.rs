//! A game's own subcommands, which access files and output only through a [`SubcommandContext`].

use crate::engine::{Argument, ArgumentSpec, CliError, GameInfo, Options};
use crate::text::{Capabilities, Text, UserError};

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// A subcommand of `parlour` that one game provides, such as `analyse mines`.
pub struct Subcommand {
    /// The parent command, such as `analyse`.
    pub parent: Option<&'static str>,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub about: &'static str,
    /// The text that ends `--help`.
    pub examples: &'static str,
    pub list_arguments: fn() -> Vec<ArgumentSpec>,
    /// The names of game options that mean something else here, and their help.
    pub help_overrides: &'static [(&'static str, &'static str)],
    pub run: fn(&dyn SubcommandContext) -> Result<(), CliError>,
}

/// The arguments, files and output of one invocation.
pub trait SubcommandContext {
    fn is_on(&self, argument: &Argument<bool>) -> bool;

    fn get_count(&self, argument: &Argument<u64>) -> u64;

    fn get_text(&self, argument: &Argument<String>) -> Option<&str>;

    fn get_path(&self, argument: &Argument<PathBuf>) -> &Path;

    /// Returns the level and the game's flags that were passed to this command.
    fn parse_options(&self, info: &GameInfo) -> Result<Options, CliError>;

    fn capabilities(&self) -> Capabilities;

    /// Reads a small text file, or standard input if `path` is `-`.
    fn read_text(&self, path: &Path) -> Result<String, CliError>;

    /// Reads a possibly binary and larger file, or standard input if `path` is `-`.
    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, CliError>;

    /// Streams the lines of standard input. An invalid line yields an inner error.
    fn read_input_lines(&self) -> Box<dyn Iterator<Item = io::Result<Result<String, UserError>>>>;

    fn print_text(&self, text: &Text) -> Result<(), CliError>;

    /// Prints `line` without escaping or wrapping, as JSON needs.
    fn print_line(&self, line: &dyn Display) -> Result<(), CliError>;

    /// Prints `message` to standard error.
    fn print_note(&self, message: &str);

    fn is_json(&self) -> bool;

    /// Returns the value of `--seed`, or else a random seed.
    fn seed(&self) -> u64;
}
