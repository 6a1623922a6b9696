//! The coach: selects a placement, finds the moves that reach it, and explains it.

mod beam;
mod explanation;
mod features;
pub mod format;
mod network;
pub mod objective;
mod plan_goal;
pub mod players;
mod position;
mod reach;
mod review;
mod route;
mod search;
mod shaft;
mod skyline;
mod sprint;
mod steps;
pub mod strength;
pub mod survival;
pub mod tbp;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;

pub use position::{PlacementStep, SearchPosition};
pub use review::find_better_moves;
pub use strength::Skill;

use super::rules::Tetris;
use super::rules::notation::{TetrisMove, format_moves};
use super::rules::observation::Observation;
use crate::engine::{Coach, Hint, Verdict};
use crate::games::tetris::rules::stack::PieceCells;
use search::BeamSearch;
use serde_json::{Map, json};

/// The coach's placement for the falling piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacementAdvice {
    pub moves: Vec<TetrisMove>,
    /// The placement's cells, as `[row, column]`.
    pub cells: PieceCells,
    pub explanation: String,
    /// Where the piece goes: `drop the J into columns 3 to 5`.
    pub destination: String,
    /// The clear that the placement prepares: `a T-spin double`.
    pub purpose: Option<String>,
}

impl PlacementAdvice {
    pub fn compute(observation: &Observation) -> Self {
        let position = SearchPosition::from_observation(observation);
        let plan = BeamSearch::for_hint(observation).find_best_plan(&position);
        let step = plan.first_step().unwrap_or(position.hard_drop_step());
        let moves = position.find_moves(step);
        let (explanation, purpose) =
            explanation::explain_plan(observation, &position, &plan, &moves);
        Self {
            cells: position.stack.get_display_cells(step.placement),
            explanation,
            destination: explanation::describe_destination(&position, step.placement, &moves),
            purpose,
            moves,
        }
    }
}

impl Coach for Tetris {
    type Highlights = PieceCells;

    fn recommend_moves(observation: &Observation) -> Vec<TetrisMove> {
        let position = SearchPosition::from_observation(observation);
        let step = BeamSearch::for_bot(observation).find_first_step(&position);
        position.find_moves(step.unwrap_or(position.hard_drop_step()))
    }

    fn compute_hint(observation: &Observation) -> Hint<Self::Highlights> {
        let PlacementAdvice { moves, cells, explanation, .. } =
            PlacementAdvice::compute(observation);
        let details = Map::from_iter([("cells".into(), json!(cells))]);
        Hint { line: format_moves(&moves), explanation, highlights: cells, details }
    }

    fn evaluate_move(observation: &Observation, &player_move: &TetrisMove) -> Option<Verdict> {
        review::evaluate_move(observation, player_move)
    }
}
