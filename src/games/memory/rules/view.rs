//! The player-visible state of the table.

use crate::games::cards::{Card, Face};
use serde::Serialize;

/// The JSON view of the table.
#[derive(Debug, PartialEq, Serialize)]
pub struct MemoryView {
    pub board: Vec<Vec<Face>>,
    pub flipped: Vec<Card>,
    pub score: i64,
    pub turns: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<[i64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_move: Option<usize>,
}
