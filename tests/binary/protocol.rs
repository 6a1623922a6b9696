//! `play --json`, for every game.

use crate::games::{GAMES, finish_game};
use crate::support::{JsonClient, PASSWORD, Parlour};
use serde_json::{Value, json};

fn parse_replies(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn run_for_each_game(flags: &str, test: impl Fn(&Parlour, &str, JsonClient)) {
    for (game, level) in GAMES {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let args = format!("{game} --level {level}");
        test(&parlour, &args, parlour.start_json_game(&format!("{args} {flags}")));
    }
}

#[test]
fn each_line_gets_one_reply_until_quit() {
    for (game, _) in GAMES {
        let overlong_line = "x".repeat(70_000);
        let lines = [
            b"\n  \r\n# note\nnonsense\n\xff\xfe\n",
            overlong_line.as_bytes(),
            b"\n SHOW \nQuit\nhint\n",
        ];
        let output =
            Parlour::new().capture_output(&format!("play {game} --json --seed 3"), lines.concat());
        let replies = parse_replies(&output);
        let ok_flags: Vec<_> = replies.iter().map(|reply| reply["ok"].as_bool().unwrap()).collect();
        assert_eq!(ok_flags, [true, true, true, true, false, false, false, true, true], "{game}");
        for reply in &replies[1..] {
            assert_eq!(
                (&reply["status"], &reply["view"]),
                (&json!("playing"), &replies[0]["view"])
            );
            assert!(reply["events"] == json!([]) || reply["error"].is_string(), "{reply}");
        }
    }
}

#[test]
fn invalid_line_returns_error_and_changes_nothing() {
    run_for_each_game("--seed 1", |_, args, mut player| {
        let view = player.last_reply["view"].clone();
        for line in ["0", "menu", "again", "undo", "\x1b[2J"] {
            let reply = player.send_line(line);
            assert_eq!((&reply["ok"], &reply["view"]), (&json!(false), &view), "{args}: {line}");
            assert!(!reply["error"].as_str().unwrap().contains('\x1b'));
        }
        assert_eq!(player.send_line("record")["record"]["moves"], json!([]));
    });
}

#[test]
fn reports_are_returned_in_text_field() {
    run_for_each_game("--seed 1", |_, args, mut player| {
        player.play_hint();
        let view = player.last_reply["view"].clone();
        let pages = [
            ("help", "undo"),
            ("rules", ": rules"),
            ("stats", "no games yet"),
            ("review", "Review: "),
            ("show", "\n"),
        ];
        for (line, expected) in pages {
            let reply = player.send_line(line);
            assert!(reply["text"].as_str().unwrap().contains(expected), "{args}: {reply}");
            assert_eq!((&reply["view"], &reply["events"]), (&view, &json!([])), "{args}: {line}");
        }
    });
}

#[test]
fn reset_and_again_increment_seed_with_wraparound() {
    run_for_each_game("--seed 18446744073709551615", |parlour, args, mut player| {
        assert_eq!(player.send_line("record")["record"]["seed"], "18446744073709551615");
        for (line, seed) in [("reset", "0"), ("again", "1")] {
            let mut reference_player = parlour.start_json_game(&format!("{args} --seed {seed}"));
            assert_eq!(player.send_line(line), &reference_player.last_reply, "{args}");
            assert_eq!(player.send_line("record")["record"]["seed"], seed);
            let lines = finish_game(&mut player);
            assert_eq!(lines, finish_game(&mut reference_player));
            assert_eq!(player.last_reply["view"], reference_player.last_reply["view"], "{args}");
            for late_line in [&lines[0], "hint"] {
                assert!(
                    player.send_line(late_line)["error"].as_str().unwrap().contains("again"),
                    "{args}"
                );
            }
        }
    });
}

#[test]
fn undo_restores_previous_view() {
    run_for_each_game("--seed 1", |_, args, mut player| {
        let mut views = Vec::new();
        for _ in 0..3 {
            views.push(player.last_reply["view"].clone());
            player.play_hint();
        }
        for previous_view in views.iter().rev() {
            assert_eq!(&player.send_line("undo")["view"], previous_view, "{args}");
        }
    });
}

#[test]
fn replay_returns_last_reply_of_record() {
    run_for_each_game("--seed 1", |parlour, args, mut player| {
        player.play_hint();
        player.play_hint();
        let last_reply = player.last_reply.clone();
        parlour.write_file("game.json", player.send_line("record")["record"].to_string());
        let replay_reply = parlour.run_json("replay game.json");
        for (field, value) in last_reply.as_object().unwrap() {
            assert_eq!(&replay_reply[field], value, "{args}");
        }
    });
}

#[test]
fn first_line_is_password_with_user_flag() {
    for (game, level) in GAMES {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let args = format!("play {game} --level {level} --json --user ada");
        for invalid_input in ["", "reset\n"] {
            let failure = parlour.run(&args, invalid_input);
            assert_eq!((failure.status, failure.stdout.as_str()), (Some(1), ""));
            assert!(failure.stderr.contains("password") && !failure.stderr.contains("reset"));
        }
        assert_eq!(
            parse_replies(&parlour.capture_output(&args, format!("{PASSWORD}\nreset\n"))).len(),
            2
        );
        assert_eq!(
            parse_replies(&parlour.capture_output(&args, format!("{PASSWORD}\nstats\n")))[1]["stats"]
                ["name"],
            "Ada"
        );
    }
}
