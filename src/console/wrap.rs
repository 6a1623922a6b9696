//! Word wrapping.

use crate::text::{Role, Text};
use unicode_width::UnicodeWidthStr;

/// Wraps `text` to `width` columns at spaces. Returns `None` if no line needs wrapping.
pub fn wrap_text(text: &Text, width: usize) -> Option<Text> {
    let content = text.as_str();
    // Each break replaces the space at an offset with a line feed and an indent.
    let mut breaks = Vec::new();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', content.as_bytes()).chain([content.len()]) {
        let line = &content[start..end];
        // Measuring the width is slower than the other checks, so it comes after them.
        if line.len() > width
            && line.trim_start().contains(' ')
            && line.width() > width
            && !is_verbatim(text, start + line.len() - 1)
        {
            find_breaks(line, width, |offset, indent| breaks.push((start + offset, indent)));
        }
        start = end + 1;
    }
    if breaks.is_empty() {
        return None;
    }
    let mut result = Text::new();
    let mut breaks = breaks.into_iter().peekable();
    let mut start = 0;
    for (role, span) in text.runs() {
        let end = start + span.len();
        while let Some((offset, indent)) = breaks.next_if(|(offset, _)| *offset < end) {
            result
                .push(role, content[start..offset].trim_end_matches(' '))
                .end_line()
                .push(Role::Plain, &" ".repeat(indent));
            start = offset + 1;
        }
        result.push(role, &content[start..end]);
        start = end;
    }
    Some(result)
}

fn is_verbatim(text: &Text, offset: usize) -> bool {
    let mut end = 0;
    let containing_span = text.runs().find(|(_, span)| {
        end += span.len();
        end > offset
    });
    containing_span.is_some_and(|(role, _)| role == Role::Verbatim)
}

fn find_breaks(line: &str, width: usize, mut on_break: impl FnMut(usize, usize)) {
    let body = line.trim_start_matches([' ', '-']);
    let margin = line.len() - body.len();
    let indent = margin.min(width / 4);
    let mut offset = margin;
    let mut column = margin;
    for word in body.split(' ') {
        if !word.is_empty() && offset > margin && column + word.width() > width {
            on_break(offset - 1, indent);
            column = indent;
        }
        offset += word.len() + 1;
        column += word.width() + 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_wrap_at_spaces_and_keep_indent() {
        let text = Text::from_line(Role::Plain, "short\n- one two three four\n123456789012345 x");
        assert_eq!(
            wrap_text(&text, 12).unwrap().as_str(),
            "short\n- one two\n  three four\n123456789012345\nx\n"
        );
        assert_eq!(wrap_text(&Text::from_line(Role::Verbatim, "one two three four"), 12), None);
    }
}
