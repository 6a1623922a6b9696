//! The key bindings and auto-repeat timings of the real-time screen, as stored in a player's
//! settings.

use crate::engine::{Key, KeyHint, OptionKey, Options};
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::rules::piece::RotationDirection;
use crate::games::tetris::rules::setup::{Mode, TetrisSetup};

/// A step count that exceeds the size of the well in any direction.
pub const MAX_STEPS: u64 = 30;

/// An action that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCommand {
    Left,
    Right,
    Down,
    Drop,
    Clockwise,
    Counterclockwise,
    Flip,
    Hold,
    LeftWall,
    RightWall,
    Hint,
    Undo,
    Restart,
    Pause,
    Leave,
}

impl KeyCommand {
    pub const fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    pub const fn description(self) -> &'static str {
        ACTIONS[self as usize].2
    }

    /// Returns the corresponding move, if the action moves the piece.
    pub const fn as_move(self) -> Option<TetrisMove> {
        Some(match self {
            Self::Left => TetrisMove::Left(1),
            Self::Right => TetrisMove::Right(1),
            Self::LeftWall => TetrisMove::Left(MAX_STEPS),
            Self::RightWall => TetrisMove::Right(MAX_STEPS),
            Self::Down => TetrisMove::Down(1),
            Self::Drop => TetrisMove::Drop,
            Self::Clockwise => TetrisMove::Rotate(RotationDirection::Clockwise),
            Self::Counterclockwise => TetrisMove::Rotate(RotationDirection::Counterclockwise),
            Self::Flip => TetrisMove::Flip,
            Self::Hold => TetrisMove::Hold,
            Self::Hint | Self::Undo | Self::Restart | Self::Pause | Self::Leave => return None,
        })
    }

    /// Returns whether the action is available in a game with `setup`. Hold requires a modern mode,
    /// undo requires zen, and a game in a room cannot be paused, hinted or restarted.
    pub fn is_available(self, setup: &TetrisSetup) -> bool {
        match self {
            Self::Hold => setup.mode.is_modern(),
            Self::Undo => setup.mode == Mode::Zen,
            Self::Hint | Self::Restart | Self::Pause => !setup.is_in_room(),
            _ => true,
        }
    }

    /// Returns whether the action may be unbound. Such an action is never assigned a key
    /// automatically.
    pub const fn is_optional(self) -> bool {
        matches!(self, Self::Flip | Self::Hint | Self::Undo | Self::Restart)
    }
}

/// The value for no key, on the Controls page and in the settings.
pub const UNBOUND: &str = "none";

const ACTION_COUNT: usize = 15;

/// Each action, with its name on the Controls page and its description.
pub const ACTIONS: [(KeyCommand, &str, &str); ACTION_COUNT] = [
    (KeyCommand::Left, "left", "move left"),
    (KeyCommand::Right, "right", "move right"),
    (KeyCommand::Down, "down", "move down"),
    (KeyCommand::Drop, "drop", "drop"),
    (KeyCommand::Clockwise, "cw", "rotate right"),
    (KeyCommand::Counterclockwise, "ccw", "rotate left"),
    (KeyCommand::Flip, "flip", "rotate twice"),
    (KeyCommand::Hold, "hold", "hold"),
    (KeyCommand::LeftWall, "left-wall", "to the left wall"),
    (KeyCommand::RightWall, "right-wall", "to the right wall"),
    (KeyCommand::Hint, "hint", "hint"),
    (KeyCommand::Undo, "undo", "undo, in zen"),
    (KeyCommand::Restart, "restart", "new game"),
    (KeyCommand::Pause, "pause", "pause"),
    (KeyCommand::Leave, "leave", "save and leave"),
];

/// Each preset's name, and its keys in the order of [`ACTIONS`]. The first is the default.
pub const PRESETS: [(&str, [&str; ACTION_COUNT]); 3] = [
    (
        "arrows",
        [
            "left", "right", "down", "space", "up x", "z", "a f", "c", "home ,", "end .", "h", "u",
            "r", "p", "q",
        ],
    ),
    ("wasd", ["a", "d", "s", "space", "w k", "j", "f", "c l", ",", ".", "h", "u", "r", "p", "q"]),
    ("vi", ["h", "l", "j", "space", "k x", "z", "a f", "c", "0 ^", "$", "?", "u", "r", "p", "q"]),
];

/// The keys of two players at one keyboard, in the order of [`ACTIONS`]. Both share the last two.
const SHARED_KEYS: [[&str; ACTION_COUNT]; 2] = [
    ["a", "d", "s", "space", "w", "e", UNBOUND, "c", "z", "x", UNBOUND, UNBOUND, UNBOUND, "p", "q"],
    [
        "left", "right", "down", "enter", "up", ",", UNBOUND, ".", "home", "end", UNBOUND, UNBOUND,
        UNBOUND, "p", "q",
    ],
];

/// Returns the key settings of the player at `seat` of a shared keyboard.
pub fn build_shared_key_settings(seat: usize) -> Options {
    let mut settings = Options::default();
    for ((_, name, _), key) in ACTIONS.into_iter().zip(SHARED_KEYS[seat]) {
        settings.set_text(&format_setting_name(name), key);
    }
    settings
}

