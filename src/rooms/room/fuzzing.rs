//! Feeds arbitrary messages to a room's relay and to its clients.

use super::*;
use crate::rooms::message::{ClientMessage, RelayMessage, read_message};
use crate::rooms::relay::fuzzing::relay_messages;
use crate::store::Id;

/// Each line of `script` is a connection's digit and a client's message, or else a relay's message,
/// which bypasses the relay's checks. Returns the last game that `seat` was dealt.
pub fn fuzz_room(script: &str, entry: &'static GameEntry, seat: Seat) -> Option<Session> {
    let parse_client_line = |line: &str| -> Option<(usize, ClientMessage)> {
        let (digit, mut json) = line.as_bytes().split_first()?;
        Some((usize::from(digit % 4), read_message(&mut json)?))
    };
    let key = Id::try_from("1".to_string()).expect("the id is hexadecimal");
    let mut messages = relay_messages(key, script.lines().filter_map(parse_client_line).collect());
    messages.extend(script.lines().filter_map(|line| read_message(&mut line.as_bytes())));
    messages.retain(|message| matches!(message, RelayMessage::Entry(_)));
    let connection = Connection::from_messages(messages);
    let mut room = Room::new(RoomName::new("den").ok()?, entry, seat, connection).ok()?;
    let mut game: Option<Session> = None;
    while let Some(event) = room.receive_event(game.as_mut(), Duration::ZERO) {
        if let RoomEvent::Dealt(dealt) = event {
            game = Some(dealt);
        }
    }
    game
}
