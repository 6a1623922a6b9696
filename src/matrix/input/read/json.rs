//! JSON objects that contain one matrix. (A bare list of lists is parsed as an expression.)
//!
//! A matrix is a list of rows, a list of records, or an object of rows or columns, at any depth.
//! Values remain slices of the text, so no digit is lost.

use crate::collections;
use crate::matrix::ambiguity::Ambiguity;
use crate::matrix::{MatrixError, any_entry};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::matrix::input::table::numeral::NumberFormat;
use crate::matrix::input::table::source::{
    Source, find_offset, is_decoration, iter_nonblank_lines,
};
use crate::matrix::input::table::{
    MAX_TABLE_DIMENSION, Orientation, ReadOptions, TextTable, classify, numeral, units,
};
use crate::text::format::{escape_unprintable, quote_value};

const MAX_SEARCH_DEPTH: usize = 8;

/// Returns the JSON in `text`, without any code fence and leading comments, if there is some.
pub fn extract_json(text: &str) -> Option<&str> {
    let first =
        iter_nonblank_lines(text).take(MAX_TABLE_DIMENSION).find(|line| !is_decoration(line))?;
    let text = text[find_offset(text, first)..].trim_end();
    is_json(text).then(|| text.trim_end_matches(['`', '~']))
}

/// Returns whether `text` starts like `{"key":`, or like a list of such objects.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.trim_prefix('[').trim_start().strip_prefix('{');
    let key = object.and_then(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Extracts the table from `text`.
pub fn read_json_cells<'a>(
    source: Source<'a>,
    text: &'a str,
    options: ReadOptions,
) -> Result<TextTable<'a>, MatrixError> {
    let document: &RawValue = serde_json::from_str(text).map_err(|error| {
        MatrixError::unreadable(format!(
            "the input is not valid JSON: {}",
            escape_unprintable(&error.to_string())
        ))
    })?;
    let mut search = MatrixSearch { source, options, result: None };
    search.search_value("", document.get(), 0)?;
    let (key, mut table) = search.result.ok_or_else(|| {
        MatrixError::unreadable(
            "the JSON document holds no matrix: give a list of rows, such as [[1, 2], [3, 4]]",
        )
    })?;
    if !key.is_empty() {
        table.notes.insert(0, format!("took the matrix from the JSON field {}", quote_value(&key)));
    }
    Ok(table)
}

/// A member of an object, or an item of a list, which has an empty key.
type Member<'a> = (String, &'a str);

/// Collects the members of an object or a list, and leaves their values unparsed.
struct MemberVisitor;

impl<'a> Visitor<'a> for MemberVisitor {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        collect_members(|| Ok(items.next_element()?.map(|item| (String::new(), item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        collect_members(|| access.next_entry())
    }
}

fn collect_members<'a, E: Error>(
    mut next: impl FnMut() -> Result<Option<(String, &'a RawValue)>, E>,
) -> Result<Vec<Member<'a>>, E> {
    let mut members = Vec::new();
    while let Some((key, value)) = next()? {
        if members.len() == MAX_TABLE_DIMENSION {
            return Err(E::custom("too long"));
        }
        members.push((key, value.get()));
    }
    Ok(members)
}

fn is_nested(value: &str) -> bool {
    value.starts_with(['[', '{'])
}

/// Splits `value` into its members. It is valid JSON, so the only possible error is too many
/// members.
fn parse_members(value: &str) -> Result<Vec<Member<'_>>, MatrixError> {
    let mut reader = serde_json::Deserializer::from_str(value);
    reader.deserialize_any(MemberVisitor).map_err(|_| MatrixError::order_limit_exceeded())
}

fn is_value(cell: &str) -> bool {
    numeral::parse_number(cell, NumberFormat::CODE).is_ok() || units::parse_boolean(cell).is_some()
}

/// A search for the single matrix in a JSON document.
struct MatrixSearch<'a, 'o> {
    source: Source<'a>,
    options: ReadOptions<'o>,
    result: Option<(String, TextTable<'a>)>,
}

impl<'a> MatrixSearch<'a, '_> {
    fn search_value(&mut self, key: &str, value: &'a str, depth: usize) -> Result<(), MatrixError> {
        // pandas stores metadata under these keys.
        let is_metadata = ["schema", "columns", "index"].contains(&key) && depth == 1;
        if !is_nested(value) || depth > MAX_SEARCH_DEPTH || is_metadata {
            return Ok(());
        }
        let children = parse_members(value)?;
        let Some(table) = self.try_read_table(value, &children)? else {
            let had_result = self.result.is_some();
            children.iter().try_for_each(|(name, member)| {
                self.search_value(if name.is_empty() { key } else { name }, member, depth + 1)
            })?;
            return if had_result { Ok(()) } else { self.read_siblings(&children) };
        };
        match self.result.replace((key.into(), table)) {
            Some((first, _)) => Err(self.source.error_at(
                value,
                format_args!(
                    "is a second matrix, after the one in {}: give one",
                    quote_value(&first)
                ),
            )),
            None => Ok(()),
        }
    }

