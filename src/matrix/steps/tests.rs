use super::chain::{ChainTerm, PendingFactor};
use super::derivation::DerivationPart;
use super::row_operation::RowOperation;
use super::*;
use crate::matrix::MatrixError;
use crate::matrix::input::expression::Scope;
use crate::matrix::input::read;
use crate::matrix::input::table::{FormulaPolicy, ReadOptions, Shape};
use crate::matrix::linalg::{MatrixData, square};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::operand::RequestOptions;
use crate::matrix::operation::{Operation, Request};
use crate::matrix::report::Value;
use crate::matrix::ring::formula::{Arithmetic, Formula};
use crate::random::SeededRng;
use crate::text::Capabilities;

const POOLS: [&[&str]; 10] = [
    &["0", "1", "-1"],
    &["2", "3", "-5", "7", "-9", "11", "4", "6", "0"],
    &["1/2", "-2/3", "3", "0", "5/4"],
    &["0.5", "-1.25", "3", "0.7", "0"],
    &["1009", "-8191", "65537", "104729", "4181", "6765"],
    &["k", "k+1", "2-k", "k^2-1", "a", "1", "0", "2"],
    &["sqrt(2)", "1+i", "sqrt(3)", "2", "0", "i"],
    &["cos(t)", "sin(t)", "-sin(t)", "r*cos(t)", "0", "1"],
    &["1/s", "s", "1/(s+1)", "2", "0", "c/s"],
    &["exp(x)", "exp(2x)", "exp(-x)", "x", "0", "3"],
];

pub(super) fn parse_exercise(text: &str, shape: Shape, modulus: Option<u32>) -> Exercise {
    let options =
        ReadOptions { formulas: FormulaPolicy::Everywhere, shape, ..ReadOptions::default() };
    let entries = read::parse_text(text, options, &mut Scope::default()).unwrap();
    Exercise::new(&entries, modulus.map(Into::into), &Unmonitored).unwrap()
}

/// Generates an exercise with entries from one pool, sometimes with a modulus.
pub(super) fn generate_exercise(
    case: usize,
    order: usize,
    shape: Shape,
    rng: &mut SeededRng,
) -> Exercise {
    let pool_index = case % POOLS.len();
    let pool = POOLS[pool_index];
    let row = |_| {
        (0..shape.required_width(order).unwrap())
            .map(|_| pool[rng.next_below(pool.len())])
            .collect::<Vec<_>>()
            .join(", ")
    };
    let rows: Vec<_> = (0..order).map(row).collect();
    let modulus = ([1, 5].contains(&pool_index) && case.is_multiple_of(3)).then_some(26);
    parse_exercise(&format!("[{}]", rows.join("; ")), shape, modulus)
}

/// Computes the determinant by expansion along the first row. It shares no code with the methods
/// under test.
pub(super) fn compute_reference_determinant(grid: &Grid, arithmetic: &Arithmetic) -> Formula {
    fn expand_first_row(
        grid: &[Vec<Formula>],
        columns: &[usize],
        arithmetic: &Arithmetic,
    ) -> Formula {
        let Some((row, lower_rows)) = grid.split_first() else { return Formula::from_rational(1) };
        let nonzero_columns =
            columns.iter().enumerate().filter(|(_, column)| !row[**column].is_zero());
        nonzero_columns.fold(Formula::ZERO, |sum, (position, &column)| {
            let rest = [&columns[..position], &columns[position + 1..]].concat();
            let product = arithmetic
                .multiply(&row[column], &expand_first_row(lower_rows, &rest, arithmetic))
                .unwrap();
            if position % 2 == 0 {
                arithmetic.add(&sum, &product)
            } else {
                arithmetic.subtract(&sum, &product)
            }
            .unwrap()
        })
    }
    expand_first_row(grid, &Vec::from_iter(0..grid.len()), &arithmetic.with_fresh_budget())
}

