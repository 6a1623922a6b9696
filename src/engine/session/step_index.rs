//! Converts between plies and steps, independently of the game's type.

use std::ops::Range;

/// The boundaries of the steps of a move history. A step is what one `undo` reverts.
pub struct StepIndex {
    /// The plies at which a step is complete, in ascending order.
    step_ends: Vec<usize>,
    move_count: usize,
}

impl StepIndex {
    pub const fn new(step_ends: Vec<usize>, move_count: usize) -> Self {
        Self { step_ends, move_count }
    }

    /// Returns the indices of the moves in the same step as the move at `index`.
    pub fn find_step_range(&self, index: usize) -> Range<usize> {
        let step_count = self.step_ends.partition_point(|&end| end <= index);
        self.find_ply_after(step_count)..self.find_ply_after(step_count + 1)
    }

    /// Returns the number of steps begun at `ply`.
    pub fn count_steps_at(&self, ply: usize) -> usize {
        self.step_ends.partition_point(|&end| end < ply) + usize::from(ply > 0)
    }

    /// Returns the ply after `step_count` steps.
    pub fn find_ply_after(&self, step_count: usize) -> usize {
        step_count
            .checked_sub(1)
            .map_or(0, |last| self.step_ends.get(last).copied().unwrap_or(self.move_count))
    }
}
