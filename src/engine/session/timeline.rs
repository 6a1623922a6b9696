//! Random access to the positions of a recorded game.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::step_index::StepIndex;
use crate::engine::game::definition::Game;
use crate::engine::ui::scene::{MAX_LISTED_MOVES, render_move_list};
use crate::engine::{MistakeView, Output, Presentation, Puzzle, Status, Timing, Verdict};
use crate::text::{Capabilities, Text, UserError};
use crate::{collections, parallel};

/// The minimum number of moves between checkpoints.
const MIN_CHECKPOINT_INTERVAL: usize = 32;
/// Bounds the memory of the checkpoints.
const MAX_CHECKPOINTS: usize = 1024;
const MAX_HESITATIONS: usize = 3;
/// A shorter delay is attributed to hand movement.
const MIN_HESITATION_MS: u64 = 300;

/// A type-erased move history that can be navigated and evaluated. A *ply* is a number of moves
/// played, and so identifies a position. Move numbers start at 1.
pub trait Timeline {
    fn move_count(&self) -> usize;
    fn ply(&self) -> usize;
    /// Moves to `ply`, clamped to the end of the game.
    fn seek(&mut self, ply: usize);
    /// Returns the indices of the moves in the same step as the move at `index`.
    fn find_step_range(&self, index: usize) -> Range<usize>;
    /// Returns the noun for a step, such as `move` or `piece`.
    fn step_noun(&self) -> &'static str;
    /// Returns the number of steps begun at `ply`.
    fn count_steps_at(&self, ply: usize) -> usize;
    /// Returns the ply after `step_count` steps.
    fn find_ply_after(&self, step_count: usize) -> usize;
    fn format_moves(&self, moves: Range<usize>) -> String;

    fn status(&self) -> Status;
    fn format_status(&self) -> String;

    /// Renders the latest moves before the current ply, or the game's own side panel.
    fn render_side_panel(&self) -> Text;

    /// Returns the delay before the next move, if there is one.
    fn next_delay_ms(&self) -> Option<u64>;
    /// Returns the game clock at `ms` into that delay, if the record is timed.
    fn get_clock_ms(&self, ms: u64) -> Option<u64>;
    /// Renders the position at `ms` into that delay.
    fn render_position(&self, ms: u64, capabilities: Capabilities) -> Text;
    /// Narrates the step that leads to the current ply.
    fn narrate_step(&self, capabilities: Capabilities, output: &mut Output);

    /// Evaluates each decision, and returns the verdicts with their move numbers. `should_continue`
    /// receives the count of evaluated moves, and cancels the work by returning `false`.
    fn evaluate_moves(
        &self,
        should_continue: &(dyn Fn(usize) -> bool + Sync),
    ) -> Option<Vec<(usize, Verdict)>>;
    fn render_mistake(&self, move_number: usize, capabilities: Capabilities) -> MistakeView;
    /// For a timed win, returns the numbers and durations in milliseconds of the slowest moves, in
    /// order of play.
    fn find_hesitations(&self) -> Vec<(usize, u64)>;
    fn render_available_deduction(
        &self,
        move_number: usize,
        capabilities: Capabilities,
    ) -> Option<MistakeView>;
    /// Formats the review's overall assessment of the game.
    fn format_review_summary(&self) -> Option<String>;
    /// Creates a puzzle from the position before the step of move `move_number`.
    fn create_puzzle(&self, move_number: usize) -> Option<Box<dyn Puzzle>>;
}

/// The [`Timeline`] of a game of type `G`. It stores periodic checkpoints to bound the cost of a
/// seek.
pub struct GameTimeline<G: Presentation> {
    moves: Vec<G::Move>,
    timing: Option<Timing>,
    steps: StepIndex,
    /// The position after every `checkpoint_interval` moves, starting with the initial one.
    checkpoints: Vec<G>,
    checkpoint_interval: usize,
    ply: usize,
    game: G,
    /// The events since the start of the current step.
    events: Vec<G::Event>,
}

