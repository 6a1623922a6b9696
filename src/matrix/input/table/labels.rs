//! Distinguishing a table's header and row labels from its entries.
//!
//! Words are labels, unless they parse as formulas. Numbers are labels only if the layout indicates
//! it (an empty or named corner, a shorter header) and they also look like labels, since a matrix
//! that is missing its first entry has the same layout. Where neither the layout nor the required
//! shape decides, both meanings are read.

use super::classify;
use super::layout::{
    TableLayout, collect_first_cells, has_distinct_cells, is_arithmetic_progression,
    is_date_sequence, is_enumeration, is_index_sequence, is_sequence_from,
};
use super::numeral::NumberError;
use super::text_table::get_row_span;
use crate::matrix::MatrixError;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::error::MatrixErrorKind;

const LABELS_ADVICE: &str = "If the first row and column are labels, pass --labels";
const HEADER_AND_LABELS_ADVICE: &str =
    "If instead the first row and column are labels, pass --header --labels";

/// The header cell above the row labels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HeaderCorner<'a> {
    /// The header is one cell short.
    Missing,
    Empty,
    Named(&'a str),
}

/// A candidate header row, together with the rows below it.
struct HeaderCandidate<'a, 'r> {
    header: &'r [&'a str],
    body: &'r [Vec<&'a str>],
    corner: HeaderCorner<'a>,
    /// The header without its corner.
    names: &'r [&'a str],
    /// The body's first column.
    labels: Vec<&'a str>,
    /// The number of columns that the body has beyond the required shape.
    excess_column_count: isize,
}

