//! The sequence of primes for modular arithmetic.

use super::prime_field::{PRIME_LIMIT, PrimeField};

/// The product of all the primes has 6.05 million bits.
pub const TOTAL_PRIME_BITS: usize = 6_000_000;
/// How many numbers are sieved at once.
const SEGMENT_SIZE: u32 = 1 << 12;

/// Iterates over the primes in descending order. The first segment is omitted, since its primes are
/// few and small.
pub fn iter_primes() -> impl Iterator<Item = PrimeField> + Send {
    (1..PRIME_LIMIT / SEGMENT_SIZE).rev().flat_map(|segment| sieve_segment(segment * SEGMENT_SIZE))
}

pub fn first_prime() -> PrimeField {
    const MAX_PRIME: u32 = PRIME_LIMIT - 3;
    PrimeField::new(MAX_PRIME)
}

/// Runs the sieve of Eratosthenes on the odd numbers of the segment at `start`.
fn sieve_segment(start: u32) -> impl Iterator<Item = PrimeField> {
    let end = start + SEGMENT_SIZE;
    let mut is_composite = vec![false; SEGMENT_SIZE as usize];
    for divisor in (3..=end.isqrt()).step_by(2) {
        let first_odd_multiple = (start.div_ceil(divisor) | 1) * divisor;
        for multiple in (first_odd_multiple..end).step_by(2 * divisor as usize) {
            is_composite[(multiple - start) as usize] = true;
        }
    }
    let odd_numbers = (start..end).rev().step_by(2);
    odd_numbers.filter(move |number| !is_composite[(number - start) as usize]).map(PrimeField::new)
}
