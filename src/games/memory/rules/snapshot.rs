//! The card faces at a given point in a game.

use super::Memory;
use crate::games::cards::Face;

/// The table at a given point. One line can play many turns, so this may precede the current state.
pub struct Snapshot<'a> {
    /// Cards matched within this many turns are face up.
    pub turn_count: u64,
    /// The slots of the unmatched cards that are face up.
    pub flipped_indices: &'a [usize],
}

impl Memory {
    pub fn take_snapshot(&self) -> Snapshot<'_> {
        Snapshot { turn_count: self.turn_count, flipped_indices: self.first_index.as_slice() }
    }

    pub fn get_face(&self, slot_index: usize, snapshot: &Snapshot) -> Face {
        let slot = self.slots[slot_index];
        let is_matched = slot.matched_turn.is_some_and(|turn| turn <= snapshot.turn_count);
        if is_matched || snapshot.flipped_indices.contains(&slot_index) {
            Face::Up(slot.card)
        } else {
            Face::Down
        }
    }

    pub fn build_board(&self, snapshot: &Snapshot) -> Vec<Vec<Face>> {
        let faces: Vec<_> =
            (0..self.slots.len()).map(|slot_index| self.get_face(slot_index, snapshot)).collect();
        faces.chunks(self.setup.col_count()).map(<[Face]>::to_vec).collect()
    }
}
