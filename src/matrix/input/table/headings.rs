//! Stripping everything around a table's numbers: titles, a header, labels, remarks and footers.
//!
//! Only recognised content is skipped, and each skip adds a note. Anything else remains and is
//! rejected as an entry: a row with a typo must never be mistaken for a header.

use super::layout::TableLayout;
use super::numeral::NumberFormat;
use super::options::{FormulaPolicy, ReadOptions};
use super::source::Source;
use super::text_table::{TextTable, get_row_span};
use super::{MAX_TABLE_DIMENSION, classify};
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::{MAX_ORDER, MatrixError};
use crate::text::format::{pluralize, quote_value};

pub fn strip_headings<'a>(
    table: &mut TextTable<'a>,
    source: Source<'a>,
    number_format: NumberFormat,
    options: ReadOptions,
) -> Result<(), MatrixError> {
    drop_empty_edges(&mut table.rows);
    let layout = TableLayout::new(table, source, number_format, options);
    if options.formulas == FormulaPolicy::Everywhere {
        strip_requested_headings(table, &layout);
        return Ok(());
    }
    skip_lone_titles(table, &layout);
    skip_footers(table, &layout);
    skip_size(table, &layout);
    skip_totals(table, &layout);
    if table.rows.is_empty() {
        return Ok(());
    }
    let headings = find_headings(table, &layout);
    let header = headings.header_index.map(|header| &table.rows[header][..]);
    let body = &table.rows[headings.row_count..];
    let mut label_column_count =
        layout.count_label_columns(header, body, headings.has_index_name)?;
    let width = body[body.len() - 1].len();
    let names = header.filter(|header| {
        label_column_count > 0 && width <= header.len() + 1 && !layout.is_prose(header)
            || !layout.is_title_only(header, width)
    });
    table.has_symbol_column =
        label_column_count == 1 && names.is_none() && layout.has_symbol_column(body);
    label_column_count -= usize::from(table.has_symbol_column);
    table.column_names = names.map_or_default(|names| {
        list_column_names(
            names,
            label_column_count.saturating_sub(width.saturating_sub(names.len())),
        )
    });
    let named_column_count = header.map_or(0, |header| layout.count_named_columns(header));
    table.advice = layout.suggest_flags(header, body, label_column_count);
    skip_leading_rows(table, source, headings.row_count, "a title or header");
    drop_trailing_separators(&mut table.rows, named_column_count);
    if let Some(row) = table.rows.first().filter(|row| row.len() + 1 == named_column_count) {
        let message = format!(
            "has {}, but the header names {named_column_count}",
            pluralize(row.len(), "cell")
        );
        return Err(source.error_at(get_row_span(source, row), message));
    }
    skip_labels(table, label_column_count);
    if headings.header_index.is_some() {
        skip_remarks(table, &layout);
    }
    Ok(())
}

/// Strips the headings of a table of formulas, in which any word could be an entry.
fn strip_requested_headings<'a>(table: &mut TextTable<'a>, layout: &TableLayout<'a, '_>) {
    let label_column_count = usize::from(layout.options.has_labels == Some(true));
    if let [header, body @ ..] = &table.rows[..]
        && let Some(last_row) = body.last()
        && layout.options.has_header.unwrap_or_else(|| {
            layout.is_any_shape_accepted() && layout.is_counting_header(header, body)
        })
    {
        let has_corner = header.len() >= last_row.len();
        table.column_names =
            list_column_names(header, label_column_count * usize::from(has_corner));
        skip_leading_rows(table, layout.source, 1, "a title or header");
    }
    skip_labels(table, label_column_count);
}

/// Lists the cells of `header` after the `corner_width` that are above row labels.
fn list_column_names(header: &[&str], corner_width: usize) -> Vec<String> {
    header.iter().skip(corner_width).map(ToString::to_string).collect()
}

/// The rows above the numbers.
struct Headings {
    row_count: usize,
    /// The index of the row that names the columns.
    header_index: Option<usize>,
    /// Whether the header is followed by a line that names the index, as pandas prints.
    has_index_name: bool,
}

