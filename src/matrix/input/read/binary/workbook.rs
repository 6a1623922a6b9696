//! Opening a workbook, selecting its sheet, and reading that sheet's cells.

use std::io::Cursor;

use calamine::{
    Data, Ods, Range, Reader, SheetType, SheetVisible, Sheets, Xls, XlsOptions, Xlsb, Xlsx,
};

use super::archive::read_member;
use super::sheet_metadata::SheetMetadata;
use super::sheet_text::{FILE_KIND, NonEmptyCell, infer_decimal_separator, to_tab_separated};
use super::{FLOAT_NOTE, corrupt_file_error, ods, xls, xlsx};
use crate::matrix::MatrixError;
use crate::matrix::input::allocation::check_memory;
use crate::matrix::input::entries::ParsedInput;
use crate::matrix::input::expression;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::source::{Source, is_decoration};
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, TextTable, headings, numeral};
use crate::matrix::monitor::{ProgressMonitor, check_cancelled};
use crate::text::format::{join_list, quote_value};
use std::collections::HashMap;

/// A workbook in any format that calamine can open.
pub struct Workbook<'a> {
    sheets: Sheets<Cursor<&'a [u8]>>,
    bytes: &'a [u8],
    /// The metadata of each sheet, by name.
    metadata: HashMap<String, SheetMetadata>,
}

impl<'a> Workbook<'a> {
    fn new(sheets: Sheets<Cursor<&'a [u8]>>, bytes: &'a [u8]) -> Self {
        Self { sheets, bytes, metadata: HashMap::new() }
    }
}

const CELLS_PER_REPORT: usize = 10_000;
/// calamine allocates the whole bounding rectangle of an `.xls` or `.ods` sheet, however sparse it
/// is.
const MAX_CELL_COUNT: usize = 2048 * 2048;
/// About as many cells as Excel writes in the 256 MiB that a workbook may unpack to.
const MAX_NON_EMPTY_CELL_COUNT: usize = 1 << 23;

pub fn open_xlsx(bytes: &[u8]) -> Result<Workbook<'_>, MatrixError> {
    Xlsx::new(Cursor::new(bytes))
        .map(|book| Workbook::new(Sheets::Xlsx(book), bytes))
        .map_err(|error| corrupt_file_error(FILE_KIND, error))
}

pub fn open_xlsb(bytes: &[u8]) -> Result<Workbook<'_>, MatrixError> {
    Xlsb::new(Cursor::new(bytes))
        .map(|book| Workbook::new(Sheets::Xlsb(book), bytes))
        .map_err(|error| corrupt_file_error(FILE_KIND, error))
}

pub fn open_xls(bytes: &[u8]) -> Result<Workbook<'_>, MatrixError> {
    let unreadable_error = || {
        MatrixError::unreadable(
            "this Office file is not a workbook, or is damaged, too large or locked by a password: save the sheet as CSV",
        )
    };
    let scan = xls::scan_xls(bytes).ok_or_else(unreadable_error)?;
    if scan.value_count > MAX_CELL_COUNT || scan.shared_text_length > ods::MAX_TEXT_BYTES {
        return Err(MatrixError::too_large(
            "its sheets exceed the limit of 2,048 × 2,048 cells or 64 MiB of text for an .xls file: save the matrix as CSV",
        ));
    }
    check_memory(bytes.len() + scan.estimate_memory())?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELL_COUNT;
    // This format has no checksums, and calamine panics on some corrupt records.
    let open_result =
        std::panic::catch_unwind(|| Xls::new_with_options(Cursor::new(bytes), options).ok());
    open_result
        .ok()
        .flatten()
        .map(|book| Workbook::new(Sheets::Xls(book), bytes))
        .ok_or_else(unreadable_error)
}

pub fn open_ods(bytes: &[u8]) -> Result<Workbook<'_>, MatrixError> {
    let scan = ods::scan_ods(&read_member(bytes, "content.xml").unwrap_or_default())?;
    if scan.cell_count > MAX_CELL_COUNT {
        return Err(MatrixError::too_large(
            "its sheets span more than the limit of 2,048 × 2,048 cells for an .ods file: save the matrix as CSV",
        ));
    }
    let book =
        Ods::new(Cursor::new(bytes)).map_err(|error| corrupt_file_error(FILE_KIND, error))?;
    Ok(Workbook { metadata: scan.sheets, ..Workbook::new(Sheets::Ods(book), bytes) })
}

