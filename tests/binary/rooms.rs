//! Two processes in a room, and spectators.

use crate::support::pty::{Terminal, build_pty_command};
use crate::support::{JsonClient, PASSWORD, Parlour};
use serde_json::{Value, json};
use std::time::Duration;

fn wait_for_room(parlour: &Parlour) {
    let is_room = |path: &std::path::PathBuf| {
        path.parent().unwrap().ends_with("rooms") && path.extension().unwrap() == "json"
    };
    for _ in 0..3000 {
        if parlour.list_data_files().iter().any(is_room) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("no room was opened");
}

/// Opens a room as Ada with `options`, and joins it as Bob.
fn start_room(parlour: &Parlour, game: &str, options: &str) -> [JsonClient; 2] {
    std::thread::scope(|scope| {
        let ada = scope
            .spawn(|| parlour.start_json_game(&format!("{game} --room den --user Ada {options}")));
        wait_for_room(parlour);
        let bob = parlour.start_json_game(&format!("{game} --room DEN --user Bob"));
        [ada.join().unwrap(), bob]
    })
}

fn set_up_two_accounts() -> Parlour {
    Parlour::with_accounts(&["Ada", "Bob"])
}

/// Asserts that both players have the same record, and that it replays to the first player's
/// result. Returns the record.
fn assert_records_match(parlour: &Parlour, [ada, bob]: &mut [JsonClient; 2]) -> Value {
    let record = ada.send_line("record")["record"].clone();
    assert_eq!(bob.send_line("record")["record"], record);
    parlour.write_file("game.json", record.to_string());
    let replay_reply = parlour.run_json("replay game.json --review");
    assert_eq!(
        (&replay_reply["status"], &replay_reply["view"]),
        (&ada.last_reply["status"], &ada.last_reply["view"])
    );
    record
}

fn list_event_types(reply: &Value) -> Vec<&str> {
    reply["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["type"].as_str().unwrap())
        .collect()
}

#[test]
fn memory_room_has_turns_shared_record_score_and_rematch() {
    let parlour = set_up_two_accounts();
    let mut players = start_room(&parlour, "memory", "--pairs 3");
    assert_eq!(
        (&players[0].last_reply["seat"], &players[1].last_reply["seat"]),
        (&json!(0), &json!(1))
    );
    assert_eq!(players[1].send_line("0 0")["error"], "it is not your turn");
    for forbidden_line in [
        "hint",
        "undo",
        "record",
        "review",
        "share",
        "pause",
        "retry",
        "new",
        "p2 0 0",
        "forfeit left",
    ] {
        assert_eq!(players[0].send_line(forbidden_line)["ok"], false, "{forbidden_line}");
    }
    let pairs = (0..6)
        .flat_map(|first_card| (0..first_card).map(move |second_card| [first_card, second_card]));
    for cards in pairs {
        let mover = players[0].send_line("")["view"]["to_move"].as_u64().unwrap() as usize;
        let is_face_down =
            |card: &usize| players[0].last_reply["view"]["board"][card / 3][card % 3] == "??";
        if !cards.iter().all(is_face_down) {
            continue;
        }
        for card in cards {
            let mover_events =
                players[mover].send_line(&format!("{} {}", card / 3, card % 3))["events"].clone();
            assert_eq!(players[1 - mover].send_line("sync")["events"], mover_events);
        }
    }
    let winner = usize::from(players[1].last_reply["status"] == "won");
    assert_eq!(players[1 - winner].last_reply["status"], "lost");
    assert_records_match(&parlour, &mut players);
    let head_to_head = &parlour.run_json("stats --user Bob")["games"]["memory"]["rivals"];
    assert_eq!(
        head_to_head,
        &json!([{"name": "Ada", "won": winner, "lost": 1 - winner, "drawn": 0}])
    );

    std::thread::scope(|scope| {
        for player in &mut players {
            scope.spawn(|| assert_eq!(player.send_line("again")["status"], "playing"));
        }
    });
    assert_eq!(players[1].last_reply["view"]["turns"], 0);
}

#[test]
fn race_hides_board_from_opponent_and_spectator() {
    let parlour = set_up_two_accounts();
    let cells =
        parlour.start_json_game("mines --level beginner --first 4,4 --seed 8").play_hints_to_end();
    let mut players = start_room(&parlour, "mines", "--seed 8");
    let mut spectator = parlour.start_json_client("watch den");
    let [ada, bob] = &mut players;
    assert_eq!(ada.last_reply["view"], bob.last_reply["view"]);
    let initial_board = ada.last_reply["view"]["board"].clone();
    for forbidden_line in ["odds", "safe"] {
        assert_eq!(ada.send_line(forbidden_line)["ok"], false);
    }
    for (row, col) in cells {
        assert!(ada.is_playing() && spectator.last_reply["view"].get("board").is_none());
        bob.send_line(&format!("{row} {col}"));
        assert_eq!(list_event_types(ada.send_line("sync")), ["progress"]);
        assert!(!ada.is_playing() || ada.last_reply["view"]["board"] == initial_board);
        assert_eq!(list_event_types(spectator.receive_reply()), ["progress"]);
    }
    assert_eq!(
        (&ada.last_reply["status"], &bob.last_reply["status"]),
        (&json!("lost"), &json!("won"))
    );
    assert_records_match(&parlour, &mut players);
    let script = format!("{PASSWORD}\nmines past\n1 replay\n");
    assert!(parlour.capture_output("--user Bob", script).contains("You finished first"));
}

#[test]
fn tetris_sends_garbage_and_stays_consistent_under_concurrent_moves() {
    let parlour = set_up_two_accounts();
    let mut coach = parlour.start_json_game("tetris --opponent none --seed 4");
    let lines = Vec::from_iter((0..25).map(|_| coach.play_hint()));
    let mut players = start_room(&parlour, "tetris", "--seed 4");
    let [ada, bob] = &mut players;
    for line in &lines {
        assert_eq!(ada.send_line(line)["ok"], true);
    }
    while bob.send_line("")["view"]["opponent"]["pieces"] != 25 {}
    assert!(ada.last_reply["view"]["attack"].as_u64() > Some(0));
    assert_eq!(bob.last_reply["view"]["incoming"], ada.last_reply["view"]["attack"]);
    assert_eq!(bob.last_reply["view"]["opponent"]["next"], json!([]));
    assert_eq!(parlour.start_json_client("watch den").last_reply["view"]["next"], json!([]));
    std::thread::scope(|scope| {
        for player in [ada, bob] {
            scope.spawn(|| while player.send_line("wait 900 left")["status"] == "playing" {});
        }
    });
    assert_ne!(players[0].last_reply["status"], players[1].last_reply["status"]);
    assert_eq!(
        players[0].last_reply["view"]["board"],
        players[1].last_reply["view"]["opponent"]["board"]
    );
    assert_records_match(&parlour, &mut players);
}

#[test]
fn quit_or_kill_forfeits_and_removes_room() {
    for (leaving_seat, is_killed) in [(0, false), (1, false), (0, true), (1, true)] {
        let parlour = set_up_two_accounts();
        let mut players = Vec::from(start_room(&parlour, "mines", ""));
        let mut leaving_player = players.remove(leaving_seat);
        if !is_killed {
            leaving_player.send_line("quit");
            leaving_player.wait_for_exit();
            let name = ["Ada", "Bob"][leaving_seat];
            assert_eq!(
                parlour.run_json(&format!("stats --user {name}"))["games"]["mines"]["rivals"][0]["lost"],
                1
            );
        }
        drop(leaving_player);
        let reply = players[0].send_line("sync");
        assert_eq!(
            reply["events"],
            json!([{"type": "forfeit", "player": leaving_seat, "cause": "left"}])
        );
        assert_eq!(reply["status"], "won");
        assert!(players[0].send_line("again")["error"].as_str().unwrap().contains("closed"));
        assert!(parlour.run("watch den", "").stderr.contains("no room called"));
        assert!(
            parlour.list_data_files().iter().all(|file| !file.parent().unwrap().ends_with("rooms"))
        );
    }
}

#[cfg(unix)]
#[test]
fn stopped_process_forfeits_and_is_consistent_after_resuming() {
    let run_case = |stopped_seat: usize| {
        let parlour = set_up_two_accounts();
        let mut players = start_room(&parlour, "mines", "");
        let id = players[stopped_seat].process_id();
        let send_signal = |name| {
            parlour
                .build_program_command("/bin/sh")
                .args(["-c", &format!("kill -{name} {id}")])
                .status()
        };
        send_signal("STOP").unwrap();
        while players[1 - stopped_seat].send_line("sync")["status"] == "playing" {}
        assert_eq!(players[1 - stopped_seat].last_reply["events"][0]["cause"], "stalled");
        send_signal("CONT").unwrap();
        assert_eq!(players[stopped_seat].send_line("sync")["status"], "lost");
        assert_records_match(&parlour, &mut players);
    };
    std::thread::scope(|scope| {
        for stopped_seat in [0, 1] {
            scope.spawn(move || run_case(stopped_seat));
        }
    });
}

#[test]
fn room_rejects_other_game_third_player_and_invalid_options() {
    let parlour = set_up_two_accounts();
    let _players = start_room(&parlour, "memory", "");
    for (args, status, expected_message) in [
        ("mines --room den", 1, "is for Memory"),
        ("memory --room den", 1, "is full"),
        ("21 --room new", 2, "no game for two"),
        ("mines --room new --deal classic", 2, "fair deal"),
        ("tetris --room new --opponent hard", 2, "leave out --opponent"),
        ("memory --room \x1b[2J", 2, "control characters"),
    ] {
        let failure = parlour.run(&format!("play {args} --json"), "");
        assert!(
            failure.status == Some(status) && failure.stderr.contains(expected_message),
            "{args}: {}",
            failure.stderr
        );
    }
}

#[test]
fn piped_player_waits_for_turn_and_sees_opponent_cards() {
    let parlour = set_up_two_accounts();
    let transcript = std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut ada = parlour.start_json_game("memory --room den --user Ada --seed 5");
            ada.send_line("0 0");
            assert_eq!(list_event_types(ada.send_line("0 1")), ["flip", "miss"]);
            while ada.send_line("sync")["status"] == "playing" {}
        });
        wait_for_room(&parlour);
        parlour.capture_output("play memory --room den --plain", "1 1\nback\n")
    });
    let expected =
        ["Waiting for Ada.", "Ada flipped the", "First card: 1 1", "You left the game. Ada won."];
    let offsets = expected.map(|expected| {
        transcript.find(expected).unwrap_or_else(|| panic!("{expected}: {transcript}"))
    });
    assert!(offsets.is_sorted(), "{transcript}");
}

