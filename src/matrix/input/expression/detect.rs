//! Distinguishing an expression from a plain table.
//!
//! These heuristics only select the parser, which rejects any input that it cannot fully parse.

use super::allowlist;
use super::function::Function;
use super::language::Language;
use super::scope::Scope;
use crate::matrix::input::table::source::{is_decoration, iter_nonblank_lines};
use crate::matrix::input::table::split;

/// Detection samples at most this many lines, and `MAX_SAMPLE_LINE_BYTES` of each.
const MAX_SAMPLE_LINE_COUNT: usize = 50;
const MAX_SAMPLE_LINE_BYTES: usize = 2000;

fn sample_lines(text: &str) -> impl Iterator<Item = &str> {
    let truncate_line = |line| -> &str {
        &str::trim(line)[..str::trim(line).floor_char_boundary(MAX_SAMPLE_LINE_BYTES)]
    };
    iter_nonblank_lines(text)
        .filter(|line| !is_decoration(line))
        .take(MAX_SAMPLE_LINE_COUNT)
        .map(truncate_line)
}

/// Returns whether `text` appears to be an expression.
pub fn is_expression(text: &str, scope: &Scope) -> bool {
    if is_latex(text) {
        return true;
    }
    let names = scope.to_symbol_table(Language::Matlab);
    let mut has_other_lines = false;
    for line in sample_lines(text).map(|line| line.trim_start_matches(['>', ' '])) {
        let is_single_cell =
            || !split::has_comma(line) && split::split_spaced_formulas(line).nth(1).is_none();
        let is_call = || line.split([' ', '(']).next().and_then(Function::from_name).is_some();
        let mentions_matrix = || names.find_variables(line).iter().any(|name| name.has_matrix);
        let is_only_line = !has_other_lines && iter_nonblank_lines(text).nth(1).is_none();
        if has_matrix(line)
            || starts_with_row(line)
            || (is_only_line && scope.is_interactive || mentions_matrix()) && is_definition(line)
            || is_only_line
                && mentions_matrix()
                && (is_single_cell() || is_call() || line.contains('='))
        {
            return true;
        } else if !line.starts_with(char::is_alphabetic) {
            return false;
        }
        has_other_lines = true;
    }
    false
}

fn is_definition(line: &str) -> bool {
    let has_identifier = |(name, _): (&str, &str)| {
        name.starts_with(char::is_alphabetic)
            && name.trim_end_matches([' ', ':']).chars().all(is_identifier_char)
    };
    line.split_once('=').or(line.split_once("<-")).is_some_and(has_identifier)
}

pub fn is_identifier_char(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn is_latex(text: &str) -> bool {
    let mentions_matrix =
        |offset: usize| text[offset..].split(['{', '}']).nth(1).is_some_and(is_matrix_environment);
    memchr::memmem::find_iter(text.as_bytes(), b"\\begin{").take(20).any(mentions_matrix)
}

pub fn is_matrix_environment(name: &str) -> bool {
    name.contains("matrix") || name == "array" || name == "tabular"
}

/// Returns whether `line` contains or opens a matrix literal.
pub fn has_matrix(line: &str) -> bool {
    let line = &line[..line.floor_char_boundary(MAX_SAMPLE_LINE_BYTES)];
    let opens_matrix = |(offset, opener): (usize, &str)| {
        let before = line[..offset].trim_end();
        let inside = split::split_outside_brackets(&line[offset..], |character| {
            split::CLOSING_BRACKETS.contains(&character)
        })
        .next()
        .map_or("", |group| &group[1..]);
        let is_operand =
            before.is_empty() || before.ends_with(['=', ':', '(']) || before.ends_with("<-");
        let has_rows = inside.contains(';') || inside.trim_start().starts_with(opener);
        // R prints `[,1]` and `[1,]` as column and row labels.
        let is_name = inside.starts_with(',') || inside == "1,";
        match opener {
            "[" => {
                !is_name
                    && (is_operand
                        || has_rows
                        || inside.is_empty()
                        || split::split_cells(inside, true).nth(1).is_some()
                        || before.ends_with(['*', '+', '-', '@'])
                        || ends_with_function(before))
            }
            "{" => is_operand || has_rows && !before.ends_with(['^', '_', '}']),
            _ => {
                inside.contains(';') && !before.ends_with(is_identifier_char)
                    || is_operand
                        && !before.is_empty()
                        && (split::has_comma(inside)
                            || inside.trim().is_empty() && line.ends_with('('))
            }
        }
    };
    is_latex(line)
        || find_called_paths(line).any(|(path, _)| is_constructor(path))
        || line.match_indices(split::OPENING_BRACKETS).take(40).any(opens_matrix)
}

/// Returns whether `path` names a constructor, or any other function of NumPy.
fn is_constructor(path: &str) -> bool {
    match allowlist::find_function(path, Language::Matlab) {
        Some(overload) => overload.function.is_constructor(),
        None => path.split_once('.').is_some_and(|(module, name)| {
            allowlist::NUMPY_MODULES.contains(&module)
                && !name.ends_with(|last: char| last.is_ascii_digit() || last == '_')
        }),
    }
}

fn ends_with_function(text: &str) -> bool {
    let text = text.strip_suffix(" of").unwrap_or(text);
    text.rsplit(|character| !is_identifier_char(character))
        .next()
        .and_then(Function::from_name)
        .is_some_and(Function::is_prefix)
}

/// Finds each call in `line`: the path as written, and the text after its opening bracket.
pub fn find_called_paths(line: &str) -> impl Iterator<Item = (&str, &str)> {
    memchr::memchr2_iter(b'(', b'[', line.as_bytes()).filter_map(|offset| {
        let path = line[..offset]
            .rsplit(|character| !is_identifier_char(character) && character != '.')
            .next()?
            .trim_start_matches(|first: char| !first.is_alphabetic());
        (!path.is_empty()).then(|| (path, &line[offset + 1..]))
    })
}

/// Returns whether a leading parenthesis opens a row or a matrix, rather than a table cell such as
/// `(Intercept)`, the accounting negative `(1,234.00)`, or `(a + b)^2`.
fn starts_with_row(line: &str) -> bool {
    if !line.starts_with('(') {
        return false;
    }
    let Some((inside, rest)) = split::split_first_group(line) else { return true };
    let rest = rest.trim_start_matches([' ', '\t', ',', ';']);
    if split::split_cells(inside, true).nth(1).is_some() {
        !rest.starts_with(|first: char| first.is_ascii_digit() || "-$€£".contains(first))
    } else {
        rest.is_empty()
            && (inside.is_empty()
                || inside.contains(|character: char| {
                    character.is_ascii_digit() || "[{(;".contains(character)
                }))
    }
}
