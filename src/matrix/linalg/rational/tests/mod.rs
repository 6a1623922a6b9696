mod cancellation;
mod components;
mod echelon;
mod preprocessing;

use super::*;
use crate::matrix::MAX_ORDER;
use crate::matrix::linalg::kernels::lu::LuFactorization;
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::prime_field::PrimeField;
use crate::random::SeededRng;
use dashu_base::BitTest;

fn build_matrix(order: usize, mut entry: impl FnMut(usize, usize) -> RBig) -> Matrix {
    let rows =
        (0..order).map(|row| (0..order).map(|column| Number::new(entry(row, column), 0)).collect());
    Matrix::from_numbers(rows.collect()).unwrap()
}

fn generate_integer(rng: &mut SeededRng, bits: usize) -> IBig {
    let word_count = bits.div_ceil(64);
    let magnitude = (0..word_count).fold(IBig::ZERO, |sum, _| (sum << 64) + rng.next_u64())
        >> (64 * word_count - bits);
    if rng.next_below(2) == 0 { magnitude } else { -magnitude }
}

/// Returns the integer matrix, and the factor by which its determinant must be multiplied.
fn clear_denominators(matrix: &Matrix) -> (IntegerMatrix, RBig) {
    let mut factors = FactorList::default();
    let integers = clearing::clear_denominators(&matrix.rows, &mut factors, &Unmonitored).unwrap();
    (integers, factors.into_value(&Unmonitored).unwrap())
}

/// Asserts that all algorithms agree on the determinant of `matrix`, and returns it.
fn compute_by_all_algorithms(matrix: &Matrix) -> RBig {
    let result = matrix.determinant().unwrap().0;
    if matrix.order() > 0 && matrix.rows.iter().all(|row| !row.is_empty()) {
        let (integers, scale) = clear_denominators(matrix);
        let bound = HadamardBound::from_matrix(&integers);
        let mut results = vec![
            bareiss::compute_determinant(&integers, &Unmonitored),
            dense::compute_determinant(&integers, bound, &Unmonitored),
        ];
        if matrix.order() <= minors::MAX_EXPANSION_ORDER {
            results.push(minors::compute_determinant(&integers, &Unmonitored));
        }
        if let Some(plan) = plan::EliminationPlan::new(&integers, usize::MAX, &Unmonitored).unwrap()
        {
            if matrix.order() < 20 {
                results.push(sparse::execute_over_rationals(&integers, &plan, &Unmonitored));
            }
            results.extend(
                sparse::execute_mod_primes(&integers, &plan, bound, &Unmonitored).transpose(),
            );
        }
        for (path, value) in results.into_iter().enumerate() {
            assert_eq!(
                RBig::from(value.unwrap()) * &scale,
                result,
                "path {path}, order {}",
                matrix.order()
            );
        }
    }
    result
}

fn compute_by_expansion(rows: &[Vec<RBig>]) -> RBig {
    let Some((first_row, rest)) = rows.split_first() else { return RBig::ONE };
    let minor = |column: usize| {
        rest.iter().map(|row| [&row[..column], &row[column + 1..]].concat()).collect::<Vec<_>>()
    };
    (0..first_row.len()).rev().fold(RBig::ZERO, |sum, column| {
        &first_row[column] * compute_by_expansion(&minor(column)) - sum
    })
}

#[test]
fn small_matrices_agree_with_expansion() {
    let mut rng = SeededRng::new(1);
    for case in 0..300 {
        let bits = [1, 4, 19, 20, 40, 63, 64, 200, 1500][case % 9];
        let matrix = build_matrix(case % 7, |_, _| {
            RBig::from_parts(
                generate_integer(&mut rng, bits),
                (1 + rng.next_below(1 + case % 4)).into(),
            )
        });
        assert_eq!(compute_by_all_algorithms(&matrix), compute_by_expansion(&matrix.to_dense()));
    }
}

