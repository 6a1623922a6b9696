//! Renders the table as graphics, or as a description.

use super::dealing::TableCards;
use super::layout::{LabelledHand, render_hands};
use crate::games::cards::Face;
use crate::games::twenty_one::coach::format::{describe_faces, format_total};
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::bankroll::MAX_ROUNDS;
use crate::games::twenty_one::rules::hand::Phase;
use crate::games::twenty_one::rules::total::Total;
use crate::text::format::pluralize;
use crate::text::{Capabilities, Role, Text};

impl TwentyOne {
    pub fn describe_bankroll(&self, capabilities: Capabilities) -> String {
        let chips = pluralize(self.bankroll.chips, "chip");
        match self.phase {
            _ if self.is_over => {
                format!(
                    "You leave the table after {}, with {chips}.",
                    pluralize(self.round_number(), "round")
                )
            }
            Phase::Bet => {
                let enter_hint = if capabilities.is_animated {
                    format!(" Press Enter to bet {}.", self.bankroll.default_bet())
                } else {
                    String::new()
                };
                let round = self.round_number();
                format!("You have {chips}. Next is round {round} of {MAX_ROUNDS}.{enter_hint}")
            }
            _ => format!(
                "This is round {} of {MAX_ROUNDS}. You have {chips} besides your bet.",
                self.round_number()
            ),
        }
    }

    /// Renders the table when `upcard_count` of the dealer's cards were face up.
    pub fn render_table(&self, upcard_count: usize, capabilities: Capabilities) -> Text {
        if self.hands.is_empty() {
            return Text::new();
        }
        let labelled_hands =
            self.build_labelled_hands(&TableCards::from_game_with_upcards(self, upcard_count));
        render_hands(&labelled_hands[0], &labelled_hands[1..], capabilities)
    }

    /// Describes each hand in one sentence.
    pub fn describe_table(&self) -> Text {
        if self.hands.is_empty() {
            return Text::new();
        }
        describe_hands(&self.build_labelled_hands(&TableCards::from_game(self)))
    }

    /// Returns the label and the amount of the chips staked on the latest round.
    pub fn describe_stake(&self) -> Option<(String, u32)> {
        let chips = self.hands.iter().map(|hand| hand.bet).sum::<u32>() + self.bankroll.insurance;
        (self.house_rules.has_chips && chips > 0).then(|| (format!("{chips} on the table"), chips))
    }

    pub fn format_hand_name(&self, hand_index: usize) -> String {
        if self.hands.len() == 1 { "You".into() } else { format!("Hand {}", hand_index + 1) }
    }

    /// Returns the dealer's hand, followed by the player's.
    pub fn build_labelled_hands(&self, cards: &TableCards) -> Vec<LabelledHand> {
        let label = match &cards.list_dealer_upcards()[..] {
            [] => "Dealer".into(),
            [upcard] => format!("The dealer shows {}", upcard.format_rank_with_article()),
            upcards => format!("Dealer: {}", format_total(Total::from_cards(upcards))),
        };
        let mut labelled_hands =
            vec![LabelledHand { label, note: None, faces: cards.dealer.clone() }];
        for (index, (hand, cards)) in self.hands.iter().zip(&cards.hands).enumerate() {
            let mut label = format!(
                "{}: {}",
                self.format_hand_name(index),
                format_total(Total::from_cards(cards))
            );
            let mut note = None;
            if self.hands.len() > 1 {
                let is_active = self.phase == Phase::Play && index == self.active_hand_index;
                note =
                    Some(format!("bet {}{}", hand.bet, if is_active { ", to play" } else { "" }));
            } else if self.house_rules.has_chips {
                label += &format!(", bet {}", hand.bet);
            }
            let faces = cards.iter().copied().map(Face::Up).collect();
            labelled_hands.push(LabelledHand { label, note, faces });
        }
        labelled_hands
    }
}

fn describe_hands(labelled_hands: &[LabelledHand]) -> Text {
    let mut text = Text::new();
    for LabelledHand { label, note, faces } in labelled_hands {
        let note = note.as_ref().map_or_default(|note| format!(", {note}"));
        // With a card face down, the dealer's label already names the only visible card.
        if faces.contains(&Face::Down) {
            text.push_line(Role::Plain, format_args!("{label}."));
            continue;
        }
        text.push_line(Role::Plain, format_args!("{label}{note}, with {}.", describe_faces(faces)));
    }
    text
}
