//! The framework that all games share: start-up, pipes, saves and accounts, and how they scale.

use crate::det::{format_csv, generate_random};
use crate::report::{
    compute_quantile, format_duration, measure_median, measure_peak_memory, measure_time, print_row,
};
use crate::support::{JsonClient, PASSWORD, Parlour, pty::Terminal};
use std::time::Duration;

pub fn run_benchmarks(is_full: bool) {
    let parlour = Parlour::new();
    // The terminal is returned, so that closing it is not timed.
    let open_terminal = || {
        let mut terminal = Terminal::open(&parlour, "");
        terminal.wait_for_prompt("Choose");
        terminal
    };
    let first_prompt = |_| measure_time(open_terminal).0;
    let elapsed = compute_quantile(&mut (0..101).map(first_prompt).collect::<Vec<_>>(), 0.5);
    print_row(
        "first prompt, on a terminal",
        format!("{}, {}", format_duration(elapsed), measure_peak_memory(&parlour, "", "")),
        "5 ms, 10 MB",
    );
    for level in ["easy", "expert"] {
        let args = format!("play mines --level {level} --deal classic");
        let script = build_flag_script(200_000);
        parlour.write_file("script", &script);
        let input = || std::fs::File::open(parlour.resolve_path("script")).unwrap();
        let run = || drain_output(parlour.build_command(&args).stdin(input()).spawn().unwrap());
        print_row(
            format!("piped moves, {level}"),
            format_rate(200_000, measure_median(3, run)),
            "100,000 a second",
        );
        let mut player = parlour.start_json_game(&format!("mines --level {level} --deal classic"));
        let elapsed = measure_median(3, || {
            for _ in 0..20_000 {
                player.send_unparsed("flag 1 1");
            }
        });
        print_row(
            format!("JSON round trips, {level}"),
            format_rate(20_000, elapsed),
            "20,000 a second",
        );
    }
    measure_saves(if is_full { 100_000 } else { 1000 });
    let [few, medium, many] = [1, 1000, 10_000].map(measure_accounts);
    print_row(
        "login with 10,000 accounts, beyond bcrypt",
        format_duration(many.0.saturating_sub(few.0)),
        "100 ms",
    );
    print_row("leaderboard with 10,000 accounts", format_duration(many.1), "100 ms");
    print_row(
        "ten times the accounts",
        format!("{:.1}× the time", many.0.div_duration_f64(medium.0)),
        "10× at most",
    );
    measure_scaling(&parlour, "script length", "--guest", |size| "1\n2\n0\n".repeat(5000 * size));
    measure_scaling(
        &parlour,
        "game length, with undo",
        "play mines --level beginner --json",
        |size| "flag 0 0\nflag 0 1\nundo\n".repeat(10_000 * size),
    );
    // With one row too few, the whole input is parsed but nothing is solved.
    measure_scaling(&parlour, "matrix entries, read", "det", |size| {
        format_csv(&generate_random(if size == 1 { 500 } else { 1581 })[1..])
    });
}

fn build_flag_script(move_count: usize) -> String {
    "flag 1 1\n".repeat(move_count)
}

fn drain_output(mut child: std::process::Child) {
    std::io::copy(child.stdout.as_mut().unwrap(), &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success());
}

fn format_rate(count: u32, elapsed: Duration) -> String {
    format!("{:.0} a second", f64::from(count) / elapsed.as_secs_f64())
}

fn measure_scaling(parlour: &Parlour, label: &str, args: &str, input: impl Fn(usize) -> String) {
    let [(small, small_memory), (large, large_memory)] = [1, 10].map(|size| {
        let input = input(size);
        (
            measure_median(3, || drop(parlour.run(args, &input))),
            measure_peak_memory(parlour, args, &input),
        )
    });
    print_row(
        format!("ten times the {label}"),
        format!("{:.1}× the time, {small_memory} to {large_memory}", large.div_duration_f64(small)),
        "10× at most",
    );
}

/// Times saving for a player with few games and one with `game_count`. They alternate, so that disk
/// conditions are equal.
fn measure_saves(game_count: usize) {
    let parlour = Parlour::with_accounts(&["Few", "Many"]);
    // A board with no open cell would not be counted.
    let board = "--level hard --deal classic --first 5,5";
    let mut players = ["Few", "Many"]
        .map(|name| parlour.start_json_game(&format!("mines {board} --user {name}")));
    let time_line =
        |player: &mut JsonClient, line: &str| measure_time(|| player.send_unparsed(line)).0;
    for (player, game_count) in players.iter_mut().zip([10, game_count]) {
        for _ in 0..game_count {
            player.send_unparsed("reset");
        }
    }
    for (label, line, run_count) in
        [("saving a move", "flag 0 0", 2001), ("storing a result", "reset", 15)]
    {
        let samples: Vec<_> = (0..run_count)
            .map(|_| players.each_mut().map(|player| time_line(player, line)))
            .collect();
        let [few, many] = [0, 1].map(|side| {
            compute_quantile(&mut samples.iter().map(|pair| pair[side]).collect::<Vec<_>>(), 0.5)
        });
        print_row(
            format!("{label} after 10 and {game_count} games"),
            format!("{}, {}", format_duration(few), format_duration(many)),
            "the same",
        );
    }
}

/// Times logging in as the last of `count` players, and printing a full leaderboard.
fn measure_accounts(count: usize) -> (Duration, Duration) {
    let names: Vec<String> = (1..=count).map(|number| format!("Zoë {number}")).collect();
    let parlour = Parlour::with_accounts(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let create_entry = |id: usize| serde_json::json!([format!("{id:x}"), {"key": [0, 0], "label": "0", "day": "2026-01-01", "game": "1"}]);
    let board = serde_json::json!({"board": {"division": "classic", "daily": null}, "places": (1..=count.min(100)).map(create_entry).collect::<Vec<_>>()});
    parlour.write_file(
        "data/leaderboards/tetris.json",
        serde_json::json!({"format": 1, "boards": [board]}).to_string(),
    );
    let run = |script: String, expected: &str| {
        measure_median(9, || assert!(parlour.capture_output("", &script).contains(expected)))
    };
    (
        run(format!("1\n{}\n{PASSWORD}\n", names[count - 1]), "Main menu"),
        run("3\n4\n6\n".into(), "Zoë 1"),
    )
}