fn find_headings<'a>(table: &TextTable<'a>, layout: &TableLayout<'a, '_>) -> Headings {
    let rows = &table.rows;
    let last_row = &rows[rows.len() - 1];
    let width = last_row.len();
    let is_labelled = width > 1 && layout.is_word(last_row[0]);
    let can_be_header = |row: &Vec<&str>| row.len() + 1 >= width && row.len() > 1;
    let is_index_name = |row: &Vec<&str>| {
        layout.is_word(row[0]) && width > 2 && row[1..].iter().all(|cell| cell.is_empty())
    };
    let header_option = layout.options.has_header;
    let title_count = rows[..rows.len() - 1]
        .iter()
        .take(MAX_TABLE_DIMENSION - MAX_ORDER)
        .take_while(|row| is_title(layout, row, width, is_labelled))
        .take_while(|row| header_option != Some(false) || row.len() < width.max(2))
        .count();
    let has_index_name = title_count > 1 && is_index_name(&rows[title_count - 1]);
    let header_index = title_count.checked_sub(1 + usize::from(has_index_name));
    let header_index = header_index
        .filter(|&header_index| can_be_header(&rows[header_index]) || width == 2 && is_labelled);
    let text_headings = Headings {
        row_count: title_count,
        header_index: header_index.filter(|_| header_option != Some(false)),
        has_index_name,
    };

    let has_index_name = rows.len() > title_count + 2 && is_index_name(&rows[title_count + 1]);
    let numeric_headings = Headings {
        row_count: title_count + 1 + usize::from(has_index_name),
        header_index: Some(title_count),
        has_index_name,
    };
    let rows_below = &rows[numeric_headings.row_count..];
    let has_text_header = header_index.is_some_and(|index| {
        !layout.is_title_only(&rows[index], width)
            || layout.is_aligned_with_columns(&rows[index], &rows[title_count..])
    });
    // MATLAB prints `A =` above its rows.
    let is_assigned = rows[..title_count]
        .last()
        .and_then(|row| row.last())
        .is_some_and(|cell| cell.ends_with('='));
    let is_header = match header_option {
        _ if rows_below.is_empty() => false,
        Some(false) => false,
        Some(true) => {
            let columns =
                width - usize::from(is_labelled || layout.options.has_labels == Some(true));
            let is_corner =
                header_index.is_some_and(|header_index| rows[header_index][0].is_empty());
            let columns = columns - usize::from(is_corner && columns == width);
            !has_text_header
                || layout
                    .options
                    .shape
                    .required_width(rows_below.len() + 1)
                    .is_some_and(|required_width| required_width > columns)
        }
        None => {
            layout.is_numbered_header(&rows[title_count], rows_below, has_index_name)
                || !has_text_header
                    && !is_assigned
                    && layout.is_counting_header(&rows[title_count], rows_below)
        }
    };
    if is_header { numeric_headings } else { text_headings }
}

/// Returns whether `row` is a title or header. `width` and `is_labelled` describe a data row.
fn is_title<'a>(
    layout: &TableLayout<'a, '_>,
    row: &[&'a str],
    width: usize,
    is_labelled: bool,
) -> bool {
    let is_all_words = row.iter().all(|cell| cell.is_empty() || layout.is_word(cell));
    let is_labelled_row =
        is_labelled && (row.len() + 1 >= width && row.len() > 2 || row.len() == width);
    let number_count = row.iter().take(8).filter(|cell| layout.is_number(cell)).count();
    // A line with the shape of a data row is treated as one with a typo, unless it is like
    // "Homework 3".
    let max_number_count = if is_labelled_row {
        0
    } else if row.len() == width {
        layout.is_space_separated(row).into()
    } else {
        row.len().div_ceil(2)
    };
    // Without a required shape, nothing would show that the first row had gone with its caption.
    let may_hold_entries = layout.is_any_shape_accepted()
        && (classify::is_symbol(row[0]) && row.len() == width && number_count > 0
            || width > 1
                && row.len() > width
                && row[row.len() - width..].iter().all(|cell| layout.is_number(cell)));
    is_all_words
        || is_sentence(layout, row) && number_count <= max_number_count && !may_hold_entries
}

