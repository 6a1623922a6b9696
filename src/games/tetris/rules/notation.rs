//! Move notation.
//!
//! ```text
//! line = move { move }
//! move = ("left" | "right" | "down") [count] | "cw" | "ccw" | "flip" | "drop" | "hold"
//!      | "wait" ms
//! ```
//!
//! A record also contains the opponent's replies, which a player cannot type. A placement is the
//! piece's clockwise rotations, the column of its bounding box's left side, and the height of its
//! top row.
//!
//! ```text
//! reply = "opponent" ( ["hold"] letter turns x y ["turned" | "kicked"] | "forfeits" cause )
//! ```
//!
//! Spaces or commas separate the tokens. A number that overflows saturates at `u64::MAX`.

use std::fmt::{self, Display};

use super::piece::{Arrival, Piece, PieceKind, RotationDirection};
use super::reply::{Forfeit, OpponentMove};
use super::stack::{MAX_STACK_HEIGHT, WELL_WIDTH};
use crate::games::tetris::commands::{COMMANDS, TetrisVerb};
use crate::input::command::find_action;
use crate::text::format::quote_value;
use crate::text::{ErrorKind, UserError};

/// An error in the notation of a move.
#[derive(Debug, thiserror::Error)]
enum NotationError {
    #[error(
        "{} is not a move: use left, right, down, cw, ccw, flip, drop, hold or wait, \
         as in cw left 3 drop",
        quote_value(.token)
    )]
    UnknownMove { token: String },
    #[error("{command} takes a count of 1 or more, not {}: try {command} 2", quote_value(.argument))]
    InvalidCount { command: String, argument: String },
    #[error("{command} takes no number: type it alone")]
    UnexpectedCount { command: String },
    #[error("wait takes a whole number of milliseconds: try wait 500")]
    InvalidWaitDuration,
    #[error("{} is not a valid opponent move", quote_value(.entry))]
    InvalidOpponentMove { entry: String },
}

impl ErrorKind for NotationError {}

/// One entry of a Tetris record: a key's action, elapsed time, or the opponent's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TetrisMove {
    Left(u64),
    Right(u64),
    Down(u64),
    Rotate(RotationDirection),
    Flip,
    Drop,
    Hold,
    /// In milliseconds.
    Wait(u64),
    Opponent(OpponentMove),
}

impl TetrisMove {
    pub const fn command_name(self) -> &'static str {
        match self {
            Self::Left(_) => "left",
            Self::Right(_) => "right",
            Self::Down(_) => "down",
            Self::Rotate(RotationDirection::Clockwise) => "cw",
            Self::Rotate(RotationDirection::Counterclockwise) => "ccw",
            Self::Flip => "flip",
            Self::Drop => "drop",
            Self::Hold => "hold",
            Self::Wait(_) => "wait",
            Self::Opponent(_) => "opponent",
        }
    }
}

impl Display for TetrisMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Left(count @ 2..)
            | Self::Right(count @ 2..)
            | Self::Down(count @ 2..)
            | Self::Wait(count) => write!(formatter, "{} {count}", self.command_name()),
            Self::Opponent(OpponentMove::Forfeit(forfeit)) => {
                write!(formatter, "opponent forfeits {}", forfeit.name())
            }
            Self::Opponent(OpponentMove::Placement { uses_hold, placement }) => {
                let Piece { kind, rotation, x, y, arrival } = placement;
                let hold_prefix = if uses_hold { "hold " } else { "" };
                let arrival = ["", " turned", " kicked"][arrival as usize];
                write!(formatter, "opponent {hold_prefix}{kind} {rotation} {x} {y}{arrival}")
            }
            _ => formatter.write_str(self.command_name()),
        }
    }
}

pub fn format_moves(moves: &[TetrisMove]) -> String {
    moves.iter().map(TetrisMove::to_string).collect::<Vec<_>>().join(" ")
}

impl TetrisMove {
    pub fn parse_line(line: &str) -> Result<Vec<TetrisMove>, UserError> {
        let tokens = line.split(|letter: char| letter.is_whitespace() || letter == ',');
        let mut tokens = tokens.filter(|token| !token.is_empty()).peekable();
        let mut moves = Vec::new();
        while let Some(token) = tokens.next() {
            let argument = tokens
                .next_if(|next| next.starts_with(|first: char| first.is_numeric() || first == '-'));
            let parse_count = || match argument {
                None => Ok(1),
                Some(text) => parse_saturating(text).filter(|&count| count > 0).ok_or_else(|| {
                    NotationError::InvalidCount { command: token.into(), argument: text.into() }
                }),
            };
            let reject_argument = |player_move| match argument {
                None => Ok(player_move),
                Some(_) => Err(NotationError::UnexpectedCount { command: token.into() }),
            };
            moves.push(match find_action(COMMANDS, token) {
                Some(TetrisVerb::Left) => TetrisMove::Left(parse_count()?),
                Some(TetrisVerb::Right) => TetrisMove::Right(parse_count()?),
                Some(TetrisVerb::Down) => TetrisMove::Down(parse_count()?),
                Some(TetrisVerb::Clockwise) => {
                    reject_argument(TetrisMove::Rotate(RotationDirection::Clockwise))?
                }
                Some(TetrisVerb::Counterclockwise) => {
                    reject_argument(TetrisMove::Rotate(RotationDirection::Counterclockwise))?
                }
                Some(TetrisVerb::Flip) => reject_argument(TetrisMove::Flip)?,
                Some(TetrisVerb::Drop) => reject_argument(TetrisMove::Drop)?,
                Some(TetrisVerb::Hold) => reject_argument(TetrisMove::Hold)?,
                Some(TetrisVerb::Wait) => TetrisMove::Wait(
                    argument
                        .and_then(parse_saturating)
                        .ok_or(NotationError::InvalidWaitDuration)?,
                ),
                Some(TetrisVerb::Shape | TetrisVerb::Fumen | TetrisVerb::Undo) | None => {
                    return Err(NotationError::UnknownMove { token: token.into() }.into());
                }
            });
        }
        if moves.is_empty() {
            return Err(NotationError::UnknownMove { token: line.into() }.into());
        }
        Ok(moves)
    }

