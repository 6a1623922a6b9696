//! `watch --json`: writes one object for the current state, and one for each change until the room
//! closes.

use std::time::Duration;

use serde_json::Map;

use super::json_game::format_move_reply;
use crate::rooms::{Room, RoomEvent, RoomSummary};
use crate::text::UserError;

pub fn stream_replies(
    summary: &RoomSummary,
) -> Result<impl Iterator<Item = String> + use<>, UserError> {
    let (mut room, mut game) = Room::watch(summary)?;
    let initial_reply = game.as_ref().map(|game| format_move_reply(game, Map::new()));
    let updates = std::iter::from_fn(move || {
        loop {
            match room.receive_event(game.as_mut(), Duration::MAX)? {
                RoomEvent::Dealt(new_game) => game = Some(new_game),
                RoomEvent::Moved(_) => {}
                RoomEvent::Other => continue,
            }
            return game.as_ref().map(|game| format_move_reply(game, Map::new()));
        }
    });
    Ok(initial_reply.into_iter().chain(updates))
}
