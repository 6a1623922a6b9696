//! Parsing a number in any notation of the grammar.

use super::error::{NumberError, classify_invalid_cell};
use super::{MAX_DIGIT_COUNT, NumberFormat};
use crate::matrix::Number;
use crate::matrix::input::table::classify::is_digits;
use crate::text::format::narrow_char;
use dashu_int::IBig;
use dashu_ratio::RBig;
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const MAX_WRAPPER_DEPTH: usize = 4;

static DECIMAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9.,' _]+?)(?:L|`[0-9.]*)?(?:(?:[eEdD]|\*\^| ?(?:[x×*·]|\\times|\\cdot) ?10(?:\^|\*\*))([-+]?[0-9]+|\([-+]?[0-9]+\)|\{[-+]?[0-9]+\}))?$")
        .expect("the pattern is valid")
});

/// Returns whether `character` is a dash that is typed or typeset as a minus sign.
pub const fn is_dash(character: char) -> bool {
    matches!(character, '−' | '–' | '—' | '‐' | '‑' | '‒' | '﹣')
}

/// Returns whether `character` has no width and no mathematical meaning.
pub const fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub fn parse_general(cell: &str, number_format: NumberFormat) -> Result<Number, NumberError> {
    if cell.len() > 3 * MAX_DIGIT_COUNT {
        return Err(if cell.bytes().take(99).any(|byte| byte.is_ascii_digit()) {
            NumberError::TooLong
        } else {
            NumberError::Malformed
        });
    }
    let normalize_char = |character| match character {
        _ if is_dash(character) => '-',
        '⁄' | '∕' => '/',
        '’' => '\'',
        _ if character.is_whitespace() => ' ',
        _ => narrow_char(character),
    };
    let text: Cow<str> = if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        cell.into()
    } else {
        cell.chars().filter(|&character| !is_invisible(character)).map(normalize_char).collect()
    };
    parse_signed(&text, number_format, 0).map_err(|error| {
        if error == NumberError::Malformed { classify_invalid_cell(text.trim()) } else { error }
    })
}

fn parse_signed(
    text: &str,
    number_format: NumberFormat,
    depth: usize,
) -> Result<Number, NumberError> {
    let text = text.trim();
    if depth > MAX_WRAPPER_DEPTH {
        return Err(NumberError::Malformed);
    }
    let parse_inner = |text| parse_signed(text, number_format, depth + 1);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    let number = if let Some(inner_text) = strip_wrapper(unsigned) {
        parse_inner(inner_text)?
    } else if let Some((numerator, denominator)) =
        split_latex_fraction(unsigned).or_else(|| split_constructor_call(unsigned))
    {
        divide_numbers(&parse_inner(numerator)?, &parse_inner(denominator)?)?
    } else if let Some((integer_part, part)) = split_mixed_number(unsigned) {
        let integer_part =
            if integer_part.is_empty() { Ok(IBig::ZERO) } else { parse_integer(integer_part) }?;
        Number::new(RBig::from(integer_part) + parse_inner(&part?)?.to_rational(), 0)
    } else if let Some((numerator, denominator)) =
        unsigned.split_once("//").or_else(|| unsigned.split_once('/'))
    {
        // In `1/2*10^3` the power of ten is a factor, so leave it to the formula parser.
        let has_product = !denominator.starts_with('{')
            && denominator.contains("10")
            && denominator.contains(['^', '*'])
            && !denominator.contains("*^");
        if denominator.contains('/') || numerator.starts_with(['-', '+']) || has_product {
            return Err(NumberError::Malformed);
        }
        divide_numbers(&parse_inner(numerator)?, &parse_inner(denominator)?)?
    } else {
        parse_decimal(unsigned, number_format)?
    };
    Ok(if text.starts_with('-') { number.negate() } else { number })
}

/// Strips enclosing braces, quotes, or Markdown's delimiters for mathematics or bold.
fn strip_wrapper(text: &str) -> Option<&str> {
    let inside = |(open, close): (&str, &str)| {
        let inside = text.strip_circumfix(open, close)?;
        // The braces of `{1}/{2}` are two pairs.
        (!inside.contains(&format!("{close}/{open}"))).then_some(inside)
    };
    [("{", "}"), ("$", "$"), ("**", "**"), ("'", "'"), ("\"", "\"")].into_iter().find_map(inside)
}

