//! Reads a line with editing, history and completion.
//!
//! rustyline reads ahead into a private buffer, which may contain a password that was typed ahead
//! or pasted. So the editor also reads a password's keys, without echoing or storing them, and
//! passes them to rpassword.

mod keys;

pub use keys::BURST_INTERVAL;

use super::line_reading::{self, ReadLineRequest, ReadLineResult};
use crate::app::InputKind;
use crate::engine::Key;
use crate::platform;
use crate::text::format::escape_unprintable;
use keys::KeyHandler;
use rustyline::completion::Completer;
use rustyline::config::{BellStyle, Configurer};
use rustyline::error::ReadlineError;
use rustyline::history::{DefaultHistory, History};
use rustyline::{Behavior, CompletionType, Config, Editor, Event, EventHandler};
use std::collections::VecDeque;
use std::io::{self, Write};

const SKIP_PROMPT: &str = "That was not UTF-8 text. Press Enter to start the line again: ";
/// The timeout for the rest of an escape sequence, which allows for SSH latency.
const ESCAPE_TIMEOUT_MS: u16 = 100;

/// Reads lines at a terminal with rustyline, with editing, history and completion.
pub struct LineEditor {
    editor: Editor<CompletionHelper, DefaultHistory>,
    key_handler: KeyHandler,
    /// Type-ahead keys that have been recovered from rustyline's buffer.
    type_ahead: VecDeque<Key>,
}

