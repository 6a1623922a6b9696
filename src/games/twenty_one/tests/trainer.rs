//! Tests of the trainer's verdicts and of the chart and count queries.

use crate::games::twenty_one::coach::{CountIndex, HandClass};
use serde_json::json;

use super::*;
use crate::engine::{Coach, Presentation, QueryAnswer, Rules, Status, Verdict};
use crate::games::twenty_one::rules::card_counts::CARD_VALUES;
use crate::games::twenty_one::rules::notation::Choice;
use crate::text::Capabilities;

fn evaluate_choice(game: &TwentyOne, choice: Choice) -> Verdict {
    TwentyOne::evaluate_move(&game.observe(), &TwentyOneMove::Choose(choice)).unwrap()
}

fn run_query(game: &TwentyOne, line: &str) -> QueryAnswer {
    game.answer_query(line, Capabilities::PIPE).unwrap().unwrap()
}

/// Removes `count` cards of value `points` from the shoe.
fn discard_cards(game: &mut TwentyOne, points: u8, count: usize) {
    for _ in 0..count {
        let card_index = game.shoe.cards.iter().position(|card| card.points() == points).unwrap();
        game.shoe.cards.remove(card_index);
    }
}

#[test]
fn verdict_reports_cost_of_mistake() {
    let (game, _) = play_stacked_game(CASINO, "9 7 9 T", "bet 10");
    assert_near(evaluate_choice(&game, Choice::Split).cost, 0.399576 - 0.369004, 2e-6, "split");
    assert_eq!(
        evaluate_choice(&game, Choice::Hit).comment,
        "Hit on a pair of 9s against the dealer's 7 in round 1: the chart says stand, which was \
         worth 0.99 of a bet more."
    );
    assert_eq!(evaluate_choice(&game, Choice::Stand).cost, 0.0);
    assert_eq!(
        TwentyOne::evaluate_move(&game.observe(), &TwentyOneMove::Choose(Choice::Insure)),
        None
    );
}

#[test]
fn trainer_explains_shoe_deviation_from_chart() {
    let (mut game, _) = play_stacked_game(CASINO, "9 6 3 T", "bet 10");
    discard_cards(&mut game, 10, 40);
    let stand_verdict = evaluate_choice(&game, Choice::Stand);
    let expected = "the chart says stand, as you did. The true count is −8, and below −1 you hit: a hit was worth";
    assert!(
        stand_verdict.cost > 0.05 && stand_verdict.comment.contains(expected),
        "{stand_verdict:?}"
    );
    assert!(stand_verdict.is_chart_deviation() && !stand_verdict.is_mistake());
    let hit_verdict = evaluate_choice(&game, Choice::Hit);
    assert!(hit_verdict.chart.is_some_and(|chart| chart.choice == "stand" && chart.cost > 0.0));
    assert!(!hit_verdict.is_mistake() && evaluate_choice(&game, Choice::Double).is_mistake());
    assert!(
        hit_verdict.cost == 0.0 && hit_verdict.comment.contains("says stand, but you did better"),
        "{hit_verdict:?}"
    );

    let (mut game, _) = play_stacked_game(CASINO, "9 A 3 5", "bet 10");
    for points in 2..=6 {
        discard_cards(&mut game, points, 10);
    }
    assert!(
        evaluate_choice(&game, Choice::Decline)
            .comment
            .contains("and from +3 up you insure: insurance")
    );

    // Hitting is better by under 0.005 of a bet.
    let (game, _) = play_stacked_game(CASINO, "T 4 2 9", "bet 10");
    let stand_verdict = evaluate_choice(&game, Choice::Stand);
    assert!(
        stand_verdict.cost > 0.0
            && stand_verdict.comment.ends_with("as you did.")
            && !stand_verdict.is_chart_deviation()
    );
}

#[test]
fn chart_covers_legal_choices_of_every_decision() {
    let mut rng = SeededRng::new(5);
    for setup in [CLASSIC, HIDDEN, CASINO, parse_casino_setup("table=single surrender=yes")] {
        for mut game in (0..100).map(|seed| start_seeded_game(setup, seed)) {
            while game.status() == Status::Playing {
                let observation = game.observe();
                if let Some(decision) = Decision::from_observation(&observation) {
                    let chart_choices = decision
                        .compute_chart_values()
                        .entries
                        .into_iter()
                        .map(|(choice, _)| choice);
                    assert_eq!(
                        chart_choices.collect::<Vec<_>>(),
                        observation.choices,
                        "{:?}",
                        observation.hand
                    );
                }
                game.apply_move(&choose_random_move(&game, &mut rng)).unwrap();
            }
        }
    }
}

