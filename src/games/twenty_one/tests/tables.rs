//! Tests of the configurable table rules.

use serde_json::json;

use super::*;
use crate::engine::{Game, Rules, Status};
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::table_rules::{Payout, TableRules};

fn enumerate_tables() -> Vec<TwentyOneSetup> {
    let rules = [
        "decks=1 decks=2 decks=3 decks=4 decks=5 decks=6 decks=7 decks=8",
        "soft17=stand soft17=hit",
        "das=yes das=no",
        "splits=1 splits=3",
        "surrender=yes surrender=no",
        "pays=3:2 pays=6:5",
    ];
    let mut tables = vec![String::new()];
    for choices in rules {
        let with_each_choice =
            |table| choices.split(' ').map(move |choice| format!("{table} {choice}"));
        tables = tables.into_iter().flat_map(with_each_choice).collect();
    }
    tables.iter().map(|rules| parse_casino_setup(rules)).collect()
}

#[test]
fn each_table_rule_affects_round() {
    let rounds = [
        ("", "T 6 8 A", "stand", 1100, "player-higher"),
        ("soft17=hit", "T 6 8 A 2", "stand", 900, "dealer-higher"),
        ("soft17=hit", "T 6 8 A T", "stand", 1100, "player-higher"),
        ("pays=6:5", "A 9 K 9", "", 1120, "blackjack"),
        ("surrender=yes", "T 9 6 2", "surrender", 950, "surrender"),
        ("surrender=yes", "T A 6 2", "yes,7", 900, "surrender"),
        ("surrender=yes", "T T 6 A", "", 900, "dealer-21"),
        ("splits=3", "A 9 A T A A", "p", 800, "dealer-higher dealer-higher"),
        (
            "resplit-aces=yes",
            "A 9 A T 9 A 9 5",
            "p,p",
            1100,
            "player-higher player-higher dealer-higher",
        ),
        ("hit-aces=yes", "A 9 A T 2 3 7 7", "p,h,s,d", 1300, "player-higher player-21"),
        (
            "splits=3",
            "8 9 8 9 8 8 T 3 K 9 9",
            "p,p,s,d,p,s,s",
            1000,
            "draw player-21 dealer-higher dealer-higher",
        ),
    ];
    for (rules, top_cards, lines, chips, outcomes) in rounds {
        let (game, _) =
            play_stacked_game(parse_casino_setup(rules), top_cards, &format!("bet 100,{lines}"));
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
fn table_rejects_disallowed_moves() {
    let cases = [
        ("pays=6:5", "", "", "bet 12", "bet a multiple of 10 from 10 to 500"),
        ("das=no", "8 9 8 T 3 2", "bet 10,p", "d", "after a split: choose 1 to hit or 2 to stand"),
        ("splits=3", "8 9 8 T 8 8 8 8 8 8", "bet 10,p,p,p", "p", "4 hands at most"),
        (
            "resplit-aces=yes",
            "A 9 A T A 5",
            "bet 10,p",
            "h",
            "only one card: choose 2 to stand or 4",
        ),
        ("splits=3 hit-aces=yes", "A 9 A T A 5", "bet 10,p", "p", "aces are split only once"),
        ("surrender=yes", "8 9 8 T 3 2", "bet 10,p", "r", "first two cards"),
        ("surrender=yes", "8 9 2 T 3", "bet 10,h", "r", "first two cards"),
        ("surrender=yes", "8 A 2 5", "bet 10", "r", "first: choose 5 to insure or 6 to decline"),
    ];
    for (rules, top_cards, lines, line, reason) in cases {
        let (mut game, _) = play_stacked_game(parse_casino_setup(rules), top_cards, lines);
        let message =
            game.apply_move(&TwentyOneMove::parse(line).unwrap()).unwrap_err().to_string();
        assert!(message.contains(reason), "{line}: {message}");
    }
}

#[test]
fn only_default_table_ranks_and_is_valid_in_version_1() {
    for setup in [
        CASINO,
        parse_casino_setup("table=usual"),
        parse_casino_setup("table=downtown decks=6 soft17=stand splits=1"),
    ] {
        assert_eq!(json!(setup), json!({"level": "casino"}));
        assert_eq!(
            (
                setup.min_rules_version(),
                start_seeded_game(setup, 0).summarize_result().unranked_reason
            ),
            (1, None)
        );
    }
    let custom_setup = parse_casino_setup("decks=2");
    assert_eq!(custom_setup.min_rules_version(), 2);
    assert!(start_seeded_game(custom_setup, 0).summarize_result().unranked_reason.is_some());
}

#[test]
fn invalid_table_error_lists_valid_values() {
    let cases = [
        ("decks=9", "from 1 to 8"),
        ("splits=2", "1 or 3"),
        ("splits=1 resplit-aces=yes", "cannot be split again"),
        ("pays=2:1", "3:2 or 6:5"),
        ("table=moon", "usual, atlantic, strip, downtown or single"),
        ("level=classic decks=2", "--decks is for the casino, not classic"),
    ];
    for (flags, reason) in cases {
        let message = TwentyOneSetup::complete_flags(parse_options(flags)).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    let corrupt_setups = [
        (TwentyOneSetup::from_table(TableRules { deck_count: 0, ..TableRules::DEFAULT }), 2),
        (TwentyOneSetup::from_table(TableRules { max_splits: 200, ..TableRules::DEFAULT }), 2),
        (TwentyOneSetup { level: TwentyOneLevel::Hidden, ..parse_casino_setup("decks=2") }, 2),
        (
            TwentyOneSetup::from_table(TableRules {
                can_resplit_aces: true,
                ..TableRules::DEFAULT
            }),
            TwentyOneSetup::LATEST_RULES_VERSION,
        ),
        (parse_casino_setup("decks=2"), 1),
        (parse_casino_setup("hit-aces=yes"), 2),
    ];
    for (setup, version) in corrupt_setups {
        assert!(TwentyOne::start(&setup, version, 0).is_err(), "{setup:?}");
    }
}

#[test]
fn table_settings_apply_only_to_casino_and_flags_override_them() {
    let configure = |flags| {
        let flags = TwentyOneSetup::complete_flags(parse_options(flags)).unwrap();
        TwentyOne::build_setup(&parse_options("decks=4 das=no").with_overrides(&flags)).unwrap()
    };
    assert_eq!(configure(""), CLASSIC);
    assert_eq!(configure("decks=2"), parse_casino_setup("decks=2 das=no"));
    assert_eq!(configure("table=usual"), CASINO);
}

/// Computes what the hands on the table win, from their totals alone.
fn compute_winnings(game: &TwentyOne, last_move: TwentyOneMove) -> i64 {
    let dealer = i64::from(game.dealer_total().best_total());
    let dealer_blackjack = game.dealer_cards.len() == 2 && dealer == 21;
    let tenths = if game.house_rules.blackjack_payout == Some(Payout::SixToFive) { 12 } else { 15 };
    let hands = game.hands.iter().map(|hand| {
        let total = i64::from(hand.total().best_total());
        let bet = i64::from(hand.bet);
        match total {
            _ if last_move == TwentyOneMove::Choose(Choice::Surrender) => -bet / 2,
            22.. => -bet,
            21 if game.hands.len() == 1 && hand.cards.len() == 2 && !dealer_blackjack => {
                bet * tenths / 10
            }
            _ if dealer > 21 => bet,
            _ => bet * (total - dealer).signum(),
        }
    });
    hands.sum::<i64>() + i64::from(game.bankroll.insurance) * if dealer_blackjack { 2 } else { -1 }
}

#[test]
fn chips_are_conserved_at_every_table() {
    let mut rng = SeededRng::new(1);
    let mut choice_counts = [0; 8];
    let mut shuffle_count = 0;
    let mut four_hand_count = 0;
    for (seed, setup) in (0..).zip(enumerate_tables()) {
        let mut game = start_seeded_game(setup, seed);
        let mut chips = 1000;
        let mut round_count = 0;
        while game.status() == Status::Playing {
            assert!(
                game.phase != Phase::Bet
                    || game.shoe.cards.len() > 13 * game.house_rules.deck_count
            );
            let player_move = choose_random_move(&game, &mut rng);
            shuffle_count += usize::from(
                game.apply_move(&player_move).unwrap().contains(&TwentyOneEvent::Shuffle),
            );
            if let TwentyOneMove::Choose(choice) = player_move {
                choice_counts[choice as usize] += 1;
            }
            let mut staked =
                game.bankroll.insurance + game.hands.iter().map(|hand| hand.bet).sum::<u32>();
            if game.phase == Phase::Bet {
                chips += compute_winnings(&game, player_move);
                staked = 0;
                round_count += 1;
                four_hand_count += usize::from(game.hands.len() == 4);
            }
            assert_eq!(i64::from(game.bankroll.chips + staked), chips, "{setup:?}, seed {seed}");
        }
        assert!(round_count == 50 || (round_count < 50 && chips < 10), "seed {seed}");
        assert_eq!(
            game.summarize_result().counters[..4].iter().map(|(_, count)| count).sum::<i64>(),
            round_count
        );
    }
    assert!(choice_counts[1..].iter().all(|&count| count > 100), "{choice_counts:?}");
    assert!(shuffle_count > 50 && four_hand_count > 15, "{shuffle_count} {four_hand_count}");
}

#[test]
fn reshuffle_threshold_covers_longest_round() {
    assert_eq!(CASINO.house_rules().reshuffle_threshold(), 78);
    let mut rng = SeededRng::new(2);
    let mut max_hands = 0;
    for setup in enumerate_tables() {
        let initial_game = start_seeded_game(setup, 0);
        let mut lowest_cards = initial_game.shoe.cards.clone();
        lowest_cards.sort_by_key(|card| card.points());
        lowest_cards.truncate(setup.house_rules().reshuffle_threshold() + 1);
        for _ in 0..10 {
            let mut game = initial_game.clone();
            rng.shuffle(&mut lowest_cards);
            // The player is dealt a pair of 2s, and then a 2 on each split hand.
            for depth in [1, 3, 5, 6] {
                let card_index = lowest_cards.len() - depth;
                let two_index =
                    lowest_cards[..=card_index].iter().position(|card| card.points() == 2);
                lowest_cards.swap(two_index.unwrap_or(card_index), card_index);
            }
            game.shoe.cards = lowest_cards.clone();
            let mut events = game.apply_move(&TwentyOneMove::Bet(10)).unwrap();
            while game.phase != Phase::Bet {
                let greedy_moves =
                    [Choice::Split, Choice::Hit, Choice::Decline].map(TwentyOneMove::Choose);
                events = greedy_moves
                    .into_iter()
                    .find_map(|player_move| game.apply_move(&player_move).ok())
                    .unwrap();
            }
            assert_eq!(events.last(), Some(&TwentyOneEvent::Shuffle));
            max_hands =
                max_hands.max(game.hands.len() * usize::from(game.house_rules.deck_count == 1));
        }
    }
    assert_eq!(max_hands, 4, "one deck was never split four ways");
}
