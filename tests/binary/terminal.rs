//! The prompt on a pseudo-terminal. Every test waits for screen contents, never for a duration.

use crate::support::pty::Terminal;
use crate::support::{BINARY, PASSWORD, Parlour};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_P: &str = "\x10";
const SUITS: [char; 4] = ['♠', '♥', '♦', '♣'];
/// The flag and `TERM` value for the line editor, and for the two ways to select the plain reader.
const READERS: [(&str, &str); 3] = [("", "xterm"), ("--plain", "xterm"), ("", "dumb")];

fn run_with_each_reader(parlour: &Parlour, args: &str, test: impl Fn(&mut Terminal)) {
    for (flag, term) in READERS {
        test(&mut Terminal::open_with_env(parlour, &format!("{args} {flag}"), &[("TERM", term)]));
    }
}

fn read_cursor_line(terminal: &Terminal) -> String {
    let screen = terminal.emulator.screen();
    screen.rows(0, 80).nth(screen.cursor_position().0.into()).unwrap().trim().into()
}

#[track_caller]
fn wait_for_line<'a>(terminal: &'a mut Terminal, line: &str) -> &'a mut Terminal {
    terminal.wait_until(line, |terminal| read_cursor_line(terminal) == line)
}

#[track_caller]
fn assert_exits_without_echoing(terminal: &mut Terminal, secret: &str) {
    assert!(terminal.wait_for_exit().success());
    assert!(!terminal.decode_raw_output().contains(secret), "{}", terminal.decode_raw_output());
}

fn log_in(terminal: &mut Terminal) -> &mut Terminal {
    terminal
        .answer_prompt("Choose", "login")
        .answer_prompt("Name", "Ada")
        .answer_prompt("Password", PASSWORD)
}

#[test]
fn typed_password_is_hidden_and_editable() {
    run_with_each_reader(&Parlour::with_accounts(&["Ada"]), "", |terminal| {
        terminal
            .answer_prompt("Choose", "1")
            .answer_prompt("Name", "Ada")
            .wait_for_prompt("Password");
        for key in "wrong\x15correct pony\x17horsé\x7fe\x1b[D\r".split_inclusive(|_| true) {
            terminal.send_keys(key);
        }
        terminal.wait_for_text("Welcome, Ada").answer_prompt("Choose", "quit");
        assert_exits_without_echoing(terminal, "correct");
    });
}

#[test]
fn typed_ahead_or_pasted_password_is_complete_and_hidden() {
    let lines = format!("1\rAda\r{PASSWORD}\rstats\r");
    for keys in [lines.clone(), format!("\x1b[200~{lines}\x1b[201~")] {
        run_with_each_reader(&Parlour::with_accounts(&["Ada"]), "", |terminal| {
            terminal.wait_for_prompt("Choose").send_keys(&keys).wait_for_text("Statistics for Ada");
            terminal.answer_prompt("Choose", "quit");
            assert_exits_without_echoing(terminal, "correct");
        });
    }
}

#[test]
fn paste_may_start_at_password_or_preceding_enter() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let pasted_text = format!("{PASSWORD}\rquit\r");
    run_with_each_reader(&parlour, "play mines --user Ada", |terminal| {
        terminal.wait_for_prompt("Password").send_keys(&pasted_text).wait_for_text("Goodbye");
        assert_exits_without_echoing(terminal, "correct");
    });
    run_with_each_reader(&parlour, "", |terminal| {
        terminal
            .answer_prompt("Choose", "1")
            .wait_for_prompt("Name")
            .send_keys("Ada")
            .wait_for_text(": Ada");
        terminal.send_keys(&format!("\r{pasted_text}")).wait_for_text("Welcome, Ada");
        assert_exits_without_echoing(terminal, "correct");
    });
}

#[test]
fn pasted_sign_up_creates_account_usable_from_pipe() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "");
    terminal.wait_for_prompt("Choose").send_keys("2\rZoë\r\r sécret 李雷 \r sécret 李雷 \rquit\r");
    assert_exits_without_echoing(&mut terminal, "cret");
    assert!(parlour.capture_output("--user zoë", " sécret 李雷 \n").contains("Welcome, Zoë"));
}

