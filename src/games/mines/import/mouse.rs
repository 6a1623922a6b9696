//! Converts mouse button events to moves, with the semantics of the classic game.
//!
//! The left button opens a cell on release, and the right one flags on press. With both down, the
//! first release chords and the second does nothing. The middle button also chords.

use super::MouseReplay;
use crate::engine::{MouseButton, Record, RecordedGame, Rules, Status};
use crate::games::mines::rules::notation::MinesMove;
use crate::games::mines::rules::setup::MinesSetup;
use crate::games::mines::rules::{GAME_NAME, Mines};
use crate::input::Cell;
use crate::text::UserError;

/// A timestamped mouse action, with the cell under the pointer.
pub struct MouseEvent {
    pub time_ms: i64,
    pub action: MouseAction,
    pub cell: Option<Cell>,
}

/// A change of the button state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press(MouseButton),
    Release(MouseButton),
    /// A press if the button is up, and a release if it is down.
    Toggle(MouseButton),
    PressBoth,
    /// A left press with Shift, which chords on release.
    ShiftClick,
    /// A flag that was set before the recording began.
    Flag,
    ToggleQuestionMarks,
}

impl MouseAction {
    /// Decodes an event `code` shared by RMV and EVF. Returns `None` for 1, a movement.
    pub fn from_code(code: u8) -> Option<Self> {
        let index = usize::from(code.checked_sub(2)?);
        let button =
            *[MouseButton::Left, MouseButton::Right, MouseButton::Middle].get(index / 2)?;
        Some(if index % 2 == 0 { Self::Press(button) } else { Self::Release(button) })
    }
}

/// Converts pixel coordinates to a cell, which may be outside the board.
pub fn pixel_to_cell(x: i64, y: i64, cell_pixels: i64) -> Option<Cell> {
    let index = |coordinate: i64| usize::try_from(coordinate.checked_div_euclid(cell_pixels)?).ok();
    Some(Cell::new(index(y)?, index(x)?))
}

/// Converts `replay` to a record. Fails if its events contradict its declared outcome.
pub fn convert_to_record(replay: &MouseReplay) -> Result<Record, UserError> {
    let find_contradiction =
        |status| replay.declared_outcome.filter(|outcome| !outcome.matches_status(status));
    let is_valid_end = |game: &RecordedGame<Mines>| {
        let status = game.game().status();
        status != Status::Playing && find_contradiction(status).is_none()
    };
    let mut recorded_game = play_events(replay, replay.has_question_marks.unwrap_or(false))?;
    if replay.has_question_marks.is_none() && !is_valid_end(&recorded_game) {
        let alternative = play_events(replay, true)?;
        if is_valid_end(&alternative) {
            recorded_game = alternative;
        }
    }
    match find_contradiction(recorded_game.game().status()) {
        Some(outcome) => Err(outcome.to_contradiction_error().into()),
        None => Ok(recorded_game.to_record(GAME_NAME)),
    }
}

/// Plays the events of `replay` until they or the game end.
fn play_events(
    replay: &MouseReplay,
    has_question_marks: bool,
) -> Result<RecordedGame<Mines>, UserError> {
    let mut mouse = MouseStateMachine {
        recorded_game: RecordedGame::start(&MinesSetup::from_layout(&replay.layout), 1, 0)?,
        has_question_marks,
        question_marks: Vec::new(),
        left_button: LeftButton::Up,
        is_right_down: false,
        is_middle_down: false,
        is_right_press_unused: false,
    };
    mouse.recorded_game.set_clock(Some(0));
    // The clock starts when the first cell is opened.
    let mut start_ms = None;
    let mut clock_ms = 0;
    for event in &replay.events {
        if mouse.recorded_game.game().status() != Status::Playing {
            break;
        }
        mouse.handle_action(
            event.action,
            event.cell.filter(|&cell| replay.layout.grid.to_index(cell).is_ok()),
        );
        if !mouse.recorded_game.game().is_all_hidden() {
            let elapsed_ms = event.time_ms.saturating_sub(*start_ms.get_or_insert(event.time_ms));
            clock_ms = clock_ms.max(elapsed_ms.try_into().unwrap_or(0));
        }
        mouse.recorded_game.set_clock(Some(clock_ms));
    }
    Ok(mouse.recorded_game)
}

