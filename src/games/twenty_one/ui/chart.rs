//! Renders the basic strategy chart as a grid, as sentences, or as JSON.

use super::layout::{append_block_right, block_width};
use crate::collections::{SortedMap, SortedSet};
use crate::games::twenty_one::coach::{ChartCell, ChartPosition, HandClass, StrategyChart};
use crate::games::twenty_one::rules::house::HouseRules;
use crate::games::twenty_one::rules::notation::Choice;
use crate::text::format::{join_list, quote_value};
use crate::text::{Capabilities, ErrorKind, Role, Text, UserError};
use serde_json::{Map, Value};
use std::mem::discriminant;

const EXCEPTION_MARKER: &str = "*";
/// The gap between two adjacent panels.
const PANEL_GAP: usize = 2;

/// An invalid argument of the `chart` query.
#[derive(Debug, thiserror::Error)]
enum ChartError {
    #[error("the chart has no row {}: try chart 16, chart soft 18 or chart all", quote_value(.row_name))]
    UnknownRow { row_name: String },
}

impl ErrorKind for ChartError {}

/// The cells of the chart that are highlighted.
#[derive(Clone, Copy)]
enum Highlight {
    Exceptions,
    Current(Option<ChartPosition>),
}

/// Renders every row, with an asterisk on totals for which some cards require another choice.
pub fn render_full_chart(chart: &StrategyChart, capabilities: Capabilities) -> Text {
    if capabilities.is_plain {
        return describe_rows(chart, |_| true);
    }
    let rows: Vec<HandClass> = chart.rows.keys().copied().collect();
    let single_row_groups: Vec<&[HandClass]> = rows.chunks(1).collect();
    let mut text = Text::new();
    for columns in group_columns(chart) {
        text.end_line().append(&Text::from_lines(&render_panel(
            chart,
            &single_row_groups,
            &columns,
            Highlight::Exceptions,
        )));
    }
    text.end_line().push_line(Role::Plain, format_legend(chart));
    let note = "marks a total where some cards call for another choice.";
    text.push_line(Role::Plain, format_args!("{EXCEPTION_MARKER} {note}"));
    text
}

/// Renders a chart small enough to share the screen with a hand: totals with equal choices share a
/// row, and pairs are in a second panel.
pub fn render_compact_chart(
    chart: &StrategyChart,
    current_position: Option<ChartPosition>,
    capabilities: Capabilities,
) -> Text {
    let (pairs, totals): (Vec<HandClass>, _) =
        chart.rows.keys().partition(|row| matches!(row, HandClass::Pair(_)));
    let highlight = Highlight::Current(current_position);
    let mut text = Text::new();
    for columns in group_columns(chart) {
        if current_position.is_some_and(|(_, column)| !columns.contains(&column)) {
            continue;
        }
        let row_choices =
            |row| columns.iter().map(move |column| chart.rows[&row][column].compute_choices());
        let has_equal_choices = |&lhs: &HandClass, &rhs: &HandClass| {
            discriminant(&lhs) == discriminant(&rhs) && row_choices(lhs).eq(row_choices(rhs))
        };
        let mut lines = render_panel(
            chart,
            &totals.chunk_by(has_equal_choices).collect::<Vec<_>>(),
            &columns,
            highlight,
        );
        if !pairs.is_empty() {
            let pair_panel =
                render_panel(chart, &pairs.chunks(1).collect::<Vec<_>>(), &columns, highlight);
            if block_width(&lines) + PANEL_GAP + block_width(&pair_panel) <= capabilities.width {
                append_block_right(&mut lines, &pair_panel, PANEL_GAP, Role::Plain);
            } else {
                lines.extend(pair_panel);
            }
        }
        text.append(&Text::from_lines(&lines));
    }
    text.push_line(Role::Quiet, format_legend(chart));
    text
}

