//! The life of a server: the checks, the start, and the shutdown.

use std::fs::File;
use std::net::{SocketAddr, TcpListener};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::config::HostConfig;
use super::daemon::{Daemon, print_log_line, read_lines};
use super::directory::{explain_error, install_files, lock_directory, run_program};
use super::error::HostError;
use crate::accounts::Registry;
use crate::cli::hosted::{LOG_PIPE_NAME, MAX_MEMORY_BYTES};
use crate::cli::invocation::print_line;
use crate::engine::CliError;
use crate::platform::server::{
    can_assign_terminals, is_current_user, open_named_pipe, probe_memory_limit, switch_user,
};
use crate::store::{Store, StoreError};
use crate::text::format::format_path;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// How long the visitors' processes may take to exit.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(10);

/// A running server. Dropping it stops it, and closes the visitors' games.
struct Server {
    /// Releasing it makes every visitor exit.
    directory_lock: Option<File>,
    /// Keeps `visitor_log_thread` running while no visitor is connected.
    log_writer: Option<File>,
    visitor_log_thread: JoinHandle<()>,
    sshd: Daemon,
    ttyd: Option<Daemon>,
}

/// Serves visitors until SIGINT or SIGTERM.
pub fn run_server(config: &HostConfig) -> Result<(), CliError> {
    let mut server = Server::start(config)?;
    let is_stop_requested = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_stop_requested.clone())?;
    }
    server.wait_until_listening()?;
    // A closed standard output is no reason to stop serving.
    let _ = print_line(format_instructions(config));
    report_warnings(config);
    while !is_stop_requested.load(Ordering::Relaxed) {
        server.require_daemons()?;
        thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}

impl Server {
    fn start(config: &HostConfig) -> Result<Self, CliError> {
        let program =
            std::fs::read(&config.program).map_err(StoreError::map_read_error(&config.program))?;
        assume_user(config)?;
        let directory_lock = lock_directory(config)?;
        check_port(config.ssh_address, "--port")?;
        if let Some(web) = &config.web {
            check_port(web.address, "--web")?;
        }
        install_files(config, &program)?;
        open_store(config).lock().map_err(|error| explain_error(config, error))?;

        let pipe_path = config.directory.join(LOG_PIPE_NAME);
        let (log_reader, log_writer) = open_named_pipe(&pipe_path).map_err(|error| {
            explain_error(config, StoreError::map_write_error(&pipe_path)(error))
        })?;
        let visitor_log_thread = thread::spawn(move || {
            for line in read_lines(log_reader) {
                print_log_line(&line);
            }
        });
        Ok(Self {
            directory_lock: Some(directory_lock),
            log_writer: Some(log_writer),
            visitor_log_thread,
            sshd: Daemon::start_sshd(config)?,
            ttyd: config.web.as_ref().map(|web| Daemon::start_ttyd(config, web)).transpose()?,
        })
    }

    fn iter_daemons(&mut self) -> impl Iterator<Item = &mut Daemon> {
        std::iter::once(&mut self.sshd).chain(&mut self.ttyd)
    }

    fn require_daemons(&mut self) -> Result<(), HostError> {
        let exited =
            self.iter_daemons().find_map(|daemon| daemon.has_exited().then_some(daemon.name));
        exited.map_or(Ok(()), |program| Err(HostError::DaemonExited { program }))
    }

    fn wait_until_listening(&mut self) -> Result<(), HostError> {
        for daemon in self.iter_daemons() {
            if !wait_until(START_TIMEOUT, || daemon.is_listening() || daemon.has_exited()) {
                let timeout_seconds = START_TIMEOUT.as_secs();
                return Err(HostError::StartTimeout { program: daemon.name, timeout_seconds });
            }
        }
        self.require_daemons()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.sshd.terminate();
        self.directory_lock = None;
        self.log_writer = None;
        // ttyd would hang up on its visitors, so it runs until they have exited.
        wait_until(SHUTDOWN_TIMEOUT, || self.visitor_log_thread.is_finished());
        self.ttyd = None;
        // This lets sshd deliver the last output, before a service manager kills what is left.
        wait_until(POLL_INTERVAL * 10, || self.sshd.log_thread.is_finished());
        print_log_line("the server has stopped");
    }
}

/// Polls `predicate`. Returns `false` if it does not hold within `timeout`.
fn wait_until(timeout: Duration, mut predicate: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !predicate() {
        if start.elapsed() >= timeout {
            return false;
        }
        thread::sleep(POLL_INTERVAL);
    }
    true
}

/// Switches to the server's user, and checks that OpenSSH can start a visitor as that user.
fn assume_user(config: &HostConfig) -> Result<(), CliError> {
    let name = config.user.name.clone();
    if !is_current_user(&config.user)
        && let Err(error) = switch_user(&config.user)
    {
        return Err(HostError::SwitchUser { name, error }.into());
    }
    if !can_assign_terminals()? {
        return Err(HostError::NotInTtyGroup { name }.into());
    }
    // An empty field stands for /bin/sh.
    let shell = config.user.shell.clone();
    if !shell.as_os_str().is_empty()
        && run_program(Command::new(&shell).args(["-c", "exit 0"]).env_clear()).is_err()
    {
        return Err(HostError::UnusableShell { name, shell }.into());
    }
    Ok(())
}

fn check_port(address: SocketAddr, flag: &'static str) -> Result<(), HostError> {
    TcpListener::bind(address).map(drop).map_err(|error| HostError::Bind { address, flag, error })
}

fn open_store(config: &HostConfig) -> Store {
    Store::new(Some(config.data_directory.clone()))
}

fn format_instructions(config: &HostConfig) -> String {
    let ip = config.ssh_address.ip();
    let host = if ip.is_unspecified() { "HOST".into() } else { ip.to_string() };
    let port = config.ssh_address.port();
    let mut lines =
        vec![format!("Visitors can connect with: ssh -p {port} {}@{host}", config.user.name)];
    if let Some(web) = &config.web {
        lines.push(format!("In a browser: http://{host}:{}", web.address.port()));
    }
    if ip.is_unspecified() {
        lines.push("HOST is this machine's name or address.".into());
    } else if ip.is_loopback() {
        lines.push("Only this machine can connect. For others, add --listen 0.0.0.0".into());
    }
    lines.push(format!("The data directory is {}", format_path(&config.data_directory)));
    lines.join("\n")
}

/// Logs the conditions that the host should know of, but that do not stop a server.
fn report_warnings(config: &HostConfig) {
    if let Err(error) = probe_memory_limit(MAX_MEMORY_BYTES) {
        print_log_line(&format!(
            "warning: this system rejects a memory limit ({error}), so one visitor can exhaust its memory"
        ));
    }
    if let Err(error) = Registry(&open_store(config)).validate_file() {
        print_log_line(&format!(
            "warning: nobody can log in, since {error}. Run parlour check-data --repair as root"
        ));
    }
    if config.web.as_ref().is_some_and(|web| !web.address.ip().is_loopback()) {
        print_log_line(
            "warning: --web is not encrypted, so its passwords cross the network as text",
        );
    }
}
