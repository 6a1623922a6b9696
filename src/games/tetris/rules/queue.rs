//! The piece queue and its randomizer.

use super::piece::PieceKind;
use super::setup::Mode;
use crate::random::SeededRng;

/// Generates pieces and holds the preview.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceQueue {
    rng: SeededRng,
    uses_bags: bool,
    pieces: Vec<PieceKind>,
}

impl PieceQueue {
    pub fn new(mode: Mode, seed: u64) -> Self {
        let mut queue =
            Self { rng: SeededRng::new(seed), uses_bags: mode.is_modern(), pieces: Vec::new() };
        queue.refill_preview();
        queue
    }

    /// Returns the pieces that the player can see.
    pub fn preview(&self) -> &[PieceKind] {
        &self.pieces[..self.preview_length()]
    }

    pub fn pop_piece(&mut self) -> PieceKind {
        let kind = self.pieces.remove(0);
        self.refill_preview();
        kind
    }

    /// Inserts `kinds` at the front of the queue.
    pub fn prepend_pieces(&mut self, kinds: &[PieceKind]) {
        self.pieces.splice(..0, kinds.iter().copied());
    }

    const fn preview_length(&self) -> usize {
        if self.uses_bags { 5 } else { 1 }
    }

    fn refill_preview(&mut self) {
        if self.pieces.len() >= self.preview_length() {
            return;
        }
        let mut bag = PieceKind::ALL;
        if self.uses_bags {
            self.rng.shuffle(&mut bag);
            self.pieces.extend(bag);
        } else {
            self.pieces.push(bag[self.rng.next_below(bag.len())]);
        }
    }
}
