//! No data is lost to concurrent processes, kills, failing writes or damaged files.

use crate::games::run_as_user;
use crate::support::{BINARY, PASSWORD, Parlour, list_files, poll_until, run_to_completion};
use serde_json::Value;
use std::io::Write;
use std::time::Duration;

const PLAYER_FILE: &str = "data/players/0000000000000001/player.json";
/// Ends a round of Twenty-One, unless the deal already has, and starts the next.
const ROUND_SCRIPT: &str = "hold\nagain\n";
const RESULT_MARKER: &str = "Play again?";

fn count_finished_games(parlour: &Parlour, name: &str) -> usize {
    let levels = &parlour.run_json(&format!("stats --user {name}"))["games"]["twenty-one"]["levels"]
        ["classic"];
    ["won", "lost", "drawn"]
        .iter()
        .map(|result| levels[result].as_u64().unwrap_or(0) as usize)
        .sum()
}

fn play_rounds(parlour: &Parlour, name: &str, round_count: usize) -> String {
    parlour.capture_output(
        &format!("play 21 --user {name}"),
        format!("{PASSWORD}\n{}hold\n", ROUND_SCRIPT.repeat(round_count - 1)),
    )
}

#[test]
fn sixteen_concurrent_processes_lose_no_data() {
    let parlour = &Parlour::with_accounts(&["Twin"]);
    let names: Vec<String> = (0..14).map(|number| format!("Player{number}")).collect();
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(move || {
                parlour.capture_output(
                    "",
                    format!(
                        "2\n{name}\n\n{PASSWORD}\n{PASSWORD}\n21\n1\n1\n{}hold\n",
                        ROUND_SCRIPT.repeat(4)
                    ),
                )
            });
        }
        for _ in 0..2 {
            scope.spawn(|| play_rounds(parlour, "Twin", 40));
        }
    });
    assert!(names.iter().all(|name| count_finished_games(parlour, name) == 5));
    assert_eq!(count_finished_games(parlour, "Twin"), 80);
    assert_eq!(parlour.run_json("stats --user Twin")["games"]["twenty-one"]["played"], 80);
}

#[test]
fn kills_leave_files_valid_and_displayed_results_stored() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut stored_count = 0;
    for iteration in 0..200u64 {
        let transcript = std::fs::File::create(parlour.resolve_path("transcript")).unwrap();
        let mut child =
            parlour.build_command("play 21 --user Ada").stdout(transcript).spawn().unwrap();
        write!(child.stdin.as_ref().unwrap(), "{PASSWORD}\n{}", ROUND_SCRIPT.repeat(1000)).unwrap();
        // Most kills wait until play has started, so that a slow machine covers as much as a fast
        // one.
        if iteration % 4 > 0 {
            let has_started =
                || parlour.resolve_path("transcript").metadata().unwrap().len() >= 200;
            assert!(poll_until(Duration::from_micros(200), has_started));
        }
        std::thread::sleep(Duration::from_micros(iteration * 7919 % 20_000));
        child.kill().unwrap();
        child.wait().unwrap();
        let previous_count = stored_count;
        let output =
            String::from_utf8_lossy(&std::fs::read(parlour.resolve_path("transcript")).unwrap())
                .into_owned();
        assert!(!output.contains("Warning"), "{output}");
        stored_count = count_finished_games(&parlour, "Ada");
        assert!(stored_count >= previous_count + output.matches(RESULT_MARKER).count());
        for file in parlour.list_data_files().iter().filter(|file| {
            file.extension().is_some_and(|extension| extension == "json" || extension == "bak")
        }) {
            serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap();
        }
    }
    assert!(stored_count > 0);
}

