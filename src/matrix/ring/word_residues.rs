//! Arithmetic modulo a number below 2⁶⁴.

use super::field::{Field, ResidueRing};
use dashu_int::IBig;
use num_modular::{ModularUnaryOps, PreMulInv2by1};

/// The integers modulo a 64-bit number. A residue is the representative nearest zero, which saves a
/// bit in each factor of a product.
#[derive(Clone, Copy)]
pub struct WordResidues {
    modulus: u64,
    divisor: PreMulInv2by1<u64>,
}

impl WordResidues {
    pub const fn new(modulus: u64) -> Self {
        Self { modulus, divisor: PreMulInv2by1::<u64>::new(modulus) }
    }

    pub const fn modulus(&self) -> u64 {
        self.modulus
    }

    /// Returns an upper bound on the bit length of a residue's magnitude.
    pub const fn residue_bits(&self) -> usize {
        (self.modulus / 2).bit_width() as usize
    }

    /// Returns how many products may be added to a residue before [`Self::reduce_wide`].
    pub fn max_term_count(&self) -> usize {
        ((1 << 65) / u128::from(self.modulus) - 1).min(1 << 20) as usize
    }

    /// Reduces `value`, whose magnitude must be below the modulus times 2⁶³ − 1.
    #[inline(always)]
    pub fn reduce_wide(&self, value: i128) -> i64 {
        let half = (self.modulus - 1) / 2;
        let offset = (u128::from(self.modulus) << 63) + u128::from(half);
        let shift = self.divisor.shift();
        let dividend = offset.wrapping_add_signed(value) << shift;
        let (_, remainder) = self.divisor.divider().div_rem_2by1(dividend);
        (remainder >> shift).wrapping_sub(half) as i64
    }

    fn to_unsigned(self, value: i64) -> u64 {
        if value < 0 { self.modulus - value.unsigned_abs() } else { value as u64 }
    }
}

impl Field for WordResidues {
    type Element = i64;

    #[inline(always)]
    fn embed_word(&self, value: i64) -> i64 {
        let magnitude = value.unsigned_abs();
        if magnitude >= self.modulus {
            return self.reduce_wide(value.into());
        }
        let is_past_half = magnitude > self.modulus / 2;
        value.wrapping_sub(
            (self.modulus as i64).wrapping_mul(value.signum() * i64::from(is_past_half)),
        )
    }

    #[inline(always)]
    fn negate(&self, value: &i64) -> i64 {
        -value
    }

    #[inline(always)]
    fn add_term(&self, sum: &mut i64, lhs: &i64, rhs: &i64) {
        *sum = self.reduce_wide(i128::from(*sum) + i128::from(*lhs) * i128::from(*rhs));
    }

    #[inline(always)]
    fn normalize(&self, _: &mut i64) {}

    fn try_invert(&self, value: &i64) -> Option<i64> {
        let inverse = self.to_unsigned(*value).invm(&self.modulus)?;
        Some(self.reduce_wide(inverse.into()))
    }
}

impl ResidueRing for WordResidues {
    fn embed_integer(&self, value: &IBig) -> i64 {
        self.reduce_wide(value % i128::from(self.modulus))
    }

    #[inline]
    fn to_integer(&self, value: &i64) -> IBig {
        self.to_unsigned(*value).into()
    }
}
