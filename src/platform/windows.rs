//! The Windows counterpart of `unix.rs`. Its console needs far fewer operations.

use super::{KeyRead, PollResult};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use std::fs::{DirBuilder, File, Metadata, OpenOptions};
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

/// Nothing can interrupt the wait for a key here, so the full screen polls a room at this interval.
pub const ROOM_POLL_INTERVAL_MS: Option<u64> = Some(25);

/// Enables escape codes, which the console otherwise ignores.
pub fn initialize_process() {
    crossterm::ansi_support::supports_ansi();
}

/// Sets the console's mouse mode, which escape codes do not control.
pub fn set_mouse_reporting(is_reported: bool) {
    static IS_MOUSE_REPORTED: AtomicBool = AtomicBool::new(false);
    let _ = match (IS_MOUSE_REPORTED.swap(is_reported, Ordering::Relaxed), is_reported) {
        (false, true) => crossterm::execute!(std::io::stdout(), EnableMouseCapture),
        (true, false) => crossterm::execute!(std::io::stdout(), DisableMouseCapture),
        _ => Ok(()),
    };
}

/// Returns the columns and rows.
pub fn get_window_size() -> std::io::Result<(u16, u16)> {
    crossterm::terminal::size()
}

// A user's data directory is already private on Windows.
pub fn set_private_file_mode(_: &mut OpenOptions) {}
pub fn set_private_directory_mode(_: &mut DirBuilder) {}

pub fn set_new_process_group(_: &mut std::process::Command) {}

pub fn kill_group(leader: &mut std::process::Child) {
    let _ = leader.kill();
}

pub fn install_signal_handlers() {
    let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, super::INTERRUPTED.clone());
}

pub fn buffer_keys() {}
pub fn disable_interrupt_signal() {}
pub fn set_nonblocking_input() {}
pub fn discard_input() {}
pub fn suspend_process() {}
pub fn confine_process(_: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn end_input() {}

pub fn open_nonblocking_writer(_: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn get_owner(_: &Metadata) -> Option<(u32, u32)> {
    None
}

// A new file already inherits the permissions of its directory.
pub fn inherit_owner(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

pub fn lower_priority() {}
pub fn wake_poller() {}
pub fn delay_exit_on_hang_up() {}

pub fn is_output_closed() -> bool {
    false
}

pub fn redirect_stdin_to_terminal() {}

pub fn read_terminal_reply(_: std::time::Duration, _: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    Vec::new()
}

pub fn has_input() -> bool {
    false
}

pub fn has_hung_up() -> bool {
    false
}

// The console delivers events instead.
pub fn poll_input(_: std::time::Duration) -> PollResult {
    PollResult::Timeout
}

pub fn try_read_byte() -> Option<u8> {
    None
}

pub fn open_terminal() -> impl std::io::Write {
    std::io::stderr()
}

pub fn restore_modes() {
    let _ = crossterm::terminal::disable_raw_mode();
}

// The console edits and echoes a line itself.
pub fn should_echo() -> bool {
    false
}

pub fn has_pending_key() -> bool {
    false
}

pub fn read_key() -> KeyRead {
    let mut bytes = std::io::stdin().lock().bytes().map_while(Result::ok);
    match bytes.find(|&byte| byte != b'\r') {
        Some(byte) => KeyRead::Byte(byte),
        None => {
            // Ctrl-C ends the read like the end of input, and another thread sets its flag.
            std::thread::sleep(std::time::Duration::from_millis(100));
            if super::take_interrupt() { KeyRead::Interrupt } else { KeyRead::EndOfInput }
        }
    }
}
