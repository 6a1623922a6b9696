//! Symbolic entries and matrix operations, on the command line.

use crate::support::Parlour;
use serde_json::json;

#[test]
fn json_includes_symbols_factors_and_roots() {
    let parlour = Parlour::new();
    assert_eq!(
        parlour.run_json("det [2-x,1;1,2-x]"),
        json!({"order": 2, "notes": [], "symbols": ["x"], "determinant": "x^2 - 4*x + 3",
            "factored": "(x - 3)*(x - 1)", "roots": ["1", "3"], "multiplicities": [1, 1]})
    );
    assert_eq!(
        parlour.run_json("det [√2,1;3,2] --digits 3"),
        json!({"order": 2, "notes": [], "determinant": "2*sqrt(2) - 3", "rounded": "-0.172"})
    );
    assert_eq!(parlour.run_json("matrix charpoly [a,b;b,a]")["roots"], json!(["a - b", "a + b"]));
}

#[test]
fn matrix_operations_return_expected_results() {
    let parlour = Parlour::new();
    for (args, expected) in [
        ("minors [1,2;3,4]", json!([["4", "3"], ["2", "1"]])),
        ("cofactors [1,2;3,4]", json!([["4", "-3"], ["-2", "1"]])),
        ("adjugate [1,2;3,4]", json!([["4", "-2"], ["-3", "1"]])),
        ("inverse [1,2;3,4]", json!([["-2", "1"], ["3/2", "-1/2"]])),
        ("charpoly [1,2;3,4]", json!("λ^2 - 5*λ - 2")),
        ("charpoly [1,2;3,4] --mod 7", json!("λ^2 + 2*λ + 5")),
        ("cramer [1,2,5;3,4,6]", json!(["-4", "9/2"])),
    ] {
        assert_eq!(parlour.run_json(&format!("matrix {args}"))["result"], expected, "{args}");
    }
}

#[test]
fn printed_matrix_round_trips() {
    let parlour = Parlour::new();
    let inverse = parlour.capture_output("matrix inverse [1+i,2;√3,4]", "");
    assert_eq!(
        parlour.capture_output("matrix inverse --symbols", inverse),
        "1 + i, 2\nsqrt(3), 4\n"
    );
}

#[test]
fn table_accepts_formulas_only_with_symbols_flag() {
    let parlour = Parlour::new();
    let failure = parlour.run("det", "1,2\n3,4o");
    assert_eq!(failure.status, Some(1));
    assert!(failure.stderr.contains("--symbols"), "{}", failure.stderr);
    let success = parlour.run("det --symbols", "1,2\n3,4o");
    assert_eq!(success.stdout, "4*o - 6\n");
    assert!(success.stderr.contains("the symbol is o"), "{}", success.stderr);
    assert!(success.stderr.contains("singular for o = 3/2"), "{}", success.stderr);
}

#[test]
fn modulus_may_be_arbitrarily_large() {
    let parlour = Parlour::new();
    let modulus = format!("1{}", "0".repeat(40));
    assert_eq!(
        parlour.capture_output(&format!("det [0,1;1,0] --mod {modulus}"), ""),
        "9".repeat(40) + "\n"
    );
    assert_eq!(parlour.capture_output("det [1/2,0;0,1] --mod 7", ""), "4\n");
}

#[test]
fn data_and_usage_errors_have_distinct_statuses() {
    for (args, status, expected_message) in [
        ("matrix inverse [1,2;2,4]", 1, "singular, so it has no inverse"),
        ("matrix cramer [1,2,3;2,4,6]", 1, "Cramer's rule gives no solution"),
        ("det [(a+b+c)^9999]", 1, "limit of degree 1,000"),
        ("det [tan(x)]", 1, "unknown function `tan` at line 1, column 2"),
        ("det [1] --mod 1", 2, "at least 2"),
        ("det [1] --mod -5", 2, "at least 2"),
        ("matrix trace [1]", 2, "trace"),
    ] {
        let outcome = Parlour::new().run(args, "");
        assert_eq!(outcome.status, Some(status), "{args}");
        assert_eq!(outcome.stdout, "", "{args}");
        assert!(outcome.stderr.contains(expected_message), "{}", outcome.stderr);
    }
}
