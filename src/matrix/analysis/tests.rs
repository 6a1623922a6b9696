use super::*;
use crate::matrix::MatrixError;
use crate::matrix::countdown::CountdownMonitor;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, Shape};
use crate::matrix::input::{expression, read};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::operation::Operation;
use crate::matrix::operation::tests::evaluate_until_cancelled;
use crate::matrix::parsing::parse_for_library;
use crate::matrix::ring::formula::{Formula, FormulaError, OutputFormat, Precision, Root};
use crate::random::SeededRng;

const NUMBERS: &[&str] = &["0", "0", "1", "-2", "3/2", "7", "123456789012345678901"];
pub const POOLS: [&[&str]; 7] = [
    NUMBERS,
    &["0", "1", "-2", "k", "2-k", "k^2/3", "99999999999999999999*k"],
    &["0", "1", "3/2", "a", "b", "a*b", "a-b", "k^2"],
    &["0", "1", "-2", "sqrt(2)", "sqrt(6)/2", "1-sqrt(3)", "2+i"],
    &["0", "1", "cos(t)", "sin(t)", "-sin(t)", "k*cos(t)"],
    &["0", "0", "0", "1", "-1"],
    &["0", "1", "1/k", "a/(k+1)", "k", "(a-b)/(a+b)", "2/k^2"],
];

pub fn generate_matrix_text(
    rng: &mut SeededRng,
    pool: &[&str],
    row_count: usize,
    column_count: usize,
) -> String {
    let mut row = || {
        (0..column_count).map(|_| pool[rng.next_below(pool.len())]).collect::<Vec<_>>().join(", ")
    };
    format!("[{}]", (0..row_count).map(|_| row()).collect::<Vec<_>>().join("; "))
}

pub fn parse_matrix(
    text: &str,
    shape: Shape,
    modulus: Option<u32>,
) -> Result<FormulaMatrix, MatrixError> {
    let options =
        ReadOptions { formulas: FormulaPolicy::Everywhere, shape, ..ReadOptions::default() };
    let entries = read::parse_text(text, options, &mut Scope::default())?;
    entries.to_formulas(modulus.map(Into::into), &Unmonitored)
}

pub fn parse_square(text: &str) -> FormulaMatrix {
    parse_matrix(text, Shape::Square, None).unwrap()
}

pub fn parse_formula(text: &str) -> Formula {
    text.parse().unwrap()
}

fn generic_matrix_text(order: usize) -> String {
    let row =
        |row| (0..order).map(|column| format!("a{}", row * order + column)).collect::<Vec<_>>();
    format!("[{}]", (0..order).map(|index| row(index).join(", ")).collect::<Vec<_>>().join("; "))
}

#[test]
fn inverse_is_in_lowest_terms() {
    for (text, modulus, expected) in [
        ("[k 1; 1 k]", None, "k/(k^2 - 1), -1/(k^2 - 1), -1/(k^2 - 1), k/(k^2 - 1)"),
        ("[2k 0; 0 k/3-1]", None, "1/(2*k), 0, 0, 3/(k - 3)"),
        ("[cos(t), -r*sin(t); sin(t), r*cos(t)]", None, "cos(t), sin(t), -sin(t)/r, cos(t)/r"),
        ("[1+√2 0; 0 2i]", None, "sqrt(2) - 1, 0, 0, -i/2"),
        ("[1/s, 1; 1, 2s]", None, "2*s, -1, -1, 1/s"),
        ("[exp(x), 0; 0, 2]", None, "exp(-x), 0, 0, 1/2"),
        ("[3 3; 2 5]", Some(26), "15, 17, 20, 9"),
        ("[1/3 0; 0 -1]", Some(26), "3, 0, 0, 25"),
    ] {
        let rows = parse_matrix(text, Shape::Square, modulus).unwrap().inverse().unwrap();
        assert_eq!(
            rows.iter().flatten().map(Formula::to_string).collect::<Vec<_>>().join(", "),
            expected
        );
    }
}

