//! The notation of two players' moves. The first player's have no prefix.
//!
//! ```text
//! entry = ["p2"] ( move | "forfeit" reason )
//! ```

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

const SECOND_SEAT_PREFIX: &str = "p2 ";
const FORFEIT_PREFIX: &str = "forfeit ";

/// An action by the player with the given index.
#[derive(Clone, Debug, PartialEq)]
pub enum SeatMove<M> {
    Play(usize, M),
    Forfeit(usize, ForfeitReason),
}

/// The reason why a player loses an unfinished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ForfeitReason {
    /// The player left, or their process exited.
    Left,
    /// The move timed out, or the process stopped responding.
    #[serde(rename = "stalled")]
    TimedOut,
    /// The player sent an illegal move.
    #[serde(rename = "impossible")]
    IllegalMove,
}

impl ForfeitReason {
    const ALL: [Self; 3] = [Self::Left, Self::TimedOut, Self::IllegalMove];

    const fn name(self) -> &'static str {
        ["left", "stalled", "impossible"][self as usize]
    }

    /// Returns a predicate to follow the player's name.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Left => "left the game",
            Self::TimedOut => "took too long",
            Self::IllegalMove => "made an impossible move",
        }
    }

    pub(super) fn parse_entry(entry: &str) -> Option<Self> {
        let name = entry.strip_prefix(FORFEIT_PREFIX)?;
        Self::ALL.into_iter().find(|reason| reason.name() == name)
    }
}

impl<M: Display> Display for SeatMove<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Play(seat, player_move) => add_seat_prefix(*seat, &player_move.to_string()),
            Self::Forfeit(seat, reason) => format_forfeit_entry(*seat, *reason),
        })
    }
}

/// Prefixes `line` with the marker of `seat`.
pub fn add_seat_prefix(seat: usize, line: &str) -> String {
    [["", SECOND_SEAT_PREFIX][seat], line].concat()
}

pub fn format_forfeit_entry(seat: usize, reason: ForfeitReason) -> String {
    add_seat_prefix(seat, &[FORFEIT_PREFIX, reason.name()].concat())
}

/// Splits `line` into its seat index and the text after the prefix.
pub fn split_seat_prefix(line: &str) -> (usize, &str) {
    line.strip_prefix(SECOND_SEAT_PREFIX).map_or((0, line), |rest| (1, rest))
}
