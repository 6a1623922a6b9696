//! Records and `replay`.
//!
//! The fixtures must replay in every release: add to them, but never change one. For each record,
//! `endings.json` has the flags that it was played with, and its final status and view.

use crate::games::{GAMES, collapse_whitespace, finish_game};
use crate::support::pty::Terminal;
use crate::support::{Parlour, list_files};
use serde_json::{Value, json};
use std::path::Path;

struct Fixture {
    name: String,
    record: Value,
    ending: Value,
}

fn load_fixtures() -> Vec<Fixture> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let read_json =
        |path: &Path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let endings = read_json(&directory.join("endings.json"));
    let load_fixture = |path: &Path| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        Fixture { record: read_json(path), ending: endings[&name].clone(), name }
    };
    list_files(&directory.join("records")).iter().map(|path| load_fixture(path)).collect()
}

/// Returns one fixture per game, each written to `game.json` in its own directory.
fn set_up_samples() -> impl Iterator<Item = (Parlour, Fixture)> {
    let names = ["mines-hard", "memory-normal", "twenty-one-casino", "tetris-classic"];
    let selected =
        load_fixtures().into_iter().filter(move |fixture| names.contains(&&*fixture.name));
    selected.map(|fixture| {
        let parlour = Parlour::new();
        parlour.write_file("game.json", fixture.record.to_string());
        (parlour, fixture)
    })
}

impl Fixture {
    /// Returns the unit that a replay counts in, and a function that counts the units in a list of
    /// moves.
    fn get_step_counter(&self) -> (&'static str, fn(&[&str]) -> usize) {
        match self.record["game"].as_str() {
            Some("tetris") => {
                ("Piece", |moves| moves.split_inclusive(|&line| line == "drop").count())
            }
            _ => ("Move", |moves| moves.len()),
        }
    }

