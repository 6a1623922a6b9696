//! File modes, signals and terminal modes on Linux and macOS.

use super::{KeyRead, PollResult};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal, getpgrp, kill_current_process_group, kill_process_group};
use rustix::process::{Resource, Rlimit, geteuid, getpid, getrlimit, kill_process, setrlimit};
use rustix::stdio::stdin;
use rustix::termios::{LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};
use rustix::termios::{QueueSelector, SpecialCodeIndex, tcflush, tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;
use std::fs::{DirBuilder, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::{Duration, Instant};

/// The full screen need not poll a room, since [`wake_poller`] signals each entry.
pub const ROOM_POLL_INTERVAL_MS: Option<u64> = None;

static ORIGINAL_MODES: OnceLock<Termios> = OnceLock::new();
/// Standard input as it was before [`end_input`].
static DETACHED_TERMINAL: OnceLock<OwnedFd> = OnceLock::new();
static IS_CONFINED: AtomicBool = AtomicBool::new(false);
static DELAYS_EXIT_ON_HANG_UP: AtomicBool = AtomicBool::new(false);
/// The read and write ends of the pipe that interrupts [`poll_input`].
static WAKE_PIPE: LazyLock<Option<(UnixStream, UnixStream)>> = LazyLock::new(|| {
    let (reader, writer) = UnixStream::pair().ok()?;
    reader.set_nonblocking(true).and(writer.set_nonblocking(true)).ok()?;
    Some((reader, writer))
});

/// Restricts a visitor's process: disables Ctrl-Z and core files, and limits memory to `max_bytes`.
/// Returns an error if the system rejects the memory limit.
pub fn confine_process(max_bytes: u64) -> io::Result<()> {
    IS_CONFINED.store(true, Ordering::Relaxed);
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    let limit = Some(getrlimit(Resource::Data).current.unwrap_or(u64::MAX).min(max_bytes));
    Ok(setrlimit(Resource::Data, Rlimit { current: limit, maximum: limit })?)
}

/// Makes the current and all later reads of standard input report a hang-up.
pub fn end_input() {
    // The write end is dropped at once.
    let Ok((closed_pipe, _)) = io::pipe() else { return };
    if let Ok(terminal) = stdin().try_clone_to_owned() {
        let _ = DETACHED_TERMINAL.set(terminal);
    }
    let _ = rustix::stdio::dup2_stdin(closed_pipe);
    // A blocked read retains the old file until a signal restarts it.
    if signal_hook::flag::register(SIGUSR1, Arc::default()).is_ok() {
        let _ = kill_process(getpid(), Signal::USR1);
    }
}

/// Opens the named pipe at `path`. Fails if it has no reader.
pub fn open_nonblocking_writer(path: &Path) -> io::Result<File> {
    File::options().write(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Returns the user id and the group id of a file's owner.
pub fn get_owner(metadata: &Metadata) -> Option<(u32, u32)> {
    Some((metadata.uid(), metadata.gid()))
}

/// If this process is root, gives the new file at `path` to the owner of `directory`.
pub fn inherit_owner(path: &Path, directory: &Path) -> io::Result<()> {
    if !geteuid().is_root() {
        return Ok(());
    }
    let owner = directory.metadata()?;
    if owner.uid() == path.symlink_metadata()?.uid() {
        return Ok(());
    }
    std::os::unix::fs::lchown(path, Some(owner.uid()), Some(owner.gid()))
}

/// Lowers this thread's priority. Outside Linux that applies to the whole process.
pub fn lower_priority() {
    let _ = rustix::process::nice(10);
}

/// Delays the exit on SIGHUP by two seconds, so that the program can store a result.
pub fn delay_exit_on_hang_up() {
    DELAYS_EXIT_ON_HANG_UP.store(true, Ordering::Relaxed);
}

/// Returns whether the reader of standard output has closed it.
pub fn is_output_closed() -> bool {
    let output = rustix::stdio::stdout();
    let mut poll_fds = [PollFd::new(&output, PollFlags::OUT)];
    let _ = poll(&mut poll_fds, Some(&Default::default()));
    poll_fds[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Interrupts the current call of [`poll_input`], or else the next one.
pub fn wake_poller() {
    if let Some((_, writer)) = &*WAKE_PIPE {
        let _ = rustix::io::write(writer, &[0]);
    }
}

/// Catches SIGXFSZ, so that a file size limit fails a write instead of killing the process.
pub fn initialize_process() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
}

// Escape codes enable mouse reporting on Unix.
pub fn set_mouse_reporting(_: bool) {}

/// Returns the columns and rows. crossterm's `size` would spawn `tput` where this fails.
pub fn get_window_size() -> io::Result<(u16, u16)> {
    crossterm::terminal::window_size().map(|size| (size.columns, size.rows))
}

pub fn set_private_file_mode(options: &mut OpenOptions) {
    options.mode(0o600);
}

pub fn set_private_directory_mode(builder: &mut DirBuilder) {
    builder.mode(0o700);
}

/// Gives `command` its own process group, so that its children can be killed with it.
pub fn set_new_process_group(command: &mut Command) {
    command.process_group(0);
}

pub fn kill_group(leader: &mut Child) {
    let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    let _ = leader.kill();
}

pub fn install_signal_handlers() {
    if let Ok(modes) = tcgetattr(stdin()) {
        let _ = ORIGINAL_MODES.set(modes);
    }
    let _ = signal_hook::flag::register(SIGINT, super::INTERRUPTED.clone());
    let _ = signal_hook::flag::register(SIGCONT, super::CONTINUED.clone());
    install_suspend_handler();
    // A thread rather than a flag, since nothing would poll a flag once the terminal has closed.
    if let Ok(mut signals) = Signals::new([SIGTERM, SIGHUP, SIGQUIT]) {
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                if signal == SIGHUP && DELAYS_EXIT_ON_HANG_UP.load(Ordering::Relaxed) {
                    std::thread::sleep(Duration::from_secs(2));
                }
                super::restore_terminal();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}

fn install_suspend_handler() {
    // SAFETY: the handler makes only async-signal-safe calls.
    unsafe {
        libc::signal(
            libc::SIGTSTP,
            stop_with_modes_restored as extern "C" fn(_) as libc::sighandler_t,
        )
    };
}

/// Restores the original terminal modes, stops, and reapplies the current modes after `fg`. This
/// must happen within the handler, since the line editor continues as soon as it has sent the
/// signal.
extern "C" fn stop_with_modes_restored(_: libc::c_int) {
    if IS_CONFINED.load(Ordering::Relaxed) {
        return;
    }
    let current_modes = tcgetattr(stdin());
    if tcgetpgrp(stdin()) == Ok(getpgrp()) {
        restore_modes();
    }
    // SAFETY: these calls are async-signal-safe, and the set is initialised before use.
    unsafe {
        let mut signal_set = std::mem::zeroed();
        libc::sigemptyset(&mut signal_set);
        libc::sigaddset(&mut signal_set, libc::SIGTSTP);
        libc::signal(libc::SIGTSTP, libc::SIG_DFL);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &signal_set, std::ptr::null_mut());
        libc::raise(libc::SIGTSTP);
    }
    install_suspend_handler();
    if let Ok(modes) = current_modes {
        let _ = tcsetattr(stdin(), OptionalActions::Now, &modes);
    }
}

/// Redirects standard input to the terminal, if it was a script.
pub fn redirect_stdin_to_terminal() {
    if !rustix::termios::isatty(stdin())
        && let Ok(terminal) = File::options().read(true).write(true).open("/dev/tty")
    {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

/// Opens the terminal for writing, bypassing the lock on standard output.
pub fn open_terminal() -> Box<dyn Write> {
    match File::options().write(true).open("/dev/tty") {
        Ok(terminal) => Box::new(terminal),
        Err(_) => Box::new(io::stderr()),
    }
}

/// Applies `change` to the terminal's modes, if standard input is a terminal.
fn update_modes(change: fn(&mut Termios)) {
    if let Ok(mut modes) = tcgetattr(stdin()) {
        change(&mut modes);
        let _ = tcsetattr(stdin(), OptionalActions::Now, &modes);
    }
}

/// Disables echo and line editing, so that keys are buffered until their prompt: a typed-ahead
/// password is never displayed, and a long paste is never truncated.
pub fn buffer_keys() {
    update_modes(|modes| {
        modes.local_modes.remove(LocalModes::ECHO | LocalModes::ICANON);
        modes.local_modes.insert(LocalModes::ISIG);
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
    });
}

/// Makes Ctrl-C an ordinary key, until [`buffer_keys`].
pub fn disable_interrupt_signal() {
    update_modes(|modes| {
        modes.local_modes.remove(LocalModes::ISIG);
    });
}

/// Returns whether the program must echo input. An editor's shell window echoes it itself.
pub fn should_echo() -> bool {
    ORIGINAL_MODES.get().is_some_and(|modes| modes.local_modes.contains(LocalModes::ECHO))
}

pub fn restore_modes() {
    if let Some(modes) = ORIGINAL_MODES.get() {
        let terminal = DETACHED_TERMINAL.get().map_or(stdin(), AsFd::as_fd);
        let _ = tcsetattr(terminal, OptionalActions::Now, modes);
    }
}

/// In raw mode, makes a read return immediately if there is no input.
pub fn set_nonblocking_input() {
    update_modes(|modes| {
        modes.special_codes[SpecialCodeIndex::VMIN] = 0;
    });
}

pub fn discard_input() {
    let _ = tcflush(stdin(), QueueSelector::IFlush);
}

/// Reads a raw terminal's reply to a query, until `is_complete` or `timeout`.
pub fn read_terminal_reply(timeout: Duration, is_complete: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let deadline = Instant::now() + timeout;
    let mut reply = Vec::new();
    let mut chunk = [0; 256];
    while !is_complete(&reply)
        && let Some(remaining) = deadline.checked_duration_since(Instant::now())
        && poll_stdin(remaining).contains(PollFlags::IN)
        && let Ok(byte_count @ 1..) = rustix::io::read(stdin(), &mut chunk)
    {
        reply.extend(&chunk[..byte_count]);
    }
    reply
}

/// Blocks until a byte arrives, the window is resized, or `timeout` elapses.
pub fn poll_input(timeout: Duration) -> PollResult {
    static RESIZES: OnceLock<Option<UnixStream>> = OnceLock::new();
    let resizes = RESIZES.get_or_init(|| create_resize_pipe().ok());
    let input = stdin();
    let mut poll_fds = vec![PollFd::new(&input, PollFlags::IN)];
    let wakes = WAKE_PIPE.as_ref().map(|(reader, _)| reader);
    poll_fds.extend(resizes.iter().chain(wakes).map(|pipe| PollFd::new(pipe, PollFlags::IN)));
    let _ = poll(&mut poll_fds, Some(&timeout.try_into().unwrap_or_default()));
    if resizes.as_ref().is_some_and(|pipe| rustix::io::read(pipe, &mut [0; 64]).is_ok()) {
        return PollResult::Resize;
    }
    let is_woken = wakes.is_some_and(|pipe| rustix::io::read(pipe, &mut [0; 256]).is_ok());
    try_read_byte()
        .map_or(if is_woken { PollResult::Woken } else { PollResult::Timeout }, PollResult::Byte)
}

/// Creates a pipe that receives a byte at each resize. The signal alone could arrive just before a
/// poll, and be missed.
fn create_resize_pipe() -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    signal_hook::low_level::pipe::register(SIGWINCH, writer)?;
    Ok(reader)
}

pub fn has_input() -> bool {
    poll_stdin(Duration::ZERO).contains(PollFlags::IN)
}

pub fn try_read_byte() -> Option<u8> {
    let mut byte = [0];
    (has_input() && rustix::io::read(stdin(), &mut byte) == Ok(1)).then_some(byte[0])
}

/// Returns whether the terminal has closed. Only the processes that it controls receive SIGHUP.
pub fn has_hung_up() -> bool {
    poll_stdin(Duration::ZERO).contains(PollFlags::HUP)
}

fn poll_stdin(timeout: Duration) -> PollFlags {
    let input = stdin();
    let mut poll_fds = [PollFd::new(&input, PollFlags::IN)];
    let _ = poll(&mut poll_fds, Some(&timeout.try_into().unwrap_or_default()));
    poll_fds[0].revents()
}

pub fn suspend_process() {
    let _ = kill_current_process_group(Signal::TSTP);
}

pub fn has_pending_key() -> bool {
    poll_stdin(Duration::from_millis(50)).contains(PollFlags::IN)
}

/// Blocks for one byte, and reads no further.
pub fn read_key() -> KeyRead {
    let mut byte = [0];
    while !super::take_interrupt() {
        // A shell restores its own modes when it regains the terminal.
        if super::take_continued() {
            buffer_keys();
        }
        if !poll_stdin(Duration::from_millis(200)).is_empty() {
            match rustix::io::read(stdin(), &mut byte) {
                Ok(1) => return KeyRead::Byte(byte[0]),
                Err(rustix::io::Errno::INTR) => {}
                _ => return KeyRead::EndOfInput,
            }
        }
    }
    KeyRead::Interrupt
}
