//! The solver: constraint propagation, then an exact count of a position's layouts.

mod conflict;
mod constraints;
mod count;
mod count_error;
mod estimate;
mod frontier;
mod graph;
#[cfg(test)]
mod tests;
mod weight;

pub use constraints::{CellState, Constraints, Contradiction, Overlap};
pub use count::{LayoutCount, WORK_LIMIT, count_layouts};
pub use count_error::CountError;
pub use estimate::estimate_probabilities;
