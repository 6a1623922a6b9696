//! Tracks the pressed keys, so that a key keeps its meaning from press to release even if Shift or
//! Ctrl changes in between.

use super::TerminalEvent;
use crate::engine::{Key, KeyAction, ScreenEvent};

/// The limit on tracked keys. Some terminals never report a release, so the oldest are evicted.
const MAX_PRESSED_KEYS: usize = 16;

/// A key press, repeat or release, as the terminal reported it.
#[derive(Clone, Copy)]
pub struct Keystroke {
    /// The key without any modifier, which identifies the physical key.
    pub base_key: Key,
    pub key: Key,
    pub modifier: Modifier,
    pub key_action: KeyAction,
}

/// The modifier held with a key, other than Shift.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    None,
    Control,
    /// Alt or Super. Such keys are desktop or terminal shortcuts, and are ignored.
    Other,
}

impl Keystroke {
    pub fn from_press(key: Key) -> Self {
        Self {
            base_key: key.to_unshifted(),
            key,
            modifier: Modifier::None,
            key_action: KeyAction::Press,
        }
    }

    /// Converts this keystroke to an event. A Ctrl combination produces one only when pressed.
    pub fn to_event(self) -> Option<TerminalEvent> {
        if self.modifier == Modifier::None && self.key != Key::Esc {
            return Some(TerminalEvent::ScreenEvent(ScreenEvent::Key(self.key, self.key_action)));
        }
        let build_press =
            |key| Some(TerminalEvent::ScreenEvent(ScreenEvent::Key(key, KeyAction::Press)));
        match self.key.to_unshifted() {
            _ if self.key_action != KeyAction::Press || self.modifier == Modifier::Other => None,
            Key::Esc | Key::Character('c') => Some(TerminalEvent::Leave),
            Key::Character('d') => Some(TerminalEvent::Quit),
            Key::Character('l') => Some(TerminalEvent::Redraw),
            Key::Character('u') => build_press(Key::ClearLine),
            Key::Character('p') => build_press(Key::HistoryPrevious),
            Key::Character('n') => build_press(Key::HistoryNext),
            Key::Character('z') => Some(TerminalEvent::Suspend),
            _ => None,
        }
    }
}

/// The keys that are currently pressed, in press order.
#[derive(Default)]
pub struct KeyboardState(Vec<Keystroke>);

impl KeyboardState {
    pub fn process_keystroke(&mut self, keystroke: Keystroke) -> Option<TerminalEvent> {
        let Keystroke { base_key, key_action, .. } = keystroke;
        let press = self.0.iter().copied().find(|pressed_key| pressed_key.base_key == base_key);
        if key_action != KeyAction::Repeat {
            self.0.retain(|pressed_key| pressed_key.base_key != base_key);
        }
        match press {
            Some(press) if key_action != KeyAction::Press => {
                Keystroke { key_action, ..press }.to_event()
            }
            _ => {
                if key_action != KeyAction::Release {
                    self.0.push(keystroke);
                }
                self.0.drain(..self.0.len().saturating_sub(MAX_PRESSED_KEYS));
                keystroke.to_event()
            }
        }
    }

    /// Like [`Self::process_keystroke`], for a console that reports a repeat as another press, and
    /// identifies a key only by its character.
    pub fn process_console_keystroke(&mut self, mut keystroke: Keystroke) -> Option<TerminalEvent> {
        let is_down = self.0.iter().any(|pressed_key| pressed_key.base_key == keystroke.base_key);
        if is_down && keystroke.key_action == KeyAction::Press {
            keystroke.key_action = KeyAction::Repeat;
        } else if !is_down
            && keystroke.key_action == KeyAction::Release
            && is_symbol(keystroke.base_key)
        {
            // Shift may have changed since the press, so that `<` is released as `,`.
            let mut base_keys = self.0.iter().map(|pressed_key| pressed_key.base_key);
            keystroke.base_key =
                base_keys.rfind(|&base_key| is_symbol(base_key)).unwrap_or(keystroke.base_key);
        }
        self.process_keystroke(keystroke)
    }

    /// Clears the pressed keys, since releases in another window are never reported.
    pub fn handle_focus_loss(&mut self) -> TerminalEvent {
        self.0.clear();
        TerminalEvent::ScreenEvent(ScreenEvent::Unfocused)
    }
}

fn is_symbol(key: Key) -> bool {
    matches!(key, Key::Character(character) if !character.is_alphabetic())
}
