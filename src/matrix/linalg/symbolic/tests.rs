use super::expansion::expand_by_minors;
use super::{images, packed};
use crate::matrix::Matrix;
use crate::matrix::analysis::tests::{
    POOLS, generate_matrix_text, parse_formula, parse_matrix, parse_square,
};
use crate::matrix::input::table::Shape;
use crate::matrix::linalg::matrix_data::collect_numbers;
use crate::matrix::linalg::{MatrixData, square};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::formula::Formula;
use crate::matrix::ring::polynomial::Polynomial;
use crate::random::SeededRng;

/// Returns the entries of a matrix that has no denominators.
fn to_polynomials(rows: &[Vec<Formula>]) -> Vec<Vec<Polynomial>> {
    rows.iter().map(|row| row.iter().map(|entry| entry.numerator.clone()).collect()).collect()
}

fn substitute_numbers(text: &str) -> String {
    let values =
        [("cos(t)", "(3/5)"), ("sin(t)", "(4/5)"), ("k", "(-7/3)"), ("a", "(5)"), ("b", "(1/2)")];
    values.iter().fold(text.into(), |text: String, (symbol, value)| text.replace(symbol, value))
}

#[test]
fn substitution_commutes_with_determinant() {
    let mut rng = SeededRng::new(1);
    for case in 0..96 {
        let order = 1 + case / 4 % 6;
        let text = generate_matrix_text(&mut rng, POOLS[[1, 2, 4, 6][case % 4]], order, order);
        let value = parse_square(&text).determinant().unwrap();
        let numbers: Matrix =
            collect_numbers(parse_square(&substitute_numbers(&text)).rows(), &Formula::as_rational)
                .unwrap();
        let expected = numbers.determinant().unwrap().to_string();
        assert_eq!(
            parse_formula(&substitute_numbers(&value.to_string())).to_string(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn interpolation_agrees_with_expansion() {
    let mut rng = SeededRng::new(2);
    let constants = ["0", "0", "0", "0", "1", "-2"];
    for (unknowns, order, modulus) in [
        (&["k", "k^3/2", "10^30*k"][..], 7, None),
        (&["k", "1-k^2"], 6, Some(26)),
        (&["i", "1/2-i"], 6, None),
        (&["sin(t)"], 6, None),
        (&["a", "b/3"], 10, None),
        (&["a*b", "b^2", "a-1"], 10, None),
        (&["sqrt(2)", "sqrt(6)", "i*k"], 10, None),
    ] {
        let text = generate_matrix_text(&mut rng, &[unknowns, &constants].concat(), order, order);
        let matrix = parse_matrix(&text, Shape::Square, modulus).unwrap();
        let arithmetic = matrix.context.create_arithmetic(&Unmonitored);
        let rows = to_polynomials(matrix.rows());
        let ring = arithmetic.ring();
        let actual = images::compute_determinant(&rows, ring).unwrap().expect(&text);
        assert_eq!(ring.reduce(actual), expand_by_minors(&rows, ring), "{text}");
    }
}

#[test]
fn packed_polynomials_agree_with_formulas() {
    let mut rng = SeededRng::new(9);
    for case in 0..40 {
        let order = 2 + case % 4;
        let pool = ["0", "-3", "a", "b^3", "a*b-c", "99999*c^7+1", "cos(t)"];
        let matrix = parse_square(&generate_matrix_text(&mut rng, &pool, order, order));
        let arithmetic = matrix.context.create_arithmetic(&Unmonitored);
        let rows = to_polynomials(matrix.rows());
        let packing = packed::PackedLayout::from_rows(&rows).unwrap();
        assert_eq!(
            packing.compute_determinant(&rows, arithmetic.ring()),
            expand_by_minors(&rows, arithmetic.ring())
        );
    }
    // This coefficient would overflow the packed representation.
    let value = parse_square("[10^18*a 0 0; 0 10^18*b 0; 0 0 10^18*c]").determinant().unwrap();
    assert_eq!(value, parse_formula("10^54*a*b*c"));
}

#[test]
fn matrix_times_adjugate_equals_determinant() {
    let mut rng = SeededRng::new(3);
    for case in 0..112 {
        let is_rational = matches!(case % 7, 0 | 5);
        let order = 1 + case / 7 % if is_rational { 8 } else { 4 };
        let modulus = (case % 7 == 5 && case > 56).then_some(26);
        let text = generate_matrix_text(&mut rng, POOLS[case % 7], order, order);
        let matrix = parse_matrix(&text, Shape::Square, modulus).unwrap();
        let arithmetic = matrix.context.create_arithmetic(&Unmonitored);
        let adjugate = matrix.adjugate().unwrap();
        let determinant = matrix.determinant().unwrap();
        for (index, row) in matrix.rows().iter().enumerate() {
            for column in 0..order {
                let product = arithmetic
                    .sum_of_products(row.iter().zip(adjugate.iter().map(|row| &row[column])));
                let expected = if index == column { &determinant } else { &Formula::ZERO };
                assert_eq!(product.as_ref(), Ok(expected), "{text}");
            }
        }
    }
}

#[test]
fn adjugate_of_singular_matrix_matches_minors() {
    let mut rng = SeededRng::new(4);
    let mut corank_one_count = 0;
    for _ in 0..40 {
        let matrix = parse_square(&generate_matrix_text(&mut rng, POOLS[5], 6, 6));
        let arithmetic = matrix.context.create_arithmetic(&Unmonitored);
        let adjugate = matrix.adjugate().unwrap();
        for (row, column) in (0..36).map(|index| (index / 6, index % 6)) {
            let mut rows = matrix.rows().to_vec();
            rows[row] =
                (0..6).map(|index| Formula::from_rational(u8::from(index == column))).collect();
            assert_eq!(
                adjugate[column][row].numerator,
                expand_by_minors(&to_polynomials(&rows), arithmetic.ring()).unwrap()
            );
        }
        let has_minors = adjugate.iter().flatten().any(|entry| !entry.is_zero());
        corank_one_count += usize::from(has_minors && matrix.determinant().unwrap().is_zero());
    }
    assert!(corank_one_count > 5);
}

#[test]
fn characteristic_polynomial_equals_shifted_determinant() {
    let mut rng = SeededRng::new(5);
    for case in 0..36 {
        let order = [3, 6, 7, 15, 16, 20][case / 6];
        let matrix =
            parse_square(&generate_matrix_text(&mut rng, POOLS[case % 2 * 5], order, order));
        let arithmetic = matrix.context.create_arithmetic(&Unmonitored);
        let mut rows = matrix.rows().to_vec();
        for (index, row) in rows.iter_mut().enumerate() {
            for entry in row.iter_mut() {
                *entry = arithmetic.negate(entry).unwrap();
            }
            row[index] = arithmetic.add(&row[index], &parse_formula("λ")).unwrap();
        }
        let expected = super::compute_determinant(&rows, &arithmetic).unwrap();
        assert_eq!(matrix.characteristic_polynomial().unwrap(), expected);
    }
    assert_eq!(parse_square("[λ]").characteristic_polynomial().unwrap().to_string(), "x - λ");
}

#[test]
fn cramer_solution_satisfies_equations() {
    let mut rng = SeededRng::new(6);
    let mut solved_count = 0;
    for case in 0..42 {
        let order = 1 + case / 7 % 3;
        let text = generate_matrix_text(&mut rng, POOLS[case % 7], order, order + 1);
        let matrix = parse_matrix(&text, Shape::Augmented, None).unwrap();
        let arithmetic = matrix.context.create_arithmetic(&Unmonitored);
        let Ok((rows, _)) =
            square::solve_by_cramer(&MatrixData::from_rows(matrix.rows().to_vec()), &arithmetic)
        else {
            continue;
        };
        let solution = rows.into_rows().concat();
        for row in matrix.rows() {
            assert_eq!(
                arithmetic.sum_of_products(row.iter().zip(&solution)),
                Ok(row[order].clone()),
                "{text}"
            );
        }
        solved_count += 1;
    }
    assert!(solved_count > 25);
}
