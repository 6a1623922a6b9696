//! Step-by-step derivations: chains of sums that all have the same value, and of matrices that all
//! have the same reduced form.
//!
//! Each method appends lines to a [`EqualityChain`](chain::EqualityChain), and computes in an
//! [`Arithmetic`](super::ring::formula::Arithmetic), so it handles numbers, residues and formulas
//! equally. A [`Derivation`] arranges chains and statements under headings, and `render` formats it
//! as text or LaTeX. In a [`Worksheet`] the student chooses the steps.

mod chain;
mod characteristic;
mod cofactors;
mod derivation;
mod determinants;
mod echelon;
mod eigen;
mod exercise;
mod method;
mod pivot;
mod practice;
mod products;
mod reduction;
mod render;
mod request;
mod row_chain;
mod row_operation;
mod row_or_column;
mod sentence;
mod systems;
#[cfg(test)]
mod tests;
mod writer;

pub use derivation::Derivation;
pub use exercise::Exercise;
pub use practice::{DeterminantSheet, Feedback, ReductionSheet, Worksheet};
pub use request::{DerivationMethod, DerivationRequest};
pub use row_or_column::RowOrColumn;
pub use writer::DerivationWriter;

/// The rows of a small matrix.
type Grid = Vec<Vec<super::ring::formula::Formula>>;