#[test]
fn password_at_wrong_prompt_is_erased_and_excluded_from_history() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut terminal = Terminal::open(&parlour, "");
    log_in(terminal.answer_prompt("Choose", PASSWORD).wait_for_text("not on this menu"));
    terminal.answer_prompt("Choose", "settings\rpassword\rmistyped\rnew horse\rnew horse");
    terminal.wait_until("two errors", |terminal| terminal.count_occurrences("menu:") == 3);
    wait_for_line(terminal.wait_for_prompt("Choose").send_keys(CTRL_P), "Choose: password");
    assert!(!terminal.read_scrollback().contains("horse"), "{}", terminal.read_screen());
}

#[test]
fn long_paste_is_not_truncated() {
    let row = format!("{} 0", "7".repeat(5000));
    run_with_each_reader(&Parlour::new(), "--guest", |terminal| {
        terminal.wait_for_prompt("Choose").send_keys(&format!("det\r1\r{row}\r0 0\rquit\r"));
        assert!(terminal.wait_for_exit().success());
        assert!(
            !terminal.decode_raw_output().contains("Error")
                && terminal.decode_raw_output().contains("Try again")
        );
    });
}

#[test]
fn ctrl_c_leaves_each_prompt_and_quits_at_root_menu() {
    run_with_each_reader(&Parlour::with_accounts(&["Ada"]), "", |terminal| {
        for (keys, label) in [
            ("1\r", "Name"),
            ("1\rAda\r", "Password"),
            ("3\rmines\r1\r1\r", "Row and column"),
            ("menu\rdet\r1\r", "Row"),
        ] {
            terminal
                .wait_for_prompt("Choose")
                .send_keys(keys)
                .wait_for_prompt(label)
                .send_keys(CTRL_C);
        }
        terminal.answer_prompt("Choose", "menu").wait_for_prompt("Choose").send_keys(CTRL_C);
        assert!(terminal.wait_for_text("Goodbye").wait_for_exit().success());
    });
}

#[test]
fn ctrl_d_quits_from_each_prompt_and_saves_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let game_keys = format!("1\rAda\r{PASSWORD}\rmemory\r1\r1\r0 0\r");
    for (keys, label) in [
        ("", "Choose"),
        ("2\r", "Name"),
        ("1\rAda\r", "Password"),
        ("3\rdet\r1\r", "Row"),
        (&game_keys, "Second card"),
    ] {
        run_with_each_reader(&parlour, "", |terminal| {
            terminal
                .wait_for_prompt("Choose")
                .send_keys(keys)
                .wait_for_prompt(label)
                .send_keys(CTRL_D);
            assert!(terminal.wait_for_text("Goodbye").wait_for_exit().success());
        });
    }
    let transcript = parlour.capture_output("--user Ada", format!("{PASSWORD}\nmemory\nresume\n"));
    assert!(transcript.contains("Second card"), "{transcript}");
}

#[test]
fn signal_at_prompt_restores_terminal() {
    run_with_each_reader(&Parlour::new(), "--user Ada", |terminal| {
        assert!(
            !terminal.wait_for_prompt("Password").send_signal("TERM").wait_for_exit().success()
        );
    });
}

#[test]
fn tab_completes_keywords_of_current_prompt() {
    run_with_each_reader(&Parlour::new(), "--guest", |terminal| {
        wait_for_line(
            terminal.wait_for_prompt("Choose").send_keys("ch\t\x7f\x7fmi\t"),
            "Choose: mines",
        );
        terminal.send_keys("\r1\r1\r").wait_for_prompt("Row and column").send_keys("ch\t");
        wait_for_line(terminal, "Row and column: chord");
    });
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "--guest");
    terminal.wait_for_prompt("Choose").send_keys("me\t").wait_for_text("memory  menu");
}

