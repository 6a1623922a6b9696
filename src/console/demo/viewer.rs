//! Plays a recorded demo on a terminal. Space pauses, and Esc stops.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::recording::Recording;
use crate::console::full_screen::input::{TerminalEvent, next_event};
use crate::console::full_screen::window::{TerminalMode, Window};
use crate::engine::{Key, KeyAction, ScreenEvent};
use crate::platform::{self, TerminalGuard};

const MAX_POLL_INTERVAL: Duration = Duration::from_millis(200);
/// Drawn at the top left. Saves and restores the cursor and the colours.
const PAUSED_BANNER: &str = "\x1b7\x1b[H\x1b[0;7m Paused. Space goes on, and Esc stops. \x1b8";

pub fn play_recording(recording: &Recording, speed: f64) -> io::Result<()> {
    platform::redirect_stdin_to_terminal();
    let _guard = TerminalGuard::new();
    let mut window = Window::open(TerminalMode::Demo)?;
    let frames = &recording.frames;
    let mut drawn_count = 0;
    let mut position_ms = 0.0;
    let mut is_paused = false;
    while position_ms <= recording.duration_ms as f64 {
        let due_count =
            frames.partition_point(|(timestamp_ms, _)| *timestamp_ms as f64 <= position_ms);
        let mut stdout = io::stdout().lock();
        for (_, bytes) in &frames[drawn_count..due_count] {
            stdout.write_all(bytes.as_bytes())?;
        }
        stdout.flush()?;
        drawn_count = due_count;

        let next_ms = frames
            .get(due_count)
            .map_or(recording.duration_ms + 1, |(timestamp_ms, _)| *timestamp_ms);
        let until_next = Duration::from_secs_f64((next_ms as f64 - position_ms) / speed / 1000.0);
        let start = Instant::now();
        let event = next_event(if is_paused {
            MAX_POLL_INTERVAL
        } else {
            until_next.min(MAX_POLL_INTERVAL)
        })?;
        if !is_paused {
            position_ms += start.elapsed().as_secs_f64() * 1000.0 * speed;
        }
        match event {
            _ if platform::take_interrupt() || platform::has_hung_up() => break,
            Some(TerminalEvent::Leave | TerminalEvent::Quit) => break,
            Some(TerminalEvent::ScreenEvent(ScreenEvent::Key(Key::Space, KeyAction::Press))) => {
                is_paused = !is_paused;
                if is_paused {
                    stdout.write_all(PAUSED_BANNER.as_bytes())?;
                } else {
                    drawn_count = 0;
                }
            }
            // Frames are diffs, so a redraw replays them from the first.
            Some(TerminalEvent::Redraw) => drawn_count = 0,
            Some(TerminalEvent::Suspend) => {
                window.suspend()?;
                drawn_count = 0;
            }
            _ => {}
        }
    }
    Ok(())
}
