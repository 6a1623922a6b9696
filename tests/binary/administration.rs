//! The host's commands for accounts and for the data directory.

use crate::games::{collapse_whitespace, finish_game, run_as_user};
use crate::support::{PASSWORD, Parlour, list_files};
use serde_json::{Value, json};

const ADA_DIRECTORY: &str = "data/players/0000000000000001";

fn try_sign_up(parlour: &Parlour, name: &str) -> String {
    collapse_whitespace(&parlour.capture_output("", format!("signup\n{name}\n")))
}

fn list_accounts(parlour: &Parlour) -> Value {
    parlour.run_json("list-accounts")["accounts"].take()
}

/// Gives Ada results against Bob, with one past game in her file and one in her archive.
fn write_result_against_bob(parlour: &Parlour) {
    let build_past = |id: &str| {
        json!([{"id": id, "day": "2026-01-01", "division": "beginner", "status": "won", "seat": 0,
            "headline": "cleared, against Bob", "figure": null, "counted": true}])
    };
    let result = json!({"rival": {"account": "2", "name": "Bob"}, "won": 3, "lost": 1, "drawn": 0});
    let history = json!({"rivals": [result], "past": build_past("a")});
    let file = json!({"format": 4, "settings": {}, "games": {"mines": history}});
    parlour.write_file(&format!("{ADA_DIRECTORY}/player.json"), file.to_string());
    let page = json!({"format": 1, "past": build_past("b")});
    parlour.write_file(&format!("{ADA_DIRECTORY}/archive/mines/00000001.json"), page.to_string());
}

#[test]
fn list_shows_last_login_and_connection() {
    let parlour = Parlour::with_accounts(&["李雷", "Ada"]);
    assert_eq!(
        list_accounts(&parlour)[0],
        json!({"name": "Ada", "last_login": null, "connected": false})
    );
    let first = parlour.start_json_game("tetris --user Ada");
    let second = parlour.start_json_game("memory --user Ada");
    drop(first);
    assert_eq!(list_accounts(&parlour)[0]["connected"], true);
    assert!(parlour.capture_output("list-accounts", "").contains("2 accounts, 1 connected"));
    drop(second);
    parlour.run_json("stats --user 李雷");
    let accounts = list_accounts(&parlour);
    assert_eq!(accounts[0]["connected"], false);
    assert!(accounts[0]["last_login"].as_str().unwrap().ends_with('Z'));
    assert_eq!(accounts[1]["last_login"], Value::Null);
}

#[test]
fn commands_reject_missing_directory_without_creating_it() {
    let parlour = Parlour::new();
    for args in
        ["list-accounts", "check-data --repair", "remove-account Ada --ban", "reset-password Ada"]
    {
        let result = parlour.run(args, "");
        assert!(result.status == Some(1) && result.stderr.contains("--data-dir"), "{args}");
    }
    assert!(!parlour.resolve_path("data").exists());
}

#[test]
fn reset_ends_logins_and_lifts_rate_limit() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut player = parlour.start_json_game("tetris --user Ada");
    let guesses = "login\nAda\nwrong\nback\n".repeat(6);
    assert!(parlour.capture_output("--hosted", guesses).contains("too many failed attempts"));
    let output = parlour.capture_output("reset-password ada", "");
    let code = output.lines().find_map(|line| line.strip_prefix("Recovery code: ")).unwrap();
    assert_eq!(list_accounts(&parlour)[0]["connected"], false);
    assert!(player.send_line("drop")["warnings"].to_string().contains("as a guest"));
    let script = format!("login\nAda\n{PASSWORD}\nrecovery\n{code}\nnew password\nnew password\n");
    let transcript = parlour.capture_output("--hosted", script);
    assert!(transcript.contains("is wrong") && transcript.contains("Welcome, Ada"), "{transcript}");
}

#[test]
fn rename_reaches_leaderboards_opponents_and_current_login() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    write_result_against_bob(&parlour);
    let mut bob = parlour.start_json_game("tetris --user Bob");
    bob.send_line("drop");
    for (new_name, message) in [("ADA", "is taken"), ("\u{410}da", "looks like"), ("1st", "letter")]
    {
        let result = parlour.run(&format!("rename-account Bob {new_name}"), "");
        assert!(result.status == Some(1) && result.stderr.contains(message), "{}", result.stderr);
    }
    parlour.capture_output("rename-account bob Robert", "");
    finish_game(&mut bob);
    assert_eq!(bob.send_line("stats")["stats"]["name"], "Robert");
    assert!(run_as_user(&parlour, "Ada", "tetris\nleaderboard").contains("Robert"));
    let statistics = parlour.run_json("stats --user Ada").to_string();
    assert!(statistics.contains("Robert") && !statistics.contains("Bob"), "{statistics}");
    assert!(run_as_user(&parlour, "Ada", "mines\npast").contains("against Robert"));
}

