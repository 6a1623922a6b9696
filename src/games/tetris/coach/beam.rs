//! The beam: the best states at one search depth.

use super::position::{PlacementStep, SearchState};

/// A search state, and the path that reached it.
#[derive(Clone, Copy, Debug)]
pub struct BeamNode {
    pub state: SearchState,
    /// The step that led here from the node at `parent_index` in the previous beam.
    pub step: PlacementStep,
    pub parent_index: u32,
    /// The accumulated reward of the placements so far.
    pub reward: f32,
    /// `reward` plus the estimated value of `state`.
    pub value: f32,
}

/// Retains the `width` best nodes of one search depth.
pub struct Beam {
    width: usize,
    nodes: Vec<BeamNode>,
    /// A sort key for each remaining candidate. The best node has the lowest key.
    sort_keys: Vec<u64>,
    /// The value that a node must exceed, once `width` better nodes are known.
    threshold: f32,
    /// A direct-mapped table of state hashes. A collision overwrites the earlier entry.
    visited_hashes: Vec<u32>,
}

impl Beam {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            nodes: Vec::with_capacity(8 * width + 64),
            sort_keys: Vec::with_capacity(2 * width),
            threshold: f32::NEG_INFINITY,
            visited_hashes: vec![0; (64 * width).next_power_of_two()],
        }
    }

    /// Records `state` and returns `false` if it was already reached with the same `reward` by
    /// another piece order.
    #[inline(always)]
    pub fn mark_visited(&mut self, state: &SearchState, reward: f32) -> bool {
        const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let swap_piece = state.swap_piece.map_or(0, |kind| kind as u8);
        let packed_fields = u32::from_le_bytes([
            swap_piece,
            state.combo,
            state.has_back_to_back_chain.into(),
            state.pending_row_count,
        ]);
        let mut hash = (u64::from(packed_fields) << 32 | u64::from(reward.to_bits()))
            .wrapping_mul(HASH_MULTIPLIER);
        for &[left, right] in state.stack.columns.as_chunks().0 {
            let pair = u64::from(left) << 32 | u64::from(right);
            hash = (hash.rotate_left(23) ^ pair).wrapping_mul(HASH_MULTIPLIER);
        }
        let slot_index = (hash >> 44) as usize & (self.visited_hashes.len() - 1);
        let fingerprint = (hash >> 12) as u32;
        std::mem::replace(&mut self.visited_hashes[slot_index], fingerprint) != fingerprint
    }

    #[inline(always)]
    pub fn try_insert(&mut self, node: BeamNode) {
        if node.value > self.threshold {
            self.insert_node(node);
        }
    }

    fn insert_node(&mut self, node: BeamNode) {
        self.sort_keys
            .push(u64::from(to_descending_key(node.value)) << 32 | self.nodes.len() as u64);
        self.nodes.push(node);
        if self.sort_keys.len() == 2 * self.width {
            let (_, &mut last_key, _) = self.sort_keys.select_nth_unstable(self.width - 1);
            self.threshold = self.nodes[last_key as u32 as usize].value;
            self.sort_keys.truncate(self.width);
        }
    }

    /// Empties the beam and returns its nodes, best first. Ties go to the earliest node.
    pub fn take_best(&mut self) -> Vec<BeamNode> {
        self.sort_keys.sort_unstable();
        let best_keys = self.sort_keys.iter().take(self.width);
        let nodes = best_keys.map(|&key| self.nodes[key as u32 as usize]).collect();
        self.nodes.clear();
        self.sort_keys.clear();
        self.visited_hashes.fill(0);
        self.threshold = f32::NEG_INFINITY;
        nodes
    }
}

/// Maps `value` to an integer key that decreases as `value` increases.
const fn to_descending_key(value: f32) -> u32 {
    let bits = value.to_bits();
    if value.is_sign_negative() { bits } else { bits ^ u32::MAX >> 1 }
}
