//! The Together menu: lists the rooms that are waiting or playing, and opens new ones.

mod error;
mod waiting;
mod watch;

use crate::app::Context;
use crate::app::menu::{Menu, MenuItem};
use crate::app::screen::{Screen, ScreenResult, Transition};
use crate::collections;
use crate::engine::{GameEntry, Options, Output, RoomInfo, Seat};
use crate::games::{self, CATALOGUE};
use crate::rooms::{self, Room, RoomName, RoomRequest, RoomSummary};
use crate::text::format::{capitalize, escape_unprintable, join_list, pluralize};
use crate::text::{Role, UserError};
use error::TogetherError;
use waiting::WaitingScreen;
use watch::WatchScreen;

const HELP: &str =
    "One player opens a room. Another joins it from this menu, at their own terminal.";

pub fn build_together_menu() -> Menu {
    let build_items = |context: &mut Context| {
        let multiplayer_games =
            CATALOGUE.iter().filter_map(|entry| Some((entry, entry.room.as_ref()?.info)));
        let mut items = Vec::from_iter(
            multiplayer_games.map(|(entry, info)| build_open_room_item(entry, info)),
        );
        let is_plain = context.capabilities().is_plain;
        let mut summaries = rooms::list_rooms(&context.store);
        collections::sort_by_key(&mut summaries, |room| !room.is_waiting());
        items.extend(summaries.into_iter().filter_map(|room| build_room_item(room, is_plain)));
        if context.device.is_terminal {
            items.push(build_refresh_item());
        }
        items
    };
    Menu::new("Together", build_items).with_help(HELP).with_footer(|context| {
        rooms::list_rooms(&context.store).is_empty().then(|| "Nobody has a room open.".into())
    })
}

/// Builds the item that lists the rooms again, which Enter selects unless the marker has moved.
fn build_refresh_item() -> MenuItem {
    MenuItem::new("Look again", &["refresh"], |_, _| Ok(Transition::replace(build_together_menu())))
        .with_group("Rooms")
        .with_default(true)
}

/// Formats the note for the main menu.
pub fn format_together_note(context: &Context) -> String {
    let summaries = rooms::list_rooms(&context.store);
    match summaries.iter().filter(|room| room.is_waiting()).count() {
        0 if summaries.is_empty() => String::new(),
        0 => format!("{} to watch", pluralize(summaries.len(), "game")),
        waiting_count => format!("{} waiting", pluralize(waiting_count, "player")),
    }
}

pub fn enter_room(
    request: RoomRequest,
    context: &mut Context,
    output: &mut Output,
) -> Result<Box<dyn Screen>, UserError> {
    require_terminal(request.entry, context)?;
    let has_options = request.options != Options::default() || request.seed.is_some();
    let room = Room::enter(&context.store, request, context.player_identity())?;
    if has_options && room.seat != Seat::Player(0) {
        output.push_line(Role::Quiet, "The other player came first, so their options are used.");
    }
    Ok(Box::new(WaitingScreen::new(room)))
}

pub fn watch_room(summary: &RoomSummary) -> Result<Box<dyn Screen>, UserError> {
    Ok(Box::new(WatchScreen::new(summary)?))
}

/// Rejects a real-time room without an animated terminal, since typed lines would be unfair against
/// a person.
fn require_terminal(entry: &GameEntry, context: &Context) -> Result<(), UserError> {
    match &entry.room {
        Some(room) if room.info.is_live && !context.capabilities().is_animated => {
            Err(TogetherError::TerminalRequired { title: room.info.title }.into())
        }
        _ => Ok(()),
    }
}

fn build_open_room_item(entry: &'static GameEntry, info: &'static RoomInfo) -> MenuItem {
    let build_level_item = move |&level: &&'static str| {
        MenuItem::new(capitalize(level), &[level], move |context, output| {
            open_room(entry, Options::from_pairs(&[(Options::LEVEL, level)]), context, output)
                .map(Transition::Replace)
        })
        .with_default(Some(&level) == info.levels.first())
    };
    let on_select = move |context: &mut Context, output: &mut Output| -> ScreenResult {
        if info.levels.is_empty() {
            return open_room(entry, Options::default(), context, output).map(Transition::Push);
        }
        Ok(Transition::push(Menu::new("Level", move |_| {
            info.levels.iter().map(build_level_item).collect()
        })))
    };
    let item = MenuItem::new(info.title, &entry.info.all_names(), on_select)
        .with_note(info.summary)
        .with_group("Open a room");
    if info.levels.is_empty() { item } else { item.with_screen_chaining() }
}

/// Opens a room named after the player, with a numeric suffix if that name is taken.
fn open_room(
    entry: &'static GameEntry,
    options: Options,
    context: &mut Context,
    output: &mut Output,
) -> Result<Box<dyn Screen>, UserError> {
    let player_name = context.player_identity().name;
    let existing_rooms = rooms::list_rooms(&context.store);
    let mut name = RoomName::new(&player_name)?;
    for number in 2.. {
        if existing_rooms.iter().all(|room| room.name != name) {
            break;
        }
        name = RoomName::new(&format!("{player_name}-{number}"))?;
    }
    enter_room(RoomRequest { name, entry, options, seed: context.next_seed() }, context, output)
}

/// Builds the item that joins or watches a room. A plain-text menu omits notes, so there the label
/// names the game.
fn build_room_item(summary: RoomSummary, is_plain: bool) -> Option<MenuItem> {
    let entry = games::find_game(&summary.game)?;
    let info = entry.room.as_ref()?.info;
    let level = if info.levels.is_empty() {
        String::new()
    } else {
        format!(", {}", escape_unprintable(&summary.level))
    };
    let names = join_list(summary.players.iter().map(|name| escape_unprintable(name)), "and");
    let names = if is_plain { format!("{names} at {}", info.title) } else { names };
    let item = if summary.is_waiting() {
        let on_join = move |context: &mut Context, _: &mut Output| {
            require_terminal(entry, context)?;
            Ok(Transition::push(WaitingScreen::new(Room::join(
                &summary,
                Some(context.player_identity()),
            )?)))
        };
        MenuItem::new(format!("Join {names}"), &["join"], on_join)
            .with_group("Waiting for a second player")
    } else {
        let on_watch =
            move |_: &mut Context, _: &mut Output| watch_room(&summary).map(Transition::Push);
        MenuItem::new(format!("Watch {names}"), &["watch"], on_watch).with_group("Being played")
    };
    Some(item.with_note(format!("{}{level}", info.title)))
}
