//! The shared table parser: converts rows of cells to numbers, or to an error with a location.

use crate::collections::{CollectResults, SortedSet};
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::input::allocation::{check_matrix_memory, check_memory};
use crate::parallel;

use std::sync::OnceLock;

use super::MAX_TABLE_DIMENSION;
use super::numeral::{self, NumberError, NumberFormat};
use super::options::{FormulaPolicy, ReadOptions, Shape};
use super::source::{Source, find_offset};
use super::units::{self, Unit};
use crate::matrix::error::MatrixErrorKind;
use crate::matrix::linalg::MAX_FORMULA_COUNT;
use crate::matrix::monitor::check_cancelled;
use crate::matrix::{MAX_ORDER, MatrixError, Number};
use crate::text::format::{pluralize, quote_value};

/// Below this input size, starting threads costs more than it saves.
pub const MIN_PARALLEL_BYTES: usize = 50_000;
/// How many rows are split or parsed between two checks of the limits.
pub const ROWS_PER_BATCH: usize = 250;

/// A table whose numbers have been parsed. Every text format is converted to one.
#[derive(Default)]
pub struct ParsedTable<'a> {
    pub width: usize,
    /// Each row's nonzero numbers, sorted by column.
    pub rows: Vec<Vec<(u32, Number)>>,
    pub formulas: Vec<FormulaCell<'a>>,
    pub notes: Vec<String>,
    pub column_names: Vec<String>,
}

/// A cell that is not a number, and is yet to be parsed. Its row and column are zero-based.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FormulaCell<'a> {
    pub row: usize,
    pub column: usize,
    pub text: &'a str,
}

impl ParsedTable<'_> {
    pub fn get_number(&self, row: usize, column: usize) -> Number {
        let numbers = &self.rows[row];
        let entry_index = numbers.binary_search_by_key(&(column as u32), |(column, _)| *column);
        entry_index.map_or(Number::Small(0, 0), |entry_index| numbers[entry_index].1.clone())
    }
}

/// Rows of unparsed cells. Every notation is first split into one of these.
#[derive(Default)]
pub struct TextTable<'a> {
    /// No row is empty.
    pub rows: Vec<Vec<&'a str>>,
    pub notes: Vec<String>,
    /// A scale factor that applies to the whole matrix.
    pub scale: Option<Number>,
    /// Whether a column of labels has been skipped.
    pub is_labelled: bool,
    /// Whether the first column holds formulas, even if the options accept none in a table.
    pub has_symbol_column: bool,
    /// The header's cells above the entries, if there is a header.
    pub column_names: Vec<String>,
    /// Advice to append to an error about this table.
    pub advice: Option<&'static str>,
}

impl<'a> TextTable<'a> {
    /// Appends a row. An oversized row or table is rejected before it is fully allocated.
    pub fn push_cells(&mut self, cells: impl Iterator<Item = &'a str>) -> Result<(), MatrixError> {
        self.push_row(collect_row(cells, self.rows.last().map_or(0, Vec::len)))
    }

    pub fn push_row(&mut self, row: Vec<&'a str>) -> Result<(), MatrixError> {
        if row.len() > MAX_TABLE_DIMENSION || self.rows.len() >= MAX_TABLE_DIMENSION {
            return Err(MatrixError::order_limit_exceeded());
        }
        if !row.is_empty() {
            if self.rows.len() % ROWS_PER_BATCH == ROWS_PER_BATCH - 1 {
                check_memory(ROWS_PER_BATCH * row.capacity() * size_of::<&str>())?;
            }
            self.rows.push(row);
        }
        Ok(())
    }

