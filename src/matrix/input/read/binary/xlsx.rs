//! The hidden rows and columns of an `.xlsx` file, and whether its formulas were calculated.

use super::archive::read_member;
use super::sheet_metadata::SheetMetadata;
use super::xml::{Attributes, XmlEvent, visit_events};

/// Returns the first result of `search` over the start tags of the archive member `part`.
fn find_element<T>(
    bytes: &[u8],
    part: &str,
    search: impl Fn(&str, Attributes) -> Option<T>,
) -> Option<T> {
    let mut result = None;
    visit_events(&read_member(bytes, part)?, &mut |item| {
        if let (XmlEvent::Start(name, attributes), None) = (item, &result) {
            result = search(name, attributes);
        }
    });
    result
}

fn find_main_part(bytes: &[u8]) -> Option<String> {
    let target = find_element(bytes, "_rels/.rels", |_, link| {
        link.get("Target")
            .filter(|_| link.get("Type").is_some_and(|kind| kind.ends_with("officeDocument")))
    });
    target.map(|target| target.trim_start_matches('/').into())
}

/// Returns whether the workbook requests a full calculation on load. Programs that set this store 0
/// for a value that they have not calculated.
pub fn needs_calculation(bytes: &[u8]) -> bool {
    let get_full_calc_flag = |name: &str, attributes: Attributes| {
        (name == "calcPr").then(|| attributes.is_true("fullCalcOnLoad"))
    };
    find_main_part(bytes)
        .and_then(|part| find_element(bytes, &part, get_full_calc_flag))
        .unwrap_or(false)
}

fn find_sheet_part(bytes: &[u8], sheet: &str) -> Option<String> {
    let main_path = find_main_part(bytes)?;
    let id = find_element(bytes, &main_path, |name, attributes| {
        attributes
            .get("id")
            .filter(|_| name == "sheet" && attributes.get("name").as_deref() == Some(sheet))
    })?;
    let (directory, file) = main_path.split_at(main_path.rfind('/').map_or(0, |slash| slash + 1));
    let target = find_element(bytes, &format!("{directory}_rels/{file}.rels"), |_, link| {
        link.get("Target").filter(|_| link.get("Id").as_ref() == Some(&id))
    })?;
    Some(target.strip_prefix('/').map_or(format!("{directory}{target}"), Into::into))
}

pub fn read_hidden_ranges(bytes: &[u8], sheet: &str) -> SheetMetadata {
    let mut metadata = SheetMetadata::default();
    let xml = find_sheet_part(bytes, sheet)
        .and_then(|part| read_member(bytes, &part))
        .unwrap_or_default();
    // Most sheets hide nothing, and need no second parse.
    if ["hidden=\"1", "hidden=\"t", "hidden='"]
        .iter()
        .all(|pattern| memchr::memmem::find(&xml, pattern.as_bytes()).is_none())
    {
        return metadata;
    }
    let mut row = 0usize;
    visit_events(&xml, &mut |item| match item {
        XmlEvent::Start("row", attributes) => {
            row = attributes.get_usize("r").unwrap_or(row.saturating_add(1));
            if attributes.is_true("hidden") {
                metadata.hidden_rows.push(row.saturating_sub(1)..row);
            }
        }
        XmlEvent::Start("col", attributes) if attributes.is_true("hidden") => {
            if let Some((first, last)) =
                attributes.get_usize("min").zip(attributes.get_usize("max"))
            {
                metadata.hidden_columns.push(first.saturating_sub(1)..last);
            }
        }
        _ => {}
    });
    metadata
}
