//! Tests of optimal versus play and of the computer opponents.

use std::collections::HashMap;

use dashu_ratio::RBig;

use super::coach::enumerate_layouts;
use super::*;
use crate::engine::{Coach, Rules, Status};
use crate::games::memory::rules::par::Knowledge;
use crate::games::memory::rules::setup::MAX_PAIRS;
use crate::games::memory::rules::versus::VersusValues;
use crate::random::SeededRng;

/// Builds the values for `pair_count` remaining pairs with `known_count` distinct cards known.
fn build_versus_values(pair_count: usize, known_count: usize) -> VersusValues<'static> {
    VersusValues::new(
        Knowledge { unseen_count: pair_count - known_count, half_seen_count: known_count },
        0,
    )
}

/// Returns whether the turn is a pass, and whether an unseen first card is followed by a known one.
fn choose_tactics(pair_count: usize, known_count: usize) -> (bool, bool) {
    let should_flip_known = known_count < pair_count
        && build_versus_values(pair_count - 1, known_count).should_flip_known_second();
    (build_versus_values(pair_count, known_count).should_pass(), should_flip_known)
}

/// Computes, in exact fractions, the lead that the strategy gives the player to move.
fn compute_exact_lead(
    pair_count: usize,
    known_count: usize,
    leads: &mut HashMap<[usize; 2], RBig>,
) -> RBig {
    if known_count == pair_count {
        return pair_count.into();
    } else if let Some(lead) = leads.get(&[pair_count, known_count]) {
        return lead.clone();
    }
    let (should_pass, should_flip_known) = choose_tactics(pair_count, known_count);
    if should_pass {
        return RBig::ZERO;
    }
    let hidden_count = 2 * pair_count - known_count;
    let new_count = hidden_count - known_count;
    let mut sum = RBig::ZERO;
    if known_count > 0 {
        sum += RBig::from(known_count)
            * (RBig::ONE + compute_exact_lead(pair_count - 1, known_count - 1, leads));
    }
    if should_flip_known {
        sum -= RBig::from(new_count) * compute_exact_lead(pair_count, known_count + 1, leads);
    } else {
        let lead_with_pair = RBig::ONE + compute_exact_lead(pair_count - 1, known_count, leads);
        let mut second_flip_sum = lead_with_pair * (RBig::ONE - RBig::from(known_count));
        if new_count > 2 {
            second_flip_sum -=
                RBig::from(new_count - 2) * compute_exact_lead(pair_count, known_count + 2, leads);
        }
        sum += second_flip_sum * RBig::from(new_count) / RBig::from(hidden_count - 1);
    }
    let lead = sum / RBig::from(hidden_count);
    leads.insert([pair_count, known_count], lead.clone());
    lead
}

#[test]
fn leads_match_zwick_paterson_fractions() {
    let mut leads = HashMap::new();
    let published_leads =
        [(2, "-2/3"), (3, "-1/5"), (4, "-4/35"), (6, "2/1155"), (10, "-916574/24249225")];
    for (pair_count, lead) in published_leads {
        assert_eq!(compute_exact_lead(pair_count, 0, &mut leads).to_string(), lead);
    }
    for pair_count in 1..=MAX_PAIRS {
        for known_count in 0..=pair_count {
            let exact_lead =
                compute_exact_lead(pair_count, known_count, &mut leads).to_f64().value();
            assert!(
                (build_versus_values(pair_count, known_count).expected_lead() - exact_lead).abs()
                    < 1e-12,
                "{pair_count}, {known_count}"
            );
        }
    }
}

/// Records do not store the master's moves, so this test also pins them.
#[test]
fn tactics_match_published_rule() {
    for pair_count in 1..=MAX_PAIRS {
        for known_count in 0..pair_count {
            let is_even = (pair_count + known_count) % 2 == 0;
            let should_pass = !is_even && 3 * known_count >= 2 * (pair_count + 1);
            let should_flip_known =
                (known_count >= 1 && is_even) || (pair_count, known_count) == (6, 1);
            assert_eq!(
                choose_tactics(pair_count, known_count),
                (should_pass, should_flip_known),
                "{pair_count}, {known_count}"
            );
        }
    }
}

fn measure_final_lead(mut game: Memory, mut choose_flip: impl FnMut(&Memory) -> Flip) -> f64 {
    while game.status() == Status::Playing {
        assert!(game.turn_count < 1000, "the game does not end");
        game.apply_move(&choose_flip(&game)).unwrap();
    }
    (game.scores[0] - game.scores[1]) as f64
}

fn choose_coach_flip(game: &Memory) -> Flip {
    let player_move = Memory::recommend_moves(&game.observe())[0];
    let cost =
        Memory::evaluate_move(&game.observe(), &player_move).map_or(0.0, |verdict| verdict.cost);
    assert_eq!(cost, 0.0, "the coach's own move must have zero cost");
    player_move
}

