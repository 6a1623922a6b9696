use serde_json::json;

use super::*;
use crate::engine::{Coach, Options, Rules, Status};
use crate::games::twenty_one::coach::{ChartCell, CountIndex, HandClass, StrategyChart};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::subcommands::analysis::{analyse_hand, analyse_strategy};
use crate::text::Capabilities;

#[test]
fn casino_values_match_farmer_analyser() {
    let published_values: [(&str, &str, &[f64]); 8] = [
        ("T,6", "T", &[-0.540954, -0.534676, -1.069351]),
        ("T,4,2", "T", &[-0.541189, -0.541323]),
        ("T,2", "4", &[-0.211115, -0.210364, -0.420729]),
        ("6,5", "A", &[-0.661883, 0.147596, 0.129710]),
        ("A,7", "9", &[-0.182640, -0.098469, -0.284825]),
        ("8,8", "T", &[-0.536853, -0.535361, -1.070722, -0.483199]),
        ("A,A", "6", &[-0.145699, 0.187974, 0.190709, 0.682366]),
        ("9,9", "7", &[0.399576, -0.587176, -1.174353, 0.369004]),
    ];
    for (player, dealer, expected) in published_values {
        let fields = analyse_hand(&Options::default(), player, dealer).unwrap().fields;
        let values = fields["values"].as_object().unwrap();
        assert_eq!(values.len(), expected.len(), "{player}");
        for (choice, expected) in ["stand", "hit", "double", "split"].into_iter().zip(expected) {
            assert_near(values[choice].as_f64().unwrap(), *expected, 1e-6, player);
        }
    }
}

#[test]
fn casino_chart_matches_basic_strategy() {
    let fields = analyse_strategy(&Options::default(), Capabilities::PIPE).unwrap().fields;
    assert_near(fields["value"].as_f64().unwrap(), -0.004569, 1e-6, "the whole game");
    let rows = [
        ("hard 9", "hddddhhhhh"),
        ("hard 11", "dddddddddh"),
        ("hard 12", "hhssshhhhh"),
        ("hard 16", "ssssshhhhh"),
        ("soft 18", "sddddsshhh"),
        ("4,4", "hhhpphhhhh"),
        ("9,9", "pppppsppss"),
    ];
    for (row, expected) in rows {
        let to_letter =
            |choice: &Value| choice.as_str().unwrap().replace("split", "p")[..1].to_owned();
        let actual: String =
            fields["chart"][row].as_object().unwrap().values().map(to_letter).collect();
        assert_eq!(actual, expected, "{row}");
    }
}

#[test]
fn table_values_match_farmer_analyser() {
    let published_values = [
        ("soft17=hit", -0.00668951),
        ("das=no", -0.00578794),
        ("surrender=yes", -0.00384284),
        ("pays=6:5", -0.01816576),
        ("decks=1", 0.00153120),
        ("decks=2", -0.00223170),
        ("decks=8", -0.00485780),
        ("splits=3", -0.00402870),
        ("table=strip", -0.00527192),
    ];
    for (rules, expected) in published_values {
        assert_near(
            StrategyChart::for_full_shoe(parse_casino_setup(rules).house_rules()).expected_value,
            expected,
            1e-8,
            rules,
        );
    }
}

#[test]
fn chart_has_fallback_for_double_and_surrender() {
    let fields =
        analyse_strategy(&parse_options("table=strip"), Capabilities::PIPE).unwrap().fields;
    let cases = [
        ("hard 11", "A", "double", "hit"),
        ("soft 18", "2", "double", "stand"),
        ("soft 19", "6", "double", "stand"),
        ("hard 15", "A", "surrender", "hit"),
        ("hard 17", "A", "surrender", "stand"),
        ("8,8", "A", "surrender", "split"),
    ];
    for (row, column, first, fallback) in cases {
        assert_eq!(fields["chart"][row][column], first, "{row}");
        assert_eq!(fields["fallback"][row][column], fallback, "{row}");
    }
}

#[test]
fn coach_counts_cards_of_earlier_rounds() {
    let (mut game, _) = play_stacked_game(CASINO, "9 A 7 5", "bet 10");
    let values = compute_values(&game).unwrap();
    assert_eq!(values.find_best().0, Choice::Decline);
    assert_near(values.entries[0].1, (96.0 - 0.5 * 213.0) / 309.0, 1e-12, "insurance");
    game.shoe.cards.retain(|card| card.points() > 3);
    assert_eq!(TwentyOne::compute_hint(&game.observe()).line, "insure");
}

#[test]
fn bet_hint_depends_on_shoe_but_bot_bet_is_flat() {
    let mut game = start_seeded_game(parse_casino_setup("pays=6:5"), 0);
    let hint = TwentyOne::compute_hint(&game.observe());
    assert_eq!(hint.line, "bet 10");
    assert_near(hint.details["value"].as_f64().unwrap(), -0.01816576, 1e-8, "a full shoe");

    game.shoe.cards.retain(|card| !(3..=6).contains(&card.points()));
    let hint = TwentyOne::compute_hint(&game.observe());
    let kelly = 1000.0 * hint.details["value"].as_f64().unwrap() / 1.33;
    assert!(kelly > 30.0, "{hint:?}");
    assert_eq!(hint.line, format!("bet {}", kelly as u32 / 10 * 10));
    assert_eq!(TwentyOne::recommend_moves(&game.observe()), [TwentyOneMove::Bet(10)]);
    game.bankroll.chips = 100_000;
    assert_eq!(TwentyOne::compute_hint(&game.observe()).line, "bet 500");
}

