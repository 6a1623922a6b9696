//! Rendering a matrix as text.

use super::Matrix;
use crate::text::{Capabilities, Role, Text};
use unicode_width::UnicodeWidthStr;

const MAX_UNABBREVIATED_ORDER: usize = 12;
const MAX_ENTRY_CHARS: usize = 36;

/// Renders `matrix` with aligned columns. Only the corners of a large matrix are shown.
pub fn render_matrix(matrix: &Matrix, capabilities: Capabilities) -> Text {
    let entry = |row, column| matrix.get_entry(row, column).map_or("0".into(), ToString::to_string);
    render_entries((matrix.rows.len(), matrix.width), entry, capabilities)
}

/// Like [`render_matrix`], with `entry` formatting the entry at a row and column.
pub fn render_entries(
    (height, width): (usize, usize),
    entry: impl Fn(usize, usize) -> String,
    capabilities: Capabilities,
) -> Text {
    let order = height.max(width);
    let render_corners = |head_count: usize, tail_count: usize| {
        let [row_indices, column_indices] = [height, width].map(|count| -> Vec<Option<usize>> {
            if head_count + tail_count < count {
                let tail = (count - tail_count..count).map(Some);
                (0..head_count).map(Some).chain([None]).chain(tail).collect()
            } else {
                (0..count).map(Some).collect()
            }
        });
        let cell = |row: Option<usize>, column: Option<usize>| match row.zip(column) {
            Some((row, column)) => elide_middle(entry(row, column), MAX_ENTRY_CHARS),
            None => "...".into(),
        };
        let cells: Vec<Vec<String>> = row_indices
            .iter()
            .map(|&row| column_indices.iter().map(|&column| cell(row, column)).collect())
            .collect();
        let render_with_bars =
            || align_columns(&cells).iter().map(|row| format!("│ {row} │")).collect();
        (
            if capabilities.is_plain {
                format_numbered_rows(&cells, &row_indices)
            } else {
                render_with_bars()
            },
            head_count + tail_count < order,
        )
    };
    let is_within_width = |(lines, _): &(Vec<String>, bool)| {
        capabilities.is_plain || lines.iter().all(|line| line.width() + 2 <= capabilities.width)
    };
    let full_rendering = (order <= MAX_UNABBREVIATED_ORDER)
        .then(|| render_corners(order, 0))
        .filter(|lines| order <= 4 || is_within_width(lines));
    let (lines, is_abbreviated) = full_rendering
        .or_else(|| Some(render_corners(3, 2)).filter(is_within_width))
        .unwrap_or_else(|| render_corners(1, 1));
    let heading =
        format!("Matrix, {height} × {width}{}:", if is_abbreviated { ", in short" } else { "" });
    render_section(&heading, lines)
}

/// Renders a result matrix, which is never abbreviated. If it is too wide, it is listed row by row.
pub fn render_result(title: &str, cells: &[Vec<String>], capabilities: Capabilities) -> Text {
    let lines: Vec<String> = align_columns(cells).iter().map(|row| format!("[ {row} ]")).collect();
    let is_within_width =
        !capabilities.is_plain && lines.iter().all(|line| line.width() + 2 <= capabilities.width);
    let row_indices: Vec<_> = (0..cells.len()).map(Some).collect();
    render_section(
        &format!("{title}:"),
        if is_within_width { lines } else { format_numbered_rows(cells, &row_indices) },
    )
}

fn render_section(heading: &str, lines: Vec<String>) -> Text {
    let mut text = Text::from_line(Role::Heading, heading);
    for line in lines {
        text.push_line(Role::Verbatim, format_args!("  {line}"));
    }
    text
}

/// Elides the middle of `entry` if it has more than `max_chars` characters.
fn elide_middle(entry: String, max_chars: usize) -> String {
    let length = entry.chars().count();
    if length <= max_chars {
        return entry;
    }
    let start: String = entry.chars().take(max_chars / 3).collect();
    let end: String = entry.chars().skip(length - max_chars / 3).collect();
    format!("{start}...{end}")
}

/// Formats the rows of `cells` with each column right-aligned.
pub(super) fn align_columns(cells: &[Vec<String>]) -> Vec<String> {
    let widths: Vec<usize> = (0..cells.first().map_or(0, Vec::len))
        .map(|column| cells.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let pad_cell = |(cell, width): (&String, &usize)| " ".repeat(width - cell.width()) + cell;
    let line =
        |row: &Vec<String>| row.iter().zip(&widths).map(pad_cell).collect::<Vec<_>>().join("  ");
    cells.iter().map(line).collect()
}

fn format_numbered_rows(cells: &[Vec<String>], row_indices: &[Option<usize>]) -> Vec<String> {
    let rows =
        cells.iter().zip(row_indices).filter_map(|(row, number)| Some((row, (*number)? + 1)));
    rows.map(|(row, number)| format!("Row {number}: {}", row.join(", "))).collect()
}
