//! Garbage: the pending rows in versus, and the initial rows in dig.

use super::stack::WELL_WIDTH;
use crate::random::SeededRng;
use serde::Serialize;
use std::collections::VecDeque;

/// The maximum number of rows that rise after one piece.
pub const MAX_RISING_ROWS: u32 = 8;
/// Gives the holes a separate random stream, so that garbage never changes the piece sequence.
const SEED_MASK: u64 = u64::from_be_bytes(*b"garbage!");

/// Garbage rows that share a hole column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GarbageBatch {
    #[serde(rename = "rows")]
    pub row_count: u32,
    /// The index of the empty column.
    #[serde(rename = "hole")]
    pub hole_column: usize,
}

/// The pending garbage of one well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GarbageQueue {
    rng: SeededRng,
    /// Oldest first.
    pending: VecDeque<GarbageBatch>,
}

impl GarbageQueue {
    pub fn new(seed: u64) -> Self {
        Self { rng: SeededRng::new(seed ^ SEED_MASK), pending: VecDeque::new() }
    }

    pub fn pending_row_count(&self) -> u32 {
        self.pending.iter().map(|batch| batch.row_count).sum()
    }

    pub fn receive_attack(&mut self, row_count: u32) {
        if row_count > 0 {
            self.pending.push_back(GarbageBatch {
                row_count,
                hole_column: self.rng.next_below(WELL_WIDTH),
            });
        }
    }

    /// Cancels pending rows with `attack`, and returns the remainder of the attack.
    pub fn cancel_with_attack(&mut self, attack: u32) -> u32 {
        attack - self.take_rows(attack).iter().map(|batch| batch.row_count).sum::<u32>()
    }

    /// Removes and returns up to `row_count` of the oldest rows.
    pub fn take_rows(&mut self, mut row_count: u32) -> Vec<GarbageBatch> {
        let mut batches = Vec::new();
        while row_count > 0
            && let Some(oldest) = self.pending.front_mut()
        {
            let taken_count = oldest.row_count.min(row_count);
            batches.push(GarbageBatch { row_count: taken_count, ..*oldest });
            row_count -= taken_count;
            oldest.row_count -= taken_count;
            if oldest.row_count == 0 {
                self.pending.pop_front();
            }
        }
        batches
    }

    /// Generates `row_count` single-row batches from the top down, with different holes in adjacent
    /// rows.
    pub fn generate_dig_rows(&mut self, row_count: u32) -> Vec<GarbageBatch> {
        let mut hole_column = self.rng.next_below(WELL_WIDTH);
        let generate_row = |_| {
            hole_column = (hole_column + 1 + self.rng.next_below(WELL_WIDTH - 1)) % WELL_WIDTH;
            GarbageBatch { row_count: 1, hole_column }
        };
        (0..row_count).map(generate_row).collect()
    }
}
