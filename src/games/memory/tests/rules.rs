use std::assert_matches;
use std::collections::BTreeMap;

use serde_json::json;

use super::*;
use crate::engine::{Game, Rules, SetupError, Status};
use crate::input::Cell;

#[test]
fn deal_has_distinct_pairs_on_near_square_grid() {
    for pair_count in 2..=26 {
        let game = start_seeded_game("normal", pair_count, 5);
        let mut copy_counts = BTreeMap::new();
        for slot in &game.slots {
            *copy_counts.entry(slot.card).or_insert(0) += 1;
        }
        assert_eq!(copy_counts.into_values().collect::<Vec<_>>(), vec![2; pair_count]);
        assert!(game.setup.col_count() - game.setup.row_count() <= 1);
    }
    for (pair_count, grid) in [(2, (2, 2)), (4, (3, 3)), (8, (4, 4)), (10, (4, 5)), (26, (7, 8))] {
        let setup = start_seeded_game("hard", pair_count, 0).setup;
        assert_eq!((setup.row_count(), setup.col_count()), grid);
    }
}

#[test]
fn deal_and_computer_moves_are_pinned() {
    let cards =
        start_seeded_game("normal", 10, 1).slots.into_iter().map(|slot| slot.card.to_string());
    assert_eq!(
        cards.collect::<Vec<_>>().join(" "),
        "5S 5D 2S 2H 7D AC 2S KC 2H KC 8S 4C KS 7D 4C AC 8S 5S 5D KS"
    );
    let mut game = start_seeded_game("forgetful", 10, 1);
    while game.status() == Status::Playing {
        let slot_index = game.build_full_recall().choose_solo_plan().into_slot_indices()[0];
        flip_cards(&mut game, &[slot_index]);
    }
    let turns: Vec<_> = game.slots[..5].iter().filter_map(|slot| slot.matched_turn).collect();
    assert_eq!((game.scores, turns), ([10, 0], vec![12, 16, 7, 9, 5]));
}

#[test]
fn turns_are_scored_by_level() {
    // A miss; a miss whose second card's twin was seen; a forgotten miss; a match.
    let turns = [[0, 1], [2, 3], [4, 0], [0, 3]];
    for (level, scores) in [("normal", [0, 0, -1, 0]), ("hard", [-1, -2, -4, -1])] {
        let mut game = start_game_with_layout(level, "abcabc");
        let score_after = |turn: [usize; 2]| {
            flip_cards(&mut game, &turn);
            game.scores[0]
        };
        assert_eq!(turns.map(score_after), scores);
    }
}

#[test]
fn view_shows_miss_only_in_flipped_field() {
    let mut game = start_game_with_layout("normal", "abab");
    flip_cards(&mut game, &[0]);
    assert_eq!(serialize_view(&game)["board"], json!([["AS", "??"], ["??", "??"]]));
    flip_cards(&mut game, &[1]);
    let board = [["??"; 2]; 2];
    assert_eq!(
        serialize_view(&game),
        json!({"board": board, "flipped": ["AS", "2S"], "score": 0, "turns": 1})
    );
}

#[test]
fn illegal_flip_error_states_reason() {
    let mut game = start_game_with_layout("normal", "aabcdbcd");
    flip_cards(&mut game, &[0, 1, 2]);
    let cases = [
        ((0, 0), "already matched"),
        ((0, 2), "this turn's first card"),
        ((2, 2), "the last row ends at column 1"),
        ((3, 0), "rows go from 0 to 2"),
    ];
    for (cell, reason) in cases {
        assert!(
            game.apply_move(&Flip(Cell::from(cell))).unwrap_err().to_string().contains(reason),
            "{reason}"
        );
    }
}

#[test]
fn versus_match_retains_turn_and_higher_score_wins() {
    let games: [(&str, &[usize], _, _); 3] = [
        ("aabcbc", &[0, 1, 2, 3, 2, 4, 3, 5], [1, 2], Status::Lost),
        ("aabb", &[0, 1, 2, 3], [2, 0], Status::Won),
        ("aabbcdcd", &[0, 1, 2, 3, 4, 5, 4, 6, 5, 7], [2, 2], Status::Drawn),
    ];
    for (layout, flips, scores, status) in games {
        let mut game = start_game_with_layout("friend", layout);
        flip_cards(&mut game, flips);
        assert_eq!((&serialize_view(&game)["scores"], game.status()), (&json!(scores), status));
    }
}

#[test]
fn options_and_stored_setups_are_validated() {
    for invalid_option in [("pairs", "1"), ("pairs", "27"), ("level", "easy"), ("opponent", "4")] {
        assert_matches!(
            Memory::build_setup(&Options::from_pairs(&[invalid_option])),
            Err(SetupError::Invalid(_))
        );
    }
    assert_matches!(
        Memory::build_setup(&Options::from_pairs(&[("level", "versus")])),
        Err(SetupError::Missing(_))
    );
    for setup in [
        json!({"level": "hard", "pairs": 0}),
        json!({"level": "hard", "pairs": usize::MAX}),
        json!({"level": "hard", "pairs": 5, "opponent": "sharp"}),
        json!({"level": "versus", "pairs": 5}),
    ] {
        assert!(Memory::start(&serde_json::from_value(setup).unwrap(), 1, 1).is_err());
    }
}

#[test]
fn each_level_and_size_has_leaderboard_category() {
    let names = [("normal", 10), ("hard", 26), ("sharp", 2)].map(|(kind, pair_count)| {
        let game = start_seeded_game(kind, pair_count, 0);
        (game.leaderboard_category().to_string(), game.summarize_result().unranked_reason.is_none())
    });
    let expected =
        [("normal 10 pairs", true), ("hard 26 pairs", true), ("versus sharp 2 pairs", false)];
    assert_eq!(names, expected.map(|(name, is_ranked)| (name.to_owned(), is_ranked)));
}
