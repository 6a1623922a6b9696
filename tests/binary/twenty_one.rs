//! Twenty-One through the command line, a pipe, the JSON protocol and a terminal.

use crate::support::pty::Terminal;
use crate::support::{Parlour, run_to_completion};
use serde_json::json;

#[test]
fn analyse_accepts_common_card_notations() {
    let parlour = Parlour::new();
    let mut command = parlour.build_command("analyse blackjack --json --dealer k♦ --player");
    let suited_output = run_to_completion(command.arg("10h, 6♠"), "").stdout;
    let rank_only_reply = parlour.run_json("analyse twenty-one --player T,6 --dealer T");
    assert_eq!(suited_output.trim_end(), rank_only_reply.to_string());
    assert_eq!(
        (&rank_only_reply["level"], &rank_only_reply["best"]),
        (&json!("casino"), &json!("hit"))
    );
    assert!((rank_only_reply["values"]["hit"].as_f64().unwrap() + 0.534676).abs() < 1e-6);

    let classic = parlour.run_json("analyse 21 --player T,9 --dealer T,8");
    assert_eq!((&classic["level"], &classic["values"]["stand"]), (&json!("classic"), &json!(1.0)));
}

#[test]
fn analyse_distinguishes_invalid_cards_from_usage_errors() {
    let cases = [
        ("--player T,6,K --dealer 5", 1),
        ("--player AS,AS --dealer 5,5", 1),
        ("--player T,6", 2),
        ("--chart --dealer 5", 2),
        ("--chart --level easy", 2),
    ];
    for (args, status) in cases {
        let result = Parlour::new().run(&format!("analyse twenty-one {args}"), "");
        assert_eq!((result.status, result.stdout.as_str()), (Some(status), ""), "{args}");
    }
}

#[test]
fn chart_prints_as_table_or_sentences() {
    let print_chart =
        |flags| Parlour::new().capture_output(&format!("analyse twenty-one --chart {flags}"), "");
    let table = print_chart("");
    assert!(table.contains("\nhard 12  H  H  S* S  S  H  H  H  H  H \n"), "{table}");
    assert!(table.ends_with("a round is worth −0.004569 bets on average.\n"), "{table}");
    assert!(
        print_chart("--plain").contains("On 9,9: stand against 7, T or A; split against 2, 3,")
    );
}

#[test]
fn trainer_evaluates_each_decision_and_statistics_record_accuracy() {
    // Seed 1 deals 20 against 19, and seed 3 deals 12 against a soft 17.
    let script = "hold\nagain\nagain\nhold\nstats\n";
    let transcript = Parlour::new().capture_output("play 21 --trainer --seed 1 --plain", script);
    for expected in
        ["says hold, as you did", "worth 0.93 of a bet more", "basic strategy in 1 of 2 decisions"]
    {
        assert!(transcript.contains(expected), "{expected} in {transcript}");
    }
}

#[test]
fn enter_repeats_last_bet_on_terminal() {
    let parlour = Parlour::new();
    let mut terminal =
        Terminal::open(&parlour, "play 21 --level casino --seed 1 --screen scrolling");
    terminal
        .answer_prompt("Bet 10 to 500", "bet 64")
        .answer_prompt("2 Stand", "2")
        .wait_for_text("Press Enter to bet 64.");
    terminal.answer_prompt("Bet 10 to 500", "").wait_for_text("Round 2: you bet 64.");
}

#[test]
fn casino_view_tracks_round() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("21 --level casino --seed 1");
    assert_eq!(player.last_reply["view"]["choices"], json!(["bet", "leave"]));
    let view = json!({
        "hands": [{"cards": ["9D", "AD"], "total": 20, "soft": true, "bet": 20, "outcome": null}],
        "dealer": {"cards": ["QD", "??"], "total": 10, "soft": false},
        "outcome": null, "chips": 980, "round": 1, "phase": "play", "active": 0,
        "choices": ["hit", "stand", "double"], "insurance": 0,
    });
    assert_eq!(player.send_line("bet 20")["view"], view);
    assert_eq!(player.send_line("stand")["view"]["outcome"], "draw");
    assert_eq!(player.send_line("leave")["status"], "over");
}

#[test]
fn bot_return_matches_expected_value() {
    let parlour = Parlour::new();
    for level in ["classic", "hidden"] {
        let chart = parlour.run_json(&format!("analyse 21 --chart --level {level}"));
        let totals = parlour.run_json(&format!("bot 21 --level {level} --games 10000 --seed 1"));
        let [value, mean, error] =
            [&chart["value"], &totals["mean_return"], &totals["standard_error"]]
                .map(|number| number.as_f64().unwrap());
        assert!((error - 0.0096).abs() < 0.0003 && (mean - value).abs() < 3.0 * error, "{totals}");
    }
}

