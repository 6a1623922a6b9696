//! Tables of delimited text: CSV and similar formats, Markdown, and printed program output.
//!
//! Every plausible dialect is tried. If two of them give different matrices, the text is rejected
//! with an error that names both.

use crate::matrix::input::allocation::out_of_memory_error;
use crate::parallel;
use unicode_normalization::UnicodeNormalization;

use super::blocks::ColumnBlockJoiner;

use super::numeral::{self, NumberFormat};
use super::options::{FormulaPolicy, ReadOptions};
use super::source::{Source, collect_comments, is_decoration};
use super::text_table::{MIN_PARALLEL_BYTES, ParsedTable, ROWS_PER_BATCH, TextTable, collect_row};
use super::{MAX_TABLE_DIMENSION, classify, headings, split, units};
use crate::matrix::monitor::check_cancelled;
use crate::matrix::{MatrixError, MatrixErrorKind, Number};
use crate::text::format::{quote_value, truncate_text};

/// Returns whether `character` is a border that may be drawn at either end of a row.
fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '\u{239b}'..='\u{23ad}')
}

/// One way to split a text into numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Dialect {
    /// A space means any whitespace, a no-break space means only ASCII whitespace, and an em space
    /// means the gap between aligned columns.
    delimiter: char,
    decimal_separator: char,
    has_semicolon_rows: bool,
}

const ASCII_SPACES: char = '\u{a0}';
const WIDE_GAPS: char = '\u{2003}';

pub fn read_delimited<'a>(
    source: Source<'a>,
    body: &'a str,
    mut options: ReadOptions,
) -> Result<ParsedTable<'a>, MatrixError> {
    let mut lines: Vec<&str> = split::iter_records(body)
        .filter(|line| !is_decoration(line))
        .take(4 * MAX_TABLE_DIMENSION)
        .collect();
    // Excel's `sep=` line declares the delimiter.
    if let Some(delimiter) = lines.first().and_then(|line| line.strip_prefix("sep=")?.parse().ok())
    {
        options.delimiter.get_or_insert(delimiter);
        lines.remove(0);
    }
    if lines.len() + 1 >= 4 * MAX_TABLE_DIMENSION {
        return Err(MatrixError::order_limit_exceeded());
    }
    let mut best: Option<(Dialect, ParsedTable)> = None;
    let mut first_error = None;
    for dialect in list_dialects(&lines, options) {
        match (dialect.read_matrix(source, &lines, options), &best) {
            // This dialect might have succeeded, so no other may replace it.
            (Err(error), _)
                if error.kind() == MatrixErrorKind::Stopped || error == out_of_memory_error() =>
            {
                return Err(error);
            }
            (Err(error), _) => {
                first_error.get_or_insert(error);
            }
            // "1,2" is a row of two, not a matrix of one decimal.
            (Ok(matrix), _)
                if matrix.rows.len() * matrix.width == 1
                    && (best.is_some() || first_error.is_some()) => {}
            // Likewise, "1,2" above "3,4" is not a column of two decimals.
            (Ok(matrix), Some((_, best_matrix))) if matrix.width == 1 && best_matrix.width > 1 => {}
            (Ok(matrix), Some((_, best_matrix))) if best_matrix.width == 1 && matrix.width > 1 => {
                best = Some((dialect, matrix))
            }
            (Ok(matrix), None)
                if matrix.width == 1
                    && dialect.decimal_separator == ','
                    && first_error.is_some() => {}
            (Ok(matrix), None) => best = Some((dialect, matrix)),
            // Names that are one space apart look like a title, and their labels then like entries.
            (Ok(matrix), Some((_, best_matrix)))
                if dialect.delimiter == WIDE_GAPS && matrix.width > best_matrix.width => {}
            // Almost any text parses as a formula, so the more likely dialect wins.
            (Ok(matrix), Some((_, best_matrix))) if matrix.formulas != best_matrix.formulas => {}
            (Ok(matrix), Some((best_dialect, best_matrix))) => require_same_matrix(
                (*best_dialect, best_matrix),
                (dialect, &matrix),
                source,
                &lines,
            )?,
        }
    }
    let (_, mut matrix) = best.ok_or_else(|| first_error.unwrap_or_else(no_matrix_error))?;
    matrix.notes.splice(..0, source.format_comments_note(&collect_comments(body)));
    Ok(matrix)
}

