//! Exact mine probabilities: every layout that satisfies the clues and the mine total has equal
//! weight.
//!
//! The [`CountGraph`] counts each independent region of the frontier by the number of mines that it
//! uses. This module combines the regions, and the cells outside the frontier, through the mine
//! total.

use super::constraints::Constraints;
use super::count_error::CountError;
use super::frontier::Frontier;
use super::graph::CountGraph;
use super::weight::{MAX_F64_CELLS, Weight, WideFloat};

/// Bounds a count to a fraction of a second and some tens of megabytes.
pub const WORK_LIMIT: usize = 6_000_000;

/// The number of layouts that satisfy a position, and the resulting mine probabilities.
pub struct LayoutCount {
    /// The mine probability of each cell. It is exactly 0 or 1 only if that is certain.
    pub probabilities: Vec<f64>,
    pub layouts: WideFloat,
    pub work: usize,
}

impl LayoutCount {
    /// Returns the number of layouts, or infinity if it overflows `f64`.
    pub fn layout_count(&self) -> f64 {
        self.layouts.divide_to_f64(WideFloat::from_f64(1.0))
    }

    /// Assigns every certain cell in `constraints`. Returns whether any of them is safe.
    pub fn assign_certain_cells(&self, constraints: &mut Constraints) -> bool {
        let mut has_safe_cell = false;
        for (cell, &probability) in self.probabilities.iter().enumerate() {
            if constraints.is_unknown(cell) && (probability == 0.0 || probability == 1.0) {
                constraints.assign_cell(cell, probability == 1.0);
                has_safe_cell |= probability == 0.0;
            }
        }
        has_safe_cell
    }
}

/// Counts the layouts that satisfy `constraints`. Every clue's remaining mine count must be between
/// 0 and its number of unknown neighbours.
pub fn count_layouts(
    constraints: &Constraints,
    work_limit: usize,
) -> Result<LayoutCount, CountError> {
    let frontier = Frontier::from_constraints(constraints).ok_or(CountError::WorkLimitExceeded)?;
    if constraints.unknown_count() <= MAX_F64_CELLS {
        count_layouts_with_weight::<f64>(constraints, &frontier, work_limit)
    } else {
        count_layouts_with_weight::<WideFloat>(constraints, &frontier, work_limit)
    }
}

fn count_layouts_with_weight<W: Weight>(
    constraints: &Constraints,
    frontier: &Frontier,
    work_limit: usize,
) -> Result<LayoutCount, CountError> {
    let zero = W::from_f64(0.0);
    let graph = CountGraph::<W>::run_forward_pass(frontier, work_limit)?;
    let outside_count = constraints.unknown_count() - frontier.cells.len();
    let min_mines: usize = graph.region_ends.iter().map(|end| end.min_mines).sum();

    // From here on, a list of weights is indexed by the number of mines above `min_mines`.
    let mut prefixes = vec![vec![W::from_f64(1.0)]];
    for (index, end) in graph.region_ends.iter().enumerate() {
        prefixes.push(convolve(&prefixes[index], &graph.weights[end.weight_range()]));
    }
    let total = &prefixes[graph.region_ends.len()];
    let total_mismatch = CountError::MineTotalMismatch {
        min_mines,
        max_mines: min_mines + total.len() - 1 + outside_count,
    };
    let Ok(spare_mines) = usize::try_from(constraints.remaining_mines() - min_mines as isize)
    else {
        return Err(total_mismatch);
    };
    let mut suffix_weights = compute_outside_weights::<W>(outside_count, spare_mines, total.len());
    let mut layouts = zero;
    let mut mined = zero;
    let mut safe = zero;
    for extra_mines in spare_mines.saturating_sub(outside_count)..total.len().min(spare_mines + 1) {
        let layout_weight = total[extra_mines] * suffix_weights[extra_mines];
        layouts = layouts + layout_weight;
        mined = mined + layout_weight * W::from_f64((spare_mines - extra_mines) as f64);
        safe =
            safe + layout_weight * W::from_f64((outside_count + extra_mines - spare_mines) as f64);
    }
    if layouts.to_wide_float().is_zero() {
        return Err(total_mismatch);
    }

    let mut backward_weights = vec![zero; graph.weights.len()];
    for (end, prefix) in graph.region_ends.iter().zip(&prefixes).rev() {
        for (extra_mines, weight_index) in end.weight_range().enumerate() {
            backward_weights[weight_index] =
                compute_dot_product(prefix, &suffix_weights[extra_mines..]);
        }
        let region_weights = &graph.weights[end.weight_range()];
        for extra_mines in 0..prefix.len() {
            suffix_weights[extra_mines] =
                compute_dot_product(region_weights, &suffix_weights[extra_mines..]);
        }
    }

    let outside_probability = compute_probability(mined, safe);
    let mut probabilities = constraints.build_probabilities(|_| outside_probability);
    for (group, (mined, safe)) in
        frontier.groups.iter().zip(graph.run_backward_pass(frontier, backward_weights))
    {
        let group_probability = compute_probability(mined, safe);
        for &cell in &frontier.cells[group.cells.clone()] {
            probabilities[cell] = group_probability;
        }
    }
    let work = graph.work + prefixes.iter().map(Vec::len).sum::<usize>() + probabilities.len();
    Ok(LayoutCount { probabilities, layouts: layouts.to_wide_float(), work })
}

/// Returns `len` binomial coefficients: the ways to put `spare_mines` mines in `cell_count` cells,
/// then one mine fewer, and so on.
fn compute_outside_weights<W: Weight>(cell_count: usize, spare_mines: usize, len: usize) -> Vec<W> {
    let mut weights = vec![W::from_f64(0.0); len];
    let mut ways = W::from_f64(1.0);
    for mine_count in 0..=spare_mines.min(cell_count) {
        if let Some(entry) = weights.get_mut(spare_mines - mine_count) {
            *entry = ways;
        }
        ways = ways * W::from_f64((cell_count - mine_count) as f64 / (mine_count + 1) as f64);
    }
    weights
}

fn convolve<W: Weight>(lhs: &[W], rhs: &[W]) -> Vec<W> {
    let mut product = vec![W::from_f64(0.0); lhs.len() + rhs.len() - 1];
    for (shift, &factor) in rhs.iter().enumerate() {
        for (sum, &weight) in product[shift..].iter_mut().zip(lhs) {
            *sum = *sum + weight * factor;
        }
    }
    product
}

fn compute_dot_product<W: Weight>(lhs: &[W], rhs: &[W]) -> W {
    lhs.iter()
        .zip(rhs)
        .fold(W::from_f64(0.0), |sum, (&lhs_weight, &rhs_weight)| sum + lhs_weight * rhs_weight)
}

/// Returns `mined / (mined + safe)`. A probability strictly between 0 and 1 is never rounded to
/// either.
fn compute_probability<W: Weight>(mined: W, safe: W) -> f64 {
    let mined_weight = mined.to_wide_float();
    let total = (mined + safe).to_wide_float();
    if mined_weight.is_zero() {
        0.0
    } else if safe.to_wide_float().is_zero() {
        1.0
    } else {
        mined_weight.divide_to_f64(total).clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
    }
}