impl<G: Presentation> GameTimeline<G> {
    /// Creates a timeline at ply 0. Returns an error if a move is illegal.
    pub fn new(
        initial_game: G,
        moves: Vec<G::Move>,
        timing: Option<Timing>,
    ) -> Result<Self, UserError> {
        let checkpoint_interval =
            moves.len().div_ceil(MAX_CHECKPOINTS).max(MIN_CHECKPOINT_INTERVAL);
        let mut game = initial_game.clone();
        let mut checkpoints = vec![initial_game.clone()];
        let mut step_ends = Vec::new();
        for (ply, player_move) in (1_usize..).zip(&moves) {
            if G::is_step_complete(&game.apply_move(player_move)?) {
                step_ends.push(ply);
            }
            if ply.is_multiple_of(checkpoint_interval) {
                checkpoints.push(game.clone());
            }
        }
        Ok(Self {
            steps: StepIndex::new(step_ends, moves.len()),
            moves,
            timing,
            checkpoints,
            checkpoint_interval,
            ply: 0,
            game: initial_game,
            events: Vec::new(),
        })
    }

    fn build_position(&self, ply: usize) -> G {
        let mut game = self.checkpoints[ply / self.checkpoint_interval].clone();
        for player_move in &self.moves[ply - ply % self.checkpoint_interval..ply] {
            replay_move(&mut game, player_move);
        }
        game
    }
}

fn replay_move<G: Presentation>(game: &mut G, player_move: &G::Move) -> Vec<G::Event> {
    game.apply_move(player_move)
        .unwrap_or_else(|error| panic!("a validated move is illegal: {error}"))
}

impl<G: Game> Timeline for GameTimeline<G> {
    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn ply(&self) -> usize {
        self.ply
    }

    fn seek(&mut self, ply: usize) {
        let ply = ply.min(self.move_count());
        let step_start = ply.checked_sub(1).map_or(0, |last| self.find_step_range(last).start);
        if !(step_start..=ply).contains(&self.ply) {
            self.game = self.build_position(step_start);
            self.ply = step_start;
        }
        if self.ply == step_start {
            self.events.clear();
        }
        for player_move in &self.moves[self.ply..ply] {
            self.events.extend(replay_move(&mut self.game, player_move));
        }
        self.ply = ply;
    }

    fn find_step_range(&self, index: usize) -> Range<usize> {
        self.steps.find_step_range(index)
    }

