//! Signing up, logging in and changing an account, through a pipe.

use crate::games::{finish_game, run_as_user};
use crate::support::{PASSWORD, Parlour, list_files};
use serde_json::Value;

fn read_accounts(parlour: &Parlour) -> Vec<Value> {
    parlour.read_json("data/accounts.json")["accounts"].as_array().unwrap().clone()
}

fn can_log_in(parlour: &Parlour, login: &str, password: &str) -> bool {
    parlour.capture_output("", format!("1\n{login}\n{password}\n")).contains("Main menu")
}

fn extract_recovery_code(transcript: &str) -> &str {
    transcript.lines().rev().find_map(|line| line.strip_prefix("Recovery code: ")).unwrap()
}

#[test]
fn account_and_statistics_persist() {
    let parlour = Parlour::new();
    let password = " pa\u{308}ss word ";
    let transcript = parlour.capture_output(
        "--seed 3",
        format!("2\nZoë\nA.b+c@mail.example.co.uk\n{password}\n{password}\n21\n1\n1\nhold\nquit\n"),
    );
    assert!(read_accounts(&parlour)[0]["password"].as_str().unwrap().starts_with("$2b$12$"));
    let secrets = [
        "ss word",
        extract_recovery_code(&transcript),
        &extract_recovery_code(&transcript).replace('-', ""),
    ];
    assert!(!transcript.contains(secrets[0]));
    for file in parlour.list_data_files() {
        let contents = std::fs::read_to_string(&file).unwrap();
        assert!(secrets.iter().all(|secret| !contents.contains(secret)));
        assert!(contents.is_empty() || contents.starts_with("{\"format\":"), "{file:?}");
        #[cfg(unix)]
        for path in [&file, file.parent().unwrap()] {
            assert_eq!(
                std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077,
                0,
                "{path:?}"
            );
        }
    }
    assert!(can_log_in(&parlour, "ZOE\u{308}", " päss word "));
    assert!(can_log_in(&parlour, "a.B+C@MAIL.example.co.uk", password));
    assert!(!can_log_in(&parlour, "Zoë", password.trim()));
    assert_eq!(
        parlour.run_json("stats --user zoë")["games"]["twenty-one"]["levels"]["classic"]["played"],
        1
    );
}

#[test]
fn sign_up_retries_invalid_input_and_stores_nothing_until_complete() {
    let parlour = Parlour::with_accounts(&["Straße"]);
    let initial_accounts = parlour.read_file("data/accounts.json");
    let transcript = parlour.capture_output("", format!("2\n1st\nSTRASSE\nAda\nnot an address\n\nshort\n{}\nlong enough\nbut different\nlong enough\n", "é".repeat(36)));
    for message in [
        "must start with a letter",
        "name is taken",
        "not an email",
        "at least 8",
        "too long",
        "differ",
    ] {
        assert!(transcript.contains(message), "{message}");
    }
    assert_eq!(parlour.read_file("data/accounts.json"), initial_accounts);
}

#[test]
fn login_error_is_same_for_wrong_name_and_wrong_password() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let [wrong_name, wrong_password] = [format!("Bob\n{PASSWORD}"), "Ada\nwrong one".into()]
        .map(|lines| parlour.capture_output("", format!("1\n{lines}\n")));
    assert_eq!(wrong_name.replace("Bob", "Ada"), wrong_password);
    assert!(wrong_name.contains("1 Try again\n  2 Back\n  3 Use recovery code"));
    assert!(
        parlour
            .capture_output("--user ada", format!("wrong one\n1\nAda\n{PASSWORD}\n"))
            .contains("Main menu")
    );
}

#[test]
fn password_at_wrong_prompt_is_not_echoed() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let transcript = parlour
        .capture_output("", "hunter2 here\n1\nAda\nwrong\nhunter2 here\n2\n2\nBob\nhunter2 here\n");
    assert_eq!((transcript.contains("hunter2"), transcript.matches("Error").count()), (false, 4));
    // When a sign-up script is run twice, its password arrives at the name prompt.
    let second_transcript =
        parlour.capture_output("", "signup\nAda\nada@example.com\nhunter2secret\nhunter2secret\n");
    assert!(!second_transcript.contains("hunter2"), "{second_transcript}");
    assert!(parlour.capture_output("", "signup\nAda\nBob\n").contains("back): Bob\n"));
}

#[test]
fn recovery_code_is_single_use() {
    let parlour = Parlour::new();
    let first_transcript = parlour.capture_output("", "2\nAda\n\nforgotten\nforgotten\n");
    let recover_account = |code: &str, new_password: &str| {
        parlour.capture_output(
            "",
            format!("1\nAda\nwrong\n3\n{}\n{new_password}\n{new_password}\n", code.to_lowercase()),
        )
    };
    let second_transcript = recover_account(extract_recovery_code(&first_transcript), "remembered");
    assert_ne!(extract_recovery_code(&first_transcript), extract_recovery_code(&second_transcript));
    assert!(
        recover_account(extract_recovery_code(&first_transcript), "a thief's")
            .contains("recovery code is wrong")
    );
    assert!(can_log_in(&parlour, "Ada", "remembered"));
}

#[test]
fn account_changes_require_password() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    let run_settings = |lines: &str| run_as_user(&parlour, "Ada", &format!("settings\n{lines}"));
    let initial_accounts = read_accounts(&parlour);
    assert_eq!(
        run_settings("name\nwrong\nemail\nwrong\npassword\nwrong\ndelete\nwrong")
            .matches("not your password")
            .count(),
        4
    );
    assert_eq!(read_accounts(&parlour), initial_accounts);
    let transcript = run_settings(&format!(
        "name\n{PASSWORD}\nBOB\n李雷\nemail\n{PASSWORD}\n123456@qq.com\npassword\n{PASSWORD}\nnew password\nnew password"
    ));
    assert!(transcript.contains("name is taken"));
    assert_eq!(read_accounts(&parlour)[0]["name"], "李雷");
    assert!(can_log_in(&parlour, "123456@qq.com", "new password"));
}

