//! Evaluates a decision by the chart, which is what the player learns, and then by the shoe where
//! that differs.

use super::format::{describe_situation, format_count};
use super::{ChoiceValues, CountIndex, Decision};
use crate::engine::{ChartVerdict, Verdict};
use crate::games::twenty_one::rules::hand::Phase;
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::games::twenty_one::rules::observation::Observation;

/// The minimum advantage over the chart's choice, in bets, that a verdict reports.
const MIN_REPORTED_ADVANTAGE: f64 = 0.005;

pub fn evaluate_choice(observation: &Observation, choice: Choice) -> Option<Verdict> {
    let house_rules = observation.house_rules;
    let decision = Decision::from_observation(observation)?;
    let values = decision.compute_values();
    let cost = values.compute_cost(choice)?;
    let chart_values = decision.compute_chart_values();
    let chart_cost = chart_values.compute_cost(choice)?;
    let (chart_choice, _) = chart_values.find_best();

    let round_suffix = if house_rules.has_chips {
        format!(" in round {}", observation.round_number)
    } else {
        "".into()
    };
    let chart_clause = format!("the chart says {}", chart_choice.display_name(house_rules));
    let reason = values
        .compute_cost(chart_choice)
        .filter(|&advantage| advantage >= MIN_REPORTED_ADVANTAGE)
        .and_then(|_| {
            explain_chart_deviation(house_rules, &decision, &values, chart_choice, "was")
        });
    let remark = match &reason {
        _ if choice == chart_choice => format!("{chart_clause}, as you did."),
        Some(_) if cost == 0.0 => format!("{chart_clause}, but you did better."),
        Some(_) => {
            format!(
                "{chart_clause}, which is usually worth {} more.",
                format_cost_in_bets(chart_cost)
            )
        }
        None if cost == 0.0 => {
            format!("{chart_clause}, and here the two are as good as each other.")
        }
        None => format!("{chart_clause}, which was worth {} more.", format_cost_in_bets(cost)),
    };
    let mut comment = format!(
        "{} {}{round_suffix}: {remark}",
        choice.format_title(house_rules),
        describe_decision(observation)
    );
    let chart = ChartVerdict {
        choice: chart_choice.name(),
        label: chart_choice.display_name(house_rules),
        cost: chart_cost,
        is_suboptimal: reason.is_some(),
    };
    if let Some(reason) = reason {
        comment += &format!(" {reason}");
    }
    Some(Verdict::new(cost, comment).with_chart(chart))
}

/// Explains why `chart_choice` is not the best here, if it is not. `tense` is `is` or `was`.
pub fn explain_chart_deviation(
    house_rules: HouseRules,
    decision: &Decision,
    values: &ChoiceValues,
    chart_choice: Choice,
    tense: &str,
) -> Option<String> {
    let (best_choice, _) = values.find_best();
    let advantage = values.compute_cost(chart_choice).filter(|_| chart_choice != best_choice)?;
    let gain = format!(
        "{} {tense} worth {} more",
        to_noun_phrase(best_choice, house_rules),
        format_cost_in_bets(advantage)
    );
    Some(
        match decision
            .find_count_index(best_choice)
            .filter(|(index, _)| [index.choice_below, index.choice_above].contains(&chart_choice))
        {
            Some((index, count)) => {
                format!("{}: {gain}.", describe_count_index(index, count, house_rules))
            }
            None if house_rules.has_chips => {
                format!("No count would tell you so, but with these exact cards {gain}.")
            }
            None => format!("The chart looks only at totals. With these exact cards {gain}."),
        },
    )
}

/// Describes `index`: `The true count is +2, and from 0 up you stand`.
pub fn describe_count_index(index: CountIndex, true_count: i64, house_rules: HouseRules) -> String {
    let threshold = format_count(index.true_count);
    let range = if true_count >= index.true_count {
        format!("from {threshold} up")
    } else {
        format!("below {threshold}")
    };
    format!(
        "The true count is {}, and {range} you {}",
        format_count(true_count),
        index.choice_at(true_count).display_name(house_rules)
    )
}

/// Describes the decision: `on hard 16 against the dealer's 10`.
pub fn describe_decision(observation: &Observation) -> String {
    match observation.phase {
        Phase::Insurance => "against the dealer's ace".into(),
        _ => describe_situation(
            observation.house_rules,
            &observation.hand,
            &observation.dealer_cards,
        ),
    }
}

const fn to_noun_phrase(choice: Choice, house_rules: HouseRules) -> &'static str {
    match choice {
        Choice::Hit => "a hit",
        Choice::Stand if house_rules.has_chips => "standing",
        Choice::Stand => "holding",
        Choice::Double => "a double",
        Choice::Split => "a split",
        Choice::Insure => "insurance",
        Choice::Decline => "declining",
        Choice::Surrender => "a surrender",
    }
}

fn format_cost_in_bets(value: f64) -> String {
    match value {
        ..0.0005 => "under 0.001 of a bet".into(),
        ..0.01 => format!("{value:.3} of a bet"),
        ..1.0 => format!("{value:.2} of a bet"),
        _ => format!("{value:.2} bets"),
    }
}
