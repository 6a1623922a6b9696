//! Renders and narrates the result of a move.

use super::overlay::{CellView, Overlay};
use super::{draw, speech};
use crate::engine::{Output, OutputItem, Rules, Sound, Status};
use crate::games::mines::coach::LossAnalysis;
use crate::games::mines::rules::{Explosion, Mines, MinesEvent};
use crate::games::mines::scoring;
use crate::input::Cell;
use crate::text::format::pluralize;
use crate::text::{Capabilities, Role, Text};
use std::convert::identity;

/// The maximum number of newly opened numbers that plain text lists.
const MAX_LISTED_NUMBERS: usize = 4;

/// Appends details of the opened cells to the sentence that counts them.
type AppendDetails = fn(&Mines, &mut Text, &[Cell]);

pub fn describe_events(game: &Mines, events: &[MinesEvent], output: &mut Output) {
    output.push_text(game.describe_moves(events, Mines::append_new_numbers));
    push_result(game, events, abbreviate_explanation, output);
}

pub fn draw_events(
    game: &Mines,
    events: &[MinesEvent],
    capabilities: Capabilities,
    output: &mut Output,
) {
    output.push_text(game.describe_moves(events, |_, _, _| {}));
    let last_cell = events.iter().rev().find_map(MinesEvent::cell);
    let last_cell = last_cell.and_then(|cell| game.position.grid.to_index(cell).ok());
    output.push_text(game.render_game(last_cell, capabilities));
    push_result(game, events, identity, output);
}

/// Narrates the moves, or only the result of a finished game.
pub fn narrate_full_screen_events(game: &Mines, events: &[MinesEvent], output: &mut Output) {
    if game.status() == Status::Playing {
        output.push_text(game.describe_moves(events, |_, _, _| {}));
    }
    push_result(game, events, identity, output);
}

/// Shortens the `explanation` of a loss to its first sentence.
fn abbreviate_explanation(explanation: String) -> String {
    match explanation.split_once(". ") {
        Some((first_sentence, _)) => format!("{first_sentence}. Type review for more."),
        None => explanation,
    }
}

/// Appends the result if the game is over, and the sound of the last of `events`.
fn push_result(
    game: &Mines,
    events: &[MinesEvent],
    format_explanation: fn(String) -> String,
    output: &mut Output,
) {
    let Some(last_event) = events.last() else { return };
    if game.status() != Status::Playing {
        output.push_text(game.describe_result(last_event, format_explanation));
    }
    output.push(OutputItem::Sound(match last_event {
        MinesEvent::Cleared { .. } => Sound::Win,
        MinesEvent::Exploded(_) => Sound::Explosion,
        MinesEvent::Flagged { .. } | MinesEvent::Unflagged { .. } => Sound::Flag,
        _ => Sound::Open,
    }));
}

impl Mines {
    /// Describes the board and, after the first move, the progress.
    pub fn describe_game(&self) -> Text {
        if self.status() != Status::Playing {
            return speech::describe_rows(&Overlay::from_game(self), self.position.grid.col_count);
        }
        let mut text = speech::describe_board(&self.position);
        if self.move_count > 0 {
            self.append_progress(&mut text);
        }
        text
    }

    /// Renders the board and the progress line, with brackets around `last_cell`.
    pub fn render_game(&self, last_cell: Option<usize>, capabilities: Capabilities) -> Text {
        if self.status() == Status::Playing {
            let mut text = draw::render_board(&self.position, last_cell.as_slice(), capabilities);
            self.append_progress(&mut text);
            return text;
        }
        let overlay = Overlay::from_game(self);
        let mut text = draw::render_finished_board(&self.position.grid, &overlay, capabilities);
        if let Some(hit) = self.exploded_cell {
            let hit = format!("[*] at {} is the mine you hit", self.position.grid.cell_at(hit));
            let mut legend = vec![hit.as_str()];
            if overlay.views.contains(&CellView::WrongFlag) {
                legend.push("X wrong flag");
            }
            if overlay.views.contains(&CellView::Safe) {
                legend.push("S was safe");
            }
            if !overlay.proof_clues.is_empty() {
                legend.push("[ ] the proof");
            }
            text.push_line(Role::Quiet, legend.join("   "));
        }
        text
    }

    fn describe_moves(&self, events: &[MinesEvent], append_details: AppendDetails) -> Text {
        let mut message = Text::new();
        for event in events {
            self.append_event(&mut message, event, append_details);
        }
        message
    }

