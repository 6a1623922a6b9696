//! Laplace (cofactor) expansion.

use super::chain::{self, ChainTerm, EqualityChain, PendingFactor};
use super::sentence::start_sentence;
use super::{Grid, RowOrColumn, products};
use crate::matrix::ring::formula::{Arithmetic, FormulaError};
use crate::text::format::join_list;
use std::cmp::Reverse;

/// Selects the first row or column with the most zeros.
pub fn select_expansion_line(grid: &Grid) -> RowOrColumn {
    RowOrColumn::iter_all(grid.len())
        .min_by_key(|row_or_col| Reverse(row_or_col.count_zeros(grid)))
        .unwrap_or(RowOrColumn::row(0))
}

pub fn extract_minor(grid: &Grid, row: usize, column: usize) -> Grid {
    let mut minor = grid.clone();
    minor.remove(row);
    for entries in &mut minor {
        entries.remove(column);
    }
    minor
}

/// Expands each determinant in the last line of `chain` along `row_or_col`.
pub fn expand_along(row_or_col: RowOrColumn, chain: &mut EqualityChain) {
    let reason = format!(
        "Expand along {}; the signs alternate, and zeros drop out",
        row_or_col.format_long_name()
    );
    chain.push_line(
        [start_sentence(reason)],
        chain.last_terms().iter().flat_map(|term| expand_term(term, row_or_col)).collect(),
    );
}

/// Evaluates the determinants in the last line of `chain`, which all have the same order.
pub fn evaluate_determinants(
    chain: &mut EqualityChain,
    arithmetic: &Arithmetic,
) -> Result<(), FormulaError> {
    loop {
        let terms = chain.last_terms();
        let grids = || terms.iter().filter_map(|term| Some((term, term.pending_matrix()?)));
        let Some((_, first_matrix)) = grids().next() else { return Ok(()) };
        match first_matrix.len() {
            1 => {
                let entries = grids().map(|(term, grid)| term.with_evaluated(grid[0].clone()));
                chain.push_line(
                    [start_sentence("A determinant of order 1 is its entry")],
                    entries.collect(),
                );
            }
            2 => {
                let exact_arithmetic = Arithmetic::new(None, arithmetic.monitor());
                let diagonal_terms = grids().map(|(term, grid)| {
                    term.with_pending(PendingFactor::Sum(products::build_diagonal_terms(grid)))
                });
                chain.push_line(
                    [start_sentence("A determinant of order 2 is ad − bc")],
                    diagonal_terms.collect(),
                );
                let evaluate_term = |(term, grid): (&ChainTerm, _)| {
                    Ok(term.with_evaluated([chain::sum_terms(
                        &products::build_diagonal_terms(grid),
                        &exact_arithmetic,
                    )?]))
                };
                chain.push_line(
                    [],
                    grids().map(evaluate_term).collect::<Result<_, FormulaError>>()?,
                );
            }
            _ if terms.len() == 1 => expand_along(select_expansion_line(first_matrix), chain),
            _ => {
                let rows_or_cols = join_list(
                    grids().map(|(_, grid)| select_expansion_line(grid).format_long_name()),
                    "and",
                );
                let expanded_terms =
                    grids().flat_map(|(term, grid)| expand_term(term, select_expansion_line(grid)));
                chain.push_line(
                    [start_sentence(format_args!("Expand them in turn along {rows_or_cols}"))],
                    expanded_terms.collect(),
                );
            }
        }
    }
}

fn expand_term(term: &ChainTerm, row_or_col: RowOrColumn) -> Vec<ChainTerm> {
    let Some(grid) = term.pending_matrix() else { return vec![term.clone()] };
    let positions = (0..grid.len()).map(|offset| row_or_col.entry_position(offset));
    let cofactor = |(row, column): (usize, usize)| ChainTerm {
        is_subtracted: term.is_subtracted ^ ((row + column) % 2 == 1),
        pending: Some(PendingFactor::Determinant(extract_minor(grid, row, column))),
        ..term.with_evaluated([grid[row][column].clone()])
    };
    positions.filter(|&(row, column)| !grid[row][column].is_zero()).map(cofactor).collect()
}
