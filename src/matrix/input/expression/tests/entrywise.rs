//! Operators that are applied to each entry of a matrix of numbers.

use super::evaluate_text;
use crate::matrix::MatrixErrorKind;

#[test]
fn entrywise_operators_equal_scalar_operators() {
    let numbers = ["0", "-2", "3/4", "2.5", "9223372036854775807", "-4611686018427387904"];
    let evaluate = |text: String| {
        evaluate_text(&text).map(|result| result.value).map_err(|error| error.kind())
    };
    for lhs in numbers {
        for rhs in numbers {
            for (entrywise, scalar) in [
                (format!("[{lhs}] .* [{rhs}]"), format!("[({lhs})*({rhs})]")),
                (format!("[{lhs}] ./ [{rhs}]"), format!("[({lhs})/({rhs})]")),
                (format!("({lhs}) ./ [{rhs}]"), format!("[({lhs})/({rhs})]")),
                (format!("[{lhs}] + ({rhs})"), format!("[({lhs})+({rhs})]")),
            ] {
                assert_eq!(evaluate(entrywise.clone()), evaluate(scalar), "{entrywise}");
            }
        }
        for exponent in ["0", "3", "-2", "63"] {
            let expected = evaluate(format!("[({lhs})^({exponent})]"));
            assert_eq!(
                evaluate(format!("[{lhs}] .^ ({exponent})")),
                expected,
                "{lhs} to the power {exponent}"
            );
        }
    }
}

#[test]
fn entrywise_operators_are_limited_by_result_size() {
    let result = evaluate_text("A = eye(600) .+ 2\ntrace((A .* A) .^ 2)").unwrap();
    assert_eq!(result.value, (600 * 81).to_string());
    for text in ["(eye(600) .+ 2) .^ 100000", "eye(600) .+ 10^90000"] {
        assert_eq!(evaluate_text(text).unwrap_err().kind(), MatrixErrorKind::TooLarge, "{text}");
    }
}
