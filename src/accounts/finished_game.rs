//! Adds a finished game to a player's history: totals, personal bests and the top ten.

use super::{
    CategoryTotals, Day, HeadToHead, History, OngoingGame, Opponent, PastGame, RankedResult,
};
use crate::engine::{GameSummary, RankedBy, Seat, Status, UnrankedReason, Verdict};

use crate::text::format::{format_clock, pluralize};

const MAX_TOP_RESULTS: usize = 10;
const MAX_OPPONENTS: usize = 50;

/// The ranking of a game that has just been counted.
#[derive(Default)]
pub struct GameOutcome {
    /// Why the game is unranked.
    pub unranked_reason: Option<String>,
    /// For a daily challenge, this and `previous_best_ms` refer to the best daily.
    pub new_best: Option<RankedResult>,
    /// The best time before this game, if it was a timed win.
    pub previous_best_ms: Option<u64>,
    /// The rank in the player's own top ten, from 1.
    pub rank: Option<usize>,
}

/// The data of one game that statistics need.
pub(super) struct FinishedGame {
    pub past: PastGame,
    summary: GameSummary,
    elapsed_ms: Option<u64>,
    pub daily: Option<Day>,
    is_ranked: bool,
    counters: &'static [&'static str],
    /// Whether each decision was optimal.
    decisions: Vec<bool>,
    /// For each decision that a chart covers, whether it followed the chart.
    chart_decisions: Vec<bool>,
    /// `None` in a room too, if a player chose the deal.
    opponent: Option<Opponent>,
}

impl FinishedGame {
    pub(super) fn from_ongoing(
        ongoing @ OngoingGame { session, meta, .. }: &OngoingGame,
        is_ranked: bool,
    ) -> Self {
        let summary = session.position().summarize_result();
        let verdicts = if session.info().tracks_accuracy {
            session.evaluate_moves().unwrap_or_default()
        } else {
            Vec::new()
        };
        Self {
            past: PastGame {
                id: meta.id,
                day: Day::today(),
                category: session.position().leaderboard_category(),
                status: session.status(),
                headline: summary.headline.clone(),
                chart_value: summary.chart_value,
                is_counted: !meta.is_counted,
                is_taken_over: ongoing.is_taken_over(),
                elapsed_ms: ongoing
                    .valid_time_ms()
                    .filter(|_| matches!(summary.ranked_by, RankedBy::Time { .. })),
                seat: session
                    .position()
                    .seating()
                    .map(|seating| usize::from(seating.seat == Seat::Player(1))),
            },
            opponent: ongoing
                .opponent
                .clone()
                .filter(|_| !session.unranked_reasons().contains(UnrankedReason::Seed)),
            summary,
            // A board that the first move clears takes 0 ms, which would be unbeatable.
            elapsed_ms: ongoing.valid_time_ms().filter(|&ms| ms > 0),
            daily: meta.daily.map(|daily| daily.day),
            is_ranked: is_ranked && session.status() != Status::Playing,
            counters: session.info().counters,
            decisions: verdicts.iter().map(|(_, verdict)| verdict.cost <= 0.0).collect(),
            chart_decisions: verdicts
                .iter()
                .filter_map(|(_, verdict)| Some(verdict.chart?.cost <= 0.0))
                .collect(),
        }
    }

    /// Adds this game to `history`. Returns its ranking.
    pub(super) fn add_to_history(&self, history: &mut History) -> GameOutcome {
        if history.has_recent_game(self.past.id) {
            return GameOutcome::default();
        }
        let mut outcome = GameOutcome::default();
        if self.past.is_counted {
            let totals = history.categories.get_or_insert_default(self.past.category.clone());
            self.update_totals(totals);
            outcome = self.update_bests(totals);
            if let Some(day) = self.daily.filter(|_| self.past.status != Status::Playing) {
                history.daily.record_completion(day);
            }
            if let Some(opponent) = &self.opponent {
                self.update_head_to_head(opponent, &mut history.opponents);
            }
        }
        history.past.push(self.past.clone());
        outcome
    }

