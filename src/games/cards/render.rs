//! Renders cards one line at a time, so that several can be concatenated horizontally.

use super::Face;
use crate::text::{Capabilities, Role, Text};

/// The size at which a card is rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSize {
    Huge,
    Large,
    Small,
    /// A single line, for a screen with no room for borders.
    Tiny,
}

impl CardSize {
    /// The visible width of an overlapped card: its border and its corner label.
    pub const OVERLAPPED_WIDTH: usize = 4;

    pub const fn width(self) -> usize {
        match self {
            Self::Huge => 13,
            Self::Large => 7,
            Self::Small | Self::Tiny => 5,
        }
    }

    pub const fn height(self) -> usize {
        match self {
            Self::Huge => 9,
            Self::Large => 5,
            Self::Small => 3,
            Self::Tiny => 1,
        }
    }

    /// Renders line `line_index` of a card's border, with `content` centred inside it.
    pub fn render_border_line(self, line_index: usize, content: &str) -> String {
        let inner_width = self.width() - 2;
        match line_index {
            _ if self == Self::Tiny => format!("[{content:^inner_width$}]"),
            0 => format!("┌{}┐", "─".repeat(inner_width)),
            _ if line_index == self.height() - 1 => format!("└{}┘", "─".repeat(inner_width)),
            _ => format!("│{content:^inner_width$}│"),
        }
    }
}

impl Face {
    pub fn role(self) -> Role {
        match self {
            Self::Up(card) if card.is_red() => Role::RedSuit,
            Self::Up(_) => Role::BlackSuit,
            Self::Down => Role::CardBack,
        }
    }

    /// Renders line `line_index` of the card, counted from the top.
    pub fn render_line(self, size: CardSize, line_index: usize) -> String {
        let inner_width = size.width() - 2;
        let content = match self {
            Self::Down => "░".repeat(inner_width),
            Self::Up(card) if line_index + 2 >= size.height() => {
                format!("{:>inner_width$}", card.format_corner())
            }
            Self::Up(card) if line_index == 1 => format!("{:<inner_width$}", card.format_corner()),
            Self::Up(card) if line_index == size.height() / 2 => card.suit_symbol().into(),
            Self::Up(_) => String::new(),
        };
        size.render_border_line(line_index, &content)
    }

    /// Renders line `line_index` of a card that the next card overlaps.
    pub fn render_overlapped_line(self, size: CardSize, line_index: usize) -> String {
        match self {
            Self::Up(_) if (2..size.height() - 1).contains(&line_index) => "│   ".into(),
            _ => self
                .render_line(size, line_index)
                .chars()
                .take(CardSize::OVERLAPPED_WIDTH)
                .collect(),
        }
    }
}

/// Pads the line with `width` columns of felt and ends it. Without colour the padding is omitted,
/// as it would be trailing whitespace.
pub fn end_line_with_felt(text: &mut Text, width: usize, capabilities: Capabilities) {
    if capabilities.has_colour {
        text.push_display(Role::Felt, format_args!("{:width$}", ""));
    }
    text.end_line();
}
