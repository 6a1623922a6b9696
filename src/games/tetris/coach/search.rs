//! A beam search over the preview: every placement of each piece, with and without hold.
//!
//! Its work is bounded by the beam's width and depth, so it is deterministic.
//!
//! Each reachable placement, including tucks and spins, is scored by its reward in rows or points
//! plus the value of the resulting state. The best `width` are expanded with the next piece, for up
//! to `depth` pieces. `flip` is never used. The coach tracks the pieces left in the bag, as a
//! player can. It cannot know the hole column of pending garbage, and assumes a column of median
//! height.

use super::beam::{Beam, BeamNode};
use super::features::PieceLookahead;
use super::objective::Objective;
use super::position::{PlacementStep, SearchPosition, SearchState};
use super::reach::for_each_placement;
use crate::games::tetris::rules::piece::{Piece, PieceKind};
use multiversion::multiversion;

/// The parameters of a beam search.
#[derive(Clone, Copy)]
pub struct BeamSearch<'a> {
    pub objective: Objective<'a>,
    /// The number of plans that are expanded at each depth.
    pub width: usize,
    /// The maximum number of pieces in a plan, limited by the preview.
    pub depth: usize,
}

/// The best sequence of placements that a search found.
#[derive(Clone, Debug)]
pub struct Plan {
    /// One node per piece, stopping before a piece that would end the game.
    pub nodes: Vec<BeamNode>,
    pub value: f32,
}

impl Plan {
    pub fn first_step(&self) -> Option<PlacementStep> {
        self.nodes.first().map(|node| node.step)
    }
}

/// The context of one search depth.
struct Ply<'a> {
    objective: Objective<'a>,
    pending_holes: &'a [usize],
    /// The piece after this one.
    next_piece: Option<PieceKind>,
    lookahead: PieceLookahead,
    /// The accumulated discount of this depth's reward.
    weight: f32,
}

/// A piece to place, and the node that it expands.
struct Branch {
    parent_index: u32,
    state: SearchState,
    reward: f32,
    piece: Piece,
    uses_hold: bool,
}

impl BeamSearch<'_> {
    pub fn find_best_plan(&self, position: &SearchPosition) -> Plan {
        self.reconstruct_plan(
            position,
            &Vec::from_iter(self.iter_beams(position, self.expand_root(position))),
        )
    }

    /// Returns the first step of the best plan. It stops as soon as every remaining plan starts with
    /// the same step.
    pub fn find_first_step(&self, position: &SearchPosition) -> Option<PlacementStep> {
        let mut first_steps: Vec<PlacementStep> = Vec::new();
        for nodes in self
            .iter_beams(position, self.expand_root(position))
            .take_while(|nodes| !nodes.is_empty())
        {
            let get_first_step = |node: &BeamNode| {
                *first_steps.get(node.parent_index as usize).unwrap_or(&node.step)
            };
            first_steps = nodes.iter().map(get_first_step).collect();
            if first_steps.iter().all(|&step| step == first_steps[0]) {
                break;
            }
        }
        first_steps.first().copied()
    }

    /// Returns the best plan that starts with `placement` of the falling piece.
    pub fn find_best_plan_after(&self, position: &SearchPosition, placement: Piece) -> Plan {
        let mut beam = Beam::new(1);
        let branch = Branch::from_root(position, position.piece, false);
        self.build_ply(position, 0).score_placement(&branch, placement, &mut beam);
        self.reconstruct_plan(
            position,
            &Vec::from_iter(self.iter_beams(position, beam.take_best())),
        )
    }

    /// Returns the best first steps, without lookahead.
    pub fn expand_root(&self, position: &SearchPosition) -> Vec<BeamNode> {
        let ply = self.build_ply(position, 0);
        let mut beam = Beam::new(self.width);
        expand_branch(&ply, &Branch::from_root(position, position.piece, false), &mut beam);
        let swap_candidate =
            position.spawn_swap_piece().filter(|&swapped_piece| swapped_piece != position.piece);
        if let Some(swapped_piece) = swap_candidate.filter(|_| position.can_hold) {
            expand_branch(&ply, &Branch::from_root(position, swapped_piece, true), &mut beam);
        }
        beam.take_best()
    }

    /// Iterates over `root_nodes` and the beam of each later depth, which it computes on demand.
    fn iter_beams(
        &self,
        position: &SearchPosition,
        root_nodes: Vec<BeamNode>,
    ) -> impl Iterator<Item = Vec<BeamNode>> {
        let queue = position.upcoming_pieces();
        let queue = &queue[..queue.len().min(self.depth - 1)];
        let mut nodes = root_nodes.clone();
        let mut beam = Beam::new(self.width);
        let later_beams = queue.iter().enumerate().map(move |(index, &kind)| {
            if index + 1 == queue.len() {
                beam = Beam::new(1);
            }
            self.build_ply(position, index + 1).expand_nodes(&nodes, kind, &mut beam);
            nodes = beam.take_best();
            nodes.clone()
        });
        std::iter::once(root_nodes).chain(later_beams)
    }

    /// Reconstructs the path to the best node of the last non-empty beam.
    fn reconstruct_plan(&self, position: &SearchPosition, beams: &[Vec<BeamNode>]) -> Plan {
        let mut nodes = Vec::new();
        let mut index = 0;
        for beam in beams.iter().rev().filter(|beam| !beam.is_empty()) {
            nodes.push(beam[index]);
            index = beam[index].parent_index as usize;
        }
        nodes.reverse();
        let tops_out = nodes.len() < beams.len();
        let top_out_value =
            self.build_ply(position, nodes.len()).weight * self.objective.top_out_value();
        let value = match nodes.last() {
            Some(last) if tops_out => last.reward + top_out_value,
            Some(last) => last.value,
            None => top_out_value,
        };
        Plan { nodes, value }
    }

    fn build_ply<'a>(&'a self, position: &'a SearchPosition, index: usize) -> Ply<'a> {
        let upcoming_pieces = position.upcoming_pieces().get(index..).unwrap_or_default();
        Ply {
            objective: self.objective,
            pending_holes: &position.pending_holes,
            next_piece: upcoming_pieces.first().copied(),
            lookahead: PieceLookahead::from_preview(upcoming_pieces, &position.bag),
            weight: (0..index).map(|_| self.objective.discount()).product(),
        }
    }
}

