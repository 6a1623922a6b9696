//! Sums of products with one entry from each row: ad − bc, Sarrus's rule, and all permutations.

use super::Grid;
use super::chain::{ChainTerm, EqualityChain};
use super::sentence::start_sentence;
use crate::matrix::ring::formula::Formula;
use crate::text::format::pluralize;

/// Appends the closed formula for an order up to 3 to `chain`, and returns the method's title.
pub fn expand_by_formula(grid: &Grid, chain: &mut EqualityChain) -> &'static str {
    let (title, reason) = match grid.len() {
        0 => ("By definition", "A matrix with no rows has the empty product, 1"),
        1 => ("By definition", "A matrix of one entry has that entry as its determinant"),
        2 => (
            "By the formula ad − bc",
            "Take the product of the other diagonal from that of the main one",
        ),
        _ => (
            "By the rule of Sarrus",
            "Add the three falling diagonals, and take away the three that rise",
        ),
    };
    chain.push_line([start_sentence(reason)], build_diagonal_terms(grid));
    title
}

/// Returns the signed diagonal products of `grid`, whose order is at most 3.
pub fn build_diagonal_terms(grid: &Grid) -> Vec<ChainTerm> {
    const SARRUS_PERMUTATIONS: [[usize; 3]; 6] =
        [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [0, 2, 1], [1, 0, 2]];
    match grid.len() {
        0 => vec![ChainTerm::from_factors(false, [Formula::from_rational(1)])],
        3 => SARRUS_PERMUTATIONS
            .iter()
            .map(|columns| build_permutation_term(grid, columns))
            .collect(),
        order => list_permutations(order)
            .iter()
            .map(|columns| build_permutation_term(grid, columns))
            .collect(),
    }
}

pub fn expand_by_permutations(grid: &Grid, chain: &mut EqualityChain) {
    let all_permutations = list_permutations(grid.len());
    let intro = "Each term takes an entry from every row, in these columns";
    let reason = |columns: &Vec<usize>| {
        let numbers: Vec<_> = columns.iter().map(|column| (column + 1).to_string()).collect();
        let inversion_count = count_inversions(columns);
        let sign = if inversion_count.is_multiple_of(2) { "added" } else { "taken away" };
        start_sentence(format_args!(
            "({}) has {}, so it is {sign}",
            numbers.join(", "),
            pluralize(inversion_count, "inversion")
        ))
    };
    let reasons = [start_sentence(intro)].into_iter().chain(all_permutations.iter().map(reason));
    chain.push_line(
        reasons,
        all_permutations.iter().map(|columns| build_permutation_term(grid, columns)).collect(),
    );
}

fn build_permutation_term(grid: &Grid, columns: &[usize]) -> ChainTerm {
    let entries = grid.iter().zip(columns).map(|(row, &column)| row[column].clone());
    ChainTerm::from_factors(count_inversions(columns) % 2 == 1, entries)
}

/// Counts the pairs in `columns` that are out of order.
fn count_inversions(columns: &[usize]) -> usize {
    let count_larger_before = |index: usize| {
        columns[..index].iter().filter(|&&earlier_column| earlier_column > columns[index]).count()
    };
    (0..columns.len()).map(count_larger_before).sum()
}

/// Lists the permutations of `0..order` in lexicographic order.
fn list_permutations(order: usize) -> Vec<Vec<usize>> {
    let extend_prefix = |prefix: Vec<usize>| {
        let unused_columns = (0..order).filter(|column| !prefix.contains(column));
        unused_columns.map(|column| [&prefix[..], &[column]].concat()).collect::<Vec<_>>()
    };
    (0..order).fold(vec![Vec::new()], |prefixes, _| {
        prefixes.into_iter().flat_map(extend_prefix).collect()
    })
}
