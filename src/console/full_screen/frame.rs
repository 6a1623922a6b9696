//! A frame buffer of characters.

use crate::text::{Role, Text};
use unicode_width::UnicodeWidthChar;

pub const BLANK: Glyph = Glyph { character: ' ', role: Role::Plain };
/// The placeholder in the second column of a wide character.
pub const WIDE_CONTINUATION: char = '\0';

/// One character on the screen, with its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub character: char,
    pub role: Role,
}

/// The complete contents of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub width: usize,
    /// The glyphs in row-major order.
    pub glyphs: Vec<Glyph>,
    /// The column and row of the cursor, if there is a prompt.
    pub caret: Option<(usize, usize)>,
}

impl Frame {
    pub fn blank((width, height): (usize, usize)) -> Self {
        Self { width, glyphs: vec![BLANK; width * height], caret: None }
    }

    pub fn height(&self) -> usize {
        self.glyphs.len() / self.width
    }

    /// Clears `row` and all rows below it.
    pub fn clear_from(&mut self, row: usize) {
        self.glyphs[row * self.width..].fill(BLANK);
    }

    /// Draws printable `text` with its top left corner at `(left, top)`, clipped to the frame.
    pub fn draw_text(&mut self, text: &Text, (left, top): (usize, usize)) {
        let mut column = left;
        let mut row = top;
        for (role, run) in text.runs() {
            for character in run.chars() {
                if character == '\n' {
                    column = left;
                    row += 1;
                    continue;
                }
                let char_width = character.width().unwrap_or(0);
                let start = row * self.width + column;
                column += char_width;
                // A character in the bottom right corner scrolls some terminals.
                if char_width > 0 && column <= self.width && start + char_width < self.glyphs.len()
                {
                    self.glyphs[start..start + char_width]
                        .fill(Glyph { character: WIDE_CONTINUATION, role });
                    self.glyphs[start].character = character;
                }
            }
        }
    }
}