#[test]
fn algorithms_agree_on_dense_sparse_and_singular_matrices() {
    let mut rng = SeededRng::new(2);
    let mut singular_count = 0;
    for case in 0..90 {
        let order = 13 + rng.next_below(45);
        let bits = [1, 7, 21, 45][case % 4];
        let sparsity = [1, 3, 12][case % 3];
        let mut entry = |row, column| {
            if row == column || rng.next_below(sparsity) == 0 {
                generate_integer(&mut rng, bits)
            } else {
                IBig::ZERO
            }
        };
        let mut rows: Vec<Vec<IBig>> =
            (0..order).map(|row| (0..order).map(|column| entry(row, column)).collect()).collect();
        match case % 5 {
            0 => {
                rows[order / 2] = (0..order)
                    .map(|column| &rows[0][column] * 3 - &rows[order - 1][column])
                    .collect()
            }
            1 => rows.iter_mut().for_each(|row| row[2] = &row[0] - &row[1] * 5),
            2 => rows[3][4] = generate_integer(&mut rng, 3000),
            _ => {}
        }
        rng.shuffle(&mut rows);
        let result = compute_by_all_algorithms(&build_matrix(order, |row, column| {
            rows[row][column].clone().into()
        }));
        assert!(case % 5 > 1 || result.is_zero());
        singular_count += usize::from(result.is_zero());
    }
    assert!(singular_count < 60);
}

#[test]
fn sieve_matches_trial_division() {
    let is_prime =
        |number: &u32| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    let expected: Vec<u32> = (1 << 12..1 << 22).rev().filter(is_prime).collect();
    assert_eq!(primes::iter_primes().map(PrimeField::modulus).collect::<Vec<_>>(), expected);
    assert_eq!(primes::first_prime().modulus(), expected[0]);
    let bits: f64 = expected.iter().map(|&prime| f64::from(prime).log2()).sum();
    assert!(bits > primes::TOTAL_PRIME_BITS as f64 + 1000.0);
}

fn is_proved_singular(matrix: &Matrix) -> bool {
    let integers = clear_denominators(matrix).0;
    let mut cells = Vec::new();
    let planes = planes::DigitPlanes::new(&integers);
    let field = primes::first_prime();
    planes.reduce_into(field, &mut cells);
    let pivots =
        LuFactorization::new(&mut cells, (matrix.order(), matrix.order()), &field, &Unmonitored)
            .unwrap()
            .list_leading_pivot_columns();
    assert!(pivots.len() < matrix.order());
    null_vector::is_singular(
        &integers,
        &planes,
        &pivots,
        HadamardBound::from_matrix(&integers),
        &Unmonitored,
    )
    .unwrap()
}

#[test]
fn null_vector_proves_singularity_at_any_size() {
    let order = 40;
    let mut rng = SeededRng::new(5);
    for (rank, bits) in [(1, 7), (2, 1000), (20, 7), (39, 7), (39, 100)] {
        let mut factor = || -> Vec<Vec<IBig>> {
            (0..order)
                .map(|_| (0..rank).map(|_| generate_integer(&mut rng, bits) * 2 + 1).collect())
                .collect()
        };
        let left = factor();
        let right = factor();
        let product = |row: usize, column: usize| -> RBig {
            left[row]
                .iter()
                .zip(&right[column])
                .map(|(left, right)| left * right)
                .sum::<IBig>()
                .into()
        };
        assert!(is_proved_singular(&build_matrix(order, product)));
        assert!(is_proved_singular(&build_matrix(order, |row, column| product(row, column % 39))));
    }
}

#[test]
fn high_prime_power_is_not_mistaken_for_zero() {
    for power in [1, 15, 16, 17, 40, 100] {
        // The determinant is that power of the prime, and the rows are congruent modulo it.
        let gap = RBig::from(primes::first_prime().modulus()).pow(power);
        let matrix = build_matrix(2, |row, column| RBig::ONE + &gap * RBig::from(row * column));
        assert!(!is_proved_singular(&matrix), "{power}");
    }
}

/// Every step adds to the corner entry of an arrowhead matrix, which must not overflow an `f64`.
#[test]
fn large_arrowhead_matches_closed_form() {
    let order = MAX_ORDER as u32;
    let border_entry = 2_000_003;
    let entry = |column, value| (column, Number::Small(value, 0));
    let mut rows: Vec<_> =
        (0..order - 1).map(|row| vec![entry(row, 1), entry(order - 1, border_entry)]).collect();
    rows.push(
        (0..order)
            .map(|column| entry(column, if column + 1 < order { border_entry } else { 1 }))
            .collect(),
    );
    let expected = 1 - i64::from(order - 1) * border_entry * border_entry;
    let value = Matrix::from_sparse(order as usize, rows).unwrap().determinant().unwrap();
    assert_eq!(value.to_string(), expected.to_string());
}

