//! Parses complete escape sequences.
//!
//! ```text
//! kitty   = code [":" shifted [":" base]] [";" modifiers [":" stroke]] "u"
//! named   = [number] [";" modifiers [":" stroke]] (letter | "~")
//! mouse   = "<" button ";" column ";" row ("M" | "m")
//! ```

use std::ops::RangeInclusive;

use super::TerminalEvent;
use super::keyboard::{Keystroke, Modifier};
use crate::engine::{Key, KeyAction, MouseButton, ScreenEvent};
use crate::text::format::is_unprintable;

const SHIFT: u32 = 1;
const CONTROL: u32 = 4;
/// Alt, Super, Hyper and Meta.
const OTHER_MODIFIERS: u32 = 2 | 8 | 16 | 32;
const CAPS_LOCK: u32 = 64;
/// The Shift, Alt and Ctrl bits of a mouse button number.
const MOUSE_MODIFIERS: u32 = 0b11100;

/// The kitty protocol encodes non-printing keys in Unicode's private use area.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
const FIRST_KEYPAD_CODE: u32 = 57399;
const KEYPAD_KEY_NAMES: &str = "0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down pageup pagedown home end insert delete";
const LAST_LATIN_LETTER: char = '\u{24f}';

/// A parsed escape sequence.
pub enum EscapeSequence {
    Key(Keystroke),
    Click(TerminalEvent),
    Unfocused,
    /// The start of a bracketed paste if true, and its end if false.
    Paste(bool),
}

/// The parameters of an escape sequence: groups separated by `;`, with parts separated by `:`.
struct Parameters<'a>(&'a str);

impl Parameters<'_> {
    fn get(&self, group_index: usize, part_index: usize) -> Option<u32> {
        self.0.split(';').nth(group_index)?.split(':').nth(part_index)?.parse().ok()
    }

    fn get_char(&self, part_index: usize) -> Option<char> {
        char::from_u32(self.get(0, part_index)?)
    }

    fn has_modifier(&self, modifier: u32) -> bool {
        self.get(1, 0).unwrap_or(1).saturating_sub(1) & modifier != 0
    }

    fn build_keystroke(&self, base_key: Key, key: Key) -> EscapeSequence {
        let key_action = match self.get(1, 1) {
            Some(2) => KeyAction::Repeat,
            Some(3) => KeyAction::Release,
            _ => KeyAction::Press,
        };
        let modifier = if self.has_modifier(OTHER_MODIFIERS) {
            Modifier::Other
        } else if self.has_modifier(CONTROL) {
            Modifier::Control
        } else {
            Modifier::None
        };
        let key = if self.has_modifier(SHIFT) { key.to_shifted() } else { key };
        EscapeSequence::Key(Keystroke { base_key, key, modifier, key_action })
    }
}

/// Parses the sequence `ESC [`, `text`, `final_byte`. Returns `None` for an unused one, such as F5
/// or the response to a query.
pub fn parse_csi(text: &str, final_byte: u8) -> Option<EscapeSequence> {
    if let Some(mouse) = text.strip_prefix('<').map(Parameters) {
        let numbers = [mouse.get(0, 0)?, mouse.get(1, 0)?, mouse.get(2, 0)?];
        return match final_byte {
            b'M' => build_mouse_event(numbers, false),
            b'm' => build_mouse_event(numbers, true),
            _ => None,
        }
        .map(EscapeSequence::Click);
    } else if text == "[" {
        // The Linux console's function keys.
        let key = match final_byte {
            b'A' => Key::F1,
            b'B' => Key::F2,
            _ => return None,
        };
        return Some(EscapeSequence::Key(Keystroke::from_press(key)));
    } else if text.starts_with(|first: char| !first.is_ascii_digit()) {
        return None;
    }
    let parameters = Parameters(text);
    let key = match (final_byte, parameters.get(0, 0)) {
        (b'u', _) => return parse_kitty_key(&parameters),
        (b'O', None) => return Some(EscapeSequence::Unfocused),
        (b'~', Some(code @ (200 | 201))) => return Some(EscapeSequence::Paste(code == 200)),
        (b'A', _) => Key::Up,
        (b'B', _) => Key::Down,
        (b'C', _) => Key::Right,
        (b'D', _) => Key::Left,
        (b'H', _) | (b'~', Some(1 | 7)) => Key::Home,
        (b'F', _) | (b'~', Some(4 | 8)) => Key::End,
        (b'P', _) | (b'~', Some(11)) => Key::F1,
        (b'Q', _) | (b'~', Some(12)) => Key::F2,
        (b'~', Some(2)) => Key::Insert,
        (b'~', Some(3)) => Key::Delete,
        (b'~', Some(5)) => Key::PageUp,
        (b'~', Some(6)) => Key::PageDown,
        _ => return None,
    };
    Some(parameters.build_keystroke(key, key))
}

