//! Intercepts each key before rustyline handles it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, RepeatCount,
};
use unicode_width::UnicodeWidthStr;

use crate::app::InputKind;
use crate::console::line_reading::{ReadLineRequest, ReadLineResult};
use crate::engine::Key;
use crate::platform;

/// Keys that arrive within this interval are pasted or typed ahead.
pub const BURST_INTERVAL: Duration = Duration::from_millis(20);
/// rustyline redraws the line whenever it gains a row, so pasted text beyond this length is
/// inserted in one operation.
const LONG_LINE_BYTES: usize = 160;

/// The state shared by the key handler and the editor while a line is read.
pub struct KeyState {
    kind: InputKind,
    max_width: Option<usize>,
    has_marker: bool,
    is_report: bool,
    /// Whether the prompt may have moved away from the menu.
    is_displaced: bool,
    /// The result of a key that ended the line, in place of its text.
    pub early_result: Option<ReadLineResult>,
    last_key_time: Instant,
    pub is_burst: bool,
    /// rustyline's kill ring cannot be cleared, so yanking is disabled instead.
    pub can_yank: bool,
    /// The line so far, or the keys of a password.
    pub input: String,
    /// Whether a bracketed paste is in progress.
    is_pasting: bool,
    /// The tail of a long paste, which has not been passed to rustyline yet.
    pub paste_buffer: String,
    /// The keys recovered so far, while the buffer is being drained.
    pub recovered_keys: Option<Vec<Key>>,
}

impl KeyState {
    pub fn start_line(&mut self, request: &ReadLineRequest) {
        self.kind = request.kind;
        self.max_width = request.max_width;
        self.has_marker = request.has_marker;
        self.is_report = request.is_report;
        self.is_displaced = false;
        self.last_key_time = Instant::now();
    }

    /// Ends the line at an arrow key of a menu, or at Esc in a report. The line is accepted, since
    /// rustyline drops the type-ahead after an interrupt.
    fn handle_navigation_key(&mut self, key: KeyEvent, line: &str) -> Option<Cmd> {
        self.is_displaced |=
            key.0 == KeyCode::Tab || key == KeyEvent::ctrl('L') || key == KeyEvent::ctrl('Z');
        self.early_result = Some(match key.0 {
            KeyCode::Esc if self.is_report => ReadLineResult::Interrupt(String::new()),
            code @ (KeyCode::Up | KeyCode::Down) if self.has_marker && line.is_empty() => {
                cancel_line_feed();
                ReadLineResult::MoveMarker {
                    offset: if code == KeyCode::Up { -1 } else { 1 },
                    is_displaced: self.is_displaced,
                }
            }
            _ => return None,
        });
        Some(Cmd::AcceptLine)
    }

    /// Buffers the keys of a long paste while more are pending, then inserts them together.
    fn buffer_paste(&mut self, key: KeyEvent, context: &EventContext) -> Option<Cmd> {
        match key.0 {
            // At a matrix prompt, rustyline consumes the whole paste, including its end marker.
            KeyCode::BracketedPasteStart => self.is_pasting = self.kind != InputKind::Matrix,
            KeyCode::BracketedPasteEnd => self.is_pasting = false,
            _ => {}
        }
        let is_long = context.pos() >= LONG_LINE_BYTES
            && context.pos() == context.line().len()
            && self.max_width.is_none();
        match key {
            KeyEvent(KeyCode::Char(character), Modifiers::NONE | Modifiers::SHIFT) if is_long => {
                self.paste_buffer.push(character)
            }
            KeyEvent(KeyCode::Tab, _) if is_long => self.paste_buffer.push(' '),
            KeyEvent(KeyCode::Enter, _)
            | KeyEvent(KeyCode::Char('J' | 'M' | 'C'), Modifiers::CTRL) => return None,
            _ if self.paste_buffer.is_empty() => return None,
            _ => return Some(Cmd::Insert(1, std::mem::take(&mut self.paste_buffer))),
        }
        if self.is_pasting || platform::has_input() {
            return Some(Cmd::Noop);
        }
        let paste_buffer = std::mem::take(&mut self.paste_buffer);
        // A single key keeps its default action, which does not redraw the line.
        (paste_buffer.chars().count() > 1).then_some(Cmd::Insert(1, paste_buffer))
    }

