//! Minesweeper's command table, used for parsing, `help` and tab completion.

use crate::input::Command;

/// The command that a line names. `rules/notation.rs` parses moves, and `ui` handles queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MinesVerb {
    Open,
    Flag,
    Chord,
    Look,
    Row,
    Numbers,
    Safe,
    Odds,
}

/// The argument of `odds` that removes the overlay.
pub const ODDS_OFF_ARGUMENT: &str = "off";

#[rustfmt::skip]
pub const COMMANDS: &[Command<MinesVerb>] = &[
    Command::new(MinesVerb::Open, &[""], "open the cell in row R, column C. Put ; between moves")
        .with_argument("R C"),
    Command::with_previous(MinesVerb::Open, &["open"])
        .with_argument("R C")
        .with_aliases(&["reveal", "dig", "click"]),
    Command::new(MinesVerb::Flag, &["flag"], "put a flag on a cell, or take it off (f for short)")
        .with_argument("R C")
        .with_aliases(&["f", "mark"]),
    Command::new(MinesVerb::Chord, &["chord"], "open the cells around a number that has all its flags (c)")
        .with_argument("R C")
        .with_aliases(&["c"]),
    Command::new(MinesVerb::Look, &["look"], "describe a cell and its neighbours, or a row, in words")
        .with_argument("R C")
        .with_synopsis("look R C, row R"),
    Command::with_previous(MinesVerb::Row, &["row"]).with_argument("R"),
    Command::new(MinesVerb::Numbers, &["numbers"], "list the numbers that have hidden neighbours"),
    Command::new(MinesVerb::Safe, &["safe"], "say whether a safe cell can be found, but not which"),
    Command::new(MinesVerb::Odds, &["odds"], "show each hidden cell's chance of a mine")
        .with_argument("[off]"),
];
