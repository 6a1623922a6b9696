//! The frames of the dealing animation. A line is applied immediately, then displayed one card at a
//! time.

use crate::games::cards::{Card, Face};
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::event::TwentyOneEvent;
use crate::games::twenty_one::rules::view::build_dealer_faces;

/// The cards on the table in one frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableCards {
    pub dealer: Vec<Face>,
    pub hands: Vec<Vec<Card>>,
}

impl TableCards {
    /// Returns the table when `upcard_count` of the dealer's cards were face up.
    pub fn from_game_with_upcards(game: &TwentyOne, upcard_count: usize) -> Self {
        Self {
            dealer: build_dealer_faces(&game.dealer_cards[..upcard_count]),
            hands: game.hands.iter().map(|hand| hand.cards.clone()).collect(),
        }
    }

    pub fn from_game(game: &TwentyOne) -> Self {
        Self::from_game_with_upcards(game, game.dealer_cards.len())
    }

    /// Returns, in order, the table before each card that `events` dealt or revealed. It removes
    /// those cards in reverse order.
    pub fn build_deal_frames(game: &TwentyOne, events: &[TwentyOneEvent]) -> Vec<Self> {
        let mut cards = Self::from_game(game);
        let mut frames = Vec::new();
        for event in events.iter().rev() {
            match *event {
                TwentyOneEvent::DealerDraw { .. } => {
                    cards.dealer.pop();
                }
                TwentyOneEvent::Reveal { .. } => cards.dealer[1] = Face::Down,
                TwentyOneEvent::Draw { hand, .. } => {
                    cards.hands[hand].pop();
                }
                TwentyOneEvent::Deal { .. } => {
                    cards.dealer.pop();
                    frames.push(cards.clone());
                    cards.hands[0].pop();
                    frames.push(cards.clone());
                    cards.dealer.pop();
                }
                _ => continue,
            }
            frames.push(cards.clone());
        }
        frames.reverse();
        frames
    }

    pub fn list_dealer_upcards(&self) -> Vec<Card> {
        self.dealer
            .iter()
            .filter_map(|face| match face {
                Face::Up(card) => Some(*card),
                Face::Down => None,
            })
            .collect()
    }
}
