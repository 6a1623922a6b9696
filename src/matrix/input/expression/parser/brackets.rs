//! Splitting a bracketed matrix into rows and entries.

use crate::matrix::input::expression::tree::{ExpressionError, ExpressionResult};
use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::source::{find_offset, first_line, iter_nonblank_lines};
use crate::matrix::input::table::split::{CLOSING_BRACKETS, OPENING_BRACKETS};
use crate::matrix::input::table::{MAX_TABLE_DIMENSION, ROWS_PER_BATCH, TextTable, numeral, split};
use crate::matrix::ring::formula::FormulaError;
use crate::matrix::ring::polynomial::MAX_NESTING_DEPTH;
use crate::matrix::{MatrixError, map_rows};

/// The bracket depth limit. It covers the expression around a matrix and the formulas inside it,
/// each of which has its own limit.
const MAX_BRACKET_DEPTH: usize = 2 * MAX_NESTING_DEPTH + 2;
/// The line width at which NumPy wraps its output.
const NUMPY_LINE_WIDTH: usize = 75;

/// The unparsed entries of a matrix, and the comments among them.
#[derive(Default)]
pub struct RawCells<'a> {
    pub table: TextTable<'a>,
    pub comments: Vec<&'a str>,
    /// The number of entries in a row after its last bar.
    pub columns_after_bar: usize,
}

/// Returns the contents of the first bracket in `text`, and the text after its closing bracket.
pub fn split_bracket_group(text: &str) -> ExpressionResult<'_, (&str, &str)> {
    let start = text.find(OPENING_BRACKETS).unwrap_or(0);
    let mut expected_closers = Vec::new();
    let brackets = std::iter::successors(split::find_bracket(text, start), |offset| {
        split::find_bracket(text, offset + 1)
    });
    for offset in brackets {
        let byte = text.as_bytes()[offset];
        match OPENING_BRACKETS.iter().position(|opener| *opener == char::from(byte)) {
            Some(_) if expected_closers.len() == MAX_BRACKET_DEPTH => {
                return Err(ExpressionError::new(
                    &text[offset..=offset],
                    FormulaError::NestingLimit,
                ));
            }
            Some(bracket_index) => expected_closers.push(CLOSING_BRACKETS[bracket_index]),
            None if expected_closers.pop() != Some(byte.into()) => {
                return Err(ExpressionError::new(
                    &text[offset..=offset],
                    FormulaError::malformed("it does not match the bracket that it closes"),
                ));
            }
            None if expected_closers.is_empty() => {
                return Ok((&text[start + 1..offset], &text[offset + 1..]));
            }
            None => {}
        }
    }
    Err(ExpressionError::new(
        text,
        FormulaError::malformed("a bracket is opened that is never closed"),
    ))
}

pub fn has_row_separator(inside: &str) -> bool {
    split::split_outside_brackets(inside, |character| character == ';').nth(1).is_some()
}

fn starts_with_bracket(text: &str) -> bool {
    text.starts_with(OPENING_BRACKETS) || text.starts_with("c(")
}

impl<'a> RawCells<'a> {
    /// Skips whitespace, comments and at most one separator, and returns the remaining text.
    fn skip_gap(&mut self, mut text: &'a str, mut allows_separator: bool) -> &'a str {
        loop {
            text = text.trim_start();
            if allows_separator && text.starts_with([',', ';']) {
                text = &text[1..];
                allows_separator = false;
            } else if text.starts_with(['#', '%']) && !text.starts_with("%*%") {
                self.comments.push(first_line(text));
                text = &text[first_line(text).len()..];
            } else {
                return text;
            }
        }
    }

    /// Reads consecutive bracketed rows, and returns the text after the last.
    pub fn read_rows(
        &mut self,
        mut text: &'a str,
        has_formulas: bool,
    ) -> ExpressionResult<'a, &'a str> {
        let mut rows = Vec::new();
        for row_index in 0.. {
            let comment_count = self.comments.len();
            let next = self.skip_gap(text, row_index > 0);
            let Some((row, rest)) = split_first_row(next, has_formulas, !rows.is_empty())? else {
                self.comments.truncate(comment_count);
                break;
            };
            if !row.trim().is_empty() {
                check_table_dimension(rows.len(), row)?;
                rows.push(row);
            }
            text = rest;
        }
        let split_row = |row: &&'a str| {
            let cells = split::collect_cells(row, has_formulas);
            if !row.contains(',') && row.contains('j') {
                join_complex_parts(row, cells)
            } else {
                cells
            }
        };
        for (row, cells) in rows.iter().zip(map_row_batches(&rows, split_row)) {
            self.table.push_row(cells).map_err(|error| ExpressionError::new(row, error))?;
        }
        Ok(text)
    }

