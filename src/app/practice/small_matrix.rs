//! Generates and renders the small matrices used in puzzles.

use crate::random::SeededRng;
use crate::text::{Capabilities, Role, Text};

pub fn generate_rows(order: usize, max_magnitude: i64, rng: &mut SeededRng) -> Vec<Vec<i64>> {
    let mut sample_entry = || rng.next_below(2 * max_magnitude as usize + 1) as i64 - max_magnitude;
    (0..order).map(|_| (0..order).map(|_| sample_entry()).collect()).collect()
}

pub fn render_matrix(cells: &[Vec<String>], capabilities: Capabilities) -> Text {
    let mut text = Text::new();
    for (row_number, row) in (1..).zip(cells) {
        if capabilities.is_plain {
            text.push_line(Role::Plain, format_args!("Row {row_number}: {}.", row.join(", ")));
            continue;
        }
        let entries: String = row.iter().map(|cell| format!("{cell:>3} ")).collect();
        text.push(Role::Quiet, "  │").push(Role::Plain, &entries).push_line(Role::Quiet, "│");
    }
    text
}
