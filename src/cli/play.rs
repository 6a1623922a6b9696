//! `parlour` and `parlour play`.

use super::error::UsageError;
use super::invocation::Invocation;
use super::{game_flags, hosted, rooms};
use crate::app::{JsonGame, StartScreen};
use crate::engine::{CliError, GameEntry, OptionKind, Options, SubcommandContext};
use crate::{console, process};
use clap::Command;

pub fn build_command() -> Command {
    game_flags::add_game_subcommands(Command::new("play").about("Play one game at once").after_help(
        "For a game's own options, type parlour play GAME --help.\n\nExamples:\n  parlour play mines --rows 12 --cols 20 --mines 40\n  parlour play twenty-one --level casino --user Ada\n  \
         printf 'hint\\nquit\\n' | parlour play memory --json",
    ), &[rooms::build_room_flag()])
}

pub fn run_menus(invocation: &Invocation) -> Result<(), CliError> {
    if invocation.is_json() {
        return Err(UsageError::MenusWithJson.into());
    }
    if invocation.args.get_flag(hosted::HOSTED_FLAG) {
        return hosted::run_hosted(invocation);
    }
    Ok(console::run_console(invocation.create_context(), StartScreen::Menus)?)
}

pub fn run_game(entry: &'static GameEntry, invocation: &Invocation) -> Result<(), CliError> {
    if let Some(name) = invocation.args.get_one::<String>(rooms::ROOM_FLAG) {
        return rooms::play_in_room(entry, name, invocation);
    }
    let options = game_flags::parse_and_resolve_options(entry, invocation)?;
    if !invocation.is_json() {
        validate_program(entry, &options)?;
        return Ok(console::run_console(
            invocation.create_context(),
            StartScreen::Play(entry, options),
        )?);
    }
    let (channel, context) = invocation.open_channel()?;
    let (mut protocol, first_reply) =
        JsonGame::start(context, entry, options).map_err(|error| {
            game_flags::classify_setup_error(entry.info, invocation.args, error.into_user_error())
        })?;
    Ok(channel.serve(&first_reply, |line| protocol.handle_line(line))?)
}

/// Checks that an external opponent can start. A failure is a usage error, whereas the menus would
/// only print it and continue.
fn validate_program(entry: &GameEntry, options: &Options) -> Result<(), CliError> {
    let mut programs =
        entry.info.option_specs.iter().filter(|spec| matches!(spec.kind, OptionKind::Program));
    if programs.any(|spec| options.get_text(spec.name).is_some())
        && let Ok(mut game) = entry.start_session(options, 0)
    {
        game.start_opponent(process::create_launcher(options)).map_err(CliError::from_usage)?;
    }
    Ok(())
}
