//! The move prompt and the queries.

use serde_json::{Map, json};

use super::draw;
use super::overlay::Overlay;
use super::speech::{self, UnresolvedClue};
use crate::engine::{QueryAnswer, Rules, Status};
use crate::games::mines::coach::hint::{FIRST_MOVE_SAFE_MESSAGE, serialize_probabilities};
use crate::games::mines::coach::{self, MineProbabilities, format_percent};
use crate::games::mines::commands::{MinesVerb, ODDS_OFF_ARGUMENT};
use crate::games::mines::rules::Mines;
use crate::games::mines::rules::notation::split_verb;
use crate::input::Cell;
use crate::text::{Capabilities, ErrorKind, Role, Text, UserError};

/// The reason that a query cannot be answered.
#[derive(Debug, thiserror::Error)]
enum QueryError {
    #[error("row needs the number of one row, such as row 2")]
    InvalidRow,
    #[error("this game has ended, and {query} requires a game in progress: type undo")]
    GameEnded { query: &'static str },
}

impl ErrorKind for QueryError {}

const DIRECTIONS: [(&str, (isize, isize)); 8] = [
    ("Above left", (-1, -1)),
    ("Above", (-1, 0)),
    ("Above right", (-1, 1)),
    ("Left", (0, -1)),
    ("Right", (0, 1)),
    ("Below left", (1, -1)),
    ("Below", (1, 0)),
    ("Below right", (1, 1)),
];

pub fn get_follow_up_prompt(game: &Mines, line: &str) -> Option<Result<&'static str, UserError>> {
    let (Some(MinesVerb::Open | MinesVerb::Flag | MinesVerb::Chord | MinesVerb::Look), row) =
        split_verb(line)
    else {
        return None;
    };
    Some(Cell::validate_lone_row(row, game.setup.row_count)?.map(|()| "Column"))
}

pub fn answer_query(
    game: &Mines,
    line: &str,
    capabilities: Capabilities,
) -> Option<Result<QueryAnswer, UserError>> {
    match split_verb(line) {
        (Some(MinesVerb::Look), argument) => {
            Some(Cell::parse(argument).and_then(|cell| game.answer_look(cell, capabilities)))
        }
        (Some(MinesVerb::Odds), "" | "on") => Some(game.answer_odds(capabilities, false)),
        (Some(MinesVerb::Odds), "all") => Some(game.answer_odds(capabilities, true)),
        (Some(MinesVerb::Odds), ODDS_OFF_ARGUMENT) => Some(Ok(QueryAnswer {
            text: Text::from_line(Role::Plain, "The odds are off."),
            details: Map::new(),
            is_assistance: false,
        })),
        (Some(MinesVerb::Row), row) => Some(game.answer_row(row)),
        (Some(MinesVerb::Numbers), "") => Some(Ok(game.answer_numbers())),
        (Some(MinesVerb::Safe), "") => Some(game.answer_safe()),
        _ => None,
    }
}

impl Mines {
    fn answer_look(
        &self,
        cell: Cell,
        capabilities: Capabilities,
    ) -> Result<QueryAnswer, UserError> {
        let grid = &self.position.grid;
        let board = self.to_json_view().board;
        let index = grid.to_index(cell)?;
        let symbol = |cell: Cell| &board[cell.row][cell.col..=cell.col];
        let describe_cell = |cell: Cell| match symbol(cell) {
            "?" => "hidden",
            "F" => "flagged",
            "*" => "a mine",
            number => number,
        };
        let mut text = Text::new();
        text.push_display(Role::Plain, format_args!("{cell} is {}.", describe_cell(cell)));
        let mut neighbours = Vec::new();
        for (direction, offset) in DIRECTIONS {
            if let Some(neighbour) =
                grid.offset_cell(index, offset).map(|neighbour| grid.cell_at(neighbour))
            {
                // Plain mode omits the neighbours' coordinates to shorten screen reader output.
                let coordinates =
                    if capabilities.is_plain { String::new() } else { format!(", {neighbour}") };
                text.push_display(
                    Role::Plain,
                    format_args!(" {direction}{coordinates} is {}.", describe_cell(neighbour)),
                );
                neighbours.push(json!({"cell": neighbour, "shows": symbol(neighbour)}));
            }
        }
        text.end_line();
        let look = json!({"cell": cell, "shows": symbol(cell), "neighbours": neighbours});
        Ok(QueryAnswer {
            text,
            details: Map::from_iter([("look".into(), look)]),
            is_assistance: false,
        })
    }

