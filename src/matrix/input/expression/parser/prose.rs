//! Recognising non-mathematical input: titles and labels.
//!
//! Each function inspects the start of a statement, and returns the slice that it recognises.

use crate::matrix::input::expression::detect::{find_called_paths, has_matrix, is_identifier_char};
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::names::{SymbolTable, canonicalize_name};
use crate::matrix::input::expression::words::is_instruction_word;
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::source::{find_offset, first_line};
use crate::matrix::input::table::split;
use unicode_normalization::UnicodeNormalization;

/// The maximum length of a title or name, which bounds the search in a long line.
const MAX_TITLE_BYTES: usize = 1000;
/// The nouns, other than functions, that name what a command computes.
const RESULT_NOUNS: [&str; 3] = ["eigenvalues", "eigenvectors", "nullspace"];

pub fn take_line_prefix(text: &str) -> &str {
    first_line(&text[..text.floor_char_boundary(MAX_TITLE_BYTES)])
}

/// Matches an assignment such as `A =`, `m <-` or `\mathbf{B}_1 =`. Returns the canonical name, and
/// the text that precedes the value.
pub fn match_assignment(text: &str) -> Option<(String, &str)> {
    let line = take_line_prefix(text);
    let (offset, sign) = line.match_indices(['=', '<']).next()?;
    let length = match sign {
        "=" if !line[offset..].starts_with("==") => 1,
        "<" if line[offset..].starts_with("<-") => 2,
        _ => return None,
    };
    let raw_name = line[..offset].trim_end_matches([' ', '\t', ':', '&']);
    let unstyled_name = ["\\mathbf", "\\boldsymbol", "\\mathsf", "\\vec", "\\bm"]
        .iter()
        .fold(raw_name.to_string(), |name, font| name.replace(font, ""));
    let subscript_start = unstyled_name
        .find(|character| matches!(character, '₀'..='₉'))
        .unwrap_or(unstyled_name.len());
    let subscript: String = unstyled_name[subscript_start..].nfkc().collect();
    let name = unstyled_name[..subscript_start].replace(['{', '}'], "")
        + if subscript.is_empty() { "" } else { "_" }
        + &subscript;
    let name =
        name.strip_prefix('\\').filter(|greek| canonicalize_name(greek) != *greek).unwrap_or(&name);
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(is_identifier_char)
        && raw_name.matches('{').count() == raw_name.matches('}').count();
    is_name.then(|| (canonicalize_name(name), &line[..offset + length]))
}

/// Matches a label such as `Out[3]:`, `det(A) =` or `A - λI =` before a matrix.
pub fn match_label<'a>(text: &'a str, names: &SymbolTable) -> Option<&'a str> {
    let line = take_line_prefix(text);
    let before =
        split::split_outside_brackets(line, |character| matches!(character, ':' | '=' | ';' | '$'))
            .next()?;
    let after = text[before.len()..].strip_prefix([':', '='])?;
    let is_balanced = before.matches(split::OPENING_BRACKETS).count()
        == before.matches(split::CLOSING_BRACKETS).count();
    if !before.contains(char::is_alphabetic)
        || !is_balanced
        || has_matrix(before)
        || after.starts_with('=')
    {
        return None;
    }
    // `A += B` and `A[0] = B` change a variable.
    let is_update = text[before.len()..].starts_with('=')
        && (before.ends_with(['+', '-', '*', '/', '^', '@', '%', '<', '>', '!', '~'])
            && !before.ends_with("^*")
            || find_called_paths(before).any(|(path, _)| names.contains_name(path)));
    if is_update {
        return None;
    }
    let value = take_line_prefix(after.trim_start());
    let is_literal = value.starts_with(['[', '{'])
        || value.starts_with("\\begin")
        || value.starts_with("\\left");
    // Text that refers to a matrix variable is one side of an equation, not a label.
    let has_no_matrix_variable = names
        .find_variables(before)
        .iter()
        .all(|name| !name.has_matrix || name.is_from_earlier_line && is_literal);
    let is_label = has_no_matrix_variable
        && (text[before.len()..].starts_with(':') || has_matrix(value) || is_literal);
    is_label.then(|| &text[..=before.len()])
}