impl LineEditor {
    pub fn new() -> io::Result<Self> {
        let config = Config::builder()
            .behavior(Behavior::PreferTerm)
            .completion_show_all_if_ambiguous(true)
            .bell_style(BellStyle::None)
            // Without a timeout, Esc blocks until the next key and consumes it.
            .keyseq_timeout(Some(ESCAPE_TIMEOUT_MS))
            .build();
        let mut editor = Editor::with_config(config).map_err(io::Error::other)?;
        let key_handler = KeyHandler::new();
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(key_handler.clone())));
        Ok(Self { editor, key_handler, type_ahead: VecDeque::new() })
    }

    pub fn read_line(&mut self, request: &ReadLineRequest) -> io::Result<ReadLineResult> {
        if let Some(line) = self.pop_type_ahead_line() {
            let echo = if request.kind == InputKind::Password { "" } else { &line };
            writeln!(io::stdout(), "{}{}", request.label, escape_unprintable(echo))?;
            return Ok(ReadLineResult::Line(line));
        }
        self.editor.set_helper(Some(CompletionHelper {
            completions: request.completions.clone(),
            is_nonblocking: false,
        }));
        // A completion list would scroll temporary text too far to be erased.
        self.editor.set_completion_type(match request.max_width {
            Some(_) => CompletionType::Circular,
            None => CompletionType::List,
        });
        self.key_handler.lock_state().start_line(request);
        platform::set_restore_codes("\x1b[?2004l\n");
        let line = self.editor.readline(request.label);
        platform::set_restore_codes("");
        let input = std::mem::take(&mut self.key_handler.lock_state().input);
        let paste_buffer = std::mem::take(&mut self.key_handler.lock_state().paste_buffer);
        let is_secret = request.kind == InputKind::Password;
        if let Some(result) = self.key_handler.lock_state().early_result.take() {
            return Ok(result);
        }
        Ok(match line {
            Ok(_) if is_secret => {
                return line_reading::read_password(
                    rpassword::ConfigBuilder::new().input_data(input + "\n"),
                );
            }
            Ok(line) => {
                if !paste_buffer.is_empty() {
                    writeln!(io::stdout(), "{}", escape_unprintable(&paste_buffer))?;
                }
                ReadLineResult::Line(line + &paste_buffer)
            }
            Err(ReadlineError::Interrupted) => {
                ReadLineResult::Interrupt(if is_secret { String::new() } else { input })
            }
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                self.skip_rest_of_line()
            }
            // End of input, or a disconnected terminal.
            Err(_) => ReadLineResult::Eof,
        })
    }

    /// Discards the keys up to the next Enter, after a byte that is not UTF-8. rustyline has dropped its
    /// buffer, and perhaps the Enter with it, so the user is asked for one.
    fn skip_rest_of_line(&mut self) -> ReadLineResult {
        // A password's keys are neither echoed nor stored.
        let request = ReadLineRequest {
            label: SKIP_PROMPT,
            kind: InputKind::Password,
            completions: Vec::new(),
            max_width: None,
            has_marker: false,
            is_report: false,
        };
        self.key_handler.lock_state().start_line(&request);
        let is_invalid = |error: &ReadlineError| matches!(error, ReadlineError::Io(error) if error.kind() == io::ErrorKind::InvalidData);
        while self.editor.readline(SKIP_PROMPT).is_err_and(|error| is_invalid(&error)) {
            keys::cancel_line_feed();
        }
        self.key_handler.lock_state().input.clear();
        ReadLineResult::InvalidUtf8
    }

    /// Returns whether the last key immediately followed the one before, so that more may be
    /// buffered.
    pub fn is_in_burst(&self) -> bool {
        self.key_handler.lock_state().is_burst
    }

    pub fn has_read_ahead(&self) -> bool {
        !self.type_ahead.is_empty() || self.is_in_burst()
    }

    pub fn add_history(&mut self, line: &str) {
        let _ = self.editor.add_history_entry(line);
    }

    /// Clears the history and disables yanking, so that the next player cannot recall this one's
    /// input.
    pub fn clear_history(&mut self) {
        let _ = self.editor.history_mut().clear();
        self.key_handler.lock_state().can_yank = false;
    }

    /// Drains rustyline's buffer, and returns the type-ahead queue for the full screen to consume.
    pub fn recover_type_ahead(&mut self) -> &mut VecDeque<Key> {
        if self.is_in_burst() && cfg!(unix) {
            self.editor.set_helper(Some(CompletionHelper {
                completions: Vec::new(),
                is_nonblocking: true,
            }));
            self.key_handler.lock_state().recovered_keys = Some(Vec::new());
            // This returns when the buffer is empty, since reads are non-blocking.
            let _ = self.editor.readline("");
            self.type_ahead
                .extend(self.key_handler.lock_state().recovered_keys.take().unwrap_or_default());
        }
        &mut self.type_ahead
    }

    /// Removes and returns the next complete line among the recovered keys.
    fn pop_type_ahead_line(&mut self) -> Option<String> {
        let mut line = String::new();
        loop {
            match self.type_ahead.pop_front()? {
                Key::Enter => return Some(line),
                Key::Space => line.push(' '),
                Key::Backspace => {
                    line.pop();
                }
                Key::Character(character) => line.push(character),
                _ => {}
            }
        }
    }

    /// Discards the contents of rustyline's buffer.
    pub fn discard_type_ahead(&mut self) -> io::Result<()> {
        let history = std::mem::take(self.editor.history_mut());
        *self = Self { type_ahead: std::mem::take(&mut self.type_ahead), ..Self::new()? };
        *self.editor.history_mut() = history;
        Ok(())
    }
}

/// Supplies rustyline with the Tab completions.
struct CompletionHelper {
    completions: Vec<String>,
    is_nonblocking: bool,
}

impl Completer for CompletionHelper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(line_reading::find_completions(&line[..cursor], &self.completions))
    }
}

impl rustyline::hint::Hinter for CompletionHelper {
    type Hint = String;

    /// Enables non-blocking reads if requested. This is the only hook between rustyline setting the
    /// terminal modes and reading.
    fn hint(&self, _: &str, _: usize, _: &rustyline::Context) -> Option<String> {
        if self.is_nonblocking {
            platform::set_nonblocking_input();
        }
        None
    }
}
impl rustyline::highlight::Highlighter for CompletionHelper {}
impl rustyline::validate::Validator for CompletionHelper {}
impl rustyline::Helper for CompletionHelper {}