pub fn read_workbook(
    mut book: Workbook,
    options: ReadOptions,
    scope: &Scope,
) -> Result<ParsedInput, MatrixError> {
    let (name, cells) = select_sheet(&mut book, options)?;
    let metadata = book.metadata.remove(&name).unwrap_or_default();
    metadata.check_formulas()?;
    let mut table = TextTable::default();
    if book.sheets.sheets_metadata().len() > 1 {
        table.notes.push(format!("read the sheet {}", quote_value(&name)));
    }
    let is_rounded = |value: &Data| matches!(value, Data::Float(float) if float.fract() != 0.0 || float.abs() > 9e15);
    if cells.iter().any(|(_, value)| is_rounded(value)) {
        table.notes.push(FLOAT_NOTE.into());
    }
    let allows_units = options.formulas != FormulaPolicy::Everywhere;
    let decimal_separator = options
        .decimal_separator
        .map_or_else(|| infer_decimal_separator(&cells, allows_units), Ok)?;
    let number_format = NumberFormat { decimal_separator, allows_grouping: true, allows_units };
    let (text, origin) = to_tab_separated(cells, number_format.decimal_separator)?;
    let hidden_metadata = if let Sheets::Xlsx(_) = book.sheets {
        xlsx::read_hidden_ranges(book.bytes, &name)
    } else {
        metadata
    };
    let first_row = origin.0 as usize;
    let first_column = origin.1 as usize;
    let width = text.lines().next().map_or(0, |line| line.split('\t').count());
    table.notes.extend(hidden_metadata.build_hidden_notes(
        first_row..first_row + text.lines().count(),
        first_column..first_column + width,
    ));
    let source = Source { text: &text, sheet_origin: Some(origin) };
    for line in text.lines().filter(|line| {
        !is_decoration(line.trim_matches('\t').split('\t').next().unwrap_or(line))
            || line.trim().contains('\t')
    }) {
        table.push_cells(line.split('\t').map(str::trim))?;
    }
    headings::strip_headings(&mut table, source, number_format, options)?;
    if table.rows.is_empty() {
        return Err(MatrixError::unreadable(format!(
            "the sheet {} holds no matrix",
            quote_value(&name)
        )));
    }
    expression::read_table(
        source,
        table.parse_cells(source, number_format, options)?,
        options,
        scope,
    )
}

/// Selects the requested sheet, or else the only one that holds data.
fn select_sheet(
    book: &mut Workbook,
    options: ReadOptions,
) -> Result<(String, Vec<NonEmptyCell>), MatrixError> {
    let mut sheets = book.sheets.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(requested_name) = options.sheet {
        let names = || sheets.iter().map(|sheet| &sheet.name);
        let exact_match = names().find(|name| *name == requested_name);
        let Some(name) = exact_match
            .or(names().find(|name| name.to_lowercase() == requested_name.to_lowercase()))
        else {
            let sheet_names = join_list(names().take(20).map(|name| quote_value(name)), "and");
            return Err(MatrixError::unreadable(format!(
                "there is no sheet {}, only {sheet_names}",
                quote_value(requested_name)
            )));
        };
        return Ok((name.clone(), read_cells(book, name, options.monitor)?));
    }
    let is_data = |value: &Data| match value {
        Data::String(text) => {
            let is_number = |decimal_separator| {
                numeral::parse_number(
                    text,
                    NumberFormat { decimal_separator, allows_grouping: true, allows_units: false },
                )
                .is_ok()
            };
            options.formulas == FormulaPolicy::Everywhere || is_number('.') || is_number(',')
        }
        _ => true,
    };
    let mut names = Vec::new();
    let mut selected_sheet = None;
    for sheet in sheets.into_iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let cells = read_cells(book, &sheet.name, options.monitor)?;
        let has_formulas = book
            .metadata
            .get(&sheet.name)
            .is_some_and(|metadata| metadata.uncalculated_cell.is_some());
        if has_formulas || cells.iter().any(|(_, value)| is_data(value)) {
            names.push(quote_value(&sheet.name));
            selected_sheet = Some((sheet.name, cells));
        } else if selected_sheet.is_none() && !cells.is_empty() {
            selected_sheet = Some((sheet.name, cells));
        }
    }
    if names.len() > 1 {
        let names = join_list(names.iter().take(20), "and");
        return Err(MatrixError::unreadable(format!(
            "the sheets {names} hold data: specify which, with --sheet NAME of parlour det"
        )));
    }
    selected_sheet.ok_or_else(|| MatrixError::unreadable("the workbook's sheets are empty"))
}