#[test]
fn hint_is_independent_of_unseen_card_order() {
    let mut rng = SeededRng::new(4);
    let mut changed_hole_count = 0;
    for (level, game_count) in [(CLASSIC, 40), (HIDDEN, 40), (parse_casino_setup("decks=1"), 1)] {
        for mut game in (0..game_count).map(|seed| start_seeded_game(level, seed)) {
            while game.status() == Status::Playing {
                let mut shuffled_game = game.clone();
                shuffled_game.shoe.cards.extend(game.hole_card);
                rng.shuffle(&mut shuffled_game.shoe.cards);
                shuffled_game.hole_card = game.hole_card.map(|_| shuffled_game.shoe.draw_card());
                changed_hole_count += usize::from(shuffled_game.hole_card != game.hole_card);
                // A betting hint computes a full chart, so only the first few are compared.
                if game.phase != Phase::Bet || game.round_number() < 4 {
                    assert_eq!(
                        TwentyOne::compute_hint(&shuffled_game.observe()),
                        TwentyOne::compute_hint(&game.observe())
                    );
                }
                game.apply_move(&choose_random_move(&game, &mut rng)).unwrap();
            }
        }
    }
    assert!(changed_hole_count > 60);
}

#[test]
fn coach_omits_unaffordable_choices() {
    let (game, _) = play_stacked_game(CASINO, "2 K 3 A 6 6 5 T", "bet 10,bet 500");
    let hint = TwentyOne::compute_hint(&game.observe());
    assert_eq!((hint.line.as_str(), &hint.details["values"]["double"]), ("hit", &json!(null)));
    let split_value =
        |bet| compute_values(&play_stacked_game(CASINO, "4 6 4 T", bet).0).unwrap().entries[3].1;
    assert!(split_value("bet 500") < split_value("bet 10") - 0.05);
}

#[test]
fn impossible_hand_is_rejected() {
    let cases = [
        ("casino", "T", "5", "at least two cards"),
        ("casino", "T,6,K", "5", "bust with 26"),
        ("casino", "T,6", "5,5", "shows one card"),
        ("casino", "T,6", "", "not 0"),
        ("casino", "T,X", "5", "\"X\" is not a card"),
        ("classic", "T,6", "5", "shows two cards"),
        ("classic", "A,A,A", "A,A", "only 4 aces"),
        ("classic", "T,6", "A,K", "dealer's 21"),
        ("hidden", "A♠,6", "as", "only 1 of AS"),
        ("hidden", "A,K", "5", "player's 21"),
        ("easy", "T,6", "5", "classic, hidden or casino"),
    ];
    for (level, player, dealer, reason) in cases {
        let options = Options::from_pairs(&[(Options::LEVEL, level)]);
        let message = analyse_hand(&options, player, dealer).err().unwrap().to_string();
        assert!(message.contains(reason), "{player}: {message}");
    }
}

/// The Wizard of Odds gives +0.08% and +0.19% for these rules with eight decks.
#[test]
fn split_ace_rule_values_match_published() {
    let value = |rule| {
        StrategyChart::for_full_shoe(
            parse_casino_setup(&format!("decks=8 splits=3 {rule}")).house_rules(),
        )
        .expected_value
    };
    for (rule, gain) in [("resplit-aces=yes", 0.0008), ("hit-aces=yes", 0.0019)] {
        assert_near(value(rule) - value(""), gain, 1e-4, rule);
    }
}

#[test]
fn single_cell_and_its_indices_equal_those_of_whole_chart() {
    let casino_rules = parse_casino_setup("table=single").house_rules();
    for house_rules in [HouseRules::CLASSIC, casino_rules] {
        let chart = StrategyChart::for_full_shoe(house_rules);
        for (row_index, (&row, chart_cells)) in chart.rows.iter().enumerate() {
            // Every row and every column is sampled.
            for (&column, expected_cell) in chart_cells.iter().skip(row_index % 7).step_by(7) {
                let values =
                    ChartCell::for_full_shoe(house_rules, (row, column)).compute_mean_values();
                let expected_values = expected_cell.compute_mean_values();
                assert_eq!(values.entries.len(), expected_values.entries.len());
                for (actual, expected) in values.entries.iter().zip(expected_values.entries) {
                    assert_near(
                        actual.1,
                        expected.1,
                        1e-13,
                        &format!("{row:?} against {column:?}"),
                    );
                }
            }
        }
    }
    let all_indices = CountIndex::for_rules(casino_rules);
    let unindexed_position = Some((HandClass::Hard(19), HandClass::Card(10)));
    for position in
        all_indices.iter().step_by(7).map(|index| index.chart_position).chain([unindexed_position])
    {
        let expected = all_indices.iter().filter(|index| index.chart_position == position);
        assert!(
            CountIndex::for_position(casino_rules, position).iter().eq(expected),
            "{position:?}"
        );
    }
}
