//! Optimal play by exhaustive game tree search, for positions with few remaining layouts.
//!
//! A search state is the set of consistent layouts, and its value is the number of them that
//! optimal play wins. Opening a cell removes the layouts with a mine there, and partitions the rest
//! by the revealed number.

use crate::collections;
use crate::games::mines::rules::solver::{Constraints, LayoutCount};
use crate::random::SeededRng;
use std::collections::HashMap;

const MAX_LAYOUTS: usize = 2000;
const MAX_REGION_CELLS: usize = 30;
/// Limits on the partial layouts enumerated, and on the numbers looked up in a search.
const ENUMERATION_WORK_LIMIT: usize = 400_000;
const SEARCH_WORK_LIMIT: usize = 10_000_000;
/// The sentinel number of a cell that is a mine.
const MINE_SENTINEL: u8 = 9;

/// A bit set of the searched cells, by their indices in the cell list.
type CellMask = u128;

/// Searches all unknown cells. Returns the best cell and its win probability.
pub fn solve_whole_board(constraints: &Constraints, counts: &LayoutCount) -> Option<(usize, f64)> {
    if counts.layout_count() > MAX_LAYOUTS as f64
        || constraints.unknown_count() > CellMask::BITS as usize
    {
        return None;
    }
    let mut cells: Vec<usize> = constraints.iter_unknown_cells().collect();
    collections::sort_by_key(&mut cells, |&cell| !constraints.has_adjacent_clue(cell));
    let layouts =
        enumerate_layouts(constraints, &cells, Some(constraints.remaining_mines() as u32))?;
    let (cell, win_count) = EndgameSearch::find_best_cell(constraints, &cells, &layouts)?;
    Some((cell, win_count as f64 / layouts.len() as f64))
}

/// Returns the best cell of an isolated region with a fixed mine count. No other cell gives
/// information about such a region, so playing it immediately loses nothing.
pub fn solve_isolated_region(constraints: &Constraints) -> Option<usize> {
    let mut is_visited = vec![false; constraints.grid.len()];
    constraints.iter_unknown_cells().find_map(|start| {
        let mut cells = Vec::new();
        let mut stack = vec![start];
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut is_visited[cell], true) {
                cells.push(cell);
                let connectors = constraints.iter_adjacent_clues(cell).chain([cell]);
                stack.extend(
                    connectors.flat_map(|connector| constraints.iter_unknown_neighbours(connector)),
                );
            }
        }
        if cells.len() > MAX_REGION_CELLS
            || !cells.iter().all(|&cell| constraints.has_adjacent_clue(cell))
        {
            return None;
        }
        let layouts = enumerate_layouts(constraints, &cells, None)?;
        let has_fixed_mine_count =
            layouts.windows(2).all(|pair| pair[0].count_ones() == pair[1].count_ones());
        has_fixed_mine_count
            .then(|| EndgameSearch::find_best_cell(constraints, &cells, &layouts))?
            .map(|(cell, _)| cell)
    })
}

fn compute_neighbour_mask(constraints: &Constraints, cells: &[usize], centre: usize) -> CellMask {
    let cell_indices = constraints
        .iter_unknown_neighbours(centre)
        .flat_map(|neighbour| cells.iter().position(|&cell| cell == neighbour));
    cell_indices.fold(0, |set, cell_index| set | 1 << cell_index)
}

/// Enumerates the mine assignments of `cells` that satisfy their clues and, if given, `mine_total`.
fn enumerate_layouts(
    constraints: &Constraints,
    cells: &[usize],
    mine_total: Option<u32>,
) -> Option<Vec<CellMask>> {
    let all_cells = CellMask::MAX.unbounded_shr(CellMask::BITS - cells.len() as u32);
    let list_demands = |&cell: &usize| -> Vec<(CellMask, u32)> {
        let clues = constraints.iter_adjacent_clues(cell);
        let demands = clues.map(|clue| {
            (
                compute_neighbour_mask(constraints, cells, clue),
                constraints.required_mines(clue) as u32,
            )
        });
        demands.chain(mine_total.map(|mines| (all_cells, mines))).collect()
    };
    let demands: Vec<_> = cells.iter().map(list_demands).collect();
    let mut layouts = Vec::new();
    let mut partial_layouts = vec![(0, 0)];
    for _ in 0..ENUMERATION_WORK_LIMIT {
        let Some((cell_index, mines)) = partial_layouts.pop() else {
            return (layouts.len() <= MAX_LAYOUTS).then_some(layouts);
        };
        let Some(demands) = demands.get(cell_index) else {
            layouts.push(mines);
            continue;
        };
        let later_cells = all_cells & CellMask::MAX << cell_index << 1;
        for mines in [mines, mines | 1 << cell_index] {
            let is_satisfiable = |&(set, required_mines): &(CellMask, u32)| {
                ((set & mines).count_ones()..=(set & (mines | later_cells)).count_ones())
                    .contains(&required_mines)
            };
            if demands.iter().all(is_satisfiable) {
                partial_layouts.push((cell_index + 1, mines));
            }
        }
    }
    None
}

