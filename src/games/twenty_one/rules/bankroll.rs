//! The casino's chips and limits.

pub const STARTING_CHIPS: u32 = 1000;
pub const MAX_ROUNDS: u32 = 50;
pub const MIN_BET: u32 = 10;
pub const MAX_BET: u32 = 500;

/// The player's chips and stakes at the casino.
#[derive(Clone, Copy, Debug)]
pub struct Bankroll {
    /// The chips in hand, excluding current stakes.
    pub chips: u32,
    /// The initial bet of the latest round.
    pub bet: u32,
    /// The insurance bet of the latest round, or 0.
    pub insurance: u32,
    /// Bets are multiples of this.
    pub bet_step: u32,
}

impl Bankroll {
    pub const fn new(bet_step: u32) -> Self {
        Self { chips: STARTING_CHIPS, bet: MIN_BET, insurance: 0, bet_step }
    }

    pub fn max_bet(&self) -> u32 {
        self.clamp_bet(self.chips)
    }

    /// Returns the previous bet, reduced to what the chips cover.
    pub fn default_bet(&self) -> u32 {
        self.clamp_bet(self.bet)
    }

    /// Returns the greatest legal bet up to `requested`, or else the minimum bet.
    pub fn clamp_bet(&self, requested: u32) -> u32 {
        let affordable = requested.min(self.chips);
        (affordable - affordable % self.bet_step).clamp(MIN_BET, MAX_BET)
    }

    /// Returns `stake` plus `gain`, which may be negative, to the chips.
    pub fn settle_stake(&mut self, stake: u32, gain: i64) {
        self.chips += (i64::from(stake) + gain) as u32;
    }

    pub fn compute_insurance_gain(&self, dealer_has_blackjack: bool) -> i64 {
        i64::from(self.insurance) * if dealer_has_blackjack { 2 } else { -1 }
    }
}
