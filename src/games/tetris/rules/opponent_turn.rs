//! The opponent's side of versus. Its turns are recorded moves, so the rules do not depend on the
//! coach.

use super::Tetris;
use super::event::{EndReason, TetrisEvent};
use super::illegal::TetrisMoveError;
use super::notation::TetrisMove;
use super::piece::Piece;
use super::playfield::Playfield;
use super::reply::OpponentMove;
use super::score::HARD_DROP_POINTS;

impl Tetris {
    /// Returns whether the opponent of a turn-based game has placed fewer pieces than the player.
    pub fn is_awaiting_reply(&self) -> bool {
        self.is_reply_owed_after(self.player.piece_count())
    }

    fn is_reply_owed_after(&self, piece_count: u64) -> bool {
        !self.setup.has_clock()
            && self.humans.is_none()
            && self.opponent.as_ref().is_some_and(|opponent| opponent.piece_count() < piece_count)
    }

    /// Clears `ends_turn` on each lock in `events` that the opponent has not answered yet.
    pub(super) fn mark_unanswered_locks(&self, mut piece_count: u64, events: &mut [TetrisEvent]) {
        for event in events {
            if let TetrisEvent::Locked { ends_turn, .. } = event {
                piece_count += 1;
                *ends_turn = !self.is_reply_owed_after(piece_count);
            }
        }
    }

    pub fn apply_reply(
        &mut self,
        reply: OpponentMove,
    ) -> Result<Vec<TetrisEvent>, TetrisMoveError> {
        let mut opponent = self.opponent.clone().ok_or(TetrisMoveError::NoOpponent)?;
        if !self.setup.has_clock() && !self.is_awaiting_reply() {
            return Err(TetrisMoveError::OutOfTurn);
        }
        let mut events = Vec::new();
        let (uses_hold, placement) = match reply {
            OpponentMove::Placement { uses_hold, placement } => (uses_hold, placement),
            OpponentMove::Forfeit(forfeit) => {
                events.push(TetrisEvent::OpponentForfeited { cause: forfeit });
                self.player.end_game(EndReason::OpponentOut, &mut events);
                return Ok(events);
            }
        };
        opponent.elapsed_us = self.player.elapsed_us;
        if uses_hold {
            opponent.hold_piece()?;
        }
        if opponent.end_reason.is_none() {
            let score_before = opponent.score.clone();
            let cells = opponent.well.stack().get_display_cells(placement);
            let sent_rows = opponent.lock_at_placement(placement)?;
            self.player.garbage.receive_attack(sent_rows);
            events.push(TetrisEvent::OpponentLocked {
                piece: placement.kind,
                cells,
                lines: (opponent.score.line_count - score_before.line_count) as u32,
                attack: (opponent.score.attack - score_before.attack) as u32,
                ends_turn: !self.setup.has_clock()
                    && opponent.piece_count() == self.player.piece_count(),
            });
        }
        if opponent.end_reason.is_some() {
            self.player.end_game(EndReason::OpponentOut, &mut events);
        }
        self.opponent = Some(opponent);
        Ok(events)
    }
}

impl Playfield {
    /// Simulates `moves` on this playfield and returns the resulting reply. Their only `drop` must
    /// be the last move.
    pub fn simulate_reply(&self, moves: &[TetrisMove]) -> Option<OpponentMove> {
        let (TetrisMove::Drop, movements) = moves.split_last()? else { return None };
        let mut simulation = self.clone();
        for player_move in movements {
            if simulation.end_reason.is_some() {
                break;
            }
            simulation
                .apply_move(*player_move)
                .ok()
                .filter(|_| simulation.piece_count() == self.piece_count())?;
        }
        let piece = simulation.falling_piece.piece();
        let placement = if simulation.end_reason.is_some() {
            piece
        } else {
            simulation.well.stack().hard_drop(piece)
        };
        Some(OpponentMove::Placement { uses_hold: simulation.can_hold != self.can_hold, placement })
    }

    /// Locks the falling piece at `placement`, which must be a resting position, and returns the
    /// rows sent.
    fn lock_at_placement(&mut self, placement: Piece) -> Result<u32, TetrisMoveError> {
        let stack = self.well.stack();
        let piece = self.falling_piece.piece();
        if placement.kind != piece.kind
            || !stack.can_fit(placement)
            || stack.hard_drop(placement) != placement
        {
            return Err(TetrisMoveError::InvalidOpponentPlacement);
        }
        self.score.points += HARD_DROP_POINTS * (piece.y - placement.y).max(0) as u64;
        Ok(self.lock_piece(placement, &mut Vec::new()))
    }
}
