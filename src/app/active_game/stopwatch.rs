//! Measures playing time.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    static CLOCK_OFFSET: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Advances every stopwatch on this thread by `duration_ms`, for a demo that is recorded faster
/// than real time.
pub fn advance_clock(duration_ms: u64) {
    CLOCK_OFFSET.set(CLOCK_OFFSET.get() + Duration::from_millis(duration_ms));
}

fn read_clock() -> Instant {
    Instant::now() + CLOCK_OFFSET.get()
}

/// Measures the time that a player spends on a game. It starts when the first move is made.
pub struct Stopwatch {
    lap_start: Option<Instant>,
    is_paused: bool,
}

impl Stopwatch {
    pub fn new(is_running: bool) -> Self {
        Self { lap_start: is_running.then(read_clock), is_paused: false }
    }

    pub fn is_running(&self) -> bool {
        self.lap_start.is_some() && !self.is_paused
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Pauses the stopwatch. The current lap is discarded, so call [`Self::take_lap_ms`] first.
    pub(super) fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Resumes the stopwatch, and returns whether it was paused.
    pub fn resume(&mut self) -> bool {
        if self.is_paused {
            self.lap_start = self.lap_start.map(|_| read_clock());
        }
        std::mem::take(&mut self.is_paused)
    }

    /// Returns the duration of the current lap, or 0 while paused.
    pub fn current_lap_ms(&self) -> u64 {
        self.lap_start
            .filter(|_| !self.is_paused)
            .map_or(0, |start| (read_clock() - start).as_millis() as u64)
    }

    /// Returns the duration of the current lap and starts a new one. The first call starts the
    /// stopwatch.
    pub(super) fn take_lap_ms(&mut self) -> u64 {
        let now = read_clock();
        let start = self.lap_start.replace(now).unwrap_or(now);
        (now - start).as_micros().div_ceil(1000) as u64
    }
}
