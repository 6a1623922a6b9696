//! Builds flags from each game's metadata, and resolves their values to valid options.

use clap::{Arg, ArgMatches, Command};

use super::flag_values::is_flag_passed;
use super::invocation::Invocation;
use super::specs::{build_argument, build_option_flag};
use crate::engine::{
    ArgumentSpec, CliError, GameEntry, GameInfo, MissingOption, OptionKind, OptionSpec, Options,
    SCREEN_OPTION, SetupError, SubcommandContext,
};
use crate::games::CATALOGUE;
use crate::text::UserError;
use crate::text::format::join_list;

/// Adds a subcommand for each game, with its levels, its own flags and `shared_flags`.
pub fn add_game_subcommands(command: Command, shared_flags: &[Arg]) -> Command {
    let is_for_bots = command.get_name() == "bot";
    let games = CATALOGUE.iter().map(|GameEntry { info, .. }| {
        // A switch that is also a setting affects only a human player.
        let is_unused = |spec: &OptionSpec| {
            if is_for_bots {
                matches!(spec.kind, OptionKind::Switch) && spec.setting_label.is_some()
            } else {
                info.non_play_options.contains(&spec.name)
            }
        };
        let levels = format!("{} [default: the first]", format_level_names(info));
        Command::new(info.name)
            .aliases(info.aliases)
            .about(info.title)
            .arg(build_argument(ArgumentSpec::LEVEL).help(levels))
            .args(shared_flags)
            // `--screen` is already global.
            .args(
                info.option_specs
                    .iter()
                    .filter(|spec| spec.name != SCREEN_OPTION.name)
                    .map(|spec| build_option_flag(spec).hide(is_unused(spec))),
            )
    });
    command
        .subcommand_required(true)
        .subcommand_value_name("GAME")
        .disable_help_subcommand(true)
        .subcommands(games)
}

/// Parses a game's flags, and applies the command line's defaults. A required option may still be
/// missing.
pub fn parse_and_resolve_options(
    entry: &GameEntry,
    invocation: &Invocation,
) -> Result<Options, CliError> {
    resolve_options(entry, invocation, invocation.parse_options(entry.info)?)
}

/// Normalises `flags`, fills in the defaults of missing options, and validates the result.
pub fn resolve_options(
    entry: &GameEntry,
    invocation: &Invocation,
    flags: Options,
) -> Result<Options, CliError> {
    let mut options = (entry.normalize_flags)(flags).map_err(CliError::from_usage)?;
    loop {
        match (entry.validate_options)(&options) {
            Err(SetupError::Missing(MissingOption { key, default_value: Some(value), .. })) => {
                options.set_text(key, value)
            }
            Err(SetupError::Invalid(error)) => {
                return Err(classify_setup_error(entry.info, invocation.args, error));
            }
            Ok(()) | Err(SetupError::Missing(_)) => return Ok(options),
        }
    }
}

/// Classifies a setup `error`: a usage error, unless the options include a file's contents.
pub fn classify_setup_error(info: &GameInfo, args: &ArgMatches, error: UserError) -> CliError {
    let has_file = info
        .option_specs
        .iter()
        .any(|spec| matches!(spec.kind, OptionKind::File(_)) && is_flag_passed(args, spec.name));
    if has_file { CliError::InvalidData(error) } else { CliError::Usage(error) }
}

fn format_level_names(info: &GameInfo) -> String {
    join_list(info.levels.iter().map(|level| level.name), "or")
}
