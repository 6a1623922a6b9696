//! The content that a game or a replay supplies to the full screen's frame.
//!
//! ```text
//!  title                  status                  corner
//!
//!                         picture          counters
//!                                          side panel
//!                         caption
//!  keys
//! ```

use crate::engine::Key;
use crate::text::{Capabilities, Role, Text};

/// The rows under a board that are reserved for messages, so that the board never moves.
pub const MESSAGE_ROWS: usize = 4;
/// Exceeds the number of moves that any side panel displays.
pub const MAX_LISTED_MOVES: usize = 40;

/// The contents of the frame. Sizes are columns and rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    pub title: String,
    /// A short status, such as `83 mines left`.
    pub status: String,
    /// A clock or a score.
    pub corner: String,
    pub picture: Text,
    /// The area reserved for the picture, which is constant while the picture's size varies.
    pub reserved_size: (usize, usize),
    /// The minimum area in which the game is playable.
    pub min_size: (usize, usize),
    /// Displayed under the picture, before the reply to the latest line.
    pub caption: Text,
    /// The lines above the side panel, which are displayed without it if only they fit.
    pub counters: Text,
    /// A heading and a list, displayed if there is space. A long list loses its first lines.
    pub side_panel: Text,
    pub key_hints: Vec<KeyHint>,
    /// Whether moves already played are still being animated. The reply and the next prompt wait
    /// for that.
    pub is_animating: bool,
}

impl Scene {
    /// Creates a scene with only `picture`, whose size is also the minimum.
    pub fn from_picture(picture: Text) -> Self {
        Self {
            reserved_size: picture.dimensions(),
            min_size: picture.dimensions(),
            picture,
            ..Self::default()
        }
    }
}

/// One item of the key bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHint {
    /// The key's name, or a word to type.
    pub label: String,
    pub description: &'static str,
    pub on_click: Option<Shortcut>,
}

/// The input that a click on the key bar produces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Key(Key),
    Command(&'static str),
}

impl KeyHint {
    pub fn from_key(key: Key, description: &'static str) -> Self {
        Self { label: key.to_string(), description, on_click: Some(Shortcut::Key(key)) }
    }

    /// Creates a hint for several keys, such as the arrows. A click presses `clicked_key`.
    pub fn from_keys(
        label: impl Into<String>,
        clicked_key: Key,
        description: &'static str,
    ) -> Self {
        Self { label: label.into(), ..Self::from_key(clicked_key, description) }
    }

    /// Creates a hint for a command that has no key.
    pub fn from_command(line: &'static str) -> Self {
        Self { label: line.into(), description: "", on_click: Some(Shortcut::Command(line)) }
    }
}

/// Returns the number of a scene's rows that are available to the board.
pub fn count_board_rows(capabilities: Capabilities) -> usize {
    capabilities.height - (capabilities.height / 5).min(MESSAGE_ROWS)
}

/// Renders the side panel that lists the numbered `moves`.
pub fn render_move_list(moves: impl IntoIterator<Item = (usize, String)>) -> Text {
    let mut list = Text::from_line(Role::Heading, "Moves");
    for (number, notation) in moves {
        list.push_display(Role::Quiet, format_args!("{number:>3} "))
            .push_line(Role::Plain, notation);
    }
    list
}

/// Converts `keys` to the result type of
/// [`Controller::list_key_help`](crate::engine::Controller::list_key_help).
pub fn build_key_help(keys: &[(&str, &'static str)]) -> Vec<(String, &'static str)> {
    keys.iter().map(|&(key, description)| (key.into(), description)).collect()
}
