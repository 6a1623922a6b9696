//! Tetris through line input, the JSON protocol and the bot.

mod bots;

use crate::support::Parlour;
use serde_json::json;

#[test]
fn view_and_events_have_documented_fields() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("tetris --level sprint --seed 1");
    let reply = player.send_line("left 3 drop hold left 9 left");
    let locked_event =
        json!({"type": "locked", "piece": "J", "cells": [[18, 0], [19, 0], [19, 1], [19, 2]]});
    let held_event = json!({"type": "held", "piece": "I"});
    let blocked_event = json!({"type": "blocked", "move": "left"});
    assert_eq!(reply["events"], json!([locked_event, held_event, blocked_event]));
    let board = [&[".........."; 18][..], &["J.........", "JJJ......."]].concat();
    let view = json!({
        "board": board, "piece": "T", "cells": [[-1, 1], [0, 0], [0, 1], [0, 2]],
        "next": ["O", "Z", "L", "S", "L"], "hold": "I", "score": 38, "lines": 0, "level": 1,
        "can_hold": false, "pieces": 1, "time_ms": 0, "combo": 0, "back_to_back": false,
    });
    assert_eq!(reply["view"], view);
    let error_reply = player.send_line("right hold");
    assert_eq!((&error_reply["ok"], &error_reply["view"]), (&json!(false), &view));
}

#[test]
fn hints_win_sprint_and_record_replays() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("tetris --level sprint --timed --seed 2");
    while player.is_playing() {
        player.send_line("wait 120");
        player.play_hint();
    }
    let final_reply = player.last_reply.clone();
    assert_eq!(final_reply["status"], "won");
    assert_eq!(
        final_reply["view"]["time_ms"],
        120 * final_reply["view"]["pieces"].as_u64().unwrap()
    );
    let record = player.send_line("record")["record"].clone();
    assert_eq!(record["setup"], json!({"level": "sprint", "clock": "timed"}));
    parlour.write_file("sprint.json", record.to_string());
    assert_eq!(parlour.run_json("replay sprint.json")["view"], final_reply["view"]);
}

#[test]
fn bot_stops_at_piece_limit_or_top_out() {
    let parlour = Parlour::new();
    let classic = parlour.run_json("bot tetris --games 2 --pieces 500 --seed 1");
    assert_eq!((&classic["pieces"], &classic["topped_out"]), (&json!(1000), &json!(0)));
    assert!((195.0..=200.0).contains(&classic["mean_lines"].as_f64().unwrap()));
    assert_eq!(parlour.run_json("bot tetris --level survival --seed 1")["topped_out"], 1);
    let transcript = parlour.capture_output("bot tetris --watch --pieces 3 --seed 1", "");
    assert_eq!(transcript.matches(" drop\n").count(), 3, "{transcript}");
}

#[test]
fn score_is_stored_on_leaderboard_of_its_level() {
    let parlour = Parlour::with_accounts(&["ann"]);
    let login = format!("{}\ntetris\n", crate::support::PASSWORD);
    let transcript = parlour
        .capture_output("--user ann", format!("{login}start\nmarathon\n{}\n", "drop ".repeat(40)));
    let result = transcript.lines().find(|line| line.starts_with("Game over")).unwrap();
    let score = result.split(": ").nth(1).unwrap().trim_end_matches('.');
    let board = parlour.capture_output("--user ann", format!("{login}leaderboard\n"));
    assert!(board.contains("Marathon, turn-based"), "{board}");
    assert!(board.lines().any(|line| line.contains("ann") && line.contains(score)), "{board}");
}

#[test]
fn plain_game_is_described_without_drawings() {
    let script = format!("cw\nleft 9 drop\n{}\n", "drop ".repeat(40));
    let output = Parlour::new().capture_output("play tetris --plain --seed 1", script);
    assert!(output.contains("Column heights: 3 3 0 0 0 0 0 0 0 0. 2 holes."), "{output}");
    assert!(output.contains("Game over") && output.is_ascii() && !output.contains('|'));
}

#[test]
fn versus_adds_fields_and_opponent_moves_after_each_piece() {
    let parlour = Parlour::new();
    let solo_view =
        parlour.start_json_game("tetris --level versus --opponent none").last_reply["view"].clone();
    assert_eq!(
        ["attack", "incoming", "opponent"].map(|field| solo_view.get(field)),
        [Some(&json!(0)), Some(&json!(0)), Some(&json!(null))]
    );

    let mut player = parlour.start_json_game("tetris --level versus --opponent easy --seed 1");
    let reply = player.send_line("left 3 drop drop right 4 drop");
    assert_eq!(reply["view"]["opponent"]["pieces"], 3);
    let events = reply["events"].as_array().unwrap();
    let types: Vec<_> = events.iter().map(|event| event["type"].as_str().unwrap()).collect();
    assert_eq!(types[4..], ["locked", "scored", "opponent-locked"]);
    assert_eq!(events[5]["attack"], 0);
}

#[test]
fn position_round_trips_as_fumen() {
    let parlour = Parlour::new();
    let fumen = "v115@HhD8FeC8CeH8AeE8JeAgH";
    let analysis = parlour.run_json(&format!("analyse tetris {fumen} --queue T"));
    assert_eq!(analysis["board"][19], "GGGG.GGGGG");
    assert_eq!(analysis["cells"], json!([[18, 3], [18, 4], [18, 5], [19, 4]]));
    assert!(parlour.run(&format!("analyse tetris {fumen}"), "").stderr.contains("--queue TIOL"));

    let mut player = parlour.start_json_game(&format!("tetris --board {fumen} --seed 1"));
    let view = player.send_line("hold drop")["view"].clone();
    parlour.write_file("position.txt", player.send_line("fumen")["fumen"].as_str().unwrap());
    let copy = parlour.start_json_game("tetris --board position.txt --seed 2");
    for field in ["board", "piece", "hold", "next"] {
        assert_eq!(copy.last_reply["view"][field], view[field], "{field}");
    }
}
