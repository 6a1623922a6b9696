//! Converts roles to colours, and escapes text for a terminal.

use super::colour::{ColourDepth, TerminalStyle};
use super::{ascii, device};
use crate::app::theme::Theme;
use crate::text::format::{is_definitely_printable, is_unprintable};
use crate::text::{Capabilities, Role, RoleMap, Text};
use colored::{ColoredString, Colorize};
use std::fmt::Write;
use std::io::{self, IsTerminal};

/// Converts [`Text`] to escaped, wrapped terminal output with colour codes.
pub struct Painter {
    pub capabilities: Capabilities,
    styles: RoleMap<TerminalStyle>,
    has_styles: bool,
    preserves_letters: bool,
    should_wrap: bool,
}

impl Painter {
    pub fn new(capabilities: Capabilities, theme: &Theme) -> Self {
        let mut styles = RoleMap::default();
        if capabilities.has_colour {
            // Colour support is already determined, so `colored` must not detect it again.
            colored::control::set_override(true);
            let depth = ColourDepth::detect(capabilities.is_animated);
            for (role, style) in theme.roles.iter() {
                styles.insert(role, depth.convert_style(role, style));
            }
        }
        let has_styles = capabilities.has_colour;
        // A terminal would break a long line inside a word, which a screen reader then reads as
        // two.
        let should_wrap = !capabilities.is_plain || io::stdout().is_terminal();
        Self {
            capabilities,
            styles,
            has_styles,
            preserves_letters: device::has_unicode(),
            should_wrap,
        }
    }

    /// Appends `span` to `output` in the style of `role`, escaping every control character but the
    /// line feed.
    pub fn push_span(&self, role: Role, span: &str, output: &mut String) {
        let Some(style) = self.styles.get(role) else { return self.push_escaped(span, output) };
        for (line_index, line) in span.split('\n').enumerate() {
            if line_index > 0 {
                output.push('\n');
            }
            if !line.is_empty() {
                let style =
                    if line.starts_with(Text::TILE_EDGE) { style.to_edge_style() } else { *style };
                let mut coloured = build_coloured_string(&style);
                self.push_escaped(line, &mut coloured.input);
                let _ = write!(output, "{coloured}");
            }
        }
    }

    pub fn get_style(&self, role: Role) -> TerminalStyle {
        self.styles.get(role).copied().unwrap_or_default()
    }

    /// Returns `text` with the characters that will actually be written, so that it can be
    /// measured.
    pub fn sanitize_text(&self, text: &Text) -> Text {
        let mut sanitized = Text::new();
        let mut escaped = String::new();
        for (role, span) in text.runs() {
            escaped.clear();
            self.push_escaped(span, &mut escaped);
            sanitized.push(role, &escaped);
        }
        sanitized
    }

    /// Appends `text` to `output`, wrapped to the screen width unless it is plain text in a pipe.
    pub fn push_text(&self, text: &Text, output: &mut String) {
        let wrapped_text = if self.should_wrap {
            super::wrap::wrap_text(text, self.capabilities.width)
        } else {
            None
        };
        let text = wrapped_text.as_ref().unwrap_or(text);
        if !self.has_styles {
            return self.push_escaped(text.as_str(), output);
        }
        for (role, span) in text.runs() {
            self.push_span(role, span, output);
        }
    }

    fn push_escaped(&self, span: &str, output: &mut String) {
        let is_ascii = |byte| matches!(byte, b' '..=b'~' | b'\n');
        let is_safe = if self.capabilities.has_unicode {
            is_definitely_printable(span)
        } else {
            // Without an early exit, this loop can be vectorised.
            span.bytes().fold(true, |is_safe, byte| is_safe & is_ascii(byte))
        };
        if is_safe {
            return output.push_str(span);
        }
        for character in span.chars() {
            match character {
                ' '..='~' | '\n' => output.push(character),
                '\t' => output.push(' '),
                _ if is_unprintable(character) => output.extend(character.escape_default()),
                _ if self.capabilities.has_unicode => output.push(character),
                _ => ascii::push_ascii(output, character, self.preserves_letters),
            }
        }
    }
}

/// Returns an empty string with the colours and attributes of `style`.
fn build_coloured_string(style: &TerminalStyle) -> ColoredString {
    let mut coloured = "".normal();
    coloured.fgcolor = style.foreground;
    coloured.bgcolor = style.background;
    for (is_set, attribute) in [
        (style.bold, colored::Styles::Bold),
        (style.underline, colored::Styles::Underline),
        (style.reverse, colored::Styles::Reversed),
    ] {
        if is_set {
            coloured.style.add(attribute);
        }
    }
    coloured
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paint_line(capabilities: Capabilities, line: &str) -> String {
        let mut output = String::new();
        Painter::new(capabilities, &Theme::classic())
            .push_text(&Text::from_line(Role::Danger, line), &mut output);
        output
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(paint_line(Capabilities::PIPE, "a\x1b[2J\r\u{9b}"), "a\\u{1b}[2J\\r\\u{9b}\n");
        let coloured =
            paint_line(Capabilities { has_colour: true, ..Capabilities::PIPE }, "a\x1b[2J");
        assert_eq!(coloured, "\x1b[38;5;167ma\\u{1b}[2J\x1b[0m\n");
    }

    #[test]
    fn symbols_have_ascii_fallbacks() {
        assert_eq!(paint_line(Capabilities::PIPE.into_plain(), "┌─┐ A♠ 2 × −3"), "+-+ AS 2 x -3\n");
    }
}