/// Serializes `chart`. The field `chart` holds each cell's choice, and `fallback` the choice if
/// that one is no longer legal.
pub fn serialize_chart(chart: &StrategyChart) -> Map<String, Value> {
    let grid = |select_choice: fn(&ChartCell) -> Option<Choice>| {
        let rows = chart.rows.iter().filter_map(|(&row, chart_cells)| {
            let to_entry = |(&column, chart_cell)| {
                Some((format_label(column), select_choice(chart_cell)?.name().into()))
            };
            let choices: Map<String, Value> = chart_cells.iter().filter_map(to_entry).collect();
            (!choices.is_empty()).then(|| (format_label(row), choices))
        });
        Value::from_iter(rows)
    };
    Map::from_iter([
        ("chart".into(), grid(|chart_cell| Some(chart_cell.compute_choices().0))),
        ("fallback".into(), grid(|chart_cell| chart_cell.compute_choices().1)),
    ])
}

pub fn format_label(hand_class: HandClass) -> String {
    match hand_class {
        HandClass::Card(_) => format_class_value(hand_class),
        HandClass::Hard(total) => format!("hard {total}"),
        HandClass::Soft(total) => format!("soft {total}"),
        HandClass::Pair(_) => format!("{0},{0}", format_class_value(hand_class)),
    }
}

fn format_class_value(hand_class: HandClass) -> String {
    match hand_class {
        HandClass::Card(11) | HandClass::Pair(11) => "A".into(),
        HandClass::Card(10) | HandClass::Pair(10) => "T".into(),
        HandClass::Card(number)
        | HandClass::Hard(number)
        | HandClass::Soft(number)
        | HandClass::Pair(number) => number.to_string(),
    }
}

fn get_choice_role_and_letter(choice: Choice) -> (Role, &'static str) {
    match choice {
        Choice::Hit => (Role::ChartHit, "H"),
        Choice::Double => (Role::ChartDouble, "D"),
        Choice::Split => (Role::ChartSplit, "P"),
        Choice::Surrender => (Role::ChartSurrender, "R"),
        Choice::Stand | Choice::Insure | Choice::Decline => (Role::ChartStand, "S"),
    }
}

/// Formats a cell's code: `H`, or `Ds` for "double, else stand".
fn format_cell_code((best_choice, fallback): (Choice, Option<Choice>)) -> String {
    let fallback = fallback.map_or("", |choice| get_choice_role_and_letter(choice).1);
    format!("{}{}", get_choice_role_and_letter(best_choice).1, fallback.to_lowercase())
}

fn describe_cell(
    (best_choice, fallback): (Choice, Option<Choice>),
    house_rules: HouseRules,
) -> String {
    let fallback =
        fallback.map_or_default(|choice| format!(", else {}", choice.display_name(house_rules)));
    format!("{}{fallback}", best_choice.display_name(house_rules))
}

fn format_legend(chart: &StrategyChart) -> String {
    let chart_cells = chart.rows.values().flat_map(SortedMap::values);
    let entry = |chart_cell: &ChartCell| {
        let choices @ (best_choice, _) = chart_cell.compute_choices();
        (
            best_choice,
            format!("{} {}", format_cell_code(choices), describe_cell(choices, chart.house_rules)),
        )
    };
    let entries: SortedSet<_> = chart_cells.map(entry).collect();
    entries.into_iter().map(|(_, entry)| entry).collect::<Vec<_>>().join("; ") + "."
}

/// Groups the columns by hand class. Classic has a column for each dealer total, too many for one
/// panel.
fn group_columns(chart: &StrategyChart) -> Vec<Vec<HandClass>> {
    let columns: Vec<HandClass> =
        chart.rows.values().take(1).flat_map(SortedMap::keys).copied().collect();
    let groups = columns.chunk_by(|lhs, rhs| discriminant(lhs) == discriminant(rhs));
    groups.map(<[HandClass]>::to_vec).collect()
}

