//! Renders a player's statistics as text.

use super::{SPARKLINE_BARS, list_categories_by_level};
use crate::accounts::{CategoryTotals, Day, HeadToHead, History, OngoingGame, PastGame, Profile};
use crate::app::columns::render_table;
use crate::collections::sort_by;
use crate::engine::{GameInfo, LeaderboardCategory, Status, Verdict};
use crate::games::CATALOGUE;
use crate::text::format::{escape_unprintable, format_clock, join_list, pluralize};
use crate::text::{Capabilities, Role, Text};

use std::iter::once;

const TREND_GAME_COUNT: usize = 20;
const MAX_DISPLAYED_OPPONENTS: usize = 5;
const HEADERS: [&str; 5] = ["played", "won", "streak", "average", "best"];

pub fn render_statistics(profile: &Profile, capabilities: Capabilities) -> Text {
    let mut text = Text::new();
    let name =
        profile.account().map_or("the guest".into(), |account| escape_unprintable(&account.name));
    text.end_line().push_line(Role::Heading, format_args!("Statistics for {name}"));
    for entry in CATALOGUE {
        text.append(&render_game_statistics(
            profile.history(entry.info.name),
            entry.info,
            capabilities,
        ));
    }
    text
}

/// Renders the statistics of the game in progress, including its counters so far.
pub fn render_statistics_in_game(
    profile: &Profile,
    ongoing: &OngoingGame,
    capabilities: Capabilities,
) -> Text {
    let info = ongoing.session.info();
    let Some(history) = profile.build_provisional_history(ongoing) else {
        return render_game_statistics(profile.history(info.name), info, capabilities);
    };
    let mut text = render_game_statistics(Some(&history), info, capabilities);
    let headline = ongoing.session.position().summarize_result().headline;
    text.append(
        &Text::from_line(
            Role::Plain,
            format_args!("  These counts include the game that you are playing: {headline}."),
        )
        .into_math(),
    );
    text
}

fn render_game_statistics(
    history: Option<&History>,
    info: &GameInfo,
    capabilities: Capabilities,
) -> Text {
    let mut text = Text::new();
    let Some(history) = history.filter(|history| !history.categories.is_empty()) else {
        text.push(Role::Accent, info.title).push_line(Role::Plain, ": no games yet.");
        return text;
    };
    let categories = list_categories_by_level(history, info);

    text.push_line(Role::Accent, info.title);
    let rows = Vec::from_iter(categories.iter().map(|(category, totals)| {
        (category.format_label(info), format_metrics(totals, format_average(history, category)))
    }));
    text.append(&render_metrics_table(rows, capabilities));
    for (category, totals) in categories {
        let notes = collect_notes(info, totals);
        if !notes.is_empty() {
            text.push_line(
                Role::Plain,
                format_args!("  {}: {}", category.format_label(info), notes.join(" ")),
            );
        }
    }
    text.append(&render_trend(&list_recent_games(history), info, capabilities));
    // The opponents' names follow, and are not math.
    let mut text = text.into_math();
    for head_to_head in history.opponents.iter().rev().take(MAX_DISPLAYED_OPPONENTS) {
        text.push_line(Role::Plain, format_args!("  {}", format_head_to_head(head_to_head)));
    }
    if history.daily.finished.is_some() {
        let current_streak = history.daily.get_current_streak(Day::today());
        let longest_streak = history.daily.longest_streak;
        text.push_line(
            Role::Plain,
            format_args!(
                "  Daily streak: {} (longest {longest_streak}).",
                pluralize(current_streak, "day")
            ),
        );
    }
    text
}

/// Formats a head-to-head record: `Against Bob you have won 3 and lost 1.`
pub fn format_head_to_head(HeadToHead { opponent, won, lost, drawn }: &HeadToHead) -> String {
    let name = if opponent.account.is_some() {
        escape_unprintable(&opponent.name)
    } else {
        "guests".into()
    };
    let mut counts = vec![format!("won {won}"), format!("lost {lost}")];
    if *drawn > 0 {
        counts.push(format!("drawn {drawn}"));
    }
    format!("Against {name} you have {}.", join_list(counts, "and"))
}

