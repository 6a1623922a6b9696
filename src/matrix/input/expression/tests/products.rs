//! Products of matrices that are large enough to be reordered.

use super::evaluate_text;
use crate::matrix::MatrixErrorKind;
use crate::random::SeededRng;

fn generate_definitions(prefix: &str, suffix: &str) -> String {
    let mut rng = SeededRng::new(1);
    let mut define = |name: &str, height: usize, width: usize| {
        let mut row =
            || format!("{:?}", Vec::from_iter((0..width).map(|_| rng.next_below(9) as i32 - 4)));
        format!(
            "{name} = {prefix}[{}]{suffix}\n",
            Vec::from_iter((0..height).map(|_| row())).join(", ")
        )
    };
    [define("A", 13, 13), define("B", 13, 13), define("W", 13, 15), define("V", 13, 2)].concat()
}

#[test]
fn reordered_products_equal_stepwise_products() {
    for (prefix, suffix, chain, stepwise) in [
        ("", "", "inv(A'*A)*A'*V", "X = A'*A\nY = inv(X)\nZ = Y*A'\nZ*V"),
        ("", "", "A*B^-1*W", "X = B^-1\nY = A*X\nY*W"),
        ("", "", "A*B*inv(A)", "X = inv(A)\nY = A*B\nY*X"),
        ("", "", "2*inv(A)*V/3", "X = inv(A)\nY = X*V\n2*Y/3"),
        ("", "", "A*B/A - A\\B*A", "X = inv(A)\nY = A*B\nZ = X*B\nY*X - Z*A"),
        ("np.array(", ")", "np.linalg.inv(A) @ B @ V", "X = np.linalg.inv(A)\nY = X @ B\nY @ V"),
        ("np.array(", ")", "A * B @ V", "X = A * B\nX @ V"),
    ] {
        let definitions = generate_definitions(prefix, suffix);
        let [actual, expected] = [chain, stepwise]
            .map(|text| evaluate_text(&format!("{definitions}{text}")).expect(text).value);
        assert_eq!(actual, expected, "{chain}");
    }
}

#[test]
fn reordered_products_report_singular_and_mismatched_factors() {
    for (chain, kind) in [
        ("inv(0*A)*V", MatrixErrorKind::Singular),
        ("inv(W)*V", MatrixErrorKind::WrongShape),
        ("A*W*V", MatrixErrorKind::WrongShape),
    ] {
        let error = evaluate_text(&format!("{}{chain}", generate_definitions("", ""))).unwrap_err();
        assert_eq!(error.kind(), kind, "{chain}");
    }
}
