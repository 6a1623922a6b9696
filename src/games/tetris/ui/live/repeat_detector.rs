//! Distinguishes a held key from separate presses, on terminals that send each repeat as a press.
//!
//! A terminal repeats only the last key, after an initial delay and then at a short interval. The
//! first repeat is indistinguishable from a press. The later ones are detected by their interval.

use crate::games::tetris::ui::controls::KeyCommand;

/// The maximum interval between repeats. Terminals repeat at least ten times per second, and few
/// players tap one key nine times per second.
const MAX_REPEAT_INTERVAL_MS: u64 = 110;
/// The maximum interval once a key is known to be held, which allows for a slow connection.
const MAX_DELAYED_REPEAT_INTERVAL_MS: u64 = 250;

/// Classifies key events as presses or repeats by their timing.
pub struct RepeatDetector {
    last_action: Option<KeyCommand>,
    idle_ms: u64,
    /// The number of consecutive events of this key.
    event_count: u32,
    /// The number of those latest events that arrived within the repeat interval.
    repeat_count: u32,
}

/// The classification of a key event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressKind {
    Initial,
    /// A repeat, which implies that the previous event was also one.
    SecondRepeat,
    Repeat,
}

impl RepeatDetector {
    /// Creates a detector in the state after a press of `action`.
    pub const fn with_pressed(action: KeyCommand) -> Self {
        Self { last_action: Some(action), idle_ms: 0, event_count: 1, repeat_count: 0 }
    }

    pub const fn advance_time(&mut self, elapsed_ms: u64) {
        self.idle_ms = self.idle_ms.saturating_add(elapsed_ms);
    }

    pub fn classify_press(&mut self, action: KeyCommand) -> PressKind {
        if self.last_action != Some(action) {
            *self = Self::with_pressed(action);
            return PressKind::Initial;
        }
        let max_interval_ms = if self.repeat_count > 1 {
            MAX_DELAYED_REPEAT_INTERVAL_MS
        } else {
            MAX_REPEAT_INTERVAL_MS
        };
        let is_within_interval = std::mem::take(&mut self.idle_ms) <= max_interval_ms;
        self.event_count = self.event_count.saturating_add(1);
        self.repeat_count =
            if is_within_interval { self.repeat_count.saturating_add(1) } else { 0 };
        match self.repeat_count {
            0 => PressKind::Initial,
            1 if self.event_count > 2 => PressKind::SecondRepeat,
            _ => PressKind::Repeat,
        }
    }

    pub fn release_key(&mut self, action: KeyCommand) {
        self.last_action.take_if(|last_action| *last_action == action);
    }
}
