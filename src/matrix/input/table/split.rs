//! Splitting a row into cells, which may themselves contain brackets and spaces.

use super::MAX_TABLE_DIMENSION;
use super::source::{is_decoration, iter_nonblank_lines, join_spans};
use std::ops::Range;

pub const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];
pub const CLOSING_BRACKETS: [char; 3] = [']', '}', ')'];

/// Returns the offset of the first of `bytes` that `is_match`. It tests whole blocks without a
/// branch, which the compiler vectorises.
fn find_byte(bytes: &[u8], is_match: impl Fn(u8) -> bool) -> Option<usize> {
    const BLOCK_BYTES: usize = 32;
    let has_no_match = |block: &&[u8; BLOCK_BYTES]| {
        block.iter().fold(0u8, |flags, &byte| flags | u8::from(is_match(byte))) == 0
    };
    let start = bytes.as_chunks().0.iter().take_while(has_no_match).count() * BLOCK_BYTES;
    bytes[start..].iter().position(|&byte| is_match(byte)).map(|offset| start + offset)
}

/// Square and curly brackets differ only in bit 5, and the two round brackets only in bit 0.
const fn is_bracket(byte: u8) -> bool {
    (byte | 32 == b'{') | (byte | 32 == b'}') | (byte | 1 == b')')
}

/// Returns the offset of the first bracket of `text` from the offset `start` on.
pub fn find_bracket(text: &str, start: usize) -> Option<usize> {
    find_byte(&text.as_bytes()[start..], is_bracket).map(|offset| start + offset)
}

/// Finds the first separator of `text` that is outside all brackets, and returns its byte range. A
/// closing bracket is outside the pair that it closes.
fn find_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Option<Range<usize>> {
    let is_candidate =
        |byte: u8| is_bracket(byte) | !byte.is_ascii() | is_separator(char::from(byte & 0x7f));
    let mut depth = 0usize;
    let mut end = 0;
    loop {
        let start = match depth {
            0 => end + find_byte(&text.as_bytes()[end..], is_candidate)?,
            _ => find_bracket(text, end)?,
        };
        let character = text[start..].chars().next()?;
        end = start + character.len_utf8();
        depth += usize::from(OPENING_BRACKETS.contains(&character));
        depth = depth.saturating_sub(CLOSING_BRACKETS.contains(&character).into());
        if depth == 0 && is_separator(character) {
            return Some(start..end);
        }
    }
}

/// Splits `text` at the separators that are outside all brackets.
pub fn split_outside_brackets(
    text: &str,
    is_separator: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let separator = find_outside_brackets(text, is_separator);
        rest = separator.as_ref().map(|range| &text[range.end..]);
        Some(separator.map_or(text, |range| &text[..range.start]))
    })
}

pub fn has_comma(row: &str) -> bool {
    find_outside_brackets(row, |character| character == ',').is_some()
}

/// Splits `row` at commas or, if it has none, at whitespace.
pub fn split_cells(row: &str, has_formulas: bool) -> Box<dyn Iterator<Item = &str> + '_> {
    let row = row.trim();
    if has_comma(row) {
        let row = row.trim_suffix(',');
        Box::new(split_outside_brackets(row, |character| character == ',').map(str::trim))
    } else if has_formulas {
        Box::new(split_spaced_formulas(row))
    } else {
        Box::new(split_words(row))
    }
}

/// Collects [`split_cells`], up to one more than the limit, which suffices to detect an oversized
/// row.
pub fn collect_cells(row: &str, has_formulas: bool) -> Vec<&str> {
    let comma_count = memchr::memchr_iter(b',', row.as_bytes()).count().min(MAX_TABLE_DIMENSION);
    if comma_count > 0 && is_flat(row) {
        split_at_byte(row.trim().trim_suffix(','), b',', comma_count + 1)
    } else {
        split_cells(row, has_formulas).take(MAX_TABLE_DIMENSION + 1).collect()
    }
}

/// Returns whether `row` is ASCII without brackets, so that every separator in it counts.
fn is_flat(row: &str) -> bool {
    row.is_ascii() && find_bracket(row, 0).is_none()
}

fn split_words(row: &str) -> impl Iterator<Item = &str> {
    let (flat_row, nested_row) = if is_flat(row) { (row, "") } else { ("", row) };
    let nested_words = split_outside_brackets(nested_row, char::is_whitespace);
    flat_row.split_ascii_whitespace().chain(nested_words.filter(|word| !word.is_empty()))
}

