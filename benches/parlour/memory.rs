//! Memory: the coach's turn count against par, and hint latency.

use crate::report::{compute_quantile, format_duration, measure_time, print_row};
use crate::support::Parlour;

pub fn run_benchmarks(is_full: bool) {
    let parlour = Parlour::new();
    let game_count = if is_full { 1_000_000 } else { 20_000 };
    for pair_count in [10, 26] {
        let mut player = parlour.start_json_game(&format!("memory --pairs {pair_count} --seed 1"));
        let mut hint_latencies = Vec::new();
        while player.is_playing() {
            hint_latencies.push(measure_time(|| player.send_unparsed("hint")).0);
            player.play_hint();
        }
        let par = player.last_reply["events"].as_array().unwrap().last().unwrap()["par"]
            .as_f64()
            .unwrap();
        let totals = parlour
            .run_json(&format!("bot memory --pairs {pair_count} --games {game_count} --seed 1"));
        let turns = totals["mean_turns"].as_f64().unwrap();
        print_row(
            format!("the coach, {game_count} games of {pair_count} pairs"),
            format!("{turns:.4} turns"),
            format!("par {par:.4}"),
        );
        print_row(
            format!("median hint, {pair_count} pairs"),
            format_duration(compute_quantile(&mut hint_latencies, 0.5)),
            "",
        );
    }
    for (opponent, theory) in [("perfect", "theory +1.666"), ("master", "theory about -0.038")] {
        let totals = parlour
            .run_json(&format!("bot memory --opponent {opponent} --games {game_count} --seed 1"));
        let lead = 2.0 * totals["mean_score"].as_f64().unwrap() - 10.0;
        print_row(
            format!("the coach's lead over {opponent}, {game_count} games"),
            format!("{lead:+.3} pairs"),
            theory,
        );
    }
}
