//! The source of the matrix, and the flags that control how it is parsed.

use crate::cli::error::UsageError;
use crate::cli::flags::{build_option, build_switch};
use crate::cli::invocation::{Invocation, read_bytes};
use crate::console;
use crate::console::print_to_stderr;
use crate::engine::{CliError, SubcommandContext};
use crate::matrix::MAX_INPUT_BYTES;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::read;
use crate::matrix::input::table::{FormulaPolicy, Orientation, ReadOptions, Shape};
use clap::{Arg, value_parser};
use dashu_int::UBig;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

const MAX_MODULUS_DIGITS: usize = 10_000;

pub fn build_flags() -> Vec<Arg> {
    vec![
        Arg::new("input")
            .value_name("FILE | MATRIX")
            .value_parser(value_parser!(PathBuf))
            .allow_hyphen_values(true)
            .help("A file, or the matrix or an expression itself [default: standard input]"),
        build_switch("symbols", "A bare table's cells are formulas, and none is a label"),
        build_option("names", "LIST", "Take each of these as one plain symbol, such as Ixx,kp,i")
            .action(clap::ArgAction::Append)
            .value_parser(parse_names),
        build_option("mod", "M", "Work modulo M, a whole number from 2 up")
            .value_parser(parse_modulus)
            .allow_negative_numbers(true)
            .conflicts_with("digits"),
        build_option(
            "delimiter",
            "MARK",
            "What splits a row: one character, or comma, semicolon, tab or space",
        )
        .value_parser(parse_separator),
        build_option("decimal", "MARK", "The decimal mark: . or , (also point or comma)")
            .value_parser(parse_decimal_separator),
        build_switch("labels", "The first column holds labels, whatever they look like"),
        build_switch("no-labels", "The first column is part of the matrix")
            .conflicts_with("labels"),
        build_option("sheet", "NAME", "A workbook's sheet, where several hold data"),
        build_option("orient", "WAY", "Whether the members of a JSON object are rows or columns")
            .value_parser(parse_orientation),
        build_switch("header", "The first row is a header, though it holds numbers"),
        build_switch("no-header", "The first row is part of the matrix").conflicts_with("header"),
    ]
}

fn parse_modulus(text: &str) -> Result<UBig, &'static str> {
    if text.len() > MAX_MODULUS_DIGITS {
        return Err("give at most 10,000 digits");
    }
    text.parse()
        .ok()
        .filter(|modulus| *modulus > UBig::ONE)
        .ok_or("expected an integer of at least 2")
}

fn parse_names(list: &str) -> Result<String, String> {
    Scope::default().declare_symbols(list).map(|()| list.into()).map_err(|error| error.to_string())
}

fn parse_orientation(name: &str) -> Result<Orientation, &'static str> {
    Orientation::from_name(name).ok_or("give rows or columns")
}

fn parse_separator(text: &str) -> Result<char, &'static str> {
    match text {
        "comma" => Ok(','),
        "semicolon" => Ok(';'),
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        "point" | "dot" => Ok('.'),
        _ => text.parse().map_err(|_| "give one character, or comma, semicolon, tab or space"),
    }
}

fn parse_decimal_separator(text: &str) -> Result<char, &'static str> {
    parse_separator(text)
        .ok()
        .filter(|separator| matches!(separator, '.' | ','))
        .ok_or("give . or ,")
}

pub fn get_modulus(invocation: &Invocation) -> Option<UBig> {
    invocation.args.get_one("mod").cloned()
}

pub fn read_entries(invocation: &Invocation, shape: Shape) -> Result<ParsedInput, CliError> {
    let args = invocation.args;
    let mut scope = Scope::default();
    scope.modulus = get_modulus(invocation);
    for list in args.get_many::<String>("names").into_iter().flatten() {
        scope.declare_symbols(list)?;
    }
    let monitor = &*console::create_monitor(invocation.capabilities());
    let get_override = |flag: &str, negated_flag: &str| {
        (args.get_flag(flag) || args.get_flag(negated_flag)).then(|| args.get_flag(flag))
    };
    let options = ReadOptions {
        monitor,
        orientation: args.get_one("orient").copied(),
        delimiter: args.get_one("delimiter").copied(),
        decimal_separator: args.get_one("decimal").copied(),
        has_header: get_override("header", "no-header"),
        has_labels: get_override("labels", "no-labels"),
        sheet: args.get_one::<String>("sheet").map(String::as_str),
        formulas: if args.get_flag("symbols") {
            FormulaPolicy::Everywhere
        } else {
            FormulaPolicy::InBrackets { opt_in_hint: "pass --symbols" }
        },
        shape,
        ..ReadOptions::default()
    };
    let Some(path) = args.get_one::<PathBuf>("input").filter(|path| *path != Path::new("-")) else {
        if std::io::stdin().is_terminal() {
            print_to_stderr("note", "type or paste the matrix, then press Ctrl-D");
        }
        return Ok(read::parse_bytes(
            &read_bytes(Path::new("-"), MAX_INPUT_BYTES)?,
            options,
            &mut scope,
        )?);
    };
    let text = path.to_string_lossy();
    let has_math_syntax = text.contains(['[', '{', ';', '\n', '('])
        || shape == Shape::Value && text.contains(['+', '*', '^', '=', '√'])
        || shape == Shape::System && text.contains('=');
    if text.starts_with("--") && !path.exists()
        || text.starts_with('-') && text[1..].starts_with(char::is_alphabetic) && !has_math_syntax
    {
        return Err(UsageError::UnknownCalculatorFlag { flag: path.clone() }.into());
    }
    let is_inline =
        has_math_syntax || !text.contains(char::is_alphabetic) || text.parse::<f64>().is_ok();
    if is_inline && !path.exists() {
        return Ok(read::parse_text(&text, options, &mut scope)?);
    }
    read::parse_bytes(&read_bytes(path, MAX_INPUT_BYTES)?, options, &mut scope)
        .map_err(|error| CliError::from_file_error(path, error))
}
