//! The opponent's moves.

use super::piece::Piece;
use serde::Serialize;

/// The opponent's action for one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpponentMove {
    Placement { uses_hold: bool, placement: Piece },
    Forfeit(Forfeit),
}

/// The reason that an opponent forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Forfeit {
    /// It did not reply in time.
    #[serde(rename = "slow")]
    Timeout,
    /// Its process exited, or could no longer be reached.
    #[serde(rename = "died")]
    Disconnected,
    /// It violated the protocol, or rejected these rules.
    #[serde(rename = "garbled")]
    ProtocolViolation,
    /// It chose an unreachable placement.
    #[serde(rename = "impossible")]
    IllegalPlacement,
}

impl Forfeit {
    /// Returns the clause that completes "The opponent forfeits: ...".
    pub const fn description(self) -> &'static str {
        match self {
            Self::Timeout => "it took too long over a piece",
            Self::Disconnected => "its program has stopped",
            Self::ProtocolViolation => "it does not keep to the protocol",
            Self::IllegalPlacement => "it chose an impossible move",
        }
    }

    pub const ALL: [Self; 4] =
        [Self::Timeout, Self::Disconnected, Self::ProtocolViolation, Self::IllegalPlacement];

    pub const fn name(self) -> &'static str {
        ["slow", "died", "garbled", "impossible"][self as usize]
    }
}