/// Returns whether `row` is prose such as "Homework 3", which spaces split into a word and a
/// number.
fn is_sentence(layout: &TableLayout, row: &[&str]) -> bool {
    let is_long = row[0].chars().take_while(|letter| letter.is_alphabetic()).count() >= 3
        && !row[0].contains('(');
    let is_size = row.len() <= 3
        && classify::parse_dimensions(row[0]).is_some()
        && row.len() > 1
        && row[1..].iter().all(|cell| layout.is_word(cell));
    is_long && layout.is_word(row[0]) || is_size || row[row.len() - 1].ends_with([':', '='])
}

fn skip_leading_rows(table: &mut TextTable, source: Source, row_count: usize, description: &str) {
    let notes = table
        .rows
        .drain(..row_count)
        .map(|row| source.format_skip_note(get_row_span(source, &row), description));
    table.notes.extend(notes);
}

/// Skips titles in a sheet's first column, which may be to the left of the whole table.
fn skip_lone_titles(table: &mut TextTable, layout: &TableLayout) {
    let is_lone_title = |row: &&Vec<&str>| {
        row.len() > 2 && layout.is_word(row[0]) && row[1..].iter().all(|cell| cell.is_empty())
    };
    let title_count = table.rows.iter().take_while(is_lone_title).count();
    let title_count = title_count.min(table.rows.len().saturating_sub(1));
    let notes = table
        .rows
        .drain(..title_count)
        .map(|row| layout.source.format_skip_note(row[0], "a title"));
    table.notes.extend(notes);
    drop_empty_edges(&mut table.rows);
}

fn skip_footers(table: &mut TextTable, layout: &TableLayout) {
    while let [.., previous_row, row] = &table.rows[..] {
        let is_shape = row[0].starts_with('[') && row[row.len() - 1].ends_with("columns]");
        let has_numbers = row.iter().take(8).any(|cell| layout.is_number(cell));
        let is_lone = row.len() > 1 && row[1..].iter().all(|cell| cell.is_empty());
        let is_prose =
            (row.len() != previous_row.len() || is_lone && row[0].contains(' ')) && !has_numbers;
        let has_entries = row.len() > 2 && row[1..].iter().all(|cell| layout.is_number(cell));
        let is_captioned = row.len() > 1
            && !has_entries
            && row[0].ends_with(':')
            && !previous_row[0].ends_with(':');
        if !(is_shape || is_sentence(layout, row) && (is_prose || is_captioned)) {
            break;
        }
        table
            .notes
            .push(layout.source.format_skip_note(get_row_span(layout.source, row), "a footer"));
        table.rows.pop();
    }
    drop_empty_edges(&mut table.rows);
}

/// Skips a last row of totals, with a last column of them if the header names one.
fn skip_totals<'a>(table: &mut TextTable<'a>, layout: &TableLayout<'a, '_>) {
    let [upper_rows @ .., last_row] = &table.rows[..] else { return };
    if !classify::is_total_name(last_row[0]) || upper_rows.len() < 2 {
        return;
    }
    let is_full_row = |row: &Vec<&str>| row.len() + 1 >= last_row.len();
    let has_total_column = upper_rows
        .iter()
        .take(MAX_TABLE_DIMENSION - MAX_ORDER)
        .any(|row| is_full_row(row) && classify::is_total_name(row[row.len() - 1]));
    let first_data_index = upper_rows
        .iter()
        .position(|row| row.len() > 1 && layout.is_number(row[row.len() - 1]))
        .unwrap_or(0);
    // The first row of numbers may be a header too.
    let skips_for_shape = layout
        .count_excess_columns(&upper_rows[first_data_index..])
        .filter(|_| !has_total_column)
        .map(|excess| excess == 1 || excess == 0 && first_data_index == 0);
    if !layout.decide_skip(Ambiguity::Totals, &last_row[..1], skips_for_shape) {
        return;
    }
    let span = get_row_span(layout.source, last_row);
    table.notes.push(layout.source.format_skip_note(span, "totals"));
    let width = last_row.len();
    table.rows.pop();
    if has_total_column {
        table.notes.push("skipped the last column as totals".into());
        for row in table.rows.iter_mut().filter(|row| row.len() + 1 >= width && row.len() > 1) {
            row.pop();
        }
    }
}

