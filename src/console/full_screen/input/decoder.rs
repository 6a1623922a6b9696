//! Decodes a terminal's bytes into events, however they are split between reads. The caller
//! implements the timeouts.
//!
//! ```text
//! input = character | ESC "[" parameters final | ESC "O" final | ESC character (Alt) | ESC (Esc)
//! ```

use std::collections::VecDeque;
use std::time::Duration;

use super::TerminalEvent;
use super::keyboard::{KeyboardState, Keystroke, Modifier};
use super::sequence::{self, EscapeSequence};
use crate::engine::Key;

const ESCAPE: u8 = 0x1b;
/// The timeout after which a lone ESC is the Esc key. No other key is delayed.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(250);
/// The timeout after which any other incomplete input is discarded.
const INCOMPLETE_INPUT_TIMEOUT: Duration = Duration::from_secs(2);
/// No terminal sends longer parameters, so a longer sequence is skipped.
const MAX_PARAMETER_BYTES: usize = 64;

/// Decodes a terminal's bytes into events.
#[derive(Default)]
pub struct Decoder {
    state: DecoderState,
    keyboard: KeyboardState,
    is_pasting: bool,
    /// Whether the last character was a CR, which an LF may follow.
    is_after_return: bool,
}

/// The decoder's position within a character or an escape sequence.
#[derive(Default)]
enum DecoderState {
    #[default]
    Ground,
    /// The first bytes of a character.
    Character(Vec<u8>),
    /// After ESC. `is_contiguous` is true until the input pauses.
    Escape { is_contiguous: bool },
    /// After ESC and the first byte of a character, which was pressed with Alt.
    AltCharacter,
    /// After `ESC [`.
    Parameters(String),
    /// After `ESC O`.
    Application(String),

    /// After `ESC [ M`, the three-byte X10 mouse report of a terminal without SGR mode.
    X10Mouse(Vec<u8>),
}

impl Decoder {
    /// Decodes `bytes` as one contiguous read.
    #[cfg(any(test, fuzzing))]
    pub fn decode_bytes(&mut self, bytes: &[u8]) -> Vec<TerminalEvent> {
        let mut events = VecDeque::new();
        for &byte in bytes {
            self.decode_byte(byte, &mut events);
        }
        self.mark_input_gap();
        events.into()
    }

    pub fn reset_pressed_keys(&mut self) {
        self.keyboard.handle_focus_loss();
    }

    /// Records that no more bytes are currently available.
    pub fn mark_input_gap(&mut self) {
        if let DecoderState::Escape { is_contiguous } = &mut self.state {
            *is_contiguous = false;
        }
    }

    /// Returns how long to wait for more bytes before [`Self::handle_timeout`], or `None` if no
    /// input is incomplete.
    pub fn timeout(&self) -> Option<Duration> {
        match self.state {
            DecoderState::Ground if !self.is_pasting => None,
            DecoderState::Escape { .. } if !self.is_pasting => Some(ESCAPE_TIMEOUT),
            _ => Some(INCOMPLETE_INPUT_TIMEOUT),
        }
    }

    /// Discards incomplete input after a timeout. A lone ESC yields the Esc key.
    pub fn handle_timeout(&mut self) -> Option<TerminalEvent> {
        let event = match std::mem::take(&mut self.state) {
            DecoderState::Escape { .. } => self.build_press_event(Keystroke::from_press(Key::Esc)),
            DecoderState::Character(_) => build_invalid_byte_event(),
            _ => None,
        };
        self.is_pasting = false;
        event
    }

