//! Reads terminal input as bytes, and implements the decoder's timeouts.

use super::TerminalEvent;
use super::decoder::Decoder;
use crate::platform::{self, PollResult};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A queued event older than this was meant for a screen that has closed, and is discarded.
const MAX_EVENT_AGE: Duration = Duration::from_millis(200);
/// The maximum number of bytes read without an event before returning to the event loop.
const MAX_BYTES_PER_READ: usize = 256;

/// Reads the terminal's bytes on Unix, and decodes them into events.
#[derive(Default)]
pub struct EventSource {
    decoder: Decoder,
    events: VecDeque<TerminalEvent>,
    last_read: Option<Instant>,
}

impl EventSource {
    pub fn next_event(&mut self, timeout: Duration) -> Option<TerminalEvent> {
        let idle_time = self.last_read.map_or(Duration::ZERO, |read_time| read_time.elapsed());
        if let Some(event) = self.events.pop_front().filter(|_| idle_time < MAX_EVENT_AGE) {
            return Some(event);
        }
        let remaining =
            self.decoder.timeout().map(|decoder_timeout| decoder_timeout.saturating_sub(idle_time));
        match platform::poll_input(remaining.map_or(timeout, |remaining| remaining.min(timeout))) {
            PollResult::Resize => return Some(TerminalEvent::Redraw),
            PollResult::Woken => {}
            PollResult::Byte(byte) => self.read_key(byte),
            PollResult::Timeout if remaining?.is_zero() => {
                self.events.extend(self.decoder.handle_timeout())
            }
            PollResult::Timeout => {}
        }
        // Never `None` within a sequence, so that a caller that drains the input consumes all of
        // it.
        Some(self.events.pop_front().unwrap_or(TerminalEvent::Ignored))
    }

    pub fn reset_pressed_keys(&mut self) {
        self.decoder.reset_pressed_keys();
    }

    /// Reads at most one key, since the following bytes may be meant for the next prompt.
    fn read_key(&mut self, first_byte: u8) {
        self.decoder.decode_byte(first_byte, &mut self.events);
        for _ in 0..MAX_BYTES_PER_READ {
            if !self.events.is_empty() {
                break;
            }
            let Some(byte) = platform::try_read_byte() else {
                self.decoder.mark_input_gap();
                break;
            };
            self.decoder.decode_byte(byte, &mut self.events);
        }
        self.last_read = Some(Instant::now());
    }
}
