use serde_json::json;

use super::*;
use crate::engine::{Game, Rules, Status};
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::total::Total;

#[test]
fn aces_take_best_value_in_any_order() {
    let hands = [("A A", 12), ("A 5 T", 16), ("T 5 A", 16), ("A A T", 12), ("A A A 6", 19)];
    for (hand, total) in hands.into_iter().chain([("K A", 21), ("K Q J", 30)]) {
        assert_eq!(Total::from_cards(&parse_cards(hand)).best_total(), total, "{hand}");
    }
}

#[test]
fn each_outcome_ends_round_and_is_counted_once() {
    let rounds = [
        ("A A K K", "", "player-21", Status::Won, "won with 21"),
        ("T 5 6 5 5", "hit", "player-21", Status::Won, "won with 21"),
        ("T 5 6 5 6", "hit", "player-bust", Status::Lost, "lost"),
        ("T A 6 K", "", "dealer-21", Status::Lost, "lost"),
        ("T 6 K 5 Q", "hold", "dealer-21", Status::Lost, "lost"),
        ("T 6 2 K Q", "hold", "dealer-bust", Status::Won, "won otherwise"),
        ("T A 8 6", "hold", "player-higher", Status::Won, "won otherwise"),
        ("T 9 8 K", "hold", "dealer-higher", Status::Lost, "lost"),
        ("T 2 8 K 6", "hold", "draw", Status::Drawn, "drawn"),
    ];
    for level in [CLASSIC, HIDDEN] {
        for (top_cards, lines, outcome, status, counter) in rounds {
            let (game, _) = play_stacked_game(level, top_cards, lines);
            assert_eq!(
                (&serialize_view(&game)["outcome"], game.status()),
                (&json!(outcome), status),
                "{top_cards}"
            );
            let dealt_count = game.hands[0].cards.len() + game.dealer_cards.len();
            assert_eq!(dealt_count, parse_cards(top_cards).len(), "{top_cards}");
            for (name, count) in &game.summarize_result().counters[..4] {
                assert_eq!(*count, i64::from(*name == counter), "{top_cards}: {name}");
            }
        }
    }
}

#[test]
fn hole_card_is_absent_from_view_and_events() {
    let (game, events) = play_stacked_game(HIDDEN, "T 9 6 KH", "");
    assert_eq!(
        serialize_view(&game)["dealer"],
        json!({"cards": ["9S", "??"], "total": 9, "soft": false})
    );
    assert!(!json!(events).to_string().contains("KH"));
}

#[test]
fn casino_payouts_follow_rules() {
    let rounds = [
        ("A 9 K 9", "", 1150, "blackjack"),
        ("A K K A", "", 1000, "draw"),
        ("A A K K", "insure", 1100, "draw"),
        ("A A K 9", "insure", 1100, "blackjack"),
        ("9 A 9 K", "insure", 1000, "dealer-21"),
        ("9 A 9 K", "decline", 900, "dealer-21"),
        ("9 A 9 6", "insure,stand", 1050, "player-higher"),
        ("T 6 6 5 5 K", "hit", 1000, "draw"),
        ("6 6 5 T 9 K", "double", 1200, "dealer-bust"),
        ("T 6 6 T K", "double", 800, "player-bust"),
        ("A 9 A T K 5", "split", 1000, "player-21 dealer-higher"),
        ("8 9 8 T 3 8 9 K", "split,double,hit", 1100, "player-higher player-bust"),
        ("K 9 T T A 9", "split,stand", 1100, "player-21 draw"),
    ];
    for (top_cards, lines, chips, outcomes) in rounds {
        let (game, _) = play_stacked_game(CASINO, top_cards, &format!("bet 100,{lines}"));
        let view = serialize_view(&game);
        let hands = view["hands"].as_array().unwrap().iter();
        let actual: Vec<_> = hands.map(|hand| hand["outcome"].as_str().unwrap()).collect();
        assert_eq!(
            (&view["chips"], actual.join(" ")),
            (&json!(chips), outcomes.into()),
            "{top_cards}"
        );
        assert_eq!(game.shoe.cards.len(), 312 - parse_cards(top_cards).len(), "{top_cards}");
    }
}

#[test]
fn illegal_move_error_states_reason() {
    let cases = [
        ("", "", "hit", "no cards are in play: bet an even number from 10 to 500, or leave"),
        ("", "", "bet 15", "an even number from 10 to 500"),
        ("", "", "bet 8", "an even number from 10 to 500"),
        ("", "", "bet 502", "an even number from 10 to 500"),
        ("8 9 7 T", "bet 10", "leave", "a round is under way"),
        ("8 9 7 T", "bet 10", "split", "two cards of the same value"),
        ("8 9 7 T", "bet 10", "insure", "against an ace"),
        ("8 9 7 T", "bet 10", "7", "allows no surrender"),
        ("8 A 7 5", "bet 10", "hit", "insurance comes first"),
        (
            "2 9 3 T 4",
            "bet 10,hit",
            "double",
            "two cards can be doubled: choose 1 to hit or 2 to stand",
        ),
        (
            "8 9 8 T 8 2",
            "bet 10,split",
            "split",
            "2 hands at most: choose 1 to hit, 2 to stand or 3 to double",
        ),
        ("8 9 8 T 3 2", "bet 500,split", "double", "takes 500 more chips, and you have 0"),
        ("2 K 3 A 8 9 8 T", "bet 10,bet 500", "split", "takes 500 more chips, and you have 490"),
        ("2 K 3 A 2 K 3 A", "bet 500,bet 100", "bet 402", "from 10 to 400"),
    ];
    for (top_cards, lines, line, reason) in cases {
        let (mut game, _) = play_stacked_game(CASINO, top_cards, lines);
        let message =
            game.apply_move(&TwentyOneMove::parse(line).unwrap()).unwrap_err().to_string();
        assert!(message.contains(reason), "{line}: {message}");
    }
    let (mut game, _) = play_stacked_game(CLASSIC, "8 9 8 T", "");
    assert!(
        game.apply_move(&TwentyOneMove::Choose(Choice::Split))
            .unwrap_err()
            .to_string()
            .contains("casino")
    );
}

#[test]
fn session_ends_on_leave_or_insufficient_chips() {
    for (top_cards, lines, chips) in
        [("", "leave", 1000), ("2 K 3 A 2 K 3 A", "bet 500,bet 492", 8)]
    {
        let (game, _) = play_stacked_game(CASINO, top_cards, lines);
        assert_eq!(
            (game.status(), game.summarize_result().chart_value),
            (Status::Over, Some(chips))
        );
    }
}

#[test]
fn deals_are_pinned() {
    let top_cards = |setup: TwentyOneSetup, seed| {
        let mut shoe = Shoe::new(setup.house_rules(), seed);
        let first_cards = [(); 5].map(|()| shoe.draw_card().to_string()).join(" ");
        shoe.reshuffle();
        format!("{first_cards}, {}", shoe.draw_card())
    };
    assert_eq!(
        [top_cards(CLASSIC, 1), top_cards(CASINO, u64::MAX)],
        ["TH JH QS 9S 4S, 7H", "TC KH TS QC 9H, 9S"]
    );
    assert_eq!(
        serialize_view(&start_seeded_game(HIDDEN, 1))["hands"],
        json!([{"cards": ["TH", "QS"], "total": 20, "soft": false}])
    );
}
