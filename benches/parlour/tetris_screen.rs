//! Tetris's real-time screen, against vitetris if that is installed.

use crate::report::{compute_quantile, find_program, measure_time, print_row};
use crate::support::Parlour;
use crate::support::pty::Terminal;
use std::time::Duration;

const KEY_COUNT: usize = 1000;
const IDLE_DURATION: Duration = Duration::from_secs(8);

/// A game's latency, output size and CPU use on a terminal.
struct ScreenMetrics {
    cpu_share: Option<f64>,
    median_latency: Duration,
    p99_latency: Duration,
    p99_bytes: usize,
    median_bytes: usize,
}

pub fn run_benchmarks(_is_full: bool) {
    let parlour = Parlour::with_accounts(&["ann"]);
    let peer = find_program(&parlour, "vitetris").map(|peer| {
        let program = peer.get_program().to_string_lossy();
        let mut terminal = Terminal::open_program(&parlour, &program, "-nomenu", &[]);
        terminal.wait_for_text("PRESS KEY").send_keys("\r");
        measure_screen(terminal)
    });

    for (name, flags) in [
        ("marathon", "--level marathon"),
        ("sprint", "--level sprint"),
        ("versus master", "--opponent master"),
    ] {
        print_comparison(name, &measure_screen(start_game(&parlour, flags)), peer.as_ref());
    }
}

/// Starts a game logged in, so that it is saved, and with the piece and colours that need the most
/// bytes.
fn start_game(parlour: &Parlour, flags: &str) -> Terminal {
    let args = format!("play tetris {flags} --seed 1 --user ann");
    let mut terminal =
        Terminal::start_game(parlour, &args, &[("COLORTERM", "truecolor")], "P pause");
    terminal.send_keys(", x").wait_for_text("Keys/piece 2.0");
    terminal
}

fn print_comparison(name: &str, own: &ScreenMetrics, peer: Option<&ScreenMetrics>) {
    let print_metric =
        |label: &str, target, unit: &str, metric: &dyn Fn(&ScreenMetrics) -> Option<f64>| {
            let formatted = match (metric(own), peer.and_then(metric)) {
                (Some(own), Some(peer)) => {
                    format!("{own:.2}{unit}, {:.2}x vitetris ({peer:.2})", own / peer)
                }
                (Some(own), None) => format!("{own:.2}{unit}"),
                (None, _) => "needs /proc".into(),
            };
            print_row(format!("{name}: {label}"), formatted, target);
        };
    let ms = |duration: Duration| Some(duration.as_secs_f64() * 1e3);
    print_metric("key to frame, median", "", " ms", &|metrics| ms(metrics.median_latency));
    print_metric("key to frame, 99th percentile", "under 2 ms", " ms", &|metrics| {
        ms(metrics.p99_latency)
    });
    print_metric("a core's time while a piece falls", "under 1% alone", "%", &|metrics| {
        Some(100.0 * metrics.cpu_share?)
    });
    print_metric("bytes for a sideways move, median", "under 100", "", &|metrics| {
        Some(metrics.median_bytes as f64)
    });
    print_metric("bytes for a sideways move, 99th percentile", "under 300", "", &|metrics| {
        Some(metrics.p99_bytes as f64)
    });
}

fn measure_screen(mut terminal: Terminal) -> ScreenMetrics {
    let drain_output = |terminal: &mut Terminal, timeout| {
        std::iter::from_fn(|| Some(terminal.receive_output(timeout)))
            .take_while(|&byte_count| byte_count > 0)
            .sum::<usize>()
    };
    // A short timeout, since a sprint's clock updates often.
    drain_output(&mut terminal, Duration::from_millis(40));
    let mut latencies = Vec::new();
    let mut sizes = Vec::new();
    for key in ["\x1b[D", "\x1b[C"].into_iter().cycle().take(KEY_COUNT) {
        let (latency, first_byte_count) =
            measure_time(|| terminal.send_keys(key).receive_output(Duration::from_millis(200)));
        latencies.push(latency);
        sizes.push(first_byte_count + drain_output(&mut terminal, Duration::from_millis(4)));
    }
    sizes.sort_unstable();

    let process_id = terminal.child.process_id().unwrap();
    let before = read_cpu_time(process_id);
    std::thread::sleep(IDLE_DURATION);
    let used = read_cpu_time(process_id).zip(before).map(|(after, before)| after - before);
    ScreenMetrics {
        cpu_share: used.map(|used| used.div_duration_f64(IDLE_DURATION)),
        median_latency: compute_quantile(&mut latencies, 0.5),
        p99_latency: compute_quantile(&mut latencies, 0.99),
        p99_bytes: sizes[KEY_COUNT * 99 / 100],
        median_bytes: sizes[KEY_COUNT / 2],
    }
}

/// Returns the CPU time of all threads of `process_id`.
fn read_cpu_time(process_id: u32) -> Option<Duration> {
    let threads = std::fs::read_dir(format!("/proc/{process_id}/task")).ok()?;
    let read_thread_time = |thread: std::io::Result<std::fs::DirEntry>| {
        let schedstat = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        schedstat.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    threads.map(read_thread_time).sum()
}
