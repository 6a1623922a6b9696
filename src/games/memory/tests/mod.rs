mod coach;
mod full_screen;
mod opponents;
mod rules;
mod ui;
mod versus;

use serde_json::Value;

use super::Memory;
use super::rules::MemoryEvent;
use super::rules::notation::Flip;
use crate::engine::{Contract, Game, Options, Rules};
use crate::games::cards::Card;

/// Starts a game from `seed`. `kind` is a level, or an opponent for versus.
fn start_seeded_game(kind: &str, pair_count: usize, seed: u64) -> Memory {
    let key = if matches!(kind, "normal" | "hard") { Options::LEVEL } else { "opponent" };
    let options = Options::from_pairs(&[(key, kind), ("pairs", &pair_count.to_string())]);
    let setup = Memory::build_setup(&options).unwrap();
    Memory::start(&setup, Memory::INFO.rules_version, seed).unwrap().0
}

/// Starts a game with the row-major `layout`, where `a` is the ace of spades, `b` the 2, and so on.
fn start_game_with_layout(kind: &str, layout: &str) -> Memory {
    let mut game = start_seeded_game(kind, layout.len() / 2, 0);
    for (slot, letter) in game.slots.iter_mut().zip(layout.bytes()) {
        slot.card = Card::iter_deck().nth((letter - b'a').into()).unwrap();
    }
    game
}

/// Flips the cards at `slot_indices` and returns the events of the last flip.
fn flip_cards(game: &mut Memory, slot_indices: &[usize]) -> Vec<MemoryEvent> {
    let mut events = Vec::new();
    for &slot_index in slot_indices {
        events = game.apply_move(&Flip(game.cell_at(slot_index))).unwrap();
    }
    events
}

fn serialize_view(game: &Memory) -> Value {
    serde_json::to_value(game.to_json_view()).unwrap()
}

pub const CONTRACT: Contract = Contract {
    variants: &["pairs=2", "level=hard pairs=26"],
    endless_levels: &[],
    hides_secrets: |_, view| {
        let to_array = |value: &Value| value.as_array().unwrap().clone();
        let cards: Vec<_> = to_array(&view["board"]).iter().flat_map(to_array).collect();
        let is_unique = |card: &&Value| cards.iter().filter(|other| other == card).count() == 1;
        let mut unmatched_cards = cards.iter().filter(is_unique).filter(|card| **card != "??");
        unmatched_cards.all(|card| to_array(&view["flipped"]) == [card.clone()])
    },
    indistinguishable_deals: &[("level=normal", "1 1"), ("opponent=perfect", "1 1")],
    pinned_records: &[
        include_str!("room.json"),
        include_str!("novice.json"),
        include_str!("master.json"),
    ],
};
