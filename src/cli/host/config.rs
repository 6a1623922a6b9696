//! The validated flags of `parlour host`.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::error::HostError;
use crate::cli::hosted::VisitorLimits;
use crate::engine::CliError;
use crate::platform::server::{User, find_user};

/// Where OpenSSH is installed, which an ordinary user's `PATH` may lack.
const SYSTEM_SEARCH_PATH: &str = "/usr/local/sbin:/usr/sbin:/usr/bin:/bin";

/// The settings of a server. Every path is absolute.
pub struct HostConfig {
    pub user: User,
    pub ssh_address: SocketAddr,
    pub directory: PathBuf,
    pub data_directory: PathBuf,
    pub limits: VisitorLimits,
    /// The running `parlour`.
    pub program: PathBuf,
    pub sshd: PathBuf,
    pub ssh_keygen: PathBuf,
    pub web: Option<WebConfig>,
}

/// The settings of `--web`.
pub struct WebConfig {
    pub address: SocketAddr,
    pub ttyd: PathBuf,
}

impl HostConfig {
    pub fn from_args(args: &ArgMatches) -> Result<Self, CliError> {
        let ip: IpAddr = *args.get_one("listen").expect("--listen has a default");
        let port: u16 = *args.get_one("port").expect("--port has a default");
        let web = match args.get_one::<u16>("web") {
            Some(&web_port) if web_port == port => return Err(HostError::SamePort { port }.into()),
            Some(_) if ip.is_ipv6() => return Err(HostError::WebWithIpv6.into()),
            Some(&web_port) => Some(WebConfig {
                address: (ip, web_port).into(),
                ttyd: find_program("ttyd", "ttyd")?,
            }),
            None => None,
        };
        let user_name = args.get_one::<String>("user").map(String::as_str);
        let user = find_user(user_name)?.ok_or_else(|| HostError::UnknownUser {
            name: user_name.unwrap_or("parlour").into(),
        })?;
        if user.uid.is_root() {
            return Err(HostError::RootUser.into());
        }
        let directory = resolve_path(args.get_one("folder"), &user.dir.join("parlour"))?;
        Ok(Self {
            ssh_address: (ip, port).into(),
            data_directory: resolve_path(args.get_one("data-dir"), &directory.join("data"))?,
            limits: VisitorLimits::from_args(args),
            program: std::env::current_exe()?,
            sshd: find_program("sshd", "openssh-server")?,
            ssh_keygen: find_program("ssh-keygen", "openssh-client")?,
            directory,
            user,
            web,
        })
    }

    /// Returns the flags that `parlour host` and `parlour --hosted` share.
    pub fn build_shared_flags(&self) -> [String; 4] {
        [
            format!("--data-dir={}", self.data_directory.display()),
            format!("--visitors={}", self.limits.max_visitor_count),
            format!("--idle={}", self.limits.idle_minutes),
            format!("--signups={}", self.limits.max_sign_up_count),
        ]
    }
}

/// Returns the `requested` path or else `default`, as an absolute path that OpenSSH's options can
/// quote.
fn resolve_path(requested: Option<&PathBuf>, default: &Path) -> Result<PathBuf, CliError> {
    let path = std::path::absolute(requested.map_or(default, PathBuf::as_path))?;
    let is_unquotable = |character: char| character.is_control() || "\"\\".contains(character);
    if path.to_str().is_none_or(|text| text.contains(is_unquotable)) {
        return Err(HostError::UnsupportedPath { path }.into());
    }
    Ok(path.components().collect())
}

fn find_program(program: &'static str, package: &'static str) -> Result<PathBuf, HostError> {
    which::which(program)
        .or_else(|_| which::which_in(program, Some(SYSTEM_SEARCH_PATH), "/"))
        .map_err(|_| HostError::MissingProgram { program, package })
}
