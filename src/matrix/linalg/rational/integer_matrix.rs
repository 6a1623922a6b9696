//! A sparse matrix of integers.

use crate::matrix::ring::compact_int::CompactInt;

/// A square sparse matrix of integers.
pub struct IntegerMatrix {
    /// Each row's nonzero entries, sorted by column.
    pub rows: Vec<Vec<(u32, CompactInt)>>,
}

impl IntegerMatrix {
    pub fn order(&self) -> usize {
        self.rows.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, &CompactInt)> + Clone {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(index, row)| {
            row.iter().map(move |(column, entry)| (index, *column as usize, entry))
        })
    }
}
