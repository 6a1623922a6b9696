//! Ranks the near-safest cells by a one-move lookahead.
//!
//! The position is recounted for each number that a cell could reveal. The cell's score is its
//! probability of surviving both this move and the next, with a small bonus for its probability of
//! proving another cell safe. Uninformative cells are skipped. If no candidate remains, the safest
//! cell is returned.

use super::fifty_fifty::FiftyFifties;
use crate::collections;
use crate::games::mines::rules::solver::{Constraints, LayoutCount, WORK_LIMIT, count_layouts};

/// The minimum safety of a candidate, as a fraction of the safest cell's safety.
const MIN_RELATIVE_SAFETY: f64 = 0.9;
const MAX_OUTSIDE_CANDIDATES: usize = 12;
/// The weight of the second-best cell in the next move's safety. The best cell has the rest.
const SECOND_BEST_WEIGHT: f64 = 0.2;
const PROGRESS_WEIGHT: f64 = 0.052;
const DISCOUNT_WEIGHT: f64 = 0.9;
/// The approximate number of layout counts per candidate.
const COUNTS_PER_CANDIDATE: usize = 5;

pub fn find_best_cell(
    constraints: &Constraints,
    counts: &LayoutCount,
    fifty_fifties: &FiftyFifties,
) -> Option<usize> {
    let safety = |cell: usize| 1.0 - counts.probabilities[cell];
    let bonus = |cell: usize| 1.0 + DISCOUNT_WEIGHT * fifty_fifties.get_discount(cell);
    let priority = |cell: usize| safety(cell) * bonus(cell);
    let mut cells = list_candidates(constraints);
    collections::sort_by(&mut cells, |&lhs, &rhs| priority(rhs).total_cmp(&priority(lhs)));
    let mut best_candidate: Option<(usize, f64)> = None;
    let mut min_priority = 0.0;
    for &cell in cells.iter().take(2 * WORK_LIMIT / (COUNTS_PER_CANDIDATE * counts.work)) {
        if priority(cell) < min_priority {
            break;
        }
        let lower_bound = best_candidate.map_or(0.0, |(_, score)| score) / bonus(cell);
        if let Some(score) = score_cell(constraints, counts, cell, lower_bound) {
            best_candidate = Some((cell, score * bonus(cell)));
            min_priority = f64::max(min_priority, MIN_RELATIVE_SAFETY * safety(cell));
        }
    }
    let safest = || {
        constraints.iter_unknown_cells().min_by(|&lhs, &rhs| safety(rhs).total_cmp(&safety(lhs)))
    };
    best_candidate.map(|(cell, _)| cell).or_else(safest)
}

/// Returns the frontier cells, and the cells outside it that have the fewest unknown neighbours.
fn list_candidates(constraints: &Constraints) -> Vec<usize> {
    let informative_cells =
        constraints.iter_unknown_cells().filter(|&cell| !is_uninformative(constraints, cell));
    let (mut cells, mut outside): (Vec<_>, Vec<_>) =
        informative_cells.partition(|&cell| constraints.has_adjacent_clue(cell));
    let frontier_neighbours = |cell| {
        constraints
            .iter_unknown_neighbours(cell)
            .filter(|&neighbour| constraints.has_adjacent_clue(neighbour))
    };
    // Cells that are not adjacent to the frontier differ only in their neighbour count.
    let mut has_neighbour_count = [false; 9];
    outside.retain(|&cell| {
        frontier_neighbours(cell).next().is_some()
            || !std::mem::replace(
                &mut has_neighbour_count[constraints.unknown_neighbour_count(cell) as usize],
                true,
            )
    });
    collections::sort_by_key(&mut outside, |&cell| {
        constraints.unknown_neighbour_count(cell) - frontier_neighbours(cell).count() as i32
    });
    cells.extend(outside.into_iter().take(MAX_OUTSIDE_CANDIDATES));
    cells
}

/// Returns whether the number of `cell` is known in advance. This quick test detects most such
/// cells.
fn is_uninformative(constraints: &Constraints, cell: usize) -> bool {
    let neighbour_set = constraints.unknown_neighbour_set(cell);
    let closed_neighbour_set = neighbour_set | constraints.grid.cell_bit(cell);
    neighbour_set == 0
        || constraints
            .iter_adjacent_clues(cell)
            .any(|clue| constraints.unknown_neighbour_set(clue) == closed_neighbour_set)
}

/// Scores `cell`. Returns `None` if it is uninformative or cannot exceed `lower_bound`.
fn score_cell(
    constraints: &Constraints,
    counts: &LayoutCount,
    cell: usize,
    lower_bound: f64,
) -> Option<f64> {
    let mut assuming_safe = constraints.clone();
    assuming_safe.assign_cell(cell, false);
    let safety = 1.0 - counts.probabilities[cell];
    let mut remaining_probability = safety;
    let mut survival = 0.0;
    let mut progress = 0.0;
    let combine_score =
        |survival: f64, progress: f64| survival * (1.0 + PROGRESS_WEIGHT * progress);
    let known_mines = -assuming_safe.required_mines(cell);
    for number in known_mines..=known_mines + assuming_safe.unknown_neighbour_count(cell) {
        if combine_score(survival + remaining_probability, progress + remaining_probability)
            <= lower_bound
        {
            return None;
        }
        let mut after_reveal = assuming_safe.clone();
        after_reveal.reveal_number(cell, number as u8);
        let Some(next_counts) = after_reveal
            .apply_single_rule()
            .ok()
            .and_then(|()| count_layouts(&after_reveal, WORK_LIMIT).ok())
        else {
            continue;
        };
        let probability = next_counts.layouts.divide_to_f64(counts.layouts);
        let [best_safety, second_best_safety] =
            find_two_highest_safeties(&assuming_safe, &after_reveal, &next_counts);
        if probability > safety * (1.0 - 1e-9) && best_safety < 1.0 {
            return None;
        }
        remaining_probability -= probability;
        survival +=
            probability * (best_safety + SECOND_BEST_WEIGHT * (second_best_safety - best_safety));
        progress += if best_safety == 1.0 { probability } else { 0.0 };
    }
    Some(combine_score(survival, progress)).filter(|&score| score > lower_bound)
}

/// Returns the safeties of the two safest informative cells.
fn find_two_highest_safeties(
    before_reveal: &Constraints,
    after_reveal: &Constraints,
    next_counts: &LayoutCount,
) -> [f64; 2] {
    let mut highest_safeties = [0.0; 2];
    let mut max_safety = 0.0;
    for cell in before_reveal.iter_unknown_cells() {
        let safety = 1.0 - next_counts.probabilities[cell];
        max_safety = f64::max(max_safety, safety);
        if safety > highest_safeties[1] && !is_uninformative(after_reveal, cell) {
            highest_safeties = [safety.max(highest_safeties[0]), safety.min(highest_safeties[0])];
        }
    }
    match highest_safeties {
        [0.0, _] => [max_safety; 2],
        [best_safety, 0.0] => [best_safety; 2],
        _ => highest_safeties,
    }
}
