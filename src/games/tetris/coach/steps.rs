//! Converts an observation to a [`SearchPosition`], and a placement step to moves.

use super::position::{PlacementStep, SearchPosition};
use super::reach::for_each_placement;
use super::route::find_route;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::observation::Observation;
use crate::games::tetris::rules::piece::{Piece, PieceKind};
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH, column_height};

impl SearchPosition {
    pub fn from_observation(observation: &Observation) -> Self {
        Self {
            stack: observation.stack,
            piece: observation.falling_piece.piece(),
            preview: observation.preview.clone(),
            bag: list_remaining_bag(observation),
            held_piece: observation.held_piece,
            can_hold: observation.can_hold,
            is_modern: observation.mode.is_modern(),
            combo: observation.combo.min(u8::MAX.into()) as u8,
            has_back_to_back_chain: observation.has_back_to_back_chain,
            pending_holes: vec![
                estimate_hole_column(&observation.stack);
                observation.incoming_rows as usize
            ],
        }
    }

    /// Lists every reachable step: each set of four cells, and each kind of T-spin into it.
    pub fn list_steps(&self) -> Vec<PlacementStep> {
        let mut steps = Vec::new();
        for_each_placement(&self.stack, self.piece, |placement| {
            steps.push(PlacementStep { uses_hold: false, placement })
        });
        if let Some(swapped_piece) = self.spawn_swap_piece().filter(|_| self.can_hold) {
            for_each_placement(&self.stack, swapped_piece, |placement| {
                steps.push(PlacementStep { uses_hold: true, placement })
            });
        }
        steps
    }

    pub fn hard_drop_step(&self) -> PlacementStep {
        PlacementStep { uses_hold: false, placement: self.stack.hard_drop(self.piece) }
    }

    /// Returns the shortest command sequence that performs `step`.
    pub fn find_moves(&self, step: PlacementStep) -> Vec<TetrisMove> {
        let start_piece = if step.uses_hold { self.spawn_swap_piece() } else { Some(self.piece) };
        let route = start_piece
            .and_then(|start_piece| find_route(&self.stack, start_piece, step.placement));
        let route = route.expect("the placement of a step is reachable");
        let mut moves = Vec::new();
        if step.uses_hold {
            moves.push(TetrisMove::Hold);
        }
        moves.extend(route);
        moves
    }

    /// Returns whether `lhs` and `rhs` fill the same cells and have the same spin.
    pub fn is_equivalent(&self, lhs: Piece, rhs: Piece) -> bool {
        let spin = |placement| self.is_modern.then(|| self.stack.detect_spin(placement));
        lhs.to_canonical() == rhs.to_canonical() && spin(lhs) == spin(rhs)
    }
}

/// Returns the pieces that remain in the bag that the preview ends in, as a player can count them.
fn list_remaining_bag(observation: &Observation) -> Vec<PieceKind> {
    let dealt_count = observation.piece_count as usize
        + usize::from(observation.held_piece.is_some())
        + 1
        + observation.preview.len();
    let drawn_count = dealt_count % PieceKind::ALL.len();
    if drawn_count == 0 || !observation.mode.is_modern() {
        return Vec::new();
    }
    // After a hold, the last piece dealt before the preview may be the held one.
    let last_dealt = if observation.can_hold {
        Some(observation.falling_piece.piece().kind)
    } else {
        observation.held_piece
    };
    let recent_pieces = || observation.preview.iter().rev().copied().chain(last_dealt);
    let mut remaining = PieceKind::ALL.to_vec();
    remaining
        .retain(|&kind| !recent_pieces().take(drawn_count).any(|recent_kind| recent_kind == kind));
    remaining.truncate(PieceKind::ALL.len() - drawn_count);
    remaining
}

/// Returns the assumed hole column of pending garbage, which is unknown. A column of median height
/// is neither the best nor the worst case.
fn estimate_hole_column(stack: &Stack) -> usize {
    let mut columns: [usize; WELL_WIDTH] = std::array::from_fn(|x| x);
    columns.sort_by_key(|&x| column_height(stack.columns[x]));
    columns[WELL_WIDTH / 2 - 1]
}
