//! The search parameters of each level and of each opponent.

use super::network::{SCORE_NETWORK, SOLO_ATTACK_NETWORK, VERSUS_NETWORK};
use super::objective::Objective;
use super::position::{PlacementStep, SearchPosition};
use super::search::BeamSearch;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::observation::Observation;
use crate::games::tetris::rules::setup::Mode;
use crate::random::SeededRng;

/// The depth that covers the falling piece and the preview.
pub const FULL_PREVIEW_DEPTH: usize = 6;
/// The beam width for reviews, which evaluate many pieces at once.
const REVIEW_WIDTH: usize = 8;
/// The beam width at full strength. Unit tests request thousands of hints in an unoptimized build.
const FULL_WIDTH: usize = if cfg!(test) { REVIEW_WIDTH } else { 96 };

pub const SURVIVAL_SEARCH: BeamSearch =
    BeamSearch { objective: Objective::Survival, width: 5, depth: 3 };

/// On average once in this many pieces, the easy opponent picks at random among its best
/// `BLUNDER_WIDTH` placements.
const PIECES_PER_BLUNDER: usize = 3;
const BLUNDER_WIDTH: usize = 8;

impl BeamSearch<'static> {
    pub fn for_review(observation: &Observation) -> Self {
        let objective = match observation.mode {
            Mode::Sprint if observation.remaining_lines >= Some(4) => Objective::Tetrises,
            Mode::Classic | Mode::Sprint | Mode::Survival => return SURVIVAL_SEARCH,
            Mode::Dig => Objective::Survival,
            Mode::Marathon | Mode::Ultra | Mode::Zen => Objective::Score(&SCORE_NETWORK),
            Mode::Versus => Objective::Attack(if observation.has_opponent {
                &VERSUS_NETWORK
            } else {
                &SOLO_ATTACK_NETWORK
            }),
        };
        Self { objective, width: REVIEW_WIDTH, depth: FULL_PREVIEW_DEPTH }
    }

    pub fn for_hint(observation: &Observation) -> Self {
        let review_search = Self::for_review(observation);
        if review_search.objective.is_measured_in_holes() {
            review_search
        } else {
            Self { width: FULL_WIDTH, ..review_search }
        }
    }

    pub fn for_bot(observation: &Observation) -> Self {
        let review_search = Self::for_review(observation);
        match review_search.objective {
            Objective::Survival | Objective::Tetrises => review_search,
            Objective::Score(_) => Self { width: 3, depth: 4, ..review_search },
            Objective::Attack(_) => Self::for_hint(observation),
        }
    }
}

/// The strength of the coach as an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Easy,
    Medium,
    Hard,
    Master,
}

impl Skill {
    pub fn choose_moves(self, observation: &Observation) -> Vec<TetrisMove> {
        let position = SearchPosition::from_observation(observation);
        position.find_moves(self.choose_step(&position).unwrap_or(position.hard_drop_step()))
    }

    /// Chooses a step. Returns `None` if every placement ends the game.
    pub fn choose_step(self, position: &SearchPosition) -> Option<PlacementStep> {
        let (width, depth) = match self {
            Self::Easy => return choose_easy_step(position),
            Self::Medium => (1, 1),
            Self::Hard => (2, 2),
            Self::Master => (FULL_WIDTH, FULL_PREVIEW_DEPTH),
        };
        BeamSearch { objective: Objective::Attack(&VERSUS_NETWORK), width, depth }
            .find_first_step(position)
    }
}

/// Chooses a step without hold or preview. The randomness is seeded from the stack, so a game's
/// seed still determines it.
fn choose_easy_step(position: &SearchPosition) -> Option<PlacementStep> {
    let mix_column = |hash: u64, &column| hash.rotate_left(6) ^ u64::from(column);
    let mut rng =
        SeededRng::new(position.stack.columns.iter().fold(position.piece.kind as u64, mix_column));
    let search = BeamSearch { objective: Objective::Survival, width: BLUNDER_WIDTH, depth: 1 };
    let root_nodes = search.expand_root(&SearchPosition { can_hold: false, ..position.clone() });
    let rank =
        if rng.next_below(PIECES_PER_BLUNDER) == 0 { rng.next_below(BLUNDER_WIDTH) } else { 0 };
    root_nodes.get(rank).or(root_nodes.first()).map(|node| node.step)
}
