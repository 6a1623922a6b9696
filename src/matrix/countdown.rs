//! A test monitor that cancels a computation partway through.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::monitor::ProgressMonitor;

/// Cancels after it has been polled this many times.
pub struct CountdownMonitor(pub AtomicUsize);

impl ProgressMonitor for CountdownMonitor {
    fn is_cancelled(&self) -> bool {
        self.0
            .try_update(Ordering::Relaxed, Ordering::Relaxed, |remaining| remaining.checked_sub(1))
            .is_err()
    }

    fn report_progress(&self, _: &'static str, _: usize, _: usize) {}
}
