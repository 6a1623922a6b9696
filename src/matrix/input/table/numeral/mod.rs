//! Parsing one number exactly. This module has the fast paths, and `general` the whole grammar.
//!
//! ```text
//! number   = [sign] (wrapped | quotient | mixed)
//! mixed    = [digits] ("½" | "¹⁄₂") | digits " " digits "/" digits
//! wrapped  = "\frac{" number "}{" number "}" | type "(" number ["," number] ")" | "{" number "}" | "$" number "$"
//! quotient = decimal ["/" [sign] decimal]
//! decimal  = (digits | groups of three) [point [digits]] [exponent] | point digits [exponent]
//! exponent = ("e" | "d" | "*^" | "×10^") [sign] digits
//! ```

mod error;
mod general;

pub use error::NumberError;
pub use general::{is_dash, is_invisible};

use super::classify::is_digits;
use crate::matrix::Number;
use dashu_int::UBig;
use general::parse_general;

/// The letters that start a power of ten. Fortran has d.
pub const EXPONENT_LETTERS: [char; 4] = ['e', 'E', 'd', 'D'];
const MAX_DIGIT_COUNT: usize = 100_000;

/// The number format of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberFormat {
    pub decimal_separator: char,
    /// Whether thousands separators are allowed: spaces, apostrophes or the other of `.` and `,`.
    pub allows_grouping: bool,
    /// Whether a per cent sign, a currency sign, or parentheses for a negative number are allowed.
    pub allows_units: bool,
}

impl NumberFormat {
    /// The format of programming language literals.
    pub const CODE: Self =
        Self { decimal_separator: '.', allows_grouping: false, allows_units: false };
}

#[inline]
pub fn parse_number(cell: &str, number_format: NumberFormat) -> Result<Number, NumberError> {
    match parse_short_decimal(cell.as_bytes(), number_format.decimal_separator as u8) {
        Some(number) => Ok(number),
        None => parse_short_fraction(cell)
            .or_else(|| parse_long_decimal(cell, number_format.decimal_separator))
            .map_or_else(|| parse_general(cell, number_format), Ok),
    }
}

/// Returns whether `number` has a letter that could also be a symbol, as in `2L` and `2d-1`.
#[inline]
pub fn can_contain_symbol(number: &str) -> bool {
    let is_d = |byte: u8| byte | 32 == b'd';
    number.ends_with('L')
        || number.bytes().any(is_d)
            && number.bytes().all(|byte| is_d(byte) || b"0123456789+-".contains(&byte))
}

/// Returns the byte length of the unsigned decimal at the start of `text`, for [`parse_number`].
pub fn measure_leading_number(text: &str) -> usize {
    let bytes = text.as_bytes();
    let skip_digits = |start: usize| {
        let is_grouping = |offset: usize| {
            bytes[offset] == b'_'
                && offset > start
                && bytes.get(offset + 1).is_some_and(u8::is_ascii_digit)
        };
        (start..bytes.len())
            .find(|&offset| !bytes[offset].is_ascii_digit() && !is_grouping(offset))
            .unwrap_or(bytes.len())
    };
    let mut end = skip_digits(0);
    // In `2.^A` and `1./A` the point belongs to MATLAB's operator.
    let is_operator = |rest: &str| {
        rest.starts_with(['^', '/', '.', '*']) && !rest.starts_with("**") && !rest.starts_with("*^")
    };
    if text[end..].strip_prefix('.').is_some_and(|rest| !is_operator(rest)) {
        end = skip_digits(end + 1);
    }
    // Mathematica's precision marker.
    if text[end..].starts_with('`') && text[..end].contains('.') {
        end += 1 + text[end + 1..]
            .bytes()
            .take_while(|byte| byte.is_ascii_digit() || *byte == b'.')
            .count();
    }
    let Some(exponent_text) =
        text[end..].strip_prefix(EXPONENT_LETTERS).or(text[end..].strip_prefix("*^"))
    else {
        return end;
    };
    let start = text.len() - exponent_text.strip_prefix(['+', '-']).unwrap_or(exponent_text).len();
    let digit_count = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    if digit_count > 0 { start + digit_count } else { end }
}

