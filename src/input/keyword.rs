//! Matches keywords however they are typed: in either case, with spaces for hyphens, or in the
//! full-width forms of an East Asian input method.

use crate::text::format::narrow_char;
use std::borrow::Cow;

/// The commands whose argument is a file name, which must stay as typed.
const FILE_COMMANDS: [&str; 3] = ["record", "export", "load"];

/// Returns the ASCII character that an input method has replaced with `character`, or else
/// `character`.
pub fn fold_char_width(character: char) -> char {
    match character {
        '\u{3000}' => ' ',
        '、' | '､' => ',',
        '。' | '｡' => '.',
        _ => narrow_char(character),
    }
}

pub fn fold_width(text: &str) -> String {
    text.chars().map(fold_char_width).collect()
}

/// Like [`fold_width`], but leaves the file name of a command unchanged.
pub fn fold_command_width(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    let mut folded_line = String::new();
    let mut words = line.split_inclusive(char::is_whitespace);
    for word in words.by_ref().map(fold_width) {
        folded_line += &word;
        if FILE_COMMANDS.iter().any(|command| command.eq_ignore_ascii_case(word.trim_end())) {
            break;
        }
    }
    folded_line.extend(words);
    folded_line.into()
}

/// Returns the rest of `line` after `keyword`, which may be several words.
pub fn strip_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let is_separator = |character: char| character.is_whitespace() || character == '-';
    let normalize = |word: &str| fold_width(word).to_lowercase();
    let mut rest = line.trim();
    for (index, expected) in keyword.split(is_separator).filter(|word| !word.is_empty()).enumerate()
    {
        let unread = if index == 0 { rest } else { rest.trim_start_matches(is_separator) };
        let word;
        (word, rest) = unread.split_at(unread.find(is_separator).unwrap_or(unread.len()));
        if normalize(word) != normalize(expected) {
            return None;
        }
    }
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keyword_matches_with_spaces_or_hyphens() {
        for line in ["twenty-one casino", "Twenty  One casino", "twenty - one\tcasino"] {
            assert_eq!(strip_keyword(line, "Twenty-One"), Some("casino"), "{line}");
        }
        assert_eq!(strip_keyword("log-out", "Log out"), Some(""));
        for line in ["twenty", "twenty ones", "twenty-one-casino", "-twenty one", ""] {
            assert_eq!(strip_keyword(line, "twenty-one"), None, "{line}");
        }
    }

    #[test]
    fn full_width_forms_are_folded_except_in_file_names() {
        assert_eq!(fold_command_width("ｆｌａｇ　（１，２）；３、４"), "flag (1,2);3,4");
        assert_eq!(
            fold_command_width("１　ｅｘｐｏｒｔ　棋譜（１）　２.json"),
            "1 export 棋譜（１）　２.json"
        );
    }
}
