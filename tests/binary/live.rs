//! Real-time Tetris on a pseudo-terminal. Without colour, the screen draws pieces as letters.

use crate::games::run_as_user;
use crate::support::pty::{LEFT, Terminal, build_pty_command};
use crate::support::{BINARY, PASSWORD, Parlour, poll_until};
use portable_pty::{PtySize, native_pty_system};
use std::io::Read;
use std::time::{Duration, Instant};

/// Arguments whose seed deals J, I, T, O, Z, L, S.
const MARATHON_ARGS: &str = "play tetris --level marathon --seed 1";
const NO_COLOR_ENV: &[(&str, &str)] = &[("NO_COLOR", "1")];
const J_AT_LEFT_WALL: &str = "│JJJJJJ . . . . . . .│";
const J_AT_RIGHT_WALL: &str = "│ . . . . . . .JJJJJJ│";

fn start_game(parlour: &Parlour, args: &str) -> Terminal {
    Terminal::start_game(parlour, args, NO_COLOR_ENV, "P pause")
}

/// Returns keys that top out in the middle. The soft drop between the hard drops distinguishes them
/// from a held Space.
fn build_top_out_keys() -> String {
    " \x1b[B".repeat(40)
}

/// Processes all output for `duration_ms`.
fn drain_output(terminal: &mut Terminal, duration_ms: u64) {
    let deadline = Instant::now() + Duration::from_millis(duration_ms);
    while let Some(remaining) = deadline.checked_duration_since(Instant::now()) {
        terminal.receive_output(remaining);
    }
}

#[test]
fn live_game_replays_exactly() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    assert!(terminal.emulator.screen().alternate_screen());
    terminal
        .send_keys(&LEFT.repeat(3))
        .wait_for_text(J_AT_LEFT_WALL)
        .wait_for_text("│:::::: . . . . . . .│");
    terminal.wait_for_text("0:01").send_keys(" \x1b[B c. ").wait_for_text("│JJJJJJIIIIIIII .OOOO│");
    terminal.send_keys("ch").wait_for_text("Not ranked").wait_for_text("<>");
    terminal.send_keys("hz\x1b[C\x1b[C\x1b[C ").wait_for_text("SINGLE");
    terminal.send_keys(&build_top_out_keys()).wait_for_text("GAME OVER");
    terminal.send_keys("1\r2\r").wait_for_text("Play again?").wait_for_text("Not ranked");
    let screen = terminal.read_screen();
    terminal.send_keys("record live.json\rquit\r");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.count_occurrences("\x1b[?1049h"), 1, "late keys started another game");

    let view = parlour.run_json("replay live.json")["view"].clone();
    assert!(screen.contains(&format!("score {}, 1", view["score"])), "{screen}");
    let bottom_row = view["board"][19].as_str().unwrap().chars();
    let expected_row: String = bottom_row
        .map(|cell| if cell == '.' { " .".into() } else { format!("{cell}{cell}") })
        .collect();
    assert!(screen.contains(&expected_row) && view["time_ms"].as_u64() >= Some(1000));
    let record = parlour.read_json("live.json");
    assert_eq!(record["setup"]["clock"], "live");
    assert!(record["help"].as_array().unwrap().contains(&"hint".into()));
}

#[test]
fn pause_hides_pieces_and_stops_game() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    terminal.send_keys(" p").wait_for_text("PAUSED").wait_for_text("Pieces 1");
    drain_output(&mut terminal, 100);
    assert!(!["JJ", "II", "TT", "::"].iter().any(|cells| terminal.read_screen().contains(cells)));
    let output_length = terminal.raw_output.len();
    drain_output(terminal.send_keys("  "), 1200);
    assert_eq!(terminal.raw_output.len(), output_length);
    terminal.send_keys("p").wait_for_text("│ . . .JJJJJJ . . . .│").wait_for_text("Pieces 1");
}

