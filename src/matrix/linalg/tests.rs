//! Compares each fast path with textbook algorithms on formulas.

use super::arithmetic::{add, add_to_diagonal, multiply, raise_to_power, scale};
use super::echelon::row_reduce;
use super::square::{
    compute_adjugate, compute_characteristic_polynomial, compute_determinant, compute_inverse,
};
use super::{EchelonRequest, MatrixData};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::formula::{Arithmetic, Formula, Rows, Symbol, transpose};
use crate::matrix::ring::primes::iter_primes;
use crate::matrix::{MatrixError, MatrixErrorKind};
use crate::random::SeededRng;
use dashu_int::{IBig, UBig};

const PRIMES: [u128; 11] = [
    2,
    3,
    251,
    (1 << 22) - 3,
    (1 << 22) + 15,
    1_000_000_007,
    (1 << 32) - 5,
    (1 << 61) - 1,
    (1 << 64) - 59,
    (1 << 64) + 13,
    (1 << 127) - 1,
];
const COMPOSITES: [u128; 4] = [26, 1 << 32, 3 * ((1 << 61) - 1), 10u128.pow(30)];
/// Pools of entries, each with the largest order that the textbook algorithms handle quickly.
const POOLS: [(&str, usize); 8] = [
    ("0 1 -2 7 99 -64", 24),
    ("0 1/3 -2.5 1e-9 22/7 123456789012345678901234567890", 11),
    ("0 1 i -2+3*i 1/2-i", 9),
    ("0 1 sqrt(2) sqrt(6)/2 1-sqrt(15) i", 6),
    ("0 1 -2 k 2-k k^2/3", 6),
    ("0 0 1 a b/2 a*b", 5),
    ("0 0 1 2 i*k sqrt(2)", 5),
    ("0 0 1 -1 1/k 2/(k+1)", 5),
];

fn create_arithmetic(modulus: Option<u128>) -> Arithmetic<'static> {
    Arithmetic::new(modulus.map(UBig::from), &Unmonitored)
}

fn generate_rows(rng: &mut SeededRng, pool: &[Formula], height: usize, width: usize) -> Rows {
    let mut row = || (0..width).map(|_| pool[rng.next_below(pool.len())].clone()).collect();
    (0..height).map(|_| row()).collect()
}

fn parse_pool(text: &str) -> Vec<Formula> {
    text.split(' ').map(|entry| entry.parse().unwrap()).collect()
}

/// Generates residues that include the extremes, with `zero_count` zeros among them.
fn generate_residue_pool(rng: &mut SeededRng, modulus: u128, zero_count: usize) -> Vec<Formula> {
    let random =
        (0..20).map(|_| (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())) % modulus);
    let residues = random.chain([1, modulus / 2, modulus.div_ceil(2), modulus - 1]);
    residues.chain(vec![0; zero_count]).map(Formula::from_rational).collect()
}

/// Generates a matrix in which some rows and columns repeat earlier ones, if `is_deficient`.
fn generate_case(
    rng: &mut SeededRng,
    pool: &[Formula],
    height: usize,
    width: usize,
    is_deficient: bool,
) -> Rows {
    let mut rows = generate_rows(rng, pool, height, width);
    for _ in 0..2 * usize::from(is_deficient) {
        for _ in 0..=rng.next_below(rows.len() / 4 + 1) {
            let target = rng.next_below(rows.len());
            rows[target] = rows[rng.next_below(target + 1)].clone();
        }
        rows = transpose(rows);
    }
    rows
}

fn multiply_naively(lhs: &Rows, rhs: &Rows, arithmetic: &Arithmetic) -> Rows {
    let columns = transpose(rhs.clone());
    let dot = |row: &Vec<Formula>, column: &Vec<Formula>| {
        arithmetic.with_fresh_budget().sum_of_products(row.iter().zip(column)).unwrap()
    };
    lhs.iter().map(|row| columns.iter().map(|column| dot(row, column)).collect()).collect()
}

