//! Compares the coach's values with exhaustive play of a small shoe under the real rules.

use std::collections::BTreeMap;

use super::*;
use crate::engine::Rules;
use crate::games::twenty_one::coach::{ExtraChoices, StrategyChart};
use crate::games::twenty_one::rules::card_counts::{CardCounts, HandCounts};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;

fn enumerate_permutations(cards: &[Card]) -> Vec<Vec<Card>> {
    let permutations_ending_at = |index: usize| {
        let mut rest = cards.to_vec();
        let last = rest.remove(index);
        enumerate_permutations(&rest)
            .into_iter()
            .map(move |permutation| [permutation, vec![last]].concat())
    };
    if cards.is_empty() {
        vec![vec![]]
    } else {
        (0..cards.len()).flat_map(permutations_ending_at).collect()
    }
}

/// Returns the total bets that `choice` wins over indistinguishable `games`, under the real rules.
/// Later choices are optimal given the view.
fn compute_brute_force_total(games: &[TwentyOne], choice: Choice) -> f64 {
    let mut sum = 0.0;
    let mut games_by_view = BTreeMap::<_, Vec<_>>::new();
    for mut game in games.iter().cloned() {
        game.apply_move(&TwentyOneMove::Choose(choice)).unwrap();
        match game.hands[0].outcome {
            Some(outcome) => {
                sum += outcome.compute_gain(game.house_rules, game.hands[0].bet) as f64 / 10.0
            }
            None => games_by_view.entry(game.hands[0].cards.clone()).or_default().push(game),
        }
    }
    let compute_best_total = |games: &Vec<_>| {
        compute_brute_force_total(games, Choice::Hit)
            .max(compute_brute_force_total(games, Choice::Stand))
    };
    sum + games_by_view.values().map(compute_best_total).sum::<f64>()
}

/// Returns the game after the deal, for every permutation of `unseen_cards` that leaves a decision.
fn enumerate_deals(
    setup: TwentyOneSetup,
    dealt_cards: &[Card],
    unseen_cards: &[Card],
) -> Vec<TwentyOne> {
    let deal = |permutation: Vec<Card>| {
        let shoe = Shoe::from_cards([&permutation[..], dealt_cards].concat());
        let (mut game, _) = TwentyOne::from_shoe(setup, shoe);
        for opening_move in [TwentyOneMove::Bet(10), TwentyOneMove::Choose(Choice::Decline)] {
            game.apply_move(&opening_move).ok();
        }
        game
    };
    enumerate_permutations(unseen_cards)
        .into_iter()
        .map(deal)
        .filter(|game| game.phase == Phase::Play)
        .collect()
}

#[test]
fn choice_values_match_brute_force() {
    let mut rng = SeededRng::new(3);
    let mut deck = Card::iter_deck().collect::<Vec<_>>();
    for setup in [CLASSIC, HIDDEN, CASINO, parse_casino_setup("soft17=hit surrender=yes")] {
        let mut case_count = 0;
        let mut peek_count = 0;
        while case_count < 10 || (peek_count == 0 && setup != CLASSIC) {
            rng.shuffle(&mut deck);
            let (dealt_cards, unseen_cards) = deck[..9 + setup.house_rules().upcard_count]
                .split_at(2 + setup.house_rules().upcard_count);
            let points: u8 = dealt_cards.iter().chain(unseen_cards).map(|card| card.points()).sum();
            let games = if points > 51 {
                enumerate_deals(setup, dealt_cards, unseen_cards)
            } else {
                Vec::new()
            };
            let Some(values) = games.first().and_then(compute_values) else {
                continue;
            };
            case_count += 1;
            peek_count += usize::from(games.len() < 5040);
            let case = format!("{setup:?} {dealt_cards:?} {unseen_cards:?}");
            for &(choice, value) in
                values.entries.iter().filter(|(choice, _)| *choice != Choice::Split)
            {
                assert_near(
                    value,
                    compute_brute_force_total(&games, choice) / games.len() as f64,
                    1e-12,
                    &case,
                );
            }
            let busts = games.iter().filter(|game| {
                game.hands[0].total().with_card(game.shoe.cards.last().unwrap().points()).is_bust()
            });
            let probability = busts.count() as f64 / games.len() as f64;
            assert_near(values.bust_probability.unwrap(), probability, 1e-12, &case);
        }
    }
}