/// The left button's state, which determines its action on release.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LeftButton {
    Up,
    Opening,
    Chording,
    /// Still down after a chord.
    HeldAfterChord,
}

/// The button state machine and the game that it drives.
struct MouseStateMachine {
    recorded_game: RecordedGame<Mines>,
    has_question_marks: bool,
    question_marks: Vec<Cell>,
    left_button: LeftButton,
    is_right_down: bool,
    is_middle_down: bool,
    /// Whether the right button was pressed on a number. That is a wasted click unless a chord
    /// follows.
    is_right_press_unused: bool,
}

impl MouseStateMachine {
    fn handle_action(&mut self, action: MouseAction, cell: Option<Cell>) {
        match action {
            MouseAction::Toggle(button) => {
                let is_down = match button {
                    MouseButton::Left => self.left_button != LeftButton::Up,
                    MouseButton::Right => self.is_right_down,
                    MouseButton::Middle => self.is_middle_down,
                };
                self.handle_action(
                    if is_down { MouseAction::Release(button) } else { MouseAction::Press(button) },
                    cell,
                );
            }
            MouseAction::Press(MouseButton::Left) => self.left_button = LeftButton::Opening,
            MouseAction::ShiftClick => self.left_button = LeftButton::Chording,
            MouseAction::PressBoth => {
                self.left_button = LeftButton::Opening;
                self.is_right_down = true;
            }
            MouseAction::Release(MouseButton::Left) => {
                match std::mem::replace(&mut self.left_button, LeftButton::Up) {
                    LeftButton::HeldAfterChord if !self.is_right_down => {}
                    LeftButton::Up | LeftButton::Opening if !self.is_right_down => {
                        self.play_move(cell.map(MinesMove::Open));
                    }
                    _ => self.play_chord(cell),
                }
            }
            MouseAction::Press(MouseButton::Right) => {
                self.is_right_down = true;
                if self.left_button == LeftButton::Up
                    && let Some(cell) = cell
                {
                    self.handle_right_click(cell);
                }
            }
            MouseAction::Release(MouseButton::Right) => {
                if std::mem::take(&mut self.is_right_down) && self.left_button != LeftButton::Up {
                    self.left_button = LeftButton::HeldAfterChord;
                    self.play_chord(cell);
                } else if std::mem::take(&mut self.is_right_press_unused) {
                    self.recorded_game.count_wasted_click();
                }
            }
            MouseAction::Press(MouseButton::Middle) => self.is_middle_down = true,
            MouseAction::Release(MouseButton::Middle) => {
                self.is_middle_down = false;
                self.play_chord(cell);
            }
            MouseAction::Flag => self.play_move(cell.map(MinesMove::Flag)),
            MouseAction::ToggleQuestionMarks => self.has_question_marks ^= true,
        }
    }

    fn handle_right_click(&mut self, cell: Cell) {
        let position = &self.recorded_game.game().position;
        let Ok(&[index]) = position.resolve_targets(MinesMove::Flag(cell)).as_deref() else {
            self.is_right_press_unused = true;
            return;
        };
        if let Some(mark_index) = self.question_marks.iter().position(|&marked| marked == cell) {
            self.question_marks.swap_remove(mark_index);
            return self.recorded_game.count_wasted_click();
        }
        if self.has_question_marks && position.flagged[index] {
            self.question_marks.push(cell);
        }
        self.play_move(Some(MinesMove::Flag(cell)));
    }

    fn play_chord(&mut self, cell: Option<Cell>) {
        self.is_right_press_unused = false;
        self.play_move(cell.map(MinesMove::Chord));
    }

    /// Plays `player_move`, if any. The error is ignored, since a rejected move is recorded as a
    /// wasted click.
    fn play_move(&mut self, player_move: Option<MinesMove>) {
        if let Some(player_move) = player_move {
            let _ = self.recorded_game.play_moves(&[player_move]);
        }
    }
}
