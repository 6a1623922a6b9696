//! Expressions and equations on the command line.

use crate::support::{Parlour, run_to_completion};
use serde_json::json;

#[test]
fn equation_is_solved_or_checked() {
    let parlour = Parlour::new();
    let reply = parlour.run_json(r"det \begin{vmatrix}x&1\\2&x\end{vmatrix}=7");
    assert_eq!((&reply["determinant"], &reply["solved"]), (&json!("x^2 - 2"), &json!(["-3", "3"])));
    assert_eq!(parlour.run_json("det det([1,2;3,4])=-2")["holds"], true);
    assert_eq!(parlour.run_json("det det([1,2;3,4])=det([1,2;3,5])")["holds"], false);
}

#[test]
fn eval_returns_value_of_any_shape() {
    let parlour = Parlour::new();
    assert_eq!(parlour.run_json("matrix eval [1,2,3]'")["result"], json!([["1"], ["2"], ["3"]]));
    assert_eq!(parlour.run_json("matrix eval det([1,2;3,4])")["result"], "-2");
}

#[test]
fn names_flag_declares_multi_letter_symbol() {
    let parlour = Parlour::new();
    assert_eq!(parlour.run_json("det [kp,1;1,kp] --names kp")["symbols"], json!(["kp"]));
    assert_eq!(parlour.run_json("det [kp,1;1,kp]")["symbols"], json!(["k", "p"]));
    assert_eq!(parlour.run_json("det [i,0;0,i] --names i")["determinant"], "i^2");
}

#[test]
fn ambiguous_json_needs_orient_flag_only_if_result_depends_on_it() {
    let parlour = Parlour::new();
    parlour.write_file("frame.json", r#"{"a": {"x": 1, "y": 2}, "b": {"x": 0, "y": 1}}"#);
    assert_eq!(parlour.run_json("det frame.json")["determinant"], "1");
    let failure = run_to_completion(&mut parlour.build_command("matrix inverse frame.json"), "");
    assert!(failure.stdout.is_empty() && failure.stderr.contains("--orient"), "{}", failure.stderr);
    for (orientation, inverse) in
        [("rows", json!([["1", "-2"], ["0", "1"]])), ("columns", json!([["1", "0"], ["-2", "1"]]))]
    {
        let reply = parlour.run_json(&format!("matrix inverse frame.json --orient {orientation}"));
        assert_eq!(reply["result"], inverse);
    }
}

#[test]
fn roots_near_real_axis_are_reported_as_complex() {
    // A sum of two squares that are never both zero has no real root.
    let reply = Parlour::new().run_json("det [x^8+2(1000x-1)^2]");
    let roots = reply["roots"].as_array().unwrap();
    assert_eq!(roots.len(), 8);
    for (index, root) in roots.iter().enumerate() {
        assert!(root.as_str().unwrap().contains('i') && !roots[..index].contains(root), "{root}");
    }
}

#[test]
fn value_near_tie_rounds_to_nearer_side() {
    // The power is about −2 × 10^−52.
    let parlour = Parlour::new();
    assert_eq!(parlour.run_json("det [3/2+(1-sqrt(2))^135] --digits 1")["rounded"], "1");
    assert_eq!(parlour.run_json("det [5/2-(1-sqrt(2))^135] --digits 1")["rounded"], "3");
}
