//! Helpers that format and sanitise text for messages.

use std::fmt::Display;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_QUOTE_CHARS: usize = 40;
const MAX_PATH_CHARS: usize = 300;

static PATHS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// Returns the ASCII character whose full-width form is `character`, or else `character`.
pub const fn narrow_char(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    match character {
        '！'..='～' => (character as u32 - FULL_WIDTH_OFFSET) as u8 as char,
        _ => character,
    }
}

/// Returns whether `character` could move the cursor, start an escape code or reorder a line.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns `true` only if `lines` has no unprintable character other than line feeds. This
/// byte-level test is fast, but also returns `false` for some printable text.
pub fn is_definitely_printable(lines: &str) -> bool {
    let is_suspect = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0x7f) | (byte == 0xc2);
    let pairs = lines.bytes().zip(lines.as_bytes().get(1..).unwrap_or_default());
    // Folding without an early exit lets the compiler vectorise the loop.
    !lines.bytes().fold(false, |has_match, byte| has_match | is_suspect(byte))
        && !pairs.fold(false, |has_match, (byte, &next)| has_match | (byte == 0xe2) & (next < 0x82))
}

/// Replaces each unprintable character of untrusted `text` with its escape sequence.
pub fn escape_unprintable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Escapes untrusted `text` and truncates it to `max_chars` characters, plus an ellipsis.
pub fn truncate_text(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end_offset, _)) => escape_unprintable(&text[..end_offset]) + "...",
        None => escape_unprintable(text),
    }
}

/// Escapes, truncates and quotes untrusted `text` for use in a message.
pub fn quote_value(text: &str) -> String {
    format!("\"{}\"", truncate_text(text, MAX_QUOTE_CHARS))
}

/// Formats `path` for a message. After [`hide_paths`], only the name of a stored file remains. Every
/// message must use this.
pub fn format_path(path: &Path) -> String {
    if are_paths_hidden() {
        // The names of stored files are fixed or random, so they reveal nothing about the host.
        let is_stored =
            path.extension().is_some_and(|extension| extension == "json" || extension == "jsonl");
        let file_name = path.file_name().filter(|_| is_stored);
        file_name.map_or("a stored file".into(), |name| {
            truncate_text(&name.to_string_lossy(), MAX_PATH_CHARS)
        })
    } else {
        truncate_text(&path.to_string_lossy(), MAX_PATH_CHARS)
    }
}

/// Hides paths in all later messages of this process. This is irreversible.
pub fn hide_paths() {
    PATHS_HIDDEN.store(true, Ordering::Relaxed);
}

pub fn are_paths_hidden() -> bool {
    PATHS_HIDDEN.load(Ordering::Relaxed)
}

/// Formats `count` with `noun`: `1 mine`, `3 mines`.
pub fn pluralize<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let suffix = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{suffix}")
}

/// Joins `items` with commas and a final `conjunction`: `a, b or c`.
pub fn join_list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last_item) if !items.is_empty() => {
            format!("{} {conjunction} {last_item}", items.join(", "))
        }
        last_item => last_item.unwrap_or_default(),
    }
}

/// Converts the first character of `text` to upper case.
pub fn capitalize(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Formats 65 `seconds` as `1:05`.
pub fn format_minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Formats 65,300 `ms` as `1:05.3`.
pub fn format_clock(ms: u64) -> String {
    format!("{}:{:02}.{}", ms / 60_000, ms / 1000 % 60, ms / 100 % 10)
}

/// Splits `line` into its first word, in lower case, and the unchanged remainder.
pub fn split_command(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim_start())
}

/// Removes the trailing comment of `line`: a `#` after whitespace. Since a file may be named `game
/// #2`, after `record` the `#` must be outside quotes, with a space on both sides.
pub fn strip_comment(line: &str) -> &str {
    let has_file_argument = split_command(line).0 == "record";
    let is_comment = |&(offset, _): &(usize, &str)| {
        let (before, after) = line.split_at(offset);
        before.ends_with(char::is_whitespace)
            && (!has_file_argument
                || (after[1..].starts_with(' ') && before.matches('"').count() % 2 == 0))
    };
    line.match_indices('#').find(is_comment).map_or(line, |(offset, _)| line[..offset].trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strip_comment_preserves_file_names() {
        for line in ["1 2 # a corner", "1 2\t#x # y", "1 2 #"] {
            assert_eq!(strip_comment(line), "1 2");
        }
        for line in ["1 2#3", "record game #2.json", "record \"a # b\""] {
            assert_eq!(strip_comment(line), line);
        }
        assert_eq!(strip_comment("record a.json # to keep"), "record a.json");
    }

    #[test]
    fn quote_value_escapes_and_truncates() {
        assert_eq!(quote_value("a\x1b[2J\n\u{9b}"), r#""a\u{1b}[2J\n\u{9b}""#);
        assert_eq!(quote_value(&"é".repeat(99)).chars().count(), MAX_QUOTE_CHARS + 5);
    }

    #[test]
    fn fast_printable_check_rejects_every_unprintable_character() {
        for character in (char::MIN..=char::MAX).filter(|&c| is_unprintable(c) && c != '\n') {
            assert!(!is_definitely_printable(&character.to_string()), "{character:?}");
        }
        assert!(is_definitely_printable("┌─┐\n│ é"));
    }

    #[test]
    fn lists_counts_and_clocks_are_formatted() {
        assert_eq!(join_list(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(join_list(["a"], "or"), "a");
        assert_eq!([pluralize(1, "row"), pluralize(0, "row")], ["1 row", "0 rows"]);
        assert_eq!(format_clock(65_399), "1:05.3");
    }
}
