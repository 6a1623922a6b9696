//! The systemd unit of `parlour host --print-service`.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::config::HostConfig;
use crate::platform::server::is_current_user;

pub fn format_unit(config: &HostConfig) -> String {
    let mut arguments = vec![
        config.program.display().to_string(),
        "host".into(),
        format!("--user={}", config.user.name),
        format!("--listen={}", config.ssh_address.ip()),
        format!("--port={}", config.ssh_address.port()),
        format!("--folder={}", config.directory.display()),
    ];
    arguments.extend(config.web.as_ref().map(|web| format!("--web={}", web.address.port())));
    arguments.extend(config.build_shared_flags());
    // Only a command line expands variables.
    let words = arguments.iter().map(|argument| quote_word(&argument.replace('$', "$$")));
    let command = Vec::from_iter(words).join(" ");

    // The service finds the same programs as this command did.
    let programs = config.web.iter().map(|web| &web.ttyd).chain([&config.sshd]);
    let directories = programs.filter_map(|program| program.parent()?.to_str());
    let search_path = Vec::from_iter(directories.chain(["/usr/bin", "/bin"])).join(":");
    let environment = quote_word(&format!("PATH={search_path}"));

    let name = &config.user.name;
    let user_line = if is_current_user(&config.user) || is_executable_by_all(&config.program) {
        format!("User={name}")
    } else {
        format!("# {name} cannot read the program, so it starts as root and switches user itself.")
    };
    format!(
        "\
[Unit]
Description=Parlour over SSH
Wants=network-online.target
After=network-online.target

[Service]
ExecStart={command}
{user_line}
Environment={environment}
NoNewPrivileges=yes
TasksMax=infinity
# Only the server gets SIGTERM, so that it can close the visitors' games.
KillMode=mixed
Restart=on-failure
RestartSec=5

[Install]
WantedBy=multi-user.target"
    )
}

fn is_executable_by_all(program: &Path) -> bool {
    program
        .ancestors()
        .all(|path| path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 1 != 0))
}

/// Quotes `word` for a unit file, where `%` starts a specifier.
fn quote_word(word: &str) -> String {
    let escaped = word.replace('%', "%%");
    if word.contains(|character: char| character.is_whitespace() || "\"'\\;".contains(character)) {
        format!("\"{}\"", escaped.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
    } else {
        escaped
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_quoted_for_systemd() {
        assert_eq!(super::quote_word("--port=22"), "--port=22");
        assert_eq!(super::quote_word(r#"/Ada's 100% "a\b""#), r#""/Ada's 100%% \"a\\b\"""#);
    }
}
