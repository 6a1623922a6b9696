//! Basic strategy: the best first choice after every deal, and the expected value of a whole round.
//!
//! The choice for a total is the best from a full shoe, with its two-card hands weighted by
//! probability. A hand of more cards, or a pair that cannot be split, takes the best legal choice
//! for its total.

use std::sync::Arc;

use super::count::get_hi_lo_tag;
use super::hand_evaluator::HandEvaluator;
use super::rules_cache::RulesCache;
use super::solver::HandSolver;
use super::tree::HandTree;
use super::values::{ChoiceValues, ExtraChoices};
use crate::collections::SortedMap;
use crate::games::twenty_one::rules::card_counts::{CARD_VALUES, CardCounts, HandCounts};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::total::{ACE, TEN, TWENTY_ONE};
use crate::parallel;

/// The class of hands that share a chart row or column. A single ace and a pair of aces have the
/// value 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HandClass {
    Card(u8),
    Hard(u8),
    Soft(u8),
    Pair(u8),
}

impl HandClass {
    pub fn from_hand(hand: HandCounts) -> Self {
        match hand.total.best_total() {
            best_total if hand.cards.card_count() == 1 => Self::Card(best_total),
            best_total if hand.total.is_soft() => Self::Soft(best_total),
            best_total => Self::Hard(best_total),
        }
    }

    /// Returns the chart row of the two-card `hand`, or `None` for a 21.
    fn from_deal(house_rules: HouseRules, hand: HandCounts) -> Option<Self> {
        let pair_class = Self::from_pair(hand).filter(|_| house_rules.max_splits > 0);
        (hand.total.best_total() < TWENTY_ONE).then(|| pair_class.unwrap_or(Self::from_hand(hand)))
    }

    /// Returns the chart row of `hand`, which must be below 21. A pair that cannot be split uses the row
    /// of its total if there is one, and hard 20 uses the pair of tens.
    pub fn find_row(house_rules: HouseRules, hand: HandCounts, can_split: bool) -> Self {
        let is_row = |row: &Self| {
            let mut deals = CARD_VALUES.flat_map(|low| (low..=TEN).map(move |high| [low, high]));
            deals.any(|cards| {
                Self::from_deal(house_rules, HandCounts::from_iter(cards)) == Some(*row)
            })
        };
        let pair = Self::from_pair(hand);
        let candidates = [pair.filter(|_| can_split), Some(Self::from_hand(hand)), pair];
        candidates.into_iter().flatten().find(is_row).unwrap_or(Self::Pair(TEN))
    }

    fn from_pair(hand: HandCounts) -> Option<Self> {
        hand.pair_value().map(|points| Self::Pair(if points == ACE { 11 } else { points }))
    }
}

/// A row and a column of a chart.
pub type ChartPosition = (HandClass, HandClass);

/// The deals of one row and column, each with its probability.
#[derive(Default)]
pub struct ChartCell(Vec<ChartDeal>);

/// One deal of a chart: its probability, its choice values, and the Hi-Lo count of its cards.
struct ChartDeal {
    probability: f64,
    values: ChoiceValues,
    running_count: i64,
}

impl ChartDeal {
    fn new(hand: HandCounts, upcards: HandCounts, probability: f64, values: ChoiceValues) -> Self {
        let cards = hand.cards.iter_points().chain(upcards.cards.iter_points());
        Self { probability, values, running_count: cards.map(get_hi_lo_tag).sum() }
    }
}

impl ChartCell {
    /// Returns one cell of the chart of a full shoe, cached for each `house_rules`.
    pub fn for_full_shoe(house_rules: HouseRules, position: ChartPosition) -> Arc<Self> {
        static CACHE: RulesCache<ChartPosition, ChartCell> = RulesCache::new();
        CACHE.get_or_compute(house_rules, position, || {
            Arc::new(Self::new(
                house_rules,
                CardCounts::from_decks(house_rules.deck_count),
                position,
            ))
        })
    }

    /// Computes one cell of the chart of `shoe`, in a small fraction of the time of the whole chart.
    pub fn new(house_rules: HouseRules, shoe: CardCounts, (row, column): ChartPosition) -> Self {
        let mut deals = Vec::new();
        let mut upcard_cases = list_upcard_cases(house_rules, shoe);
        upcard_cases.retain(|&(upcards, _)| HandClass::from_hand(upcards) == column);
        for (upcards, upcard_probability) in upcard_cases {
            let evaluator =
                HandEvaluator::new(house_rules, shoe.without_cards(upcards.cards), upcards);
            for (cards, hand_probability) in evaluator.shoe.iter_pair_draws() {
                let hand = HandCounts::from_iter(cards);
                let probability =
                    upcard_probability * hand_probability * evaluator.no_natural_probability(hand);
                if HandClass::from_deal(house_rules, hand) == Some(row) && probability > 0.0 {
                    let unseen_cards = evaluator.shoe.without_cards(hand.cards);
                    let extras = ExtraChoices::for_initial_hand(house_rules, hand);
                    let values =
                        ChoiceValues::for_hand(house_rules, unseen_cards, hand, upcards, extras);
                    deals.push(ChartDeal::new(hand, upcards, probability, values));
                }
            }
        }
        Self(deals)
    }

    /// Returns whether the shoe cannot deal any of the cell's hands.
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the probability-weighted mean of the deals' choice values.
    pub fn compute_mean_values(&self) -> ChoiceValues {
        let total_probability: f64 = self.0.iter().map(|deal| deal.probability).sum();
        let mean = |index: usize| {
            self.0
                .iter()
                .map(|deal| deal.probability / total_probability * deal.values.entries[index].1)
                .sum()
        };
        let choices = self.0[0].values.entries.iter().enumerate();
        ChoiceValues {
            entries: choices.map(|(index, &(choice, _))| (choice, mean(index))).collect(),
            bust_probability: None,
        }
    }

