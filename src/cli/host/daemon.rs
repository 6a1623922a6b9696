//! Runs `sshd` and `ttyd` as child processes, and merges their output into the server's log.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::config::{HostConfig, WebConfig};
use super::directory::{BANNER_NAME, HOST_KEY_NAME, PROGRAM_NAME, SSHD_CONFIG_NAME, run_program};
use super::error::HostError;
use crate::cli::hosted::{HOSTED_FLAG, SERVER_DIRECTORY_FLAG};
use crate::platform::server::{bind_to_parent, terminate_child};
use crate::text::format::escape_unprintable;

/// OpenSSH 9.8 and later block an address after failed or slow logins, and a class shares one
/// address. Earlier versions reject this option.
const NO_PENALTIES_OPTION: [&str; 2] = ["-o", "PerSourcePenalties no"];
/// An unprivileged `sshd` logs this for every visitor, and it is harmless.
const IGNORED_LOG_LINE: &str = "Attempt to write login records by non-root user";

/// A listening program. Dropping it terminates it, but not the connections of an `sshd`.
pub struct Daemon {
    pub name: &'static str,
    child: Child,
    is_listening: Arc<AtomicBool>,
    /// Finishes once the daemon and all of its connections have exited.
    pub log_thread: JoinHandle<()>,
}

impl Daemon {
    pub fn start_sshd(config: &HostConfig) -> Result<Self, HostError> {
        // `-t` validates the options and the host key.
        run_program(build_sshd_command(config).arg("-t"))?;
        let has_penalties =
            run_program(build_sshd_command(config).args(NO_PENALTIES_OPTION).arg("-t")).is_ok();
        let mut command = build_sshd_command(config);
        if has_penalties {
            command.args(NO_PENALTIES_OPTION);
        }
        Self::start("sshd", command.args(["-D", "-e"]), "Server listening on")
    }

    pub fn start_ttyd(config: &HostConfig, web: &WebConfig) -> Result<Self, HostError> {
        let mut command = build_clean_command(config, &web.ttyd);
        // Without `--check-origin`, any web page could open a connection.
        command.args(["--check-origin", "--writable", "--port", &web.address.port().to_string()]);
        if !web.address.ip().is_unspecified() {
            command.args(["--interface", &web.address.ip().to_string()]);
        }
        // The default title would show the command line, with its paths.
        command.args(["--client-option", "titleFixed=Parlour"]);
        command.env("LANG", "C.UTF-8").args(build_visitor_arguments(config));
        Self::start("ttyd", &mut command, "Listening on port")
    }

    /// Starts `command`, which logs `listening_marker` once it accepts connections.
    fn start(
        name: &'static str,
        command: &mut Command,
        listening_marker: &'static str,
    ) -> Result<Self, HostError> {
        bind_to_parent(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()));
        let mut child = command
            .spawn()
            .map_err(|error| HostError::Spawn { program: command.get_program().into(), error })?;
        let output = child.stderr.take().expect("standard error is piped");
        let is_listening = Arc::new(AtomicBool::new(false));
        let listening_flag = is_listening.clone();
        let log_thread = thread::spawn(move || {
            for line in read_lines(output).filter(|line| !line.contains(IGNORED_LOG_LINE)) {
                print_log_line(&format!("{name}: {line}"));
                listening_flag.fetch_or(line.contains(listening_marker), Ordering::Relaxed);
            }
        });
        Ok(Self { name, child, is_listening, log_thread })
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening.load(Ordering::Relaxed)
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn terminate(&mut self) {
        terminate_child(&mut self.child);
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.terminate();
        let _ = self.child.wait();
    }
}

/// Builds a command that inherits nothing from the host's environment.
fn build_clean_command(config: &HostConfig, program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("HOME", &config.user.dir).current_dir(&config.directory);
    command
}

fn build_sshd_command(config: &HostConfig) -> Command {
    let arguments = build_visitor_arguments(config);
    let forced_command = shlex::try_join(arguments.iter().map(String::as_str))
        .expect("the paths have no control characters");
    let mut command = build_clean_command(config, &config.sshd);
    command.arg("-f").arg(config.directory.join(SSHD_CONFIG_NAME));
    command.arg("-h").arg(config.directory.join(HOST_KEY_NAME));
    for option in [
        format!("ListenAddress {}", config.ssh_address),
        format!("AllowUsers {}", config.user.name),
        format!("AuthorizedKeysCommandUser {}", config.user.name),
        format!("Banner \"{}\"", config.directory.join(BANNER_NAME).display()),
        format!("ForceCommand exec {forced_command}"),
    ] {
        command.args(["-o", &option]);
    }
    command
}

/// Returns the program and the arguments of one visitor's process.
fn build_visitor_arguments(config: &HostConfig) -> Vec<String> {
    let mut arguments = vec![
        config.directory.join(PROGRAM_NAME).display().to_string(),
        format!("--{HOSTED_FLAG}"),
        format!("--{SERVER_DIRECTORY_FLAG}={}", config.directory.display()),
    ];
    arguments.extend(config.build_shared_flags());
    arguments
}

pub fn read_lines(source: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(source).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).trim_end().into())
}

/// Writes `message` to standard error, after the time in UTC.
pub fn print_log_line(message: &str) {
    let time = jiff::Timestamp::now().strftime("%FT%TZ");
    let _ = io::stderr().write_all(format!("{time} {}\n", escape_unprintable(message)).as_bytes());
}
