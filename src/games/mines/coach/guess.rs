//! Selects the cell to open when none is safe. The method follows David Hill's solver.
//!
//! 1. With few layouts left, search the whole game tree.
//! 2. Take a fifty-fifty, or play an isolated region, that no other cell can resolve.
//! 3. Otherwise rank the near-safest cells by the probability of surviving two moves and of
//!    proving another cell safe. Skip those whose number is uninformative.

use super::fifty_fifty::FiftyFifties;
use super::{Advice, Reasoning, endgame, format_percent, lookahead};
use crate::games::mines::rules::position::Position;
use crate::games::mines::rules::solver::{
    Constraints, CountError, WORK_LIMIT, count_layouts, estimate_probabilities,
};

/// The best cell to open when none is safe.
pub struct Guess {
    pub cell: usize,
    pub risk: f64,
    basis: GuessBasis,
}

/// The method that selected a guess.
enum GuessBasis {
    /// No cell is open yet.
    Opening,
    /// The endgame search found this win probability, which is optimal.
    Search(f64),
    /// No other cell can give information that makes it safer.
    Unavoidable,
    Lookahead,
    Estimate,
}

impl Guess {
    pub fn find_best(position: &Position) -> Option<Self> {
        let mut constraints = Constraints::from_position(position);
        constraints.propagate().ok()?;
        let counts = match count_layouts(&constraints, WORK_LIMIT) {
            Ok(counts) => counts,
            Err(CountError::WorkLimitExceeded) => {
                let probabilities = estimate_probabilities(&constraints);
                let cell = constraints
                    .iter_unknown_cells()
                    .min_by(|&lhs, &rhs| probabilities[lhs].total_cmp(&probabilities[rhs]))?;
                return Some(Self { cell, risk: probabilities[cell], basis: GuessBasis::Estimate });
            }
            Err(_) => return None,
        };
        counts.assign_certain_cells(&mut constraints);
        let create_guess =
            |cell: usize, basis| Some(Self { cell, risk: counts.probabilities[cell], basis });
        if let Some((cell, win_probability)) = endgame::solve_whole_board(&constraints, &counts) {
            return create_guess(cell, GuessBasis::Search(win_probability));
        }
        if constraints.unknown_count() == position.grid.len() {
            return create_guess(0, GuessBasis::Opening);
        }
        let fifty_fifties = FiftyFifties::detect(&constraints, &counts);
        match fifty_fifties
            .unavoidable_cell
            .or_else(|| endgame::solve_isolated_region(&constraints))
        {
            Some(cell) => create_guess(cell, GuessBasis::Unavoidable),
            None => create_guess(
                lookahead::find_best_cell(&constraints, &counts, &fifty_fifties)?,
                GuessBasis::Lookahead,
            ),
        }
    }

    pub fn to_advice(&self, position: &Position) -> Advice {
        let cell = position.grid.cell_at(self.cell);
        let risk = format_percent(self.risk);
        let introduction = match self.basis {
            GuessBasis::Estimate => {
                "This position has too many possibilities to count, and the coach found no safe cell"
            }
            _ => "The numbers prove no cell safe",
        };
        let basis = match self.basis {
            GuessBasis::Opening => "A corner is the likeliest cell to show a 0".into(),
            GuessBasis::Search(win_probability) => {
                format!(
                    "With best play it wins {} of the time, and no move wins more",
                    format_percent(win_probability)
                )
            }
            GuessBasis::Unavoidable => {
                "This guess cannot be avoided, so it is best made now".into()
            }
            GuessBasis::Lookahead => {
                "It gives the best chance of surviving the next move too".into()
            }
            GuessBasis::Estimate => "That risk is an estimate".into(),
        };
        let explanation =
            format!("{introduction}. The best guess is {cell}, at a risk of {risk}. {basis}.");
        Advice::without_proof(self.cell, self.risk, Reasoning::Guess, explanation)
    }
}