#[test]
fn bot_plays_complete_casino_sessions() {
    let totals = Parlour::new().run_json("bot 21 --level casino --games 4 --seed 1");
    assert_eq!(totals["rounds"], 200);
    assert!(totals["mean_return"].as_f64().unwrap().abs() < 0.3);
}

#[test]
fn blackjack_is_paid_and_cannot_be_doubled() {
    let values = &Parlour::new().run_json("analyse 21 --player A,K --dealer T")["values"];
    assert_eq!((values["stand"].as_f64(), values.get("double")), (Some(1.5), None));
}

#[test]
fn table_flags_select_rules_and_print_edge() {
    let parlour = Parlour::new();
    let transcript =
        parlour.capture_output("play 21 --decks 1 --seed 1", "bet 10\ns\nleave\nshare\n");
    let expected_phrases =
        ["1 deck, dealer stands", "your edge is 0.153%", "only the usual table", "--decks 1"];
    for expected in expected_phrases {
        assert!(transcript.contains(expected), "{expected} in {transcript}");
    }
    let error_cases = [
        ("play 21 --level classic --decks 2", "use --level casino"),
        ("bot 21 --decks 9", "from 1 to 8"),
        ("analyse 21 --chart --splits 2", "1, 3"),
    ];
    for (args, expected_message) in error_cases {
        let failure = parlour.run(args, "");
        assert!(
            failure.status == Some(2) && failure.stderr.contains(expected_message),
            "{}",
            failure.stderr
        );
    }
}

#[test]
fn table_settings_apply_only_to_casino() {
    let settings = "guest\nsettings\ngames\ntwenty-one\ndecks\n2\nmenu\n";
    let build_start_script = |level| format!("twenty-one\nstart\n{level}\nmenu\n");
    let script =
        format!("{settings}{}{}", build_start_script("classic"), build_start_script("casino"));
    let transcript = Parlour::new().capture_output("--seed 1", script);
    assert!(
        transcript.contains("2 decks, dealer") && !transcript.contains("Error"),
        "{transcript}"
    );
}

#[test]
fn chart_and_shoe_costs_are_separate_in_json_review_and_statistics() {
    // Seed 3 deals 12 against a soft 17, where both the chart and the exact analysis say hit.
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("21 --trainer --seed 3");
    let trainer = player.send_line("s")["trainer"].clone();
    assert_eq!(trainer["chart"], "hit");
    assert!(trainer["chart_cost"].as_f64().unwrap() > 0.5, "{trainer}");
    assert_eq!(player.send_line("review")["review"][0]["chart_cost"], trainer["chart_cost"]);

    let mut player = parlour.start_json_game("21 --decks 1 --trainer --seed 1");
    let mut disagreement_count = 0;
    while player.is_playing() {
        let line = player.send_line("chart")["choice"].as_str().unwrap_or("bet 10").to_owned();
        let trainer = &player.send_line(&line)["trainer"];
        assert!(trainer.is_null() || trainer["chart_cost"] == 0.0, "{trainer}");
        disagreement_count += usize::from(trainer["cost"].as_f64().is_some_and(|cost| cost > 0.0));
    }
    assert!(disagreement_count > 0);
    let review = player.send_line("review")["text"].to_string();
    assert!(
        review.contains("finds no mistake") && review.contains("favoured another choice"),
        "{review}"
    );
    let statistics = player.send_line("stats")["text"].to_string();
    assert!(statistics.contains("basic strategy in 66 of 66"), "{statistics}");
}

#[test]
fn quiz_asks_for_count_only_when_enabled() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("21 --level casino --quiz --seed 1");
    let mut script = String::new();
    while player.last_reply["view"]["round"] != 6 {
        let line = player.send_line("chart")["choice"].as_str().unwrap_or("bet 10").to_owned();
        player.send_line(&line);
        script += &format!("{line}\n");
    }
    let running_count = player.send_line("count")["count"]["running"].as_i64().unwrap();
    let run_with_answer = |flags: &str, line: String| {
        parlour.capture_output(
            &format!("play 21 --level casino --seed 1 {flags}"),
            format!("{script}{line}\n"),
        )
    };
    assert!(run_with_answer("--quiz", format!("{running_count:+}")).contains("Right!"));
    assert!(run_with_answer("--quiz", format!("{}", running_count + 1)).contains("Not quite."));
    let skipped_output = run_with_answer("--quiz", "bet 12".into());
    assert!(
        skipped_output.contains("you bet 12") && !skipped_output.contains("true count"),
        "{skipped_output}"
    );
    assert!(!run_with_answer("", "bet 12".into()).contains("running count"));
}

#[test]
fn watched_bot_bets_minimum() {
    let transcript = Parlour::new().capture_output("bot 21 --decks 1 --watch --plain --seed 1", "");
    assert_eq!(transcript.matches("Coach: bet 10\n").count(), 50);
}
