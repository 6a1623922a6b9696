//! A pending decision, evaluated by the actual shoe and by the chart.

use super::chart::{ChartCell, ChartPosition, HandClass};
use super::values::{ChoiceValues, ExtraChoices};
use super::{CountIndex, HiLoCount};
use crate::games::twenty_one::rules::card_counts::{CardCounts, HandCounts};
use crate::games::twenty_one::rules::hand::Phase;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::observation::Observation;

/// A decision that the player faces.
pub struct Decision<'a> {
    observation: &'a Observation,
    hand: HandCounts,
    upcards: HandCounts,
}

impl<'a> Decision<'a> {
    /// Returns the pending decision, or `None` between rounds.
    pub fn from_observation(observation: &'a Observation) -> Option<Self> {
        let hand = HandCounts::from_cards(&observation.hand);
        let upcards = HandCounts::from_cards(&observation.dealer_cards);
        (observation.phase != Phase::Bet).then_some(Self { observation, hand, upcards })
    }

    /// Returns the exact expected value of each legal choice.
    pub fn compute_values(&self) -> ChoiceValues {
        self.compute_values_with(self.observation.unseen_cards)
    }

    /// Returns the basic strategy value of each legal choice: from a full shoe, averaged over the
    /// hands of its chart cell.
    pub fn compute_chart_values(&self) -> ChoiceValues {
        let Some(position) = self.find_chart_position() else {
            return ChoiceValues::for_insurance(
                CardCounts::from_decks(self.observation.house_rules.deck_count)
                    .without_cards(self.upcards.cards),
            );
        };
        ChartCell::for_full_shoe(self.observation.house_rules, position)
            .compute_mean_values()
            .filter_choices(|choice| self.is_legal(choice))
    }

    /// Returns the hand's row and column in the chart, or `None` for insurance.
    pub fn find_chart_position(&self) -> Option<ChartPosition> {
        (self.observation.phase == Phase::Play).then(|| {
            let row = HandClass::find_row(
                self.observation.house_rules,
                self.hand,
                self.is_legal(Choice::Split),
            );
            (row, HandClass::from_hand(self.upcards))
        })
    }

    /// Returns the count index that makes `choice` correct at the current true count, and that
    /// count.
    pub fn find_count_index(&self, choice: Choice) -> Option<(CountIndex, i64)> {
        let house_rules = self.observation.house_rules;
        let true_count =
            HiLoCount::from_unseen(self.observation.unseen_cards).true_count().floor() as i64;
        let chart_position = self.find_chart_position();
        let indices =
            house_rules.has_chips.then(|| CountIndex::for_position(house_rules, chart_position))?;
        let matching_indices = indices.iter().filter(|index| index.choice_at(true_count) == choice);
        matching_indices
            .min_by_key(|index| index.true_count.abs_diff(true_count))
            .map(|&index| (index, true_count))
    }

    fn is_legal(&self, choice: Choice) -> bool {
        self.observation.choices.contains(&choice)
    }

    fn compute_values_with(&self, unseen_cards: CardCounts) -> ChoiceValues {
        let Observation { house_rules, phase, bankroll, remaining_splits, .. } = *self.observation;
        if phase == Phase::Insurance {
            return ChoiceValues::for_insurance(unseen_cards);
        }
        let affordable_bets = bankroll.chips / bankroll.bet;
        let splits = affordable_bets.min(remaining_splits.into()) as u8;
        let extras = ExtraChoices {
            can_double: self.is_legal(Choice::Double),
            remaining_splits: if self.is_legal(Choice::Split) { splits } else { 0 },
            can_double_after_split: house_rules.can_double_after_split && affordable_bets >= 2,
            can_surrender: self.is_legal(Choice::Surrender),
        };
        ChoiceValues::for_hand(house_rules, unseen_cards, self.hand, self.upcards, extras)
            .filter_choices(|choice| self.is_legal(choice))
    }
}
