//! The evaluation function for survival.
//!
//! The eight features and their weights, here in hundredths, are those of Christophe Thiery and
//! Bruno Scherrer's BCTS controller, which extends Pierre Dellacherie's.

use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH, column_height};

const LANDING_HEIGHT_WEIGHT: i32 = -1263;
const ERODED_CELL_WEIGHT: i32 = 660;
const ROW_TRANSITION_WEIGHT: i32 = -922;
const COLUMN_TRANSITION_WEIGHT: i32 = -1977;
const HOLE_WEIGHT: i32 = -1308;
const WELL_CELL_WEIGHT: i32 = -1049;
const HOLE_DEPTH_WEIGHT: i32 = -161;
const ROW_WITH_HOLE_WEIGHT: i32 = -2404;
const BLOCKED_SPAWN_PENALTY: i32 = -100_000;

/// The approximate cost of one hole.
pub const HOLE_COST: i32 = -(HOLE_WEIGHT + ROW_WITH_HOLE_WEIGHT + 2 * COLUMN_TRANSITION_WEIGHT);

/// Evaluates the placement of `piece`. `cleared_rows` is a bit mask of the rows that it cleared.
#[inline(always)]
pub fn evaluate_placement(piece: Piece, cleared_rows: u32) -> i32 {
    let (bottom, top) = piece.height_range();
    let landing_value = LANDING_HEIGHT_WEIGHT * i32::from(bottom + top) / 2;
    if cleared_rows == 0 {
        return landing_value;
    }
    let eroded_count: u32 = piece.cells().iter().map(|&(_, y)| cleared_rows >> y & 1).sum();
    landing_value + ERODED_CELL_WEIGHT * (cleared_rows.count_ones() * eroded_count) as i32
}

#[inline(always)]
pub fn evaluate_stack(stack: &Stack) -> i32 {
    let wall = (1 << stack.depth) - 1;
    let mut padded_columns = [wall; WELL_WIDTH + 2];
    padded_columns[1..=WELL_WIDTH].copy_from_slice(&stack.columns);
    let spawn_rows = stack.spawn_row_mask();
    let spawn_penalty = if spawn_rows > wall { BLOCKED_SPAWN_PENALTY } else { 0 };
    evaluate_surface(&padded_columns) + evaluate_holes(stack) + spawn_penalty
}

#[inline(always)]
fn evaluate_surface(padded_columns: &[u32; WELL_WIDTH + 2]) -> i32 {
    let mut transitions = (padded_columns[0] ^ padded_columns[1]).count_ones();
    let mut well_cells = 0;
    for x in 1..=WELL_WIDTH {
        let left = padded_columns[x - 1];
        let column = padded_columns[x];
        let right = padded_columns[x + 1];
        transitions += (column ^ right).count_ones();
        // A well of depth three counts 3 + 2 + 1: each iteration counts its cells and removes one.
        let mut well = left & !column & right;
        while well != 0 {
            well_cells += well.count_ones();
            well &= well >> 1;
        }
    }
    ROW_TRANSITION_WEIGHT * transitions as i32 + WELL_CELL_WEIGHT * well_cells as i32
}

#[inline(always)]
fn evaluate_holes(stack: &Stack) -> i32 {
    let mut value = 0;
    let mut rows_with_holes = 0;
    for &column in stack.columns.iter().filter(|&&column| column & (column + 1) != 0) {
        let holes = !column & ((1 << column_height(column)) - 1);
        let roofs = column & holes << 1;
        rows_with_holes |= holes;
        value += HOLE_WEIGHT * holes.count_ones() as i32
            + COLUMN_TRANSITION_WEIGHT * 2 * roofs.count_ones() as i32
            + HOLE_DEPTH_WEIGHT * (column >> holes.trailing_zeros()).count_ones() as i32;
    }
    value + ROW_WITH_HOLE_WEIGHT * rows_with_holes.count_ones() as i32
}
