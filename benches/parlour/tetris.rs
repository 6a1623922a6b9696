//! Tetris's coach.

use crate::latency::{format_latencies, measure_hint_latencies};
use crate::report::{measure_time, print_row};
use crate::support::Parlour;

pub fn run_benchmarks(is_full: bool) {
    measure_hints();
    measure_bot(if is_full { 250_000 } else { 10_000 });
}

fn measure_hints() {
    let parlour = Parlour::new();
    for level in ["classic", "marathon"] {
        let mut latencies =
            measure_hint_latencies(&parlour, &format!("tetris --level {level} --seed 1"), 500);
        print_row(
            format!("a hint over JSON, {level}"),
            format_latencies(&mut latencies),
            if level == "classic" { "under 5 ms" } else { "under 20 ms" },
        );
    }
}

fn measure_bot(piece_count: u64) {
    let parlour = Parlour::new();
    for (level, game_count) in [("classic", 3), ("marathon", 20)] {
        let args = format!("bot tetris --level {level} --games {game_count} --seed 1 --json");
        let mut command = parlour.build_command(&args);
        let (elapsed, output) =
            measure_time(|| command.env("RAYON_NUM_THREADS", "1").output().unwrap());
        let totals: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let rate = totals["pieces"].as_f64().unwrap() / elapsed.as_secs_f64();
        print_row(
            format!("the bot on one core, {level}"),
            format!("{rate:.0} pieces a second"),
            if level == "classic" { "10,000" } else { "" },
        );
    }
    let totals =
        parlour.run_json(&format!("bot tetris --games 10 --pieces {piece_count} --seed 1"));
    let survived_count = 10 - totals["topped_out"].as_u64().unwrap();
    print_row(
        format!("the bot lasts {piece_count} classic pieces"),
        format!("on {survived_count} seeds of 10"),
        "10, for 250000 (--full)",
    );
}
