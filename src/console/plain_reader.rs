//! Reads a line without escape codes, for screen readers, dumb terminals and piped output.
//!
//! The terminal's own echo would display a pasted password before its prompt. So keys are read one
//! at a time, without read-ahead, and echoed here.

use super::line_reading::{self, ReadLineRequest, ReadLineResult};
use crate::app::InputKind;
use crate::platform::{self, KeyRead};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

pub fn read_input(request: &ReadLineRequest) -> io::Result<ReadLineResult> {
    let result = match request.kind {
        InputKind::Password => read_password(request)?,
        _ => read_line(request)?,
    };
    if platform::should_echo() || !matches!(result, ReadLineResult::Line(_)) {
        write_bytes(b"\n")?;
    }
    Ok(result)
}

fn read_password(request: &ReadLineRequest) -> io::Result<ReadLineResult> {
    // rpassword would miss a Ctrl-C that arrives as a signal just after the label.
    platform::disable_interrupt_signal();
    write_bytes(request.label.as_bytes())?;
    let result = line_reading::read_password(rpassword::ConfigBuilder::new());
    platform::buffer_keys();
    result
}

fn read_line(request: &ReadLineRequest) -> io::Result<ReadLineResult> {
    write_bytes(request.label.as_bytes())?;
    let mut line = LineBuffer(Vec::new());
    loop {
        match platform::read_key() {
            KeyRead::Interrupt | KeyRead::Byte(CTRL_C) => {
                return Ok(ReadLineResult::Interrupt(String::new()));
            }
            KeyRead::EndOfInput => return Ok(ReadLineResult::Eof),
            KeyRead::Byte(CTRL_D) if line.0.is_empty() => return Ok(ReadLineResult::Eof),
            KeyRead::Byte(b'\r' | b'\n') => {
                return Ok(String::from_utf8(line.0)
                    .map_or(ReadLineResult::InvalidUtf8, ReadLineResult::Line));
            }
            KeyRead::Byte(BACKSPACE | DELETE) => line.truncate(line.find_last_char_start())?,
            KeyRead::Byte(CTRL_W) => line.truncate(line.find_last_word_start())?,
            KeyRead::Byte(CTRL_U) => line.truncate(0)?,
            KeyRead::Byte(b'\t') => line.complete_word(&request.completions)?,
            KeyRead::Byte(ESCAPE) => skip_escape_sequence(),
            KeyRead::Byte(byte) if byte.is_ascii_control() => {}
            KeyRead::Byte(byte) => line.push_bytes(&[byte])?,
        }
    }
}

/// Skips the rest of an arrow key or of a bracketed paste marker.
fn skip_escape_sequence() {
    if platform::has_pending_key() && matches!(platform::read_key(), KeyRead::Byte(b'[' | b'O')) {
        while matches!(platform::read_key(), KeyRead::Byte(b' '..=b'?')) {}
    }
}

/// The bytes entered so far.
struct LineBuffer(Vec<u8>);

impl LineBuffer {
    fn push_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend(bytes);
        echo_bytes(bytes)
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        let erased_width = String::from_utf8_lossy(&self.0.split_off(length)).width();
        echo_bytes(&b"\x08 \x08".repeat(erased_width))
    }

    fn find_last_char_start(&self) -> usize {
        self.0.iter().rposition(|byte| !matches!(byte, 0x80..0xc0)).unwrap_or(0)
    }

    fn find_last_word_start(&self) -> usize {
        self.0.trim_ascii_end().iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1)
    }

    /// Completes the last word. After a digit, a tab instead separates two spreadsheet cells.
    fn complete_word(&mut self, words: &[String]) -> io::Result<()> {
        if self.0.last().is_some_and(u8::is_ascii_digit) {
            return self.push_bytes(b" ");
        }
        let line = String::from_utf8_lossy(&self.0).into_owned();
        match line_reading::find_completions(&line, words) {
            (start, matches) if matches.len() == 1 => {
                self.push_bytes(&matches[0].as_bytes()[line.len() - start..])
            }
            _ => Ok(()),
        }
    }
}

fn echo_bytes(bytes: &[u8]) -> io::Result<()> {
    if platform::should_echo() { write_bytes(bytes) } else { Ok(()) }
}

fn write_bytes(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}