/// Matches the words that precede the mathematics on a line, or the whole line if it has only
/// words. If `has_operation`, a command applies one to the input, which the words may name.
pub fn match_leading_words<'a>(
    text: &'a str,
    names: &SymbolTable,
    has_operation: bool,
) -> Option<&'a str> {
    let line = take_line_prefix(text);
    let is_known = |word: &str| {
        let is_function = Function::from_name(word).is_some_and(|function| {
            function.is_prefix() || matches!(function, Function::Scalar(_))
        });
        is_function
            || word.chars().count() == 1
            || canonicalize_name(word) != word
            || names.contains_name(word)
            || !names.find_variables(word).is_empty()
    };
    let mut title = "";
    let mut word_count = 0;
    // The part of the line that has only whole sentences, numbering and instruction words.
    let mut instruction = "";
    let mut may_name_operation = has_operation;
    for word in line.split_whitespace() {
        let trimmed_word = word.trim_end_matches(['.', ',', '?', '!', ')']);
        let has_punctuation = trimmed_word.len() < word.len();
        let is_numbering = has_punctuation
            && !trimmed_word.is_empty()
            && trimmed_word.chars().all(|character| character.is_ascii_digit() || character == '.')
            && (word_count > 0 || word.ends_with(')'));
        let is_word = trimmed_word.starts_with(char::is_alphabetic)
            && trimmed_word
                .chars()
                .all(|character| character.is_alphabetic() || "'’".contains(character));
        if word_count == 0 && !is_numbering && (!is_word || is_known(trimmed_word)) {
            return None;
        } else if !is_word && !is_numbering {
            let next = line[title.len()..].trim_start();
            let delimited = ["$", r"\(", r"\["].iter().find_map(|opener| next.strip_prefix(opener));
            let is_definition =
                match_assignment(delimited.unwrap_or(next).trim_start_matches(['$', ' ']))
                    .is_some();
            let words = if is_definition || delimited.is_some() && has_operation {
                title
            } else {
                instruction
            };
            let is_expression_continued = line[words.len()..]
                .trim_start()
                .starts_with(|first: char| first.is_ascii_digit() || "+-−*/^=.'".contains(first));
            return (!words.is_empty() && !is_expression_continued).then_some(words);
        }
        let (before, after) = line.split_at(find_offset(line, word));
        let prefix = &line[..before.len() + word.len()];
        let is_operation = instruction.ends_with("the")
            && after[word.len()..].starts_with(" of ")
            && (RESULT_NOUNS.contains(&word) || Function::from_name(word).is_some())
            && std::mem::take(&mut may_name_operation);
        // The A of `Let A be` or `Matrix A`.
        let is_new_name =
            ["let", "matrix"].iter().any(|last| instruction.to_lowercase().ends_with(last))
                && word.len() == 1
                && word.starts_with(char::is_uppercase)
                && !mentions_definition(word, names);
        if has_punctuation && !mentions_definition(prefix, names)
            || before.trim_end() == instruction
                && (is_operation || is_new_name || is_instruction_word(word))
        {
            instruction = prefix;
        }
        if has_punctuation || !is_known(trimmed_word) {
            title = prefix;
            word_count += 1;
        }
    }
    Some(if mentions_definition(line, names) { instruction } else { line.trim_end() })
        .filter(|words| !words.is_empty())
}

/// Matches an exercise's number or a short word that a space sets off from a matrix, such as `a)`,
/// `(2)`, `2.` or `Q2`. All but the first could also be factors.
pub fn match_numbering<'a>(text: &'a str, names: &SymbolTable) -> Option<&'a str> {
    let (word, rest) = take_line_prefix(text).split_once([' ', '\t'])?;
    let name = word.trim_prefix('(').trim_suffix(')');
    let is_known = Function::from_name(word).is_some()
        || canonicalize_name(word) != word
        || names.contains_name(name)
        || !names.find_variables(name).is_empty();
    let is_numbering = match word.strip_suffix('.').or(word.strip_prefix('Q')) {
        Some(number) => is_digits(number),
        None if word.ends_with(')') => {
            is_digits(name) || name.bytes().all(|byte| byte.is_ascii_lowercase())
        }
        None => word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()),
    };
    let is_before_matrix =
        ["[", "{{", "\\begin", "\\left"].iter().any(|start| rest.trim_start().starts_with(start));
    (is_numbering && (1..=3).contains(&name.len()) && is_before_matrix && !is_known).then_some(word)
}

/// Returns whether `words` refer to a matrix that the input has defined.
fn mentions_definition(words: &str, names: &SymbolTable) -> bool {
    names.find_variables(words).iter().any(|name| name.has_matrix && !name.is_from_earlier_line)
}

/// Returns the line if it may be skipped as a title when it fails to parse. An assignment or a call
/// may not.
pub fn match_possible_title<'a>(text: &'a str, names: &SymbolTable) -> Option<&'a str> {
    let line = take_line_prefix(text).trim_end();
    let is_complete = !line.ends_with(['*', '-', '/', '+', '^', '=', '@', '\\'])
        && line.matches(split::OPENING_BRACKETS).count()
            <= line.matches(split::CLOSING_BRACKETS).count();
    let is_title = line.starts_with(char::is_alphabetic)
        && is_complete
        && line.len() < MAX_TITLE_BYTES - 4
        && !has_matrix(line)
        && !line.contains('=')
        && !line.contains("<-")
        && !line.contains("->")
        && find_called_paths(line).all(|(_, after)| after.get(1..2) == Some(")"))
        && names.find_variables(line).is_empty();
    is_title.then_some(line)
}

/// Matches a title such as `Q1` in LaTeX, where a newline does not end a statement, so a title must
/// be detected before parsing.
pub fn match_latex_title<'a>(text: &'a str, names: &SymbolTable) -> Option<&'a str> {
    let line = match_possible_title(text, names).filter(|_| names.language == Language::Latex)?;
    let is_factor = canonicalize_name(line).chars().count() == 1
        && line.starts_with(char::is_lowercase)
        || Function::from_name(line).is_some();
    (!line.contains(['\\', '$', '=']) && !is_factor).then_some(line)
}
