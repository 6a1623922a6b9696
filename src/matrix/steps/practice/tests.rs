use super::*;
use crate::matrix::input::table::Shape;
use crate::matrix::linalg::{EchelonRequest, MatrixData, echelon};
use crate::matrix::monitor::Unmonitored;
use crate::matrix::ring::formula::{Arithmetic, Formula};
use crate::matrix::steps::Grid;
use crate::matrix::steps::derivation::DerivationPart;
use crate::matrix::steps::tests::{
    assert_equal_grids, generate_exercise, parse_exercise, verify_chain_values, verify_reductions,
};
use crate::random::SeededRng;
use crate::text::Capabilities;
use std::assert_matches;

fn submit_line(sheet: &mut dyn Worksheet, line: &str) -> Result<Feedback, String> {
    sheet.handle_input(line, Capabilities::PIPE, &Unmonitored).map_err(|error| error.to_string())
}

/// Returns the matrix of the determinant in the last line.
fn get_last_grid(sheet: &DeterminantSheet) -> Grid {
    let DerivationPart::Chain(_, chain) = &sheet.get_last_lines(1).parts[0] else {
        panic!("a determinant has a chain")
    };
    chain.last_terms()[0].pending_matrix().unwrap().clone()
}

fn exact_arithmetic() -> Arithmetic<'static> {
    Arithmetic::new(None, &Unmonitored)
}

fn sheet_after_lines(matrix: &str, lines: &[&str]) -> DeterminantSheet {
    let mut sheet = DeterminantSheet::new(parse_exercise(matrix, Shape::Square, None));
    for line in lines {
        assert_eq!(submit_line(&mut sheet, line), Ok(Feedback::Applied), "{line}");
    }
    sheet
}

#[test]
fn operation_notations_are_equivalent() {
    let subtractions = [
        "R2 = R2 - 2R1",
        "r2=r2-2*r1",
        "R2 <- R2 − 2 R1",
        "R2 -> R2 - 2R1",
        "-2ρ1+ρ2",
        "R2 - 2R1 → R2",
        "R2 -= 2R1",
        "row 2 = row 2 - 4/2 row 1",
        "add -2 times row 1 to row 2",
        "Subtract twice row 1 from row 2.",
        "take 2 times R1 from R2",
        "replace row 2 with row 2 minus 2 times row 1",
    ];
    let swaps = [
        "swap R1 R2",
        "R1 <-> R2",
        "Swap rows 1 and 2",
        "swap r2, r1",
        "interchange row 1 and row 2",
    ];
    let halvings = [
        "R2 = R2/2",
        "R2 = 1/2 R2",
        "R2 /= 2",
        "take 2 out of R2",
        "factor R2",
        "(1/2)R2",
        "divide row 2 by 2",
        "multiply row 2 by 1/2",
        "take 2 from R2",
    ];
    for (lines, grid) in [
        (&subtractions[..], "[1 3; 0 -2]"),
        (&swaps, "[2 4; 1 3]"),
        (&halvings, "[1 3; 1 2]"),
        (&["C2 = C2 - 3C1", "col 2 += -3 col 1"], "[1 0; 2 -2]"),
    ] {
        for line in lines {
            let mut sheet = sheet_after_lines("[1 3; 2 4]", &[line]);
            assert_eq!(
                get_last_grid(&sheet),
                parse_exercise(grid, Shape::Square, None).to_square_grid(),
                "{line}"
            );
            assert_eq!(
                verify_chain_values(&sheet.get_last_lines(usize::MAX), &exact_arithmetic()).len(),
                1
            );
            assert!(sheet.undo_step() && !sheet.undo_step());
        }
    }
}

