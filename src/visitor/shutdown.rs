//! Closes a hosted visitor's process from another thread.
//!
//! The input is ended, so the main thread saves and exits as it does when a terminal closes. If it
//! is blocked elsewhere, such as on a stalled terminal, the process exits without it. That loses
//! no move, since games are saved as they are played.

use std::io::{self, Write};
use std::sync::{Once, OnceLock};
use std::thread;
use std::time::Duration;

use super::log::log_event;
use crate::platform;

/// How long the main thread may take to exit.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);
/// How long the last message may take to write.
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

/// Why a visitor's process is closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShutdownReason {
    Idle,
    ServerStopped,
}

static REASON: OnceLock<ShutdownReason> = OnceLock::new();

pub fn is_server_stopped() -> bool {
    REASON.get() == Some(&ShutdownReason::ServerStopped)
}

/// Closes this process. Must not be called from the main thread.
pub fn shut_down(reason: ShutdownReason) -> ! {
    if REASON.set(reason).is_ok() {
        platform::end_input();
    }
    thread::sleep(EXIT_TIMEOUT);
    thread::spawn(exit_if_shut_down);
    thread::sleep(WRITE_TIMEOUT);
    std::process::exit(0)
}

/// After [`shut_down`], tells the visitor its reason and exits. Otherwise does nothing.
pub fn exit_if_shut_down() {
    static REPORT: Once = Once::new();
    let (explanation, log_message) = match REASON.get() {
        Some(ShutdownReason::Idle) => ("You have been idle for a while", "closed as idle"),
        Some(ShutdownReason::ServerStopped) => ("The server has stopped", "closed by the server"),
        None => return,
    };
    REPORT.call_once(|| {
        log_event(log_message);
        platform::restore_terminal();
        let message = format!(
            "\n{explanation}, so Parlour has closed.\nIf you were logged in, your game is saved.\n"
        );
        let _ = io::stderr().write_all(message.as_bytes());
    });
    std::process::exit(0)
}
