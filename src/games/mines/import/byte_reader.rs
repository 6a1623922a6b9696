//! Sequential reading of a binary file.

use super::error::FormatError;
use crate::input::Cell;

/// The unread remainder of a file. Integers are big-endian.
pub struct ByteReader<'a>(pub &'a [u8]);

impl<'a> ByteReader<'a> {
    pub fn read_bytes(&mut self, count: usize) -> Result<&'a [u8], FormatError> {
        self.0.split_off(..count).ok_or(FormatError::UnexpectedEof)
    }

    pub fn read_u8(&mut self) -> Result<u8, FormatError> {
        Ok(self.read_bytes(1)?[0])
    }

    /// Reads an unsigned integer of `length` bytes, at most four.
    pub fn read_uint(&mut self, length: usize) -> Result<usize, FormatError> {
        Ok(self.read_bytes(length)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    pub fn read_i16(&mut self) -> Result<i64, FormatError> {
        Ok(i16::from_be_bytes([self.read_u8()?, self.read_u8()?]).into())
    }

    /// Skips a field that is prefixed by its length, in `length` bytes.
    pub fn skip_field(&mut self, length: usize) -> Result<(), FormatError> {
        let count = self.read_uint(length)?;
        self.read_bytes(count).map(drop)
    }

    /// Skips `count` zero-terminated strings.
    pub fn skip_strings(&mut self, count: usize) -> Result<(), FormatError> {
        for _ in 0..count {
            self.skip_until(1, |window| window == [0])?;
            self.read_u8()?;
        }
        Ok(())
    }

    /// Skips to the first window of `length` bytes that satisfies `predicate`.
    pub fn skip_until(
        &mut self,
        length: usize,
        predicate: impl Fn(&[u8]) -> bool,
    ) -> Result<(), FormatError> {
        let offset =
            self.0.windows(length).position(predicate).ok_or(FormatError::UnexpectedEof)?;
        self.read_bytes(offset).map(drop)
    }

    /// Reads `count` cells, each as a column byte and a row byte.
    pub fn read_cells(&mut self, count: usize) -> Result<Vec<Cell>, FormatError> {
        let (pairs, _) = self.read_bytes(2 * count)?.as_chunks::<2>();
        Ok(pairs.iter().map(|&[column, row]| Cell::new(row.into(), column.into())).collect())
    }
}
