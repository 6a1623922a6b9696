//! Parses a matrix row typed at the calculator's prompt.
//!
//! ```text
//! row   = [bar] cells [bar]
//! cells = cell {"," cell} [","] | cell {space cell}
//! bar   = "|" | "│"
//! ```
//!
//! A cell is a number, or a formula once `symbols` is on. A line may instead start a whole matrix
//! in brackets or LaTeX, which is buffered here and parsed by `matrix::input`.

use crate::input::LazyRegex;
use crate::matrix::input::expression;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::read::InputCell;
use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, numeral, split};
use crate::matrix::{MAX_INPUT_BYTES, MAX_ORDER, MatrixError};
use crate::text::format::quote_value;

static BARS_PATTERN: LazyRegex = LazyRegex::new(r"(?s)^[|│](.*)[|│]$");
/// The common case: comma-separated integers, decimals and fractions.
static NUMBER_ROW_PATTERN: LazyRegex = LazyRegex::new(r"^-?[0-9./]+(?: *, *-?[0-9./]+)+$");
static NUMBER_PATTERN: LazyRegex = LazyRegex::new(r"-?[0-9./]+");
/// A possible thousands group, such as the `000` of `1,000`.
static THOUSANDS_PATTERN: LazyRegex = LazyRegex::new(r"^0[^.]{2}(?:\.|$)");

/// Parses `line` as the row at `row_index`: numbers with decimal points, separated by commas or
/// else by spaces. Formulas are accepted only if `options` allows them everywhere.
pub fn parse_row(
    line: &str,
    row_index: usize,
    options: ReadOptions,
    scope: &Scope,
) -> Result<Vec<InputCell>, MatrixError> {
    let cells = split_cells(line, options.formulas).map_err(|error| {
        MatrixError::new(error.kind(), format!("row {}: {error}", row_index + 1))
    })?;
    cells
        .into_iter()
        .enumerate()
        .map(|(column_index, cell)| parse_cell(cell, (row_index, column_index), options, scope))
        .collect()
}

/// Parses `line` as the `order` right-hand sides of a linear system.
pub fn parse_right_hand_sides(
    line: &str,
    order: usize,
    options: ReadOptions,
    scope: &Scope,
) -> Result<Vec<InputCell>, MatrixError> {
    let cells = split_cells(line, options.formulas)?;
    if cells.len() != order {
        let cell_count = cells.len();
        return Err(MatrixError::wrong_shape(format!(
            "expected {order} right-hand sides, one for each row, but found {cell_count}"
        )));
    }
    cells
        .into_iter()
        .enumerate()
        .map(|(row, cell)| parse_cell(cell, (row, order), options, scope))
        .collect()
}

fn split_cells(line: &str, formulas: FormulaPolicy) -> Result<Vec<&str>, MatrixError> {
    let line = strip_bars(line);
    let has_formulas = formulas == FormulaPolicy::Everywhere;
    // Other rows may nest brackets within a cell, which a regular expression cannot match.
    let cells: Box<dyn Iterator<Item = &str>> = if NUMBER_ROW_PATTERN.get_regex().is_match(line) {
        Box::new(NUMBER_PATTERN.get_regex().find_iter(line).map(|number| number.as_str()))
    } else {
        split::split_cells(line, has_formulas)
    };
    let cells: Vec<&str> = cells.take(MAX_ORDER + 1).collect();
    if cells.len() > MAX_ORDER {
        return Err(MatrixError::order_limit_exceeded());
    }
    let is_two_numbers = |cell: &&str| {
        let parts = split::split_spaced_formulas(cell);
        parts
            .filter(|part| numeral::parse_number(part, NumberFormat::CODE).is_ok())
            .nth(1)
            .is_some()
    };
    let may_be_thousands = |cell: &&str| THOUSANDS_PATTERN.get_regex().is_match(cell);
    if line.contains(';')
        || cells.iter().any(is_two_numbers)
        || line.contains(',') && cells.iter().skip(1).any(may_be_thousands)
    {
        return Err(MatrixError::unreadable(format!(
            "{} can be read in more than one way. Type one row, with decimal points and commas between the \
             numbers, like 1.5, 2.5. Or put a whole matrix in brackets, like [1 2; 3 4], or use load FILE",
            quote_value(line)
        )));
    }
    Ok(cells)
}

/// Parses `text` as the entry at the zero-based `row` and `column`.
pub fn parse_cell(
    text: &str,
    (row, column): (usize, usize),
    options: ReadOptions,
    scope: &Scope,
) -> Result<InputCell, MatrixError> {
    let formulas = options.formulas;
    let create_error = |kind, message: String| {
        MatrixError::new(
            kind,
            format!("row {}: entry {}, {}, {message}", row + 1, column + 1, quote_value(text)),
        )
    };
    match numeral::parse_number(text, NumberFormat::CODE) {
        Ok(number)
            if formulas != FormulaPolicy::Everywhere || !numeral::can_contain_symbol(text) =>
        {
            let unsigned = text.trim_start_matches(['-', '+']);
            let is_scientific = unsigned.contains(['e', 'E'])
                && numeral::measure_leading_number(unsigned) == unsigned.len();
            Ok(if is_scientific {
                InputCell::Scientific(number, text.into())
            } else {
                InputCell::Number(number)
            })
        }
        Err(error) if !formulas.accepts_cell(text, error) => Err(create_error(
            formulas.classify_error(text, error),
            formulas.describe_error(text, error),
        )),
        _ => match expression::parse_formula(text, options, scope) {
            Ok(_) => Ok(InputCell::Formula(text.into())),
            Err(error) => Err(create_error(error.kind(), error.to_string())),
        },
    }
}

