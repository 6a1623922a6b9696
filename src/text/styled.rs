//! Text annotated with roles. The console maps roles to colours through a theme.

use super::SpanKind;
pub use super::role::Role;
use std::fmt::{self, Display, Write};
use unicode_width::UnicodeWidthStr;

/// Lines of text in which each span has a [`Role`] and a [`SpanKind`]. Each line ends in a line
/// feed. The console wraps lines that exceed its width.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    content: String,
    runs: Vec<Run>,
}

/// A range of a text's content. It starts where the previous run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    role: Role,
    kind: SpanKind,
    end_offset: usize,
}

impl Text {
    /// The lower edge of a tile. The console uses its role's background colour as its foreground.
    pub const TILE_EDGE: char = '▀';

    pub fn new() -> Self {
        Self::default()
    }

    /// Creates an empty text with capacity for `byte_count` bytes and `run_count` runs.
    pub fn with_capacity(byte_count: usize, run_count: usize) -> Self {
        Self { content: String::with_capacity(byte_count), runs: Vec::with_capacity(run_count) }
    }

    /// Creates a text of one terminated `line` in `role`.
    pub fn from_line(role: Role, line: impl Display) -> Self {
        Self::from_dyn_line(role, &line)
    }

    /// Creates a text of one span, without a line ending.
    pub fn from_span(role: Role, content: impl Display) -> Self {
        let mut text = Self::new();
        text.push_dyn(role, &content);
        text
    }

    fn from_dyn_line(role: Role, line: &dyn Display) -> Self {
        let mut text = Self::new();
        text.push_dyn(role, line).end_line();
        text
    }

    /// Appends the prose `span` to the current line.
    pub fn push(&mut self, role: Role, span: &str) -> &mut Self {
        self.push_span(role, SpanKind::Prose, span)
    }

    /// Appends `span`, whose content is of `kind`, to the current line.
    pub fn push_span(&mut self, role: Role, kind: SpanKind, span: &str) -> &mut Self {
        self.content.push_str(span);
        self.close_run(role, kind)
    }

    /// Appends a value, or `format_args!`, to the current line.
    pub fn push_display(&mut self, role: Role, span: impl Display) -> &mut Self {
        self.push_dyn(role, &span)
    }

    /// The non-generic body of the methods that take `impl Display`.
    fn push_dyn(&mut self, role: Role, span: &dyn Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.content, "{span}");
        self.close_run(role, SpanKind::Prose)
    }

    /// Appends `span` to the current line, and terminates the line.
    pub fn push_line(&mut self, role: Role, span: impl Display) -> &mut Self {
        self.push_dyn(role, &span).end_line()
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.push(Role::Plain, "\n")
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        for (role, kind, span) in other.spans() {
            self.push_span(role, kind, span);
        }
        self
    }

    /// Marks the prose as math, so that its signs are spoken. Paths and user text keep their kinds,
    /// and so does text to be typed or copied.
    #[must_use]
    pub fn into_math(mut self) -> Self {
        for run in &mut self.runs {
            if run.kind == SpanKind::Prose && !matches!(run.role, Role::Verbatim | Role::Accent) {
                run.kind = SpanKind::Math;
            }
        }
        self
    }

    /// Like [`Self::into_math`], for a message that was formatted as one string with input between
    /// double quotes, as by [`quote_value`](super::format::quote_value). That input becomes user text.
    #[must_use]
    pub fn into_math_with_quoted_input(self) -> Self {
        let mut text = Self::new();
        for (role, kind, span) in self.spans() {
            for mut rest in span.split_inclusive('\n') {
                while let Some((before, after)) = rest.split_once('"')
                    && let Some((input, remainder)) = after.split_once('"')
                {
                    text.push_span(role, kind, before);
                    text.push_span(role, SpanKind::UserText, &format!("\"{input}\""));
                    rest = remainder;
                }
                text.push_span(role, kind, rest);
            }
        }
        text.into_math()
    }

    /// Returns the maximal ranges that have one role, regardless of their kinds.
    pub fn runs(&self) -> impl Iterator<Item = (Role, &str)> {
        let mut start = 0;
        self.runs.chunk_by(|lhs, rhs| lhs.role == rhs.role).map(move |runs| {
            let Run { role, end_offset, .. } = runs[runs.len() - 1];
            (role, &self.content[std::mem::replace(&mut start, end_offset)..end_offset])
        })
    }

    /// Returns the ranges that have one role and one kind.
    pub fn spans(&self) -> impl Iterator<Item = (Role, SpanKind, &str)> {
        let mut start = 0;
        self.runs.iter().map(move |&Run { role, kind, end_offset }| {
            (role, kind, &self.content[std::mem::replace(&mut start, end_offset)..end_offset])
        })
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty()
    }

    /// Returns the maximum line width in columns, and the line count.
    pub fn dimensions(&self) -> (usize, usize) {
        let lines = self.content.lines();
        (lines.clone().map(UnicodeWidthStr::width).max().unwrap_or(0), lines.count())
    }

    /// Splits the text into lines, without their line feeds.
    pub fn lines(&self) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut line = Self::new();
        for (role, kind, run) in self.spans() {
            for span in run.split_inclusive('\n') {
                match span.strip_suffix('\n') {
                    Some("") => lines.push(std::mem::take(&mut line)),
                    Some(rest) => lines.push(std::mem::take(line.push_span(role, kind, rest))),
                    None => {
                        line.push_span(role, kind, span);
                    }
                }
            }
        }
        if !line.is_empty() {
            lines.push(line);
        }
        lines
    }

    /// Concatenates `lines`, appending a line feed to each.
    pub fn from_lines<'a>(lines: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut text = Self::new();
        for line in lines {
            text.append(line).end_line();
        }
        text
    }

    fn close_run(&mut self, role: Role, kind: SpanKind) -> &mut Self {
        let end_offset = self.content.len();
        match self.runs.last_mut() {
            Some(last) if last.role == role && last.kind == kind => last.end_offset = end_offset,
            _ => self.runs.push(Run { role, kind, end_offset }),
        }
        self
    }
}

impl Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.content)
    }
}