#[cfg(unix)]
#[test]
fn write_failure_is_reported_once_and_play_continues() {
    let read_data_files = |parlour: &Parlour| {
        parlour
            .list_data_files()
            .into_iter()
            .map(|file| (std::fs::read(&file).unwrap(), file))
            .collect::<Vec<_>>()
    };
    // A file size limit simulates a full disk. A directory at the lock file's path simulates a
    // read-only data directory, since permissions would not stop root.
    for setup_command in ["ulimit -f 0", "rm data/lock; mkdir data/lock"] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        play_rounds(&parlour, "Ada", 2);
        let initial_files = read_data_files(&parlour);
        let mut shell = parlour.build_program_command("/bin/sh");
        shell.args([
            "-c",
            &format!("PATH=/bin:/usr/bin; {setup_command}; exec \"$0\" play 21 --user Ada"),
            BINARY,
        ]);
        let result = run_to_completion(
            &mut shell,
            format!("{PASSWORD}\n{}hold\nmenu\n7\nsound\non\n", ROUND_SCRIPT.repeat(2)),
        );
        assert_eq!(
            (
                result.status,
                result.stdout.matches("cannot write").count(),
                result.stdout.matches(RESULT_MARKER).count()
            ),
            (Some(0), 1, 3)
        );
        if std::fs::remove_dir(parlour.resolve_path("data/lock")).is_ok() {
            parlour.write_file("data/lock", "");
        }
        assert_eq!(read_data_files(&parlour), initial_files);
    }
}

#[test]
fn guest_can_play_without_writable_directory() {
    let parlour = Parlour::new();
    parlour.write_file("home", "a file, where the home directory should be");
    let script = format!("2\nAda\n\n{PASSWORD}\n{PASSWORD}\n3\n21\nleaderboard\n1\n1\nhold\n");
    // The default data directory differs between systems, so every test must specify one.
    let result = parlour.run("--data-dir home/parlour", script);
    assert_eq!((result.status, result.stdout.matches("cannot write").count()), (Some(0), 1));
    assert!(result.stdout.contains(RESULT_MARKER));
}

#[test]
fn damaged_file_is_preserved_and_backup_is_offered() {
    type Corruption = fn(&str) -> String;
    let corruptions: [Corruption; 4] = [
        |original| original[..original.len() / 2].into(),
        |_| String::new(),
        |original| {
            original.replacen("\"settings\"", "\"setings\"", 1).replacen("\"name\"", "\"nam\"", 1)
        },
        |_| "[".repeat(100_000),
    ];
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    run_as_user(&parlour, "Ada", &format!("settings\nemail\n{PASSWORD}\nada@example.com"));
    play_rounds(&parlour, "Ada", 3);
    for (number, corrupt) in (1..).zip(corruptions) {
        for (file, login_script) in [
            ("data/accounts.json", "1\n".to_string()),
            (PLAYER_FILE, format!("1\nAda\n{PASSWORD}\n")),
        ] {
            let original = parlour.read_file(file);
            let name = file.rsplit('/').next().unwrap();
            parlour.write_file(file, corrupt(&original));
            let failure = parlour.run("stats --user Ada", "");
            assert!(
                failure.status == Some(1) && failure.stderr.contains(name),
                "{}",
                failure.stderr
            );
            assert!(parlour.capture_output("", format!("{login_script}3\n2\n")).contains(name));
            assert_eq!(parlour.read_file(file), corrupt(&original));
            assert!(file != PLAYER_FILE || play_rounds(&parlour, "Bob", 1).contains(RESULT_MARKER));
            parlour.capture_output("", format!("{login_script}restore\n"));
            assert_eq!(
                (parlour.read_file(file), parlour.read_file(&format!("{file}.damaged-{number}"))),
                (original.clone(), corrupt(&original))
            );
        }
    }
    assert_eq!(count_finished_games(&parlour, "Ada"), 3);
}

#[test]
fn player_can_reset_file_without_backup() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.write_file(PLAYER_FILE, "{");
    let transcript = run_as_user(&parlour, "Ada", "restore\nafresh");
    assert!(transcript.contains("no good copy") && transcript.contains("Main menu"));
    assert_eq!(parlour.read_file(&format!("{PLAYER_FILE}.damaged-1")), "{");
}

#[test]
fn file_of_newer_format_is_not_modified() {
    let newer_contents = r#"{"format": 99, "things": "to come"}"#;
    let save_path = "data/players/0000000000000001/saves/tetris/0000000000000009.jsonl";
    for file in ["data/accounts.json", PLAYER_FILE, "data/leaderboards/tetris.json", save_path] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        parlour.write_file(file, newer_contents);
        let transcript = parlour.capture_output(
            "",
            format!("1\nAda\n{PASSWORD}\ntetris\n1\n1\n{}", "drop\n".repeat(40)),
        );
        assert!(transcript.split_whitespace().any(|word| word == "newer"), "{file}");
        assert_eq!(parlour.read_file(file), newer_contents);
    }
}

