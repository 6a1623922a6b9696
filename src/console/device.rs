//! Detects the capabilities of the input and output devices.

use crate::app::Device;
use crate::platform;
use crate::text::Capabilities;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

const CURSOR_QUERY_TIMEOUT: Duration = Duration::from_secs(1);

/// The value of `--color`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourChoice {
    Auto,
    Always,
    Never,
}

/// Detects the device for the menus. With piped input the output is a transcript, even on a
/// terminal.
pub fn detect_device(colour: ColourChoice, is_plain: bool) -> Device {
    let is_terminal = io::stdin().is_terminal();
    Device {
        is_terminal,
        capabilities: detect_capabilities(
            colour,
            is_plain,
            is_terminal && io::stdout().is_terminal(),
        ),
    }
}

/// Detects the capabilities for a command that reads no input.
pub fn detect_for_output(colour: ColourChoice, is_plain: bool) -> Capabilities {
    detect_capabilities(colour, is_plain, io::stdout().is_terminal())
}

fn detect_capabilities(colour: ColourChoice, is_plain: bool, is_terminal: bool) -> Capabilities {
    let is_animated = is_terminal && !is_dumb_terminal();
    let has_colour = match colour {
        ColourChoice::Auto => is_animated && get_env_var("NO_COLOR").is_none(),
        choice => choice == ColourChoice::Always,
    };
    let (width, height) = if is_terminal {
        get_window_size()
    } else {
        (Capabilities::PIPE.width, Capabilities::PIPE.height)
    };
    let capabilities = Capabilities {
        has_colour,
        has_unicode: has_unicode(),
        is_animated,
        width,
        height,
        ..Capabilities::PIPE
    };
    if is_plain || get_env_var("ACCESSIBLE").is_some_and(|value| value != "0") {
        capabilities.into_plain()
    } else {
        capabilities
    }
}

/// Returns the window's columns and rows, or 80×24 if they are unknown.
pub fn get_window_size() -> (usize, usize) {
    match platform::get_window_size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (Capabilities::PIPE.width, Capabilities::PIPE.height),
    }
}

pub fn is_dumb_terminal() -> bool {
    get_env_var("TERM").is_some_and(|term| ["dumb", "cons25", "emacs"].contains(&term.as_str()))
}

/// Returns whether the locale is UTF-8. An unset locale, as in many containers, is assumed to be.
pub fn has_unicode() -> bool {
    get_locale().is_none_or(|locale| locale.to_ascii_lowercase().replace('-', "").contains("utf8"))
}

fn get_locale() -> Option<String> {
    ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get_env_var)
}

/// Returns whether the terminal may draw characters of ambiguous width, such as `█` and `│`, in two
/// cells. Terminals do that for East Asian locales, and only there is one asked, since the query costs a
/// round trip. The terminal's echo must be off.
pub fn has_wide_box_drawing() -> io::Result<bool> {
    let is_east_asian = get_locale().is_some_and(|locale| {
        ["ja_", "ko_", "zh_"].iter().any(|language| locale.starts_with(language))
    });
    if !cfg!(unix) || !is_east_asian || !has_unicode() {
        return Ok(false);
    }
    // Reading the reply would consume the keys that were typed ahead.
    if platform::has_input() {
        return Ok(true);
    }
    let mut stdout = io::stdout().lock();
    stdout.write_all("\r█│\x1b[6n\r\x1b[2K".as_bytes()).and_then(|()| stdout.flush())?;
    let reply = platform::read_terminal_reply(CURSOR_QUERY_TIMEOUT, |reply| reply.ends_with(b"R"));
    Ok(!reply.ends_with(b";3R"))
}

/// Returns the environment variable `name`, treating an empty value as unset.
pub fn get_env_var(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
