//! Evaluates a played move.

use super::explain::explain_proof;
use super::guess::Guess;
use super::proof::Proof;
use super::{MineProbabilities, format_percent};
use crate::engine::Verdict;
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{CellState, Constraints, WORK_LIMIT, count_layouts};
use crate::input::Cell;

/// The largest difference in risk that is not reported.
const RISK_TOLERANCE: f64 = 0.005;

/// On a board with more cells, a verdict includes no proof and uses only the probabilities.
const MAX_FULL_REVIEW_CELLS: usize = 1000;
/// The counting budget of a whole game, which has at most one decision per cell.
const GAME_WORK_LIMIT: usize = 150_000_000;

pub fn supports_full_review(position: &Position) -> bool {
    position.grid.len() <= MAX_FULL_REVIEW_CELLS
}

/// Evaluates opening `cells` in one move. The cost is the avoidable risk.
pub fn evaluate_opening(position: &Position, cells: &[usize]) -> Option<Verdict> {
    let to_coordinates = |cell| position.grid.cell_at(cell);
    let mut constraints = Constraints::from_position(position);
    constraints.apply_single_rule().ok()?;
    if cells.iter().all(|&cell| constraints.cell_state(cell) == CellState::Safe) {
        return Some(build_safe_verdict(to_coordinates(*cells.first()?)));
    }
    constraints.propagate().ok()?;
    let counts = count_layouts(
        &constraints,
        GAME_WORK_LIMIT / position.grid.len().max(GAME_WORK_LIMIT / WORK_LIMIT),
    )
    .ok();
    let is_exact = counts.is_some();
    let probabilities = counts
        .map_or_else(|| estimate_local_probabilities(&constraints), |counts| counts.probabilities);
    let cell = cells
        .iter()
        .copied()
        .max_by(|&lhs, &rhs| probabilities[lhs].total_cmp(&probabilities[rhs]))?;
    let risk = probabilities[cell];
    let cell = to_coordinates(cell);
    if risk == 0.0 {
        return Some(build_safe_verdict(cell));
    }
    let risk_text = if risk == 1.0 {
        format!("{cell} had to be a mine")
    } else if is_exact {
        format!("{cell} was a guess, at a risk of {}", format_percent(risk))
    } else {
        format!("{cell} had a risk of about {}, which is only an estimate", format_percent(risk))
    };
    if !(is_exact && supports_full_review(position)) {
        let min_risk =
            position.iter_hidden_cells().map(|cell| probabilities[cell]).fold(1.0, f64::min);
        return Some(build_probability_verdict(&risk_text, risk, min_risk));
    }
    let (cost, comment) = if let Some(proof) = Proof::find_simplest(position) {
        let safe_cell = to_coordinates(proof.cell);
        let explanation = explain_proof(&proof, position).explanation;
        (
            risk,
            format!("{risk_text}. No guess was needed, since {safe_cell} was safe. {explanation}"),
        )
    } else {
        let best_guess = Guess::find_best(position)?;
        if risk - best_guess.risk > RISK_TOLERANCE {
            let best_cell = to_coordinates(best_guess.cell);
            let best_risk_text = format_percent(best_guess.risk);
            (
                risk - best_guess.risk,
                format!(
                    "{risk_text}. Nothing was safe, but {best_cell} risked only {best_risk_text}."
                ),
            )
        } else {
            (
                0.0,
                format!("{risk_text}. Nothing was safe, and the coach would have risked as much."),
            )
        }
    };
    Some(Verdict::new(cost, comment))
}

/// Evaluates a chord on `clue`. If it has a cost, the comment names the least probable adjacent
/// flag.
pub fn evaluate_chord(position: &Position, clue: usize, cells: &[usize]) -> Option<Verdict> {
    let mut verdict = evaluate_opening(position, cells)?;
    if verdict.cost > 0.0
        && supports_full_review(position)
        && let Ok(odds) = MineProbabilities::compute(position)
    {
        let flags = position
            .grid
            .iter_neighbours(clue)
            .filter(|&cell| position.is_hidden(cell) && position.flagged[cell]);
        if let Some(flag) =
            flags.min_by(|&lhs, &rhs| odds.probabilities[lhs].total_cmp(&odds.probabilities[rhs]))
        {
            let flag_description = if odds.probabilities[flag] == 0.0 {
                "a wrong flag"
            } else {
                "a flag that was only a guess"
            };
            verdict.comment = format!(
                "You chorded {} on {flag_description}, at {}. {}",
                position.describe_clue(clue),
                position.grid.cell_at(flag),
                verdict.comment
            );
        }
    }
    Some(verdict)
}

fn build_safe_verdict(cell: Cell) -> Verdict {
    Verdict::new(0.0, format!("The numbers prove {cell} safe."))
}

fn build_probability_verdict(risk_text: &str, risk: f64, min_risk: f64) -> Verdict {
    let (cost, remark) = if min_risk == 0.0 {
        (risk, "No guess was needed.".into())
    } else if risk - min_risk > RISK_TOLERANCE {
        (risk - min_risk, format!("Another cell risked only {}.", format_percent(min_risk)))
    } else {
        (0.0, "No cell risked less.".into())
    };
    Verdict::new(cost, format!("{risk_text}. {remark}"))
}

/// Estimates each cell's mine probability as the maximum that any adjacent clue implies.
fn estimate_local_probabilities(constraints: &Constraints) -> Vec<f64> {
    let density = constraints.remaining_mines() as f64 / constraints.unknown_count() as f64;
    let implied_probability = |clue| {
        f64::from(constraints.required_mines(clue))
            / f64::from(constraints.unknown_neighbour_count(clue))
    };
    constraints.build_probabilities(|cell| {
        constraints
            .iter_adjacent_clues(cell)
            .map(implied_probability)
            .reduce(f64::max)
            .unwrap_or(density)
    })
}
