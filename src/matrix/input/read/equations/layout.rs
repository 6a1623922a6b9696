//! Removing the markup around equations. It is replaced by spaces, so that positions stay valid.

use super::prose::is_instruction_word;
use crate::matrix::input::table::source::{first_line, is_decoration};
use crate::matrix::input::table::split;
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// An innermost LaTeX matrix without `=`, a row break, words, or other markup.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"(?<matrix>\\begin\{(?:[pbBvV]?matrix|smallmatrix|array)\*?\}[^=]*?\\end\{(?:[pbBvV]?matrix|smallmatrix|array)\*?\})",
        r"|(?<break>\\\\(?:\[[0-9.]+[a-z]{2}\])?)",
        r"|\\(?:text|mbox|textrm)\{(?<words>[A-Za-z ,:]*)\}",
        r"|\\(?:begin|end)\{(?:d?cases|align(?:at|ed|edat)?|array|matrix|eqnarray|equation|gather(?:ed)?|split)\*?\}(?:\{[0-9lcr@ ]*\})?",
        r"|\\(?:tag\*?|label)\{[^{}]*\}|\\nonumber|\\notag|\\displaystyle",
        r"|\\left *(?:\\\{|\\lbrace|\.)|\\right *(?:\\\}|\.)|\\q?quad|\\[\[\]()]|\\[,;:! {}]|\{\}|[&$⎧⎨⎩⎪]",
    ))
    .expect("the pattern is valid")
});

/// Returns `text` with a space for each character of markup, `;` for each LaTeX row break, and a
/// decimal point for each decimal comma if `has_decimal_commas`.
pub fn strip_layout(text: &str, has_decimal_commas: bool) -> String {
    let mut text = strip_comments(text);
    if text.bytes().any(|byte| matches!(byte, b'\\' | b'{' | b'&' | b'$' | 0x80..)) {
        text = MARKUP.replace_all(&text, replace_markup).into_owned();
    }
    if has_decimal_commas {
        text = replace_decimal_commas(&text);
    }
    strip_enclosing_bracket(separate_terms_in_d(&text))
}

fn to_spaces(text: &str) -> String {
    " ".repeat(text.chars().count())
}

fn replace_markup(captures: &Captures) -> String {
    let is_instruction = |words: &str| {
        words.split([' ', ',', ':']).all(|word| word.is_empty() || is_instruction_word(word))
    };
    match captures.name("words") {
        Some(words) if is_instruction(words.as_str()) => {
            format!("{:>1$} ", words.as_str(), captures[0].len() - 1)
        }
        Some(_) => captures[0].into(),
        // One clause is on one line.
        None if captures.name("matrix").is_some() && !captures[0].contains('%') => {
            captures[0].replace(['\r', '\n'], " ")
        }
        None if captures.name("matrix").is_some() => captures[0].into(),
        None if captures.name("break").is_some() => to_spaces(&captures[0]).replacen(' ', ";", 1),
        None => to_spaces(&captures[0]),
    }
}

/// Blanks comments, code fences and rules.
fn strip_comments(text: &str) -> String {
    let mut stripped = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        let line = first_line(rest);
        let code_length =
            if is_decoration(line) { 0 } else { line.find('#').unwrap_or(line.len()) };
        let line_end = rest.len().min(line.len() + 1);
        stripped.extend([
            &line[..code_length],
            &to_spaces(&line[code_length..]),
            &rest[line.len()..line_end],
        ]);
        rest = &rest[line_end..];
    }
    stripped
}

fn replace_decimal_commas(text: &str) -> String {
    let is_digit_at = |offset: Option<usize>| {
        offset.and_then(|offset| text.as_bytes().get(offset)).is_some_and(u8::is_ascii_digit)
    };
    let replace = |(offset, character): (usize, char)| match character {
        ',' if is_digit_at(offset.checked_sub(1)) && is_digit_at(Some(offset + 1)) => '.',
        _ => character,
    };
    text.char_indices().map(replace).collect()
}

/// Blanks a bracket around all equations, or a lone brace before them.
fn strip_enclosing_bracket(mut text: String) -> String {
    let body = text.trim();
    let start = text.len() - text.trim_start().len();
    let has_sign = |inside: &str| {
        split::split_outside_brackets(inside, |character| character == '=').nth(1).is_some()
    };
    if !body.starts_with(split::OPENING_BRACKETS) {
        return text;
    }
    match split::split_first_group(body) {
        Some((inside, _)) if has_sign(inside) => {
            let end = start + 1 + inside.len();
            text.replace_range(end..=end, " ");
        }
        None if body.starts_with('{') => {}
        _ => return text,
    }
    text.replace_range(start..=start, " ");
    text
}

/// Inserts a space after the d of `3a+2d-5b`, which is an unknown, and not Fortran's exponent.
fn separate_terms_in_d(text: &str) -> String {
    let mut separated = String::with_capacity(text.len());
    let mut is_in_matrix = false;
    for part in text.split_inclusive(['d', 'D']) {
        if !is_in_matrix
            && part.starts_with(['-', '+'])
            && matches!(separated.as_bytes(), [.., b'0'..=b'9', _])
        {
            separated.push(' ');
        }
        // In a matrix, the space would start another entry.
        is_in_matrix =
            part.rfind(['[', ']']).map_or(is_in_matrix, |offset| part[offset..].starts_with('['));
        separated += part;
    }
    separated
}
