//! The source text, and locations in it.

use super::classify;
use crate::matrix::MatrixError;
use crate::text::format::{narrow_char, pluralize, quote_value};
use std::borrow::Cow;
use std::fmt::Display;

/// The text being parsed. It builds errors with the line and column of any slice of it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// For a sheet converted to tab-separated text, the zero-based row and column of its first
    /// cell.
    pub sheet_origin: Option<(u32, u32)>,
}

impl<'a> Source<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { text, sheet_origin: None }
    }

    /// Returns the one-based line and column at which `span`, a slice of the text, starts.
    pub fn locate_span(self, span: &str) -> (usize, usize) {
        let before = self.text.get(..find_offset(self.text, span)).unwrap_or_default();
        let bytes = before.as_bytes();
        let line_ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&offset| bytes[offset] == b'\n' || bytes.get(offset + 1) != Some(&b'\n'));
        let (line, start) = line_ends.fold((1, 0), |(line, _), end| (line + 1, end + 1));
        (line, before[start..].chars().count() + 1)
    }

    /// Builds an error of the form `line 2, column 3: "x" is …`.
    pub fn error_at(self, span: &str, message: impl Display) -> MatrixError {
        MatrixError::unreadable(format!("{} {message}", self.describe_span(span)))
    }

    /// Formats the location and the text of `span`, as in `line 2, column 3: "x"`.
    pub fn describe_span(self, span: &str) -> String {
        format!("{}: {}", self.format_location(span), self.quote_span(span))
    }

    /// Formats the start of `span` as a line and a column, or as a sheet's cell.
    pub fn format_location(self, span: &str) -> String {
        let (line, column) = self.locate_span(span);
        match self.sheet_origin {
            Some((first_row, first_column)) => {
                let tab_count = self.get_line_prefix(span).matches('\t').count();
                format!(
                    "cell {}{}",
                    format_column_letters(first_column as usize + tab_count),
                    first_row as usize + line
                )
            }
            None => format!("line {line}, column {column}"),
        }
    }

    /// Quotes `span`. A sheet's tabs were not in the user's file, so they are shown as commas.
    fn quote_span(self, span: &str) -> String {
        if self.sheet_origin.is_some() {
            quote_value(&span.replace('\t', ", "))
        } else {
            quote_value(span)
        }
    }

    /// Returns the number of characters before `span` on its line.
    pub fn measure_indent(self, span: &str) -> usize {
        self.get_line_prefix(span).chars().count()
    }

    fn get_line_prefix(self, span: &str) -> &'a str {
        let before = self.text.get(..find_offset(self.text, span)).unwrap_or_default();
        &before[memchr::memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |end| end + 1)..]
    }

    /// Builds one note that quotes the first of `comments`, and counts the others.
    pub fn format_comments_note(self, comments: &[&str]) -> Option<String> {
        let first = self.format_skip_note(comments.first()?, "a comment");
        Some(match comments.len() - 1 {
            0 => first,
            other_count => format!("{first}, and {}", pluralize(other_count, "more comment")),
        })
    }

    pub fn format_skip_note(self, span: &str, description: &str) -> String {
        let (line, _) = self.locate_span(span);
        let text = self.quote_span(span.trim());
        match self.sheet_origin {
            Some((first_row, _)) => {
                format!("skipped row {} as {description}: {text}", first_row as usize + line)
            }
            None => format!("skipped line {line} as {description}: {text}"),
        }
    }
}

/// Formats the zero-based `column` as spreadsheet letters: A, B, … Z, AA.
pub fn format_column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { format_column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Returns the byte offset at which `span` starts in `text`, or an offset past the end if it starts
/// outside.
pub fn find_offset(text: &str, span: &str) -> usize {
    text.substr_range(&span[..0]).map_or(text.len() + 1, |range| range.start)
}

/// Returns the part of `text` from the start of its slice `first` to the end of its slice `last`.
pub fn join_spans<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[find_offset(text, first)..find_offset(text, last) + last.len()]
}

/// Iterates over the non-blank lines of `text`, with any line ending.
pub fn iter_nonblank_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        // Skip blank lines in one scan, as there may be millions.
        let blank_length = rest.bytes().position(|byte| !byte.is_ascii_whitespace())?;
        rest = &rest[memchr::memrchr2(b'\n', b'\r', &rest.as_bytes()[..blank_length])
            .map_or(0, |end| end + 1)..];
        let line;
        (line, rest) =
            rest.split_at(memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len()));
        Some(line)
    })
}

/// Strips the backticks of a one-line code span from `text`.
pub fn strip_code_span(text: &str) -> &str {
    let trimmed = text.trim();
    match trimmed.strip_circumfix('`', '`') {
        Some(inner) if !inner.contains(['\n', '\r']) => inner.trim_matches('`'),
        _ => text,
    }
}

pub fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// Collects the comment lines that contain a letter or a digit.
pub fn collect_comments(text: &str) -> Vec<&str> {
    let is_comment = |line: &&str| {
        line.starts_with(['#', '%', '/'])
            && is_decoration(line)
            && line.contains(char::is_alphanumeric)
    };
    iter_nonblank_lines(text).map(str::trim_start).filter(is_comment).collect()
}

/// Returns whether `line` is a comment, a code fence, or a table border.
pub fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    let is_border = |character: char| {
        matches!(character, '-' | '=' | '+' | ':' | '|' | ' ' | '\u{2500}'..='\u{257f}')
    };
    let is_rule = line.chars().all(is_border)
        && (line.contains("--") || line.contains("==") || !line.is_ascii());
    let is_comment = ["#", "%", "//", "```", "~~~"].iter().any(|marker| line.starts_with(marker));
    // A header may name its column of row numbers `#`.
    let is_header = ["#,", "#;"].iter().any(|start| line.starts_with(start))
        || line.starts_with("#\t") && line.matches('\t').nth(1).is_some();
    is_rule || is_comment && !is_header && !starts_with_error_cell(line)
}

/// Returns whether the `#` that starts `line` is a spreadsheet error, as in `#DIV/0!` or
/// `########`.
fn starts_with_error_cell(line: &str) -> bool {
    let mut cells = line.split([',', ';', '\t', ' ', '|']);
    let first = cells.next().unwrap_or(line);
    let rest = &line[first.len()..];
    let is_numeric = |cell: &str| {
        !cell.contains(char::is_alphabetic)
            && cell.contains(|character: char| character.is_ascii_digit())
    };
    let is_row = || {
        first.len() > 3
            && cells.clone().any(is_numeric)
            && cells
                .clone()
                .all(|cell| cell.is_empty() || is_numeric(cell) || classify::is_hashes(cell))
    };
    let is_followed = rest.starts_with([',', ';', '\t'])
        && rest.contains(|character: char| character == '#' || character.is_ascii_digit());
    classify::is_error_value(first) || classify::is_hashes(first) && (is_followed || is_row())
}

/// Replaces the full-width forms of ASCII characters, as East Asian keyboards type them.
pub fn narrow_full_width(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|character| narrow_char(character) == character) {
        text.into()
    } else {
        text.chars().map(narrow_char).collect()
    }
}
