//! Formats hands, values and rules, for all of the game's output.

use serde_json::{Map, Value};

use super::ChoiceValues;
use crate::games::cards::{Card, Face};
use crate::games::twenty_one::rules::card_counts::HandCounts;
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::table_rules::Soft17;
use crate::games::twenty_one::rules::total::{ACE, Total};
use crate::text::format::{join_list, pluralize};

/// Describes the hands: `on hard 16 against the dealer's 10`.
pub fn describe_situation(house_rules: HouseRules, hand: &[Card], dealer: &[Card]) -> String {
    let name = |points: u8| if points == ACE { "ace".into() } else { points.to_string() };
    let player_text =
        match HandCounts::from_cards(hand).pair_value().filter(|_| house_rules.max_splits > 0) {
            Some(points) => format!("a pair of {}s", name(points)),
            None => Total::from_cards(hand).to_string(),
        };
    let dealer_text = match dealer {
        [upcard] => name(upcard.points()),
        upcards => format_total(Total::from_cards(upcards)),
    };
    format!("on {player_text} against the dealer's {dealer_text}")
}

pub fn describe_bust_probability(probability: f64) -> String {
    if probability == 0.0 {
        return "One more card cannot bust this hand.".into();
    }
    format!("One more card busts this hand {:.1}% of the time.", 100.0 * probability)
}

pub fn format_signed(value: f64, decimals: usize) -> String {
    format!("{value:+.decimals$}").replace('-', "−")
}

/// Formats `count` as `+2`, `0` or `−1`.
pub fn format_count(count: i64) -> String {
    if count == 0 { "0".into() } else { format_signed(count as f64, 0) }
}

/// Returns the JSON fields of a hint and of an analysis.
pub fn serialize_values(values: &ChoiceValues) -> Map<String, Value> {
    let entries =
        values.entries.iter().map(|&(choice, value)| (choice.name().into(), value.into()));
    let mut fields = Map::new();
    fields.insert("values".into(), Value::Object(entries.collect()));
    fields.insert("best".into(), values.find_best().0.name().into());
    if let Some(probability) = values.bust_probability {
        fields.insert("bust".into(), probability.into());
    }
    fields
}

pub fn format_total(total: Total) -> String {
    match total.best_total() {
        best_total if total.is_bust() => format!("{best_total}, bust"),
        ..=20 if total.is_soft() => total.to_string(),
        best_total => best_total.to_string(),
    }
}

pub fn describe_faces(faces: &[Face]) -> String {
    let name = |face: &Face| match face {
        Face::Up(card) => format!("the {}", card.format_long_name()),
        Face::Down => "a card face down".into(),
    };
    join_list(faces.iter().map(name), "and")
}

pub fn describe_house_rules(house_rules: HouseRules) -> String {
    let soft17 = if house_rules.soft17 == Soft17::Hit { "hits" } else { "stands on" };
    let mut rules =
        vec![pluralize(house_rules.deck_count, "deck"), format!("dealer {soft17} soft 17")];
    if let Some(payout) = house_rules.blackjack_payout {
        rules.push(format!("blackjack pays {}", payout.name()));
    }
    rules.push(format!("split to {} hands", house_rules.max_splits + 1));
    rules.push(format!(
        "{}double after a split",
        if house_rules.can_double_after_split { "" } else { "no " }
    ));
    rules.push(format!("{} surrender", if house_rules.can_surrender { "late" } else { "no" }));
    if house_rules.can_resplit_aces {
        rules.push("aces may be split again".into());
    }
    if house_rules.can_hit_split_aces {
        rules.push("split aces may be hit".into());
    }
    format!("This table: {}.", rules.join(", "))
}

/// Lists the rules that a casino prints on its felt.
pub fn list_felt_rules(house_rules: HouseRules) -> Vec<String> {
    let soft17 = if house_rules.soft17 == Soft17::Hit { "hits" } else { "stands on" };
    let mut rules = Vec::new();
    if let Some(payout) = house_rules.blackjack_payout {
        rules.push(format!("Blackjack pays {}", payout.name().replace(':', " to ")));
    }
    rules.push(format!("The dealer {soft17} soft 17"));
    rules.push(format!("Dealt from {}", pluralize(house_rules.deck_count, "deck")));
    rules
}

/// Describes the edge of a round whose expected `value` is in bets.
pub fn describe_edge(value: f64) -> String {
    let owner = if value > 0.0 { "your" } else { "the house" };
    format!("{owner} edge is {:.3}%", 100.0 * value.abs())
}
