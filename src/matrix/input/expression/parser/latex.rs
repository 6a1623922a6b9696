//! Parsing LaTeX matrix environments.

use super::brackets::{RawCells, misplaced_bar_error, split_bracket_group};
use super::cursor::Parser;
use crate::matrix::input::expression::function::Function;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::tree::{ExpressionError, ExpressionResult, Node};
use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::source::first_line;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, headings};
use crate::matrix::ring::formula::FormulaError;

/// Commands that only add spacing or draw a rule.
const SPACING_COMMANDS: [&str; 13] = [
    "\\toprule",
    "\\midrule",
    "\\bottomrule",
    "\\hline",
    "\\phantom{-}",
    "\\hphantom{-}",
    "\\displaystyle",
    "\\quad",
    "\\,",
    "\\;",
    "\\!",
    "\\ ",
    "~",
];

impl<'a> Parser<'a, '_> {
    /// Parses from `\begin` to the matching `\end`. A `vmatrix` becomes a determinant.
    pub(super) fn parse_environment(&mut self) -> ExpressionResult<'a, Node<'a>> {
        let remaining = self.peek_remaining();
        let (name, mut rest) = split_bracket_group(remaining)?;
        let begin = &remaining[..remaining.len() - rest.len()];
        // The column specification.
        let opener = if name.ends_with('*') {
            Some('[')
        } else {
            (!name.ends_with("matrix")).then_some('{')
        };
        let mut columns_after_bar = 0;
        if opener.is_some_and(|opener| rest.trim_start().starts_with(opener)) {
            let (columns, after) = split_bracket_group(rest)?;
            if !columns.contains(['l', 'c', 'r', 'S', 'p']) && !columns.is_empty() {
                return Err(ExpressionError::new(
                    columns,
                    FormulaError::malformed("expected a column specification, such as rrr"),
                ));
            }
            let between_rules = columns.trim_matches(['|', ' ']);
            columns_after_bar = between_rules
                .rsplit_once('|')
                .map_or(0, |(_, last)| last.matches(['l', 'c', 'r']).count());
            rest = after;
        }
        let Some((inside, after)) = rest.split_once(&format!("\\end{{{name}}}")) else {
            return Err(ExpressionError::new(
                begin,
                FormulaError::malformed("it is never closed by its \\end"),
            ));
        };
        let text = &remaining[..remaining.len() - after.len()];
        self.advance_past(text);
        let mut cells = split_environment(inside)?;
        if name != "tabular" {
            cells.columns_after_bar = cells.columns_after_bar.max(columns_after_bar);
        }
        if name == "tabular" {
            let formulas = if self.options.formulas == FormulaPolicy::Everywhere {
                FormulaPolicy::Everywhere
            } else {
                FormulaPolicy::Never
            };
            let options = ReadOptions { formulas, ..self.options };
            headings::strip_headings(&mut cells.table, self.source, NumberFormat::CODE, options)
                .map_err(|error| ExpressionError::new(text, error))?;
        }
        let matrix = self.parse_literal(text, cells, Language::Latex, false)?;
        Ok(if name.starts_with('v') {
            self.build_call_node(text, Function::Determinant, vec![matrix])
        } else {
            matrix
        })
    }
}

fn split_environment(inside: &str) -> ExpressionResult<'_, RawCells<'_>> {
    let mut cells = RawCells::default();
    let mut row = Vec::new();
    // The part of the current cell that precedes a comment.
    let mut cell_prefix: Option<&str> = None;
    let mut rest = inside;
    loop {
        let is_end = |(offset, delimiter): &(usize, &str)| match *delimiter {
            "\\" => rest[*offset..].starts_with("\\\\") || rest[*offset..].starts_with("\\cr"),
            _ => !rest[..*offset].ends_with('\\'),
        };
        let end = rest
            .match_indices(['&', '%', '\\'])
            .find(is_end)
            .map_or(rest.len(), |(offset, _)| offset);
        let (piece, after) = rest.split_at(end);
        let cell = match (cell_prefix.take(), strip_spacing(piece)) {
            (Some(first), "") => first,
            (None | Some(""), cell) => cell,
            (Some(_), second) => {
                return Err(ExpressionError::new(
                    second,
                    FormulaError::malformed("a comment splits this entry"),
                ));
            }
        };
        if after.starts_with('%') {
            cells.comments.push(first_line(after));
            cell_prefix = Some(cell);
            rest = &after[first_line(after).len()..];
            continue;
        }
        row.push(cell);
        if let Some(next) = after.strip_prefix('&') {
            rest = next;
            continue;
        }
        let complete_row = std::mem::take(&mut row);
        if complete_row != [""] {
            let complete_row = remove_bar_column(complete_row, &mut cells)?;
            cells
                .table
                .push_row(complete_row)
                .map_err(|error| ExpressionError::new(inside, error))?;
        }
        match after.strip_prefix("\\\\").or(after.strip_prefix("\\cr")) {
            Some(next) => rest = strip_row_spacing(next),
            None => return Ok(cells),
        }
    }
}

/// Removes a bar that occupies its own column, which must be the same in every row.
fn remove_bar_column<'a>(
    mut row: Vec<&'a str>,
    cells: &mut RawCells<'a>,
) -> ExpressionResult<'a, Vec<&'a str>> {
    let first = row[0];
    let bar_index = row.iter().position(|cell| ["|", "\\mid", "\\vert", "\\vrule"].contains(cell));
    let columns_after_bar = bar_index
        .filter(|&bar_index| bar_index > 0 && bar_index + 1 < row.len())
        .map_or(0, |bar_index| {
            row.remove(bar_index);
            row.len() - bar_index
        });
    if !cells.table.rows.is_empty() && columns_after_bar != cells.columns_after_bar {
        return Err(misplaced_bar_error(first));
    }
    cells.columns_after_bar = columns_after_bar;
    Ok(row)
}

/// Strips the spacing argument `[2pt]` of `\\[2pt]`.
fn strip_row_spacing(row: &str) -> &str {
    let is_length = |length: &str| {
        let unit = length.trim_start_matches(|character: char| {
            character.is_ascii_digit() || "-. ".contains(character)
        });
        ["pt", "em", "ex", "mm", "cm", "in", "\\jot"].contains(&unit)
    };
    let spacing_split = row.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    spacing_split.filter(|(length, _)| is_length(length)).map_or(row, |(_, rest)| rest)
}

fn strip_spacing(mut text: &str) -> &str {
    loop {
        text = text.trim();
        match SPACING_COMMANDS
            .iter()
            .find_map(|command| text.strip_prefix(command).or_else(|| text.strip_suffix(command)))
        {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}
