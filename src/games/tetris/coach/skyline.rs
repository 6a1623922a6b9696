//! A stack's column heights, and T-spin slot detection.

use crate::games::tetris::rules::piece::{Arrival, Piece, PieceKind};
use crate::games::tetris::rules::stack::{Spin, Stack, WELL_WIDTH, column_height};

/// The number of wall columns on the left, so that an index two columns to the left is always
/// valid.
pub const FIRST_LANE: usize = 2;
pub const LAST_LANE: usize = FIRST_LANE + WELL_WIDTH - 1;
const LANE_COUNT: usize = 16;

/// A stack's columns and their heights, indexed by column plus [`FIRST_LANE`].
pub struct Skyline {
    pub columns: [u32; LANE_COUNT],
    pub heights: [i32; LANE_COUNT],
    /// A bit mask of the columns that have a hole.
    pub hole_mask: u32,
}

/// The shape of a T-spin slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotShape {
    /// The T points down, under one overhang: the shape of a T-spin double.
    Flat,
    /// The T is kicked two rows down, and points sideways: the shape of a T-spin triple.
    Upright,
    /// As `Upright`, but without the overhang that causes the kick.
    NoOverhang,
}

/// A position that a T could spin into.
#[derive(Clone, Copy, Debug)]
pub struct TSpinSlot {
    pub shape: SlotShape,
    pub placement: Piece,
    /// The number of lines that the T would clear now.
    pub line_count: u32,
    /// The number of cells that would still be empty in its rows.
    pub missing_count: u32,
}

impl Skyline {
    #[inline(always)]
    pub fn from_stack(stack: &Stack) -> Self {
        let mut skyline =
            Self { columns: [u32::MAX; _], heights: [u32::BITS as i32; _], hole_mask: 0 };
        for (x, &column) in (FIRST_LANE..).zip(&stack.columns) {
            skyline.columns[x] = column;
            skyline.heights[x] = column_height(column) as i32;
            skyline.hole_mask |= u32::from(column & column.wrapping_add(1) != 0) << x;
        }
        skyline
    }

    /// Iterates over the lanes that have a hole.
    #[inline(always)]
    pub fn iter_lanes_with_holes(&self) -> impl Iterator<Item = usize> + use<> {
        let mut remaining_mask = self.hole_mask;
        std::iter::from_fn(move || {
            let x = remaining_mask.trailing_zeros() as usize;
            remaining_mask &= remaining_mask.wrapping_sub(1);
            (x <= LAST_LANE).then_some(x)
        })
    }

    /// Finds the slot that clears the most lines, with ties going to the fewest missing cells.
    /// Matching by outline is a fast heuristic: the search determines whether a T can reach the
    /// slot.
    #[inline(always)]
    pub fn find_best_slot(&self, stack: &Stack) -> Option<TSpinSlot> {
        let mut best_slot: Option<TSpinSlot> = None;
        let sort_key = |slot: &TSpinSlot| {
            (slot.shape == SlotShape::NoOverhang, 3 - slot.line_count, slot.missing_count)
        };
        // Every slot has a notch in an adjacent column, which therefore has a hole.
        for notch_lane in self.iter_lanes_with_holes() {
            for side in [-1, 1] {
                let candidate = self
                    .match_flat_slot(notch_lane, side)
                    .or_else(|| self.match_upright_slot(notch_lane, side));
                if let Some(slot) = candidate.and_then(|(shape, placement)| {
                    TSpinSlot::from_placement(stack, shape, placement)
                }) && best_slot.is_none_or(|best_slot| sort_key(&slot) < sort_key(&best_slot))
                {
                    best_slot = Some(slot);
                }
            }
        }
        best_slot
    }

    #[inline(always)]
    fn match_flat_slot(&self, notch_lane: usize, side: isize) -> Option<(SlotShape, Piece)> {
        let x = notch_lane.wrapping_add_signed(side) % LANE_COUNT;
        let y = self.heights[x.wrapping_add_signed(side) % LANE_COUNT];
        let outline = self.columns[notch_lane].wrapping_shr((y - 1) as u32) & 0b111;
        (outline == 0b101 && self.heights[x] < y).then(|| (SlotShape::Flat, create_spun_t(x, y, 2)))
    }

    #[inline(always)]
    fn match_upright_slot(&self, notch_lane: usize, side: isize) -> Option<(SlotShape, Piece)> {
        let y = self.heights[notch_lane] - 2;
        if y < 1 || self.columns[notch_lane] >> y & 1 == 1 {
            return None;
        }
        let x = notch_lane.wrapping_add_signed(side) % LANE_COUNT;
        let shaft = self.columns[x] >> (y - 1);
        let is_open = self.heights[notch_lane.wrapping_add_signed(-side) % LANE_COUNT] <= y + 2;
        let shape = match shaft & 0b1_1111 {
            0b1_0000 if is_open => SlotShape::Upright,
            0 if is_open && shaft == 0 => SlotShape::NoOverhang,
            _ => return None,
        };
        Some((shape, create_spun_t(x, y, if side < 0 { 1 } else { 3 })))
    }
}

impl TSpinSlot {
    #[inline(always)]
    fn from_placement(stack: &Stack, shape: SlotShape, placement: Piece) -> Option<Self> {
        // The number of the T's cells in each row of its bounding box, from the bottom up.
        let piece_cell_counts: &[u32] = if shape == SlotShape::Flat { &[1, 3] } else { &[1, 2, 1] };
        let mut slot = Self { shape, placement, line_count: 0, missing_count: 0 };
        for (y, piece_cell_count) in (placement.y - 2..).zip(piece_cell_counts) {
            let filled_count: u32 = stack.columns.iter().map(|column| column >> y & 1).sum();
            let missing_count = WELL_WIDTH as u32 - filled_count - piece_cell_count;
            slot.line_count += u32::from(missing_count == 0);
            slot.missing_count += missing_count;
        }
        (shape == SlotShape::Flat || stack.detect_spin(placement) != Spin::None).then_some(slot)
    }
}

/// Returns a T that has spun into position with its centre at `lane` and `y`.
const fn create_spun_t(lane: usize, y: i32, rotation: u8) -> Piece {
    let x = lane as i8 - FIRST_LANE as i8 - 1;
    Piece { kind: PieceKind::T, rotation, x, y: y as i8 + 1, arrival: Arrival::LastKick }
}