    fn update_head_to_head(&self, opponent: &Opponent, opponents: &mut Vec<HeadToHead>) {
        let previous = opponents
            .extract_if(.., |head_to_head| head_to_head.opponent.account == opponent.account)
            .last();
        let (won, lost, drawn) = previous.map_or((0, 0, 0), |head_to_head| {
            (head_to_head.won, head_to_head.lost, head_to_head.drawn)
        });
        let mut head_to_head = HeadToHead { opponent: opponent.clone(), won, lost, drawn };
        increment(match self.past.status {
            Status::Won => &mut head_to_head.won,
            Status::Drawn => &mut head_to_head.drawn,
            _ => &mut head_to_head.lost,
        });
        opponents.push(head_to_head);
        opponents.drain(..opponents.len().saturating_sub(MAX_OPPONENTS));
    }

    fn update_totals(&self, totals: &mut CategoryTotals) {
        increment(&mut totals.played);
        match self.past.status {
            Status::Won => {
                increment(&mut totals.won);
                increment(&mut totals.streak);
            }
            Status::Lost => increment(&mut totals.lost),
            Status::Drawn => increment(&mut totals.drawn),
            Status::Playing => increment(&mut totals.abandoned),
            Status::Over => {}
        }
        // A draw preserves a streak. A loss ends it, even in an unranked game.
        if !matches!(self.past.status, Status::Won | Status::Drawn) {
            totals.streak = 0;
            totals.ranked_streak = 0;
        }
        totals.longest_streak = totals.longest_streak.max(totals.streak);
        for &is_best in &self.decisions {
            increment(&mut totals.decisions);
            totals.best_decisions = totals.best_decisions.saturating_add(is_best.into());
        }
        for &follows_chart in &self.chart_decisions {
            add_to_counter(totals, Verdict::CHART_DECISIONS_COUNTER, 1);
            add_to_counter(totals, Verdict::CHART_MATCHES_COUNTER, follows_chart.into());
        }
        add_counters(totals, &self.summary, self.counters);
    }

    /// Updates the bests in `totals`. A daily challenge can be rehearsed, so it is compared only
    /// with other dailies.
    fn update_bests(&self, totals: &mut CategoryTotals) -> GameOutcome {
        let (score, best) = match self.daily {
            Some(_) => (self.compute_daily_score(), &mut totals.best_daily),
            None => (self.compute_regular_score(totals), &mut totals.best),
        };
        let previous_best_ms = self.past.elapsed_ms.and(best.as_ref()).and_then(get_score_time_ms);
        let is_better =
            |score: &RankedResult| best.as_ref().is_none_or(|best| score.key > best.key);
        let new_best = score.clone().filter(is_better);
        *best = new_best.clone().or(best.take());
        let is_top_candidate = self.daily.is_none() && !self.is_scored_by_wins();
        let rank = score
            .filter(|_| is_top_candidate)
            .and_then(|score| insert_top_score(&mut totals.top, score));
        GameOutcome { unranked_reason: None, new_best, previous_best_ms, rank }
    }

    /// Returns whether the score is a win count, which does not measure this one game.
    fn is_scored_by_wins(&self) -> bool {
        matches!(
            (&self.summary.ranked_by, self.elapsed_ms),
            (RankedBy::Streak, _) | (RankedBy::Time { .. }, None)
        )
    }

    fn compute_regular_score(&self, totals: &mut CategoryTotals) -> Option<RankedResult> {
        if self.is_ranked && self.past.status == Status::Won {
            increment(&mut totals.ranked_wins);
            increment(&mut totals.ranked_streak);
        }
        self.compute_score(totals.ranked_wins, totals.ranked_streak).filter(|_| self.is_ranked)
    }

    pub(super) fn compute_daily_score(&self) -> Option<RankedResult> {
        self.compute_score(1, 1).filter(|_| self.is_ranked)
    }

    fn compute_score(&self, win_count: u32, streak: u32) -> Option<RankedResult> {
        let is_won = self.past.status == Status::Won;
        let (key, label) = match (&self.summary.ranked_by, self.elapsed_ms) {
            (RankedBy::Score { key, label, .. }, _) => (*key, label.clone()),
            (RankedBy::Time { .. }, Some(ms)) if is_won => {
                ([1, -i64::try_from(ms).ok()?], format_clock(ms))
            }
            (RankedBy::Time { .. }, None) if is_won => {
                ([0, win_count.into()], pluralize(win_count, "win"))
            }
            (RankedBy::Streak, _) if is_won => {
                ([streak.into(), 0], pluralize(streak, "win") + " in a row")
            }
            _ => return None,
        };
        Some(RankedResult { key, label, day: self.past.day, game: self.past.id })
    }
}