fn no_matrix_error() -> MatrixError {
    MatrixError::unreadable(
        "the input has no matrix: give rows of numbers, such as 1,2 and 3,4 on two lines",
    )
}

/// Lists the candidate dialects, most likely first, since that one's error is reported.
fn list_dialects(lines: &[&str], options: ReadOptions) -> Vec<Dialect> {
    let has_formulas = options.formulas == FormulaPolicy::Everywhere;
    let data_lines = || {
        lines
            .iter()
            .map(|line| line.trim().trim_matches(is_bar).trim())
            .filter(|line| has_formulas || has_numeric_content(line))
    };
    let majority_count = data_lines().count().div_ceil(2).max(1);
    let is_in_majority = |character: char| {
        data_lines().filter(|line| contains_char(line.trim_end_matches(';'), character)).count()
            >= majority_count
    };
    let is_in_any_line = |character: char| data_lines().any(|line| contains_char(line, character));
    // R's row and column labels contain commas that are not delimiters.
    let is_from_r = lines
        .iter()
        .any(|line| line.trim_start().starts_with("[,") || line.trim_start().starts_with("[1,]"));
    let mut delimiters: Vec<char> =
        options.delimiter.or(is_from_r.then_some(' ')).into_iter().collect();
    if delimiters.is_empty() {
        delimiters.extend(['\t', '|', '│', ';', ',', '&'].into_iter().filter(|&character| {
            is_in_majority(character)
                && Some(character) != options.decimal_separator.filter(|_| is_in_majority(' '))
        }));
        // Spaces only within the labels of tab-separated rows, as in "Eq 1", separate nothing.
        let has_spaces_only_in_label = |line: &str| {
            line.starts_with(char::is_alphabetic)
                && line.split_once('\t').is_some_and(|(_, entries)| !entries.contains(' '))
        };
        if delimiters.is_empty()
            || is_in_majority(' ') && !data_lines().all(has_spaces_only_in_label)
        {
            delimiters.push(' ');
        }
        if is_in_majority(' ') && lines.iter().any(|line| !line.is_ascii()) {
            delimiters.push(ASCII_SPACES);
        }
        // Names in aligned columns may contain spaces.
        let has_words =
            lines.iter().take(2).any(|line| line.trim().starts_with(char::is_alphabetic));
        if has_words && data_lines().all(|line| line.contains("  ")) {
            delimiters.push(WIDE_GAPS);
        }
    }
    let mut dialects = Vec::new();
    for delimiter in delimiters {
        let allows_decimal_comma = if delimiter == ',' {
            is_in_any_line('"')
        } else {
            is_in_any_line(',') || delimiter == ';' && is_in_any_line('.')
        };
        let mut decimal_separators = options
            .decimal_separator
            .map_or(if allows_decimal_comma { vec!['.', ','] } else { vec!['.'] }, |point| {
                vec![point]
            });
        if delimiter != ',' && !is_in_any_line('.') && !is_from_r {
            decimal_separators.reverse();
        }
        dialects.extend(decimal_separators.into_iter().map(|decimal_separator| Dialect {
            delimiter,
            decimal_separator,
            has_semicolon_rows: false,
        }));
    }
    if is_in_any_line(';') && options.delimiter != Some(';') {
        let delimiter = options.delimiter.unwrap_or(if is_in_any_line(',') { ',' } else { ' ' });
        let semicolon_dialect = Dialect {
            delimiter,
            decimal_separator: options.decimal_separator.unwrap_or('.'),
            has_semicolon_rows: true,
        };
        let is_preferred = data_lines().count() == 1 || !is_in_majority(';');
        dialects.insert(if is_preferred { 0 } else { dialects.len() }, semicolon_dialect);
    }
    dialects
}

/// Equivalent to `line.contains(character)`, but several times faster on a long line.
fn contains_char(line: &str, character: char) -> bool {
    memchr::memmem::find(line.as_bytes(), character.encode_utf8(&mut [0; 4]).as_bytes()).is_some()
}

fn has_numeric_content(line: &str) -> bool {
    line.bytes().any(|byte| byte.is_ascii_digit())
        || line.split([',', ';', '\t', ' ']).any(|cell| units::parse_boolean(cell).is_some())
}

