//! The player's best game, as a reference for split times.

use crate::engine::{Record, RecordedGame};
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::setup::LATEST_RULES_VERSION;

/// The score and the split times of the player's best game.
pub struct BestGame {
    pub points: u64,
    pub duration_ms: u64,
    /// The times at which it had cleared one line of its goal, two lines, and so on.
    split_times_ms: Vec<u64>,
}

impl BestGame {
    /// Replays `record`. Returns `None` if it is invalid.
    pub fn from_record(record: &Record) -> Option<Self> {
        let mut recorded_game =
            RecordedGame::<Tetris>::from_record_start(record, LATEST_RULES_VERSION).ok()?;
        let mut split_times_ms = Vec::new();
        for entry in &record.moves {
            recorded_game.replay_entry(entry).ok()?;
            split_times_ms.resize(
                recorded_game.game().player.goal_line_count() as usize,
                recorded_game.game().player.elapsed_ms(),
            );
        }
        Some(Self {
            points: recorded_game.game().player.score.points,
            duration_ms: recorded_game.game().player.elapsed_ms(),
            split_times_ms,
        })
    }

    /// Returns the milliseconds by which `game` trails at its current line count. A negative value
    /// means that it leads.
    pub fn compute_split_ms(&self, game: &Tetris) -> Option<i64> {
        let reference_ms =
            self.split_times_ms.get((game.player.goal_line_count() as usize).checked_sub(1)?)?;
        Some(game.player.elapsed_ms().cast_signed() - reference_ms.cast_signed())
    }
}
