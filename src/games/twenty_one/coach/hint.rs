//! The coach's hints.

use serde_json::Map;

use super::format::{describe_bust_probability, describe_edge, format_signed, serialize_values};
use super::trainer::{describe_decision, evaluate_choice, explain_chart_deviation};
use super::{ChoiceValues, Decision, StrategyChart, compute_kelly_bet};
use crate::engine::{Coach, Hint, Verdict};
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::bankroll::MIN_BET;
use crate::games::twenty_one::rules::card_counts::CardCounts;
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::TwentyOneMove;
use crate::games::twenty_one::rules::observation::Observation;
use crate::games::twenty_one::rules::total::TEN;
use crate::text::format::join_list;

impl Coach for TwentyOne {
    type Highlights = ();

    /// Always bets the minimum, so that the bot's return measures only its play.
    fn recommend_moves(observation: &Observation) -> Vec<TwentyOneMove> {
        let to_best_move =
            |decision: Decision| TwentyOneMove::Choose(decision.compute_values().find_best().0);
        vec![
            Decision::from_observation(observation)
                .map_or(TwentyOneMove::Bet(MIN_BET), to_best_move),
        ]
    }

    fn compute_hint(observation: &Observation) -> Hint<()> {
        Decision::from_observation(observation).map_or_else(
            || build_bet_hint(observation),
            |decision| build_hand_hint(observation, &decision),
        )
    }

    /// Measures the cost in bets.
    fn evaluate_move(observation: &Observation, &player_move: &TwentyOneMove) -> Option<Verdict> {
        let TwentyOneMove::Choose(choice) = player_move else { return None };
        evaluate_choice(observation, choice)
    }
}

fn build_bet_hint(observation: &Observation) -> Hint<()> {
    let Observation { house_rules, unseen_cards, bankroll, .. } = *observation;
    let is_full_shoe = unseen_cards == CardCounts::from_decks(house_rules.deck_count);
    let expected_value = if is_full_shoe {
        StrategyChart::for_full_shoe(house_rules).expected_value
    } else {
        StrategyChart::new(house_rules, unseen_cards).expected_value
    };
    let bet = compute_kelly_bet(expected_value, bankroll);
    let chips = bankroll.chips;
    let advice = match bet {
        _ if expected_value <= 0.0 => "So make the smallest bet.".into(),
        MIN_BET => {
            format!("With {chips} chips, that is too little to be worth a larger bet.")
        }
        _ => format!("Your {chips} chips grow fastest if you bet {bet} (Kelly's rule)."),
    };
    let explanation = format!(
        "With the {} cards that are left and the best play, {}. {advice}",
        unseen_cards.card_count(),
        describe_edge(expected_value)
    );
    let details = Map::from_iter([("value".into(), expected_value.into())]);
    Hint { line: TwentyOneMove::Bet(bet).to_string(), explanation, highlights: (), details }
}

fn build_hand_hint(observation: &Observation, decision: &Decision) -> Hint<()> {
    let house_rules = observation.house_rules;
    let values = decision.compute_values();
    let (best_choice, _) = values.find_best();
    let risk = match values.bust_probability {
        Some(probability) => describe_bust_probability(probability),
        None => format!(
            "Insurance pays if over a third of the unseen cards are worth 10, and {} of {} are.",
            observation.unseen_cards.count_value(TEN),
            observation.unseen_cards.card_count()
        ),
    };
    let mut explanation = format!(
        "It is best to {} {}. {} {risk}",
        best_choice.display_name(house_rules),
        describe_decision(observation),
        describe_values(&values, house_rules)
    );
    let (chart_choice, _) = decision.compute_chart_values().find_best();
    if let Some(reason) =
        explain_chart_deviation(house_rules, decision, &values, chart_choice, "is")
    {
        explanation +=
            &format!(" The chart says {}. {reason}", chart_choice.display_name(house_rules));
    }
    Hint {
        line: best_choice.display_name(house_rules).into(),
        explanation,
        highlights: (),
        details: serialize_values(&values),
    }
}

pub fn describe_values(values: &ChoiceValues, house_rules: HouseRules) -> String {
    let entries = values.entries.iter().map(|&(choice, expected_value)| {
        format!(
            "{} {}",
            choice.display_name(house_rules),
            format_signed(expected_value, choose_precision(values))
        )
    });
    format!("On average, in bets won: {}.", join_list(entries, "and"))
}

/// Returns enough decimal places to distinguish the best choice from the second best.
fn choose_precision(values: &ChoiceValues) -> usize {
    let mut costs = values.entries.iter().filter_map(|&(choice, _)| values.compute_cost(choice));
    if costs.any(|cost| cost > 0.0 && cost < 0.001) { 6 } else { 3 }
}
