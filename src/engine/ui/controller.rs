//! A game's interface to the full screen: events in; moves, a scene and a deadline out.

use crate::engine::game::options::Options;
use crate::engine::{Coach, Hint, Key, Record, Scene, Sound, UnrankedReason};
use crate::input::Cell;
use crate::text::{Capabilities, Text};

/// Translates keys, clicks and elapsed time to moves, and the game to a scene. It owns the view
/// state that is not part of the game, such as a cursor.
pub trait Controller<G: Coach> {
    fn handle_event(&mut self, game: &G, screen_event: ScreenEvent) -> Reaction<G::Move>;

    /// Receives changes that the controller did not make directly, including those from lines that
    /// it sent to the prompt.
    fn on_session_event(&mut self, _game: &G, _event: SessionEvent<G>) {}

    fn render_scene(&self, game: &G, capabilities: Capabilities) -> Scene;

    /// Returns the milliseconds until the scene changes without input, or `None` if it never does.
    fn deadline_ms(&self, game: &G) -> Option<u64>;

    /// Returns whether letters are game keys too, so that there is no prompt.
    fn captures_all_keys(&self) -> bool {
        false
    }

    /// Returns whether `key` makes the controller display a hint itself, instead of submitting `hint`.
    fn is_hint_key(&self, _key: Key) -> bool {
        false
    }

    /// Lists each key and its action, for the help page.
    fn list_key_help(&self, game: &G) -> Vec<(String, &'static str)>;

    /// Renders what remains in the scrollback after the full screen closes, besides the result.
    fn render_transcript(&self, game: &G, capabilities: Capabilities) -> Text;
}

/// The parameters for creating a controller.
#[derive(Clone, Copy)]
pub struct ControllerSetup<'a> {
    /// The player's settings for this game, overridden by the flags.
    pub settings: &'a Options,
    /// How long something to be memorised is displayed, at the player's pace setting.
    pub pause_ms: u64,
    /// The delay between two cards of a deal.
    pub deal_ms: u64,
    /// Already escaped for display. `None` for a guest.
    pub player_name: Option<&'a str>,
    /// Whether the position is a puzzle, in which no time passes.
    pub is_puzzle: bool,
    /// In a real-time game, the player's best game in this category.
    pub best_record: Option<&'a Record>,
}

/// A notification from the session to its controller.
pub enum SessionEvent<'a, G: Coach> {
    /// A scene is about to be rendered, after `ms` milliseconds of play.
    Frame {
        capabilities: Capabilities,
        ms: u64,
    },
    Played(&'a [G::Event]),
    Undone,
    Hinted(&'a Hint<G::Highlights>),
    /// A puzzle refers to these cells.
    Highlighted(&'a [Cell]),
    /// This query has been answered.
    Answered(&'a str),
}

/// An input event from the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenEvent {
    /// This many milliseconds have elapsed. A tick precedes every other event.
    Tick(u64),
    Key(Key, KeyAction),
    /// A mouse button was pressed. Coordinates count from 0 at the scene's top left.
    Click {
        column: usize,
        row: usize,
        button: MouseButton,
    },
    /// The mouse button was released, possibly outside the scene.
    ClickReleased {
        column: usize,
        row: usize,
    },
    /// From now on the terminal reports key releases and repeats.
    ReleasesReported,
    /// The window lost focus, so the release of a held key may never be reported.
    Unfocused,
    /// The game is not visible: the process was suspended, or the window is too small.
    Hidden,
}

/// The kind of a key event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Press,
    Repeat,
    Release,
    /// A press whose release will never be reported, such as the arrow that a mouse wheel sends.
    Tap,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// A controller's response to one event.
#[derive(Debug, PartialEq)]
pub struct Reaction<Move> {
    /// Legal moves, to be played in order.
    pub moves: Vec<Move>,
    /// Why the game becomes unranked, if the controller displayed a hint itself.
    pub unranked_reason: Option<UnrankedReason>,
    /// Whether the event was a click without effect.
    pub is_wasted_click: bool,
    pub effect: ScreenEffect,
}

impl<Move> Reaction<Move> {
    pub fn from_line(line: Option<String>) -> Self {
        Self { effect: ScreenEffect { line, ..ScreenEffect::default() }, ..Self::default() }
    }
}

impl<Move> Default for Reaction<Move> {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            unranked_reason: None,
            is_wasted_click: false,
            effect: ScreenEffect::default(),
        }
    }
}

/// The side effects of an event, other than rendering.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScreenEffect {
    /// Played only if sound is enabled.
    pub sounds: Vec<Sound>,
    /// The level, from 1, at which the music plays until the next event. `None` for silence.
    pub music_level: Option<u32>,
    pub should_exit: bool,
    /// A line to submit to the prompt, as if it had been typed.
    pub line: Option<String>,
}
