//! Optimal play between two perfect-memory players, after Zwick and Paterson (1993).
//!
//! A new card that does not match is also revealed to the opponent. It can therefore be optimal to
//! end a turn on a known card, or to pass by flipping two. Every value here is the expected lead,
//! in pairs, of the player to move over the rest of the game.
//!
//! The strategy takes any known pair or twin. Otherwise, with n pairs left and k different cards
//! known:
//!
//! - If k ≥ 1 and n + k is even, or n = 6 and k = 1, it flips a new card and then a known one.
//! - If n + k is odd and k ≥ 2(n + 1)/3, it passes.
//! - Otherwise it flips two new cards.

use super::par::{Knowledge, compute_weighted_mean};
use super::setup::MAX_PAIRS;
use std::sync::LazyLock;

/// The tolerance below which two values differ only by rounding error.
pub const EPSILON: f64 = 1e-9;

/// The expected lead, indexed by unseen pairs and then by half-seen pairs.
static EXPECTED_LEADS: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
    let mut leads = vec![vec![0.0; MAX_PAIRS + 1]; MAX_PAIRS + 1];
    for unseen_count in 0..=MAX_PAIRS {
        for half_seen_count in usize::from(unseen_count == 0)..=MAX_PAIRS - unseen_count {
            let lead_without_pass =
                VersusValues { leads: &leads, known_pair_count: 0, half_seen_count, unseen_count }
                    .evaluate_unseen_first();
            // If both sides pass indefinitely, the lead is 0.
            leads[unseen_count][half_seen_count] =
                if half_seen_count >= 2 { lead_without_pass.max(0.0) } else { lead_without_pass };
        }
    }
    leads
});

/// Evaluates each choice in a versus position. The position is the counts of pairs with two, one
/// and no cards seen, excluding the pair of a face-up first card.
#[derive(Clone, Copy)]
pub struct VersusValues<'a> {
    leads: &'a [Vec<f64>],
    known_pair_count: usize,
    half_seen_count: usize,
    unseen_count: usize,
}

impl VersusValues<'static> {
    pub fn new(
        Knowledge { unseen_count, half_seen_count }: Knowledge,
        known_pair_count: usize,
    ) -> Self {
        Self { leads: &EXPECTED_LEADS, known_pair_count, half_seen_count, unseen_count }
    }
}

impl VersusValues<'_> {
    /// Returns the expected lead at the start of a turn under optimal play.
    pub fn expected_lead(self) -> f64 {
        self.known_pair_count as f64 + self.leads[self.unseen_count][self.half_seen_count]
    }

    /// Returns the expected lead if the first flip is an unseen card.
    pub fn evaluate_unseen_first(self) -> f64 {
        let Self { half_seen_count, unseen_count, .. } = self;
        let lead_if_twin_known =
            || Self { half_seen_count: half_seen_count - 1, ..self }.evaluate_match();
        let lead_if_twin_unknown =
            || Self { unseen_count: unseen_count - 1, ..self }.evaluate_unknown_twin();
        compute_weighted_mean(&[
            (half_seen_count, &lead_if_twin_known),
            (2 * unseen_count, &lead_if_twin_unknown),
        ])
    }

    /// Returns the expected lead if the first flip is a known card whose twin is unseen.
    pub fn evaluate_known_first(self) -> f64 {
        Self { half_seen_count: self.half_seen_count - 1, ..self }.evaluate_unknown_twin()
    }

    pub fn should_pass(self) -> bool {
        self.known_pair_count == 0
            && self.half_seen_count >= 2
            && self.evaluate_unseen_first() < -EPSILON
    }

    /// Returns the expected lead if the second flip matches the first.
    pub fn evaluate_match(self) -> f64 {
        1.0 + self.expected_lead()
    }

    /// Returns the expected lead if the first card's twin is unseen and the second flip is a known
    /// card.
    pub fn evaluate_known_second(self) -> f64 {
        -Self { half_seen_count: self.half_seen_count + 1, ..self }.expected_lead()
    }

    /// Returns the expected lead if the first card's twin is unseen and the second flip is an
    /// unseen card.
    pub fn evaluate_unseen_second(self) -> f64 {
        let Self { known_pair_count, half_seen_count, unseen_count, .. } = self;
        compute_weighted_mean(&[
            (1, &|| self.evaluate_match()),
            (half_seen_count, &|| {
                -Self { known_pair_count: known_pair_count + 1, ..self }.expected_lead()
            }),
            (2 * unseen_count, &|| {
                -Self {
                    half_seen_count: half_seen_count + 2,
                    unseen_count: unseen_count - 1,
                    ..self
                }
                .expected_lead()
            }),
        ])
    }

    pub fn should_flip_known_second(self) -> bool {
        self.known_pair_count + self.half_seen_count > 0
            && self.evaluate_known_second() > self.evaluate_unseen_second() + EPSILON
    }

    /// Returns the expected lead if the first card's twin was seen but the second flip is another
    /// known card.
    pub fn evaluate_forgotten_twin(self) -> f64 {
        -self.evaluate_match()
    }

    /// Returns the expected lead if the first card's twin was seen but the second flip is an unseen
    /// card.
    pub fn evaluate_forgotten_twin_with_reveal(self) -> f64 {
        let Self { known_pair_count, half_seen_count, unseen_count, .. } = self;
        compute_weighted_mean(&[
            (half_seen_count, &|| {
                Self {
                    known_pair_count: known_pair_count + 1,
                    half_seen_count: half_seen_count - 1,
                    ..self
                }
                .evaluate_forgotten_twin()
            }),
            (2 * unseen_count, &|| {
                Self {
                    half_seen_count: half_seen_count + 1,
                    unseen_count: unseen_count - 1,
                    ..self
                }
                .evaluate_forgotten_twin()
            }),
        ])
    }

    fn evaluate_unknown_twin(self) -> f64 {
        if self.should_flip_known_second() {
            self.evaluate_known_second()
        } else {
            self.evaluate_unseen_second()
        }
    }
}
