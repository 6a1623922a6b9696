//! The notation of Memory's only move.
//!
//! ```text
//! move = ["flip"] cell
//! ```

use std::fmt::{self, Display};

use crate::games::memory::commands::{COMMANDS, MemoryVerb};
use crate::input::Cell;
use crate::input::command::split_action;
use crate::text::UserError;

/// Memory's only move: turning a card face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip(pub Cell);

impl Flip {
    pub fn parse(line: &str) -> Result<Self, UserError> {
        Cell::parse(strip_verb(line)).map(Self)
    }
}

/// Strips a leading `flip` from `line`. No space is required after it.
pub fn strip_verb(line: &str) -> &str {
    match split_action(COMMANDS, line) {
        (Some(MemoryVerb::Flip), argument) => argument,
        _ => line,
    }
    .trim()
}

impl Display for Flip {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "flip {} {}", self.0.row, self.0.col)
    }
}
