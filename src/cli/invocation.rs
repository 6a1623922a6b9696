//! One invocation of the program: its global flags, and its access to files and output.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::error::{DataError, LookupError};
use super::flag_values::parse_flags;
use crate::app::{Context, Device, InputKind, JsonGame, LaunchOptions, ScriptOptions};
use crate::console::json::JsonChannel;
use crate::console::{self, ColourChoice, LineReader, Printer};
use crate::engine::{
    Argument, CliError, GameInfo, Options, SCREEN_OPTION, ScreenMode, SubcommandContext,
};
use crate::host_access::HostAccess;
use crate::store::{self, Store, StoreError};
use crate::text::decode_text;
use crate::text::{Capabilities, Text, UserError};

const MAX_TEXT_FILE_BYTES: usize = 1 << 20;
const MAX_BOARD_FILE_BYTES: usize = 8 << 20;

impl From<StoreError> for CliError {
    fn from(error: StoreError) -> Self {
        Self::InvalidData(DataError::Store(error).into())
    }
}

/// One invocation of a subcommand. `args` includes the global flags.
pub struct Invocation<'a> {
    pub args: &'a ArgMatches,
}

impl Invocation<'_> {
    pub fn user(&self) -> Option<&String> {
        self.args.get_one("user")
    }

    pub fn open_store(&self) -> Store {
        let from_environment = || {
            std::env::var_os("PARLOUR_DATA_DIR")
                .filter(|directory| !directory.is_empty())
                .map(PathBuf::from)
        };
        Store::new(self.args.get_one("data-dir").cloned().or_else(from_environment))
    }

    /// Like [`Self::open_store`], for a command that must not mistake a wrong path for empty data.
    pub fn open_existing_store(&self) -> Result<Store, CliError> {
        let store = self.open_store();
        let directory = store.root()?;
        if !directory.try_exists().map_err(StoreError::map_read_error(directory))? {
            return Err(LookupError::NoDataDirectory { directory: directory.into() }.into());
        }
        Ok(store)
    }

    pub fn colour_choice(&self) -> ColourChoice {
        match self.args.get_one::<String>("color").map(String::as_str) {
            Some("always") => ColourChoice::Always,
            Some("never") => ColourChoice::Never,
            _ => ColourChoice::Auto,
        }
    }

    /// Creates the application context for the local user.
    pub fn create_context(&self) -> Context {
        self.create_context_with(self.open_store(), Some(HostAccess::for_local_user()))
    }

    /// Opens the JSON channel. With `--user`, reads the password and logs in.
    pub fn open_channel(&self) -> Result<(JsonChannel, Context), CliError> {
        let mut context = self.create_context();
        let is_plain = context.device.capabilities.is_plain;
        let capabilities =
            if is_plain { Capabilities::PIPE.into_plain() } else { Capabilities::PIPE };
        context.device = Device { is_terminal: false, capabilities };
        context.script_options.is_json = true;
        let mut channel = JsonChannel::open(context.script_options.is_strict);
        if let Some(user) = self.user() {
            JsonGame::log_in(&mut context, user, &channel.read_password()??)?;
        }
        Ok((channel, context))
    }

    pub fn create_context_with(&self, store: Store, host_access: Option<HostAccess>) -> Context {
        let launch = LaunchOptions {
            seed: self.args.get_one("seed").copied(),
            user: self.user().cloned(),
            screen: self
                .args
                .get_one::<String>(SCREEN_OPTION.name)
                .map(|name| ScreenMode::from_name(name)),
            is_guest: self.args.get_flag("guest"),
        };
        let device = console::detect_device(self.colour_choice(), self.args.get_flag("plain"));
        let mut context = Context::new(store, device, launch, host_access, console::create_monitor);
        context.script_options = ScriptOptions {
            is_strict: self.args.get_flag("strict"),
            shows_comments: self.args.get_flag("comments"),
            ..ScriptOptions::default()
        };
        context
    }
}

impl SubcommandContext for Invocation<'_> {
    fn is_on(&self, argument: &Argument<bool>) -> bool {
        self.args.get_flag(argument.spec.name)
    }

    fn get_count(&self, argument: &Argument<u64>) -> u64 {
        *self.args.get_one(argument.spec.name).expect("a count has a default")
    }

    fn get_text(&self, argument: &Argument<String>) -> Option<&str> {
        self.args.get_one::<String>(argument.spec.name).map(String::as_str)
    }

    fn get_path(&self, argument: &Argument<PathBuf>) -> &Path {
        self.args.get_one::<PathBuf>(argument.spec.name).expect("a path is a required argument")
    }

    fn is_json(&self) -> bool {
        self.args.get_flag("json")
    }

    fn parse_options(&self, info: &GameInfo) -> Result<Options, CliError> {
        parse_flags(info, self.args, self)
    }

    /// Detects the capabilities for a command that only prints.
    fn capabilities(&self) -> Capabilities {
        console::detect_for_output(self.colour_choice(), self.args.get_flag("plain"))
    }

    fn print_text(&self, text: &Text) -> Result<(), CliError> {
        let mut printer = Printer::new(self.capabilities());
        printer.print_text(text);
        Ok(printer.flush()?)
    }

    fn read_text(&self, path: &Path) -> Result<String, CliError> {
        Ok(decode_text(&read_bytes(path, MAX_TEXT_FILE_BYTES)?).into_owned())
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, CliError> {
        read_bytes(path, MAX_BOARD_FILE_BYTES)
    }

    fn read_input_lines(&self) -> Box<dyn Iterator<Item = io::Result<Result<String, UserError>>>> {
        let mut lines = LineReader::new(io::stdin());
        Box::new(std::iter::from_fn(move || lines.read_line(InputKind::Command).transpose()))
    }

    fn print_line(&self, line: &dyn Display) -> Result<(), CliError> {
        print_line(line)
    }

    fn print_note(&self, message: &str) {
        console::print_to_stderr("note", message);
    }

    fn seed(&self) -> u64 {
        self.args.get_one("seed").copied().unwrap_or_else(rand::random)
    }
}

/// Prints `line` without escaping or wrapping, as JSON needs.
pub fn print_line(line: impl Display) -> Result<(), CliError> {
    let mut writer = io::BufWriter::new(io::stdout().lock());
    Ok(writeln!(writer, "{line}").and_then(|()| writer.flush())?)
}

/// Reads the file at `path`, or standard input if `path` is `-`.
pub fn read_bytes(path: &Path, max_bytes: usize) -> Result<Vec<u8>, CliError> {
    if path == Path::new("-") {
        return Ok(store::read_limited(io::stdin().lock(), max_bytes)
            .map_err(StoreError::map_read_error(Path::new("standard input")))?);
    }
    Ok(store::read_file(path, max_bytes)?)
}