/// Reduces `rows` in a field, and returns the signed product of the pivots.
fn reduce_naively(rows: &mut Rows, arithmetic: &Arithmetic) -> Formula {
    let mut product = Formula::from_rational(1);
    let mut rank = 0;
    for column in 0..rows[0].len() {
        let arithmetic = arithmetic.with_fresh_budget();
        let Some(index) = (rank..rows.len()).find(|&row| !rows[row][column].is_zero()) else {
            continue;
        };
        rows.swap(rank, index);
        let pivot = rows[rank][column].clone();
        product = arithmetic
            .multiply(&product, &if index == rank { pivot.clone() } else { pivot.negate() })
            .unwrap();
        let pivot_row = Vec::from_iter(
            rows[rank].iter().map(|entry| arithmetic.divide(entry, &pivot).unwrap()),
        );
        for row in rows.iter_mut() {
            let multiple = row[column].clone();
            for (entry, source) in row.iter_mut().zip(&pivot_row).skip(column) {
                *entry = arithmetic
                    .subtract(entry, &arithmetic.multiply(&multiple, source).unwrap())
                    .unwrap();
            }
        }
        rows[rank] = pivot_row;
        rank += 1;
    }
    if rank == rows.len() { product } else { Formula::ZERO }
}

/// Asserts equal values. Equal quotients may differ by a constant factor in both parts.
#[track_caller]
fn assert_equal_rows(actual: Rows, expected: &Rows, arithmetic: &Arithmetic) {
    assert!(actual.iter().map(Vec::len).eq(expected.iter().map(Vec::len)));
    for (actual, expected) in actual.iter().flatten().zip(expected.iter().flatten()) {
        let is_equal = actual == expected
            || actual.has_denominator()
                && arithmetic.with_fresh_budget().subtract(actual, expected).unwrap().is_zero();
        assert!(is_equal, "{actual} is not {expected}, modulo {:?}", arithmetic.modulus());
    }
}

fn assert_reduces_correctly(mut rows: Rows, arithmetic: &Arithmetic) {
    let matrix = MatrixData::from_rows(rows.clone());
    let echelon = row_reduce(&matrix, EchelonRequest::Entries, arithmetic).unwrap();
    let rank = row_reduce(&matrix, EchelonRequest::Rank, arithmetic).unwrap().pivots.len();
    assert_eq!(rank, echelon.pivots.len());
    let basis = echelon.compute_null_space(arithmetic).unwrap().into_rows();
    assert_eq!(basis.len(), rows[0].len() - rank);
    let images = multiply_naively(&rows, &transpose(basis), arithmetic);
    assert!(images.iter().flatten().all(Formula::is_zero));
    let determinant = reduce_naively(&mut rows, arithmetic);
    assert_equal_rows(echelon.into_matrix().into_rows(), &rows, arithmetic);
    if rows.len() == rows[0].len() {
        let actual = compute_determinant(&matrix, arithmetic).unwrap();
        assert_equal_rows(vec![vec![actual]], &vec![vec![determinant]], arithmetic);
    }
}

/// Checks the adjugate, the inverse and the characteristic polynomial against determinants.
fn assert_square_operations(rows: &Rows, rng: &mut SeededRng, arithmetic: &Arithmetic) {
    let order = rows.len();
    let matrix = MatrixData::from_rows(rows.clone());
    // The determinant without the modulus takes another path.
    let compute_exactly = |matrix: &MatrixData| {
        arithmetic.reduce(compute_determinant(matrix, &create_arithmetic(None)).unwrap()).unwrap()
    };
    let determinant = compute_exactly(&matrix);
    assert_eq!(compute_determinant(&matrix, arithmetic).as_ref(), Ok(&determinant));
    let adjugate = compute_adjugate(&matrix, arithmetic).unwrap().into_rows();
    for _ in 0..3 {
        let [row, column] = [(); 2].map(|()| rng.next_below(order));
        let mut replaced = rows.clone();
        replaced[row] =
            (0..order).map(|index| Formula::from_rational(u8::from(index == column))).collect();
        let cofactor = compute_exactly(&MatrixData::from_rows(replaced));
        assert_equal_rows(
            vec![vec![adjugate[column][row].clone()]],
            &vec![vec![cofactor]],
            arithmetic,
        );
    }
    match compute_inverse(&matrix, arithmetic) {
        Ok((inverse, actual_determinant)) => {
            assert_equal_rows(
                vec![vec![actual_determinant]],
                &vec![vec![determinant.clone()]],
                arithmetic,
            );
            let scaled = scale(&inverse, &determinant, arithmetic).unwrap();
            assert_equal_rows(scaled.into_rows(), &adjugate, arithmetic);
        }
        Err(error) => {
            assert_eq!(error.kind(), MatrixErrorKind::Singular);
            assert!(determinant.degree() == 0 && arithmetic.try_invert(&determinant) == Ok(None));
        }
    }
    let unknown = Symbol::from_name("z").unwrap();
    let polynomial = compute_characteristic_polynomial(&matrix, unknown, arithmetic).unwrap();
    let point = Formula::from_rational(rng.next_below(1000));
    let coefficients = arithmetic.extract_coefficients(&polynomial, unknown).unwrap();
    let shifted = create_arithmetic(None).build_characteristic_matrix(&point, rows).unwrap();
    assert_equal_rows(
        vec![vec![arithmetic.evaluate_polynomial(&coefficients, &point).unwrap()]],
        &vec![vec![compute_exactly(&MatrixData::from_rows(shifted))]],
        arithmetic,
    );
}

