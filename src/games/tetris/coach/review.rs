//! Evaluates a placement against every placement that was reachable when the piece spawned.
//!
//! It is evaluated both for survival and for points or attack, and gets the lower cost. A cost of 1
//! is about one new hole, and a cost below 0.5 is not reported. A small cost is rechecked with a
//! wider search. A placement that covers a cell needlessly is reported whatever its cost, unless the
//! coach would make it too.

use super::explanation::{PlacementOutcome, describe_action};
use super::format::format_piece_columns;
use super::network::SCORE_NETWORK;
use super::objective::Objective;
use super::position::{PlacementStep, SearchPosition};
use super::search::BeamSearch;
use super::strength::{FULL_PREVIEW_DEPTH, SURVIVAL_SEARCH};
use crate::engine::Verdict;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::observation::Observation;
use crate::games::tetris::rules::piece::Piece;

/// The minimum reported cost, in holes. The search is not more accurate than this.
const TOLERANCE: f32 = 0.5;
/// A lower cost may only mean that the player looked further ahead, so it is rechecked with a wider
/// search.
const RECHECK_THRESHOLD: f32 = 2.0;
const RECHECK_WIDTH_FACTOR: usize = 4;
const MAX_COST: f32 = 100.0;

/// The cost of a placement relative to the best one, and that best placement.
struct PlacementMistake {
    /// In holes.
    cost: f32,
    best_step: PlacementStep,
}

pub fn evaluate_move(observation: &Observation, player_move: TetrisMove) -> Option<Verdict> {
    let (position, placement) = resolve_lock(observation, player_move)?;
    let subject = format!("The {} in {}", placement.kind, format_piece_columns(placement));
    let played_outcome = PlacementOutcome::simulate(&position, placement);
    let Some(PlacementMistake { cost, best_step }) =
        find_mistake(observation, &position, placement)
    else {
        let comment = format!("{subject} was well placed.");
        return (!played_outcome.is_game_over).then_some(Verdict::new(0.0, comment));
    };
    let best_outcome = PlacementOutcome::simulate(&position, best_step.placement);
    let comment = format!(
        "{subject} {}. It was better to {}, which {}.",
        played_outcome.describe_drawback(&best_outcome),
        describe_action(&position, best_step, &position.find_moves(best_step)),
        best_outcome.describe_benefit(),
    );
    Some(Verdict::new(cost.min(MAX_COST).into(), comment))
}

/// Returns the moves that the verdict recommends, from the piece's spawn position.
pub fn find_better_moves(
    observation: &Observation,
    player_move: &TetrisMove,
) -> Option<Vec<TetrisMove>> {
    let (position, placement) = resolve_lock(observation, *player_move)?;
    Some(position.find_moves(find_mistake(observation, &position, placement)?.best_step))
}

/// If `player_move` locks the piece, returns the position when the piece spawned and the locked
/// placement.
fn resolve_lock(
    observation: &Observation,
    player_move: TetrisMove,
) -> Option<(SearchPosition, Piece)> {
    let placement = match player_move {
        TetrisMove::Drop => observation.stack.hard_drop(observation.falling_piece.piece()),
        TetrisMove::Wait(ms) if observation.mode.has_gravity() => {
            let duration_us =
                ms.saturating_mul(1000).min(observation.remaining_us.unwrap_or(u64::MAX));
            observation
                .falling_piece
                .clone()
                .simulate_lock_within(duration_us, &observation.stack)?
        }
        _ => return None,
    };
    Some((
        SearchPosition {
            piece: observation.stack.try_spawn(placement.kind)?,
            ..SearchPosition::from_observation(observation)
        },
        placement,
    ))
}

fn find_mistake(
    observation: &Observation,
    position: &SearchPosition,
    placement: Piece,
) -> Option<PlacementMistake> {
    find_costly_mistake(observation, position, placement)
        .or_else(|| find_avoidable_hole(observation, position, placement))
}

