//! Aligns tables by display width, so that wide and combining characters line up.

use crate::text::{Role, SpanKind, Text};
use unicode_width::UnicodeWidthStr;

/// Renders `rows` as a table. `alignment` has an `l` or an `r` for each column, or a `u` for
/// one left-aligned column of user text.
pub fn render_table(alignment: &str, rows: &[(Role, Vec<String>)]) -> Text {
    let measure_column = |column_index| {
        rows.iter()
            .filter_map(|(_, cells)| cells.get(column_index))
            .map(|cell: &String| cell.width())
            .max()
    };
    let widths: Vec<usize> = (0..alignment.len())
        .map(|column_index| measure_column(column_index).unwrap_or(0))
        .collect();
    let mut text = Text::new();
    for (role, cells) in rows {
        let mut line = String::new();
        let mut user_text_range = 0..0;
        for ((cell, width), align) in
            cells.iter().zip(&widths).zip(alignment.chars()).filter(|((_, width), _)| **width > 0)
        {
            if align == 'u' {
                let start = line.len() + "  ".len();
                user_text_range = start..start + cell.len();
            }
            let padding = " ".repeat(width - cell.width());
            line.extend(if align == 'r' { ["  ", &padding, cell] } else { ["  ", cell, &padding] });
        }
        let line = line.trim_end();
        let [start, end] =
            [user_text_range.start, user_text_range.end].map(|offset| offset.min(line.len()));
        text.push(*role, &line[..start])
            .push_span(*role, SpanKind::UserText, &line[start..end])
            .push_line(*role, &line[end..]);
    }
    text
}

/// Joins two texts side by side, with `right` starting at `right_column`.
pub fn join_side_by_side(left: &Text, right: &Text, right_column: usize) -> Text {
    let mut lines = left.lines();
    let right = right.lines();
    lines.resize(lines.len().max(right.len()), Text::new());
    for (line, right_line) in lines.iter_mut().zip(&right) {
        let gap = right_column.saturating_sub(line.dimensions().0);
        line.push(Role::Plain, &" ".repeat(gap)).append(right_line);
    }
    Text::from_lines(&lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn table_aligns_wide_and_combining_characters() {
        let rows = ["李雷", "Zoe\u{308}", "Alexa"]
            .map(|name| (Role::Plain, vec![name.into(), "7".into()]));
        assert_eq!(
            render_table("lr", &rows).as_str(),
            "  李雷   7\n  Zoe\u{308}    7\n  Alexa  7\n"
        );
    }
}
