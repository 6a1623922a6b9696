//! Counts key presses in a real-time game. A record does not store them, so a resumed game starts
//! from zero.

use super::repeat_detector::PressKind;
use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::stack::Stack;
use crate::games::tetris::ui::controls::KeyCommand;
use crate::games::tetris::ui::finesse::{find_optimal_keys, is_finesse_applicable};

/// Counts a player's key presses and finesse errors.
#[derive(Default)]
pub struct KeyCounter {
    /// The key presses of all locked pieces.
    total_key_count: u64,
    piece_count: u64,
    /// The number of pieces that took more key presses than necessary.
    pub finesse_error_count: u64,
    /// The key presses of the falling piece: all of them, and those that shifted or rotated it.
    current_key_count: u64,
    movement_key_count: usize,
}

impl KeyCounter {
    pub fn record_press(&mut self, action: KeyCommand, press: PressKind) {
        use KeyCommand::{
            Clockwise, Counterclockwise, Down, Flip, Left, LeftWall, Right, RightWall,
        };
        let is_movement = matches!(
            action,
            Left | Right | LeftWall | RightWall | Clockwise | Counterclockwise | Flip
        );
        // Holding a direction counts as one press.
        let press = if matches!(action, Left | Right | Down) { press } else { PressKind::Initial };
        match press {
            PressKind::Initial => {
                self.current_key_count += 1;
                self.movement_key_count += usize::from(is_movement);
            }
            PressKind::SecondRepeat => {
                self.current_key_count = self.current_key_count.saturating_sub(1);
                self.movement_key_count =
                    self.movement_key_count.saturating_sub(usize::from(is_movement));
            }
            PressKind::Repeat => {}
        }
    }

    /// Records a hold or an undo, after which the piece starts from its spawn position.
    pub const fn record_respawn(&mut self) {
        self.movement_key_count = 0;
    }

    /// Records the lock of `placement` on `stack`, which does not contain it yet. Returns the
    /// optimal keys if the player used more.
    pub fn record_lock(&mut self, stack: &Stack, placement: Piece) -> Option<Vec<KeyCommand>> {
        let movement_key_count = std::mem::take(&mut self.movement_key_count);
        self.total_key_count += std::mem::take(&mut self.current_key_count);
        self.piece_count += 1;
        let optimal_keys = (movement_key_count > 0 && is_finesse_applicable(stack, placement))
            .then(|| find_optimal_keys(placement));
        let shorter_keys =
            optimal_keys.filter(|optimal_keys| optimal_keys.len() < movement_key_count);
        self.finesse_error_count += u64::from(shorter_keys.is_some());
        shorter_keys
    }

    pub fn keys_per_piece(&self) -> Option<f64> {
        (self.piece_count > 0).then(|| self.total_key_count as f64 / self.piece_count as f64)
    }
}
