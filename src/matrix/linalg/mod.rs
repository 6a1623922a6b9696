//! Exact linear algebra. Every algorithm proves its result: none stops because residues agree.
//!
//! Each operation takes a [`MatrixData`], and [`ring_matrix`] selects the narrowest ring for its
//! entries. The operation then runs in that ring's module:
//!
//! | module | entries | method |
//! | --- | --- | --- |
//! | [`residue`] | integers under a modulus | the [`kernels`], directly |
//! | [`rational`] | integers, fractions and decimals | the kernels modulo primes, then lifting or the Chinese remainder theorem |
//! | [`symbolic`] | all others | the kernels at many points, then interpolation; or else arithmetic on formulas |

pub mod arithmetic;
mod bareiss;
pub mod echelon;
pub mod entrywise;
mod format;
mod kernels;
mod limits;
mod matrix_data;
pub mod rational;
mod rearrange;
mod residue;
mod ring_matrix;
pub mod singular;
pub mod square;
mod symbolic;
#[cfg(test)]
mod tests;

pub use echelon::ReducedEchelon;
pub use format::EntryFormat;
pub use limits::{MAX_FORMULA_COUNT, check_entry_count, check_formula_count, check_work};
pub use matrix_data::MatrixData;
pub use residue::check_reduction_cost;
pub use symbolic::{
    ClearedMatrix, bound_characteristic_bits, check_reducible, non_invertible_pivot_error,
};

/// How much of an echelon form is requested.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EchelonRequest {
    /// Only the number of pivots and the divisor are meaningful in the result.
    Rank,
    Entries,
}
