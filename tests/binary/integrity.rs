//! Stale logins, results whose writes are deferred, and attempts to rank unfairly.

use crate::games::{collapse_whitespace, read_statistics, run_as_user};
use crate::support::{JsonClient, PASSWORD, PLAYER_DIRECTORY, Parlour, list_files, poll_until};
use std::io::{Read, Write};

fn count_played_games(parlour: &Parlour) -> u64 {
    read_statistics(parlour, "Ada", "twenty-one")["played"].as_u64().unwrap()
}

/// Finishes the current hand, and then plays `extra_count` more.
fn play_hands(player: &mut JsonClient, extra_count: usize) {
    player.send_line("hold");
    for _ in 0..extra_count {
        player.send_line("again");
        player.send_line("hold");
    }
}

#[test]
fn stale_login_cannot_be_remembered_after_password_change() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut stale_process = parlour.build_command("--user Ada").spawn().unwrap();
    write!(stale_process.stdin.as_ref().unwrap(), "{PASSWORD}\nsettings\nstay\n").unwrap();
    let mut output = Vec::new();
    while !String::from_utf8_lossy(&output).contains("password each time") {
        let mut chunk = [0; 4096];
        let count = stale_process.stdout.as_mut().unwrap().read(&mut chunk).unwrap();
        assert!(count > 0);
        output.extend(&chunk[..count]);
    }
    run_as_user(
        &parlour,
        "Ada",
        &format!("settings\npassword\n{PASSWORD}\nbattery staple\nbattery staple"),
    );
    write!(stale_process.stdin.take().unwrap(), "on\non\n0\nsound\non\n").unwrap();
    let later_output = String::from_utf8(stale_process.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        collapse_whitespace(&later_output).contains("you play on as a guest"),
        "{later_output}"
    );
    assert!(parlour.read_file("data/accounts.json").contains(r#""staying":null"#));
    assert!(!parlour.resolve_path(PLAYER_DIRECTORY).exists());
}

#[test]
fn account_deleted_during_play_is_not_recreated() {
    for _ in 0..5 {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let script = format!("{PASSWORD}\n{}", "hold\nagain\n".repeat(300));
        std::thread::scope(|scope| {
            scope.spawn(|| parlour.capture_output("play 21 --user Ada", &script));
            let leaderboard_path = parlour.resolve_path("data/leaderboards/twenty-one.json");
            assert!(poll_until(std::time::Duration::from_millis(1), || leaderboard_path.exists()));
            run_as_user(&parlour, "Ada", &format!("settings\ndelete\n{PASSWORD}\nyes"));
        });
        assert!(!parlour.resolve_path(PLAYER_DIRECTORY).exists());
        assert!(
            !parlour.read_file("data/leaderboards/twenty-one.json").contains("0000000000000001")
        );
    }
}

#[test]
fn results_count_once_across_player_file_damage_and_repair() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let file = format!("{PLAYER_DIRECTORY}/player.json");
    let mut player = parlour.start_json_game("21 --user Ada");
    play_hands(&mut player, 0);
    let original = parlour.read_file(&file);
    parlour.write_file(&file, "{");
    play_hands(&mut player, 130);
    assert_eq!(player.send_line("stats")["stats"]["games"]["twenty-one"]["played"], 131);
    parlour.write_file(&file, original);
    play_hands(&mut player, 1);
    assert_eq!(count_played_games(&parlour), 132);
    assert!(list_files(&parlour.resolve_path(&format!("{PLAYER_DIRECTORY}/saves"))).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn results_buffered_during_full_disk_are_stored_on_recovery() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut player = parlour.start_json_game("21 --user Ada");
    crate::support::limit_file_size(player.process_id(), Some(0));
    play_hands(&mut player, 4);
    crate::support::limit_file_size(player.process_id(), None);
    player.send_line("quit");
    player.wait_for_exit();
    assert_eq!(count_played_games(&parlour), 5);
    assert_eq!(list_files(&parlour.resolve_path(&format!("{PLAYER_DIRECTORY}/past"))).len(), 5);
}

#[cfg(target_os = "linux")]
#[test]
fn game_continued_during_write_failure_is_unranked() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut player = parlour.start_json_game("mines --level expert --user Ada");
    player.send_line("8 15");
    crate::support::limit_file_size(player.process_id(), Some(0));
    for cell in 0..480 {
        player.send_line(&format!("{} {}", cell / 30, cell % 30));
    }
    let board = player.last_reply["view"]["board"].to_string().replace(['"', '[', ']', ','], "");
    assert_eq!(player.last_reply["status"], "lost");
    drop(player);
    let safe_cells = board.char_indices().filter(|&(_, symbol)| symbol != '*');
    let moves: String =
        safe_cells.map(|(cell, _)| format!("open {} {}\n", cell / 30, cell % 30)).collect();
    let transcript =
        parlour.capture_output("--user Ada --plain", format!("{PASSWORD}\nmines\nresume\n{moves}"));
    assert!(transcript.contains("You won"), "{transcript}");
    assert!(transcript.contains("Not ranked: this game had a part that could not be saved"));
}

#[test]
fn hand_dealt_while_another_is_open_is_unranked() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let finish_hand = |player: &mut JsonClient| {
        while !player.is_playing() {
            player.send_line("again");
        }
        player.send_line("hold")["text"].as_str().unwrap().to_string()
    };
    let mut first = parlour.start_json_game("21 --user Ada");
    first.send_line("reset");
    while !first.is_playing() {
        first.send_line("again");
    }
    let mut second = parlour.start_json_game("21 --user Ada");
    assert!(second.last_reply["warnings"][0].as_str().unwrap().contains("does not rank"));
    assert!(finish_hand(&mut second).contains("Not ranked: this game had another hand open"));
    assert!(!finish_hand(&mut first).contains("Not ranked"));
    assert!(!finish_hand(&mut second).contains("Not ranked"));
}

#[test]
fn oversized_journal_is_compacted() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.capture_output("play tetris --user Ada", format!("{PASSWORD}\ndrop\n"));
    let journal = list_files(&parlour.resolve_path(&format!("{PLAYER_DIRECTORY}/saves"))).remove(0);
    let padding = format!("{}\n", " ".repeat(65 << 20));
    std::fs::write(&journal, std::fs::read_to_string(&journal).unwrap() + &padding).unwrap();
    assert!(run_as_user(&parlour, "Ada", "tetris\nresume\nrecord").contains(r#""moves":["drop"]"#));
    assert!(journal.metadata().unwrap().len() < 1000);
}

#[test]
fn unwritable_directory_is_not_reported_as_locked_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.capture_output("play tetris --user Ada", format!("{PASSWORD}\ndrop\n"));
    // A directory at the lock file's path simulates a read-only data directory, since permissions
    // would not stop root.
    std::fs::remove_file(parlour.resolve_path("data/lock")).unwrap();
    std::fs::create_dir(parlour.resolve_path("data/lock")).unwrap();
    let transcript = collapse_whitespace(&run_as_user(&parlour, "Ada", "tetris\nresume"));
    assert!(transcript.contains("cannot be resumed just now: cannot write"), "{transcript}");
    assert!(!transcript.contains("another Parlour"), "{transcript}");
}
