//! The coach's model of a position, and the effect of a placement on it.

use crate::games::tetris::rules::attack::compute_attack;
use crate::games::tetris::rules::garbage::MAX_RISING_ROWS;
use crate::games::tetris::rules::piece::{Piece, PieceKind};
use crate::games::tetris::rules::score::is_difficult;
use crate::games::tetris::rules::stack::{MAX_STACK_HEIGHT, Spin, Stack};

/// The root position of a search. It contains only what the player can see.
#[derive(Clone, Debug)]
pub struct SearchPosition {
    pub stack: Stack,
    pub piece: Piece,
    pub preview: Vec<PieceKind>,
    /// The pieces that remain in the bag after `preview`. Empty if a new bag follows.
    pub bag: Vec<PieceKind>,
    pub held_piece: Option<PieceKind>,
    pub can_hold: bool,
    /// Whether the level has hold and scores T-spins.
    pub is_modern: bool,
    pub combo: u8,
    pub has_back_to_back_chain: bool,
    /// The expected hole column of each pending garbage row, oldest first.
    pub pending_holes: Vec<usize>,
}

/// One placement: the piece's final position, and whether hold is used first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacementStep {
    pub uses_hold: bool,
    pub placement: Piece,
}

/// The game state between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchState {
    pub stack: Stack,
    /// The piece that can be played instead of the next one. An empty hold offers the same choice
    /// as a full one, so the first preview piece then counts as the swap piece.
    pub swap_piece: Option<PieceKind>,
    pub combo: u8,
    pub has_back_to_back_chain: bool,
    /// The number of trailing rows of [`SearchPosition::pending_holes`] that are still pending.
    pub pending_row_count: u8,
}

/// The effect of locking one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockResult {
    /// A bit mask of the cleared rows.
    pub cleared_rows: u32,
    pub spin: Spin,
    pub is_back_to_back: bool,
    /// The number of consecutive line-clearing pieces before this one.
    pub combo: u8,
    pub is_perfect_clear: bool,
    /// Whether the piece locked above the well, or garbage pushed the stack out of it.
    pub is_top_out: bool,
}

impl LockResult {
    pub const fn line_count(&self) -> u32 {
        self.cleared_rows.count_ones()
    }

    pub fn compute_attack(&self) -> u32 {
        compute_attack(
            self.line_count(),
            self.spin,
            self.is_back_to_back,
            self.combo.into(),
            self.is_perfect_clear,
        )
    }
}

impl SearchPosition {
    /// Returns the piece that `hold` would spawn now.
    pub fn spawn_swap_piece(&self) -> Option<Piece> {
        self.stack.try_spawn(self.to_state().swap_piece?)
    }

    /// Returns the pieces after the falling piece and the swap piece.
    pub fn upcoming_pieces(&self) -> &[PieceKind] {
        let is_first_preview_swap = self.is_modern && self.held_piece.is_none();
        self.preview.get(usize::from(is_first_preview_swap)..).unwrap_or_default()
    }

    /// Returns the position with the last piece of `preview` back in the bag.
    pub fn hide_last_preview(mut self) -> Self {
        self.bag.extend(self.preview.pop());
        if self.bag.len() == PieceKind::ALL.len() {
            self.bag.clear();
        }
        self
    }

    pub fn to_state(&self) -> SearchState {
        SearchState {
            stack: self.stack,
            swap_piece: self
                .held_piece
                .or(self.preview.first().copied())
                .filter(|_| self.is_modern),
            combo: self.combo,
            has_back_to_back_chain: self.has_back_to_back_chain,
            pending_row_count: self.pending_holes.len().min(u8::MAX.into()) as u8,
        }
    }
}

impl SearchState {
    /// Locks `placement` and raises pending garbage. `holes` is [`SearchPosition::pending_holes`].
    #[inline(always)]
    pub fn lock_piece(&mut self, placement: Piece, holes: &[usize]) -> LockResult {
        let spin = self.stack.detect_spin(placement);
        let is_lock_out = placement.y >= self.stack.depth && self.stack.is_above_well(placement);
        let mut lock_result = LockResult {
            cleared_rows: self.stack.lock_piece(placement),
            spin,
            is_back_to_back: false,
            combo: self.combo,
            is_perfect_clear: false,
            is_top_out: is_lock_out,
        };
        if lock_result.cleared_rows == 0 {
            self.combo = 0;
            lock_result.is_top_out |= self.pending_row_count > 0 && !self.raise_garbage(holes);
            return lock_result;
        }
        let is_difficult_clear = is_difficult(lock_result.line_count(), spin);
        lock_result.is_back_to_back = self.has_back_to_back_chain && is_difficult_clear;
        lock_result.is_perfect_clear = self.stack.is_empty();
        self.has_back_to_back_chain = is_difficult_clear;
        self.combo = self.combo.saturating_add(1);
        self.pending_row_count =
            self.pending_row_count.saturating_sub(lock_result.compute_attack() as u8);
        lock_result
    }

    /// Raises the pending garbage. Returns `false` if it does not fit.
    fn raise_garbage(&mut self, holes: &[usize]) -> bool {
        let row_count = u32::from(self.pending_row_count).min(MAX_RISING_ROWS);
        if self.stack.height() + row_count > MAX_STACK_HEIGHT {
            return false;
        }
        let pending_holes = &holes[holes.len() - usize::from(self.pending_row_count)..];
        for batch in pending_holes[..row_count as usize].chunk_by(|lhs, rhs| lhs == rhs) {
            self.stack.insert_garbage(batch.len() as u32, batch[0]);
        }
        self.pending_row_count -= row_count as u8;
        true
    }

    /// Returns whether `next_piece` cannot spawn. An unknown piece is assumed to be the worst case.
    #[inline(always)]
    pub fn is_block_out(&self, next_piece: Option<PieceKind>) -> bool {
        let spawn_rows = self.stack.spawn_row_mask();
        spawn_rows >> self.stack.depth != 0
            && next_piece.is_none_or(|kind| self.stack.try_spawn(kind).is_none())
    }
}