    pub fn parse_recorded(entry: &str) -> Result<Vec<TetrisMove>, UserError> {
        let Some(rest) = entry.strip_prefix("opponent ") else { return Self::parse_line(entry) };
        let reply = parse_reply(&rest.split_whitespace().collect::<Vec<_>>());
        let reply =
            reply.ok_or_else(|| NotationError::InvalidOpponentMove { entry: entry.into() })?;
        Ok(vec![TetrisMove::Opponent(reply)])
    }

    pub fn merge_with(&self, next: &Self) -> Option<Self> {
        match (self, next) {
            (Self::Wait(first), Self::Wait(second)) => first.checked_add(*second).map(Self::Wait),
            _ => None,
        }
    }
}

fn parse_reply(tokens: &[&str]) -> Option<OpponentMove> {
    if let ["forfeits", forfeit_name] = *tokens {
        return Forfeit::ALL
            .into_iter()
            .find(|forfeit| forfeit.name() == forfeit_name)
            .map(OpponentMove::Forfeit);
    }
    let after_hold = tokens.strip_prefix(&["hold"]);
    let [letter, rotation, x, y, arrival @ ..] = after_hold.unwrap_or(tokens) else { return None };
    let placement = Piece {
        kind: PieceKind::from_letter(letter)?,
        rotation: rotation.parse().ok().filter(|&rotation| rotation < 4)?,
        x: x.parse().ok().filter(|x| (-2..WELL_WIDTH as i8).contains(x))?,
        y: y.parse().ok().filter(|y| (0..MAX_STACK_HEIGHT as i8 + 4).contains(y))?,
        arrival: match arrival {
            [] => Arrival::Shifted,
            ["turned"] => Arrival::Rotated,
            ["kicked"] => Arrival::LastKick,
            _ => return None,
        },
    };
    Some(OpponentMove::Placement { uses_hold: after_hold.is_some(), placement })
}

fn parse_saturating(text: &str) -> Option<u64> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;

    #[test]
    fn line_parses_to_multiple_moves() {
        let moves = [
            TetrisMove::Rotate(RotationDirection::Clockwise),
            TetrisMove::Left(3),
            TetrisMove::Down(1),
            TetrisMove::Drop,
        ];
        assert_eq!(TetrisMove::parse_line("cw left 3, down  drop"), Ok(moves.to_vec()));
        assert_eq!(format_moves(&moves), "cw left 3 down drop");
        assert_eq!(
            TetrisMove::parse_line(&format!("wait {}", "9".repeat(99))),
            Ok(vec![TetrisMove::Wait(u64::MAX)])
        );
    }

    #[test]
    fn invalid_line_error_states_cause() {
        for (line, expected) in [
            ("left 0", "count of 1 or more"),
            ("down -2", "not \"-2\""),
            ("right ٣", "count of 1 or more"),
            ("wait", "milliseconds"),
            ("wait 1.5", "milliseconds"),
            ("cw 2", "cw takes no number"),
            ("left sideways", "\"sideways\" is not a move"),
            (",", "is not a move"),
        ] {
            assert!(
                TetrisMove::parse_line(line).unwrap_err().to_string().contains(expected),
                "{line}"
            );
        }
    }

    #[test]
    fn parsed_moves_round_trip() {
        let tokens = ["left", "right", "down", "cw", "ccw", "drop", "hold", "wait", "0", "1", "17"];
        let tokens = [&tokens[..], &["-", "é", "\x1b", ",", "99999999999999999999"]].concat();
        let mut rng = SeededRng::new(1);
        let mut accepted_count = 0;
        for _ in 0..5000 {
            let line: Vec<_> =
                (0..rng.next_below(5)).map(|_| tokens[rng.next_below(tokens.len())]).collect();
            match TetrisMove::parse_line(&line.join(" ")) {
                Ok(moves) => {
                    assert_eq!(TetrisMove::parse_line(&format_moves(&moves)), Ok(moves));
                    accepted_count += 1;
                }
                Err(error) => assert!(!error.to_string().contains('\x1b')),
            }
        }
        assert!(accepted_count > 500);
    }
}
