//! The expected cost of a flip: turns in a solo game, and pairs in versus.

use super::plan::Plan;
use crate::games::memory::rules::Observation;
use crate::games::memory::rules::par::Knowledge;
use crate::games::memory::rules::recall::Sighting;
use crate::games::memory::rules::versus::EPSILON;

/// The extra cost of forgetting a card in a solo game. It loses a point as well as part of a turn,
/// so it ranks first in a review.
const FORGOTTEN_CARD_PENALTY: f64 = 1.0;

/// The cost of a flip and a description of the mistake.
pub type Mistake = (f64, String);

impl Observation {
    pub fn find_mistake(&self, slot_index: usize) -> Option<Mistake> {
        let recall = &self.recall;
        let is_pair =
            recall.find_sighting(slot_index).is_some_and(|sighting| match recall.first_flip {
                None => recall.find_twin(slot_index, sighting.card).is_some(),
                Some((_, card)) => card == sighting.card,
            });
        let mistake = match (self.setup.opponent, recall.first_flip) {
            _ if is_pair => return None,
            (None, None) => self.evaluate_solo_first_flip(slot_index)?,
            (None, Some(_)) => self.evaluate_solo_second_flip(slot_index)?,
            (Some(_), None) => self.evaluate_versus_first_flip(slot_index),
            (Some(_), Some(_)) => self.evaluate_versus_second_flip(slot_index),
        };
        (mistake.0 > EPSILON).then_some(mistake)
    }

    fn evaluate_solo_first_flip(&self, slot_index: usize) -> Option<Mistake> {
        let sighting = self.recall.find_sighting(slot_index)?;
        let knowledge = self.recall.compute_knowledge();
        let other_pairs = Knowledge { half_seen_count: knowledge.half_seen_count - 1, ..knowledge };
        let cost = 1.0 + other_pairs.compute_turns_after_guess() - knowledge.expected_turns();
        let Plan::StartKnownPair(pair) = self.recall.choose_solo_plan() else {
            return Some(describe_redundant_flip(cost, sighting));
        };
        let [first_cell, second_cell] = pair.map(|sighting| self.cell_at(sighting.slot_index));
        Some((
            cost,
            format!(
                "passed over the known pair at {first_cell} and {second_cell}, for a card whose twin had not been seen: that costs {cost:.2} of a turn on average"
            ),
        ))
    }

    fn evaluate_solo_second_flip(&self, slot_index: usize) -> Option<Mistake> {
        let recall = &self.recall;
        let other_pairs = recall.compute_knowledge();
        let Some(twin) = recall.find_first_card_twin() else {
            let turns_after =
                Knowledge { half_seen_count: other_pairs.half_seen_count + 1, ..other_pairs }
                    .expected_turns();
            return Some(describe_redundant_flip(
                turns_after - other_pairs.compute_turns_after_guess(),
                recall.find_sighting(slot_index)?,
            ));
        };
        let turns_after = if recall.find_sighting(slot_index).is_some() {
            other_pairs.expected_turns()
        } else {
            other_pairs.compute_turns_after_reveal()
        };
        Some((
            FORGOTTEN_CARD_PENALTY + 1.0 + turns_after - other_pairs.expected_turns(),
            self.describe_forgotten_twin(twin),
        ))
    }

    fn evaluate_versus_first_flip(&self, slot_index: usize) -> Mistake {
        let versus_values = self.recall.compute_versus_values();
        let is_known = self.recall.find_sighting(slot_index).is_some();
        let value = if is_known {
            versus_values.evaluate_known_first()
        } else {
            versus_values.evaluate_unseen_first()
        };
        let (best_value, remark) = match self.recall.choose_versus_plan(self.pass_count) {
            Plan::StartKnownPair(pair) => {
                let [first_cell, second_cell] =
                    pair.map(|sighting| self.cell_at(sighting.slot_index));
                (
                    versus_values.expected_lead(),
                    format!("passed over the known pair at {first_cell} and {second_cell}"),
                )
            }
            Plan::FlipKnown(_) => (
                versus_values.expected_lead(),
                "showed a new card where a pass, with two known ones, was best".into(),
            ),
            _ => (
                versus_values.evaluate_unseen_first(),
                "showed a known card where a new one was best".into(),
            ),
        };
        describe_versus_mistake(best_value - value, remark)
    }

    fn evaluate_versus_second_flip(&self, slot_index: usize) -> Mistake {
        let versus_values = self.recall.compute_versus_values();
        let is_known = self.recall.find_sighting(slot_index).is_some();
        if let Some(twin) = self.recall.find_first_card_twin() {
            let value = if is_known {
                versus_values.evaluate_forgotten_twin()
            } else {
                versus_values.evaluate_forgotten_twin_with_reveal()
            };
            return describe_versus_mistake(
                versus_values.evaluate_match() - value,
                self.describe_forgotten_twin(twin),
            );
        }
        let (cost, remark) = match (is_known, versus_values.should_flip_known_second()) {
            (true, _) => (
                versus_values.evaluate_unseen_second() - versus_values.evaluate_known_second(),
                "showed a known card where a new one was best",
            ),
            (false, true) => (
                versus_values.evaluate_known_second() - versus_values.evaluate_unseen_second(),
                "showed a new card, which helps the other side more, where a known one was best",
            ),
            (false, false) => (0.0, ""),
        };
        describe_versus_mistake(cost, remark.into())
    }

    fn describe_forgotten_twin(&self, twin: Sighting) -> String {
        let cell = self.cell_at(twin.slot_index);
        format!("forgot that the first card's twin was at {cell}, seen in turn {}", twin.turn)
    }
}

fn describe_redundant_flip(cost: f64, sighting: Sighting) -> Mistake {
    let remark = format!(
        "showed a card known since turn {}: an unseen one would save {cost:.2} of a turn on average",
        sighting.turn
    );
    (cost, remark)
}

fn describe_versus_mistake(cost: f64, remark: String) -> Mistake {
    let formatted_cost = if cost < 0.01 { format!("{cost:.4}") } else { format!("{cost:.2}") };
    (cost, format!("{remark}: that costs {formatted_cost} pairs on average"))
}