#[test]
fn chart_highlights_current_hand_and_fits_screen() {
    let cases = [
        ("A 4 7 T", "bet 10", "Ds[Ds]Ds", "double"),
        ("A 4 2 T 5", "bet 10,h", "Ds[Ds]Ds", "stand"),
        ("5 4 2 T 4", "bet 10,h", "Dh[Dh]Dh", "hit"),
        ("8 2 8 T", "bet 10", "8,8 [P] P", "split"),
        ("8 T 8 9 8 2", "bet 10,p", "H [H] H", "hit"),
    ];
    for (top_cards, lines, highlight, choice) in cases {
        let QueryAnswer { text, details, is_assistance } =
            run_query(&play_stacked_game(CASINO, top_cards, lines).0, "chart");
        assert!(text.as_str().contains(highlight) && is_assistance, "{text}");
        assert_eq!((text.as_str().matches('[').count(), &details["choice"]), (1, &json!(choice)));
    }
    assert!(!run_query(&start_seeded_game(CASINO, 0), "chart").is_assistance);
    for setup in [CLASSIC, HIDDEN, parse_casino_setup("table=single surrender=yes")] {
        let lines = if setup.house_rules().has_chips { "bet 10" } else { "" };
        let text = run_query(&play_stacked_game(setup, "8 9 8 7", lines).0, "chart").text;
        let rows: usize = text.as_str().lines().map(|line| line.len().div_ceil(80)).sum();
        assert!(rows < 24, "{text}");
    }
}

#[test]
fn count_covers_cards_revealed_since_shuffle() {
    let mut rng = SeededRng::new(6);
    let mut game = start_seeded_game(parse_casino_setup("decks=2"), 1);
    let mut revealed_cards: Vec<Card> = Vec::new();
    let mut shuffle_count = 0;
    while game.status() == Status::Playing {
        for event in game.apply_move(&choose_random_move(&game, &mut rng)).unwrap() {
            match event {
                TwentyOneEvent::Deal { player, .. } => {
                    revealed_cards.extend(player.into_iter().chain([game.dealer_cards[0]]))
                }
                TwentyOneEvent::Draw { card, .. }
                | TwentyOneEvent::Reveal { card, .. }
                | TwentyOneEvent::DealerDraw { card, .. } => revealed_cards.push(card),
                TwentyOneEvent::Shuffle => {
                    revealed_cards.clear();
                    shuffle_count += 1;
                }
                _ => {}
            }
        }
        let tags = CARD_VALUES.zip([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]);
        let revealed_count =
            |points| revealed_cards.iter().filter(|card| card.points() == points).count() as i64;
        let running_count: i64 = tags.map(|(points, tag)| tag * revealed_count(points)).sum();
        let unseen_count = 104 - revealed_cards.len();
        let QueryAnswer { details, is_assistance, .. } = run_query(&game, "count");
        let count = &details["count"];
        assert_eq!(
            (&count["running"], &count["unseen"]),
            (&json!(running_count), &json!(unseen_count))
        );
        let true_count = 52.0 * running_count as f64 / unseen_count as f64;
        assert_near(count["true"].as_f64().unwrap(), true_count, 1e-12, "the true count");
        assert!(is_assistance);
    }
    assert!(shuffle_count > 0);
}

/// Compares with Don Schlesinger's multi-deck Hi-Lo indices. Sources differ by one due to rounding.
#[test]
fn indices_match_published_values() {
    use Choice::{Double, Split, Stand};
    use HandClass::{Card, Hard, Pair};
    let indices = CountIndex::for_rules(CASINO.house_rules());
    assert_eq!(
        (indices[0].chart_position, indices[0].true_count, indices[0].choice_above),
        (None, 3, Choice::Insure)
    );
    for (row, upcard, choice_above, published) in [
        (Hard(16), 10, Stand, 0),
        (Hard(16), 9, Stand, 5),
        (Hard(15), 10, Stand, 4),
        (Hard(13), 2, Stand, -1),
        (Hard(13), 3, Stand, -2),
        (Hard(12), 2, Stand, 3),
        (Hard(12), 3, Stand, 2),
        (Hard(12), 4, Stand, 0),
        (Hard(12), 5, Stand, -2),
        (Hard(12), 6, Stand, -1),
        (Hard(11), 11, Double, 1),
        (Hard(10), 10, Double, 4),
        (Hard(10), 11, Double, 4),
        (Hard(9), 2, Double, 1),
        (Hard(9), 7, Double, 3),
        (Pair(10), 5, Split, 5),
        (Pair(10), 6, Split, 4),
    ] {
        let actual = indices.iter().find(|index| {
            index.chart_position == Some((row, Card(upcard))) && index.choice_above == choice_above
        });
        assert!(
            actual.is_some_and(|index| index.true_count.abs_diff(published) <= 1),
            "{row:?} against {upcard}: {actual:?}"
        );
    }
}

#[test]
fn hint_names_chart_choice_whenever_it_departs_from_it() {
    let mut game = start_seeded_game(TwentyOneSetup::from_level(TwentyOneLevel::Casino), 1);
    let mut deviation_count = 0;
    while game.observe().round_number < 60 {
        let observation = game.observe();
        if let Some(decision) = Decision::from_observation(&observation) {
            let (chart_choice, _) = decision.compute_chart_values().find_best();
            let chart_name = chart_choice.display_name(observation.house_rules);
            let hint = TwentyOne::compute_hint(&observation);
            let names_chart = hint.explanation.contains(&format!("The chart says {chart_name}."));
            assert_eq!(names_chart, hint.line != chart_name, "{}", hint.explanation);
            deviation_count += usize::from(names_chart);
        }
        game.apply_move(&TwentyOne::recommend_moves(&observation)[0]).unwrap();
    }
    assert!(deviation_count > 0);
}
