//! The expected value of a split, including resplits.
//!
//! Each split hand is played as the same cards would be unsplit, and a pair whose split is optimal
//! is resplit whenever allowed. No hand's play then depends on another's cards, so its value equals
//! what it would be if it were dealt first. The other hands matter only by which of their second
//! cards made a new pair.
//!
//! If each card were a pair card with probability t, the mean number of hands would be a polynomial
//! in t. That also holds for a finite shoe if t^k is read as "k given cards are all pair cards":
//! the probability of that, times a hand's value with those k cards removed.

use super::hand_evaluator::HandEvaluator;
use super::solver::HandSolver;
use super::tree::HandTree;
use crate::games::twenty_one::rules::card_counts::HandCounts;
use crate::games::twenty_one::rules::total::ACE;

/// The coefficients of one power of t in the mean number of second cards dealt.
struct PolynomialTerm {
    /// Cards dealt while a pair would still be resplit. Such a pair is not a hand itself.
    before_limit: f64,
    /// Cards dealt after the last allowed split.
    after_limit: f64,
}

const fn create_term(before_limit: f64, after_limit: f64) -> PolynomialTerm {
    PolynomialTerm { before_limit, after_limit }
}

/// The polynomials for a maximum of one, two and three splits, in ascending powers.
const HAND_COUNT_POLYNOMIALS: [&[PolynomialTerm]; 3] = [
    &[create_term(0.0, 2.0)],
    &[create_term(2.0, 0.0), create_term(-1.0, 5.0), create_term(0.0, -2.0)],
    &[
        create_term(2.0, 0.0),
        create_term(4.0, 0.0),
        create_term(-6.0, 14.0),
        create_term(2.0, -14.0),
        create_term(0.0, 4.0),
    ],
];

/// Computes the value of splitting one pair.
pub struct SplitEvaluator<'a> {
    /// The optimal strategy for unsplit hands.
    pub solver: &'a HandSolver<'a>,
    /// The value of the pair's cards.
    pub points: u8,
    /// The node index of one of the cards alone, in the solver's tree.
    pub single_card_index: usize,
    pub can_double: bool,
}

impl SplitEvaluator<'_> {
    /// Returns the weighted value with up to `max_splits` splits. A pair whose `unsplit_value` is
    /// higher is split only once.
    pub fn compute_value(&self, max_splits: u8, unsplit_value: f64) -> f64 {
        let single_split_value = self.compute_value_with_limit(1);
        let pair = self
            .solver
            .tree
            .find_child(self.single_card_index, self.points)
            .filter(|_| self.is_limited_to_one_card());
        let unsplit_value = pair.map_or(unsplit_value, |pair| self.solver.stand_value(pair));
        let can_resplit = max_splits > 1
            && (self.points != ACE || self.solver.evaluator.house_rules.can_resplit_aces);
        let should_resplit = can_resplit && single_split_value > unsplit_value;
        if should_resplit {
            self.compute_value_with_limit(max_splits.into())
        } else {
            single_split_value
        }
    }

    fn is_limited_to_one_card(&self) -> bool {
        self.points == ACE && !self.solver.evaluator.house_rules.can_hit_split_aces
    }

    fn compute_value_with_limit(&self, max_splits: usize) -> f64 {
        let mut evaluator = self.solver.evaluator.without_card(self.points);
        let mut probability = 1.0;
        let mut value = 0.0;
        for term in HAND_COUNT_POLYNOMIALS[max_splits - 1] {
            value += probability * self.evaluate_term(evaluator, term);
            probability *= evaluator.shoe.without_card(self.points).draw_probability(self.points);
            if probability == 0.0 {
                break;
            }
            evaluator = evaluator.without_card(self.points);
        }
        value
    }

    /// Returns the combined value of the hands in `term`, each evaluated alone against the shoe of
    /// `evaluator`.
    fn evaluate_term(&self, evaluator: HandEvaluator, term: &PolynomialTerm) -> f64 {
        let tree = self.solver.tree;
        let pair = tree.find_child(self.single_card_index, self.points);
        let mut distribution = BetDistribution::new(tree, evaluator);
        for (node_index, probability) in tree.iter_children(self.single_card_index, evaluator.shoe)
        {
            let bets = probability
                * (term.after_limit
                    + if Some(node_index) == pair { 0.0 } else { term.before_limit });
            if self.is_limited_to_one_card() {
                distribution.standing_bets[node_index] += bets;
            } else if self.can_double && self.solver.should_double(node_index) {
                distribution.distribute_draw(node_index, bets, true);
            } else {
                distribution.active_bets[node_index] += bets;
            }
        }
        distribution.propagate_and_evaluate(self.solver)
    }
}

/// The expected bets on each hand of a tree.
struct BetDistribution<'a> {
    tree: &'a HandTree,
    evaluator: HandEvaluator,
    active_bets: Vec<f64>,
    standing_bets: Vec<f64>,
    busted_bets: f64,
}

impl<'a> BetDistribution<'a> {
    fn new(tree: &'a HandTree, evaluator: HandEvaluator) -> Self {
        let zeros = vec![0.0; tree.nodes.len()];
        Self { tree, evaluator, active_bets: zeros.clone(), standing_bets: zeros, busted_bets: 0.0 }
    }

    /// Distributes `bets` over the hands that one more card makes from `node_index`. A doubled hand
    /// then stands, and any other remains active.
    fn distribute_draw(&mut self, node_index: usize, bets: f64, is_doubled: bool) {
        let (bets, target_bets) = if is_doubled {
            (2.0 * bets, &mut self.standing_bets)
        } else {
            (bets, &mut self.active_bets)
        };
        self.busted_bets +=
            bets * self.evaluator.compute_bust_probability(self.tree.nodes[node_index].hand);
        for (child_index, probability) in self.tree.iter_children(node_index, self.evaluator.shoe) {
            target_bets[child_index] += bets * probability;
        }
    }

    /// Propagates the bets by the hit and stand choices of `solver`, and returns their total value.
    fn propagate_and_evaluate(mut self, solver: &HandSolver) -> f64 {
        let mut hands: Vec<HandCounts> = Vec::new();
        let mut stakes = Vec::new();
        for node_index in 0..self.tree.nodes.len() {
            let bets = self.active_bets[node_index];
            if bets != 0.0 && solver.should_hit(node_index) {
                self.distribute_draw(node_index, bets, false);
            } else {
                self.standing_bets[node_index] += bets;
            }
            if self.standing_bets[node_index] != 0.0 {
                hands.push(solver.hand_at(node_index));
                stakes.push(self.standing_bets[node_index]);
            }
        }
        let stand_values = self.evaluator.evaluate_stands(&hands);
        stand_values.iter().zip(stakes).map(|(value, bets)| value * bets).sum::<f64>()
            - self.busted_bets
    }
}
