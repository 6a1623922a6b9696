//! Prints positions, and defines the durations of pauses.

use crate::accounts::Pace;
use crate::engine::{Output, OutputItem, Pause, Session};
use crate::text::Capabilities;

/// Prints the initial events or position of a new game.
pub fn print_opening(game: &Session, capabilities: Capabilities, output: &mut Output) {
    if game.history().has_events() {
        game.history().narrate_events(capabilities, output)
    } else {
        print_position(game, capabilities, output)
    }
}

/// Prints the position, as temporary text if it reveals hidden information. Does nothing on the
/// full screen.
pub fn print_position(game: &Session, capabilities: Capabilities, output: &mut Output) {
    if capabilities.is_full_screen {
        return;
    }
    let board = game.position().render_position(capabilities);
    output.push(if game.position().is_showing_secret() {
        OutputItem::Temporary(board)
    } else {
        OutputItem::Text(board)
    });
}

/// Returns the duration of `pause`. Even at `Pace::None`, temporary text stays long enough to read.
pub const fn compute_pause_ms(pause: Pause, pace: Pace, shows_secret: bool) -> u64 {
    match (pause, pace) {
        (Pause::Long, Pace::None) if shows_secret => 400,
        (_, Pace::None) => 0,
        (Pause::Short, Pace::Fast) => 200,
        (Pause::Short, Pace::Normal) => 500,
        (Pause::Short, Pace::Slow) => 1000,
        (Pause::Long, Pace::Fast) => 900,
        (Pause::Long, Pace::Normal) => 2000,
        (Pause::Long, Pace::Slow) => 4000,
    }
}
