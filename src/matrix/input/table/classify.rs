//! Classifying a cell that is not a number: a label, a date, a formula or a spreadsheet error.

use crate::matrix::ring::formula::Symbol;

/// Names that only a column of row labels has.
const LABEL_NAMES: [&str; 11] =
    ["id", "index", "level_0", "row", "_row", "rowname", "rownames", "name", "label", "...1", "#"];
/// Names that a column of row labels often has, but a column of data may have too.
const KEY_NAMES: [&str; 6] = ["year", "date", "time", "month", "day", "from"];
/// Names for a column that numbers the rows.
const COUNTER_NAMES: [&str; 12] =
    ["eq", "eqn", "equation", "no", "nr", "num", "number", "idx", "obs", "item", "case", "sample"];

/// Returns whether `cell` is an error such as `#DIV/0!` in any language, or LibreOffice's
/// `Err:502`.
pub fn is_error_value(cell: &str) -> bool {
    let is_code = |code: &str| {
        code.ends_with(['!', '?'])
            && code.contains(char::is_uppercase)
            && !code.contains(|character: char| character.is_lowercase() || character == ' ')
    };
    let is_missing = |code: &str| ["N/A", "NV", "N/D", "N/B", "ERROR"].contains(&code);
    cell.strip_prefix('#').is_some_and(|code| is_code(code) || is_missing(code))
        || cell.strip_prefix("Err:").is_some_and(is_digits)
}

/// Returns whether `cell` is the `####` that a spreadsheet shows in a column that is too narrow.
pub fn is_hashes(cell: &str) -> bool {
    cell.len() > 1 && cell.bytes().all(|byte| byte == b'#')
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_year(cell: &str) -> bool {
    cell.len() == 4 && cell.parse().is_ok_and(|year: u32| (1800..2200).contains(&year))
}

/// Returns whether `cell` is like `2024-01-05`, `5/1/2024`, `2024-01` or `2024Q1`, with or without
/// a time.
pub fn is_date(cell: &str) -> bool {
    let day = cell.split([' ', 'T']).next().unwrap_or(cell);
    let parts: Vec<&str> = day.splitn(4, ['-', '/', '.', 'Q']).collect();
    let is_short = |part: &str| part.len() <= 2 && is_digits(part);
    match parts[..] {
        [year, period] if day.contains('Q') => is_year(year) && is_short(period),
        [year, month] => day.contains('-') && is_year(year) && month.len() == 2 && is_short(month),
        [first, middle, last] => {
            is_short(middle)
                && (is_year(first) && is_short(last) || is_short(first) && is_year(last))
        }
        _ => false,
    }
}

/// Returns whether `cell` is like `√2` or `sqrt(2)`, which is a value in any context.
pub fn is_root(cell: &str) -> bool {
    let stripped = cell.trim_start_matches(['(', '$', '\\']);
    ["√", "∛", "sqrt(", "sqrt{", "Sqrt[", "frac{"].iter().any(|start| stripped.starts_with(start))
}

/// Returns whether `cell` is like `k^2`, `a+b` or `cos(t)`. Only the layout can show that such a
/// cell is a label.
pub fn is_formula(cell: &str) -> bool {
    let stripped = cell.replace("sin", "").replace("cos", "").replace("sqrt", "");
    let has_word = stripped
        .split(|character: char| !character.is_alphabetic())
        .any(|run| count_letters(run) > 2);
    !has_word && (stripped.len() < cell.len() || cell.contains(['+', '*', '^', '√', '²', '³', 'π']))
        || !has_word && cell.contains(['-', '−', '/']) && cell.split(['-', '−', '/']).all(is_term)
}

fn is_term(text: &str) -> bool {
    let text = text.trim();
    is_digits(text) || is_lowercase_letter(text)
}

pub fn is_lowercase_letter(cell: &str) -> bool {
    count_letters(cell) == 1 && cell.chars().all(char::is_lowercase)
}

pub fn count_letters(cell: &str) -> usize {
    cell.chars().filter(|character| character.is_alphabetic()).count()
}

/// Returns whether `cell` is the name that pandas gives to the index of a file that it has reloaded
/// and saved.
pub fn is_unnamed(cell: &str) -> bool {
    cell.starts_with("Unnamed: 0")
}

fn is_listed(cell: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(cell))
}

/// Returns whether a column named `cell` certainly holds row labels.
pub fn is_label_name(cell: &str) -> bool {
    is_unnamed(cell) || is_listed(cell, &LABEL_NAMES)
}

/// Returns whether a column named `cell` is likely to hold row labels.
pub fn is_index_name(cell: &str) -> bool {
    is_label_name(cell) || is_listed(cell, &KEY_NAMES)
}

/// Returns whether `cell` is like `No.` or `Student ID`.
pub fn is_counter_name(cell: &str) -> bool {
    let last_word = cell.trim_suffix('.').rsplit([' ', '_']).next().unwrap_or(cell);
    is_listed(last_word, &COUNTER_NAMES) || is_label_name(last_word)
}

pub fn is_total_name(cell: &str) -> bool {
    is_listed(cell.trim_suffix(':'), &["total", "totals", "grand total", "sum", "all"])
}

/// Returns whether `cell` is like `k`, `b1` or `theta`.
pub fn is_symbol(cell: &str) -> bool {
    Symbol::from_name(cell).is_some_and(|symbol| !symbol.is_multi_letter())
}

/// Returns whether two column names belong to one series, as `x` and `y` or `col0` and `col1` do.
pub fn are_in_series(first: &str, second: &str) -> bool {
    let stems = [first, second].map(|name| name.trim_end_matches(|last: char| last.is_numeric()));
    stems[0] == stems[1]
        || matches!((first.as_bytes(), second.as_bytes()), ([lhs], [rhs]) if (1..=2).contains(&rhs.wrapping_sub(*lhs)))
}

/// Parses the row and column counts in `2×2` or `3x4`.
pub fn parse_dimensions(cell: &str) -> Option<(usize, usize)> {
    let (rows, columns) = cell.split_once(['×', 'x'])?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}
