//! Twenty-One's leaderboard categories, game summaries and bot metrics.

use super::rules::TwentyOne;
use super::rules::bankroll::STARTING_CHIPS;
use crate::engine::{CategoryModifier, GameSummary, LeaderboardCategory, RankedBy};
use crate::text::format::pluralize;

pub fn build_leaderboard_category(game: &TwentyOne) -> LeaderboardCategory {
    let modifier = game.setup.table.map(|_| CategoryModifier::from_keyword("custom"));
    LeaderboardCategory::new(game.setup.level.name(), Vec::from_iter(modifier))
}

fn find_unranked_reason(game: &TwentyOne) -> Option<&'static str> {
    if game.setup.table.is_some() {
        return Some("only the usual table has a leaderboard");
    }
    (game.is_over && game.ledger.round_count() == 0).then_some("no round was played")
}

pub fn build_summary(game: &TwentyOne) -> GameSummary {
    let counters = game.ledger.list_counters();
    let unranked_reason = find_unranked_reason(game);
    if !game.house_rules.has_chips {
        let player_total = game.hands[0].total().best_total();
        let dealer_total = game.dealer_total().best_total();
        let headline = format!("{player_total} against {dealer_total}");
        return GameSummary {
            ranked_by: RankedBy::Streak,
            unranked_reason,
            headline,
            chart_value: None,
            counters,
            is_trivial: false,
        };
    }
    let chips = game.bankroll.chips.into();
    let label = pluralize(game.bankroll.chips, "chip");
    GameSummary {
        headline: format!("{label} after {}", pluralize(game.ledger.round_count(), "round")),
        ranked_by: if game.is_over {
            RankedBy::Score { key: [chips, 0], label, is_timed: false }
        } else {
            RankedBy::Unranked
        },
        unranked_reason,
        chart_value: Some(chips),
        is_trivial: game.bankroll.chips <= STARTING_CHIPS,
        counters,
    }
}