#[test]
fn two_terminals_join_by_menu_and_play_tetris_with_spectator() {
    let parlour = Parlour::new();
    let [mut first, mut second, mut spectator] =
        [(); 3].map(|()| Terminal::open(&parlour, "--guest"));
    first.answer_prompt("Choose", "together tetris").wait_for_text("You are in the room");
    second.answer_prompt("Choose", "12").wait_for_text("Join Guest").answer_prompt("Choose", "4");
    first.wait_for_text("You against Player 2");
    spectator.answer_prompt("Choose", "together watch").wait_for_text("Player 1 against Player 2");
    for match_score in ["The match stands at 1 to 0", "You won the match, 2 to 0"] {
        second.wait_for_text("You against Player 1");
        while !second.read_screen().contains("You lost") {
            second.send_keys(" ").receive_output(Duration::from_millis(150));
            std::thread::sleep(Duration::from_millis(130));
            while second.receive_output(Duration::ZERO) > 0 {}
        }
        first.wait_for_text("You won");
        spectator.wait_for_text("Player 1 won");
        first.wait_for_text(match_score).wait_for_prompt("Ask for the");
        second.wait_for_prompt("Ask for the").send_keys("\r").wait_for_text("Waiting for");
        first.wait_for_prompt("is ready for the").send_keys("\r").wait_for_text("You against");
    }
    first
        .send_keys("\x03")
        .wait_for_text("If you leave now")
        .send_keys("\x03")
        .wait_for_text("You left the game");
    second.wait_for_text("has left");
    spectator.wait_for_text("The room has closed");
}

