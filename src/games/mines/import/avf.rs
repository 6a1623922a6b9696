//! Parses AVF, the replay format of Minesweeper Arbiter.
//!
//! The level and the mines come first, then a text in square brackets. The events follow, eight
//! bytes each, with 1-based seconds. Padding of variable length separates these parts.

use super::byte_reader::ByteReader;
use super::error::FormatError;
use super::mouse::{MouseAction, MouseEvent, pixel_to_cell};
use super::{DeclaredOutcome, MouseReplay, build_layout};
use crate::engine::MouseButton::{Left, Middle, Right};
use crate::games::mines::rules::grid::BoardSize;
use crate::input::Cell;

const CELL_PIXELS: i64 = 16;
const QUESTION_MARKS_ON: u8 = 17;
/// Marks a high score, and therefore a win. The text of any other game does not state its outcome.
const HIGH_SCORE_FIELD: &[u8] = b"HS";

pub fn parse_replay(contents: &[u8]) -> Result<MouseReplay, FormatError> {
    let mut reader = ByteReader(contents);
    reader.read_bytes(5)?;
    let size = match reader.read_u8()? {
        3 => BoardSize { row_count: 8, col_count: 8, mine_count: 10 },
        4 => BoardSize { row_count: 16, col_count: 16, mine_count: 40 },
        5 => BoardSize { row_count: 16, col_count: 30, mine_count: 99 },
        6 => BoardSize {
            col_count: reader.read_uint(1)? + 1,
            row_count: reader.read_uint(1)? + 1,
            mine_count: reader.read_uint(2)?,
        },
        level => return Err(FormatError::UnknownLevel { level }),
    };
    // In this format the row comes first, and both coordinates are 1-based.
    let to_zero_based =
        |raw_cell: Cell| Cell::new(raw_cell.col.wrapping_sub(1), raw_cell.row.wrapping_sub(1));
    let mines = Vec::from_iter(reader.read_cells(size.mine_count)?.into_iter().map(to_zero_based));
    let layout = build_layout(size, &mines)?;

    reader.skip_until(5, |window| matches!(window, [_, _, b'[', b'0'..=b'3', b'|']))?;
    let has_question_marks = reader.read_u8()? == QUESTION_MARKS_ON;
    let mut fields = reader
        .0
        .split(|&byte| byte == b']')
        .take(1)
        .flat_map(|text| text.split(|&byte| byte == b'|'));
    let declared_outcome =
        fields.any(|field| field == HIGH_SCORE_FIELD).then_some(DeclaredOutcome::Won);
    reader.skip_until(1, |window| window == b"]")?;
    reader.skip_until(3, |window| matches!(window, [_, 0 | 1, 1]))?;
    let mut events = Vec::new();
    while let &[code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] =
        reader.read_bytes(8)?
        && let Some(seconds) = u16::from_be_bytes([seconds_high, seconds_low]).checked_sub(1)
    {
        let action = match code {
            1 => continue,
            3 => MouseAction::Press(Left),
            5 | 21 => MouseAction::Release(Left),
            9 => MouseAction::Press(Right),
            11 => MouseAction::ShiftClick,
            17 | 145 => MouseAction::Release(Right),
            33 => MouseAction::Press(Middle),
            65 | 193 => MouseAction::Release(Middle),
            _ => return Err(FormatError::UnknownEvent { code }),
        };
        let [x, y] = [[x_high, x_low], [y_high, y_low]]
            .map(|coordinate_bytes| i16::from_be_bytes(coordinate_bytes).into());
        let time_ms = i64::from(seconds) * 1000 + i64::from(hundredths) * 10;
        events.push(MouseEvent { time_ms, action, cell: pixel_to_cell(x, y, CELL_PIXELS) });
    }
    Ok(MouseReplay {
        layout,
        events,
        has_question_marks: Some(has_question_marks),
        declared_outcome,
    })
}
