//! Splitting a system's text into its equations and definitions, without the prose around them.

use super::{labels, prose};
use crate::matrix::input::table::source::{Source, find_offset, join_spans};
use crate::matrix::input::table::split;
use crate::matrix::{MAX_ORDER, MatrixError};

/// The limit on clauses, with headroom for definitions.
const MAX_CLAUSE_COUNT: usize = MAX_ORDER + 100;

/// A system's text, split into its parts.
#[derive(Default)]
pub struct SystemText<'a> {
    /// The equations and definitions, and any other text that is not prose.
    pub clauses: Vec<&'a str>,
    pub prose: Vec<&'a str>,
}

impl<'a> SystemText<'a> {
    /// Splits `text`, which has no layout markup. Stops once the limit on clauses is exceeded.
    pub fn new(text: &'a str) -> Self {
        let mut system = Self::default();
        for line in split_logical_lines(text) {
            if system.clauses.len().max(system.prose.len()) > MAX_CLAUSE_COUNT {
                break;
            }
            system.add_line(line);
        }
        system
    }

    fn add_line(&mut self, mut line: &'a str) {
        if super::is_prose_line(line, self.clauses.is_empty()) {
            return self.prose.push(line);
        }
        line = self.strip_leading_prose(line);
        if let Some(instruction) = prose::match_trailing_prose(line) {
            self.prose.push(instruction);
            line = &line[..line.len() - instruction.len()];
        }
        let parts = split_outside_environments(line)
            .take(MAX_CLAUSE_COUNT + 1)
            .flat_map(prose::split_at_words);
        for part in parts {
            let part = self.strip_leading_prose(part.trim());
            let part = part
                .strip_suffix('.')
                .filter(|rest| !rest.ends_with('.'))
                .unwrap_or(part)
                .trim_end();
            if labels::is_lone_label(part) {
                self.prose.push(part);
            } else if !part.is_empty() {
                self.clauses.push(part);
            }
        }
    }

    fn strip_leading_prose(&mut self, mut text: &'a str) -> &'a str {
        // An instruction may follow the exercise's number, as in "1. Solve".
        if let Some((number, rest)) = text.split_once(' ')
            && number.ends_with(['.', ')'])
            && prose::is_title(number)
            && prose::match_leading_prose(rest)
                .is_some_and(|words| !words.ends_with(':') || prose::is_title(words))
        {
            self.prose.push(number);
            text = rest.trim_start();
        }
        for _ in 0..2 {
            if let Some(words) = prose::match_leading_prose(text) {
                self.prose.push(words);
                text = text[words.len()..].trim_start();
            }
        }
        text
    }

    /// Fails if the text exceeds a limit, or its prose or bullets could change the equations.
    pub fn validate(&self, source: Source) -> Result<(), MatrixError> {
        if self.clauses.len().max(self.prose.len()) > MAX_CLAUSE_COUNT {
            return Err(MatrixError::order_limit_exceeded());
        }
        if let Some(word) = self.prose.iter().find_map(|words| prose::find_domain_word(words)) {
            return Err(source.error_at(word, "restricts the unknowns, but is not read from the text: leave it out. For a modulus, pass --mod or type mod at the prompt"));
        }
        let is_bullet_line = |clause: &&str| {
            clause.starts_with("- ")
                && source.text[..find_offset(source.text, clause)]
                    .trim_end_matches(' ')
                    .chars()
                    .next_back()
                    .is_none_or(|last| matches!(last, '\n' | '\r'))
        };
        if self.clauses.len() > 1 && self.clauses.iter().all(is_bullet_line) {
            return Err(source.error_at(&self.clauses[0][..1], "may be a bullet or a minus sign: leave a bullet out, or write a minus without the space"));
        }
        for clause in self.clauses.iter().filter(|clause| !clause.contains('=')) {
            let start = find_offset(source.text, clause);
            let is_digit_pair = |text: Option<&str>| {
                text.is_some_and(|text| matches!(text.as_bytes(), [b'0'..=b'9', b',', b'0'..=b'9']))
            };
            let end = start + clause.len();
            if is_digit_pair(source.text.get(start.saturating_sub(2)..=start))
                || is_digit_pair(source.text.get(end - 1..end + 2))
            {
                return Err(source.error_at(clause, "is not an equation. If the comma beside it is a decimal comma, pass --decimal , or write a point. Leave out thousands separators"));
            }
        }
        Ok(())
    }
}

/// Splits `text` at the line ends outside brackets. LaTeX may put each matrix and each `=` of one
/// equation on its own line, and those are joined.
fn split_logical_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = split::split_outside_brackets(text, |character| matches!(character, '\n' | '\r'));
    let mut lines = lines.map(str::trim).filter(|line| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let first = lines.next()?;
        let mut last = first;
        let starts_matrix = |line: &str| {
            line.starts_with(['[', '{'])
                || line.starts_with("\\begin")
                || line.starts_with("\\left")
        };
        while let Some(next) = lines.next_if(|next| {
            next.starts_with('=') && last.contains("\\end")
                || starts_matrix(next)
                    && (last.ends_with('=')
                        || last.ends_with('}') && last.contains("\\end") && !last.contains('='))
        }) {
            last = next;
        }
        Some(join_spans(text, first, last))
    })
}

/// Splits `line` at each `;` and `,` outside brackets and LaTeX matrices.
fn split_outside_environments(line: &str) -> impl Iterator<Item = &str> {
    let mut parts = split::split_outside_brackets(line, |character| matches!(character, ';' | ','));
    std::iter::from_fn(move || {
        let first = parts.next()?;
        let mut last = first;
        let measure_depth = |part: &str| {
            part.matches("\\begin").count() as isize - part.matches("\\end").count() as isize
        };
        let mut depth = measure_depth(first);
        while depth > 0
            && let Some(next) = parts.next()
        {
            depth += measure_depth(next);
            last = next;
        }
        Some(join_spans(line, first, last))
    })
}
