//! The coach's review of a game: the distribution of the cost, and the costliest mistakes.

use super::Context;
use super::reports::SPARKLINE_BARS;
use crate::collections::{SortedSet, sort_by, sort_by_key};
use crate::engine::{MistakeView, Session, Timeline, Verdict};
use crate::matrix::monitor::ProgressMonitor;
use crate::text::format::{capitalize, join_list, pluralize};
use crate::text::{Capabilities, ErrorKind, Role, Text, UserError};
use serde_json::{Map, Value};
use std::collections::HashMap;

const MAX_DISPLAYED_MISTAKES: usize = 5;
const MAX_DISPLAYED_DISAGREEMENTS: usize = 3;
const MAX_CHART_WIDTH: usize = 32;
const ASCII_BARS: [char; 8] = ['.', '.', ':', ':', '|', '|', '#', '#'];

/// The progress monitor cancelled the review.
#[derive(Debug, thiserror::Error)]
#[error("stopped before the review was finished")]
struct ReviewCancelledError;

impl ErrorKind for ReviewCancelledError {}

/// The coach's verdicts on all the decisions of one game.
pub struct Review {
    /// The move number and verdict of each decision.
    verdicts: Vec<(usize, Verdict)>,
    move_count: usize,
    /// The unit that the game counts in, such as `piece`.
    step_name: &'static str,
    /// Maps a move number to its step number.
    step_numbers: HashMap<usize, usize>,
    /// The move number and duration in milliseconds of the slowest moves.
    hesitations: Vec<(usize, u64)>,
    appraisal: Option<String>,
}

/// Reviews `game` so far, and returns the review as text and as JSON. Reports progress, and is
/// cancelled by Ctrl-C.
pub fn review_game(game: &Session, context: &Context) -> Result<(Text, Value), UserError> {
    let timeline = game.history().build_timeline()?;
    let review = Review::compute_with_context(timeline.as_ref(), context)?;
    Ok((review.to_text(timeline.as_ref(), context.capabilities()), review.to_json()))
}

impl Review {
    pub fn compute_with_context(
        timeline: &dyn Timeline,
        context: &Context,
    ) -> Result<Self, UserError> {
        Self::compute(timeline, context.create_monitor().as_ref())
    }

    pub fn compute(
        timeline: &dyn Timeline,
        monitor: &dyn ProgressMonitor,
    ) -> Result<Self, UserError> {
        let move_count = timeline.move_count();
        let verdicts = timeline.evaluate_moves(&|evaluated_count| {
            monitor.report_progress("Reviewing", evaluated_count, move_count);
            !monitor.is_cancelled()
        });
        let verdicts = verdicts.ok_or(ReviewCancelledError)?;
        let hesitations = timeline.find_hesitations();
        let move_numbers = verdicts.iter().map(|(move_number, _)| move_number);
        let move_numbers =
            move_numbers.chain(hesitations.iter().map(|(move_number, _)| move_number));
        let step_numbers = move_numbers
            .map(|&move_number| (move_number, timeline.count_steps_at(move_number)))
            .collect();
        let appraisal = timeline.format_review_summary();
        Ok(Self {
            verdicts,
            move_count,
            step_name: timeline.step_noun(),
            step_numbers,
            hesitations,
            appraisal,
        })
    }

    /// Returns the sorted numbers of the moves to display: the costliest mistakes and the longest
    /// hesitations.
    pub fn list_highlighted_moves(&self) -> Vec<usize> {
        let mistakes = self
            .find_costliest(MAX_DISPLAYED_MISTAKES)
            .into_iter()
            .map(|(move_number, _)| *move_number);
        let hesitations = self.hesitations.iter().map(|(move_number, _)| *move_number);
        SortedSet::from_iter(mistakes.chain(hesitations)).into_vec()
    }

    /// Formats the full-screen hint that describes what Enter displays.
    pub fn format_enter_hint(&self) -> Option<String> {
        let mistakes = match self.mistakes().count() {
            0 => None,
            1 => Some("the mistake".into()),
            2..=MAX_DISPLAYED_MISTAKES => Some("the mistakes".into()),
            _ => Some(format!("the {MAX_DISPLAYED_MISTAKES} worst mistakes")),
        };
        let hesitations = (!self.hesitations.is_empty()).then(|| "where you hesitated most".into());
        let highlights = Vec::from_iter(mistakes.into_iter().chain(hesitations));
        (!highlights.is_empty())
            .then(|| format!("Press Enter to see {}.", join_list(highlights, "and")))
    }