    fn step_noun(&self) -> &'static str {
        G::STEP_NOUN
    }

    fn count_steps_at(&self, ply: usize) -> usize {
        self.steps.count_steps_at(ply)
    }

    fn find_ply_after(&self, step_count: usize) -> usize {
        self.steps.find_ply_after(step_count)
    }

    fn format_moves(&self, moves: Range<usize>) -> String {
        join_notations(moves, &|index| self.game.format_move(&self.moves[index]))
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn format_status(&self) -> String {
        self.game.format_status()
    }

    fn render_side_panel(&self) -> Text {
        if self.game.has_side_panel() {
            self.game.render_side_panel()
        } else {
            render_latest_moves(self)
        }
    }

    fn next_delay_ms(&self) -> Option<u64> {
        let next = self.moves.get(self.ply)?;
        Some(match &self.timing {
            Some(timing) => timing.get_move_duration_ms(self.ply),
            None => self.game.get_replay_delay_ms(next),
        })
    }

    fn get_clock_ms(&self, ms: u64) -> Option<u64> {
        Some(self.timing.as_ref()?.get_elapsed_ms(self.ply).saturating_add(ms))
    }

    fn render_position(&self, ms: u64, capabilities: Capabilities) -> Text {
        let next = self.moves.get(self.ply).filter(|_| ms > 0);
        self.game.render_replay(&self.events, next.map(|next| (next, ms)), capabilities)
    }

    fn narrate_step(&self, capabilities: Capabilities, output: &mut Output) {
        self.game.narrate_events(&self.events, capabilities, output);
    }

    fn evaluate_moves(
        &self,
        should_continue: &(dyn Fn(usize) -> bool + Sync),
    ) -> Option<Vec<(usize, Verdict)>> {
        let evaluated_count = AtomicUsize::new(0);
        let Self { moves, checkpoints, checkpoint_interval, .. } = self;
        let evaluate_chunk = |index: usize| {
            let mut game = checkpoints[index].clone();
            let mut verdicts = Vec::new();
            let start = index * checkpoint_interval;
            for (move_number, player_move) in
                (start + 1..).zip(moves[start..].iter().take(*checkpoint_interval))
            {
                if !should_continue(evaluated_count.fetch_add(1, Ordering::Relaxed)) {
                    return Err(());
                }
                if let Some(verdict) = G::evaluate_move(&game.observe(), player_move) {
                    verdicts.push((move_number, verdict));
                }
                replay_move(&mut game, player_move);
            }
            Ok(verdicts)
        };
        let chunk_count = moves.len().div_ceil(*checkpoint_interval);
        Some(parallel::try_map_batches(chunk_count, 1, &evaluate_chunk).ok()?.concat())
    }

    fn render_mistake(&self, move_number: usize, capabilities: Capabilities) -> MistakeView {
        let start = self.find_step_range(move_number - 1).start;
        self.build_position(start).render_mistake(&self.moves[start..move_number], capabilities)
    }

    fn find_hesitations(&self) -> Vec<(usize, u64)> {
        let is_won = self.build_position(self.move_count()).status() == Status::Won;
        let Some(timing) = self.timing.as_ref().filter(|_| is_won) else { return Vec::new() };
        find_slowest_moves(timing, self.move_count())
    }

    fn render_available_deduction(
        &self,
        move_number: usize,
        capabilities: Capabilities,
    ) -> Option<MistakeView> {
        self.build_position(move_number - 1)
            .render_available_deduction(&self.moves[move_number - 1], capabilities)
    }

    fn format_review_summary(&self) -> Option<String> {
        self.build_position(self.move_count()).format_review_summary()
    }

    fn create_puzzle(&self, move_number: usize) -> Option<Box<dyn Puzzle>> {
        let index = move_number.checked_sub(1).filter(|&index| index < self.move_count())?;
        self.build_position(self.find_step_range(index).start).into_puzzle(&self.moves[index])
    }
}

// These functions are not generic, so they are compiled once for all games.

/// Joins the non-empty notations of the moves at `indices`.
fn join_notations(indices: Range<usize>, format_move: &dyn Fn(usize) -> String) -> String {
    let notations = indices.map(format_move).filter(|notation| !notation.is_empty());
    Vec::from_iter(notations).join(" ")
}

fn render_latest_moves(timeline: &dyn Timeline) -> Text {
    let indices = timeline.ply().saturating_sub(MAX_LISTED_MOVES)..timeline.ply();
    render_move_list(indices.map(|index| (index + 1, timeline.format_moves(index..index + 1))))
}

/// Returns the numbers and durations in milliseconds of the slowest moves, in order of play.
fn find_slowest_moves(timing: &Timing, move_count: usize) -> Vec<(usize, u64)> {
    let delays = (0..move_count).map(|index| (index + 1, timing.get_move_duration_ms(index)));
    let mut slowest_moves = Vec::from_iter(delays.filter(|&(_, ms)| ms >= MIN_HESITATION_MS));
    collections::sort_by_key(&mut slowest_moves, |&(_, ms)| std::cmp::Reverse(ms));
    slowest_moves.truncate(MAX_HESITATIONS);
    collections::sort_by(&mut slowest_moves, Ord::cmp);
    slowest_moves
}