#[test]
fn move_redraws_only_changed_cells() {
    let parlour = Parlour::new();
    let mut terminal =
        Terminal::open_with_env(&parlour, MARATHON_ARGS, &[("COLORTERM", "truecolor")]);
    terminal.wait_for_text("P pause").send_keys(" x").wait_for_text("│ · · · · ·░░ · · · ·│");
    // Use the median, since a clock update may coincide with one of the moves.
    let mut sizes = [(); 3].map(|()| {
        drain_output(&mut terminal, 50);
        terminal.send_keys(LEFT).receive_output(Duration::from_secs(30))
    });
    sizes.sort_unstable();
    assert!((1..200).contains(&sizes[1]), "{sizes:?}");
    assert_eq!(terminal.count_occurrences("\x1b[2J"), 1);
}

#[test]
fn resize_redraws_and_small_window_pauses() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    terminal.resize(10, 30).wait_for_text("It needs 46x24.").send_keys("p ");
    drain_output(&mut terminal, 200);
    terminal.resize(24, 46).wait_for_text("PAUSED").wait_for_text("Esc leave");
    terminal
        .resize(40, 120)
        .wait_for_text("Pieces 0")
        .send_keys("p,")
        .wait_for_text(J_AT_LEFT_WALL);
    terminal.emulator.screen_mut().set_size(24.try_into().unwrap(), 80.try_into().unwrap());
    terminal.master.resize(PtySize { rows: 0, cols: 0, ..PtySize::default() }).unwrap();
    terminal.wait_for_text("P pause").send_keys(".").wait_for_text(J_AT_RIGHT_WALL);
}

#[test]
fn resize_is_detected_after_intervening_prompt() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, "play tetris");
    terminal
        .send_keys(&build_top_out_keys())
        .wait_for_text("Play again?")
        .send_keys("again\r")
        .wait_for_text("P pause");
    terminal.resize(10, 30).wait_for_text("too small");
}

#[test]
fn q_escape_and_ctrl_c_leave_and_ctrl_d_quits() {
    for key in ["q", "\x1b", "\x03", "\x04"] {
        let parlour = Parlour::new();
        let mut terminal = start_game(&parlour, "play tetris");
        terminal.send_keys(key);
        if key != "\x04" {
            terminal.answer_prompt("", "quit");
        }
        assert!(terminal.wait_for_exit().success(), "{key:?}");
        assert_eq!(
            (terminal.count_occurrences("\x1b[>15u"), terminal.count_occurrences("\x1b[<u")),
            (1, 1)
        );
    }
}

#[test]
fn sigterm_restores_terminal() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    assert!(!terminal.send_signal("TERM").wait_for_exit().success());
    assert_eq!(terminal.count_occurrences("\x1b[<u"), 1);
}

#[test]
fn process_exits_on_hangup_with_or_without_signal() {
    for is_controlling in [true, false] {
        let parlour = Parlour::new();
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = build_pty_command(&parlour, BINARY, MARATHON_ARGS);
        command.set_controlling_tty(is_controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut reader = pair.master.try_clone_reader().unwrap();
        let mut output = Vec::new();
        while !output.ends_with(b"Score") {
            let mut byte = [0];
            reader.read_exact(&mut byte).unwrap();
            output.extend(byte);
        }
        drop((reader, pair.master));
        let has_exited =
            poll_until(Duration::from_millis(10), || child.try_wait().unwrap().is_some());
        if !has_exited {
            child.kill().unwrap();
        }
        assert!(has_exited);
    }
}

#[test]
fn ctrl_z_restores_terminal_until_fg() {
    let parlour = Parlour::new();
    parlour.write_file(
        "job.sh",
        format!("set -m\n'{BINARY}' {MARATHON_ARGS}\nprintf stopped:\nread line\nfg\n"),
    );
    let mut terminal = Terminal::open_program(&parlour, "/bin/sh", "job.sh", NO_COLOR_ENV);
    terminal.wait_for_text("P pause").send_keys("\x1a").wait_for_text("stopped:");
    assert!(!terminal.emulator.screen().alternate_screen());
    terminal
        .send_keys("echoed")
        .wait_for_text("stopped:echoed")
        .send_keys("\r")
        .wait_for_text("PAUSED");
    terminal.send_keys("p,").wait_for_text(J_AT_LEFT_WALL).send_keys("\x04");
    assert!(terminal.wait_for_exit().success());
}

#[test]
fn sigstop_pauses_game() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    terminal
        .send_signal("STOP")
        .send_signal("CONT")
        .wait_for_text("PAUSED")
        .send_keys("p,")
        .wait_for_text(J_AT_LEFT_WALL);
}

