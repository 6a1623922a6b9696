//! The threads that order a room's entries and broadcast them. They are independent of any game.
//!
//! Each connection has a reader and a writer thread, so that a suspended process blocks no other.

use std::collections::HashMap;
use std::io::{self, BufReader};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use interprocess::local_socket::traits::{ListenerExt, Stream as _};
use interprocess::local_socket::{ListenerOptions, Stream};

use super::message::{
    ClientMessage, LogEntry, RelayMessage, RoomPlayer, SILENCE_TIMEOUT_SECONDS, get_socket_name,
    read_message, write_message,
};
use crate::engine::{ForfeitReason, Seat};
use crate::store::Id;

const MAX_WATCHERS: usize = 20;
/// Bounds a room's memory. Hours of Tetris need fewer entries.
const MAX_ENTRIES: usize = 300_000;
const PING_INTERVAL: Duration = Duration::from_secs(1);
/// How long a closing room waits for its last entries to be sent.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(500);

/// A running relay. Dropping it closes the room.
pub struct Relay {
    room: Id,
    inbox: Sender<HubEvent>,
    /// Disconnects once every writer thread has exited.
    writers_done: Receiver<()>,
}

/// An input of the hub thread. The `usize` is a connection id.
enum HubEvent {
    Connected(usize, Stream),
    Received(usize, ClientMessage),
    Closing,
}

/// A connected process.
struct Client {
    outbox: Sender<RelayMessage>,
    /// `None` until the `Hello` message.
    seat: Option<Seat>,
    silent_seconds: u32,
}

/// The event log and its subscribers.
struct Hub {
    key: Id,
    entries: Vec<LogEntry>,
    clients: HashMap<usize, Client>,
    player_count: usize,
    inbox: Sender<HubEvent>,
    writer_token: Sender<()>,
}

impl Relay {
    pub fn start(room: Id, key: Id) -> io::Result<Self> {
        let listener = ListenerOptions::new().name(get_socket_name(room)?).create_sync()?;
        let (inbox, events) = mpsc::channel();
        let (writer_token, writers_done) = mpsc::channel();
        let hub = Hub::new(key, inbox.clone(), writer_token);
        thread::spawn(move || hub.run(&events));
        let connection_sender = inbox.clone();
        thread::spawn(move || {
            for (connection_id, socket) in listener.incoming().map_while(Result::ok).enumerate() {
                if connection_sender.send(HubEvent::Connected(connection_id, socket)).is_err() {
                    break;
                }
            }
        });
        Ok(Self { room, inbox, writers_done })
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = self.inbox.send(HubEvent::Closing);
        let _ = self.writers_done.recv_timeout(SHUTDOWN_TIMEOUT);
        // Only a connection unblocks the listener thread.
        let _ = get_socket_name(self.room).and_then(Stream::connect);
    }
}

impl Hub {
    fn new(key: Id, inbox: Sender<HubEvent>, writer_token: Sender<()>) -> Self {
        Self {
            key,
            entries: Vec::new(),
            clients: HashMap::new(),
            player_count: 0,
            inbox,
            writer_token,
        }
    }

    fn run(mut self, events: &Receiver<HubEvent>) {
        let mut last_ping_at = Instant::now();
        loop {
            match events.recv_timeout(PING_INTERVAL.saturating_sub(last_ping_at.elapsed())) {
                Ok(HubEvent::Connected(connection_id, socket)) => {
                    self.add_client(connection_id, socket)
                }
                Ok(HubEvent::Received(connection_id, message)) => {
                    self.handle_message(connection_id, message)
                }
                Ok(HubEvent::Closing) => return,
                Err(_) => {}
            }
            if last_ping_at.elapsed() >= PING_INTERVAL {
                last_ping_at = Instant::now();
                self.ping_clients();
            }
        }
    }

    /// Returns the receiver of the new client's messages.
    fn register_client(&mut self, connection_id: usize) -> Receiver<RelayMessage> {
        let (outbox, pending_messages) = mpsc::channel();
        self.clients.insert(connection_id, Client { outbox, seat: None, silent_seconds: 0 });
        pending_messages
    }

