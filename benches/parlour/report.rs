//! Takes and prints measurements.

use crate::support::{BINARY, Parlour, run_to_completion};
use std::fmt::Display;
use std::process::Command;
use std::time::{Duration, Instant};

pub fn print_row(label: impl Display, measured: impl Display, target: impl Display) {
    println!("  {:<46} {:<44} {}", label.to_string(), measured.to_string(), target);
}

/// Formats `duration` with a suitable unit.
pub fn format_duration(duration: Duration) -> String {
    format!("{duration:.2?}")
}

/// Formats both times and their ratio. `peer_time` is `None` if the peer is not installed.
pub fn format_comparison(
    own_time: Duration,
    peer_name: &str,
    peer_time: Option<Duration>,
) -> String {
    match peer_time {
        Some(peer_time) => format!(
            "{}, {peer_name} {}: {:.2}×",
            format_duration(own_time),
            format_duration(peer_time),
            peer_time.div_duration_f64(own_time)
        ),
        None => format!("{} (no {peer_name})", format_duration(own_time)),
    }
}

pub fn measure_time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// Returns the `quantile` of `samples`.
pub fn compute_quantile(samples: &mut [Duration], quantile: f64) -> Duration {
    samples.sort();
    samples[((samples.len() - 1) as f64 * quantile).round() as usize]
}

pub fn measure_median(run_count: usize, mut work: impl FnMut()) -> Duration {
    compute_quantile(
        &mut (0..run_count).map(|_| measure_time(&mut work).0).collect::<Vec<_>>(),
        0.5,
    )
}

/// Finds program `name` on the path or in `/usr/games`, and returns a command that runs it in the
/// temporary directory.
pub fn find_program(parlour: &Parlour, name: &str) -> Option<Command> {
    let path = std::env::var_os("PATH")?;
    let directories = std::env::split_paths(&path).chain(["/usr/games".into()]);
    let program_path =
        directories.map(|directory| directory.join(name)).find(|file| file.is_file())?;
    let mut command = parlour.build_program_command(program_path.to_str()?);
    command.env("PATH", path).envs(std::env::var_os("HOME").map(|home| ("HOME", home)));
    Some(command)
}

/// Measures the peak memory of a run with GNU `time`.
pub fn measure_peak_memory(parlour: &Parlour, args: &str, input: impl AsRef<[u8]>) -> String {
    let kilobytes = find_program(parlour, "time").and_then(|mut time| {
        let finished =
            run_to_completion(time.args(["-f", "%M", BINARY]).args(args.split_whitespace()), input);
        finished.stderr.lines().last()?.parse::<f64>().ok()
    });
    kilobytes.map_or("memory needs GNU time".into(), |kilobytes| {
        format!("{:.1} MB", kilobytes * 1.024e-3)
    })
}