    pub fn is_mistake(&self, move_number: usize) -> bool {
        self.mistakes().any(|(mistake_number, _)| *mistake_number == move_number)
    }

    /// Returns the position before the mistake or hesitation at `move_number`, and its explanation.
    pub fn explain_move(
        &self,
        timeline: &dyn Timeline,
        move_number: usize,
        capabilities: Capabilities,
    ) -> Option<(MistakeView, Text)> {
        let indent = if capabilities.is_full_screen { "" } else { "  " };
        let mut text = Text::new();
        text.push_display(
            Role::Accent,
            format_args!("{indent}{}: ", self.format_step_label(move_number)),
        );
        if let Some((_, duration_ms)) =
            self.hesitations.iter().find(|(slow_number, _)| *slow_number == move_number)
        {
            text.push_display(
                Role::Plain,
                format_args!("You took {:.1} s. ", *duration_ms as f64 / 1000.0),
            );
        }
        let view = match self.mistakes().find(|(mistake_number, _)| *mistake_number == move_number)
        {
            Some((_, verdict)) => {
                let view = timeline.render_mistake(move_number, capabilities);
                text.push(Role::Plain, &verdict.comment);
                // The full screen has few rows, and its board already marks the better move.
                if !capabilities.is_full_screen && !verdict.comment.contains(&view.better_move) {
                    text.push(Role::Plain, " Better move: ").push(Role::Accent, &view.better_move);
                    text.push(Role::Plain, ".");
                }
                text.push(Role::Plain, if view.explanation.is_some() { " " } else { "" });
                view
            }
            None => timeline.render_available_deduction(move_number, capabilities)?,
        };
        text.push_line(Role::Plain, view.explanation.as_deref().unwrap_or_default());
        Some((view, text.into_math()))
    }

    /// Formats a label such as `Move 7`, or in Tetris `Piece 2`.
    fn format_step_label(&self, move_number: usize) -> String {
        format!("{} {}", capitalize(self.step_name), self.step_numbers[&move_number])
    }

