//! The probabilities of a hand with one shoe, against the dealer's upcards.
//!
//! A choice is made only if the dealer has no natural 21. The hole card is equivalent to an undrawn
//! card, so it is modelled as drawn after the player's cards, and a round in which it makes 21
//! contributes 0. Such a *weighted* value, divided by the probability of no natural, is the
//! conditional value that the player faces.

use super::dealer::{DealerDrawTable, compute_payout};
use crate::games::twenty_one::rules::card_counts::{CARD_VALUES, CardCounts, HandCounts};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::total::TWENTY_ONE;

/// Evaluates hands for one shoe and the dealer's upcards.
#[derive(Clone, Copy)]
pub struct HandEvaluator {
    /// The unseen cards, plus those of the evaluated hand.
    pub shoe: CardCounts,
    pub house_rules: HouseRules,
    dealer: &'static DealerDrawTable,
    /// The hole card value that would give the dealer a natural 21.
    natural_hole_card: Option<u8>,
}

impl HandEvaluator {
    pub fn new(house_rules: HouseRules, shoe: CardCounts, upcards: HandCounts) -> Self {
        let makes_21 = |&points: &u8| upcards.total.with_card(points).best_total() == TWENTY_ONE;
        Self {
            shoe,
            house_rules,
            dealer: DealerDrawTable::for_start_total(upcards.total, house_rules.soft17),
            natural_hole_card: CARD_VALUES
                .into_iter()
                .find(makes_21)
                .filter(|_| upcards.cards.card_count() == 1),
        }
    }

    pub fn without_card(self, points: u8) -> Self {
        Self { shoe: self.shoe.without_card(points), ..self }
    }

    /// Returns the probability that the dealer has no natural 21, given only `hand`.
    pub fn no_natural_probability(&self, hand: HandCounts) -> f64 {
        self.natural_hole_card.map_or(1.0, |points| {
            1.0 - self.shoe.without_cards(hand.cards).draw_probability(points)
        })
    }

    /// Returns the weighted probability that one more card busts `hand`.
    pub fn compute_bust_probability(&self, hand: HandCounts) -> f64 {
        let unseen_cards = self.shoe.without_cards(hand.cards);
        let busts = |points: &u8| hand.total.with_card(*points).is_bust();
        let bust_card_count: f64 = CARD_VALUES
            .filter(busts)
            .map(|points| f64::from(unseen_cards.count_value(points)))
            .sum();
        let size = unseen_cards.card_count() as f64;
        let Some(hole) = self.natural_hole_card else { return bust_card_count / size };
        let bust_count_after_hole = bust_card_count - f64::from(u8::from(busts(&hole)));
        bust_card_count / size
            - unseen_cards.draw_probability(hole) * bust_count_after_hole / (size - 1.0)
    }

    /// Returns the weighted value of standing on each of `hands`, none of which may be bust.
    pub fn evaluate_stands(&self, hands: &[HandCounts]) -> Vec<f64> {
        let mut values = self.dealer.evaluate_stands(hands, self.shoe);
        for (value, &hand) in values.iter_mut().zip(hands) {
            let total = hand.total.best_total();
            let weight = self.no_natural_probability(hand);
            if total == TWENTY_ONE && self.house_rules.wins_on_21() {
                *value = weight;
            } else {
                *value -= (1.0 - weight) * compute_payout(total, TWENTY_ONE);
            }
        }
        values
    }
}
