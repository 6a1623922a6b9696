//! The computer opponent's move selection.
//!
//! A record stores only the human's flips, and a replay recomputes the computer's. The candidate
//! slots and their order are therefore part of the rules and must not change. A stronger opponent
//! needs a new name. `tests/opponents.rs` checks each one against games of earlier releases.

use super::recall::Recall;
use super::setup::Opponent;

/// Returns the slot indices from which `opponent` picks at random. `pass_count` is the number of
/// consecutive latest turns that revealed no new card.
pub fn list_candidate_slots(opponent: Opponent, recall: &Recall, pass_count: u32) -> Vec<usize> {
    let is_first_card = recall.first_flip.is_none();
    if let Some(twin) = recall.find_first_card_twin() {
        return vec![twin.slot_index];
    }
    if let Some([first_card, second_card]) =
        recall.iter_known_pairs().next().filter(|_| is_first_card)
    {
        return vec![first_card.slot_index, second_card.slot_index];
    }
    // Only the master accounts for a new card helping the other side more than itself.
    let should_flip_known = opponent == Opponent::Master
        && if is_first_card {
            pass_count < 2 && recall.compute_versus_values().should_pass()
        } else {
            recall.compute_versus_values().should_flip_known_second()
        };
    let is_candidate =
        |slot_index: &usize| recall.find_sighting(*slot_index).is_some() == should_flip_known;
    recall.face_down_indices.iter().copied().filter(is_candidate).collect()
}
