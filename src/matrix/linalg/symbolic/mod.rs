//! Operations on a matrix of formulas.
//!
//! Denominators are [`cleared`] first, which leaves polynomials. If those have few symbols and
//! square roots, a result is computed from its [`images`] modulo primes. Otherwise a determinant is
//! found by [`expansion`], which never divides, and an echelon form by [`bareiss`]'s method.

mod bareiss;
mod cleared;
mod echelon;
mod expansion;
mod grid;
mod images;
mod layers;
mod packed;
mod product;
mod reconstruction;
mod square;
#[cfg(test)]
mod tests;

pub use bareiss::non_invertible_pivot_error;
pub use cleared::ClearedMatrix;
pub use echelon::{SymbolicEchelon, check_reducible, row_reduce};
pub use product::multiply;
pub use square::{
    bound_characteristic_bits, compute_adjugate, compute_characteristic_polynomial,
    compute_determinant, solve_augmented,
};
