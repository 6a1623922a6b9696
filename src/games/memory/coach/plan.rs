//! Chooses the coach's flip. No record depends on this, so it may change between releases.

use crate::games::memory::rules::recall::{Recall, Sighting};

/// The next action in a turn, with its candidate cards.
pub enum Plan {
    /// Finish the turn with the card that matches the first.
    CompleteMatch(Sighting),
    /// Start a pair whose cards have both been seen.
    StartKnownPair([Sighting; 2]),
    /// Flip any of these unseen slots.
    FlipUnseen(Vec<usize>),
    /// Flip any of these known slots, to reveal nothing to the opponent.
    FlipKnown(Vec<usize>),
}

impl Plan {
    /// Returns the indices of the equally good slots.
    pub fn into_slot_indices(self) -> Vec<usize> {
        match self {
            Self::CompleteMatch(twin) => vec![twin.slot_index],
            Self::StartKnownPair(pair) => pair.map(|sighting| sighting.slot_index).into(),
            Self::FlipUnseen(slot_indices) | Self::FlipKnown(slot_indices) => slot_indices,
        }
    }
}

impl Recall {
    /// Returns the best plan for a solo game.
    pub fn choose_solo_plan(&self) -> Plan {
        let known_card_plan = match self.first_flip {
            Some(_) => self.find_first_card_twin().map(Plan::CompleteMatch),
            None => self.iter_known_pairs().next().map(Plan::StartKnownPair),
        };
        known_card_plan.unwrap_or_else(|| Plan::FlipUnseen(self.list_unseen_slots()))
    }

    /// Returns the best plan against a perfect-memory opponent after `pass_count` consecutive
    /// passes. It never passes after two passes, so that games terminate.
    pub fn choose_versus_plan(&self, pass_count: u32) -> Plan {
        let plan = self.choose_solo_plan();
        let should_flip_known = match (&plan, self.first_flip) {
            (Plan::FlipUnseen(_), None) => {
                pass_count < 2 && self.compute_versus_values().should_pass()
            }
            (Plan::FlipUnseen(_), Some(_)) => {
                self.compute_versus_values().should_flip_known_second()
            }
            _ => false,
        };
        let known_slots = self
            .face_down_indices
            .iter()
            .copied()
            .filter(|&slot_index| self.find_sighting(slot_index).is_some());
        if should_flip_known { Plan::FlipKnown(known_slots.collect()) } else { plan }
    }
}
