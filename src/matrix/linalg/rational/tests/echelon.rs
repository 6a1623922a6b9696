//! Tests of the lifted reduced form against plain elimination over the rationals.

use crate::matrix::linalg::EchelonRequest;
use crate::matrix::linalg::rational::{compute_determinant, row_reduce};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::primes::first_prime;
use crate::matrix::{Matrix, Number};
use crate::random::SeededRng;
use dashu_int::IBig;
use dashu_ratio::RBig;

type RationalRows = Vec<Vec<RBig>>;

fn build_matrix(rows: &RationalRows) -> Matrix {
    let row = |row: &Vec<RBig>| row.iter().map(|entry| Number::new(entry.clone(), 0)).collect();
    Matrix::from_dense(rows.iter().map(row).collect()).unwrap()
}

/// Reduces `rows` in place, and returns the pivot columns.
fn reduce_naively(rows: &mut RationalRows) -> Vec<usize> {
    let mut pivots = Vec::new();
    for column in 0..rows[0].len() {
        let pivot_count = pivots.len();
        let Some(pivot_index) = (pivot_count..rows.len()).find(|&row| !rows[row][column].is_zero())
        else {
            continue;
        };
        rows.swap(pivot_count, pivot_index);
        let pivot_row = Vec::from_iter(
            rows[pivot_count].iter().map(|entry| entry / &rows[pivot_count][column]),
        );
        for row in rows.iter_mut() {
            let multiple = row[column].clone();
            for (entry, pivot_entry) in row.iter_mut().zip(&pivot_row) {
                *entry -= &multiple * pivot_entry;
            }
        }
        rows[pivot_count] = pivot_row;
        pivots.push(column);
    }
    pivots
}

fn assert_reduces_correctly(mut rows: RationalRows) {
    let matrix = build_matrix(&rows);
    let actual = row_reduce(&matrix, EchelonRequest::Entries, &Unmonitored).unwrap();
    if let Some(minor) = &actual.minor {
        let square = rows
            .iter()
            .map(|row| actual.pivots.iter().map(|&column| row[column].clone()).collect())
            .collect();
        assert_eq!(*minor, compute_determinant(&build_matrix(&square), &Unmonitored).unwrap().0);
    }
    let pivots = reduce_naively(&mut rows);
    assert_eq!(
        (
            &actual.pivots,
            row_reduce(&matrix, EchelonRequest::Rank, &Unmonitored)
                .map(|echelon| echelon.pivots.len())
        ),
        (&pivots, Ok(pivots.len()))
    );
    let free_columns = Vec::from_iter((0..rows[0].len()).filter(|column| !pivots.contains(column)));
    let select_entries =
        |row: &Vec<RBig>| Vec::from_iter(free_columns.iter().map(|&column| row[column].clone()));
    assert_eq!(
        actual.free_columns.to_dense(),
        Vec::from_iter(rows[..pivots.len()].iter().map(select_entries))
    );
}

#[test]
fn echelon_form_matches_naive_elimination() {
    let mut rng = SeededRng::new(1);
    for case in 0..80 {
        let max_dimension = if case % 8 == 0 { 40 } else { 16 };
        let [height, width, inner_dimension] = [(); 3].map(|()| 1 + rng.next_below(max_dimension));
        let mut entry = || match (case % 4, IBig::from(rng.next_below(9)) - 4) {
            (1, _) if rng.next_below(3) > 0 => RBig::ZERO,
            (2, numerator) => RBig::from_parts(numerator, (1 + rng.next_below(5)).into()),
            (3, numerator) => RBig::from(numerator.pow(1 + rng.next_below(40))),
            (_, numerator) => numerator.into(),
        };
        let mut generate_factor = |count| {
            Vec::from_iter(
                (0..count).map(|_| Vec::from_iter((0..inner_dimension).map(|_| entry()))),
            )
        };
        let left: RationalRows = generate_factor(height);
        let right: RationalRows = generate_factor(width);
        let product = |lhs: &[RBig], rhs: &[RBig]| {
            lhs.iter().zip(rhs).fold(RBig::ZERO, |sum, (a, b)| sum + a * b)
        };
        assert_reduces_correctly(
            left.iter()
                .map(|row| right.iter().map(|column| product(row, column)).collect())
                .collect(),
        );
    }
}

#[test]
fn unlucky_prime_preserves_rank_and_pivots() {
    let prime = RBig::from(first_prime().modulus());
    let identity = |row, column| RBig::from(u8::from(row == column));
    let identity_with = |changes: &[(usize, usize, &RBig)]| {
        let mut rows: RationalRows =
            (0..10).map(|row| (0..11).map(|column| identity(row, column)).collect()).collect();
        for &(row, column, value) in changes {
            rows[row][column] = value.clone();
        }
        rows
    };
    assert_reduces_correctly(identity_with(&[(4, 4, &prime)]));
    assert_reduces_correctly(identity_with(&[(4, 4, &prime), (4, 10, &RBig::ONE)]));
    assert_reduces_correctly(vec![vec![prime.sqr(); 10]; 10]);
    assert_reduces_correctly(vec![vec![RBig::ZERO; 10]; 10]);
}

#[test]
fn short_solutions_match_naive_elimination() {
    let mut rng = SeededRng::new(2);
    let order = 20;
    let hilbert = |row: usize, column: usize| RBig::from_parts(1.into(), (row + column + 1).into());
    let vandermonde = |row: usize, column: usize| RBig::from(IBig::from(row * row + 1).pow(column));
    let scaled = |row: usize, column: usize| vandermonde(row, column) * IBig::from(7).pow(90);
    let entry_functions: [&dyn Fn(usize, usize) -> RBig; 3] = [&hilbert, &vandermonde, &scaled];
    for entry in entry_functions {
        // The solutions are zero, integral, short fractions, or as long as the right side.
        for right_side_bits in [&[1, 1, 1, 1, 1, 1][..], &[0, 900, 3, 0, 2000, 1, 0], &[700]] {
            let mut generate_entry =
                |bits: usize| IBig::from(rng.next_below(1 << bits.min(9))).pow(bits / 8 + 1);
            let rows = (0..order).map(|row| {
                let right_sides = right_side_bits.iter().map(|&bits| generate_entry(bits).into());
                (0..order).map(|column| entry(row, column)).chain(right_sides).collect()
            });
            assert_reduces_correctly(rows.collect());
        }
    }
}

#[test]
fn hilbert_system_needs_no_determinant() {
    let entry = |row: usize, column: usize| RBig::from_parts(1.into(), (row + column + 1).into());
    let rows = (0..100).map(|row| (0..101).map(|column| entry(row, column)).collect()).collect();
    let echelon = row_reduce(&build_matrix(&rows), EchelonRequest::Entries, &Unmonitored).unwrap();
    assert_eq!((echelon.pivots.len(), echelon.minor), (100, None));
}
