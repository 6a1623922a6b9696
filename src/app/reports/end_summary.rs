//! The summary after a game's result: its time and its ranking.

use crate::accounts::{GameMeta, GameOutcome, OngoingGame, Profile, UntimedReason};
use crate::engine::{RankedBy, SolvedWork, Status, compute_rate};
use crate::text::format::{format_clock, pluralize};
use crate::text::{Role, Text};

/// Renders the end-of-game summary, in at most two lines.
pub fn render_end_summary(profile: &Profile, ongoing: &OngoingGame, outcome: GameOutcome) -> Text {
    let OngoingGame { session, meta, .. } = ongoing;
    let summary = session.position().summarize_result();
    let mut text = Text::new();
    if let (&RankedBy::Time { work, unit }, Status::Won, Some(elapsed_ms)) =
        (&summary.ranked_by, session.status(), meta.elapsed_ms)
    {
        match ongoing.untimed_reason() {
            Some(reason) => {
                text.push(Role::Plain, &format_untimed_sentence(reason));
            }
            None => {
                text.push(
                    Role::Plain,
                    &format_time_sentence(elapsed_ms, outcome.previous_best_ms, meta),
                );
                if let Some(rate) = compute_rate(work, elapsed_ms) {
                    text.push_display(Role::Plain, format_args!(" Speed: {rate:.2} {unit}/s."));
                }
            }
        }
        text.end_line();
    }

    if let Some(work) = session.position().measure_lost_game() {
        text.push_line(Role::Plain, describe_solved_work(work, ongoing.valid_time_ms()));
    }
    let mut sentences = Vec::new();
    let is_single_win = |key: [i64; 2]| summary.ranked_by == RankedBy::Streak && key[0] == 1;
    match (outcome.new_best, outcome.rank) {
        _ if summary.is_trivial => {}
        (Some(best), _) if is_single_win(best.key) => {}
        (Some(best), _) => {
            let kind = if meta.daily.is_some() { "best daily" } else { "personal best" };
            sentences.push((Role::Success, format!("New {kind}: {}.", best.label)));
        }
        (None, Some(rank)) => {
            sentences.push((Role::Success, format!("That is number {rank} of your own top ten.")))
        }
        (None, None) => {}
    }
    if let Some((history, daily)) = profile.history(session.info().name).zip(meta.daily) {
        sentences.push((
            Role::Plain,
            format!(
                "Daily streak: {}.",
                pluralize(history.daily.get_current_streak(daily.day), "day")
            ),
        ));
    }
    // A game without a score is never ranked, so no reason is printed.
    if let Some(reason) =
        outcome.unranked_reason.filter(|_| summary.ranked_by != RankedBy::Unranked)
    {
        sentences.push((Role::Quiet, format!("Not ranked: {reason}.")));
    }
    for (index, (role, sentence)) in sentences.iter().enumerate() {
        text.push(*role, sentence)
            .push(Role::Plain, if index + 1 < sentences.len() { " " } else { "\n" });
    }
    text.into_math()
}

pub fn format_untimed_sentence(reason: UntimedReason) -> String {
    format!("This game sets no time, since {}.", reason.description())
}

/// Describes the `work` of a lost game and, if it has a time, its pace.
fn describe_solved_work(
    work @ SolvedWork { solved, total, unit }: SolvedWork,
    elapsed_ms: Option<u64>,
) -> String {
    let pace = elapsed_ms.and_then(|elapsed_ms| {
        let rate = compute_rate(solved, elapsed_ms)?;
        let estimate = format_clock(work.estimate_total_ms(elapsed_ms)?);
        Some(format!(" Speed: {rate:.2} {unit}/s. Estimated time: {estimate}."))
    });
    format!("Solved {unit}: {solved} of {total}.{}", pace.unwrap_or_default())
}

fn format_time_sentence(elapsed_ms: u64, previous_best_ms: Option<u64>, meta: &GameMeta) -> String {
    let best_label = if meta.daily.is_some() { "best daily" } else { "best" };
    let comparison = previous_best_ms.map(|best_ms| {
        format!(
            ", {} your {best_label} of {}",
            format_time_difference(elapsed_ms, best_ms),
            format_clock(best_ms)
        )
    });

    format!("Time: {}{}.", format_clock(elapsed_ms), comparison.unwrap_or_default())
}

/// Formats the difference between two times, each truncated to tenths so that it agrees with the
/// displayed times.
fn format_time_difference(elapsed_ms: u64, previous_best_ms: u64) -> String {
    let direction = if elapsed_ms < previous_best_ms { "ahead of" } else { "behind" };
    match (elapsed_ms / 100).abs_diff(previous_best_ms / 100) {
        0 => "level with".into(),
        tenths @ ..600 => format!("{}.{} s {direction}", tenths / 10, tenths % 10),
        tenths => format!("{} {direction}", format_clock(tenths * 100)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lost_game_has_pace_only_with_time_and_solved_work() {
        let describe = |solved, elapsed_ms| {
            describe_solved_work(SolvedWork { solved, total: 160, unit: "3BV" }, elapsed_ms)
        };
        assert_eq!(
            describe(40, Some(32_000)),
            "Solved 3BV: 40 of 160. Speed: 1.25 3BV/s. Estimated time: 2:08.0."
        );
        assert_eq!(describe(0, Some(32_000)), "Solved 3BV: 0 of 160.");
        for elapsed_ms in [None, Some(0)] {
            assert_eq!(describe(40, elapsed_ms), "Solved 3BV: 40 of 160.");
        }
    }

    #[test]
    fn time_difference_matches_displayed_times() {
        let differences = [45_100, 39_999, 41_901, 131_900]
            .map(|elapsed_ms| format_time_difference(elapsed_ms, 41_999));
        assert_eq!(differences, ["3.2 s behind", "2.0 s ahead of", "level with", "1:30.0 behind"]);
    }
}
