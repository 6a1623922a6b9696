//! Serializes a player's statistics as JSON.

use serde_json::{Map, Value, json};

use super::stats::list_recent_games;
use crate::accounts::{
    CategoryTotals, Day, HeadToHead, History, OngoingGame, PastGame, Profile, RankedResult,
};
use crate::engine::LeaderboardCategory;
use crate::games::CATALOGUE;

pub fn serialize_statistics(profile: &Profile) -> Value {
    let empty_history = History::default();
    let games = CATALOGUE.iter().map(|entry| {
        (
            entry.info.name.to_string(),
            serialize_history(profile.history(entry.info.name).unwrap_or(&empty_history)),
        )
    });
    json!({"name": profile.account().map(|account| &account.name), "games": games.collect::<Map<_, _>>()})
}

pub fn serialize_statistics_in_game(profile: &Profile, ongoing: &OngoingGame) -> Value {
    let mut statistics = serialize_statistics(profile);
    if let Some(history) = profile.build_provisional_history(ongoing) {
        statistics["games"][ongoing.session.info().name] = serialize_history(&history);
    }
    statistics
}

fn serialize_history(history: &History) -> Value {
    let serialize_result =
        |ranked: &RankedResult| json!({"label": ranked.label, "day": ranked.day});
    let serialize_level = |(category, totals): (&LeaderboardCategory, &CategoryTotals)| {
        let fields = json!({
            "played": totals.played,
            "won": totals.won,
            "lost": totals.lost,
            "drawn": totals.drawn,
            "abandoned": totals.abandoned,
            "streak": totals.streak,
            "longest_streak": totals.longest_streak,
            "best": totals.best.as_ref().map(serialize_result),
            "best_daily": totals.best_daily.as_ref().map(serialize_result),
            "top": totals.top.iter().map(serialize_result).collect::<Vec<_>>(),
            "counts": totals.counters,
            "decisions": totals.decisions,
            "best_decisions": totals.best_decisions,
        });
        (category.to_string(), fields)
    };
    let sum_totals = |count: fn(&CategoryTotals) -> u32| {
        history.categories.values().map(|totals| u64::from(count(totals))).sum::<u64>()
    };
    let serialize_game = |past: &&PastGame| json!({"level": past.category, "result": past.outcome_label(), "score": past.chart_value});
    let serialize_opponent = |head_to_head: &HeadToHead| json!({"name": head_to_head.opponent.name, "won": head_to_head.won, "lost": head_to_head.lost, "drawn": head_to_head.drawn});
    json!({
        "played": sum_totals(|totals| totals.played),
        "won": sum_totals(|totals| totals.won),
        "levels": history.categories.iter().map(serialize_level).collect::<Map<_, _>>(),
        "recent": list_recent_games(history).iter().map(serialize_game).collect::<Vec<_>>(),
        "rivals": history.opponents.iter().rev().map(serialize_opponent).collect::<Vec<_>>(),
        "daily_streak": history.daily.get_current_streak(Day::today()),
        "longest_daily_streak": history.daily.longest_streak,
    })
}