#[test]
fn plain_player_gets_result_unprompted_and_cannot_move_out_of_turn() {
    let parlour = set_up_two_accounts();
    for (game, prompt) in [("mines", "Row and column:"), ("memory", "Waiting for Ada")] {
        let (mut ada, mut bob) = std::thread::scope(|scope| {
            let ada =
                scope.spawn(|| parlour.start_json_game(&format!("{game} --room den --user Ada")));
            wait_for_room(&parlour);
            let mut bob =
                Terminal::open(&parlour, &format!("play {game} --room den --user Bob --plain"));
            bob.answer_prompt("Password", PASSWORD).wait_for_text(prompt);
            (ada.join().unwrap(), bob)
        });
        if game == "memory" {
            bob.send_keys("0 0\r").wait_for_text("it is not your turn");
        }
        ada.send_line("quit");
        ada.wait_for_exit();
        bob.wait_for_text("Ada left the game. You won.")
            .wait_for_text("Against Ada you have won 1");
    }
}

#[cfg(unix)]
#[test]
fn closing_terminal_counts_as_loss() {
    use std::io::{BufRead, BufReader};
    let parlour = set_up_two_accounts();
    parlour.capture_output("--user Bob", format!("{PASSWORD}\nstay\n"));
    // `Terminal` holds a second handle to the master for reading, so it cannot close the terminal.
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let command = build_pty_command(&parlour, crate::support::BINARY, "play mines --room den");
    let mut bob = pair.slave.spawn_command(command).unwrap();
    let screen = BufReader::new(pair.master.try_clone_reader().unwrap());
    wait_for_room(&parlour);
    let mut ada = parlour.start_json_game("mines --room den --user Ada");
    assert!(screen.split(b' ').any(|word| word.unwrap().ends_with(b"give")));
    drop(pair);
    assert_eq!(ada.send_line("sync")["status"], "won");
    bob.wait().unwrap();
    assert_eq!(parlour.run_json("stats --user Bob")["games"]["mines"]["rivals"][0]["lost"], 1);
}

