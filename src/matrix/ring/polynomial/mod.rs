//! Polynomials with exact coefficients: their arithmetic, factors and roots.
//!
//! A [`Polynomial`] is a sum of terms in symbols, sines, cosines and exponentials. A [`Ring`]
//! implements its arithmetic.

mod aberth;
mod argument;
mod ball;
mod cancel;
mod division;
mod enclosure;
mod error;
mod factor;
mod format;
mod gaussian;
mod gcd;
mod heuristic_gcd;
mod monomial;
mod ring;
mod root;
mod roots;
mod rounding;
mod shared_factors;
mod square_root;
mod substitution;
mod symbol;
mod univariate;
mod value;

pub use argument::Argument;
pub use ball::{PolynomialVector, round_normalized_vector};
pub use cancel::cancel_fraction;
pub use enclosure::Enclosures;
pub use error::{FormulaError, Limits, MAX_FORMULA_BYTES, MAX_NESTING_DEPTH, MAX_NUMBER_BITS};
pub use factor::Factorization;
pub use format::OutputFormat;
pub use gcd::compute_univariate_gcd;
pub use monomial::{Monomial, Surd, Variable};
pub use ring::Ring;
pub use root::Root;
pub use roots::{Precision, find_roots, round_roots};
pub use shared_factors::compute_coprime_basis;
pub use square_root::simplify_square_root;
pub use symbol::{GREEK_LETTERS, Symbol};
pub use value::{Polynomial, Term};