#[test]
fn held_direction_repeats_through_rotation_with_release_reports() {
    let right = "\x1b[C";
    let right_release = "\x1b[1;1:3C";
    let x_tap = "\x1b[120u\x1b[120;1:3u";
    // The game detects release support from the query response, or else from the first release.
    for (query_response, release) in [("\x1b[?15u\x1b[?62c", ""), ("", right_release)] {
        let parlour = Parlour::new();
        let mut terminal = Terminal::open_with_env(&parlour, MARATHON_ARGS, NO_COLOR_ENV);
        terminal.send_keys(query_response).wait_for_text("P pause");
        terminal.send_keys(release).send_keys(right).wait_for_text(J_AT_RIGHT_WALL);
        terminal
            .send_keys(x_tap)
            .send_keys(x_tap)
            .send_keys(x_tap)
            .wait_for_text("│ . . . . . . . .JJJJ│");
        terminal.send_keys(right_release).send_keys("\x1b[D\x1b[1;1:3D");
        drain_output(&mut terminal, 500);
        terminal.wait_for_text("│ . . . . . . .JJJJ .│");
    }
}

#[test]
fn press_moves_once_and_unknown_keys_are_ignored_without_release_reports() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    terminal
        .send_keys(LEFT)
        .send_keys("\x1b[E")
        .wait_for_text("0:01")
        .wait_for_text("│ . .JJJJJJ . . . . .│");
}

#[test]
fn rebound_keys_apply_and_killed_game_resumes_paused() {
    let parlour = Parlour::with_accounts(&["ann"]);
    run_as_user(&parlour, "ann", "tetris\ncontrols\nwasd\ndrop enter");
    let mut terminal = start_game(&parlour, &format!("{MARATHON_ARGS} --user ann"));
    terminal
        .wait_for_text("Enter drop")
        .send_keys("aaa\r")
        .wait_for_text("Pieces 1")
        .wait_for_text("0:02");
    terminal.send_signal("KILL").child.wait().unwrap();

    let mut terminal = Terminal::open_with_env(&parlour, "--user ann", NO_COLOR_ENV);
    terminal
        .answer_prompt("Password", PASSWORD)
        .answer_prompt("Choose", "tetris")
        .answer_prompt("Choose", "resume");
    terminal
        .wait_for_text("PAUSED")
        .wait_for_text("Pieces 1")
        .send_keys("p")
        .wait_for_text("│JJJJJJ:::::::: . . .│");
    assert!(!terminal.read_screen().contains("0:00"));
}

#[test]
fn turn_based_timed_and_plain_flags_select_line_input() {
    for flag in ["--turn-based --screen scrolling", "--timed --screen scrolling", "--plain"] {
        let parlour = Parlour::new();
        let mut terminal = Terminal::open(&parlour, &format!("{MARATHON_ARGS} {flag}"));
        terminal.answer_prompt("Move the J", "drop").answer_prompt("Move the I", "quit");
        assert!(terminal.wait_for_exit().success());
        assert_eq!(terminal.count_occurrences("\x1b[?1049h"), 0);
    }
}

