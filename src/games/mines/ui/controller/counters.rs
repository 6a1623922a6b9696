//! The counters in the side panel. Until the game ends they depend only on the open cells, since the
//! board's 3BV, or its solved part, would reveal something about the hidden ones.

use crate::engine::compute_rate;
use crate::games::mines::rules::Mines;
use crate::text::format::format_minutes;
use crate::text::{Role, Text};

/// The columns next to an Expert board in an 80-column window.
const COUNTERS_WIDTH: usize = 11;
/// A higher rate would not fit.
const MAX_DISPLAYED_RATE: f64 = 99.99;
/// A higher count, or a longer time in seconds, would not fit.
const MAX_DISPLAYED_COUNT: u64 = 9999;

/// Renders the counters after `elapsed_ms` of play.
pub fn render_counters(game: &Mines, elapsed_ms: u64) -> Text {
    let final_3bv = game.measure_final_3bv();
    let solved_3bv =
        final_3bv.map_or_else(|| game.position.count_visible_3bv(), |work| work.solved);
    // During play the rate changes with the clock's seconds, and not with every frame.
    let rate_ms = if final_3bv.is_some() { elapsed_ms } else { elapsed_ms - elapsed_ms % 1000 };
    let rate = compute_rate(solved_3bv, rate_ms)
        .map(|rate| format!("{:.2}", rate.min(MAX_DISPLAYED_RATE)));
    let format_count = |count: usize| Some((count as u64).min(MAX_DISPLAYED_COUNT).to_string());
    let estimate_ms = final_3bv.and_then(|work| work.estimate_total_ms(elapsed_ms));
    let counters = [
        ("To open", format_count(game.hidden_safe_count)),
        ("Clicks", format_count(game.click_count())),
        ("3BV", format_count(solved_3bv)),
        ("  of", final_3bv.and_then(|work| format_count(work.total))),
        ("3BV/s", rate),
        (
            "Est.",
            estimate_ms
                .map(|estimate_ms| format_minutes((estimate_ms / 1000).min(MAX_DISPLAYED_COUNT))),
        ),
    ];
    let mut text = Text::new();
    for (name, value) in counters {
        let value_width = COUNTERS_WIDTH - name.len();
        text.push(Role::Heading, name).push_line(
            Role::Plain,
            format_args!("{:>value_width$}", value.as_deref().unwrap_or("-")),
        );
    }
    text
}