fn evaluate_terms(terms: &[ChainTerm], arithmetic: &Arithmetic) -> Formula {
    terms.iter().fold(Formula::ZERO, |sum, term| {
        let last = match &term.pending {
            None => Formula::from_rational(1),
            Some(PendingFactor::Determinant(grid)) => {
                compute_reference_determinant(grid, arithmetic)
            }
            Some(PendingFactor::Sum(terms)) => evaluate_terms(terms, arithmetic),
        };
        arithmetic
            .add(&sum, &term.with_evaluated([last]).compute_coefficient(arithmetic).unwrap())
            .unwrap()
    })
}

/// Asserts that all lines of each chain have the same value, and returns those values.
pub(super) fn verify_chain_values(
    derivation: &Derivation,
    arithmetic: &Arithmetic,
) -> Vec<Formula> {
    let chains = derivation.parts.iter().filter_map(|part| match part {
        DerivationPart::Chain(_, chain) | DerivationPart::InlineChain(_, chain) => Some(chain),
        _ => None,
    });
    let render_text = || derivation.to_text(Capabilities::PIPE).to_string();
    let verify_chain = |chain: &chain::EqualityChain| {
        let values: Vec<_> =
            chain.lines.iter().map(|line| evaluate_terms(&line.terms, arithmetic)).collect();
        assert!(values.iter().all(|value| *value == values[0]), "{}", render_text());
        values[0].clone()
    };
    assert!(derivation.to_latex().is_ascii(), "{}", render_text());
    chains.map(verify_chain).collect()
}

#[test]
fn every_derivation_line_equals_determinant() {
    let mut rng = SeededRng::new(1);
    for case in 0..240 {
        let order = case / POOLS.len() % if case % POOLS.len() < 5 { 7 } else { 5 };
        let exercise = generate_exercise(case, order, Shape::Square, &mut rng);
        let arithmetic = exercise.matrix.context.create_arithmetic(&Unmonitored);
        let expected = exercise.matrix.determinant().unwrap();
        let row_or_col = RowOrColumn { is_row: case % 2 == 0, index: rng.next_below(order.max(1)) };
        let methods = DerivationMethod::ALL.map(Some).into_iter().chain([None]);
        let requests = methods
            .map(|method| DerivationRequest::new(method, None))
            .chain([DerivationRequest::new(None, Some(row_or_col))]);
        for request in
            requests.map(Result::unwrap).filter(|request| request.validate_order(order).is_ok())
        {
            let derivation = derive(Operation::Determinant, &exercise, request).unwrap();
            assert_eq!(
                verify_chain_values(&derivation, &arithmetic),
                std::slice::from_ref(&expected)
            );
            let last = derivation.parts.iter().find_map(|part| match part {
                DerivationPart::Chain(_, chain) => Some(chain.last_terms()),
                _ => None,
            });
            assert_eq!(last.unwrap()[0].factors, std::slice::from_ref(&expected));
        }
    }
}

fn build_request(operation: Operation, exercise: &Exercise) -> Request<'_> {
    let modulus = exercise.matrix.context.modulus.as_ref().cloned();
    Request::new(operation, &exercise.entries, RequestOptions { modulus, ..Default::default() })
        .unwrap()
}

fn derive(
    operation: Operation,
    exercise: &Exercise,
    steps: DerivationRequest,
) -> Result<Derivation, MatrixError> {
    build_request(operation, exercise).derive(steps).map(|(derivation, _)| derivation)
}

fn evaluate_operation(operation: Operation, exercise: &Exercise) -> Option<Value> {
    build_request(operation, exercise).evaluate().ok()?.answer.into_principal_value()
}

fn to_grid(matrix: &MatrixData) -> Grid {
    matrix.to_rows(&Arithmetic::new(None, &Unmonitored)).unwrap()
}

