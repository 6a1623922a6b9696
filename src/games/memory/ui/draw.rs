//! Renders the table as graphics, or as a row-by-row description.

use super::layout::{CardLayout, GUTTER_WIDTH};
use super::pictures::CardPicture;
use crate::games::cards::{CardSize, Face, end_line_with_felt};
use crate::games::memory::Memory;
use crate::games::memory::rules::setup::Opponent;
use crate::games::memory::rules::snapshot::Snapshot;
use crate::input::Cell;
use crate::text::format::pluralize;
use crate::text::{Capabilities, Role, Text};

/// A marker in the left and right margins of a card.
pub struct CardMark {
    pub cell: Cell,
    pub sides: [&'static str; 2],
    pub role: Role,
}

impl CardMark {
    pub const fn cursor(cell: Cell) -> Self {
        Self { cell, sides: ["[", "]"], role: Role::Marked }
    }
}

impl Memory {
    pub fn format_score_line(&self) -> String {
        let turns_text = pluralize(self.turn_count, "turn");
        let remaining_text = pluralize(self.count_remaining_pairs() as u64, "pair");
        let [score, opponent_score] = self.scores;
        match self.setup.opponent {
            None => format!("Score {score} after {turns_text}, {remaining_text} left."),
            Some(_) => {
                let [first_name, second_name] = [0, 1].map(|player| self.player_name(player));
                format!(
                    "{first_name}: {score}. {second_name}: {opponent_score}. {remaining_text} left."
                )
            }
        }
    }

    pub fn render_table(&self, snapshot: &Snapshot, capabilities: Capabilities) -> Text {
        if capabilities.is_plain {
            return self.describe_rows(snapshot, capabilities);
        }
        // Reserves lines for the narration and the prompt: text that scrolls off cannot be erased.
        let max_lines =
            capabilities.height.saturating_sub(if capabilities.width < 80 { 8 } else { 6 });
        let layout = CardLayout::fit_to_area(
            self.setup.row_count(),
            self.setup.col_count(),
            max_lines,
            capabilities,
        );
        self.render_grid(snapshot, layout, &self.build_flip_marks(snapshot), capabilities)
    }

    /// Returns the marks of the temporarily face-up cards.
    pub fn build_flip_marks(&self, snapshot: &Snapshot) -> Vec<CardMark> {
        let mark = |&slot_index| CardMark {
            cell: self.cell_at(slot_index),
            sides: [">", "<"],
            role: Role::Felt,
        };
        snapshot.flipped_indices.iter().map(mark).collect()
    }

    /// Renders the column numbers and the cards. If a card has two `marks`, the first is used.
    pub fn render_grid(
        &self,
        snapshot: &Snapshot,
        layout: CardLayout,
        marks: &[CardMark],
        capabilities: Capabilities,
    ) -> Text {
        let CardLayout { size, margin, gap, .. } = layout;
        let col_count = self.setup.col_count();
        let pitch = layout.pitch();
        let col_labels: String = (0..col_count).map(|col| format!("{col:^pitch$}")).collect();
        let mut text = Text::from_line(
            Role::Quiet,
            format_args!("{:GUTTER_WIDTH$}{}", "", col_labels.trim_end()),
        );
        for (row, faces) in self.build_board(snapshot).iter().enumerate() {
            if gap > 0 && row > 0 {
                text.push_display(
                    Role::Quiet,
                    " ".repeat(if capabilities.has_colour { GUTTER_WIDTH } else { 0 }),
                );
                end_line_with_felt(&mut text, col_count * pitch, capabilities);
            }
            for line_index in 0..size.height() {
                let is_middle = line_index == size.height() / 2;
                let row_label = if is_middle { row.to_string() } else { String::new() };
                text.push_display(Role::Quiet, format_args!("{row_label:^GUTTER_WIDTH$}"));
                for (col, &face) in faces.iter().enumerate() {
                    let slot_index = row * col_count + col;
                    let is_flipped = snapshot.flipped_indices.contains(&slot_index);
                    let mark = marks.iter().find(|mark| mark.cell == Cell::new(row, col));
                    let is_matched = face != Face::Down && !is_flipped;
                    let owner_label = self.get_owner_label(slot_index).filter(|_| is_matched);
                    let [left_margin, right_margin] = match owner_label {
                        _ if is_middle && let Some(mark) = mark => mark.sides,
                        Some((_, initial)) if size == CardSize::Tiny => [" ", initial],
                        _ => [" ", " "],
                    };
                    let picture = match face {
                        Face::Up(card) if capabilities.has_picture_cards => {
                            Some(self.get_card_picture(card))
                        }
                        _ => None,
                    };
                    let card_line = match owner_label {
                        Some((name, _)) if line_index > 0 && line_index == size.height() - 1 => {
                            format!("└{name:─^0$}┘", size.width() - 2)
                        }
                        _ => picture.map_or_else(
                            || face.render_line(size, line_index),
                            |picture| picture.render_line(size, line_index, capabilities),
                        ),
                    };
                    let margin_role = mark.map_or(Role::Felt, |mark| mark.role);
                    let role = picture.map_or(face.role(), CardPicture::role);
                    text.push(margin_role, &left_margin[..margin]);
                    text.push(if is_matched { Role::Matched } else { role }, &card_line);
                    if right_margin != " " || capabilities.has_colour || col + 1 < faces.len() {
                        text.push(margin_role, &right_margin[..margin]);
                    }
                }
                end_line_with_felt(&mut text, (col_count - faces.len()) * pitch, capabilities);
            }
        }
        text
    }

    /// Returns, in versus, the label of the player who matched the card: up to three characters,
    /// and one character.
    fn get_owner_label(&self, slot_index: usize) -> Option<(&'static str, &'static str)> {
        let labels = match self.setup.opponent? {
            Opponent::Friend => [("P1", "1"), ("P2", "2")],
            _ => [("you", "Y"), ("cpu", "C")],
        };
        Some(labels[self.slots[slot_index].matched_by?])
    }

    pub(super) fn describe_rows(&self, snapshot: &Snapshot, capabilities: Capabilities) -> Text {
        if snapshot.flipped_indices.is_empty()
            && self.count_remaining_pairs() == self.setup.pair_count
        {
            let size = format!(
                "{} of {}",
                pluralize(self.setup.row_count(), "row"),
                self.setup.col_count()
            );
            return Text::from_line(
                Role::Plain,
                format_args!("{} cards lie face down, in {size}.", self.slots.len()),
            );
        }
        let mut text = Text::new();
        for (row, faces) in self.build_board(snapshot).iter().enumerate() {
            let mut parts = vec![];
            for (col, face) in faces.iter().enumerate() {
                if let Face::Up(card) = face {
                    let is_flipped =
                        snapshot.flipped_indices.contains(&(row * self.setup.col_count() + col));
                    let state = if is_flipped { "just flipped" } else { "matched" };
                    parts.push(format!(
                        "column {col} {}, {state}",
                        self.format_card_name(*card, capabilities)
                    ));
                }
            }
            let face_down_cols = (0..faces.len()).filter(|&col| faces[col] == Face::Down);
            let face_down_cols: Vec<String> = face_down_cols.map(|col| col.to_string()).collect();
            if !face_down_cols.is_empty() {
                let noun = if face_down_cols.len() == 1 { "column" } else { "columns" };
                parts.insert(0, format!("{noun} {} face down", face_down_cols.join(", ")));
            }
            text.push_line(Role::Plain, format_args!("Row {row}: {}.", parts.join("; ")));
        }
        text
    }
}
