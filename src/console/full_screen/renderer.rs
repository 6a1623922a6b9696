//! Differential rendering of frames. The renderer tracks the terminal's cursor position and style,
//! and sends only the changes.

use super::frame::{BLANK, Frame, Glyph, WIDE_CONTINUATION};
use crate::collections::{self, SortedMap};
use crate::console::colour::TerminalStyle;
use crate::text::{Role, Text};
use colored::Color;
use std::borrow::Cow;
use unicode_width::UnicodeWidthChar;

const CLEAR_SCREEN: &str = "\x1b[0m\x1b[2J";
/// Rewriting up to this many unchanged characters is no longer than a cursor movement.
const MAX_REWRITE_LENGTH: usize = 3;

/// A role, and whether the glyph is a tile edge. Together they select a style.
type StyleKey = (Role, bool);

/// Encodes each frame as the escape sequences that transform the previous frame into it.
#[derive(Default)]
pub struct Renderer {
    previous_frame: Option<Frame>,
    style: TerminalStyle,
    /// The cursor's column and row, if known.
    cursor: Option<(usize, usize)>,
}

impl Renderer {
    /// Returns the output that updates the screen to `frame`. The first call also clears the
    /// screen.
    pub fn render(&mut self, frame: Frame, get_style: impl Fn(Role) -> TerminalStyle) -> String {
        let get_style = |(role, is_edge): StyleKey| {
            if is_edge { get_style(role).to_edge_style() } else { get_style(role) }
        };
        let mut bytes = String::from(if self.previous_frame.is_none() { CLEAR_SCREEN } else { "" });
        let mut batches = Vec::from_iter(self.group_changes(&frame, get_style));
        // Blanks are merged into a batch without a background, which saves a second pass over the
        // rows.
        let styles = batches
            .iter()
            .enumerate()
            .filter_map(|(batch_index, (role, _))| Some((batch_index, get_style((*role)?))));
        let merge_target = styles
            .filter(|&(_, style)| is_transparent(style))
            .min_by_key(|&(_, style)| style != self.style);
        if let ([(None, _), ..], Some((merge_target, _))) = (&batches[..], merge_target) {
            let blanks = batches.remove(0).1;
            let indices = &mut batches[merge_target - 1].1;
            indices.extend(blanks);
            indices.sort_unstable();
        }
        // Batches that need no style change come first.
        collections::sort_by_key(&mut batches, |(role, _)| match role {
            Some(role) => get_style(*role) != self.style,
            None => !is_transparent(self.style),
        });
        for (role, indices) in batches {
            match role {
                Some(role) => self.set_style(get_style(role), &mut bytes),
                None if is_transparent(self.style) => {}
                None => self.set_style(TerminalStyle::default(), &mut bytes),
            }
            for index in indices {
                self.draw_glyph(&frame, index, &mut bytes);
            }
        }
        if let Some(caret) = frame.caret {
            self.move_cursor(caret, &mut bytes);
        }
        self.previous_frame = Some(frame);
        bytes
    }

    /// Groups the indices of the changed glyphs by style key, so that each style is set once.
    /// Blanks that any transparent style can draw have the key `None`.
    fn group_changes(
        &self,
        frame: &Frame,
        get_style: impl Fn(StyleKey) -> TerminalStyle,
    ) -> SortedMap<Option<StyleKey>, Vec<usize>> {
        let is_blank = |glyph: Glyph| {
            glyph.character == ' ' && is_transparent(get_style(get_style_key(glyph)))
        };
        let mut changes: SortedMap<_, Vec<usize>> = SortedMap::default();
        for (index, &glyph) in frame.glyphs.iter().enumerate() {
            let previous_glyph = self
                .previous_frame
                .as_ref()
                .map_or(BLANK, |previous_frame| previous_frame.glyphs[index]);
            if glyph != previous_glyph
                && glyph.character != WIDE_CONTINUATION
                && !(is_blank(glyph) && is_blank(previous_glyph))
            {
                changes
                    .get_or_insert_default((!is_blank(glyph)).then_some(get_style_key(glyph)))
                    .push(index);
            }
        }
        changes
    }

    fn draw_glyph(&mut self, frame: &Frame, index: usize, bytes: &mut String) {
        let character = frame.glyphs[index].character;
        let row = index / frame.width;
        let column = index % frame.width;
        let cursor_on_row = self.cursor.filter(|cursor| cursor.1 == row && cursor.0 <= column);
        let gap = cursor_on_row.map(|(from, _)| &frame.glyphs[index - (column - from)..index]);
        let can_rewrite = |glyph: &Glyph| {
            let is_cheap = glyph.character.is_ascii_graphic() && character != ' ';
            get_style_key(*glyph) == get_style_key(frame.glyphs[index])
                && (is_cheap || glyph.character == ' ')
        };
        match gap.filter(|gap| gap.len() <= MAX_REWRITE_LENGTH && gap.iter().all(can_rewrite)) {
            Some(gap) => bytes.extend(gap.iter().map(|glyph| glyph.character)),
            None => self.move_cursor((column, row), bytes),
        }
        bytes.push(character);
        // Terminals differ on the cursor position after the last column.
        let next_column = column + character.width().unwrap_or(1);
        self.cursor = (next_column < frame.width).then_some((next_column, row));
    }

