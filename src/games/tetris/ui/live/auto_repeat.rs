//! Auto-repeat for held keys, on terminals that report key releases. All times are game time.

use crate::engine::Options;
use crate::games::tetris::rules::notation::TetrisMove;
use crate::games::tetris::ui::controls::{
    KeyCommand, MAX_STEPS, REPEAT_DELAY, REPEAT_INTERVAL, SOFT_DROP_INTERVAL,
};

/// The retry interval of a key with a repeat interval of 0, since the piece falls in the meantime.
const RETRY_MS: u64 = 16;

/// Generates the repeated moves of held keys.
pub struct AutoRepeat {
    delay_ms: u64,
    shift_interval_ms: u64,
    soft_drop_interval_ms: u64,
    /// The held horizontal directions. The last one is active.
    held_directions: Vec<KeyCommand>,
    shift_due_ms: u64,
    soft_drop_due_ms: Option<u64>,
}

impl AutoRepeat {
    pub fn new(settings: &Options) -> Self {
        Self {
            delay_ms: REPEAT_DELAY.read_ms(settings),
            shift_interval_ms: REPEAT_INTERVAL.read_ms(settings),
            soft_drop_interval_ms: SOFT_DROP_INTERVAL.read_ms(settings),
            held_directions: Vec::new(),
            shift_due_ms: 0,
            soft_drop_due_ms: None,
        }
    }

    pub fn press_key(&mut self, action: KeyCommand, now_ms: u64) {
        match action {
            KeyCommand::Left | KeyCommand::Right => {
                self.held_directions.retain(|&direction| direction != action);
                self.held_directions.push(action);
                self.shift_due_ms = now_ms + self.delay_ms;
            }
            KeyCommand::Down => self.soft_drop_due_ms = Some(now_ms + self.soft_drop_interval_ms),
            _ => {}
        }
    }

    pub fn release_key(&mut self, action: KeyCommand, now_ms: u64) {
        if self.held_directions.last() == Some(&action) {
            self.shift_due_ms = now_ms + self.delay_ms;
        }
        self.held_directions.retain(|&direction| direction != action);
        if action == KeyCommand::Down {
            self.soft_drop_due_ms = None;
        }
    }

    pub fn release_all(&mut self) {
        self.held_directions.clear();
        self.soft_drop_due_ms = None;
    }

    /// Returns whether `action` auto-repeats and its key is not known to be held.
    pub fn is_untracked(&self, action: KeyCommand) -> bool {
        match action {
            KeyCommand::Left | KeyCommand::Right => !self.held_directions.contains(&action),
            KeyCommand::Down => self.soft_drop_due_ms.is_none(),
            _ => false,
        }
    }

    /// Returns the time of the next repeat.
    pub fn next_due_ms(&self) -> Option<u64> {
        self.held_directions
            .last()
            .map(|_| self.shift_due_ms)
            .into_iter()
            .chain(self.soft_drop_due_ms)
            .min()
    }

    /// Returns the move due at [`next_due_ms`](Self::next_due_ms), and schedules its next repeat.
    pub fn pop_due_move(&mut self) -> Option<TetrisMove> {
        let due_ms = self.next_due_ms()?;
        let schedule_repeat = |interval_ms| {
            if interval_ms == 0 {
                (MAX_STEPS, due_ms + RETRY_MS)
            } else {
                (1, due_ms + interval_ms)
            }
        };
        if let Some(&direction) =
            self.held_directions.last().filter(|_| self.shift_due_ms == due_ms)
        {
            let (step_count, next_due_ms) = schedule_repeat(self.shift_interval_ms);
            self.shift_due_ms = next_due_ms;
            return Some(if direction == KeyCommand::Left {
                TetrisMove::Left(step_count)
            } else {
                TetrisMove::Right(step_count)
            });
        }
        let (step_count, next_due_ms) = schedule_repeat(self.soft_drop_interval_ms);
        self.soft_drop_due_ms = Some(next_due_ms);
        Some(TetrisMove::Down(step_count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collect_repeats(repeat: &mut AutoRepeat, until_ms: u64) -> Vec<(u64, TetrisMove)> {
        let next = || {
            Some((
                repeat.next_due_ms().filter(|&due_ms| due_ms <= until_ms)?,
                repeat.pop_due_move()?,
            ))
        };
        std::iter::from_fn(next).collect()
    }

    fn create_auto_repeat(repeat: &str) -> AutoRepeat {
        AutoRepeat::new(&Options::from_pairs(&[
            ("delay", "100"),
            ("repeat", repeat),
            ("soft-drop", "45"),
        ]))
    }

    #[test]
    fn held_direction_survives_rotation_and_interleaves_with_soft_drop() {
        let mut repeat = create_auto_repeat("30");
        repeat.press_key(KeyCommand::Left, 0);
        repeat.press_key(KeyCommand::Down, 60);
        repeat.press_key(KeyCommand::Clockwise, 70);
        repeat.release_key(KeyCommand::Clockwise, 80);
        let left = TetrisMove::Left(1);
        let down = TetrisMove::Down(1);
        assert_eq!(
            collect_repeats(&mut repeat, 150),
            [(100, left), (105, down), (130, left), (150, down)]
        );
        repeat.release_key(KeyCommand::Left, 155);
        repeat.release_key(KeyCommand::Down, 155);
        assert_eq!(repeat.next_due_ms(), None);
    }

    #[test]
    fn last_direction_is_active_until_released() {
        let mut repeat = create_auto_repeat("30");
        repeat.press_key(KeyCommand::Left, 0);
        repeat.press_key(KeyCommand::Right, 50);
        assert_eq!(collect_repeats(&mut repeat, 160), [(150, TetrisMove::Right(1))]);
        repeat.release_key(KeyCommand::Right, 160);
        assert_eq!(collect_repeats(&mut repeat, 260), [(260, TetrisMove::Left(1))]);
    }

    #[test]
    fn zero_interval_shifts_to_wall() {
        let mut repeat = create_auto_repeat("0");
        repeat.press_key(KeyCommand::Right, 0);
        assert_eq!(collect_repeats(&mut repeat, 110), [(100, TetrisMove::Right(MAX_STEPS))]);
    }
}