/// Asserts that each matrix of each row reduction results from applying its operations to the
/// previous one, and that all are invertible. Returns each reduction's last matrix.
pub(super) fn verify_reductions(derivation: &Derivation, arithmetic: &Arithmetic) -> Vec<Grid> {
    let mut final_grids = Vec::new();
    for part in &derivation.parts {
        let DerivationPart::Rows(_, chain) = part else { continue };
        let mut grid = chain.lines[0].grid.clone();
        for line in &chain.lines {
            for operation in &line.operations {
                match operation {
                    RowOperation::Swap(row, other) => grid.swap(row.index, *other),
                    RowOperation::Combine { row_or_col: row, own_coefficient, other_multiples } => {
                        assert!(
                            !own_coefficient.is_zero()
                                && other_multiples.iter().all(|(_, other)| *other != row.index)
                        );
                        for column in 0..grid[0].len() {
                            let terms = other_multiples
                                .iter()
                                .map(|(multiple, other)| (multiple, &grid[*other][column]));
                            let sum = arithmetic.with_fresh_budget().sum_of_products(
                                terms.chain([(own_coefficient, &grid[row.index][column])]),
                            );
                            grid[row.index][column] = sum.unwrap();
                        }
                    }
                    other => panic!("{other:?} is not a row operation"),
                }
            }
            assert_eq!(grid, line.grid);
        }
        final_grids.push(grid);
    }
    assert!(derivation.to_latex().is_ascii(), "{}", derivation.to_latex());
    final_grids
}

pub(super) fn assert_equal_grids(
    lhs: &[Vec<Formula>],
    rhs: &[Vec<Formula>],
    arithmetic: &Arithmetic,
) {
    let differences = lhs
        .iter()
        .flatten()
        .zip(rhs.iter().flatten())
        .map(|(lhs, rhs)| arithmetic.with_fresh_budget().subtract(lhs, rhs));
    assert!(
        lhs.len() == rhs.len()
            && differences.map(Result::unwrap).all(|difference| difference.is_zero()),
        "{lhs:?}"
    );
}

#[test]
fn row_reductions_are_valid_and_reach_result() {
    let mut rng = SeededRng::new(4);
    let mut compared_count = 0;
    for case in 0..300 {
        let operation = [
            Operation::Rref,
            Operation::Inverse,
            Operation::Solve,
            Operation::Rank,
            Operation::Nullspace,
            Operation::Eigen,
        ][case / POOLS.len() % 6];
        let shape = if operation.row().input_shape == Shape::Square {
            Shape::Square
        } else {
            Shape::Augmented
        };
        let max_order = if case % POOLS.len() < 5 && operation != Operation::Eigen { 5 } else { 2 };
        let exercise = generate_exercise(case, 1 + rng.next_below(max_order), shape, &mut rng);
        let request = DerivationRequest::new(Some(DerivationMethod::GaussJordan), None).unwrap();
        let (Some(result), Ok(derivation)) =
            (evaluate_operation(operation, &exercise), derive(operation, &exercise, request))
        else {
            assert!(
                exercise.matrix.context.modulus.as_ref().is_some()
                    || operation == Operation::Inverse
            );
            continue;
        };
        let arithmetic = &exercise.matrix.context.create_arithmetic(&Unmonitored);
        let final_grids = verify_reductions(&derivation, arithmetic);
        verify_chain_values(&derivation, arithmetic);
        match result {
            Value::Matrix(matrix) if operation == Operation::Rref => {
                assert_equal_grids(&final_grids[0], &to_grid(&matrix), arithmetic)
            }
            Value::Matrix(matrix) => {
                let rows = to_grid(&matrix);
                let right_half =
                    Vec::from_iter(final_grids[0].iter().map(|row| row[rows.len()..].to_vec()));
                assert_equal_grids(&right_half, &rows, arithmetic);
            }
            Value::Count(rank) => {
                assert_eq!(
                    final_grids[0].iter().filter(|row| !row.iter().all(Formula::is_zero)).count(),
                    rank
                );
            }
            _ => continue,
        }
        compared_count += 1;
    }
    assert!(compared_count > 110, "{compared_count}");
}

