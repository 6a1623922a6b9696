//! Minesweeper, Memory, Twenty-One, Tetris and a determinant calculator behind one prompt.
//!
//! The library is the calculator: it parses text or numbers, and returns exact results.
//!
//! ```
//! let matrix: parlour::Matrix = "2, -1.5, 0\n4, 3, 1/4\n-7, 1, 5".parse()?;
//! let value = matrix.determinant()?;
//! assert_eq!(value.to_string(), "497/8");
//! assert_eq!(value.to_f64(), 62.125);
//! # Ok::<(), parlour::MatrixError>(())
//! ```
//!
//! [`FormulaMatrix`] accepts symbols, roots and complex numbers, and also computes inverses.
//! [`AnyMatrix`] has any shape, and computes its rank, reduced form, null space and eigenvectors.
//! [`LinearSystem`] solves equations.
//!
//! Programs play the games through `parlour play GAME --json`.
//!
//! The default feature, `app`, builds the `parlour` program. With `default-features = false` only
//! the calculator is built.

#![warn(missing_docs)]
// Without the application, nothing calls the calculator's derivations and rendering.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod collections;
mod matrix;
mod parallel;
mod random;
mod text;

#[cfg(feature = "app")]
mod accounts;
#[cfg(feature = "app")]
mod app;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod console;
#[cfg(feature = "app")]
mod engine;
#[cfg(feature = "app")]
mod games;
#[cfg(feature = "app")]
mod host_access;
#[cfg(feature = "app")]
mod input;
#[cfg(feature = "app")]
mod platform;
#[cfg(feature = "app")]
mod process;
#[cfg(feature = "app")]
mod rooms;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod visitor;

#[cfg(all(feature = "app", any(test, fuzzing)))]
pub mod fuzzing;

#[cfg(feature = "app")]
pub use cli::run;
#[cfg(feature = "tuning")]
pub use cli::tuning::run_tetris_tuner;
pub use matrix::analysis::FormulaMatrix;
pub use matrix::ring::formula::Formula;
pub use matrix::subspaces::{Algebraic, Cases, Eigen, Eigenspace, Rref, Solutions, SpecialCase};
pub use matrix::{AnyMatrix, Exact, LinearSystem, Matrix, MatrixError, MatrixErrorKind};