/// Removes the determinant bars around `line`, if any.
fn strip_bars(line: &str) -> &str {
    let line = line.trim();
    let inner = BARS_PATTERN.get_regex().captures(line).and_then(|captures| captures.get(1));
    inner.map_or(line, |inner| inner.as_str().trim())
}

/// Returns `line` if it is a whole matrix such as `1 2; 3 4`, and cannot be a single row such as
/// `1,5;2,5` or `1 200; 3 400`.
pub fn detect_one_line_matrix(line: &str) -> Option<&str> {
    let line = strip_bars(line);
    let rows = || line.trim_end_matches(';').split(';').map(str::trim);
    let is_one_number = |row: &str| {
        let has_decimal_comma = row.contains(',') && !row.contains(", ") && row.contains(' ');
        let number_format = |decimal_separator| NumberFormat {
            decimal_separator,
            allows_grouping: true,
            allows_units: false,
        };
        has_decimal_comma
            || ['.', ',']
                .into_iter()
                .any(|point| numeral::parse_number(row, number_format(point)).is_ok())
    };
    (rows().nth(1).is_some() && !rows().all(is_one_number)).then_some(line)
}

/// Returns whether `line` starts a bracketed matrix or an expression, which may span lines.
pub fn is_matrix_start(line: &str, scope: &Scope) -> bool {
    line.contains("\\begin{")
        || line.starts_with("\\left")
        || expression::is_expression(line, scope)
}

/// Buffers the lines of a bracketed matrix until its brackets are balanced.
#[derive(Clone, Default)]
pub struct BracketBuffer {
    text: String,
    depth: isize,
}

impl BracketBuffer {
    /// Appends `line`. Returns the buffered text once it is balanced or exceeds the size limit.
    pub fn push_line(&mut self, line: &str) -> Option<&str> {
        let count_tokens = |tokens: &[&str]| {
            tokens.iter().map(|token| line.matches(token).count() as isize).sum::<isize>()
        };
        self.depth +=
            count_tokens(&["[", "{", "(", "\\begin"]) - count_tokens(&["]", "}", ")", "\\end"]);
        self.text.extend([line, "\n"]);
        (self.depth <= 0 || self.text.len() > MAX_INPUT_BYTES).then_some(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::Matrix;
    use crate::random::SeededRng;

    const BRACKETED_FORMULAS: FormulaPolicy = FormulaPolicy::InBrackets { opt_in_hint: "ask" };

    fn parse_first_row(line: &str) -> Result<Vec<InputCell>, MatrixError> {
        parse_row(
            line,
            0,
            ReadOptions { formulas: BRACKETED_FORMULAS, ..ReadOptions::default() },
            &Scope::default(),
        )
    }

    fn format_numbers(row: Vec<InputCell>) -> String {
        let number = |cell| match cell {
            InputCell::Number(number) | InputCell::Scientific(number, _) => number.to_string(),
            InputCell::Formula(text) => panic!("{text} is taken for a formula"),
        };
        row.into_iter().map(number).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ambiguous_row_is_rejected() {
        let parse = |line| parse_first_row(line).map(format_numbers);
        for line in ["1.5,-2,1/3", "1.50 −2 1/3", "|1.5 -2 1/3|", " 15e-1, -2, 2/6, "] {
            assert_eq!(parse(line).as_deref(), Ok("1.5 -2 1/3"));
        }
        for line in ["1,5;2,5", "1,5 2,5", "1,000 2", "1,000,2", "1 2; 3 4"] {
            assert!(parse(line).unwrap_err().to_string().contains("more than one way"), "{line}");
        }
    }

    #[test]
    fn semicolons_separate_rows_unless_ambiguous() {
        for line in ["1 2; 3 4", "1, 2; 3, 4;", "|1 2; 3 4|"] {
            let matrix: Matrix = detect_one_line_matrix(line).unwrap().parse().unwrap();
            assert_eq!(matrix.determinant().unwrap().to_string(), "-2", "{line}");
        }
        for line in ["1,5;2,5", "1 200; 3 400", "1; 2; 3", "1 2;", "1 2"] {
            assert_eq!(detect_one_line_matrix(line), None, "{line}");
        }
    }

    #[test]
    fn row_splitting_matches_file_reader_and_escapes_errors() {
        let tokens: Vec<char> = "0012,,,, -./;e([)|−\x1b".chars().collect();
        let mut rng = SeededRng::new(1);
        let mut number_row_count = 0;
        for _ in 0..30_000 {
            let line: String =
                (0..rng.next_below(9)).map(|_| tokens[rng.next_below(tokens.len())]).collect();
            if let Ok(cells) = split_cells(&line, BRACKETED_FORMULAS) {
                assert_eq!(
                    cells,
                    Vec::from_iter(split::split_cells(strip_bars(&line), false)),
                    "{line:?}"
                );
                number_row_count += usize::from(NUMBER_ROW_PATTERN.get_regex().is_match(&line));
            }
            let message = parse_first_row(&line).err().map(|error| error.to_string());
            assert!(!message.unwrap_or_default().contains(char::is_control), "{line:?}");
        }
        assert!(number_row_count > 100, "{number_row_count}");
    }
}
