//! Puzzles: a position and one decision, evaluated immediately.

pub mod game_puzzle;
pub mod puzzle;