#[test]
fn unsafe_or_unclear_operations_are_rejected() {
    let mut sheet = sheet_after_lines("[k 1; 2 c1]", &[]);
    for (line, expected) in [
        ("R1 = kR1", "may be zero"),
        ("R1 = R1/k", "not a factor"),
        ("R1 = R2", "would lose R1"),
        ("R1 = R1/0", "zero"),
        ("R1 = R1 + 1", "not a sum of multiples"),
        ("R1 = R1*R2", "not a sum of multiples"),
        ("R1 = R1 + C2", "not on both"),
        ("R3 = R3 - R1", "from 1 to 2"),
        ("R1 + R2", "specify which row"),
        ("R1 = R1 + qR2", "symbol q"),
        ("swap R1 R1", "two different"),
        ("swap R1 R2, R1 = R2", "would lose R1"),
        ("swap R1 R2 and then stop", "nothing on this line was done"),
        ("hnit", "not an operation or a value"),
    ] {
        let error = submit_line(&mut sheet, line).unwrap_err();
        assert!(error.contains(expected), "{line}: {error}");
    }
    assert_eq!(sheet.step_count(), 0);
    assert_eq!(submit_line(&mut sheet, "det = k*c1 - 2"), Ok(Feedback::Correct));
}

#[test]
fn wrong_value_is_diagnosed() {
    // The triangular matrix is [1 2; 0 5], and the determinant is −30.
    let lines = ["swap R1 R2", "R1 = R1/3", "R2 = R2/2", "R2 = R2 - 2R1"];
    let mut sheet = sheet_after_lines("[4 18; 3 6]", &lines);
    for (value, expected) in [
        ("30", "you made 1 swap"),
        ("-10", "factor 3 from step 2 is left out"),
        ("-15/2", "factor 2 from step 3 is upside down"),
        ("5", "factors in front of the matrix are left out"),
        ("-36", "adds the diagonal up"),
        ("7", "Multiply the diagonal"),
    ] {
        let outcome = submit_line(&mut sheet, value);
        assert_matches!(outcome, Ok(Feedback::Incorrect(message)) if message.contains(expected));
    }
    assert_eq!(submit_line(&mut sheet, "-3 * 2 * 5"), Ok(Feedback::Correct));
    let outcome = submit_line(&mut sheet_after_lines("[4 18; 3 6]", &[]), "24");
    assert_matches!(outcome, Ok(Feedback::Incorrect(message)) if message.contains("not triangular"));
}

#[test]
fn hints_parse_and_terminate() {
    let mut rng = SeededRng::new(1);
    for case in 0..96 {
        let exercise = generate_exercise(case, 2 + case % 3, Shape::Square, &mut rng);
        let matrix = exercise.matrix.clone();
        let mut sheet = DeterminantSheet::new(exercise);
        while let (_, Some(line)) = sheet.suggest_hint(&Unmonitored).unwrap() {
            assert_eq!(submit_line(&mut sheet, &line), Ok(Feedback::Applied), "{line}");
            assert!(
                sheet.step_count() < 60,
                "{}",
                sheet.get_last_lines(usize::MAX).to_text(Capabilities::PIPE)
            );
        }
        let expected = matrix.determinant().unwrap();
        let derivation = sheet.complete_derivation(&Unmonitored).unwrap();
        assert_eq!(
            verify_chain_values(&derivation, &matrix.context.create_arithmetic(&Unmonitored)),
            std::slice::from_ref(&expected)
        );
        assert_eq!(submit_line(&mut sheet, &expected.to_string()), Ok(Feedback::Correct));
    }
}

#[test]
fn random_operations_preserve_value_or_are_rejected() {
    let fragments = [
        "R1", "R2", "C2", "ρ3", "=", "->", "<->", "+", "-", "/", "*", "2", "0", "k", "(", ")", " ",
        "swap ", "take ", "expand ", "é",
    ];
    let mut rng = SeededRng::new(1);
    for _ in 0..60 {
        let mut sheet = sheet_after_lines("[k 1 0; 2 k 4; 0 0 3]", &[]);
        for _ in 0..60 {
            let line: String = (0..=rng.next_below(6))
                .map(|_| fragments[rng.next_below(fragments.len())])
                .collect();
            let _ = submit_line(&mut sheet, &line);
        }
        verify_chain_values(&sheet.get_last_lines(usize::MAX), &exact_arithmetic());
    }
}

