//! Replays, reviews and practice.

use crate::games::{collapse_whitespace, read_statistics, run_as_user};
use crate::support::{PASSWORD, Parlour};
use serde_json::{Value, json};

const PRACTICE_FILE: &str = "data/players/0000000000000001/practice.json";

/// Builds a record whose third move opens a mine, although 2,0 is safe.
fn build_lost_record() -> Value {
    let layout = ["*...", "....", "...*", "..*."];
    let setup = json!({"level": "custom", "rows": 4, "cols": 4, "mines": 3, "deal": "given", "layout": layout});
    json!({"format": 1, "game": "mines", "rules": 1, "setup": setup, "seed": "1", "moves": ["open 0 3", "flag 0 0", "open 2 3"]})
}

fn set_up_lost_game() -> Parlour {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file("game.json", build_lost_record().to_string());
    parlour.write_file("board.txt", "*...\n....\n...*\n..*.");
    parlour.capture_output(
        "play mines --board board.txt --user Ada",
        format!("{PASSWORD}\n0 3\n2 3\n"),
    );
    parlour
}

fn run_json_practice(parlour: &Parlour, args: &str, lines: &str) -> Vec<Value> {
    let output = parlour.capture_output(&format!("practice {args} --json"), lines);
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn review_marks_played_move_and_better_move() {
    let review = set_up_lost_game().capture_output("replay game.json --review", "");
    let row = review.lines().find(|line| line.contains(">X<")).unwrap();
    assert!(row.trim_start().starts_with("2 >S<"), "{review}");
    assert!(review.contains("It was at move 3."), "{review}");
    assert!(collapse_whitespace(&review).contains("Better move: open 2 0."), "{review}");
}

#[test]
fn script_navigates_replay_and_takes_over_at_mistake() {
    let script = "last\nprevious\nmove 1\nmove 9\nfirst\nmistake\nmistake\nspeed 99\ntake over\n2 0\nrecord\n";
    let transcript = set_up_lost_game().capture_output("replay game.json --step --plain", script);
    let positions: Vec<_> = transcript
        .lines()
        .filter_map(|line| line.strip_prefix("Move ")?.split_once(" of 3 ("))
        .map(|(position, _)| position)
        .collect();
    assert_eq!(positions, ["0", "3", "2", "1", "1", "0", "2", "2", "2"]);
    for expected in [
        "they go up to 3",
        "no mistake after",
        "is not a speed",
        r#"["open 0 3","flag 0 0","open 2 0"]"#,
    ] {
        assert!(transcript.contains(expected), "{expected}: {transcript}");
    }
}

#[cfg(unix)]
#[test]
fn keys_control_full_screen_replay() {
    let parlour = set_up_lost_game();
    let mut terminal = crate::support::pty::Terminal::open(&parlour, "replay game.json");
    for (keys, expected) in [
        ("", "Move 0 of 3"),
        ("\x1b[C", "Move 1 of 3"),
        ("\x1b[6~", "X is your move"),
        ("\x1b[H", "Move 0 of 3"),
        ("\x1b[A\x1b[A", "4×"),
        (" ", "Move 3 of 3"),
    ] {
        terminal.send_keys(keys).wait_for_text(expected);
    }
}

#[cfg(unix)]
#[test]
fn full_height_tetris_replay_jumps_to_first_mistake() {
    let parlour = Parlour::new();
    parlour.write_file(
        "game.json",
        include_str!("../fixtures/format-1/records/tetris-marathon-live.json"),
    );
    let mut terminal = crate::support::pty::Terminal::open(&parlour, "replay game.json");
    terminal.wait_for_text("Piece 0 of").send_keys("\x1b[6~").wait_for_text("You put the piece");
}

#[test]
fn mistake_becomes_puzzle_and_is_rescheduled() {
    let parlour = set_up_lost_game();
    let initial_statistics = read_statistics(&parlour, "Ada", "mines");
    let replies = run_json_practice(
        &parlour,
        "mines --user Ada",
        &format!("{PASSWORD}\nflag 0 0\n2 0\n2 1\nnext\n"),
    );
    assert_eq!(replies[0]["puzzle"]["source"], "own");
    assert_eq!(replies[0]["view"]["board"], json!(["?100", "?111", "????", "????"]));
    assert_eq!(replies[1]["verdict"], Value::Null);
    assert_eq!(replies[2]["verdict"]["right"], true);
    assert_eq!(replies[3]["ok"], false);
    assert_eq!(replies[4]["puzzle"]["source"], "made");

    assert_eq!(
        run_json_practice(&parlour, "mines --user Ada", PASSWORD)[0]["puzzle"]["source"],
        "made"
    );
    assert_eq!(read_statistics(&parlour, "Ada", "mines"), initial_statistics);
    let page = run_as_user(&parlour, "Ada", "10\nprogress");
    assert!(page.contains("0 due now, of 1 mistake") && page.contains("1 of 1"), "{page}");
}

#[test]
fn same_seed_generates_same_puzzles_with_correct_hints() {
    let parlour = Parlour::new();
    for subject in ["mines", "twenty-one", "tetris", "det"] {
        let args = format!("{subject} --seed 5");
        let hint = run_json_practice(&parlour, &args, "next\nhint\n").remove(2);
        let line = hint["hint"]["move"].as_str().unwrap();
        let reply = run_json_practice(&parlour, &args, &format!("next\n{line}\n")).remove(2);
        assert_eq!(reply["verdict"]["right"], true, "{reply}");
    }
    assert!(parlour.list_data_files().is_empty());
}

#[test]
fn damaged_practice_file_is_nonfatal_and_restorable() {
    let parlour = set_up_lost_game();
    run_json_practice(&parlour, "mines --user Ada", PASSWORD);
    let original = parlour.read_file(PRACTICE_FILE);
    parlour.write_file(PRACTICE_FILE, "{");
    let replies = run_json_practice(&parlour, "det --user Ada", &format!("{PASSWORD}\n1\n"));
    assert!(replies[0]["warnings"][0].as_str().unwrap().contains("practice.json is damaged"));
    assert!(replies[1]["verdict"]["right"].is_boolean());
    assert_eq!(parlour.read_file(PRACTICE_FILE), "{");
    assert!(
        run_as_user(&parlour, "Ada", "practice\nrestore")
            .contains("1 puzzle due, from your own games")
    );
    assert_eq!(parlour.read_file(PRACTICE_FILE), original);
}

/// The fixture's `help` field has a value that format 1 lacks.
#[test]
fn format_2_record_fixture_replays() {
    let record = include_str!("../fixtures/format-2/record.json");
    let reply: Value =
        serde_json::from_str(&Parlour::new().capture_output("replay - --json", record)).unwrap();
    assert_eq!(reply["status"], "lost");
}

/// The fixture was written by the first release with Practice, and must open in every later
/// release.
#[test]
fn practice_fixture_opens_and_is_exported() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file(PRACTICE_FILE, include_str!("../fixtures/format-2/practice.json"));
    let first_reply = run_json_practice(&parlour, "mines --user Ada", PASSWORD).remove(0);
    assert_eq!(first_reply["view"]["board"], json!(["?100", "?111", "????", "????"]));
    run_as_user(&parlour, "Ada", "settings\nexport\nall.json");
    let export = parlour.read_json("all.json");
    assert_eq!(export["practice"]["determinant"]["kinds"]["2x2"]["all"]["tried"], 1);
}