#[test]
fn history_excludes_credentials_and_is_cleared_on_logout() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut terminal = Terminal::open(&parlour, "");
    log_in(&mut terminal).answer_prompt("Choose", "stats").answer_prompt("Choose", "about");
    wait_for_line(terminal.wait_for_prompt("Choose").send_keys(&CTRL_P.repeat(5)), "Choose: stats");
    // Ctrl-U kills the line, and Ctrl-Y would yank it back.
    terminal.send_keys("\x15logout\r").wait_for_text("logged out").wait_for_prompt("Choose");
    wait_for_line(terminal.send_keys(CTRL_P).send_keys("\x19!"), "Choose: !");
}

#[test]
fn flipped_card_never_reaches_scrollback() {
    let long_line = format!("{}\r", "x".repeat(900));
    let cancelled_line = format!("{}{CTRL_C}", "x".repeat(100));
    for keys in [
        &"\r".repeat(30),
        &"reset\rno\r".repeat(9),
        "\t\t\t\t\x15",
        &long_line,
        "\x0c",
        &cancelled_line,
    ] {
        let parlour = Parlour::new();
        let mut terminal =
            Terminal::open(&parlour, "play memory --pairs 26 --seed 1 --screen scrolling");
        terminal.answer_prompt("First card", "0 0").wait_for_prompt("Second card").send_keys(keys);
        assert!(terminal.decode_raw_output().contains(SUITS));
        if keys.ends_with(CTRL_C) {
            terminal.wait_for_text("Main menu");
        } else {
            terminal
                .send_keys("\r6 3\r")
                .wait_for_text("No match")
                .send_keys(CTRL_C)
                .wait_for_text("Main menu");
        }
        let scrollback = terminal.read_scrollback();
        assert!(!scrollback.contains(SUITS) && !scrollback.contains("flipped"), "{keys:?}");
    }
}

#[test]
fn dealer_cards_appear_one_by_one_before_result() {
    let parlour = Parlour::new();
    let mut terminal =
        Terminal::open(&parlour, "play 21 --level hidden --seed 4 --screen scrolling");
    terminal.answer_prompt("old", "hold").wait_for_text("Play again?");
    let output = terminal.decode_raw_output();
    let (deal_output, result) = output.split_once("Play again?").unwrap();
    let deal_output = deal_output.replace("The dealer shows", "Dealer: ");
    let frames: Vec<_> = deal_output.split("Dealer: ").skip(2).collect();
    let count_cards = |frame: &&str| frame.split("You: ").next().unwrap().matches("┌").count();
    assert_eq!(frames.iter().map(count_cards).collect::<Vec<_>>(), [2, 2, 3]);
    // Every frame but the last is erased, and only the last is followed by the result.
    assert!(frames[..2].iter().all(|frame| frame.contains("\x1b[2K") && !frame.contains("you ")));
    assert!(frames[2].contains("you ") && !result.contains('┌'));
}

#[test]
fn remembered_login_requires_terminal_and_ends_on_logout_or_password_change() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let new_password = format!("settings\rpassword\r{PASSWORD}\rnew password\rnew password\r");
    for ending_keys in ["logout\r", &new_password] {
        let mut first = Terminal::open(&parlour, "");
        log_in(&mut first).answer_prompt("Choose", "settings\rstay\ron\rquit").wait_for_exit();
        assert!(parlour.capture_output("", "").contains("Have an account?"));
        let mut second = Terminal::open(&parlour, "");
        second
            .wait_for_text("Welcome, Ada")
            .answer_prompt("Choose", &format!("{ending_keys}quit"))
            .wait_for_exit();
        Terminal::open(&parlour, "").wait_for_text("Have an account?");
    }
}

#[test]
fn bell_rings_only_with_sound_on() {
    for (sound, expected_bell_count) in [("off", 0), ("on", 1)] {
        let parlour = Parlour::new();
        let mut terminal = Terminal::open(&parlour, "--guest --seed 2 --screen scrolling");
        let keys = format!("zz\t\x15settings\rsound\r{sound}\rmenu\r21\r1\r1\rquit");
        terminal.answer_prompt("Choose", &keys).wait_for_exit();
        assert!(terminal.decode_raw_output().contains("you lose"));
        assert_eq!(terminal.decode_raw_output().matches('\x07').count(), expected_bell_count);
    }
}

