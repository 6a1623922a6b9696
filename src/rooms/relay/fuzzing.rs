//! Drives a relay's hub without sockets.

use super::*;

/// Passes each of `messages` to a hub from the connection with its index, from 0 to 3. Returns what
/// the hub sends to connection 0.
pub fn relay_messages(key: Id, messages: Vec<(usize, ClientMessage)>) -> Vec<RelayMessage> {
    let mut hub = Hub::new(key, mpsc::channel().0, mpsc::channel().0);
    let [first_outbox, ..] = [0, 1, 2, 3].map(|connection_id| hub.register_client(connection_id));
    for (connection_id, message) in messages {
        hub.handle_message(connection_id, message);
        assert!(hub.player_count <= 2);
    }
    first_outbox.try_iter().collect()
}