#[test]
fn theme_command_works_in_games_practice_and_replays() {
    let parlour = set_up_lost_game();
    for command in ["play mines", "practice mines", "practice det", "replay game.json --step"] {
        let transcript = parlour.capture_output(command, "theme night\ntheme\nhelp\n");
        for expected in ["Done: the theme is now Night.", "The theme is Night.", "theme [NAME]"] {
            assert!(transcript.contains(expected), "{command}: {transcript}");
        }
    }
    assert_eq!(run_json_practice(&parlour, "mines", "theme night\n")[1]["ok"], true);
}

#[test]
fn tetris_replay_and_review_count_pieces() {
    let parlour = Parlour::new();
    let moves =
        "wait 300\nleft 3\nwait 200\ndrop\nwait 100\ncw drop\ndrop\ndrop\nrecord game.json\n";
    parlour.capture_output("play tetris --level marathon --seed 2", moves);
    let replay =
        parlour.capture_output("replay game.json --step", "next\npiece 3\nmove 7\npiece 5\n");
    for expected in ["Piece 1: left 3 drop\n", "Piece 3 of 4", "Piece 2 of 4", "they go up to 4"] {
        assert!(replay.contains(expected), "{expected} in {replay}");
    }
    let review = parlour.capture_output("replay game.json --review", "");
    assert!(review.contains("Piece 2: The Z in columns 4 to 5 buried a hole."), "{review}");
}

#[cfg(target_os = "linux")]
#[test]
fn answers_during_write_failure_are_stored_once_after_recovery() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut client = parlour.start_json_client("practice det --kind 2x2 --user Ada");
    let answer_puzzle = |client: &mut crate::support::JsonClient| {
        client.send_line("1000");
        client.send_line("next");
    };
    answer_puzzle(&mut client);
    for answers_after_recovery in [true, false] {
        crate::support::limit_file_size(client.process_id(), Some(0));
        answer_puzzle(&mut client);
        answer_puzzle(&mut client);
        crate::support::limit_file_size(client.process_id(), None);
        if answers_after_recovery {
            answer_puzzle(&mut client);
        }
    }
    client.send_line("quit");
    client.wait_for_exit();
    let practice_json = parlour.read_json(PRACTICE_FILE);
    assert_eq!(practice_json["subjects"]["determinant"]["kinds"]["2x2"]["all"]["tried"], 6);
}

#[test]
fn theme_command_warns_about_invalid_theme() {
    let parlour = Parlour::new();
    parlour.write_file("data/themes/plum.json", r#"{"format": 1,}"#);
    assert!(parlour.capture_output("play mines", "theme\n").contains("a theme is skipped"));
}
