//! Minesweeper: dealing against Simon Tatham's generator, odds against ms_toollib, and the coach.

use crate::report::{
    find_program, format_comparison, format_duration, measure_median, measure_peak_memory,
    measure_time, print_row,
};
use crate::support::{Parlour, run_to_completion};
use serde_json::Value;
use std::time::Duration;

const CLASSIC_EXPERT: &str = "mines --level expert --deal classic";
/// The coach was tuned only on seeds below this one.
const UNTUNED_SEED: u64 = 1_000_000;
/// Reads boards as JSON, and prints the seconds that ms_toollib takes for their odds.
const PEER_ODDS_SCRIPT: &str = "
import json, sys, time, ms_toollib
boards = [[[10 if c == '?' else int(c) for c in row] for row in b] for b in json.load(sys.stdin)]
start = time.perf_counter()
for board in boards:
    ms_toollib.cal_probability_onboard(board, 99)
print(time.perf_counter() - start)
";

pub fn run_benchmarks(is_full: bool) {
    let parlour = Parlour::new();
    measure_dealing(&parlour, 99, 500, "at least 3x");
    measure_dealing(&parlour, 170, if is_full { 500 } else { 100 }, "at least 2x");
    measure_max_board(&parlour);
    measure_odds(&parlour, if is_full { 200 } else { 30 });
    measure_coach(&parlour, if is_full { 50_000 } else { 2000 });
}

fn measure_dealing(parlour: &Parlour, mine_count: u32, board_count: u32, target: &str) {
    let args = format!("deal mines --level expert --mines {mine_count} --first 8,15 --seed 1");
    let (own_time, dealt) =
        measure_time(|| parlour.run(&format!("{args} --count {board_count}"), ""));
    assert_eq!((dealt.status, dealt.stderr.as_str()), (Some(0), ""), "every board is fair");
    let peer = find_program(parlour, "sgt-mines").map(|mut peer| {
        peer.args(["--generate", &board_count.to_string(), &format!("30x16n{mine_count}#1")]);
        let (peer_time, generated) = measure_time(|| run_to_completion(&mut peer, ""));
        assert_eq!(generated.stdout.lines().count(), board_count as usize);
        peer_time / board_count
    });
    let label = format!("a fair 16x30 board, {mine_count} mines");
    print_row(label, format_comparison(own_time / board_count, "sgt-mines", peer), target);
}

fn measure_max_board(parlour: &Parlour) {
    let args = |seed| format!("deal mines --rows 100 --cols 100 --mines 2000 --seed {seed}");
    let deal = |seed| {
        let (elapsed, dealt) = measure_time(|| parlour.run(&args(seed), ""));
        assert_eq!((dealt.status, dealt.stderr.as_str()), (Some(0), ""), "the board is fair");
        elapsed
    };
    let slowest = format_duration((1..=20).map(deal).max().unwrap());
    let measured =
        format!("{slowest} (worst of 20), {}", measure_peak_memory(parlour, &args(1), ""));
    print_row("a fair 100x100 board, 2,000 mines", measured, "under 2 s and 100 MB");
}

/// Replays the coach's games with and without `odds` in every position. The difference includes
/// rendering the odds and their JSON.
fn measure_odds(parlour: &Parlour, game_count: u32) {
    let args = format!("{CLASSIC_EXPERT} --seed 1");
    let mut player = parlour.start_json_game(&args);
    let mut moves = String::new();
    let mut with_odds = String::new();
    let mut boards = Vec::new();
    for _ in 0..game_count {
        while player.is_playing() {
            let line = player.play_hint() + "\n";
            moves += &line;
            with_odds += &line;
            if player.is_playing() {
                with_odds += "odds\n";
                boards.push(player.last_reply["view"]["board"].clone());
            }
        }
        player.send_line("again");
        moves += "again\n";
        with_odds += "again\n";
    }
    let args = format!("play {args} --json");
    let count = boards.len();
    assert_eq!(parlour.capture_output(&args, &with_odds).matches(r#""exact":true"#).count(), count);
    let run = |script: &str| measure_median(3, || drop(parlour.capture_output(&args, script)));
    let own_time = run(&with_odds).saturating_sub(run(&moves)) / count as u32;
    let peer = find_program(parlour, "python3").and_then(|mut python| {
        let printed = run_to_completion(
            python.args(["-c", PEER_ODDS_SCRIPT]),
            Value::from(boards).to_string(),
        );
        Some(Duration::from_secs_f64(printed.stdout.trim().parse().ok()?) / count as u32)
    });
    let label = format!("exact odds, mean of {count} expert positions");
    print_row(label, format_comparison(own_time, "ms_toollib", peer), "under 0.4 ms");
}

/// Measures the coach's win rate and time on one core.
fn measure_coach(parlour: &Parlour, game_count: u32) {
    let args = format!("bot {CLASSIC_EXPERT} --games {game_count} --seed {UNTUNED_SEED} --json");
    let (elapsed, run) = measure_time(|| {
        run_to_completion(parlour.build_command(&args).env("RAYON_NUM_THREADS", "1"), "")
    });
    let totals: Value = serde_json::from_str(&run.stdout).unwrap();
    let percent = |key: &str| 100.0 * totals[key].as_f64().unwrap();
    let rate = format!("{:.2}% ± {:.2}", percent("win_rate"), percent("standard_error"));
    print_row(
        format!("the coach's wins, {game_count} classic expert games"),
        rate,
        "at least 40.0%",
    );
    print_row("the coach's time for a game", format_duration(elapsed / game_count), "under 30 ms");
}