#[test]
fn late_key_release_does_not_reach_next_prompt() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open_with_env(&parlour, MARATHON_ARGS, NO_COLOR_ENV);
    terminal
        .send_keys("\x1b[?15u\x1b[?62c")
        .wait_for_text("P pause")
        .send_keys("\x1b[113;1:3u\x1b[113u");
    terminal.wait_until("the final query", |terminal| {
        terminal.count_occurrences("\x1b[=0u\x1b[c") == 1
    });
    terminal
        .send_keys("\x1b[113;1:3u\x1b[?62c")
        .answer_prompt("Choose", "about")
        .wait_for_text("About Parlour");
}

#[test]
fn live_game_resumed_as_text_is_unranked() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    start_game(&parlour, "play tetris --user Ada")
        .send_keys(" q")
        .answer_prompt("Choose", "quit")
        .wait_for_exit();
    crate::games::run_as_user(&parlour, "Ada", "tetris\nresume");
    let mut terminal = Terminal::open(&parlour, "--user Ada");
    terminal
        .answer_prompt("Password", PASSWORD)
        .answer_prompt("Choose", "tetris")
        .answer_prompt("Choose", "resume");
    terminal
        .wait_for_text("P pause")
        .send_keys(&format!("p{}", build_top_out_keys()))
        .wait_for_text("that was not played");
}

#[test]
fn displayed_drop_survives_kill() {
    for level in ["--level sprint", "--opponent master"] {
        let parlour = Parlour::with_accounts(&["ann"]);
        let mut terminal =
            start_game(&parlour, &format!("play tetris {level} --seed 1 --user ann"));
        terminal.send_keys(", ").wait_for_text("│JJJJJJ:::::::: . . .│").child.kill().unwrap();
        terminal.child.wait().unwrap();
        let transcript = crate::games::run_as_user(&parlour, "ann", "tetris\nresume");
        assert!(transcript.contains("│JJJJJJ:::::::: . . .│"), "{transcript}");
    }
}

#[test]
fn restart_key_works_during_and_after_game() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, MARATHON_ARGS);
    terminal.send_keys(" ").wait_for_text("Pieces 1").send_keys("r").wait_for_text("Pieces 0");
    terminal
        .send_keys(&(build_top_out_keys() + "r"))
        .send_keys(" p")
        .wait_for_text("PAUSED")
        .wait_for_text("I 1   O 0   T 0");
    assert_eq!(terminal.count_occurrences("\x1b[?1049h"), 1);
}

#[test]
fn live_opponent_moves_independently_and_game_replays() {
    let parlour = Parlour::new();
    let mut terminal = start_game(&parlour, "play tetris --opponent master --seed 1");
    terminal
        .send_keys("y")
        .wait_for_text("0:02")
        .send_keys(&build_top_out_keys())
        .wait_for_text("Play again?");
    terminal.send_keys("record live.json\rquit\r").wait_for_exit();
    let final_state = parlour.run_json("replay live.json");
    assert_eq!(final_state["status"], "lost");
    assert!(final_state["view"]["opponent"]["pieces"].as_u64() > Some(0), "{final_state}");
}

#[test]
fn shared_keyboard_controls_each_piece_separately() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "play tetris --opponent friend --seed 2");
    terminal.wait_for_text("Player 1 against Player 2").send_keys("a\x1b[C\r");
    while !terminal.read_screen().contains("Player 1 won") {
        std::thread::sleep(Duration::from_millis(130));
        terminal.send_keys("\r").receive_output(Duration::from_millis(150));
        terminal.drain_until_idle(Duration::ZERO);
    }
    terminal
        .wait_for_prompt("Play again")
        .send_keys("record game.json\r")
        .wait_for_text("game.json");
    terminal.send_keys("quit\r").wait_for_exit();
    let record = parlour.read_json("game.json");
    let moves = record["moves"].as_array().unwrap().iter().map(|entry| entry.as_str().unwrap());
    let key_moves = Vec::from_iter(moves.filter(|entry| !entry.contains("wait")).take(3));
    assert_eq!(key_moves, ["left", "p2 right", "p2 drop"]);
    assert_eq!(parlour.run_json("replay game.json")["status"], "won");
}