#[test]
fn custom_deal_is_announced_and_stays_out_of_tally() {
    for (game, options) in [("memory", "--seed 5"), ("tetris", "--board v115@vhAAgH")] {
        let parlour = set_up_two_accounts();
        let [mut ada, mut bob] = start_room(&parlour, game, options);
        for player in [&ada, &bob] {
            assert!(
                player.last_reply["text"].as_str().unwrap().contains("chose its seed or board")
            );
        }
        ada.send_line("quit");
        ada.wait_for_exit();
        assert_eq!(bob.send_line("sync")["status"], "won");
        for name in ["Ada", "Bob"] {
            assert_eq!(
                parlour.run_json(&format!("stats --user {name}"))["games"][game]["rivals"],
                json!([])
            );
        }
    }
}

#[test]
fn account_cannot_join_its_own_room_and_leaving_takes_two_presses() {
    let parlour = set_up_two_accounts();
    let mut ada = Terminal::open(&parlour, "play memory --room den --user Ada");
    ada.answer_prompt("Password", PASSWORD);
    wait_for_room(&parlour);
    let failure = parlour.run("play memory --room den --user Ada --json", PASSWORD);
    assert!(failure.status == Some(1) && failure.stderr.contains("cannot play itself"));
    let mut bob = parlour.start_json_game("memory --room den --user Bob");
    ada.wait_for_text("Esc give up").send_keys("\x1b").wait_for_text("If you leave now");
    assert_eq!(bob.send_line("show")["status"], "playing");
    ada.send_keys("\x1b").wait_for_text("Main menu");
    assert_eq!(bob.send_line("sync")["status"], "won");
}