#[test]
fn typed_exponential_cancels_matrix_exponential() {
    let mut sheet = sheet_after_lines("[1, exp(x); exp(2x), 3]", &["R2 = R2 - exp(2x)*R1"]);
    assert!(get_last_grid(&sheet)[1][0].is_zero());
    let error = submit_line(&mut sheet, "R2 = R2 - exp(x/2)*R1").unwrap_err();
    assert!(error.contains("cannot be made from those of the matrix"), "{error}");
}

#[test]
fn operations_on_one_line_apply_in_order() {
    for line in [
        "swap R1 R2; R2 -= 2R1",
        "swap rows 1 and 2, and then add -2 times row 1 to row 2",
        "swap R1, R2, R2 = R2 - 2R1",
    ] {
        let sheet = sheet_after_lines("[2 4; 1 3]", &[line]);
        assert_eq!(
            (sheet.step_count(), get_last_grid(&sheet)),
            (2, parse_exercise("[1 3; 0 -2]", Shape::Square, None).to_square_grid()),
            "{line}"
        );
    }
}

#[test]
fn expansion_preserves_value_and_diagnoses_mistakes() {
    let matrix = "[2 1 3; 1 2 5; 3 1 3]";
    for line in ["expand R1", "expand along row 2", "expand C2", "expand column 3"] {
        let mut sheet = sheet_after_lines(matrix, &[line]);
        assert_eq!(
            verify_chain_values(
                &sheet.complete_derivation(&Unmonitored).unwrap(),
                &exact_arithmetic()
            ),
            [Formula::from_rational(-1)]
        );
        assert!(submit_line(&mut sheet, "swap R1 R2").unwrap_err().contains("sum of minors"));
        assert_eq!(submit_line(&mut sheet, "-1"), Ok(Feedback::Correct));
    }
    // The terms are 2, 12 and −15.
    let mut sheet = sheet_after_lines(matrix, &["expand R1"]);
    for (value, expected) in [("2 - 12 - 15", "signs alternate"), ("2 + 12 + 15", "sign of term 3")]
    {
        let outcome = submit_line(&mut sheet, value);
        assert_matches!(outcome, Ok(Feedback::Incorrect(message)) if message.contains(expected), "{value}");
    }
}

#[test]
fn reduction_hints_reach_reduced_form() {
    let mut rng = SeededRng::new(2);
    for case in (0..120).filter(|case| case % 10 < 9 && case % 3 > 0) {
        let exercise =
            generate_exercise(case, if case % 10 < 5 { 4 } else { 2 }, Shape::Augmented, &mut rng);
        let expected_rows = echelon::row_reduce(
            &MatrixData::from_rows(exercise.matrix.rows().to_vec()),
            EchelonRequest::Entries,
            &exact_arithmetic(),
        )
        .unwrap()
        .into_matrix()
        .into_rows();
        let mut sheet = ReductionSheet::new(exercise, &Unmonitored).unwrap();
        loop {
            let line = sheet.suggest_hint(&Unmonitored).unwrap().1.unwrap();
            if submit_line(&mut sheet, &line).expect(&line) == Feedback::Correct {
                break;
            }
        }
        assert_equal_grids(
            &verify_reductions(&sheet.get_last_lines(usize::MAX), &exact_arithmetic())[0],
            &expected_rows,
            &exact_arithmetic(),
        );
    }
    let mut sheet =
        ReductionSheet::new(parse_exercise("[1 2 3; 4 5 6]", Shape::Any, None), &Unmonitored)
            .unwrap();
    for (line, expected) in [
        ("C1 = C1 + C2", "only row operations"),
        ("R1 = 0R1", "would lose"),
        ("12", "not a row operation"),
    ] {
        assert!(submit_line(&mut sheet, line).unwrap_err().contains(expected), "{line}");
    }
}
