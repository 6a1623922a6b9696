//! The protocol of a room's local socket: one line of JSON per message.

use std::io::{self, BufRead, Read, Write};

use interprocess::local_socket::{GenericNamespaced, Name, ToNsName};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::engine::{ForfeitReason, Record, Seat};
use crate::store::Id;

/// A process that is silent for this many seconds has stalled. Seconds are counted one at a time,
/// so that a process that was itself suspended does not time out its peer.
pub const SILENCE_TIMEOUT_SECONDS: u32 = 10;
const MAX_MESSAGE_BYTES: u64 = 1 << 20;

/// One of a room's two players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomPlayer {
    pub name: String,
    /// `None` for a guest.
    pub account: Option<Id>,
}

/// One entry of a room's event log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LogEntry {
    #[serde(rename = "Arrived")]
    Joined {
        seat: usize,
        #[serde(rename = "person")]
        player: RoomPlayer,
    },
    /// A player is ready for the next game. The first player also supplies its record.
    Ready {
        seat: usize,
        deal: Option<Box<Record>>,
    },
    Moves {
        seat: usize,
        moves: Vec<String>,
    },
    #[serde(rename = "Gone")]
    Disconnected {
        seat: usize,
        #[serde(rename = "cause")]
        reason: ForfeitReason,
    },
}

/// A message from a client to the relay.
#[derive(Serialize, Deserialize)]
pub enum ClientMessage {
    /// `key` proves read access to the data directory. A watcher has no `player`.
    Hello {
        key: Id,
        #[serde(rename = "person")]
        player: Option<RoomPlayer>,
    },
    /// If `expected_entry_count` is set, `entry` is appended only if the log has exactly that
    /// length.
    #[serde(rename = "Add")]
    Append {
        #[serde(rename = "after")]
        expected_entry_count: Option<usize>,
        entry: LogEntry,
    },
    #[serde(rename = "StillHere")]
    Pong,
    Bye,
}

/// A message from the relay to a client.
#[derive(Clone, Serialize, Deserialize)]
pub enum RelayMessage {
    /// The `entry_count` earlier entries follow immediately.
    Seated {
        seat: Seat,
        #[serde(rename = "earlier")]
        entry_count: usize,
    },
    Full,
    Entry(LogEntry),
    #[serde(rename = "AnyoneThere")]
    Ping,
    Closed,
}

/// Returns the socket name of `room`. It is outside the data directory, whose path may exceed the
/// limit for a socket.
pub fn get_socket_name(room: Id) -> io::Result<Name<'static>> {
    format!("parlour-{room}").to_ns_name::<GenericNamespaced>()
}

pub fn write_message(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

/// Reads one message. Returns `None` if the socket is closed or the line is not a valid message.
pub fn read_message<M: DeserializeOwned>(socket: &mut impl BufRead) -> Option<M> {
    let mut line = String::new();
    socket.take(MAX_MESSAGE_BYTES).read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}
