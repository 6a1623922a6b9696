use std::collections::BTreeSet;

use super::*;
use crate::engine::{Coach, Rules, Status};
use crate::games::memory::rules::par::compute_par;
use crate::random::SeededRng;

/// Enumerates every way to partition the slots into `pair_count` pairs.
pub fn enumerate_layouts(pair_count: u8) -> Vec<String> {
    let letter = char::from(b'a' + pair_count - 1);
    let smaller_layouts =
        if pair_count == 1 { vec![String::new()] } else { enumerate_layouts(pair_count - 1) };
    let insert_pair = |rest: &String| -> Vec<String> {
        (0..=rest.len())
            .map(|index| format!("{letter}{}{letter}{}", &rest[..index], &rest[index..]))
            .collect()
    };
    smaller_layouts.iter().flat_map(insert_pair).collect()
}

fn play_with_coach(mut game: Memory) -> Memory {
    while game.status() == Status::Playing {
        assert_eq!(
            Memory::evaluate_move(&game.observe(), &Memory::recommend_moves(&game.observe())[0])
                .map_or(0.0, |verdict| verdict.cost),
            0.0
        );
        game.apply_move(&Memory::recommend_moves(&game.observe())[0]).unwrap();
    }
    game
}

#[test]
fn par_matches_published_fractions() {
    let published_values =
        [(2, 8.0 / 3.0), (3, 13.0 / 3.0), (4, 622.0 / 105.0), (10, 227287744.0 / 14549535.0)];
    for (pair_count, expected_turns) in published_values {
        assert!((compute_par(pair_count) - expected_turns).abs() < 1e-12, "{pair_count}");
    }
    // The published asymptotic formula.
    let limit = (3.0 - 2.0 * 2f64.ln()) * 26.0 + 7.0 / 8.0 - 2.0 * 2f64.ln();
    assert!((compute_par(26) - limit).abs() < 0.01);
}

#[test]
fn coach_averages_par_without_penalties() {
    for pair_count in 2..=6 {
        let games: Vec<_> = enumerate_layouts(pair_count)
            .iter()
            .map(|layout| play_with_coach(start_game_with_layout("normal", layout)))
            .collect();
        assert!(games.iter().all(|game| game.scores[0] == i64::from(pair_count)));
        let mean =
            games.iter().map(|game| game.turn_count as f64).sum::<f64>() / games.len() as f64;
        assert!((mean - compute_par(pair_count.into())).abs() < 1e-9, "{pair_count}");
    }
}

#[test]
fn verdict_cost_equals_mean_turns_lost() {
    // After a miss at 0 and 1: a known first card, a known second card, and a forgotten twin.
    let cases: [(&[usize], usize, bool); 4] =
        [(&[], 0, false), (&[2], 1, false), (&[2], 1, true), (&[2], 3, true)];
    for (preceding_flips, mistake, is_twin_seen) in cases {
        let matches_case = |layout: &&String| {
            let [first_card, second_card, third_card] =
                [0, 1, 2].map(|slot_index| layout.as_bytes()[slot_index]);
            first_card != second_card
                && (preceding_flips.is_empty()
                    || (third_card != second_card && (third_card == first_card) == is_twin_seen))
        };
        let mut turns_lost = 0.0;
        let mut total_cost = 0.0;
        for layout in enumerate_layouts(5).iter().filter(matches_case) {
            let mut game = start_game_with_layout("normal", layout);
            flip_cards(&mut game, &[&[0, 1], preceding_flips].concat());
            total_cost +=
                Memory::evaluate_move(&game.observe(), &Flip(game.cell_at(mistake))).unwrap().cost
                    - f64::from(is_twin_seen);
            turns_lost -= play_with_coach(game.clone()).turn_count as f64;
            flip_cards(&mut game, &[mistake]);
            turns_lost += play_with_coach(game).turn_count as f64;
        }
        assert!(
            turns_lost > 0.0 && (total_cost - turns_lost).abs() < 1e-6,
            "{mistake}: {total_cost} for {turns_lost}"
        );
    }
}