fn read_cells(
    book: &mut Workbook,
    name: &str,
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<NonEmptyCell>, MatrixError> {
    match &mut book.sheets {
        Sheets::Xlsx(sheets) => {
            let mut cells = sheets
                .worksheet_cells_reader(name)
                .map_err(|error| corrupt_file_error(FILE_KIND, error))?;
            let last_row = cells.dimensions().end.0;
            let needs_calculation = xlsx::needs_calculation(book.bytes);
            let metadata = book.metadata.entry(name.into()).or_default();
            let next = || cells.next_cell_with_formula_metadata().transpose();
            let checked_cells = std::iter::from_fn(next).map(|cell| {
                cell.map(|cell| {
                    let value = Data::from(cell.value);
                    let is_unknown = value == Data::Empty
                        || needs_calculation
                            && [Data::Float(0.0), Data::Int(0), Data::String(String::new())]
                                .contains(&value);
                    if cell.formula.is_some() && is_unknown {
                        metadata
                            .uncalculated_cell
                            .get_or_insert((cell.pos.0 as usize, cell.pos.1 as usize));
                    }
                    (cell.pos, value)
                })
            });
            collect_cells(checked_cells, last_row, monitor)
        }
        Sheets::Xlsb(sheets) => {
            let mut cells = sheets
                .worksheet_cells_reader(name)
                .map_err(|error| corrupt_file_error(FILE_KIND, error))?;
            let last_row = cells.dimensions().end.0;
            let to_owned_cell = |cell: calamine::Cell<calamine::DataRef>| {
                (cell.get_position(), cell.get_value().clone().into())
            };
            collect_cells(
                std::iter::from_fn(|| {
                    cells.next_cell().map(|cell| cell.map(to_owned_cell)).transpose()
                }),
                last_row,
                monitor,
            )
        }
        // `Sheets::worksheet_range` would also instantiate the range readers of the other formats.
        Sheets::Xls(sheets) => {
            collect_range(sheets.worksheet_range(name).map_err(calamine::Error::Xls), monitor)
        }
        Sheets::Ods(sheets) => {
            collect_range(sheets.worksheet_range(name).map_err(calamine::Error::Ods), monitor)
        }
    }
}

/// Collects the non-empty cells of a sheet that calamine has read into `range`.
fn collect_range(
    range: Result<Range<Data>, calamine::Error>,
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<NonEmptyCell>, MatrixError> {
    let range = range.map_err(|error| corrupt_file_error(FILE_KIND, error))?;
    let (first_row, first_column) = range.start().unwrap_or_default();
    let to_absolute_cell = |(row, column, value): (usize, usize, &Data)| {
        Ok::<_, String>(((first_row + row as u32, first_column + column as u32), value.clone()))
    };
    collect_cells(
        range.used_cells().map(to_absolute_cell),
        range.end().unwrap_or_default().0,
        monitor,
    )
}

/// Collects the non-empty `cells`. Text size is checked incrementally, since every cell may repeat
/// one long shared string.
fn collect_cells(
    cells: impl Iterator<Item = Result<NonEmptyCell, impl ToString>>,
    last_row: u32,
    monitor: &dyn ProgressMonitor,
) -> Result<Vec<NonEmptyCell>, MatrixError> {
    let mut non_empty_cells = Vec::new();
    let mut text_bytes = 0;
    for (cell_index, cell) in cells.enumerate() {
        let (position, value) = cell.map_err(|error| corrupt_file_error(FILE_KIND, error))?;
        if cell_index % CELLS_PER_REPORT == 0 {
            check_cancelled(monitor)?;
            // The list may double its capacity, and is later converted to text.
            check_memory(size_of_val(&non_empty_cells[..]) + text_bytes)?;
            monitor.report_progress(
                "opening",
                position.0 as usize,
                last_row.max(position.0) as usize + 1,
            );
        }
        match &value {
            Data::Empty => continue,
            Data::String(text) if text.trim().is_empty() => continue,
            Data::String(text) => text_bytes += text.len(),
            _ => text_bytes += 2,
        }
        if text_bytes > ods::MAX_TEXT_BYTES || non_empty_cells.len() == MAX_NON_EMPTY_CELL_COUNT {
            return Err(MatrixError::too_large(
                "the sheet exceeds the limit of 8 million cells or 64 MiB of text: save it as CSV",
            ));
        }
        non_empty_cells.push((position, value));
    }
    Ok(non_empty_cells)
}
