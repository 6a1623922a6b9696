//! Enumerates every reachable placement of a piece, including tucks and spins.
//!
//! For each rotation and column, one bit mask holds the heights at which the piece fits, and
//! another the heights that it has reached. A move or a kick is then one shift and one mask for all
//! heights, and the reached sets grow to a fixed point.

use crate::games::tetris::rules::piece::{Arrival, Piece, PieceKind, RotationDirection};
use crate::games::tetris::rules::stack::{Spin, Stack, WELL_WIDTH};

/// A bounding box can extend two columns past the left wall, and a kick can test two more.
const MARGIN: usize = 4;
const LANE_COUNT: usize = 16;
/// A set of piece positions: one mask per rotation and `x`, whose bit `y` represents that height.
type HeightMasks = [u32; 4 * LANE_COUNT];

/// Calls `visit` once for each reachable set of four cells, and again for each kind of T-spin into
/// it.
#[inline(always)]
pub fn for_each_placement(stack: &Stack, start_piece: Piece, mut visit: impl FnMut(Piece)) {
    let fit_masks = compute_fit_masks(stack, start_piece.kind);
    let mut arrivals = flood_fill(&fit_masks, start_piece);
    for heights in &mut arrivals {
        for (heights, fit_masks) in heights.iter_mut().zip(&fit_masks) {
            *heights &= !(fit_masks << 1);
        }
    }
    let resting_heights = |lane: usize| arrivals[0][lane] | arrivals[1][lane] | arrivals[2][lane];
    let is_symmetric = matches!(start_piece.kind, PieceKind::I | PieceKind::S | PieceKind::Z);
    for lane in (0..4 * LANE_COUNT).filter(|&lane| resting_heights(lane) != 0) {
        let rotation = (lane / LANE_COUNT) as u8;
        let x = (lane % LANE_COUNT) as i8 - MARGIN as i8;
        let mut heights = resting_heights(lane);
        if is_symmetric && rotation >= 2 {
            let symmetric_lane = lane - 2 * LANE_COUNT;
            heights &= !if rotation == 2 {
                resting_heights(symmetric_lane) << 1
            } else {
                resting_heights(symmetric_lane - 1)
            };
        }
        while heights != 0 {
            let y = heights.trailing_zeros();
            heights &= heights - 1;
            let piece = Piece {
                kind: start_piece.kind,
                rotation,
                x,
                y: y as i8,
                arrival: Arrival::Shifted,
            };
            if start_piece.kind != PieceKind::T {
                visit(piece);
                continue;
            }
            let mut previous_spin: Option<Spin> = None;
            for arrival in Arrival::ALL {
                let piece = Piece { arrival, ..piece };
                if arrivals[arrival as usize][lane] >> y & 1 == 1 {
                    let spin = Some(stack.detect_spin(piece));
                    if std::mem::replace(&mut previous_spin, spin) != spin {
                        visit(piece);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn compute_fit_masks(stack: &Stack, kind: PieceKind) -> HeightMasks {
    let mut empty = [0; LANE_COUNT + 3];
    for (empty, column) in empty[MARGIN..MARGIN + WELL_WIDTH].iter_mut().zip(stack.columns) {
        *empty = !column;
    }
    let mut fit_masks = [u32::MAX; 4 * LANE_COUNT];
    for (rotation, lanes) in (0..).zip(fit_masks.as_chunks_mut::<LANE_COUNT>().0) {
        for (right, down) in kind.cell_offsets(rotation) {
            for (heights, empty) in lanes.iter_mut().zip(&empty[right as usize..]) {
                *heights &= empty << down;
            }
        }
    }
    fit_masks
}

/// Returns the heights reachable from `start_piece`, for each kind of [`Arrival`].
#[inline(always)]
fn flood_fill(fit_masks: &HeightMasks, start_piece: Piece) -> [HeightMasks; 3] {
    let mut arrivals = [[0; 4 * LANE_COUNT]; 3];
    let mut reached: HeightMasks = [0; _];
    let mut expanded: HeightMasks = [0; _];
    let start =
        usize::from(start_piece.rotation) * LANE_COUNT + (start_piece.x + MARGIN as i8) as usize;
    reached[start] = 1 << start_piece.y;
    arrivals[start_piece.arrival as usize][start] = reached[start];
    let directions =
        if start_piece.kind == PieceKind::O { &[][..] } else { &RotationDirection::BOTH };
    let kicks = [0, 1, 2, 3].map(|rotation| {
        RotationDirection::BOTH.map(|direction| start_piece.kind.kick_offsets(rotation, direction))
    });

    let mut worklist = 1_u64 << start;
    while worklist != 0 {
        let lane = worklist.trailing_zeros() as usize;
        worklist &= worklist - 1;
        reached[lane] = extend_by_falling(reached[lane], fit_masks[lane]);
        let new_heights = reached[lane] & !expanded[lane];
        expanded[lane] = reached[lane];
        arrivals[Arrival::Shifted as usize][lane] |= new_heights >> 1 & fit_masks[lane];

        let mut mark_reached = |lane: usize, heights: u32, arrival: Arrival| {
            let heights = heights & fit_masks[lane];
            arrivals[arrival as usize][lane] |= heights;
            worklist |= u64::from(heights & !reached[lane] != 0) << lane;
            reached[lane] |= heights;
            heights
        };
        mark_reached(lane - 1, new_heights, Arrival::Shifted);
        mark_reached(lane + 1, new_heights, Arrival::Shifted);
        for (direction, kicks) in directions.iter().zip(&kicks[lane / LANE_COUNT]) {
            let rotated_lane = usize::from(direction.apply_to((lane / LANE_COUNT) as u8))
                * LANE_COUNT
                + lane % LANE_COUNT;
            let mut unresolved_heights = new_heights;
            for (index, &(right, up)) in kicks.iter().enumerate() {
                let target = rotated_lane.wrapping_add_signed(right.into());
                let kicked_heights = mark_reached(
                    target,
                    shift_heights(unresolved_heights, up),
                    Arrival::from_kick_index(index),
                );
                unresolved_heights &= !shift_heights(kicked_heights, -up);
                if unresolved_heights == 0 {
                    break;
                }
            }
        }
    }
    arrivals
}

const fn shift_heights(heights: u32, up: i8) -> u32 {
    ((heights as u64) << (2 + up) >> 2) as u32
}

/// Extends `heights` by every height that a piece can fall to through `open_heights`, with doubling
/// strides.
fn extend_by_falling(mut heights: u32, mut open_heights: u32) -> u32 {
    for stride in [1, 2, 4, 8, 16] {
        heights |= heights >> stride & open_heights;
        open_heights &= open_heights >> stride;
    }
    heights
}
