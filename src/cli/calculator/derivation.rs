//! The flags that request a derivation, and its output.

use crate::cli::error::UsageError;
use crate::cli::flags::{build_option, build_switch};
use crate::cli::invocation::{Invocation, print_line};
use crate::engine::{CliError, SubcommandContext};
use crate::matrix::steps::{Derivation, DerivationMethod, DerivationRequest, RowOrColumn};
use clap::{Arg, value_parser};
use std::path::PathBuf;

pub fn build_flags() -> Vec<Arg> {
    vec![
        build_option("steps", "METHOD", "Show the working, up to order 8")
            .num_args(0..=1)
            .require_equals(true)
            .value_parser(DerivationMethod::ALL.map(DerivationMethod::name)),
        build_option(
            "along",
            "LINE",
            "Expand by cofactors along this row or column, such as row2 or col3",
        )
        .value_parser(parse_row_or_column),
        build_switch("latex", "Show the working as a LaTeX document"),
    ]
}

/// Builds a hidden argument for values after the matrix. They are accepted only so that `--steps
/// cofactors` gets a specific error.
pub fn build_extra_argument() -> Arg {
    Arg::new("extra").num_args(1..).value_parser(value_parser!(PathBuf)).hide(true)
}

pub fn is_latex(invocation: &Invocation) -> bool {
    invocation.args.get_flag("latex")
}

fn parse_row_or_column(text: &str) -> Result<RowOrColumn, &'static str> {
    RowOrColumn::from_name(text).ok_or("give a row or a column, such as row2 or col3")
}

/// Returns `None` unless the flags request steps. Call it before reading input, so that a usage
/// error is immediate.
pub fn parse_request(invocation: &Invocation) -> Result<Option<DerivationRequest>, CliError> {
    let args = invocation.args;
    let method = args.get_one::<String>("steps").and_then(|name| DerivationMethod::from_name(name));
    let extra_arguments = || args.get_many::<PathBuf>("extra").into_iter().flatten();
    let arguments = args.get_one::<PathBuf>("input").into_iter().chain(extra_arguments());
    let mut non_file_arguments =
        arguments.filter(|word| !word.exists()).filter_map(|word| word.to_str());
    if args.contains_id("steps")
        && method.is_none()
        && let Some(name) =
            non_file_arguments.find(|word| DerivationMethod::from_name(word).is_some())
    {
        return Err(UsageError::DetachedMethod { method: name.to_lowercase() }.into());
    } else if let Some(argument) = extra_arguments().next() {
        return Err(
            UsageError::UnexpectedArgument { argument: argument.to_string_lossy().into() }.into()
        );
    }
    let along = args.get_one::<RowOrColumn>("along").copied();
    if !args.contains_id("steps") && !is_latex(invocation) && along.is_none() {
        return Ok(None);
    }
    DerivationRequest::new(method, along).map(Some).map_err(CliError::from_usage)
}

/// Formats `derivation` for the JSON field `steps`.
pub fn format_steps(derivation: &Derivation, invocation: &Invocation) -> String {
    if is_latex(invocation) {
        derivation.to_latex()
    } else {
        derivation.to_text(invocation.capabilities()).to_string()
    }
}

pub fn print_steps(derivation: &Derivation, invocation: &Invocation) -> Result<(), CliError> {
    if is_latex(invocation) {
        print_line(derivation.to_latex())
    } else {
        invocation.print_text(&derivation.to_text(invocation.capabilities()))
    }
}
