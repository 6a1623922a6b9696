//! Times Parlour's whole process, including parsing and printing, against the arithmetic alone of
//! FLINT, Singular and GiNaC. Each peer's answer is compared with Parlour's.

use crate::det::kinds::{format_csv, generate_random};
use crate::report::{find_program, format_duration, measure_median, print_row};
use crate::support::{Parlour, run_to_completion};
use std::time::Duration;

/// A peer that takes longer is killed.
const TIMEOUT_SECONDS: &str = "10";

struct Case {
    name: &'static str,
    /// The name of the case in `flint_formulas.py`.
    kind: &'static str,
    command: &'static str,
    cells: Vec<Vec<String>>,
    symbols: Vec<String>,
}

/// Runs a peer, and returns its output: seconds, whitespace and the value. `None` if it is not
/// installed.
type Peer = fn(&Parlour, &Case) -> Option<String>;

const PEERS: [(&str, Peer); 3] =
    [("FLINT", run_flint), ("Singular", run_singular), ("GiNaC", run_ginac)];

pub fn run_benchmarks(_is_full: bool) {
    let parlour = Parlour::new();
    for case in [build_general_case(8), build_univariate_case(40, 5), build_charpoly_case(200)] {
        parlour.write_file("matrix.csv", format_csv(&case.cells));
        let mut answer = String::new();
        let own_time = measure_median(21, || answer = parlour.capture_output(case.command, ""));
        let answer = parse_terms(&answer);
        let mut times = Vec::new();
        for (name, peer) in PEERS {
            let Some(output) = peer(&parlour, &case) else {
                print_row(format_args!("  {name}"), "not installed", "");
                continue;
            };
            let Some((seconds, value)) = output.trim().split_once(char::is_whitespace) else {
                print_row(
                    format_args!("  {name}"),
                    format_args!("no answer in {TIMEOUT_SECONDS} s"),
                    "",
                );
                continue;
            };
            assert!(parse_terms(value) == answer, "{}: the answer of {name} differs", case.name);
            let peer_time = Duration::from_secs_f64(seconds.trim_end_matches('s').parse().unwrap());
            print_row(format_args!("  {name}"), format_duration(peer_time), "");
            times.push(peer_time);
        }
        let format_ratio = |fastest: &Duration| {
            format!(": {:.1}× the fastest", fastest.div_duration_f64(own_time))
        };
        print_row(
            case.name,
            format_duration(own_time) + &times.iter().min().map_or_default(format_ratio),
            "2×",
        );
    }
}

fn build_general_case(order: usize) -> Case {
    let build_row = |row| (1..=order).map(|column| format!("a{row}{column}")).collect();
    let cells: Vec<Vec<String>> = (1..=order).map(build_row).collect();
    Case {
        name: "general, order 8",
        kind: "general",
        command: "det --symbols matrix.csv",
        symbols: cells.concat(),
        cells,
    }
}

fn build_univariate_case(order: usize, degree: usize) -> Case {
    let polynomial = |coefficients: &[i64]| {
        let term = |(power, coefficient)| format!("{coefficient:+}*x^{power}");
        coefficients.iter().enumerate().map(term).collect::<String>().trim_start_matches('+').into()
    };
    let build_row = |numbers: &Vec<i64>| numbers.chunks(degree + 1).map(polynomial).collect();
    Case {
        name: "degree 5 in one symbol, order 40",
        kind: "univariate",
        command: "det --symbols matrix.csv",
        cells: generate_random(order * (degree + 1))[..order].iter().map(build_row).collect(),
        symbols: vec!["x".into()],
    }
}

/// `order` must be even, since the peers compute det(A − xI).
fn build_charpoly_case(order: usize) -> Case {
    Case {
        name: "characteristic polynomial, order 200",
        kind: "charpoly",
        command: "matrix charpoly matrix.csv",
        cells: generate_random(order)
            .iter()
            .map(|row| row.iter().map(i64::to_string).collect())
            .collect(),
        symbols: vec!["x".into()],
    }
}

/// Parses an expanded `polynomial` to a sorted list of terms with sorted factors.
fn parse_terms(polynomial: &str) -> Vec<(bool, Vec<String>)> {
    let text = polynomial.replace(char::is_whitespace, "").replace('λ', "x").replace('-', "+-");
    let term = |term: &str| {
        let mut factors: Vec<String> =
            term.trim_start_matches('-').split('*').map(Into::into).collect();
        factors.sort();
        (term.starts_with('-'), factors)
    };
    let mut terms: Vec<_> = text.split('+').filter(|term| !term.is_empty()).map(term).collect();
    terms.sort();
    terms
}

fn run_peer(parlour: &Parlour, program: &str, args: &[&str], script: &str) -> Option<String> {
    find_program(parlour, program)?;
    parlour.write_file("script", script);
    let mut timeout = find_program(parlour, "timeout")?;
    // SIGKILL, since Singular prints a message on SIGTERM.
    Some(
        run_to_completion(timeout.args(["--signal=KILL", TIMEOUT_SECONDS, program]).args(args), "")
            .stdout,
    )
}

fn run_flint(parlour: &Parlour, case: &Case) -> Option<String> {
    run_peer(
        parlour,
        "python3",
        &["script", case.kind, "matrix.csv"],
        include_str!("flint_formulas.py"),
    )
}

fn run_singular(parlour: &Parlour, case: &Case) -> Option<String> {
    let order = case.cells.len();
    let shift = if case.kind == "charpoly" { "m = m - x;" } else { "" };
    let script = format!(
        "ring r = 0, ({}), dp; short = 0; matrix m[{order}][{order}] = {}; {shift}
         int start = rtimer; poly d = det(m); int taken = rtimer - start;
         print(string(taken) + \"e-6 \" + string(d)); quit;",
        case.symbols.join(","),
        case.cells.concat().join(",")
    );
    run_peer(parlour, "Singular", &["-q", "--no-rc", "--ticks-per-sec=1000000", "script"], &script)
}

fn run_ginac(parlour: &Parlour, case: &Case) -> Option<String> {
    let rows: Vec<String> = case.cells.iter().map(|row| format!("[{}]", row.join(","))).collect();
    let call = if case.kind == "charpoly" { "charpoly(m, x)" } else { "determinant(m)" };
    run_peer(
        parlour,
        "ginsh",
        &["script"],
        &format!("m = [{}]:\ntime(d = expand({call}));\nd;\nquit;\n", rows.join(",")),
    )
}
