//! Move notation.
//!
//! ```text
//! move   = choice | ["bet"] chips | "leave"
//! choice = "1" | "h" | "hit" | "2" | "s" | "hold" | "stand" | "3" | "d" | "double"
//!        | "4" | "p" | "split" | "5" | "y" | "yes" | "insure" | "6" | "n" | "no" | "decline"
//!        | "7" | "r" | "surrender"
//! ```
//!
//! A bare number is a bet only if it is at least the minimum bet, so it cannot be confused with a
//! choice.

use std::fmt::{self, Display};

use serde::Serialize;

use super::bankroll::MIN_BET;
use super::house::HouseRules;
use crate::games::twenty_one::commands::{COMMANDS, TwentyOneVerb};
use crate::input::command::find_command;
use crate::input::parse_chips;
use crate::text::format::{capitalize, quote_value};
use crate::text::{ErrorKind, UserError};

/// An error in the notation of a move.
#[derive(Debug, thiserror::Error)]
enum NotationError {
    #[error("a bet needs an amount")]
    MissingBetAmount,
    #[error("{} is not a bet", quote_value(.amount))]
    InvalidBet { amount: String },
    #[error("{} is not a move", quote_value(.line))]
    InvalidMove { line: String },
}

impl ErrorKind for NotationError {}

/// A playing decision on a hand. The discriminant is its number at the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    Hit = 1,
    Stand,
    Double,
    Split,
    Insure,
    Decline,
    Surrender,
}

impl Choice {
    pub const ALL: [Self; 7] = [
        Self::Hit,
        Self::Stand,
        Self::Double,
        Self::Split,
        Self::Insure,
        Self::Decline,
        Self::Surrender,
    ];

    pub const fn number(self) -> u32 {
        self as u32
    }

    /// Returns the name used in records and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Stand => "stand",
            Self::Double => "double",
            Self::Split => "split",
            Self::Insure => "insure",
            Self::Decline => "decline",
            Self::Surrender => "surrender",
        }
    }

    /// Returns the name displayed under `house_rules`.
    pub const fn display_name(self, house_rules: HouseRules) -> &'static str {
        match self {
            Self::Stand if !house_rules.has_chips => "hold",
            _ => self.name(),
        }
    }

    pub fn format_title(self, house_rules: HouseRules) -> String {
        capitalize(self.display_name(house_rules))
    }
}

/// A player's action: a choice, a bet, or leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TwentyOneMove {
    Choose(Choice),
    Bet(u32),
    Leave,
}

impl TwentyOneMove {
    /// Parses `line`. The error omits the legal moves, which depend on the round.
    pub fn parse(line: &str) -> Result<Self, UserError> {
        let player_move = match find_command(COMMANDS, line) {
            Some((TwentyOneVerb::Hit, _)) => Some(Self::Choose(Choice::Hit)),
            Some((TwentyOneVerb::Stand, _)) => Some(Self::Choose(Choice::Stand)),
            Some((TwentyOneVerb::Double, _)) => Some(Self::Choose(Choice::Double)),
            Some((TwentyOneVerb::Split, _)) => Some(Self::Choose(Choice::Split)),
            Some((TwentyOneVerb::Insure, _)) => Some(Self::Choose(Choice::Insure)),
            Some((TwentyOneVerb::Decline, _)) => Some(Self::Choose(Choice::Decline)),
            Some((TwentyOneVerb::Surrender, _)) => Some(Self::Choose(Choice::Surrender)),

            Some((TwentyOneVerb::Leave, _)) => Some(Self::Leave),
            Some((TwentyOneVerb::Bet, "")) => return Err(NotationError::MissingBetAmount.into()),
            Some((TwentyOneVerb::Bet, amount)) => {
                let invalid_bet = || NotationError::InvalidBet { amount: amount.into() };
                Some(Self::Bet(parse_chips(amount).ok_or_else(invalid_bet)?))
            }
            Some((TwentyOneVerb::Chart | TwentyOneVerb::Count | TwentyOneVerb::Shoe, _)) => None,
            None => parse_chips(line.trim()).and_then(Self::from_number),
        };
        player_move.ok_or_else(|| NotationError::InvalidMove { line: line.into() }.into())
    }

    /// Interprets a bare `number` as a choice or a bet.
    fn from_number(number: u32) -> Option<Self> {
        let choice = Choice::ALL.into_iter().find(|choice| choice.number() == number);
        choice.map(Self::Choose).or((number >= MIN_BET).then_some(Self::Bet(number)))
    }
}

impl Display for TwentyOneMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Choose(choice) => formatter.write_str(choice.name()),
            Self::Bet(chips) => write!(formatter, "bet {chips}"),
            Self::Leave => formatter.write_str("leave"),
        }
    }
}
