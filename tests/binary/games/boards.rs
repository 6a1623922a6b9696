//! Minesweeper and Memory on the full screen.

use crate::support::pty::{DOWN, LEFT, RIGHT, Terminal, UP};
use crate::support::{PASSWORD, Parlour};
use serde_json::Value;

const EXPERT: &str = "play mines --level expert --seed 3";
const PROMPT: &str = "Row and column:";

type Position = (usize, usize);

fn encode_arrow_keys(from: Position, to: Position) -> String {
    let repeat_key = |from: usize, to: usize, keys: [&str; 2]| {
        keys[usize::from(to > from)].repeat(from.abs_diff(to))
    };
    repeat_key(from.0, to.0, [UP, DOWN]) + &repeat_key(from.1, to.1, [LEFT, RIGHT])
}

/// Returns the screen column and row of the first occurrence of `symbol`.
fn find_symbol(terminal: &Terminal, symbol: char) -> Position {
    let rows = terminal.emulator.screen().rows(0, 80).enumerate();
    let mut positions = rows.filter_map(|(row, line)| {
        Some((line.chars().position(|character| character == symbol)?, row))
    });
    positions.next().unwrap()
}

/// Runs `play` on a terminal, waits for the win, and returns the record and the transcript.
fn play_until_won(parlour: &Parlour, args: &str, play: impl Fn(&mut Terminal)) -> (Value, String) {
    let mut terminal = Terminal::open(parlour, args);
    terminal.wait_until("the board", |current| current.read_screen().contains(" left"));
    play(&mut terminal);
    terminal
        .wait_for_text("You won")
        .send_keys("record game.json\r")
        .wait_for_text("the record is in");
    assert!(terminal.emulator.screen().alternate_screen());
    assert!(terminal.send_keys("quit\r").wait_for_exit().success());
    let mut record = parlour.read_json("game.json");
    // Only a record made on a terminal has timing.
    record.as_object_mut().unwrap().remove("timing");
    (record, terminal.read_scrollback())
}

fn record_piped_game(parlour: &Parlour, args: &str, cells: &[Position]) -> Value {
    let lines = String::from_iter(cells.iter().map(|(row, col)| format!("{row} {col}\n")));
    parlour.capture_output(args, lines + "record piped.json\n");
    parlour.read_json("piped.json")
}

#[test]
fn minesweeper_record_is_same_for_keys_clicks_and_pipe() {
    let args = "play mines --level beginner --seed 3";
    let cells =
        Parlour::new().start_json_game(args.trim_start_matches("play ")).play_hints_to_end();
    let (key_record, transcript) = play_until_won(&Parlour::new(), args, |terminal| {
        let mut cursor = (4, 4);
        for &cell in &cells {
            terminal.send_keys(&encode_arrow_keys(cursor, cell)).send_keys("\r");
            cursor = cell;
        }
    });
    let (click_record, _) = play_until_won(&Parlour::new(), args, |terminal| {
        let (left, top) = find_symbol(terminal, '█');
        for (row, col) in &cells {
            terminal.click((left + 3 * col, top + row), 0);
        }
    });
    assert_eq!(key_record, record_piped_game(&Parlour::new(), args, &cells));
    assert_eq!(key_record, click_record);
    for expected in ["Cleared", "Moves: open", "You won in", "% efficient", "Time: ", "3BV/s"] {
        assert!(transcript.contains(expected), "{expected}: {transcript}");
    }
}

#[test]
fn memory_record_is_same_for_clicks_typing_and_pipe() {
    let args = "play memory --seed 3";
    let cells =
        Parlour::new().start_json_game(args.trim_start_matches("play ")).play_hints_to_end();
    let (click_record, transcript) = play_until_won(&Parlour::new(), args, |terminal| {
        let (left, top) = find_symbol(terminal, '░');
        for (row, col) in &cells {
            terminal.click((left + 7 * col, top + 4 * row), 0);
        }
    });
    let (typed_record, _) = play_until_won(&Parlour::new(), args, |terminal| {
        for (row, col) in &cells {
            terminal.send_keys(&format!("{row} {col}\r"));
        }
    });
    assert_eq!(click_record, record_piped_game(&Parlour::new(), args, &cells));
    assert_eq!(click_record, typed_record);
    assert!(
        transcript.contains("All pairs found") && transcript.contains("You won"),
        "{transcript}"
    );
}

#[test]
fn memory_is_won_by_keys() {
    let args = "play memory --pairs 2 --seed 3";
    let cells =
        Parlour::new().start_json_game(args.trim_start_matches("play ")).play_hints_to_end();
    let (record, _) = play_until_won(&Parlour::new(), args, |terminal| {
        // An arrow with no card in its direction reveals the cursor without moving it.
        terminal.send_keys(RIGHT);
        let mut cursor = (1, 1);
        for &cell in &cells[..cells.len() - 2] {
            terminal.send_keys(&encode_arrow_keys(cursor, cell)).send_keys(" ");
            cursor = cell;
        }
        let [first, second] = cells[cells.len() - 2..] else { unreachable!() };
        let encode_keys_towards = |from: Position, to: Position| {
            encode_arrow_keys(from, if from.0 == to.0 { to } else { (to.0, from.1) })
        };
        terminal
            .send_keys(&encode_arrow_keys(cursor, first))
            .send_keys("\r")
            .send_keys(&encode_keys_towards(first, second))
            .send_keys("\r");
    });
    assert_eq!(record["moves"].as_array().unwrap().len(), cells.len());
}

