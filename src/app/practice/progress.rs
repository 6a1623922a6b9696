//! The practice progress report: what is due, and the weekly success rate of each kind.

use super::subject::Subject;
use crate::accounts::practice::{PuzzleResults, PuzzleScore, SubjectPractice, Timestamp};
use crate::app::Context;
use crate::app::columns::render_table;
use crate::collections;
use crate::text::format::pluralize;
use crate::text::{Role, Text};

/// From three weeks ago to this week.
const WEEK_LABELS: [&str; 4] = ["3 weeks ago", "2 weeks ago", "last week", "this week"];

pub fn render_progress(subjects: &[Subject], context: &Context) -> Text {
    let now = Timestamp::now();
    let empty_practice = SubjectPractice::default();
    let mut text = Text::new();
    text.end_line().push_line(Role::Heading, "Your practice: the puzzles that you got right");
    for subject in subjects {
        let practice = context.profile.practice(subject.name).unwrap_or(&empty_practice);
        text.push(Role::Accent, subject.title)
            .push_line(Role::Plain, format_args!(": {}.", format_due_summary(practice, now)));
        let mut kinds: Vec<_> = practice.kinds.iter().collect();
        collections::sort_by_key(&mut kinds, |(name, _)| {
            subject.kinds.iter().position(|kind| kind.name == *name)
        });
        let kinds = Vec::from_iter(
            kinds.into_iter().map(|(name, results)| (subject.describe_kind(name), results)),
        );
        text.append(&if context.capabilities().is_plain {
            render_score_sentences(&kinds, now)
        } else {
            render_score_table(&kinds, now)
        });
        let weakest_kind = kinds.iter().min_by_key(|(_, results)| results.latest_score().percent());
        if let Some((name, _)) =
            weakest_kind.filter(|(_, results)| results.latest_score().percent() < 100)
        {
            text.push_line(Role::Warning, format_args!("  Your weak spot: {}.", name));
        }
    }
    text
}

fn format_due_summary(practice: &SubjectPractice, now: Timestamp) -> String {
    match practice.mistakes.len() {
        0 if practice.kinds.is_empty() => "no puzzles yet".into(),
        0 => "nothing is due".into(),
        mistake_count => format!(
            "{} due now, of {} from your games",
            practice.list_due_mistakes(now).len(),
            pluralize(mistake_count, "mistake")
        ),
    }
}

fn list_weekly_scores(
    results: &PuzzleResults,
    now: Timestamp,
) -> impl Iterator<Item = Option<PuzzleScore>> {
    let weeks = (0..WEEK_LABELS.len() as u64)
        .rev()
        .map(move |weeks_ago| now.to_week_number().saturating_sub(weeks_ago));
    weeks.map(|week| results.weeks.get(&week).copied())
}

fn format_score(score: PuzzleScore) -> String {
    format!("{} of {}", score.correct_count, score.attempt_count)
}

fn render_score_table(kinds: &[(String, &PuzzleResults)], now: Timestamp) -> Text {
    if kinds.is_empty() {
        return Text::new();
    }
    let headers = ["", "in all"].into_iter().chain(WEEK_LABELS).map(String::from).collect();
    let mut rows = vec![(Role::Quiet, headers)];
    for (name, results) in kinds {
        let mut cells = vec![name.clone(), format_score(results.total)];
        cells.extend(
            list_weekly_scores(results, now).map(|score| score.map_or("-".into(), format_score)),
        );
        rows.push((Role::Plain, cells));
    }
    render_table("lrrrrr", &rows)
}

fn render_score_sentences(kinds: &[(String, &PuzzleResults)], now: Timestamp) -> Text {
    let mut text = Text::new();
    for (name, results) in kinds {
        text.push_display(
            Role::Plain,
            format_args!("  {}: {} right in all", name, format_score(results.total)),
        );
        for (week, score) in WEEK_LABELS.iter().zip(list_weekly_scores(results, now)) {
            if let Some(score) = score {
                text.push_display(Role::Plain, format_args!(", {} {week}", format_score(score)));
            }
        }
        text.push_line(Role::Plain, ".");
    }
    text
}