    fn append_event(&self, message: &mut Text, event: &MinesEvent, append_details: AppendDetails) {
        match event {
            MinesEvent::NoFairLayout { .. } if self.status() == Status::Won => {}
            MinesEvent::NoFairLayout { cell } => {
                message.push_line(Role::Warning, self.setup.format_fallback_notice(*cell));
            }
            MinesEvent::Opened { cell, number, cells } => {
                message.push_display(Role::Plain, format_args!("Opened {cell}: {number}."));
                self.append_opened_cells(message, &cells[1..], "more cell", append_details);
            }
            MinesEvent::Chorded { cell, cells } => {
                message.push_display(Role::Plain, format_args!("Chorded {cell}."));
                self.append_opened_cells(message, cells, "cell", append_details);
            }
            MinesEvent::Flagged { cell } => {
                message.push_line(Role::Plain, format_args!("Flagged {cell}."));
            }
            MinesEvent::Unflagged { cell } => {
                message.push_line(Role::Plain, format_args!("Took the flag off {cell}."));
            }
            MinesEvent::Exploded(Explosion { cell, .. }) => {
                message.push_line(Role::Plain, format_args!("Opened {cell}: a mine."));
            }
            MinesEvent::Cleared { .. } => {}
        }
    }

    /// Describes `last_event`, which ended the game.
    fn describe_result(
        &self,
        last_event: &MinesEvent,
        format_explanation: fn(String) -> String,
    ) -> Text {
        let mut text = Text::new();

        if let MinesEvent::Exploded(explosion) = last_event {
            let explanation = LossAnalysis::explain_explosion(explosion);
            text.push(Role::Danger, "Boom! You lost.").push(Role::Plain, " ");
            text.push_line(Role::Plain, format_explanation(explanation));
        } else if let MinesEvent::Cleared { moves, three_bv } = *last_event {
            let efficiency = scoring::compute_efficiency(self, three_bv);
            let wasted_text = match self.wasted_click_count {
                0 => String::new(),
                wasted_count => format!(" and {}", pluralize(wasted_count, "wasted click")),
            };
            text.push_display(
                Role::Success,
                format_args!("You won in {}{wasted_text}!", pluralize(moves, "move")),
            );
            text.push_line(
                Role::Plain,
                format_args!(
                    " The board takes {three_bv} (its 3BV), so you were {efficiency:.0}% efficient."
                ),
            );
        }
        text
    }

    fn append_progress(&self, text: &mut Text) {
        let mines_text = pluralize(self.setup.mine_count, "mine");
        let flags_text = pluralize(self.flag_count, "flag");
        let cells_text = pluralize(self.hidden_safe_count, "cell");
        text.push_line(
            Role::Quiet,
            format_args!("{mines_text}, {flags_text}, {cells_text} to open"),
        );
    }

    /// Ends the line with the number of opened `cells` and their details.
    fn append_opened_cells(
        &self,
        message: &mut Text,
        cells: &[Cell],
        noun: &str,
        append_details: AppendDetails,
    ) {
        if !cells.is_empty() {
            message.push_display(
                Role::Plain,
                format_args!(" That opened {}.", pluralize(cells.len(), noun)),
            );
            append_details(self, message, cells);
        }
        message.end_line();
    }

    /// Lists the numbers that the opened `cells` show.
    fn append_new_numbers(&self, message: &mut Text, cells: &[Cell]) {
        let number_at = |cell: Cell| self.position.numbers[self.position.grid.index_of(cell)];
        let mut numbers: Vec<(Cell, u8)> = cells
            .iter()
            .filter_map(|&cell| Some((cell, number_at(cell).filter(|&number| number > 0)?)))
            .collect();
        numbers.sort_unstable();
        let number_list = numbers.iter().map(|(cell, number)| format!("{number} at {cell}"));
        let number_list = number_list.collect::<Vec<_>>().join("; ");
        let sentence = match numbers.len() {
            0 => "Each shows 0.".into(),
            count if count > MAX_LISTED_NUMBERS => {
                "Type numbers, or row and its number, to hear them.".into()
            }
            count if count == cells.len() => format!("New: {number_list}."),
            _ => format!("New: {number_list}. The rest show 0."),
        };
        message.push(Role::Plain, " ").push(Role::Plain, &sentence);
    }
}
