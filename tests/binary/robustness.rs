//! The program neither crashes nor hangs on malformed input or closed output.

use crate::support::{PASSWORD, Parlour};
use std::io::{BufRead, BufReader, Write};

#[test]
fn eof_at_any_prompt_exits_cleanly() {
    let tour = include_str!("../../tests/binary/scripts/tour.txt")
        .replace("guest\n", &format!("login\nAda\n{PASSWORD}\n"));
    for script in [tour.as_str(), "1\nAda\nwrong\n3\n\n2\nBob\nbob@example.com\nlong enough\n"] {
        let lines: Vec<&str> =
            script.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
        for line_count in 0..=lines.len() {
            let result =
                Parlour::with_accounts(&["Ada"]).run("--seed 1", lines[..line_count].concat());
            assert!(
                result.status == Some(0)
                    && result.stderr.is_empty()
                    && result.stdout.ends_with("Goodbye.\n"),
                "{:?}",
                &lines[..line_count]
            );
        }
    }
}

#[test]
fn closed_stdout_exits_without_error() {
    let parlour = Parlour::new();
    for args in [
        "",
        "play mines --json",
        "deal mines --count 1000000 --first 0,0",
        "bot tetris --watch",
        "manual",
        "completions zsh",
        "det [1]",
    ] {
        let mut child = parlour.build_command(args).spawn().unwrap();
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(b"help\n").is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args}");
    }
}

#[test]
fn binary_and_overlong_lines_are_rejected_individually() {
    let binary_line: Vec<u8> = (0..=255).filter(|byte| *byte != b'\n').collect();
    let input =
        [&binary_line[..], b"\n\x1b[2J\x07\n", &vec![b'1'; 70_000], b"\nflag 0 0\nrecord\n"]
            .concat();
    for args in ["play mines", "play mines --json"] {
        let output = Parlour::new().capture_output(args, &input);
        assert!(output.contains("UTF-8") && output.contains("64 KiB"));
        assert!(output.contains(r#""moves":["flag 0 0"]"#), "{output}");
        assert!(!output.contains(|character: char| character.is_control() && character != '\n'));
    }
}

#[test]
fn endless_line_is_rejected_and_exits() {
    let parlour = Parlour::new();
    for (args, expected_limit) in [("", "64 KiB"), ("det", "256 MiB"), ("replay -", "64 MiB")] {
        let mut child = parlour.build_command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(&[b'7'; 1 << 16]).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8([output.stdout, output.stderr].concat())
                .unwrap()
                .contains(expected_limit),
            "{args}"
        );
    }
}

#[test]
fn escape_codes_in_files_and_arguments_are_escaped() {
    let parlour = Parlour::with_accounts(&["A\x1b[2J\u{9b}\nB"]);
    parlour.write_file("data/leaderboards/tetris.json", r#"{"format":1,"boards":[{"board":{"division":"\u001b[1m","daily":null},"places":[["1",{"key":[1,0],"label":"\u001b]0;x\u0007","day":"2026-01-01","game":"1"}]]}]}"#);
    parlour.write_file("record.json", r#"{"format":1,"game":"memory","rules":1,"setup":{"level":"\u001b[1m"},"seed":"1","moves":[]}"#);
    parlour.write_file("matrix.csv", "\x1b[31mtitle\n1,2\n3,\x1b[0m");
    for args in [
        "",
        "replay record.json",
        "det matrix.csv",
        "det \x1b[1mfile",
        "stats --user \x1b[1m",
        "play mines --level \x1b[1m",
        "play \x1b]0;x\x07",
        "--\x1b[1m",
    ] {
        let result = parlour.run(args, "3\n4\n6\n");
        let printed = result.stdout + &result.stderr;
        assert!(
            !printed.is_empty()
                && !printed.contains(|character: char| character.is_control() && character != '\n'),
            "{args:?}: {printed:?}"
        );
    }
}

#[test]
fn prompt_is_flushed_before_reading_input() {
    let parlour = Parlour::new();
    let mut child = parlour.build_command("").spawn().unwrap();
    let mut printed = Vec::new();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    while !printed.ends_with(b"Choose:") {
        assert!(output.read_until(b':', &mut printed).unwrap() > 0);
    }
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn exit_status_distinguishes_usage_from_data_errors() {
    let parlour = Parlour::new();
    for (args, status) in [
        ("play chess", 2),
        ("play mines --level nightmare", 2),
        ("play mines --pairs 3", 2),
        ("play mines --rows 101 --cols 9 --mines 9", 2),
        ("play mines --level custom --json", 2),
        ("--seed 18446744073709551616", 2),
        ("--json", 2),
        ("stats", 2),
        ("stats --user Nobody", 1),
        ("replay missing.json", 1),
        ("play mines --board missing.txt", 1),
        ("play mines --user Nobody --json", 1),
    ] {
        let result = parlour.run(args, "");
        assert!(
            result.status == Some(status)
                && result.stdout.is_empty()
                && result.stderr.starts_with("error: "),
            "{args}: {}",
            result.stderr
        );
    }
}
