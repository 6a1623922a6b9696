//! Explains a lost game, starting from the cell that was hit.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Advice, MineProbabilities, format_percent, prove_any_safe_cell, prove_cell};
use crate::games::mines::rules::Explosion;
use crate::games::mines::rules::position::Position;
use crate::input::Cell;
use crate::text::format::join_list;

/// What was deducible when a mine was hit.
pub struct LossAnalysis {
    /// The proof that the hit cell was a mine, if there is one.
    pub mine_proof: Option<Advice>,
    /// The simplest proof that some cell was safe.
    pub safe_cell_proof: Option<Advice>,
}

impl LossAnalysis {
    pub fn analyse(position_before: &Position, hit_cell: usize) -> Self {
        Self {
            mine_proof: prove_cell(position_before, hit_cell),
            safe_cell_proof: prove_any_safe_cell(position_before),
        }
    }

    fn from_explosion(Explosion { cell, position_before, .. }: &Explosion) -> Self {
        Self::analyse(position_before, position_before.grid.index_of(*cell))
    }

    /// Explains `explosion`. The first sentence is self-contained.
    pub fn explain_explosion(explosion: &Explosion) -> String {
        Self::from_explosion(explosion).describe_loss(explosion)
    }

    fn describe_loss(
        &self,
        Explosion { cell, position_before, wrong_flags, .. }: &Explosion,
    ) -> String {
        let mut sentences = Vec::new();
        if !wrong_flags.is_empty() {
            let flags = if wrong_flags.len() == 1 { "a wrong flag" } else { "wrong flags" };
            sentences
                .push(format!("You chorded on {flags}, at {}.", join_list(wrong_flags, "and")));
        }
        match &self.mine_proof {
            Some(proof) => {
                sentences.push(format!("{cell} had to be a mine. {}", proof.explanation))
            }
            None => sentences.push(self.describe_guess(position_before, *cell)),
        }
        sentences.join(" ")
    }

    fn describe_guess(&self, position_before: &Position, hit_cell: Cell) -> String {
        let safe_cell =
            self.safe_cell_proof.as_ref().map(|advice| position_before.grid.cell_at(advice.cell));
        let Ok(MineProbabilities { probabilities, is_exact: true }) =
            MineProbabilities::compute(position_before)
        else {
            return match safe_cell {
                Some(safe_cell) => format!("{hit_cell} was a guess, and {safe_cell} was safe."),
                None => "The coach found no safe move, but there were too many possibilities to be sure.".into(),
            };
        };
        let taken_risk = format_percent(probabilities[position_before.grid.index_of(hit_cell)]);
        let min_risk = format_percent(
            position_before.iter_hidden_cells().map(|cell| probabilities[cell]).fold(1.0, f64::min),
        );
        let comparison = match safe_cell {
            Some(safe_cell) => format!("There was no need to guess: {safe_cell} was safe."),
            None if taken_risk == min_risk => "No cell was safe, and none had a lower risk.".into(),
            None => format!("No cell was safe, but the lowest risk was {min_risk}."),
        };
        format!("{hit_cell} was a guess, with a mine probability of {taken_risk}. {comparison}")
    }
}

impl Serialize for Explosion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let loss = LossAnalysis::from_explosion(self);
        let safe_cell = loss
            .safe_cell_proof
            .as_ref()
            .map(|advice| self.position_before.grid.cell_at(advice.cell));
        let proof = loss.mine_proof.as_ref().map(|proof| &proof.explanation);
        json!({
            "cell": self.cell,
            "safe": safe_cell,
            "why": loss.describe_loss(self),
            "proof": proof,
            "3bv": self.three_bv.total,
            "3bv_solved": self.three_bv.solved,
        })
        .serialize(serializer)
    }
}
