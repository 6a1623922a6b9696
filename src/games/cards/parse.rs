//! Parses cards from user input, ignoring case.
//!
//! ```text
//! cards = card (("," | space)+ card)*
//! card  = rank [suit]
//! rank  = "A" | "2" … "10" | "T" | "J" | "Q" | "K" | "ace" | "jack" | "queen" | "king"
//! suit  = "S" | "H" | "D" | "C" | "♠" | "♥" | "♦" | "♣" | "♤" | "♡" | "♢" | "♧"
//! ```

use super::Card;
use super::card::{RANKS, SUITS};
use crate::collections;
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

const OUTLINE_SUIT_SYMBOLS: [char; 4] = ['♤', '♡', '♢', '♧'];
/// Mobile keyboards append one of these to a suit symbol to select text or emoji presentation.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// An error in a list of cards.
#[derive(Debug, thiserror::Error)]
enum CardError {
    #[error(
        "{} is not a card: write A, 2 to 10, T, J, Q or K, with a suit if you like, \
         as in 10H or A♠",
        quote_value(.token)
    )]
    InvalidCard { token: String },
    #[error("{} has only {deck_count} of {card}", describe_source(*.deck_count))]
    CardExhausted { card: Card, deck_count: usize },
    #[error("{} has only {} {rank_name}s", describe_source(*.deck_count), 4 * .deck_count)]
    RankExhausted { rank_name: &'static str, deck_count: usize },
}

impl ErrorKind for CardError {}

const fn describe_source(deck_count: usize) -> &'static str {
    if deck_count == 1 { "one deck" } else { "the shoe" }
}

/// A rank, with or without a suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardPattern {
    rank: u8,
    suit: Option<u8>,
}

impl CardPattern {
    pub fn parse_all(text: &str) -> Result<Vec<Self>, UserError> {
        let tokens = text.split(|character: char| character == ',' || character.is_whitespace());
        let parse_token = |token: &str| {
            Self::parse(token).ok_or_else(|| CardError::InvalidCard { token: token.into() }.into())
        };
        tokens.filter(|token| !token.is_empty()).map(parse_token).collect()
    }

    fn parse(token: &str) -> Option<Self> {
        let token = token.trim_end_matches(VARIATION_SELECTORS).to_ascii_uppercase();
        let parse_with_suit = || {
            (0..).zip(SUITS).zip(OUTLINE_SUIT_SYMBOLS).find_map(
                |((suit, (letter, symbol, _)), outline_symbol)| {
                    let rank = parse_rank(token.strip_suffix([letter, symbol, outline_symbol])?)?;
                    Some(Self { rank, suit: Some(suit) })
                },
            )
        };
        parse_rank(&token).map(|rank| Self { rank, suit: None }).or_else(parse_with_suit)
    }

    /// Draws the cards that match `patterns` from `deck_count` decks. A pattern without a suit gets
    /// the first suit that remains.
    pub fn draw_all(patterns: &[Self], deck_count: usize) -> Result<Vec<Card>, UserError> {
        let mut cards: Vec<Option<Card>> = vec![None; patterns.len()];
        let mut order: Vec<usize> = (0..patterns.len()).collect();
        collections::sort_by_key(&mut order, |&index| patterns[index].suit.is_none());
        for index in order {
            let Self { rank, suit } = patterns[index];
            let mut candidate_suits = suit.map_or(0..4, |suit| suit..suit + 1);
            let is_available = |&suit: &u8| {
                cards.iter().filter(|&&card| card == Some(Card { suit, rank })).count() < deck_count
            };
            let Some(suit) = candidate_suits.find(is_available) else {
                let rank_name = RANKS[usize::from(rank) - 1].1;
                let error = match suit {
                    Some(suit) => {
                        CardError::CardExhausted { card: Card { suit, rank }, deck_count }
                    }
                    None => CardError::RankExhausted { rank_name, deck_count },
                };
                return Err(error.into());
            };
            cards[index] = Some(Card { suit, rank });
        }
        Ok(cards.into_iter().flatten().collect())
    }
}

fn parse_rank(token: &str) -> Option<u8> {
    (1..).zip(RANKS).find_map(|(rank, (letter, name))| {
        (token.chars().eq([letter]) || token.eq_ignore_ascii_case(name)).then_some(rank)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn parse_and_draw(text: &str, deck_count: usize) -> Result<String, String> {
        let cards = CardPattern::parse_all(text)
            .and_then(|cards| CardPattern::draw_all(&cards, deck_count));
        let format_cards = |cards: Vec<Card>| cards.iter().map(Card::to_string).collect::<Vec<_>>();
        cards.map(|cards| format_cards(cards).join(" ")).map_err(|error| error.to_string())
    }

    #[test]
    fn parse_accepts_common_notations() {
        let cards = parse_and_draw("10, t k,A♠  10h qD,ace 7♧ 2♥\u{fe0f}", 1);
        assert_eq!(cards.unwrap(), "TS TD KS AS TH QD AH 7C 2H");
        for card in Card::iter_deck() {
            assert_eq!(parse_and_draw(&card.format_corner(), 1), Ok(card.to_string()));
        }
        for text in ["1", "11", "0", "AX", "♠", "ASS", "T6", "-5"] {
            assert!(parse_and_draw(text, 1).unwrap_err().contains("is not a card"), "{text}");
        }
    }

    #[test]
    fn draw_fails_when_deck_is_exhausted() {
        assert_eq!(parse_and_draw("A A A AS", 1).unwrap(), "AH AD AC AS");
        assert_eq!(parse_and_draw("A A A A AS", 1).unwrap_err(), "one deck has only 4 aces");
        assert_eq!(parse_and_draw("AS a♠", 1).unwrap_err(), "one deck has only 1 of AS");
        assert_eq!(parse_and_draw("AS a♠", 6).unwrap(), "AS AS");
    }

    proptest! {
        #![proptest_config(crate::random::create_proptest_config())]

        #[test]
        fn arbitrary_input_round_trips_or_gives_printable_error(text in "([akt10♠hs, \\x1b]|.){0,12}") {
            match parse_and_draw(&text, 1) {
                Ok(cards) => prop_assert_eq!(parse_and_draw(&cards, 1), Ok(cards)),
                Err(error) => prop_assert!(!error.contains(char::is_control)),
            }
        }
    }
}
