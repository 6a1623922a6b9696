//! Measures every figure in `docs/performance.md` on the release binary.
//!
//! `cargo bench` runs all groups, `cargo bench -- mines det` some, and `--full` adds the long runs.

mod board;
mod det;
mod formulas;
mod framework;
mod hosting;
mod latency;
mod learning;
mod memory;
mod mines;
mod operations;
mod report;
#[path = "../../tests/support/mod.rs"]
mod support;
mod tetris;
mod tetris_attack;
mod tetris_screen;
mod twenty_one;

/// A group's name and its entry point, whose argument is whether `--full` was passed.
type Group = (&'static str, fn(bool));

const GROUPS: &[Group] = &[
    ("frame", framework::run_benchmarks),
    ("det", det::run_benchmarks),
    ("operations", operations::run_benchmarks),
    ("formulas", formulas::run_benchmarks),
    ("mines", mines::run_benchmarks),
    ("board", board::run_benchmarks),
    ("memory", memory::run_benchmarks),
    ("twenty-one", twenty_one::run_benchmarks),
    ("tetris", tetris::run_benchmarks),
    ("tetris-attack", tetris_attack::run_benchmarks),
    ("learning", learning::run_benchmarks),
    ("hosting", hosting::run_benchmarks),
    ("tetris-screen", tetris_screen::run_benchmarks),
];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (flags, names): (Vec<_>, Vec<_>) =
        args.iter().map(String::as_str).partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` also runs this program, but without the flag.
    if !flags.contains(&"--bench") {
        return;
    }
    for (name, measure) in
        GROUPS.iter().filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        println!("\n{name}");
        measure(flags.contains(&"--full"));
    }
}