/// Skips a first line such as `3` or `3 3`, if it is the size of the rest.
fn skip_size<'a>(table: &mut TextTable<'a>, layout: &TableLayout<'a, '_>) {
    let Some((first, rows_below)) = table.rows.split_first() else { return };
    let order = rows_below.len();
    let sizes = || first.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.parse().ok());
    let Some(last_row) = rows_below.last() else { return };
    let columns = last_row.len() - usize::from(layout.is_word(last_row[0]));
    let is_size =
        sizes().eq([Some(order)]) && columns > 1 || sizes().eq([Some(order), Some(columns)]);
    // A line as long as the others could also be a row of entries.
    let is_ragged = sizes().count() != last_row.len();
    let skips_for_shape = (!layout.is_any_shape_accepted()).then_some(true);
    if is_size
        && order > 1
        && !first[0].is_empty()
        && layout.options.has_header.is_none()
        && layout.options.shape.accepts_size(order, columns)
        && (is_ragged || layout.decide_skip(Ambiguity::FirstRow, first, skips_for_shape))
    {
        skip_leading_rows(table, layout.source, 1, "the size");
    }
}

fn skip_labels(table: &mut TextTable, column_count: usize) {
    if column_count == 0
        || table.rows.is_empty()
        || table.rows.iter().any(|row| row.len() <= column_count)
    {
        return;
    }
    let column_text =
        if column_count == 1 { "column".into() } else { format!("{column_count} columns") };
    let label_text = pluralize(table.rows.len(), "row label");
    let first = quote_value(table.rows[0][0]);
    table.notes.push(format!("skipped the first {column_text} as {label_text}, starting {first}"));
    table.is_labelled = true;
    for row in &mut table.rows {
        row.drain(..column_count);
    }
}

/// Skips a last column of text beside the numbers.
fn skip_remarks(table: &mut TextTable, layout: &TableLayout) {
    let width_without_last = table.rows.first().map_or(1, |row| row.len().max(2) - 1);
    let width = layout.options.shape.required_width(table.rows.len()).unwrap_or(width_without_last);
    let is_remark = |cell: &str| {
        cell.chars().count() > 1 && layout.is_word(cell) && !classify::is_formula(cell)
    };
    let remarks = || table.rows.iter().map(|row| row[width]).filter(|cell| !cell.is_empty());
    if table.rows.iter().all(|row| row.len() == width + 1)
        && remarks().next().is_some()
        && remarks().all(is_remark)
        && !remarks().all(classify::is_symbol)
    {
        for row in &mut table.rows {
            row.truncate(width);
        }
        table.column_names.truncate(width);
        table.notes.push("skipped the last column as remarks".into());
    }
}

/// Drops blank rows, and entirely empty columns at either side.
fn drop_empty_edges(rows: &mut Vec<Vec<&str>>) {
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    drop_trailing_separators(rows, 0);
    let margins = rows.iter().filter_map(|row| row.iter().position(|cell| !cell.is_empty()));
    let margin = margins.min().unwrap_or(0);
    for row in rows {
        row.drain(..margin);
    }
}

/// Drops trailing empty columns, except among the first `named_column_count`.
fn drop_trailing_separators(rows: &mut [Vec<&str>], named_column_count: usize) {
    let last_nonempty_index =
        rows.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max();
    let width = named_column_count.max(last_nonempty_index.unwrap_or(0) + 1);
    for row in rows {
        row.truncate(width);
    }
}
