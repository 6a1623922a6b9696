//! The evaluation function for races, which favours clearing four lines at once.
//!
//! This is the standard Sprint strategy: stack flat in nine columns, and keep the tenth open for
//! the I. Those nine are evaluated by [`survival`], with a wall instead of the shaft.

use super::survival::{self, HOLE_COST};
use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH, column_height};

const SHAFT_COLUMN: usize = WELL_WIDTH - 1;
const TETRIS_REWARD: i32 = 2 * HOLE_COST;
const OTHER_LINE_WEIGHT: i32 = -HOLE_COST;
/// The weight of each row up to the highest cell in the shaft.
const BLOCKED_ROW_WEIGHT: i32 = -HOLE_COST;
/// Above this height, any clear is better than waiting for an I.
const SAFE_HEIGHT: u32 = 12;
const UNSAFE_ROW_WEIGHT: i32 = -HOLE_COST;

/// Evaluates the placement of `piece`. `cleared_rows` is a bit mask of the rows that it cleared.
#[inline(always)]
pub fn evaluate_placement(piece: Piece, cleared_rows: u32) -> i32 {
    let line_count = cleared_rows.count_ones() as i32;
    survival::evaluate_placement(piece, 0)
        + if line_count == 4 { TETRIS_REWARD } else { OTHER_LINE_WEIGHT * line_count }
}

#[inline(always)]
pub fn evaluate_stack(stack: &Stack) -> i32 {
    let mut walled_stack = *stack;
    walled_stack.columns[SHAFT_COLUMN] = (1 << stack.depth) - 1;
    survival::evaluate_stack(&walled_stack)
        + BLOCKED_ROW_WEIGHT * column_height(stack.columns[SHAFT_COLUMN]) as i32
        + UNSAFE_ROW_WEIGHT * stack.height().saturating_sub(SAFE_HEIGHT) as i32
}
