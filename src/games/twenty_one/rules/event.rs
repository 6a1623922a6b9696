//! The events of a round.

use super::outcome::Outcome;
use crate::games::cards::{Card, Face};
use serde::Serialize;

/// An event that a move produces. `hand` is an index into the view's `hands`, and `total` includes
/// the card just revealed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum TwentyOneEvent {
    Bet {
        round: u32,
        bet: u32,
    },
    Deal {
        player: [Card; 2],
        dealer: [Face; 2],
    },
    Insure {
        stake: u32,
    },
    Peek {
        blackjack: bool,
    },
    Insurance {
        gain: i64,
    },
    Double {
        hand: usize,
        bet: u32,
    },
    Split {
        hand: usize,
    },
    Surrender,
    Draw {
        hand: usize,
        card: Card,
        total: u8,
    },
    Stand {
        hand: usize,
        total: u8,
    },
    Reveal {
        card: Card,
        total: u8,
    },
    DealerDraw {
        card: Card,
        total: u8,
    },
    Result {
        hand: usize,
        outcome: Outcome,
        #[serde(skip_serializing_if = "Option::is_none")]
        gain: Option<i64>,
    },
    Shuffle,
    End {
        chips: u32,
    },
}
