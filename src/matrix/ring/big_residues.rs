//! Arithmetic modulo a number of any size.

use super::field::{Field, ResidueRing};
use dashu_base::{ExtendedGcd, Sign};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

/// The integers modulo a large number. A residue has either sign, and a magnitude below the
/// modulus.
pub struct BigResidues {
    modulus: UBig,
    divisor: ConstDivisor,
}

impl BigResidues {
    pub fn new(modulus: &UBig) -> Self {
        Self { modulus: modulus.clone(), divisor: ConstDivisor::new(modulus.clone()) }
    }
}

impl Field for BigResidues {
    type Element = IBig;

    fn embed_word(&self, value: i64) -> IBig {
        self.embed_integer(&value.into())
    }

    fn negate(&self, value: &IBig) -> IBig {
        -value
    }

    fn add_term(&self, sum: &mut IBig, lhs: &IBig, rhs: &IBig) {
        if !rhs.is_zero() {
            *sum += lhs * rhs;
        }
    }

    fn normalize(&self, sum: &mut IBig) {
        *sum %= &self.divisor;
    }

    fn try_invert(&self, value: &IBig) -> Option<IBig> {
        invert_modulo(value, &self.modulus)
    }
}

impl ResidueRing for BigResidues {
    fn embed_integer(&self, value: &IBig) -> IBig {
        value % &self.divisor
    }

    fn to_integer(&self, value: &IBig) -> IBig {
        if value.sign() == Sign::Negative { value + &self.modulus } else { value.clone() }
    }
}

/// Returns an inverse of `value` modulo `modulus`, of either sign, or `None` if it has none.
pub fn invert_modulo(value: &IBig, modulus: &UBig) -> Option<IBig> {
    if value.is_one() {
        return Some(IBig::ONE);
    }
    let (divisor, inverse, _) = value.gcd_ext(modulus.as_ibig());
    divisor.is_one().then_some(inverse)
}