    /// Reads bracketed rows, and returns whether `inside` contains nothing else. Other text after a
    /// row is an error, unless the input may be a matrix of bracketed formulas.
    pub fn try_read_bracketed_rows(
        &mut self,
        inside: &'a str,
        has_formulas: bool,
    ) -> ExpressionResult<'a, bool> {
        let rest = self.read_rows(inside, has_formulas)?;
        let trailing_text = self.skip_gap(rest, !self.table.rows.is_empty());
        let is_blank = self.table.rows.is_empty() && rest.len() == inside.len();
        if trailing_text.starts_with("...") && !is_blank {
            return Err(ExpressionError::new(trailing_text, numeral::NumberError::Elided));
        } else if !trailing_text.is_empty()
            && !is_blank
            && inside.trim_start().starts_with(['[', '{'])
            && !has_row_separator(inside)
        {
            return Err(ExpressionError::new(
                trailing_text,
                FormulaError::malformed("it is between the rows, but is not a row in brackets"),
            ));
        }
        Ok(trailing_text.is_empty() && !is_blank)
    }

    /// Reads MATLAB-style rows, in which a trailing `...` continues a row. A bar separates the last
    /// columns.
    pub fn read_matlab_rows(
        &mut self,
        inside: &'a str,
        has_formulas: bool,
    ) -> ExpressionResult<'a, ()> {
        let rows = self.collect_matlab_rows(inside)?;
        let mut expected_bar_indices = None;
        let split_rows =
            map_row_batches(&rows, |segments| split_barred_row(segments, has_formulas));
        for (segments, (cells, bar_indices)) in rows.iter().zip(split_rows) {
            let span = segments[0].trim();
            let cell_count = cells.len();
            self.table.push_row(cells).map_err(|error| ExpressionError::new(span, error))?;
            let boundaries = [&[0], &bar_indices[..], &[cell_count]].concat();
            if *expected_bar_indices.get_or_insert_with(|| bar_indices.clone()) != bar_indices
                || !bar_indices.is_empty()
                    && !boundaries.is_sorted_by(|previous, next| previous < next)
            {
                return Err(misplaced_bar_error(span));
            }
            self.columns_after_bar = bar_indices.last().map_or(0, |index| cell_count - index);
        }
        Ok(())
    }

    /// Returns the text of each row, as one segment for each line that it spans.
    fn collect_matlab_rows(&mut self, inside: &'a str) -> ExpressionResult<'a, Vec<Vec<&'a str>>> {
        let mut rows: Vec<Vec<&str>> = Vec::new();
        let mut is_continued = false;
        for line in iter_nonblank_lines(inside) {
            let (line, comment) =
                line.split_at(memchr::memchr2(b'%', b'#', line.as_bytes()).unwrap_or(line.len()));
            if comment.starts_with('%') && line.ends_with(|last: char| last.is_ascii_digit()) {
                return Err(ExpressionError::new(
                    comment,
                    FormulaError::ambiguous("write 50% as 0.5, or put a space before a comment"),
                ));
            }
            if !comment.is_empty() {
                self.comments.push(comment);
            }
            let line = line.trim_end();
            if let Some((before, digits)) =
                line.strip_suffix("...").and_then(|line| line.rsplit_once('.'))
                && is_digits(digits)
            {
                let advice = "write a repeating decimal as a fraction, or put a space before the ... that continues a row";
                return Err(ExpressionError::new(
                    &line[before.len()..],
                    FormulaError::ambiguous(advice),
                ));
            }
            let (line, has_continuation) =
                line.strip_suffix("...").map_or((line, false), |line| (line, true));
            let segments = split::split_outside_brackets(line, |character| character == ';');
            for (index, segment) in segments.enumerate() {
                if segment.trim().is_empty() {
                    continue;
                } else if let Some(row) = rows.last_mut().filter(|_| is_continued && index == 0) {
                    check_table_dimension(row.len(), segment)?;
                    row.push(segment);
                } else {
                    check_table_dimension(rows.len(), segment)?;
                    rows.push(vec![segment]);
                }
            }
            is_continued =
                has_continuation && !line.trim_end().ends_with(';') && !line.trim().is_empty();
        }
        Ok(rows)
    }

    /// Reads one comma-separated list over any number of lines. It may exceed the row length limit.
    pub fn read_list(&mut self, inside: &'a str, has_formulas: bool) -> ExpressionResult<'a, ()> {
        let max_cell_count = MAX_TABLE_DIMENSION * MAX_TABLE_DIMENSION;
        let cells: Vec<_> = split::split_cells(inside, has_formulas)
            .take(max_cell_count)
            .map(|cell| self.skip_gap(cell, false))
            .collect();
        if cells.len() == max_cell_count {
            return Err(ExpressionError::new(inside, MatrixError::order_limit_exceeded()));
        }
        if !cells.is_empty() {
            self.table.rows.push(cells);
        }
        Ok(())
    }
}

