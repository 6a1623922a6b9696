//! Parses MBF, a board without moves: columns, rows, a two-byte mine count, and each mine's column
//! and row. Web sites provide the same bytes as hexadecimal text.

use super::build_layout;
use super::byte_reader::ByteReader;
use super::error::FormatError;
use crate::games::mines::rules::grid::BoardSize;
use crate::games::mines::rules::layout::MineLayout;
use crate::text::decode_text;

pub fn parse_board(contents: &[u8]) -> Result<MineLayout, FormatError> {
    let text = decode_text(contents);
    let hex_bytes: Option<Vec<u8>> =
        text.split_whitespace().map(|token| u8::from_str_radix(token, 16).ok()).collect();
    let mut reader = ByteReader(hex_bytes.as_deref().unwrap_or(contents));
    let size = BoardSize {
        col_count: reader.read_uint(1)?,
        row_count: reader.read_uint(1)?,
        mine_count: reader.read_uint(2)?,
    };
    let mines = reader.read_cells(size.mine_count)?;
    if !reader.0.is_empty() {
        return Err(FormatError::TrailingBytes { byte_count: reader.0.len() });
    }
    build_layout(size, &mines)
}
