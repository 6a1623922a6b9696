//! Hand outcomes and their payouts.

use super::house::HouseRules;
use super::total::{TWENTY_ONE, Total};
use serde::Serialize;
use std::cmp::Ordering;

/// The outcome of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    #[serde(rename = "player-21")]
    Player21,
    PlayerBust,
    #[serde(rename = "dealer-21")]
    Dealer21,
    DealerBust,
    PlayerHigher,
    DealerHigher,
    Draw,
    /// Only at the casino.
    Blackjack,
    /// Only at a table that allows it.
    Surrender,
}

impl Outcome {
    /// Compares two finished hands. `is_natural` is whether the player's first two cards total 21.
    pub fn from_totals(
        house_rules: HouseRules,
        player: Total,
        dealer: Total,
        is_natural: bool,
    ) -> Self {
        let ordering = player.best_total().cmp(&dealer.best_total());
        match ordering {
            _ if player.is_bust() => Self::PlayerBust,
            Ordering::Equal if !house_rules.wins_on_21() => Self::Draw,
            _ if is_natural && house_rules.blackjack_payout.is_some() => Self::Blackjack,
            _ if player.best_total() == TWENTY_ONE => Self::Player21,
            _ if dealer.best_total() == TWENTY_ONE => Self::Dealer21,
            _ if dealer.is_bust() => Self::DealerBust,
            Ordering::Greater => Self::PlayerHigher,
            Ordering::Less => Self::DealerHigher,
            Ordering::Equal => Self::Draw,
        }
    }

    /// Returns the chips won on `bet`, negative for a loss.
    pub fn compute_gain(self, house_rules: HouseRules, bet: u32) -> i64 {
        let stake = i64::from(bet);
        match self {
            Self::Blackjack => house_rules
                .blackjack_payout
                .map_or(bet, |payout| payout.compute_winnings(bet))
                .into(),
            Self::Surrender => -stake / 2,
            Self::Player21 | Self::DealerBust | Self::PlayerHigher => stake,
            Self::Draw => 0,
            Self::PlayerBust | Self::Dealer21 | Self::DealerHigher => -stake,
        }
    }
}
