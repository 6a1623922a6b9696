//! A rational matrix entry.

use super::exact::format_decimal;
use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::fmt::{self, Display};

/// A significand times a power of ten. The exponent is stored separately, so that `1e99999` costs
/// nothing until the size of the whole matrix has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Small(i64, i32),
    Big(Box<RBig>, i32),
}

impl Number {
    pub const ONE: Self = Self::Small(1, 0);

    /// Creates `numerator / denominator` × 10^`exponent`. Returns `None` if `denominator` is zero.
    pub fn from_fraction(numerator: IBig, denominator: IBig, exponent: i32) -> Option<Self> {
        (!denominator.is_zero())
            .then(|| Self::new(RBig::from_parts_signed(numerator, denominator), exponent))
    }

    pub fn new(value: RBig, exponent: i32) -> Self {
        match i64::try_from(value.numerator()) {
            Ok(small) if value.is_int() && small != i64::MIN => Self::Small(small, exponent),
            _ => Self::Big(Box::new(value), exponent),
        }
    }

    #[inline]
    pub fn from_integer(value: IBig) -> Self {
        match i64::try_from(&value) {
            Ok(small) if small != i64::MIN => Self::Small(small, 0),
            _ => Self::Big(Box::new(value.into()), 0),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0, _))
    }

    pub const fn exponent(&self) -> i32 {
        let (Self::Small(_, exponent) | Self::Big(_, exponent)) = self;
        *exponent
    }

    /// Returns the value without its power of ten.
    pub fn significand(&self) -> RBig {
        match self {
            Self::Small(value, _) => (*value).into(),
            Self::Big(value, _) => RBig::clone(value),
        }
    }

    pub fn to_rational(&self) -> RBig {
        match self.exponent() {
            0 => self.significand(),
            exponent => self.significand() * compute_power_of_ten(exponent.into()),
        }
    }

    pub fn negate(self) -> Self {
        match self {
            Self::Small(value, exponent) => Self::Small(-value, exponent),
            Self::Big(value, exponent) => Self::Big(Box::new(-*value), exponent),
        }
    }

    pub fn multiply_by(&self, other: &Self) -> Self {
        Self::new(self.significand() * other.significand(), self.exponent() + other.exponent())
    }

    /// Estimates the number of digits with the exponent expanded.
    #[inline]
    pub fn estimate_digit_count(&self) -> usize {
        let bits = match self {
            Self::Small(value, _) => value.unsigned_abs().bit_width() as usize,
            Self::Big(value, _) => value.numerator().bit_len() + value.denominator().bit_len(),
        };
        let digit_count = bits * 3 / 10 + 1;
        let shift = self.exponent().unsigned_abs() as usize;
        // A negative exponent adds digits only beyond the length of the significand.
        if self.exponent() < 0 { digit_count.max(shift) } else { digit_count + shift }
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::Small(0, 0)
    }
}

pub fn compute_power_of_ten(exponent: i64) -> RBig {
    let power = UBig::from(10u8).pow(exponent.unsigned_abs() as usize);
    if exponent < 0 { RBig::from_parts(IBig::ONE, power) } else { power.into() }
}

/// Preserves the input's style: a decimal is formatted as a decimal.
impl Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let significand = self.significand();
        if !significand.is_int() || self.is_zero() {
            return self.to_rational().fmt(formatter);
        }
        let digits = significand.numerator().unsigned_abs().to_string();
        let exponent = digits.len() as isize - 1 + self.exponent() as isize;
        let sign = if significand < RBig::ZERO { "-" } else { "" };
        write!(
            formatter,
            "{sign}{}",
            format_decimal(digits.trim_end_matches('0'), exponent, digits.len() + 6)
        )
    }
}
