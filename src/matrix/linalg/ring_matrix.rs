//! Selecting the narrowest ring for a matrix.

use super::matrix_data::{MatrixData, collect_numbers};
use crate::matrix::ring::formula::{Arithmetic, Formula};
use crate::matrix::{Matrix, MatrixError, Number, map_rows};
use dashu_int::UBig;
use std::borrow::Cow;

/// A matrix, classified by the narrowest ring that contains its entries.
pub enum RingMatrix<'a> {
    Rationals(Cow<'a, Matrix>),
    /// Integers, which need not be reduced, and their modulus.
    Residues(Cow<'a, Matrix>, &'a UBig),
    /// Formulas that are not all rational. Under a modulus, they are reduced.
    Formulas(Cow<'a, [Vec<Formula>]>),
}

impl<'a> RingMatrix<'a> {
    pub fn select(values: &'a MatrixData, arithmetic: &'a Arithmetic) -> Result<Self, MatrixError> {
        let has_only_words = |matrix: &Matrix| {
            let is_word = |(_, number): &(u32, Number)| matches!(number, Number::Small(_, 0));
            !map_rows(&matrix.rows, |row| row.iter().all(is_word)).contains(&false)
        };
        Ok(match (values, arithmetic.modulus()) {
            (MatrixData::Numbers(matrix), None) => Self::Rationals(Cow::Borrowed(matrix)),
            (MatrixData::Formulas(rows), None) => {
                match collect_numbers(rows, &Formula::as_rational) {
                    Some(matrix) => Self::Rationals(Cow::Owned(matrix)),
                    None => Self::Formulas(Cow::Borrowed(rows)),
                }
            }
            (MatrixData::Numbers(matrix), Some(modulus)) if has_only_words(matrix) => {
                Self::Residues(Cow::Borrowed(matrix), modulus)
            }
            (_, Some(modulus)) => match values.reduce(arithmetic)? {
                MatrixData::Numbers(matrix) => Self::Residues(Cow::Owned(matrix), modulus),
                MatrixData::Formulas(rows) => Self::Formulas(Cow::Owned(rows)),
            },
        })
    }

    /// Returns the entries, unless they are formulas.
    pub fn as_numbers(&self) -> Option<&Matrix> {
        match self {
            Self::Rationals(matrix) | Self::Residues(matrix, _) => Some(matrix),
            Self::Formulas(_) => None,
        }
    }
}