    fn list_moves(&self) -> Vec<&str> {
        self.record["moves"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect()
    }

    /// Asserts that `reply` has the expected status and view, ignoring fields added by later
    /// releases.
    #[track_caller]
    fn assert_ending(&self, reply: &Value) {
        assert_eq!(reply["status"], self.ending["status"], "{}", self.name);
        let expected = &self.ending["view"];
        assert_eq!(&remove_new_fields(&reply["view"], expected), expected, "{}", self.name);
    }
}

fn remove_new_fields(value: &Value, expected: &Value) -> Value {
    match (value, expected) {
        (Value::Object(fields), Value::Object(reference)) => {
            let retained_fields = fields.iter().filter(|(name, _)| reference.contains_key(*name));
            retained_fields
                .map(|(name, value)| (name.clone(), remove_new_fields(value, &reference[name])))
                .collect()
        }
        (Value::Array(items), Value::Array(reference)) if items.len() == reference.len() => items
            .iter()
            .zip(reference)
            .map(|(item, reference)| remove_new_fields(item, reference))
            .collect(),
        _ => value.clone(),
    }
}

#[test]
fn format_1_records_reach_expected_endings() {
    let parlour = Parlour::new();
    for fixture in load_fixtures() {
        let reply = parlour.capture_output("replay - --json", fixture.record.to_string());
        fixture.assert_ending(&serde_json::from_str(&reply).unwrap());
    }
}

/// Extracts the arguments after `parlour play` from the output of `share`.
fn extract_play_args(share_text: &str) -> &str {
    let command = share_text.split_once("Try the same deal:").unwrap().1.trim_start();
    command.lines().next().unwrap().strip_prefix("parlour play ").unwrap()
}

#[test]
fn plain_game_finishes_and_share_command_reproduces_it() {
    let parlour = Parlour::new();
    for fixture in load_fixtures() {
        let Some(flags) = fixture.ending["flags"].as_str() else { continue };
        let moves = fixture.list_moves();
        let transcript =
            parlour.capture_output(&format!("play {flags} --plain"), moves.join("\n") + "\nshare");
        assert!(transcript.is_ascii() && !transcript.contains("Error"), "{transcript}");
        let command = extract_play_args(&transcript);
        let remaining_moves = &moves[usize::from(command.contains("--first"))..];
        let replies =
            parlour.capture_output(&format!("play {command} --json"), remaining_moves.join("\n"));
        fixture.assert_ending(&serde_json::from_str(replies.lines().last().unwrap()).unwrap());
    }
}

#[test]
fn share_command_reproduces_random_seed_game() {
    for (game, level) in GAMES {
        let parlour = Parlour::new();
        let mut player = parlour.start_json_game(&format!("{game} --level {level}"));
        let mut lines = vec![player.play_hint()];
        lines.extend(finish_game(&mut player));
        let share_text = player.send_line("share")["text"].as_str().unwrap().to_string();
        let command = extract_play_args(&share_text);
        let mut second_player = parlour.start_json_game(command);
        for line in &lines[usize::from(command.contains("--first"))..] {
            second_player.send_line(line);
        }
        assert_eq!(second_player.last_reply["view"], player.last_reply["view"], "{command}");
    }
}

#[test]
fn record_creates_file_and_never_overwrites() {
    for (game, level) in GAMES {
        let parlour = Parlour::new();
        parlour.write_file("notes.txt", "mine");
        let mut player = parlour.start_json_game(&format!("{game} --level {level} --seed 1"));
        let record = player.send_line("record \"My Game.json\"")["record"].clone();
        player.play_hint();
        for existing_file in ["notes.txt", "My Game.json"] {
            let reply = player.send_line(&format!("record {existing_file}"));
            assert!(reply["error"].as_str().unwrap().contains("already exists"), "{reply}");
        }
        assert_eq!(parlour.read_file("notes.txt"), "mine");
        assert_eq!(parlour.read_json("My Game.json"), record);
    }
}

#[test]
fn piped_replay_prints_every_move_or_review() {
    for (parlour, fixture) in set_up_samples() {
        let transcript = parlour.capture_output("replay game.json", "");
        let moves = fixture.list_moves();
        let (step, count_steps) = fixture.get_step_counter();
        let steps = transcript
            .lines()
            .filter_map(|line| line.strip_prefix(step)?.strip_prefix(' ')?.split_once(": "));
        let printed_moves = Vec::from_iter(
            steps
                .map(|(_, move_text)| move_text)
                .filter(|&move_text| move_text != "no key was pressed"),
        );
        let key_moves = Vec::from_iter(
            moves.iter().copied().filter(|move_text| !move_text.starts_with("wait")),
        );
        assert_eq!(printed_moves.join(" "), key_moves.join(" "));
        assert!(!transcript.contains('\x1b'));

        let mistakes = parlour.run_json("replay game.json --review")["review"].take();
        let get_cost = |mistake: &&Value| mistake["cost"].as_f64().unwrap();
        let mistakes = mistakes.as_array().unwrap().iter();
        let costliest =
            mistakes.rev().max_by(|lhs, rhs| get_cost(lhs).total_cmp(&get_cost(rhs))).unwrap();
        let number = count_steps(&moves[..costliest["move"].as_u64().unwrap() as usize]);
        let line = format!("{step} {number}: {}", costliest["comment"].as_str().unwrap());
        let review = parlour.capture_output("replay game.json --review", "");
        assert!(collapse_whitespace(&review).contains(&line), "{line} is not in {review}");
    }
}

#[test]
fn terminal_steps_through_record() {
    for (parlour, fixture) in set_up_samples() {
        let (step, count_steps) = fixture.get_step_counter();
        let step_count = count_steps(&fixture.list_moves());
        let format_position = |position| format!("{step} {position} of {step_count}");
        let mut terminal = Terminal::open(&parlour, "replay game.json");
        terminal
            .answer_prompt(&format_position(0), "")
            .answer_prompt(&format_position(1), "previous")
            .answer_prompt(&format_position(0), "last");
        terminal
            .answer_prompt(&format_position(step_count), "next")
            .wait_for_text("that was the last");
        terminal
            .answer_prompt(&format_position(step_count), "first")
            .answer_prompt(&format_position(0), "review")
            .wait_for_text("Review: ");
        assert!(terminal.answer_prompt(&format_position(0), "0").wait_for_exit().success());
    }
}

#[test]
fn record_opens_with_bom_crlf_and_uppercase() {
    for (parlour, mut fixture) in set_up_samples() {
        fixture.record["moves"][0] = format!(" {} ", fixture.list_moves()[0].to_uppercase()).into();
        parlour.write_file(
            "game.json",
            format!("\u{feff}{:#}\n", fixture.record).replace('\n', "\r\n"),
        );
        fixture.assert_ending(&parlour.run_json("replay game.json"));
    }
}

#[test]
fn damaged_or_newer_record_is_rejected_with_reason() {
    for (parlour, fixture) in set_up_samples() {
        let moves = fixture.list_moves();
        let mutate_record = |pointer: &str, value: Value| {
            let mut record = fixture.record.clone();
            *record.pointer_mut(pointer).unwrap() = value;
            record.to_string()
        };
        let extended_moves = [&moves[..], &moves[..1]].concat();
        for (text, expected_message) in [
            (mutate_record("/moves/2", json!("open 99 \x1b[2J")), "move 3, ".into()),
            (
                mutate_record("/moves", json!(extended_moves)),
                format!("move {}, ", extended_moves.len()),
            ),
            (mutate_record("/setup/level", json!("\x1b[2J")), "[2J".into()),
            (mutate_record("/setup/level", json!("x".repeat(9999))), "x...".into()),
            (mutate_record("/seed", json!("-1")), "seed".into()),
            (mutate_record("/game", json!("chess")), "no game called \"chess\"".into()),
            (mutate_record("/format", json!(99)), "newer".into()),
            (mutate_record("/rules", json!(99)), "newer".into()),
            (fixture.record.to_string()[..90].into(), "game.json".into()),
        ] {
            parlour.write_file("game.json", text);
            for flag in ["", "--json"] {
                let failure = parlour.run(&format!("replay game.json {flag}"), "");
                assert_eq!(
                    (failure.status, failure.stdout.as_str()),
                    (Some(1), ""),
                    "{expected_message}"
                );
                let error = failure.stderr;
                assert!(
                    error.contains(&expected_message) && !error.contains('\x1b'),
                    "{expected_message}: {error:?}"
                );
            }
        }
    }
}
