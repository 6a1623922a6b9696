//! The first row and column of a table without a corner, where only the cells can suggest labels.

use super::classify;
use super::layout::{
    TableLayout, collect_first_cells, is_date_sequence, is_enumeration, is_sequence_from,
};
use crate::matrix::ambiguity::Ambiguity;

impl<'a> TableLayout<'a, '_> {
    /// Returns whether `first_row` is the header of unlabelled rows, as pandas' `0,1,2` and a row
    /// of years may be.
    pub fn is_counting_header(&self, first_row: &[&'a str], rows_below: &[Vec<&'a str>]) -> bool {
        let skips_for_shape = self.count_excess_columns(rows_below).map(|excess| excess == 0);
        rows_below[rows_below.len() - 1].len() == first_row.len()
            && match skips_for_shape {
                Some(is_shape_valid) => {
                    is_shape_valid && first_row.len() > 1 && is_sequence_from(0, first_row)
                }
                None => {
                    rows_below.len() > 1
                        && (is_sequence_from(0, first_row) || is_date_sequence(first_row))
                }
            }
            && self.decide_skip(Ambiguity::FirstRow, first_row, skips_for_shape)
    }

    /// Returns whether the numeric first column of a table without a header holds labels.
    pub fn has_row_numbers(&self, body: &[Vec<&'a str>]) -> bool {
        let labels = collect_first_cells(body);
        let last_cells = || body.iter().map(|row| row[row.len() - 1]);
        // pandas writes its index from 0, without the decimal point of a float.
        let is_index = is_sequence_from(0, &labels)
            && !(self.options.has_header == Some(false) && is_sequence_from(0, &body[0]))
            && (body.len() > 2 || last_cells().all(|cell| cell.contains('.')));
        let is_numbering = is_enumeration(&labels) && !last_cells().any(|cell| cell.ends_with('.'));
        self.are_quoted_as_text(&labels, body)
            || self.is_any_shape_accepted()
                && (is_index || is_numbering)
                && self.decide_skip(Ambiguity::FirstColumn, &labels[..1], None)
    }

    /// Returns whether this reading takes the first column of `body`, which has no header, for
    /// symbols rather than labels.
    pub fn has_symbol_column(&self, body: &[Vec<&'a str>]) -> bool {
        let can_be_entry = |cell: &str| {
            self.is_word(cell)
                && (classify::is_formula(cell)
                    || classify::is_symbol(cell) && cell.chars().all(char::is_alphabetic))
        };
        self.options.has_labels.is_none()
            && self.is_any_shape_accepted()
            && body.iter().all(|row| can_be_entry(row[0]))
            && self.decide_skip(Ambiguity::LetterColumn, &body[0][..1], None)
    }
}