/// Returns the raw output of a short game of Twenty-One.
fn capture_short_game(flag: &str, variables: &[(&str, &str)]) -> String {
    let args = format!("--guest --seed 2 --screen scrolling {flag}");
    let parlour = Parlour::new();
    let mut terminal = Terminal::open_with_env(&parlour, &args, variables);
    terminal.answer_prompt("Choose", "21\r1\r1\rquit").wait_for_exit();
    terminal.decode_raw_output()
}

#[test]
fn no_color_and_dumb_terminal_still_draw_cards() {
    let coloured = capture_short_game("", &[]);
    let uncoloured = capture_short_game("", &[("NO_COLOR", "1")]);
    assert!(coloured.contains("38;5;") && !uncoloured.contains("\x1b[0m"));
    let dumb = capture_short_game("", &[("TERM", "dumb")]);
    assert!(!dumb.contains('\x1b') && dumb.contains("Choose: 21\r\n"));
    assert!(uncoloured.contains("│A♦") && dumb.contains("│A♦"));
}

#[test]
fn non_utf8_locale_gets_coloured_ascii() {
    let game = capture_short_game("", &[("LANG", "C")]);
    assert!(game.is_ascii() && game.contains("|AD") && game.contains("38;5;"), "{game}");
}

#[test]
fn plain_text_has_no_art_or_escape_codes() {
    for game in [capture_short_game("--plain", &[]), capture_short_game("", &[("ACCESSIBLE", "1")])]
    {
        assert!(game.is_ascii() && !game.contains(['\x1b', '|']), "{game}");
        assert!(game.contains("10 of spades"), "{game}");
    }
}

#[test]
fn plain_text_wraps_at_word_boundaries() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "--guest --plain");
    terminal.answer_prompt("Choose", "mines\rrules\rquit").wait_for_exit();
    assert!(terminal.decode_raw_output().lines().all(|line| line.len() <= 80));
    assert!(
        parlour
            .capture_output("--guest --plain", "mines\nrules\n")
            .lines()
            .any(|line| line.len() > 80)
    );
}

#[test]
fn piped_output_is_complete_transcript() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file("log.sh", "\"$PARLOUR\" | tee log");
    let mut terminal =
        Terminal::open_program(&parlour, "/bin/sh", "log.sh", &[("PARLOUR", BINARY)]);
    log_in(&mut terminal).answer_prompt("Choose", "quit");
    assert_exits_without_echoing(&mut terminal, "correct");
    let piped_output = parlour.capture_output("", format!("login\nAda\n{PASSWORD}\nquit\n"));
    // On a terminal, the output also offers to remember the login, and has a two-column menu.
    let login_output = piped_output.split_once("\nMain menu").unwrap().0;
    let log = parlour.read_file("log");
    assert!(log.starts_with(login_output) && log.ends_with("Choose: quit\nGoodbye.\n"), "{log}");
}

#[test]
fn menu_command_opens_menus_from_replay() {
    let parlour = Parlour::new();
    parlour.capture_output("play mines --seed 1", "0 0\nrecord game.json\n");
    let mut terminal = Terminal::open(&parlour, "replay game.json");
    terminal
        .answer_prompt("Move 0 of 1", "")
        .answer_prompt("Move 1 of 1", "menu")
        .wait_for_text("Have an account?");
}

#[test]
fn watched_memory_bot_prints_every_move() {
    let parlour = Parlour::new();
    let args = "bot memory --watch --pairs 3 --seed 1";
    let mut terminal = Terminal::open(&parlour, args);
    assert!(terminal.wait_for_exit().success());
    let piped_output = parlour.capture_output(args, "");
    let scrollback = terminal.read_scrollback();
    let moves: Vec<_> = piped_output.lines().filter(|line| line.starts_with("Coach: ")).collect();
    assert!(moves.len() == 8 && moves.iter().all(|line| scrollback.contains(line)), "{scrollback}");
}

#[test]
fn watched_tetris_bot_prints_moves_in_24_rows() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "bot tetris --watch --pieces 4 --seed 1");
    assert!(terminal.wait_for_exit().success());
    assert_eq!(terminal.count_occurrences("Coach: "), 4);
    assert_eq!(terminal.count_occurrences("\r\x1b[A"), 4);
}
