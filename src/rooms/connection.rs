//! One process's connection to a room's relay. Background threads keep it alive while a prompt
//! blocks.

use std::io::{self, BufReader};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use interprocess::local_socket::Stream;
use interprocess::local_socket::traits::Stream as _;

use super::error::RoomError;
use super::message::{
    ClientMessage, LogEntry, RelayMessage, RoomPlayer, SILENCE_TIMEOUT_SECONDS, get_socket_name,
    read_message, write_message,
};
use crate::engine::{ForfeitReason, Seat};
use crate::platform;
use crate::store::Id;
use crate::text::UserError;
use crate::visitor::{idle, shutdown};

/// A connection to a relay.
pub struct Connection {
    send_message: Box<dyn Fn(&ClientMessage) + Send>,
    received: Receiver<Result<RelayMessage, ForfeitReason>>,
}

/// The socket, shared by the two threads that write to it.
struct SharedSocket {
    socket: Stream,
    write_lock: Mutex<()>,
}

impl SharedSocket {
    /// Sends `message`. The reading thread detects a failure.
    fn send(&self, message: &ClientMessage) {
        let _guard = self.write_lock.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = write_message(&self.socket, message);
    }
}

impl Connection {
    /// Connects to `room`. Also returns the assigned seat and the number of earlier entries.
    pub fn connect(
        room: Id,
        key: Id,
        player: Option<RoomPlayer>,
    ) -> Result<(Self, Seat, usize), UserError> {
        let create_unreachable_error = || UserError::from(RoomError::Unreachable);
        let socket: io::Result<Stream> = get_socket_name(room).and_then(Stream::connect);
        let sender = Arc::new(SharedSocket {
            socket: socket.map_err(|_| create_unreachable_error())?,
            write_lock: Mutex::new(()),
        });
        let (message_sender, messages) = mpsc::channel();
        let (forwarder, received) = mpsc::channel();
        let source = sender.clone();
        let ping_responder = sender.clone();
        thread::spawn(move || {
            let mut source = BufReader::new(&source.socket);
            while let Some(message) = read_message(&mut source)
                && !matches!(message, RelayMessage::Closed)
                && message_sender.send(message).is_ok()
            {}
        });
        let is_watcher = player.is_none();
        thread::spawn(move || run_keep_alive(&messages, &ping_responder, &forwarder, is_watcher));
        sender.send(&ClientMessage::Hello { key, player });
        platform::delay_exit_on_hang_up();
        let connection =
            Self { send_message: Box::new(move |message| sender.send(message)), received };
        match connection.received.recv() {
            Ok(Ok(RelayMessage::Seated {
                seat: seat @ (Seat::Player(0 | 1) | Seat::Watcher),
                entry_count,
            })) => Ok((connection, seat, entry_count)),
            Ok(Ok(RelayMessage::Full)) => Err(RoomError::Full.into()),
            _ => Err(create_unreachable_error()),
        }
    }

    /// Creates a connection without a socket, which receives `messages` and then closes.
    #[cfg(any(test, fuzzing))]
    pub fn from_messages(messages: Vec<RelayMessage>) -> Self {
        let (forwarder, received) = mpsc::channel();
        for message in messages {
            let _ = forwarder.send(Ok(message));
        }
        Self { send_message: Box::new(|_| {}), received }
    }

    pub fn append_entry(&self, expected_entry_count: Option<usize>, entry: LogEntry) {
        (self.send_message)(&ClientMessage::Append { expected_entry_count, entry });
    }

    /// Returns the next entry, or the reason why the relay will send no more. Returns `None` after
    /// `timeout`.
    pub fn receive_entry(&self, timeout: Duration) -> Option<Result<LogEntry, ForfeitReason>> {
        match self.received.recv_timeout(timeout) {
            Ok(Ok(RelayMessage::Entry(entry))) => Some(Ok(entry)),
            Ok(Ok(_)) => Some(Err(ForfeitReason::IllegalMove)),
            Ok(Err(reason)) => Some(Err(reason)),
            Err(RecvTimeoutError::Disconnected) => Some(Err(ForfeitReason::Left)),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        (self.send_message)(&ClientMessage::Bye);
    }
}

/// Answers the relay's pings, forwards all other messages, and detects a silent relay.
fn run_keep_alive(
    messages: &Receiver<RelayMessage>,
    sender: &SharedSocket,
    received: &Sender<Result<RelayMessage, ForfeitReason>>,
    is_watcher: bool,
) {
    let mut silent_seconds = 0;
    let reason = loop {
        let next_message = messages.recv_timeout(Duration::from_secs(1));
        // A stopping server closes both players, and neither may be charged with a forfeit.
        while shutdown::is_server_stopped() {
            thread::park();
        }
        match next_message {
            Ok(message) => {
                silent_seconds = 0;
                // A watcher has no key to press, and nor has a player while the opponent moves.
                if is_watcher || matches!(message, RelayMessage::Entry(_)) {
                    idle::reset_idle_timer();
                }
                if matches!(message, RelayMessage::Ping) {
                    sender.send(&ClientMessage::Pong);
                } else if received.send(Ok(message)).is_ok() {
                    platform::wake_poller();
                }
            }
            Err(RecvTimeoutError::Timeout) if silent_seconds < SILENCE_TIMEOUT_SECONDS => {
                silent_seconds += 1
            }
            Err(RecvTimeoutError::Timeout) => break ForfeitReason::TimedOut,
            Err(RecvTimeoutError::Disconnected) => break ForfeitReason::Left,
        }
    };
    if reason == ForfeitReason::TimedOut {
        // If the relay resumes, this tells its own player that the game is lost.
        sender.send(&ClientMessage::Append {
            expected_entry_count: None,
            entry: LogEntry::Disconnected { seat: 0, reason },
        });
    }
    let _ = received.send(Err(reason));
    platform::wake_poller();
}
