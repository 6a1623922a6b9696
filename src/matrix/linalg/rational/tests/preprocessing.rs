//! Tests of block decomposition and denominator clearing.

use super::*;

#[test]
fn denominators_are_cleared_along_cheaper_axis() {
    let mut rng = SeededRng::new(6);
    let order = 15;
    let integer_entries = build_matrix(order, |_, _| (1 + rng.next_below(99)).into()).to_dense();
    let value = compute_by_all_algorithms(&build_matrix(order, |row, column| {
        integer_entries[row][column].clone()
    }));
    let denominators: Vec<RBig> =
        (0..order).map(|_| (2 + rng.next_below(1_000_000)).into()).collect();
    let product = denominators.iter().fold(RBig::ONE, |product, factor| product * factor);
    let by_rows =
        build_matrix(order, |row, column| &integer_entries[row][column] / &denominators[row]);
    let by_columns =
        build_matrix(order, |row, column| &integer_entries[row][column] / &denominators[column]);
    for matrix in [by_rows, by_columns] {
        assert_eq!(compute_by_all_algorithms(&matrix), &value / &product);
        assert!(clear_denominators(&matrix).0.entries().all(|(.., entry)| entry.bit_length() <= 7));
    }
}

#[test]
fn powers_of_ten_of_every_size_agree_with_expansion() {
    let mut rng = SeededRng::new(7);
    for case in 0..40 {
        let order = 1 + case % 5;
        let mut entry = |column: usize| {
            let exponent = if case % 2 == 0 { rng.next_below(80) } else { 17 * column };
            Number::new(generate_integer(&mut rng, 2 * case + 2).into(), exponent as i32 - 40)
        };
        let rows = (0..order).map(|_| (0..order).map(&mut entry).collect()).collect();
        let matrix = Matrix::from_numbers(rows).unwrap();
        assert_eq!(compute_by_all_algorithms(&matrix), compute_by_expansion(&matrix.to_dense()));
    }
}

#[test]
fn shuffled_triangular_blocks_are_found() {
    let mut rng = SeededRng::new(8);
    for case in 0..60 {
        let block_size = 1 + case % 4;
        let block_count = 1 + case % 5;
        let order = block_size * block_count;
        let mut rows: Vec<usize> = (0..order).collect();
        let mut columns = rows.clone();
        rng.shuffle(&mut rows);
        rng.shuffle(&mut columns);
        let matrix = build_matrix(order, |row, column| {
            match (rows[row] / block_size).cmp(&(columns[column] / block_size)) {
                std::cmp::Ordering::Less => rng.next_below(3).into(),
                std::cmp::Ordering::Equal => (1 + rng.next_below(99)).into(),
                std::cmp::Ordering::Greater => RBig::ZERO,
            }
        });
        let decomposition = blocks::split_into_blocks(&matrix.rows, &Unmonitored).unwrap().unwrap();
        assert_eq!(
            decomposition.blocks.iter().map(|block| block.len()).collect::<Vec<_>>(),
            vec![block_size; block_count]
        );
        compute_by_all_algorithms(&matrix);
    }
}

#[test]
fn any_pattern_of_zeros_agrees_with_expansion() {
    let mut rng = SeededRng::new(9);
    let mut unmatched_count = 0;
    for case in 0..300 {
        let matrix = build_matrix(2 + case % 5, |_, _| {
            (rng.next_below(2) * (1 + rng.next_below(999))).into()
        });
        unmatched_count +=
            usize::from(blocks::split_into_blocks(&matrix.rows, &Unmonitored).unwrap().is_none());
        assert_eq!(matrix.determinant().unwrap().0, compute_by_expansion(&matrix.to_dense()));
    }
    assert!((50..250).contains(&unmatched_count));
}
