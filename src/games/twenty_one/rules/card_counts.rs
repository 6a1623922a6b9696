//! Multisets of card values, without order or suits.

use std::ops::RangeInclusive;

use super::total::{ACE, TEN, Total};
use crate::games::cards::Card;

pub const CARD_VALUES: RangeInclusive<u8> = ACE..=TEN;

/// The number of cards of each value, in ascending order from the ace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardCounts([u8; 10]);

impl CardCounts {
    pub fn from_cards(cards: impl IntoIterator<Item = Card>) -> Self {
        cards.into_iter().map(Card::points).collect()
    }

    pub fn from_decks(deck_count: usize) -> Self {
        Self::from_cards((0..deck_count).flat_map(|_| Card::iter_deck()))
    }

    pub fn count_value(self, points: u8) -> u8 {
        self.0[usize::from(points - 1)]
    }

    pub fn card_count(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn with_card(mut self, points: u8) -> Self {
        self.0[usize::from(points - 1)] += 1;
        self
    }

    pub fn without_card(mut self, points: u8) -> Self {
        self.0[usize::from(points - 1)] -= 1;
        self
    }

    pub fn contains_all(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&count, required)| count >= required)
    }

    /// Iterates over the value of each card, in ascending order.
    pub fn iter_points(self) -> impl Iterator<Item = u8> {
        CARD_VALUES
            .zip(self.0)
            .flat_map(|(points, count)| std::iter::repeat_n(points, count.into()))
    }

    pub fn without_cards(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] - other.0[index]))
    }

    /// Returns the probability that a drawn card has the value `points`.
    pub fn draw_probability(self, points: u8) -> f64 {
        f64::from(self.count_value(points)) / self.card_count() as f64
    }

    /// Iterates over each value that can be drawn, with its probability.
    pub fn iter_draws(self) -> impl Iterator<Item = (u8, f64)> {
        let card_probability = 1.0 / self.card_count() as f64;
        let available = CARD_VALUES.zip(self.0).filter(|&(_, count)| count > 0);
        available.map(move |(points, count)| (points, f64::from(count) * card_probability))
    }

    /// Iterates over each unordered pair of values that can be drawn, the lower first, with its
    /// probability.
    pub fn iter_pair_draws(self) -> impl Iterator<Item = ([u8; 2], f64)> {
        self.iter_draws().flat_map(move |(low, first_probability)| {
            let second_draws = self.without_card(low).iter_draws();
            second_draws.filter(move |&(high, _)| high >= low).map(
                move |(high, second_probability)| {
                    (
                        [low, high],
                        first_probability
                            * second_probability
                            * if high == low { 1.0 } else { 2.0 },
                    )
                },
            )
        })
    }
}

impl FromIterator<u8> for CardCounts {
    fn from_iter<I: IntoIterator<Item = u8>>(points: I) -> Self {
        points.into_iter().fold(Self::default(), Self::with_card)
    }
}

/// A hand reduced to what affects its expected value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandCounts {
    pub cards: CardCounts,
    pub total: Total,
}

impl HandCounts {
    pub fn from_cards(cards: &[Card]) -> Self {
        cards.iter().map(|card| card.points()).collect()
    }

    pub fn with_card(self, points: u8) -> Self {
        Self { cards: self.cards.with_card(points), total: self.total.with_card(points) }
    }

    /// Returns the value of both cards if the hand is a pair.
    pub fn pair_value(self) -> Option<u8> {
        CARD_VALUES
            .into_iter()
            .find(|&points| self.cards.count_value(points) == 2 && self.cards.card_count() == 2)
    }
}

impl FromIterator<u8> for HandCounts {
    fn from_iter<I: IntoIterator<Item = u8>>(points: I) -> Self {
        points.into_iter().fold(Self::default(), Self::with_card)
    }
}
