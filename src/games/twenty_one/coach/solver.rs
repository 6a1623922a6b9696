//! The exact values of hitting, standing and doubling on every hand of a tree, by enumerating every
//! draw. All values are weighted, as [`HandEvaluator`] explains.

use super::hand_evaluator::HandEvaluator;
use super::tree::HandTree;
use crate::games::twenty_one::rules::card_counts::HandCounts;
use crate::games::twenty_one::rules::total::TWENTY_ONE;

/// The values of standing and of optimal play, for every hand of a tree.
pub struct HandSolver<'a> {
    pub tree: &'a HandTree,
    pub evaluator: HandEvaluator,
    /// The value of standing, by node index.
    stand_values: Vec<f64>,
    /// The greater of the values of hitting and standing, by node index.
    best_values: Vec<f64>,
}

impl<'a> HandSolver<'a> {
    pub fn new(tree: &'a HandTree, evaluator: HandEvaluator) -> Self {
        let is_possible =
            |&node_index: &usize| evaluator.shoe.contains_all(tree.nodes[node_index].hand.cards);
        let node_indices: Vec<usize> = (0..tree.nodes.len()).filter(is_possible).collect();
        let hands: Vec<HandCounts> =
            node_indices.iter().map(|&node_index| tree.nodes[node_index].hand).collect();
        let zeros = vec![0.0; tree.nodes.len()];
        let mut solver = Self { tree, evaluator, stand_values: zeros.clone(), best_values: zeros };
        for (&node_index, stand_value) in
            node_indices.iter().zip(evaluator.evaluate_stands(&hands)).rev()
        {
            let can_hit = solver.hand_at(node_index).total.best_total() < TWENTY_ONE;
            solver.stand_values[node_index] = stand_value;
            solver.best_values[node_index] = if can_hit {
                stand_value.max(solver.compute_hit_value(node_index))
            } else {
                stand_value
            };
        }
        solver
    }

    pub fn hand_at(&self, node_index: usize) -> HandCounts {
        self.tree.nodes[node_index].hand
    }

    pub fn stand_value(&self, node_index: usize) -> f64 {
        self.stand_values[node_index]
    }

    pub fn compute_hit_value(&self, node_index: usize) -> f64 {
        self.compute_value_after_draw(node_index, &self.best_values)
    }

    pub fn compute_double_value(&self, node_index: usize) -> f64 {
        2.0 * self.compute_value_after_draw(node_index, &self.stand_values)
    }

    pub fn should_hit(&self, node_index: usize) -> bool {
        self.best_values[node_index] > self.stand_values[node_index]
    }

    pub fn should_double(&self, node_index: usize) -> bool {
        self.hand_at(node_index).total.best_total() < TWENTY_ONE
            && self.compute_double_value(node_index) > self.best_values[node_index]
    }

    fn compute_value_after_draw(&self, node_index: usize, values: &[f64]) -> f64 {
        let draws = self.tree.iter_children(node_index, self.evaluator.shoe);
        let surviving_value: f64 =
            draws.map(|(child_index, probability)| probability * values[child_index]).sum();
        surviving_value - self.evaluator.compute_bust_probability(self.hand_at(node_index))
    }
}