#[test]
fn modular_echelon_matches_naive_elimination() {
    let mut rng = SeededRng::new(1);
    for prime in PRIMES {
        for case in 0..12 {
            let pool = generate_residue_pool(&mut rng, prime, [0, 0, 200][case % 3]);
            let height = 1 + rng.next_below(if case < 3 { 40 } else { 18 });
            let width = if case % 4 == 0 {
                height
            } else {
                1 + rng.next_below(if prime == 2 { 140 } else { 36 })
            };
            let rows = generate_case(&mut rng, &pool, height, width, case % 2 == 1);
            assert_reduces_correctly(rows, &create_arithmetic(Some(prime)));
        }
    }
}

#[test]
fn exact_echelon_matches_naive_elimination() {
    let mut rng = SeededRng::new(2);
    for (pool, order) in POOLS {
        for (height, width, is_deficient) in
            [(order, order, false), (order, order + 1, true), (order + 1, order, true)]
        {
            let rows = generate_case(&mut rng, &parse_pool(pool), height, width, is_deficient);
            assert_reduces_correctly(rows, &create_arithmetic(None));
        }
    }
}

#[test]
fn square_operations_match_determinants() {
    let mut rng = SeededRng::new(3);
    for modulus in PRIMES.into_iter().chain(COMPOSITES) {
        for case in 0..8 {
            let pool = generate_residue_pool(&mut rng, modulus, [0, 40][case % 2]);
            let order = 1 + rng.next_below(if case < 2 { 36 } else { 9 });
            let mut rows = generate_rows(&mut rng, &pool, order, order);
            if case % 4 > 1 {
                rows[rng.next_below(order)] = rows[rng.next_below(order)].clone();
            }
            assert_square_operations(&rows, &mut rng, &create_arithmetic(Some(modulus)));
        }
    }
    for (pool, order) in POOLS {
        for is_deficient in [false, true] {
            let rows = generate_case(&mut rng, &parse_pool(pool), order, order, is_deficient);
            assert_square_operations(&rows, &mut rng, &create_arithmetic(None));
        }
    }
}

#[test]
fn products_sums_and_powers_match_naive_arithmetic() {
    let mut rng = SeededRng::new(4);
    let exact_pools = POOLS.map(|(pool, _)| pool).into_iter().chain(["0 2 sin(t) cos(t)"]);
    let mut cases = Vec::from_iter(exact_pools.map(|pool| (parse_pool(pool), None)));
    for modulus in PRIMES.into_iter().chain(COMPOSITES) {
        cases.push((generate_residue_pool(&mut rng, modulus, 1), Some(modulus)));
    }
    for (pool, modulus) in cases {
        let arithmetic = &create_arithmetic(modulus);
        for [height, depth, width] in [[1, 30, 1], [2, 3, 4], [7, 40, 9]] {
            let lhs = generate_rows(&mut rng, &pool, height, depth);
            let rhs = generate_rows(&mut rng, &pool, depth, width);
            let expected = multiply_naively(&lhs, &rhs, arithmetic);
            let actual =
                multiply(&MatrixData::from_rows(lhs), &MatrixData::from_rows(rhs), arithmetic);
            assert_equal_rows(actual.unwrap().into_rows(), &expected, arithmetic);
        }
        // A³ − A equals A(A² − I).
        let rows = generate_rows(&mut rng, &pool, 4, 4);
        let matrix = MatrixData::from_rows(rows.clone());
        let minus_one = Formula::from_rational(-1);
        let cube = raise_to_power(&matrix, &3u8.into(), arithmetic).unwrap();
        let actual =
            add(&cube, &scale(&matrix, &minus_one, arithmetic).unwrap(), arithmetic).unwrap();
        let square = MatrixData::from_rows(multiply_naively(&rows, &rows, arithmetic));
        let factor = add_to_diagonal(&square, &minus_one, arithmetic).unwrap().into_rows();
        assert_equal_rows(
            actual.into_rows(),
            &multiply_naively(&rows, &factor, arithmetic),
            arithmetic,
        );
    }
}

