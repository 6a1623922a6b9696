//! No time is forged, and no daily challenge is forfeited or revealed by accident.

use std::time::Duration;

use crate::games::{collapse_whitespace, list_past_games, run_as_user};
use crate::support::pty::Terminal;
use crate::support::{PASSWORD, Parlour};

const F2: &str = "\x1bOQ";

/// Starts a game that `0 0`, `0 2` and `0 4` win.
fn start_three_move_game(parlour: &Parlour, flags: &str) -> Terminal {
    parlour.write_file("board.txt", ".*.*.\n");
    let mut terminal =
        Terminal::open(parlour, &format!("play mines --board board.txt --user Ada {flags}"));
    terminal.answer_prompt("Password", PASSWORD);
    terminal
}

/// Sends `line` no sooner after its prompt than a person could.
fn type_line<'a>(terminal: &'a mut Terminal, line: &str) -> &'a mut Terminal {
    terminal.wait_for_prompt("Row and column");
    std::thread::sleep(Duration::from_millis(50));
    terminal.answer_prompt("Row and column", line)
}

#[test]
fn move_is_rejected_while_board_is_hidden_and_paused_game_sets_no_time() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut terminal = start_three_move_game(&parlour, "");
    terminal.wait_for_text("Esc leave").send_keys("0 0\r").wait_for_text("Opened 0,0");
    for line in ["0 2", "0", "hint", "undo", "look 0 0"] {
        terminal
            .send_keys("pause\r")
            .wait_until("the error to go", |terminal| !terminal.read_screen().contains("Error"));
        terminal
            .wait_for_text("Paused")
            .send_keys(&format!("{line}\r"))
            .wait_for_text("the game is paused");
    }
    terminal
        .send_keys("\r")
        .wait_until("the board", |terminal| {
            !terminal.read_screen().to_lowercase().contains("paused")
        })
        .send_keys("0 4\r")
        .wait_for_text("Opened 0,4");
    terminal.send_keys("0 2\r").wait_for_text("sets no time, since it was paused");
    assert!(!list_past_games(&parlour, "Ada", "mines")[0].contains("0:0"));
}

#[test]
fn move_ends_pause_in_json() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("mines --level expert --first 8,8");
    player.send_line("pause");
    assert_eq!(player.send_line("8 8")["status"], "playing");
    assert!(!player.last_reply["error"].to_string().contains("paused"));
}

#[test]
fn several_moves_at_once_set_no_time() {
    for flags in ["", "--screen scrolling", "--plain"] {
        for keys in ["0 0; 0 2; 0 4\r".into(), format!("{}0 0\r0 2\r0 4\r", "f 0 1\r".repeat(20))] {
            let parlour = Parlour::with_accounts(&["Ada"]);
            let mut terminal = start_three_move_game(&parlour, flags);
            terminal
                .wait_for_text("Row and column")
                .send_keys(&keys)
                .wait_for_text("You won")
                .wait_for_text("several moves were entered at once");
            assert!(!list_past_games(&parlour, "Ada", "mines")[0].contains("0:0"));
        }
    }
}

#[test]
fn typed_moves_set_time() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut terminal = start_three_move_game(&parlour, "--screen scrolling");
    for line in ["0 0", "0 2", "0 4"] {
        type_line(&mut terminal, line);
    }
    terminal.wait_for_text("Time: 0:");
}

#[test]
fn daily_is_neither_revealed_nor_unranked_by_record_or_share() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let transcript = collapse_whitespace(&run_as_user(
        &parlour,
        "Ada",
        "daily mines\nrecord\nrecord out.json\nshare",
    ));
    assert_eq!(transcript.matches("once this daily has ended").count(), 2);
    for absent_text in ["layout", "--seed", "off the leaderboard"] {
        assert!(!transcript.contains(absent_text), "{transcript}");
    }
    assert!(transcript.contains("type daily mines") && !parlour.resolve_path("out.json").exists());
}

#[test]
fn key_that_forfeits_daily_must_be_pressed_twice() {
    for (game, key) in [("mines", F2), ("tetris", F2), ("tetris", "r")] {
        let mut terminal = Terminal::open(&Parlour::new(), "--guest");
        terminal.answer_prompt("Choose", &format!("daily {game}")).wait_for_text("· Daily");
        terminal.send_keys("?").wait_for_text("challenge unranked");
        // Tetris ignores its restart key while the key that started the game may be held.
        std::thread::sleep(Duration::from_millis(if key == "r" { 800 } else { 0 }));
        terminal.send_keys(key).wait_for_text("gives up today's challenge");
        assert!(
            terminal.read_screen().contains("· Daily") && !terminal.read_screen().contains("Hint:")
        );
        terminal
            .send_keys(F2)
            .wait_until("a regular game", |terminal| !terminal.read_screen().contains("· Daily"));
    }
}

#[test]
fn line_that_forfeits_daily_must_be_repeated_only_on_full_screen() {
    for line in ["new\r", "retry\r"] {
        let mut terminal = Terminal::open(&Parlour::new(), "--guest");
        terminal.answer_prompt("Choose", "daily mines").wait_for_text("· Daily");
        terminal.send_keys(line).wait_for_text("gives up today's challenge");
        // Any other line withdraws the request.
        terminal
            .send_keys("look 8 8\r")
            .wait_for_text("8,8 is")
            .send_keys(line)
            .wait_for_text("gives up today's challenge");
        assert!(terminal.read_screen().contains("· Daily"));
        terminal
            .send_keys(line)
            .wait_until("a regular game", |terminal| !terminal.read_screen().contains("· Daily"));
    }
    let transcript = run_as_user(&Parlour::with_accounts(&["Ada"]), "Ada", "daily mines\nnew");
    assert!(collapse_whitespace(&transcript).contains("moved to Past games"), "{transcript}");
}

#[test]
fn shared_command_is_written_in_one_piece() {
    let seed = u64::MAX;
    let mut terminal = Terminal::open(
        &Parlour::new(),
        &format!("play mines --level intermediate --first 8,8 --seed {seed}"),
    );
    terminal.wait_for_text("Esc leave").send_keys("share\r").wait_for_text("to go back");
    let command =
        format!("parlour play mines --level intermediate --deal fair --first 8,8 --seed {seed}");
    assert!(terminal.decode_raw_output().contains(&command));
    assert_eq!(terminal.emulator.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    terminal
        .send_keys("\r")
        .wait_for_text("Esc leave")
        .send_keys("record\r")
        .wait_for_text("layout");
    assert!(terminal.send_keys("quit\r").wait_for_exit().success());
}
