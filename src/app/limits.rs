//! Time and memory limits for one input line of a hosted visitor, so that it cannot stall other
//! visitors.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use crate::matrix::monitor::ProgressMonitor;
use crate::platform;

const MAX_DURATION_MS: u64 = 5000;
const MAX_MEMORY_BYTES: u64 = 256 << 20;
/// A computation polls its monitor far more often than memory needs to be measured.
const MEASUREMENT_INTERVAL_MS: u64 = 5;
pub const LIMITS_NOTICE: &str =
    "On this server, a calculation or a review may take 5 seconds and 256 MB.";

/// The resource budget of the current input line.
pub struct ResourceBudget {
    start: Instant,
    measured_at_ms: AtomicU64,
    is_exhausted: AtomicBool,
}

impl ResourceBudget {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            start: Instant::now(),
            measured_at_ms: 0.into(),
            is_exhausted: false.into(),
        })
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted.load(Ordering::Relaxed)
    }

    fn check_exhausted(&self) -> bool {
        let elapsed_ms = self.start.elapsed().as_millis() as u64;
        if elapsed_ms >= self.measured_at_ms.load(Ordering::Relaxed) + MEASUREMENT_INTERVAL_MS {
            self.measured_at_ms.store(elapsed_ms, Ordering::Relaxed);
            let exceeds_limit = elapsed_ms > MAX_DURATION_MS
                || platform::read_resident_bytes() > Some(MAX_MEMORY_BYTES);
            self.is_exhausted.fetch_or(exceeds_limit, Ordering::Relaxed);
        }
        self.is_exhausted()
    }
}

/// A progress monitor that also cancels once its budget is exhausted.
pub struct BudgetedMonitor(pub Box<dyn ProgressMonitor>, pub Arc<ResourceBudget>);

impl ProgressMonitor for BudgetedMonitor {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled() || self.1.check_exhausted()
    }

    fn report_progress(&self, stage: &'static str, completed_count: usize, total_count: usize) {
        self.0.report_progress(stage, completed_count, total_count);
    }
}
