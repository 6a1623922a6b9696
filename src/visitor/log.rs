//! Sends a visitor's events to the server's log.
//!
//! The channel is a named pipe that `parlour host` reads, so logging works on a full disk. Writes
//! never block: a line is dropped if the pipe is full.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::platform;
use crate::text::format::truncate_text;

/// Keeps a line within the 4,096 bytes that Linux writes to a pipe atomically.
const MAX_MESSAGE_CHARS: usize = 400;

/// The write end of the server's log.
struct LogWriter {
    pipe: File,
    /// Identifies this visitor at the start of each line.
    prefix: String,
    logged_errors: Mutex<HashSet<String>>,
}

static WRITER: OnceLock<LogWriter> = OnceLock::new();

/// Connects to the named pipe at `path`. `origin` is the visitor's address, if it is known.
pub fn connect_log(path: &Path, origin: Option<&str>) {
    let Ok(pipe) = platform::open_nonblocking_writer(path) else { return };
    let origin = origin.map_or_default(|address| format!(" ({address})"));
    let prefix = format!("visitor {}{origin}", std::process::id());
    let _ = WRITER.set(LogWriter { pipe, prefix, logged_errors: Mutex::default() });
}

/// Logs `message`. It must not contain text that the visitor typed, which may be a password.
pub fn log_event(message: impl Display) {
    if let Some(LogWriter { pipe, prefix, .. }) = WRITER.get() {
        let message = truncate_text(&message.to_string(), MAX_MESSAGE_CHARS);
        let _ = (&*pipe).write_all(format!("{prefix}: {message}\n").as_bytes());
    }
}

/// Like [`log_event`], but logs each distinct `error` once, since a full disk fails every move.
pub fn log_error(error: impl Display) {
    let Some(writer) = WRITER.get() else { return };
    let mut logged_errors = writer.logged_errors.lock().unwrap_or_else(PoisonError::into_inner);
    if logged_errors.insert(error.to_string()) {
        log_event(error);
    }
}
