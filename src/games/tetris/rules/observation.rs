//! The state that a player can observe.

use super::fall::FallingPiece;
use super::piece::PieceKind;
use super::playfield::Playfield;
use super::setup::Mode;
use super::stack::Stack;

/// The state that a player has observed, which is the coach's only input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub mode: Mode,
    pub stack: Stack,
    pub falling_piece: FallingPiece,
    /// The visible preview only.
    pub preview: Vec<PieceKind>,
    pub held_piece: Option<PieceKind>,
    pub can_hold: bool,
    pub piece_count: u64,
    /// The lines still needed, if the game has a goal.
    pub remaining_lines: Option<u64>,
    /// The remaining microseconds, if the game has a time limit.
    pub remaining_us: Option<u64>,
    /// The number of consecutive latest pieces that cleared lines.
    pub combo: u64,
    /// Whether the last clear was four lines or a T-spin.
    pub has_back_to_back_chain: bool,
    /// The number of pending garbage rows. Their holes are not known yet.
    pub incoming_rows: u32,
    pub has_opponent: bool,
    /// The number of the stack's lowest rows that are garbage.
    pub garbage_rows: u32,
}

impl Playfield {
    /// Returns this playfield's observation, as if it had no opponent.
    pub fn observe(&self) -> Observation {
        Observation {
            mode: self.setup.mode,
            stack: *self.well.stack(),
            falling_piece: self.falling_piece.clone(),
            preview: self.queue.preview().to_vec(),
            held_piece: self.held_piece,
            can_hold: self.can_hold,
            piece_count: self.piece_count(),
            remaining_lines: self.setup.lines_to_win().map(|goal| goal - self.goal_line_count()),
            remaining_us: self.remaining_us(),
            combo: self.score.combo,
            has_back_to_back_chain: self.score.has_back_to_back_chain,
            incoming_rows: self.garbage.pending_row_count(),
            has_opponent: false,
            garbage_rows: self.well.count_garbage_rows(),
        }
    }
}