/// Splits a mixed number such as `1½`, `1¹⁄₂` or `1 1/2` into its integer part and its fraction in
/// ASCII.
fn split_mixed_number(text: &str) -> Option<(&str, Result<String, NumberError>)> {
    let is_superscript = |character| matches!(character, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹');
    let integer_part = match text.split_once('/') {
        None => text.strip_suffix(|last| matches!(last, '¼'..='¾' | '⅐'..='⅞'))?,
        Some((numerator, denominator)) if numerator.ends_with(is_superscript) => {
            let is_subscript = denominator.chars().all(|character| matches!(character, '₀'..='₉'));
            is_subscript.then(|| numerator.trim_end_matches(is_superscript))?
        }
        Some((numerator, denominator)) => {
            let (integer_part, numerator) = numerator.split_once(' ')?;
            let is_proper = (numerator.len(), numerator) < (denominator.len(), denominator);
            if !([integer_part, numerator, denominator].into_iter().all(is_digits) && is_proper) {
                return None;
            } else if numerator.len() == 3 && integer_part.len() <= 3 {
                return Some((integer_part, Err(NumberError::AmbiguousSpacing)));
            }
            integer_part
        }
    };
    let part: String = text[integer_part.len()..].nfkc().collect();
    Some((integer_part.trim_end(), Ok(part.replace('⁄', "/"))))
}

fn divide_numbers(numerator: &Number, denominator: &Number) -> Result<Number, NumberError> {
    if denominator.is_zero() {
        return Err(NumberError::ZeroDenominator);
    }
    Ok(Number::new(
        numerator.significand() / denominator.significand(),
        numerator.exponent() - denominator.exponent(),
    ))
}

/// Splits `\frac{3}{2}` or `\frac12` into its numerator and denominator.
fn split_latex_fraction(text: &str) -> Option<(&str, &str)> {
    let parts = ["\\frac", "\\tfrac", "\\dfrac", "\\sfrac", "\\nicefrac"]
        .iter()
        .find_map(|name| text.strip_prefix(name))?
        .trim();
    match parts.strip_prefix('{') {
        Some(braced) => braced
            .strip_suffix('}')?
            .split_once('}')
            .and_then(|(numerator, rest)| Some((numerator, rest.trim().strip_prefix('{')?))),
        None => parts.split_at_checked(1).filter(|_| parts.len() == 2),
    }
}

/// Splits a constructor call such as `np.float64(2.0)` or `Fraction(1, 3)` into a numerator and a
/// denominator.
fn split_constructor_call(text: &str) -> Option<(&str, &str)> {
    let (name, inside) = text.strip_suffix(')')?.split_once('(')?;
    let (module, name) = name.split_once('.').unwrap_or(("", name));
    let is_integer = !inside.contains(['.', '/', 'e', 'E']);
    let is_number = match (module, name) {
        ("" | "fractions", "Fraction")
        | ("" | "sp" | "sym" | "sympy", "Rational")
        | ("", "mpq") => {
            return Some(inside.split_once(',').unwrap_or((inside, "1")));
        }
        ("np" | "numpy", "float16" | "float32" | "float64")
        | ("" | "sp" | "sym" | "sympy", "S" | "Float")
        | ("", "float" | "Decimal" | "sym" | "mpf") => true,
        (
            "np" | "numpy",
            "int8" | "int16" | "int32" | "int64" | "uint8" | "uint16" | "uint32" | "uint64",
        )
        | ("" | "sp" | "sym" | "sympy", "Integer")
        | ("", "int" | "mpz") => is_integer,
        _ => false,
    };
    (is_number && !inside.contains(',')).then_some((inside, "1"))
}

fn parse_decimal(text: &str, number_format: NumberFormat) -> Result<Number, NumberError> {
    // Plain digits and most formulas skip the regex, which takes longer to compile than a small
    // matrix takes to solve.
    let (mantissa, power) = if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        (text, None)
    } else if text.ends_with(|last: char| last.is_alphabetic() && last != 'L') {
        return Err(NumberError::Malformed);
    } else {
        let captures = DECIMAL.captures(text).ok_or(NumberError::Malformed)?;
        (captures.get(1).map_or("", |part| part.as_str()), captures.get(2))
    };
    let (integer_part, fraction_digits) =
        mantissa.split_once(number_format.decimal_separator).unwrap_or((mantissa, ""));
    // A decimal comma needs digits on both sides, or "1, 2" could be read as two decimals.
    if number_format.decimal_separator == ','
        && mantissa.contains(',')
        && (integer_part.is_empty() || fraction_digits.is_empty())
    {
        return Err(NumberError::Malformed);
    }
    let digits = remove_grouping(integer_part, number_format).ok_or(NumberError::Malformed)?
        + fraction_digits;
    let power: i64 = power
        .map_or(Ok(0), |power| power.as_str().trim_matches(['(', ')', '{', '}']).parse::<i32>())
        .map_err(|_| NumberError::TooLong)?
        .into();
    let exponent = power - fraction_digits.len() as i64;
    if (digits.len() as i64 + exponent.max(0)).max(-exponent) > MAX_DIGIT_COUNT as i64 {
        return Err(NumberError::TooLong);
    }
    Ok(Number::new(parse_integer(&digits)?.into(), exponent as i32))
}

fn parse_integer(digits: &str) -> Result<IBig, NumberError> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::Malformed);
    }
    digits.parse().map_err(|_| NumberError::Malformed)
}

/// Removes the separators from `1,234,567`, if all groups have three digits and the same separator.
fn remove_grouping(integer_part: &str, number_format: NumberFormat) -> Option<String> {
    let Some(separator) = integer_part.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(integer_part.into());
    };
    let (first, rest) = integer_part.split_once(separator)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(separator).all(|group| group.len() == 3);
    (is_grouped && (number_format.allows_grouping || separator == '_'))
        .then(|| integer_part.replace(separator, ""))
}
