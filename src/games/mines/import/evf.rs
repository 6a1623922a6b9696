//! Parses EVF, the replay format of Metasweeper, in versions 0 to 4.
//!
//! A header is followed by one bit per cell, then by the events. Up to version 3 an event has an
//! absolute time and position; from version 4 on, deltas from the previous event.

use super::byte_reader::ByteReader;
use super::error::FormatError;
use super::mouse::{MouseAction, MouseEvent, pixel_to_cell};
use super::{DeclaredOutcome, MouseReplay, build_layout};
use crate::engine::MouseButton::{Left, Middle, Right};
use crate::games::mines::rules::grid::BoardSize;
use crate::input::Cell;

const WON_FLAG: u8 = 0x80;
const CONVERTED_FLAG: u8 = 0x08;
const LOST_EVENT_CODE: u8 = 83;
const QUESTION_MARK_EVENT_CODE: u8 = 120;

pub fn parse_replay(contents: &[u8]) -> Result<MouseReplay, FormatError> {
    let mut reader = ByteReader(contents);
    let version = reader.read_u8()?;
    if version > 4 {
        return Err(FormatError::UnsupportedEvfVersion { version });
    }
    let summary_flags = reader.read_u8()?;
    // The settings. Their question mark bit is unreliable: it means off in the specification, and
    // on in the files that `ms_toollib` writes.
    reader.read_bytes(usize::from(version >= 3))?;
    let size = BoardSize {
        row_count: reader.read_uint(1)?,
        col_count: reader.read_uint(1)?,
        mine_count: reader.read_uint(2)?,
    };
    let cell_pixels = reader.read_u8()?.into();
    if version < 4 {
        // Skips the mode, the 3BV and the time, and then the metadata strings.
        reader.read_bytes(7)?;
        reader.skip_strings(if version < 2 { 7 } else { 8 })?;
    } else {
        // Skips the mode, the 3BV, the time, the country and two dates, and then the metadata
        // strings and the device's id.
        reader.read_bytes(26)?;
        reader.skip_strings(if summary_flags & CONVERTED_FLAG == 0 { 4 } else { 6 })?;
        reader.skip_field(2)?;
    }
    let bits = reader.read_bytes(size.cell_count().div_ceil(8))?;
    let mines = (0..size.cell_count()).filter(|cell| bits[cell / 8] << (cell % 8) & 0x80 != 0);
    let layout = build_layout(
        size,
        &Vec::from_iter(mines.map(|cell| Cell::from_index(cell, size.col_count))),
    )?;
    let is_won = summary_flags & WON_FLAG != 0;
    let outcome = if is_won { DeclaredOutcome::Won } else { DeclaredOutcome::NotWon };
    let mut replay = MouseReplay {
        layout,
        events: Vec::new(),
        has_question_marks: None,
        declared_outcome: Some(outcome),
    };
    if version < 4 {
        replay.events = read_absolute_events(reader, cell_pixels)?;
    } else {
        read_delta_events(reader, cell_pixels, &mut replay)?;
    }
    Ok(replay)
}

fn read_absolute_events(
    mut reader: ByteReader,
    cell_pixels: i64,
) -> Result<Vec<MouseEvent>, FormatError> {
    let mut events = Vec::new();
    while let code @ 1..=254 = reader.read_u8()? {
        let time_ms = reader.read_uint(3)? as i64;
        let cell = pixel_to_cell(reader.read_i16()?, reader.read_i16()?, cell_pixels);
        if let Some(action) = decode_action(code)? {
            events.push(MouseEvent { time_ms, action, cell });
        }
    }
    Ok(events)
}

/// Reads the events of version 4 into `replay`.
fn read_delta_events(
    mut reader: ByteReader,
    cell_pixels: i64,
    replay: &mut MouseReplay,
) -> Result<(), FormatError> {
    let metric_count = reader.read_uint(2)?;
    reader.skip_strings(metric_count)?;
    let mut time_ms = 0;
    let mut x = 0;
    let mut y = 0;
    loop {
        match reader.read_u8()? {
            0 => return Ok(()),
            // The game was restarted, won, lost or aborted.
            code @ 81..=99 => {
                time_ms += reader.read_uint(1)? as i64;
                if code == LOST_EVENT_CODE
                    && replay.declared_outcome == Some(DeclaredOutcome::NotWon)
                {
                    replay.declared_outcome = Some(DeclaredOutcome::Lost);
                }
            }
            // A cell changed its appearance. Its row and column follow.
            code @ 100..=199 => {
                time_ms += reader.read_uint(1)? as i64;
                reader.read_bytes(2)?;
                if code == QUESTION_MARK_EVENT_CODE {
                    replay.has_question_marks = Some(true);
                }
            }
            // A metric's index, and then a number of 8 bytes or a string.
            code @ (200 | 201) => {
                time_ms += reader.read_uint(1)? as i64;
                reader.read_bytes(if code == 200 { 10 } else { 2 })?;
                reader.skip_strings(usize::from(code == 201))?;
            }
            255 => time_ms += reader.read_uint(2)? as i64,
            code => {
                let action = decode_action(code)?;
                time_ms += reader.read_uint(1)? as i64;
                x += reader.read_i16()?;
                y += reader.read_i16()?;
                let cell = pixel_to_cell(x, y, cell_pixels);
                if let Some(action) = action {
                    replay.events.push(MouseEvent { time_ms, action, cell });
                }
            }
        }
    }
}

/// Decodes the event `code`. Returns `None` for a mouse movement.
fn decode_action(code: u8) -> Result<Option<MouseAction>, FormatError> {
    Ok(match code {
        1..=7 => MouseAction::from_code(code),
        8 => Some(MouseAction::Flag),
        9 => Some(MouseAction::PressBoth),
        10 => Some(MouseAction::Toggle(Left)),
        11 => Some(MouseAction::Toggle(Right)),
        12 => Some(MouseAction::Toggle(Middle)),
        _ => return Err(FormatError::UnknownEvent { code }),
    })
}
