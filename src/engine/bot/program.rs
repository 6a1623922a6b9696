//! The line-based interface to an external bot. `process.rs` implements it.

use crate::engine::Options;
use crate::text::UserError;

/// An external program that exchanges lines of text with the game.
pub trait ExternalProgram: Send {
    /// Sends `line` without blocking. If the program has exited, the next
    /// [`ExternalProgram::receive`] reports it.
    fn send(&mut self, line: String);

    /// Blocks until the program's next line or the timeout.
    fn receive(&mut self) -> Result<String, ReceiveError>;

    /// Sleeps for `ms` milliseconds while the program searches.
    fn sleep_ms(&mut self, ms: u64);
}

/// The reason why an external program produced no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReceiveError {
    Timeout,
    Exited,
    /// The line exceeds the length limit, or is not UTF-8.
    InvalidLine,
}

/// Starts the external program named on the command line. The engine spawns no process itself.
#[derive(Clone, Copy)]
pub struct BotLauncher<'a> {
    /// Command-line flags only, never stored settings.
    pub flags: &'a Options,
    /// Whether the program plays the player's side, as in `parlour bot`, rather than the
    /// opponent's.
    pub is_player: bool,
    pub start: fn(command: &str) -> Result<Box<dyn ExternalProgram>, UserError>,
}
