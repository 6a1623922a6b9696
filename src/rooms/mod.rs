//! Rooms, in which two processes on one data directory play each other while others watch.
//!
//! The first process runs a relay, which maintains one event log and broadcasts it to every client,
//! including its own player. Each process replays the log through the rules, so all have the same
//! game. A move is appended only if its sender had received the whole log. Otherwise the sender
//! applies the newer entries, and retries the move.

mod connection;
mod error;
mod listing;
mod message;
mod relay;
mod request;
mod room;

pub use listing::{RoomName, RoomSummary, list_rooms};
pub use message::RoomPlayer;
pub use request::RoomRequest;
#[cfg(any(test, fuzzing))]
pub use room::fuzzing::fuzz_room;
pub use room::{Room, RoomEvent};