fn require_same_matrix(
    first: (Dialect, &ParsedTable),
    second: (Dialect, &ParsedTable),
    source: Source,
    lines: &[&str],
) -> Result<(), MatrixError> {
    let left = first.1;
    let right = second.1;
    let value = |matrix: &ParsedTable, (row, column)| matrix.get_number(row, column);
    let mut positions =
        (0..left.rows.len()).flat_map(|row| (0..left.width).map(move |column| (row, column)));
    // The position of the first differing entry, or `None` if the shapes differ.
    let position = if (left.rows.len(), left.width) != (right.rows.len(), right.width) {
        None
    } else if left.rows == right.rows {
        return Ok(());
    } else {
        let difference = positions.find(|&position| {
            value(left, position).to_rational() != value(right, position).to_rational()
        });
        if difference.is_none() {
            return Ok(());
        }
        difference
    };
    let describe = |(dialect, matrix): (Dialect, &ParsedTable), other_dialect: Dialect| {
        let description = position
            .map_or(format!("{} rows of {}", matrix.rows.len(), matrix.width), |position| {
                truncate_text(&value(matrix, position).to_string(), 30)
            });
        let name = |character| match character {
            '\t' => "tab".to_string(),
            ' ' | ASCII_SPACES | WIDE_GAPS => "space".to_string(),
            character => format!("'{character}'"),
        };
        let flag = if dialect.decimal_separator == other_dialect.decimal_separator {
            ("delimiter", dialect.delimiter)
        } else {
            ("decimal", dialect.decimal_separator)
        };
        format!("{description} (--{} {})", flag.0, name(flag.1))
    };
    let cells = first
        .0
        .split_table(source, lines, ReadOptions::default())
        .map_or_default(|table| table.rows);
    let cell =
        position.and_then(|(row, column)| cells.get(row)?.get(column).copied()).unwrap_or(lines[0]);
    Err(source.error_at(
        cell,
        format_args!(
            "can be read as {} or as {}: specify which, with that flag of parlour det",
            describe(first, second.0),
            describe(second, first.0)
        ),
    ))
}

impl Dialect {
    fn to_number_format(self, options: ReadOptions) -> NumberFormat {
        NumberFormat {
            decimal_separator: self.decimal_separator,
            allows_grouping: true,
            allows_units: options.formulas != FormulaPolicy::Everywhere,
        }
    }

