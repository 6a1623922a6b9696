//! Operations other than the integer determinant, on each kind of entry: Parlour's whole process,
//! including parsing and printing, against a peer's call alone.

use crate::det::kinds::{format_csv, generate_low_rank, generate_rows};
use crate::report::{find_program, format_comparison, measure_median, print_row};
use crate::support::{Parlour, run_to_completion};
use std::time::Duration;

const INPUT_FILE: &str = "input.txt";
const OPERAND_FILES: [&str; 2] = ["a.csv", "b.csv"];
const PEER_RUN_COUNT: &str = "3";
const RUN_COUNT: usize = 7;
const PRIME: u128 = 1_000_000_007;

/// How a peer computes the answer from the operands A and B.
#[derive(Clone, Copy)]
enum PeerCall {
    Flint(&'static str),
    /// The call returns the first entry of the answer.
    Pari(&'static str),
    /// The rank of A, by M4RI or FFLAS-FFPACK.
    ModularRank,
}

/// One operation on one input.
struct Case {
    name: &'static str,
    /// A subcommand, to which the operands are given side by side, or an expression in A and B.
    operation: &'static str,
    /// The modulus, or 0 for none.
    modulus: u128,
    /// The matrices A and B, as CSV.
    operands: Vec<String>,
    peer_call: PeerCall,
    /// The target speed, as a multiple of the peer's.
    target: f64,
}

pub fn run_benchmarks(_is_full: bool) {
    use PeerCall::{Flint, ModularRank, Pari};
    let parlour = Parlour::new();
    let run = |name, operation, modulus, operands: &[&str], peer_call, target| {
        let operands = operands.iter().map(ToString::to_string).collect();
        Case { name, operation, modulus, operands, peer_call, target }.print_comparison(&parlour);
    };
    let integers =
        |height, width| generate_csv(height, width, |value, _, _| (value % 199 - 99).to_string());
    let residues = |height, width, modulus: u128| {
        generate_csv(height, width, |value, _, _| {
            ((value as u128 * ((1 << 64) + 1)) % modulus).to_string()
        })
    };
    let decimals = |height, width| {
        generate_csv(height, width, |value, _, _| {
            format!("{:.2}", (value % 2001 - 1000) as f64 / 100.0)
        })
    };
    let binomials = |order, factor: &str| {
        generate_csv(order, order, |value, _, _| {
            format!("{}{:+}*{factor}", value % 19 - 9, value / 19 % 19 - 9)
        })
    };
    let solve = Flint("A.solve(B)");

    run(
        "Cramer's rule, order 200",
        "cramer",
        0,
        &[&integers(200, 200), &integers(200, 1)],
        solve,
        1.5,
    );
    run("a system of order 500", "solve", 0, &[&integers(500, 500), &integers(500, 1)], solve, 4.0);
    let hilbert = generate_csv(200, 200, |_, row, column| format!("1/{}", row + column + 1));
    run("a Hilbert system of order 200", "solve", 0, &[&hilbert, &"1/1\n".repeat(200)], solve, 1.0);
    run("an inverse of order 200", "inverse", 0, &[&integers(200, 200)], Flint("A.inv()"), 3.0);
    run(
        "rank 250, order 400",
        "rank",
        0,
        &[&generate_low_rank(400, 250, 1)],
        Flint("A.rank()"),
        15.0,
    );
    run("the reduced form of 200 × 220", "rref", 0, &[&integers(200, 220)], Flint("A.rref()"), 2.0);

    let square = &residues(1000, 1000, PRIME);
    let column = &residues(1000, 1, PRIME);
    run("a determinant modulo p, order 1000", "det", PRIME, &[square], Flint("A.det()"), 2.0);
    run("a system modulo p, order 1000", "solve", PRIME, &[square, column], solve, 2.0);
    run("Cramer's rule modulo p, order 1000", "cramer", PRIME, &[square, column], solve, 2.0);
    run("an inverse modulo p, order 1000", "inverse", PRIME, &[square], Flint("A.inv()"), 2.0);
    run(
        "the reduced form of 800 × 1200 modulo p",
        "rref",
        PRIME,
        &[&residues(800, 1200, PRIME)],
        Flint("A.rref()"),
        2.0,
    );
    run(
        "A^1000000000 modulo p, order 200",
        "A^1000000000",
        PRIME,
        &[&integers(200, 200)],
        Flint("A**1000000000"),
        2.0,
    );
    for (name, order, modulus, target) in [
        ("an inverse modulo 2⁶¹ − 1, order 500", 500, (1 << 61) - 1, 2.0),
        ("an inverse modulo 2¹²⁷ − 1, order 200", 200, (1 << 127) - 1, 1.0),
    ] {
        run(
            name,
            "inverse",
            modulus,
            &[&residues(order, order, modulus)],
            Flint("A.inv()"),
            target,
        );
    }
    for (name, modulus, target) in
        [("a rank modulo 2, order 2000", 2, 5.0), ("a rank modulo 65521, order 2000", 65521, 2.0)]
    {
        let matrix = &residues(2000, 2000, modulus);
        run(name, "rank", modulus, &[matrix], Flint("A.rank()"), target);
        run(name, "rank", modulus, &[matrix], ModularRank, 2.0);
    }

    let square = &integers(1000, 1000);
    run("A*B, order 1000", "A*B", 0, &[square, square], Flint("A*B"), 2.0);
    let graph = generate_csv(400, 400, |value, _, _| u8::from(value % 10 < 3).to_string());
    run("A^10 of a graph, order 400", "A^10", 0, &[&graph], Flint("A**10"), 2.0);
    run("A\\B, order 500", "A\\B", 0, &[&integers(500, 500), &integers(500, 1)], solve, 4.0);
    let normal_equations = Flint("(A.transpose() * A).inv() * (A.transpose() * B)");
    run(
        "normal equations, 1000 × 100",
        "inv(A'*A)*A'*B",
        0,
        &[&decimals(1000, 100), &decimals(1000, 1)],
        normal_equations,
        2.0,
    );

    run(
        "a complex inverse, order 30",
        "inverse",
        0,
        &[&binomials(30, "i")],
        Pari("(A^-1)[1, 1]"),
        2.0,
    );
    run(
        "the rank with entries a + bx, order 40",
        "rank",
        0,
        &[&binomials(40, "x")],
        Pari("matrank(A)"),
        2.0,
    );
    let resolvent = generate_csv(40, 40, |value, row, column| {
        format!("{}{:+}", if row == column { "x" } else { "0" }, value % 19 - 9)
    });
    run(
        "a system in xI − A, order 40",
        "solve",
        0,
        &[&resolvent, &integers(40, 1)],
        Pari("matsolve(A, B)[1, 1]"),
        2.0,
    );
}

/// Generates a CSV matrix whose entries are formatted from a random number and their position.
fn generate_csv(
    height: usize,
    width: usize,
    format_entry: impl Fn(i64, usize, usize) -> String,
) -> String {
    format_csv(&generate_rows(height, width, |rng, row, column| {
        format_entry(rng.next_between(0, 1 << 62), row, column)
    }))
}

fn format_brackets(csv: &str) -> String {
    format!("[{}]", csv.trim_end().replace('\n', ";"))
}

impl Case {
    fn print_comparison(&self, parlour: &Parlour) {
        let is_expression = self.operation.contains('A');
        let input = if is_expression {
            let definitions = ["A", "B"].iter().zip(&self.operands);
            definitions
                .map(|(name, csv)| format!("{name} = {}\n", format_brackets(csv)))
                .collect::<String>()
                + self.operation
        } else {
            let mut rows = Vec::from_iter(self.operands[0].lines().map(String::from));
            for (row, side) in
                rows.iter_mut().zip(self.operands[1..].iter().flat_map(|csv| csv.lines()))
            {
                *row = format!("{row},{side}");
            }
            let csv = rows.join("\n");
            if csv.contains(char::is_alphabetic) { format_brackets(&csv) } else { csv }
        };
        parlour.write_file(INPUT_FILE, input);
        let command = match self.operation {
            "det" => "det".into(),
            _ if is_expression => "matrix eval".into(),
            name => format!("matrix {name}"),
        };
        let flag =
            if self.modulus == 0 { String::new() } else { format!("--mod {}", self.modulus) };
        let mut answer = String::new();
        let own_time = measure_median(RUN_COUNT, || {
            answer = parlour.capture_output(&format!("{command} {INPUT_FILE} {flag}"), "")
        });
        let cells = answer.lines().flat_map(|line| line.split(", "));
        let values = Vec::from_iter(cells.filter_map(|cell| cell.rsplit(" = ").next()));
        let (peer_name, output) = self.run_peer(parlour, values[0]);
        let peer_time = output.as_ref().and_then(|output| output.split_once('\n')).map(
            |(seconds, peer_values)| {
                let is_equal = match self.peer_call {
                    PeerCall::Pari(_) => peer_values.trim() == "equal",
                    PeerCall::Flint(_) | PeerCall::ModularRank => peer_values.lines().eq(values),
                };
                assert!(is_equal, "{}: the answers differ", self.name);
                Duration::from_secs_f64(seconds.parse().unwrap())
            },
        );
        print_row(
            self.name,
            format_comparison(own_time, peer_name, peer_time),
            format!("{}×", self.target),
        );
    }

    /// Returns the peer's name and, if it is installed, its output: the seconds, and then its answer.
    /// PARI/GP instead compares its answer with `first_value`, which may be written differently.
    fn run_peer(&self, parlour: &Parlour, first_value: &str) -> (&'static str, Option<String>) {
        let modulus = self.modulus.to_string();
        match self.peer_call {
            PeerCall::Flint(call) => {
                let files = &OPERAND_FILES[..self.operands.len()];
                for (file, csv) in files.iter().zip(&self.operands) {
                    parlour.write_file(file, csv);
                }
                let output = find_program(parlour, "python3").map(|mut python| {
                    python.args(["-", call, &modulus, PEER_RUN_COUNT]).args(files);
                    run_to_completion(&mut python, include_str!("flint_operations.py")).stdout
                });
                ("FLINT", output)
            }
            PeerCall::Pari(call) => {
                let definitions = ["A", "B"].iter().zip(&self.operands);
                let definitions: String = definitions
                    .map(|(name, csv)| format!("{name} = {};", format_brackets(csv)))
                    .collect();
                let script = format!(
                    "i = I; {definitions} start = getwalltime(); result = {call}; printf(\"%.3f\\n\", (getwalltime() - start) / 1000); if(result == ({first_value}), print(\"equal\"))\n"
                );
                let output = find_program(parlour, "gp").map(|mut gp| {
                    run_to_completion(gp.args(["-q", "-f", "-s", "1G"]), script).stdout
                });
                ("PARI/GP", output)
            }
            PeerCall::ModularRank => {
                parlour.write_file("modular_rank.cpp", include_str!("modular_rank.cpp"));
                let order = self.operands[0].lines().count();
                let script = format!(
                    "{{ [ -x modular_rank ] || c++ -O2 -march=native modular_rank.cpp -o modular_rank $(pkg-config --cflags --libs fflas-ffpack m4ri); }} && ./modular_rank {modulus} {order} < {INPUT_FILE}"
                );
                let output = find_program(parlour, "sh")
                    .and_then(|mut shell| shell.args(["-c", &script]).output().ok());
                let name = if self.modulus == 2 { "M4RI" } else { "FFLAS-FFPACK" };
                (name, output.map(|output| String::from_utf8_lossy(&output.stdout).into()))
            }
        }
    }
}
