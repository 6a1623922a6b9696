//! The reasons why a server cannot start or continue.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::engine::CliError;
use crate::store::StoreError;
use crate::text::ErrorKind;
use crate::text::format::{escape_unprintable, format_path};

/// A failure of `parlour host`: exit status 1.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error(
        "there is no user {0}: create it with useradd --create-home --groups tty {0}",
        escape_unprintable(.name)
    )]
    UnknownUser { name: String },
    #[error("the server must not run as root: name another user with --user")]
    RootUser,
    #[error("cannot switch to the user {name}, which only root can do: {error}")]
    SwitchUser { name: String, error: io::Error },
    #[error(
        "visitors would get no terminal: add {name} to the group tty with usermod -aG tty {name}"
    )]
    NotInTtyGroup { name: String },
    #[error(
        "OpenSSH starts Parlour through the shell of {name}, but {} runs no commands: change it with usermod --shell /bin/sh {name}",
        format_path(.shell)
    )]
    UnusableShell { name: String, shell: PathBuf },
    #[error("{program} is not installed, or not on the PATH: install {package}")]
    MissingProgram { program: &'static str, package: &'static str },
    #[error(
        "{} cannot be passed to OpenSSH: use a UTF-8 path without control characters, double quotes or backslashes",
        format_path(.path)
    )]
    UnsupportedPath { path: PathBuf },
    #[error("--web and --port are both {port}: give each its own port")]
    SamePort { port: u16 },
    #[error("--web needs an IPv4 address for --listen")]
    WebWithIpv6,
    #[error("cannot listen on {address}: {}", describe_bind_error(.error, .flag))]
    Bind { address: SocketAddr, flag: &'static str, error: io::Error },
    #[error("a server is already running in {}", format_path(.directory))]
    AlreadyRunning { directory: PathBuf },
    #[error("{error}. The server's directory, and all that it contains, must belong to {name}")]
    NotOwned { name: String, error: StoreError },
    #[error("cannot start {}: {error}", format_path(.program))]
    Spawn { program: PathBuf, error: io::Error },
    #[error("{} failed: {}", format_path(.program), escape_unprintable(.message))]
    ProgramFailed { program: PathBuf, message: String },
    #[error("{program} has exited: the log above has the reason")]
    DaemonExited { program: &'static str },
    #[error("{program} did not start listening within {timeout_seconds} seconds")]
    StartTimeout { program: &'static str, timeout_seconds: u64 },
}

impl ErrorKind for HostError {}

impl From<HostError> for CliError {
    fn from(error: HostError) -> Self {
        match error {
            HostError::SamePort { .. } | HostError::WebWithIpv6 => Self::from_usage(error),
            _ => Self::InvalidData(error.into()),
        }
    }
}

/// Describes `error`, and the remedy. `flag` selects the port.
fn describe_bind_error(error: &io::Error, flag: &str) -> String {
    match error.kind() {
        io::ErrorKind::AddrInUse => format!("the port is in use. Choose another with {flag}"),
        io::ErrorKind::PermissionDenied => {
            format!("only root may use that port. Choose one from 1024 up with {flag}")
        }
        io::ErrorKind::AddrNotAvailable => "--listen is not an address of this machine".into(),
        _ => error.to_string(),
    }
}
