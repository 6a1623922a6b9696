//! The consequences of locking a piece: clears, attacks, rising rows and the end of the game.

use super::event::{EndReason, TetrisEvent};
use super::garbage::MAX_RISING_ROWS;
use super::piece::Piece;
use super::playfield::{LatestClear, MoveOutcome, Playfield};
use super::setup::{Mode, PIECES_PER_RISE};
use super::stack::MAX_STACK_HEIGHT;

impl Playfield {
    /// Locks the falling piece at its current position.
    pub fn lock_falling_piece(&mut self, outcome: &mut MoveOutcome) {
        let sent_rows = self.lock_piece(self.falling_piece.piece(), &mut outcome.events);
        if sent_rows > 0 {
            outcome.attacks.push(sent_rows);
        }
    }

    /// Locks `placement` and spawns the next piece. Returns the attack rows that pending garbage
    /// did not cancel.
    pub fn lock_piece(&mut self, placement: Piece, events: &mut Vec<TetrisEvent>) -> u32 {
        let stack_before = *self.well.stack();
        let mode = self.setup.mode;
        self.locked_counts[placement.kind as usize] += 1;
        let cells = stack_before.get_display_cells(placement);
        events.push(TetrisEvent::Locked {
            piece: placement.kind,
            cells,
            placement,
            ends_turn: true,
        });

        let level = self.level();
        let cleared_rows = self.well.lock_piece(placement);
        let is_well_empty = self.well.stack().is_empty();
        let clear = self.score.record_lock(
            mode,
            level,
            cleared_rows.count_ones(),
            stack_before.detect_spin(placement),
            is_well_empty,
        );
        if let Some(clear) = clear {
            events.push(TetrisEvent::Scored(clear));
            self.last_clear = Some(LatestClear { clear, cleared_rows, at_ms: self.elapsed_ms() });
        }
        if self.level() > level {
            events.push(TetrisEvent::LevelUp { level: self.level() });
        }

        let end_reason = if self.has_reached_goal() {
            Some(EndReason::Goal)
        } else if stack_before.is_above_well(placement) {
            Some(EndReason::LockOut)
        } else if self.setup.piece_limit() == Some(self.piece_count()) {
            Some(EndReason::OutOfPieces)
        } else {
            self.raise_rows(cleared_rows != 0, events)
        };
        self.can_hold = mode.is_modern();
        let next_kind = self.queue.pop_piece();
        self.spawn_piece(next_kind, end_reason, events);
        self.garbage.cancel_with_attack(clear.and_then(|clear| clear.attack).unwrap_or(0))
    }

    fn has_reached_goal(&self) -> bool {
        self.setup.lines_to_win() == Some(self.goal_line_count())
    }

    /// Raises the floor and pending garbage after a lock. Returns the end reason if that ends the
    /// game.
    fn raise_rows(
        &mut self,
        has_cleared: bool,
        events: &mut Vec<TetrisEvent>,
    ) -> Option<EndReason> {
        if self.setup.mode == Mode::Survival && self.piece_count().is_multiple_of(PIECES_PER_RISE) {
            self.well.raise_floor();
            events.push(TetrisEvent::FloorRose);
        }
        if has_cleared {
            return None;
        }
        for batch in self.garbage.take_rows(MAX_RISING_ROWS) {
            if self.well.stack().height() + batch.row_count > MAX_STACK_HEIGHT {
                return Some(EndReason::PushOut);
            }
            self.well.insert_garbage(batch);
            events.push(TetrisEvent::GarbageRose(batch));
        }
        None
    }
}
