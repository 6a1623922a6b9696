//! `parlour replay`.

use super::error::UsageError;
use super::invocation::{Invocation, print_line, read_bytes};
use crate::app::{ReplayPlayer, Review, StartScreen, format_move_reply, open_record};
use crate::cli::flags::build_switch;
use crate::console::{self, Printer};
use crate::engine::{CliError, Output, Record, SubcommandContext};
use crate::games::CATALOGUE;
use crate::store;
use crate::text::Capabilities;
use crate::text::decode_json;
use clap::{Arg, Command, value_parser};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

pub fn build_command() -> Command {
    Command::new("replay")
        .about("Play a record back")
        .after_help("Example:\n  parlour replay game.json --review")
        .arg(Arg::new("FILE").required(true).value_parser(value_parser!(PathBuf)).help(
            "A record, a Minesweeper replay (AVF, RMV, EVF or RAWVF), or - for standard input",
        ))
        .arg(build_switch("review", "Have the coach judge its moves"))
        .arg(
            build_switch(
                "step",
                "Take the replay's commands from standard input, as a terminal does",
            )
            .conflicts_with("review"),
        )
}

pub fn run_replay(invocation: &Invocation) -> Result<(), CliError> {
    let path: &PathBuf = invocation.args.get_one("FILE").expect("the argument is required");
    let is_stepped = invocation.args.get_flag("step");
    if is_stepped && (invocation.is_json() || path == "-") {
        return Err(UsageError::StepWithoutInput.into());
    }
    let record = read_record(path)?;
    let (entry, game) =
        open_record(&record).map_err(|error| CliError::from_file_error(path, error))?;
    let is_reviewed = invocation.args.get_flag("review");
    let context = invocation.create_context();
    if invocation.is_json() {
        let mut extra_fields = game.get_replay_fields();
        if is_reviewed {
            extra_fields.insert(
                "review".into(),
                Review::compute_with_context(game.history().build_timeline()?.as_ref(), &context)?
                    .to_json(),
            );
        }
        return print_line(format_move_reply(&game, extra_fields).trim_end());
    }
    let is_watched = context.device.is_terminal && io::stdout().is_terminal() && !is_reviewed;
    if is_watched || is_stepped {
        return Ok(console::run_console(context, StartScreen::Replay(entry, record))?);
    }
    let capabilities = Capabilities { is_animated: false, ..invocation.capabilities() };
    let mut printer = Printer::new(capabilities);
    let mut output = Output::new();
    if is_reviewed {
        let timeline = game.history().build_timeline()?;
        output.push_text(game.position().render_position(capabilities));
        output.push_text(
            Review::compute_with_context(timeline.as_ref(), &context)?
                .to_text(timeline.as_ref(), capabilities),
        );
    } else {
        let mut player = ReplayPlayer::new(entry, record)?;
        player.print_opening(capabilities, &mut output)?;
        while player.step_forward() {
            player.print_step(capabilities, &mut output);
            printer.print_output(&std::mem::take(&mut output))?;
        }
    }
    printer.print_output(&output)?;
    Ok(printer.flush()?)
}

/// Reads a Parlour record, or imports another program's replay.
fn read_record(path: &Path) -> Result<Record, CliError> {
    let bytes = read_bytes(path, store::MAX_FILE_BYTES)?;
    match CATALOGUE.iter().find_map(|entry| (entry.import_record)(&bytes, path)) {
        Some(imported) => imported.map_err(|error| CliError::from_file_error(path, error)),
        None => store::parse_versioned(&decode_json(&bytes), path)
            .map_err(|error| CliError::InvalidData(error.into())),
    }
}