#[test]
fn prompt_accepts_all_commands_and_pages_long_output() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, EXPERT);
    terminal
        .wait_for_text(PROMPT)
        .send_keys("8\r")
        .wait_for_text("Column:")
        .send_keys("15\r")
        .wait_for_text("Opened 8,15");
    terminal.send_keys("?").wait_for_text("Hint: open").wait_for_text("99 mines left");
    terminal.send_keys("f 0 0; F 0 1\r").wait_for_text("97 mines left");
    terminal.send_keys("nonsense 漢\r").wait_for_text("is not a move");
    terminal.send_keys("help\r").wait_for_text("flag R C");
    assert!(!terminal.read_screen().contains('█'));
    terminal.send_keys("\r").wait_for_text("█");
    terminal
        .send_keys("reset\r")
        .wait_for_text("Abandon this game?")
        .send_keys("yes\r")
        .wait_for_text("99 mines left");
    terminal.send_keys("menu\r").wait_for_prompt("Choose");

    assert!(terminal.send_keys("quit\r").wait_for_exit().success());
}

#[test]
fn cursor_move_writes_under_100_bytes() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open_with_env(&parlour, EXPERT, &[("COLORTERM", "truecolor")]);
    // The clock has not started, so nothing else is written.
    terminal.wait_for_text(PROMPT).send_keys(UP).wait_for_text(">■");
    for key in [LEFT, UP, RIGHT, DOWN] {
        let start = find_symbol(&terminal, '■');
        let initial_length = terminal.raw_output.len();
        terminal.send_keys(key).wait_until("the cursor", |current| {
            current.read_screen().contains('■') && find_symbol(current, '■') != start
        });
        assert!(terminal.raw_output.len() - initial_length < 100);
    }
}

#[test]
fn screen_mode_follows_flag_and_setting() {
    let is_full_screen = |args: &str, lines: &[&str]| {
        let parlour = Parlour::new();
        let mut terminal = Terminal::open(&parlour, args);
        for line in lines {
            terminal.answer_prompt("Choose", line);
        }
        terminal.wait_for_text(PROMPT).emulator.screen().alternate_screen()
    };
    assert!(is_full_screen("play mines --level hard", &[]));

    assert!(!is_full_screen("--guest --screen scrolling", &["mines", "start", "expert"]));
    assert!(!is_full_screen("play mines --level expert --screen fixed --plain", &[]));
    let setting =
        ["settings", "games", "mines", "screen", "scrolling", "menu", "mines", "start", "easy"];
    assert!(!is_full_screen("--guest", &setting));
}

#[test]
fn every_exit_path_restores_terminal_and_saves_game() {
    let parlour = Parlour::with_accounts(&["ann"]);
    for (flag_count, exit_input) in (0..).zip(["\x1b", "\x03", "\x04", "TERM", "HUP"]) {
        let mut terminal = Terminal::open(&parlour, "play mines --level expert --user ann");
        terminal
            .answer_prompt("Password", PASSWORD)
            .wait_for_text(&format!("{} mines left", 99 - flag_count));
        if flag_count == 0 {
            terminal.send_keys("8 15\r").wait_for_text("Opened 8,15");
        }
        terminal
            .resize(4, 20)
            .wait_for_text("too small")
            .resize(30, 100)
            .wait_for_text("Press Enter to go on")
            .send_keys("\r");
        terminal
            .send_keys(&format!("f 0 {flag_count}\r"))
            .wait_for_text(&format!("{} mines left", 98 - flag_count));
        match exit_input {
            "TERM" | "HUP" => terminal.send_signal(exit_input),
            "\x04" => terminal.send_keys(exit_input),
            _ => terminal.send_keys(exit_input).wait_for_prompt("Choose").send_keys("quit\r"),
        };
        terminal.wait_for_exit();
    }
}

#[test]
fn ctrl_z_restores_terminal_and_fg_reconfigures_it() {
    let parlour = Parlour::new();
    let variables = [("PS1", "shell:"), ("PARLOUR", crate::support::BINARY)];
    let mut terminal = Terminal::open_program(&parlour, "/bin/sh", "-i", &variables);
    let has_mouse = |terminal: &Terminal| {
        terminal.emulator.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    };
    terminal.answer_prompt("shell", &format!("$PARLOUR {EXPERT}")).wait_for_text(PROMPT);
    assert!(has_mouse(&terminal));
    terminal.send_keys("\x1a").wait_for_prompt("shell");
    assert!(!has_mouse(&terminal) && !terminal.emulator.screen().alternate_screen());
    terminal.send_keys("fg\r").wait_for_text("99 mines left");
    assert!(has_mouse(&terminal));
    terminal.send_keys("quit\r").wait_for_text("Goodbye");
}

#[test]
fn type_ahead_survives_entering_and_leaving_full_screen() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "--guest --seed 3");
    terminal
        .wait_for_prompt("Choose")
        .send_keys("mines\rstart\rexpert\r\r8 15\rf 0 0\rf 0 1\rf 0 2\rmenu\rquit\r");
    assert!(terminal.wait_for_exit().success());
    assert!(terminal.read_scrollback().contains("96 mines left"));
}
