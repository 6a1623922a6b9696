//! The move prompt and the `look` query.

use serde_json::Map;

use crate::engine::QueryAnswer;
use crate::games::cards::Face;
use crate::games::memory::commands::{COMMANDS, MemoryVerb};
use crate::games::memory::rules::setup::Opponent;
use crate::games::memory::rules::{Memory, notation};
use crate::input::Cell;
use crate::input::command::split_action;
use crate::text::{Capabilities, Role, Text, UserError};

pub fn format_label(game: &Memory) -> String {
    let ordinal = if game.first_index.is_some() { "Second" } else { "First" };
    match game.setup.opponent {
        Some(Opponent::Friend) if game.room_seat.is_none() => {
            format!("{}, {} card", game.player_name(game.current_player), ordinal.to_lowercase())
        }
        _ => format!("{ordinal} card"),
    }
}

pub fn get_follow_up_prompt(game: &Memory, line: &str) -> Option<Result<&'static str, UserError>> {
    let row = Cell::validate_lone_row(notation::strip_verb(line), game.setup.row_count())?;
    Some(row.map(|()| "Column"))
}

pub fn answer_query(
    game: &Memory,
    line: &str,
    capabilities: Capabilities,
) -> Option<Result<QueryAnswer, UserError>> {
    let (verb, argument) = split_action(COMMANDS, line);
    (verb == Some(MemoryVerb::Look))
        .then(|| game.describe_neighbourhood(Cell::parse(argument)?, capabilities))
}

impl Memory {
    /// Describes the card at `cell` and its four neighbours.
    fn describe_neighbourhood(
        &self,
        cell: Cell,
        capabilities: Capabilities,
    ) -> Result<QueryAnswer, UserError> {
        let describe = |slot_index: usize| match self.get_face(slot_index, &self.take_snapshot()) {
            Face::Down => "face down".into(),
            Face::Up(card) if self.first_index != Some(slot_index) => {
                format!("{}, matched", self.format_card_name(card, capabilities))
            }
            Face::Up(card) => {
                format!("{}, just flipped", self.format_card_name(card, capabilities))
            }
        };
        let mut description = format!("{cell}: {}.", describe(self.to_slot_index(cell)?));
        for (direction, row_step, col_step) in
            [("Above", -1, 0), ("Left", 0, -1), ("Right", 0, 1), ("Below", 1, 0)]
        {
            let neighbour = Cell::new(
                cell.row.wrapping_add_signed(row_step),
                cell.col.wrapping_add_signed(col_step),
            );
            if let Ok(slot_index) = self.to_slot_index(neighbour) {
                description += &format!(" {direction}, {neighbour}: {}.", describe(slot_index));
            }
        }
        // During a turn the answer replaces the temporary rendering of the table, so it includes
        // one.
        let replaces_table =
            capabilities.is_animated && !capabilities.is_full_screen && self.first_index.is_some();
        let mut text = if replaces_table {
            self.render_table(&self.take_snapshot(), capabilities)
        } else {
            Text::new()
        };
        text.push_line(Role::Plain, description);
        Ok(QueryAnswer { text, details: Map::new(), is_assistance: false })
    }
}
