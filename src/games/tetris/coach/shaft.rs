//! A shaft: up to four adjacent columns that are kept lower than all the others.

use std::ops::RangeInclusive;

use crate::games::tetris::rules::piece::Piece;
use crate::games::tetris::rules::stack::{Stack, WELL_WIDTH, column_height};

/// The minimum depth of a shaft below the other columns, for each width from 1.
const MIN_DEPTHS: [u32; 4] = [2, 3, 3, 3];

/// The columns of a shaft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shaft(pub RangeInclusive<usize>);

impl Shaft {
    /// Finds the widest shaft of `stack` that contains no cell of `piece`.
    pub fn find_avoiding(piece: Piece, stack: &Stack) -> Option<Self> {
        let heights = stack.columns.map(column_height);
        let candidates = (1..=MIN_DEPTHS.len()).rev().flat_map(|width| {
            (0..=WELL_WIDTH - width).map(move |left| Self(left..=left + width - 1))
        });
        candidates.filter(|shaft| !shaft.overlaps(piece)).find(|shaft| {
            let max_inner_height = heights[shaft.0.clone()].iter().max().unwrap_or(&0);
            let min_outer_height = max_inner_height + MIN_DEPTHS[shaft.width() - 1];
            (0..WELL_WIDTH).all(|x| shaft.0.contains(&x) || heights[x] >= min_outer_height)
        })
    }

    pub fn width(&self) -> usize {
        self.0.clone().count()
    }

    pub fn overlaps(&self, piece: Piece) -> bool {
        piece.cells().iter().any(|&(x, _)| self.0.contains(&(x as usize)))
    }
}
