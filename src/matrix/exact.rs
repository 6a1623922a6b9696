//! An exact rational result, and its decimal rounding.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;
use std::fmt::{self, Display};

/// A rational number in lowest terms. Its `Display` is `-2` or `497/8`.
///
/// ```
/// let value = "[[2, 0], [0, -1/3]]".parse::<parlour::Matrix>()?.determinant()?;
/// assert_eq!((value.numerator(), value.denominator()), ("-2".into(), "3".into()));
/// assert_eq!(value.rounded(3), "-0.667");
/// # Ok::<(), parlour::MatrixError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exact(pub(super) RBig);

impl Exact {
    /// Returns the numerator in decimal, with its sign.
    pub fn numerator(&self) -> String {
        self.0.numerator().to_string()
    }

    /// Returns the denominator in decimal. It is positive, and `1` for an integer.
    pub fn denominator(&self) -> String {
        self.0.denominator().to_string()
    }

    /// Returns whether the value is zero. For a determinant, this means that the matrix is
    /// singular.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Returns the nearest `f64`, which is infinite or zero beyond that type's range.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// Rounds to `digits` significant digits (at least one), halves away from zero: `62.1`,
    /// `5.52e+2053`. A value that needs fewer digits is not padded.
    pub fn rounded(&self, digits: usize) -> String {
        self.round_to_digits(digits).0
    }

    /// Returns the value rounded to `digit_count` significant digits, and whether that is exact.
    pub(crate) fn round_to_digits(&self, digit_count: usize) -> (String, bool) {
        if self.is_zero() {
            return ("0".into(), true);
        }
        let numerator = self.0.numerator().unsigned_abs();
        let denominator = self.0.denominator();
        let digit_count = digit_count.max(1);
        let power_of_ten = |power: isize| UBig::from(10u8).pow(power.max(0).unsigned_abs());
        let scale_fraction =
            |shift: isize| (&numerator * power_of_ten(shift), denominator * power_of_ten(-shift));
        // The decimal exponent of the leading digit: start from a lower bound and increment.
        let mut exponent = ((numerator.bit_len() as f64 - denominator.bit_len() as f64 - 1.0)
            * 2f64.log10())
        .floor() as isize
            - 1;
        while matches!(scale_fraction(-exponent - 1), (numerator, denominator) if numerator >= denominator)
        {
            exponent += 1;
        }
        let (numerator, denominator) = scale_fraction(digit_count as isize - 1 - exponent);
        let is_exact = (&numerator % &denominator).is_zero();
        let mut digits = ((numerator * 2u8 + &denominator) / (denominator * 2u8)).to_string();
        exponent += (digits.len() - digit_count) as isize;
        digits.truncate(if is_exact { digits.trim_end_matches('0').len() } else { digit_count });
        let sign = if self.0 < RBig::ZERO { "-" } else { "" };
        (format!("{sign}{}", format_decimal(&digits, exponent, digit_count)), is_exact)
    }
}

/// Formats `digits` with a decimal point, where `exponent` is the power of ten of the leading
/// digit. Uses scientific notation for an exponent below -6 or from `max_width` up.
pub(super) fn format_decimal(digits: &str, exponent: isize, max_width: usize) -> String {
    let insert_point = |point_index: usize| match digits.split_at_checked(point_index) {
        Some((integer_part, fraction_part)) if !fraction_part.is_empty() => {
            format!("{integer_part}.{fraction_part}")
        }
        _ => format!("{digits:0<point_index$}"),
    };
    match exponent {
        -6..0 => format!("0.{}{digits}", "0".repeat(exponent.unsigned_abs() - 1)),
        0.. if exponent.unsigned_abs() < max_width.min(usize::from(u16::MAX)) => {
            insert_point(exponent.unsigned_abs() + 1)
        }
        _ => format!("{}e{exponent:+}", insert_point(1)),
    }
}

impl Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_requested_digit_count() {
        for (value, digit_count, expected) in [
            ("497/8", 3, "62.1"),
            ("497/8", 4, "62.13"),
            ("497/8", 9, "62.125"),
            ("-1/3000", 2, "-0.00033"),
            ("9996/10", 3, "1.00e+3"),
            ("1000", 4, "1000"),
            ("1/1000", 4, "0.001"),
            ("123456789", 3, "1.23e+8"),
            ("1/30000000000", 1, "3e-11"),
            ("0", 5, "0"),
        ] {
            assert_eq!(Exact(value.parse().unwrap()).rounded(digit_count), expected, "{value}");
        }
    }
}