    fn read_matrix<'a>(
        self,
        source: Source<'a>,
        lines: &[&'a str],
        options: ReadOptions,
    ) -> Result<ParsedTable<'a>, MatrixError> {
        let table = self.split_table(source, lines, options)?;
        if table.rows.is_empty() {
            return Err(no_matrix_error());
        }
        table.parse_cells(source, self.to_number_format(options), options)
    }

    fn split_table<'a>(
        self,
        source: Source<'a>,
        lines: &[&'a str],
        options: ReadOptions,
    ) -> Result<TextTable<'a>, MatrixError> {
        let mut table = TextTable::default();
        let mut block_joiner = ColumnBlockJoiner::default();
        let mut size = None;
        let max_rows_per_line = if self.has_semicolon_rows { usize::MAX } else { 1 };
        let expected_count = lines.len().min(MAX_TABLE_DIMENSION) + 1;
        let split =
            |line: &'a str| self.split_line(line, options.formulas, expected_count.min(line.len()));
        let is_parallel = source.text.len() >= MIN_PARALLEL_BYTES && !self.has_semicolon_rows;
        let mut presplit_rows = lines
            .chunks(ROWS_PER_BATCH)
            .filter(|_| is_parallel)
            .flat_map(|batch| parallel::map(batch.len(), |index| split(batch[index])));
        for line in lines.iter().flat_map(|line| line.splitn(max_rows_per_line, ';')) {
            check_cancelled(options.monitor)?;
            let cells = presplit_rows.next();
            if let Some(factor) = parse_scale_factor(source, line)? {
                if table.scale.replace(factor).is_some() {
                    return Err(
                        source.error_at(line.trim(), "is a second scale factor: give one matrix")
                    );
                }
                table.notes.push(format!(
                    "multiplied every entry by the scale factor {}",
                    quote_value(line.trim())
                ));
            } else if let Some(dimensions) =
                parse_assigned_size(line).filter(|_| table.rows.is_empty())
            {
                table.notes.push(source.format_skip_note(line, "a title"));
                size = Some((line.trim(), dimensions));
            } else if !(self.delimiter == ' ' && block_joiner.consume_line(line, &mut table)?) {
                table.push_row(cells.unwrap_or_else(|| split(line)))?;
            }
        }
        let is_drawn_matrix = self.delimiter == ' '
            && lines.first().is_some_and(|line| line.trim().starts_with(is_bar));
        let is_literal = self.has_semicolon_rows || is_drawn_matrix || size.is_some();
        let options = if is_literal { options.without_numeric_headings() } else { options };
        headings::strip_headings(&mut table, source, self.to_number_format(options), options)?;
        if let Some((line, (rows, _))) = size.filter(|(_, (rows, _))| *rows != table.rows.len()) {
            let message = format!("declares {rows} rows, but {} follow", table.rows.len());
            return Err(source.error_at(line, message));
        }
        Ok(table)
    }

    /// Splits `line` into cells. `expected_count` is a capacity hint.
    fn split_line(self, line: &str, formulas: FormulaPolicy, expected_count: usize) -> Vec<&str> {
        let inner_text = line.trim().strip_circumfix(is_bar, is_bar);
        let line = inner_text.unwrap_or(line);
        match self.delimiter {
            ' ' if line.contains('"') => collect_row(
                split_quoted_cells(line.trim(), ' ').filter(|cell| !cell.is_empty()),
                expected_count,
            ),
            ' ' if formulas == FormulaPolicy::Everywhere => {
                collect_row(split::split_spaced_formulas(line), expected_count)
            }
            ' ' if !line.is_ascii() => collect_row(line.split_whitespace(), expected_count),
            ' ' | ASCII_SPACES => collect_row(line.split_ascii_whitespace(), expected_count),
            WIDE_GAPS => collect_row(split_aligned_cells(line), expected_count),
            delimiter if line.contains('"') || !line.is_ascii() || !delimiter.is_ascii() => {
                collect_row(split_quoted_cells(line, delimiter), expected_count)
            }
            delimiter => split::split_at_byte(line, delimiter as u8, expected_count),
        }
    }
}

/// Parses the dimensions in MATLAB's `A = 2×2`.
fn parse_assigned_size(line: &str) -> Option<(usize, usize)> {
    let (_, value) = line.split_once('=').filter(|_| line.len() < 99)?;
    classify::parse_dimensions(value.split_whitespace().next()?)
}

/// Parses MATLAB's scale factor `1.0e+03 *`, or `10^3 ×` from its live editor.
fn parse_scale_factor(source: Source, line: &str) -> Result<Option<Number>, MatrixError> {
    let line = line.trim();
    if let Some(factor) = line.strip_suffix('*') {
        return Ok(numeral::parse_number(factor.trim(), NumberFormat::CODE).ok());
    }
    let Some(power) = line.strip_suffix('×').and_then(|factor| factor.strip_prefix("10")) else {
        return Ok(None);
    };
    if power.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return Err(source
            .error_at(line, "may be a power of ten that has lost its ^: write it as in 10^3 ×"));
    }
    let power: String = power.trim().trim_start_matches('^').nfkc().collect();
    Ok(numeral::parse_number(&format!("1e{power}"), NumberFormat::CODE).ok())
}

/// Splits `line` at two spaces, or at one space before a minus sign.
fn split_aligned_cells(line: &str) -> impl Iterator<Item = &str> {
    let mut ends = line
        .match_indices(' ')
        .map(|(offset, _)| offset)
        .filter(|offset| line[offset + 1..].starts_with([' ', '-']))
        .chain([line.len()]);
    let mut start = 0;
    std::iter::from_fn(move || {
        let end = ends.next()?;
        Some(line[std::mem::replace(&mut start, end)..end].trim())
    })
    .filter(|cell| !cell.is_empty())
}

/// Splits `line` at each `delimiter` outside double quotes, and strips the quotes.
fn split_quoted_cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let cells = line.split(move |character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    });
    cells.map(str::trim).map(|cell| cell.strip_circumfix('"', '"').map_or(cell, str::trim))
}
