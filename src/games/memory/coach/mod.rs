//! The coach's hints and verdicts.

pub mod plan;
pub mod review;

use serde_json::Map;

use super::rules::notation::Flip;
use super::rules::setup::Opponent;
use super::rules::{Memory, Observation};
use crate::engine::{Coach, Hint, Verdict};
use crate::input::Cell;
use plan::Plan;

impl Coach for Memory {
    type Highlights = Cell;

    fn recommend_moves(observation: &Observation) -> Vec<Flip> {
        vec![observation.find_best_flip()]
    }

    /// Names only cells and never a card's face, because a hint stays on the screen.
    fn compute_hint(observation: &Observation) -> Hint<Cell> {
        let recall = &observation.recall;
        let Flip(cell) = observation.find_best_flip();
        let explanation = match observation.choose_plan() {
            Plan::CompleteMatch(twin) => {
                format!("The twin of the card that is up is at {cell}, seen in turn {}.", twin.turn)
            }
            Plan::StartKnownPair([first_card, second_card]) => format!(
                "The cards at {cell} and {} are a pair, seen in turns {} and {}.",
                observation.cell_at(second_card.slot_index),
                first_card.turn,
                second_card.turn
            ),
            Plan::FlipKnown(_) if recall.first_flip.is_none() => format!(
                "Pass, by flipping two cards that you know, such as {cell}: whoever shows a new \
                 card now ends {:.2} of a pair worse off, on average.",
                -recall.compute_versus_values().evaluate_unseen_first()
            ),
            Plan::FlipKnown(_) => format!(
                "The twin has not been seen, so flip a card that you know: a new one would help \
                 the other side more, by {:.2} of a pair on average.",
                recall.compute_versus_values().evaluate_known_second()
                    - recall.compute_versus_values().evaluate_unseen_second()
            ),
            Plan::FlipUnseen(_) if observation.remaining_pair_count == 1 => {
                "Only one pair is left.".into()
            }
            Plan::FlipUnseen(_) if recall.first_flip.is_none() && observation.is_deadlocked() => {
                format!("Both sides have passed, so play on: {cell} has not been seen.")
            }
            Plan::FlipUnseen(_) if recall.first_flip.is_none() => {
                format!("No pair is known, so learn a new card: {cell} has not been seen.")
            }
            Plan::FlipUnseen(slot_indices) if slot_indices.len() == 1 => {
                format!("The twin must be at {cell}, the only card that has not been seen.")
            }
            Plan::FlipUnseen(slot_indices) => format!(
                "The twin has not been seen, so try a new card: {cell} has 1 chance in {}.",
                slot_indices.len()
            ),
        };
        Hint { line: Flip(cell).to_string(), explanation, highlights: cell, details: Map::new() }
    }

    /// Measures the expected loss: turns in a solo game, and pairs of lead in versus.
    fn evaluate_move(observation: &Observation, &Flip(cell): &Flip) -> Option<Verdict> {
        let recall = &observation.recall;
        let slot_index =
            cell.to_index(observation.setup.row_count(), observation.setup.col_count()).ok()?;
        if observation.remaining_pair_count == 1 || !recall.face_down_indices.contains(&slot_index)
        {
            return None;
        }
        let (cost, remark) = observation
            .find_mistake(slot_index)
            .unwrap_or_else(|| (0.0, "was as good as any".into()));
        let player_suffix = match observation.setup.opponent {
            Some(Opponent::Friend) => format!(" (player {})", observation.current_player + 1),
            _ => String::new(),
        };
        let comment = format!(
            "Flipping {cell} in turn {}{player_suffix} {remark}.",
            observation.turn_count + 1
        );
        Some(Verdict::new(cost, comment))
    }
}

impl Observation {
    fn is_deadlocked(&self) -> bool {
        self.setup.opponent.is_some() && self.recall.compute_versus_values().should_pass()
    }

    fn find_best_flip(&self) -> Flip {
        Flip(self.cell_at(self.choose_plan().into_slot_indices()[0]))
    }

    fn choose_plan(&self) -> Plan {
        match self.setup.opponent {
            Some(_) => self.recall.choose_versus_plan(self.pass_count),
            None => self.recall.choose_solo_plan(),
        }
    }

    fn cell_at(&self, slot_index: usize) -> Cell {
        Cell::from_index(slot_index, self.setup.col_count())
    }
}
