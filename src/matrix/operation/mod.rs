//! The calculator's operations. The command line, the prompt and the library each build a
//! [`Request`].
//!
//! `table` has one row for each [`Operation`]. The other modules hold the functions that the rows
//! name: `compute_` returns a typed result, which the library exposes, and `evaluate_` converts
//! that to an [`Answer`](super::report::Answer).

mod agreement;
pub mod eigen;
pub mod reduction;
mod request;
mod row;
pub mod square;
mod table;
#[cfg(test)]
pub mod tests;
mod value;

pub use agreement::select_agreed_meaning;
pub use request::Request;
pub use row::FIRST_MENU_NUMBER;
pub use table::Operation;
