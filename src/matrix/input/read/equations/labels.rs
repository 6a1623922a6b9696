//! Equation labels, such as `(a)`, `2.` and `---(1)`.
//!
//! Some could also be factors. Those are labels only if they number the equations in order.

use crate::matrix::MatrixError;
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::source::Source;

const ROMAN_NUMERALS: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];
/// The characters of a line that leads from an equation to its label.
const LEADER_CHARS: &str = "-–—─_.…⋯·>→⟶ \t";

/// How clearly a label is set off from its equation.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separation {
    /// It cannot be part of a formula.
    Certain,
    /// A space precedes or follows it, as in `5 (1)`.
    Spaced,
    /// It is set off like a label, but may be a value, as in `5 (E1)` and `5 -(1)`.
    Unclear,
    /// It reads as ordinary arithmetic, as in `5(1)` and `5 - (1)`.
    Attached,
}

/// A possible label at one end of an equation.
#[derive(Clone, Copy)]
struct Label<'a> {
    text: &'a str,
    /// The number or letters, without punctuation.
    name: &'a str,
    separation: Separation,
    /// The equation without the label.
    rest: &'a str,
}

/// Returns the position in a sequence that the label `name` denotes, as `3`, `2.3`, `c` and `iii` do.
fn parse_ordinal(name: &str) -> Option<usize> {
    let lowercase = name.get(..8).map_or(name, |_| "").to_ascii_lowercase();
    match lowercase.as_bytes() {
        _ if let Some(index) = ROMAN_NUMERALS.iter().position(|numeral| *numeral == lowercase) => {
            Some(index + 1)
        }
        [letter @ b'a'..=b'h'] => Some(usize::from(letter - b'a') + 1),
        _ if lowercase.split(['.', '-']).all(is_digits) => {
            lowercase.rsplit(['.', '-']).next()?.parse().ok()
        }
        _ => None,
    }
}

/// Strips the word "Eq." or "equation" from the start of `name`, if it has one.
fn strip_equation_word(name: &str) -> Option<&str> {
    let length = ["equation", "eqn", "eq"]
        .into_iter()
        .find(|word| name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))?
        .len();
    Some(name[length..].trim_start_matches(['.', ' ']))
        .filter(|number| parse_ordinal(number).is_some())
}

/// Returns whether `name` is one word with a letter, which a formula would not put in brackets.
fn is_word(name: &str) -> bool {
    name.chars().all(char::is_alphanumeric) && name.contains(char::is_alphabetic)
}

const fn is_marker(character: char) -> bool {
    matches!(character, '①'..='⑳' | '•')
}

fn find_leading_label(equation: &str) -> Option<Label<'_>> {
    let length = match equation.chars().next()? {
        first if is_marker(first) => first.len_utf8(),
        '(' | '[' => equation.find([')', ']'])? + 1,
        _ => equation.find([')', '.'])? + 1,
    };
    let (text, after) = equation.split_at(length);
    let rest = after.trim_start();
    let name = text.trim_start_matches(['(', '[']).trim_end_matches([')', ']', '.']);
    let is_bracketed = text.starts_with(['(', '[']);
    let separation = match parse_ordinal(name) {
        _ if text.starts_with(is_marker) || is_bracketed && strip_equation_word(name).is_some() => {
            Separation::Certain
        }
        None if is_bracketed
            && is_word(name)
            && !rest.starts_with(['+', '*', '/', '^', '='])
            && (rest.len() < after.len()
                || name.contains(char::is_numeric) && name.starts_with(['Q', 'E', 'L'])) =>
        {
            Separation::Unclear
        }
        None => return None,
        Some(_)
            if !is_bracketed
                && rest.len() == after.len()
                && rest.starts_with(char::is_numeric)
                && text.ends_with('.') =>
        {
            return None;
        }
        Some(_) if !is_bracketed && text.ends_with(')') => Separation::Certain,
        Some(_) if rest.starts_with(['+', '*', '/', '^', '=']) => return None,
        Some(_) if rest.len() == after.len() => Separation::Attached,
        Some(_) if !is_bracketed && !is_digits(name) => Separation::Certain,
        Some(_) => Separation::Spaced,
    };
    Some(Label { text, name, separation, rest })
}

