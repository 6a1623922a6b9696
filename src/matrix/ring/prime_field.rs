//! Arithmetic modulo a prime below 2²², carried out in `f64` so that it vectorises.
//!
//! A residue is kept between about −p/2 and p/2. A product then has 42 bits, so 2,000 of them sum
//! exactly in the 53-bit mantissa of an `f64`.

use super::compact_int::CompactInt;
use super::field::{Field, ResidueRing};
use dashu_int::IBig;
use multiversion::multiversion;

/// The exclusive upper bound on the primes.
pub const PRIME_LIMIT: u32 = 1 << 22;
/// Rounding may leave a residue just beyond p/2.
pub const MAX_RESIDUE: u64 = PRIME_LIMIT as u64 / 2 + 2;
/// Integers below this are exact, with headroom for the multiple of p that reduction subtracts.
pub const MAX_EXACT_SUM: u64 = (1 << f64::MANTISSA_DIGITS) - 2 * PRIME_LIMIT as u64;
/// How many products may be added to a residue before reducing.
pub const PRODUCTS_PER_SUM: usize = 1024;
const _: () = assert!((PRODUCTS_PER_SUM as u64 + 1) * MAX_RESIDUE.pow(2) < MAX_EXACT_SUM);

/// Arithmetic modulo one prime. As a [`Field`], it also accepts a composite modulus.
#[derive(Clone, Copy, Debug)]
pub struct PrimeField {
    pub prime: f64,
    pub reciprocal: f64,
}

/// Adding and then subtracting this rounds to an integer, without a special instruction.
pub const ROUNDING_BIAS: f64 = (3u64 << 51) as f64;

#[inline(always)]
pub fn round_to_nearest(value: f64) -> f64 {
    value + ROUNDING_BIAS - ROUNDING_BIAS
}

impl PrimeField {
    pub fn new(prime: u32) -> Self {
        Self { prime: prime.into(), reciprocal: 1.0 / f64::from(prime) }
    }

    #[inline(always)]
    pub fn reduce(self, value: f64) -> f64 {
        value - round_to_nearest(value * self.reciprocal) * self.prime
    }

    pub fn modulus(self) -> u32 {
        self.prime as u32
    }

    pub fn reduce_integer(self, value: &CompactInt) -> f64 {
        match value {
            CompactInt::Small(value) => self.embed_word(*value),
            CompactInt::Big(value) => self.embed_integer(value),
        }
    }

    /// Inverts `value`, which must be coprime to the modulus.
    pub fn invert(self, value: f64) -> f64 {
        self.try_invert(&value).expect("the value is coprime to the modulus")
    }
}

impl Field for PrimeField {
    type Element = f64;

    #[inline(always)]
    fn embed_word(&self, value: i64) -> f64 {
        let is_exact = value.unsigned_abs() < 1 << 50;
        self.reduce(if is_exact { value } else { value % i64::from(self.modulus()) } as f64)
    }

    #[inline(always)]
    fn negate(&self, value: &f64) -> f64 {
        -value
    }

    #[inline(always)]
    fn add_term(&self, sum: &mut f64, lhs: &f64, rhs: &f64) {
        *sum += lhs * rhs;
    }

    #[inline(always)]
    fn normalize(&self, sum: &mut f64) {
        *sum = self.reduce(*sum);
    }

    /// Uses the extended Euclidean algorithm.
    fn try_invert(&self, value: &f64) -> Option<f64> {
        let prime = self.modulus() as i32;
        let mut remainders = (prime, (*value as i32).rem_euclid(prime));
        let mut factors = (0, 1);
        while remainders.1 != 0 {
            let quotient = remainders.0 / remainders.1;
            remainders = (remainders.1, remainders.0 - quotient * remainders.1);
            factors = (factors.1, factors.0 - quotient * factors.1);
        }
        (remainders.0 == 1).then(|| self.reduce(factors.0.into()))
    }
}

impl ResidueRing for PrimeField {
    fn embed_integer(&self, value: &IBig) -> f64 {
        self.reduce((value % i64::from(self.modulus())) as f64)
    }

    #[inline]
    fn to_integer(&self, value: &f64) -> IBig {
        (if *value < 0.0 { value + self.prime } else { *value } as u32).into()
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn reduce_all(cells: &mut [f64], field: PrimeField) {
    for cell in cells {
        *cell = field.reduce(*cell);
    }
}

/// Subtracts `weights[i]` times the `i`th of `rows` from `target`, for every weight.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub fn subtract_rows(target: &mut [f64], rows: &[f32], weights: &[f64]) {
    // Each entry of the target stays in a register across several rows.
    const ROWS_PER_GROUP: usize = 4;
    let (groups, rest) = weights.as_chunks::<ROWS_PER_GROUP>();
    let width = target.len();
    for (index, weights) in groups.iter().enumerate() {
        let rows = &rows[index * ROWS_PER_GROUP * width..];
        subtract_first_rows(target, rows, weights);
    }
    for (index, weight) in (weights.len() - rest.len()..).zip(rest) {
        subtract_first_rows(target, &rows[index * width..], &[*weight]);
    }
}

#[inline(always)]
fn subtract_first_rows<const N: usize>(target: &mut [f64], rows: &[f32], weights: &[f64; N]) {
    let width = target.len();
    let rows: [&[f32]; N] = std::array::from_fn(|row| &rows[row * width..][..width]);
    for column in 0..width {
        let mut sum = target[column];
        for row in 0..N {
            sum -= f64::from(rows[row][column]) * weights[row];
        }
        target[column] = sum;
    }
}
