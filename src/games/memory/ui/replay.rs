//! Renders replay positions, and mistakes among the cards that had been seen.

use super::draw::CardMark;
use super::layout::CardLayout;
use crate::engine::{Coach, MistakeView, Presentation, Rules};
use crate::games::memory::rules::notation::Flip;
use crate::games::memory::rules::snapshot::Snapshot;
use crate::games::memory::rules::{Memory, MemoryEvent, iter_turns};
use crate::text::{Capabilities, Role, Text};

/// Renders a replay position together with the last turn, because a missed pair is face down again
/// in the position itself.
pub fn render_replay(game: &Memory, events: &[MemoryEvent], capabilities: Capabilities) -> Text {
    let last_turn = iter_turns(events).next_back();
    if capabilities.is_full_screen {
        let flipped_indices = match game.first_index {
            Some(first) => vec![first],
            None => {
                let cells = last_turn.iter().flat_map(|turn| turn.cells);
                cells.filter_map(|cell| game.to_slot_index(cell).ok()).collect()
            }
        };
        let snapshot = Snapshot { turn_count: game.turn_count, flipped_indices: &flipped_indices };
        return game.render_grid(
            &snapshot,
            CardLayout::fit_to_full_screen(&game.setup, capabilities),
            &game.build_flip_marks(&snapshot),
            capabilities,
        );
    }
    let mut text = game.render_position(capabilities);
    if let Some(turn) = last_turn {
        let [first_card, second_card] = [0, 1].map(|flip_index| {
            format!(
                "{} at {}",
                game.format_card_name(turn.cards[flip_index], capabilities),
                turn.cells[flip_index]
            )
        });
        text.push_line(
            Role::Plain,
            format_args!("Turn {}: {first_card} and {second_card}.", turn.turn),
        );
    }
    text
}

pub fn render_mistake(
    game: &Memory,
    played_moves: &[Flip],
    capabilities: Capabilities,
) -> MistakeView {
    let observation = game.observe();
    let Flip(played_cell) = played_moves[played_moves.len() - 1];
    let Flip(best_cell) = Memory::recommend_moves(&observation)[0];
    let mut known_indices =
        Vec::from_iter(observation.recall.sightings.iter().map(|sighting| sighting.slot_index));
    known_indices.extend(game.first_index);
    let mut marks = vec![
        CardMark { cell: played_cell, sides: ["x", "x"], role: Role::TileRisk },
        CardMark::cursor(best_cell),
    ];
    marks.extend(game.build_flip_marks(&game.take_snapshot()));
    // The marks need margins, so the full-screen layout is used on every screen.
    let layout = CardLayout::fit_to_full_screen(
        &game.setup,
        Capabilities { is_full_screen: true, ..capabilities },
    );
    let mut position = game.render_grid(
        &Snapshot { turn_count: game.turn_count, flipped_indices: &known_indices },
        layout,
        &marks,
        capabilities,
    );
    let mut legend = String::from(
        "Seen cards are face up. Your flip is marked x. The card in brackets was better.",
    );
    if !capabilities.is_full_screen {
        position.push_line(Role::Quiet, std::mem::take(&mut legend));
    }
    MistakeView { position, legend, better_move: Flip(best_cell).to_string(), explanation: None }
}
