//! Practice mode: applies and displays each of the student's operations, and checks the result.

mod determinant;
mod mistakes;
mod parser;
mod reduction;
mod sentences;
#[cfg(test)]
mod tests;
mod worksheet;

pub use determinant::DeterminantSheet;
pub use reduction::ReductionSheet;
pub use worksheet::{Feedback, Worksheet};
