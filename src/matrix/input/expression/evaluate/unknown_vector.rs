//! A symbol that stands for a vector of unknowns, as x does in `Ax = b`.

use crate::matrix::MatrixError;
use crate::matrix::input::expression::language::Language;
use crate::matrix::input::expression::value::{MatrixValue, Value};
use crate::matrix::linalg::{MatrixData, check_formula_count};
use crate::matrix::ring::formula::{Formula, Symbol};

/// A symbol that a matrix multiplies, and which is therefore a matrix of unknowns.
#[derive(Clone, Copy)]
pub struct UnknownVector {
    pub symbol: Symbol,
    pub height: usize,
    pub width: usize,
}

impl UnknownVector {
    /// Returns the symbols of the entries, such as x1 and x2, and the matrix of them.
    pub fn build_entries(self) -> Result<(Vec<Symbol>, Value), MatrixError> {
        check_formula_count(self.height, self.height * self.width)?;
        let separator = if self.height.max(self.width) > 9 { "_" } else { "" };
        let create_symbol = |index: usize| {
            let subscript = match self.width {
                1 => (index + 1).to_string(),
                width => format!("{}{separator}{}", index / width + 1, index % width + 1),
            };
            Symbol::new(self.symbol.letter().to_ascii_lowercase(), &subscript, false)
                .expect("the indices of at most 250,000 entries fit in a subscript")
        };
        let symbols = Vec::from_iter((0..self.height * self.width).map(create_symbol));
        let rows = symbols
            .chunks(self.width)
            .map(|row| row.iter().copied().map(Formula::from_symbol).collect());
        let value = MatrixValue::new(MatrixData::Formulas(rows.collect()), Language::Matlab);
        Ok((symbols, Value::Matrix(value)))
    }
}

/// The search for an [`UnknownVector`] in the equation that is being evaluated.
#[derive(Clone, Copy, Default)]
pub enum VectorSearch {
    #[default]
    Inactive,
    /// The equation's last side has this many columns, if that is known.
    Active(Option<usize>),
    Found(UnknownVector),
}
