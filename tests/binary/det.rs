//! `parlour det`, and the calculator on a terminal.

mod expressions;
mod formulas;
mod interpretations;
mod linear;
mod prompt;
mod tables;

use crate::support::{Parlour, run_to_completion};
use serde_json::json;

#[test]
fn file_argument_and_pipe_print_only_value() {
    let parlour = Parlour::new();
    let text = "2,-1.5,0\n4,3,1/4\n-7,1,5";
    parlour.write_file("matrix.csv", text);
    let argument_result = run_to_completion(parlour.build_command("det").arg(text), "");
    assert_eq!((argument_result.stdout.as_str(), argument_result.stderr.as_str()), ("497/8\n", ""));
    for (args, input) in [("det matrix.csv", ""), ("det", text), ("det -", text)] {
        assert_eq!(parlour.capture_output(args, input), "497/8\n");
    }
    assert_eq!(parlour.capture_output("det -1,2;3,4", ""), "-10\n");
    assert_eq!(parlour.capture_output("det matrix.csv --digits 3", ""), "62.1\n");
    assert!(parlour.list_data_files().is_empty());
}

#[test]
fn example_matrices_have_known_determinants() {
    let parlour = Parlour::new();
    for (text, value) in [
        (include_str!("../../data/matrices/spreadsheet.csv"), "497/8\n"),
        (include_str!("../../data/matrices/hilbert.tex"), "1/6048000\n"),
        (include_str!("../../data/matrices/chain.mtx"), "21\n"),
    ] {
        assert_eq!(parlour.capture_output("det", text), value);
    }
}

#[test]
fn notes_are_written_to_stderr_and_json() {
    let parlour = Parlour::new();
    parlour.write_file("matrix.csv", "x,y\n1,2\n2,4");
    let note = "skipped line 1 as a title or header: \"x,y\"";
    let reason = "row 2 = 2 × row 1";
    let result = parlour.run("det matrix.csv", "");
    assert_eq!(result.stdout, "0\n");
    assert_eq!(result.stderr, format!("note: {note}\nnote: the matrix is singular: {reason}\n"));
    assert_eq!(
        parlour.run_json("det matrix.csv --digits 2"),
        json!({"determinant": "0", "order": 2, "notes": [note], "rounded": "0", "reason": reason})
    );
}

#[test]
fn ambiguous_file_error_names_resolving_flags() {
    let parlour = Parlour::new();
    let text = "1,234;0\n0;1";
    let failure = parlour.run("det", text);
    assert_eq!((failure.status, failure.stdout.as_str()), (Some(1), ""));
    for (separator, value) in [(",", "617/500\n"), (".", "1234\n")] {
        assert!(failure.stderr.contains(&format!("--decimal '{separator}'")), "{}", failure.stderr);
        assert_eq!(parlour.capture_output(&format!("det --decimal {separator}"), text), value);
    }
}

#[test]
fn data_and_usage_errors_have_distinct_statuses() {
    for (args, status, expected_message) in [
        ("det missing.csv", 1, "missing.csv"),
        ("det [1,2;3,x!]", 1, "line 1, column 8: \"x!\""),
        ("det [1,0,0,0;0,1,0,0;0,0,1,0;0,0,0,1] --steps=formula", 1, "up to order 3"),
        ("det [1] --steps=guess", 2, "cofactors"),
        ("det --stpes", 2, "--stpes"),
    ] {
        let result = Parlour::new().run(args, "");
        assert_eq!((result.status, result.stdout.as_str()), (Some(status), ""), "{args}");
        assert!(result.stderr.contains(expected_message), "{}", result.stderr);
    }
}

#[test]
fn each_method_prints_derivation() {
    let parlour = Parlour::new();
    let matrix = "0,2,1/2\n3,0,-1\n4,5,6";
    let flags = ["--steps=formula", "--steps=cofactors --plain", "--steps=reduction --latex"];
    insta::assert_snapshot!(
        flags.map(|flags| parlour.capture_output(&format!("det {flags}"), matrix)).join("\n")
    );
}

#[cfg(unix)]
mod terminal {
    use crate::support::{Parlour, pty::Terminal};

    fn open_calculator(parlour: &Parlour) -> Terminal {
        let mut terminal = Terminal::open(parlour, "--guest");
        terminal.answer_prompt("Choose", "det\rstart").wait_for_prompt("Row 1");
        terminal
    }

    #[test]
    fn spreadsheet_paste_is_parsed_as_one_matrix() {
        let parlour = Parlour::new();
        let mut terminal = open_calculator(&parlour);
        terminal.send_keys("\x1b[200~x\ty\r1,5\t2\r3\t5\r\x1b[201~\r");
        terminal.wait_for_text("skipped line 1").wait_for_text("Determinant: 3/2 = 1.5");
    }

    #[test]
    fn long_computation_shows_progress_and_cancels_on_ctrl_c() {
        // The Hilbert matrix of this order would take minutes.
        let build_row = |row| (0..600).map(move |column| format!("1/{}", row + column));
        let rows: Vec<_> =
            (1..=600).map(|row| build_row(row).collect::<Vec<_>>().join(",")).collect();
        let parlour = Parlour::new();
        parlour.write_file("long.csv", rows.join("\n"));
        let mut terminal = open_calculator(&parlour);
        terminal
            .send_keys("load long.csv\r")
            .wait_for_text("%, about")
            .send_keys("\x03")
            .wait_for_text("stopped");
        terminal.answer_prompt("Row 1", "[1 2; 3 4]").wait_for_text("Determinant: -2");
    }
}