/// Returns a mistake if `placement` covers a cell, another step covers none, and neither the bot
/// nor a hint would make `placement`. A search may rate such a hole as free, because it finds a
/// repair that the player may not.
fn find_avoidable_hole(
    observation: &Observation,
    position: &SearchPosition,
    placement: Piece,
) -> Option<PlacementMistake> {
    if !PlacementOutcome::simulate(position, placement).covers_cell() {
        return None;
    }
    let is_clean = |step: &PlacementStep| {
        let outcome = PlacementOutcome::simulate(position, step.placement);
        !outcome.covers_cell() && !outcome.is_game_over
    };
    let steps = position.list_steps();
    let any_clean_step = steps.iter().copied().find(is_clean)?;
    let mut clean_coach_step = None;
    for search in [BeamSearch::for_bot(observation), BeamSearch::for_hint(observation)] {
        // A player who follows the coach after a hold follows its plan from before the hold.
        if would_search_hold(search, position, placement) {
            return None;
        }
        let step = search.find_first_step(position)?;
        if position.is_equivalent(step.placement, placement) {
            return None;
        }
        clean_coach_step = Some(step).filter(is_clean).or(clean_coach_step);
    }
    let best_step = clean_coach_step.or_else(|| {
        let root_nodes = BeamSearch { width: steps.len(), ..SURVIVAL_SEARCH }.expand_root(position);
        root_nodes.iter().map(|node| node.step).find(is_clean)
    });
    Some(PlacementMistake { cost: TOLERANCE, best_step: best_step.unwrap_or(any_clean_step) })
}

/// Returns the mistake with the lowest cost among the objectives, since playing for points and
/// playing for survival are both valid.
fn find_costly_mistake(
    observation: &Observation,
    position: &SearchPosition,
    placement: Piece,
) -> Option<PlacementMistake> {
    let default_search = BeamSearch::for_review(observation);
    // The fastest search is first, since evaluation stops at the first that finds no mistake.
    let searches = match default_search.objective {
        Objective::Survival => vec![
            default_search,
            BeamSearch { objective: Objective::Score(&SCORE_NETWORK), ..SURVIVAL_SEARCH },
        ],
        Objective::Score(_) => {
            vec![SURVIVAL_SEARCH, BeamSearch::for_bot(observation), default_search]
        }
        Objective::Tetrises | Objective::Attack(_) => vec![SURVIVAL_SEARCH, default_search],
    };
    let mistakes: Option<Vec<_>> = searches
        .into_iter()
        .map(|search| find_mistake_with_search(search, position, placement))
        .collect();
    mistakes?.into_iter().min_by(|lhs, rhs| lhs.cost.total_cmp(&rhs.cost))
}

fn find_mistake_with_search(
    search: BeamSearch,
    position: &SearchPosition,
    placement: Piece,
) -> Option<PlacementMistake> {
    let best_plan = search.find_best_plan(position);
    let best_step = best_plan
        .first_step()
        .filter(|best_step| !position.is_equivalent(best_step.placement, placement))?;
    let compute_cost = |search: BeamSearch| {
        (best_plan.value - search.find_best_plan_after(position, placement).value)
            / search.objective.hole_cost()
    };
    let mut cost = compute_cost(search);
    if (TOLERANCE..RECHECK_THRESHOLD).contains(&cost) && search.depth == FULL_PREVIEW_DEPTH {
        cost = cost
            .min(compute_cost(BeamSearch { width: RECHECK_WIDTH_FACTOR * search.width, ..search }));
    }
    let is_mistake = cost >= TOLERANCE && !would_search_hold(search, position, placement);
    is_mistake.then_some(PlacementMistake { cost, best_step })
}

/// Returns whether `search` itself would have held and then played `placement`. After the hold its
/// beam contains other plans, so it may prefer another placement, but that is not the player's
/// mistake.
fn would_search_hold(search: BeamSearch, position: &SearchPosition, placement: Piece) -> bool {
    let held_piece = position.held_piece.filter(|_| !position.can_hold);
    held_piece.and_then(|held_piece| position.stack.try_spawn(held_piece)).is_some_and(|piece| {
        let position_before_hold = SearchPosition {
            piece,
            held_piece: Some(placement.kind),
            can_hold: true,
            ..position.clone()
        };
        let is_selected = |root: &SearchPosition| {
            let step = search.find_first_step(root);
            step.is_some_and(|step| position.is_equivalent(step.placement, placement))
        };
        // If the hold was empty, the last piece of the preview was not yet visible.
        is_selected(&position_before_hold) || is_selected(&position_before_hold.hide_last_preview())
    })
}