#[test]
fn primes_dividing_determinant_are_handled() {
    let order = 60;
    let mut rng = SeededRng::new(3);
    for (skip_count, count) in [(0, 1), (0, 40), (1, 1), (1, 40)] {
        // A triangular matrix with those primes on its diagonal, mixed by adding each row to the
        // next.
        let primes = primes::iter_primes()
            .skip(skip_count)
            .take(count)
            .map(|field| i64::from(field.modulus()));
        let diagonal: Vec<i64> = primes.chain(std::iter::repeat(1)).take(order).collect();
        let mut sums = vec![0; order];
        let matrix = build_matrix(order, |row, column| {
            sums[column] += if column == row {
                diagonal[row]
            } else {
                i64::from(column > row) * (rng.next_below(9) as i64 - 4)
            };
            sums[column].into()
        });
        assert_eq!(
            compute_by_all_algorithms(&matrix),
            diagonal.iter().fold(RBig::ONE, |product, prime| product * RBig::from(*prime))
        );
    }
}

#[test]
fn hadamard_matrix_attains_bound() {
    let matrix = build_matrix(64, |row, column| {
        if (row & column).count_ones() % 2 == 0 { RBig::ONE } else { RBig::NEG_ONE }
    });
    assert_eq!(compute_by_all_algorithms(&matrix), RBig::from(IBig::from(64).pow(32)));
}

#[test]
fn hilbert_determinants_match_published_values() {
    let hilbert = |order| {
        compute_by_all_algorithms(&build_matrix(order, |row, column| {
            RBig::from_parts(IBig::ONE, (row + column + 1).into())
        }))
    };
    assert_eq!(hilbert(6).to_string(), "1/186313420339200000");
    // Hilbert's formula: c(n)⁴ / c(2n), where c(n) = 1! 2! … (n − 1)!.
    let c =
        |n: usize| (1..n).fold(RBig::ONE, |product, k| product * RBig::from(k).pow((n - k) as _));
    assert_eq!(hilbert(30), c(30).pow(4) / c(60));
}

#[test]
fn pivots_built_from_primes_fall_back_to_rationals() {
    // One cycle through all the rows, plus a diagonal that contains 1,400 of the primes.
    let order = 14;
    let mut prime_source = primes::iter_primes().map(|field| RBig::from(field.modulus())).skip(1);
    let mut multiply_next_hundred =
        || prime_source.by_ref().take(100).fold(RBig::ONE, |product, prime| product * prime);
    let diagonal: Vec<RBig> = (0..order).map(|_| multiply_next_hundred()).collect();
    let matrix = build_matrix(order, |row, column| match (column + order - row) % order {
        0 => diagonal[row].clone(),
        gap => u8::from(gap == 1).into(),
    });
    let (integers, _) = clear_denominators(&matrix);
    let plan = plan::EliminationPlan::new(&integers, usize::MAX, &Unmonitored).unwrap().unwrap();
    assert_eq!(
        sparse::execute_mod_primes(
            &integers,
            &plan,
            HadamardBound::from_matrix(&integers),
            &Unmonitored
        ),
        Ok(None)
    );
    let product = diagonal.iter().fold(RBig::ONE, |product, entry| product * entry);
    assert_eq!(matrix.determinant().unwrap().0, product - RBig::ONE);
}

#[test]
fn long_entries_agree_with_bareiss() {
    let mut rng = SeededRng::new(10);
    // The second case has more planes than fit in one product, and the first has more cells.
    for (order, bits) in [(17, 200), (7, 5300)] {
        compute_by_all_algorithms(&build_matrix(order, |_, _| {
            generate_integer(&mut rng, bits).into()
        }));
    }
}

#[test]
fn dense_path_is_correct_at_fast_path_boundaries() {
    let mut rng = SeededRng::new(9);
    // Entries at the limit of 16 bits, and just past it.
    for max_entry in [32_767, 32_768] {
        let rows: Vec<Vec<i64>> = (0..70)
            .map(|_| (0..70).map(|_| [max_entry, -max_entry, 1][rng.next_below(3)]).collect())
            .collect();
        let matrix = build_matrix(70, |row, column| rows[row][column].into());
        assert!(!compute_by_all_algorithms(&matrix).is_zero());
    }
    // The block search is skipped here, so a zero column reaches the clearing of column
    // denominators.
    let matrix = build_matrix(130, |_, column| match column {
        7 => RBig::ZERO,
        _ => RBig::from_parts((1 + rng.next_below(9)).into(), (1000 + column).into()),
    });
    assert!(matrix.determinant().unwrap().is_zero());
}