/// Returns the sentences about one category that follow the table.
fn collect_notes(info: &GameInfo, totals: &CategoryTotals) -> Vec<String> {
    let get_count = |name| totals.counters.get(name).copied().unwrap_or(0);
    let mut notes = Vec::from_iter(format_counters(info, totals).map(|counters| counters + "."));
    if let decisions @ 1.. = get_count(Verdict::CHART_DECISIONS_COUNTER) {
        notes.push(format!(
            "You followed basic strategy in {} of {}.",
            get_count(Verdict::CHART_MATCHES_COUNTER),
            pluralize(decisions, "decision")
        ));
    } else if totals.decisions > 0 {
        notes.push(format!(
            "You chose the best move in {} of {}.",
            totals.best_decisions,
            pluralize(totals.decisions, "decision")
        ));
    }
    if totals.longest_streak > totals.streak.max(1) {
        notes.push(format!("Your longest streak is {} wins.", totals.longest_streak));
    }
    if totals.abandoned > 0 {
        notes.push(format!("You left {} unfinished.", pluralize(totals.abandoned, "game")));
    }
    if let Some(best) = &totals.best_daily {
        notes.push(format!("Your best daily is {}.", escape_unprintable(&best.label)));
    }
    notes
}

fn render_metrics_table(
    rows: Vec<(String, Vec<Option<String>>)>,
    capabilities: Capabilities,
) -> Text {
    if capabilities.is_plain {
        let mut text = Text::new();
        for (name, metrics) in rows {
            let labelled_metrics = HEADERS
                .iter()
                .zip(metrics)
                .filter_map(|(header, value)| Some(format!("{header} {}", value?)));
            text.push_line(
                Role::Plain,
                format_args!("  {name}: {}.", labelled_metrics.collect::<Vec<_>>().join(", ")),
            );
        }
        return text;
    }
    // A column without values gets no header either, so that its width is 0.
    let header = |(column, header): (usize, &&str)| {
        rows.iter().any(|(_, metrics)| metrics[column].is_some()).then(|| header.to_string())
    };
    let header_row = ("level".to_string(), HEADERS.iter().enumerate().map(header).collect());
    let build_row = |role, (name, cells): (String, Vec<Option<String>>)| {
        (role, once(name).chain(cells.into_iter().map(Option::unwrap_or_default)).collect())
    };
    let table_rows = once(build_row(Role::Quiet, header_row))
        .chain(rows.into_iter().map(|row| build_row(Role::Plain, row)));
    render_table("lrrrrl", &table_rows.collect::<Vec<_>>())
}

/// Formats the metrics in the order of [`HEADERS`]. Wins and streaks are omitted if no game was
/// won, lost or drawn, as at the casino.
fn format_metrics(totals: &CategoryTotals, average: Option<String>) -> Vec<Option<String>> {
    let has_outcomes = [totals.won, totals.lost, totals.drawn] != [0; 3];
    let win_percent = 100.0 * f64::from(totals.won) / f64::from(totals.played.max(1));
    vec![
        Some(totals.played.to_string()),
        has_outcomes.then(|| format!("{} ({win_percent:.0}%)", totals.won)),
        has_outcomes.then(|| totals.streak.to_string()),
        average,
        totals.best.as_ref().map(|best| escape_unprintable(&best.label)),
    ]
}

/// Formats the game's counters: `0 won with 21, 2 lost`, or `1 line, 9 pieces`.
fn format_counters(info: &GameInfo, totals: &CategoryTotals) -> Option<String> {
    let format_count = |name: &&str| match totals.counters.get(*name).unwrap_or(&0) {
        1 if name.ends_with("ses") => format!("1 {}", name.trim_end_matches("es")),
        1 => format!("1 {}", name.trim_end_matches('s')),
        count => format!("{count} {name}"),
    };
    let has_counters = info.counters.iter().any(|name| totals.counters.contains_key(*name));
    has_counters.then(|| info.counters.iter().map(format_count).collect::<Vec<_>>().join(", "))
}

/// Returns the winning times of `games` in `category`, or else their scores, with a plural noun and
/// a formatter for them.
fn collect_results<'a>(
    games: impl Iterator<Item = &'a PastGame> + Clone,
    category: &LeaderboardCategory,
) -> (Vec<i64>, &'static str, fn(i64) -> String) {
    let finished_games = games.filter(|past| {
        past.is_counted && past.category == *category && past.status != Status::Playing
    });
    let times =
        Vec::from_iter(finished_games.clone().filter_map(|past| past.elapsed_ms?.try_into().ok()));
    if times.is_empty() {
        (finished_games.filter_map(|past| past.chart_value).collect(), "results", |value| {
            value.to_string()
        })
    } else {
        (times, "times", |ms| format_clock(ms.unsigned_abs()))
    }
}

