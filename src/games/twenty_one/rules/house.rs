//! The complete rule set of a game, shared by play, the coach, the chart and the bot.

use super::table_rules::{Payout, Soft17, TableRules};
use super::total::{DEALER_STAND_TOTAL, Total};

/// The complete rule set of a game at any level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HouseRules {
    pub deck_count: usize,
    /// The number of the dealer's two cards that are dealt face up.
    pub upcard_count: usize,
    /// Whether a game is a multi-round session with bets and insurance, rather than one round.
    pub has_chips: bool,
    /// The blackjack payout. If `None`, any player total of 21 wins immediately.
    pub blackjack_payout: Option<Payout>,
    pub soft17: Soft17,
    pub can_double: bool,
    pub can_double_after_split: bool,
    /// The maximum number of splits in one round.
    pub max_splits: u8,
    pub can_surrender: bool,
    pub can_resplit_aces: bool,
    pub can_hit_split_aces: bool,
}

impl HouseRules {
    pub const CLASSIC: Self = Self {
        deck_count: 1,
        upcard_count: 2,
        has_chips: false,
        blackjack_payout: None,
        soft17: Soft17::Stand,
        can_double: false,
        can_double_after_split: false,
        max_splits: 0,
        can_surrender: false,
        can_resplit_aces: false,
        can_hit_split_aces: false,
    };

    pub const HIDDEN: Self = Self { upcard_count: 1, ..Self::CLASSIC };

    pub const fn from_table(table: TableRules) -> Self {
        Self {
            deck_count: table.deck_count as usize,
            upcard_count: 1,
            has_chips: true,
            blackjack_payout: Some(table.blackjack_payout),
            soft17: table.soft17,
            can_double: true,
            can_double_after_split: table.can_double_after_split,
            max_splits: table.max_splits,
            can_surrender: table.can_surrender,
            can_resplit_aces: table.can_resplit_aces,
            can_hit_split_aces: table.can_hit_split_aces,
        }
    }

    pub const fn wins_on_21(self) -> bool {
        self.blackjack_payout.is_none()
    }

    pub fn bet_step(self) -> u32 {
        self.blackjack_payout.map_or(1, Payout::bet_step)
    }

    /// Returns the number of remaining cards at which the shoe is reshuffled before a round: a
    /// quarter, or more if a quarter might not last the round.
    pub fn reshuffle_threshold(self) -> usize {
        (13 * self.deck_count).max(self.max_cards_per_round() - 1)
    }

    /// Returns an upper bound on the cards in one round. Before its last card a hand has at most 20
    /// points, counting aces as 1, and the dealer 16. The lowest values maximize the card count.
    fn max_cards_per_round(self) -> usize {
        let hand_count = usize::from(self.max_splits) + 1;
        let mut remaining_points = 20 * hand_count + 16;
        let mut card_count = hand_count + 1;
        for points in 1..10 {
            let used_count = (remaining_points / points).min(4 * self.deck_count);
            remaining_points -= used_count * points;
            card_count += used_count;
        }
        card_count
    }
}

pub fn should_dealer_draw(dealer: Total, soft17: Soft17) -> bool {
    let is_soft_17 = dealer.best_total() == DEALER_STAND_TOTAL && dealer.is_soft();
    dealer.best_total() < DEALER_STAND_TOTAL || (is_soft_17 && soft17 == Soft17::Hit)
}
