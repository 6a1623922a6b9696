//! Formats positions in the well, for hints and screen reader output.

use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::stack::{Stack, WELL_HEIGHT, WELL_WIDTH, column_height};

/// Formats the columns of `piece`: `column 4`, `columns 3 to 5`.
pub fn format_piece_columns(piece: Piece) -> String {
    let (first, last) = piece.column_range();
    format_column_range(first as usize, last as usize)
}

pub fn format_column_range(first: usize, last: usize) -> String {
    if first == last { format!("column {first}") } else { format!("columns {first} to {last}") }
}

/// Returns the column heights from the bottom of the well, including unclearable rows.
pub fn compute_column_heights(stack: &Stack) -> [u32; WELL_WIDTH] {
    stack.columns.map(|column| column_height(column) + (WELL_HEIGHT - stack.depth) as u32)
}