#[test]
fn export_is_complete_and_deletion_removes_all_data() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    let game_script =
        format!("{PASSWORD}\ntetris\n1\n1\n{}again\nleft\nmenu\n", "drop\n".repeat(40));
    parlour.capture_output("--user Ada", format!("{game_script}settings\nexport\nmine.json\n"));
    let export = parlour.read_json("mine.json");
    assert_eq!(
        (export["records"].as_object().unwrap().len(), &export["unfinished"][0]["moves"][0]),
        (1, &"left".into())
    );
    assert!(!export.to_string().contains("$2b$"));
    let id = read_accounts(&parlour)[0]["id"].as_str().unwrap().to_string();
    assert!(parlour.read_file("data/leaderboards/tetris.json").contains(&id));
    run_as_user(&parlour, "Ada", &format!("settings\ndelete\n{PASSWORD}\nyes"));
    for file in parlour.list_data_files() {
        assert!(
            !format!("{file:?}{}", std::fs::read_to_string(&file).unwrap()).contains(&id),
            "{file:?}"
        );
    }
    assert!(can_log_in(&parlour, "Bob", PASSWORD));
}

#[test]
fn guest_writes_no_files_and_logout_clears_state() {
    let parlour = Parlour::new();
    let script = "3\n7\nplain\non\n0\n21\n1\n1\nhold\nmenu\n1\n1\n6\n0 0\nmenu\n1\nresume\nmenu\n9\n3\n6\n1\n7\n";
    let transcript = parlour.capture_output("--seed 3", script);
    let (first_transcript, second_transcript) = transcript.split_once("logged out").unwrap();
    assert!(
        first_transcript.contains("(resumed)")
            && first_transcript.matches("playing as a guest").count() == 1
    );
    assert!(
        second_transcript.contains("No game is saved")
            && second_transcript.matches("no games yet").count() == 4
    );
    assert!(!parlour.resolve_path("data").exists());
}

#[test]
fn settings_persist_per_player() {
    let parlour = Parlour::with_accounts(&["Ada", "Bob"]);
    parlour.write_file(
        "data/themes/mine.json",
        r##"{"format": 1, "name": "Plum", "roles": {"heading": "#af00af"}}"##,
    );
    parlour.write_file(
        "data/themes/broken.json",
        r#"{"format": 1, "name": "Odd", "roles": {"heading": "plum"}}"#,
    );
    let transcript =
        run_as_user(&parlour, "Ada", "settings\ntheme\nplum\n0\ngames\nmemory\npairs\n27\n3");
    assert!(
        transcript.contains("broken.json")
            && !transcript.contains("Odd")
            && transcript.contains("from 2 to 26")
    );
    for (name, is_plum, card_count) in [("Ada", true, 6), ("Bob", false, 20)] {
        assert_eq!(
            parlour
                .capture_output(&format!("--user {name} --color always"), PASSWORD)
                .contains("38;5;127mMain menu"),
            is_plum
        );
        assert_eq!(
            parlour.start_json_game(&format!("memory --user {name}")).last_reply["view"]["board"]
                .to_string()
                .matches("??")
                .count(),
            card_count
        );
    }
}

#[test]
fn empty_line_leaves_email_and_password_unchanged() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let change_email = |lines: &str| {
        run_as_user(&parlour, "Ada", &format!("settings\nemail\n{PASSWORD}\n{lines}"));
        read_accounts(&parlour)[0]["email"].clone()
    };
    assert_eq!(change_email("a@b.c"), "a@b.c");
    assert_eq!(
        change_email(&format!("\npassword\n{PASSWORD}\n\nemail\n{PASSWORD}\nd@e.f")),
        "d@e.f"
    );
    assert_eq!(change_email(""), "d@e.f");
    assert_eq!(change_email("none"), Value::Null);
}

#[test]
fn export_reports_omissions_and_hides_unfinished_seeds() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    run_as_user(&parlour, "Ada", "21\n1\ncasino\nleave\nmenu\ntetris\n1\n1\nleft");
    let mut files = parlour.list_data_files().into_iter();
    std::fs::write(files.find(|file| file.parent().unwrap().ends_with("past")).unwrap(), "x")
        .unwrap();
    let script = "settings\nexport\nback\nexport\nmine.json\nmenu\ntetris\nresume\n";
    let transcript = run_as_user(&parlour, "Ada", &format!("{script}{}", "drop\n".repeat(40)));
    assert!(transcript.contains("left out of the export") && transcript.contains("Game over"));
    assert!(
        !parlour.read_file("mine.json").contains("seed") && !parlour.resolve_path("back").exists()
    );
}

#[test]
fn deleted_account_is_not_recreated_by_other_process() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut other_process = parlour.start_json_game("tetris --user Ada");
    parlour.write_file("data/leaderboards/mines.json", "x");
    let transcript = run_as_user(&parlour, "Ada", &format!("settings\ndelete\n{PASSWORD}\nyes"));
    for message in ["account is deleted", "mines.json", "logged out"] {
        assert!(transcript.contains(message), "{transcript}");
    }
    assert!(
        other_process.send_line("drop")["warnings"][0]
            .as_str()
            .unwrap()
            .contains("deleted elsewhere")
    );
    finish_game(&mut other_process);
    assert!(list_files(&parlour.resolve_path("data/players")).is_empty());
}
