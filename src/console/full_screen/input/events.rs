//! Reads input as crossterm events, for the Windows console, which does not send bytes.

use std::io;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind,
};

use super::TerminalEvent;
use super::keyboard::{KeyboardState, Keystroke, Modifier};
use crate::engine::{Key, KeyAction, MouseButton, ScreenEvent};

/// Added to each timeout. It is small because crossterm sleeps for whole milliseconds and spins for
/// the rest.
const TIMEOUT_MARGIN: Duration = Duration::from_micros(100);

/// Reads Windows console events, and converts them to [`TerminalEvent`]s.
#[derive(Default)]
pub struct EventSource(KeyboardState);

impl EventSource {
    pub fn next_event(&mut self, timeout: Duration) -> io::Result<Option<TerminalEvent>> {
        if !event::poll(timeout + TIMEOUT_MARGIN)? {
            return Ok(None);
        }
        Ok(Some(self.convert_event(event::read()?).unwrap_or(TerminalEvent::Ignored)))
    }

    pub fn reset_pressed_keys(&mut self) {
        self.0.handle_focus_loss();
    }

    pub fn convert_event(&mut self, event: Event) -> Option<TerminalEvent> {
        match event {
            Event::Key(key) => self.0.process_console_keystroke(convert_keystroke(key)?),
            Event::Mouse(mouse) => convert_mouse_event(mouse),
            Event::FocusLost => Some(self.0.handle_focus_loss()),
            Event::Resize(..) => Some(TerminalEvent::Redraw),
            _ => None,
        }
    }
}

fn convert_keystroke(event: KeyEvent) -> Option<Keystroke> {
    let key_action = match event.kind {
        KeyEventKind::Press => KeyAction::Press,
        KeyEventKind::Repeat => KeyAction::Repeat,
        KeyEventKind::Release => KeyAction::Release,
    };
    let has_modifier = |modifier| event.modifiers.contains(modifier);
    let modifier = match (has_modifier(KeyModifiers::CONTROL), has_modifier(KeyModifiers::ALT)) {
        _ if has_modifier(KeyModifiers::SUPER) => Modifier::Other,
        (false, true) => Modifier::Other,
        (true, false) => Modifier::Control,
        // AltGr is reported as Ctrl+Alt.
        _ => Modifier::None,
    };
    let key = convert_key(event.code)?;
    let key = if has_modifier(KeyModifiers::SHIFT) { key.to_shifted() } else { key };
    Some(Keystroke { modifier, key_action, ..Keystroke::from_press(key) })
}

fn convert_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => return Some(Key::from_character(character)),
        KeyCode::Esc => return Some(Key::Esc),
        KeyCode::F(1) => Key::F1,
        KeyCode::F(2) => Key::F2,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

fn convert_mouse_event(event: MouseEvent) -> Option<TerminalEvent> {
    let column = event.column.into();
    let row = event.row.into();
    let build_click = |button| ScreenEvent::Click { column, row, button };
    Some(TerminalEvent::ScreenEvent(match event.kind {
        MouseEventKind::Down(event::MouseButton::Left) => build_click(MouseButton::Left),
        MouseEventKind::Down(event::MouseButton::Middle) => build_click(MouseButton::Middle),
        MouseEventKind::Down(event::MouseButton::Right) => build_click(MouseButton::Right),
        MouseEventKind::Up(_) => ScreenEvent::ClickReleased { column, row },
        _ => return None,
    }))
}
