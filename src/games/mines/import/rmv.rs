//! Parses RMV, the replay format of Viennasweeper, in versions 1 and 2.
//!
//! A table gives the length of each section: the result (in version 1), the program, the player,
//! the board, flags set before the start, properties, further properties (in version 2), and the
//! events.

use super::byte_reader::ByteReader;
use super::error::FormatError;
use super::mouse::{MouseAction, MouseEvent, pixel_to_cell};
use super::{DeclaredOutcome, MouseReplay, build_layout};
use crate::games::mines::rules::grid::BoardSize;

const SIGNATURE: &[u8] = b"*rmv";
/// The board's origin in version 1, which measures pixels from the window's corner.
const V1_BOARD_ORIGIN: (i64, i64) = (12, 56);
const LOST_EVENT_CODE: u8 = 15;
const WON_EVENT_CODE: u8 = 16;

pub fn has_signature(contents: &[u8]) -> bool {
    contents.starts_with(SIGNATURE)
}

pub fn parse_replay(contents: &[u8]) -> Result<MouseReplay, FormatError> {
    let mut reader =
        ByteReader(contents.strip_prefix(SIGNATURE).ok_or(FormatError::MissingRmvSignature)?);
    let is_version_1 = match reader.read_uint(2)? {
        1 => true,
        2 => false,
        version => return Err(FormatError::UnsupportedRmvVersion { version }),
    };
    // The length of the file, after two bytes that name the program in version 2.
    reader.read_bytes(if is_version_1 { 4 } else { 6 })?;
    let lengths = (0..6).map(|_| reader.read_uint(2)).collect::<Result<Vec<_>, _>>()?;
    // The lengths of the events and of the checksum.
    reader.read_bytes(6)?;
    let sections = lengths.into_iter().map(|length| reader.read_bytes(length).map(ByteReader));
    let mut sections = sections.collect::<Result<Vec<_>, _>>()?;
    let [board, flags, properties, ..] = &mut sections[if is_version_1 { 3 } else { 2 }..] else {
        unreachable!("there are six sections")
    };

    board.read_bytes(4)?;
    let size = BoardSize {
        col_count: board.read_uint(1)?,
        row_count: board.read_uint(1)?,
        mine_count: board.read_uint(2)?,
    };
    let layout = build_layout(size, &board.read_cells(size.mine_count)?)?;
    let has_question_marks = properties.read_u8()? != 0;
    let cell_pixels = if is_version_1 { 16 } else { properties.read_bytes(6)?[5].into() };
    let origin = if is_version_1 { V1_BOARD_ORIGIN } else { (0, 0) };

    let flag_count = if flags.0.is_empty() { 0 } else { flags.read_uint(2)? };
    let create_flag_event =
        |cell| MouseEvent { time_ms: 0, action: MouseAction::Flag, cell: Some(cell) };
    let mut events =
        Vec::from_iter(flags.read_cells(flag_count)?.into_iter().map(create_flag_event));
    loop {
        match reader.read_u8()? {
            0 => {
                reader.read_bytes(4)?;
            }
            code @ 1..=7 => {
                let time_ms = reader.read_uint(3)? as i64;
                reader.read_u8()?;
                let cell = pixel_to_cell(
                    reader.read_i16()? - origin.0,
                    reader.read_i16()? - origin.1,
                    cell_pixels,
                );
                if let Some(action) = MouseAction::from_code(code) {
                    events.push(MouseEvent { time_ms, action, cell });
                }
            }
            // A change of one cell, or a small movement of the mouse.
            9..=14 | 18..=28 => {
                reader.read_bytes(2)?;
            }
            end_code @ 15..=17 => {
                return Ok(MouseReplay {
                    layout,
                    events,
                    has_question_marks: Some(has_question_marks),
                    declared_outcome: match end_code {
                        LOST_EVENT_CODE => Some(DeclaredOutcome::Lost),
                        WON_EVENT_CODE => Some(DeclaredOutcome::Won),
                        _ => None,
                    },
                });
            }
            code => return Err(FormatError::UnknownEvent { code }),
        }
    }
}