    /// Reads the lists among `members` that belong to the matrix which one of them holds.
    fn read_siblings(&mut self, members: &[Member<'a>]) -> Result<(), MatrixError> {
        let Some((_, table)) = &mut self.result else { return Ok(()) };
        for (key, value) in members.iter().filter(|(_, value)| value.starts_with('[')) {
            let items = parse_members(value)?;
            if key == "columns" {
                let to_name = |(_, item): &Member| serde_json::from_str(item).unwrap_or_default();
                table.column_names = items.iter().map(to_name).collect();
            } else if self.options.shape.is_system()
                && !["index", "shape", "size", "dim", "dims"].contains(&key.as_str())
                && items.len() == table.rows.len()
                && items.iter().all(|(_, item)| is_value(item))
            {
                let message = "may be the right-hand sides: give them as the matrix's last column";
                return Err(self.source.error_at(value, message));
            }
        }
        Ok(())
    }

    fn try_read_table(
        &self,
        value: &str,
        lines: &[Member<'a>],
    ) -> Result<Option<TextTable<'a>>, MatrixError> {
        let is_object = value.starts_with('{');
        if lines.len() <= is_object.into() || !lines.iter().all(|(_, line)| is_nested(line)) {
            return Ok(None);
        }
        let mut table = TextTable::default();
        let mut keys: Option<Vec<String>> = None;
        for (_, line) in lines {
            let mut cells = parse_members(line)?;
            let keys =
                keys.get_or_insert_with(|| cells.iter().map(|(key, _)| key.clone()).collect());
            if cells.is_empty() || cells.iter().any(|(_, cell)| is_nested(cell)) {
                return Ok(None);
            }
            let has_keys = |cells: &[Member]| cells.iter().map(|(key, _)| key).eq(keys.iter());
            if !has_keys(&cells) {
                collections::sort_by_key(&mut cells, |(key, _)| {
                    keys.iter().position(|expected_key| expected_key == key)
                });
            }
            if !has_keys(&cells) && is_object {
                return Ok(None);
            } else if !has_keys(&cells) && line.starts_with('{') {
                return Err(self
                    .source
                    .error_at(line, "does not have the keys of the first record"));
            }
            table.push_cells(cells.into_iter().map(|(_, cell)| cell))?;
        }
        let mut names = keys.unwrap_or_default();
        // The required shape may determine the orientation, as for a system.
        let shape = self.options.shape;
        let member_count = lines.len();
        let length = names.len();
        let implied_orientation = match (
            shape.accepts_size(member_count, length),
            shape.accepts_size(length, member_count),
        ) {
            (true, false) => Some(Orientation::Rows),
            (false, true) => Some(Orientation::Columns),
            _ => None,
        };
        let orientation = self.options.orientation.or(implied_orientation);
        let inner_names = names.clone();
        let mut has_column_members = is_object && orientation != Some(Orientation::Rows);
        if has_column_members {
            table.transpose();
            names = lines.iter().map(|(key, _)| key.clone()).collect();
        }
        table.column_names = names;
        let has_labels = self.skip_labels(&mut table);
        if is_object
            && orientation.is_none()
            && !has_labels
            && self.options.decide_meaning(Ambiguity::Orientation, self.source, value)
        {
            table.transpose();
            table.column_names = inner_names;
            has_column_members = false;
        }
        if is_object {
            let axis = if has_column_members { "column" } else { "row" };
            table.notes.insert(0, format!("took each member of the JSON object as a {axis}"));
        }
        Ok(any_entry(&table.rows, &|cell| is_value(cell)).then_some(table))
    }

    /// Removes a column of row labels, and returns whether there was one.
    fn skip_labels(&self, table: &mut TextTable) -> bool {
        let names = &table.column_names;
        if table.rows.iter().any(|row| row.len() != names.len()) {
            return false;
        }
        let is_one_too_wide =
            names.len() > 1 && self.options.shape.accepts_size(table.rows.len(), names.len() - 1);
        // If any shape is accepted, a field such as "time" may hold entries.
        let is_index = |name: &str, cell: &str| {
            classify::is_label_name(name)
                || classify::is_index_name(name)
                    && self.options.has_labels.unwrap_or_else(|| {
                        self.options.shape.required_width(0).is_some()
                            || self.options.decide_meaning(
                                Ambiguity::FirstColumn,
                                self.source,
                                cell,
                            )
                    })
        };
        let is_label_column = |column: &usize| {
            let name = &names[*column];
            let is_text =
                |row: &Vec<&str>| row[*column].starts_with('"') && !is_value(row[*column]);
            !name.is_empty()
                && (table.rows.iter().all(is_text) || is_index(name, table.rows[0][*column]))
        };
        let Some(column) = (0..names.len()).find(is_label_column).filter(|_| is_one_too_wide)
        else {
            return false;
        };
        for row in &mut table.rows {
            row.remove(column);
        }
        let name = table.column_names.remove(column);
        table.notes.push(format!("skipped the JSON field {} as row labels", quote_value(&name)));
        true
    }
}