    fn move_cursor(&mut self, (column, row): (usize, usize), bytes: &mut String) {
        let absolute = format!("\x1b[{};{}H", row + 1, column + 1);
        let relative = self.cursor.map(|(from_column, from_row)| {
            let horizontal = match from_column.checked_sub(column) {
                Some(back @ 1..=3) => "\x08".repeat(back),
                _ => encode_cursor_move(from_column, column, ['D', 'C']),
            };
            // In raw mode a line feed preserves the column, except on Windows.
            let vertical = match row.checked_sub(from_row) {
                Some(rows @ 1..=3) if cfg!(unix) => "\n".repeat(rows),
                _ => encode_cursor_move(from_row, row, ['A', 'B']),
            };
            vertical + &horizontal
        });
        bytes.push_str(
            &relative.filter(|sequence| sequence.len() < absolute.len()).unwrap_or(absolute),
        );
        self.cursor = Some((column, row));
    }

    fn set_style(&mut self, style: TerminalStyle, bytes: &mut String) {
        let previous = std::mem::replace(&mut self.style, style);
        if previous != style {
            let incremental = diff_sgr_codes(previous, style).join(";");
            let from_reset = [vec!["0".into()], diff_sgr_codes(TerminalStyle::default(), style)]
                .concat()
                .join(";");
            let shorter =
                if incremental.len() < from_reset.len() { incremental } else { from_reset };
            bytes.extend(["\x1b[", &shorter, "m"]);
        }
    }
}

fn get_style_key(glyph: Glyph) -> StyleKey {
    (glyph.role, glyph.character == Text::TILE_EDGE)
}

/// Returns whether a space in `style` shows only the terminal's background.
fn is_transparent(style: TerminalStyle) -> bool {
    style.background.is_none() && !style.underline && !style.reverse
}

fn encode_cursor_move(from: usize, to: usize, [back, forward]: [char; 2]) -> String {
    let letter = if to < from { back } else { forward };
    match from.abs_diff(to) {
        0 => String::new(),
        1 => format!("\x1b[{letter}"),
        count => format!("\x1b[{count}{letter}"),
    }
}

/// Returns the SGR codes that change `previous` to `style`.
fn diff_sgr_codes(previous: TerminalStyle, style: TerminalStyle) -> Vec<Cow<'static, str>> {
    let select_code = |is_on, on: &'static str, off| Cow::from(if is_on { on } else { off });
    let codes = [
        (previous.bold != style.bold, select_code(style.bold, "1", "22")),
        (previous.underline != style.underline, select_code(style.underline, "4", "24")),
        (previous.reverse != style.reverse, select_code(style.reverse, "7", "27")),
        (
            previous.foreground != style.foreground,
            style.foreground.as_ref().map_or("39".into(), Color::to_fg_str),
        ),
        (
            previous.background != style.background,
            style.background.as_ref().map_or("49".into(), Color::to_bg_str),
        ),
    ];
    codes.into_iter().filter_map(|(differs, code)| differs.then_some(code)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;
    use crate::text::Text;

    fn get_test_style(role: Role) -> TerminalStyle {
        match role {
            Role::Quiet => TerminalStyle { bold: true, ..TerminalStyle::default() },
            Role::Felt => {
                TerminalStyle { background: Some(Color::AnsiColor(22)), ..TerminalStyle::default() }
            }
            _ => TerminalStyle::default(),
        }
    }

    #[test]
    fn diffs_reproduce_each_frame_on_terminal() {
        let [rows, columns] = [4, 12].map(|count: u16| count.try_into().unwrap());
        let mut rng = SeededRng::new(1);
        let mut terminal = vt100::Parser::new(rows, columns, 0);
        let mut renderer = Renderer::default();
        for _ in 0..500 {
            let mut text = Text::new();
            for _ in 0..60 {
                let role = [Role::Plain, Role::Plain, Role::Quiet, Role::Felt][rng.next_below(4)];
                text.push(
                    role,
                    ["a", "a", "a", " ", " ", "█", "b", "aaaa", "\n"][rng.next_below(9)],
                );
            }
            let mut frame = Frame::blank((12, 4));
            frame.draw_text(&text, (1, 0));
            frame.caret = Some((rng.next_below(12), 3));
            terminal.process(renderer.render(frame.clone(), get_test_style).as_bytes());
            for (index, glyph) in (0..).zip(&frame.glyphs) {
                let cell = terminal.screen().cell(index / 12, index % 12).unwrap();
                assert_eq!(cell.contents().chars().next().unwrap_or(' '), glyph.character);
                assert_eq!(cell.bgcolor() == vt100::Color::Idx(22), glyph.role == Role::Felt);
                assert!(glyph.character == ' ' || cell.bold() == (glyph.role == Role::Quiet));
            }
            let (row, column) = terminal.screen().cursor_position();
            assert_eq!(frame.caret, Some((column.into(), row.into())));
            assert_eq!(renderer.render(frame, get_test_style), "");
        }
    }
}