/// Renders two heading lines, then one line for each of `groups`, whose rows have equal choices.
fn render_panel(
    chart: &StrategyChart,
    groups: &[&[HandClass]],
    columns: &[HandClass],
    highlight: Highlight,
) -> Vec<Text> {
    let name = |rows: &&[HandClass]| match **rows {
        [first, .., last] => format!("{}-{}", format_label(first), format_class_value(last)),
        _ => format_label(rows[0]),
    };
    let names: Vec<String> = groups.iter().map(name).collect();
    let width = names.iter().map(String::len).max().unwrap_or(0);
    let title = match columns[0] {
        HandClass::Hard(_) => "The dealer's hard total",
        HandClass::Soft(_) => "The dealer's soft total",
        HandClass::Card(_) | HandClass::Pair(_) => "The dealer's card",
    };
    let column_labels: String = columns
        .iter()
        .map(|&hand_class| format!(" {:<2}", format_class_value(hand_class)))
        .collect();
    let mut lines = vec![Text::new(); 2];
    lines[0].push_display(Role::Quiet, format_args!("{:width$}  {title}", ""));
    lines[1]
        .push_display(Role::Heading, format_args!("{:width$} {}", "You", column_labels.trim_end()));
    for (rows, name) in groups.iter().zip(names) {
        let mut line = Text::new();
        line.push_display(Role::Heading, format_args!("{name:width$} "));
        for (role, cell) in render_cell_line(&chart.rows[&rows[0]], rows, columns, highlight) {
            line.push(role, &cell);
        }
        lines.push(line);
    }
    lines
}

/// Renders one line of cells, each as a gap and two letters. Brackets and asterisks occupy the
/// gaps.
fn render_cell_line(
    chart_cells: &SortedMap<HandClass, ChartCell>,
    rows: &[HandClass],
    columns: &[HandClass],
    highlight: Highlight,
) -> Vec<(Role, String)> {
    let mut cells = Vec::new();
    let mut gap = " ";
    for column in columns {
        let chart_cell = &chart_cells[column];
        let choices @ (best_choice, _) = chart_cell.compute_choices();
        let code = format_cell_code(choices);
        let (role, cell) = match highlight {
            // Among coloured cells, the one without a background stands out.
            Highlight::Current(Some(position))
                if rows.contains(&position.0) && position.1 == *column =>
            {
                (Role::Plain, format!("[{code}]"))
            }
            Highlight::Exceptions if chart_cell.has_exceptions() => (
                get_choice_role_and_letter(best_choice).0,
                format!("{gap}{code}{EXCEPTION_MARKER}"),
            ),
            _ => (get_choice_role_and_letter(best_choice).0, format!("{gap}{code:2}")),
        };
        gap = if cell.trim_start_matches([' ', '[']).len() > 2 { "" } else { " " };
        cells.push((role, cell));
    }
    cells
}

/// Describes the rows that `row_name` selects by total or label: `16`, `soft 18` or `8,8`.
pub fn describe_named_rows(chart: &StrategyChart, row_name: &str) -> Result<Text, UserError> {
    let is_total = |row| !matches!(row, HandClass::Pair(_)) && format_class_value(row) == row_name;
    let text = describe_rows(chart, |row| {
        is_total(row) || format_label(row).eq_ignore_ascii_case(row_name)
    });
    if text.is_empty() {
        return Err(ChartError::UnknownRow { row_name: row_name.into() }.into());
    }
    Ok(text)
}

fn describe_rows(chart: &StrategyChart, predicate: impl Fn(HandClass) -> bool) -> Text {
    let mut text = Text::new();
    for (&row, chart_cells) in chart.rows.iter().filter(|(row, _)| predicate(**row)) {
        let mut columns_by_choice: SortedMap<(Choice, Option<Choice>), Vec<String>> =
            SortedMap::default();
        for (&column, chart_cell) in chart_cells.iter() {
            columns_by_choice
                .get_or_insert_default(chart_cell.compute_choices())
                .push(format_label(column));
        }
        let parts = columns_by_choice.iter().map(|(&(best_choice, fallback), columns)| {
            let fallback = fallback.map_or_default(|choice| {
                format!(" (else {})", choice.display_name(chart.house_rules))
            });
            let play = format!("{}{fallback}", best_choice.display_name(chart.house_rules));
            match columns_by_choice.len() {
                1 => format!("always {play}"),
                _ => format!("{play} against {}", join_list(columns, "or")),
            }
        });
        let parts: Vec<String> = parts.collect();
        text.push_line(
            Role::Plain,
            format_args!("On {}: {}.", format_label(row), parts.join("; ")),
        );
    }
    text
}
