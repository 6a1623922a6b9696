//! `parlour demo`.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::{Arg, Command, value_parser};

use super::error::{LookupError, UsageError};
use super::invocation::{Invocation, print_line, read_bytes};
use crate::app::Device;
use crate::cli::flags::build_option;
use crate::console::{self, ColourChoice, MAX_WINDOW_SIZE, demo};
use crate::engine::{CliError, SubcommandContext};
use crate::games;
use crate::host_access::HostAccess;
use crate::store::{Store, StoreError};
use crate::text::Capabilities;
use crate::text::decode_text;

const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// The default size of an asciicast, and the minimum window size for the games.
const MIN_SIZE: (usize, usize) = (80, 24);

/// The name and the script of each bundled demo. A script's first comment describes it.
const BUNDLED_DEMOS: [(&str, &str); 7] = [
    ("tour", include_str!("../../data/demos/tour.txt")),
    ("mines", include_str!("../../data/demos/mines.txt")),
    ("memory", include_str!("../../data/demos/memory.txt")),
    ("twenty-one", include_str!("../../data/demos/twenty-one.txt")),
    ("tetris", include_str!("../../data/demos/tetris.txt")),
    ("tetris-live", include_str!("../../data/demos/tetris-live.txt")),
    ("determinant", include_str!("../../data/demos/determinant.txt")),
];

pub fn build_command() -> Command {
    let parse_speed = |text: &str| match text.parse::<f64>() {
        Ok(speed @ 0.1..=1000.0) => Ok(speed),
        _ => Err("give a number from 0.1 to 1000"),
    };
    Command::new("demo")
        .about("Watch a script being typed into Parlour. Space pauses, and Esc stops")
        .after_help("Examples:\n  parlour demo tour\n  parlour demo lesson.txt --speed 2 --cast lesson.cast")
        .arg(
            Arg::new("SCRIPT")
                .value_parser(value_parser!(PathBuf))
                .help("A bundled demo's name, a file, or - for standard input [default: list the names]"),
        )
        .arg(build_option("speed", "X", "Run at X times the usual pace").value_parser(parse_speed).default_value("1"))
        .arg(
            build_option("cast", "FILE", "Write an asciicast at once, and show nothing")
                .value_parser(value_parser!(PathBuf))
                .requires("SCRIPT"), ).arg(build_option("size", "COLSxROWS", "The size of the screen [default: the window, or 80x24 for a cast]").value_parser(parse_size).requires("SCRIPT"))
}

fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let ((min_width, min_height), (max_width, max_height)) = (MIN_SIZE, MAX_WINDOW_SIZE);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.filter(|(width, height)| {
        (min_width..=max_width).contains(width) && (min_height..=max_height).contains(height)
    })
    .ok_or_else(|| format!("give a size from {min_width}x{min_height} to {max_width}x{max_height}"))
}

/// `--cast` names a file that has other contents.
#[derive(Debug, thiserror::Error)]
#[error("it already exists and is not an asciicast, so choose another name")]
struct NotACastError;

/// Returns an error if writing `path` would destroy anything but an asciicast.
fn require_replaceable(path: &Path) -> Result<(), CliError> {
    if path == "-" || !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let file = File::open(path).map_err(StoreError::map_read_error(path))?;
    if demo::is_asciicast(file) {
        Ok(())
    } else {
        Err(CliError::from_file_error(path, NotACastError))
    }
}

pub fn run_demo(invocation: &Invocation) -> Result<(), CliError> {
    let Some(source) = invocation.args.get_one::<PathBuf>("SCRIPT") else {
        return print_demo_list();
    };
    let script = read_script(source)?;
    let speed = *invocation.args.get_one("speed").expect("--speed has a default");
    let cast = invocation.args.get_one::<PathBuf>("cast");
    if let Some(path) = cast {
        require_replaceable(path)?;
    }
    let size = invocation.args.get_one::<(usize, usize)>("size").copied();
    let temporary_directory = tempfile::tempdir()?;
    let store = Store::new(Some(temporary_directory.path().into()));
    let mut context = invocation.create_context_with(store, Some(HostAccess::for_local_user()));
    let screen = invocation.capabilities();
    let errors = if cast.is_none() && !screen.is_animated {
        context.device = Device { is_terminal: false, capabilities: screen };
        context.script_options.shows_comments = true;
        console::print_transcript(context, &script)?
    } else {
        let capabilities = if cast.is_some() {
            build_cast_capabilities(invocation.colour_choice(), size.unwrap_or(MIN_SIZE))
        } else {
            fit_to_window(screen, size)?
        };
        context.device = Device {
            is_terminal: true,
            capabilities: Capabilities { is_animated: true, ..capabilities },
        };
        context.script_options.is_turn_based = !demo::has_key_directives(&script);
        let recording = demo::record_demo(context, &script, capabilities)?;
        drop(temporary_directory);
        match cast {
            Some(file) if file == "-" => print_line(recording.to_asciicast(speed).trim_end())?,
            Some(file) => std::fs::write(file, recording.to_asciicast(speed))
                .map_err(StoreError::map_write_error(file))?,
            None => demo::play_recording(&recording, speed)?,
        }
        recording.errors
    };
    if let Some(first) = errors.first().filter(|_| invocation.args.get_flag("strict")) {
        return Err(CliError::InvalidData(first.clone().into()));
    }
    for error in &errors {
        console::print_to_stderr("note", &error.to_string());
    }
    Ok(())
}

fn print_demo_list() -> Result<(), CliError> {
    for (name, script) in BUNDLED_DEMOS {
        print_line(format_args!(
            "{name:<12} {}",
            script.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or_default()
        ))?;
    }
    print_line("\nTo watch one, type parlour demo and its name. Space pauses, and Esc stops.")
}

fn read_script(source: &Path) -> Result<String, CliError> {
    let requested_name =
        source.to_str().map(|name| games::find_game(name).map_or(name, |entry| entry.info.name));
    if let Some((_, script)) = BUNDLED_DEMOS.iter().find(|(name, _)| Some(*name) == requested_name)
    {
        return Ok(script.to_string());
    }
    if source != "-" && !source.exists() {
        let name = source.to_string_lossy().into();
        let choices = BUNDLED_DEMOS.map(|(name, _)| name).into();
        return Err(LookupError::UnknownDemo { name, choices }.into());
    }
    Ok(decode_text(&read_bytes(source, MAX_SCRIPT_BYTES)?).into_owned())
}

/// Returns the capabilities of a cast, which are independent of the terminal: 256 colours.
fn build_cast_capabilities(colour: ColourChoice, (width, height): (usize, usize)) -> Capabilities {
    Capabilities {
        has_colour: colour != ColourChoice::Never,
        has_unicode: true,
        width,
        height,
        ..Capabilities::PIPE
    }
}

/// Returns `screen` with the requested `size`, or else the window's.
fn fit_to_window(
    screen: Capabilities,
    size: Option<(usize, usize)>,
) -> Result<Capabilities, CliError> {
    let (min_columns, min_rows) = size.unwrap_or(MIN_SIZE);
    if screen.width < min_columns || screen.height < min_rows {
        return Err(UsageError::WindowTooSmall { min_columns, min_rows }.into());
    }
    let (max_width, max_height) = size.unwrap_or(MAX_WINDOW_SIZE);
    Ok(Capabilities {
        width: screen.width.min(max_width),
        height: screen.height.min(max_height),
        ..screen
    })
}