impl Branch {
    fn from_root(position: &SearchPosition, piece: Piece, uses_hold: bool) -> Self {
        let mut state = position.to_state();
        if uses_hold {
            state.swap_piece = Some(position.piece.kind);
        }
        Self { parent_index: 0, state, reward: 0.0, piece, uses_hold }
    }
}

/// Inserts every placement of `branch` into `beam`. This is the hot path, dominated by bit
/// counting, so it is also compiled for newer instruction sets.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_branch(ply: &Ply, branch: &Branch, beam: &mut Beam) {
    let mut placements = Vec::with_capacity(64);
    for_each_placement(&branch.state.stack, branch.piece, |placement| placements.push(placement));
    for placement in placements {
        ply.score_placement(branch, placement, beam);
    }
}

impl Ply<'_> {
    /// Inserts into `beam` every placement of a piece of `kind`, or of the swap piece, after each of `nodes`.
    fn expand_nodes(&self, nodes: &[BeamNode], kind: PieceKind, beam: &mut Beam) {
        for (parent_index, node) in (0..).zip(nodes) {
            let mut try_piece = |played_kind: PieceKind, swap_piece, uses_hold| {
                if let Some(piece) = node.state.stack.try_spawn(played_kind) {
                    let state = SearchState { swap_piece, ..node.state };
                    let branch =
                        Branch { parent_index, state, reward: node.reward, piece, uses_hold };
                    expand_branch(self, &branch, beam);
                }
            };
            try_piece(kind, node.state.swap_piece, false);
            if let Some(swap_piece) = node.state.swap_piece.filter(|&swap_piece| swap_piece != kind)
            {
                try_piece(swap_piece, Some(kind), true);
            }
        }
    }

    #[inline(always)]
    fn score_placement(&self, branch: &Branch, placement: Piece, beam: &mut Beam) {
        let mut state = branch.state;
        let lock_result = state.lock_piece(placement, self.pending_holes);
        if lock_result.is_top_out || state.is_block_out(self.next_piece) {
            return;
        }
        let reward =
            branch.reward + self.weight * self.objective.compute_reward(placement, &lock_result);
        if beam.mark_visited(&state, reward) {
            let future_value =
                self.objective.discount() * self.objective.evaluate_state(&state, self.lookahead);
            let step = PlacementStep { uses_hold: branch.uses_hold, placement };
            let value = reward + self.weight * future_value;
            beam.try_insert(BeamNode {
                state,
                step,
                parent_index: branch.parent_index,
                reward,
                value,
            });
        }
    }
}
