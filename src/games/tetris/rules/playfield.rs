//! One player's well, pieces, score and clock, and move application.

use super::event::{EndReason, TetrisEvent};
use super::fall::FallingPiece;
use super::fumen::Fumen;
use super::garbage::GarbageQueue;
use super::illegal::TetrisMoveError;
use super::notation::TetrisMove;
use super::piece::{Piece, PieceKind};
use super::queue::PieceQueue;
use super::score::{Clear, HARD_DROP_POINTS, Score};
use super::setup::{DIG_ROWS, Mode, TetrisSetup};
use super::stack::Stack;
use super::well::Well;

/// The state of one player. Versus has two, which interact only through attacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playfield {
    pub setup: TetrisSetup,
    pub well: Well,
    pub queue: PieceQueue,
    /// After the game has ended, the piece that would have spawned next.
    pub falling_piece: FallingPiece,
    pub held_piece: Option<PieceKind>,
    pub can_hold: bool,
    pub score: Score,
    /// The number of locked pieces of each kind.
    pub locked_counts: [u64; 7],
    pub end_reason: Option<EndReason>,
    pub elapsed_us: u64,
    pub garbage: GarbageQueue,
    pub last_clear: Option<LatestClear>,
}

/// The last scoring piece, retained for rendering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LatestClear {
    pub clear: Clear,
    /// A bit mask of the cleared rows, from the floor up.
    pub cleared_rows: u32,
    pub at_ms: u64,
}

/// The result of one move on a playfield.
#[derive(Default)]
pub struct MoveOutcome {
    pub events: Vec<TetrisEvent>,
    /// The rows of each attack sent to the other side, after cancellation.
    pub attacks: Vec<u32>,
}

impl Playfield {
    pub fn new(setup: TetrisSetup, seed: u64) -> Self {
        let mut queue = PieceQueue::new(setup.mode, seed);
        let mode = setup.mode;
        let mut garbage = GarbageQueue::new(seed);
        let mut well = Well::EMPTY;
        let mut held_piece = None;
        if let Some(board) = &setup.board {
            well = board.well.clone();
            held_piece = board.held_piece;
            queue.prepend_pieces(&board.pieces);
        }
        if mode == Mode::Dig {
            for batch in garbage.generate_dig_rows(DIG_ROWS) {
                well.insert_garbage(batch);
            }
        }
        let stack = *well.stack();
        let kind = queue.pop_piece();
        let first_piece = stack.try_spawn(kind).unwrap_or(stack.spawn_position(kind));
        Self {
            falling_piece: FallingPiece::new(first_piece, &stack, mode, setup.compute_level(0)),
            setup,
            well,
            queue,
            held_piece,
            can_hold: mode.is_modern(),
            score: Score::default(),
            locked_counts: [0; 7],
            end_reason: None,
            elapsed_us: 0,
            garbage,
            last_clear: None,
        }
    }

    pub fn piece_count(&self) -> u64 {
        self.locked_counts.iter().sum()
    }

    /// Encodes the stack, the held piece, the falling piece and the preview.
    pub fn to_fumen(&self) -> Fumen {
        let pieces = [&[self.falling_piece.piece().kind], self.queue.preview()].concat();
        Fumen::new(&self.well, self.held_piece, pieces)
    }

    /// Returns the elapsed game time in milliseconds.
    pub const fn elapsed_ms(&self) -> u64 {
        self.elapsed_us / 1000
    }

    pub fn pieces_per_second(&self) -> f64 {
        if self.elapsed_ms() == 0 {
            0.0
        } else {
            self.piece_count() as f64 * 1000.0 / self.elapsed_ms() as f64
        }
    }

    /// Returns the shortest `wait` that changes the state, other than the clock.
    pub fn ms_until_change(&self) -> u64 {
        if self.setup.mode.has_gravity() { self.next_event_us().div_ceil(1000) } else { u64::MAX }
    }

    pub fn level(&self) -> u64 {
        self.setup.compute_level(self.score.line_count)
    }

    /// Returns the lines that count towards the goal: in dig, only garbage rows.
    pub fn goal_line_count(&self) -> u64 {
        match self.setup.mode {
            Mode::Dig => u64::from(DIG_ROWS - self.well.count_garbage_rows()),
            _ => self.score.line_count.min(self.setup.lines_to_win().unwrap_or(u64::MAX)),
        }
    }

