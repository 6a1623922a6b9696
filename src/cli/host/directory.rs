//! The server's directory: its lock, the host key, and the files that OpenSSH and visitors read.

use std::fs::{self, File, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::config::HostConfig;
use super::error::HostError;
use crate::cli::hosted::SERVER_LOCK_NAME;
use crate::engine::CliError;
use crate::store::{StoreError, open_lock_file};

pub const PROGRAM_NAME: &str = "parlour";
pub const SSHD_CONFIG_NAME: &str = "sshd_config";
pub const BANNER_NAME: &str = "banner";
pub const HOST_KEY_NAME: &str = "host_key";

const SSHD_CONFIG: &str = include_str!("../../../data/sshd_config");
/// OpenSSH shows this before it authenticates, so it is all that a visitor with no key sees.
const BANNER: &str = "\
If you see \"Permission denied\", you need an SSH key. Run: ssh-keygen -t ed25519
Press Enter at each question, and then connect again.
";
const MAX_LOCK_ATTEMPTS: u32 = 10;
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// Locks the directory for this server, creating it if necessary. Visitors exit once the returned
/// file is closed.
pub fn lock_directory(config: &HostConfig) -> Result<File, CliError> {
    let path = config.directory.join(SERVER_LOCK_NAME);
    let to_error = |error| explain_error(config, StoreError::map_write_error(&path)(error));
    let file = open_lock_file(&path).map_err(to_error)?;
    // Each visitor of a server that has just stopped holds the lock for an instant.
    for _ in 0..MAX_LOCK_ATTEMPTS {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY_INTERVAL),
            Err(TryLockError::Error(error)) => return Err(to_error(error)),
        }
    }
    Err(HostError::AlreadyRunning { directory: config.directory.clone() }.into())
}

/// Writes the server's files. The `program` is copied, since the server's user may be unable to
/// read the original, and an upgrade must not change it under a running server.
pub fn install_files(config: &HostConfig, program: &[u8]) -> Result<(), CliError> {
    for (name, contents, mode) in [
        (PROGRAM_NAME, program, 0o700),
        (SSHD_CONFIG_NAME, SSHD_CONFIG.as_bytes(), 0o600),
        (BANNER_NAME, BANNER.as_bytes(), 0o600),
    ] {
        let path = config.directory.join(name);
        replace_if_changed(&path, contents, mode)
            .map_err(|error| explain_error(config, StoreError::map_write_error(&path)(error)))?;
    }
    let host_key = config.directory.join(HOST_KEY_NAME);
    if !host_key.exists() {
        let mut keygen = Command::new(&config.ssh_keygen);
        run_program(keygen.args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(host_key))?;
    }
    Ok(())
}

/// An unchanged file is not written, so that a server can restart on a full disk.
fn replace_if_changed(path: &Path, contents: &[u8], mode: u32) -> io::Result<()> {
    if !fs::read(path).is_ok_and(|existing| existing == contents) {
        let temporary_path = path.with_added_extension("new");
        fs::write(&temporary_path, contents)
            .and_then(|()| fs::rename(&temporary_path, path))
            .inspect_err(|_| drop(fs::remove_file(&temporary_path)))?;
    }
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Adds the remedy to an `error` that was caused by a file's owner.
pub fn explain_error(config: &HostConfig, error: StoreError) -> CliError {
    match &error {
        StoreError::Write { error: io_error, .. }
            if io_error.kind() == io::ErrorKind::PermissionDenied =>
        {
            HostError::NotOwned { name: config.user.name.clone(), error }.into()
        }
        _ => error.into(),
    }
}

/// Runs `command` to completion. If it fails, the error has its standard error.
pub fn run_program(command: &mut Command) -> Result<(), HostError> {
    let program = command.get_program().into();
    match command.output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let message = Vec::from_iter(stderr.split_whitespace()).join(" ");
            Err(HostError::ProgramFailed { program, message })
        }
        Err(error) => Err(HostError::Spawn { program, error }),
    }
}
