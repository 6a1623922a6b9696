//! Minesweeper through the command line, a pipe, the protocol and a terminal.

use crate::support::Parlour;
use crate::support::pty::Terminal;
use serde_json::json;

const BOARD: &str = "*...\n....\n...*\n..*.\n";

fn set_up_board_file() -> Parlour {
    let parlour = Parlour::new();
    parlour.write_file("board.txt", BOARD);
    parlour
}

#[test]
fn deal_prints_same_layouts_as_play() {
    let parlour = Parlour::new();
    let layouts =
        parlour.capture_output("deal mines --level beginner --first 4,4 --count 2 --seed 7", "");
    let mut player = parlour.start_json_game("mines --level beginner --first 4,4 --seed 7");
    assert_eq!(layouts.split("\n\n").count(), 2);
    for layout in layouts.split("\n\n") {
        let rows: Vec<&str> = layout.lines().collect();
        assert_eq!(player.send_line("record")["record"]["setup"]["layout"], json!(rows));
        while player.is_playing() {
            player.play_hint();
        }
        assert_eq!(player.last_reply["status"], "won");
        player.send_line("again");
    }
}

#[test]
fn deal_reports_fallback_and_missing_flags() {
    let parlour = Parlour::new();
    let centre_result = parlour.run("deal mines --deal fair --first 1,1", "");
    assert_eq!((centre_result.status, centre_result.stdout.matches('*').count()), (Some(0), 3));
    assert!(centre_result.stderr.contains("No fair layout was found"));
    assert_eq!(parlour.run_json("deal mines --deal fair --first 1,1")["deal"], "classic");
    let missing_size_result = parlour.run("deal mines --rows 5", "");
    assert_eq!(missing_size_result.status, Some(2));
    assert!(missing_size_result.stderr.contains("--cols"));
}

#[test]
fn analyse_prints_odds_and_move_or_error() {
    let parlour = Parlour::new();
    parlour.write_file("fine.txt", "\u{feff}4x1x1\r\nF1HH\r\n");
    let analysis = parlour.run_json("analyse mines fine.txt");
    assert_eq!(analysis["odds"], json!([[0.5, null, 0.5, 0.0]]));
    assert_eq!((&analysis["move"], &analysis["exact"]), (&json!("open 0 3"), &json!(true)));
    assert!(
        parlour.capture_output("analyse mines fine.txt", "").contains("Best move: open 0 3 (safe)")
    );
    let failure = parlour.run("analyse mines -", "2x1x1\n2H\n");
    assert_eq!((failure.status, failure.stdout.as_str()), (Some(1), ""));
    assert!(failure.stderr.contains("the 2 at 0,0 has 1 hidden neighbour"));
}

#[test]
fn menus_prompt_for_custom_size_and_missing_column() {
    let script = "guest\nmines\nstart\ncustom\n101\n5\n6\n30\n4\n9\n2\n3\n";
    let transcript = Parlour::new().capture_output("--seed 1", script);
    for expected in
        ["rows must be", "Mines (1 to 29): 4", "row 9 is off", "Column: 3\nOpened 2,3: 0."]
    {
        assert!(transcript.contains(expected), "{expected} in {transcript}");
    }
}

#[test]
fn loss_and_review_name_safe_move() {
    let transcript =
        set_up_board_file().capture_output("play mines --board board.txt", "0 3\n0 0\nreview\n");
    assert!(transcript.contains("to guess: 2,0 was safe."), "{transcript}");
    assert!(transcript.contains("0,0 was a guess, at a risk of 50%."), "{transcript}");
}

#[test]
fn piped_win_has_no_time() {
    let parlour = set_up_board_file();
    let moves = ["0 3", "3 0", "2 2", "3 3"];
    let piped_output = parlour.capture_output("play mines --board board.txt", moves.join("\n"));
    assert!(
        piped_output.contains("You won in 4 moves!") && piped_output.contains("takes 4 (its 3BV)")
    );
    assert!(!piped_output.contains("0:0"), "{piped_output}");
}

