//! Snapshot tests of piped scripts, and tests of `parlour demo`.

use crate::support::pty::Terminal;
use crate::support::{Parlour, list_files, run_to_completion};
use serde_json::Value;
use std::path::Path;

fn load_scripts() -> impl Iterator<Item = (String, String)> {
    let files = list_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/binary/scripts"));
    files.into_iter().map(|file| {
        (
            file.file_stem().unwrap().to_string_lossy().into(),
            std::fs::read_to_string(&file).unwrap(),
        )
    })
}

fn run_script(script: &str, variables: &[(&str, &str)]) -> String {
    let parlour = Parlour::new();
    let mut command = parlour.build_command("--seed 1");
    run_to_completion(
        command.envs(variables.iter().copied()).current_dir(env!("CARGO_MANIFEST_DIR")),
        script,
    )
    .stdout
}

#[test]
fn demo_transcripts_match_snapshots() {
    for (name, script) in load_scripts() {
        insta::assert_snapshot!(name, run_script(&script, &[]));
    }
}

#[test]
fn transcript_is_independent_of_terminal_type_and_line_endings() {
    for (name, script) in load_scripts() {
        let expected = run_script(&script, &[]);
        assert!(!expected.contains('\x1b'));
        assert_eq!(
            run_script(&script, &[("TERM", "dumb"), ("COLORTERM", "truecolor"), ("COLUMNS", "40")]),
            expected,
            "{name}"
        );
        assert_eq!(
            run_script(&format!("\u{feff}{}", script.replace('\n', " \r\n\r\n  ")), &[]),
            expected,
            "{name}"
        );
    }
}

#[test]
fn plain_mode_and_ascii_locale_output_only_ascii() {
    for (name, script) in load_scripts() {
        for variable in [("ACCESSIBLE", "1"), ("LC_ALL", "C")] {
            let output = run_script(&script, &[variable]);
            assert!(output.is_ascii() && output.ends_with("Goodbye.\n"), "{name}");
        }
    }
}

/// Plays the asciicast `cast`, and returns each screen and the duration in seconds.
fn play_asciicast(cast: &str) -> (Vec<String>, f64) {
    let mut lines = cast.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let header = lines.next().unwrap();
    assert!(header["version"] == 2 && header["width"] == 80 && header["height"] == 24);
    let mut emulator = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let mut last_timestamp = 0.0;
    let screens = lines.map(|event| {
        assert!(event[0].as_f64().unwrap() >= last_timestamp && event[1] == "o");
        last_timestamp = event[0].as_f64().unwrap();
        emulator.process(event[2].as_str().unwrap().as_bytes());
        emulator.screen().contents()
    });
    (screens.collect(), last_timestamp)
}

#[test]
fn bundled_demos_run_without_errors_and_show_captions() {
    let parlour = Parlour::new();
    let cases = [
        ("tour", "Factored, it is"),
        ("mines", "3BV/s"),
        ("memory", "You won"),
        ("twenty-one", "A good choice"),
        ("tetris", "back-to-back"),
        ("tetris-live", "TETRIS"),
        ("determinant", "for k = 1"),
    ];
    let list = parlour.capture_output("demo", "");
    assert_eq!(list.lines().take_while(|line| !line.is_empty()).count(), cases.len());
    for (name, expected) in cases {
        parlour.capture_output(&format!("demo {name} --strict --cast demo.cast"), "");
        let (screens, seconds) = play_asciicast(&parlour.read_file("demo.cast"));
        let is_displayed = |text: &str| {
            screens.iter().any(|screen| screen.to_lowercase().contains(&text.to_lowercase()))
        };
        let caption = list.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
        assert!(
            is_displayed(expected) && is_displayed(caption) && (15.0..120.0).contains(&seconds),
            "{name}: {seconds} s"
        );
        assert!(
            parlour.capture_output(&format!("demo {name} --strict"), "").ends_with("Goodbye.\n")
        );
    }
    assert!(parlour.list_data_files().is_empty());
}

#[test]
fn demo_hides_passwords_stores_no_account_and_numbers_errors() {
    let parlour = Parlour::new();
    let script = "signup\nAda\n\nopen sesame\nopen sesame\n# \x1b[2J\nmines easy\n9 9\n#! keys Left F1 Esc Esc\nabout\n";
    let result = parlour.run("demo - --cast - --speed 2", script);
    let (screens, seconds) = play_asciicast(&result.stdout);
    assert!(screens.iter().all(|screen| !screen.contains("sesame")));
    for expected in ["Welcome, Ada", "\\u{1b}[2J", "About Parlour"] {
        assert!(screens.iter().any(|screen| screen.contains(expected)), "{expected}");
    }
    assert!(
        result.stderr.starts_with("note: line 8 was rejected: row 9")
            && result.stderr.lines().count() == 1
    );
    assert!(parlour.list_data_files().is_empty());
    assert!(
        (play_asciicast(&parlour.capture_output("demo - --cast -", script)).1 / seconds - 2.0)
            .abs()
            < 0.01
    );

    for directive in ["seed x", "pause -1", "keys Sideways", "keys", "wait 3"] {
        let failure = parlour.run("demo - --cast -", format!("guest\n#! {directive}\n"));
        assert!(failure.status == Some(1) && failure.stderr.contains("line 2"), "{directive}");
    }
}

#[test]
fn space_pauses_demo_and_escape_stops_it() {
    let parlour = Parlour::new();
    let mut terminal = Terminal::open(&parlour, "demo mines --speed 3");
    terminal.wait_for_text("Have an account?").send_keys(" ");
    terminal.drain_until_idle(std::time::Duration::from_secs(2));
    assert!(
        terminal.child.try_wait().unwrap().is_none() && !terminal.read_screen().contains("You won")
    );
    assert!(
        terminal
            .send_keys(" ")
            .wait_for_text("mines left")
            .send_keys("\x1b")
            .wait_for_exit()
            .success()
    );
    assert!(!terminal.decode_raw_output().contains("You won"));
}

#[test]
fn cast_has_requested_size_and_replaces_only_cast() {
    let parlour = Parlour::new();
    for size in ["80x24", "120x40"] {
        parlour.capture_output(&format!("demo - --cast out.cast --size {size}"), "guest\n");
    }
    assert!(parlour.read_file("out.cast").starts_with(r#"{"version":2,"width":120,"height":40"#));
    for contents in ["my thesis\n", r#"{"version":2}"#] {
        parlour.write_file("notes.cast", contents);
        let failure = parlour.run("demo - --cast notes.cast", "guest\n");
        assert!(failure.status == Some(1) && failure.stderr.contains("not an asciicast"));
        assert_eq!(parlour.read_file("notes.cast"), contents);
    }
    for size in ["79x24", "80", "80x201"] {
        assert_eq!(parlour.run(&format!("demo tour --cast - --size {size}"), "").status, Some(2));
    }
}