/// Splits `row` at whitespace as MATLAB does: `a - b` and `cos t` are one cell each, and `a -b` is
/// two.
pub fn split_spaced_formulas(row: &str) -> impl Iterator<Item = &str> {
    const SIGNS: [char; 3] = ['+', '-', '−'];
    const OPERATORS: [&str; 11] = ["*", "/", "^", "×", "·", "⋅", "÷", "@", "%*%", ".*", "./"];
    let is_infix = |word: &str| [".", "\\", ".^", ".+", ".-"].contains(&word);
    let is_number = |word: &str| {
        word.bytes().all(|byte| matches!(byte, b'-' | b'.' | b'0'..=b'9'))
            && word.as_bytes().last().is_some_and(u8::is_ascii_digit)
    };
    let is_incomplete = move |word: &str| {
        let name = word.split(['^', '²', '³']).next().unwrap_or(word);
        let is_function = ["sin", "cos", "exp", "sqrt", "√"].iter().any(|end| name.ends_with(end));
        word.ends_with(SIGNS)
            || OPERATORS.iter().any(|operator| word.ends_with(operator))
            || is_infix(word)
            || is_function && !word.ends_with(')')
    };
    let is_continuation = move |word: &str| {
        OPERATORS.iter().any(|operator| word.starts_with(operator))
            || is_infix(word)
            || word.strip_prefix(SIGNS) == Some("")
    };
    let mut words = split_words(row).peekable();
    std::iter::from_fn(move || {
        let first = words.next()?;
        let mut last = first;
        while let Some(next) = words.next_if(|next| {
            !is_number(last) && is_incomplete(last) || !is_number(next) && is_continuation(next)
        }) {
            last = next;
        }
        Some(join_spans(row, first, last))
    })
}

/// Returns the contents of the bracket that starts `line`, and the text after it, if it is closed.
pub fn split_first_group(line: &str) -> Option<(&str, &str)> {
    let group =
        split_outside_brackets(line, |character| CLOSING_BRACKETS.contains(&character)).next()?;
    Some((group.get(1..)?, line.get(group.len() + 1..)?))
}

/// Iterates over the non-blank lines of `text`, joining those that a quoted cell spans.
pub fn iter_records(text: &str) -> impl Iterator<Item = &str> {
    const MAX_LINES_PER_RECORD: usize = 200;
    let has_odd_quotes = |line: &str| memchr::memchr_iter(b'"', line.as_bytes()).count() % 2 == 1;
    // A quote within a cell, as in `5"`, opens nothing.
    let opens_cell = |line: &str| {
        line.rsplit_once('"').is_some_and(|(before, _)| {
            before.is_empty() || before.ends_with([',', ';', '\t', '|', ' ', '"'])
        })
    };
    let mut lines = iter_nonblank_lines(text);
    std::iter::from_fn(move || {
        let first = lines.next()?;
        if has_odd_quotes(first) && opens_cell(first) && !is_decoration(first) {
            let mut lines_ahead = lines.clone();
            let last =
                lines_ahead.by_ref().take(MAX_LINES_PER_RECORD).find(|line| has_odd_quotes(line));
            if let Some(last) = last {
                lines = lines_ahead;
                return Some(join_spans(text, first, last));
            }
        }
        Some(first)
    })
}

/// Splits the ASCII `line` at `delimiter`. This is the hot path. It stops once the row is too long.
pub fn split_at_byte(line: &str, delimiter: u8, expected_count: usize) -> Vec<&str> {
    const CHUNK_BYTES: usize = 32;
    let mut cells = Vec::with_capacity(expected_count);
    let mut start = 0;
    // Find all delimiters in a chunk at once, as a bit mask. A branch per byte would be
    // mispredicted in every short cell, and a search per delimiter costs even more.
    for (index, chunk) in line.as_bytes().chunks(CHUNK_BYTES).enumerate() {
        let bit = |(lane, byte): (usize, &u8)| u32::from(*byte == delimiter) << lane;
        let mut mask = chunk.iter().enumerate().map(bit).fold(0, |mask, bit| mask | bit);
        while mask != 0 {
            let end = index * CHUNK_BYTES + mask.trailing_zeros() as usize;
            cells.push(line[start..end].trim_ascii());
            start = end + 1;
            mask &= mask - 1;
        }
        if cells.len() > MAX_TABLE_DIMENSION {
            return cells;
        }
    }
    cells.push(line[start..].trim_ascii());
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;

    fn generate_text(tokens: &[&str], rng: &mut SeededRng) -> String {
        (0..rng.next_below(30)).map(|_| tokens[rng.next_below(tokens.len())]).collect()
    }

    #[test]
    fn block_search_matches_character_scan() {
        let long_number = "1".repeat(40);
        let tokens =
            ["1", ",", " ", "│", "é", "\u{a0}", "(", "[", "{", ")", "]", "}", &long_number];
        let separators: [fn(char) -> bool; 4] = [
            |character| character == ',',
            |character| character == '│',
            |character| CLOSING_BRACKETS.contains(&character),
            char::is_whitespace,
        ];
        let mut rng = SeededRng::new(1);
        for is_separator in separators.into_iter().cycle().take(4000) {
            let text = generate_text(&tokens, &mut rng);
            let mut depth = 0usize;
            let expected = text.split(|character| {
                depth += usize::from("([{".contains(character));
                depth = depth.saturating_sub(")]}".contains(character).into());
                depth == 0 && is_separator(character)
            });
            assert!(split_outside_brackets(&text, is_separator).eq(expected), "{text:?}");
        }
    }

    #[test]
    fn collected_cells_match_lazy_split() {
        let mut rng = SeededRng::new(2);
        for _ in 0..4000 {
            let row = generate_text(&["1", "-", "x", ",", ",", " ", "\t", "(2, 3)"], &mut rng);
            assert_eq!(
                collect_cells(&row, true),
                Vec::from_iter(split_cells(&row, true)),
                "{row:?}"
            );
        }
    }
}