/// Returns the time in `score`, if it is a timed result.
fn get_score_time_ms(score: &RankedResult) -> Option<u64> {
    (score.key[0] == 1).then(|| score.key[1].unsigned_abs())
}

/// Inserts `score` into `top`, after equal scores. Returns its rank if it is in the top ten.
fn insert_top_score(top: &mut Vec<RankedResult>, score: RankedResult) -> Option<usize> {
    let better_count = top.iter().take_while(|entry| entry.key >= score.key).count();
    top.insert(better_count, score);
    top.truncate(MAX_TOP_RESULTS);
    (better_count < MAX_TOP_RESULTS).then_some(better_count + 1)
}

pub(super) fn filter_stored_counters<'a>(
    summary: &'a GameSummary,
    counters: &'a [&str],
) -> impl Iterator<Item = &'a (&'static str, i64)> {
    summary.counters.iter().filter(|(name, _)| counters.contains(name))
}

pub(super) fn add_counters(totals: &mut CategoryTotals, summary: &GameSummary, counters: &[&str]) {
    for (name, count) in filter_stored_counters(summary, counters) {
        add_to_counter(totals, name, *count);
    }
}

fn add_to_counter(totals: &mut CategoryTotals, name: &str, count: i64) {
    let total = totals.counters.get_or_insert_default(name.into());
    *total = total.saturating_add(count);
}

fn increment(count: &mut u32) {
    *count = count.saturating_add(1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::LeaderboardCategory;
    use crate::random::SeededRng;
    use crate::store::Id;

    fn create_win(ms: u64, daily: Option<Day>) -> FinishedGame {
        let headline = String::new();
        let summary = GameSummary {
            ranked_by: RankedBy::Time { work: 1, unit: "3BV" },
            headline,
            chart_value: None,
            counters: Vec::new(),
            unranked_reason: None,
            is_trivial: false,
        };
        let past = PastGame {
            id: Id::random(),
            day: Day::today(),
            category: LeaderboardCategory::parse("expert"),
            status: Status::Won,
            headline: String::new(),
            chart_value: None,
            is_counted: true,
            is_taken_over: false,
            elapsed_ms: Some(ms),
            seat: None,
        };
        let decisions = Vec::new();
        FinishedGame {
            past,
            summary,
            elapsed_ms: Some(ms),
            daily,
            is_ranked: true,
            counters: &[],
            decisions,
            chart_decisions: Vec::new(),
            opponent: None,
        }
    }

    #[test]
    fn top_ten_and_best_daily_are_tracked_separately() {
        let mut rng = SeededRng::new(1);
        let mut history = History::default();
        let mut regular_times = Vec::new();
        let mut daily_times = Vec::new();
        for _ in 0..150 {
            let ms = 1000 + 100 * rng.next_below(60) as u64;
            let daily = (rng.next_below(4) == 0).then(Day::today);
            let previous_times =
                if daily.is_some() { &mut daily_times } else { &mut regular_times };
            let outcome = create_win(ms, daily).add_to_history(&mut history);
            let better_count = previous_times.iter().filter(|&&other| other <= ms).count();
            assert_eq!(outcome.previous_best_ms, previous_times.iter().copied().min());
            assert_eq!(outcome.new_best.is_some(), better_count == 0);
            assert_eq!(
                outcome.rank,
                (daily.is_none() && better_count < 10).then_some(better_count + 1)
            );
            previous_times.push(ms);
        }
        regular_times.sort();
        let totals = history.categories.get(&LeaderboardCategory::parse("expert")).unwrap();
        assert_eq!(
            totals.top.iter().filter_map(get_score_time_ms).collect::<Vec<_>>(),
            regular_times[..10]
        );
        let best_daily = totals.best_daily.as_ref().unwrap();
        assert_eq!(get_score_time_ms(best_daily), daily_times.into_iter().min());
        assert!(history.past.iter().any(|past| past.id == best_daily.game));
    }
}
