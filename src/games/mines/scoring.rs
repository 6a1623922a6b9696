//! Minesweeper's leaderboard categories, game summaries and bot metrics.

use std::cmp::Ordering;

use serde_json::{Map, Value};

use super::rules::Mines;
use super::rules::layout::MineLayout;
use super::rules::level::MinesLevel;
use super::rules::setup::{DealMode, MinesSetup};
use super::rules::zini::compute_zini;
use crate::engine::{
    BotMetrics, CategoryModifier, GameSummary, GameTotals, LeaderboardCategory, RankedBy,
};
use crate::text::format::pluralize;

pub fn build_leaderboard_category(game: &Mines) -> LeaderboardCategory {
    let deal = CategoryModifier::from_keyword(game.setup.actual_deal().name());
    LeaderboardCategory::new(game.setup.level.name(), vec![deal])
}

fn find_unranked_reason(setup: &MinesSetup) -> Option<&'static str> {
    match setup.deal {
        DealMode::Imported => Some("a given board has no leaderboard"),
        _ => (setup.level == MinesLevel::Custom).then_some("custom sizes have no leaderboard"),
    }
}

pub fn build_summary(game: &Mines) -> GameSummary {
    let moves_text = pluralize(game.move_count, "move");
    let (ranked_by, headline) =
        match game.revealed_layout().filter(|_| game.exploded_cell.is_none()) {
            Some(layout) => {
                let work = layout.compute_3bv();
                (RankedBy::Time { work, unit: "3BV" }, format!("{moves_text}, 3BV {work}"))
            }
            None => (
                RankedBy::Unranked,
                format!("{moves_text}, {} left", pluralize(game.hidden_safe_count, "cell")),
            ),
        };
    let counters =
        vec![("moves", game.move_count as i64), ("fallbacks", game.setup.is_fallback.into())];
    GameSummary {
        ranked_by,
        unranked_reason: find_unranked_reason(&game.setup),
        headline,
        chart_value: None,
        counters,
        is_trivial: false,
    }
}

pub fn build_replay_fields(game: &Mines) -> Map<String, Value> {
    let compute_metrics =
        |layout| [("3bv", MineLayout::compute_3bv(layout)), ("zini", compute_zini(layout))];
    let fields = game.layout().into_iter().flat_map(compute_metrics);
    fields.map(|(name, count)| (name.into(), count.into())).collect()
}

/// Returns `three_bv` as a percentage of all clicks, including wasted clicks.
pub fn compute_efficiency(game: &Mines, three_bv: usize) -> f64 {
    100.0 * three_bv as f64 / game.click_count() as f64
}

/// Describes how the click count of a win compares with the board's ZiNi.
pub fn describe_click_count(game: &Mines) -> Option<String> {
    let layout = game.revealed_layout().filter(|_| game.exploded_cell.is_none())?;
    let clicks_text = pluralize(game.click_count(), "click");
    let wasted_text = match game.wasted_click_count {
        0 => String::new(),
        wasted_count => format!(", and {wasted_count} did nothing"),
    };

    let zini_count = compute_zini(layout);
    let comparison = match game.click_count().cmp(&zini_count) {
        Ordering::Greater => {
            format!("With flags and chords, {zini_count} would have done (its ZiNi)")
        }
        Ordering::Equal => "That matches the board's ZiNi, a good player's count".into(),
        Ordering::Less => {
            format!("That beats the board's ZiNi of {zini_count}, a good player's count")
        }
    };
    Some(format!("You made {clicks_text}{wasted_text}. {comparison}."))
}

pub fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
    let win_rate = totals.win_count as f64 / totals.game_count as f64;
    let standard_error = (win_rate * (1.0 - win_rate) / totals.game_count as f64).sqrt();
    let mut metrics = vec![
        ("win_rate", win_rate.into()),
        ("standard_error", standard_error.into()),
        ("mean_moves", totals.compute_mean("moves").into()),
    ];
    if let count @ 1.. = totals.get_count("fallbacks") {
        metrics.push(("no_fair_layout", count.into()));
    }
    metrics
}