#[test]
fn pivots_and_factors_match_hand_calculation() {
    let text = |matrix, operation| {
        let derivation = derive(
            operation,
            &parse_exercise(matrix, Shape::Any, None),
            DerivationRequest::default(),
        );
        derivation.unwrap().to_text(Capabilities::PIPE).to_string()
    };
    let integer_matrix = "[18 -15 33 -15; -4 8 -6 6; -9 9 -16 9; 5 -6 9 -4]";
    assert!(!text(integer_matrix, Operation::Charpoly).contains('/'));
    let reduction = text("[6 10 15 1; 10 15 7 2; 15 6 10 4]", Operation::Rank);
    assert!(!reduction.lines().any(|line| line.contains('[') && line.contains('/')), "{reduction}");
    let rotation = text("[cos(t) -sin(t); sin(t) cos(t)]", Operation::Charpoly);
    assert!(
        rotation.contains("Use sin² + cos² = 1") && !rotation.contains("cos²(t) − 1"),
        "{rotation}"
    );
    assert!(text("[0.9 0.2; 0.1 1]", Operation::Charpoly).contains("= (λ − 0.8)(λ − 1.1)"));
    // With k and k + 1 in a column, no division by a symbol is needed.
    assert!(!text("[k 1; k+1 2]", Operation::Rank).contains('/'));
}

#[test]
fn determinant_based_derivations_reach_result() {
    let mut rng = SeededRng::new(2);
    for case in 0..144 {
        let operation = Operation::ALL[1 + case / POOLS.len() % 6];
        let shape = if operation == Operation::Cramer { Shape::Augmented } else { Shape::Square };
        let exercise = generate_exercise(case, 1 + rng.next_below(3), shape, &mut rng);
        let derivation = derive(operation, &exercise, DerivationRequest::default());
        let derivation = derivation.unwrap();
        let arithmetic = exercise.matrix.context.create_arithmetic(&Unmonitored);
        let values = verify_chain_values(&derivation, &arithmetic);
        let Some(result) = evaluate_operation(operation, &exercise) else {
            assert_eq!(arithmetic.try_invert(&values[0]), Ok(None));
            continue;
        };
        let rows = match result {
            Value::Scalar(value) => {
                assert_eq!(values, std::slice::from_ref(&*value));
                continue;
            }
            Value::Matrix(matrix) | Value::Column(matrix) => to_grid(&matrix),
            _ => unreachable!("{operation:?} does not use determinants"),
        };
        // Each entry before cancellation, as a numerator and a denominator.
        let one = Formula::from_rational(1);
        let mut derived_entries = Vec::new();
        for part in &derivation.parts {
            match part {
                DerivationPart::Matrix(Some(_), divisor, cells) => {
                    let denominator = divisor.as_ref().unwrap_or(&one);
                    derived_entries =
                        cells.iter().flatten().map(|cell| (cell, denominator)).collect();
                }
                DerivationPart::Fraction(_, [numerator, denominator], _) => {
                    derived_entries.push((numerator, denominator))
                }
                _ => {}
            }
        }
        assert_eq!(derived_entries.len(), rows.concat().len());
        for ((numerator, denominator), entry) in
            derived_entries.into_iter().zip(rows.iter().flatten())
        {
            assert_eq!(arithmetic.multiply(denominator, entry).as_ref(), Ok(numerator));
        }
    }
}

fn render_derivation(matrix: &str, request: &str) -> String {
    let request = DerivationRequest::from_text(request).unwrap();
    let derivation =
        derive(Operation::Determinant, &parse_exercise(matrix, Shape::Square, None), request);
    derivation.unwrap().to_text(Capabilities::PIPE).to_string()
}

