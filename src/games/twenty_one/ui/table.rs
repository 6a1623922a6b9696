//! Renders the full-screen table, for play, reviews and replays.

use std::ops::Range;

use super::dealing::TableCards;
use super::layout::{block_width, fit_hands};
use crate::engine::count_board_rows;
use crate::games::twenty_one::coach::format::list_felt_rules;
use crate::games::twenty_one::rules::TwentyOne;
use crate::text::{Capabilities, Role, Text};

/// The width and height of the table: with large cards, and with huge ones.
const DEFAULT_EXTENT: (usize, usize) = (58, 17);
const LARGE_EXTENT: (usize, usize) = (100, 27);
pub const MIN_EXTENT: (usize, usize) = (44, 9);
/// The rows for the chips and the buttons.
const FOOTER_ROWS: usize = 2;
const BUTTON_GAP: usize = 2;
/// The amount per chip. Chips have no label, which next to the amount would read as another number.
const CHIP_VALUE: u32 = 10;
const MAX_CHIPS: u32 = 8;

/// A button below the cards.
pub struct TableButton {
    pub label: String,
    pub style: ButtonStyle,
}

/// The style of a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonStyle {
    Normal,
    Selected,
    /// In a review, the choice that was a mistake.
    Mistake,
}

/// Renders the table with its cards, chips and buttons.
pub struct TableRenderer<'a> {
    pub game: &'a TwentyOne,
    pub cards: &'a TableCards,
    /// A label, and an amount that is rendered as chips.
    pub stake: Option<(String, u32)>,
    pub buttons: &'a [TableButton],
    pub capabilities: Capabilities,
}

pub fn compute_extent(capabilities: Capabilities) -> (usize, usize) {
    let row_count = count_board_rows(capabilities);
    let (width, height) = if capabilities.width >= LARGE_EXTENT.0 && row_count >= LARGE_EXTENT.1 {
        LARGE_EXTENT
    } else {
        DEFAULT_EXTENT
    };
    (width.min(capabilities.width), height.min(row_count).max(FOOTER_ROWS + 1))
}

/// Returns the column range of each button on the last row.
pub fn compute_button_columns(
    buttons: &[TableButton],
    capabilities: Capabilities,
) -> Vec<Range<usize>> {
    let mut start = compute_extent(capabilities)
        .0
        .saturating_sub(render_button_row(buttons, capabilities).dimensions().0)
        / 2;
    let columns = |button: &TableButton| {
        let range = start..start + button.render_label(capabilities).1.chars().count();
        start = range.end + BUTTON_GAP;
        range
    };
    buttons.iter().map(columns).collect()
}

impl TableButton {
    fn render_label(&self, capabilities: Capabilities) -> (Role, String) {
        let label = &self.label;
        match self.style {
            ButtonStyle::Normal if capabilities.has_colour => (Role::Button, format!(" {label} ")),
            ButtonStyle::Normal => (Role::Button, format!("({label})")),
            ButtonStyle::Selected => (Role::Marked, format!("[{label}]")),
            ButtonStyle::Mistake => (Role::TileRisk, format!("x {label} x")),
        }
    }
}

impl TableRenderer<'_> {
    pub fn render_table(&self) -> Text {
        let (width, height) = compute_extent(self.capabilities);
        let centre_line = |line: Text| (width.saturating_sub(line.dimensions().0) / 2, line);
        let row_count = height - FOOTER_ROWS;
        let mut lines = if self.cards.hands.is_empty() {
            let rules = list_felt_rules(self.game.house_rules)
                .into_iter()
                .flat_map(|rule| [Text::from_span(Role::Felt, &rule), Text::new()]);
            std::iter::repeat_n(Text::new(), row_count / 4).chain(rules).map(centre_line).collect()
        } else {
            self.render_card_lines(width, row_count)
        };
        lines.resize(row_count, (0, Text::new()));
        lines.extend(
            [self.render_chip_row(width), render_button_row(self.buttons, self.capabilities)]
                .map(centre_line),
        );
        let mut picture = Text::new();
        for (indent, line) in lines {
            let right_padding = width.saturating_sub(indent + line.dimensions().0);
            picture
                .push(Role::Felt, &" ".repeat(indent))
                .append(&line)
                .push_line(Role::Felt, " ".repeat(right_padding));
        }
        picture
    }

    /// Renders the hands, each line with its indent. A hand keeps its starting column as long as it
    /// fits.
    fn render_card_lines(&self, width: usize, row_count: usize) -> Vec<(usize, Text)> {
        let hands = self.game.build_labelled_hands(self.cards);
        let blocks = fit_hands(&hands[0], &hands[1..], (width.saturating_sub(2), row_count));
        let free_rows = row_count.saturating_sub(blocks[0].len() + blocks[1].len());
        let mut lines = Vec::new();
        for (block, gap) in blocks.into_iter().zip([free_rows / 3, free_rows.div_ceil(3)]) {
            let indent = (width * 3 / 10).min(width.saturating_sub(block_width(&block)) / 2);
            lines.extend(std::iter::repeat_n((0, Text::new()), gap));
            lines.extend(block.into_iter().map(|line| (indent, line)));
        }
        lines
    }

    fn render_chip_row(&self, width: usize) -> Text {
        let Some((label, amount)) = self.stake.clone() else { return Text::new() };
        let mut row = Text::from_span(Role::Felt, &label);
        for _ in 0..(amount / CHIP_VALUE).min(MAX_CHIPS) {
            row.push(Role::Felt, " ")
                .push(Role::Chip, if self.capabilities.has_unicode { "(●)" } else { "(o)" });
        }
        if row.dimensions().0 < width { row } else { Text::from_span(Role::Felt, &label) }
    }
}

fn render_button_row(buttons: &[TableButton], capabilities: Capabilities) -> Text {
    let mut row = Text::new();
    for (index, button) in buttons.iter().enumerate() {
        let (role, label) = button.render_label(capabilities);
        row.push(Role::Felt, &" ".repeat(if index > 0 { BUTTON_GAP } else { 0 }))
            .push(role, &label);
    }
    row
}