#[test]
fn review_names_forgotten_card() {
    let mut game = start_game_with_layout("hard", "abcabc");
    flip_cards(&mut game, &[0, 1, 3]);
    assert_eq!(
        Memory::evaluate_move(&game.observe(), &Flip(game.cell_at(5))).unwrap().comment,
        "Flipping 1,2 in turn 2 forgot that the first card's twin was at 0,0, seen in turn 1."
    );
}

#[test]
fn hint_is_independent_of_unseen_cards() {
    let mut rng = SeededRng::new(1);
    for seed in 0..30 {
        let mut game =
            start_seeded_game(["normal", "sharp", "friend"][seed % 3], 2 + seed % 9, seed as u64);
        let mut unseen_indices: BTreeSet<usize> = (0..game.slots.len()).collect();
        while game.status() == Status::Playing {
            let mut shuffled_game = game.clone();
            let mut cards: Vec<_> =
                unseen_indices.iter().map(|&slot_index| game.slots[slot_index].card).collect();
            rng.shuffle(&mut cards);
            for (&slot_index, card) in unseen_indices.iter().zip(cards) {
                shuffled_game.slots[slot_index].card = card;
            }
            let player_move = Flip(game.cell_at(rng.next_below(game.slots.len())));
            assert_eq!(
                Memory::compute_hint(&shuffled_game.observe()),
                Memory::compute_hint(&game.observe())
            );
            assert_eq!(
                Memory::evaluate_move(&shuffled_game.observe(), &player_move),
                Memory::evaluate_move(&game.observe(), &player_move)
            );
            for event in game.apply_move(&player_move).unwrap_or_default() {
                if let MemoryEvent::Flip { cell, .. } = event {
                    unseen_indices.remove(&game.to_slot_index(cell).unwrap());
                }
            }
        }
    }
}

#[test]
fn computer_memory_is_limited_to_span() {
    for (opponent, memory_span) in [("novice", 1), ("forgetful", 4), ("sharp", 10), ("perfect", 52)]
    {
        let mut rng = SeededRng::new(2);
        let mut expired_count = 0;
        let mut expired_match_count = 0;
        for seed in 0..20 {
            // The unmatched cards, ordered by when they were last revealed.
            let mut game = start_seeded_game(opponent, 26, seed);
            let mut revealed_cards = Vec::new();
            while game.status() == Status::Playing {
                for event in
                    game.apply_move(&Flip(game.cell_at(rng.next_below(52)))).unwrap_or_default()
                {
                    let (MemoryEvent::Match(turn) | MemoryEvent::Miss(turn)) = event else {
                        continue;
                    };
                    let is_match = turn.cards[0] == turn.cards[1];
                    let is_twin = |&(cell, card)| card == turn.cards[0] && cell != turn.cells[0];
                    match revealed_cards.iter().rev().position(is_twin).filter(|_| turn.player == 1)
                    {
                        Some(age) if age < memory_span => assert!(is_match),
                        Some(_) => {
                            expired_count += 1;
                            expired_match_count += i32::from(is_match);
                        }
                        None => {}
                    }
                    revealed_cards.retain(|(cell, _)| !turn.cells.contains(cell));
                    if !is_match {
                        revealed_cards.extend(turn.cells.into_iter().zip(turn.cards));
                    }
                }
            }
        }
        assert!(
            memory_span == 52 || expired_match_count * 5 < expired_count,
            "{opponent}: {expired_match_count} of {expired_count}"
        );
    }
}

#[test]
fn review_names_skipped_known_pair() {
    let mut game = start_game_with_layout("normal", "abacbdcd");
    flip_cards(&mut game, &[0, 1, 2, 3]);
    let comment = Memory::evaluate_move(&game.observe(), &Flip(game.cell_at(1))).unwrap().comment;
    assert!(
        comment.contains("passed over the known pair at 0,0 and 0,2")
            && !comment.contains("unseen"),
        "{comment}"
    );
}
