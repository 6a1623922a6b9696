//! A visitor of `parlour --hosted` has access to nothing but the games.

use crate::games::{collapse_whitespace, finish_game};
use crate::support::pty::Terminal;
use crate::support::{BINARY, PASSWORD, Parlour, list_files, run_to_completion};

fn run_hosted_as_ada(parlour: &Parlour, script: &str) -> String {
    parlour.capture_output("--hosted --user Ada", format!("{PASSWORD}\n{script}\n"))
}

#[test]
fn named_files_are_inaccessible_and_records_are_printed() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file("secret.csv", "4242,0\n0,1\n");
    let script = "det\n1\nload secret.csv\nmenu\nmines easy\n0 0\nrecord one.json\nreset\n1\nmenu\n\
        mines past 1 export two.json\nsettings export three.json";
    let transcript = run_hosted_as_ada(&parlour, script);
    assert!(transcript.contains("opens no files") && !transcript.contains("4242"));
    assert_eq!(transcript.matches(r#""moves":["open 0 0"]"#).count(), 3, "{transcript}");
    let outside_file_count =
        list_files(&parlour.resolve_path("")).len() - parlour.list_data_files().len();
    assert_eq!(outside_file_count, 1);
}

#[test]
fn damaged_file_error_omits_directory_contents_and_repair_menu() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let file = "data/players/0000000000000001/player.json";
    parlour.write_file(file, r#"{"format": 1, "private": 1}"#);
    let transcript = run_hosted_as_ada(&parlour, "afresh");
    assert!(collapse_whitespace(&transcript).contains("Ask the host to repair it"), "{transcript}");
    assert!(transcript.contains("player.json"), "{transcript}");
    for hidden_text in ["players/", "0000000000000001", "private", "Restore"] {
        assert!(!transcript.contains(hidden_text), "{hidden_text}: {transcript}");
    }
    assert!(parlour.read_file(file).contains("private"));
}

#[test]
fn remembered_login_is_neither_offered_nor_honoured() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.capture_output("--user Ada", format!("{PASSWORD}\nstay\n"));
    let initial_accounts = parlour.read_file("data/accounts.json");
    let mut terminal = Terminal::open(&parlour, "--hosted");
    terminal
        .wait_for_text("Have an account?")
        .answer_prompt("Choose", "login")
        .answer_prompt("Name", "Ada");
    terminal
        .answer_prompt("Password", PASSWORD)
        .answer_prompt("Choose", "stay")
        .wait_for_text("nobody can stay");
    terminal
        .answer_prompt("Choose", "settings")
        .wait_for_text("Export my data")
        .answer_prompt("Choose", "0");
    terminal.answer_prompt("Choose", "logout").wait_for_text("logged out");
    assert!(!terminal.read_scrollback().contains("Stay logged in"));
    assert_eq!(parlour.read_file("data/accounts.json"), initial_accounts);
}

#[cfg(unix)]
#[test]
fn ctrl_z_is_ignored_and_no_sound_player_is_started() {
    let parlour = Parlour::new();
    let player = format!("/usr/bin/touch {}", parlour.resolve_path("played").display());
    let mut terminal =
        Terminal::open_with_env(&parlour, "--hosted --guest", &[("PARLOUR_PLAYER", &player)]);
    terminal.answer_prompt("Choose", "settings sound music").wait_for_text("Sound is now music");
    terminal.wait_for_prompt("Choose").send_keys("\x1a").answer_prompt("Choose", "mines beginner");
    terminal.wait_for_text("Esc leave").send_keys("\x1a4 4\r").wait_for_text("Opened 4,4");
    let full_screen_count =
        terminal.raw_output.windows(8).filter(|bytes| bytes == b"\x1b[?1049h").count();
    assert!(terminal.send_keys("quit\r").wait_for_exit().success() && full_screen_count == 1);
    assert!(!parlour.resolve_path("played").exists());
}

