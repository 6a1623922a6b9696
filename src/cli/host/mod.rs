//! `parlour host`: runs OpenSSH, and optionally ttyd, with `parlour --hosted` for each visitor.

#[cfg(unix)]
mod config;
#[cfg(unix)]
mod daemon;
#[cfg(unix)]
mod directory;
#[cfg(unix)]
mod error;
#[cfg(unix)]
mod server;
#[cfg(unix)]
mod service;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::{Command, value_parser};

use super::flags::{build_option, build_switch};
use super::hosted::VisitorLimits;
use super::invocation::Invocation;
use crate::engine::CliError;

const EXAMPLES: &str = "\
Examples, as root:
  useradd --create-home --groups tty parlour
  parlour host --user parlour
  parlour host --user parlour --listen 0.0.0.0 --print-service";

pub fn build_command() -> Command {
    let parse_address = |text: &str| match text {
        "localhost" => Ok(IpAddr::V4(Ipv4Addr::LOCALHOST)),
        _ => text.parse().map_err(|_| "give an IP address, such as 0.0.0.0 for every network"),
    };
    let build_port =
        |name, help| build_option(name, "PORT", help).value_parser(value_parser!(u16).range(1..));
    Command::new("host")
        .about("Let visitors play over SSH, until this command is stopped")
        .after_help(EXAMPLES)
        .args([
            build_option("user", "NAME", "The system user that runs the server [default: you]"),
            build_port("port", "The SSH port").default_value("2222"),
            build_option("listen", "ADDRESS", "The address to listen on; 0.0.0.0 is every network")
                .value_parser(parse_address)
                .default_value("127.0.0.1"),
            build_option("folder", "DIR", "The server's directory [default: ~USER/parlour]")
                .value_parser(value_parser!(PathBuf)),
            build_option("data-dir", "DIR", "Where accounts live [default: data, in --folder]")
                .value_parser(value_parser!(PathBuf)),
            build_port("web", "Also serve browsers on this port, with ttyd"),
        ])
        .args(VisitorLimits::build_flags())
        .arg(build_switch("print-service", "Print a systemd unit for these flags, and exit"))
}

#[cfg(unix)]
pub fn run_host(invocation: &Invocation) -> Result<(), CliError> {
    let config = config::HostConfig::from_args(invocation.args)?;
    if invocation.args.get_flag("print-service") {
        return super::invocation::print_line(service::format_unit(&config));
    }
    server::run_server(&config)
}

#[cfg(not(unix))]
pub fn run_host(_: &Invocation) -> Result<(), CliError> {
    Err(std::io::Error::other("parlour host needs Linux or macOS: on Windows, run it in WSL")
        .into())
}