/// Parses a sequence that starts with `ESC O`. These come from the keypad or the mouse wheel, and
/// have no release.
pub fn parse_application_key(text: &str, final_byte: u8) -> Option<Keystroke> {
    let keystroke = match final_byte {
        // The keypad sends its characters plus 64.
        b'M' | b'j'..=b'y' => Keystroke::from_press(char_to_key(char::from(final_byte - 64))?),
        _ => match parse_csi(text, final_byte)? {
            EscapeSequence::Key(keystroke) => keystroke,
            _ => return None,
        },
    };
    Some(Keystroke { key_action: KeyAction::Tap, ..keystroke })
}

fn parse_kitty_key(parameters: &Parameters) -> Option<EscapeSequence> {
    let layout_char = parameters.get_char(0)?;
    // The key at the same position on a US keyboard.
    let base_char = parameters.get_char(2).unwrap_or(layout_char);
    let is_non_latin = layout_char > LAST_LATIN_LETTER
        || (!layout_char.is_ascii() && parameters.has_modifier(CONTROL));
    let (unshifted_char, shifted_char) =
        if is_non_latin { (base_char, None) } else { (layout_char, parameters.get_char(1)) };
    let character = if parameters.has_modifier(SHIFT) {
        shifted_char.unwrap_or(unshifted_char.to_ascii_uppercase())
    } else if parameters.has_modifier(CAPS_LOCK) {
        unshifted_char.to_ascii_uppercase()
    } else {
        unshifted_char
    };
    Some(parameters.build_keystroke(char_to_key(base_char)?, char_to_key(character)?))
}

/// Returns the key that sends `character`.
pub fn char_to_key(character: char) -> Option<Key> {
    match character {
        '\r' | '\n' => Some(Key::Enter),
        '\t' => Some(Key::Tab),
        '\x08' | '\x7f' => Some(Key::Backspace),
        '\x1b' => Some(Key::Esc),
        _ if PRIVATE_USE.contains(&character) => {
            let index = u32::from(character).checked_sub(FIRST_KEYPAD_CODE)?;
            Key::parse(KEYPAD_KEY_NAMES.split(' ').nth(index as usize)?)
        }
        _ => (!is_unprintable(character)).then(|| Key::from_character(character)),
    }
}

/// Parses an X10 mouse report, in which each byte is its value plus 32.
pub fn parse_x10_mouse(bytes: [u8; 3]) -> Option<TerminalEvent> {
    let numbers = bytes.map(|byte| byte.saturating_sub(32).into());
    // This encoding does not identify the released button.
    if numbers[0] & !MOUSE_MODIFIERS == 3 {
        build_mouse_event([0, numbers[1], numbers[2]], true)
    } else {
        build_mouse_event(numbers, false)
    }
}

fn build_mouse_event([button, column, row]: [u32; 3], is_release: bool) -> Option<TerminalEvent> {
    let button = match button & !MOUSE_MODIFIERS {
        0 => MouseButton::Left,
        1 => MouseButton::Middle,
        2 => MouseButton::Right,
        _ => return None,
    };
    let column = column.checked_sub(1)? as usize;
    let row = row.checked_sub(1)? as usize;
    Some(TerminalEvent::ScreenEvent(if is_release {
        ScreenEvent::ClickReleased { column, row }
    } else {
        ScreenEvent::Click { column, row, button }
    }))
}
