//! The shoe and the discard tray, from which a counter estimates the remaining decks. Anyone at a
//! table sees them, so they are no assistance.

use serde_json::{Map, json};

use crate::engine::QueryAnswer;
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::hand::Phase;
use crate::text::{Capabilities, Role, Text};

const CARDS_PER_DECK: usize = 52;
/// A stack of fewer decks than this has several rows for each.
const MIN_STACK_ROWS: usize = 4;
const STACK_WIDTH: usize = 4;
/// The symbols of a row of a stack, from empty to full.
const FILL_SYMBOLS: &[char] = &[' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ASCII_FILL_SYMBOLS: &[char] = &[' ', '_', '=', '#'];

/// The sizes of the shoe and the discard tray.
#[derive(Clone, Copy)]
pub struct CardStacks {
    deck_count: usize,
    shoe_card_count: usize,
    discard_count: usize,
}

impl CardStacks {
    /// Measures the stacks. A finished round's cards count as discards, though they are still displayed.
    pub fn from_game(game: &TwentyOne) -> Self {
        let deck_count = game.house_rules.deck_count;
        let shoe_card_count = game.shoe.cards.len();
        let table_card_count = match game.phase {
            Phase::Bet => 0,
            Phase::Insurance | Phase::Play => {
                game.hands.iter().map(|hand| hand.cards.len()).sum::<usize>()
                    + game.dealer_cards.len()
                    + usize::from(game.hole_card.is_some())
            }
        };
        let discard_count = CARDS_PER_DECK * deck_count - shoe_card_count - table_card_count;
        Self { deck_count, shoe_card_count, discard_count }
    }

    /// Draws both stacks, next to a scale in decks.
    pub fn draw_stacks(self, capabilities: Capabilities) -> Text {
        let symbols = if capabilities.has_unicode { FILL_SYMBOLS } else { ASCII_FILL_SYMBOLS };
        let levels_per_row = symbols.len() - 1;
        let rows_per_deck = MIN_STACK_ROWS.div_ceil(self.deck_count);
        let mut text = Text::from_line(Role::Heading, "  Shoe  Discards");
        for row in (0..self.deck_count * rows_per_deck).rev() {
            let is_deck_top = (row + 1).is_multiple_of(rows_per_deck);
            let label =
                if is_deck_top { ((row + 1) / rows_per_deck).to_string() } else { " ".into() };
            for (prefix, card_count) in
                [(label.as_str(), self.shoe_card_count), (" ", self.discard_count)]
            {
                let level = count_deck_parts(card_count, rows_per_deck * levels_per_row);
                let symbol =
                    symbols[level.saturating_sub(row * levels_per_row).min(levels_per_row)];
                text.push_display(Role::Quiet, format_args!("{prefix}│"))
                    .push(Role::Accent, &symbol.to_string().repeat(STACK_WIDTH))
                    .push(Role::Quiet, "│");
            }
            text.end_line();
        }
        text.push_line(Role::Quiet, format!(" └{}┘", "─".repeat(STACK_WIDTH)).repeat(2));
        text
    }

    /// Answers `shoe`, to the nearest quarter of a deck.
    pub fn answer_query(self, capabilities: Capabilities) -> QueryAnswer {
        let [shoe_decks, discard_decks] = [self.shoe_card_count, self.discard_count]
            .map(|card_count| count_deck_parts(card_count, 4) as f64 / 4.0);
        let is_drawn = !capabilities.is_plain && !capabilities.is_full_screen;
        let mut text = if is_drawn { self.draw_stacks(capabilities) } else { Text::new() };
        let format_decks =
            |decks: f64| format!("{decks} {}", if decks == 1.0 { "deck" } else { "decks" });
        text.push_line(
            Role::Plain,
            format_args!(
                "The shoe holds about {}, and the discard tray about {}.",
                format_decks(shoe_decks),
                format_decks(discard_decks)
            ),
        );
        let fields = json!({"decks": shoe_decks, "discards": discard_decks});
        QueryAnswer {
            text,
            details: Map::from_iter([("shoe".into(), fields)]),
            is_assistance: false,
        }
    }
}

/// Converts `card_count` to the nearest number of parts, of which a deck has `parts_per_deck`.
const fn count_deck_parts(card_count: usize, parts_per_deck: usize) -> usize {
    (card_count * parts_per_deck + CARDS_PER_DECK / 2) / CARDS_PER_DECK
}
