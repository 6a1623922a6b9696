//! Output copied from an interactive session with its prompts, or from a report that marks it with
//! `##` or `#>`.
//!
//! Removed text is replaced by spaces, so that line and column numbers in errors stay valid.

use crate::matrix::MatrixError;
use crate::matrix::input::table::MAX_TABLE_DIMENSION;
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::source::{
    Source, find_offset, is_decoration, iter_nonblank_lines,
};

const PROMPTS: [&str; 7] = [">>>", ">>", ">", "julia>", "sage:", "gp >", "-->"];
const CONTINUATIONS: [&str; 4] = ["...:", "....:", "...", "+ "];
const OUTPUT_MARKERS: [&str; 2] = ["##", "#>"];

/// The output in a transcript, without prompts and markers.
pub struct TranscriptOutput {
    pub text: String,
    pub notes: Vec<String>,
}

/// Whether a transcript line is input or output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TranscriptLineKind {
    Input,
    Output,
}

/// A transcript line, and its content without the prompt or marker.
struct TranscriptLine<'a> {
    kind: TranscriptLineKind,
    raw_line: &'a str,
    content: &'a str,
}

/// Extracts the output or, if there is none, the input. Returns `None` if `source` is not a
/// transcript.
pub fn extract_output(source: Source) -> Option<Result<TranscriptOutput, MatrixError>> {
    let raw_lines: Vec<&str> =
        iter_nonblank_lines(source.text).take(4 * MAX_TABLE_DIMENSION).collect();
    let mut parsed_lines =
        parse_marked_output(&raw_lines).or_else(|| parse_prompted_lines(&raw_lines))?;
    parsed_lines.retain(|line| !line.content.trim().is_empty());
    let has_output = parsed_lines.iter().any(|line| line.kind == TranscriptLineKind::Output);
    let selected_kind =
        if has_output { TranscriptLineKind::Output } else { TranscriptLineKind::Input };
    let mut runs = parsed_lines
        .chunk_by(|left, right| left.kind == right.kind)
        .filter(|run| run[0].kind == selected_kind);
    let first_run = runs.next()?;
    if let Some(second_run) = runs.next() {
        let message = "is the output of a second command: give one matrix";
        return Some(Err(source.error_at(second_run[0].content.trim(), message)));
    }
    let mut text = String::with_capacity(source.text.len());
    let mut copied_bytes = 0;
    for line in first_run {
        let start = find_offset(source.text, line.content);
        let to_blank = |character| if matches!(character, '\n' | '\r') { character } else { ' ' };
        text.extend(source.text[copied_bytes..start].chars().map(to_blank));
        text += line.content;
        copied_bytes = start + line.content.len();
    }
    let commands = parsed_lines.iter().filter(|line| line.kind != selected_kind).take(20);
    let notes = commands.map(|line| source.format_skip_note(line.raw_line, "a command")).collect();
    Some(Ok(TranscriptOutput { text, notes }))
}

/// Parses the knitr and reprex style, in which output lines are marked and code is not.
fn parse_marked_output<'a>(raw_lines: &[&'a str]) -> Option<Vec<TranscriptLine<'a>>> {
    let mut parsed_lines = Vec::new();
    for &raw_line in raw_lines {
        let line = raw_line.trim_start();
        let is_code = line.starts_with(char::is_alphabetic)
            && (line.contains(['(', '<']) || !line.trim_end().contains([' ', ',', ';', '\t']));
        match OUTPUT_MARKERS.iter().find_map(|marker| line.strip_prefix(marker)) {
            Some(content) if content.is_empty() || content.starts_with(' ') => {
                parsed_lines.push(TranscriptLine {
                    kind: TranscriptLineKind::Output,
                    raw_line,
                    content,
                });
            }
            _ if is_decoration(line) => {}
            _ if is_code => parsed_lines.push(TranscriptLine {
                kind: TranscriptLineKind::Input,
                raw_line,
                content: raw_line,
            }),
            _ => return None,
        }
    }
    let has_digits = |line: &&TranscriptLine| {
        line.content.contains(|character: char| character.is_ascii_digit())
            || line.content.contains("[")
    };
    let row_count = parsed_lines
        .iter()
        .filter(|line| line.kind == TranscriptLineKind::Output)
        .filter(has_digits)
        .count();
    let is_all_output = parsed_lines.iter().all(|line| line.kind == TranscriptLineKind::Output);
    (row_count > 1 || row_count == 1 && is_all_output && parsed_lines[0].content.contains('['))
        .then_some(parsed_lines)
}

fn parse_prompted_lines<'a>(raw_lines: &[&'a str]) -> Option<Vec<TranscriptLine<'a>>> {
    let mut parsed_lines: Vec<TranscriptLine> = Vec::new();
    for &raw_line in raw_lines.iter().filter(|line| !is_decoration(line)) {
        let line = raw_line.trim_start();
        let follows_input =
            parsed_lines.last().is_some_and(|last| last.kind == TranscriptLineKind::Input);
        let continuation = CONTINUATIONS.iter().find_map(|marker| line.strip_prefix(marker));
        parsed_lines.push(match strip_prompt(line).or(continuation.filter(|_| follows_input)) {
            Some(content) => TranscriptLine { kind: TranscriptLineKind::Input, raw_line, content },
            None => TranscriptLine {
                kind: TranscriptLineKind::Output,
                raw_line,
                content: strip_numbered_prompt(line, "Out[", "]:").unwrap_or(raw_line),
            },
        });
    }
    // A prompt in the middle of a table is a typo, not a command.
    let is_input = |line: &TranscriptLine| line.kind == TranscriptLineKind::Input;
    let is_empty_prompt = |line: &TranscriptLine| is_input(line) && line.content.trim().is_empty();
    if !parsed_lines.first().is_some_and(is_input)
        && !parsed_lines.last().is_some_and(is_empty_prompt)
    {
        return None;
    }
    let has_output = !parsed_lines.iter().all(is_input);
    let starts_as_row = |line: &TranscriptLine| {
        is_input(line)
            && line
                .content
                .trim_start()
                .starts_with(|character: char| character.is_ascii_digit() || character == '-')
            && !line.content.contains(char::is_alphabetic)
    };
    (!has_output || !parsed_lines.first().is_some_and(starts_as_row)).then_some(parsed_lines)
}

fn strip_prompt(line: &str) -> Option<&str> {
    let content = PROMPTS.iter().find_map(|prompt| line.strip_prefix(prompt));
    content
        .or(strip_numbered_prompt(line, "In [", "]:"))
        .or(strip_numbered_prompt(line, "octave:", ">"))
}

/// Strips a numbered prompt such as `In [3]:` from `line`.
fn strip_numbered_prompt<'a>(line: &'a str, prefix: &str, suffix: &str) -> Option<&'a str> {
    let (number, rest) = line.strip_prefix(prefix)?.split_once(suffix)?;
    is_digits(number).then_some(rest)
}
