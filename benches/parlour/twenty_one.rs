//! Twenty-One: the coach's latency, and whether its bot's return matches the prediction.

use crate::latency::format_latencies;
use crate::report::{
    format_duration, measure_median, measure_peak_memory, measure_time, print_row,
};
use crate::support::Parlour;

const RANKS: &str = "A23456789T";

pub fn run_benchmarks(is_full: bool) {
    let parlour = Parlour::new();
    measure_hints(&parlour, if is_full { 20_000 } else { 2000 });
    measure_hardest_hands(&parlour);
    measure_betting_hints(&parlour, if is_full { 2000 } else { 200 });
    let charts = [
        ("--level casino", "under 25 ms and 50 MB"),
        ("--splits 3", "under 150 ms"),
        ("--table strip --decks 8", "under 150 ms"),
        ("--level classic", ""),
        ("--level hidden", ""),
    ];
    for (flags, target) in charts {
        let args = format!("analyse twenty-one --chart {flags}");
        let elapsed =
            format_duration(measure_median(21, || drop(parlour.capture_output(&args, ""))));
        let memory = measure_peak_memory(&parlour, &args, "");
        print_row(format!("the whole chart, {flags}"), format!("{elapsed}, {memory}"), target);
    }
    measure_bot_return(&parlour, "classic", 1_000_000);
    if is_full {
        measure_bot_return(&parlour, "hidden", 1_000_000);
    }
}

/// Measures hint round trips over the JSON protocol, while the coach plays.
fn measure_hints(parlour: &Parlour, count: usize) {
    let mut splits = Vec::new();
    for level in ["classic", "hidden", "casino"] {
        let mut player = parlour.start_json_game(&format!("twenty-one --level {level} --seed 1"));
        let mut hints = Vec::new();
        while hints.len() < count {
            if !player.is_playing() {
                player.send_line("again");
                continue;
            }
            if player.last_reply["view"]["phase"] == "bet" {
                player.send_line("bet 10");
                continue;
            }
            let (elapsed, hint) = measure_time(|| player.send_line("hint")["hint"].clone());
            if hint["values"]["split"].is_number() {
                splits.push(elapsed);
            } else if hint["values"]["hit"].is_number() {
                hints.push(elapsed);
            }
            player.send_line(hint["move"].as_str().unwrap());
        }
        print_row(format!("{count} {level} hints"), format_latencies(&mut hints), "under 10 ms");
    }
    print_row(
        format!("{} hints on a pair", splits.len()),
        format_latencies(&mut splits),
        "under 30 ms",
    );
}

/// Measures betting hints, each of which computes a whole chart. The second table has the most
/// hands.
fn measure_betting_hints(parlour: &Parlour, count: usize) {
    for flags in ["--table usual", "--table strip --decks 8"] {
        let mut player = parlour.start_json_game(&format!("twenty-one {flags} --seed 1"));
        let mut hints = Vec::new();
        while hints.len() < count {
            if !player.is_playing() {
                player.send_line("again");
            } else if player.last_reply["view"]["phase"] == "bet" {
                hints.push(measure_time(|| player.send_unparsed("hint")).0);
                player.send_line("bet 10");
            } else {
                player.play_hint();
            }
        }
        print_row(
            format!("{count} betting hints, {flags}"),
            format_latencies(&mut hints),
            "under 30 ms",
        );
    }
}

/// Measures whole processes on low cards, which have the most draw sequences.
fn measure_hardest_hands(parlour: &Parlour) {
    let unpaired = RANKS[..5].chars().flat_map(|low| {
        RANKS[..5].chars().skip_while(move |&rank| rank != low).skip(1).map(move |high| [low, high])
    });
    let pairs = RANKS.chars().map(|rank| [rank, rank]);
    let kinds: [(_, Vec<_>, _); 2] =
        [("hand", unpaired.collect(), "under 10 ms"), ("pair", pairs.collect(), "under 30 ms")];
    for (kind, hands, target) in kinds {
        let deals = hands.iter().flat_map(|&hand| RANKS.chars().map(move |up| (hand, up)));
        let times = deals.map(|([first, second], up)| {
            let args =
                format!("analyse twenty-one --player {first},{second} --dealer {up} --splits 3");
            (
                measure_median(5, || drop(parlour.capture_output(&args, ""))),
                format!("{first},{second} against {up}"),
            )
        });
        let (elapsed, deal) = times.max().unwrap();
        print_row(
            format!("the slowest {kind} to analyse"),
            format!("{}: {deal}", format_duration(elapsed)),
            target,
        );
    }
}

fn measure_bot_return(parlour: &Parlour, level: &str, game_count: u32) {
    let chart = parlour.run_json(&format!("analyse twenty-one --chart --level {level}"));
    let totals =
        parlour.run_json(&format!("bot twenty-one --level {level} --games {game_count} --seed 1"));
    let [value, mean, error] = [&chart["value"], &totals["mean_return"], &totals["standard_error"]]
        .map(|number| number.as_f64().unwrap());
    print_row(
        format!("the bot's return, {game_count} {level} rounds"),
        format!("{mean:+.6}, {:.2} standard errors off", (mean - value).abs() / error),
        format!("within 3 of {value:+.6}"),
    );
}
