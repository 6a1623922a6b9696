//! The computer must play as in earlier releases, or their records would replay differently.

use crate::engine::{Game, Options, Rules};
use crate::games::memory::rules::notation::Flip;
use crate::games::memory::rules::{Memory, MemoryEvent};
use serde::Deserialize;

/// A complete game from an earlier release, as the slot indices that each side flipped. Never
/// regenerate these.
#[derive(Deserialize)]
struct PinnedGame {
    opponent: String,
    pairs: usize,
    seed: u64,
    person: Vec<usize>,
    computer: Vec<usize>,
}

#[test]
fn computer_opponents_match_pinned_games() {
    for line in include_str!("pinned/opponents.jsonl").lines() {
        let pinned: PinnedGame = serde_json::from_str(line).unwrap();
        let pair_count = pinned.pairs.to_string();
        let options =
            Options::from_pairs(&[("opponent", &pinned.opponent), ("pairs", &pair_count)]);
        let setup = Memory::build_setup(&options).unwrap();
        let (mut game, _) = Memory::start(&setup, setup.min_rules_version(), pinned.seed).unwrap();
        let mut computer_flips = Vec::new();
        for &slot_index in &pinned.person {
            for event in game.apply_move(&Flip(game.cell_at(slot_index))).expect(line) {
                if let MemoryEvent::Flip { player: 1, cell, .. } = event {
                    computer_flips.push(game.to_slot_index(cell).unwrap());
                }
            }
        }
        assert_eq!((computer_flips, game.count_remaining_pairs()), (pinned.computer, 0), "{line}");
    }
}