    fn count_cells(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// Fails unless there is memory for as many cells again.
    pub fn check_copy_memory(&self) -> Result<(), MatrixError> {
        check_memory(self.count_cells() * size_of::<&str>())
    }

    /// Transposes the table, if all rows have the same length.
    pub fn transpose(&mut self) {
        let width = self.rows.first().map_or(0, Vec::len);
        if self.rows.iter().all(|row| row.len() == width) {
            let column = |column| self.rows.iter().map(|row: &Vec<_>| row[column]).collect();
            self.rows = (0..width).map(column).collect();
        }
    }

    /// Parses the cells, and checks the shape.
    pub fn parse_cells(
        self,
        source: Source<'a>,
        number_format: NumberFormat,
        options: ReadOptions,
    ) -> Result<ParsedTable<'a>, MatrixError> {
        let width = self.rows.first().map_or(0, Vec::len);
        // A single long list may still be reshaped into a matrix.
        let is_list = self.rows.len() == 1 && options.shape.accepts_size(1, width);
        if width > options.shape.required_width(MAX_ORDER).unwrap_or(MAX_ORDER + 1) && !is_list
            || self.rows.len() > MAX_ORDER
        {
            return Err(MatrixError::order_limit_exceeded());
        }
        let may_be_nonzero = |cell: &&&str| {
            let significand = cell.trim_start_matches(['0', '.', ',', '-', '"']);
            !significand.is_empty() && !significand.starts_with(['e', 'E'])
        };
        check_matrix_memory(self.count_cells(), || {
            self.rows.iter().flatten().filter(may_be_nonzero).count()
        })?;
        let parser = CellParser {
            table: &self,
            source,
            number_format,
            options,
            is_fortran: OnceLock::new(),
        };
        let append_advice = |error: MatrixError| match self.advice {
            Some(advice) => MatrixError::new(error.kind(), format!("{error}. {advice}")),
            None => error,
        };
        let rows = parser.parse_rows().map_err(append_advice)?;
        if !options.shape.accepts_size(rows.len(), width) {
            let first = self.rows.first().map_or(source.text, |row| get_row_span(source, row));
            return Err(append_advice(
                source
                    .error_at(first, self.describe_wrong_shape(width, options))
                    .with_kind(MatrixErrorKind::WrongShape),
            ));
        }
        let units: SortedSet<Unit> = rows.iter().flat_map(|row| &row.units).copied().collect();
        let mut notes = self.notes.clone();
        notes.extend(units.into_iter().map(|unit| unit.note_text().into()));
        let short_exponent = rows
            .iter()
            .flat_map(|row| &row.suffixed_numbers)
            .find(|(_, cell)| !cell.ends_with('L'));
        let mut has_formulas = rows.iter().any(|row| !row.formulas.is_empty());
        if let Some((_, cell)) = short_exponent
            && !has_formulas
            && options.formulas == FormulaPolicy::Everywhere
            && cell.trim_start_matches(['-', '+']).contains(['-', '+'])
        {
            options.decide_meaning(Ambiguity::ExponentLetter, source, cell);
        }
        has_formulas |= parser.is_exponent_letter_symbol();
        let formulas = if has_formulas { collect_formula_cells(&rows) } else { Vec::new() };
        if let Some((_, cell)) = short_exponent.filter(|_| formulas.is_empty()) {
            notes.push(format!(
                "read the d in {} as Fortran's exponent: 2d-1 is 0.2",
                quote_value(cell)
            ));
        }
        Ok(ParsedTable {
            width,
            rows: rows.into_iter().map(|row| row.numbers).collect(),
            formulas,
            notes,
            column_names: self.column_names.clone(),
        })
    }

    fn describe_wrong_shape(&self, width: usize, options: ReadOptions) -> String {
        let shape = options.shape;
        let row_count = self.rows.len();
        let mut message =
            format!("starts {} of {}", pluralize(row_count, "row"), pluralize(width, "number"));
        if self.is_labelled {
            message += " beside their labels";
        }
        message += &format!(", but {}", shape.describe_requirement());
        if row_count > 0 && shape.accepts_size(row_count - 1, width) && self.advice.is_none() {
            message += ". If that row is a header, pass --header";
        } else if row_count > 1 && shape.accepts_size(row_count, width - 1) && !self.is_labelled {
            message += ". If the first column holds labels, pass --labels";
            if Shape::Augmented.accepts_size(row_count, width)
                && options.formulas != FormulaPolicy::Never
            {
                message += ". To solve a system of equations, use parlour matrix solve";
            }
        }
        message
    }
}

