//! Results derived from row reduction: the rank, the null space, a system's solutions and
//! eigenvectors.
//!
//! | module | responsibility |
//! | --- | --- |
//! | `reducer` | reduces a matrix, and again at each value of its symbol that may change the result |
//! | `solutions` | extracts a system's solutions from its reduced form |
//! | `eigen`, `eigenvectors`, `eigen_limits` | the eigenvalues, a basis for each, and their limits |
//! | `zeros` | the roots of one factor, in closed form where possible |
//! | `extension` | reduces a matrix at a root that is not a formula |
//! | `cases`, `algebraic`, `describe` | the result and value types, and their text descriptions |

mod algebraic;
mod cases;
pub mod describe;
mod eigen;
mod eigen_limits;
mod eigenvectors;
mod extension;
mod reducer;
mod solutions;
#[cfg(test)]
mod tests;
pub mod zeros;

pub use algebraic::{Algebraic, format_linear_combination};
pub use cases::{Cases, Rref, SpecialCase};
pub use eigen::{Eigen, Eigenspace};
pub use reducer::Reducer;
pub use solutions::Solutions;