#[test]
fn round_value_matches_brute_force() {
    let deck = parse_cards("A 3 5 7 9 T K Q");
    for setup in [CLASSIC, HIDDEN] {
        let mut sum = 0.0;
        let mut games_by_view = BTreeMap::<_, Vec<_>>::new();
        for cards in enumerate_permutations(&deck) {
            let shoe = Shoe::from_cards(cards);
            let (game, _) = TwentyOne::from_shoe(setup, shoe);
            let observation = (game.hands[0].cards.clone(), game.dealer_cards.clone());
            match game.hands[0].outcome {
                Some(outcome) => sum += outcome.compute_gain(game.house_rules, 10) as f64 / 10.0,
                None => games_by_view.entry(observation).or_default().push(game),
            }
        }
        for games in games_by_view.values() {
            sum += compute_brute_force_total(games, Choice::Hit)
                .max(compute_brute_force_total(games, Choice::Stand));
        }
        let value = StrategyChart::new(setup.house_rules(), CardCounts::from_cards(deck.clone()))
            .expected_value;
        assert_near(value, sum / 40320.0, 1e-12, &format!("{setup:?}"));
    }
}

/// Returns the mean of `play_round` over all permutations of a shoe that starts with `top_cards`.
/// It branches only on the cards that `play_round` draws.
fn compute_mean_over_permutations(
    top_cards: &[Card],
    rest: &[Card],
    play_round: &mut impl FnMut(Vec<Card>) -> (f64, usize),
) -> f64 {
    let (bets, remaining_count) = play_round(top_cards.iter().chain(rest).rev().copied().collect());
    if remaining_count >= rest.len() {
        return bets;
    }
    let mut mean = 0.0;
    for (points, probability) in CardCounts::from_cards(rest.iter().copied()).iter_draws() {
        let mut rest = rest.to_vec();
        let next = rest.remove(rest.iter().position(|card| card.points() == points).unwrap());
        mean += probability
            * compute_mean_over_permutations(&[top_cards, &[next]].concat(), &rest, play_round);
    }
    mean
}

/// Plays a round under the real rules, and returns the bets won and the number of remaining cards.
fn simulate_round(
    setup: TwentyOneSetup,
    permutation: Vec<Card>,
    mut strategy: impl FnMut(&TwentyOne) -> Choice,
) -> (f64, usize) {
    // Unused padding cards prevent a reshuffle at the end of the round.
    let padding_count = setup.house_rules().reshuffle_threshold() + 1;
    let shoe = Shoe::from_cards([vec![permutation[0]; padding_count], permutation].concat());
    let (mut game, _) = TwentyOne::from_shoe(setup, shoe);
    game.apply_move(&TwentyOneMove::Bet(10)).unwrap();
    while game.phase != Phase::Bet {
        game.apply_move(&TwentyOneMove::Choose(strategy(&game))).unwrap();
    }
    (f64::from(game.bankroll.chips) / 10.0 - 100.0, game.shoe.cards.len() - padding_count)
}

#[test]
fn split_and_resplit_values_match_brute_force() {
    let cases = [
        ("splits=1", "8 6 8", "8 8 3 3 T T T T T T T T"),
        ("splits=3", "8 6 8", "8 8 8 8 8 3 T T T T T T T T"),
        ("splits=3 das=no", "8 6 8", "8 8 8 8 8 3 T T T T T T T T"),
        ("splits=3 soft17=hit", "9 6 9", "9 9 9 9 A T T T T T T T T"),
        ("splits=3", "9 T 9", "9 9 9 9 A T T T T T T T T"),
        ("splits=3", "T 7 T", "9 9 9 9 9 9 T T T T T T"),
        ("splits=3", "A 9 A", "A A 7 7 T T T T T T"),
        ("resplit-aces=yes", "A 9 A", "A A A 7 7 T T T T T T"),
        ("hit-aces=yes", "A 9 A", "A 5 5 7 T T T T T T T T"),
        ("hit-aces=yes resplit-aces=yes", "A 6 A", "A A 5 T T T T T T T T T T T T"),
    ];
    let mut resplit_case_count = 0;
    for (rules, initial_cards, rest) in cases {
        let setup = parse_casino_setup(rules);
        let house_rules = setup.house_rules();
        let initial_cards = parse_cards(initial_cards);
        let rest = parse_cards(rest);
        let pair = HandCounts::from_cards(&[initial_cards[0], initial_cards[2]]);
        let upcards = HandCounts::from_cards(&initial_cards[1..2]);
        let shoe = CardCounts::from_cards(
            rest.iter().copied().chain([initial_cards[0], initial_cards[2]]),
        );
        let evaluate_hand = |hand: HandCounts, extras| {
            ChoiceValues::for_hand(
                house_rules,
                shoe.without_cards(hand.cards),
                hand,
                upcards,
                extras,
            )
        };
        let single_split = ExtraChoices {
            remaining_splits: 1,
            ..ExtraChoices::for_initial_hand(house_rules, pair)
        };
        let should_resplit = evaluate_hand(pair, single_split).find_best().0 == Choice::Split;
        resplit_case_count += usize::from(should_resplit && house_rules.max_splits > 1);
        // Resplit if that is optimal, and otherwise play as if there had been no split.
        let mut choice_cache = BTreeMap::new();
        let mut strategy = |game: &TwentyOne| {
            let choices = game.move_validator().list_legal_choices();
            if choices.contains(&Choice::Split) && (game.hands.len() == 1 || should_resplit) {
                return Choice::Split;
            }
            if !choices.contains(&Choice::Hit) {
                return Choice::Stand;
            }
            let hand = HandCounts::from_cards(&game.hands[game.active_hand_index].cards);
            let extras = ExtraChoices {
                can_double: choices.contains(&Choice::Double),
                ..ExtraChoices::default()
            };
            let key: Vec<u8> = hand.cards.iter_points().collect();
            *choice_cache.entry(key).or_insert_with(|| evaluate_hand(hand, extras).find_best().0)
        };
        let mean = compute_mean_over_permutations(&initial_cards, &rest, &mut |permutation| {
            simulate_round(setup, permutation, &mut strategy)
        });
        let blackjack_probability =
            if upcards.total.best_total() == 10 { 1.0 / rest.len() as f64 } else { 0.0 };
        let split = evaluate_hand(pair, ExtraChoices::for_initial_hand(house_rules, pair))
            .filter_choices(|choice| choice == Choice::Split);
        assert_near(
            split.find_best().1,
            (mean + blackjack_probability) / (1.0 - blackjack_probability),
            1e-12,
            rules,
        );
    }
    assert!(resplit_case_count >= 3);
}

