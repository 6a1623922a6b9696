//! `parlour stats`.

use super::error::{LookupError, UsageError};
use super::invocation::{Invocation, print_line};
use crate::accounts::{Profile, Registry};
use crate::app::{render_statistics, serialize_statistics};
use crate::engine::{CliError, SubcommandContext};
use clap::Command;

pub fn build_command() -> Command {
    Command::new("stats")
        .about("Print a player's statistics")
        .after_help("Example:\n  parlour stats --user Ada --json")
}

pub fn run_stats(invocation: &Invocation) -> Result<(), CliError> {
    let name = invocation.user().ok_or(UsageError::MissingUser)?;
    let store = invocation.open_store();
    let account = Registry(&store)
        .find_account(name)?
        .ok_or_else(|| LookupError::UnknownPlayer { name: name.clone() })?;
    let profile = Profile::open(&store, account)?;
    if invocation.is_json() {
        return print_line(serialize_statistics(&profile));
    }
    invocation.print_text(&render_statistics(&profile, invocation.capabilities()))
}
