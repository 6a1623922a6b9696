//! Minesweeper's full screen: the latency and the byte count of a frame after a key or a click.

use crate::latency::format_latencies;
use crate::report::{measure_time, print_row};
use crate::support::Parlour;
use crate::support::pty::{DOWN, LEFT, RIGHT, Terminal, UP};
use std::time::Duration;

const GAME: &str = "mines --level expert --first 8,15 --seed";
const ARROWS: [&str; 4] = [RIGHT, DOWN, LEFT, UP];
/// The column and row of an expert board's first cell, in a window of 80×24.
const FIRST_CELL_POSITION: (usize, usize) = (10, 2);

pub fn run_benchmarks(_is_full: bool) {
    let mut clicks = Vec::new();
    let mut keys = Vec::new();
    for seed in 1..=5 {
        // Logged in, so that each move is saved, and with the longest colour codes.
        let parlour = Parlour::with_accounts(&["ann"]);
        let args = format!("play {GAME} {seed} --user ann");
        let mut terminal =
            Terminal::start_game(&parlour, &args, &[("COLORTERM", "truecolor")], "Row and column:");
        measure_frame(&mut terminal, |terminal| terminal.send_keys(ARROWS[0]));
        let mut cells = parlour.start_json_game(&format!("{GAME} {seed}")).play_hints_to_end();
        // The last move also stores the result, which waits for the disk.
        cells.pop();
        for (index, (row, col)) in cells.into_iter().enumerate() {
            let position = (FIRST_CELL_POSITION.0 + 2 * col, FIRST_CELL_POSITION.1 + row);
            // The cell opens when the button is released.
            let report = format!("\x1b[<0;{};{}", position.0 + 1, position.1 + 1);
            measure_frame(&mut terminal, |terminal| terminal.send_keys(&format!("{report}M")));
            clicks.push(measure_frame(&mut terminal, |terminal| {
                terminal.send_keys(&format!("{report}m"))
            }));
            if (1..15).contains(&row) && (1..29).contains(&col) {
                keys.push(measure_frame(&mut terminal, |terminal| {
                    terminal.send_keys(ARROWS[index % 4])
                }));
            }
        }
    }
    for (label, samples) in [("arrow key", &keys), ("click that opens a cell", &clicks)] {
        let mut latencies = Vec::from_iter(samples.iter().map(|sample| sample.0));
        print_row(label, format_latencies(&mut latencies), "under 2 ms");
    }
    let mut sizes = Vec::from_iter(keys.iter().map(|sample| sample.1));
    sizes.sort_unstable();
    let measured = format!("{}, {}", sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    print_row("bytes for a cursor move, median and max", measured, "under 100");
}

/// Performs `action`, and returns the latency and the byte count of the next frame.
fn measure_frame(
    terminal: &mut Terminal,
    action: impl FnOnce(&mut Terminal) -> &mut Terminal,
) -> (Duration, usize) {
    terminal.drain_until_idle(Duration::from_millis(2));
    measure_time(|| action(terminal).receive_output(Duration::from_millis(200)))
}
