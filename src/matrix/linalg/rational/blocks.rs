//! Block triangular form. If rows and columns can be permuted so that there are only zeros below
//! some square diagonal blocks, the determinant is the product of the blocks' determinants.
//!
//! A perfect matching pairs each row with a column in which it has an entry, and these pairs form
//! the diagonal. Each row then has an edge to the rows that are matched with its other columns, and
//! the blocks are the strongly connected components.

use super::SparseRow;
use crate::collections;
use crate::matrix::linalg::kernels::lu::is_odd_permutation;
use crate::matrix::monitor::{Cancelled, ProgressMonitor, check_cancelled};
use crate::matrix::sort_by_column;
use crate::matrix::{MIN_PARALLEL_ROW_COUNT, Number};
use std::borrow::Cow;

/// The diagonal blocks of a matrix in block triangular form.
pub struct BlockDecomposition<'a> {
    /// Each block, as a standalone matrix.
    pub blocks: Vec<Cow<'a, [SparseRow]>>,
    /// Whether the permutation is odd, and so negates the determinant.
    pub is_odd: bool,
}

/// Splits `rows` into diagonal blocks. Returns `None` if there is no perfect matching, in which
/// case the determinant is zero.
pub fn split_into_blocks<'a>(
    rows: &'a [SparseRow],
    monitor: &dyn ProgressMonitor,
) -> Result<Option<BlockDecomposition<'a>>, Cancelled> {
    // With so few zeros, all blocks but the largest would be too small to justify the search.
    if rows.len() >= MIN_PARALLEL_ROW_COUNT
        && rows.iter().all(|row| row.len() * 10 >= rows.len() * 9)
    {
        return Ok(Some(BlockDecomposition { blocks: vec![rows.into()], is_odd: false }));
    }
    let Some(row_of_column) = find_matching(rows, monitor)? else { return Ok(None) };
    let components = find_components(rows, &row_of_column);
    if components.len() == 1 {
        return Ok(Some(BlockDecomposition { blocks: vec![rows.into()], is_odd: false }));
    }
    // Each row's component, and its index within it.
    let mut locations = vec![(0, 0); rows.len()];
    for (component, members) in components.iter().enumerate() {
        for (index, &row) in (0..).zip(members) {
            locations[row] = (component, index);
        }
    }
    let restrict_to_block = |&row: &usize| -> SparseRow {
        let block_row = rows[row].iter().filter_map(|(column, entry)| {
            let (component, index) = locations[row_of_column[*column as usize]];
            (component == locations[row].0).then(|| (index, entry.clone()))
        });
        let mut block_row: SparseRow = block_row.collect();
        sort_by_column(&mut block_row);
        block_row
    };
    let blocks =
        components.iter().map(|members| members.iter().map(restrict_to_block).collect()).collect();
    Ok(Some(BlockDecomposition { blocks, is_odd: is_odd_permutation(row_of_column) }))
}

/// Finds a perfect matching: for each column, a distinct row with an entry in it.
fn find_matching(
    rows: &[SparseRow],
    monitor: &dyn ProgressMonitor,
) -> Result<Option<Vec<usize>>, Cancelled> {
    let mut row_of_column = vec![None; rows.len()];
    let mut column_of_row = vec![None; rows.len()];
    // Short rows have the fewest options. Matched first, those of a triangular matrix never move.
    let mut unmatched_rows: Vec<usize> = (0..rows.len()).collect();
    collections::sort_by_key(&mut unmatched_rows, |&row| rows[row].len());
    let mut reached_from = vec![None; rows.len()];
    for start in unmatched_rows {
        check_cancelled(monitor)?;
        let mut free_column = find_augmenting_path(rows, start, &row_of_column, &mut reached_from);
        if free_column.is_none() {
            return Ok(None);
        }
        // Augment: each row on the path takes the column that it reached, and frees its own.
        while let Some(column) = free_column {
            let (_, row) = reached_from[column].expect("the search visited this column");
            row_of_column[column] = Some(row);
            free_column = column_of_row[row].replace(column);
        }
    }
    Ok(row_of_column.into_iter().collect())
}

/// Finds a free column that `start` reaches, directly or through the rows matched with its columns.
/// Each visited column is marked with `start` and its predecessor row.
fn find_augmenting_path(
    rows: &[SparseRow],
    start: usize,
    row_of_column: &[Option<usize>],
    reached_from: &mut [Option<(usize, usize)>],
) -> Option<usize> {
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(row) = queue.pop_front() {
        // Try the diagonal first, which suffices for most rows.
        let diagonal = rows[row].binary_search_by_key(&(row as u32), |(column, _)| *column);
        let (before, after) = rows[row].split_at(diagonal.unwrap_or_else(|index| index));
        for column in after.iter().chain(before).map(|(column, _)| *column as usize) {
            if reached_from[column].is_some_and(|(search_start, _)| search_start == start) {
                continue;
            }
            reached_from[column] = Some((start, row));
            match row_of_column[column] {
                Some(matched_row) => queue.push_back(matched_row),
                None => return Some(column),
            }
        }
    }
    None
}

/// Finds the strongly connected components, by Tarjan's algorithm.
fn find_components(rows: &[SparseRow], row_of_column: &[usize]) -> Vec<Vec<usize>> {
    const ASSIGNED: usize = usize::MAX;
    let mut components = Vec::new();
    // The visited rows that have no component yet, and each row's index in that stack.
    let mut stack = Vec::new();
    let mut stack_indices = vec![None; rows.len()];
    for root in 0..rows.len() {
        if stack_indices[root].is_some() {
            continue;
        }
        let mut path = vec![SearchFrame::enter_row(root, rows, &mut stack, &mut stack_indices)];
        while let Some(mut frame) = path.pop() {
            if let Some(next) = frame.find_next_unvisited(row_of_column, &stack_indices) {
                path.extend([
                    frame,
                    SearchFrame::enter_row(next, rows, &mut stack, &mut stack_indices),
                ]);
            } else if frame.low_link == frame.stack_index {
                let mut component = stack.split_off(frame.stack_index);
                for &row in &component {
                    stack_indices[row] = Some(ASSIGNED);
                }
                component.sort_unstable();
                components.push(component);
            } else if let Some(parent) = path.last_mut() {
                parent.low_link = parent.low_link.min(frame.low_link);
            }
        }
    }
    components
}

/// A stack frame of the depth-first search.
struct SearchFrame<'a> {
    stack_index: usize,
    /// The lowest stack index that the row is known to reach.
    low_link: usize,
    entries: std::slice::Iter<'a, (u32, Number)>,
}

impl<'a> SearchFrame<'a> {
    fn enter_row(
        row: usize,
        rows: &'a [SparseRow],
        stack: &mut Vec<usize>,
        stack_indices: &mut [Option<usize>],
    ) -> Self {
        let stack_index = stack.len();
        stack.push(row);
        stack_indices[row] = Some(stack_index);
        Self { stack_index, low_link: stack_index, entries: rows[row].iter() }
    }

    fn find_next_unvisited(
        &mut self,
        row_of_column: &[usize],
        stack_indices: &[Option<usize>],
    ) -> Option<usize> {
        for (column, _) in &mut self.entries {
            let row = row_of_column[*column as usize];
            let Some(stack_index) = stack_indices[row] else { return Some(row) };
            self.low_link = self.low_link.min(stack_index);
        }
        None
    }
}
