//! Selecting the narrowest residue type for a modulus.

use super::big_residues::BigResidues;
use super::prime_field::{PRIME_LIMIT, PrimeField};
use super::word_residues::WordResidues;
use dashu_int::UBig;

/// The narrowest implementation of the integers modulo some number.
pub enum AnyResidueRing {
    Float(PrimeField),
    Word(WordResidues),
    Big(BigResidues),
}

impl AnyResidueRing {
    pub fn new(modulus: &UBig) -> Self {
        match u64::try_from(modulus) {
            Ok(word) if word < PRIME_LIMIT.into() => Self::Float(PrimeField::new(word as u32)),
            Ok(word) => Self::Word(WordResidues::new(word)),
            Err(_) => Self::Big(BigResidues::new(modulus)),
        }
    }
}

/// Evaluates `$body` with `$ring` bound to the narrowest [`ResidueRing`](super::field::ResidueRing) for `$modulus`.
macro_rules! with_residue_ring {
    ($modulus:expr, |$ring:ident| $body:expr) => {{
        use $crate::matrix::ring::residues::AnyResidueRing;
        match &AnyResidueRing::new($modulus) {
            AnyResidueRing::Float($ring) => $body,
            AnyResidueRing::Word($ring) => $body,
            AnyResidueRing::Big($ring) => $body,
        }
    }};
}
pub(crate) use with_residue_ring;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::ring::field::{Field, ResidueRing};
    use crate::random::SeededRng;
    use dashu_base::{Gcd, RemEuclid};
    use dashu_int::IBig;

    #[test]
    fn residue_arithmetic_matches_integer_arithmetic() {
        let mut rng = SeededRng::new(1);
        let boundaries = [1u128 << 22, 1 << 32, 1 << 63, 1 << 64, 1 << 127];
        let near_boundaries = boundaries.into_iter().flat_map(|power| power - 2..=power + 1);
        for modulus in (2..12).chain(near_boundaries).map(UBig::from) {
            let half = IBig::from(&modulus / 2u8);
            let mut values = vec![IBig::ZERO, IBig::NEG_ONE, -&half, &half + 1, half];
            values.extend((0..5).map(|_| IBig::from(rng.next_u64() as i64).pow(3)));
            let reduce = |value: IBig| IBig::from(value.rem_euclid(modulus.as_ibig()));
            with_residue_ring!(&modulus, |ring| {
                for (lhs, rhs) in
                    values.iter().flat_map(|lhs| values.iter().map(move |rhs| (lhs, rhs)))
                {
                    let factors = [lhs, rhs].map(|value| ring.embed_integer(value));
                    let mut sum = ring.embed_word(i64::MIN);
                    ring.add_term(&mut sum, &ring.negate(&factors[0]), &factors[1]);
                    ring.normalize(&mut sum);
                    assert_eq!(ring.to_integer(&sum), reduce(i64::MIN - lhs * rhs), "{modulus}");
                    let product = ring
                        .try_invert(&factors[0])
                        .map(|inverse| ring.to_integer(&ring.multiply(&inverse, &factors[0])));
                    assert_eq!(product, lhs.gcd(&modulus).is_one().then_some(IBig::ONE));
                }
            });
        }
    }
}
