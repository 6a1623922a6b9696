//! Testing whether a modulus is prime.

use super::field::ResidueRing;
use super::residues::with_residue_ring;
use dashu_base::{BitTest, SquareRoot};
use dashu_int::{IBig, UBig};

/// The bit length above which a modulus is not tested for primality, since that would take seconds.
pub const MAX_PRIME_BITS: usize = 4096;

/// Returns whether `number` is a prime of up to [`MAX_PRIME_BITS`] bits. The bases of its
/// Miller–Rabin test are proved sufficient below 3 × 10²⁴ (Sorenson and Webster, 2017). With the Lucas
/// test they include the Baillie–PSW test, which no known composite passes.
pub fn is_prime(number: &UBig) -> bool {
    const BASES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if let Some(&base) = BASES.iter().find(|&&base| number % base == 0) {
        return *number == base.into();
    }
    (2..=MAX_PRIME_BITS).contains(&number.bit_len())
        && with_residue_ring!(number, |ring| {
            BASES.iter().all(|&base| is_strong_probable_prime(ring, number, base))
                && is_lucas_probable_prime(ring, number)
        })
}

fn is_strong_probable_prime(ring: &impl ResidueRing, number: &UBig, base: u8) -> bool {
    let minus_one = number - 1u8;
    let halving_count = minus_one.trailing_zeros().expect("the number is above 1");
    let mut power =
        ring.raise_to_power(&ring.embed_word(base.into()), &(&minus_one >> halving_count));
    if ring.to_integer(&power) == IBig::ONE {
        return true;
    }
    for _ in 0..halving_count {
        if ring.to_integer(&power) == *minus_one.as_ibig() {
            return true;
        }
        power = ring.multiply(&power, &power);
    }
    false
}

/// The strong Lucas test with Q = 1, on the sequence V alone. `number` must be odd.
fn is_lucas_probable_prime<R: ResidueRing>(ring: &R, number: &UBig) -> bool {
    // Every Jacobi symbol over a square is 0 or 1, so the search would not end.
    if number.sqrt().sqr() == *number {
        return false;
    }
    let parameter = (3u64..)
        .find(|parameter| compute_jacobi_symbol(parameter * parameter - 4, number) == -1)
        .expect("a number that is not a square has a non-residue");
    let [two, parameter] = [2, parameter as i64].map(|value| ring.embed_word(value));
    let multiply_subtract = |lhs: &R::Element, rhs: &R::Element, subtrahend: &R::Element| {
        let mut value = ring.negate(subtrahend);
        ring.add_term(&mut value, lhs, rhs);
        ring.normalize(&mut value);
        value
    };
    let plus_one = number + 1u8;
    let halving_count = plus_one.trailing_zeros().expect("the sum is positive");
    // V(k) and V(k + 1), where k is the leading bits of `plus_one`.
    let mut terms = [two.clone(), parameter.clone()];
    for bit in (halving_count..plus_one.bit_len()).rev() {
        let index = usize::from(plus_one.bit(bit));
        terms[1 - index] = multiply_subtract(&terms[0], &terms[1], &parameter);
        terms[index] = multiply_subtract(&terms[index], &terms[index], &two);
    }
    let [mut term, _] = terms;
    if [ring.negate(&two), two.clone()]
        .iter()
        .any(|value| ring.to_integer(value) == ring.to_integer(&term))
    {
        return true;
    }
    for _ in 1..halving_count {
        if ring.is_zero(&term) {
            return true;
        }
        term = multiply_subtract(&term, &term, &two);
    }
    false
}

/// Computes the Jacobi symbol of `value` over the odd `modulus`, by quadratic reciprocity.
fn compute_jacobi_symbol(value: u64, modulus: &UBig) -> i8 {
    let Some(halving_count) = value.lowest_one() else {
        return modulus.is_one().into();
    };
    let odd_part = value >> halving_count;
    let is_negated = (halving_count % 2 == 1 && matches!(modulus % 8u8, 3 | 5))
        != (odd_part % 4 == 3 && modulus % 4u8 == 3);
    let symbol = compute_jacobi_symbol(modulus % odd_part, &odd_part.into());
    if is_negated { -symbol } else { symbol }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::ring::prime_field::PRIME_LIMIT;

    #[test]
    fn primality_matches_trial_division_and_published_values() {
        for number in (0..2000u32).chain(PRIME_LIMIT - 200..PRIME_LIMIT + 200) {
            let expected = number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0);
            assert_eq!(is_prime(&number.into()), expected, "{number}");
        }
        for (exponent, expected) in [(61, true), (67, false), (127, true), (521, true)] {
            assert_eq!(is_prime(&((UBig::ONE << exponent) - 1u8)), expected, "{exponent}");
        }
        // The least strong pseudoprimes to the first twelve and thirteen prime bases.
        assert!(!is_prime(&318_665_857_834_031_151_167_461u128.into()));
        assert!(!is_prime(&3_317_044_064_679_887_385_961_981u128.into()));
        for (offset, expected) in [(265u16, false), (267, true)] {
            assert_eq!(is_prime(&(UBig::from(10u8).pow(100) + offset)), expected, "{offset}");
        }
    }
}
