//! The JSON protocol over standard input and output.

use super::Printer;
use super::lines::{LineError, LineReader};
use crate::app::{InputKind, JsonGame};
use crate::input::fold_command_width;
use crate::text::format::strip_comment;
use crate::text::{Capabilities, UserError};
use serde_json::Value;
use std::io::{self, IsTerminal, StdinLock};

/// The JSON protocol's channel over standard input and output.
pub struct JsonChannel {
    lines: LineReader<StdinLock<'static>>,
    /// Whether the first rejected line ends the program.
    is_strict: bool,
}

impl JsonChannel {
    pub fn open(is_strict: bool) -> Self {
        Self { lines: LineReader::new(io::stdin().lock()), is_strict }
    }

    pub fn read_password(&mut self) -> io::Result<Result<String, UserError>> {
        if io::stdin().is_terminal() {
            return rpassword::prompt_password("Password: ").map(Ok);
        }
        let line = self.lines.read_line(InputKind::Password)?;
        Ok(line.unwrap_or_else(|| Err(LineError::MissingPassword.into())))
    }

    /// Writes `first_reply`, then the result of `handle_line` for each input line until `quit` or
    /// the end of input.
    pub fn serve(
        mut self,
        first_reply: &str,
        mut handle_line: impl FnMut(Result<&str, UserError>) -> String,
    ) -> io::Result<()> {
        let mut printer = Printer::new(Capabilities::PIPE);
        printer.print_raw(first_reply)?;
        printer.flush()?;
        while let Some(line) = self.lines.read_line(InputKind::Command)? {
            let line = line.map(|line| fold_command_width(&line).into_owned());
            let line = line.as_deref().map(strip_comment).map_err(UserError::clone);
            let reply = handle_line(line.clone());
            printer.print_raw(&reply)?;
            printer.flush()?;
            if self.is_strict
                && let Some(message) = extract_error(&reply)
            {
                return Err(self.lines.build_line_error(&message).into());
            }
            if line.is_ok_and(JsonGame::is_quit) {
                break;
            }
        }
        Ok(())
    }
}

fn extract_error(reply: &str) -> Option<String> {
    serde_json::from_str::<Value>(reply).ok()?["error"].as_str().map(String::from)
}
