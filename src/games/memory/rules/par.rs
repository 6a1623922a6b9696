//! The expected number of turns with perfect memory.
//!
//! A pair with both cards seen takes one turn, whenever it is taken. The rest of the state is two
//! counts: pairs with no card seen, and pairs with one. A turn flips an unseen card, then its twin
//! if that is known, or else another unseen card.

use super::setup::MAX_PAIRS;
use std::sync::LazyLock;

/// The expected number of remaining turns, indexed by unseen pairs and then by half-seen pairs.
type TurnTable = [[f64; MAX_PAIRS + 1]; MAX_PAIRS + 1];

static EXPECTED_TURNS: LazyLock<TurnTable> = LazyLock::new(|| {
    let mut table = [[0.0; MAX_PAIRS + 1]; MAX_PAIRS + 1];
    for unseen_count in 0..=MAX_PAIRS {
        for half_seen_count in usize::from(unseen_count == 0)..=MAX_PAIRS - unseen_count {
            let turns_if_twin_known = || table[unseen_count][half_seen_count - 1];
            let turns_if_new_pair = || {
                Knowledge { unseen_count: unseen_count - 1, half_seen_count }
                    .compute_turns_after_guess_from(&table)
            };
            table[unseen_count][half_seen_count] = 1.0
                + compute_weighted_mean(&[
                    (half_seen_count, &turns_if_twin_known),
                    (2 * unseen_count, &turns_if_new_pair),
                ]);
        }
    }
    table
});

pub fn compute_par(pair_count: usize) -> f64 {
    Knowledge { unseen_count: pair_count, half_seen_count: 0 }.expected_turns()
}

/// The counts of pairs that are not yet fully known.
#[derive(Clone, Copy, Debug)]
pub struct Knowledge {
    /// Pairs of which no card has been seen.
    pub unseen_count: usize,
    /// Pairs of which one card has been seen.
    pub half_seen_count: usize,
}

impl Knowledge {
    pub fn expected_turns(self) -> f64 {
        EXPECTED_TURNS[self.unseen_count][self.half_seen_count]
    }

    /// Returns the expected turns after this one, given that one more card is face up, its twin is
    /// unknown, and the second flip is an unseen card.
    pub fn compute_turns_after_guess(self) -> f64 {
        self.compute_turns_after_guess_from(&EXPECTED_TURNS)
    }

    /// Returns the expected remaining turns after one unseen card is revealed at no cost.
    pub fn compute_turns_after_reveal(self) -> f64 {
        let Self { unseen_count, half_seen_count } = self;
        let turns_if_pair_located = || 1.0 + EXPECTED_TURNS[unseen_count][half_seen_count - 1];
        compute_weighted_mean(&[
            (half_seen_count, &turns_if_pair_located),
            (2 * unseen_count, &|| EXPECTED_TURNS[unseen_count - 1][half_seen_count + 1]),
        ])
    }

    fn compute_turns_after_guess_from(self, table: &TurnTable) -> f64 {
        let Self { unseen_count, half_seen_count } = self;
        compute_weighted_mean(&[
            (1, &|| table[unseen_count][half_seen_count]),
            (half_seen_count, &|| 1.0 + table[unseen_count][half_seen_count]),
            (2 * unseen_count, &|| table[unseen_count - 1][half_seen_count + 2]),
        ])
    }
}

/// Returns the mean of `cases`, weighted by card count. A case of weight 0 is not evaluated.
pub fn compute_weighted_mean(cases: &[(usize, &dyn Fn() -> f64)]) -> f64 {
    let possible_cases = cases.iter().filter(|(weight, _)| *weight > 0);
    let sum: f64 = possible_cases.map(|(weight, evaluate)| *weight as f64 * evaluate()).sum();
    sum / cases.iter().map(|(weight, _)| weight).sum::<usize>() as f64
}
