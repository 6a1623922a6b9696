//! Measuring an `.xls` file before it is opened. calamine loads every value, with a copy of its
//! shared string, before it checks any limit.
//!
//! ```text
//! stream = {type length body}      type, length: 2 bytes each
//! ```

use super::decode_little_endian;
use std::io::{Cursor, Read};

const SHARED_STRING_TABLE: usize = 0xFC;
/// The rest of the previous record.
const CONTINUE: usize = 0x3C;
const SHARED_STRING_CELL: usize = 0xFD;
/// Adjacent numbers in one row, of 6 bytes each.
const NUMBER_RUN: usize = 0xBD;
/// Merged ranges, of 8 bytes each.
const MERGED_RANGES: usize = 0xE5;
/// The other records that hold one cell: a formula, a number, a boolean or a string.
const SINGLE_CELLS: [usize; 6] = [0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E];

/// The size of a workbook's contents.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct XlsScan {
    /// The number of cells and merged ranges.
    pub value_count: usize,
    shared_string_count: usize,
    /// The UTF-16 length of the shared strings, counted once for each cell that refers to them.
    pub shared_text_length: usize,
}

impl XlsScan {
    /// Estimates the bytes that calamine allocates: a list and two grids of 32-byte values, and two
    /// copies of the text in UTF-8.
    pub const fn estimate_memory(&self) -> usize {
        112 * self.value_count + 80 * self.shared_string_count + 6 * self.shared_text_length
    }
}

/// Measures the workbook in the compound file `bytes`. Returns `None` if there is none.
pub fn scan_xls(bytes: &[u8]) -> Option<XlsScan> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name).ok()?.read_to_end(&mut stream).ok()?;
    Some(scan_records(&stream))
}

fn scan_records(mut stream: &[u8]) -> XlsScan {
    let mut records = std::iter::from_fn(|| {
        let (record_type, length) = (take_integer(&mut stream, 2)?, take_integer(&mut stream, 2)?);
        Some((record_type, stream.split_off(..length)?))
    })
    .peekable();
    let mut scan = XlsScan::default();
    let mut string_lengths: Vec<u16> = Vec::new();
    while let Some((record_type, body)) = records.next() {
        match record_type {
            SHARED_STRING_TABLE => {
                let mut table = StringTable {
                    body: body.get(8..).unwrap_or_default(),
                    continuations: std::iter::from_fn(|| {
                        records
                            .next_if(|(next_type, _)| *next_type == CONTINUE)
                            .map(|(_, body)| body)
                    }),
                };
                string_lengths = std::iter::from_fn(|| table.skip_string()).collect();
                scan.shared_string_count += string_lengths.len();
            }
            SHARED_STRING_CELL => {
                let index = body.get(6..).and_then(|mut field| take_integer(&mut field, 4));
                let length = index.and_then(|index| string_lengths.get(index));
                scan.shared_text_length = scan
                    .shared_text_length
                    .saturating_add(length.map_or(0, |length| usize::from(*length)));
                scan.value_count += 1;
            }
            NUMBER_RUN => scan.value_count += body.len().saturating_sub(6) / 6,
            MERGED_RANGES => scan.value_count += body.len() / 8,
            _ => scan.value_count += usize::from(SINGLE_CELLS.contains(&record_type)),
        }
    }
    scan
}

/// Consumes a little-endian integer of `byte_count` bytes.
fn take_integer(bytes: &mut &[u8], byte_count: usize) -> Option<usize> {
    Some(decode_little_endian(bytes.split_off(..byte_count)?))
}

/// The unread part of a shared string table, which may span several records.
struct StringTable<'a, I> {
    body: &'a [u8],
    continuations: I,
}

impl<'a, I: Iterator<Item = &'a [u8]>> StringTable<'a, I> {
    /// Skips one string, and returns its length.
    fn skip_string(&mut self) -> Option<u16> {
        const IS_UTF_16: usize = 1;
        const HAS_PHONETICS: usize = 4;
        const HAS_FORMATS: usize = 8;
        while self.body.is_empty() {
            self.body = self.continuations.next()?;
        }
        let length = take_integer(&mut self.body, 2)?;
        let mut flags = take_integer(&mut self.body, 1)?;
        let format_count =
            if flags & HAS_FORMATS == 0 { 0 } else { take_integer(&mut self.body, 2)? };
        let phonetic_bytes =
            if flags & HAS_PHONETICS == 0 { 0 } else { take_integer(&mut self.body, 4)? };
        let mut remaining_length = length;
        while self.body.split_off(..remaining_length << (flags & IS_UTF_16)).is_none() {
            remaining_length -= self.body.len() >> (flags & IS_UTF_16);
            // A record that continues the characters restates their width.
            self.body = self.continuations.next()?;
            flags = take_integer(&mut self.body, 1)?;
        }
        let mut trailer_bytes = phonetic_bytes.saturating_add(4 * format_count);
        while self.body.split_off(..trailer_bytes).is_none() {
            trailer_bytes -= self.body.len();
            self.body = self.continuations.next()?;
        }
        Some(length as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_that_span_records_are_counted_for_each_cell() {
        let records: [(usize, &[u8]); 8] = [
            // Five characters with one format, of which the last two are in UTF-16.
            (SHARED_STRING_TABLE, b"\0\0\0\0\0\0\0\0\x05\0\x08\x01\0abc"),
            (CONTINUE, b"\x01d\0e\0\0\0"),
            (CONTINUE, b"\0\0\x02\0\0fg"),
            (SHARED_STRING_CELL, &[0; 10]),
            (SHARED_STRING_CELL, &[0; 10]),
            (SHARED_STRING_CELL, &[0, 0, 0, 0, 0, 0, 1, 0, 0, 0]),
            (NUMBER_RUN, &[0; 24]),
            (0x203, &[0; 14]),
        ];
        let mut stream = Vec::new();
        for (record_type, body) in records {
            stream.extend([record_type as u16, body.len() as u16].map(u16::to_le_bytes).concat());
            stream.extend(body);
        }
        let expected = XlsScan { value_count: 7, shared_string_count: 2, shared_text_length: 12 };
        assert_eq!(scan_records(&stream), expected);
    }
}
