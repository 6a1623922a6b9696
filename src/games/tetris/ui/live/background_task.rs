//! Runs work on a separate thread, so that it never blocks a frame.

use std::thread::{self, JoinHandle};

/// A computation on a separate thread. Dropping it detaches the thread and discards the result.
pub struct BackgroundTask<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> BackgroundTask<T> {
    pub const NONE: Self = Self(None);
    /// The interval at which a caller should poll for the result.
    pub const POLL_INTERVAL_MS: u64 = 5;

    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    /// Returns whether the task has been spawned and its result not yet taken.
    pub const fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the result if it is ready, without blocking.
    pub fn try_take_result(&mut self) -> Option<T> {
        let thread = self.0.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;

    #[test]
    fn try_take_result_never_blocks() {
        let (sender, receiver) = mpsc::channel();
        let mut task = BackgroundTask::spawn(move || receiver.recv().unwrap());
        assert_eq!((task.try_take_result(), task.is_pending()), (None, true));
        sender.send(7).unwrap();
        assert_eq!(std::iter::repeat_with(|| task.try_take_result()).flatten().next(), Some(7));
        assert!(!task.is_pending());
    }
}
