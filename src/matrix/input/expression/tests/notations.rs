//! Random expressions in every language's notation must match the reference implementation.

use super::evaluate_text;
use super::reference::Matrix2x2;
use crate::matrix::MatrixErrorKind;
use crate::random::SeededRng;

/// One language's syntax for each operation. In a pattern, `§` stands for any expression, and `¤`
/// for one that may need brackets. A matrix's four entries are `①` to `④`.
struct Notation {
    matrix: &'static str,
    brackets: &'static str,
    product: &'static str,
    triple: &'static str,
    transpose: &'static str,
    inverse: &'static str,
    cube: &'static str,
}

const NOTATIONS: [Notation; 6] = [
    Notation {
        matrix: "[① ②; ③ ④]",
        brackets: "(§)",
        product: "*",
        triple: "3*¤",
        transpose: "¤'",
        inverse: "inv(§)",
        cube: "¤^3",
    },
    Notation {
        matrix: "np.array([[①, ②], [③, ④]])",
        brackets: "(§)",
        product: " @ ",
        triple: "3 * ¤",
        transpose: "¤.T",
        inverse: "np.linalg.inv(§)",
        cube: "np.linalg.matrix_power(§, 3)",
    },
    Notation {
        matrix: "Matrix([[①, ②], [③, ④]])",
        brackets: "(§)",
        product: "*",
        triple: "3*¤",
        transpose: "¤.T",
        inverse: "¤.inv()",
        cube: "¤**3",
    },
    Notation {
        matrix: "matrix(c(①, ③, ②, ④), nrow = 2)",
        brackets: "(§)",
        product: " %*% ",
        triple: "3 * ¤",
        transpose: "t(§)",
        inverse: "solve(§)",
        cube: "(¤ %*% ¤ %*% ¤)",
    },
    Notation {
        matrix: "{{①, ②}, {③, ④}}",
        brackets: "(§)",
        product: " . ",
        triple: "3 ¤",
        transpose: "Transpose[§]",
        inverse: "Inverse[§]",
        cube: "MatrixPower[§, 3]",
    },
    Notation {
        matrix: r"\begin{pmatrix} ① & ② \\ ③ & ④ \end{pmatrix}",
        brackets: r"\left( § \right)",
        product: " ",
        triple: "3 ¤",
        transpose: r"¤^\top",
        inverse: "¤^{-1}",
        cube: "¤^{3}",
    },
];

/// The precedence of an expression's outermost operation.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Power,
    Atom,
}

/// An expression in one notation. It has no value if it inverts a singular matrix.
struct Expression {
    text: String,
    precedence: Precedence,
    value: Option<Matrix2x2>,
}

impl Notation {
    fn format_operand(&self, expression: &Expression, min_precedence: Precedence) -> String {
        if expression.precedence >= min_precedence {
            expression.text.clone()
        } else {
            self.brackets.replace('§', &expression.text)
        }
    }

    fn generate_matrix(&self, rng: &mut SeededRng) -> Expression {
        let value = Matrix2x2::generate_random(rng);
        let mut text = self.matrix.to_owned();
        for (placeholder, entry) in "①②③④".chars().zip(value.0.as_flattened()) {
            text = text.replace(placeholder, &entry.to_string());
        }
        Expression { text, precedence: Precedence::Atom, value: Some(value) }
    }

    fn generate_expression(&self, rng: &mut SeededRng, depth: usize) -> Expression {
        if depth == 0 {
            return self.generate_matrix(rng);
        }
        let left = self.generate_expression(rng, depth - 1);
        let right_depth = rng.next_below(depth);
        let right = self.generate_expression(rng, right_depth);
        let unary =
            |pattern: &str, precedence, operation: fn(Matrix2x2) -> Option<Matrix2x2>| Expression {
                text: pattern
                    .replace('¤', &self.format_operand(&left, Precedence::Atom))
                    .replace('§', &left.text),
                precedence,
                value: left.value.clone().and_then(operation),
            };
        let binary =
            |sign: &str,
             precedence,
             min_precedence,
             operation: fn(Matrix2x2, Matrix2x2) -> Matrix2x2| Expression {
                text: [
                    &self.format_operand(&left, precedence),
                    sign,
                    &self.format_operand(&right, min_precedence),
                ]
                .concat(),
                precedence,
                value: left.value.clone().zip(right.value.clone()).map(|(a, b)| operation(a, b)),
            };
        match rng.next_below(7) {
            0 => binary(" + ", Precedence::Sum, Precedence::Product, |a, b| a.add_matrix(&b)),
            1 => binary(" - ", Precedence::Sum, Precedence::Product, |a, b| {
                a.add_matrix(&b.scale_by(-1))
            }),
            2 => binary(self.product, Precedence::Product, Precedence::Power, |a, b| {
                a.multiply_matrix(&b)
            }),
            3 => unary(self.triple, Precedence::Product, |a| Some(a.scale_by(3))),
            4 => unary(self.transpose, Precedence::Power, |a| Some(a.transpose())),
            5 => unary(self.inverse, Precedence::Power, |a| a.invert()),
            _ => unary(self.cube, Precedence::Power, |a| {
                Some(a.multiply_matrix(&a).multiply_matrix(&a))
            }),
        }
    }
}

#[test]
fn random_expressions_match_reference_in_all_notations() {
    let mut singular_count = 0;
    for seed in 0..400 {
        for notation in &NOTATIONS {
            let Expression { text, value, .. } =
                notation.generate_expression(&mut SeededRng::new(seed), 1 + seed as usize % 4);
            singular_count += usize::from(value.is_none());
            match (evaluate_text(&text), value) {
                (Ok(actual), Some(value)) => {
                    assert_eq!(actual.value, value.format_entries(), "{text}")
                }
                (Err(error), None) => assert_eq!(error.kind(), MatrixErrorKind::Singular, "{text}"),
                (actual, value) => panic!("{text} gives {actual:?}, not {value:?}"),
            }
        }
    }
    assert!(singular_count > 0, "no seed generates a singular matrix");
}
