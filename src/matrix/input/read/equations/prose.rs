//! The words around equations: titles, instructions, and the list of unknowns after `for`.

use crate::matrix::input::expression::SEPARATING_WORDS;
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::source::find_offset;
use crate::matrix::ring::formula::Symbol;

/// Words that start an instruction.
const VERBS: [&str; 9] =
    ["solve", "find", "determine", "calculate", "compute", "let", "consider", "suppose", "assume"];
/// Words that continue an instruction, as in "Solve the following system of equations".
const FILLER_WORDS: [&str; 14] = [
    "the",
    "this",
    "these",
    "following",
    "system",
    "linear",
    "simultaneous",
    "simultaneously",
    "equation",
    "equations",
    "of",
    "such",
    "that",
    "for",
];

fn is_listed(word: &str, list: &[&str]) -> bool {
    let word = word.trim_end_matches([',', '.', ':']);
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_instruction_word(word: &str) -> bool {
    [&VERBS[..], &SEPARATING_WORDS, &FILLER_WORDS].iter().any(|list| is_listed(word, list))
}

fn is_greek_name(word: &str) -> bool {
    Symbol::from_name(word).is_some_and(|symbol| !symbol.has_subscript())
}

fn has_operator(text: &str) -> bool {
    text.contains(['+', '*', '^', '=', '<', '>', '≤', '≥', '≠', '≡', '[', '{', '\\'])
}

/// Returns the part of `text` up to the end of its slice `word`.
fn take_through<'a>(text: &'a str, word: &str) -> &'a str {
    &text[..find_offset(text, word) + word.len()]
}

/// Returns whether `line`, which has no equation, is a title such as "Exercise 3", "Q1" or "2.".
pub fn is_title(line: &str) -> bool {
    let has_word = line
        .split(|character: char| !character.is_alphabetic())
        .any(|word| word.chars().count() > 3 && !is_greek_name(word) || is_instruction_word(word));
    let numbering =
        line.trim_start_matches(|first: char| first.is_alphabetic() || " .#".contains(first));
    let is_numbered = line.starts_with(char::is_uppercase)
        && numbering.starts_with(|first: char| first.is_ascii_digit())
        && !numbering.contains([' ', '-']);
    let is_label = line.len() <= 6 && line.ends_with(['.', ')']);
    !has_operator(line.trim_matches('*'))
        && (has_word || is_numbered || is_label || line.ends_with(':'))
}

/// Returns whether `line` is an instruction such as "Find x and y", which may follow the equations.
pub fn is_instruction(line: &str) -> bool {
    let mut words = line.split_whitespace().skip_while(|word| is_listed(word, &SEPARATING_WORDS));
    !has_operator(line)
        && words.next().is_none_or(|word| is_listed(word, &VERBS) || is_listed(word, &["for"]))
}

/// Returns the prose that starts `clause`: a label that ends with a colon, or an instruction.
pub fn match_leading_prose(clause: &str) -> Option<&str> {
    let left_side = &clause[..clause.find('=')?];
    if let Some((label, rest)) = left_side.trim_end_matches(':').rsplit_once(':') {
        // In `x : 2 = 3` the colon divides.
        let has_word =
            label.contains(char::is_uppercase) || label.chars().count() > 3 && is_title(label);
        let is_ordinal = label.chars().all(char::is_alphanumeric)
            && rest.starts_with(' ')
            && rest.contains(char::is_alphabetic);
        let is_ratio = label.trim().chars().count() == 1 && !is_ordinal;
        return ((has_word || is_ordinal) && !is_ratio && !has_operator(label))
            .then(|| &clause[..=label.len() + usize::from(rest.starts_with("- "))]);
    }
    let mut words = left_side.split_whitespace().peekable();
    let first_word =
        words.next_if(|word| is_listed(word, &VERBS) || is_listed(word, &SEPARATING_WORDS))?;
    // In "Find x and y if", the last word shows where the equations start.
    let sentence_end = words
        .clone()
        .take_while(|word| !has_operator(word))
        .filter(|word| is_listed(word, &["if", "given", "where", "when", "that", "from"]))
        .last();
    let last_word = sentence_end.or_else(|| {
        words.take_while(|word| is_instruction_word(word) && !is_listed(word, &["for"])).last()
    });
    Some(take_through(clause, last_word.unwrap_or(first_word)))
}

/// Returns the instruction after the last equation of `line`, such as "for x, y" or "Find x".
pub fn match_trailing_prose(line: &str) -> Option<&str> {
    let right_side = &line[line.rfind('=')?..];
    let mut words = right_side.split([' ', '\t', ',', ';']);
    let first_word = words.find(|word| is_listed(word, &VERBS) || is_listed(word, &["for"]))?;
    Some(&right_side[find_offset(right_side, first_word)..])
}

/// Returns the names after the `for` in `prose`, if it has one that starts it or follows "solve".
pub fn find_unknown_names(prose: &str) -> Option<Vec<&str>> {
    let mut words = prose.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).peekable();
    if words.next_if(|word| is_listed(word, &["for"])).is_none() {
        words.find(|word| is_listed(word, &["solve"]))?;
        words.find(|word| is_listed(word, &["for"]))?;
    }
    let names = words
        .filter(|word| !is_listed(word, &["and"]))
        .take_while(|word| !is_instruction_word(word));
    Some(Vec::from_iter(names.map(|name| name.trim_end_matches(['.', ':', '?']))))
        .filter(|names| !names.is_empty())
}

/// Finds a word of `prose` that names a modulus or another domain, as in "Solve over GF(5)".
pub fn find_domain_word(prose: &str) -> Option<&str> {
    let is_ring = |word: &str| {
        word.starts_with(['ℤ', '𝔽'])
            || word.strip_prefix(['Z', 'F']).is_some_and(|rest| is_digits(rest.trim_prefix('_')))
    };
    let mut words = prose.split(|character: char| !character.is_alphanumeric() && character != '_');
    let has_preposition = words.clone().any(|word| is_listed(word, &["in", "over"]));
    words.find(|word| {
        is_listed(word, &["mod", "modulo", "gf", "integer", "integers"])
            || has_preposition && is_ring(word)
    })
}

/// Splits `text` at each word that separates clauses, such as "and".
pub fn split_at_words(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let is_separator = |word: &&str| {
        word.len() > 1
            && word.starts_with(char::is_alphabetic)
            && is_listed(word, &SEPARATING_WORDS)
    };
    for word in text.split_ascii_whitespace().filter(is_separator) {
        parts.push(&text[start..find_offset(text, word)]);
        start = take_through(text, word).len();
    }
    parts.push(&text[start..]);
    parts
}
