//! Brackets directly after a name. An index or a function's argument is never a factor.

use crate::matrix::input::table::classify::is_digits;
use crate::matrix::input::table::split;
use crate::matrix::ring::formula::{FormulaError, Symbol};

/// The longest text in brackets that is checked for being an index.
const MAX_INDEX_BYTES: usize = 24;

/// Splits a short bracketed text from the start of `text`. Returns its contents and the rest.
fn split_short_group(text: &str, [opener, closer]: [char; 2]) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(opener)?;
    let end = inside[..inside.floor_char_boundary(MAX_INDEX_BYTES)].find(closer)?;
    Some((inside[..end].trim(), &inside[end + 1..]))
}

/// Splits the index of `x[1]` from `text`, and returns it as a subscript with the rest. If
/// `allows_pair`, `a[1,2]` and `a[1][2]` are indices too, rather than multiples of a row.
pub fn split_index(text: &str, allows_pair: bool) -> Option<(String, &str)> {
    let (inside, mut rest) = split_short_group(text, ['[', ']'])?;
    let mut indices = Vec::from_iter(inside.split(',').map(str::trim));
    if let Some((second_index, after)) = split_short_group(rest, ['[', ']']) {
        indices.push(second_index);
        rest = after;
    }
    let separator = if indices.iter().all(|index| index.len() == 1) { "" } else { "_" };
    (indices.iter().all(|index| is_digits(index)) && indices.len() <= 1 + usize::from(allows_pair))
        .then(|| (indices.join(separator), rest))
}

/// Fails if `after`, the text after `symbol`, starts like an index or an argument: `(1)`, `(t)` or,
/// if `is_entry`, `[n - 1]`.
pub fn reject_symbol_argument(
    symbol: Symbol,
    after: &str,
    is_entry: bool,
) -> Result<(), FormulaError> {
    if let Some((inside, _)) = split_short_group(after, ['(', ')']) {
        let is_one_letter = inside.chars().count() == 1 && inside.starts_with(char::is_alphabetic);
        if is_digits(inside) || is_one_letter {
            return Err(FormulaError::ambiguous(format!(
                "({inside}) after it may be an index or an argument, or a factor. Write {symbol}_{inside} for one symbol, or {symbol}*{inside}"
            )));
        }
    } else if is_entry
        && split_short_group(after, ['[', ']']).is_some_and(|(inside, _)| !inside.contains(';'))
    {
        return Err(FormulaError::ambiguous(format!(
            "the bracket after it may be an index or a factor. An index is a number, as in {symbol}[1]. For a product, write *"
        )));
    }
    Ok(())
}

/// Fails if `after`, the text after a matrix, starts with indices such as `(1, 2)`, `[:, 0]`, `[-1]`,
/// `(B)` or `([1 2])`.
pub fn reject_matrix_index(after: &str) -> Result<(), FormulaError> {
    let is_index = |character: char| character.is_ascii_digit() || ",:-[] ".contains(character);
    let is_name = |inside: &str| inside.len() == 1 && inside.starts_with(char::is_alphabetic);
    let group = Some(&after[..after.floor_char_boundary(MAX_INDEX_BYTES)])
        .filter(|start| start.starts_with(['(', '[']))
        .and_then(split::split_first_group)
        .filter(|(inside, _)| inside.chars().all(is_index) || is_name(inside));
    let Some((inside, _)) = group else { return Ok(()) };
    // Several rows, or a row split by spaces in square brackets, are a factor.
    let is_factor = after.starts_with('[')
        && (inside.matches('[').count() > 1
            || !inside.contains([',', ':']) && inside.trim().contains(' '));
    if is_factor {
        return Ok(());
    }
    Err(FormulaError::unsupported(
        "is followed by an index, which is not supported. For a product, write *",
    ))
}
