//! The state that a player at the table has observed.

use super::bankroll::Bankroll;
use super::card_counts::CardCounts;
use super::hand::Phase;
use super::house::HouseRules;
use super::notation::Choice;
use crate::games::cards::Card;

/// The state that the player has observed, which is the coach's only input.
pub struct Observation {
    pub house_rules: HouseRules,
    pub round_number: u32,
    pub phase: Phase,
    /// The active hand. Unspecified in [`Phase::Bet`].
    pub hand: Vec<Card>,
    /// The dealer's face-up cards.
    pub dealer_cards: Vec<Card>,
    /// The cards of the shoe and the hole card, unordered.
    pub unseen_cards: CardCounts,
    pub choices: Vec<Choice>,
    pub remaining_splits: u8,
    pub bankroll: Bankroll,
}
