//! The Unix facilities that `parlour host` needs: users, named pipes and child processes.

use std::ffi::CString;
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use nix::sys::stat::Mode;
pub use nix::unistd::User;
use nix::unistd::{Gid, Group, Uid, mkfifo, setgid, setuid};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, setrlimit};

/// Finds the user called `name`, or else the user of this process.
pub fn find_user(name: Option<&str>) -> io::Result<Option<User>> {
    Ok(name.map_or_else(|| User::from_uid(Uid::effective()), User::from_name)?)
}

pub fn is_current_user(user: &User) -> bool {
    user.uid == Uid::effective()
}

/// Permanently changes this process to `user`, with that user's groups. Requires root.
pub fn switch_user(user: &User) -> io::Result<()> {
    let name = CString::new(user.name.as_str())?;
    // SAFETY: `name` is a valid C string. nix lacks this function on macOS.
    if unsafe { libc::initgroups(name.as_ptr(), user.gid.as_raw() as _) } != 0 {
        return Err(io::Error::last_os_error());
    }
    setgid(user.gid)?;
    setuid(user.uid)?;
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_no_new_privs()?;
    Ok(())
}

/// Returns whether this process is in the group `tty`, which an unprivileged `sshd` needs to give
/// a visitor a terminal.
pub fn can_assign_terminals() -> io::Result<bool> {
    let Some(group) = Group::from_name("tty")? else { return Ok(true) };
    let groups = rustix::process::getgroups()?;
    Ok(Gid::effective() == group.gid || groups.iter().any(|id| id.as_raw() == group.gid.as_raw()))
}

/// Returns an error if the system rejects a memory limit of `max_bytes`, as macOS does.
pub fn probe_memory_limit(max_bytes: u64) -> io::Result<()> {
    let original = getrlimit(Resource::Data);
    let current = Some(original.maximum.unwrap_or(u64::MAX).min(max_bytes));
    setrlimit(Resource::Data, Rlimit { current, ..original })?;
    Ok(setrlimit(Resource::Data, original)?)
}

/// Opens the named pipe at `path`, creating it if necessary. Returns a reader, and a writer that
/// keeps the reader from reaching its end while no other process has the pipe open.
pub fn open_named_pipe(path: &Path) -> io::Result<(File, File)> {
    use std::os::unix::fs::FileTypeExt;
    if !path.metadata().is_ok_and(|metadata| metadata.file_type().is_fifo()) {
        // A restored backup may have a regular file in its place.
        let _ = std::fs::remove_file(path);
        mkfifo(path, Mode::S_IRUSR | Mode::S_IWUSR)?;
    }
    // Opening only one end would block until the other is open.
    let writer = File::options().read(true).write(true).open(path)?;
    Ok((File::open(path)?, writer))
}

/// Keeps Ctrl-C from reaching `command`, and on Linux terminates it if this process is killed.
pub fn bind_to_parent(command: &mut Command) {
    command.process_group(0);
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one async-signal-safe system call.
    unsafe {
        command
            .pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::TERM))?));
    }
}

/// Sends SIGTERM to `child` if it is running.
pub fn terminate_child(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        let _ = kill_process(Pid::from_child(child), Signal::TERM);
    }
}
