//! The coach's attack against that of any Tetris Bot Protocol bot: alone, and head to head.
//!
//! `TBP_BOT` holds the other bot's command. Its time per piece equals the coach's.

use crate::latency::{format_latencies, measure_hint_latencies};
use crate::report::{format_duration, measure_time, print_row};
use crate::support::Parlour;
use serde_json::Value;
use std::time::Duration;

/// Tuning draws its pieces from another generator.
const FIRST_SEED: u64 = 1000;
const PIECE_COUNT: u64 = 400;
/// A match that reaches this many pieces is a draw.
const MAX_MATCH_PIECES: u64 = 2000;

pub fn run_benchmarks(is_full: bool) {
    let parlour = Parlour::new();
    let game_count = if is_full { 25 } else { 5 };
    let solo_args = format!("--opponent none --games {game_count} --pieces {PIECE_COUNT}");
    let (elapsed, own_totals) = measure_time(|| run_bot(&parlour, &solo_args, None));
    let piece_time = elapsed.div_f64(own_totals["pieces"].as_f64().unwrap());
    print_row("the coach alone", format_attack(&own_totals), "0.75, and no top-out");
    print_row("its time for a piece, on one core", format_duration(piece_time), "under 20 ms");
    measure_hints(&parlour);

    let Ok(command) = std::env::var("TBP_BOT") else {
        return print_row("another bot", "needs its command in TBP_BOT", "");
    };
    let peer = Some((command.as_str(), piece_time));
    let peer_totals = run_bot(&parlour, &solo_args, peer);
    print_row("the other bot alone, at that time", format_attack(&peer_totals), "");
    let ratio = compute_attack_per_piece(&own_totals) / compute_attack_per_piece(&peer_totals);
    print_row("the coach's attack relative to it", format!("{ratio:.2}x"), "over 1");

    measure_head_to_head(&parlour, if is_full { 100 } else { 10 }, &command, piece_time);
}

/// Plays matches in which neither side knows the pending garbage. The other bot also searches
/// during the coach's turn.
fn measure_head_to_head(parlour: &Parlour, game_count: u64, command: &str, piece_time: Duration) {
    let matches = format!("--opponent master --games {game_count} --pieces {MAX_MATCH_PIECES}");
    for (time_factor, target) in [(1, "three in four"), (10, "")] {
        let match_totals = run_bot(parlour, &matches, Some((command, time_factor * piece_time)));
        let [lost, topped_out, forfeited] =
            ["won", "topped_out", "forfeited"].map(|name| match_totals[name].as_u64().unwrap());
        let won = topped_out + forfeited;
        let outcome = format!("won {won} ({forfeited} by forfeit), lost {lost}, of {game_count}");
        print_row(format!("the coach head to head, at {time_factor}x its time"), outcome, target);
    }
}

/// Returns the totals of `parlour bot`, played by the coach, or by the `peer` program with its time
/// per piece.
fn run_bot(parlour: &Parlour, args: &str, peer: Option<(&str, Duration)>) -> Value {
    let mut command =
        parlour.build_command(&format!("bot tetris --json --seed {FIRST_SEED} {args}"));
    command.env("RAYON_NUM_THREADS", "1");
    if let Some((program, piece_time)) = peer {
        let ms = piece_time.as_micros().div_ceil(1000).to_string();
        command.args(["--tbp", program, "--tbp-ms", &ms]);
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    }
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn compute_attack_per_piece(totals: &Value) -> f64 {
    totals["attack"].as_f64().unwrap() / totals["pieces"].as_f64().unwrap()
}

fn format_attack(totals: &Value) -> String {
    let ended = ["topped_out", "forfeited"].iter().filter_map(|&name| totals[name].as_u64());
    format!(
        "{:.3} rows a piece; {} ended early",
        compute_attack_per_piece(totals),
        ended.sum::<u64>()
    )
}

fn measure_hints(parlour: &Parlour) {
    let mut latencies = measure_hint_latencies(
        parlour,
        &format!("tetris --opponent none --seed {FIRST_SEED}"),
        PIECE_COUNT,
    );
    print_row("a hint over JSON, versus", format_latencies(&mut latencies), "under 20 ms");
}