#[test]
fn small_integers_and_decimals_reduce_without_fractions() {
    let mut rng = SeededRng::new(3);
    for case in 0..200 {
        let order = 2 + case % 4;
        let unit = if case % 3 == 0 { "e-1" } else { "" };
        let row = |_| {
            (0..order)
                .map(|_| format!("{}{unit} ", rng.next_below(19) as i32 - 9))
                .collect::<String>()
        };
        let rows: Vec<_> = (0..order).map(row).collect();
        let text = render_derivation(&format!("[{}]", rows.join(";")), "reduction");
        assert!(!text.contains('/'), "{text}");
    }
}

#[test]
fn default_method_suits_matrix() {
    for (matrix, title) in [
        ("[1 2; 3 4]", "ad − bc"),
        ("[1 2 3; 4 5 6; 7 8 10]", "Sarrus"),
        ("[1 2 3; 0 5 0; 7 8 10]", "cofactors"),
        ("[1 2 3; 0 5 6; 0 0 10]", "reduction"),
        ("[1 2 3 4; 5 0 0 8; 9 1 2 3; 4 5 6 8]", "cofactors"),
        ("[1 2 3 4; 5 6 7 8; 9 1 2 3; 4 5 6 8]", "reduction"),
        ("[1 a a^2; 1 b b^2; 1 c c^2]", "reduction"),
        ("[a b c; d e f; g h k]", "Sarrus"),
    ] {
        assert!(render_derivation(matrix, "").lines().next().unwrap().contains(title), "{matrix}");
    }
}

#[test]
fn derivation_text_matches_textbook_style() {
    for (matrix, request, expected) in [
        ("[0 2; -3 4]", "formula", "  = 0 × 4 − 2 × (-3)\n  = 0 − (-6)\n  = 6\n"),
        ("[1 2 3; 0 5 0; 7 8 9]", "cofactors row 2", "= 5 × (1 × 9 − 3 × 7)\n  = 5 × (-12)\n"),
        (
            "[1 2 3; 4 5 6; 1 2 3]",
            "reduction",
            "R1 and R3 are equal, so the determinant is 0\n  = 0\n",
        ),
        ("[1 2; 3 4.5]", "", "  = 4.5 − 6\n  = -1.5\n"),
        ("[a b; c d]", "reduction", "may be zero"),
        ("[1 2; 3 4]", "permutations", "(2, 1) has 1 inversion, so it is taken away"),
    ] {
        let text = render_derivation(matrix, request);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn characteristic_polynomial_is_derived_up_to_order_8() {
    let mut rng = SeededRng::new(6);
    for modulus in [None, Some(7)] {
        for order in [7, 8] {
            // Every entry may be zero, so row reduction finds no pivot.
            let generate_row = |_| {
                Vec::from_iter((0..order).map(|_| format!("{}k", 1 + rng.next_below(6)))).join(", ")
            };
            let rows = Vec::from_iter((0..order).map(generate_row));
            let exercise =
                parse_exercise(&format!("[{}]", rows.join("; ")), Shape::Square, modulus);
            let arithmetic = exercise.matrix.context.create_arithmetic(&Unmonitored);
            let unknown = Formula::from_symbol(exercise.matrix.context.choose_eigenvalue_symbol());
            let shifted =
                arithmetic.subtract_from_diagonal(&exercise.to_square_grid(), &unknown).unwrap();
            let derivation =
                Derivation::new(&exercise, DerivationRequest::default(), &Unmonitored, &|writer| {
                    let name = sentence::ValueName::ShiftedDeterminant(unknown.clone());
                    writer
                        .write_shifted_determinant(None, name, &shifted, &unknown, order % 2 == 1)
                        .map(drop)
                })
                .unwrap();
            assert!(derivation.to_latex().contains("Faddeev-LeVerrier"), "{rows:?}");
            assert_eq!(
                verify_chain_values(&derivation, &arithmetic),
                [square::compute_determinant(&MatrixData::from_rows(shifted), &arithmetic)
                    .unwrap()]
            );
        }
    }
}
