//! Other languages get their own value or an error, and never another value.

use super::evaluate_text;
use crate::matrix::input::expression::allowlist;
use std::collections::HashMap;

/// Programs with the values that the real languages give. `scripts/compare-languages` writes it.
const FIXTURE: &str = include_str!("../../../../../tests/fixtures/languages.tsv");

/// Parses rows of decimals or fractions.
fn parse_rows(text: &str) -> Option<Vec<Vec<f64>>> {
    let parse_entry = |entry: &str| {
        let (numerator, denominator) = entry.split_once('/').unwrap_or((entry, "1"));
        Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
    };
    text.split("; ").map(|row| row.split(", ").map(parse_entry).collect()).collect()
}

fn is_same_matrix(actual: &str, expected: &str) -> bool {
    parse_rows(actual).zip(parse_rows(expected)).is_some_and(|(actual, expected)| {
        let is_close = |(lhs, rhs): (&f64, f64)| (lhs - rhs).abs() <= 1e-6 * rhs.abs().max(1.0);
        actual.iter().map(Vec::len).eq(expected.iter().map(Vec::len))
            && actual.iter().flatten().zip(expected.concat()).all(is_close)
    })
}

#[test]
fn generated_programs_give_real_value_or_error() {
    let mut answers: HashMap<&str, Vec<bool>> = HashMap::new();
    for line in FIXTURE.lines() {
        let [language, program, expected] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line} does not have three fields")
        };
        let result = evaluate_text(&program.replace('⏎', "\n"));
        if let Ok(actual) = &result {
            assert!(is_same_matrix(&actual.value, expected), "{line}: {actual:?}");
        }
        answers.entry(language).or_default().push(result.is_ok());
    }
    assert_eq!(answers.len(), 4);
    for (language, answers) in answers {
        let answer_count = answers.iter().filter(|is_answered| **is_answered).count();
        assert!(
            5 * answer_count > 2 * answers.len(),
            "{language}: {answer_count} of {}",
            answers.len()
        );
    }
}

#[test]
fn manual_lists_every_signature() {
    let manual = include_str!("../../../../../docs/expressions.md");
    for overload in allowlist::iter_overloads() {
        assert!(manual.contains(&format!("`{}`", overload.signature)), "{}", overload.signature);
    }
}

#[test]
fn listed_overloads_keep_their_meaning() {
    for (text, expected) in [
        ("A = matrix(QQ, [[1, 2], [3, 4]]); A^2 * A.inverse()", "1, 2; 3, 4"),
        ("np.matrix([1, 2]).T * np.matrix([3, 4])", "3, 4; 6, 8"),
        ("np.matrix([[1, 2], [3, 4]]) / np.matrix([[2, 1], [1, 2]])", "1/2, 2; 3, 2"),
        ("from numpy import *\nones(3) @ ones(3)", "3"),
        ("matrix(1:6, nrow=2, 3)", "1, 3, 5; 2, 4, 6"),
        ("n <- 2; t <- 3; t * t(matrix(1:4, n))", "3, 6; 9, 12"),
        ("u = {1, 2}; v = {3, 4}; Det[{u, v}]", "-2"),
        ("{{1, 2}, {3, 4}}.Inverse[{{1, 2}, {3, 4}}] - IdentityMatrix[2]", "0, 0; 0, 0"),
        ("=MMULT({1,2;3,4}, {1;1})", "3; 7"),
        ("lam, k = symbols('lambda k', real=True)\nMatrix([[lam, k]])", "λ, k"),
        ("syms kp\n[kp 1]", "kp, 1"),
        ("A = [1 2; 3 4]; A + ones(2) - diag([1 2])", "1, 3; 4, 3"),
        ("Let A be [1 2; 3 4]", "1, 2; 3, 4"),
        ("diag(a, b)", "a, 0; 0, b"),
        ("det((1, 2), (3, 4))", "-2"),
        ("A = [1 2; 3 4]\nFind the determinant of A", "-2"),
        ("A = [1 2; 3 4]; B = [0 1; 1 0]; A - kI", "1 - k, 2; 3, 4 - k"),
    ] {
        assert_eq!(evaluate_text(text).expect(text).value, expected, "{text}");
    }
}

#[test]
fn unlisted_input_is_named_in_error() {
    for (text, expected) in [
        (
            "colspace([1 2; 3 4])",
            "unknown function `colspace` at line 1, column 1: the functions are sqrt",
        ),
        ("np.column_stack(([1, 2], [3, 4]))", "`np.column_stack`"),
        ("A = [1 2; 3 4]; lu(A + A)", "`lu`"),
        ("[cosd(-60) 1]", "`cosd`"),
        (r"\text{cof}\begin{pmatrix}1&2\\3&4\end{pmatrix}", "`cof`"),
        ("np.eye(2, k=1)", "\"k\""),
        ("np.eye(2, 3)", "np.eye(n, dtype=)"),
        ("np.eye(2) + Matrix([[1, 2], [3, 4]])", "`Matrix` of SymPy"),
        ("rank(matrix(1:4, 2))", "not supported in R"),
        ("A = [1 2; 3 4]; t(A + A)", "`t` of R"),
        ("np.array([[1, 2]] * 2)", "Python list"),
        ("np.array([[2^3]])", "exclusive or"),
        ("np.eye(2)'", "operator in NumPy"),
        ("np.array([[200]], dtype=np.uint8) * 2", "wrap around"),
        ("[[7 // 2, 1], [1, 1]]", "floor division"),
        ("[[1, 2], [3, 4]][-1]", "index"),
        ("diag(3, 2)", "diag([3 2])"),
        ("A = Matrix([[1, 2]])\nfrom sympy import zeros as ones\nA", "listed import"),
        ("A = [1 2; 3 4]\nclear A\nA", "listed import"),
        ("k = foo(3)\n[k 1; 1 k]", "`foo`"),
        ("k = 3; [K 1; 1 K]", "k is defined but not used"),
        ("A = [1 2; 3 4]; B = [0 1; 1 0]; A*b", "B is defined but not used"),
        ("A = [1 2; 3 4]; k + 1", "A is defined but not used"),
        ("a = b = [1 2; 3 4]; a*b", "line 1"),
        ("k = 2\nk++\n[k 1]", "increments"),
        ("A = [1 2; 3 4]; B = [1 2]; A(B)", "index"),
        ("rank([k 1; 1 k])", "depends on its symbols"),
        ("square of [1 2; 3 4]", "square"),
    ] {
        let message = evaluate_text(text).expect_err(text).to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}