#[test]
fn removal_erases_name_everywhere_but_retains_opponents_results() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    write_result_against_bob(&parlour);
    parlour.capture_output("remove-account Bob", "");
    for file in parlour.list_data_files() {
        assert!(!std::fs::read_to_string(&file).unwrap().contains("Bob"), "{file:?}");
    }
    assert_eq!(parlour.run_json("stats --user Ada")["games"]["mines"]["rivals"][0]["won"], 3);
    assert!(try_sign_up(&parlour, "Bob").contains("Email"));
}

#[test]
fn banned_reserved_and_confusable_names_are_rejected() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    parlour.write_file("data/bans.json", include_str!("../fixtures/format-4/bans.json"));
    parlour.capture_output("remove-account Bob --ban", "");
    assert!(parlour.capture_output("remove-account Eve --ban", "").contains("no account"));
    for (name, message) in [
        ("B0B", "is banned"),
        ("eve", "is banned"),
        ("Mallory", "is banned"),
        ("\u{410}da", "looks like one that is taken"),
        ("guest", "reserved"),
        ("Gu\u{435}st", "reserved"),
        ("Adam", "Email"),
    ] {
        assert!(try_sign_up(&parlour, name).contains(message), "{name}");
    }
}

#[test]
fn check_names_each_damaged_file_and_repair_restores_it() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    finish_game(&mut parlour.start_json_game("tetris --user Ada"));
    run_as_user(
        &parlour,
        "Ada",
        &format!("mines easy\n0 0\nmenu\nsettings\nemail\n{PASSWORD}\na@b.c"),
    );
    parlour.start_json_game("memory --user Ada").send_line("0 0");
    assert!(parlour.capture_output("check-data", "").contains("No problem"));
    let statistics = parlour.run_json("stats --user Ada");
    let leaderboard = parlour.read_file("data/leaderboards/tetris.json");

    let list_directory =
        |name| list_files(&parlour.resolve_path(&format!("{ADA_DIRECTORY}/{name}")));
    let mut paths =
        vec![list_directory("past").remove(0), list_directory("saves/memory").remove(0)];
    paths.extend(
        [
            "accounts.json",
            "attempts.json",
            "leaderboards/tetris.json",
            "players/0000000000000001/player.json",
        ]
        .map(|name| parlour.resolve_path(&format!("data/{name}"))),
    );
    for path in &paths {
        std::fs::write(path, "{").unwrap();
    }
    std::fs::remove_file(parlour.resolve_path("data/leaderboards/tetris.json.bak")).unwrap();
    let result = parlour.run("check-data", "");
    assert_eq!(result.status, Some(1));
    for path in &paths {
        assert!(result.stdout.contains(path.file_name().unwrap().to_str().unwrap()), "{path:?}");
        assert_eq!(std::fs::read(path).unwrap(), b"{");
    }

    assert!(parlour.capture_output("check-data --repair", "").contains("Repaired 6 files"));
    assert!(paths.iter().all(|path| path.with_added_extension("damaged-1").exists()));
    assert!(parlour.capture_output("check-data", "").contains("No problem"));
    assert_eq!(parlour.run_json("stats --user Ada"), statistics);
    assert_eq!(parlour.read_file("data/leaderboards/tetris.json"), leaderboard);
}

#[test]
fn repair_leaves_newer_files_and_only_copy_of_accounts() {
    let parlour = Parlour::new();
    let files = [("data/accounts.json", "{"), ("data/bans.json", r#"{"format":99}"#)];
    for (name, contents) in files {
        parlour.write_file(name, contents);
    }
    let result = parlour.run("check-data --repair", "");
    assert!(result.status == Some(1) && result.stderr.contains("2 files"), "{}", result.stderr);
    assert!(files.iter().all(|(name, contents)| parlour.read_file(name) == *contents));
}

/// Only root can create a file of another user, so for any other user this tests nothing.
#[cfg(unix)]
#[test]
fn root_never_takes_ownership_of_data() {
    use std::os::unix::fs::{MetadataExt, chown};
    const OWNER: u32 = 12_345;
    if !rustix::process::geteuid().is_root() {
        return;
    }
    let parlour = Parlour::with_accounts(&["Ada", "Bob", "Eve"]);
    let root = parlour.resolve_path("data");
    chown(&root, Some(OWNER), Some(OWNER)).unwrap();
    assert!(parlour.run("check-data", "").stdout.contains("accounts.json belongs to user 0"));
    parlour.capture_output("check-data --repair", "");
    parlour.write_file("data/.writing", "left by a killed process");
    for args in ["remove-account Eve --ban", "rename-account Bob Rob", "reset-password Rob"] {
        parlour.capture_output(args, "");
    }
    finish_game(&mut parlour.start_json_game("tetris --user Ada"));
    parlour.capture_output("--hosted --user Ada", format!("{PASSWORD}\nmemory normal\n0 0\n"));
    for file in parlour.list_data_files() {
        for path in file.ancestors().take_while(|path| path.starts_with(&root)) {
            assert_eq!(path.metadata().unwrap().uid(), OWNER, "{path:?}");
        }
    }
}
