//! Tetris leaderboard categories, game summaries and bot metrics.

use super::rules::Tetris;
use super::rules::event::EndReason;
use super::rules::setup::{ClockMode, Mode, Opponent, TetrisSetup};
use crate::engine::{
    BotMetrics, CategoryModifier, GameSummary, GameTotals, LeaderboardCategory, RankedBy, Rules,
    Status,
};

pub fn build_leaderboard_category(game: &Tetris) -> LeaderboardCategory {
    let TetrisSetup { mode, clock, start_level, line_goal, opponent, ref board } = game.setup;
    let mut modifiers = Vec::new();
    modifiers.extend(line_goal.map(CategoryModifier::LineCount));
    if let Some(opponent) = opponent {
        modifiers.push(CategoryModifier::from_keyword(opponent.name()));
    }
    modifiers.push(CategoryModifier::from_keyword(clock.name()));
    if let Some(level) = start_level {
        modifiers.push(CategoryModifier::StartLevel(level));
    }
    if board.is_some() {
        modifiers.push(CategoryModifier::from_keyword("given"));
    }
    LeaderboardCategory::new(mode.name(), modifiers)
}

fn find_unranked_reason(setup: &TetrisSetup) -> Option<&'static str> {
    match setup.opponent {
        _ if setup.mode == Mode::Zen => Some("zen has no leaderboard"),
        _ if setup.board.is_some() => Some("a given board has no leaderboard"),
        Some(Opponent::None) => Some("versus with no opponent has no leaderboard"),
        Some(Opponent::Program) => Some("games against another program have no leaderboard"),
        _ => (setup.clock == ClockMode::Timed).then_some("a script's clock has no leaderboard"),
    }
}

pub fn build_summary(game: &Tetris) -> GameSummary {
    let points = game.player.score.points.cast_signed();
    let line_count = game.player.score.line_count.cast_signed();
    let piece_count = game.player.piece_count().cast_signed();
    let elapsed_ms = game.player.elapsed_ms().cast_signed();
    let attack = game.player.score.attack.cast_signed();
    let is_timed = game.setup.has_clock() && game.setup.mode.is_race();
    let (key, metric) = match (game.setup.mode.is_ranked_by_time(), game.status()) {
        (true, Status::Won) if is_timed => {
            (Some([-elapsed_ms, -piece_count]), Some(elapsed_ms / 1000))
        }
        (true, Status::Won) => (Some([-piece_count, points]), Some(piece_count)),
        (true, _) => (None, None),
        _ => (Some([points, line_count]), Some(points)),
    };
    let has_topped_out = game.player.end_reason.is_some_and(EndReason::is_top_out);
    let rank_by_score =
        |key| RankedBy::Score { key, label: game.format_result_summary(), is_timed };
    let (ranked_by, metric) = match game.setup.mode {
        Mode::Versus if game.opponent.is_some() => (RankedBy::Streak, None),
        Mode::Versus => (RankedBy::Unranked, Some(attack)),
        Mode::Zen => (RankedBy::Unranked, Some(line_count)),
        _ => (key.map_or(RankedBy::Unranked, rank_by_score), metric),
    };
    GameSummary {
        ranked_by,
        unranked_reason: find_unranked_reason(&game.setup),
        headline: game.format_result_summary(),
        chart_value: metric,
        is_trivial: line_count == 0,
        counters: vec![
            ("lines", line_count),
            ("pieces", piece_count),
            ("tetrises", game.player.score.tetris_count.cast_signed()),
            ("T-spins", game.player.score.spin_count.cast_signed()),
            ("score", points),
            ("attack", attack),
            ("topped_out", has_topped_out.into()),
        ],
    }
}

pub fn compute_bot_metrics(totals: &GameTotals) -> BotMetrics {
    vec![
        ("mean_lines", totals.compute_mean("lines").into()),
        ("topped_out", totals.get_count("topped_out").into()),
        ("mean_score", totals.compute_mean("score").into()),
        ("pieces", totals.get_count("pieces").into()),
        ("attack", totals.get_count("attack").into()),
    ]
}
