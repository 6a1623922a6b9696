//! Hi-Lo card counting and bet sizing.

use crate::games::twenty_one::rules::bankroll::Bankroll;
use crate::games::twenty_one::rules::card_counts::CardCounts;
use crate::games::twenty_one::rules::total::{ACE, TEN};

/// The variance of a round's result, in bets squared. It depends little on the table or the shoe.
const ROUND_VARIANCE: f64 = 1.33;

/// The Hi-Lo count of a shoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HiLoCount {
    /// +1 for each 2 to 6 revealed since the shuffle, and −1 for each ten or ace.
    pub running_count: i64,
    pub unseen_count: usize,
}

impl HiLoCount {
    /// Computes the count from `unseen_cards`. A full shoe counts 0, so the revealed cards count
    /// the negation of the unseen ones.
    pub fn from_unseen(unseen_cards: CardCounts) -> Self {
        let remaining_count = |points| i64::from(unseen_cards.count_value(points));
        let running_count =
            remaining_count(TEN) + remaining_count(ACE) - (2..=6).map(remaining_count).sum::<i64>();
        Self { running_count, unseen_count: unseen_cards.card_count() }
    }

    pub fn remaining_decks(self) -> f64 {
        self.unseen_count as f64 / 52.0
    }

    pub fn true_count(self) -> f64 {
        self.running_count as f64 / self.remaining_decks()
    }
}

/// Returns the legal bet nearest to the Kelly criterion, for a round whose `expected_value` is in
/// bets.
pub fn compute_kelly_bet(expected_value: f64, bankroll: Bankroll) -> u32 {
    bankroll
        .clamp_bet((f64::from(bankroll.chips) * expected_value.max(0.0) / ROUND_VARIANCE) as u32)
}

/// Returns the Hi-Lo tag of a card of value `points`.
pub const fn get_hi_lo_tag(points: u8) -> i64 {
    match points {
        2..=6 => 1,
        ACE | TEN => -1,
        _ => 0,
    }
}
