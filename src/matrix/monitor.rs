//! Progress reporting and cancellation for long computations.

use crate::parallel;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::MatrixError;
use super::error::MatrixErrorKind;

/// Receives progress reports from a long computation, and can cancel it.
pub trait ProgressMonitor: Sync {
    fn is_cancelled(&self) -> bool;

    /// Reports that `completed` of `total` steps of `stage` are done.
    fn report_progress(&self, stage: &'static str, completed: usize, total: usize);
}

/// A monitor that ignores progress and never cancels.
pub struct Unmonitored;

impl ProgressMonitor for Unmonitored {
    fn is_cancelled(&self) -> bool {
        false
    }

    fn report_progress(&self, _: &'static str, _: usize, _: usize) {}
}

/// The error of a computation that its monitor has cancelled.
#[derive(Debug, PartialEq, Eq)]
pub struct Cancelled;

impl From<Cancelled> for MatrixError {
    fn from(Cancelled: Cancelled) -> Self {
        Self::new(MatrixErrorKind::Stopped, "stopped before the answer was found")
    }
}

pub fn check_cancelled(monitor: &dyn ProgressMonitor) -> Result<(), Cancelled> {
    if monitor.is_cancelled() { Err(Cancelled) } else { Ok(()) }
}

/// Runs `operation`, which works on numbers of `bits` bits. A long one cannot be interrupted, so it
/// runs in the thread pool while this thread polls `monitor`. On cancellation it finishes in the
/// background.
pub fn run_cancellable<T: Send + 'static>(
    bits: usize,
    monitor: &dyn ProgressMonitor,
    operation: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Cancelled> {
    const MIN_BACKGROUND_BITS: usize = 1 << 20;
    const POLL_INTERVAL: Duration = Duration::from_millis(20);
    check_cancelled(monitor)?;
    // A pool thread must not block on the pool.
    if bits < MIN_BACKGROUND_BITS || parallel::is_pool_thread() {
        return Ok(operation());
    }
    let (sender, receiver) = mpsc::channel();
    parallel::spawn(Box::new(move || drop(sender.send(operation()))));
    loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => check_cancelled(monitor)?,
            result => return Ok(result.expect("the operation sends its result")),
        }
    }
}
