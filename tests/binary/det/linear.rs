//! Rank, row reduction, systems and eigenvectors, on the command line and at the prompt.

use crate::support::Parlour;
use serde_json::json;

/// Runs `lines` at the calculator's prompt, and returns the output with line breaks replaced by
/// spaces.
pub fn run_at_prompt(lines: &str) -> String {
    Parlour::new().run("", format!("guest\ndet\nstart\n{lines}\n")).stdout.replace('\n', " ")
}

#[test]
fn commands_return_expected_json_fields() {
    let parlour = Parlour::new();
    for (args, fields) in [
        ("rank [1,2,3;2,4,6]", json!({"result": "1"})),
        ("rank [1,2;3,1] --mod 5", json!({"result": "1"})),
        (
            "rref [0,2,1;0,4,2]",
            json!({"result": [["0", "1", "1/2"], ["0", "0", "0"]], "pivots": [2]}),
        ),
        ("nullspace [1,2]", json!({"result": [["-2", "1"]]})),
        (
            "solve x+y=1;x+y=2",
            json!({"solutions": "none", "result": null, "basis": [], "unknowns": ["x", "y"]}),
        ),
        (
            "solve [1,2|3]",
            json!({"solutions": "many", "result": ["3", "0"], "basis": [["-2", "1"]]}),
        ),
        (
            "solve 3x=1 --digits 2",
            json!({"solutions": "one", "result": ["1/3"], "rounded": ["0.33"]}),
        ),
        (
            "rank [k,1;0,1]",
            json!({"result": "2", "nonzero": ["k"], "special": [{"value": "0", "exact": true, "result": "1"}]}),
        ),
        ("rank [a,b;c,d]", json!({"nonzero": ["a*d - b*c"], "special": null})),
        (
            "eigenvalues [1,1;0,1]",
            json!({"result": [{"value": "1", "multiplicity": 2, "vectors": [["1", "0"]], "exact": true}],
                "diagonalisable": false, "p": null}),
        ),
        (
            "eigenvectors [0,2;2,3]",
            json!({"diagonalisable": true, "p": [["-2", "1"], ["1", "2"]], "d": [["-1", "0"], ["0", "4"]]}),
        ),
        (
            "eigen [0,1,0;0,0,1;k,0,0]",
            json!({"result": [], "diagonalisable": null, "unsolved": ["λ^3 - k"]}),
        ),
    ] {
        let reply = parlour.run_json(&format!("matrix {args}"));
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!(&reply[name], value, "{name} of {args}");
        }
    }
}

#[test]
fn singular_matrix_fails_with_derivation_and_suggests_solve() {
    let parlour = Parlour::new();
    for (args, expected_step) in [
        ("inverse [1,2;2,4] --steps", "4 − 4 = 0"),
        ("inverse [1,2;2,4] --steps=gauss-jordan", "row 2 is all zeros"),
        ("cramer [1,2,3;2,4,6] --steps", "4 − 4 = 0"),
    ] {
        let result = parlour.run(&format!("matrix {args}"), "");
        assert_eq!(result.status, Some(1));
        assert!(
            result.stdout.contains(expected_step) && result.stderr.contains("use solve"),
            "{args}: {}",
            result.stdout
        );
    }
    assert_eq!(parlour.run("matrix inverse [1,2;2,4] --steps --json", "").stdout, "");
}

#[test]
fn stdout_has_cases_and_hidden_conditions() {
    let parlour = Parlour::new();
    for (args, expected) in [
        ("matrix rank [k,1;0,1]", "2\nthis holds except for k = 0\nfor k = 0, the rank is 1\n"),
        ("matrix rank [1,k;0,1]", "2\n"),
        ("matrix rank [a,b;c,d]", "2\nthis holds where a*d - b*c is not 0\n"),
        ("matrix solve ax=b", "x = b/a\n"),
        ("matrix solve ax=ab", "x = b\nthis holds where a is not 0\n"),
        ("matrix cramer [k,1]", "1/k\n"),
        ("matrix cramer [k,k]", "1\nthis holds where the determinant, k, is not 0\n"),
        ("matrix inverse [k]", "1/k\n"),
        (
            "matrix nullspace [k]",
            "the null space holds only the zero vector\nthis holds except for k = 0\n\
             for k = 0, the null space has the basis (1)\n",
        ),
        ("matrix eval inv([k])", "1/k\n"),
        ("matrix nullspace [1]", ""),
        ("det det([1,2;3,4])=-2", "-2\nthe equation is true\n"),
    ] {
        assert_eq!(parlour.capture_output(args, ""), expected, "{args}");
    }
    let output = parlour.capture_output("matrix eigen [0,1,0;0,0,1;k,0,0]", "");
    assert!(output.contains("the roots of λ^3 - k"), "{output}");
}

