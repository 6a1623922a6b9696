//! `parlour play GAME --room NAME` and `parlour watch NAME`.

use clap::{Arg, Command};

use super::error::LookupError;
use super::invocation::{Invocation, print_line};
use crate::app::{JsonGame, StartScreen, json_watch};
use crate::cli::flags::build_option;
use crate::console;
use crate::engine::{CliError, GameEntry, SubcommandContext};
use crate::rooms::{self, RoomName, RoomRequest};

pub const ROOM_FLAG: &str = "room";

pub fn build_room_flag() -> Arg {
    build_option(
        ROOM_FLAG,
        "NAME",
        "Play against whoever else names this room on this data directory",
    )
}

pub fn play_in_room(
    entry: &'static GameEntry,
    name: &str,
    invocation: &Invocation,
) -> Result<(), CliError> {
    let request = RoomRequest {
        name: RoomName::new(name).map_err(CliError::from_usage)?,
        entry,
        options: invocation.parse_options(entry.info)?,
        seed: invocation.args.get_one("seed").copied(),
    };
    request.resolve_level().map_err(CliError::from_usage)?;
    if !invocation.is_json() {
        return Ok(console::run_console(invocation.create_context(), StartScreen::Room(request))?);
    }
    let (channel, context) = invocation.open_channel()?;
    let (mut protocol, first_reply) = JsonGame::start_in_room(context, request)?;
    Ok(channel.serve(&first_reply, |line| protocol.handle_line(line))?)
}

pub fn build_watch_command() -> Command {
    Command::new("watch")
        .about("Watch two people play in a room")
        .after_help("Example:\n  parlour watch kitchen")
        .arg(Arg::new("NAME").required(true).help("The room's name"))
}

pub fn watch_room(invocation: &Invocation) -> Result<(), CliError> {
    let name: &String = invocation.args.get_one("NAME").expect("the argument is required");
    let name = RoomName::new(name).map_err(CliError::from_usage)?;
    let room =
        rooms::list_rooms(&invocation.open_store()).into_iter().find(|room| room.name == name);
    let summary = room.ok_or(LookupError::UnknownRoom { name })?;
    if invocation.is_json() {
        return json_watch::stream_replies(&summary)?
            .try_for_each(|reply| print_line(reply.trim_end()));
    }
    Ok(console::run_console(invocation.create_context(), StartScreen::Watch(summary))?)
}
