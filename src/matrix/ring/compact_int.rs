//! An integer type for matrices whose entries are nearly all small.

use dashu_base::{BitTest, Sign};
use dashu_int::{IBig, Word};

/// An integer. It is half the size of an `IBig`, and faster when small, as nearly all entries are.
#[derive(Clone, Debug)]
pub enum CompactInt {
    Small(i64),
    Big(Box<IBig>),
}

impl CompactInt {
    pub fn new(value: IBig) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Box::new(value)), Self::Small)
    }

    #[inline]
    pub fn into_big(self) -> IBig {
        match self {
            Self::Small(value) => value.into(),
            Self::Big(value) => *value,
        }
    }

    pub fn to_big(&self) -> IBig {
        match self {
            Self::Small(value) => (*value).into(),
            Self::Big(value) => IBig::clone(value),
        }
    }

    /// Returns the bit length of the magnitude.
    #[inline]
    pub fn bit_length(&self) -> usize {
        match self {
            Self::Small(value) => value.unsigned_abs().bit_len(),
            Self::Big(value) => count_magnitude_bits(value),
        }
    }

    /// Returns `(f, k)` such that the value is `f × 2^k`, to within one part in 2⁵².
    #[inline]
    pub fn to_float(&self) -> (f64, usize) {
        match self {
            Self::Small(value) => (*value as f64, 0),
            Self::Big(value) => {
                let shift = count_magnitude_bits(value).saturating_sub(64);
                let (sign, words) = value.as_sign_words();
                let magnitude = extract_bits(words, shift) as f64;
                (if sign == Sign::Negative { -magnitude } else { magnitude }, shift)
            }
        }
    }
}

/// Returns the bit length of the magnitude of `value`.
#[inline]
pub fn count_magnitude_bits(value: &IBig) -> usize {
    let (_, words) = value.as_sign_words();
    let leading_zeros = words.last().map_or(0, |word| word.leading_zeros());
    words.len() * Word::BITS as usize - leading_zeros as usize
}

/// Returns the 64 bits of `words` from bit `start` up.
#[inline]
pub fn extract_bits(words: &[Word], start: usize) -> u64 {
    const WORD_BITS: usize = Word::BITS as usize;
    let mut window: u128 = 0;
    for offset in 0..=64 / WORD_BITS {
        let word = words.get(start / WORD_BITS + offset).copied().unwrap_or(0);
        window |= u128::from(word) << (offset * WORD_BITS);
    }
    (window >> (start % WORD_BITS)) as u64
}