/// Every term has the largest magnitude, and the same sign, so any sum that is too long overflows.
#[test]
fn products_of_extreme_entries_are_exact() {
    let fill = |value: &IBig, height: usize, width: usize| {
        MatrixData::from_rows(vec![vec![Formula::from_rational(value.clone()); width]; height])
    };
    let integers = (1..70).chain([127, 128, 700]).map(|bits| ((IBig::ONE << bits) - 1, None));
    let residues = PRIMES
        .into_iter()
        .chain(COMPOSITES)
        .map(|modulus| (IBig::from(modulus / 2), Some(modulus)));
    for (index, (value, modulus)) in integers.chain(residues).enumerate() {
        let arithmetic = &create_arithmetic(modulus);
        let depth = if modulus.is_some() { 1100 } else { [64, 65, 256][index % 3] };
        for (height, width) in [(1, 2), (8, 9)] {
            let product =
                multiply(&fill(&value, height, depth), &fill(&-&value, depth, width), arithmetic)
                    .unwrap();
            let expected =
                arithmetic.reduce(Formula::from_rational(-&value * &value * depth)).unwrap();
            assert_eq!(product.into_rows(), vec![vec![expected; width]; height], "{value}");
        }
    }
}

/// The order exceeds the sizes of a tile and of a sum of words.
#[test]
fn large_modular_null_space_is_exact_on_any_thread_count() {
    let order = 530;
    let mut rng = SeededRng::new(5);
    for (prime, thread_count) in [(3, 1), (1_000_000_007, 3)] {
        let arithmetic = &create_arithmetic(Some(prime));
        let pool = generate_residue_pool(&mut rng, prime, 0);
        let rows = generate_rows(&mut rng, &pool, order, order + 1);
        let matrix = MatrixData::from_rows(rows.clone());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        let echelon = pool
            .install(|| {
                row_reduce(&matrix, EchelonRequest::Entries, &create_arithmetic(Some(prime)))
            })
            .unwrap();
        let basis = echelon.compute_null_space(arithmetic).unwrap().into_rows();
        assert!((1..6).contains(&basis.len()));
        assert!(
            multiply_naively(&rows, &transpose(basis), arithmetic)
                .iter()
                .flatten()
                .all(Formula::is_zero)
        );
    }
}

#[test]
fn unlucky_primes_do_not_change_symbolic_echelon() {
    let product: IBig = iter_primes().take(30).map(|field| IBig::from(field.modulus())).product();
    for entry in [format!("{product}*k"), format!("{product}*i"), format!("k + 1/{product}")] {
        let mut rows = MatrixData::identity(6).take_columns(0..7).into_rows();
        rows[2][2] = entry.parse().unwrap();
        rows[2][6] = Formula::from_rational(1);
        assert_reduces_correctly(rows, &create_arithmetic(None));
    }
}

#[test]
fn oversized_powers_are_rejected_before_they_are_computed() {
    let matrix = MatrixData::from_rows(vec![vec![Formula::from_rational(3); 200]; 200]);
    for (exponent, modulus) in [
        (UBig::from(10u8).pow(9), None),
        (UBig::from(20_000u16), None),
        (UBig::from(10u8).pow(90_000), Some(7)),
    ] {
        let error = raise_to_power(&matrix, &exponent, &create_arithmetic(modulus)).unwrap_err();
        assert_eq!(MatrixError::from(error).kind(), MatrixErrorKind::TooLarge);
    }
}

#[test]
fn matrix_without_entries_keeps_its_size() {
    let symbol = Formula::from_symbol(Symbol::from_name("x").unwrap());
    for modulus in [None, Some(UBig::from(7u8))] {
        let arithmetic = &Arithmetic::new(modulus, &Unmonitored);
        let build =
            |height, width| scale(&MatrixData::zeros(height, width), &symbol, arithmetic).unwrap();
        let symbols = add_to_diagonal(&build(2, 2), &symbol, arithmetic).unwrap();
        for (height, width) in [(0, 0), (0, 2), (2, 0)] {
            let empty = build(height, width);
            assert_eq!(add(&empty, &empty, arithmetic).unwrap().size(), (height, width));
        }
        assert_eq!(multiply(&build(0, 2), &symbols, arithmetic).unwrap().size(), (0, 2));
        assert_eq!(multiply(&symbols, &build(2, 0), arithmetic).unwrap().size(), (2, 0));
        assert_eq!(multiply(&build(2, 0), &build(0, 3), arithmetic).unwrap().size(), (2, 3));
        assert_eq!(raise_to_power(&build(0, 0), &5u8.into(), arithmetic).unwrap().size(), (0, 0));
    }
}
