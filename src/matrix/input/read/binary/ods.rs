//! Scanning an `.ods` file before calamine opens it.
//!
//! A few bytes can repeat a cell millions of times, and calamine allocates every copy, so the total
//! size is checked first.

use super::corrupt_file_error;
use super::sheet_metadata::SheetMetadata;
use super::xml::{Attributes, XmlEvent, visit_events};
use crate::matrix::MatrixError;
use std::collections::HashMap;

/// The limit on a workbook's text, of which several copies are in memory at once.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
/// The limit on sheets, styles and names, each of which calamine allocates.
const MAX_DEFINITION_COUNT: usize = 100_000;

/// The result of scanning a whole file.
#[derive(Default)]
pub struct OdsScan {
    pub sheets: HashMap<String, SheetMetadata>,
    /// The total cell count, up to each sheet's last non-empty row and column.
    pub cell_count: usize,
    /// The total text size, with every repeat expanded.
    text_bytes: usize,
    definition_count: usize,
    is_spreadsheet: bool,
}

/// The state of the scan of one sheet.
#[derive(Default)]
struct SheetScan {
    name: String,
    metadata: SheetMetadata,
    declared_column_count: usize,
    row: usize,
    row_repeat_count: usize,
    column: usize,
    /// The number of cells that the current cell element represents. It is 0 between cells.
    copy_count: usize,
    height: usize,
    width: usize,
}

pub fn scan_ods(xml: &[u8]) -> Result<OdsScan, MatrixError> {
    let mut scan = OdsScan::default();
    let mut sheet = SheetScan::default();
    let is_well_formed = visit_events(xml, &mut |item| {
        if let XmlEvent::Start("table" | "style" | "named-range" | "named-expression", _) = item {
            scan.definition_count += 1;
        }
        if scan.definition_count > MAX_DEFINITION_COUNT {
            return;
        }
        let mut text_bytes = 0;
        match item {
            XmlEvent::Start("spreadsheet", _) => scan.is_spreadsheet = true,
            XmlEvent::Start("table", attributes) => scan.add_sheet(std::mem::replace(
                &mut sheet,
                SheetScan {
                    name: attributes.get("name").unwrap_or_default(),
                    ..SheetScan::default()
                },
            )),
            XmlEvent::Start("table-column", attributes) => {
                let first_column = sheet.declared_column_count;
                sheet.declared_column_count = first_column
                    .saturating_add(attributes.get_usize("number-columns-repeated").unwrap_or(1));
                if is_hidden(attributes) {
                    sheet.metadata.hidden_columns.push(first_column..sheet.declared_column_count);
                }
            }
            XmlEvent::Start("table-row", attributes) => {
                sheet.row = sheet.row.saturating_add(sheet.row_repeat_count);
                sheet.row_repeat_count = attributes.get_usize("number-rows-repeated").unwrap_or(1);
                sheet.column = 0;
                if is_hidden(attributes) {
                    sheet
                        .metadata
                        .hidden_rows
                        .push(sheet.row..sheet.row.saturating_add(sheet.row_repeat_count));
                }
            }
            XmlEvent::Start("table-cell" | "covered-table-cell", attributes) => {
                text_bytes = sheet.open_cell(attributes)
            }
            XmlEvent::End("table-cell" | "covered-table-cell") => sheet.copy_count = 0,
            // A run of `c` spaces.
            XmlEvent::Start("s", attributes) => text_bytes = attributes.get_usize("c").unwrap_or(1),
            XmlEvent::Start(..) => text_bytes = 1,
            XmlEvent::Text(length) => text_bytes = length,
            XmlEvent::End(_) => {}
        }
        scan.text_bytes =
            scan.text_bytes.saturating_add(text_bytes.saturating_mul(sheet.copy_count));
    });
    scan.add_sheet(sheet);
    if !scan.is_spreadsheet && scan.definition_count <= MAX_DEFINITION_COUNT {
        Err(MatrixError::unreadable(
            "this OpenDocument file is not a spreadsheet, or is locked by a password: save the table as CSV",
        ))
    } else if !is_well_formed {
        Err(corrupt_file_error("workbook", "its XML is not well formed"))
    } else if scan.definition_count > MAX_DEFINITION_COUNT {
        Err(MatrixError::too_large(
            "it has more than the limit of 100,000 sheets, styles and names",
        ))
    } else if scan.text_bytes > MAX_TEXT_BYTES {
        Err(MatrixError::too_large(
            "with its repeated cells expanded, its text is larger than the limit of 64 MiB",
        ))
    } else {
        Ok(scan)
    }
}

impl OdsScan {
    fn add_sheet(&mut self, sheet: SheetScan) {
        self.cell_count = self.cell_count.saturating_add(sheet.height.saturating_mul(sheet.width));
        self.sheets.insert(sheet.name, sheet.metadata);
    }
}

impl SheetScan {
    /// Starts a cell, and returns the bytes that each copy of it needs for its attributes.
    fn open_cell(&mut self, attributes: Attributes) -> usize {
        // The cost of an allocation, in addition to its text.
        const ALLOCATION_OVERHEAD_BYTES: usize = 32;
        let repeat_count = attributes.get_usize("number-columns-repeated").unwrap_or(1);
        let first_column = self.column;
        self.column = first_column.saturating_add(repeat_count);
        self.copy_count = repeat_count.saturating_mul(self.row_repeat_count).max(1);
        let formula = attributes.get("formula");
        let kind = attributes.get("value-type");
        let texts = ["string-value", "date-value", "time-value"].map(|name| attributes.get(name));
        let has_value = kind.is_some()
            || texts.iter().any(Option::is_some)
            || ["value", "boolean-value"].iter().any(|name| attributes.get(name).is_some());
        if formula.is_some() || has_value {
            self.height = self.row.saturating_add(self.row_repeat_count);
            self.width = self.width.max(self.column);
        }
        if formula.is_some() && !has_value {
            self.metadata.uncalculated_cell.get_or_insert((self.row, first_column));
        }
        let is_text = kind.as_deref() == Some("string");
        usize::from(is_text) * ALLOCATION_OVERHEAD_BYTES
            + texts
                .iter()
                .chain([&formula])
                .flatten()
                .map(|text| text.len() + ALLOCATION_OVERHEAD_BYTES)
                .sum::<usize>()
    }
}

fn is_hidden(attributes: Attributes) -> bool {
    attributes.get("visibility").is_some_and(|visibility| visibility != "visible")
}
