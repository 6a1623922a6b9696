//! Terminal input as events, for the view or for the event loop itself.
//!
//! On Unix the bytes are decoded here, because crossterm treats a lone ESC as the Esc key even if
//! the rest of an arrow key is still in transit, and drops the kitty protocol's base-layout key.

mod bytes;
mod decoder;
mod events;
mod keyboard;
mod sequence;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use crate::engine::ScreenEvent;

#[cfg(any(test, fuzzing))]
pub use decoder::Decoder;

/// An input event, for the view or for the event loop itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    ScreenEvent(ScreenEvent),
    /// Esc or Ctrl-C.
    Leave,
    Redraw,
    Suspend,
    /// Ctrl-D, which exits the program, as it does at a prompt.
    Quit,
    /// Unrecognised or incomplete input.
    Ignored,
}

thread_local! {
    static BYTE_SOURCE: RefCell<bytes::EventSource> = RefCell::default();
    static CONSOLE_SOURCE: RefCell<events::EventSource> = RefCell::default();
}

/// Returns the next event, or `None` if none arrives within `timeout`.
pub fn next_event(timeout: Duration) -> io::Result<Option<TerminalEvent>> {
    if cfg!(unix) {
        Ok(BYTE_SOURCE.with_borrow_mut(|source| source.next_event(timeout)))
    } else {
        CONSOLE_SOURCE.with_borrow_mut(|source| source.next_event(timeout))
    }
}

/// Marks all keys as released. The release of the key that closed the last screen was consumed by a
/// prompt.
pub fn reset_pressed_keys() {
    BYTE_SOURCE.with_borrow_mut(bytes::EventSource::reset_pressed_keys);
    CONSOLE_SOURCE.with_borrow_mut(events::EventSource::reset_pressed_keys);
}