#[test]
fn two_split_limit_matches_brute_force() {
    let setup = parse_casino_setup("splits=3 das=no");
    let house_rules = HouseRules { max_splits: 2, ..setup.house_rules() };
    let initial_cards = parse_cards("9 6 9");
    let rest = parse_cards("9 9 9 9 T T T T T T T");
    let mean = compute_mean_over_permutations(&initial_cards, &rest, &mut |permutation| {
        simulate_round(setup, permutation, |game| {
            let can_split = game.move_validator().list_legal_choices().contains(&Choice::Split)
                && game.hands.len() < 3;
            if can_split { Choice::Split } else { Choice::Stand }
        })
    });
    let pair = HandCounts::from_iter([9, 9]);
    let upcards = HandCounts::from_iter([6]);
    let values = ChoiceValues::for_hand(
        house_rules,
        CardCounts::from_cards(rest),
        pair,
        upcards,
        ExtraChoices::for_initial_hand(house_rules, pair),
    );
    assert_near(
        values.filter_choices(|choice| choice == Choice::Split).find_best().1,
        mean,
        1e-12,
        "two splits",
    );
}

#[test]
fn casino_round_value_matches_brute_force() {
    let shoe = parse_cards("A 6 6 6 7 7 T T T T T T T");
    let mut expected_values = Vec::new();
    for rules in ["", "soft17=hit", "surrender=yes", "pays=6:5"] {
        let setup = parse_casino_setup(rules);
        // The coach's split value assumes a fixed strategy, which the split test above covers.
        let house_rules = HouseRules { max_splits: 0, ..setup.house_rules() };
        let mut choice_cache = BTreeMap::new();
        let mut strategy = |game: &TwentyOne| {
            let hand = HandCounts::from_cards(&game.hands[0].cards);
            let key =
                (game.hands[0].cards.clone(), game.dealer_cards[0], game.phase == Phase::Play);
            *choice_cache.entry(key).or_insert_with(|| {
                let mut observation = game.observe();
                observation.unseen_cards = CardCounts::from_cards(shoe.clone())
                    .without_cards(hand.cards)
                    .without_card(game.dealer_cards[0].points());
                observation.choices.retain(|&choice| choice != Choice::Split);
                Decision::from_observation(&observation).unwrap().compute_values().find_best().0
            })
        };
        let mean = compute_mean_over_permutations(&[], &shoe, &mut |permutation| {
            simulate_round(setup, permutation, &mut strategy)
        });
        assert_near(
            StrategyChart::new(house_rules, CardCounts::from_cards(shoe.clone())).expected_value,
            mean,
            1e-12,
            rules,
        );
        assert!(!expected_values.contains(&mean), "{rules} changes nothing in this shoe");
        expected_values.push(mean);
    }
}
