//! Encodes a state as the input features of the [network](super::network).
//!
//! Most features are in one-hot groups, such as the shape of three adjacent columns. The rest are
//! scalars, such as the number of holes. A stack and its mirror image encode identically, unless
//! several columns are lowest, which halves what there is to learn. After any change here, the
//! weights must be retuned.

use super::position::SearchState;
use super::skyline::{FIRST_LANE, LAST_LANE, Skyline, SlotShape};
use crate::games::tetris::rules::piece::PieceKind;
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH, column_height};

/// A one-hot range of the network's inputs.
#[derive(Clone, Copy)]
struct FeatureGroup {
    offset: usize,
    size: usize,
}

impl FeatureGroup {
    const fn create_next_group(self, size: usize) -> Self {
        Self { offset: self.offset + self.size, size }
    }

    /// Returns the input for `index`, clamped to the last input of the group.
    #[inline(always)]
    fn input_index(self, index: usize) -> usize {
        self.offset + index.min(self.size - 1)
    }
}

/// In the order of [`ScalarFeature`].
const SCALARS: FeatureGroup = FeatureGroup { offset: 0, size: 11 };
const PIECES_UNTIL_T: FeatureGroup = SCALARS.create_next_group(11);
const PIECES_UNTIL_I: FeatureGroup = PIECES_UNTIL_T.create_next_group(11);
/// Five classes of swap piece, without and with a back-to-back chain.
const SWAP_PIECE: FeatureGroup = PIECES_UNTIL_I.create_next_group(5 * 2);
const COMBO: FeatureGroup = SWAP_PIECE.create_next_group(7);
/// Three T-slot shapes, by completed lines and then by missing cells, in pairs.
const SLOT: FeatureGroup = COMBO.create_next_group(3 * 4 * 5);
const SECOND_SLOT: FeatureGroup = SLOT.create_next_group(4);
/// Four distances from the wall, by two steps of −3 to 3.
const SURFACE: FeatureGroup = SECOND_SLOT.create_next_group(4 * 7 * 7);
/// The lowest column: five distances from the wall, by the rows that are otherwise full.
const SHAFT: FeatureGroup = SURFACE.create_next_group(5 * 6);
/// One side of the lowest column: a step of 0 to 4 and then one of −2 to 3, or else the wall.
const SHAFT_SIDE: FeatureGroup = SHAFT.create_next_group(5 * 6 + 1);
/// A column's top hole: the cells above it, its size, and its opening to the side.
const OVERHANG: FeatureGroup = SHAFT_SIDE.create_next_group(4 * 4 * 4);
/// The pairs of cells in a stack low enough for a perfect clear.
const LOW_STACK: FeatureGroup = OVERHANG.create_next_group(21);
pub const INPUT_COUNT: usize = LOW_STACK.offset + LOW_STACK.size;

/// The inputs that are scalar rather than one-hot.
#[derive(Clone, Copy)]
pub enum ScalarFeature {
    Height,
    /// The height of the spawn columns after the pending garbage has risen.
    SpawnHeight,
    PendingGarbage,
    Cells,
    /// The sum of height differences between adjacent columns, excluding the lowest column.
    Bumpiness,
    Holes,
    RowsWithHoles,
    /// The rows with a cell above a hole.
    CoveringRows,
    /// The cells above the highest hole, which is the next to dig out.
    TopCover,
    OverhangCount,
    RowTransitions,
}

/// The known or expected number of pieces before the next T and the next I.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceLookahead {
    pieces_until_t: usize,
    pieces_until_i: usize,
}

impl PieceLookahead {
    /// Creates the lookahead of `preview`. `bag` holds the pieces that follow it, unordered, before
    /// a new bag.
    pub fn from_preview(preview: &[PieceKind], bag: &[PieceKind]) -> Self {
        let count_pieces_until = |target| {
            let expected = if bag.contains(&target) { bag.len() / 2 } else { bag.len() + 3 };
            preview.iter().position(|&kind| kind == target).unwrap_or(preview.len() + expected)
        };
        Self {
            pieces_until_t: count_pieces_until(PieceKind::T),
            pieces_until_i: count_pieces_until(PieceKind::I),
        }
    }
}

