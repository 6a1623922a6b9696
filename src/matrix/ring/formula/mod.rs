//! Entries that are formulas: a [`Formula`] is a quotient of polynomials, and [`Arithmetic`]
//! implements its operations.

mod arithmetic;
mod functions;
mod substitution;
mod value;

pub use super::polynomial::{FormulaError, OutputFormat, Precision, Root, Symbol};
pub use arithmetic::Arithmetic;
pub use value::{
    Formula, Rows, collect_matrix_symbols, format_fraction, is_single_power, transpose,
};