/// Formats the mean result of the latest games.
fn format_average(history: &History, category: &LeaderboardCategory) -> Option<String> {
    let (results, _, format_result) = collect_results(history.recent_games().iter(), category);
    let sum: f64 = results.iter().map(|&result| result as f64).sum();
    (!results.is_empty()).then(|| format_result((sum / results.len() as f64).round() as i64))
}

pub fn list_recent_games(history: &History) -> Vec<&PastGame> {
    let mut recent: Vec<_> =
        history.past.iter().rev().filter(|past| past.is_counted).take(TREND_GAME_COUNT).collect();
    recent.reverse();
    recent
}

/// Renders a sparkline of the times or scores in the latest game's category, and a letter for each
/// win or loss.
fn render_trend(recent: &[&PastGame], info: &GameInfo, capabilities: Capabilities) -> Text {
    let mut text = Text::new();
    let Some(latest) = recent.last() else { return text };
    let (results, noun, format_result) = collect_results(recent.iter().copied(), &latest.category);
    if let (Some(&min_result), Some(&max_result)) = (results.iter().min(), results.iter().max())
        && results.len() > 1
    {
        text.push_display(
            Role::Plain,
            format_args!("  Recent {noun} at {}: ", latest.category.format_label(info)),
        );
        if capabilities.has_unicode && min_result < max_result {
            let compute_bar_index = |result: i64| {
                (result.abs_diff(min_result) as f64 / max_result.abs_diff(min_result) as f64 * 7.0)
                    .round() as usize
            };
            let bars: String =
                results.iter().map(|&result| SPARKLINE_BARS[compute_bar_index(result)]).collect();
            text.push(Role::Accent, &bars).push_line(
                Role::Plain,
                format_args!(" ({} to {})", format_result(min_result), format_result(max_result)),
            );
        } else {
            text.push_line(
                Role::Plain,
                join_list(results.into_iter().map(format_result), "and") + ".",
            );
        }
    }
    if latest.chart_value.is_some() {
        return text;
    }
    text.push(Role::Plain, "  Recent games, oldest first:");
    for past in recent {
        let role = match past.status {
            Status::Won => Role::Success,
            Status::Lost => Role::Danger,
            _ => Role::Quiet,
        };
        let result_label = past.outcome_label();
        text.push(Role::Plain, " ").push(
            role,
            &if capabilities.is_plain {
                result_label.into()
            } else {
                result_label[..1].to_uppercase()
            },
        );
    }
    if !capabilities.is_plain {
        let mut result_labels: Vec<_> = recent.iter().map(|past| past.outcome_label()).collect();
        sort_by(&mut result_labels, Ord::cmp);
        result_labels.dedup();
        let legend: Vec<_> = result_labels
            .iter()
            .map(|result_label| format!("{} = {result_label}", result_label[..1].to_uppercase()))
            .collect();
        text.push_display(Role::Quiet, format_args!(" ({})", legend.join(", ")));
    }
    text.end_line();
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::find_game;

    #[test]
    fn counters_are_pluralized_by_count() {
        let counts = [("lines", 4), ("pieces", 1), ("tetrises", 1)];
        let counters = counts.map(|(name, count)| (name.into(), count)).into_iter().collect();
        let formatted = format_counters(
            find_game("tetris").unwrap().info,
            &CategoryTotals { counters, ..CategoryTotals::default() },
        );
        assert_eq!(formatted.unwrap(), "4 lines, 1 piece, 1 tetris, 0 T-spins");
    }

    #[test]
    fn table_omits_wins_and_streaks_without_outcomes() {
        let build_row = |name: &str, totals| (name.to_string(), format_metrics(&totals, None));
        let casino = build_row("Casino", CategoryTotals { played: 2, ..CategoryTotals::default() });
        let hidden = build_row(
            "Hidden",
            CategoryTotals { played: 3, won: 2, lost: 1, ..CategoryTotals::default() },
        );
        assert_eq!(
            render_metrics_table(vec![casino.clone()], Capabilities::PIPE).as_str(),
            "  level   played\n  Casino       2\n"
        );
        assert_eq!(
            render_metrics_table(vec![hidden.clone(), casino], Capabilities::PIPE)
                .as_str()
                .lines()
                .collect::<Vec<_>>(),
            [
                "  level   played      won  streak",
                "  Hidden       3  2 (67%)       0",
                "  Casino       2"
            ]
        );
        assert_eq!(
            render_metrics_table(vec![hidden], Capabilities::PIPE.into_plain()).as_str(),
            "  Hidden: played 3, won 2 (67%), streak 0.\n"
        );
    }
}
