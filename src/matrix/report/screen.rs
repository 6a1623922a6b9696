//! Rendering a report at the prompt. Its spans are marked as mathematics, so that plain mode speaks
//! them.

use super::answer::{NamedValue, Value};
use super::{APPROXIMATION_DIGITS, Report};
use crate::matrix::linalg::EntryFormat;
use crate::matrix::render::render_result;
use crate::matrix::ring::formula::OutputFormat;
use crate::matrix::subspaces::{Algebraic, Solutions, describe};
use crate::matrix::{Exact, MatrixError};
use crate::text::{Capabilities, Role, Text};
use std::fmt::Display;
use unicode_width::UnicodeWidthStr;

/// An integer with more characters than this is followed by its decimal approximation.
const MAX_BARE_INTEGER_LENGTH: usize = 20;

impl Report<'_> {
    /// Renders each value under its title, and then the clauses.
    pub fn to_screen_text(&self, capabilities: Capabilities) -> Result<Text, MatrixError> {
        let format = self.operand.input.select_output_format(capabilities);
        let default_title = format!("{}{}", self.title, self.operand.format_modulus_suffix());
        let mut text = Text::new();
        for NamedValue { title, value, .. } in self.answer.iter_values() {
            let title = title.as_ref().unwrap_or(&default_title);
            text.append(&self.render_value(title, value, format, capabilities)?);
        }
        let clauses = self.format_clauses(format, Some(format))?;
        text.append(&render_sentences(&Vec::from_iter(
            clauses.into_iter().map(|clause| clause.text),
        )));
        Ok(text.into_math())
    }

    fn render_value(
        &self,
        title: &str,
        value: &Value,
        format: OutputFormat,
        capabilities: Capabilities,
    ) -> Result<Text, MatrixError> {
        let entry_format = EntryFormat::Exact(format);
        Ok(match value {
            Value::Count(count) => render_line(title, count),
            Value::Rational(number) => self.render_rational(title, number)?,
            Value::Scalar(formula) => render_line(title, formula.format_with(format)),
            Value::Matrix(matrix) => {
                render_result(title, &self.format_cells(matrix, entry_format)?, capabilities)
            }
            Value::Column(matrix) => {
                let entries = (1..).zip(self.format_rows(matrix, entry_format)?);
                render_list(title, entries.map(|(number, entry)| format!("x{number} = {entry}")))
            }
            Value::Vectors(matrix) if matrix.size().0 == 0 => Text::new(),
            Value::Vectors(matrix) => {
                let vectors = self.format_rows(matrix, entry_format)?;
                render_list(title, vectors.iter().map(|entries| format!("({entries})")))
            }
            Value::AlgebraicMatrix(rows) => {
                let format_row = |row: &Vec<Algebraic>| {
                    row.iter().map(|entry| entry.format_with(format)).collect()
                };
                render_result(title, &Vec::from_iter(rows.iter().map(format_row)), capabilities)
            }
            Value::Solutions(solutions) => self.render_solutions(solutions, format, capabilities),
            Value::Eigenspaces(eigen) => {
                let mut text = render_list(title, []);
                for space in eigen.spaces() {
                    let (heading, vectors) = describe::format_eigenspace(eigen, space, format);
                    text.push_line(Role::Success, format_args!("  {heading}"));
                    for vector in vectors {
                        text.push_line(Role::Plain, format_args!("    {vector}"));
                    }
                }
                text
            }
            Value::Statement(format_clause) => render_sentences(&[format_clause(format)]),
        })
    }

    fn render_rational(&self, title: &str, number: &Exact) -> Result<Text, MatrixError> {
        let exact = self.format_rational(number, None)?;
        let mut text = Text::new();
        text.push_display(Role::Success, format_args!("{title}: {exact}"));
        if exact.contains('/') || exact.len() > MAX_BARE_INTEGER_LENGTH {
            let (decimal, is_exact) = number.round_to_digits(APPROXIMATION_DIGITS);
            let sign = if is_exact { '=' } else { '≈' };
            text.push_display(Role::Plain, format_args!(" {sign} {decimal}"));
        }
        text.end_line();
        Ok(text)
    }

    fn render_solutions(
        &self,
        solutions: &Solutions,
        format: OutputFormat,
        capabilities: Capabilities,
    ) -> Text {
        let suffix = self.operand.format_modulus_suffix();
        let noun = if solutions.basis().is_empty() { "Solution" } else { "General solution" };
        let title = format!("{noun}{suffix}");
        let equations = solutions.format_equations(format);
        match format!("{title}: {}", equations.join(", ")) {
            _ if equations.is_empty() => {
                Text::from_line(Role::Success, format_args!("There is no solution{suffix}."))
            }
            line if line.width() <= capabilities.width => Text::from_line(Role::Success, line),
            _ => render_list(&title, equations),
        }
    }
}

fn render_line(title: &str, value: impl Display) -> Text {
    Text::from_line(Role::Success, format_args!("{title}: {value}"))
}

fn render_list(title: &str, lines: impl IntoIterator<Item = String>) -> Text {
    let mut text = Text::from_line(Role::Heading, format_args!("{title}:"));
    for line in lines {
        text.push_line(Role::Success, format_args!("  {line}"));
    }
    text
}

/// Renders each of `clauses` as a sentence. Each must start with an ASCII character.
fn render_sentences(clauses: &[String]) -> Text {
    let mut text = Text::new();
    for (first, rest) in clauses.iter().filter_map(|clause| clause.split_at_checked(1)) {
        text.push_line(Role::Plain, format_args!("{}{rest}.", first.to_uppercase()));
    }
    text
}