fn find_trailing_label(equation: &str) -> Option<Label<'_>> {
    let is_bracketed = equation.ends_with([')', ']', '}']);
    let start = match equation.char_indices().next_back()? {
        (offset, last) if is_marker(last) => offset,
        _ if is_bracketed => equation.rfind(['(', '[', '{'])?,
        _ => {
            let word_start =
                |text: &str| text.trim_end_matches(|last: char| last.is_ascii_alphanumeric()).len();
            let number_start = word_start(equation);
            let phrase_start = word_start(equation[..number_start].trim_end_matches(['.', ' ']));
            if strip_equation_word(&equation[phrase_start..]).is_some() {
                phrase_start
            } else {
                number_start
            }
        }
    };
    let (before, text) = equation.split_at(start);
    let name = text.trim_matches(['(', ')', '[', ']', '{', '}', ' ']);
    let rest = before.trim_end_matches(|last| LEADER_CHARS.contains(last));
    let leader = before[rest.len()..].trim();
    let is_named = text.starts_with(is_marker)
        || strip_equation_word(name).is_some() && rest.len() < before.len()
        || is_bracketed && !name.is_empty() && name.chars().all(|character| character == '*');
    let mark_count = leader.chars().filter(|character| !character.is_whitespace()).count();
    let has_leader = mark_count >= if is_bracketed { 2 } else { 3 } && !leader.contains("- -")
        || leader.contains(['—', '─', '…', '⋯', '→', '⟶']) && (is_bracketed || is_named);
    let is_after_function = rest.chars().rev().take_while(|last| last.is_alphabetic()).count() > 2;
    // The dots of `0.333...(1)` may belong to the number.
    let is_repeating = before[rest.len()..].starts_with(['.', '…'])
        && rest.trim_end_matches(|last: char| last.is_ascii_digit()).ends_with('.');
    let separation = match parse_ordinal(name) {
        _ if is_repeating || rest.ends_with(['+', '*', '/', '^', '=']) => return None,
        _ if text.starts_with('{')
            && !(before.ends_with(' ') && rest.ends_with(char::is_numeric)) =>
        {
            return None;
        }
        _ if is_named && (has_leader || leader.is_empty()) => Separation::Certain,
        None if is_bracketed && is_word(name) && has_leader => Separation::Certain,
        None if is_bracketed
            && is_word(name)
            && rest.len() < before.len()
            && !is_after_function =>
        {
            Separation::Unclear
        }
        None => return None,
        Some(_) if has_leader => Separation::Certain,
        Some(_) if !is_bracketed && leader != "--" => return None,
        Some(_) if matches!(leader, "" | ".") && before.ends_with(char::is_whitespace) => {
            Separation::Spaced
        }
        Some(_) if before.ends_with(" -") && is_bracketed => Separation::Unclear,
        Some(_) => Separation::Attached,
    };
    Some(Label { text, name, separation, rest })
}

/// Returns whether `text` is only a label in brackets, with or without a leader.
pub fn is_lone_label(text: &str) -> bool {
    text.ends_with(')') && find_trailing_label(text).is_some_and(|label| label.rest.is_empty())
}

/// Fails if a wide gap sets off R1, R2 and so on at one end of all `equations`.
fn reject_numbered_column(source: Source, equations: &[&str]) -> Result<(), MatrixError> {
    for is_leading in [true, false] {
        let has_name = |equation: &str, number: usize| {
            let mut parts = equation.split("  ").flat_map(|part| part.split('\t'));
            let name = if is_leading { parts.next() } else { parts.last() };
            // A gap beside an operator only aligns the terms.
            let find_neighbour = |name: &str| {
                if is_leading {
                    equation[name.len()..].trim_start().chars().next()
                } else {
                    equation[..equation.len() - name.len()].trim_end().chars().next_back()
                }
            };
            name.filter(|name| find_neighbour(name).is_some_and(char::is_alphanumeric)).is_some_and(
                |name| {
                    name.trim().trim_start_matches(char::is_uppercase).parse() == Ok(number)
                        && !is_digits(name.trim())
                },
            )
        };
        if equations.len() > 1
            && equations.iter().zip(1..).all(|(equation, number)| has_name(equation, number))
        {
            return Err(source.error_at(equations[0], "may have a label or a factor at one end: leave a label out, or write * beside a factor"));
        }
    }
    Ok(())
}

/// Strips the labels of `equations`, and returns them.
pub fn strip_labels<'a>(
    source: Source,
    equations: &mut [&'a str],
) -> Result<Vec<&'a str>, MatrixError> {
    reject_numbered_column(source, equations)?;
    let mut stripped_labels = Vec::new();
    for find_label in [find_leading_label, find_trailing_label] {
        let labels = Vec::from_iter(equations.iter().map(|equation| find_label(equation)));
        let ordinals =
            Vec::from_iter(labels.iter().map_while(|label| parse_ordinal(label.as_ref()?.name)));
        let is_sequence = labels.len() > 1
            && ordinals.len() == labels.len()
            && ordinals.array_windows().all(|[previous, next]| previous + 1 == *next);
        let has_symbol = |name: &str| {
            name.len() == 1
                && name != "i"
                && labels.iter().flatten().any(|label| label.rest.contains(name))
        };
        for (index, label) in labels.iter().enumerate() {
            let Some(Label { text, name, separation, rest }) = *label else { continue };
            let is_label = match separation {
                Separation::Certain => true,
                Separation::Spaced if is_digits(name) => {
                    is_sequence || name.parse() == Ok(index + 1) && !rest.starts_with("- ")
                }
                Separation::Spaced if name.contains(['.', '-']) && !is_sequence => continue,
                Separation::Spaced => {
                    is_sequence && (name.contains(['.', '-']) || !has_symbol(name))
                }
                Separation::Attached
                    if is_sequence
                        && ordinals[0] == 1
                        && !name.contains(['.', '-'])
                        && !(text.ends_with(']') && rest.ends_with(char::is_alphabetic)) =>
                {
                    false
                }
                Separation::Attached => continue,
                Separation::Unclear => false,
            };
            if !is_label {
                return Err(source.error_at(
                    text,
                    "may be a label or a value: leave a label out, or write * beside a factor",
                ));
            }
            equations[index] = rest;
            stripped_labels.push(text);
        }
    }
    Ok(stripped_labels)
}
