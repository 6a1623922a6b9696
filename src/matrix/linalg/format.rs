//! Formatting the entries of a matrix.

use super::matrix_data::MatrixData;
use crate::matrix::Number;
use crate::matrix::ring::formula::{Formula, OutputFormat};
use core::fmt::NumBuffer;
use dashu_int::UBig;
use std::fmt::Write;

/// How a value is formatted.
#[derive(Clone, Copy)]
pub enum EntryFormat {
    Exact(OutputFormat),
    /// Rounded to this many significant digits, in plain notation.
    Rounded(usize),
}

impl EntryFormat {
    /// Selects plain notation, rounded if `digits` is set.
    pub fn from_digits(digits: Option<usize>) -> Self {
        digits.map_or(Self::Exact(OutputFormat::PLAIN), Self::Rounded)
    }

    pub fn format_formula(self, formula: &Formula) -> String {
        match self {
            Self::Exact(format) => formula.format_with(format),
            Self::Rounded(digits) => formula.rounded(digits),
        }
    }
}

impl MatrixData {
    /// Formats the entries of the row at `row_index`, with `separator` between them. No entry is
    /// empty or contains a line break.
    pub fn format_row(&self, row_index: usize, format: EntryFormat, separator: &str) -> String {
        let matrix = match self {
            Self::Numbers(matrix) => matrix,
            Self::Formulas(rows) => {
                let entries = rows[row_index].iter().map(|entry| format.format_formula(entry));
                return Vec::from_iter(entries).join(separator);
            }
        };
        let mut text = String::new();
        let mut entries = matrix.rows[row_index].iter().peekable();
        // The entries of a solution mostly share one long denominator.
        let mut last_denominator = (&UBig::ONE, String::new());
        for column_index in 0..matrix.width as u32 {
            if column_index > 0 {
                text += separator;
            }
            match (entries.next_if(|(column, _)| *column == column_index), format) {
                (None, _) => text.push('0'),
                (Some((_, Number::Small(integer, 0))), EntryFormat::Exact(_)) => {
                    text += integer.format_into(&mut NumBuffer::new());
                }
                (Some((_, Number::Big(value, 0))), EntryFormat::Exact(OutputFormat::PLAIN)) => {
                    write!(text, "{}", value.numerator()).expect("writing to a string cannot fail");
                    if !value.is_int() {
                        if last_denominator.0 != value.denominator() {
                            last_denominator =
                                (value.denominator(), format!("/{}", value.denominator()));
                        }
                        text += &last_denominator.1;
                    }
                }
                (Some((_, number)), _) => {
                    text += &format.format_formula(&Formula::from_rational(number.to_rational()))
                }
            }
        }
        text
    }
}
