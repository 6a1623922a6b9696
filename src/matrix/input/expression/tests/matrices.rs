use super::evaluate_text;
use crate::matrix::MatrixErrorKind::{self, Singular, TooLarge, WrongShape};

fn expect_error(text: &str) -> (MatrixErrorKind, String) {
    let error = evaluate_text(text).expect_err(text);
    (error.kind(), error.to_string())
}

#[test]
fn operators_around_matrix_are_applied() {
    for (text, expected) in [
        ("[1 2; 3 4]'", "1, 3; 2, 4"),
        ("[1 2; 3 4].T", "1, 3; 2, 4"),
        ("transpose([1 2; 3 4])", "1, 3; 2, 4"),
        ("[1 2i; 3 4]'", "1, 3; -2*i, 4"),
        ("[1 2i; 3 4].'", "1, 3; 2*i, 4"),
        (r"\operatorname{adj}\begin{pmatrix}1&2\\3&4\end{pmatrix}", "4, -2; -3, 1"),
        (r"\frac12\begin{pmatrix}1&2\\3&4\end{pmatrix}", "1/2, 1; 3/2, 2"),
        ("[1 2; 3 4] / 2", "1/2, 1; 3/2, 2"),
        ("[1 2; 3 4]^-1", "-2, 1; 3/2, -1/2"),
        ("[1 1; 1 0]^10", "89, 55; 55, 34"),
        ("[1 2; 3 4] .* [1 2; 3 4]", "1, 4; 9, 16"),
        (r"[1 2; 3 4] \ [5; 11]", "1; 2"),
        ("A = [2 1; 1 2]; A - λI", "2 - λ, 1; 1, 2 - λ"),
        ("A = [1 2; 3 4]; [A eye(2)]", "1, 2, 1, 0; 3, 4, 0, 1"),
        ("A = [1 2; 3 4]; trace(A) + det(A) + rank(A)", "5"),
        ("Matrix([[Ixx, Ixy], [Ixy, Iyy]])", "Ixx, Ixy; Ixy, Iyy"),
        ("Matrix([[1 + I, 2], [3, 1 - I]])", "1 + i, 2; 3, 1 - i"),
    ] {
        assert_eq!(evaluate_text(text).expect(text).value, expected, "{text}");
    }
}

#[test]
fn elementwise_star_adds_note() {
    for text in [
        "np.array([[1, 2], [3, 4]]) * np.array([[1, 2], [3, 4]])",
        "rbind(c(1, 2), c(3, 4)) * rbind(c(1, 2), c(3, 4))",
    ] {
        let actual = evaluate_text(text).expect(text);
        assert_eq!(actual.value, "1, 4; 9, 16", "{text}");
        assert!(actual.notes.contains("entry by entry"), "{text}: {actual:?}");
    }
}

#[test]
fn ambiguous_input_is_rejected() {
    for (text, expected) in [
        ("adjoint([1 2; 3 4])", "adj(A) for the adjugate"),
        ("[1 2; 3 4]^t", "write A^T"),
        ("[1 2; 3 4]^2^3", "(2^3)^2"),
        ("{{1, 2}, {3, 4}} * {{1, 2}, {3, 4}}", "[7, 10; 15, 22]"),
        ("{{1, 2}, {3, 4}} * {{1, 2}, {3, 4}}", "[1, 4; 9, 16]"),
        ("[1 2; 3 4] - λ", "A - 2I"),
        ("[Ixx 1; 2 3]", "--names"),
    ] {
        let (_, message) = expect_error(text);
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn evaluation_errors_have_expected_kinds() {
    for (text, kind) in [
        ("[1 2; 3 4] + [1 2 3]", WrongShape),
        ("[1 2 3] * [1 2 3]", WrongShape),
        ("inv([1 2 3; 4 5 6])", WrongShape),
        ("[1 2; 2 4]^-1", Singular),
        ("[1 2; 3 4]^1000000000", TooLarge),
        ("[a b; c d]^1000000", TooLarge),
        ("eye(100000)", TooLarge),
    ] {
        assert_eq!(expect_error(text).0, kind, "{text}");
    }
}

#[test]
fn nesting_depth_is_limited_to_fifty() {
    let nest_matrix =
        |depth: usize| format!("{}[1 2; 3 4]{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(evaluate_text(&nest_matrix(49)).unwrap().value, "1, 2; 3, 4");
    assert!(expect_error(&nest_matrix(51)).1.contains("50"));
}

#[test]
fn oversized_power_reports_degree_limit() {
    for text in ["[x 2; 3 y]^100000", "[0 x; y 0]^100000"] {
        assert!(expect_error(text).1.contains("limit of degree"), "{text}");
    }
    assert_eq!(evaluate_text("[1 x; 0 1]^100000").unwrap().value, "1, 100000*x; 0, 1");
    assert_eq!(evaluate_text("[x 0; 0 1]^10000").unwrap().value, "x^10000, 0; 0, 1");
}

#[test]
fn unknown_module_member_is_rejected() {
    assert!(expect_error("[np.foo, 1; 2, 3]").1.contains("unlisted name from a module"));
}

#[test]
fn spreadsheet_error_is_not_comment() {
    for text in ["[#N/A, 1; 2, 3]", "[1 2 #DIV/0!\n3 4 #DIV/0!\n]"] {
        assert!(expect_error(text).1.contains("spreadsheet's error"), "{text}");
    }
}

#[test]
fn quoted_dates_and_missing_values_are_rejected() {
    for (cell, expected) in
        [("2024-01-01", "date"), ("12/01/2024", "date"), ("n/a", "missing"), (" N/A ", "missing")]
    {
        for quote in ['"', '\''] {
            let text = format!("[[{quote}{cell}{quote}, 2], [3, 5]]");
            assert!(expect_error(&text).1.contains(expected), "{text}");
        }
    }
}

#[test]
fn word_containing_greek_name_is_not_product() {
    for word in ["twice", "minus", "retail"] {
        assert!(expect_error(&format!("{word} [1 2; 3 4]")).1.contains("no function"), "{word}");
    }
    assert_eq!(evaluate_text("2pi [1 2]").unwrap().value, "2*π, 4*π");
}
