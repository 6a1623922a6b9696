//! The point total of a hand.

use crate::games::cards::Card;
use std::fmt::{self, Display};

pub const ACE: u8 = 1;
pub const TEN: u8 = 10;
pub const TWENTY_ONE: u8 = 21;
pub const DEALER_STAND_TOTAL: u8 = 17;

/// The point total of a hand. It displays as `hard 16` or `soft 18`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    hard_total: u8,
    has_ace: bool,
}

impl Total {
    /// The number of distinct values of [`Total::index`] for hands that are not bust.
    pub const INDEX_COUNT: usize = 2 * (TWENTY_ONE as usize + 1);

    pub fn from_cards(cards: &[Card]) -> Self {
        cards.iter().fold(Self::default(), |total, card| total.with_card(card.points()))
    }

    pub fn with_card(self, points: u8) -> Self {
        Self {
            hard_total: self.hard_total.saturating_add(points),
            has_ace: self.has_ace || points == ACE,
        }
    }

    /// Returns whether an ace counts as 11. At most one can.
    pub fn is_soft(self) -> bool {
        self.has_ace && self.hard_total <= TWENTY_ONE - 10
    }

    /// Returns the total with every ace counted as 1.
    pub fn hard_total(self) -> u8 {
        self.hard_total
    }

    pub fn best_total(self) -> u8 {
        if self.is_soft() { self.hard_total + 10 } else { self.hard_total }
    }

    pub fn is_bust(self) -> bool {
        self.hard_total > TWENTY_ONE
    }

    /// Returns a table index that is equal for hands that any further cards affect equally.
    pub fn index(self) -> usize {
        2 * usize::from(self.hard_total) + usize::from(self.is_soft())
    }
}

impl Display for Total {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", if self.is_soft() { "soft" } else { "hard" }, self.best_total())
    }
}
