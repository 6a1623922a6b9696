//! `parlour --hosted`: one visitor's process.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use clap::{Arg, ArgMatches, value_parser};

use super::error::{LookupError, UsageError};
use super::flags::{build_option, build_switch};
use super::invocation::Invocation;
use crate::app::StartScreen;
use crate::engine::CliError;
use crate::store::{LockGuard, Store, StoreError};
use crate::text::format::hide_paths;
use crate::visitor::idle::wait_until_idle;
use crate::visitor::log::{connect_log, log_event};
use crate::visitor::shutdown::{ShutdownReason, exit_if_shut_down, shut_down};
use crate::{console, platform};

pub const HOSTED_FLAG: &str = "hosted";
/// Passes the directory of `parlour host` to its visitors.
pub const SERVER_DIRECTORY_FLAG: &str = "server-directory";
/// The named pipe of the log, in the server's directory.
pub const LOG_PIPE_NAME: &str = "log.pipe";
/// The file that the server keeps locked while it runs.
pub const SERVER_LOCK_NAME: &str = "server.lock";
/// A hard limit for work that misses the cooperative limit of 256 MB.
pub const MAX_MEMORY_BYTES: u64 = 512 << 20;
const MINUTES_PER_YEAR: f64 = 365.0 * 24.0 * 60.0;

/// The limits that `parlour host` and `parlour --hosted` both accept.
pub struct VisitorLimits {
    pub max_visitor_count: u32,
    pub idle_minutes: f64,
    pub max_sign_up_count: u32,
}

impl VisitorLimits {
    pub fn build_flags() -> [Arg; 3] {
        let parse_minutes = |text: &str| match text.parse::<f64>() {
            Ok(minutes) if minutes > 0.0 && minutes <= MINUTES_PER_YEAR => Ok(minutes),
            _ => Err("give a number of minutes above 0, and no more than a year"),
        };
        [
            build_option("visitors", "N", "Let in at most this many visitors at once")
                .value_parser(value_parser!(u32).range(1..))
                .default_value("100"),
            build_option(
                "idle",
                "MINUTES",
                "Close a visitor's program after so long without a key",
            )
            .value_parser(parse_minutes)
            .default_value("30"),
            build_option("signups", "N", "Accept at most this many sign-ups in ten minutes")
                .value_parser(value_parser!(u32))
                .default_value("200"),
        ]
    }

    pub fn from_args(args: &ArgMatches) -> Self {
        Self {
            max_visitor_count: *args.get_one("visitors").expect("--visitors has a default"),
            idle_minutes: *args.get_one("idle").expect("--idle has a default"),
            max_sign_up_count: *args.get_one("signups").expect("--signups has a default"),
        }
    }
}

pub fn build_flags() -> impl Iterator<Item = Arg> {
    let hosted =
        build_switch(HOSTED_FLAG, "The menus, for a visitor who must not reach this machine");
    let server_directory = build_option(SERVER_DIRECTORY_FLAG, "DIR", "Set by parlour host")
        .value_parser(value_parser!(PathBuf))
        .hide(true);
    let options = VisitorLimits::build_flags().into_iter().chain([server_directory]);
    std::iter::once(hosted)
        .chain(options.map(|option| option.requires(HOSTED_FLAG)))
        .map(|arg| arg.help_heading("Hosting"))
}

pub fn run_hosted(invocation: &Invocation) -> Result<(), CliError> {
    hide_paths();
    // OpenSSH sets this variable if the visitor requested a command.
    if std::env::var_os("SSH_ORIGINAL_COMMAND").is_some() {
        return Err(UsageError::RemoteCommand.into());
    }
    if let Some(directory) = invocation.args.get_one::<PathBuf>(SERVER_DIRECTORY_FLAG) {
        attach_to_server(directory);
    }
    if let Err(error) = platform::confine_process(MAX_MEMORY_BYTES) {
        log_event(format_args!("the system rejected the memory limit: {error}"));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    let _ = pool.start_handler(|_| platform::lower_priority()).build_global();
    let limits = VisitorLimits::from_args(invocation.args);
    let store = invocation.open_store().into_hosted(limits.max_sign_up_count);
    // A storage error has been logged, and must not keep the visitor out.
    let slot = acquire_visitor_slot(&store, limits.max_visitor_count);
    if let Ok(None) = slot {
        log_event(format_args!("rejected: --visitors {} is reached", limits.max_visitor_count));
        return Err(LookupError::NoVisitorSlot.into());
    }
    thread::spawn(move || {
        wait_until_idle(Duration::from_secs_f64(60.0 * limits.idle_minutes));
        shut_down(ShutdownReason::Idle)
    });
    let context = invocation.create_context_with(store, None);
    let result = console::run_console(context, StartScreen::Menus);
    exit_if_shut_down();
    Ok(result?)
}

/// Connects to the log of the server in `directory`, and shuts down once that server has stopped.
fn attach_to_server(directory: &Path) {
    let client = std::env::var("SSH_CLIENT").unwrap_or_default();
    connect_log(&directory.join(LOG_PIPE_NAME), client.split_whitespace().next());
    let lock_path = directory.join(SERVER_LOCK_NAME);
    thread::spawn(move || {
        // The system releases the server's lock even if the server is killed. The file is closed
        // at once, so that the next server can lock it.
        if File::open(lock_path).and_then(|file| file.lock_shared()).is_ok() {
            shut_down(ShutdownReason::ServerStopped);
        }
    });
}

/// Locks one of `slot_count` files, which bounds the number of concurrent visitors. Returns `None`
/// if all are locked.
fn acquire_visitor_slot(store: &Store, slot_count: u32) -> Result<Option<LockGuard>, StoreError> {
    let lock = store.lock()?;
    (0..slot_count)
        .map(|index| lock.try_lock_file(&Path::new("visitors").join(format!("{index}.lock"))))
        .find_map(Result::transpose)
        .transpose()
}
