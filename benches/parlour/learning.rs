//! Seeking in a long replay, generating the next puzzle, and reviewing a densely constrained board.

use crate::report::{compute_quantile, format_duration, measure_time, print_row};
use crate::support::{PASSWORD, Parlour};
use std::io::{Read, Write};
use std::time::Duration;

const PIECE_COUNT: usize = 20_000;

pub fn run_benchmarks(is_full: bool) {
    measure_seek();
    measure_next_puzzle(if is_full { 10_000 } else { 1000 });
    measure_dense_review();
}

fn measure_seek() {
    let parlour = Parlour::new();
    let mut player = parlour.start_json_game("tetris --level classic --seed 1");
    for _ in 0..PIECE_COUNT {
        player.play_hint();
    }
    let record = player.send_line("record")["record"].clone();
    parlour.write_file("game.json", record.to_string());
    let move_count = record["moves"].as_array().unwrap().len();
    let mut replay = parlour.build_command("replay game.json --step").spawn().unwrap();
    let mut output = replay.stdout.take().unwrap();
    let mut wait_for_prompt = || {
        let mut received = Vec::new();
        while !received.ends_with(b"help): ") {
            let mut chunk = [0; 4096];
            let count = output.read(&mut chunk).unwrap();
            assert!(count > 0, "the replay has ended");
            received.extend(&chunk[..count]);
        }
    };
    let (open_time, ()) = measure_time(&mut wait_for_prompt);
    let mut seek = |turn: usize| {
        writeln!(replay.stdin.as_ref().unwrap(), "move {}", turn * 7919 % move_count).unwrap();
        wait_for_prompt();
    };
    let worst = (1..=500).map(|turn| measure_time(|| seek(turn)).0).max().unwrap();
    print_row(
        format!("a seek in {PIECE_COUNT} pieces, worst of 500"),
        format!("{}; opening it {}", format_duration(worst), format_duration(open_time)),
        "under 20 ms",
    );
    drop(replay.stdin.take());
    replay.wait().unwrap();
}

fn measure_next_puzzle(game_count: usize) {
    let parlour = Parlour::with_accounts(&["Ada"]);
    let mut player = parlour.start_json_game("mines --level beginner --user Ada");
    for _ in 0..game_count {
        for cell in (0..81).rev() {
            if player.is_playing() {
                player.send_line(&format!("{} {}", cell / 9, cell % 9));
            }
        }
        player.send_line("again");
    }
    for subject in ["mines", "memory", "twenty-one", "tetris", "det"] {
        let (open_time, mut player) =
            measure_time(|| parlour.start_json_client(&format!("practice {subject} --user Ada")));
        let mut latencies: Vec<Duration> = Vec::new();
        for _ in 0..150 {
            let line = player.send_line("hint")["hint"]["move"].as_str().unwrap().to_string();
            player.send_line("undo");
            player.send_line(&line);
            latencies.push(measure_time(|| _ = player.send_line("next")).0);
        }
        let worst = format_duration(compute_quantile(&mut latencies, 1.0));
        print_row(
            format!("the next {subject} puzzle, {game_count} games played"),
            format!("{worst} at worst; the first {}", format_duration(open_time)),
            "under 50 ms",
        );
    }
    for kind in ["number", "overlap", "chain", "count", "pattern", "mine", "guess"] {
        let mut player =
            parlour.start_json_client(&format!("practice mines --kind {kind} --seed 1"));
        let worst =
            (0..100).map(|_| measure_time(|| _ = player.send_line("next")).0).max().unwrap();
        print_row(
            format!("a generated {kind} puzzle, worst of 100"),
            format_duration(worst),
            "under 50 ms",
        );
    }
    assert!(parlour.capture_output("practice --user Ada", PASSWORD).contains("Practice"));
}

/// Reviews a board on which numbers in every other row and column join all constraints into one
/// component.
fn measure_dense_review() {
    let is_opened = |row: usize, col: usize| row % 2 == 1 && col % 2 == 1;
    let is_mine = |row: usize, col: usize| {
        !is_opened(row, col)
            && (((row * 100 + col) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % 5 < 2
    };
    let layout: Vec<String> = (0..100)
        .map(|row| (0..100).map(|col| if is_mine(row, col) { '*' } else { '.' }).collect())
        .collect();
    let parlour = Parlour::new();
    parlour.write_file("board.txt", layout.join("\n"));
    let cells = (0..10_000).filter(|cell| is_opened(cell / 100, cell % 100));
    let script: String = cells.map(|cell| format!("{} {}\n", cell / 100, cell % 100)).collect();
    parlour.capture_output("play mines --board board.txt --plain", script + "record game.json\n");
    let (elapsed, review) =
        measure_time(|| parlour.capture_output("replay game.json --review --plain", ""));
    let decisions = review.split_once("Review: ").unwrap().1.split(',').next().unwrap();
    print_row(
        "the review of a densely constrained 100x100 board",
        format!("{}, {decisions}", format_duration(elapsed)),
        "under 5 s",
    );
}
