//! Predicates on the cells and rows of a plain table, for the heuristics in `headings` and
//! `labels`.

use crate::matrix::ambiguity::Ambiguity;
use std::collections::HashSet;

use super::numeral::{self, NumberError, NumberFormat};
use super::options::ReadOptions;
use super::source::{Source, find_offset};
use super::text_table::{TextTable, get_row_span};
use super::{classify, units};

/// Classifies the cells and rows of a plain table.
pub struct TableLayout<'a, 'c> {
    pub source: Source<'a>,
    pub options: ReadOptions<'c>,
    number_format: NumberFormat,
    /// Whether the data is boolean. Otherwise `True` and `False` are ordinary words.
    has_booleans: bool,
}

impl<'a, 'c> TableLayout<'a, 'c> {
    pub fn new(
        table: &TextTable,
        source: Source<'a>,
        number_format: NumberFormat,
        options: ReadOptions<'c>,
    ) -> Self {
        let last_cells = table.rows.iter().rev().take(2).filter_map(|row| row.last());
        let mut last_cells = last_cells.take(if table.rows.len() > 2 { 2 } else { 1 });
        let has_booleans = last_cells.any(|cell| units::parse_boolean(cell).is_some());
        Self { source, options, number_format, has_booleans }
    }

    pub fn is_number(&self, cell: &str) -> bool {
        match units::parse_boolean(cell) {
            Some(_) => self.has_booleans,
            None => {
                numeral::parse_number(cell, self.number_format).is_ok()
                    || units::parse_with_units(cell, self.number_format).is_some()
            }
        }
    }

    /// Returns whether `cell` is text or a date, rather than a value or a mistyped value.
    pub fn is_word(&self, cell: &str) -> bool {
        let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|end| cell.ends_with(end));
        let starts_as_number =
            cell.starts_with(|first: char| first.is_ascii_digit() || "+-−.".contains(first));
        matches!(
            numeral::parse_number(cell, self.number_format),
            Err(NumberError::Malformed | NumberError::Symbol)
        ) && (is_ordinal
            || !starts_as_number
            || classify::is_date(cell)
            || classify::is_index_name(cell))
            && !classify::is_root(cell)
            && !self.is_number(cell)
    }

    /// Returns whether `cell` was in double quotes.
    pub fn is_quoted(&self, cell: &str) -> bool {
        let text = self.source.text;
        text.get(..find_offset(text, cell)).is_some_and(|before| before.ends_with('"'))
    }

    /// Returns whether quotes mark `cells` as text, since they are on none of the last cells of
    /// `rows`. A number with a comma needs them anyway.
    pub fn are_quoted_as_text(&self, cells: &[&str], rows: &[Vec<&str>]) -> bool {
        cells.iter().all(|cell| self.is_quoted(cell) && !cell.contains(','))
            && rows.iter().all(|row| !self.is_quoted(row[row.len() - 1]))
    }

    pub fn is_any_shape_accepted(&self) -> bool {
        self.options.shape.required_width(0).is_none()
    }

    /// Returns whether this reading skips the ambiguous `cells`. If the required shape leaves one
    /// meaning, `skips_for_shape` is that.
    pub fn decide_skip(
        &self,
        ambiguity: Ambiguity,
        cells: &[&'a str],
        skips_for_shape: Option<bool>,
    ) -> bool {
        skips_for_shape
            .filter(|_| !self.options.interpretation.is_decided(ambiguity))
            .unwrap_or_else(|| {
                self.options.decide_meaning(
                    ambiguity,
                    self.source,
                    get_row_span(self.source, cells),
                )
            })
    }

    /// Returns whether `row`, which is above rows of `width` cells, is a title and names no
    /// columns.
    pub fn is_title_only(&self, row: &[&str], width: usize) -> bool {
        let is_sentence_case = row[0].starts_with(char::is_uppercase)
            && row[1..].iter().any(|word| word.len() > 3 && word.starts_with(char::is_lowercase));
        let has_long_word = row.iter().any(|word| classify::count_letters(word) > 3);
        self.is_prose(row)
            || row.len() > 1 && row[1..].iter().all(|cell| cell.is_empty())
            || self.is_space_separated(row)
                && !self.is_quoted(row[0])
                && (is_sentence_case
                    || row.len() < width && has_long_word
                    || row.iter().any(|cell| self.is_number(cell)))
    }

    /// Returns whether `row` is separated only by spaces, like a sentence.
    pub fn is_space_separated(&self, row: &[&str]) -> bool {
        !get_row_span(self.source, row).contains([',', ';', '\t', '|', '&'])
    }

    /// Returns how many columns `rows` have beyond the required shape, or `None` if any shape is
    /// accepted.
    pub fn count_excess_columns(&self, rows: &[Vec<&str>]) -> Option<isize> {
        let last = &rows[rows.len() - 1];
        let used_width =
            last.iter().rposition(|cell| !cell.is_empty()).map_or(0, |index| index + 1);
        Some(used_width as isize - self.options.shape.required_width(rows.len())? as isize)
    }

    /// Returns whether `header` is like "My matrix" or "A =", which is one cell shorter than the
    /// rows only by coincidence.
    pub fn is_prose(&self, header: &[&str]) -> bool {
        const TITLE_WORDS: [&str; 12] = [
            "matrix", "the", "my", "of", "for", "is", "homework", "exercise", "problem", "example",
            "question", "system",
        ];
        let is_common =
            |cell: &&str| TITLE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell));
        self.is_space_separated(header)
            && (header.iter().any(is_common) || header[header.len() - 1].ends_with([':', '=']))
    }

    /// Returns whether each name in `header` is right-aligned with a column, leaving the first
    /// column unnamed.
    pub fn is_aligned_with_columns(&self, header: &[&str], body: &[Vec<&str>]) -> bool {
        let end = |cell: &&str| self.source.measure_indent(cell) + cell.chars().count();
        self.is_space_separated(header)
            && header.iter().take(20).map(end).eq(body[0][1..].iter().take(20).map(end))
    }

    pub fn is_ascending(&self, cells: &[&str]) -> bool {
        let value = |cell: &&str| {
            let number = numeral::parse_number(cell, self.number_format).ok()?;
            (number.estimate_digit_count() < 30).then(|| number.to_rational())
        };
        let values: Option<Vec<_>> = cells.iter().map(value).collect();
        values.is_some_and(|values| values.is_sorted_by(|left, right| left < right))
    }
}

