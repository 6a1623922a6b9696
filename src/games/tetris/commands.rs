//! The Tetris command table, used for parsing, `help` and tab completion.

use crate::input::Command;

/// The command that a line names. `rules/notation.rs` parses moves, and `ui` handles queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TetrisVerb {
    Left,
    Right,
    Down,
    Clockwise,
    Counterclockwise,
    Flip,
    Drop,
    Hold,
    Wait,
    Shape,
    Fumen,
    /// Handled by the application. It is listed here so that `help` can say how much it reverts.
    Undo,
}

#[rustfmt::skip]
pub const COMMANDS: &[Command<TetrisVerb>] = &[
    Command::new(TetrisVerb::Left, &["left"], "move the piece sideways").with_argument("[N]").with_synopsis("left [N], right [N]"),
    Command::with_previous(TetrisVerb::Right, &["right"]).with_argument("[N]"),
    Command::new(TetrisVerb::Down, &["down"], "lower it, without locking it").with_argument("[N]"),
    Command::new(TetrisVerb::Clockwise, &["cw"], "rotate right, or rotate left").with_synopsis("cw, ccw"),
    Command::with_previous(TetrisVerb::Counterclockwise, &["ccw"]),
    Command::new(TetrisVerb::Flip, &["flip"], "rotate twice, in one move"),
    Command::new(TetrisVerb::Drop, &["drop"], "drop it and lock it"),
    Command::new(TetrisVerb::Hold, &["hold"], "swap it with the held piece (not in classic)"),
    Command::new(TetrisVerb::Wait, &["wait"], "let milliseconds pass, so that it falls").with_argument("MS"),
    Command::new(TetrisVerb::Shape, &["shape"], "tell a piece's shape after each turn, in words").with_argument("[PIECE]"),
    Command::new(TetrisVerb::Fumen, &["fumen"], "print the position as a fumen, to share it"),
    Command::new(TetrisVerb::Undo, &["undo"], "take back the last piece"),
];