#[test]
fn bot_wins_every_fair_game() {
    let totals = Parlour::new().run_json("bot mines --level hard --games 40 --seed 1");
    assert_eq!((&totals["games"], &totals["won"]), (&json!(40), &json!(40)));
}

#[test]
fn complex_position_with_impossible_mine_count_is_rejected() {
    let rows = format!("{}\n{}\n", "HH".repeat(15), "H2".repeat(15)).repeat(8);
    for (mine_count, expected_message) in [(1, "need at least"), (350, "room for at most")] {
        let result = Parlour::new().run("analyse mines -", format!("30x16x{mine_count}\n{rows}"));
        assert!(
            result.status == Some(1) && result.stderr.contains(expected_message),
            "{mine_count}"
        );
    }
}

#[test]
fn bot_counts_deals_without_fair_layout() {
    let run_bot = |first| {
        Parlour::new().run_json(&format!("bot mines --deal fair --games 5 --first {first}"))
    };
    assert_eq!(run_bot("1,1")["no_fair_layout"], 5);
    assert!(run_bot("0,0").get("no_fair_layout").is_none());
}

#[cfg(unix)]
#[test]
fn terminal_game_records_timing_and_review_shows_hesitation() {
    let parlour = set_up_board_file();
    let mut terminal = Terminal::open(&parlour, "play mines --board board.txt");
    terminal.wait_for_text("Esc leave").send_keys("0 3\r").wait_for_text("Opened 0,3");
    std::thread::sleep(std::time::Duration::from_millis(700));
    terminal.send_keys("3 0\rchord 1 1\r3 3\r2 2\r").wait_for_text("wasted click");
    terminal.send_keys("record game.json\r").wait_for_text("game.json.");
    let replay = parlour.run_json("replay game.json");
    assert!(replay["time_ms"].as_u64().unwrap() >= 700 && replay["3bv"] == 4, "{replay}");
    terminal.send_keys("review\r").wait_for_text("hesitated most").wait_for_text("ZiNi");
    terminal.send_keys("\r").wait_for_text("You took");
}

#[test]
fn imported_replay_is_reviewable_and_usable_as_board() {
    let parlour = Parlour::new();
    let events = "0.00 lc 4 1 (50 3)\n0.05 lr 4 1 (50 3)\n2.00 lc 1 1 (3 3)\n2.05 lr 1 1 (3 3)";
    let board = BOARD.replace('.', "0");
    parlour.write_file(
        "game.rawvf",
        format!("Width: 4\nHeight: 4\nMines: 3\nBoard:\n{board}{events}"),
    );
    let replay = parlour.run_json("replay game.rawvf --review");
    assert_eq!((&replay["status"], &replay["time_ms"]), (&json!("lost"), &json!(2000)));
    assert_eq!(
        parlour.start_json_game("mines --board game.rawvf").send_line("0 0")["status"],
        "lost"
    );
    parlour.write_file("cut.avf", [52, 0, 0, 0, 0, 3, 1]);
    let failure = parlour.run("replay cut.avf", "");
    assert!(
        failure.status == Some(1) && failure.stderr.contains("AVF file: unexpected end of file")
    );
}

/// The fixtures are the first files with timing, and must open in every later release.
#[test]
fn record_and_save_fixtures_retain_timing() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file("game.json", include_str!("../fixtures/format-3/record.json"));
    assert_eq!(parlour.run_json("replay game.json")["time_ms"], 2437);

    let save = "data/players/0000000000000001/saves/mines/d168592a7caf271d.jsonl";
    parlour.write_file(save, include_str!("../fixtures/format-3/d168592a7caf271d.jsonl"));
    let mut terminal = Terminal::open(&parlour, "play mines --level beginner --user Ada");
    terminal
        .answer_prompt("Password", crate::support::PASSWORD)
        .wait_for_text("Your game is resumed");
    terminal.send_keys("record resumed.json\r").wait_for_text("resumed.json.");
    assert_eq!(parlour.run_json("replay resumed.json")["time_ms"], 2437);
}