    /// Returns the command that overrides the default action of `key`, if any.
    fn handle_line_key(&mut self, key: KeyEvent, line: &str) -> Option<Cmd> {
        let is_matrix = self.kind == InputKind::Matrix;
        if let Some(max_width) = self.max_width {
            line.clone_into(&mut self.input);
            let is_letter = matches!(key, KeyEvent(KeyCode::Char(_), Modifiers::NONE));
            // Clearing the screen would move temporary text into the scrollback.
            if is_letter && line.width() >= max_width || key == KeyEvent::ctrl('L') {
                return Some(Cmd::Noop);
            }
        }
        match key.0 {
            // Tab-separated cells from a spreadsheet, in a terminal without bracketed paste.
            KeyCode::Tab if is_matrix && line.ends_with(|last: char| last.is_ascii_digit()) => {
                Some(Cmd::Insert(1, " ".into()))
            }
            // At other prompts a paste is read line by line, so that a password in it is not
            // echoed.
            KeyCode::BracketedPasteStart if !is_matrix => Some(Cmd::Noop),
            _ if key == KeyEvent::ctrl('Y') && !self.can_yank => Some(Cmd::Noop),
            _ => None,
        }
    }

    fn handle_password_key(&mut self, KeyEvent(code, modifiers): KeyEvent) -> Option<Cmd> {
        match (code, modifiers) {
            (KeyCode::Enter, _) | (KeyCode::Char('J' | 'M' | 'C' | 'Z'), Modifiers::CTRL) => {
                return None;
            }
            (KeyCode::Char('D'), Modifiers::CTRL) if self.input.is_empty() => return None,
            (KeyCode::Char('U'), Modifiers::CTRL) => self.input.clear(),
            (KeyCode::Char('W'), Modifiers::CTRL) => self.input.push('\x17'),
            (KeyCode::Backspace, _) => self.input.push('\x7f'),
            (KeyCode::Char(character), Modifiers::NONE | Modifiers::SHIFT) => {
                self.input.push(character)
            }
            _ => {}
        }
        Some(Cmd::Noop)
    }
}

/// Intercepts every key before rustyline handles it.
#[derive(Clone)]
pub struct KeyHandler(Arc<Mutex<KeyState>>);

impl KeyHandler {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(KeyState {
            kind: InputKind::Command,
            max_width: None,
            has_marker: false,
            is_report: false,
            is_displaced: false,
            early_result: None,
            last_key_time: Instant::now(),
            is_burst: false,
            can_yank: true,
            input: String::new(),
            is_pasting: false,
            paste_buffer: String::new(),
            recovered_keys: None,
        })))
    }

    pub fn lock_state(&self) -> MutexGuard<'_, KeyState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConditionalEventHandler for KeyHandler {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let key = *event.get(0)?;
        let mut state = self.lock_state();
        if let Some(recovered_keys) = &mut state.recovered_keys {
            recovered_keys.extend(convert_key(key));
            return Some(Cmd::Noop);
        }
        state.is_burst =
            std::mem::replace(&mut state.last_key_time, Instant::now()).elapsed() < BURST_INTERVAL;
        match state.kind {
            InputKind::Password => state.handle_password_key(key),
            _ => state
                .buffer_paste(key, context)
                .or_else(|| state.handle_navigation_key(key, context.line()))
                .or_else(|| state.handle_line_key(key, context.line())),
        }
    }
}

/// Converts a rustyline key event to a full-screen key.
fn convert_key(KeyEvent(code, modifiers): KeyEvent) -> Option<Key> {
    Some(match (code, modifiers) {
        (KeyCode::Enter, _) | (KeyCode::Char('J' | 'M'), Modifiers::CTRL) => Key::Enter,
        (KeyCode::Char(' '), _) => Key::Space,
        (KeyCode::Char(character), Modifiers::NONE | Modifiers::SHIFT) => {
            return Some(Key::Character(character));
        }
        (KeyCode::Backspace, _) => Key::Backspace,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        _ => return None,
    })
}

/// Moves the cursor up one row, to offset the line feed with which rustyline ends a line.
pub fn cancel_line_feed() {
    let mut stdout = io::stdout().lock();
    let _ = stdout.write_all(b"\x1b[A").and_then(|()| stdout.flush());
}
