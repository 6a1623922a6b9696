//! The exact expected value of standing against the dealer.
//!
//! The dealer has no choices, and the probability of drawing a multiset of cards is the same in
//! every order. The multisets on which the dealer draws again are therefore enumerated once per
//! starting total, each with its number of valid orders. Each is an earlier multiset plus one card,
//! so its probability costs one multiplication. The payout of the next card, summed over the
//! remaining cards, is the sum over the whole shoe minus the sum over the multiset. The first
//! depends only on the multiset's total, and the second is stored with it.
//!
//! The steps are the same for every shoe, so many shoes are evaluated at once in SIMD lanes.

use std::collections::HashMap;
use std::sync::OnceLock;

use multiversion::multiversion;

use crate::games::twenty_one::rules::card_counts::{CARD_VALUES, CardCounts, HandCounts};
use crate::games::twenty_one::rules::house::should_dealer_draw;
use crate::games::twenty_one::rules::table_rules::Soft17;
use crate::games::twenty_one::rules::total::{DEALER_STAND_TOTAL, TWENTY_ONE, Total};

/// The number of player totals with distinct outcomes: below 17, and each of 17 to 21.
const TOTAL_CLASS_COUNT: usize = 6;
/// An upper bound on the number of cards that the dealer draws.
const MAX_DRAWS: usize = 17;
/// The number of shoes that are evaluated at once.
const LANE_COUNT: usize = 16;

/// One value per shoe of a batch.
type Lanes = [f64; LANE_COUNT];

/// Every draw sequence of the dealer from one starting total.
pub struct DealerDrawTable {
    start_total: Total,
    soft17: Soft17,
    /// In depth-first order: each set adds a card to the last set that is one smaller. The first is
    /// empty.
    draw_sets: Vec<DrawSet>,
    payout_tables: Vec<PayoutTable>,
    /// The size of the largest set.
    max_draws: usize,
}

/// The payout of each next card at one dealer total, for each player total class.
struct PayoutTable {
    total: Total,
    by_class: [[f64; 10]; TOTAL_CLASS_COUNT],
}

/// An unordered multiset of cards after which the dealer draws again.
struct DrawSet {
    /// The card that this set adds, as an index from the ace.
    card_index: usize,
    /// The number of cards of that value in the parent set.
    prior_count: f64,
    size: usize,
    /// The number of valid draw orders. It is 0 for a set that is listed only as a parent.
    order_count: f64,
    /// An index into `payout_tables`.
    table_index: usize,
    /// For each player total class, the sum of this set's own cards' payouts as the next card.
    own_payouts: [f64; TOTAL_CLASS_COUNT],
}

