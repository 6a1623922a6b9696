//! Times Parlour's whole process, including parsing, against the determinant calls of FLINT and
//! LinBox alone, and against PARI/GP's process.
//!
//! `PARLOUR_BENCH_MATRICES` may list further general coordinate `.mtx` files, separated as in
//! `PATH`.

pub mod kinds;

pub use kinds::{format_csv, generate_random};

use crate::report::{
    find_program, format_comparison, measure_median, measure_peak_memory, print_row,
};
use crate::support::{Parlour, run_to_completion};
use std::time::Duration;

pub fn run_benchmarks(_is_full: bool) {
    let parlour = Parlour::new();
    for kind in kinds::KINDS {
        DeterminantBenchmark::new(&parlour, &(kind.generate)(), kind.run_count).print_comparison(
            kind.name,
            ALL_CORES,
            kind.target,
        );
    }
    let large = DeterminantBenchmark::new(&parlour, &format_csv(&generate_random(1000)), 1);
    large.print_comparison("random, order 1000", ALL_CORES, 28.0);
    large.print_comparison("random, order 1000, on one core", 1, 9.0);
    compare_with_linbox(&parlour, &format_csv(&generate_random(1000)));
    let memory = measure_peak_memory(&parlour, &format!("det {}", large.file), "");
    print_row("memory at order 1000", memory, "under 200 MB");
    for path in std::env::var_os("PARLOUR_BENCH_MATRICES").iter().flat_map(std::env::split_paths) {
        let name = path.file_name().unwrap().to_string_lossy();
        let target = if name == "olm1000.mtx" { 50.0 } else { 20.0 };
        let text = std::fs::read_to_string(&path).unwrap();
        DeterminantBenchmark::new(&parlour, &text, 1).print_comparison(&name, ALL_CORES, target);
    }
    compare_with_pari(&parlour);
}

/// The value of `RAYON_NUM_THREADS` that selects all cores.
const ALL_CORES: usize = 0;

/// A benchmark of one matrix file.
struct DeterminantBenchmark<'a> {
    parlour: &'a Parlour,
    file: &'static str,
    run_count: usize,
    /// FLINT's time and answer, if it is installed.
    peer: Option<(Duration, String)>,
}

impl<'a> DeterminantBenchmark<'a> {
    fn new(parlour: &'a Parlour, text: &str, run_count: usize) -> Self {
        let file = if text.starts_with('%') { "matrix.mtx" } else { "matrix.csv" };
        parlour.write_file(file, text);
        let script = include_str!("flint_det.py");
        let peer = find_program(parlour, "python3").and_then(|mut python| {
            let output =
                run_to_completion(python.args(["-", file, &run_count.to_string()]), script).stdout;
            let (seconds, value) = output.split_once(' ')?;
            Some((Duration::from_secs_f64(seconds.parse().unwrap()), value.into()))
        });
        Self { parlour, file, run_count, peer }
    }

    fn print_comparison(&self, name: &str, thread_count: usize, target: f64) {
        let mut command = self.parlour.build_command(&format!("det {}", self.file));
        command.env("RAYON_NUM_THREADS", thread_count.to_string());
        let mut answer = String::new();
        let own_time = measure_median(5 * self.run_count, || {
            answer = run_to_completion(&mut command, "").stdout
        });
        assert!(!answer.is_empty(), "{name}: the output is empty");
        let peer_time = self.peer.as_ref().map(|(peer_time, value)| {
            assert_eq!(&answer, value, "{name}: the answers differ");
            *peer_time
        });
        print_row(name, format_comparison(own_time, "FLINT", peer_time), format!("{target}×"));
    }
}

/// Compares with LinBox. It is a C++ library, so a driver program is compiled first.
fn compare_with_linbox(parlour: &Parlour, text: &str) {
    parlour.write_file("linbox_det.cpp", include_str!("linbox_det.cpp"));
    parlour.write_file("matrix.csv", text);
    let compile =
        "c++ -O2 -march=native linbox_det.cpp -o linbox_det $(pkg-config --cflags --libs linbox)";
    let peer = find_program(parlour, "sh").and_then(|mut shell| {
        let output =
            shell.args(["-c", &format!("{compile} && ./linbox_det < matrix.csv")]).output().ok()?;
        let (seconds, value) = std::str::from_utf8(&output.stdout).ok()?.split_once(' ')?;
        Some((Duration::from_secs_f64(seconds.parse().unwrap()), value.to_string()))
    });
    let mut answer = String::new();
    let own_time = measure_median(5, || answer = parlour.capture_output("det matrix.csv", ""));
    let peer_time = peer.map(|(peer_time, value)| {
        assert_eq!(answer, value, "LinBox's answer differs");
        peer_time
    });
    print_row(
        "random, order 1000, beside LinBox",
        format_comparison(own_time, "LinBox", peer_time),
        "10×",
    );
}

fn compare_with_pari(parlour: &Parlour) {
    let matrix = "[2,-1,0,3;4,3,1,-2;-7,1,5,8;1,6,-4,9]";
    let mut answer = String::new();
    let mut value = String::new();
    let own_time =
        measure_median(201, || answer = parlour.capture_output(&format!("det {matrix}"), ""));
    let peer_time = find_program(parlour, "gp").map(|mut gp| {
        gp.args(["-q", "-f"]);
        let peer_time = measure_median(201, || {
            value = run_to_completion(&mut gp, format!("matdet({matrix})\n")).stdout
        });
        assert_eq!(answer, value);
        peer_time
    });
    print_row("4 × 4, whole process", format_comparison(own_time, "PARI/GP", peer_time), "2×");
}
