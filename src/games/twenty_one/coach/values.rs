//! The expected value of each choice.

use super::hand_evaluator::HandEvaluator;
use super::solver::HandSolver;
use super::split::SplitEvaluator;
use super::tree::HandTree;
use crate::games::twenty_one::rules::card_counts::{CardCounts, HandCounts};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::total::{TEN, TWENTY_ONE};

/// The tolerance below which two values differ only by rounding error.
const EPSILON: f64 = 1e-12;

/// The choices beyond hit and stand that the rules and the player's chips allow.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtraChoices {
    pub can_double: bool,
    /// The number of further splits allowed.
    pub remaining_splits: u8,
    pub can_double_after_split: bool,
    pub can_surrender: bool,
}

impl ExtraChoices {
    /// Returns the choices for a round's only hand, assuming enough chips.
    pub fn for_initial_hand(house_rules: HouseRules, hand: HandCounts) -> Self {
        if hand.cards.card_count() > 2 || hand.total.best_total() == TWENTY_ONE {
            return Self::default();
        }
        Self {
            can_double: house_rules.can_double,
            remaining_splits: house_rules.max_splits,
            can_double_after_split: house_rules.can_double_after_split,
            can_surrender: house_rules.can_surrender,
        }
    }
}

/// The expected value of each legal choice.
#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceValues {
    /// Each legal choice and its expected bets won.
    pub entries: Vec<(Choice, f64)>,
    /// The probability that one more card busts the hand, if a hit is possible.
    pub bust_probability: Option<f64>,
}

impl ChoiceValues {
    /// Evaluates the side bet alone: half a bet, paid 2 to 1 if the hole card has the value ten.
    pub fn for_insurance(unseen_cards: CardCounts) -> Self {
        let insurance_value = (3.0 * unseen_cards.draw_probability(TEN) - 1.0) / 2.0;
        Self {
            entries: vec![(Choice::Insure, insurance_value), (Choice::Decline, 0.0)],
            bust_probability: None,
        }
    }

    pub fn for_hand(
        house_rules: HouseRules,
        unseen_cards: CardCounts,
        hand: HandCounts,
        upcards: HandCounts,
        extras: ExtraChoices,
    ) -> Self {
        let shoe = hand.cards.iter_points().fold(unseen_cards, CardCounts::with_card);
        let evaluator = HandEvaluator::new(house_rules, shoe, upcards);
        match hand.pair_value().filter(|_| extras.remaining_splits > 0) {
            Some(points) => {
                let tree = HandTree::new(HandCounts::from_iter([points]), shoe);
                Self::from_solver(&HandSolver::new(&tree, evaluator), &[points], extras)
            }
            None => Self::from_solver(
                &HandSolver::new(&HandTree::new(hand, shoe), evaluator),
                &[],
                extras,
            ),
        }
    }

    /// Evaluates the root of the solver's tree plus `cards`. For a pair that may be split, `cards`
    /// must include at least its second card.
    pub fn from_solver(solver: &HandSolver, cards: &[u8], extras: ExtraChoices) -> Self {
        let node_index = solver.tree.find_node(cards);
        let hand = solver.hand_at(node_index);
        let weight = solver.evaluator.no_natural_probability(hand);
        let mut entries = vec![
            (Choice::Hit, solver.compute_hit_value(node_index) / weight),
            (Choice::Stand, solver.stand_value(node_index) / weight),
        ];
        if extras.can_double {
            entries.push((Choice::Double, solver.compute_double_value(node_index) / weight));
        }
        if let Some(points) = hand.pair_value().filter(|_| extras.remaining_splits > 0) {
            let single_card_index = solver.tree.find_node(&cards[1..]);
            let split = SplitEvaluator {
                solver,
                points,
                single_card_index,
                can_double: extras.can_double_after_split,
            };
            let unsplit_value =
                entries.iter().map(|&(_, value)| value * weight).fold(f64::MIN, f64::max);
            entries.push((
                Choice::Split,
                split.compute_value(extras.remaining_splits, unsplit_value) / weight,
            ));
        }
        if extras.can_surrender {
            entries.push((Choice::Surrender, -0.5));
        }
        Self {
            entries,
            bust_probability: Some(solver.evaluator.compute_bust_probability(hand) / weight),
        }
    }

    /// Returns the best choice and its value. Ties go to the first.
    pub fn find_best(&self) -> (Choice, f64) {
        let pick_better = |best: (Choice, f64), candidate: &(Choice, f64)| {
            if candidate.1 > best.1 + EPSILON { *candidate } else { best }
        };
        self.entries.iter().fold(self.entries[0], pick_better)
    }

    /// Returns how much worse than the best `choice` is, if it is legal.
    pub fn compute_cost(&self, choice: Choice) -> Option<f64> {
        self.compute_advantage(self.find_best().0, choice)
    }

    /// Returns the value of `lhs` minus that of `rhs`, if both are legal.
    pub fn compute_advantage(&self, lhs: Choice, rhs: Choice) -> Option<f64> {
        let value = |choice| self.entries.iter().find(|(candidate, _)| *candidate == choice);
        let advantage = value(lhs)?.1 - value(rhs)?.1;
        Some(if advantage.abs() > EPSILON { advantage } else { 0.0 })
    }

    pub fn filter_choices(&self, predicate: impl Fn(Choice) -> bool) -> Self {
        let entries =
            self.entries.iter().copied().filter(|&(choice, _)| predicate(choice)).collect();
        Self { entries, bust_probability: self.bust_probability }
    }
}
