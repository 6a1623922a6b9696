//! The falling piece and its two timers, gravity and lock delay, in microseconds.

use super::piece::Piece;
use super::setup::Mode;
use super::stack::Stack;

const LOCK_DELAY_US: u64 = 500_000;
const MAX_LOCK_RESETS: u8 = 15;

/// The microseconds per row at modern levels 1 to 20: (0.8 − 0.007 (L − 1))^(L − 1) seconds,
/// rounded.
const MODERN_GRAVITY_US: [u64; 20] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824, 455,
];

pub fn compute_gravity_us(mode: Mode, level: u64) -> u64 {
    if mode.is_modern() {
        MODERN_GRAVITY_US[level.clamp(1, 20) as usize - 1]
    } else {
        1000 * 1000_u64.saturating_sub(100 * level).max(50)
    }
}

/// The active piece, with its gravity and lock delay timers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FallingPiece {
    piece: Piece,
    /// Without a lock delay, a piece locks when gravity next fails to move it.
    has_lock_delay: bool,
    gravity_us: u64,
    /// Whether the lock delay timer is running, rather than gravity.
    is_grounded: bool,
    fall_timer_us: u64,
    lock_timer_us: u64,
    lock_reset_count: u8,
    lowest_y: i8,
}

impl FallingPiece {
    pub fn new(piece: Piece, stack: &Stack, mode: Mode, level: u64) -> Self {
        let mut falling_piece = Self {
            piece,
            has_lock_delay: mode.is_modern(),
            gravity_us: compute_gravity_us(mode, level),
            is_grounded: false,
            fall_timer_us: 0,
            lock_timer_us: 0,
            lock_reset_count: 0,
            lowest_y: i8::MAX,
        };
        falling_piece.set_position(piece, stack);
        falling_piece
    }

    pub const fn piece(&self) -> Piece {
        self.piece
    }

    /// Returns the microseconds until the piece falls one row or locks.
    pub const fn next_event_us(&self) -> u64 {
        if self.is_grounded {
            LOCK_DELAY_US - self.lock_timer_us
        } else {
            self.gravity_us - self.fall_timer_us
        }
    }

    /// Advances the running timer by `elapsed_us`, which must not exceed `next_event_us`.
    pub const fn advance_time(&mut self, elapsed_us: u64) {
        if self.is_grounded {
            self.lock_timer_us += elapsed_us;
        } else {
            self.fall_timer_us += elapsed_us;
        }
    }

    /// Moves the piece down one row and resets the gravity timer. Returns `false` if it is blocked.
    pub fn move_down(&mut self, stack: &Stack) -> bool {
        let Some(lowered_piece) = stack.try_translate(self.piece, 0, -1) else { return false };
        self.fall_timer_us = 0;
        self.set_position(lowered_piece, stack);
        true
    }

    /// Returns where the piece locks, if it does so within `duration_us` without input.
    pub fn simulate_lock_within(mut self, mut duration_us: u64, stack: &Stack) -> Option<Piece> {
        while let Some(remaining_us) =
            duration_us.checked_sub(self.next_event_us()).filter(|_| duration_us > 0)
        {
            duration_us = remaining_us;
            self.advance_time(self.next_event_us());
            if !self.move_down(stack) {
                return Some(self.piece);
            }
        }
        None
    }

    /// Applies a shift or rotation, resetting the lock delay up to `MAX_LOCK_RESETS` times.
    pub fn apply_movement(&mut self, moved_piece: Piece, stack: &Stack) {
        if (self.is_grounded || self.lock_timer_us > 0) && self.lock_reset_count < MAX_LOCK_RESETS {
            self.lock_reset_count += 1;
            self.lock_timer_us = 0;
        }
        self.set_position(moved_piece, stack);
    }

    fn set_position(&mut self, piece: Piece, stack: &Stack) {
        self.piece = piece;
        self.is_grounded = self.has_lock_delay && stack.try_translate(piece, 0, -1).is_none();
        let bottom = piece.height_range().0;
        if bottom < self.lowest_y {
            self.lowest_y = bottom;
            self.lock_reset_count = 0;
            self.lock_timer_us = 0;
        }
    }
}
