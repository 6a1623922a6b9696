//! The search objectives.

use super::features::PieceLookahead;
use super::network::Network;
use super::position::{LockResult, SearchState};
use super::{sprint, survival};
use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::score;

/// The discount factor of a reward per piece.
const DISCOUNT: f32 = 0.97;
/// The baseline subtracted from each piece's reward, so that an average state has a value near 0.
const BASELINE_ROWS: f32 = 0.8;
/// Scales points so that a T-spin double or a Tetris has about its versus value.
const POINTS_PER_ROW: f32 = 330.0;

/// The quantity that the search maximizes.
#[derive(Clone, Copy)]
pub enum Objective<'a> {
    /// A low stack without holes. Its unit is one hole.
    Survival,
    /// As `Survival`, but with a shaft kept open to clear four lines at once.
    Tetrises,
    /// Points. Its unit is [`POINTS_PER_ROW`].
    Score(&'a Network),
    /// Rows of garbage.
    Attack(&'a Network),
}

impl Objective<'_> {
    pub const fn is_measured_in_holes(self) -> bool {
        matches!(self, Self::Survival | Self::Tetrises)
    }

    pub const fn discount(self) -> f32 {
        if self.is_measured_in_holes() { 1.0 } else { DISCOUNT }
    }

    /// Returns the approximate cost of one hole.
    pub const fn hole_cost(self) -> f32 {
        if self.is_measured_in_holes() { 1.0 } else { 2.0 }
    }

    /// Returns the value of a lost game.
    pub const fn top_out_value(self) -> f32 {
        if self.is_measured_in_holes() { -1000.0 } else { -40.0 }
    }

    #[inline(always)]
    pub fn compute_reward(self, placement: Piece, lock_result: &LockResult) -> f32 {
        match self {
            Self::Survival => {
                to_hole_units(survival::evaluate_placement(placement, lock_result.cleared_rows))
            }
            Self::Tetrises => {
                to_hole_units(sprint::evaluate_placement(placement, lock_result.cleared_rows))
            }
            Self::Score(_) => compute_points(lock_result) as f32 / POINTS_PER_ROW - BASELINE_ROWS,
            Self::Attack(_) => lock_result.compute_attack() as f32 - BASELINE_ROWS,
        }
    }

    #[inline(always)]
    pub fn evaluate_state(self, state: &SearchState, lookahead: PieceLookahead) -> f32 {
        match self {
            Self::Survival => to_hole_units(survival::evaluate_stack(&state.stack)),
            Self::Tetrises => to_hole_units(sprint::evaluate_stack(&state.stack)),
            Self::Score(network) | Self::Attack(network) => {
                network.evaluate_state(state, lookahead)
            }
        }
    }
}

fn to_hole_units(value: i32) -> f32 {
    value as f32 / survival::HOLE_COST as f32
}

/// Returns the points that `lock_result` scores at level 1.
fn compute_points(lock_result: &LockResult) -> u64 {
    score::compute_points(
        lock_result.line_count(),
        lock_result.spin,
        lock_result.is_back_to_back,
        lock_result.combo.into(),
        lock_result.is_perfect_clear,
    )
}