    /// Applies one of this player's own moves.
    pub fn apply_move(&mut self, player_move: TetrisMove) -> Result<MoveOutcome, TetrisMoveError> {
        let mut outcome = MoveOutcome::default();
        let step_count = match player_move {
            TetrisMove::Left(count) => {
                self.repeat_movement(count, |stack, piece| stack.try_translate(piece, -1, 0))
            }
            TetrisMove::Right(count) => {
                self.repeat_movement(count, |stack, piece| stack.try_translate(piece, 1, 0))
            }
            TetrisMove::Rotate(direction) => {
                self.repeat_movement(1, |stack, piece| stack.try_rotate(piece, direction))
            }
            TetrisMove::Flip => self.repeat_movement(1, Stack::try_flip),
            TetrisMove::Down(count) => self.soft_drop(count, 1),
            TetrisMove::Drop => {
                self.soft_drop(u64::MAX, HARD_DROP_POINTS);
                self.lock_falling_piece(&mut outcome);
                return Ok(outcome);
            }
            TetrisMove::Hold => return Ok(MoveOutcome { events: self.hold_piece()?, ..outcome }),
            TetrisMove::Wait(duration_ms) => return Ok(self.advance_time(duration_ms)),
            TetrisMove::Opponent(_) => return Err(TetrisMoveError::NoOpponent),
        };
        if step_count == 0 {
            outcome.events.push(TetrisEvent::Blocked { move_name: player_move.command_name() });
        }
        Ok(outcome)
    }

    /// Applies `step` up to `count` times or until it is blocked, and returns the number of steps
    /// made.
    fn repeat_movement(
        &mut self,
        count: u64,
        step: impl Fn(&Stack, Piece) -> Option<Piece>,
    ) -> u64 {
        let stack = self.well.stack();
        let mut step_count = 0;
        while step_count < count
            && let Some(moved_piece) = step(stack, self.falling_piece.piece())
        {
            self.falling_piece.apply_movement(moved_piece, stack);
            step_count += 1;
        }
        step_count
    }

    fn soft_drop(&mut self, count: u64, points_per_row: u64) -> u64 {
        let mut row_count = 0;
        while row_count < count && self.falling_piece.move_down(self.well.stack()) {
            row_count += 1;
        }
        if self.setup.mode.is_modern() {
            self.score.points += row_count * points_per_row;
        }
        row_count
    }

    pub fn hold_piece(&mut self) -> Result<Vec<TetrisEvent>, TetrisMoveError> {
        if !self.can_hold {
            let is_modern = self.setup.mode.is_modern();
            return Err(if is_modern {
                TetrisMoveError::HoldAlreadyUsed
            } else {
                TetrisMoveError::HoldUnavailable
            });
        }
        let piece = self.falling_piece.piece().kind;
        let mut events = vec![TetrisEvent::Held { piece }];
        let kind = self.held_piece.replace(piece).unwrap_or_else(|| self.queue.pop_piece());
        self.can_hold = false;
        self.spawn_piece(kind, None, &mut events);
        Ok(events)
    }

    /// Advances by `duration_ms`, from one state change to the next. Without input the stack soon
    /// tops out, which bounds the work.
    fn advance_time(&mut self, duration_ms: u64) -> MoveOutcome {
        let mut remaining_us = duration_ms.saturating_mul(1000);
        let mut outcome = MoveOutcome::default();
        if !self.setup.mode.has_gravity() {
            self.elapsed_us = self.elapsed_us.saturating_add(remaining_us);
            return outcome;
        }
        while remaining_us > 0 && self.end_reason.is_none() {
            let step_us = remaining_us.min(self.next_event_us());
            remaining_us -= step_us;
            self.elapsed_us += step_us;
            self.falling_piece.advance_time(step_us);
            if self.falling_piece.next_event_us() == 0
                && !self.falling_piece.move_down(self.well.stack())
            {
                self.lock_falling_piece(&mut outcome);
            }
            if self.end_reason.is_none() && self.remaining_us() == Some(0) {
                self.end_game(EndReason::OutOfTime, &mut outcome.events);
            }
        }
        outcome
    }

    pub fn remaining_us(&self) -> Option<u64> {
        self.setup.time_limit_ms().map(|duration_ms| duration_ms * 1000 - self.elapsed_us)
    }

    fn next_event_us(&self) -> u64 {
        self.falling_piece.next_event_us().min(self.remaining_us().unwrap_or(u64::MAX))
    }

    /// Spawns a piece of `kind`, and ends the game if there is an `end_reason` or no room. In zen the
    /// well is emptied instead.
    pub fn spawn_piece(
        &mut self,
        kind: PieceKind,
        mut end_reason: Option<EndReason>,
        events: &mut Vec<TetrisEvent>,
    ) {
        if self.setup.mode == Mode::Zen
            && (end_reason.take().is_some() || self.well.stack().try_spawn(kind).is_none())
        {
            self.well = Well::EMPTY;
            events.push(TetrisEvent::WellEmptied);
        }
        let stack = self.well.stack();
        let spawned = stack.try_spawn(kind);
        let piece = spawned.unwrap_or(stack.spawn_position(kind));
        self.falling_piece = FallingPiece::new(piece, stack, self.setup.mode, self.level());
        if let Some(reason) = end_reason.or(spawned.is_none().then_some(EndReason::BlockOut)) {
            self.end_game(reason, events);
        }
    }

    pub fn end_game(&mut self, reason: EndReason, events: &mut Vec<TetrisEvent>) {
        self.end_reason = Some(reason);
        events.push(TetrisEvent::Ended { reason });
    }
}
