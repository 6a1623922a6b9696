//! Reads lines of bounded length. A line ends in LF, CRLF or CR.

use crate::app::InputKind;
use crate::text::{ErrorKind, UserError};
use std::io::{self, BufRead, BufReader, Read};

const MAX_LINE_BYTES: usize = 64 << 10;
const MAX_MATRIX_LINE_BYTES: usize = 16 << 20;
/// The maximum number of bytes skipped in an overlong line before the input is treated as endless.
const MAX_SKIPPED_BYTES: usize = 256 << 20;

/// Why a line could not be read.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("that line is longer than the limit of 64 KiB")]
    TooLong,
    #[error("that line is longer than the limit of 16 MiB: use load FILE")]
    MatrixTooLong,
    #[error(
        "that line is not UTF-8 text, and may be in an encoding such as Latin-1: set the terminal, or save the script, to UTF-8"
    )]
    InvalidUtf8,
    #[error("with --user, the first line must be the password")]
    MissingPassword,
}

impl ErrorKind for LineError {}

/// A line of a script that the application rejected with `message`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line_number} was rejected: {message}")]
pub struct RejectedLineError {
    line_number: usize,
    message: String,
}

impl ErrorKind for RejectedLineError {}

impl From<RejectedLineError> for io::Error {
    fn from(error: RejectedLineError) -> Self {
        Self::other(error)
    }
}

/// Reads lines of bounded length from a pipe or a file.
pub struct LineReader<R> {
    source: BufReader<R>,
    is_mid_line: bool,
    /// Whether the last line ended in CR, so that a following LF belongs to it.
    is_after_return: bool,
    line_count: usize,
}

/// Why reading a line stopped.
#[derive(PartialEq)]
enum StopReason {
    EndOfLine,
    EndOfInput,
    TooLong,
}

pub fn check_length(byte_count: usize, kind: InputKind) -> Result<(), UserError> {
    match kind {
        InputKind::Matrix if byte_count > MAX_MATRIX_LINE_BYTES => {
            Err(LineError::MatrixTooLong.into())
        }
        InputKind::Matrix => Ok(()),
        _ if byte_count > MAX_LINE_BYTES => Err(LineError::TooLong.into()),
        _ => Ok(()),
    }
}

/// Returns whether `line` is skipped at a prompt that accepts commands.
pub fn is_blank_or_comment(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::with_capacity(MAX_LINE_BYTES, source),
            is_mid_line: false,
            is_after_return: false,
            line_count: 0,
        }
    }

    /// Returns whether a complete line is buffered, so that reading will not block.
    pub fn has_buffered_line(&self) -> bool {
        let buffer = self.source.buffer();
        let skipped_count = usize::from(self.is_after_return && buffer.starts_with(b"\n"));
        !self.is_mid_line && memchr::memchr2(b'\r', b'\n', &buffer[skipped_count..]).is_some()
    }

    /// Builds the error for the last line, which was rejected with `message`.
    pub fn build_line_error(&self, message: &str) -> RejectedLineError {
        RejectedLineError { line_number: self.line_count, message: message.into() }
    }

    /// Passes the chunks of one line to `on_chunk`, stopping early once they exceed `max_bytes`.
    fn read_line_chunks(
        &mut self,
        max_bytes: usize,
        mut on_chunk: impl FnMut(&[u8]),
    ) -> io::Result<StopReason> {
        let mut length = 0;
        while length <= max_bytes {
            let buffer = match self.source.fill_buf() {
                Ok([]) => return Ok(StopReason::EndOfInput),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let start =
                usize::from(std::mem::take(&mut self.is_after_return) && buffer[0] == b'\n');
            let end = memchr::memchr2(b'\r', b'\n', &buffer[start..]).map(|end| start + end);
            let chunk = &buffer[start..end.unwrap_or(buffer.len())];
            on_chunk(chunk);
            length += chunk.len();
            self.is_after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let consumed_count = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(consumed_count);
            if end.is_some() {
                return Ok(StopReason::EndOfLine);
            }
        }
        Ok(StopReason::TooLong)
    }

    /// Reads the next line without its terminator or BOM, or the error that rejects it. Returns
    /// `None` at the end of input.
    pub fn read_line(&mut self, kind: InputKind) -> io::Result<Option<Result<String, UserError>>> {
        if std::mem::take(&mut self.is_mid_line)
            && self.read_line_chunks(MAX_SKIPPED_BYTES, |_| ())? == StopReason::TooLong
        {
            return Err(io::Error::other("the input has a line that never ends"));
        }
        let max_bytes =
            if kind == InputKind::Matrix { MAX_MATRIX_LINE_BYTES } else { MAX_LINE_BYTES };
        let mut bytes = Vec::new();
        let stop_reason = self.read_line_chunks(max_bytes, |chunk| bytes.extend(chunk))?;
        if stop_reason == StopReason::EndOfInput && bytes.is_empty() {
            return Ok(None);
        }
        self.is_mid_line = stop_reason == StopReason::TooLong;
        self.line_count += 1;
        Ok(Some(check_length(bytes.len(), kind).and_then(|()| {
            let line = String::from_utf8(bytes).map_err(|_| LineError::InvalidUtf8)?;
            Ok(line.strip_prefix('\u{feff}').map(String::from).unwrap_or(line))
        })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_endings_are_recognised_across_read_boundaries() {
        let input = b"a\rb\r\n\nc\n\r\r\nd\r";
        for split_index in 0..input.len() {
            let mut reader = LineReader::new(input[..split_index].chain(&input[split_index..]));
            let results = std::iter::from_fn(|| reader.read_line(InputKind::Command).unwrap());
            assert_eq!(
                results.map(Result::unwrap).collect::<Vec<_>>(),
                ["a", "b", "", "c", "", "", "d"]
            );
        }
    }

    #[test]
    fn rejected_line_does_not_affect_next_line() {
        let max_length_line = vec![b'a'; MAX_LINE_BYTES];
        let too_long = vec![b'b'; 3 * MAX_LINE_BYTES];
        let input = [
            b"\xef\xbb\xbfone\r\n\xff\n",
            &max_length_line[..],
            b"\r\n",
            &max_length_line,
            b"a\n",
            &too_long,
            b"\nlast",
        ]
        .concat();
        let mut reader = LineReader::new(&input[..]);
        let results = std::iter::from_fn(|| reader.read_line(InputKind::Command).unwrap());
        let lengths: Vec<_> = results.map(|line| line.ok().map(|line| line.len())).collect();
        assert_eq!(lengths, [Some(3), None, Some(MAX_LINE_BYTES), None, None, Some(4)]);
    }
}
