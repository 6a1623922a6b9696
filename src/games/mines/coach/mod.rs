//! The coach. Its only input is a [`Position`], so it cannot read the layout, and it ignores flags.

mod endgame;
mod explain;
mod fifty_fifty;
mod guess;
pub mod hint;
mod lookahead;
mod loss_analysis;
pub mod pattern;
mod probabilities;
mod proof;
mod review;
#[cfg(test)]
mod tests;

pub use loss_analysis::LossAnalysis;
pub use probabilities::{MineProbabilities, format_percent};
pub use review::{evaluate_chord, evaluate_opening, supports_full_review};

use super::rules::notation::MinesMove;
use super::rules::position::Position;
use crate::text::format::join_list;
use guess::Guess;
use proof::Proof;

/// A cell to open, with its justification.
pub struct Advice {
    pub cell: usize,
    /// The cell's mine probability.
    pub risk: f64,
    pub kind: Reasoning,
    pub explanation: String,
    /// The clues and the mines that the proof depends on.
    pub clues: Vec<usize>,
    pub mines: Vec<usize>,
    /// The name of the pattern, if the proof has exactly one overlap step and it matches one.
    pub pattern: Option<&'static str>,
    /// The flags on provably safe cells.
    pub wrong_flags: Vec<usize>,
}

/// The kind of reasoning that justifies a piece of advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reasoning {
    /// The first move is always safe.
    First,
    /// One number has all its mines.
    Number,
    /// Two numbers share some cells.
    Overlap,
    /// One deduction leads to the next.
    Chain,
    /// Every mine assignment was enumerated.
    Cases,
    /// The remaining mine count determines the cell.
    Count,
    /// Nothing is provably safe.
    Guess,
}

impl Reasoning {
    /// Returns the name used in JSON and as a puzzle kind.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Number => "number",
            Self::Overlap => "overlap",
            Self::Chain => "chain",
            Self::Cases => "cases",
            Self::Count => "count",
            Self::Guess => "guess",
        }
    }
}

impl Advice {
    /// Returns whether the cell is certain to hold no mine.
    pub const fn is_safe(&self) -> bool {
        self.risk == 0.0
    }

    pub fn without_proof(cell: usize, risk: f64, kind: Reasoning, explanation: String) -> Self {
        Self {
            cell,
            risk,
            kind,
            explanation,
            clues: Vec::new(),
            mines: Vec::new(),
            pattern: None,
            wrong_flags: Vec::new(),
        }
    }
}

/// The cell that the coach would open, before it is explained.
enum CellSelection<'a> {
    Safe(Proof<'a>),
    Guess(Guess),
}

/// Selects the cell to open. Returns `None` if every hidden cell is a mine.
fn select_cell(position: &Position) -> Option<CellSelection<'_>> {
    Proof::find_simplest(position)
        .map(CellSelection::Safe)
        .or_else(|| Guess::find_best(position).map(CellSelection::Guess))
}

/// Returns the cell of [`compute_advice`], without the cost of the explanation.
pub fn find_best_cell(position: &Position) -> Option<usize> {
    select_cell(position).map(|selection| match selection {
        CellSelection::Safe(proof) => proof.cell,
        CellSelection::Guess(guess) => guess.cell,
    })
}

/// Returns the simplest proof that some cell is safe, if there is one.
pub fn prove_any_safe_cell(position: &Position) -> Option<Advice> {
    Proof::find_simplest(position).map(|proof| explain::explain_proof(&proof, position))
}

/// Returns a proof that `cell` is safe or is a mine, if either is certain.
pub fn prove_cell(position: &Position, cell: usize) -> Option<Advice> {
    if let Some(proof) = Proof::find_for_cell(position, cell) {
        return Some(explain::explain_cell_proof(&proof, position));
    }
    let risk =
        MineProbabilities::compute(position).ok().filter(|odds| odds.is_exact)?.probabilities[cell];
    let quantifier = match risk {
        0.0 => "No",
        1.0 => "Every",
        _ => return None,
    };
    let explanation = format!(
        "{quantifier} way to place the mines that fits the numbers puts one at {}.",
        position.grid.cell_at(cell)
    );
    Some(Advice::without_proof(cell, risk, Reasoning::Cases, explanation))
}

/// Returns the deduction that justifies `played_move`: a pattern if there is one, or else any
/// proof.
pub fn explain_move(position: &Position, played_move: MinesMove) -> Option<Advice> {
    let cells = position.resolve_targets(played_move).ok()?;
    let proofs = cells.iter().filter_map(|&cell| prove_cell(position, cell));
    let simplest_proof = proofs.min_by_key(|proof| (proof.pattern.is_none(), proof.clues.len()));
    let Some(mut advice) = simplest_proof else {
        let cell = *cells.first()?;
        let MineProbabilities { probabilities, is_exact } =
            MineProbabilities::compute(position).ok()?;
        let risk = probabilities[cell];
        let coordinates = position.grid.cell_at(cell);
        let risk_text = format_percent(risk);
        let explanation = if is_exact {
            format!(
                "The numbers did not settle {coordinates}: its chance of a mine was {risk_text}."
            )
        } else {
            format!(
                "The coach found no proof for {coordinates}, but there were too many possibilities \
                 to be sure. Its estimated mine probability was {risk_text}."
            )
        };
        return Some(Advice::without_proof(cell, risk, Reasoning::Guess, explanation));
    };
    // The flags that a chord relies on need no new proof.
    if let (MinesMove::Chord(clue), None) = (played_move, advice.pattern) {
        let clue = position.grid.to_index(clue).ok()?;
        advice.explanation =
            format!("No pattern was needed: {} had all its flags.", position.describe_clue(clue));
        advice.clues = vec![clue];
        advice.mines.clear();
    }
    Some(advice)
}

pub fn compute_advice(position: &Position) -> Option<Advice> {
    let mut advice = match select_cell(position)? {
        CellSelection::Safe(proof) => explain::explain_proof(&proof, position),
        CellSelection::Guess(guess) => guess.to_advice(position),
    };
    if position.flagged[advice.cell] {
        let flag_problem = if advice.is_safe() { "is wrong" } else { "is in the way" };
        advice.explanation += &format!(" Your flag there {flag_problem}: take it off first.");
    }
    advice.wrong_flags = find_wrong_flags(position);
    let mut other_flags = advice.wrong_flags.clone();
    other_flags.retain(|&cell| cell != advice.cell);
    let cells =
        join_list(other_flags.iter().take(5).map(|&cell| position.grid.cell_at(cell)), "and");
    match other_flags.len() {
        0 => {}
        1 => {
            advice.explanation += &format!(" Your flag at {cells} is wrong: no mine can be there.")
        }
        _ => {
            advice.explanation +=
                &format!(" Your flags at {cells} are wrong: no mine can be there.")
        }
    }
    Some(advice)
}

/// Returns the next move towards opening `cell`: removing its flag, or opening it.
pub fn build_move_to_open(position: &Position, cell: usize) -> MinesMove {
    let coordinates = position.grid.cell_at(cell);
    if position.flagged[cell] { MinesMove::Flag(coordinates) } else { MinesMove::Open(coordinates) }
}

fn find_wrong_flags(position: &Position) -> Vec<usize> {
    let mut flags: Vec<usize> =
        position.iter_hidden_cells().filter(|&cell| position.flagged[cell]).collect();
    if !flags.is_empty() {
        let odds = MineProbabilities::compute(position);
        flags.retain(|&cell| odds.as_ref().is_ok_and(|odds| odds.probabilities[cell] == 0.0));
    }
    flags
}
