//! The shuffled cards that a game is dealt from.

use super::house::HouseRules;
use crate::games::cards::Card;
use crate::random::SeededRng;

/// The shuffled cards that remain to be dealt.
#[derive(Clone, Debug)]
pub struct Shoe {
    deck_count: usize,
    /// Dealt from the end.
    pub cards: Vec<Card>,
    rng: SeededRng,
}

impl Shoe {
    pub fn new(house_rules: HouseRules, seed: u64) -> Self {
        let mut shoe = Self {
            deck_count: house_rules.deck_count,
            cards: Vec::new(),
            rng: SeededRng::new(seed),
        };
        shoe.reshuffle();
        shoe
    }

    /// Creates a shoe that deals `top_cards` first, each replacing a card of the same value. A
    /// round is dealt to the player, the dealer, the player and the dealer.
    #[cfg(test)]
    pub fn with_top_cards(house_rules: HouseRules, seed: u64, top_cards: &[Card]) -> Self {
        let mut shoe = Self::new(house_rules, seed);
        for card in top_cards {
            let index = shoe.cards.iter().position(|other| other.points() == card.points());
            shoe.cards.remove(index.expect("the shoe has such a card"));
        }
        shoe.cards.extend(top_cards.iter().rev());
        shoe
    }

    /// Creates a shoe of exactly `cards`, dealt from the end. A shuffle empties it.
    #[cfg(test)]
    pub fn from_cards(cards: Vec<Card>) -> Self {
        Self { deck_count: 0, cards, rng: SeededRng::new(0) }
    }

    pub fn reshuffle(&mut self) {
        self.cards = (0..self.deck_count).flat_map(|_| Card::iter_deck()).collect();
        self.rng.shuffle(&mut self.cards);
    }

    pub fn draw_card(&mut self) -> Card {
        self.cards.pop().expect("the reshuffle threshold leaves enough cards for any round")
    }
}
