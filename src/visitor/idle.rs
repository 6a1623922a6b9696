//! The time since a hosted visitor's last activity.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

fn lock_last_activity_time() -> MutexGuard<'static, Instant> {
    static LAST_ACTIVITY_TIME: LazyLock<Mutex<Instant>> =
        LazyLock::new(|| Mutex::new(Instant::now()));
    LAST_ACTIVITY_TIME.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn reset_idle_timer() {
    *lock_last_activity_time() = Instant::now();
}

/// Blocks until [`reset_idle_timer`] has not been called for `timeout`.
pub fn wait_until_idle(timeout: Duration) {
    reset_idle_timer();
    loop {
        let idle_time = lock_last_activity_time().elapsed();
        let Some(remaining) = timeout.checked_sub(idle_time) else { return };
        thread::sleep(remaining);
    }
}
