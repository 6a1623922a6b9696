//! The response to the last input line. It is drawn below the scene. If it does not fit, it can be
//! read on a page that covers the scene.

use crate::console::paint::Painter;
use crate::console::wrap::wrap_text;
use crate::engine::{Key, KeyHint};
use crate::text::Text;
use unicode_width::UnicodeWidthChar;

/// The response to the last input line, with its paging state.
#[derive(Default)]
pub struct Messages {
    text: Text,
    /// Whether to open the page if the text does not fit.
    can_cover_scene: bool,
    /// The index of the first visible line, while the page is open.
    page_top: Option<usize>,
    /// The total number of lines in the last layout.
    line_count: usize,
    /// The number of lines per page in the last layout.
    page_height: usize,
    is_overflowing: bool,
}

impl Messages {
    /// Creates messages that accompany the scene, and never cover it unprompted.
    pub fn new_inline(text: Text) -> Self {
        Self { text, ..Self::default() }
    }

    /// Creates messages that the user requested, which cover the scene if they do not fit below it.
    pub fn new_pageable(text: Text) -> Self {
        Self { can_cover_scene: true, ..Self::new_inline(text) }
    }

    pub fn is_page_open(&self) -> bool {
        self.page_top.is_some()
    }

    /// Closes the page and clears its text. Returns whether it was open.
    pub fn close_page(&mut self) -> bool {
        let was_open = self.is_page_open();
        if was_open {
            *self = Self::default();
        }
        was_open
    }

    /// Opens, scrolls or closes the page. Returns whether `key` was consumed.
    pub fn handle_page_key(&mut self, key: Key) -> bool {
        let Some(top) = self.page_top else {
            self.page_top = (self.is_overflowing && key == Key::PageDown).then_some(0);
            return self.is_page_open();
        };
        let max_top = self.line_count.saturating_sub(self.page_height);
        self.page_top = match key {
            Key::Up => Some(top.saturating_sub(1)),
            Key::Down => Some(max_top.min(top + 1)),
            Key::PageUp => Some(top.saturating_sub(self.page_height)),
            Key::Space | Key::PageDown if top < max_top => {
                Some(max_top.min(top + self.page_height))
            }
            Key::Space | Key::PageDown | Key::Enter | Key::Left | Key::Right => {
                return self.close_page();
            }
            _ => return false,
        };
        true
    }

    /// Returns the visible lines: `caption` and the text within `inline_size`, or the text within
    /// `page_size` if the page is open. Sizes are `(width, height)`.
    pub fn lay_out(
        &mut self,
        painter: &Painter,
        caption: &Text,
        inline_size: (usize, usize),
        page_size: (usize, usize),
    ) -> Vec<Text> {
        let inline_lines =
            split_lines(&painter.sanitize_text(caption.clone().append(&self.text)), inline_size.0);
        self.is_overflowing = inline_lines.len() > inline_size.1 && !self.text.is_empty();
        if std::mem::take(&mut self.can_cover_scene) && self.is_overflowing {
            self.page_top = Some(0);
        }
        let Some(top) = self.page_top else {
            return inline_lines.into_iter().take(inline_size.1).collect();
        };
        let lines = split_lines(&painter.sanitize_text(&self.text), page_size.0);
        self.line_count = lines.len();
        self.page_height = page_size.1.max(1);
        lines.into_iter().skip(top).take(self.page_height).collect()
    }

    /// Returns the key hints for opening or scrolling the page.
    pub fn list_key_hints(&self) -> Vec<KeyHint> {
        let back = KeyHint::from_key(Key::Enter, "back");
        match self.page_top {
            Some(top) if top + self.page_height < self.line_count => {
                vec![KeyHint::from_key(Key::Space, "more"), back]
            }
            Some(_) => vec![back],
            None if self.is_overflowing => {
                vec![KeyHint::from_keys("PgDn", Key::PageDown, "read more")]
            }
            None => Vec::new(),
        }
    }
}

/// Splits `text` into lines of at most `width` columns, dropping leading empty lines.
fn split_lines(text: &Text, width: usize) -> Vec<Text> {
    let wrapped_text = wrap_text(text, width);
    let mut lines = Vec::new();
    let mut line = Text::new();
    let mut used_width = 0;
    for (role, run) in wrapped_text.as_ref().unwrap_or(text).runs() {
        for character in run.chars() {
            let char_width = character.width().unwrap_or(0);
            if character == '\n' || used_width + char_width > width {
                if used_width > 0 || !lines.is_empty() {
                    lines.push(std::mem::take(&mut line));
                }
                used_width = 0;
            }
            if character != '\n' {
                line.push_display(role, character);
                used_width += char_width;
            }
        }
    }
    if used_width > 0 {
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::theme::Theme;
    use crate::text::{Capabilities, Role};

    fn render_messages(messages: &mut Messages) -> String {
        let painter = Painter::new(Capabilities::PIPE, &Theme::classic());
        let lines = messages.lay_out(&painter, &Text::new(), (4, 1), (4, 3));
        let keys = Vec::from_iter(messages.list_key_hints().iter().map(|key| key.description));
        format!("{}{}", Text::from_lines(&lines), keys.join(", "))
    }

    #[test]
    fn paging_reaches_every_line() {
        let text = Text::from_line(Role::Plain, "one two\n123456\nend");
        let mut messages = Messages::new_inline(text.clone());
        assert_eq!(render_messages(&mut messages), "one\nread more");
        assert!(!messages.handle_page_key(Key::Down));
        assert!(messages.handle_page_key(Key::PageDown));
        assert_eq!(
            render_messages(&mut messages),
            render_messages(&mut Messages::new_pageable(text))
        );
        assert!(render_messages(&mut messages).starts_with("one\ntwo\n1234\nmore, back"));
        messages.handle_page_key(Key::Space);
        assert_eq!(render_messages(&mut messages), "1234\n56\nend\nback");
        messages.handle_page_key(Key::Enter);
        assert!(!messages.is_page_open());
    }
}
