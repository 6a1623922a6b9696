//! Tests of the dense path's components against independently computed results.

use super::*;
use crate::matrix::linalg::kernels::block;
use crate::matrix::ring::compact_int::CompactInt;
use crate::matrix::ring::field::ResidueRing;
use crate::matrix::ring::prime_field::PRODUCTS_PER_SUM;
use crate::matrix::ring::remainders;
use dashu_base::{ExtendedGcd, UnsignedAbs};

#[test]
fn gram_bound_is_valid_and_tight() {
    let mut rng = SeededRng::new(11);
    let bits_and_bound = |matrix: &Matrix| {
        let (integers, _) = clear_denominators(matrix);
        let value = bareiss::compute_determinant(&integers, &Unmonitored).unwrap();
        (value.bit_len(), gram::compute_bound(&integers, &Unmonitored).unwrap().unwrap())
    };
    for (order, bits) in [(1, 5), (5, 2000), (20, 63), (20, 64), (49, 1), (100, 3)] {
        let (bits, bound) = bits_and_bound(&build_matrix(order, |_, _| {
            RBig::from(generate_integer(&mut rng, bits) * 2u8 + 1u8)
        }));
        assert!((bits..=bits + 2).contains(&bound), "{bits} bits, bound {bound}");
    }
    // Rows that agree to more bits than an `f64` has, and entries of every scale.
    for shared_bits in [10, 25, 30, 52, 53, 60, 300] {
        let common_part: Vec<IBig> =
            (0..9).map(|_| generate_integer(&mut rng, 40) << shared_bits).collect();
        let nearly_singular = build_matrix(9, |_, column| {
            (&common_part[column] + generate_integer(&mut rng, 40)).into()
        });
        let badly_scaled = build_matrix(9, |_, _| {
            (generate_integer(&mut rng, 40) << rng.next_below(9 * shared_bits)).into()
        });
        for (bits, bound) in [&nearly_singular, &badly_scaled].map(bits_and_bound) {
            assert!(bits <= bound, "{bits} bits, bound {bound}");
        }
    }
}

/// The order is chosen so that a band exceeds both `PRODUCTS_PER_SUM` and `MAX_ROWS_PER_PRODUCT`.
#[test]
fn lu_is_exact_beyond_block_sizes() {
    let order = 2 * PRODUCTS_PER_SUM + 40;
    let field = primes::first_prime();
    let mut rng = SeededRng::new(12);
    let mut generate_vector = || -> Vec<f64> {
        (0..order).map(|_| field.reduce(rng.next_below(1 << 22) as f64)).collect()
    };
    let dot = |left: &[f64], right: &[f64]| {
        left.iter().zip(right).fold(0.0, |sum, (left, right)| field.reduce(sum + left * right))
    };
    // I + u·vᵀ has the determinant 1 + u·v.
    let u = generate_vector();
    let v = generate_vector();
    let entry = |flat_index: usize| {
        field.reduce(
            f64::from(flat_index / order == flat_index % order)
                + u[flat_index / order] * v[flat_index % order],
        )
    };
    let mut cells: Vec<f64> = (0..order * order).map(entry).collect();
    let lu = LuFactorization::new(&mut cells, (order, order), &field, &Unmonitored).unwrap();
    assert_eq!(lu.compute_determinant(), field.reduce(1.0 + dot(&u, &v)));
    let x = generate_vector();
    let weight = dot(&x, &u);
    let b: Vec<f64> = x.iter().zip(&v).map(|(x, v)| field.reduce(x + weight * v)).collect();
    assert_eq!(lu.into_solver().solve_system(&b), x);
}

#[test]
fn digits_reconstruct_their_number() {
    let mut rng = SeededRng::new(13);
    for bits in 1..200 {
        let power = IBig::ONE << bits;
        for value in [generate_integer(&mut rng, bits), &power - 1, -&power, power] {
            let digits: Vec<f32> =
                planes::iter_digits(&CompactInt::new(value.clone())).rev().collect();
            assert!(digits.iter().all(|digit| digit.abs() <= planes::MAX_DIGIT as f32));
            assert_eq!(
                digits.iter().fold(IBig::ZERO, |sum, &digit| (sum << 20) + digit as i64),
                value
            );
        }
    }
}

#[test]
fn planes_and_outliers_reduce_correctly() {
    let mut rng = SeededRng::new(14);
    let fields = [primes::first_prime(), PrimeField::new(4099)];
    for bits in [19, 100, 21_000] {
        let mut entries: Vec<CompactInt> =
            (0..16).map(|_| CompactInt::new(generate_integer(&mut rng, bits))).collect();
        entries[5] = CompactInt::new(generate_integer(&mut rng, 20 * bits + 2000));
        let rows = entries.chunks(4).map(|row| (0..).zip(row.iter().cloned()).collect()).collect();
        let matrix = IntegerMatrix { rows };
        let planes = planes::DigitPlanes::new(&matrix);
        assert_eq!(planes.outliers.len(), 1);
        for fields in [&fields[..], &fields[..1], &fields[1..]] {
            let reduce_entries = |field: &PrimeField| -> Vec<f64> {
                entries.iter().map(|entry| field.reduce_integer(entry)).collect()
            };
            let mut residues = Vec::new();
            planes.reduce_many_into(fields, &mut residues);
            assert_eq!(residues, fields.iter().flat_map(reduce_entries).collect::<Vec<_>>());
        }
    }
}

#[test]
fn crt_reconstructs_integer() {
    let mut rng = SeededRng::new(15);
    for bits in [1, 19, 20, 21, 42, 500, 30_000] {
        let max_value = (IBig::ONE << bits) - IBig::ONE;
        for value in [generate_integer(&mut rng, bits), -&max_value, max_value] {
            let mut remainders = remainders::CrtAccumulator::default();
            let mut prime_source = primes::iter_primes();
            while remainders.determined_bits() < bits {
                let field = prime_source.next().unwrap();
                remainders.add_residue(field, field.embed_integer(&value));
            }
            assert_eq!(remainders.into_value(&Unmonitored), Ok(value));
        }
    }
}

#[test]
fn rational_reconstruction_recovers_denominator() {
    let mut rng = SeededRng::new(16);
    let field = primes::first_prime();
    for _ in 0..200 {
        let [numerator_bits, denominator_bits] = [(); 2].map(|()| 1 + rng.next_below(700));
        let denominator =
            generate_integer(&mut rng, denominator_bits).unsigned_abs() | dashu_int::UBig::ONE;
        let dropped_bits = rng.next_below(2) * rng.next_below(numerator_bits);
        let fraction = RBig::from_parts(
            generate_integer(&mut rng, numerator_bits - dropped_bits),
            denominator,
        );
        let modulus = IBig::from(field.modulus())
            .pow(lifting::count_required_digits(numerator_bits + denominator_bits, field));
        let (_, inverse, _) = IBig::from(fraction.denominator().clone()).gcd_ext(&modulus);
        let actual = reconstruction::reconstruct_denominator(
            &(fraction.numerator() * inverse),
            &modulus,
            numerator_bits,
            &Unmonitored,
        );
        assert_eq!(actual.as_ref(), Ok(fraction.denominator()));
    }
}

#[test]
#[should_panic = "is out of bounds"]
fn out_of_bounds_product_panics() {
    let square = block::BlockView::new(&[1.0; 4], 2, 2, 2);
    block::add_product(&mut [0.0; 4], 3, 1.0, square, square);
}