/// Collects `cells`, up to one more than the limit, which suffices to detect an oversized row.
pub fn collect_row<'a>(
    cells: impl Iterator<Item = &'a str>,
    expected_count: usize,
) -> Vec<&'a str> {
    let mut row = Vec::with_capacity(expected_count);
    row.extend(cells.take(MAX_TABLE_DIMENSION + 1));
    row
}

/// A parsed row. Its cells are paired with their column indices.
#[derive(Default)]
struct ParsedRow<'a> {
    numbers: Vec<(u32, Number)>,
    formulas: Vec<(usize, &'a str)>,
    /// Numbers such as R's `2L` and Fortran's `2d-1`. In a table with formulas, their letter is a
    /// symbol.
    suffixed_numbers: Vec<(usize, &'a str)>,
    /// The distinct units of the row's cells.
    units: Vec<Unit>,
}

/// Parses the cells of a [`TextTable`] to numbers.
struct CellParser<'a, 't> {
    table: &'t TextTable<'a>,
    source: Source<'a>,
    number_format: NumberFormat,
    options: ReadOptions<'t>,
    is_fortran: OnceLock<bool>,
}

impl<'a> CellParser<'a, '_> {
    /// Returns whether this reading takes the letter in `2e-1` and `2d-1` for a symbol.
    fn is_exponent_letter_symbol(&self) -> bool {
        self.options.formulas == FormulaPolicy::Everywhere
            && self.options.interpretation.has_second_meaning(Ambiguity::ExponentLetter)
    }

    fn parse_rows(&self) -> Result<Vec<ParsedRow<'a>>, MatrixError> {
        let row_count = self.table.rows.len();
        let mut rows: Vec<ParsedRow> = Vec::with_capacity(row_count);
        // Parse in batches, so that excess formulas are rejected before they exhaust memory.
        while rows.len() < row_count {
            check_cancelled(self.options.monitor)?;
            self.options.monitor.report_progress("Reading", rows.len(), row_count);
            let batch = rows.len()..row_count.min(rows.len() + ROWS_PER_BATCH);
            if self.source.text.len() < MIN_PARALLEL_BYTES {
                rows.extend(batch.map(|row| self.parse_row(row)).collect_results()?);
            } else {
                match parallel::try_map(batch.len(), |offset| self.parse_row(batch.start + offset))
                {
                    Ok(parsed_rows) => rows.extend(parsed_rows),
                    // Reparse sequentially, to report the first error.
                    Err(_) => {
                        batch.into_iter().try_for_each(|row| self.parse_row(row).map(drop))?
                    }
                }
            }
            if rows.iter().map(|row| row.formulas.len()).sum::<usize>() > MAX_FORMULA_COUNT {
                return Err(MatrixError::too_large(
                    "the number of formula entries exceeds the limit of 250,000",
                ));
            }
        }
        Ok(rows)
    }

    fn parse_row(&self, index: usize) -> Result<ParsedRow<'a>, MatrixError> {
        let cells = &self.table.rows[index];
        let numbers = Vec::with_capacity(cells.len());
        let mut row = ParsedRow { numbers, ..ParsedRow::default() };
        let decimal_separator = self.number_format.decimal_separator as u8;
        for (column, &cell) in cells.iter().enumerate() {
            let number = match numeral::parse_short_decimal(cell.as_bytes(), decimal_separator) {
                Some(number) => number,
                None => self.parse_other_cell(cell, (index, column), &mut row)?,
            };
            if !number.is_zero() {
                row.numbers.push((column as u32, number));
            }
        }
        if self.is_exponent_letter_symbol() {
            let has_letter = |(_, cell): &(usize, &str)| {
                cell.contains(numeral::EXPONENT_LETTERS)
                    && numeral::measure_leading_number(cell.trim_prefix('-'))
                        == cell.trim_prefix('-').len()
            };
            row.suffixed_numbers.extend(cells.iter().copied().enumerate().filter(has_letter));
        }
        if let Some(scale) = &self.table.scale {
            for (_, number) in &mut row.numbers {
                *number = number.multiply_by(scale);
            }
        }
        row.numbers.shrink_to_fit();
        let width = self.table.rows[0].len();
        if cells.len() != width {
            let count_text = pluralize(cells.len(), "number");
            let message = format!("has {count_text}, but the first row has {width}");
            return Err(self
                .source
                .error_at(get_row_span(self.source, cells), message)
                .with_kind(MatrixErrorKind::WrongShape));
        }
        Ok(row)
    }

    /// Parses a cell that is not a short decimal.
    fn parse_other_cell(
        &self,
        cell: &'a str,
        (index, column): (usize, usize),
        row: &mut ParsedRow<'a>,
    ) -> Result<Number, MatrixError> {
        let number = numeral::parse_number(cell, self.number_format)
            .or_else(|error| self.parse_special_cell(cell, error, (index, column), row))?;
        if !number.is_zero() && numeral::can_contain_symbol(cell) {
            row.suffixed_numbers.push((column, cell));
        }
        Ok(number)
    }

    /// Parses a cell that is not a plain number. A formula is recorded in `row`, and yields zero.
    #[cold]
    fn parse_special_cell(
        &self,
        cell: &'a str,
        error: NumberError,
        (index, column): (usize, usize),
        row: &mut ParsedRow<'a>,
    ) -> Result<Number, MatrixError> {
        let all_cells = || self.table.rows.iter().flatten().copied();
        let is_fortran =
            || *self.is_fortran.get_or_init(|| all_cells().any(units::has_fortran_exponent));
        if let Some((number, units)) = units::parse_with_units(cell, self.number_format)
            && (units != [Unit::Fortran] || is_fortran())
        {
            for unit in units {
                if !row.units.contains(&unit) {
                    row.units.push(unit);
                }
            }
            return Ok(number);
        }
        // Quotes do not change how a date or a missing value is classified.
        let (cell, error) = match strip_quotes(cell) {
            inside if inside == cell => (cell, error),
            inside => {
                (inside, numeral::parse_number(inside, self.number_format).err().unwrap_or(error))
            }
        };
        let is_symbol = self.table.has_symbol_column && column == 0;
        if self.table.scale.is_none()
            && (is_symbol || self.options.formulas.accepts_cell(cell, error))
        {
            row.formulas.push((column, cell));
            Ok(Number::Small(0, 0))
        } else {
            let reason = self.options.formulas.describe_error(cell, error);
            let location = format!("(row {}, entry {})", index + 1, column + 1);
            Err(self
                .source
                .error_at(cell, format_args!("{location} {reason}"))
                .with_kind(self.options.formulas.classify_error(cell, error)))
        }
    }
}

fn collect_formula_cells<'a>(rows: &[ParsedRow<'a>]) -> Vec<FormulaCell<'a>> {
    let mut cells = Vec::new();
    for (row, parsed_row) in rows.iter().enumerate() {
        cells.extend(
            parsed_row
                .formulas
                .iter()
                .chain(&parsed_row.suffixed_numbers)
                .map(|&(column, text)| FormulaCell { row, column, text }),
        );
    }
    cells
}

fn strip_quotes(cell: &str) -> &str {
    let inside = |quote| cell.strip_circumfix(quote, quote);
    inside('"').or(inside('\'')).map_or(cell, str::trim)
}

/// Returns the source text from the first of `cells` to the last.
pub fn get_row_span<'a>(source: Source<'a>, cells: &[&'a str]) -> &'a str {
    let first = cells[0];
    let last = cells[cells.len() - 1];
    source
        .text
        .get(find_offset(source.text, first)..find_offset(source.text, last) + last.len())
        .unwrap_or(first)
}
