//! Evaluation of a syntax tree.

mod calls;
mod constructors;
mod equations;
mod evaluator;
mod label;
mod matrices;
mod operator_meaning;
mod operators;
mod products;
mod program;
mod scalars;
mod signatures;
mod unknown_vector;

pub use equations::SystemSides;
pub use evaluator::Evaluator;