    pub fn decision_count(&self) -> usize {
        self.verdicts.len()
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &(usize, Verdict)> {
        self.verdicts.iter().filter(|(_, verdict)| verdict.is_mistake())
    }

    /// Returns the `max_count` costliest mistakes, in move order.
    pub fn find_costliest(&self, max_count: usize) -> Vec<&(usize, Verdict)> {
        select_costliest(self.mistakes(), max_count)
    }

    pub fn to_json(&self) -> Value {
        let serialize_verdict = |(move_number, verdict): &(usize, Verdict)| {
            let mut fields = Map::from_iter([("move".into(), (*move_number).into())]);
            fields.extend(verdict.to_json_fields());
            fields
        };
        self.verdicts
            .iter()
            .filter(|(_, verdict)| verdict.cost > 0.0)
            .map(serialize_verdict)
            .collect()
    }

    /// Renders the numbers of decisions and mistakes, and where the mistakes occurred.
    pub fn render_overview(&self, capabilities: Capabilities) -> Text {
        let mut text = Text::new();
        text.push(Role::Heading, "Review: ");
        let decisions = pluralize(self.decision_count(), "decision");
        match self.mistakes().count() {
            _ if self.verdicts.is_empty() => {
                text.push_line(Role::Plain, "there was no decision to judge.")
            }
            0 => text.push_line(
                Role::Plain,
                format_args!("you made {decisions}, and the coach finds no mistake."),
            ),
            mistake_count => text
                .push_line(
                    Role::Plain,
                    format_args!(
                        "you made {decisions}, and the coach finds {}.",
                        pluralize(mistake_count, "mistake")
                    ),
                )
                .append(&self.render_cost_chart(capabilities)),
        };
        if let Some(appraisal) = &self.appraisal {
            text.push_line(Role::Plain, appraisal);
        }
        text.into_math()
    }

    /// Renders the full review for scrolling output.
    pub fn to_text(&self, timeline: &dyn Timeline, capabilities: Capabilities) -> Text {
        let mut text = self.render_overview(capabilities);
        let mistakes = self
            .find_costliest(MAX_DISPLAYED_MISTAKES)
            .into_iter()
            .map(|(move_number, _)| *move_number);
        let hesitations = self.hesitations.iter().map(|(move_number, _)| *move_number);
        let sections: [(_, Vec<_>); 2] = [
            ("What mattered most:", mistakes.collect()),
            ("Where you hesitated most:", hesitations.collect()),
        ];
        for (heading, move_numbers) in
            sections.into_iter().filter(|(_, move_numbers)| !move_numbers.is_empty())
        {
            text.push_line(Role::Plain, heading);
            for (view, explanation) in move_numbers
                .into_iter()
                .filter_map(|move_number| self.explain_move(timeline, move_number, capabilities))
            {
                if !capabilities.is_plain {
                    text.end_line().append(&view.position);
                }
                text.append(&explanation);
            }
        }
        text.append(&self.render_disagreements());
        text
    }

    /// Renders the decisions in which the strategy chart and the optimal move differed, and one of
    /// them was played.
    pub fn render_disagreements(&self) -> Text {
        let list_disagreements =
            || self.verdicts.iter().filter(|(_, verdict)| verdict.is_chart_deviation());
        let mut text = Text::new();
        if list_disagreements().count() > 0 {
            let decisions = pluralize(list_disagreements().count(), "decision");
            text.end_line().push_line(
                Role::Plain,
                format_args!(
                    "In {decisions}, the cards that were left favoured another choice than the chart's. That is no mistake of yours."
                ),
            );
        }
        for (move_number, verdict) in
            select_costliest(list_disagreements(), MAX_DISPLAYED_DISAGREEMENTS)
        {
            text.push_display(
                Role::Accent,
                format_args!("  {}: ", self.format_step_label(*move_number)),
            );
            text.push_line(Role::Plain, &verdict.comment);
        }
        text.into_math()
    }

    /// Divides the moves into `bucket_count` equal ranges, and returns the total mistake cost of
    /// each.
    fn sum_costs_by_bucket(&self, bucket_count: usize) -> Vec<f64> {
        let mut costs = vec![0.0; bucket_count];
        for (move_number, verdict) in self.mistakes() {
            costs[(move_number - 1) * bucket_count / self.move_count] += verdict.cost;
        }
        costs
    }

    fn render_cost_chart(&self, capabilities: Capabilities) -> Text {
        let step_numbers =
            Vec::from_iter(self.mistakes().map(|(move_number, _)| self.step_numbers[move_number]));
        if step_numbers.len() <= MAX_DISPLAYED_MISTAKES {
            let name = self.step_name;
            let prefix = if step_numbers.len() == 1 {
                format!("It was at {name}")
            } else {
                format!("They were at {name}s")
            };
            return Text::from_line(
                Role::Plain,
                format_args!("{prefix} {}.", join_list(&step_numbers, "and")),
            );
        }
        if capabilities.is_plain {
            let thirds = self.sum_costs_by_bucket(3);
            let total_cost: f64 = thirds.iter().sum();
            let [first, middle, last] =
                [0, 1, 2].map(|third| (100.0 * thirds[third] / total_cost).round());
            return Text::from_line(
                Role::Plain,
                format_args!(
                    "By their cost, {first}% of the mistakes came early in the game, {middle}% in the middle and {last}% late."
                ),
            );
        }
        let costs = self.sum_costs_by_bucket(
            self.move_count.min(MAX_CHART_WIDTH).min(capabilities.width / 2).max(1),
        );
        let max_cost = costs.iter().copied().fold(0.0, f64::max);
        let bars = if capabilities.has_unicode { SPARKLINE_BARS } else { ASCII_BARS };
        let mut text = Text::new();
        text.push(Role::Plain, "Cost of each move, first to last: ");
        for cost in costs {
            if cost > 0.0 {
                text.push_display(Role::Danger, bars[(cost / max_cost * 7.0).round() as usize]);
            } else {
                text.push(Role::Quiet, if capabilities.has_unicode { "·" } else { "_" });
            }
        }
        text.end_line();
        text
    }
}

fn select_costliest<'a>(
    verdicts: impl Iterator<Item = &'a (usize, Verdict)>,
    max_count: usize,
) -> Vec<&'a (usize, Verdict)> {
    let mut selected: Vec<_> = verdicts.collect();
    sort_by(&mut selected, |left, right| right.1.cost.total_cmp(&left.1.cost));
    selected.truncate(max_count);
    sort_by_key(&mut selected, |(move_number, _)| *move_number);
    selected
}
