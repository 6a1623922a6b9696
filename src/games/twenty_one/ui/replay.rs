//! Renders replay positions, and a mistake with the cards that it was made on.

use super::dealing::TableCards;
use super::table::{ButtonStyle, TableButton, TableRenderer};
use crate::engine::{Coach, MistakeView, Presentation, Rules};
use crate::games::cards::Card;
use crate::games::twenty_one::rules::TwentyOne;
use crate::games::twenty_one::rules::notation::{Choice, TwentyOneMove};
use crate::text::{Capabilities, Role, Text};

/// The delay per move, long enough to read the cards.
pub const MOVE_DELAY_MS: u64 = 1500;

pub fn render_mistake(
    game: &TwentyOne,
    played_moves: &[TwentyOneMove],
    capabilities: Capabilities,
) -> MistakeView {
    let observation = game.observe();
    let best_move = TwentyOne::recommend_moves(&observation)[0];
    let played_move = played_moves[played_moves.len() - 1];
    let best_line = game.format_move(&best_move);
    if capabilities.is_full_screen {
        let button = |choice: Choice| TableButton {
            label: choice.format_title(game.house_rules),
            style: match TwentyOneMove::Choose(choice) {
                button_move if button_move == played_move => ButtonStyle::Mistake,
                button_move if button_move == best_move => ButtonStyle::Selected,
                _ => ButtonStyle::Normal,
            },
        };
        let position = render_table_with_buttons(
            game,
            &Vec::from_iter(observation.choices.into_iter().map(button)),
            capabilities,
        );
        return MistakeView {
            position,
            legend: String::new(),
            better_move: best_line,
            explanation: None,
        };
    }
    let mut position = Text::new();
    position.push(Role::Quiet, "  You ");
    append_cards(&observation.hand, capabilities, &mut position);
    position.push(Role::Quiet, "  Dealer ");
    append_cards(&observation.dealer_cards, capabilities, &mut position);
    position
        .push(Role::Quiet, "  You chose ")
        .push_display(Role::Danger, game.format_move(&played_move));
    position.push(Role::Quiet, ", and the best was ").push_line(Role::Success, &best_line);
    MistakeView { position, legend: String::new(), better_move: best_line, explanation: None }
}

pub fn render_table_with_buttons(
    game: &TwentyOne,
    buttons: &[TableButton],
    capabilities: Capabilities,
) -> Text {
    TableRenderer {
        game,
        cards: &TableCards::from_game(game),
        stake: game.describe_stake(),
        buttons,
        capabilities,
    }
    .render_table()
}

fn append_cards(cards: &[Card], capabilities: Capabilities, text: &mut Text) {
    for card in cards {
        let role = if card.is_red() { Role::RedSuit } else { Role::BlackSuit };
        text.push_display(role, format_args!("[{}]", card.format_name(capabilities)))
            .push(Role::Plain, " ");
    }
}
