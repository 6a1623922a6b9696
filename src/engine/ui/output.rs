//! The output of one input line: a sequence of text, pauses and sounds.

use crate::engine::Sound;
use crate::text::{Role, Text, UserError};
use std::fmt::Display;

/// A delay between two output items. The player's pace setting determines its duration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// Between two cards of a deal.
    Short,
    /// Long enough to memorise two cards.
    Long,
}

/// One item of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputItem {
    Text(Text),
    /// Text that an animated screen erases before any later text, so it must fit the screen's
    /// height with a prompt. On other screens it remains.
    Temporary(Text),
    Pause(Pause),
    /// Played only if sound is enabled.
    Sound(Sound),
}

/// The ordered output of one input line, which the console prints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    items: Vec<OutputItem>,
    first_error: Option<String>,
    warnings: Vec<String>,
}

impl Output {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, item: OutputItem) {
        self.items.push(item);
    }

    pub fn append(&mut self, other: Self) {
        self.items.extend(other.items);
        self.warnings.extend(other.warnings);
    }

    pub fn push_text(&mut self, text: Text) {
        self.push(OutputItem::Text(text));
    }

    pub fn push_line(&mut self, role: Role, line: impl Display) {
        self.push_dyn_line(role, &line);
    }

    fn push_dyn_line(&mut self, role: Role, line: &dyn Display) {
        self.push_text(Text::from_line(role, line));
    }

    /// Appends a line whose signs are spoken. See [`Text::into_math`].
    pub fn push_math_line(&mut self, role: Role, line: impl Display) {
        self.push_text(Text::from_line(role, line).into_math());
    }

    /// Appends the message of `error`, with its span kinds.
    pub fn push_user_error(&mut self, error: &UserError) {
        let message = error.render_message();
        let mut text = Text::new();
        text.push(Role::Danger, "Error: ").append(&message).end_line();
        self.push_text(text);
        self.first_error.get_or_insert_with(|| message.as_str().into());
    }

    /// Appends an error message that is prose.
    pub fn push_error(&mut self, error: impl Display) {
        self.push_dyn_error(&error);
    }

    fn push_dyn_error(&mut self, error: &dyn Display) {
        self.push_line(Role::Danger, format_args!("Error: {error}"));
        self.first_error.get_or_insert_with(|| error.to_string());
    }

    pub fn render_warning(warning: &str) -> Text {
        Text::from_line(Role::Warning, format_args!("Warning: {warning}."))
    }

    pub fn push_warning(&mut self, warning: &str) {
        self.push_text(Self::render_warning(warning));
        self.warnings.push(warning.into());
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn first_error(&self) -> Option<&str> {
        self.first_error.as_deref()
    }

    pub fn items(&self) -> &[OutputItem] {
        &self.items
    }

    pub fn map_text(&mut self, transform: impl Fn(&Text) -> Text) {
        for item in &mut self.items {
            if let OutputItem::Text(text) | OutputItem::Temporary(text) = item {
                *text = transform(text);
            }
        }
    }

    /// Concatenates all text items, omitting pauses and sounds.
    pub fn to_text(&self) -> Text {
        let mut combined = Text::new();
        for item in &self.items {
            if let OutputItem::Text(text) | OutputItem::Temporary(text) = item {
                combined.append(text);
            }
        }
        combined
    }

    /// Concatenates all text items without their roles.
    #[cfg(test)]
    pub fn to_transcript(&self) -> String {
        self.to_text().to_string()
    }
}