#[test]
fn five_failed_logins_rate_limit_known_and_unknown_names() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    let log_in = |name: &str, password: &str| {
        parlour.capture_output("--hosted", format!("login\n{name}\n{password}\n"))
    };
    for name in ["Ada", "Nobody"] {
        for _ in 0..4 {
            assert!(log_in(name, "wrong").contains("is wrong"));
        }
        assert!(log_in(name, "wrong\nrecovery\nABCD").contains("is wrong"));
        assert!(log_in(name, PASSWORD).contains("too many failed attempts: wait"), "{name}");
    }
    assert!(log_in("Bob", PASSWORD).contains("Welcome, Bob"));
    assert!(parlour.capture_output("--user Ada", PASSWORD).contains("Welcome, Ada"));
}

#[test]
fn board_size_and_calculations_are_limited() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let transcript = run_hosted_as_ada(&parlour, "mines custom\n41\n0\nmenu\ndet\n1\n[1 2; 3 4]");
    assert!(transcript.contains("from 1 to 40") && transcript.contains("-2"), "{transcript}");
    let format_entry = |row: u64, column: u64| {
        format!("{}^{}", 2 + (row * row + 7 * column * row + column) % 97, 9000 + column)
    };
    let rows = (0..40)
        .map(|row| Vec::from_iter((0..40).map(|column| format_entry(row, column))).join(" "));
    let script = format!("det\n1\n[{}]\n[5 2; 3 4]", Vec::from_iter(rows).join("; "));
    let transcript = run_hosted_as_ada(&parlour, &script);
    let (_, later_output) = transcript
        .split_once("may take 5 seconds and 256 MB")
        .expect("the calculation should hit the limit");
    assert!(later_output.contains("14"));
}

#[test]
fn oldest_records_are_evicted_over_quota() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let game = "mines easy\n0 0\nreset\n1";
    run_hosted_as_ada(&parlour, game);
    let list_records = || list_files(&parlour.resolve_path("data/players/0000000000000001/past"));
    let [oldest] = &list_records()[..] else { panic!("expected exactly one record") };
    std::fs::write(oldest, vec![b' '; 8 << 20]).unwrap();
    std::fs::File::options()
        .write(true)
        .open(oldest)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert!(
        collapse_whitespace(&run_hosted_as_ada(&parlour, game))
            .contains("the oldest are being removed")
    );
    assert!(list_records().len() == 1 && !oldest.exists());
    assert_eq!(parlour.run_json("stats --user Ada")["games"]["mines"]["played"], 2);
}

#[test]
fn full_server_rejects_visitor_and_idle_timeout_saves_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut active_visitor = Terminal::open(&parlour, "--hosted --visitors 1");
    active_visitor.wait_for_text("Have an account?");
    let failure = parlour.run("--hosted --visitors 1", "");
    assert!(failure.status == Some(1) && failure.stderr.contains("is full"));
    active_visitor.answer_prompt("Choose", "quit").wait_for_exit();

    let mut idle_visitor = Terminal::open(&parlour, "--hosted --visitors 1 --idle 0.1 --user Ada");
    idle_visitor
        .answer_prompt("Password", PASSWORD)
        .answer_prompt("Choose", "mines expert")
        .wait_for_text("Esc leave");
    assert!(
        idle_visitor
            .send_keys("4 4\r")
            .wait_for_text("You have been idle")
            .wait_for_exit()
            .success()
    );
    assert!(run_hosted_as_ada(&parlour, "").contains("Expert"));
}

#[test]
fn visitor_cannot_run_subcommands_and_host_can_remove_account() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    assert_eq!(parlour.run("--hosted stats --user Ada", "").status, Some(2));
    let ssh_result =
        run_to_completion(parlour.build_command("--hosted").env("SSH_ORIGINAL_COMMAND", "sh"), "");
    assert!(ssh_result.status == Some(2) && ssh_result.stdout.is_empty());

    run_hosted_as_ada(&parlour, "mines easy\n0 0");
    assert!(parlour.capture_output("remove-account ada", "").contains("Ada is removed"));
    assert!(!parlour.resolve_path("data/players/0000000000000001").exists());
    assert_eq!(parlour.run("remove-account Ada", "").status, Some(1));
    assert_eq!(parlour.run_json("stats --user Bob")["name"], "Bob");
}

