//! Approximate mine probabilities, for a position that exceeds the work limit.
//!
//! This is loopy belief propagation. Each clue sends each of its cells a likelihood ratio for a
//! mine there, given the messages of the other clues to its other cells. A global factor is
//! adjusted until the expected number of mines equals the remaining count.

use super::constraints::Constraints;

const ITERATION_COUNT: usize = 60;
/// The minimum distance of an estimate from 0 and 1, so that it never indicates certainty.
const MIN_PROBABILITY: f64 = 0.001;

pub fn estimate_probabilities(constraints: &Constraints) -> Vec<f64> {
    let clues = constraints.iter_clues().map(|clue| {
        let messages = constraints.iter_unknown_neighbours(clue).map(|cell| (cell, 1.0));
        (constraints.required_mines(clue) as usize, messages.collect())
    });
    let mut clues: Vec<(usize, Vec<(usize, f64)>)> = clues.collect();
    let mine_count = constraints.remaining_mines() as f64;
    let target_odds = to_odds(mine_count / constraints.unknown_count() as f64);
    let mut beliefs = vec![target_odds; constraints.grid.len()];
    for _ in 0..ITERATION_COUNT {
        for (required_mines, messages) in &mut clues {
            let cavity_probabilities: Vec<f64> = messages
                .iter()
                .map(|&(cell, message)| to_probability(beliefs[cell] / message))
                .collect();
            for (index, (cell, message)) in messages.iter_mut().enumerate() {
                let other_distribution = compute_count_distribution(&cavity_probabilities, index);
                let likelihood_if_mine =
                    required_mines.checked_sub(1).map_or(0.0, |rest| other_distribution[rest]);
                let new_message = to_odds(
                    likelihood_if_mine / (likelihood_if_mine + other_distribution[*required_mines]),
                );
                // The geometric mean damps the oscillation that cycles of clues cause.
                let damped = (new_message * *message).sqrt();
                beliefs[*cell] *= damped / *message;
                *message = damped;
            }
        }
        let expected_mines: f64 =
            constraints.iter_unknown_cells().map(|cell| to_probability(beliefs[cell])).sum();
        let correction = target_odds / to_odds(expected_mines / constraints.unknown_count() as f64);
        for belief in &mut beliefs {
            *belief *= correction;
        }
    }
    constraints.build_probabilities(|cell| to_probability(beliefs[cell]))
}

/// Returns the distribution of the mine count over independent cells, omitting the cell at
/// `excluded_index`.
fn compute_count_distribution(probabilities: &[f64], excluded_index: usize) -> [f64; 9] {
    let mut distribution = [0.0; 9];
    distribution[0] = 1.0;
    for (_, probability) in
        probabilities.iter().enumerate().filter(|&(index, _)| index != excluded_index)
    {
        for mine_count in (1..9).rev() {
            distribution[mine_count] = distribution[mine_count] * (1.0 - probability)
                + distribution[mine_count - 1] * probability;
        }
        distribution[0] *= 1.0 - probability;
    }
    distribution
}

fn to_odds(probability: f64) -> f64 {
    let probability = probability.clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY);
    probability / (1.0 - probability)
}

fn to_probability(odds: f64) -> f64 {
    (odds / (1.0 + odds)).clamp(MIN_PROBABILITY, 1.0 - MIN_PROBABILITY)
}
