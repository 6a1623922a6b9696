//! Counts the mine assignments of the frontier by dynamic programming over its groups.
//!
//! Two partial assignments that leave the same [`PackedDemands`] have the same completions, so they
//! share a node. A node stores a weight for each number of mines used so far. The forward pass
//! counts the paths to each node, and the backward pass the paths from it. Their product along an
//! edge is the number of layouts in which that group holds that many mines.

use std::ops::Range;

use super::count_error::CountError;
use super::frontier::{Frontier, PackedDemands};
use super::weight::Weight;

/// `BINOMIALS[n][k]` is the number of ways to put `k` mines in `n` cells.
const BINOMIALS: [[f64; 9]; 9] = {
    let mut ways = [[0.0; 9]; 9];
    let mut entry = 0;
    while entry < 81 {
        let n = entry / 9;
        let k = entry % 9;
        if k == 0 {
            ways[n][k] = 1.0;
        } else if n > 0 {
            ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
        }
        entry += 1;
    }
    ways
};

/// The fixed cost of an edge, in the units of [`CountGraph::work`].
const EDGE_WORK: usize = 8;

/// A range of weights: the first is for `min_mines` mines, the next for one more, and so on.
#[derive(Clone, Copy)]
pub struct Node {
    pub min_mines: usize,
    start: usize,
    len: usize,
}

impl Node {
    pub fn weight_range(self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// An assignment of a mine count to a group, as a transition between two nodes.
struct Edge {
    from: u32,
    to: u32,
    group_index: u16,
    mine_count: u8,
}

/// A layered graph whose paths are the mine assignments of the frontier.
pub struct CountGraph<W> {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub weights: Vec<W>,
    /// The last node of each independent region.
    pub region_ends: Vec<Node>,
    pub work: usize,
}

impl<W: Weight> CountGraph<W> {
    pub fn run_forward_pass(frontier: &Frontier, work_limit: usize) -> Result<Self, CountError> {
        let capacity = 6 * frontier.groups.len();
        let mut graph = Self {
            nodes: Vec::with_capacity(capacity),
            edges: Vec::with_capacity(capacity),
            weights: Vec::with_capacity(2 * capacity),
            region_ends: Vec::new(),
            work: 0,
        };
        let mut layer: Vec<(PackedDemands, u32)> = Vec::with_capacity(16);
        let mut transitions: Vec<(PackedDemands, u32, u8)> = Vec::with_capacity(32);
        let mut region_start = 0;
        for (index, group) in frontier.groups.iter().enumerate() {
            if layer.is_empty() {
                region_start = group.cells.start;
                layer.push((0, graph.add_node(0, 1, W::from_f64(1.0))));
            }
            for (demands, from) in layer.drain(..) {
                for (mine_count, next_demands) in group.iter_transitions(demands) {
                    transitions.push((next_demands, from, mine_count as u8));
                    graph.work += EDGE_WORK + graph.nodes[from as usize].len;
                }
                if graph.work > work_limit {
                    return Err(CountError::WorkLimitExceeded);
                }
            }
            if transitions.is_empty() {
                let cells = frontier.cells[region_start..group.cells.end].to_vec();
                return Err(CountError::Unsatisfiable { cells });
            }
            transitions.sort_unstable();
            for incoming in transitions.chunk_by(|lhs, rhs| lhs.0 == rhs.0) {
                layer.push((
                    incoming[0].0,
                    graph.merge_transitions(incoming, index, group.cells.len()),
                ));
            }
            transitions.clear();
            if group.is_region_end {
                graph.region_ends.extend(layer.drain(..).map(|(_, end)| graph.nodes[end as usize]));
            }
        }
        Ok(graph)
    }

    /// Runs the backward pass. At each region's end node, `backward_weights` holds the ways to fill
    /// the rest of the board. Returns each group's mine and safe cell counts, summed over all
    /// layouts.
    pub fn run_backward_pass(
        &self,
        frontier: &Frontier,
        mut backward_weights: Vec<W>,
    ) -> Vec<(W, W)> {
        let zero = W::from_f64(0.0);
        let mut totals = vec![(zero, zero); frontier.groups.len()];
        for edge in self.edges.iter().rev() {
            let from = self.nodes[edge.from as usize];
            let to = self.nodes[edge.to as usize];
            let group_index = usize::from(edge.group_index);
            let mine_count = usize::from(edge.mine_count);
            let size = frontier.groups[group_index].cells.len();
            let ways = W::from_f64(BINOMIALS[size][mine_count]);
            let mut layouts = zero;
            for (source, target) in
                from.weight_range().zip(to.start + from.min_mines + mine_count - to.min_mines..)
            {
                let completions = backward_weights[target] * ways;
                backward_weights[source] = backward_weights[source] + completions;
                layouts = layouts + self.weights[source] * completions;
            }
            let (mined, safe) = &mut totals[group_index];
            *mined = *mined + layouts * W::from_f64(mine_count as f64);
            *safe = *safe + layouts * W::from_f64((size - mine_count) as f64);
        }
        totals
    }

    fn add_node(&mut self, min_mines: usize, len: usize, weight: W) -> u32 {
        let start = self.weights.len();
        self.weights.resize(start + len, weight);
        self.nodes.push(Node { min_mines, start, len });
        self.nodes.len() as u32 - 1
    }

    /// Adds the node that the `incoming` transitions through a group of `size` cells lead to.
    fn merge_transitions(
        &mut self,
        incoming: &[(PackedDemands, u32, u8)],
        group_index: usize,
        size: usize,
    ) -> u32 {
        let mut min_mines = usize::MAX;
        let mut end_mines = 0;
        for &(_, from, mine_count) in incoming {
            let source = self.nodes[from as usize];
            min_mines = min_mines.min(source.min_mines + usize::from(mine_count));
            end_mines = end_mines.max(source.min_mines + usize::from(mine_count) + source.len);
        }
        let start = self.weights.len();
        let to = self.add_node(min_mines, end_mines - min_mines, W::from_f64(0.0));
        for &(_, from, mine_count) in incoming {
            let node = self.nodes[from as usize];
            let ways = W::from_f64(BINOMIALS[size][usize::from(mine_count)]);
            let targets = start + node.min_mines + usize::from(mine_count) - min_mines..;
            for (source, target) in node.weight_range().zip(targets) {
                self.weights[target] = self.weights[target] + self.weights[source] * ways;
            }
            self.edges.push(Edge { from, to, group_index: group_index as u16, mine_count });
        }
        to
    }
}