impl DealerDrawTable {
    pub fn for_start_total(start_total: Total, soft17: Soft17) -> &'static Self {
        static CACHE: [[OnceLock<DealerDrawTable>; 2]; Total::INDEX_COUNT] =
            [const { [const { OnceLock::new() }; 2] }; Total::INDEX_COUNT];
        CACHE[start_total.index()][soft17 as usize].get_or_init(|| {
            let mut dealer = Self {
                start_total,
                soft17,
                draw_sets: Vec::new(),
                payout_tables: Vec::new(),
                max_draws: 0,
            };
            if should_dealer_draw(start_total, soft17) {
                dealer.enumerate_sets(
                    HandCounts { cards: CardCounts::default(), total: start_total },
                    1,
                    &mut HashMap::new(),
                );
            }
            dealer
        })
    }

    /// Appends the set `drawn`, whose highest card is `max_points`, and recursively every extension
    /// by equal or higher cards.
    fn enumerate_sets(
        &mut self,
        drawn: HandCounts,
        max_points: u8,
        cache: &mut HashMap<CardCounts, f64>,
    ) {
        let table_index = self.intern_payout_table(drawn.total);
        let own_payouts = self.payout_tables[table_index].by_class.map(|payouts| {
            CARD_VALUES
                .zip(payouts)
                .map(|(points, payout)| payout * f64::from(drawn.cards.count_value(points)))
                .sum()
        });
        self.max_draws = self.max_draws.max(drawn.cards.card_count());
        self.draw_sets.push(DrawSet {
            card_index: usize::from(max_points - 1),
            prior_count: f64::from(drawn.cards.count_value(max_points)) - 1.0,
            size: drawn.cards.card_count(),
            order_count: self.count_orders(drawn.cards, cache),
            table_index,
            own_payouts,
        });
        for points in CARD_VALUES.filter(|&points| points >= max_points) {
            if drawn.total.with_card(points).hard_total() < DEALER_STAND_TOTAL {
                self.enumerate_sets(drawn.with_card(points), points, cache);
            }
        }
    }

    /// Counts the orders in which `cards` can be drawn, with the dealer drawing again after each.
    fn count_orders(&self, cards: CardCounts, cache: &mut HashMap<CardCounts, f64>) -> f64 {
        if cards.card_count() == 0 {
            return 1.0;
        } else if let Some(&order_count) = cache.get(&cards) {
            return order_count;
        } else if !should_dealer_draw(
            cards.iter_points().fold(self.start_total, Total::with_card),
            self.soft17,
        ) {
            return 0.0;
        }
        let last_cards = CARD_VALUES.filter(|&points| cards.count_value(points) > 0);
        let order_count =
            last_cards.map(|last| self.count_orders(cards.without_card(last), cache)).sum();
        cache.insert(cards, order_count);
        order_count
    }

    fn intern_payout_table(&mut self, total: Total) -> usize {
        if let Some(index) = self.payout_tables.iter().position(|table| table.total == total) {
            return index;
        }
        let by_class = std::array::from_fn(|total_class| {
            std::array::from_fn(|card| {
                let next = total.with_card(card as u8 + 1);
                let player = DEALER_STAND_TOTAL - 1 + total_class as u8;
                if should_dealer_draw(next, self.soft17) {
                    0.0
                } else {
                    compute_payout(player, next.best_total())
                }
            })
        });
        self.payout_tables.push(PayoutTable { total, by_class });
        self.payout_tables.len() - 1
    }

    /// Returns the expected value of standing on each of `hands`, with its cards removed from
    /// `shoe`.
    pub fn evaluate_stands(&self, hands: &[HandCounts], shoe: CardCounts) -> Vec<f64> {
        if self.draw_sets.is_empty() {
            return hands
                .iter()
                .map(|hand| compute_payout(hand.total.best_total(), self.start_total.best_total()))
                .collect();
        }
        let mut by_total_class: [Vec<usize>; TOTAL_CLASS_COUNT] = Default::default();
        for (index, hand) in hands.iter().enumerate() {
            let total_class = hand.total.best_total().saturating_sub(DEALER_STAND_TOTAL - 1);
            by_total_class[usize::from(total_class)].push(index);
        }
        let mut means = vec![0.0; hands.len()];
        for (total_class, indices) in by_total_class.iter().enumerate() {
            for batch in indices.chunks(LANE_COUNT) {
                let mut counts = [[0.0; LANE_COUNT]; 10];
                for (lane, &index) in batch.iter().enumerate() {
                    let unseen_counts = shoe.without_cards(hands[index].cards);
                    for (count, points) in counts.iter_mut().zip(CARD_VALUES) {
                        count[lane] = unseen_counts.count_value(points).into();
                    }
                }
                for (&index, mean) in batch.iter().zip(evaluate_batch(self, total_class, &counts)) {
                    means[index] = mean;
                }
            }
        }
        means
    }
}

/// Returns the expected value of standing in each lane. `counts` holds each lane's number of cards
/// of each value.
#[multiversion(targets("x86_64+avx2"))]
fn evaluate_batch(dealer: &DealerDrawTable, total_class: usize, counts: &[Lanes; 10]) -> Lanes {
    let mut shoe_payouts = Vec::with_capacity(dealer.payout_tables.len());
    for payouts in &dealer.payout_tables {
        shoe_payouts.push(compute_weighted_sums(&payouts.by_class[total_class], counts));
    }
    // For each size: the ordered ways to draw the current set's cards, and the payout sum of all
    // sets.
    let mut ways = [[1.0; LANE_COUNT]; MAX_DRAWS];
    let mut payout_sums = [[0.0; LANE_COUNT]; MAX_DRAWS];
    payout_sums[0] = shoe_payouts[0];
    for set in &dealer.draw_sets[1..] {
        let count = &counts[set.card_index];
        let shoe_payout = &shoe_payouts[set.table_index];
        let own_payouts = set.own_payouts[total_class];
        let mut set_ways = ways[set.size - 1];
        let mut sum = payout_sums[set.size];
        for lane in 0..LANE_COUNT {
            set_ways[lane] *= count[lane] - set.prior_count;
            sum[lane] += set_ways[lane] * ((shoe_payout[lane] - own_payouts) * set.order_count);
        }
        ways[set.size] = set_ways;
        payout_sums[set.size] = sum;
    }
    // Divides each size's sum by the ways to draw that many cards plus one, by Horner's rule.
    let unseen_counts = compute_weighted_sums(&[1.0; 10], counts);
    let mut means = [0.0; LANE_COUNT];
    for (size, payout_sums) in payout_sums[..=dealer.max_draws].iter().enumerate().rev() {
        for lane in 0..LANE_COUNT {
            means[lane] =
                (means[lane] + payout_sums[lane]) / (unseen_counts[lane] - size as f64).max(1.0);
        }
    }
    means
}

#[inline(always)]
fn compute_weighted_sums(weights: &[f64; 10], counts: &[Lanes; 10]) -> Lanes {
    let mut sums = [0.0; LANE_COUNT];
    for (weight, count) in weights.iter().zip(counts) {
        for lane in 0..LANE_COUNT {
            sums[lane] += weight * count[lane];
        }
    }
    sums
}

/// Returns the bets won by standing on the total `player` against the final total `dealer`.
pub fn compute_payout(player: u8, dealer: u8) -> f64 {
    if dealer > TWENTY_ONE { 1.0 } else { f64::from(player.cmp(&dealer) as i8) }
}
