//! A hand on the table, and the phases of a round.

use super::outcome::Outcome;
use super::total::Total;
use crate::games::cards::Card;
use serde::Serialize;

/// The input that a round is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Bet,
    Insurance,
    Play,
}

/// One of the player's hands. A split creates another.
#[derive(Clone, Debug)]
pub struct Hand {
    pub cards: Vec<Card>,
    pub bet: u32,
    pub outcome: Option<Outcome>,
}

impl Hand {
    pub fn total(&self) -> Total {
        Total::from_cards(&self.cards)
    }
}
