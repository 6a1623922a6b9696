//! Memory's leaderboard categories, game summaries and bot metrics.

use super::rules::Memory;
use super::rules::setup::MemorySetup;
use crate::engine::{
    BotMetrics, CategoryModifier, GameSummary, GameTotals, LeaderboardCategory, RankedBy,
};
use crate::text::format::pluralize;

const TURNS_COUNTER: &str = "turns";
const SCORE_COUNTER: &str = "score";

pub fn build_leaderboard_category(game: &Memory) -> LeaderboardCategory {
    let MemorySetup { level, pair_count, opponent } = game.setup;
    let mut modifiers = Vec::new();
    if let Some(opponent) = opponent {
        modifiers.push(CategoryModifier::from_keyword(opponent.name()));
    }
    modifiers.push(CategoryModifier::PairCount(pair_count as u64));
    LeaderboardCategory::new(level.name(), modifiers)
}

pub fn build_summary(game: &Memory) -> GameSummary {
    let [score, opponent_score] =
        [game.own_seat(), 1 - game.own_seat()].map(|seat| game.scores[seat]);
    let turn_count = game.turn_count as i64;
    let headline = match game.setup.opponent {
        Some(_) => format!("{} to {opponent_score}", pluralize(score, "pair")),
        None => format!("score {score} in {}", pluralize(turn_count, "turn")),
    };
    let ranked_by = if game.setup.opponent.is_none() && game.count_remaining_pairs() == 0 {
        RankedBy::Score { key: [score, -turn_count], label: headline.clone(), is_timed: false }
    } else {
        RankedBy::Unranked
    };
    let counters = vec![(TURNS_COUNTER, turn_count), (SCORE_COUNTER, score)];
    GameSummary {
        ranked_by,
        unranked_reason: game.setup.opponent.map(|_| "versus has no leaderboard"),
        headline,
        chart_value: Some(score),
        counters,
        is_trivial: score <= 0,
    }
}

pub fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
    vec![
        ("mean_turns", totals.compute_mean(TURNS_COUNTER).into()),
        ("mean_score", totals.compute_mean(SCORE_COUNTER).into()),
    ]
}