/// Splits off the bracketed row at the start of `text`. Returns `None` for a formula such as
/// `(a + b)^2`, or a whole matrix.
fn split_first_row<'a>(
    text: &'a str,
    has_formulas: bool,
    follows_row: bool,
) -> ExpressionResult<'a, Option<(&'a str, &'a str)>> {
    if !starts_with_bracket(text) {
        return Ok(None);
    }
    let (inside, rest) = split_bracket_group(text)?;
    let is_matrix = has_row_separator(inside)
        || inside.trim_start().starts_with('[')
        || inside.trim_start().starts_with('{') && text.starts_with('{')
        || inside.contains("\\begin");
    let next = RawCells::default().skip_gap(rest, true);
    let has_cells = || split::split_cells(inside, has_formulas).nth(1).is_some();
    let is_row = !text.starts_with(['(', 'c'])
        || split::has_comma(inside)
        || has_cells() && (next.is_empty() || starts_with_bracket(next) || follows_row);
    Ok((is_row && !is_matrix).then_some((inside, rest)))
}

/// Splits the `segments` of one row into cells, and returns them with the index of the cell after
/// each bar.
fn split_barred_row<'a>(segments: &[&'a str], has_formulas: bool) -> (Vec<&'a str>, Vec<usize>) {
    let mut cells = Vec::new();
    let mut bar_indices = Vec::new();
    let is_bar = |character| matches!(character, '|' | '│');
    let parts = segments
        .iter()
        .flat_map(|segment| split::split_outside_brackets(segment, is_bar).enumerate());
    for (index, mut part) in parts {
        if index > 0 {
            bar_indices.push(cells.len());
            part = part.trim_start_matches([' ', ',']);
        }
        match split::collect_cells(part, has_formulas) {
            part_cells if cells.is_empty() => cells = part_cells,
            part_cells => cells.extend(part_cells),
        }
        if cells.len().max(bar_indices.len()) > MAX_TABLE_DIMENSION {
            break;
        }
    }
    (cells, bar_indices)
}

/// Fails at `span` if a table has no room for another row, or a row for another cell, after `count`.
fn check_table_dimension(count: usize, span: &str) -> ExpressionResult<'_, ()> {
    if count < MAX_TABLE_DIMENSION {
        Ok(())
    } else {
        Err(ExpressionError::new(span, MatrixError::order_limit_exceeded()))
    }
}

pub fn misplaced_bar_error(row: &str) -> ExpressionError<'_> {
    let message = "a bar must stand between the same two columns in every row";
    ExpressionError::new(row, FormulaError::malformed(message))
}

/// Rejoins complex numbers that NumPy's padding splits into two cells, as in `1.  +2.j`.
fn join_complex_parts<'a>(row: &'a str, cells: Vec<&'a str>) -> Vec<&'a str> {
    let mut joined_cells: Vec<&str> = Vec::new();
    for cell in &cells {
        match joined_cells.last_mut().filter(|last| !last.ends_with('j')) {
            Some(real)
                if cell.starts_with(['+', '-']) && cell.ends_with('j') && cell.contains('.') =>
            {
                *real = &row[find_offset(row, real)..find_offset(row, cell) + cell.len()];
            }
            _ => joined_cells.push(cell),
        }
    }
    if joined_cells.iter().all(|cell| cell.ends_with('j')) { joined_cells } else { cells }
}

/// Returns whether the line lengths and indentation match NumPy's wrapping of a flat array.
pub fn is_wrapped_by_numpy(inside: &str) -> bool {
    let mut remaining_lines = iter_nonblank_lines(inside);
    let first = remaining_lines.next().unwrap_or_default();
    let length = first.len() + 1;
    if length >= NUMPY_LINE_WIDTH || inside.contains([',', ';']) {
        return false;
    }
    let column_width = length.div_ceil(first.split_whitespace().count().max(1));
    length + column_width >= NUMPY_LINE_WIDTH
        && remaining_lines.clone().next().is_some()
        && remaining_lines
            .all(|line| line.starts_with(' ') && line.len().abs_diff(length) < column_width)
}

/// Like [`map_rows`], but one batch at a time, so that the table can check its limits in between.
fn map_row_batches<R: Sync, T: Send>(
    rows: &[R],
    transform: impl Fn(&R) -> T + Sync,
) -> impl Iterator<Item = T> {
    rows.chunks(ROWS_PER_BATCH).flat_map(move |batch| map_rows(batch, &transform))
}
