//! Practice: puzzles from a player's own mistakes, and generated ones.

pub mod determinants;
mod error;
pub mod json;
mod matrix_questions;
pub mod progress;
mod search;
mod selection;
pub mod session;
mod small_matrix;
mod subject;

pub use json::JsonPractice;
pub use session::{PracticeResponse, PracticeSession};
pub use subject::Subject;

pub use search::search_oldest_games;