pub fn collect_first_cells<'a>(rows: &[Vec<&'a str>]) -> Vec<&'a str> {
    rows.iter().map(|row| row[0]).collect()
}

pub fn is_sequence_from(start: usize, cells: &[&str]) -> bool {
    cells.iter().zip(start..).all(|(cell, number)| cell.parse() == Ok(number))
}

pub fn is_index_sequence(cells: &[&str]) -> bool {
    is_sequence_from(0, cells) || is_sequence_from(1, cells)
}

/// Returns whether `cells` number the rows as `(1)`, `(2)` or `1.`, `2.` do.
pub fn is_enumeration(cells: &[&str]) -> bool {
    let is_label = |(cell, number): (&&str, usize)| {
        cell.strip_circumfix('(', ')').or(cell.strip_suffix('.')).map(str::parse)
            == Some(Ok(number))
    };
    cells.len() > 1 && cells.iter().zip(1..).all(is_label)
}

/// Returns whether `cells` are dates, or years in sorted order.
pub fn is_date_sequence(cells: &[&str]) -> bool {
    let is_in_order = cells.is_sorted_by(|left, right| left < right)
        || cells.is_sorted_by(|left, right| left > right);
    cells.len() > 1
        && (cells.iter().all(|cell| classify::is_date(cell))
            || is_in_order && cells.iter().all(|cell| classify::is_year(cell)))
}

pub fn has_distinct_cells(cells: &[&str]) -> bool {
    let mut visited = HashSet::new();
    cells.iter().all(|cell| !cell.is_empty() && visited.insert(cell))
}

/// Returns whether `cells` form an arithmetic progression, such as 10, 20, 30.
pub fn is_arithmetic_progression(cells: &[&str]) -> bool {
    let numbers: Vec<i64> =
        cells.iter().map_while(|cell| cell.parse::<u32>().ok().map(i64::from)).collect();
    numbers.len() == cells.len()
        && cells.len() > 2
        && numbers.windows(3).all(|run| run[1] - run[0] == run[2] - run[1])
}
