//! Measures and formats latency distributions.

use crate::report::{compute_quantile, format_duration, measure_time};
use crate::support::Parlour;
use std::time::Duration;

pub fn format_latencies(samples: &mut [Duration]) -> String {
    let [median, p99, max] =
        [0.5, 0.99, 1.0].map(|quantile| format_duration(compute_quantile(samples, quantile)));
    format!("median {median}, 99% {p99}, max {max}, of {}", samples.len())
}

/// Measures `hint_count` hints of `play ARGS --json`, playing each and restarting a finished game.
pub fn measure_hint_latencies(parlour: &Parlour, args: &str, hint_count: u64) -> Vec<Duration> {
    let mut player = parlour.start_json_game(args);
    let measure_hint = |_| {
        if !player.is_playing() {
            player.send_line("again");
        }
        let (latency, _) = measure_time(|| player.send_unparsed("hint"));
        player.play_hint();
        latency
    };
    (0..hint_count).map(measure_hint).collect()
}