    fn add_client(&mut self, connection_id: usize, socket: Stream) {
        let pending_messages = self.register_client(connection_id);
        let socket = Arc::new(socket);
        let source = socket.clone();
        let inbox = self.inbox.clone();
        let writer_token = self.writer_token.clone();
        thread::spawn(move || {
            let mut source = BufReader::new(&*source);
            loop {
                let message = read_message(&mut source).unwrap_or(ClientMessage::Bye);
                let is_last = matches!(message, ClientMessage::Bye);
                if inbox.send(HubEvent::Received(connection_id, message)).is_err() || is_last {
                    return;
                }
            }
        });
        thread::spawn(move || {
            let mut messages = pending_messages.into_iter().chain([RelayMessage::Closed]);
            let _ = messages.try_for_each(|message| write_message(&*socket, &message));
            drop(writer_token);
        });
    }

    fn handle_message(&mut self, connection_id: usize, message: ClientMessage) {
        let Some(client) = self.clients.get_mut(&connection_id) else { return };
        client.silent_seconds = 0;
        match (message, client.seat) {
            (ClientMessage::Hello { key, player }, None) if key == self.key => {
                self.assign_seat(connection_id, player)
            }
            (
                ClientMessage::Append { expected_entry_count, entry },
                Some(Seat::Player(own_seat)),
            ) if can_append(own_seat, &entry) => {
                if expected_entry_count.is_none_or(|entry_count| entry_count == self.entries.len())
                {
                    self.append_entry(entry);
                }
                if self.entries.len() >= MAX_ENTRIES {
                    self.remove_client(connection_id, ForfeitReason::TimedOut);
                }
            }
            (ClientMessage::Pong, Some(_)) => {}
            (ClientMessage::Bye, _) => self.remove_client(connection_id, ForfeitReason::Left),
            _ => self.remove_client(connection_id, ForfeitReason::IllegalMove),
        }
    }

    fn assign_seat(&mut self, connection_id: usize, player: Option<RoomPlayer>) {
        let watchers = self.clients.values().filter(|client| client.seat == Some(Seat::Watcher));
        let seat = match player {
            Some(_) => (self.player_count < 2).then_some(Seat::Player(self.player_count)),
            None => (watchers.count() < MAX_WATCHERS).then_some(Seat::Watcher),
        };
        let Some(mut client) = self.clients.remove(&connection_id) else { return };
        let Some(seat) = seat else {
            let _ = client.outbox.send(RelayMessage::Full);
            return;
        };
        let _ = client.outbox.send(RelayMessage::Seated { seat, entry_count: self.entries.len() });
        for entry in &self.entries {
            let _ = client.outbox.send(RelayMessage::Entry(entry.clone()));
        }
        client.seat = Some(seat);
        self.clients.insert(connection_id, client);
        if let Some(player) = player {
            self.append_entry(LogEntry::Joined { seat: self.player_count, player });
            self.player_count += 1;
        }
    }

    fn append_entry(&mut self, entry: LogEntry) {
        self.broadcast(&RelayMessage::Entry(entry.clone()));
        self.entries.push(entry);
    }

    fn broadcast(&self, message: &RelayMessage) {
        for client in self.clients.values().filter(|client| client.seat.is_some()) {
            let _ = client.outbox.send(message.clone());
        }
    }

    /// Removes a client. A player first receives the entry that gives the `reason`.
    fn remove_client(&mut self, connection_id: usize, reason: ForfeitReason) {
        if let Some(Client { seat: Some(Seat::Player(seat)), .. }) =
            self.clients.get(&connection_id)
        {
            self.append_entry(LogEntry::Disconnected { seat: *seat, reason });
        }
        self.clients.remove(&connection_id);
    }

    fn ping_clients(&mut self) {
        let mut stalled_ids = Vec::new();
        for (&connection_id, client) in &mut self.clients {
            client.silent_seconds += 1;
            if client.silent_seconds > SILENCE_TIMEOUT_SECONDS {
                stalled_ids.push(connection_id);
            }
        }
        for connection_id in stalled_ids {
            self.remove_client(connection_id, ForfeitReason::TimedOut);
        }
        self.broadcast(&RelayMessage::Ping);
    }
}

/// Returns whether the player in `own_seat` may append `entry`: their own actions, or either
/// player's forfeit.
fn can_append(own_seat: usize, entry: &LogEntry) -> bool {
    match *entry {
        LogEntry::Ready { seat, .. } | LogEntry::Moves { seat, .. } => seat == own_seat,
        LogEntry::Disconnected { seat, .. } => seat < 2,
        LogEntry::Joined { .. } => false,
    }
}

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
