//! Memory's command table, used for parsing, `help` and tab completion.

use crate::input::Command;

/// The command that a line names. `rules/notation.rs` parses moves, and `ui` handles queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryVerb {
    Flip,
    Look,
}

#[rustfmt::skip]
pub const COMMANDS: &[Command<MemoryVerb>] = &[
    Command::new(MemoryVerb::Flip, &[""], "flip the card in row R, column C").with_argument("R C"),
    Command::with_previous(MemoryVerb::Flip, &["flip"]).with_argument("R C"),
    Command::new(MemoryVerb::Look, &["look"], "describe a card and its neighbours in words").with_argument("R C"),
];
