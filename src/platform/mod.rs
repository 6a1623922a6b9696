//! Platform-specific code: file modes, signals and terminal modes.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

#[cfg(unix)]
pub mod server;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, OnceLock, PoisonError};

pub use system::{
    ROOM_POLL_INTERVAL_MS, confine_process, delay_exit_on_hang_up, is_output_closed,
    lower_priority, wake_poller,
};
pub use system::{buffer_keys, disable_interrupt_signal, has_pending_key, read_key, should_echo};
pub use system::{
    discard_input, has_hung_up, has_input, read_terminal_reply, set_nonblocking_input,
};
pub use system::{end_input, open_nonblocking_writer, redirect_stdin_to_terminal};
pub use system::{get_owner, inherit_owner};
pub use system::{
    get_window_size, initialize_process, poll_input, set_mouse_reporting, try_read_byte,
};
pub use system::{
    kill_group, set_new_process_group, set_private_directory_mode, set_private_file_mode,
};

/// The result of a blocking read of one key.
pub enum KeyRead {
    Byte(u8),
    Interrupt,
    EndOfInput,
}

/// The result of polling for a byte or a resize with a timeout.
#[cfg_attr(not(unix), expect(dead_code, reason = "only a Unix terminal sends bytes"))]
pub enum PollResult {
    Byte(u8),
    Resize,
    /// Another thread has called [`wake_poller`].
    Woken,
    Timeout,
}

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CONTINUED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Set from a [`suspend_process`] until its SIGCONT has been observed.
static SELF_SUSPENDED: AtomicBool = AtomicBool::new(false);
/// The escape codes that restore the screen if the process exits now.
static RESTORE_CODES: Mutex<String> = Mutex::new(String::new());

static STOP_SOUND_HOOK: OnceLock<fn()> = OnceLock::new();

/// Restores the terminal on drop, on a panic, and on a terminating signal. After its creation,
/// Ctrl-C only sets the flag that [`take_interrupt`] reads.
pub struct TerminalGuard(());

impl TerminalGuard {
    pub fn new() -> Self {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| {
            system::install_signal_handlers();
            let previous_hook = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore_terminal();
                previous_hook(panic);
            }));
        });
        Self(())
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Sets the escape `codes` that undo the current screen state.
pub fn set_restore_codes(codes: &str) {
    *RESTORE_CODES.lock().unwrap_or_else(PoisonError::into_inner) = codes.into();
}

/// Sets the callback that stops all sound when the terminal is restored.
pub fn set_stop_sound_hook(stop_sound: fn()) {
    let _ = STOP_SOUND_HOOK.set(stop_sound);
}

pub fn restore_terminal() {
    if let Some(stop_sound) = STOP_SOUND_HOOK.get() {
        stop_sound();
    }
    let codes = std::mem::take(&mut *RESTORE_CODES.lock().unwrap_or_else(PoisonError::into_inner));
    if !codes.is_empty() {
        let _ = system::open_terminal().write_all(codes.as_bytes());
    }
    system::restore_modes();
}

/// Returns whether Ctrl-C has been pressed since the last [`take_interrupt`].
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn take_interrupt() -> bool {
    INTERRUPTED.swap(false, Ordering::Relaxed)
}

/// Suspends the process as Ctrl-Z does outside raw mode. Returns after `fg`.
pub fn suspend_process() {
    SELF_SUSPENDED.store(true, Ordering::Relaxed);
    system::suspend_process();
}

/// Returns whether the process has been stopped externally and continued since the last call.
///
/// The SIGCONT that ends a [`suspend_process`] is excluded. Any thread may handle that signal, so
/// it can be observed long after the call has returned. Treating it as a second stop would
/// initialise the terminal again, and discard the keys typed after `fg`.
pub fn take_continued() -> bool {
    CONTINUED.swap(false, Ordering::Relaxed) && !SELF_SUSPENDED.swap(false, Ordering::Relaxed)
}

/// Configures the allocator to grow the heap in large steps, and to reuse freed blocks of up to 3
/// MiB. For a process that runs one calculation, this saves up to a tenth of the time.
pub fn tune_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these calls only set two parameters, and no other thread has been started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 3 << 20);
        libc::mallopt(libc::M_TOP_PAD, 16 << 20);
    }
}

/// Returns freed heap memory to the system, after a large calculation.
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is not in use.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Returns the resident size of this process in bytes, if the system reports it.
pub fn read_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    line.trim_end_matches("kB").trim().parse().ok().map(|kilobytes: u64| kilobytes << 10)
}

/// Returns whether `error` means that the reader has closed the pipe.
pub fn is_closed_pipe(error: &std::io::Error) -> bool {
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == std::io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED))
}