/// Receives the non-zero features of a state.
pub trait FeatureSink {
    fn add_feature(&mut self, input_index: usize, value: f32);

    #[inline(always)]
    fn set_one_hot(&mut self, input_index: usize) {
        self.add_feature(input_index, 1.0);
    }

    /// Adds a scalar feature, scaled to about the magnitude of the one-hot inputs.
    #[inline(always)]
    fn add_scalar(&mut self, feature: ScalarFeature, count: u32) {
        self.add_feature(feature as usize, count as f32 / 8.0);
    }
}

#[inline(always)]
pub fn extract_features(
    state: &SearchState,
    lookahead: PieceLookahead,
    sink: &mut impl FeatureSink,
) {
    let swap_piece = match state.swap_piece {
        Some(PieceKind::T) => 0,
        Some(PieceKind::I) => 1,
        Some(PieceKind::J | PieceKind::L) => 2,
        Some(PieceKind::S | PieceKind::Z) => 3,
        Some(PieceKind::O) | None => 4,
    };
    sink.set_one_hot(PIECES_UNTIL_T.input_index(lookahead.pieces_until_t));
    sink.set_one_hot(PIECES_UNTIL_I.input_index(lookahead.pieces_until_i));
    sink.set_one_hot(
        SWAP_PIECE.input_index(2 * swap_piece + usize::from(state.has_back_to_back_chain)),
    );
    sink.set_one_hot(COMBO.input_index(state.combo.into()));

    let mut stack = state.stack;
    let spawn_rows = stack.spawn_row_mask();
    sink.add_scalar(ScalarFeature::PendingGarbage, state.pending_row_count.into());
    sink.add_scalar(
        ScalarFeature::SpawnHeight,
        column_height(spawn_rows) + u32::from(state.pending_row_count),
    );

    let mut skyline = Skyline::from_stack(&stack);
    if let Some(slot) = skyline.find_best_slot(&stack) {
        let ready_lines = 4 * slot.shape as usize + slot.line_count as usize;
        sink.set_one_hot(
            SLOT.input_index(5 * ready_lines + slot.missing_count.div_ceil(2).min(4) as usize),
        );
        // A completed slot is evaluated by the stack that remains after the T is placed.
        if slot.line_count >= 2 && slot.shape != SlotShape::NoOverhang {
            stack.lock_piece(slot.placement);
            skyline = Skyline::from_stack(&stack);
            let second_slot =
                skyline.find_best_slot(&stack).filter(|slot| slot.shape != SlotShape::NoOverhang);
            if let Some(second_slot) = second_slot {
                sink.set_one_hot(SECOND_SLOT.input_index(second_slot.line_count as usize));
            }
        }
    }
    add_whole_stack_features(&stack, sink);
    add_surface_features(&skyline, sink);
    add_lowest_column_features(&skyline, sink);
    add_hole_features(&skyline, sink);
}

#[inline(always)]
fn add_whole_stack_features(stack: &Stack, sink: &mut impl FeatureSink) {
    let row_count = stack.height();
    let cell_count: u32 = stack.columns.iter().map(|column| column.count_ones()).sum();
    let wall = ((1_u64 << row_count) - 1) as u32;
    let mut transitions = (wall ^ stack.columns[WELL_WIDTH - 1]).count_ones();
    let mut left = wall;
    for column in stack.columns {
        transitions += (left ^ column).count_ones();
        left = column;
    }
    sink.add_scalar(ScalarFeature::Height, row_count);
    sink.add_feature(ScalarFeature::Cells as usize, cell_count as f32 / 64.0);
    sink.add_scalar(
        ScalarFeature::RowTransitions,
        transitions - 2 * row_count.min(transitions / 2),
    );
    if row_count <= 4 {
        sink.set_one_hot(LOW_STACK.input_index(cell_count as usize / 2));
    }
}