impl<'a> TableLayout<'a, '_> {
    fn build_candidate<'r>(
        &self,
        header: &'r [&'a str],
        body: &'r [Vec<&'a str>],
    ) -> HeaderCandidate<'a, 'r> {
        let corner = match header[0] {
            _ if header.len() < body[body.len() - 1].len() => HeaderCorner::Missing,
            "" => HeaderCorner::Empty,
            name => HeaderCorner::Named(name),
        };
        let names = &header[usize::from(corner != HeaderCorner::Missing)..];
        // If any shape is accepted, only the corner can indicate labels.
        let is_marked = match corner {
            HeaderCorner::Named(name) => {
                classify::is_index_name(name) || self.is_word(name) && self.has_numbers(names)
            }
            HeaderCorner::Missing | HeaderCorner::Empty => true,
        };
        let excess_column_count = self
            .count_excess_columns(body)
            .unwrap_or((is_marked || self.options.has_labels == Some(true)).into());
        HeaderCandidate {
            header,
            body,
            corner,
            names,
            labels: collect_first_cells(body),
            excess_column_count,
        }
    }

    /// Returns whether `first_row`, which contains numbers, is the header of `rows_below`.
    pub fn is_numbered_header(
        &self,
        first_row: &[&'a str],
        rows_below: &[Vec<&'a str>],
        has_index_name: bool,
    ) -> bool {
        let width = rows_below[rows_below.len() - 1].len();
        if width < 2 || first_row.len() + 1 != width && first_row.len() != width {
            return false;
        }
        let candidate = self.build_candidate(first_row, rows_below);
        let is_saved_twice = first_row.iter().take(2).any(|name| classify::is_unnamed(name))
            || candidate.excess_column_count > 1
                && first_row.get(1).is_some_and(|name| classify::is_index_name(name));
        let corner_width = first_row.iter().take_while(|cell| cell.is_empty()).count();
        let has_index_levels = corner_width > 1
            && corner_width + 1 < width
            && is_sequence_from(0, &first_row[corner_width..]);
        match candidate.corner {
            _ if is_saved_twice
                || has_index_levels
                || self.are_quoted_as_text(first_row, rows_below) =>
            {
                true
            }
            _ if self.options.has_labels == Some(true) || has_index_name => {
                candidate.excess_column_count == 1
            }
            HeaderCorner::Named(name)
                if !self.is_word(name) || candidate.excess_column_count != 1 =>
            {
                false
            }
            _ if candidate.labels.iter().all(|label| self.is_word(label)) => {
                self.is_header_of_word_labels(&candidate)
            }
            _ => self.is_header_of_numeric_labels(&candidate),
        }
    }

    /// Returns whether a numeric row is the header of rows that are labelled by words.
    fn is_header_of_word_labels(&self, candidate: &HeaderCandidate<'a, '_>) -> bool {
        let names = candidate.names;
        let HeaderCorner::Named(corner) = candidate.corner else {
            return names.len() > 1
                || is_sequence_from(0, names)
                || candidate.corner == HeaderCorner::Empty;
        };
        // Otherwise the corner is just the first of the labels.
        let is_distinctive = classify::count_letters(corner) > 2
            && candidate.labels.iter().all(|label| classify::count_letters(label) < 2);
        // In 1, 2, 3 above 4, 5, 6, the first row is like the others.
        let is_count = candidate.labels.len() > 1
            && !classify::are_in_series(corner, candidate.labels[0])
            && is_sequence_from(1, names)
            && !is_sequence_from(names.len() + 1, &candidate.body[0][1..]);
        let skips_for_shape = (!self.is_any_shape_accepted()).then_some(true);
        classify::is_index_name(corner)
            || is_date_sequence(names)
            || names.len() > 1
                && (is_sequence_from(0, names)
                    || is_count
                    || is_distinctive && self.is_ascending(names))
                && self.decide_skip(Ambiguity::FirstRow, candidate.header, skips_for_shape)
    }

    /// Returns whether a numeric row is the header of rows that are labelled by numbers.
    fn is_header_of_numeric_labels(&self, candidate: &HeaderCandidate) -> bool {
        let names = candidate.names;
        let labels = &candidate.labels[..];
        let is_calendar = is_date_sequence(names) || is_date_sequence(labels);
        let can_be_symbol =
            |name| classify::count_letters(name) < 3 && !classify::is_index_name(name);
        if matches!(candidate.corner, HeaderCorner::Named(name) if can_be_symbol(name))
            && !is_calendar
        {
            return false;
        } else if names.len() == 1 {
            return is_sequence_from(0, names) && is_sequence_from(0, labels);
        }
        // A first row that lacks an entry is more likely than a missing corner.
        let is_aligned = self.is_aligned_with_columns(candidate.header, candidate.body);
        let is_marked = candidate.corner != HeaderCorner::Missing || is_aligned;
        let are_keys = |cells: &[&str]| {
            cells.iter().all(|cell| classify::is_digits(cell)) && self.is_ascending(cells)
        };
        // As in 1, 2, 3 above 4, 5, 6.
        let is_continuous_sequence = self.is_ascending(&[names, &candidate.body[0]].concat());
        // A matrix whose first cell was left empty may have ascending integers along both sides.
        let has_decimals =
            candidate.body.iter().flatten().take(200).any(|cell| cell.contains(['.', ',']));
        let is_set_apart = is_aligned
            || has_decimals
            || candidate.corner != HeaderCorner::Empty
            || names.len() > 5
            || names == labels && is_arithmetic_progression(names);
        let is_unlikely_data = is_calendar
            || is_index_sequence(names) && is_index_sequence(labels)
            || is_marked && is_sequence_from(0, names) && names.len() > 2
            || is_marked
                && are_keys(names)
                && are_keys(labels)
                && !is_continuous_sequence
                && is_set_apart;
        has_distinct_cells(names) && has_distinct_cells(labels) && is_unlikely_data
    }

    /// Returns how many leading columns hold labels.
    pub fn count_label_columns(
        &self,
        header: Option<&[&'a str]>,
        body: &[Vec<&'a str>],
        has_index_name: bool,
    ) -> Result<usize, MatrixError> {
        let is_wide = body[body.len() - 1].len() > 1;
        let are_words = is_wide && body.iter().all(|row| self.is_word(row[0]));
        if self.options.has_labels == Some(false) {
            return Ok(0);
        }
        let Some(header) = header.filter(|_| is_wide) else {
            let has_labels = self.options.has_labels.unwrap_or_else(|| {
                is_wide && body.len() > 1 && (are_words || self.has_row_numbers(body))
            });
            return Ok(has_labels.into());
        };
        let candidate = self.build_candidate(header, body);
        let is_labelled = match candidate.corner {
            _ if self.options.has_labels == Some(true)
                || self.are_quoted_as_text(&candidate.labels, body) =>
            {
                true
            }
            // Otherwise it is a title, which may be in any column.
            HeaderCorner::Empty => {
                candidate.excess_column_count > 0
                    || candidate.names.iter().all(|name| !name.is_empty())
            }
            HeaderCorner::Named(_) if are_words && self.can_be_symbols(&candidate) => {
                let reason = self.options.formulas.describe_error(header[0], NumberError::Symbol);
                return Err(self
                    .source
                    .error_at(header[0], format_args!("{reason}. {LABELS_ADVICE}"))
                    .with_kind(MatrixErrorKind::NotANumber));
            }
            _ if are_words => true,
            HeaderCorner::Missing => self.has_unnamed_label_column(&candidate, has_index_name),
            HeaderCorner::Named(name) => {
                has_index_name && candidate.excess_column_count == 1
                    || self.is_label_column_name(name, &candidate)
            }
        };
        // Each time a table is saved and reloaded, it gains a column of labels.
        let is_extra_label_column = |(column, name): &(isize, &&str)| {
            let is_copy = || body.iter().all(|row| row.get(*column as usize) == Some(&row[0]));
            let is_text = |row: &Vec<&str>| {
                row[..row.len() - 1].get(*column as usize).is_some_and(|cell| {
                    self.is_word(cell) && self.is_quoted(cell) && !classify::is_formula(cell)
                })
            };
            classify::is_unnamed(name)
                || body.iter().all(is_text) && self.are_quoted_as_text(&[], body)
                || if self.is_any_shape_accepted() {
                    name.is_empty() && candidate.corner == HeaderCorner::Empty
                        || classify::is_label_name(name)
                        || **name == "X" && is_copy()
                } else {
                    (name.is_empty() || classify::is_index_name(name) || **name == "X")
                        && *column < candidate.excess_column_count
                }
        };
        Ok(if is_labelled {
            1 + (1..).zip(candidate.names).take_while(is_extra_label_column).count()
        } else {
            0
        })
    }

    /// Returns whether the header is one cell short because the numeric first column holds labels.
    fn has_unnamed_label_column(
        &self,
        candidate: &HeaderCandidate<'a, '_>,
        has_index_name: bool,
    ) -> bool {
        let labels = &candidate.labels[..];
        let is_aligned = self.is_aligned_with_columns(candidate.header, candidate.body);
        let is_quoted = self.is_quoted(candidate.header[0]);
        let is_marked = is_quoted || has_index_name || !self.is_space_separated(candidate.header);
        let is_declared = self.options.has_header == Some(true) && !self.is_any_shape_accepted();
        if candidate.excess_column_count == 1 && (is_aligned || is_declared) {
            return true;
        }
        // R's row numbers are not a data column, even if they would make the table square.
        let are_row_numbers = (is_index_sequence(labels) || is_date_sequence(labels))
            && (candidate.excess_column_count > 0 || labels.len() > 2);
        let is_shape_valid = candidate.excess_column_count == 1
            && (self.has_numbers(candidate.header) || is_marked && has_distinct_cells(labels));
        // Otherwise the header may name only a system's unknowns, or be a title.
        let is_certain = !self.is_any_shape_accepted()
            || has_index_name
            || candidate.header.iter().all(|cell| self.is_number(cell))
            || labels.len() > 2 && is_sequence_from(0, labels);
        !self.is_prose(candidate.header)
            && (are_row_numbers || is_aligned && has_distinct_cells(labels) || is_shape_valid)
            && self.decide_skip(Ambiguity::FirstColumn, &labels[..1], is_certain.then_some(true))
    }

    /// Returns whether `name`, the header's first cell, names a column of numeric labels.
    fn is_label_column_name(&self, name: &'a str, candidate: &HeaderCandidate<'a, '_>) -> bool {
        let labels = &candidate.labels[..];
        match candidate.excess_column_count {
            _ if classify::is_unnamed(name) => true,
            _ if classify::is_label_name(name) && has_distinct_cells(labels) => true,
            _ if classify::is_counter_name(name)
                && labels.len() > 1
                && is_index_sequence(labels) =>
            {
                true
            }
            _ if self.is_any_shape_accepted() && !self.has_numbers(candidate.names) => {
                self.can_name_labels(name, candidate)
                    && self.decide_skip(Ambiguity::FirstColumn, &[name], None)
            }
            ..=0 => false,
            1 => {
                let is_distinctive = self.is_word(name) && self.has_numbers(candidate.names);
                let is_index = classify::is_index_name(name) && has_distinct_cells(labels);
                is_distinctive
                    || is_index
                    || candidate.names == labels
                    || is_index_sequence(labels)
                    || is_date_sequence(labels)
            }
            _ => classify::is_index_name(name),
        }
    }

    /// Returns whether the numeric column under `name` could hold labels as well as entries.
    fn can_name_labels(&self, name: &str, candidate: &HeaderCandidate) -> bool {
        let labels = &candidate.labels[..];
        let is_count = labels.len() > 2
            && labels[0].parse().is_ok_and(|start| is_sequence_from(start, labels));
        (classify::is_index_name(name) || classify::is_counter_name(name))
            && has_distinct_cells(labels)
            || is_enumeration(labels)
            || (is_count || is_date_sequence(labels))
                && candidate.names.first().is_some_and(|next| !classify::are_in_series(name, next))
    }

    /// Returns whether a table with a filled corner and words around numbers could equally be a
    /// matrix with symbols.
    fn can_be_symbols(&self, candidate: &HeaderCandidate) -> bool {
        let border_cells = || candidate.header.iter().chain(&candidate.labels);
        let is_short = |cell: &&str| classify::count_letters(cell) < 3 && !classify::is_date(cell);
        if self.options.has_header == Some(true)
            || !border_cells().all(|cell| is_short(cell) || classify::is_formula(cell))
        {
            return false;
        }
        let is_tiny_or_repeats =
            candidate.names.len() == 1 || !has_distinct_cells(&candidate.labels);
        // In `x a b` above `a` and `b`, the x is not part of the alphabetical run.
        let is_corner_distinctive =
            candidate.names == candidate.labels && candidate.header[0] > candidate.names[0];
        border_cells().any(|cell| classify::is_formula(cell))
            || is_tiny_or_repeats && !classify::is_index_name(candidate.header[0])
            || border_cells().all(|cell| classify::is_lowercase_letter(cell))
                && !is_corner_distinctive
    }

    fn has_numbers(&self, row: &[&str]) -> bool {
        !row.iter().all(|cell| cell.is_empty() || self.is_word(cell))
    }

    /// Returns how many columns `header` definitely names. A title names none.
    pub fn count_named_columns(&self, header: &[&str]) -> usize {
        let names =
            &header[..header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)];
        let is_title = self.is_space_separated(header)
            || get_row_span(self.source, header).contains(", ")
                && names.iter().any(|name| name.contains(' '));
        if is_title || names.iter().skip(1).any(|name| name.is_empty()) { 0 } else { names.len() }
    }

    /// Returns advice to append to an error, if the label detection could have gone the other way.
    pub fn suggest_flags(
        &self,
        header: Option<&[&str]>,
        body: &[Vec<&str>],
        label_column_count: usize,
    ) -> Option<&'static str> {
        let (first_row, rows_below) =
            body.split_first().filter(|(_, rows_below)| rows_below.len() > 1)?;
        if self.is_word(rows_below[0][0]) {
            return None;
        } else if let Some(header) = header {
            let is_ambiguous = header.len() < first_row.len()
                && label_column_count == 1
                && self.count_excess_columns(body) == Some(0);
            return is_ambiguous
                .then_some("If the table has no header and no labels, pass --no-header");
        }
        let has_corner = first_row.len() + 1 == rows_below[0].len()
            || first_row[0].is_empty()
            || self.is_word(first_row[0]);
        let advice = if first_row[0].is_empty() { HEADER_AND_LABELS_ADVICE } else { LABELS_ADVICE };
        (has_corner
            && self
                .count_excess_columns(rows_below)
                .is_none_or(|excess_column_count| excess_column_count == 1))
        .then_some(advice)
    }
}
