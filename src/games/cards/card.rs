//! The playing card type and its text formats.

use crate::text::Capabilities;
use serde::{Serialize, Serializer};
use std::fmt::{self, Display};

/// The letter and name of each rank, in ascending order from the ace.
pub const RANKS: [(char, &str); 13] = [
    ('A', "ace"),
    ('2', "2"),
    ('3', "3"),
    ('4', "4"),
    ('5', "5"),
    ('6', "6"),
    ('7', "7"),
    ('8', "8"),
    ('9', "9"),
    ('T', "10"),
    ('J', "jack"),
    ('Q', "queen"),
    ('K', "king"),
];

pub const SUITS: [(char, char, &str); 4] =
    [('S', '♠', "spades"), ('H', '♥', "hearts"), ('D', '♦', "diamonds"), ('C', '♣', "clubs")];

/// A playing card. It displays and serializes as rank and suit: `AS`, `TD`, `7H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card {
    pub suit: u8,
    pub rank: u8,
}

impl Card {
    /// Iterates over all 52 cards. Every deal shuffles this order, so it must not change.
    pub fn iter_deck() -> impl Iterator<Item = Self> {
        (0..4).flat_map(|suit| (1..=13).map(move |rank| Self { suit, rank }))
    }

    /// Returns the point value: 1 for an ace, 10 for a court card.
    pub fn points(self) -> u8 {
        self.rank.min(10)
    }

    pub fn is_red(self) -> bool {
        matches!(SUITS[usize::from(self.suit)].0, 'H' | 'D')
    }

    pub fn suit_symbol(self) -> char {
        SUITS[usize::from(self.suit)].1
    }

    /// Formats the label in the card's corner: `10♥`.
    pub fn format_corner(self) -> String {
        match self.rank_names().0 {
            'T' => format!("10{}", self.suit_symbol()),
            letter => format!("{letter}{}", self.suit_symbol()),
        }
    }

    /// Formats the name for use in a sentence: `Q♥`, or `queen of hearts` for a screen reader.
    pub fn format_name(self, capabilities: Capabilities) -> String {
        if capabilities.is_plain { self.format_long_name() } else { self.format_corner() }
    }

    pub fn format_long_name(self) -> String {
        format!("{} of {}", self.rank_names().1, SUITS[usize::from(self.suit)].2)
    }

    /// Formats the rank with its indefinite article: `an ace`, `a 7`, `a queen`.
    pub fn format_rank_with_article(self) -> String {
        let article = if matches!(self.rank, 1 | 8) { "an" } else { "a" };
        format!("{article} {}", self.rank_names().1)
    }

    fn rank_names(self) -> (char, &'static str) {
        RANKS[usize::from(self.rank) - 1]
    }
}

impl Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.rank_names().0, SUITS[usize::from(self.suit)].0)
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The visible side of a card. `Down` serializes as `??`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Up(Card),
    Down,
}

impl Serialize for Face {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Up(card) => card.serialize(serializer),
            Self::Down => serializer.serialize_str("??"),
        }
    }
}
