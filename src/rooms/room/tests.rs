//! Tests rooms within one process, where a side can send illegal moves or time out.

use super::*;
use crate::engine::Options;
use crate::rooms::list_rooms;

/// The opponent is a raw connection, which validates nothing before it sends.
#[test]
fn illegal_move_forfeits_and_wrong_key_is_rejected() {
    for sent_entry in ["p2 flip 0 0", "flip 0 0", "forfeit left", "p2 flip 9 9", "p2 \x1b[2J"] {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(Some(directory.path().into()));
        let create_player = |name: &str| RoomPlayer { name: name.into(), account: None };
        let mut room = enter_room(&store, "memory", "Ada");
        let RoomSummary { id, key, .. } = list_rooms(&store)[0];
        assert!(Connection::connect(id, id, Some(create_player("Eve"))).is_err());
        let (connection, ..) = Connection::connect(id, key, Some(create_player("Bob"))).unwrap();
        connection.append_entry(None, LogEntry::Ready { seat: 1, deal: None });
        let mut game = wait_for_first_game(&mut room);
        connection.append_entry(None, LogEntry::Moves { seat: 1, moves: vec![sent_entry.into()] });
        room.receive_event(Some(&mut game), Duration::MAX);
        assert_eq!(game.history().to_record().moves, ["p2 forfeit impossible"], "{sent_entry}");
        assert!(game.status() == Status::Won && list_rooms(&store).is_empty());
    }
}

#[test]
fn move_timeout_and_rematch_timeout_forfeit() {
    for (is_between_games, seconds) in [(false, 180), (true, 120)] {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(Some(directory.path().into()));
        let mut rooms = ["Ada", "Bob"].map(|name| enter_room(&store, "mines", name));
        let [mut game, _] = std::thread::scope(|scope| {
            let threads = rooms
                .each_mut()
                .map(|room| scope.spawn(|| wait_for_first_game(room).history().to_record()));
            threads.map(|thread| thread.join().unwrap())
        })
        .map(|record| games::find_game("mines").unwrap().restore_session(&record).unwrap());
        let [ada, _] = &mut rooms;
        if is_between_games {
            let layout = game.history().to_record().setup["layout"].as_array().unwrap().clone();
            let cells = String::from_iter(layout.iter().filter_map(|row| row.as_str()));
            let mine = cells.find('*').unwrap();
            ada.submit_line(&mut game, &format!("{} {}", mine / 9, mine % 9), &mut |_, _| {})
                .unwrap();
            ada.signal_ready();
            ada.receive_event(Some(&mut game), Duration::MAX);
        }
        ada.move_timer_starts[1] = Instant::now() - Duration::from_secs(seconds);
        assert!(ada.receive_event(Some(&mut game), Duration::ZERO).is_none());
        ada.receive_event(Some(&mut game), Duration::from_secs(30));
        assert_eq!(ada.disconnected_seat, Some(1));
        assert_eq!(game.status(), if is_between_games { Status::Lost } else { Status::Won });
    }
}

fn enter_room(store: &Store, game: &str, name: &str) -> Room {
    let request = RoomRequest {
        name: RoomName::new("../den").unwrap(),
        entry: games::find_game(game).unwrap(),
        options: Options::default(),
        seed: Some(1),
    };
    Room::enter(store, request, RoomPlayer { name: name.into(), account: None }).unwrap()
}

fn wait_for_first_game(room: &mut Room) -> Session {
    loop {
        if let RoomEvent::Dealt(game) = room.receive_event(None, Duration::MAX).unwrap() {
            return game;
        }
    }
}
