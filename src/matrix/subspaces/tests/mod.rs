mod eigenvalues;
mod systems;

use super::*;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::Shape;
use crate::matrix::linalg::{EchelonRequest, MatrixData, echelon, square};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::operand::{Operand, RequestOptions};
use crate::matrix::operation::Operation;
use crate::matrix::operation::tests::evaluate_until_cancelled;
use crate::matrix::parsing::parse_for_library;
use crate::matrix::ring::formula::{Arithmetic, Formula, Precision, Rows, Symbol};
use crate::matrix::{AnyMatrix, LinearSystem, MatrixErrorKind};
use crate::random::SeededRng;
use dashu_int::UBig;

const POOLS: [&[&str]; 7] = [
    &["0", "0", "1", "-1", "2"],
    &["0", "1/2", "-2/3", "0.25", "7"],
    &["0", "1", "k", "k-1", "2", "k^2", "-k"],
    &["0", "1", "a", "b", "a-b", "2"],
    &["0", "1", "sqrt(2)", "i", "1-sqrt(3)"],
    &["0", "1", "cos(t)", "sin(t)", "2"],
    &["0", "1", "1/k", "k", "2/(k+1)"],
];

fn generate_matrix_text(rng: &mut SeededRng, pool: &[&str], height: usize, width: usize) -> String {
    let mut row =
        || Vec::from_iter((0..width).map(|_| pool[rng.next_below(pool.len())])).join(", ");
    format!("[{}]", Vec::from_iter((0..height).map(|_| row())).join("; "))
}

fn parse_system(text: &str) -> ParsedInput {
    parse_for_library(text, Shape::System, &mut Scope::default()).unwrap()
}

fn create_operand(entries: &ParsedInput, modulus: Option<UBig>) -> Operand<'_> {
    Operand::new(entries, RequestOptions { modulus, ..RequestOptions::default() }).unwrap()
}

/// Computes the rank as the order of the largest nonzero minor, without row reduction.
fn compute_rank_by_minors(rows: &[Vec<Formula>], arithmetic: &Arithmetic) -> usize {
    let subsets = |count: usize| {
        (0..1 << count)
            .map(move |mask| Vec::from_iter((0..count).filter(|index| mask >> index & 1 == 1)))
    };
    let mut rank = 0;
    for selected_rows in subsets(rows.len()) {
        for columns in subsets(rows.first().map_or(0, Vec::len))
            .filter(|columns| columns.len() == selected_rows.len())
        {
            let row =
                |&row: &usize| columns.iter().map(|&column| rows[row][column].clone()).collect();
            let minor: Rows = selected_rows.iter().map(row).collect();
            if selected_rows.len() > rank
                && !square::compute_determinant(
                    &MatrixData::from_rows(minor),
                    &arithmetic.with_fresh_budget(),
                )
                .unwrap()
                .is_zero()
            {
                rank = selected_rows.len();
            }
        }
    }
    rank
}

fn multiply_vector(
    rows: &[Vec<Formula>],
    vector: &[Formula],
    arithmetic: &Arithmetic,
) -> Vec<Formula> {
    rows.iter()
        .map(|row| arithmetic.with_fresh_budget().sum_of_products(row.iter().zip(vector)).unwrap())
        .collect()
}

#[test]
fn oversized_input_and_composite_modulus_are_rejected() {
    let matrix = |text: &str| text.parse::<AnyMatrix>().unwrap();
    let modulo = |text: &str, modulus| matrix(text).modulo(modulus).unwrap();
    let diagonal =
        |order| format!("%%MatrixMarket matrix coordinate real general\n{order} {order} 1\n1 1 1");
    for (error, kind) in [
        (modulo(&diagonal(1001), 7).eigen().err(), MatrixErrorKind::TooLarge),
        (matrix(&diagonal(501)).eigen().err(), MatrixErrorKind::TooLarge),
        (matrix("[1 2]").eigen().err(), MatrixErrorKind::WrongShape),
        (modulo("[2 0; 0 3]", 6).rank().err(), MatrixErrorKind::Unsupported),
        (modulo("[1 0; 0 1]", 6).eigen().err(), MatrixErrorKind::Unsupported),
        (modulo("[k]", 7).rank().err(), MatrixErrorKind::Unsupported),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(kind));
    }
    assert_eq!(*matrix(&diagonal(2001)).rank().unwrap().general(), 1);
    assert_eq!(*modulo(&diagonal(300), 7).rank().unwrap().general(), 1);
}

#[test]
fn all_operations_are_cancellable() {
    let mut rng = SeededRng::new(5);
    let numbers = format!(
        "[{0}; {0}]",
        generate_matrix_text(&mut rng, POOLS[1], 10, 20).trim_matches(['[', ']'])
    );
    for text in [numbers, generate_matrix_text(&mut rng, POOLS[2], 5, 5)] {
        for name in ["rank", "rref", "nullspace", "solve", "eigen"] {
            let operation = Operation::from_name(name).unwrap();
            let result = evaluate_until_cancelled(operation, &parse_system(&text));
            assert_eq!(
                result.err().map(|error| error.kind()),
                Some(MatrixErrorKind::Stopped),
                "{operation:?}"
            );
        }
    }
}
