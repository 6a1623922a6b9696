//! The sequence of a round: the deal, the player's choices, the dealer's turn and the payout.

use super::TwentyOne;
use super::bankroll::{Bankroll, MAX_ROUNDS, MIN_BET};
use super::event::TwentyOneEvent;
use super::hand::{Hand, Phase};
use super::house::should_dealer_draw;
use super::notation::Choice;
use super::outcome::Outcome;
use super::total::{ACE, TEN, TWENTY_ONE, Total};
use crate::games::cards::Face;

impl TwentyOne {
    pub fn deal_round(&mut self, bet: u32, events: &mut Vec<TwentyOneEvent>) {
        let [first_card, upcard, second_card, hole_card] = [(); 4].map(|()| self.shoe.draw_card());
        self.bankroll =
            Bankroll { chips: self.bankroll.chips - bet, bet, insurance: 0, ..self.bankroll };
        self.hands = vec![Hand { cards: vec![first_card, second_card], bet, outcome: None }];
        self.active_hand_index = 0;
        self.dealer_cards = [upcard, hole_card][..self.house_rules.upcard_count].to_vec();
        self.hole_card = (self.dealer_cards.len() == 1).then_some(hole_card);
        let dealer = [Face::Up(upcard), self.hole_card.map_or(Face::Up(hole_card), |_| Face::Down)];
        events.push(TwentyOneEvent::Deal { player: [first_card, second_card], dealer });
        if self.house_rules.has_chips && upcard.points() == ACE && self.bankroll.chips >= bet / 2 {
            self.phase = Phase::Insurance;
        } else {
            self.peek_hole_card(events);
        }
    }

    /// Checks the hole card. A natural 21 on either side ends the round before any choice.
    fn peek_hole_card(&mut self, events: &mut Vec<TwentyOneEvent>) {
        let has_blackjack = self.has_dealer_natural();
        if self.house_rules.has_chips && matches!(self.dealer_cards[0].points(), ACE | TEN) {
            events.push(TwentyOneEvent::Peek { blackjack: has_blackjack });
        }
        if self.bankroll.insurance > 0 {
            let gain = self.bankroll.compute_insurance_gain(has_blackjack);
            self.bankroll.settle_stake(self.bankroll.insurance, gain);
            events.push(TwentyOneEvent::Insurance { gain });
        }
        self.phase = Phase::Play;
        if has_blackjack || self.has_natural() {
            self.reveal_hole_card(events);
            self.settle_round(events);
        }
    }

    pub fn apply_choice(&mut self, choice: Choice, events: &mut Vec<TwentyOneEvent>) {
        let hand_index = self.active_hand_index;
        let bet = self.bankroll.bet;
        match choice {
            Choice::Insure => {
                self.bankroll.insurance = bet / 2;
                self.bankroll.chips -= bet / 2;
                events.push(TwentyOneEvent::Insure { stake: bet / 2 });
                return self.peek_hole_card(events);
            }
            Choice::Decline => return self.peek_hole_card(events),
            Choice::Hit => self.draw_to_hand(hand_index, events),
            Choice::Stand => {
                events.push(TwentyOneEvent::Stand {
                    hand: hand_index,
                    total: self.hands[hand_index].total().best_total(),
                });
                self.active_hand_index += 1;
            }
            Choice::Double => {
                self.bankroll.chips -= bet;
                self.hands[hand_index].bet += bet;
                events.push(TwentyOneEvent::Double { hand: hand_index, bet: 2 * bet });
                self.draw_to_hand(hand_index, events);
                self.active_hand_index += 1;
            }
            Choice::Split => self.split_hand(hand_index, events),
            Choice::Surrender => {
                self.hands[hand_index].outcome = Some(Outcome::Surrender);
                events.push(TwentyOneEvent::Surrender);
                self.reveal_hole_card(events);
                return self.settle_round(events);
            }
        }
        while self.active_hand_index < self.hands.len() && self.move_validator().is_hand_finished()
        {
            self.active_hand_index += 1;
        }
        if self.active_hand_index == self.hands.len() {
            self.play_dealer(events);
            self.settle_round(events);
        }
    }

