//! The hint on the real-time screen. The search runs concurrently and never blocks the game.

use super::background_task::BackgroundTask;
use crate::engine::Rules;
use crate::games::tetris::coach::PlacementAdvice;
use crate::games::tetris::rules::Tetris;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::ui::controls::{KeyBindings, KeyCommand};
use crate::text::format::capitalize;

/// The width of the last row of an 80-column screen, within its margins.
const MAX_HINT_WIDTH: usize = 78;
/// The actions that a hint names. The outline on the board shows the rest.
const KEYED_ACTIONS: [KeyCommand; 4] =
    [KeyCommand::Hold, KeyCommand::Clockwise, KeyCommand::Counterclockwise, KeyCommand::Flip];

/// The hint on the real-time screen, computed on a background thread.
pub struct LiveHint {
    is_enabled: bool,
    /// Whether the piece has moved since the last search started.
    is_stale: bool,
    task: BackgroundTask<PlacementAdvice>,
    pub advice: Option<PlacementAdvice>,
}

impl LiveHint {
    pub const DISABLED: Self =
        Self { is_enabled: false, is_stale: false, task: BackgroundTask::NONE, advice: None };

    pub fn toggle_enabled(&mut self) {
        *self = Self { is_enabled: !self.is_enabled, is_stale: true, ..Self::DISABLED };
    }

    /// Marks the hint as stale. Its moves start from the piece's position, so it must be
    /// recomputed.
    pub const fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub fn poll_search(&mut self, game: &Tetris) {
        if let Some(advice) = self.task.try_take_result() {
            self.advice = Some(advice);
        }
        if self.is_enabled && self.is_stale && !self.task.is_pending() {
            let observation = game.observe();
            self.task = BackgroundTask::spawn(move || PlacementAdvice::compute(&observation));
            self.is_stale = false;
        }
    }

    pub fn next_poll_ms(&self) -> Option<u64> {
        self.task.is_pending().then_some(BackgroundTask::<PlacementAdvice>::POLL_INTERVAL_MS)
    }
}

/// Formats `advice` as one line, with the player's own keys for the hold and the rotations that
/// precede the descent. Those keys and the purpose are omitted if they do not fit.
pub fn format_hint(advice: &PlacementAdvice, bindings: &KeyBindings) -> String {
    let opening_moves =
        advice.moves.split(|step| matches!(step, TetrisMove::Down(_))).next().unwrap_or_default();
    let describe_presses = |presses: &[TetrisMove]| {
        let action =
            KEYED_ACTIONS.into_iter().find(|action| action.as_move() == Some(presses[0]))?;
        let key =
            bindings.build_key_hint(action, "").map_or_default(|hint| format!(" ({})", hint.label));
        Some(format!(
            "{}{key}{}",
            action.description(),
            if presses.len() > 1 { " twice" } else { "" }
        ))
    };
    let steps = Vec::from_iter(opening_moves.chunk_by(PartialEq::eq).filter_map(describe_presses));
    let build_line = |steps: &[String], suffix: &str| {
        let prefix = if steps.is_empty() { String::new() } else { steps.join(", ") + ", then " };
        format!("Hint: {}{suffix}.", capitalize(&(prefix + &advice.destination)))
    };
    let purpose = advice.purpose.as_ref().map_or_default(|name| format!(", for {name}"));
    let hold_count = usize::from(opening_moves.first() == Some(&TetrisMove::Hold));
    let mut longer_lines = [build_line(&steps, &purpose), build_line(&steps, "")].into_iter();
    longer_lines
        .find(|line| line.chars().count() <= MAX_HINT_WIDTH)
        .unwrap_or_else(|| build_line(&steps[..hold_count], ""))
}

#[test]
fn hint_names_own_keys_and_fits_one_line() {
    use crate::games::tetris::rules::piece::RotationDirection::Counterclockwise;
    let format = |preset_index, moves: &[TetrisMove], destination: &str| {
        let advice = PlacementAdvice {
            moves: moves.into(),
            cells: Default::default(),
            explanation: String::new(),
            destination: destination.into(),
            purpose: Some("a tetris".into()),
        };
        format_hint(&advice, &KeyBindings::from_preset(preset_index))
    };
    let moves = [
        TetrisMove::Hold,
        TetrisMove::Rotate(Counterclockwise),
        TetrisMove::Left(2),
        TetrisMove::Drop,
    ];
    assert_eq!(
        format(1, &moves[1..], "drop the I into column 0"),
        "Hint: Rotate left (J), then drop the I into column 0, for a tetris."
    );
    assert_eq!(
        format(0, &moves, "tuck the J under the overhang in columns 4 to 5"),
        "Hint: Hold (C), then tuck the J under the overhang in columns 4 to 5."
    );
}
