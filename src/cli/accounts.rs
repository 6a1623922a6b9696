//! The host's account commands. They ask for no password, and are safe while visitors play.

use std::time::SystemTime;

use clap::{Arg, Command};
use jiff::Timestamp;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::error::{DataError, LookupError};
use super::flags::build_switch;
use super::invocation::{Invocation, print_line};
use crate::accounts::{
    Account, AccountError, Name, Presence, Profile, Registry, ban_name, read_presence,
};
use crate::collections::sort_by_key;
use crate::console;
use crate::engine::{CliError, SubcommandContext};
use crate::store::Store;
use crate::text::format::{escape_unprintable, format_path, pluralize};

impl From<AccountError> for CliError {
    fn from(error: AccountError) -> Self {
        Self::InvalidData(match error {
            // Its full message tells a player how to leave the prompt.
            AccountError::NameUnavailable(conflict) => conflict.into(),
            error => DataError::Account(error).into(),
        })
    }
}

pub fn build_commands() -> [Command; 4] {
    let build_command = |name: &'static str, about: &'static str, example: &str| {
        Command::new(name).about(about).after_help(format!(
            "Example:\n  parlour {name} {example}--data-dir ~parlour/parlour/data"
        ))
    };
    let build_login =
        |id: &'static str| Arg::new(id).required(true).help("The account's name or email address");
    [
        build_command("list-accounts", "List the accounts, and who is connected", ""),
        build_command(
            "reset-password",
            "End an account's logins, and print a recovery code that sets a new password",
            "Ada ",
        )
        .arg(build_login("NAME")),
        build_command("rename-account", "Rename an account, without its password", "Ada Adele ")
            .arg(build_login("OLD"))
            .arg(Arg::new("NEW").required(true).help("Its new name")),
        build_command(
            "remove-account",
            "Delete an account with all its games and results, without its password",
            "Ada --ban ",
        )
        .arg(build_login("NAME"))
        .arg(build_switch("ban", "Keep the name, and any that looks like it, from being taken")),
    ]
}

pub fn list_accounts(invocation: &Invocation) -> Result<(), CliError> {
    let store = invocation.open_existing_store()?;
    let mut accounts = Registry(&store).list_accounts()?;
    sort_by_key(&mut accounts, |account| account.name.to_lowercase());
    let rows = accounts.iter().map(|account| (&account.name, read_presence(&store, account.id)));
    let rows: Vec<(&String, Presence)> = rows.collect();
    if invocation.is_json() {
        let serialize_row = |(name, presence): &(&String, Presence)| {
            let last_login = format_time(presence.last_login, "%FT%TZ");
            json!({"name": name, "last_login": last_login, "connected": presence.is_connected})
        };
        return print_line(json!({"accounts": Vec::from_iter(rows.iter().map(serialize_row))}));
    }
    let mut table = vec![("Name".into(), "Last login (UTC)".into(), "Connected")];
    table.extend(rows.iter().map(|(name, presence)| {
        let last_login = format_time(presence.last_login, "%F %R").unwrap_or("unknown".into());
        (escape_unprintable(name), last_login, if presence.is_connected { "yes" } else { "no" })
    }));
    let name_width = table.iter().map(|(name, ..)| name.width()).max().unwrap_or(0);
    for (name, last_login, connected) in table {
        let padding = " ".repeat(name_width - name.width());
        print_line(format_args!("{name}{padding}  {last_login:<16}  {connected}"))?;
    }
    print_line(format_args!(
        "{}, {} connected, in {}",
        pluralize(rows.len(), "account"),
        rows.iter().filter(|(_, presence)| presence.is_connected).count(),
        format_path(store.root()?)
    ))
}

/// Formats `time` in UTC with the `strftime` `pattern`.
fn format_time(time: Option<SystemTime>, pattern: &str) -> Option<String> {
    Some(Timestamp::try_from(time?).ok()?.strftime(pattern).to_string())
}

pub fn reset_password(invocation: &Invocation) -> Result<(), CliError> {
    let store = invocation.open_existing_store()?;
    let account = require_account(&store, get_argument(invocation, "NAME"))?;
    let code = Registry(&store).reset_password(&account)?;
    let name = escape_unprintable(&account.name);
    print_line(format_args!(
        "The password of {name} is reset, and their logins have ended.\n\
         Recovery code: {code}\n\
         To use it, log in as {name} with any password, and choose \"Use recovery code\"."
    ))
}

pub fn rename_account(invocation: &Invocation) -> Result<(), CliError> {
    let store = invocation.open_existing_store()?;
    let account = require_account(&store, get_argument(invocation, "OLD"))?;
    let new_name = Name::new(get_argument(invocation, "NEW"))?;
    let mut profile = Profile::new_guest(&store);
    let renamed = profile.rename_account(&account, new_name)?;
    print_warnings(&mut profile);
    print_line(format_args!(
        "{} is now called {}.",
        escape_unprintable(&account.name),
        renamed.name
    ))
}

pub fn remove_account(invocation: &Invocation) -> Result<(), CliError> {
    let store = invocation.open_existing_store()?;
    let login = get_argument(invocation, "NAME");
    let should_ban = invocation.args.get_flag("ban");
    if should_ban && Registry(&store).find_account(login)?.is_none() {
        let name = Name::new(login)?;
        ban_name(&store, name.as_str())?;
        return print_line(format_args!(
            "There is no account called {}. The name is now banned.",
            name.as_str()
        ));
    }
    let account = require_account(&store, login)?;
    // The ban comes first, so that the name is never free.
    if should_ban {
        ban_name(&store, &account.name)?;
    }
    let mut profile = Profile::new_guest(&store);
    profile.delete_account(&account)?;
    print_warnings(&mut profile);
    print_line(format_args!(
        "The account of {} is removed{}.",
        escape_unprintable(&account.name),
        if should_ban { ", and the name is banned" } else { "" }
    ))
}

fn get_argument<'a>(invocation: &'a Invocation, id: &str) -> &'a str {
    invocation.args.get_one::<String>(id).expect("the argument is required")
}

fn require_account(store: &Store, login: &str) -> Result<Account, CliError> {
    let directory = store.root()?.into();
    let account = Registry(store).find_account(login)?;
    Ok(account.ok_or_else(|| LookupError::UnknownAccount { name: login.into(), directory })?)
}

fn print_warnings(profile: &mut Profile) {
    for warning in profile.take_warnings() {
        console::print_to_stderr("warning", &warning);
    }
}
