//! What is derived from a symbolic result: its factors and roots, and the solutions of an equation.

mod context;
mod equation;
mod factors;
mod formula_matrix;
#[cfg(test)]
pub mod tests;

pub use context::{SymbolContext, find_single_symbol};
pub use equation::Equation;
pub use factors::{Analysis, AnalysisSubject};
pub use formula_matrix::FormulaMatrix;
