//! The display state of each cell: the position, overlaid with a hint, the odds or the final
//! layout.

use crate::engine::{Rules, Status};
use crate::games::mines::coach::{Advice, LossAnalysis, MineProbabilities};
use crate::games::mines::rules::Mines;
use crate::games::mines::rules::position::Position;

/// The display state of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellView {
    Hidden,
    Flag,
    Number(u8),
    Mine,
    FlaggedMine,
    /// The mine that was hit.
    Hit,
    WrongFlag,
    /// In a review, the cell that the player selected.
    Played,
    Safe,
    Guess,
    /// The mine probability as a percentage, from 1 to 99.
    Probability(u8),
}

/// The display state of every cell: the position, overlaid with a hint, the odds or the final
/// layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlay {
    pub views: Vec<CellView>,
    /// The clues that a proof depends on, in ascending order.
    pub proof_clues: Vec<usize>,
}

impl CellView {
    #[inline]
    pub fn from_position(position: &Position, cell: usize) -> Self {
        match position.numbers[cell] {
            Some(number) => Self::Number(number),
            None if position.flagged[cell] => Self::Flag,
            None => Self::Hidden,
        }
    }
}

impl Overlay {
    pub fn from_position(position: &Position) -> Self {
        let views =
            (0..position.grid.len()).map(|cell| CellView::from_position(position, cell)).collect();
        Self { views, proof_clues: Vec::new() }
    }

    /// Creates the overlay of `game`, with its mines if it is over.
    pub fn from_game(game: &Mines) -> Self {
        let mut overlay = Self::from_position(&game.position);
        let Some(layout) = game.revealed_layout() else { return overlay };
        for cell in game.position.iter_hidden_cells() {
            overlay.views[cell] = match (layout.is_mine(cell), game.position.flagged[cell]) {
                _ if game.exploded_cell == Some(cell) => CellView::Hit,
                _ if game.status() == Status::Won => CellView::FlaggedMine,
                (true, true) => CellView::FlaggedMine,
                (true, false) => CellView::Mine,
                (false, true) => CellView::WrongFlag,
                (false, false) => CellView::Hidden,
            };
        }
        let Some((position_before, hit)) =
            game.position_before_hit.as_deref().zip(game.exploded_cell)
        else {
            return overlay;
        };
        let LossAnalysis { mine_proof, safe_cell_proof: safe_proof } =
            LossAnalysis::analyse(position_before, hit);
        if let Some(safe_proof) = safe_proof
            .as_ref()
            .filter(|safe_proof| overlay.views[safe_proof.cell] == CellView::Hidden)
        {
            overlay.views[safe_proof.cell] = CellView::Safe;
        }
        overlay.proof_clues = mine_proof.or(safe_proof).map_or_default(|advice| advice.clues);
        overlay
    }

    pub fn from_advice(position: &Position, advice: &Advice) -> Self {
        let mut views = Self::from_position(position).views;
        for &cell in &advice.mines {
            views[cell] =
                if position.flagged[cell] { CellView::FlaggedMine } else { CellView::Mine };
        }
        for &cell in &advice.wrong_flags {
            views[cell] = CellView::WrongFlag;
        }
        views[advice.cell] = if advice.is_safe() { CellView::Safe } else { CellView::Guess };
        Self { views, proof_clues: advice.clues.clone() }
    }

    pub fn from_probabilities(position: &Position, odds: &MineProbabilities) -> Self {
        let mut overlay = Self::from_position(position);
        for cell in position.iter_hidden_cells() {
            overlay.views[cell] = match odds.probabilities[cell] {
                0.0 => CellView::Safe,
                1.0 if position.flagged[cell] => CellView::FlaggedMine,
                1.0 => CellView::Mine,
                probability => {
                    CellView::Probability(((probability * 100.0).round() as u8).clamp(1, 99))
                }
            };
        }
        overlay
    }

    /// Returns the odds overlay of the frontier, and the probability that all other cells share.
    pub fn from_frontier_probabilities(
        position: &Position,
        odds: &MineProbabilities,
    ) -> (Self, Option<f64>) {
        let mut overlay = Self::from_probabilities(position, odds);
        let mut outside_probability = None;
        for cell in position.iter_hidden_cells() {
            let is_outside_frontier =
                position.grid.iter_neighbours(cell).all(|neighbour| position.is_hidden(neighbour));
            if is_outside_frontier && matches!(overlay.views[cell], CellView::Probability(_)) {
                overlay.views[cell] = CellView::from_position(position, cell);
                outside_probability = Some(odds.probabilities[cell]);
            }
        }
        (overlay, outside_probability)
    }
}
