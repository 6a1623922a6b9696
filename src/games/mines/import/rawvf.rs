//! Parses RAWVF, a text replay format.
//!
//! ```text
//! file  = {NAME ":" VALUE} "Board:" {row of "*" and "0"} {event | any other line}
//! event = SECONDS KIND [COLUMN ROW] "(" X Y ")"
//! ```
//!
//! COLUMN and ROW are 1-based. They take precedence over X and Y, which some converters scale to
//! another cell size than the header's. The other lines describe the effects of the clicks, which
//! are redundant.

use super::error::FormatError;
use super::mouse::{MouseAction, MouseEvent, pixel_to_cell};
use super::{DeclaredOutcome, MouseReplay, build_layout};
use crate::engine::MouseButton::{Left, Middle, Right};
use crate::games::mines::rules::grid::BoardSize;
use crate::input::Cell;
use crate::text::decode_text;

const DEFAULT_CELL_PIXELS: usize = 16;

pub fn has_signature(contents: &[u8]) -> bool {
    let text = decode_text(contents).to_lowercase();
    let has_field =
        |prefix| text.split(['\r', '\n']).any(|line| line.trim_start().starts_with(prefix));
    has_field("rawvf_version:") || has_field("width:") && has_field("height:")
}

pub fn parse_replay(contents: &[u8]) -> Result<MouseReplay, FormatError> {
    let text = decode_text(contents).to_lowercase();
    let mut lines = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let header = lines.by_ref().take_while(|line| *line != "board:");
    let fields = header.filter_map(|line| line.split_once(':'));
    let fields: Vec<_> = fields.collect();
    let find_field = |name: &str| {
        fields
            .iter()
            .rfind(|(candidate, _)| candidate.trim() == name)
            .map(|(_, value)| value.trim())
    };
    let parse_field = |name: &'static str| {
        let number = find_field(name).and_then(|value| value.parse::<u16>().ok());
        number.map(usize::from).ok_or(FormatError::InvalidHeaderField { name })
    };
    let size = BoardSize {
        col_count: parse_field("width")?,
        row_count: parse_field("height")?,
        mine_count: parse_field("mines")?,
    };
    let cell_pixels = parse_field("squaresize").unwrap_or(DEFAULT_CELL_PIXELS) as i64;

    let mut mines = Vec::new();
    for row in 0..size.validate()?.row_count {
        let symbols = lines.next().filter(|line| line.len() == size.col_count).ok_or(
            FormatError::InvalidRowLength { row_number: row + 1, col_count: size.col_count },
        )?;
        mines.extend(symbols.match_indices('*').map(|(col, _)| Cell::new(row, col)));
    }
    let layout = build_layout(size, &mines)?;

    let mut events = Vec::new();
    for line in lines.filter(|line| line.starts_with(|first| matches!(first, '0'..='9' | '-'))) {
        let invalid_line = || FormatError::InvalidEventLine { line: line.into() };
        events.extend(parse_event(line, cell_pixels).ok_or_else(invalid_line)?);
    }
    let is_on = |name| find_field(name) == Some("on");
    let has_question_marks = Some(is_on("marks") || is_on("questionmarks"));
    let declared_outcome = match find_field("status") {
        Some("won" | "win") => Some(DeclaredOutcome::Won),
        Some("lost" | "loss" | "blast" | "boom") => Some(DeclaredOutcome::Lost),
        _ => None,
    };
    Ok(MouseReplay { layout, events, has_question_marks, declared_outcome })
}

/// Parses an event line. Returns `None` if it is invalid, and `Some(None)` if it is not a button
/// event.
fn parse_event(line: &str, cell_pixels: i64) -> Option<Option<MouseEvent>> {
    let mut tokens = line.split_whitespace();
    let seconds = tokens.next()?.replace(',', ".").parse::<f32>().ok()?;
    let action = match tokens.next()? {
        "lc" => MouseAction::Press(Left),
        "lr" => MouseAction::Release(Left),
        "rc" => MouseAction::Press(Right),
        "rr" => MouseAction::Release(Right),
        "mc" => MouseAction::Press(Middle),
        "mr" => MouseAction::Release(Middle),
        "sc" => MouseAction::ShiftClick,
        "mt" => MouseAction::ToggleQuestionMarks,
        "mv" => return Some(None),
        _ => return (!line.contains('(')).then_some(None),
    };
    let time_ms = (f64::from(seconds) * 1000.0).round() as i64;
    if action == MouseAction::ToggleQuestionMarks {
        return Some(Some(MouseEvent { time_ms, action, cell: None }));
    }
    let (fields, pixels) = line.split_once('(')?;
    let (x, y) = pixels.split_once(')')?.0.trim().split_once(char::is_whitespace)?;
    let mut cell = pixel_to_cell(x.parse().ok()?, y.trim().parse().ok()?, cell_pixels);
    // A negative pixel is outside the board, although converters round it to column or row 1.
    if let [_, _, col, row] = Vec::from_iter(fields.split_whitespace())[..]
        && cell.is_some()
    {
        let [col, row] = [col.parse::<i64>().ok()?, row.parse().ok()?];
        cell = pixel_to_cell(col.saturating_sub(1), row.saturating_sub(1), 1);
    }
    Some(Some(MouseEvent { time_ms, action, cell }))
}
