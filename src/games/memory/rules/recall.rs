//! A player's memory of the revealed cards.

use super::par::Knowledge;
use super::versus::VersusValues;
use crate::games::cards::Card;

/// A face-down card that was revealed earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub slot_index: usize,
    pub card: Card,
    /// The last turn that revealed it.
    pub turn: u64,
}

/// The information available to a player. It contains no unrevealed card.
pub struct Recall {
    pub sightings: Vec<Sighting>,
    pub face_down_indices: Vec<usize>,
    /// The slot index and face of the current turn's first card.
    pub first_flip: Option<(usize, Card)>,
}

impl Recall {
    pub fn compute_versus_values(&self) -> VersusValues<'static> {
        let knowledge = self.compute_knowledge();
        VersusValues::new(
            knowledge,
            self.face_down_indices.len() / 2 - knowledge.unseen_count - knowledge.half_seen_count,
        )
    }

    pub fn find_sighting(&self, slot_index: usize) -> Option<Sighting> {
        self.sightings.iter().copied().find(|sighting| sighting.slot_index == slot_index)
    }

    pub fn find_twin(&self, slot_index: usize, card: Card) -> Option<Sighting> {
        self.sightings
            .iter()
            .copied()
            .find(|sighting| sighting.card == card && sighting.slot_index != slot_index)
    }

    pub fn find_first_card_twin(&self) -> Option<Sighting> {
        self.first_flip.and_then(|(slot_index, card)| self.find_twin(slot_index, card))
    }

    /// Counts the unseen and half-seen pairs, excluding the pair of a face-up first card.
    pub fn compute_knowledge(&self) -> Knowledge {
        let is_other_pair =
            |sighting: &Sighting| self.first_flip.is_none_or(|(_, card)| sighting.card != card);
        let known_pair_count =
            self.iter_known_pairs().filter(|[sighting, _]| is_other_pair(sighting)).count();
        let half_seen_count =
            self.sightings.iter().filter(|sighting| is_other_pair(sighting)).count()
                - 2 * known_pair_count;
        Knowledge {
            unseen_count: self.face_down_indices.len() / 2 - known_pair_count - half_seen_count,
            half_seen_count,
        }
    }

    /// Iterates over the pairs with both cards seen.
    pub fn iter_known_pairs(&self) -> impl Iterator<Item = [Sighting; 2]> {
        self.sightings.iter().filter_map(|&sighting| {
            let twin = self.find_twin(sighting.slot_index, sighting.card)?;
            (sighting.slot_index < twin.slot_index).then_some([sighting, twin])
        })
    }

    pub fn list_unseen_slots(&self) -> Vec<usize> {
        let mut slot_indices = self.face_down_indices.clone();
        slot_indices.retain(|&slot_index| self.find_sighting(slot_index).is_none());
        slot_indices
    }
}