#[test]
fn truncated_journal_resumes_and_corrupt_one_is_preserved() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    parlour.capture_output("play mines --user Ada", format!("{PASSWORD}\nflag 0 0\nflag 2 2\n"));
    let journal =
        list_files(&parlour.resolve_path("data/players/0000000000000001/saves")).remove(0);
    let resume_game = || run_as_user(&parlour, "Ada", "mines\nresume\nflag 1 1\nrecord");
    let original = std::fs::read_to_string(&journal).unwrap();
    std::fs::write(&journal, &original[..original.len() - 9]).unwrap();
    assert!(resume_game().contains(r#"["flag 0 0","flag 1 1"]"#));
    assert!(resume_game().contains(r#"["flag 0 0","flag 1 1","flag 1 1"]"#));
    std::fs::write(&journal, original.replace("flag 2 2", "flag 9 9")).unwrap();
    assert!(resume_game().contains("no saved game"));
    assert!(journal.with_extension("jsonl.damaged-1").exists());
}

/// The fixture was written by release 1.0.0, and must open in every later release.
#[test]
fn format_1_data_directory_opens_with_bom_and_crlf() {
    for (bom, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let parlour = Parlour::from_fixture("format-1", |bytes| {
            format!("{bom}{}", String::from_utf8(bytes).unwrap().replace('\n', line_end)).into()
        });
        let script = format!(
            "1\nzoe@example.com\n{PASSWORD}\n7\n0\nmines\nresume\nmenu\nmemory\nleaderboard\npast\n1\nreview\n"
        );
        insta::allow_duplicates! {
            insta::assert_snapshot!("format_1", parlour.capture_output("", script).split_once("Password").unwrap().1.to_string() + &parlour.capture_output("stats --user Zoë", ""));
        }
    }
}

/// The fixtures are the first files with a head-to-head record and with a server's login attempts,
/// and must open in every later release.
#[test]
fn head_to_head_and_attempts_fixtures_open() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    let player = include_str!("../fixtures/format-3/player.json");
    parlour.write_file("data/players/0000000000000002/player.json", player);
    parlour.write_file("data/attempts.json", include_str!("../fixtures/format-3/attempts.json"));
    let transcript =
        parlour.capture_output("--hosted --user Bob", format!("{PASSWORD}\nstats\nsettings\n"));
    assert_eq!(transcript.matches("Against Ada you have won 0 and lost 1.").count(), 3);
    assert!(transcript.contains("40%"));
}

#[test]
fn save_with_unknown_data_is_rejected_with_reason() {
    for (original, replacement, expected_message) in [
        (r#""rules":2"#, r#""rules":99"#, "rules version 99"),
        (r#""ticket":{"#, r#""ticket":{"wager":5,"#, "ticket.wager"),
        (r#""record":{"#, r#""record":{"title":"","#, "record.title"),
        (r#""change":{"#, r#""change":{"note":"","#, "change.note"),
        (r#""setup":{"#, r#""setup":{"wraps":true,"#, "wraps"),
    ] {
        let parlour = Parlour::with_accounts(&["Ada"]);
        parlour.capture_output("play mines --user Ada", format!("{PASSWORD}\nflag 0 0\n"));
        let saves = parlour.resolve_path("data/players/0000000000000001/saves");
        let journal = list_files(&saves).remove(0);
        let modified = std::fs::read_to_string(&journal).unwrap().replace(original, replacement);
        std::fs::write(&journal, &modified).unwrap();
        let transcript = crate::games::run_as_user(&parlour, "Ada", "mines\nresume");
        assert!(
            crate::games::collapse_whitespace(&transcript).contains(expected_message),
            "{transcript}"
        );
        assert_eq!(std::fs::read_to_string(&list_files(&saves)[0]).unwrap(), modified);
    }
}
