//! Types and functions shared by the line editor and the plain reader.

use crate::app::InputKind;
use crate::collections::sort_by;
use crate::platform;
use std::io;

/// The parameters for reading one line.
pub struct ReadLineRequest<'a> {
    pub label: &'a str,
    pub kind: InputKind,
    /// The Tab completions.
    pub completions: Vec<String>,
    /// Below temporary text, the maximum input width that does not scroll that text away.
    pub max_width: Option<usize>,
    /// Whether ↑ and ↓ on an empty line move a menu's marker, instead of recalling the history.
    pub has_marker: bool,
    /// Whether Esc acts as Ctrl-C.
    pub is_report: bool,
}

/// The result of reading one line.
pub enum ReadLineResult {
    Line(String),
    InvalidUtf8,
    /// Ctrl-C, with the partial input if it was typed below temporary text.
    Interrupt(String),
    /// ↑ or ↓ at a menu. The cursor is left on the prompt's row.
    MoveMarker {
        offset: isize,
        /// Whether a list of completions or a cleared screen has separated the prompt from the menu.
        is_displaced: bool,
    },
    Eof,
}

/// Returns the byte offset of the last word in `line`, and the sorted `words` that complete it.
pub fn find_completions(line: &str, words: &[String]) -> (usize, Vec<String>) {
    let start = line.rfind(' ').map_or(0, |space| space + 1);
    let prefix = line[start..].to_ascii_lowercase();
    let mut matches: Vec<_> =
        words.iter().filter(|word| word.starts_with(&prefix)).cloned().collect();
    sort_by(&mut matches, Ord::cmp);
    matches.dedup();
    (start, matches)
}

/// Reads a password from the input configured in `source`, without printing anything.
pub fn read_password(source: rpassword::ConfigBuilder) -> io::Result<ReadLineResult> {
    match rpassword::read_password_with_config(source.output_discard().build()) {
        // rpassword replaces each invalid byte.
        Ok(password) if password.contains(char::REPLACEMENT_CHARACTER) => {
            Ok(ReadLineResult::InvalidUtf8)
        }
        Ok(password) => Ok(ReadLineResult::Line(password)),
        Err(error) => match error.kind() {
            io::ErrorKind::Interrupted => {
                platform::take_interrupt();
                Ok(ReadLineResult::Interrupt(String::new()))
            }
            io::ErrorKind::UnexpectedEof => Ok(ReadLineResult::Eof),
            io::ErrorKind::InvalidData => Ok(ReadLineResult::InvalidUtf8),
            _ => Err(error),
        },
    }
}