    /// Decodes `byte`, and appends the events that it completes to `events`.
    pub fn decode_byte(&mut self, byte: u8, events: &mut VecDeque<TerminalEvent>) {
        match std::mem::take(&mut self.state) {
            DecoderState::Escape { .. } if byte == b'[' => {
                self.state = DecoderState::Parameters(String::new())
            }
            DecoderState::Escape { .. } if byte == b'O' => {
                self.state = DecoderState::Application(String::new())
            }
            // A key contiguous with its ESC was pressed with Alt, and is ignored.
            DecoderState::Escape { is_contiguous: true } if byte >= b' ' && !self.is_pasting => {
                if !byte.is_ascii() {
                    self.state = DecoderState::AltCharacter;
                }
            }
            DecoderState::AltCharacter if matches!(byte, 0x80..0xc0) => {
                self.state = DecoderState::AltCharacter
            }
            DecoderState::Escape { is_contiguous } => {
                if !is_contiguous || byte == ESCAPE {
                    events.extend(self.build_press_event(Keystroke::from_press(Key::Esc)));
                }
                self.decode_byte(byte, events);
            }
            DecoderState::Application(mut parameters) if matches!(byte, b'0'..=b'?') => {
                if parameters.len() <= MAX_PARAMETER_BYTES {
                    parameters.push(char::from(byte));
                }
                self.state = DecoderState::Application(parameters);
            }
            DecoderState::Application(parameters) if byte.is_ascii_graphic() => {
                let keystroke =
                    sequence::parse_application_key(&parameters, byte).filter(|_| !self.is_pasting);
                events.extend(keystroke.and_then(Keystroke::to_event));
            }
            DecoderState::Parameters(parameters) if byte.is_ascii_graphic() => {
                events.extend(self.continue_sequence(parameters, byte));
            }
            DecoderState::X10Mouse(mut bytes) if byte >= b' ' => {
                bytes.push(byte);
                match bytes[..] {
                    [button, column, row] => {
                        events.extend(sequence::parse_x10_mouse([button, column, row]))
                    }
                    _ => self.state = DecoderState::X10Mouse(bytes),
                }
            }
            DecoderState::Character(mut bytes) if matches!(byte, 0x80..0xc0) => {
                bytes.push(byte);
                events.extend(self.continue_character(bytes));
            }
            DecoderState::Character(_) => {
                events.extend(build_invalid_byte_event());
                self.decode_byte(byte, events);
            }
            // Incomplete input is discarded, so that Ctrl-C is always recognised.
            _ if byte == ESCAPE => self.state = DecoderState::Escape { is_contiguous: true },
            _ => events.extend(self.continue_character(vec![byte])),
        }
    }

    fn continue_sequence(&mut self, mut parameters: String, byte: u8) -> Option<TerminalEvent> {
        // The Linux console's function keys are `ESC [ [` and a letter.
        if matches!(byte, b'0'..=b'?') || (byte == b'[' && parameters.is_empty()) {
            if parameters.len() <= MAX_PARAMETER_BYTES {
                parameters.push(char::from(byte));
            }
            self.state = DecoderState::Parameters(parameters);
            return None;
        } else if byte == b'M' && parameters.is_empty() {
            self.state = DecoderState::X10Mouse(Vec::new());
            return None;
        } else if parameters.len() > MAX_PARAMETER_BYTES {
            return None;
        }
        match sequence::parse_csi(&parameters, byte)? {
            EscapeSequence::Paste(is_start) => self.is_pasting = is_start,
            _ if self.is_pasting => {}
            EscapeSequence::Key(keystroke) => return self.keyboard.process_keystroke(keystroke),
            EscapeSequence::Click(click) => return Some(click),
            EscapeSequence::Unfocused => return Some(self.keyboard.handle_focus_loss()),
        }
        None
    }

    fn continue_character(&mut self, bytes: Vec<u8>) -> Option<TerminalEvent> {
        let character = match std::str::from_utf8(&bytes) {
            Ok(text) => text.chars().next()?,
            Err(error) if error.error_len().is_some() => return build_invalid_byte_event(),
            Err(_) => {
                self.state = DecoderState::Character(bytes);
                return None;
            }
        };
        let was_after_return = std::mem::replace(&mut self.is_after_return, character == '\r');
        match character {
            '\n' if was_after_return => None,
            '\x01'..='\x1a' if sequence::char_to_key(character).is_none() => {
                let letter = Key::Character(char::from(character as u8 + 0x60));
                self.build_press_event(Keystroke {
                    modifier: Modifier::Control,
                    ..Keystroke::from_press(letter)
                })
            }
            _ => self.build_press_event(Keystroke::from_press(sequence::char_to_key(character)?)),
        }
    }

    /// Returns the event for a key whose release will not be reported. Pasted text can only produce
    /// unmodified screen events.
    fn build_press_event(&mut self, keystroke: Keystroke) -> Option<TerminalEvent> {
        keystroke.to_event().filter(|event| {
            !self.is_pasting
                || (matches!(event, TerminalEvent::ScreenEvent(_))
                    && keystroke.modifier == Modifier::None)
        })
    }
}

/// Returns the key that stands for input that is not UTF-8. A line that contains it is rejected.
fn build_invalid_byte_event() -> Option<TerminalEvent> {
    Keystroke::from_press(Key::Character(char::REPLACEMENT_CHARACTER)).to_event()
}