/// A setting in milliseconds, for terminals that report key release.
pub struct TimingSetting {
    pub key: OptionKey<u64>,
    pub description: &'static str,
    default_ms: u64,
}

pub const REPEAT_DELAY: TimingSetting = TimingSetting {
    key: OptionKey::integer("delay", 20..=1000),
    description: "before a held key repeats",
    default_ms: 167,
};
pub const REPEAT_INTERVAL: TimingSetting = TimingSetting {
    key: OptionKey::integer("repeat", 0..=500),
    description: "between repeats; 0 goes to the wall",
    default_ms: 33,
};
pub const SOFT_DROP_INTERVAL: TimingSetting = TimingSetting {
    key: OptionKey::integer("soft-drop", 0..=500),
    description: "for each row; 0 goes to the floor",
    default_ms: 33,
};

impl TimingSetting {
    pub fn read_ms(&self, settings: &Options) -> u64 {
        settings.get(self.key).ok().flatten().unwrap_or(self.default_ms)
    }
}

/// The keys of each action. Only an optional action may have none, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyBindings([Vec<Key>; ACTION_COUNT]);

impl KeyBindings {
    pub const MAX_KEYS: usize = 3;

    pub fn from_preset(index: usize) -> Self {
        Self(PRESETS[index].1.map(|keys| keys.split(' ').filter_map(Key::parse).collect()))
    }

    /// Returns the default preset, overridden by each valid binding in `settings`.
    pub fn from_settings(settings: &Options) -> Self {
        let mut bindings = Self::from_preset(0);
        for (action, name, _) in ACTIONS {
            let stored_value = settings.get_text(&format_setting_name(name)).unwrap_or_default();
            let keys: Option<Vec<Key>> = stored_value.split_whitespace().map(Key::parse).collect();
            if stored_value == UNBOUND && action.is_optional() {
                bindings.bind_keys(action, &[]);
            } else if let Some(keys) =
                keys.filter(|keys| (1..=Self::MAX_KEYS).contains(&keys.len()))
            {
                bindings.bind_keys(action, &keys);
            }
        }
        bindings
    }

    pub fn write_to_settings(&self, settings: &mut Options) {
        for (action, name, _) in ACTIONS {
            settings.set_text(&format_setting_name(name), &self.format_keys(action));
        }
    }

    /// Returns the action of `key`, or else that of the key at its position on a US keyboard.
    pub fn find_action(&self, key: Key) -> Option<KeyCommand> {
        let find_index = |key: Key| self.0.iter().position(|keys| keys.contains(&key));
        find_index(key.to_unshifted())
            .or_else(|| find_index(key.to_us_layout()))
            .map(|index| ACTIONS[index].0)
    }

    pub fn is_bound(&self, action: KeyCommand) -> bool {
        !self.0[action as usize].is_empty()
    }

    /// Builds the key bar item of `action`, if it has a key.
    pub fn build_key_hint(&self, action: KeyCommand, description: &'static str) -> Option<KeyHint> {
        let key = *self.0[action as usize].first()?;
        let label = match key {
            Key::Left => "←".into(),
            Key::Right => "→".into(),
            Key::Up => "↑".into(),
            Key::Down => "↓".into(),
            _ => key.to_string(),
        };
        Some(KeyHint::from_keys(label, key, description))
    }

    /// Builds one key bar item for a `left` action and its `right` counterpart.
    pub fn build_pair_hint(
        &self,
        left: KeyCommand,
        right: KeyCommand,
        description: &'static str,
    ) -> Option<KeyHint> {
        let (left, right) =
            self.build_key_hint(left, description).zip(self.build_key_hint(right, description))?;
        let separator = if left.label.is_ascii() { " " } else { "" };
        Some(KeyHint { label: format!("{}{separator}{}", left.label, right.label), ..left })
    }

    /// Formats the keys of `action`: `Up X`.
    pub fn format_keys(&self, action: KeyCommand) -> String {
        if !self.is_bound(action) {
            return UNBOUND.into();
        }
        self.0[action as usize].iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Binds `keys` to `action`. A required action that loses its last key gets a freed or unused
    /// one.
    pub fn bind_keys(&mut self, action: KeyCommand, keys: &[Key]) {
        let freed_keys = std::mem::take(&mut self.0[action as usize]);
        for &key in keys {
            for bound_keys in &mut self.0 {
                bound_keys.retain(|&other| other != key);
            }
            self.0[action as usize].push(key);
        }
        for (candidate, ..) in ACTIONS {
            if self.is_bound(candidate) || candidate.is_optional() {
                continue;
            }
            let mut available_keys = freed_keys
                .iter()
                .copied()
                .chain(('a'..='z').chain('0'..='9').map(Key::from_character));
            let key = available_keys.find(|&key| self.find_action(key).is_none());
            self.0[candidate as usize].extend(key);
        }
    }
}

fn format_setting_name(action: &str) -> String {
    format!("key-{action}")
}
