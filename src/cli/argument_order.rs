//! Reorders arguments so that a game's flags may precede its name, although each game is a
//! subcommand.

use super::error::UsageError;
use crate::engine::CliError;
use crate::games::{self, CATALOGUE};
use clap::{Arg, Command};
use std::ffi::OsString;

/// The commands whose subcommands are the games.
const PER_GAME_COMMANDS: [&str; 2] = ["play", "bot"];

/// Rewrites `play --level hard MINES` as `play mines --level hard`. Rejects another game's flag.
pub fn move_game_first(
    root: &Command,
    mut arguments: Vec<OsString>,
) -> Result<Vec<OsString>, CliError> {
    let Some(command_index) =
        find_positional_index(&arguments, 1, &root.get_arguments().collect::<Vec<_>>())
    else {
        return Ok(arguments);
    };
    let is_for_games = |command: &&Command| PER_GAME_COMMANDS.contains(&command.get_name());
    let Some(command) = root.find_subcommand(&arguments[command_index]).filter(is_for_games) else {
        return Ok(arguments);
    };
    let game_flags = command.get_subcommands().flat_map(Command::get_arguments);
    let flags: Vec<&Arg> = root.get_arguments().chain(game_flags).collect();
    let Some(game_index) = find_positional_index(&arguments, command_index + 1, &flags) else {
        return Ok(arguments);
    };
    let name = arguments.remove(game_index).to_string_lossy().into_owned();
    let Some(entry) = games::find_game(&name) else {
        let choices = CATALOGUE.iter().map(|entry| entry.info.name).collect();
        return Err(UsageError::UnknownGame { name, choices }.into());
    };
    arguments.insert(command_index + 1, entry.info.name.into());
    for argument in &arguments {
        validate_flag_owner(command, entry.info.name, &argument.to_string_lossy())?;
    }
    Ok(arguments)
}

/// Returns the index of the first argument from `index` that is neither a flag nor a flag's value.
fn find_positional_index(
    arguments: &[OsString],
    mut index: usize,
    flags: &[&Arg],
) -> Option<usize> {
    loop {
        let argument = arguments.get(index)?.to_string_lossy();
        if !argument.starts_with('-') {
            return Some(index);
        }
        let is_named = |flag: &&&Arg| {
            argument.strip_prefix("--").is_some_and(|name| has_flag_name(flag, name))
        };
        let has_value =
            flags.iter().find(is_named).is_some_and(|flag| flag.get_action().takes_values());
        index += if has_value { 2 } else { 1 };
    }
}

fn has_flag_name(flag: &Arg, name: &str) -> bool {
    flag.get_long() == Some(name)
        || flag.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
}

fn validate_flag_owner(
    command: &Command,
    game: &'static str,
    argument: &str,
) -> Result<(), CliError> {
    let Some(name) = argument.strip_prefix("--").and_then(|rest| rest.split('=').next()) else {
        return Ok(());
    };
    let has_flag =
        |subcommand: &&Command| subcommand.get_arguments().any(|flag| has_flag_name(flag, name));
    let owners: Vec<&str> =
        command.get_subcommands().filter(has_flag).map(Command::get_name).collect();
    if owners.is_empty() || owners.contains(&game) {
        return Ok(());
    }
    let owners = owners.into_iter().map(String::from).collect();
    Err(UsageError::FlagOfOtherGame { flag: name.into(), owners, game }.into())
}
