//! The trait that a game implements to support two players.

use serde::Serialize;

use crate::engine::game::definition::Game;
use crate::engine::game::options::Options;
use crate::engine::game::setup_error::SetupError;

/// A game that two people can play. Each player has a separate copy, to which their moves apply.
pub trait TwoPlayer: Game<Event: Clone> {
    const ROOM_INFO: &'static RoomInfo;
    /// The predicate that follows the name of a race's loser.
    const LOSS_DESCRIPTION: &'static str = "made a losing move";

    /// Builds the setup from the options of the room's creator.
    fn build_room_setup(options: &Options) -> Result<Self::Setup, SetupError>;

    /// Returns whether `setup` is for two simultaneous players on one keyboard.
    fn is_shared_keyboard(_setup: &Self::Setup) -> bool {
        false
    }

    /// Returns the key bindings of `seat` on a shared keyboard.
    fn get_shared_key_bindings(_seat: usize) -> Options {
        Options::default()
    }

    /// Assigns this copy to `seat`, and sets the display `names` of both players. `viewer` is the seat
    /// that is addressed as "you", if any.
    fn assign_seat(&mut self, _seat: usize, _names: [&str; 2], _viewer: Option<usize>) {}

    /// Hides what only this copy's player may see, since a watcher could leak it.
    fn hide_from_watcher(&mut self) {}

    /// Mirrors a move made on the `opponent`'s copy. Returns the events that this player may
    /// observe.
    fn mirror_move(&mut self, _opponent: &Self, _events: &[Self::Event]) -> Vec<Self::Event> {
        Vec::new()
    }

    fn is_to_move(&self) -> bool {
        true
    }

    /// Returns this copy's progress in a race, which is all that other viewers see of it.
    fn progress(&self) -> Option<Progress> {
        None
    }

    /// Ends the game after either player has forfeited.
    fn end_by_forfeit(&mut self, _has_won: bool) {}
}

/// The metadata of a game's room mode.
pub struct RoomInfo {
    /// Such as `Minesweeper race`.
    pub title: &'static str,
    pub summary: &'static str,
    /// The levels that the menu offers. Empty if there is no choice.
    pub levels: &'static [&'static str],
    /// Whether it runs in real time, so that it cannot be played with typed lines.
    pub is_live: bool,
    /// The first rules version that supports two players.
    pub rules_version: u32,
    /// The number of wins that decides a match.
    pub wins_per_match: u32,
    /// A player who is to move forfeits after this many seconds without a move.
    pub move_timeout_seconds: u64,
}

impl RoomInfo {
    pub fn describe_forfeit_rule(&self) -> String {
        format!(
            "If you leave, or take over {} seconds to move, you lose.",
            self.move_timeout_seconds
        )
    }
}

/// One player's progress in a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Progress {
    #[serde(rename = "done")]
    pub completed: usize,
    #[serde(rename = "all")]
    pub total: usize,
}

impl Progress {
    pub fn percent(self) -> usize {
        100 * self.completed / self.total.max(1)
    }
}