    /// Splits the hand at `hand_index`. Both hands get their second card immediately.
    fn split_hand(&mut self, hand_index: usize, events: &mut Vec<TwentyOneEvent>) {
        let bet = self.bankroll.bet;
        self.bankroll.chips -= bet;
        let cards = self.hands[hand_index].cards.split_off(1);
        self.hands.insert(hand_index + 1, Hand { cards, bet, outcome: None });
        events.push(TwentyOneEvent::Split { hand: hand_index });
        self.draw_to_hand(hand_index, events);
        self.draw_to_hand(hand_index + 1, events);
    }

    fn draw_to_hand(&mut self, hand_index: usize, events: &mut Vec<TwentyOneEvent>) {
        let card = self.shoe.draw_card();
        self.hands[hand_index].cards.push(card);
        events.push(TwentyOneEvent::Draw {
            hand: hand_index,
            card,
            total: self.hands[hand_index].total().best_total(),
        });
    }

    fn reveal_hole_card(&mut self, events: &mut Vec<TwentyOneEvent>) {
        if let Some(card) = self.hole_card.take() {
            self.dealer_cards.push(card);
            events.push(TwentyOneEvent::Reveal { card, total: self.dealer_total().best_total() });
        }
    }

    fn play_dealer(&mut self, events: &mut Vec<TwentyOneEvent>) {
        self.reveal_hole_card(events);
        let max_undecided_total =
            if self.house_rules.wins_on_21() { TWENTY_ONE - 1 } else { TWENTY_ONE };
        let has_undecided_hand =
            self.hands.iter().any(|hand| hand.total().best_total() <= max_undecided_total);
        while has_undecided_hand && should_dealer_draw(self.dealer_total(), self.house_rules.soft17)
        {
            let card = self.shoe.draw_card();
            self.dealer_cards.push(card);
            events
                .push(TwentyOneEvent::DealerDraw { card, total: self.dealer_total().best_total() });
        }
    }

    fn settle_round(&mut self, events: &mut Vec<TwentyOneEvent>) {
        let dealer = self.dealer_total();
        let is_natural = self.has_natural();
        let mut round_gain = self.bankroll.compute_insurance_gain(self.has_dealer_natural());
        let mut won_with_21 = false;
        for (hand_index, hand) in self.hands.iter_mut().enumerate() {
            let total = hand.total();
            let outcome = *hand.outcome.get_or_insert_with(|| {
                Outcome::from_totals(self.house_rules, total, dealer, is_natural)
            });
            let gain = outcome.compute_gain(self.house_rules, hand.bet);
            self.bankroll.settle_stake(hand.bet, gain);
            round_gain += gain;
            won_with_21 |= matches!(outcome, Outcome::Player21 | Outcome::Blackjack);
            events.push(TwentyOneEvent::Result {
                hand: hand_index,
                outcome,
                gain: self.house_rules.has_chips.then_some(gain),
            });
        }
        self.ledger.record_round(round_gain, self.bankroll.bet, won_with_21);
        self.phase = Phase::Bet;
        if !self.house_rules.has_chips {
            self.is_over = true;
        } else if self.ledger.round_count() == MAX_ROUNDS || self.bankroll.chips < MIN_BET {
            self.end_session(events);
        } else if self.shoe.cards.len() <= self.house_rules.reshuffle_threshold() {
            self.shoe.reshuffle();
            events.push(TwentyOneEvent::Shuffle);
        }
    }

    pub fn end_session(&mut self, events: &mut Vec<TwentyOneEvent>) {
        self.is_over = true;
        events.push(TwentyOneEvent::End { chips: self.bankroll.chips });
    }

    /// Returns whether the dealer's first two cards, face up or not, total 21.
    fn has_dealer_natural(&self) -> bool {
        let hole_card = self.hole_card.unwrap_or_else(|| self.dealer_cards[1]);
        Total::from_cards(&[self.dealer_cards[0], hole_card]).best_total() == TWENTY_ONE
    }

    fn has_natural(&self) -> bool {
        matches!(&self.hands[..], [hand] if hand.cards.len() == 2 && hand.total().best_total() == TWENTY_ONE)
    }
}