#[test]
fn damaged_attempts_file_blocks_no_login_and_still_limits_guesses() {
    for contents in ["", "{", r#"{"format":1,"failures":7}"#, r#"{"format":99}"#] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        parlour.write_file("data/attempts.json", contents);
        assert!(run_hosted_as_ada(&parlour, "").contains("Welcome, Ada"), "{contents}");
        let transcript = parlour.capture_output("--hosted", "login\nAda\nwrong\nback\n".repeat(6));
        assert_eq!(transcript.matches("is wrong").count(), 5, "{contents}");
        assert_eq!(parlour.read_file("data/attempts.json") == contents, contents.contains("99"));
    }
}

#[test]
fn full_disk_blocks_no_login_and_still_limits_guesses() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    let log_in = |name: &str, password: &str| {
        let mut shell = parlour.build_program_command("/bin/sh");
        shell.args(["-c", "ulimit -f 0; exec \"$0\" --hosted", BINARY]);
        run_to_completion(&mut shell, format!("login\n{name}\n{password}\n")).stdout
    };
    for _ in 0..6 {
        assert!(log_in("Bob", PASSWORD).contains("Welcome, Bob"));
    }
    for _ in 0..5 {
        assert!(log_in("Ada", "wrong").contains("is wrong"));
    }
    assert!(log_in("Ada", PASSWORD).contains("too many failed attempts"));
    // The failures are retained once the disk has space again.
    assert!(parlour.capture_output("--hosted --user Bob", PASSWORD).contains("Welcome, Bob"));
    assert!(run_hosted_as_ada(&parlour, "").contains("too many failed attempts"));
    assert!(
        parlour.list_data_files().iter().all(|file| file.extension() != Some("failure".as_ref()))
    );
}

#[test]
fn sign_up_limit_applies_before_form_and_counts_only_completed_forms() {
    let parlour = Parlour::new();
    let run = |script: &str| parlour.capture_output("--hosted --signups 1", script);
    assert!(!run("signup\nAda\n").contains("too many"));
    let mut visitor = Terminal::open(&parlour, "--hosted --signups 1");
    visitor.answer_prompt("Choose", "signup").answer_prompt("Name", "Ada");
    let transcript = run("signup\n");
    assert!(transcript.contains("too many sign-ups") && !transcript.contains("Name"));
    visitor.answer_prompt("Email", "").answer_prompt("Password", PASSWORD);
    visitor.answer_prompt("Password again", PASSWORD).wait_for_text("Welcome, Ada");
    assert!(run("signup\n").contains("too many sign-ups"));
    assert!(parlour.capture_output("--hosted --signups 0", "signup\n").contains("no new accounts"));
}

#[test]
fn damaged_leaderboard_is_rebuilt_from_players_results() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    finish_game(&mut parlour.start_json_game("tetris --user Bob"));
    let original = parlour.read_file("data/leaderboards/tetris.json");
    for name in ["data/leaderboards/tetris.json", "data/leaderboards/tetris.json.bak"] {
        parlour.write_file(name, "");
    }
    assert!(run_hosted_as_ada(&parlour, "tetris\nleaderboard").contains("Bob"));
    assert_eq!(parlour.read_file("data/leaderboards/tetris.json"), original);
}

#[test]
fn watcher_is_not_idle_while_room_is_open() {
    let parlour = Parlour::new();
    let players = ["together mines expert", "together join"].map(|command| {
        let mut player = Terminal::open(&parlour, "--hosted --guest");
        player.answer_prompt("Choose", command).wait_for_text("Esc leave");
        player
    });
    let mut watcher = Terminal::open(&parlour, "--hosted --guest --idle 0.1");
    watcher.answer_prompt("Choose", "together watch").wait_for_text("Esc leave");
    // This visitor's timeout is longer than the watcher's, and starts later.
    Terminal::open(&parlour, "--hosted --guest --idle 0.12").wait_for_text("You have been idle");
    drop(players);
    watcher.wait_for_text("The room has closed").wait_for_text("You have been idle");
}
