//! Row reduction to triangular form, in the order that a person would use.

use super::chain::{ChainTerm, EqualityChain, PendingFactor};
use super::pivot::{self, ReductionAction};
use super::row_operation::{RowOperation, ScaledMatrix};
use super::sentence::{Sentence, start_sentence};
use super::{DerivationMethod, Grid, RowOrColumn, cofactors};
use crate::matrix::MatrixError;
use crate::matrix::linalg::square::is_triangular;
use crate::matrix::ring::formula::{Arithmetic, Formula, FormulaError};

/// A safety limit. Every step makes progress, and order 8 needs far fewer.
const MAX_STEP_COUNT: usize = 200;

pub fn plan_next_step(
    grid: &Grid,
    arithmetic: &Arithmetic,
) -> Result<ReductionAction, FormulaError> {
    if let Some(reason) = explain_zero_determinant(grid) {
        return Ok(ReductionAction::ConcludeZero(reason));
    }
    let is_uncleared =
        |&column: &usize| grid[column + 1..].iter().any(|row| !row[column].is_zero());
    let Some(column) = (0..grid.len()).find(is_uncleared).filter(|_| !is_triangular(grid)) else {
        return Ok(ReductionAction::MultiplyDiagonal);
    };
    let mut factors = Vec::new();
    for (index, row) in grid.iter().enumerate().skip(column) {
        // Leave a row's only entry for the diagonal, unless it could be the pivot.
        let is_single_entry =
            RowOrColumn::row(index).count_zeros(grid) + 1 == grid.len() && row[column].is_zero();
        let factor = if is_single_entry { None } else { find_row_factor(row, arithmetic)? };
        if let Some(factor) = factor {
            factors.push(RowOperation::ExtractFactor(RowOrColumn::row(index), factor));
        }
    }
    if factors.is_empty() {
        pivot::plan_pivot_step(grid, column, arithmetic)
    } else {
        Ok(ReductionAction::ApplyOperations(None, factors))
    }
}

fn explain_zero_determinant(grid: &Grid) -> Option<String> {
    let rows_or_cols = || RowOrColumn::iter_all(grid.len());
    let zero_line = rows_or_cols().find(|row_or_col| row_or_col.count_zeros(grid) == grid.len());
    let describe_duplicate = |row_or_col: RowOrColumn| {
        let duplicate_index = (0..row_or_col.index).find(|&other_index| {
            row_or_col.with_index(other_index).entries(grid).eq(row_or_col.entries(grid))
        })?;
        Some(format!("{} and {row_or_col} are equal", row_or_col.with_index(duplicate_index)))
    };
    zero_line
        .map(|row_or_col| format!("{row_or_col} is all zeros"))
        .or_else(|| rows_or_cols().find_map(describe_duplicate))
}

/// Finds the divisor that leaves `entries` integral and coprime. Returns `None` if it is 1.
pub fn find_row_factor(
    entries: &[Formula],
    arithmetic: &Arithmetic,
) -> Result<Option<Formula>, FormulaError> {
    let mut factor = Formula::find_common_factor(entries);
    if arithmetic.modulus().is_some() || factor.is_zero() {
        return Ok(None);
    }
    // An entry such as b − a may divide all the others.
    let sums = entries.iter().filter(|entry| entry.degree() > 0 && entry.term_count() > 1);
    if let Some(sum) = sums.min_by_key(|entry| (entry.degree(), entry.term_count()))
        && let Some(primitive_sum) =
            arithmetic.divide_exact(sum, &Formula::find_common_factor([sum]))?
    {
        let quotients = entries.iter().map(|entry| arithmetic.divide_exact(entry, &primitive_sum));
        if let Some(quotients) = quotients.collect::<Result<Option<Vec<_>>, _>>()? {
            factor =
                arithmetic.multiply(&primitive_sum, &Formula::find_common_factor(&quotients))?;
        }
    }
    if factor.is_one() {
        return Ok(None);
    }
    let are_negative = entries.iter().all(|entry| entry.is_zero() || entry.starts_with_minus());
    Ok(Some(if are_negative { arithmetic.negate(&factor)? } else { factor }))
}

/// Continues from `scaled_matrix`, the last line of `chain`, until only products remain.
pub fn reduce_to_triangular(
    mut scaled_matrix: ScaledMatrix,
    chain: &mut EqualityChain,
    arithmetic: &Arithmetic,
) -> Result<(), MatrixError> {
    for _ in 0..MAX_STEP_COUNT {
        match plan_next_step(&scaled_matrix.grid, arithmetic)? {
            ReductionAction::ApplyOperations(goal, operations) => {
                let mut reasons: Vec<Sentence> = goal.map(start_sentence).into_iter().collect();
                for operation in &operations {
                    scaled_matrix.apply_operation(operation, arithmetic)?;
                    reasons.push(operation.describe_effect(arithmetic)?);
                }
                chain.push_line(reasons, vec![scaled_matrix.to_term()]);
            }
            ReductionAction::ConcludeZero(reason) => {
                chain.push_line(
                    [start_sentence(format_args!("{reason}, so the determinant is 0"))],
                    Vec::new(),
                );
                return Ok(());
            }
            ReductionAction::MultiplyDiagonal => {
                let reason =
                    "The determinant of a triangular matrix is the product of its diagonal";
                chain.push_line(
                    [start_sentence(reason)],
                    vec![scaled_matrix.to_term().with_evaluated(scaled_matrix.diagonal_entries())],
                );
                return Ok(());
            }
            ReductionAction::ExpandBlock { cleared_count, reason } => {
                return expand_block(&scaled_matrix, cleared_count, reason, chain, arithmetic);
            }
        }
    }
    Err(MatrixError::too_large(format!(
        "the row reduction exceeds the limit of {MAX_STEP_COUNT} steps"
    )))
}

fn expand_block(
    scaled_matrix: &ScaledMatrix,
    cleared_count: usize,
    reason: &str,
    chain: &mut EqualityChain,
    arithmetic: &Arithmetic,
) -> Result<(), MatrixError> {
    let block: Grid = scaled_matrix.grid[cleared_count..]
        .iter()
        .map(|row| row[cleared_count..].to_vec())
        .collect();
    let order = block.len();
    let first_new_line = chain.lines.len();
    if cleared_count > 0 {
        let pivots = scaled_matrix
            .to_term()
            .with_evaluated(scaled_matrix.diagonal_entries().take(cleared_count));
        let term: ChainTerm = pivots.with_pending(PendingFactor::Determinant(block.clone()));
        chain.push_line(
            [start_sentence("Each cleared column leaves its pivot as a factor")],
            vec![term],
        );
    }
    // Zeros keep a large block's expansion short, as in a tridiagonal matrix.
    let nonzero_counts =
        block.iter().map(|row| row.iter().filter(|entry| !entry.is_zero()).count());
    let max_order = DerivationMethod::Cofactors.max_order();
    if order > max_order && nonzero_counts.product::<usize>() > 5usize.pow(5) {
        return Err(MatrixError::too_large(format!(
            "row reduction leaves a block of order {order} in which every pivot may be zero, and cofactors are shown up to order {max_order}"
        )));
    }
    cofactors::evaluate_determinants(chain, arithmetic)?;
    chain.lines[first_new_line].reasons.insert(0, start_sentence(reason));
    Ok(())
}
