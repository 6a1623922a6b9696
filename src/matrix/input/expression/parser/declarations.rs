//! The setup lines of other languages that leave every value as it is, and the statements that may
//! not.

use super::prose::{match_assignment, take_line_prefix};
use crate::matrix::input::expression::allowlist::{NUMPY_MODULES, SYMPY_MODULES};
use crate::matrix::input::expression::detect::is_identifier_char;
use crate::matrix::input::expression::names::SymbolTable;
use crate::matrix::ring::formula::Symbol;

/// The modules whose members may be imported under their own names.
const MODULES: [&str; 6] = ["numpy", "numpy.linalg", "sympy", "math", "fractions", "decimal"];
/// The assumptions that do not change the arithmetic of a symbol.
const ASSUMPTIONS: [&str; 3] = ["real", "positive", "integer"];
/// Words that start a statement in some language, and therefore never a title.
const KEYWORDS: &str = "break class clear clearvars continue def del do elif else elseif end endfor \
    endif endwhile exit for from function global if import library load pkg quit repeat require \
    return switch syms try unless until using while with";

/// Matches a setup line such as `import numpy as np` or `syms k`. Returns the line, and each name
/// that it binds to a symbol.
pub fn match_declaration<'a>(
    text: &'a str,
    names: &SymbolTable,
) -> Option<(&'a str, Vec<(&'a str, Symbol)>)> {
    let line = take_line_prefix(text).split([';', '#', '%']).next()?.trim_end();
    let has_definitions = names.variables.values().any(|variable| !variable.is_from_earlier_line);
    let bindings = match &split_list(line)[..] {
        ["import", "numpy" | "sympy" | "math"]
        | ["clc"]
        | ["format", "long" | "short" | "rat" | "compact"]
        | ["pkg", "load", "symbolic"]
        | ["library(MASS)" | "library(Matrix)"]
        | ["init_printing()" | "sp.init_printing()" | "sympy.init_printing()"] => Vec::new(),
        ["clear"] | ["clear" | "close", "all"] if !has_definitions => Vec::new(),
        ["import", "numpy", "as", alias] if NUMPY_MODULES.contains(alias) => Vec::new(),
        ["import", "sympy", "as", alias] if SYMPY_MODULES.contains(alias) => Vec::new(),
        ["from", "sympy.abc", "import", members @ ..] if !members.contains(&"as") => {
            bind_symbols(members, members)?
        }
        ["from", module, "import", members @ ..]
            if MODULES.contains(module)
                && !has_definitions
                && members
                    .iter()
                    .all(|name| *name == "*" || is_identifier(name) && *name != "as") =>
        {
            Vec::new()
        }
        ["syms", words @ ..] => {
            let words =
                Vec::from_iter(words.iter().copied().filter(|word| !ASSUMPTIONS.contains(word)));
            bind_symbols(&words, &words)?
        }
        _ => match_symbols_call(line)?,
    };
    Some((line, bindings))
}

/// Matches a call such as `x, y = symbols('x y', real=True)` or `var('x')`.
fn match_symbols_call(line: &str) -> Option<Vec<(&str, Symbol)>> {
    let (head, arguments) = line.strip_suffix(')')?.split_once('(')?;
    let (targets, path) = head.split_once('=').unwrap_or(("", head));
    let callee = match path.trim().split_once('.') {
        Some((module, name)) => SYMPY_MODULES.contains(&module).then_some(name)?,
        None => path.trim(),
    };
    let (list, options) =
        arguments.trim_prefix('r').strip_prefix(['\'', '"'])?.split_once(['\'', '"'])?;
    let is_assumption = |option: &&str| {
        ASSUMPTIONS.contains(&option.trim_suffix("=True").trim_matches(['\'', '"']))
    };
    if !split_list(options).iter().all(is_assumption) {
        return None;
    }
    let symbols = split_list(list);
    match (callee, split_list(targets)) {
        ("var", targets) if targets.is_empty() => bind_symbols(&symbols, &symbols),
        ("var" | "symbols" | "Symbol" | "sym", targets) => bind_symbols(&targets, &symbols),
        _ => None,
    }
}

/// Pairs each of `names` with the symbol that `symbols` spells at the same index.
fn bind_symbols<'a>(names: &[&'a str], symbols: &[&str]) -> Option<Vec<(&'a str, Symbol)>> {
    if names.len() != symbols.len() || !names.iter().all(|name| is_identifier(name)) {
        return None;
    }
    let symbols = symbols.iter().map(|symbol| Symbol::from_name(symbol.trim_prefix('\\')));
    names.iter().zip(symbols).map(|(name, symbol)| Some((*name, symbol?))).collect()
}

fn split_list(text: &str) -> Vec<&str> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

fn is_identifier(word: &str) -> bool {
    word.chars().all(is_identifier_char)
}

/// Returns the line if it starts with a keyword, as a loop or an import does.
pub fn match_keyword_statement(text: &str) -> Option<&str> {
    let line = take_line_prefix(text);
    let word = line.split(|character| !is_identifier_char(character)).next()?;
    let is_keyword = KEYWORDS.split_whitespace().any(|keyword| keyword == word);
    (is_keyword && match_assignment(text).is_none()).then_some(line)
}
