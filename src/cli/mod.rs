//! The command line: arguments and subcommands.

mod accounts;
mod argument_order;
mod bot;
pub mod bot_series;
mod calculator;
mod check_data;
mod definition;
mod demo;
mod error;
mod flag_values;
mod flags;
mod game_flags;
mod host;
mod hosted;
mod invocation;
mod play;
mod practice;
mod replay;
mod rooms;
mod specs;
mod stats;
#[cfg(feature = "tuning")]
pub mod tuning;

use crate::engine::CliError;
use crate::{console, games, platform};
use clap::ArgMatches;
use invocation::Invocation;

use std::process::ExitCode;

/// Runs the `parlour` program with this process's arguments, input and output.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     parlour::run()
/// }
/// ```
pub fn run() -> ExitCode {
    platform::initialize_process();
    let command = definition::build_command();
    let arguments = argument_order::move_game_first(&command, std::env::args_os().collect());
    let (status, message) = match arguments
        .and_then(|arguments| dispatch_command(&command.get_matches_from(arguments)))
    {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has closed the pipe, as `head` does. That is not an error.
        Err(CliError::Io(error)) if platform::is_closed_pipe(&error) => {
            return ExitCode::SUCCESS;
        }
        Err(CliError::Io(error)) => (1, error.to_string()),
        Err(CliError::InvalidData(error)) => (1, error.to_string()),
        Err(CliError::Usage(error)) => (2, error.to_string()),
    };
    console::print_to_stderr("error", &message);
    ExitCode::from(status)
}

fn dispatch_command(args: &ArgMatches) -> Result<(), CliError> {
    if args.get_flag(hosted::HOSTED_FLAG) && args.subcommand().is_some() {
        return Err(error::UsageError::HostedWithCommand.into());
    }
    let Some((name, args)) = args.subcommand() else {
        return play::run_menus(&Invocation { args });
    };
    let (inner_name, args) = args.subcommand().unwrap_or((name, args));
    let invocation = Invocation { args };
    let find_game =
        || games::find_game(inner_name).expect("clap accepts only the games of the catalogue");
    if matches!(name, "det" | "matrix") {
        platform::tune_allocator();
    }
    match name {
        "play" => play::run_game(find_game(), &invocation),
        "practice" => practice::run_practice(&invocation),
        "det" | "matrix" => calculator::run_operation(inner_name, &invocation),
        "bot" => bot::run_bot(find_game(), &invocation),
        "replay" => replay::run_replay(&invocation),
        "demo" => demo::run_demo(&invocation),
        "stats" => stats::run_stats(&invocation),
        "watch" => rooms::watch_room(&invocation),
        "host" => host::run_host(&invocation),
        "list-accounts" => accounts::list_accounts(&invocation),
        "reset-password" => accounts::reset_password(&invocation),
        "rename-account" => accounts::rename_account(&invocation),
        "remove-account" => accounts::remove_account(&invocation),
        "check-data" => check_data::check_data(&invocation),
        "completions" => definition::print_completions(args),
        "manual" => definition::print_manual(),
        _ => {
            let subcommand = definition::list_game_subcommands().find(|subcommand| {
                subcommand.parent.unwrap_or(inner_name) == name && subcommand.name == inner_name
            });
            (subcommand.expect("clap accepts only registered subcommands").run)(&invocation)
        }
    }
}