    pub fn compute_mean_running_count(&self) -> f64 {
        let total_probability: f64 = self.0.iter().map(|deal| deal.probability).sum();
        self.0
            .iter()
            .map(|deal| deal.probability / total_probability * deal.running_count as f64)
            .sum()
    }

    /// Returns the best choice and its fallback. A double or a surrender requires two cards, so its
    /// fallback is the best other choice. No other choice has one.
    pub fn compute_choices(&self) -> (Choice, Option<Choice>) {
        let values = self.compute_mean_values();
        let (best_choice, _) = values.find_best();
        let is_always_legal = |choice| !matches!(choice, Choice::Double | Choice::Surrender);
        let fallback = (!is_always_legal(best_choice))
            .then(|| values.filter_choices(is_always_legal).find_best().0);
        (best_choice, fallback)
    }

    /// Returns whether another choice is better for some of the deals.
    pub fn has_exceptions(&self) -> bool {
        let (best_choice, _) = self.compute_mean_values().find_best();
        self.0.iter().any(|deal| deal.values.compute_cost(best_choice) != Some(0.0))
    }
}

/// Basic strategy for one set of rules and one shoe.
pub struct StrategyChart {
    pub house_rules: HouseRules,
    /// Indexed by the player's hand, then by the dealer's upcards.
    pub rows: SortedMap<HandClass, SortedMap<HandClass, ChartCell>>,
    /// The expected bets won per round under optimal play. Insurance is taken where its value is
    /// positive, which from a full shoe is never.
    pub expected_value: f64,
}

impl StrategyChart {
    /// Returns the chart of a full shoe, cached for each `house_rules`.
    pub fn for_full_shoe(house_rules: HouseRules) -> Arc<Self> {
        static CACHE: RulesCache<(), StrategyChart> = RulesCache::new();
        CACHE.get_or_compute(house_rules, (), || {
            Arc::new(Self::new(house_rules, CardCounts::from_decks(house_rules.deck_count)))
        })
    }

    pub fn new(house_rules: HouseRules, shoe: CardCounts) -> Self {
        let upcard_cases = list_upcard_cases(house_rules, shoe);
        let tree = HandTree::new(HandCounts::default(), shoe);
        let create_empty = || Self { house_rules, rows: SortedMap::default(), expected_value: 0.0 };
        let partial_charts = parallel::map(upcard_cases.len(), |index| {
            let (upcards, probability) = upcard_cases[index];
            let evaluator =
                HandEvaluator::new(house_rules, shoe.without_cards(upcards.cards), upcards);
            let mut partial_chart = create_empty();
            partial_chart.add_deals(&HandSolver::new(&tree, evaluator), upcards, probability);
            partial_chart
        });
        // Merged in order, so that the floating-point sums do not depend on thread scheduling.
        partial_charts.into_iter().fold(create_empty(), Self::merge_with)
    }

    fn merge_with(mut self, partial_chart: Self) -> Self {
        self.expected_value += partial_chart.expected_value;
        for (row, chart_cells) in partial_chart.rows {
            for (column, chart_cell) in chart_cells {
                self.rows
                    .get_or_insert_default(row)
                    .get_or_insert_default(column)
                    .0
                    .extend(chart_cell.0);
            }
        }
        self
    }

    fn add_deals(&mut self, solver: &HandSolver, upcards: HandCounts, upcard_probability: f64) {
        let house_rules = self.house_rules;
        let shoe = solver.evaluator.shoe;
        for (cards, hand_probability) in shoe.iter_pair_draws() {
            let hand = HandCounts::from_iter(cards);
            let probability = upcard_probability * hand_probability;
            if house_rules.has_chips && upcards.cards.count_value(ACE) == 1 {
                self.expected_value += probability
                    * ChoiceValues::for_insurance(shoe.without_cards(hand.cards)).find_best().1;
            }
            // The probability that the dealer has no natural 21.
            let no_natural_probability = if upcards.total.best_total() == TWENTY_ONE {
                0.0
            } else {
                solver.evaluator.no_natural_probability(hand)
            };
            let Some(row) = HandClass::from_deal(house_rules, hand) else {
                self.expected_value += probability
                    * house_rules
                        .blackjack_payout
                        .map_or(1.0, |payout| payout.to_ratio() * no_natural_probability);
                continue;
            };
            self.expected_value -= probability * (1.0 - no_natural_probability);
            if no_natural_probability > 0.0 {
                let values = ChoiceValues::from_solver(
                    solver,
                    &cards,
                    ExtraChoices::for_initial_hand(house_rules, hand),
                );
                self.expected_value += probability * no_natural_probability * values.find_best().1;
                let deal =
                    ChartDeal::new(hand, upcards, probability * no_natural_probability, values);
                let chart_cells = self.rows.get_or_insert_default(row);
                chart_cells.get_or_insert_default(HandClass::from_hand(upcards)).0.push(deal);
            }
        }
    }
}

/// Lists the upcards that the dealer can show from `shoe`, each with its probability.
fn list_upcard_cases(house_rules: HouseRules, shoe: CardCounts) -> Vec<(HandCounts, f64)> {
    if house_rules.upcard_count == 1 {
        shoe.iter_draws()
            .map(|(upcard, probability)| (HandCounts::from_iter([upcard]), probability))
            .collect()
    } else {
        shoe.iter_pair_draws()
            .map(|(upcards, probability)| (HandCounts::from_iter(upcards), probability))
            .collect()
    }
}
