//! Converts the games' declarations of subcommands and arguments to clap's.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, value_parser};

use crate::cli::flags::{build_option, build_switch};
use crate::engine::{ArgumentKind, ArgumentSpec, OptionKind, OptionSpec, Subcommand};

pub fn build_subcommand(subcommand: &Subcommand) -> Command {
    let mut command = Command::new(subcommand.name)
        .aliases(subcommand.aliases)
        .about(subcommand.about)
        .after_help(subcommand.examples);
    for spec in (subcommand.list_arguments)() {
        command = command.arg(build_argument(spec));
    }
    for &(name, help) in subcommand.help_overrides {
        command = command.mut_arg(name, |arg| arg.help(help));
    }
    command
}

pub fn build_option_flag(spec: &OptionSpec) -> Arg {
    build_argument(ArgumentSpec::from_option(spec))
}

pub fn build_argument(spec: ArgumentSpec) -> Arg {
    let positional = || Arg::new(spec.name).required(true).help(spec.help);
    let flag = |value_name| build_option(spec.name, value_name, spec.help);
    let arg = match spec.kind {
        ArgumentKind::PositionalText => positional(),
        ArgumentKind::PositionalPath => positional().value_parser(value_parser!(PathBuf)),
        ArgumentKind::Text { value_name } => flag(value_name),
        ArgumentKind::Count => {
            flag("N").value_parser(value_parser!(u64).range(1..)).default_value("1")
        }
        ArgumentKind::Option(kind) => match kind {
            OptionKind::Switch => build_switch(spec.name, spec.help),
            OptionKind::Number(..) => flag("N"),
            OptionKind::Choice(names) => {
                flag("NAME").value_parser(PossibleValuesParser::new(names))
            }
            OptionKind::Program => flag("COMMAND"),
            OptionKind::Cell => flag("R,C"),
            OptionKind::File(_) => flag("FILE").value_parser(value_parser!(PathBuf)),
        },
    };
    arg.conflicts_with_all(spec.conflicts_with).required_unless_present_any(spec.required_unless)
}
