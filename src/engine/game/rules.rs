//! The trait for a game's rules, which are independent of rendering and of the coach.

use crate::text::{ErrorKind, UserError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::{Debug, Display};

/// A game's state and the moves that change it.
///
/// The same setup, rules version, seed and moves always give the same game.
pub trait Rules: Clone + Send + Sync + 'static {
    /// All parameters of a game except the seed. It is stored in records, and has a `level` field.
    type Setup: Clone + PartialEq + Serialize + DeserializeOwned + Sync;
    /// Its `Display` output is a line that [`Rules::parse_recorded`] parses back.
    type Move: Clone + Debug + PartialEq + Display + Send + Sync;
    /// Serialised as a JSON object with a `type` tag.
    type Event: Serialize + Sync;
    /// The state that the JSON protocol exposes: only what the player may know.
    type JsonView: Serialize;
    /// Everything that the player has observed, and nothing hidden. It is the coach's only input.
    type Observation;
    /// The error for an illegal move.
    type MoveError: ErrorKind;

    /// Starts a game under rules `version`, which it retains. Validates `setup`, since it may come
    /// from a corrupt file.
    fn start(
        setup: &Self::Setup,
        version: u32,
        seed: u64,
    ) -> Result<(Self, Vec<Self::Event>), UserError>;

    /// Returns the setup, including choices made since the start that later releases must
    /// reproduce.
    fn setup(&self) -> &Self::Setup;

    /// Parses a trimmed, lower-case `line` of one or more moves.
    fn parse_line(line: &str) -> Result<Vec<Self::Move>, UserError>;

    /// Parses a record `entry`, which may be a move that no player can type.
    fn parse_recorded(entry: &str) -> Result<Vec<Self::Move>, UserError> {
        Self::parse_line(entry)
    }

    /// Returns one move equivalent to `first` followed by `second`, to keep records short.
    fn merge_moves(_first: &Self::Move, _second: &Self::Move) -> Option<Self::Move> {
        None
    }

    /// Applies `player_move`. Called only while the status is `Playing`. An illegal move changes
    /// nothing.
    fn apply_move(&mut self, player_move: &Self::Move)
    -> Result<Vec<Self::Event>, Self::MoveError>;

    /// Sets the number of clicks that had no effect. It never affects play.
    fn set_wasted_clicks(&mut self, _count: usize) {}

    /// Sets the viewer of a two-player game. It never affects play.
    fn set_seat(&mut self, _seat: Seat) {}

    /// Returns `None` unless the game is played on two terminals.
    fn seating(&self) -> Option<Seating> {
        None
    }

    fn status(&self) -> Status;

    fn to_json_view(&self) -> Self::JsonView;

    fn observe(&self) -> Self::Observation;

    /// Returns whether `events` complete a step: the unit that one `undo` reverts.
    fn is_step_complete(_events: &[Self::Event]) -> bool {
        true
    }
}

/// Whether a game is in progress, and otherwise its outcome. `Over` has no winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Won,
    Lost,
    Drawn,
    Over,
}

/// The viewer of a two-player game. Player indices start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    Player(usize),
    Watcher,
}

impl Seat {
    /// Returns the index of the player whose side the viewer sees. A watcher sees player 0's.
    pub(crate) const fn player_index(self) -> usize {
        match self {
            Self::Player(seat) => seat,
            Self::Watcher => 0,
        }
    }
}

impl Default for Seat {
    fn default() -> Self {
        Self::Player(0)
    }
}

/// The viewer of a two-player game, and which players may move now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub seat: Seat,
    pub can_move: [bool; 2],
}
