//! The leaderboards of one game.

use unicode_width::UnicodeWidthStr;

use super::{find_level_index, list_categories_by_level};
use crate::accounts::leaderboard::{LeaderboardKey, LeaderboardRow};
use crate::accounts::{Day, History, Profile, RankedResult};
use crate::app::columns::render_table;
use crate::collections::sort_by;
use crate::engine::GameInfo;
use crate::store::StoreError;
use crate::text::format::{escape_unprintable, truncate_text};
use crate::text::{Role, Text};

const MAX_DISPLAYED_RANK: usize = 20;

/// Renders the game's leaderboards. `show_dates` is false for scripts, whose output must not depend
/// on the date.
pub fn render_leaderboards(
    profile: &Profile,
    info: &GameInfo,
    show_dates: bool,
) -> Result<Text, StoreError> {
    let mut boards = profile.read_leaderboards(info.name)?;
    let today = Day::today();
    boards.retain(|(board, _)| board.daily.is_none_or(|day| day == today));
    let build_sort_key = |board: &LeaderboardKey| {
        (board.daily, find_level_index(info, &board.category), board.category.clone())
    };
    sort_by(&mut boards, |(lhs, _), (rhs, _)| build_sort_key(lhs).cmp(&build_sort_key(rhs)));
    let mut text = Text::new();
    text.end_line().push_line(Role::Heading, format_args!("{}: leaderboards", info.title));
    if boards.is_empty() {
        text.push_line(
            Role::Plain,
            "No game has ranked yet. Finish one without a hint, an undo or a chosen seed.",
        );
    }
    for (board, standings) in boards {
        let heading = if board.daily.is_some() { "Today's challenge: " } else { "" };
        text.push_line(
            Role::Accent,
            format_args!("{heading}{}", board.category.format_label(info)),
        );
        let is_visible = |standing: &&LeaderboardRow| {
            standing.is_viewer || standing.rank.is_some_and(|rank| rank <= MAX_DISPLAYED_RANK)
        };
        let rows: Vec<_> = standings
            .iter()
            .filter(is_visible)
            .map(|standing| format_standing(standing, show_dates))
            .collect();
        text.append(&render_table("rurll", &rows));
    }
    if let Some(history) = profile.history(info.name) {
        text.append(&render_personal_bests(history, info, show_dates));
    }
    Ok(text.into_math())
}

/// Renders the viewer's top ten in each category that has several results or a daily best.
fn render_personal_bests(history: &History, info: &GameInfo, show_dates: bool) -> Text {
    let format_result = |rank: String, result: &RankedResult| {
        let day = if show_dates { result.day.to_string() } else { String::new() };
        (Role::Plain, vec![rank, escape_unprintable(&result.label), day])
    };
    let mut categories = list_categories_by_level(history, info);
    categories.retain(|(_, totals)| totals.top.len() > 1 || totals.best_daily.is_some());

    let mut text = Text::new();
    for (category, totals) in categories {
        let top_rows =
            (1..).zip(&totals.top).map(|(rank, result)| format_result(format!("{rank}."), result));
        let daily_rows =
            totals.best_daily.iter().map(|result| format_result("best daily".into(), result));
        text.push_line(
            Role::Accent,
            format_args!("Your own top ten: {}", category.format_label(info)),
        );
        text.append(&render_table("rrl", &top_rows.chain(daily_rows).collect::<Vec<_>>()));
    }
    text
}

fn format_standing(standing: &LeaderboardRow, show_dates: bool) -> (Role, Vec<String>) {
    let (role, viewer_marker) =
        if standing.is_viewer { (Role::Success, "(you)") } else { (Role::Plain, "") };
    let rank = standing.rank.map_or("-".into(), |rank| format!("{rank}."));
    let day = if show_dates { standing.score.day.to_string() } else { String::new() };
    // A name of 32 double-width characters would leave no space for the result.
    let name = truncate_text(&standing.name, if standing.name.width() > 32 { 14 } else { 32 });
    (role, vec![rank, name, escape_unprintable(&standing.score.label), day, viewer_marker.into()])
}