/// A memoized endgame search.
struct EndgameSearch {
    /// For each cell, its number in each layout.
    numbers: Vec<Vec<u8>>,
    /// A random key for each layout. The hash of a set of layouts is the sum of its keys.
    keys: Vec<u64>,
    cache: HashMap<u64, usize>,
    work: usize,
}

impl EndgameSearch {
    /// Returns the best cell and the number of `layouts` that it wins, or `None` if the work limit
    /// is exceeded.
    fn find_best_cell(
        constraints: &Constraints,
        cells: &[usize],
        layouts: &[CellMask],
    ) -> Option<(usize, usize)> {
        let compute_numbers = |(cell_index, &cell): (usize, &usize)| {
            let neighbours = compute_neighbour_mask(constraints, cells, cell);
            let number = |mines: &CellMask| match mines >> cell_index & 1 {
                0 => (mines & neighbours).count_ones() as u8,
                _ => MINE_SENTINEL,
            };
            layouts.iter().map(number).collect()
        };
        let mut rng = SeededRng::new(0);
        let mut search = Self {
            numbers: cells.iter().enumerate().map(compute_numbers).collect(),
            keys: layouts.iter().map(|_| rng.next_u64()).collect(),
            cache: HashMap::new(),
            work: 0,
        };
        let all_layouts: Vec<u16> = (0..layouts.len() as u16).collect();
        let cell_indices: Vec<u8> = (0..cells.len()).map(|cell_index| cell_index as u8).collect();
        let (cell_index, win_count) = search.search_best(&all_layouts, &cell_indices)?;
        let count_safe_layouts = |&cell_index: &usize| {
            search.numbers[cell_index].iter().filter(|&&number| number != MINE_SENTINEL).count()
        };
        let cell_index =
            cell_index.or_else(|| (0..cells.len()).rev().max_by_key(count_safe_layouts))?;
        Some((cells[cell_index], win_count))
    }

    /// Returns the best of `cell_indices`, or `None` if none is informative, and the number of
    /// layouts won.
    fn search_best(
        &mut self,
        layouts: &[u16],
        cell_indices: &[u8],
    ) -> Option<(Option<usize>, usize)> {
        self.work += (layouts.len() + 4) * (cell_indices.len() + 4);
        if self.work > SEARCH_WORK_LIMIT {
            return None;
        }
        let mut informative_cells = Vec::with_capacity(cell_indices.len());
        for &cell_index in cell_indices {
            let numbers = &self.numbers[usize::from(cell_index)];
            let mut number_set = 0_u32;
            let mut mine_layout_count = 0;
            for &layout in layouts {
                number_set |= 1 << numbers[usize::from(layout)];
                mine_layout_count += usize::from(numbers[usize::from(layout)] == MINE_SENTINEL);
            }
            if (number_set & !(1 << MINE_SENTINEL)).count_ones() > 1 {
                informative_cells.push((mine_layout_count, cell_index));
            }
        }
        informative_cells.sort_unstable();
        let cell_indices: Vec<u8> =
            informative_cells.iter().map(|&(_, cell_index)| cell_index).collect();
        // Without an informative cell, a guess wins exactly one layout.
        let mut best = (None, 1);
        for (mine_layout_count, cell_index) in informative_cells {
            if layouts.len() - mine_layout_count <= best.1 {
                break;
            }
            let win_count =
                self.count_wins_after(cell_index.into(), layouts, &cell_indices, best.1)?;
            if win_count > best.1 {
                best = (Some(cell_index.into()), win_count);
            }
            // Opening a safe cell costs nothing, so no other cell can be better.
            if mine_layout_count == 0 {
                break;
            }
        }
        Some(best)
    }

    /// Returns the number of layouts won by opening `cell_index`. A result up to `lower_bound` is
    /// only an upper bound.
    fn count_wins_after(
        &mut self,
        cell_index: usize,
        layouts: &[u16],
        cell_indices: &[u8],
        lower_bound: usize,
    ) -> Option<usize> {
        let numbers = &self.numbers[cell_index];
        let mut starts = [0; MINE_SENTINEL as usize + 2];
        for &layout in layouts {
            starts[usize::from(numbers[usize::from(layout)]) + 1] += 1;
        }
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }
        let mut sorted = vec![0; layouts.len()];
        let mut next_slots = starts;
        for &layout in layouts {
            let slot = &mut next_slots[usize::from(numbers[usize::from(layout)])];
            sorted[*slot] = layout;
            *slot += 1;
        }
        let mut win_count = starts[usize::from(MINE_SENTINEL)];
        for number in 0..usize::from(MINE_SENTINEL) {
            let partition = &sorted[starts[number]..starts[number + 1]];
            if partition.len() > 1 && win_count > lower_bound {
                win_count -= partition.len() - self.evaluate_layouts(partition, cell_indices)?;
            }
        }
        Some(win_count)
    }

    fn evaluate_layouts(&mut self, layouts: &[u16], cell_indices: &[u8]) -> Option<usize> {
        let key =
            layouts.iter().map(|&layout| self.keys[usize::from(layout)]).fold(0, u64::wrapping_add);
        if let Some(&win_count) = self.cache.get(&key) {
            return Some(win_count);
        }
        let (_, win_count) = self.search_best(layouts, cell_indices)?;
        self.cache.insert(key, win_count);
        Some(win_count)
    }
}
