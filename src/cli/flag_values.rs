//! Reads a game's options from the flags that were passed.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::error::UsageError;
use crate::engine::{CliError, FileOption, GameInfo, OptionKind, Options, SubcommandContext};
use crate::text::decode_text;

/// Returns the level and the game's flags that were passed to this command.
pub fn parse_flags(
    info: &GameInfo,
    args: &ArgMatches,
    context: &dyn SubcommandContext,
) -> Result<Options, CliError> {
    let mut options = Options::default();
    if let Ok(Some(level)) = args.try_get_one::<String>(Options::LEVEL) {
        let level_info =
            info.levels.iter().find(|level_info| level_info.name.eq_ignore_ascii_case(level));
        let create_error = || UsageError::UnknownLevel {
            game_title: info.title,
            name: level.clone(),
            choices: info.levels.iter().map(|level| level.name).collect(),
        };
        options.set_text(Options::LEVEL, level_info.ok_or_else(create_error)?.name);
    }
    for spec in info.option_specs.iter().filter(|spec| is_flag_passed(args, spec.name)) {
        let value = match spec.kind {
            OptionKind::Switch => Some(Options::ON.into()),
            OptionKind::File(ref file) => {
                let path = args.get_one::<PathBuf>(spec.name);
                path.map(|path| read_file_option(file, path, context)).transpose()?
            }
            _ => args.get_one::<String>(spec.name).cloned(),
        };
        options.set_text(spec.name, &value.unwrap_or_default());
    }
    Ok(options)
}

fn read_file_option(
    file: &FileOption,
    path: &Path,
    context: &dyn SubcommandContext,
) -> Result<String, CliError> {
    if let Some(contents) = path.to_str().filter(|text| (file.is_contents)(text)) {
        return Ok(contents.into());
    }
    let bytes = context.read_bytes(path)?;
    let text = (file.convert)(&bytes, path).unwrap_or_else(|| Ok(decode_text(&bytes).into()));
    text.map_err(|error| CliError::from_file_error(path, error))
}

pub fn is_flag_passed(args: &ArgMatches, name: &str) -> bool {
    args.ids().any(|id| id == name)
        && args.value_source(name) == Some(clap::parser::ValueSource::CommandLine)
}
