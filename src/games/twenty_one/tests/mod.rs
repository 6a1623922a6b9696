mod brute_force;
mod coach;
mod full_screen;
mod rules;
mod tables;
mod trainer;
mod ui;

use serde_json::Value;

use super::coach::{ChoiceValues, Decision};
use super::rules::TwentyOne;
use super::rules::event::TwentyOneEvent;
use super::rules::hand::Phase;
use super::rules::notation::TwentyOneMove;
use super::rules::setup::{TwentyOneLevel, TwentyOneSetup};
use super::rules::shoe::Shoe;
use crate::engine::{Contract, Game, Options, Rules};
use crate::games::cards::{Card, CardPattern};
use crate::random::SeededRng;

fn parse_cards(text: &str) -> Vec<Card> {
    CardPattern::draw_all(&CardPattern::parse_all(text).unwrap(), 6).unwrap()
}

const CLASSIC: TwentyOneSetup = TwentyOneSetup::from_level(TwentyOneLevel::Classic);
const HIDDEN: TwentyOneSetup = TwentyOneSetup::from_level(TwentyOneLevel::Hidden);
const CASINO: TwentyOneSetup = TwentyOneSetup::from_level(TwentyOneLevel::Casino);

/// Parses options of the form `decks=2 das=no`.
fn parse_options(text: &str) -> Options {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    Options::from_pairs(&pairs.collect::<Vec<_>>())
}

fn parse_casino_setup(rules: &str) -> TwentyOneSetup {
    TwentyOneSetup::from_options(&parse_options(rules), TwentyOneLevel::Casino).unwrap()
}

fn start_seeded_game(setup: TwentyOneSetup, seed: u64) -> TwentyOne {
    TwentyOne::start(&setup, TwentyOne::INFO.rules_version, seed).unwrap().0
}

/// Plays the comma-separated `lines` from a shoe that starts with `top_cards`. Returns the game and
/// the events of the last move.
fn play_stacked_game(
    setup: TwentyOneSetup,
    top_cards: &str,
    lines: &str,
) -> (TwentyOne, Vec<TwentyOneEvent>) {
    let shoe = Shoe::with_top_cards(setup.house_rules(), 0, &parse_cards(top_cards));
    let (mut game, mut events) = TwentyOne::from_shoe(setup, shoe);
    for line in lines.split_terminator(',') {
        events = game.apply_move(&TwentyOneMove::parse(line).unwrap()).unwrap();
    }
    (game, events)
}

fn serialize_view(game: &TwentyOne) -> Value {
    serde_json::to_value(game.to_json_view()).unwrap()
}

fn compute_values(game: &TwentyOne) -> Option<ChoiceValues> {
    Decision::from_observation(&game.observe()).map(|decision| decision.compute_values())
}

fn assert_near(actual: f64, expected: f64, tolerance: f64, case: &str) {
    assert!((actual - expected).abs() <= tolerance, "{case}: expected {expected}, got {actual}");
}

/// Chooses a random legal move other than leaving. It always splits if it can, since pairs are
/// rare.
fn choose_random_move(game: &TwentyOne, rng: &mut SeededRng) -> TwentyOneMove {
    if game.phase == Phase::Bet {
        let max_bet = if rng.next_below(8) == 0 { 500 } else { 40 };
        return TwentyOneMove::Bet(game.bankroll.clamp_bet(rng.next_below(max_bet) as u32));
    }
    let choices = game.move_validator().list_legal_choices();
    let split = choices.iter().find(|choice| choice.name() == "split");
    TwentyOneMove::Choose(*split.unwrap_or(&choices[rng.next_below(choices.len())]))
}

pub const CONTRACT: Contract = Contract {
    variants: &[
        "level=casino table=single surrender=yes",
        "level=casino decks=1 resplit-aces=yes",
        "level=casino hit-aces=yes",
    ],
    endless_levels: &[],
    hides_secrets: |level, view| {
        level == "classic"
            || view["phase"] == "bet"
            || view["dealer"]["cards"].as_array().unwrap()[1..] == ["??"]
    },
    indistinguishable_deals: &[("level=hidden", ""), ("level=casino", "bet 10")],
    pinned_records: &[include_str!("single_table.json"), include_str!("split_aces.json")],
};