#[test]
fn coach_self_play_averages_published_lead() {
    for (pair_count, lead) in [(2, -2.0 / 3.0), (3, -1.0 / 5.0), (4, -4.0 / 35.0)] {
        let layouts = enumerate_layouts(pair_count);
        let sum: f64 = layouts
            .iter()
            .map(|layout| {
                measure_final_lead(start_game_with_layout("friend", layout), choose_coach_flip)
            })
            .sum();
        assert!((sum / layouts.len() as f64 - lead).abs() < 1e-12, "{pair_count}");
    }
}

#[test]
fn verdict_cost_equals_mean_pairs_lost() {
    // After a miss at 0 and 1: an unnecessary pass, an unnecessary guess, and two forgotten twins.
    let cases: [(&[usize], usize, bool); 4] =
        [(&[], 0, false), (&[2], 3, false), (&[2], 1, true), (&[2], 3, true)];
    for (preceding_flips, mistake, is_twin_seen) in cases {
        let matches_case = |layout: &&String| {
            let [first_card, second_card, third_card] =
                [0, 1, 2].map(|slot_index| layout.as_bytes()[slot_index]);
            first_card != second_card
                && (preceding_flips.is_empty()
                    || (third_card != second_card && (third_card == first_card) == is_twin_seen))
        };
        let mut pairs_lost = 0.0;
        let mut total_cost = 0.0;
        for layout in enumerate_layouts(4).iter().filter(matches_case) {
            let mut game = start_game_with_layout("friend", layout);
            flip_cards(&mut game, &[&[0, 1], preceding_flips].concat());
            total_cost +=
                Memory::evaluate_move(&game.observe(), &Flip(game.cell_at(mistake))).unwrap().cost;
            // The second player makes the mistake, so the sign is reversed.
            pairs_lost -= measure_final_lead(game.clone(), choose_coach_flip);
            flip_cards(&mut game, &[mistake]);
            pairs_lost += measure_final_lead(game, choose_coach_flip);
        }
        assert!(
            pairs_lost > 0.0 && (total_cost - pairs_lost).abs() < 1e-9,
            "{mistake}: {total_cost} for {pairs_lost}"
        );
    }
}

#[test]
fn hint_explains_known_flip_and_pass() {
    let mut game = start_game_with_layout("friend", "abcdabcd");
    flip_cards(&mut game, &[0, 1, 2]);
    let hint = Memory::compute_hint(&game.observe());
    assert_eq!(hint.line, "flip 0 0");
    assert!(
        hint.explanation.contains("flip a card that you know: a new one would help the other side")
    );
    let mut game = start_game_with_layout("friend", "abcdeabcde");
    flip_cards(&mut game, &[0, 1, 2, 3]);
    assert!(Memory::compute_hint(&game.observe()).explanation.starts_with("Pass"));
}

#[test]
fn master_flips_unseen_card_after_two_passes() {
    let mut game = start_game_with_layout("friend", "abcdeabcde");
    flip_cards(&mut game, &[0, 1, 2, 3]);
    game.setup = start_seeded_game("master", 5, 0).setup;
    let reveals_new_card = |events: Vec<MemoryEvent>| {
        events.iter().any(|event| matches!(event, MemoryEvent::Flip { cell, .. } if cell.row > 0))
    };
    assert!(!reveals_new_card(flip_cards(&mut game, &[0, 1])));
    assert!(reveals_new_card(flip_cards(&mut game, &[0, 1])));
}

#[test]
fn opponent_strengths_range_from_novice_to_optimal() {
    let compute_mean_lead = |opponent, choose_flip: &mut dyn FnMut(&Memory) -> Flip| {
        let leads = (0..300).map(|seed| {
            measure_final_lead(start_seeded_game(opponent, 10, seed), &mut *choose_flip)
        });
        leads.sum::<f64>() / 300.0
    };
    let mut rng = SeededRng::new(1);
    let mut choose_with_span_three = |game: &Memory| {
        let slot_indices = game.build_recall(3).choose_solo_plan().into_slot_indices();
        Flip(game.cell_at(slot_indices[rng.next_below(slot_indices.len())]))
    };
    assert!(compute_mean_lead("novice", &mut choose_with_span_three) > 3.0);
    assert!(compute_mean_lead("forgetful", &mut choose_with_span_three) < 0.0);
    let mut coach = |game: &Memory| Memory::recommend_moves(&game.observe())[0];
    // Three standard errors.
    assert!((compute_mean_lead("perfect", &mut coach) - 1.666).abs() < 0.9);
    assert!(compute_mean_lead("master", &mut coach).abs() < 0.9);
}