/// Parses the same syntax as [`parse_short_decimal`], with too many digits for an `i64`.
fn parse_long_decimal(cell: &str, decimal_separator: char) -> Option<Number> {
    let mantissa = cell.trim_prefix('-');
    let is_all_digits =
        |text: &str| text.bytes().fold(true, |all, byte| all & byte.is_ascii_digit());
    if mantissa.len() > MAX_DIGIT_COUNT / 2
        || !mantissa.starts_with(|first: char| first.is_ascii_digit())
    {
        return None;
    }
    let number = if is_all_digits(mantissa) {
        Number::new(mantissa.parse::<UBig>().ok()?.into(), 0)
    } else {
        let (mantissa, power) = mantissa.split_once(['e', 'E']).unwrap_or((mantissa, "0"));
        let (integer_part, fraction_digits) = mantissa
            .split_once(decimal_separator)
            .filter(|(_, fraction_digits)| is_digits(fraction_digits))?;
        let exponent = i32::from(power.parse::<i16>().ok()?) - fraction_digits.len() as i32;
        if !is_all_digits(integer_part) {
            return None;
        }
        Number::new([integer_part, fraction_digits].concat().parse::<UBig>().ok()?.into(), exponent)
    };
    Some(if mantissa.len() < cell.len() { number.negate() } else { number })
}

/// The fast path for nearly every entry of a large file: a sign, up to 18 digits with a decimal
/// separator, and a short exponent.
#[inline]
pub fn parse_short_decimal(cell: &[u8], decimal_separator: u8) -> Option<Number> {
    let is_negative = *cell.first()? == b'-';
    let cell = &cell[usize::from(is_negative)..];
    let mut value = 0i64;
    let mut digit_count = 0;
    let mut integer_digit_count = None;
    let mut exponent = 0;
    let mut offset = 0;
    while let Some(&byte) = cell.get(offset) {
        if let Some(group) = cell[offset..].first_chunk().and_then(parse_eight_digits) {
            value = value.checked_mul(100_000_000)?.checked_add(group)?;
            digit_count += 8;
            offset += 8;
            continue;
        }
        offset += 1;
        match byte {
            b'0'..=b'9' => {
                value = value.checked_mul(10)?.checked_add((byte - b'0').into())?;
                digit_count += 1;
            }
            _ if byte == decimal_separator && integer_digit_count.is_none() && cell.len() < 99 => {
                integer_digit_count = Some(digit_count)
            }
            b'e' | b'E' => {
                exponent = std::str::from_utf8(&cell[offset..]).ok()?.parse::<i16>().ok()?.into();
                break;
            }
            _ => return None,
        }
    }
    (digit_count > 0).then(|| {
        Number::Small(
            if is_negative { -value } else { value },
            exponent - (digit_count - integer_digit_count.unwrap_or(digit_count)),
        )
    })
}

/// Parses `bytes` as one word, if all are digits.
#[inline]
fn parse_eight_digits(bytes: &[u8; 8]) -> Option<i64> {
    const ONES: u64 = u64::MAX / 255;
    let digits = u64::from_le_bytes(*bytes) ^ (ONES * u64::from(b'0'));
    // Adding 118 sets the top bit of a byte that is over 9.
    if (digits | digits.wrapping_add(ONES * 118)) & (ONES * 128) != 0 {
        return None;
    }
    // Each step merges adjacent groups. The earlier group is in the lower bits.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let quadruples = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((quadruples * 10_000 + (quadruples >> 32)) & 0xFFFF_FFFF) as i64)
}

/// Parses a fraction of two `i64`s, such as `-3/4`.
fn parse_short_fraction(cell: &str) -> Option<Number> {
    let (numerator, denominator) = cell
        .split_once('/')
        .filter(|(_, denominator)| denominator.starts_with(|first: char| first.is_ascii_digit()))?;
    Number::from_fraction(
        numerator.parse::<i64>().ok()?.into(),
        denominator.parse::<i64>().ok()?.into(),
        0,
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn digit_groups_parse_like_single_digits() {
        let mut rng = crate::random::SeededRng::new(1);
        for _ in 0..2000 {
            let mut text = (rng.next_u64() >> rng.next_below(64)).to_string();
            let expected = text.parse::<i64>().ok();
            assert_eq!(
                super::parse_short_decimal(text.as_bytes(), b'.'),
                expected.map(|value| super::Number::Small(value, 0))
            );
            text.insert(rng.next_below(text.len() + 1), ['/', ':', ' ', 'é'][rng.next_below(4)]);
            assert_eq!(super::parse_short_decimal(text.as_bytes(), b'.'), None, "{text}");
        }
    }
}
