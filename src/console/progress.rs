//! The progress bar for long computations.

use crate::matrix::monitor::ProgressMonitor;
use crate::platform;
use crate::text::Capabilities;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

const BAR_TEMPLATE: &str = "{msg}[{bar:24}] {percent}%, about {eta} left";
const BAR_DELAY_MS: u64 = 300;
/// After this long without a report, the elapsed time replaces the bar.
const MAX_REPORT_INTERVAL_MS: u64 = 3000;
const REFRESH_INTERVAL_MS: u64 = 1000;

static HAS_DRAWN: AtomicBool = AtomicBool::new(false);

/// Returns whether a monitor has drawn its progress bar since the previous call. The bar moves the
/// cursor and may scroll, so the full screen must then be redrawn.
pub fn take_has_drawn() -> bool {
    HAS_DRAWN.swap(false, Ordering::Relaxed)
}

/// Creates a progress bar on standard error. It is hidden unless that is a terminal that can
/// redraw.
pub fn create_progress_bar(step_count: u64, capabilities: Capabilities) -> ProgressBar {
    if capabilities.is_plain || super::device::is_dumb_terminal() {
        return ProgressBar::hidden();
    }
    ProgressBar::new(step_count).with_style(create_style(BAR_TEMPLATE))
}

fn create_style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template);
    style.expect("the progress bar template should be valid").progress_chars("=> ")
}

/// Displays a progress bar after a short delay, and cancels the computation on Ctrl-C. A stage that
/// does not report its progress gets the elapsed time instead.
struct ProgressDisplay {
    capabilities: Capabilities,
    is_terminal: bool,
    start_time: Instant,
    /// The time from `start_time` at which the display is stale, unless progress is reported.
    stale_time_ms: AtomicU64,
    bar: OnceLock<ProgressBar>,
    has_cancelled: AtomicBool,
}

pub fn create_monitor(capabilities: Capabilities) -> Box<dyn ProgressMonitor> {
    Box::new(ProgressDisplay {
        capabilities,
        is_terminal: std::io::stderr().is_terminal(),
        start_time: Instant::now(),
        stale_time_ms: AtomicU64::new(REFRESH_INTERVAL_MS),
        bar: OnceLock::new(),
        has_cancelled: AtomicBool::new(false),
    })
}

impl ProgressDisplay {
    fn get_elapsed_ms(&self) -> u64 {
        self.start_time.elapsed().as_millis() as u64
    }

    fn get_bar(&self) -> &ProgressBar {
        self.bar.get_or_init(|| create_progress_bar(0, self.capabilities))
    }

    fn show_elapsed_time_if_stale(&self) {
        let elapsed_ms = self.get_elapsed_ms();
        if elapsed_ms >= self.stale_time_ms.load(Ordering::Relaxed) {
            self.stale_time_ms.store(elapsed_ms + REFRESH_INTERVAL_MS, Ordering::Relaxed);
            let bar = self.get_bar();
            bar.set_style(create_style("{msg}"));
            bar.set_message(format!("Working, {} s so far", elapsed_ms / 1000));
        }
    }
}

impl ProgressMonitor for ProgressDisplay {
    fn is_cancelled(&self) -> bool {
        if self.is_terminal {
            self.show_elapsed_time_if_stale();
        }
        let is_interrupted = platform::is_interrupted();
        if is_interrupted {
            self.has_cancelled.store(true, Ordering::Relaxed);
        }
        is_interrupted
    }

    fn report_progress(&self, stage: &'static str, completed_count: usize, total_count: usize) {
        let elapsed_ms = self.get_elapsed_ms();
        if elapsed_ms > BAR_DELAY_MS {
            self.stale_time_ms.store(elapsed_ms + MAX_REPORT_INTERVAL_MS, Ordering::Relaxed);
            let bar = self.get_bar();
            bar.set_length(total_count as u64);
            if bar.message().trim_end() != stage {
                bar.reset();
                bar.set_style(create_style(BAR_TEMPLATE));
                bar.set_message(format!("{stage} "));
            }
            bar.set_position(completed_count as u64);
        }
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
            HAS_DRAWN.store(true, Ordering::Relaxed);
        }
        // Consume a Ctrl-C that cancelled this computation, so that it does not also close the
        // screen. One that arrived too late stays pending for the next computation.
        if *self.has_cancelled.get_mut() {
            platform::take_interrupt();
        }
    }
}