#[inline(always)]
fn add_surface_features(skyline: &Skyline, sink: &mut impl FeatureSink) {
    let heights = &skyline.heights;
    let step = |from: usize, to: usize| ((heights[to] - heights[from]).clamp(-3, 3) + 3) as usize;
    for inset in 0..4 {
        let x = FIRST_LANE + inset;
        sink.set_one_hot(SURFACE.input_index(49 * inset + 7 * step(x, x + 1) + step(x + 1, x + 2)));
        let x = LAST_LANE - inset;
        sink.set_one_hot(SURFACE.input_index(49 * inset + 7 * step(x, x - 1) + step(x - 1, x - 2)));
    }
}

#[inline(always)]
fn add_lowest_column_features(skyline: &Skyline, sink: &mut impl FeatureSink) {
    let heights = &skyline.heights;
    let mut packed_min = i32::MAX;
    for (x, height) in (FIRST_LANE..).zip(&heights[FIRST_LANE..=LAST_LANE]) {
        // The column index is packed in the low bits, which avoids a branch.
        packed_min = packed_min.min(height << 4 | x as i32);
    }
    let shaft = (packed_min & 15) as usize;
    let shaft_height = packed_min >> 4;

    let mut full_except_shaft = u32::MAX;
    let mut bumpiness = 0;
    let mut left = heights[FIRST_LANE + usize::from(shaft == FIRST_LANE)];
    for (x, &height) in (FIRST_LANE..).zip(&heights[FIRST_LANE..=LAST_LANE]) {
        let current_height = if x == shaft { left } else { height };
        full_except_shaft &= if x == shaft { u32::MAX } else { skyline.columns[x] };
        bumpiness += current_height.abs_diff(left);
        left = current_height;
    }
    let ready_lines =
        full_except_shaft.wrapping_shr(shaft_height as u32).trailing_ones().min(5) as usize;
    sink.add_scalar(ScalarFeature::Bumpiness, bumpiness);
    sink.set_one_hot(
        SHAFT.input_index(6 * (shaft - FIRST_LANE).min(LAST_LANE - shaft) + ready_lines),
    );
    for side in [-1, 1] {
        let near_height = heights[shaft.wrapping_add_signed(side) % 16];
        let far_height = heights[shaft.wrapping_add_signed(2 * side) % 16];
        let steps =
            6 * (near_height - shaft_height).min(4) + (far_height - near_height).clamp(-2, 3) + 2;
        sink.set_one_hot(SHAFT_SIDE.input_index(if near_height == 32 {
            usize::MAX
        } else {
            steps as usize
        }));
    }
}

#[inline(always)]
fn add_hole_features(skyline: &Skyline, sink: &mut impl FeatureSink) {
    if skyline.hole_mask == 0 {
        return;
    }
    let mut hole_count = 0;
    let mut overhang_count = 0;
    let mut holed_rows = 0;
    let mut covering_rows = 0;
    let mut highest_hole = (0, 0);
    for x in skyline.iter_lanes_with_holes() {
        let column = skyline.columns[x];
        let holes = !column & u32::MAX >> column.leading_zeros();
        hole_count += holes.count_ones();
        overhang_count += (column & holes << 1).count_ones();
        holed_rows |= holes;
        covering_rows |= column & u32::MAX << holes.trailing_zeros();

        let top_hole_height = column_height(holes);
        let cover = skyline.heights[x] as u32 - top_hole_height;
        let size = (holes << holes.leading_zeros()).leading_ones();
        let neighbour_height = skyline.heights[(x - 1) % 16].min(skyline.heights[(x + 1) % 16]);
        let opening = (top_hole_height as i32 - neighbour_height).clamp(0, 3) as u32;
        let overhang = 16 * (cover.min(4) - 1) + 4 * (size.min(4) - 1) + opening;
        sink.set_one_hot(OVERHANG.input_index(overhang as usize));
        highest_hole = highest_hole.max((top_hole_height, cover));
    }
    sink.add_scalar(ScalarFeature::Holes, hole_count);
    sink.add_scalar(ScalarFeature::OverhangCount, overhang_count);
    sink.add_scalar(ScalarFeature::RowsWithHoles, holed_rows.count_ones());
    sink.add_scalar(ScalarFeature::CoveringRows, covering_rows.count_ones());
    sink.add_scalar(ScalarFeature::TopCover, highest_hole.1);
}