#[test]
fn meanings_must_agree_in_special_cases() {
    for args in ["matrix rank [k,1;3,k]-2", "det det([x])=2^3^2"] {
        let result = Parlour::new().run(args, "");
        assert!(result.stdout.is_empty() && result.stderr.contains("2 meanings"), "{args}");
    }
}

#[test]
fn latex_draws_bar_of_augmented_matrix() {
    let document = Parlour::new().capture_output("matrix solve x+y=3;x-y=1 --latex", "");
    assert!(document.contains(r"\sim \left(\begin{array}{cc|c} 1 & 0 & 2 \\"), "{document}");
}

#[test]
fn operations_work_at_any_row_and_after_determinant() {
    for (lines, expected) in [
        ("1, 2, 3\n2, 4, 6\nrank", "Rank: 1"),
        ("rank 1, 2\n3, 4\n5, 7\ndone", "Rank: 2"),
        ("[1 2; 2 4; 3 6]\nnullspace", "(-2, 1)"),
        ("A = [1 2 3; 4 5 6]\nrref\nsteps", "R2 ← R2 − 4 × R1"),
        ("1, 1 | 3\n1, -1 | 1\ndone", "x₁ = 2, x₂ = 1"),
        ("x + 2y = 3; 2x + 4y = 6", "x = 3 − 2t, y = t"),
        ("x + y = 3\nx = 9\nundo\nx - y = 1\ndone", "x = 2, y = 1"),
        ("mod 5\nrank [1 2; 3 1]\nmod off\nrank", "Rank: 2"),
        ("nullspace steps []", "no entries has no steps"),
        ("[1 2; 2 4]\n12", "Rank: 1"),
        ("[1 2; 2 4]\n15\n1, 3", "There is no solution."),
        ("[1 2; 2 4]\nsolve 1, 2", "x₁ = 1 − 2t, x₂ = t"),
        ("[1 2; 2 4]\n16", "λ = 5, multiplicity 1"),
        ("[1 2; 2 4]\nsolve y = 2x; x = 1", "x = 1, y = 2"),
        ("[1 2; 2 4]\ninverse steps gauss-jordan", "row 2 is all zeros"),
        (
            "[2 4; 1 3]\nrref myself\nswap R1 R2, R2 -= 2R1\nhint\nR2 /= -2\nadd -3 times row 2 to row 1",
            "Right: that is the reduced",
        ),
    ] {
        let output = run_at_prompt(lines);
        assert!(output.contains(expected), "{lines}: {output}");
    }
}

#[test]
fn practice_hints_next_step_and_accepts_expressions_and_steps() {
    let parlour = Parlour::new();
    let run_practice = |lines: &str| {
        parlour.run("practice determinant --seed 1", format!("kind 3x3\n{lines}\n")).stdout
    };
    let replies =
        parlour.capture_output("practice determinant --seed 1 --json", "kind 3x3\nhint\n");
    let reply: serde_json::Value = serde_json::from_str(replies.lines().last().unwrap()).unwrap();
    let answer: i64 = reply["hint"]["move"].as_str().unwrap().parse().unwrap();
    let hint_output = run_practice("hint");
    assert!(
        hint_output.contains("Here is the next step")
            && !hint_output.contains("The determinant is"),
        "{hint_output}"
    );
    let worksheet_output =
        run_practice(&format!("myself\nswap R1 R2\nexpand C2\n3*{answer} - 2*{answer}"));
    assert!(
        worksheet_output.contains("Expand along column 2") && worksheet_output.contains("Right."),
        "{worksheet_output}"
    );
}
