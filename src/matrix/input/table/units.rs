//! Numbers in special notations. Each notation that occurs produces a note.

use super::classify::is_digits;
use super::numeral::{self, NumberFormat};
use crate::matrix::Number;

const CURRENCIES: [&str; 19] = [
    "US$", "R$", "A$", "C$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "zł", "kr", "Kč", "CHF",
    "USD", "EUR", "GBP",
];

/// A notation for a number other than plain digits, such as `90%` or `$1.00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Boolean,
    PerCent,
    Currency,
    Accounting,
    /// A three-digit exponent, for which Fortran omits the `E`.
    Fortran,
}

impl Unit {
    pub const fn note_text(self) -> &'static str {
        match self {
            Self::Boolean => "read true as 1 and false as 0",
            Self::PerCent => "read per cent as hundredths: 90% is 0.9",
            Self::Currency => "left out the currency signs",
            Self::Accounting => "read brackets as a minus sign, as in accounts: (1) is -1",
            Self::Fortran => "read Fortran's exponents without an E: 0.5-100 is 0.5E-100",
        }
    }
}

/// Parses `cell`, and returns the number with the notations that it uses.
pub fn parse_with_units(cell: &str, number_format: NumberFormat) -> Option<(Number, Vec<Unit>)> {
    if let Some(value) = parse_boolean(cell) {
        Some((Number::Small(value.into(), 0), vec![Unit::Boolean]))
    } else if let Some(number) = parse_fortran(cell) {
        Some((number, vec![Unit::Fortran]))
    } else if number_format.allows_units {
        parse_affixed_number(cell, number_format)
    } else {
        None
    }
}

pub fn parse_boolean(cell: &str) -> Option<bool> {
    match cell {
        "True" | "TRUE" | "true" | "np.True_" => Some(true),
        "False" | "FALSE" | "false" | "np.False_" => Some(false),
        _ => None,
    }
}

/// Returns whether `cell` is like `0.5000E+00`. Only in a table with such cells is `0.5000-100` not
/// a subtraction.
pub fn has_fortran_exponent(cell: &str) -> bool {
    cell.contains(['E', 'D']) && numeral::parse_number(cell, NumberFormat::CODE).is_ok()
}

fn parse_fortran(cell: &str) -> Option<Number> {
    let (mantissa, exponent) = cell.split_at_checked(cell.len().checked_sub(4)?)?;
    let is_exponent = exponent.strip_prefix(['-', '+']).is_some_and(is_digits);
    let is_plain = mantissa.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
    if !(is_exponent && is_plain && mantissa.contains('.')) {
        return None;
    }
    numeral::parse_number(&format!("{mantissa}E{exponent}"), NumberFormat::CODE).ok()
}

/// Parses a cell such as `90%`, `-$1.00`, `1,50 €`, `(1)` or `$ (1.00)`.
fn parse_affixed_number(cell: &str, number_format: NumberFormat) -> Option<(Number, Vec<Unit>)> {
    let mut units = Vec::new();
    let mut is_negative = false;
    let mut rest = cell.trim();
    loop {
        let without_currency =
            CURRENCIES.iter().find_map(|sign| rest.strip_prefix(sign).or(rest.strip_suffix(sign)));
        let in_brackets = rest.strip_circumfix('(', ')');
        let (unit, inner) = if let Some(inner) = without_currency {
            (Some(Unit::Currency), inner)
        } else if let Some(inner) = rest.strip_suffix('%') {
            (Some(Unit::PerCent), inner)
        } else if let Some(inner) = in_brackets {
            (Some(Unit::Accounting), inner)
        } else if let Some(inner) = rest.strip_prefix(['-', '−']) {
            (None, inner)
        } else {
            break;
        };
        let is_negation = matches!(unit, None | Some(Unit::Accounting));
        if is_negation && is_negative || unit.is_some_and(|unit| units.contains(&unit)) {
            return None;
        }
        is_negative |= is_negation;
        units.extend(unit);
        rest = inner.trim();
    }
    // Accounting formats show zero as a dash.
    if rest.is_empty() && is_negative && units == [Unit::Currency] {
        return Some((Number::Small(0, 0), units));
    }
    let mut number =
        numeral::parse_number(rest, number_format).ok().filter(|_| !units.is_empty())?;
    if units.contains(&Unit::PerCent) {
        number = number.multiply_by(&Number::Small(1, -2));
    }
    Some((if is_negative { number.negate() } else { number }, units))
}