    fn answer_row(&self, row: &str) -> Result<QueryAnswer, UserError> {
        Cell::validate_lone_row(row, self.setup.row_count).ok_or(QueryError::InvalidRow)??;
        let row: usize = row.parse().map_err(|_| QueryError::InvalidRow)?;
        let views =
            &Overlay::from_game(self).views[row * self.setup.col_count..][..self.setup.col_count];
        let details = json!({"row": row, "shows": self.to_json_view().board[row]});
        Ok(QueryAnswer {
            text: Text::from_line(Role::Plain, speech::describe_row(row, views)),
            details: Map::from_iter([("row".into(), details)]),
            is_assistance: false,
        })
    }

    fn answer_numbers(&self) -> QueryAnswer {
        let mut text = Text::new();
        let mut numbers = Vec::new();
        for clue in UnresolvedClue::find_all(&self.position) {
            text.push_line(Role::Plain, clue.describe_clue(&self.position));
            let UnresolvedClue { cell, number, hidden_count, flag_count } = clue;
            let cell = self.position.grid.cell_at(cell);
            numbers.push(json!({"cell": cell, "number": number, "hidden": hidden_count, "flags": flag_count}));
        }
        if numbers.is_empty() {
            text.push_line(Role::Plain, "No number has a hidden neighbour.");
        }
        QueryAnswer {
            text,
            details: Map::from_iter([("numbers".into(), numbers.into())]),
            is_assistance: false,
        }
    }

    fn answer_safe(&self) -> Result<QueryAnswer, UserError> {
        if self.status() != Status::Playing {
            return Err(QueryError::GameEnded { query: "safe" }.into());
        }
        let is_safe =
            self.is_layout_pending() || coach::prove_any_safe_cell(&self.position).is_some();
        let message = if self.is_layout_pending() {
            FIRST_MOVE_SAFE_MESSAGE
        } else if is_safe {
            "Yes: the numbers prove that some cell is safe."
        } else if MineProbabilities::compute(&self.position)?.is_exact {
            "No: the numbers prove no cell safe, so you have to guess."
        } else {
            "The coach found no safe cell, but there are too many possibilities to be sure."
        };
        Ok(QueryAnswer {
            text: Text::from_line(Role::Plain, message),
            details: Map::from_iter([("safe".into(), is_safe.into())]),
            is_assistance: true,
        })
    }

    /// Answers `odds`. If `lists_all_cells` is set, plain text describes every cell.
    fn answer_odds(
        &self,
        capabilities: Capabilities,
        lists_all_cells: bool,
    ) -> Result<QueryAnswer, UserError> {
        if self.status() != Status::Playing {
            return Err(QueryError::GameEnded { query: "odds" }.into());
        }
        let odds = MineProbabilities::compute(&self.position)?;
        let mut text = if capabilities.is_plain && lists_all_cells {
            speech::describe_rows(
                &Overlay::from_probabilities(&self.position, &odds),
                self.setup.col_count,
            )
        } else {
            draw::render_odds(&self.position, &odds, capabilities)
        };
        if capabilities.is_full_screen
            && !self.is_layout_pending()
            && let (_, Some(probability)) =
                Overlay::from_frontier_probabilities(&self.position, &odds)
        {
            let probability = format_percent(probability);
            text.push_line(
                Role::Quiet,
                format_args!(
                    "A cell that touches no number has a mine probability of {probability}."
                ),
            );
        }
        if self.is_layout_pending() {
            text.push_line(Role::Plain, FIRST_MOVE_SAFE_MESSAGE);
        }
        Ok(QueryAnswer {
            text,
            details: serialize_probabilities(&self.position, &odds),
            is_assistance: true,
        })
    }
}
