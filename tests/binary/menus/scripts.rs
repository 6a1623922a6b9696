//! Scripting features: `--strict`, comments, line endings and JSON fields.

use crate::games::{GAMES, read_statistics};
use crate::support::{PASSWORD, Parlour};

#[test]
fn strict_exits_at_first_error_and_saves_game() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let script = format!("{PASSWORD}\nflag 0 0\n\n9 9\nflag 1 1\n");
    for format_flag in ["", "--json"] {
        let result = parlour.run(&format!("play mines --user Ada --strict {format_flag}"), &script);
        assert_eq!(result.status, Some(1));
        assert!(
            result.stderr.starts_with("error: line 4 was rejected: row 9"),
            "{}",
            result.stderr
        );
        assert!(result.stdout.contains("row 9 is off the board"));
        let transcript =
            parlour.capture_output("--user Ada --strict", format!("{PASSWORD}\ncontinue\nrecord"));
        assert!(transcript.contains(r#""moves":["flag 0 0"]"#), "{transcript}");
    }
}

#[test]
fn strict_exits_on_failed_login_without_echoing_password() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    for script in ["1\nAda\nwrong secret\nback\n", "wrong secret\n"] {
        let result = parlour.run("--strict", script);
        assert_eq!(result.status, Some(1));
        assert!(!(result.stdout + &result.stderr).contains("secret"));
    }
}

#[test]
fn comments_and_line_endings_do_not_affect_moves() {
    let parlour = Parlour::new();
    let record_moves = |args: &str, script: &str| {
        let output =
            parlour.capture_output(&format!("play mines --seed 1 --strict {args}"), script);
        output.split_once("\"moves\"").unwrap().1.split_once(']').unwrap().0.to_string()
    };
    for format_flag in ["", "--json"] {
        let expected = record_moves(format_flag, "flag 0 0\n1\t1\nrecord\n");
        assert_eq!(
            record_moves(format_flag, "# first\rflag 0 0 # a guess\r1 1 #middle\rrecord # all\r"),
            expected
        );
    }
}

#[test]
fn comments_are_echoed_only_with_flag_and_never_as_possible_password() {
    let parlour = Parlour::new();
    let script = "# hello\nlogn\n#secret word\nguest\n# we are in\n";
    assert!(!parlour.capture_output("", script).contains('#'));
    let transcript = parlour.capture_output("--comments", script);
    assert!(
        transcript.contains("# hello\n")
            && transcript.contains("# we are in\n")
            && !transcript.contains("secret")
    );
}

#[test]
fn json_includes_level_review_and_statistics() {
    for (game, level) in GAMES {
        let parlour = Parlour::with_accounts(&["Ada"]);
        let mut player =
            parlour.start_json_game(&format!("{game} --level {level} --seed 1 --user Ada"));
        assert_eq!(player.last_reply["level"], level);
        player.play_hint();
        assert_eq!(player.send_line("reset")["level"], level);
        assert_eq!(player.send_line("stats")["stats"], parlour.run_json("stats --user Ada"));
        for line in ["0 0", "0 1", "0 0", "0 1", "bet 10", "hit", "hit", "drop", "drop"] {
            player.send_line(line);
        }
        player.send_line("record game.json");
        let review = parlour.run_json("replay game.json --review")["review"].take();
        assert!(review.is_array());
        assert_eq!(player.send_line("review")["review"], review, "{game}");
    }
}

#[test]
fn stats_include_current_session_rounds_and_store_them_once() {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut player = parlour.start_json_game("twenty-one --level casino --seed 1 --user Ada");
    for _ in 0..3 {
        for line in ["bet 10", "decline", "stand"] {
            player.send_line(line);
        }
    }
    let mid_session_reply = player.send_line("stats").clone();
    assert!(mid_session_reply["text"].as_str().unwrap().contains("after 3 rounds"));
    player.send_line("leave");
    let counts = &read_statistics(&parlour, "Ada", "twenty-one")["levels"]["casino"]["counts"];
    let mid_session_counts =
        &mid_session_reply["stats"]["games"]["twenty-one"]["levels"]["casino"]["counts"];
    assert!(
        mid_session_counts.as_object().unwrap().iter().all(|(name, count)| counts[name] == *count)
    );
    assert_eq!(player.send_line("stats")["stats"], parlour.run_json("stats --user Ada"));
}

#[test]
fn result_omits_totals_and_seed() {
    let count_mentions = |extra_lines: &str| {
        let transcript = Parlour::new()
            .capture_output("play 21 --seed 1", format!("hold\nagain\nhold\n{extra_lines}"));
        ["won with 21", "--seed 2"].map(|phrase| transcript.matches(phrase).count())
    };
    assert_eq!([count_mentions(""), count_mentions("stats\nshare")], [[0, 0], [1, 1]]);
}