#[test]
fn inverse_errors_name_their_cause() {
    for (text, modulus, expected) in [
        ("[1 2; 2 4]", None, "no inverse: row 2 = 2 × row 1"),
        ("[k k; 1 1]", None, "no inverse: its determinant is 0"),
        ("[2 0; 0 3]", Some(26), "shares the factor 2 with 26"),
        (
            "[1 0; 0 1/2]",
            Some(26),
            "row 2, entry 2 divides by a number that has no inverse modulo 26",
        ),
        ("[i]", Some(7), "under a modulus, which is not supported"),
        ("[x1 0; 0 x_1]", None, "x1 and x_1 may be one symbol or two"),
        ("[1 2; 3 1/k]", Some(7), "row 2, entry 2 divides by a symbol under a modulus"),
    ] {
        let error = parse_matrix(text, Shape::Square, modulus)
            .and_then(|matrix| matrix.inverse())
            .unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn generic_determinant_has_one_term_per_permutation() {
    let text = parse_square(&generic_matrix_text(7)).determinant().unwrap().to_string();
    assert_eq!([" + ", " - "].map(|sign| text.matches(sign).count()), [2519, 2520]);
    let error = parse_square(&generic_matrix_text(20)).determinant().unwrap_err();
    assert_eq!(error.to_string(), "the computation exceeds the limit of 500,000 terms");
}

#[test]
fn all_computations_are_cancellable() {
    let mut rng = SeededRng::new(7);
    for text in [
        generic_matrix_text(5),
        generate_matrix_text(&mut rng, POOLS[1], 8, 8),
        generate_matrix_text(&mut rng, NUMBERS, 12, 12),
    ] {
        for operation in [Operation::Charpoly, Operation::Inverse] {
            let entries = parse_for_library(&text, Shape::Square, &mut Scope::default()).unwrap();
            let error = evaluate_until_cancelled(operation, &entries).expect_err(&text);
            assert!(error.to_string().starts_with("stopped before"), "{error}");
        }
    }
    let options = ReadOptions { monitor: &CountdownMonitor(30.into()), ..ReadOptions::default() };
    assert_eq!(
        expression::parse_formula("(a+b)^99", options, &Scope::default()),
        Err(FormulaError::Cancelled)
    );
}

fn analyze_determinant(text: &str, modulus: Option<u32>) -> Analysis {
    let matrix = parse_matrix(text, Shape::Square, modulus).unwrap();
    let value = matrix.determinant().unwrap();
    Analysis::new(
        &value,
        AnalysisSubject::for_determinant(&matrix.context),
        &matrix.context,
        Precision::Default,
        &Unmonitored,
    )
    .unwrap()
}

#[test]
fn factorization_uses_textbook_form() {
    for (text, expected) in [
        ("[1 a a^2; 1 b b^2; 1 c c^2]", "(b - a)*(c - a)*(c - b)"),
        ("[a b; b a]", "(a - b)*(a + b)"),
        ("[a b b b; b a b b; b b a b; b b b a]", "(a - b)^3*(a + 3*b)"),
        ("[a b c; c a b; b c a]", "(a + b + c)*(a^2 - a*b - a*c + b^2 - b*c + c^2)"),
        ("[a b; c d]", "a*d - b*c"),
        ("[r*sin(t), 0; 0, r*sin(t)]", "r^2*sin(t)^2"),
        ("[-2k^3+2k]", "-2*k*(k - 1)*(k + 1)"),
        ("[k^2/2-1/8]", "(1/8)*(2*k - 1)*(2*k + 1)"),
        ("[(k^2-2)(k^2+k+1)^2(k^3-2)(a-k)]", "(a - k)*(k^2 + k + 1)^2*(k^2 - 2)*(k^3 - 2)"),
        ("[√2(k-√3)^2(k-i)]", "sqrt(2)*(k - sqrt(3))^2*(k - i)"),
        ("[(a+b)(a-√2 *b)]", "(a + b)*(a - sqrt(2)*b)"),
    ] {
        assert_eq!(analyze_determinant(text, None).format_factored(OutputFormat::PLAIN), expected);
    }
    assert_eq!(
        analyze_determinant("[k^2+1]", Some(5)).format_factored(OutputFormat::PLAIN),
        "(k + 2)*(k + 3)"
    );
}

#[test]
fn factorization_recovers_all_factors() {
    let mut rng = SeededRng::new(8);
    for case in 0..40 {
        let mut number = || rng.next_below(2000) as i64 - 1000;
        let mut factor = |index| match case % 2 {
            0 if index < 2 => format!("({}k^2+{}k+10^7)", 1 + number().abs(), number()),
            0 => format!("({}k+{})", 1 + number().abs(), number()),
            _ => format!("({}a+{}b+c+{})", number(), number(), number()),
        };
        let product = format!("{}^2{}{}{}^3", factor(0), factor(1), factor(2), factor(3));
        let factored =
            analyze_determinant(&format!("[{product}]"), None).format_factored(OutputFormat::PLAIN);
        assert_eq!(parse_formula(&factored), parse_formula(&product));
        assert_eq!(factored.matches('(').count(), 4, "{factored}");
    }
}

#[test]
fn roots_are_exact_up_to_degree_two() {
    for (text, modulus, expected) in [
        ("[2-x 1; 1 2-x]", None, "1; 3"),
        ("[x^2(3x-1)^3]", None, "0 ×2; 1/3 ×3"),
        ("[(x^2-2)(x^2-x+1)]", None, "-sqrt(2); sqrt(2); 1/2 - sqrt(3)*i/2; 1/2 + sqrt(3)*i/2"),
        (
            "[(x^3-2)^2]",
            None,
            "1.25992105 ×2; -0.629960525 - 1.091123636*i ×2; -0.629960525 + 1.091123636*i ×2",
        ),
        ("[x^2-√2]", None, "-sqrt(sqrt(2)); sqrt(sqrt(2))"),
        ("[(x-√2-√3)^2]", None, "sqrt(2) + sqrt(3) ×2"),
        (
            "[x^3-√2]",
            None,
            "1.122462048; -0.561231024 - 0.972080649*i; -0.561231024 + 0.972080649*i",
        ),
        ("[x 1; x-1 1]", None, ""),
        ("[x^2-1]", Some(8), "1; 3; 5; 7"),
    ] {
        let format_root = |root: &Root| match root.multiplicity {
            1 => root.format_with(OutputFormat::PLAIN),
            multiplicity => format!("{} ×{multiplicity}", root.format_with(OutputFormat::PLAIN)),
        };
        let actual: Vec<_> = analyze_determinant(text, modulus)
            .roots()
            .expect(text)
            .iter()
            .map(format_root)
            .collect();
        assert_eq!(actual.join("; "), expected);
    }
}

#[test]
fn ill_conditioned_roots_are_accurate() {
    // The eigenvalues of this tridiagonal matrix are 2 − 2 cos(kπ/41).
    let entry =
        |row: usize, column: usize| ["2-x", "-1"].get(row.abs_diff(column)).copied().unwrap_or("0");
    let row = |row| (0..40).map(|column| entry(row, column)).collect::<Vec<_>>().join(", ");
    let analysis = analyze_determinant(
        &format!("[{}]", (0..40).map(row).collect::<Vec<_>>().join("; ")),
        None,
    );
    let roots = analysis.roots().unwrap();
    assert_eq!(roots.len(), 40);
    for (root, k) in roots.iter().zip(1..) {
        let expected = 2.0 - 2.0 * (f64::from(k) * std::f64::consts::PI / 41.0).cos();
        let actual: f64 = root.format_with(OutputFormat::PLAIN).parse().unwrap();
        assert!((actual / expected - 1.0).abs() < 1e-9, "{actual} for {expected}");
    }
}

#[test]
fn rounding_survives_cancellation() {
    // (√2 − 1)^100 = 1 / (√2 + 1)^100, which is about 1 / 1.8948e38.
    assert_eq!(parse_formula("(√2-1)^100").rounded(3), "5.28e-39");
}
